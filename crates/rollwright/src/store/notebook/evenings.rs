//! The journal: an entry for each evening of play.

use rollwright_library::journal::Evening;
use rollwright_rules::Table;
use rusqlite::{Connection, OptionalExtension, params};

use super::facts::Fact;
use super::recap::Recaps;
use super::{Ledger, Note, Notebook, Notes, StoreError, chronicle};

/// Seconds with nothing for the journal, after which play belongs to a new evening.
const PAUSE: i64 = 8 * 60 * 60;

/// One evening.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JournalEntry {
    /// Names it for good.
    pub id: i64,
    /// The day on which it began, as `2026-12-25`.
    pub date: String,
    /// What the GM calls it.
    pub title: Note,
    /// What happened at the table.
    pub recap: Vec<String>,
    /// The GM's own text.
    pub text: Note,
}

/// Every evening.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Evenings {
    /// Oldest first. One with nothing in it is left out, unless it is tonight's.
    pub entries: Vec<JournalEntry>,
    /// Whether what is played now goes into the last one.
    pub is_open: bool,
}

impl Evenings {
    fn read(db: &Connection, notes: &Notes, table: &Table, head: i64) -> Result<Self, StoreError> {
        let (rows, mut recaps) = (chronicle::read::<Fact>(db, "facts")?, Recaps::default());
        for [first, last] in chronicle::standing(&rows, head) {
            // An amendment has a fact of its own for how it moves the clock.
            let is_time = |fact: &&Fact| matches!(fact, Fact::Clock(..));
            let time = first.items.iter().filter(is_time);
            for fact in last.items.iter().filter(|it| !is_time(it)).chain(time) {
                recaps.add(first.evening, fact);
            }
        }
        let (open, mut entries) = (open(db)?, Vec::new());
        let mut evenings = db.prepare("SELECT id, date, recap FROM evenings ORDER BY id")?;
        for row in evenings.query_map([], |row| row.try_into())? {
            let (id, date, imported): (i64, String, String) = row?;
            let mut recap: Vec<String> = serde_json::from_str(&imported)?;
            recap.extend(recaps.of(id, |foe| Some(notes.encounter_of(foe, table)?.name.clone())));
            let [title, text] = keys(id).map(|key| notes.under(key, ""));
            if Some(id) == open || recap.len() + title.text.len() + text.text.len() > 0 {
                entries.push(JournalEntry { id, date, title, recap, text });
            }
        }
        Ok(Self { entries, is_open: open.is_some() })
    }

    /// The notes and the journal of a file that another program may be writing.
    pub(in crate::store) fn peek(
        db: &Connection,
        table: &Table,
    ) -> Result<(Notes, Self), StoreError> {
        let head = db.query_row("SELECT head FROM campaign", [], |row| row.get(0))?;
        let notes = Notebook::read(db)?.at(head);
        let journal = Self::read(db, &notes, table, head)?;
        Ok((notes, journal))
    }

    /// The entries as an export holds them.
    pub fn exported(&self) -> Vec<Evening> {
        let evenings = self.entries.iter().map(|entry| {
            let mut it = Evening::default();
            (it.date, it.recap) = (entry.date.clone(), entry.recap.clone());
            (it.title, it.text) = (entry.title.text.to_string(), entry.text.text.to_string());
            it
        });
        evenings.collect()
    }
}

impl Ledger {
    /// The journal as it stands. `table` names the encounters.
    pub fn evenings(&self, table: &Table) -> Result<Evenings, StoreError> {
        Evenings::read(&self.db, &self.notes(), table, self.recent().head)
    }

    /// Starts an entry, which what is played from now on goes into. Gives its id.
    pub(crate) fn start_evening(&mut self) -> Result<i64, StoreError> {
        self.write_beside(start)
    }

    /// Takes in the entries of an export. None of them is tonight's.
    pub(crate) fn import_evenings(&mut self, all: &[Evening]) -> Result<(), StoreError> {
        self.notebook = self.write_beside(|db| {
            for it in all {
                let row = params![it.date, serde_json::to_string(&it.recap)?];
                let id =
                    db.prepare("INSERT INTO evenings VALUES (NULL, ?1, 0, ?2)")?.insert(row)?;
                for (key, text) in keys(id).into_iter().zip([&it.title, &it.text]) {
                    let row = params![key, text.replace("\r\n", "\n")];
                    db.execute("INSERT OR REPLACE INTO notes VALUES (?1, ?2, 1, 0)", row)?;
                }
            }
            Notebook::read(db)
        })?;
        Ok(())
    }
}

/// Those of an evening's title and of its text.
fn keys(id: i64) -> [String; 2] {
    [format!("title/{id}"), format!("evening/{id}")]
}

/// The last evening, if it is still going on.
fn open(db: &Connection) -> Result<Option<i64>, StoreError> {
    let query = "SELECT id FROM evenings
                 WHERE id = (SELECT max(id) FROM evenings) AND played > unixepoch() - ?1";
    Ok(db.prepare_cached(query)?.query_row([PAUSE], |row| row.get(0)).optional()?)
}

fn start(db: &Connection) -> Result<i64, StoreError> {
    let new = "INSERT INTO evenings VALUES (NULL, date('now', 'localtime'), unixepoch(), '[]')";
    Ok(db.prepare(new)?.insert([])?)
}

/// The evening that something which happens now belongs to.
pub(super) fn tonight(db: &Connection) -> Result<i64, StoreError> {
    let Some(id) = open(db)? else { return start(db) };
    db.prepare_cached("UPDATE evenings SET played = unixepoch() WHERE id = ?1")?.execute([id])?;
    Ok(id)
}
