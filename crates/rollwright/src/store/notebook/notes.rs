//! The notes as they stand at one step of the history.

use std::collections::BTreeMap;
use std::sync::Arc;

use rollwright_rules::content::{Encounter, Entry, Library};
use rollwright_rules::words::Id;
use rollwright_rules::{Combatant, CombatantId, Record, Table};

use super::marks::Mark;
use super::{Notebook, Typed, chronicle};

/// One text that the GM can type in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What it is stored under.
    pub key: String,
    /// The text, with plain line feeds.
    pub text: Arc<str>,
    /// Grows with each save.
    pub revision: i64,
}

/// Every note. The default has only what is in the records, which for a player is nothing.
#[derive(Debug, Default)]
pub struct Notes {
    typed: Arc<BTreeMap<String, Typed>>,
    /// The key of each encounter, which it keeps through any new name.
    keys: BTreeMap<Id, String>,
    /// For a key, the serial of the last command that set its note.
    set_at: BTreeMap<String, i64>,
    /// The key of the encounter that each combatant came with.
    brought: BTreeMap<CombatantId, String>,
    /// That of the last one, unless there has been a fight without it since.
    last_brought: Option<String>,
}

impl Notebook {
    /// The notes with the first `head` steps standing.
    pub fn at(&self, head: i64) -> Notes {
        let mut notes = Notes { typed: Arc::clone(&self.typed), ..Notes::default() };
        for [_, row] in chronicle::standing(&self.marks, head) {
            row.items.iter().for_each(|mark| notes.follow(mark, row.serial));
        }
        notes
    }
}

impl Notes {
    fn follow(&mut self, mark: &Mark, serial: i64) {
        match mark {
            Mark::Noted(who) => drop(self.set_at.insert(combatant_key(*who), serial)),
            Mark::Annotated(id) => drop(self.set_at.insert(self.key_of(id), serial)),
            Mark::Made(id) => {
                drop(self.keys.insert(id.clone(), format!("encounter/{id}/{serial}")))
            }
            Mark::Renamed { from, to } => drop(self.keys.insert(to.clone(), self.key_of(from))),
            Mark::Brought(id, all) => {
                let key = self.key_of(id);
                self.brought.extend(all.iter().map(|who| (*who, key.clone())));
                self.last_brought = Some(key);
            }
            Mark::Fight(all) => {
                let is_in = |key: &String| all.iter().any(|who| self.brought.get(who) == Some(key));
                self.last_brought = self.last_brought.take().filter(is_in);
            }
        }
    }

    fn key_of(&self, id: &Id) -> String {
        self.keys.get(id).cloned().unwrap_or_else(|| format!("encounter/{id}"))
    }

    /// What was typed under a key, unless a command has set it since to what is `recorded`.
    pub(super) fn under(&self, key: String, recorded: &str) -> Note {
        let typed = self.typed.get(&key);
        let stands = |it: &&Typed| self.set_at.get(&key).is_none_or(|serial| *serial <= it.after);
        let text = match typed.filter(stands) {
            Some(typed) => Arc::clone(&typed.text),
            None => recorded.replace("\r\n", "\n").replace('\r', "\n").into(),
        };
        Note { text, revision: typed.map_or(0, |it| it.revision), key }
    }

    /// The GM's note on a combatant.
    pub fn on(&self, it: &Combatant) -> Note {
        self.under(combatant_key(it.id), &it.note)
    }

    /// An encounter's notes.
    pub fn of(&self, encounter: &Encounter) -> Note {
        self.under(self.key_of(&Id::new(&encounter.name)), &encounter.summary)
    }

    /// The note under a key, if that is one. What it is about may have left the table, since undo
    /// can bring that back.
    pub fn find(&self, key: &str, table: &Table) -> Option<Note> {
        let (kind, rest) = key.split_once('/')?;
        let found = match kind {
            "combatant" => table.combatant(CombatantId(rest.parse().ok()?)).map(|it| self.on(it)),
            "encounter" => encounters(table).map(|it| self.of(it)).find(|it| it.key == key),
            "evening" | "title" => rest.parse::<u32>().ok().map(|_| None)?,
            _ => return None,
        };
        found.or_else(|| Some(self.under(key.to_owned(), "")))
    }

    /// The saved encounter that a combatant came with.
    pub fn encounter_of<'a>(&self, who: CombatantId, table: &'a Table) -> Option<&'a Encounter> {
        self.encounter_under(self.brought.get(&who)?, table)
    }

    fn encounter_under<'a>(&self, key: &str, table: &'a Table) -> Option<&'a Encounter> {
        encounters(table).find(|it| self.key_of(&Id::new(&it.name)) == key)
    }

    /// The encounters that are at the table. The last one stays until another fight starts, since
    /// its notes may say what is found afterwards.
    pub fn at_the_table<'a>(&self, table: &'a Table) -> Vec<&'a Encounter> {
        let seated = table.combatants().iter().filter_map(|it| self.brought.get(&it.id));
        let mut keys: Vec<&String> = Vec::new();
        for key in self.last_brought.iter().chain(seated) {
            keys.extend((!keys.contains(&key)).then_some(key));
        }
        keys.into_iter().filter_map(|key| self.encounter_under(key, table)).collect()
    }

    /// The table with every note written into its record, for an export.
    pub fn written_into(&self, library: &Library, table: &Table) -> Table {
        let with_note = |mut record| {
            match &mut record {
                Record::Combatant(it) => it.note = self.on(it).text.to_string(),
                Record::Entry(Entry::Encounter(it)) => {
                    Arc::make_mut(it).summary = self.of(it).text.to_string();
                }
                _ => {}
            }
            record
        };
        Table::from_records(library, table.records().map(with_note))
    }
}

fn combatant_key(who: CombatantId) -> String {
    format!("combatant/{}", who.0)
}

fn encounters(table: &Table) -> impl Iterator<Item = &Encounter> {
    table.homebrew().shelves().all::<Encounter>().map(|it| &**it)
}
