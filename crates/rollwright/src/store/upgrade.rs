//! From format 1 to format 2, whose ids keep the signs and marks of their names.

use rollwright_library::upgrade::Renewal;
use rollwright_rules::stored;
use rollwright_rules::{Key, Record};
use rusqlite::{Connection, params};
use serde_json::{Value, from_str, json};

use super::StoreError;

/// The format whose ids have no signs and few marks.
pub(super) const FORMER_IDS: u32 = 1;

/// The records of such a file, with the present ids. Nothing is written.
pub(super) fn records(db: &Connection) -> Result<Vec<Record>, StoreError> {
    let stored = values(db, "SELECT record FROM records")?;
    let renewal = Renewal::of(&stored);
    stored.iter().map(|record| read(&renewal.record(record))).collect()
}

/// Rewrites the ids in the records, in what undo and redo restore, and in a paused command.
pub(super) fn renew_ids(db: &Connection) -> Result<(), StoreError> {
    let stored = values(db, "SELECT record FROM records")?;
    let history = "SELECT '[' || step || ',' || changes || ']' FROM history ORDER BY step DESC";
    let history = values(db, history)?;
    // An entry that was deleted can come back.
    let past = history.iter().flat_map(changes).flat_map(|it| [&it["after"], &it["before"]]);
    let renewal = Renewal::of(stored.iter().chain(past));
    if renewal.is_empty() {
        return Ok(());
    }
    db.execute("DELETE FROM records", [])?;
    for record in stored.iter().map(|record| renewal.record(record)) {
        let row = [key(&record)?.to_string(), record.to_string()];
        db.execute("INSERT OR REPLACE INTO records VALUES (?1, ?2)", row)?;
    }
    for step in &history {
        let mut renewed = Vec::new();
        for change in changes(step) {
            let [before, after] = ["before", "after"].map(|side| renewal.record(&change[side]));
            let keyed = |record: &Value| (!record.is_null()).then(|| key(record)).transpose();
            match (keyed(&before)?, keyed(&after)?) {
                // One entry replaced another, and they no longer share an id.
                (Some(old), Some(new)) if old != new => renewed.extend([
                    json!({ "key": old, "before": before, "after": null }),
                    json!({ "key": new, "before": null, "after": after }),
                ]),
                (old, new) => {
                    renewed.push(json!({ "key": old.or(new), "before": before, "after": after }));
                }
            }
        }
        let row = params![step[0].as_i64(), Value::from(renewed).to_string()];
        db.execute("UPDATE history SET changes = ?2 WHERE step = ?1", row)?;
    }
    for paused in values(db, "SELECT paused FROM campaign WHERE paused IS NOT NULL")? {
        // Two weapons may have shared an id, so the command is read beside whoever acts.
        let command = paused["played"]["command"].as_object().and_then(|it| it.values().next());
        let acts =
            |record: &&Value| command.is_some_and(|it| it["who"] == record["combatant"]["id"]);
        let both =
            json!([paused, stored.iter().filter(|it| it["combatant"].is_object()).find(acts)]);
        db.execute("UPDATE campaign SET paused = ?1", [renewal.record(&both)[0].to_string()])?;
    }
    Ok(())
}

fn changes(step: &Value) -> impl Iterator<Item = &Value> {
    step[1].as_array().into_iter().flatten()
}

fn key(record: &Value) -> Result<Key, StoreError> {
    Ok(read(record)?.key())
}

fn read(record: &Value) -> Result<Record, StoreError> {
    Ok(stored::deserialize(record)?)
}

fn values(db: &Connection, query: &str) -> Result<Vec<Value>, StoreError> {
    db.prepare(query)?.query_and_then([], |row| Ok(from_str(&row.get::<_, String>(0)?)?))?.collect()
}
