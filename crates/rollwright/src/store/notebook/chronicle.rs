//! The few steps that the notes and the journal go by. Unlike the history, they are kept for good.

use std::collections::BTreeMap;

use rollwright_rules::stored::FromTree;
use rollwright_rules::{Change, Played};
use rusqlite::{Connection, params};
use serde::de::DeserializeOwned;
use serde_json::{from_str, to_string};

use super::facts::{self, Fact};
use super::marks::{self, Mark};
use super::{StoreError, evenings};

/// The marks or the facts of one command.
#[derive(Clone, Debug)]
pub(super) struct Row<T> {
    /// Is never given out again, even after an undo.
    pub(super) serial: i64,
    /// The step that wrote it.
    pub(super) step: i64,
    /// The step at which its command was first played, which is earlier for an amendment's.
    pub(super) played_at: i64,
    pub(super) evening: i64,
    pub(super) items: Vec<T>,
}

/// Every row that has something in a column, oldest first.
pub(super) fn read<T: DeserializeOwned>(
    db: &Connection,
    column: &str,
) -> Result<Vec<Row<T>>, StoreError> {
    db.prepare(&format!(
        "SELECT serial, step, played_at, ifnull(evening, 0), {column} FROM chronicle
         WHERE {column} IS NOT NULL ORDER BY serial"
    ))?
    .query_and_then([], |row| {
        let (serial, step, played_at, evening, items): (_, _, _, _, String) = row.try_into()?;
        Ok(Row { serial, step, played_at, evening, items: from_str(&items)? })
    })?
    .collect()
}

/// For each command that stands at `head`, in the order of play: its first row, and its last, which
/// differs if it has been amended.
pub(super) fn standing<T>(rows: &[Row<T>], head: i64) -> impl Iterator<Item = [&Row<T>; 2]> {
    let mut all = BTreeMap::new();
    for row in rows.iter().filter(|row| row.step <= head) {
        all.entry(row.played_at).or_insert([row, row])[1] = row;
    }
    all.into_values()
}

/// Writes the rows of a step, if it has any, and gives those with marks.
pub(super) fn write(
    db: &Connection,
    step: i64,
    played: &Played,
    changes: &[Change],
) -> Result<Vec<Row<Mark>>, StoreError> {
    let mut marked = Vec::new();
    let mut add = |played_at: i64, marks: Option<Vec<Mark>>, facts: Option<Vec<Fact>>| {
        if marks.is_some() || facts.is_some() {
            let evening = facts.as_ref().map(|_| evenings::tonight(db)).transpose()?;
            let texts = (marks.as_ref().map(to_string), facts.as_ref().map(to_string));
            let row = params![step, played_at, evening, texts.0.transpose()?, texts.1.transpose()?];
            let serial = db
                .prepare_cached("INSERT INTO chronicle VALUES (NULL, ?1, ?2, ?3, ?4, ?5)")?
                .insert(row)?;
            marked.extend(marks.map(|items| Row { serial, step, played_at, evening: 0, items }));
        }
        Ok::<_, StoreError>(())
    };
    for again in played.replayed() {
        let played_at = step - i64::try_from(again.steps_back).unwrap_or(step);
        let now = again.after.as_ref().map(facts::of).unwrap_or_default();
        let is_new = now != facts::of(&again.before);
        add(played_at, again.after.is_none().then(Vec::new), is_new.then_some(now))?;
    }
    let (mut marks, mut facts) = (Vec::new(), Vec::new());
    if played.replayed().is_empty() {
        (marks, facts) = (marks::of(played, changes), facts::of(played));
    }
    facts.extend(facts::time(played, changes));
    add(step, (!marks.is_empty()).then_some(marks), (!facts.is_empty()).then_some(facts))?;
    Ok(marked)
}

/// Writes the rows of a history from before there was a chronicle. It has no dates, so they all
/// make one entry. A step that cannot be read is left to the log.
pub(in crate::store) fn catch_up(db: &Connection) -> Result<(), StoreError> {
    let mut steps = db.prepare(
        "SELECT step, json_object('command', json(command), 'events', json(events), 'secret', json('false')), changes
         FROM history WHERE json_valid(command) AND json_valid(events) ORDER BY step",
    )?;
    for row in steps.query_map([], |row| row.try_into())? {
        let (step, played, changes): (i64, String, String) = row?;
        if let (Ok(played), Ok(changes)) = (Played::from_json(&played), Vec::from_json(&changes)) {
            write(db, step, &played, &changes)?;
        }
    }
    db.execute("UPDATE evenings SET date = 'Before the journal', played = 0", [])?;
    Ok(())
}
