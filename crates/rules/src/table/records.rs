//! A table as records, so that a store writes only what a command changed, and undo restores it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Scene, Table};
use crate::combatant::{Combatant, CombatantId};
use crate::content::{Entry, Kind, Library, Shelves};
use crate::words::Id;

/// One stored part of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "kebab-case")]
#[non_exhaustive]
pub enum Record {
    /// A combatant.
    Combatant(Box<Combatant>),
    /// A homebrew entry.
    Entry(Entry),
    /// The fight, the clock, the edition, the table rules and the stash.
    Scene(Scene),
    /// The last id that was given out. Undo leaves it, so that no id is ever reused.
    Issued(u64),
}

/// Names a [`Record`]. Its text form is a stable key for a store.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Key {
    /// A combatant.
    Combatant(CombatantId),
    /// A homebrew entry.
    Entry(Kind, Id),
    /// The scene.
    Scene,
    /// The id counter.
    Issued,
}

/// A record before and after a command. `None` means that it did not exist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Change {
    /// Which record.
    pub key: Key,
    /// The record before.
    pub before: Option<Record>,
    /// The record after.
    pub after: Option<Record>,
}

impl Record {
    /// The key that names it.
    pub fn key(&self) -> Key {
        match self {
            Self::Combatant(combatant) => Key::Combatant(combatant.id),
            Self::Entry(entry) => Key::Entry(entry.kind(), entry.id()),
            Self::Scene(_) => Key::Scene,
            Self::Issued(_) => Key::Issued,
        }
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Combatant(id) => write!(f, "combatant/{}", id.0),
            Self::Entry(kind, id) => write!(f, "{kind}/{id}"),
            Self::Scene => f.write_str("scene"),
            Self::Issued => f.write_str("issued"),
        }
    }
}

impl Change {
    /// The change that takes this one back, or `None` for the id counter, which only grows.
    pub fn reversed(self) -> Option<Self> {
        (self.key != Key::Issued).then_some(Self {
            key: self.key,
            before: self.after,
            after: self.before,
        })
    }

    /// The change as a redo makes it, or `None` for the id counter, which has moved on since.
    pub fn repeated(self) -> Option<Self> {
        (self.key != Key::Issued).then_some(self)
    }
}

impl Table {
    /// Everything that is stored of the table.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        let combatants = self.combatants.iter().map(|it| Record::Combatant(Box::new(it.clone())));
        let entries = self.homebrew.entries().cloned().map(Record::Entry);
        [Record::Scene(self.scene.clone()), Record::Issued(self.issued)]
            .into_iter()
            .chain(entries)
            .chain(combatants)
    }

    /// The table that these records were taken from, in any order. Records from elsewhere should
    /// come in by [`Command::Import`](crate::Command::Import), which checks them.
    pub fn from_records(library: &Library, records: impl IntoIterator<Item = Record>) -> Self {
        let mut table = Self::new();
        table.put(library, records.into_iter().map(|record| (record.key(), Some(record))));
        table
    }

    /// The records that differ from those of `before`.
    pub fn changes_since(&self, before: &Self) -> Vec<Change> {
        let mut changes = Vec::new();
        let mut note = |key, before, after| changes.push(Change { key, before, after });
        let record = |it: &Combatant| Record::Combatant(Box::new(it.clone()));
        for old in before.combatants.iter().filter(|old| self.combatant(old.id).is_none()) {
            note(Key::Combatant(old.id), Some(record(old)), None);
        }
        for new in self.combatants.iter().filter(|new| before.combatant(new.id) != Some(new)) {
            note(Key::Combatant(new.id), before.combatant(new.id).map(record), Some(record(new)));
        }
        if !Arc::ptr_eq(&self.homebrew, &before.homebrew) {
            let (old, new) = (before.homebrew.keyed(), self.homebrew.keyed());
            let keys = old.keys().chain(new.keys().filter(|key| !old.contains_key(key)));
            for key in keys.filter(|key| old.get(key) != new.get(key)) {
                let [before, after] =
                    [old, new].map(|entries| entries.get(key).cloned().map(Record::Entry));
                note(Key::Entry(key.0, key.1.clone()), before, after);
            }
        }
        if self.scene != before.scene {
            note(
                Key::Scene,
                Some(Record::Scene(before.scene.clone())),
                Some(Record::Scene(self.scene.clone())),
            );
        }
        if self.issued != before.issued {
            note(
                Key::Issued,
                Some(Record::Issued(before.issued)),
                Some(Record::Issued(self.issued)),
            );
        }
        changes
    }

    /// Writes or removes records, and derives what they bear on.
    pub(crate) fn put(
        &mut self,
        library: &Library,
        records: impl Iterator<Item = (Key, Option<Record>)>,
    ) {
        let (mut arrivals, mut library_changed) = (Vec::new(), false);
        for (key, record) in records {
            library_changed |= matches!(key, Key::Entry(..));
            match (key, record) {
                (_, Some(Record::Combatant(mut combatant))) => {
                    combatant.inventory.renew_ids();
                    arrivals.push(*combatant);
                }
                (_, Some(Record::Entry(entry))) => {
                    drop(Arc::make_mut(&mut self.homebrew).insert(entry))
                }
                (_, Some(Record::Scene(scene))) => {
                    library_changed |= scene.edition != self.scene.edition;
                    self.scene = scene;
                }
                (_, Some(Record::Issued(issued))) => self.issued = self.issued.max(issued),
                (Key::Combatant(id), None) => {
                    arrivals.retain(|it| it.id != id);
                    self.combatants.retain(|it| it.id != id);
                }
                (Key::Entry(kind, id), None) => {
                    drop(Arc::make_mut(&mut self.homebrew).remove(kind, &id))
                }
                (Key::Scene | Key::Issued, None) => {}
            }
        }
        let shelves = Shelves::new(library, &self.homebrew).in_campaign(self.scene.edition);
        if library_changed {
            self.combatants.recompile(shelves);
        }
        for mut combatant in arrivals {
            // A record kept in memory brings a profile, which other entries may have made.
            combatant.derive(shelves);
            self.combatants.put(shelves, combatant);
        }
    }
}
