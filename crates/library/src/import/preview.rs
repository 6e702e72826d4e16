//! A file that has been read, and the command that stores it.

use std::collections::BTreeSet;

use rollwright_rules::content::Entry;
use rollwright_rules::{Combatant, Command, Record, Scene};

use super::error::Remark;
use super::format::Format;
use super::reading::Reading;
use crate::pictures::Pictures;

/// What a file holds, repaired and checked, and not yet stored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// What the file turned out to be.
    pub format: Format,
    /// Whether it is a whole campaign. To make it a new one, read it for an empty table.
    pub is_campaign: bool,
    /// What the campaign was called, if the file says.
    pub name: Option<String>,
    /// Entries for the library.
    pub entries: Vec<Entry>,
    /// Characters and creatures for the table.
    pub combatants: Vec<Combatant>,
    /// A campaign's pictures. The command does not store them: that is left to its caller.
    pub pictures: Pictures,
    /// A campaign's running fight, clock and table rules.
    pub scene: Option<Scene>,
    /// Everything that was changed on the way in.
    pub repairs: Vec<Remark>,
    /// Everything that was left out.
    pub skipped: Vec<Remark>,
    /// The GM's own entries that differ from an imported one of the same name.
    pub clashes: Vec<Entry>,
    /// The built-in entries that differ from an imported one of the same name.
    pub built_in: Vec<Entry>,
    /// Who plays by which rules, where that does not go without saying.
    pub editions: Vec<Remark>,
    /// What will be automatic and what stays a note, for each entry that was read from rules text.
    pub readings: Vec<Reading>,
    /// The characters whose names are at the table already, each with what an update would change.
    pub namesakes: Vec<Remark>,
    /// Whether those are to be updated. Unless the caller sets this, they come in as new ones.
    pub update: bool,
    /// A campaign's journal, which is no part of the [`command`](Self::command).
    pub journal: Vec<crate::journal::Evening>,
}

impl Import {
    /// The one command that stores it all. The GM's own entries stay, unless `replace` is given.
    pub fn command(&self, replace: bool) -> Command {
        let entries = self.taken(replace).cloned().map(Record::Entry);
        let combatants = self.combatants.iter().cloned().map(Box::new).map(Record::Combatant);
        let records = entries.chain(combatants).chain(self.scene.clone().map(Record::Scene));
        if self.update {
            Command::Reimport(records.collect())
        } else {
            Command::Import(records.collect())
        }
    }

    /// The entries that the command stores.
    pub fn taken(&self, replace: bool) -> impl Iterator<Item = &Entry> {
        let key = |entry: &Entry| (entry.kind(), entry.id());
        let kept: BTreeSet<_> = self.clashes.iter().filter(|_| !replace).map(key).collect();
        self.entries.iter().filter(move |entry| !kept.contains(&key(entry)))
    }
}
