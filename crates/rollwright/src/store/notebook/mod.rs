//! What the GM types: notes on combatants and encounters, and the journal.
//!
//! Typing is no command. It is stored beside the records, so that it takes no step of the history
//! and no undo takes it back. What is typed lies over the note in a record, until a later command
//! sets that note.

mod chronicle;
mod evenings;
mod facts;
mod marks;
mod notes;
mod recap;

use std::collections::BTreeMap;
use std::sync::Arc;

use rollwright_rules::{Change, Played};
use rusqlite::{Connection, params};

pub(super) use chronicle::catch_up;
pub use evenings::{Evenings, JournalEntry};
pub use notes::{Note, Notes};

use super::{Ledger, StoreError};
use chronicle::Row;
use marks::Mark;

/// The last text that was typed under one key.
#[derive(Clone, Debug)]
struct Typed {
    text: Arc<str>,
    /// How often it has been saved.
    revision: i64,
    /// The serial of the last mark at that time.
    after: i64,
}

/// All that has been typed, and the marks that say what it belongs to.
#[derive(Clone, Debug, Default)]
pub struct Notebook {
    typed: Arc<BTreeMap<String, Typed>>,
    /// Oldest first, with those of steps that are undone.
    marks: Arc<Vec<Row<Mark>>>,
}

impl Notebook {
    pub(super) fn read(db: &Connection) -> Result<Self, StoreError> {
        let mut typed = db.prepare("SELECT key, text, revision, after FROM notes")?;
        let typed = typed.query_map([], |row| {
            let (key, text, revision, after): (String, String, _, _) = row.try_into()?;
            Ok((key, Typed { text: text.into(), revision, after }))
        })?;
        let typed = Arc::new(typed.collect::<Result<_, _>>()?);
        Ok(Self { typed, marks: Arc::new(chronicle::read(db, "marks")?) })
    }

    /// Stores what a new step means for the notes and the journal, and gives itself as it then is.
    pub(super) fn record(
        &self,
        db: &Connection,
        step: i64,
        played: &Played,
        changes: &[Change],
    ) -> Result<Self, StoreError> {
        let (new, mut next) = (chronicle::write(db, step, played, changes)?, self.clone());
        if !new.is_empty() || self.marks.last().is_some_and(|row| row.step >= step) {
            let kept = self.marks.iter().filter(|row| row.step < step).cloned();
            next.marks = Arc::new(kept.chain(new).collect());
        }
        Ok(next)
    }
}

impl Ledger {
    /// The notes as they stand.
    pub fn notes(&self) -> Notes {
        self.notebook.at(self.recent().head)
    }

    /// Stores a note's whole text, and gives its revision.
    pub(crate) fn write_note(&mut self, key: &str, text: &str) -> Result<i64, StoreError> {
        let revision = self.notebook.typed.get(key).map_or(0, |it| it.revision) + 1;
        let after = self.notebook.marks.last().map_or(0, |row| row.serial);
        self.write_beside(|db| {
            let row = params![key, text, revision, after];
            db.execute("INSERT OR REPLACE INTO notes VALUES (?1, ?2, ?3, ?4)", row)?;
            Ok(())
        })?;
        let typed = Typed { text: text.into(), revision, after };
        Arc::make_mut(&mut self.notebook.typed).insert(key.to_owned(), typed);
        Ok(revision)
    }
}
