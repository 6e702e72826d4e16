//! Saving and deleting a campaign's own entries.

use std::sync::Arc;

use crate::combatant::Sheet;
use crate::content::{Entry, Kind, Problem, Shelves};
use crate::event::{Event, Replaced};
use crate::play::{Done, Play};
use crate::refusal::Refusal;
use crate::words::{Id, Name};

impl Play<'_> {
    pub(in crate::play) fn save_entry(&mut self, entry: &Entry) -> Done {
        self.save_as(entry, None)
    }

    /// `was` is the name that the entry had.
    pub(super) fn save_as(&mut self, entry: &Entry, was: Option<&Name>) -> Done {
        let (kind, name) = (entry.kind(), entry.name().clone());
        let replaced = self.shelve(&[entry], false)?.pop().filter(|_| was.is_none());
        Refusal::unless_sound(self.shelves().idle_parts(entry))?;
        self.tell(|_| Event::EntrySaved { kind, name, replaced, was: was.cloned() });
        self.tell_outdated(entry);
        self.fit_to_ladder()
    }

    /// Entries are checked once all are in, since they may name one another. With `by_name`, each
    /// problem's field starts with its entry's name. Gives those that they replace.
    pub(super) fn shelve(&mut self, entries: &[&Entry], by_name: bool) -> Done<Vec<Replaced>> {
        let (library, mut replaced) = (self.library, Vec::new());
        let edition = self.table.edition();
        let entries: Vec<_> =
            entries.iter().map(|entry| self.shelves().without_stale_summary(entry)).collect();
        entries.iter().for_each(|it| self.note_copies(it.kind(), &it.id(), Some(it)));
        self.unsettled = true;
        self.table.change_homebrew(library, |homebrew| {
            for entry in &entries {
                let (kind, shelves) =
                    (entry.kind(), Shelves::new(library, homebrew).in_campaign(edition));
                let old =
                    shelves.without_others().entry(kind, &entry.id()).filter(|old| *old != entry);
                replaced.extend(old.map(|old| Replaced {
                    kind,
                    name: old.name().clone(),
                    built_in: !shelves.is_homebrew(kind, &old.id()),
                    alias: (old.id() != entry.id()).then(|| entry.name().clone()),
                }));
                homebrew.insert(entry.clone());
            }
            for entry in &entries {
                let mut problems =
                    Shelves::new(library, homebrew).in_campaign(edition).problems(entry);
                if by_name {
                    problems
                        .iter_mut()
                        .for_each(|it| it.field = format!("{:.60}: {}", entry.name(), it.field));
                }
                Refusal::unless_sound(problems)?;
            }
            Ok::<_, Refusal>(())
        })?;
        Ok(replaced)
    }

    /// An entry that is in use stays, unless a built-in one of its name takes its place.
    pub(in crate::play) fn delete_entry(&mut self, kind: Kind, id: &Id) -> Done {
        let name = self
            .shelves()
            .entry(kind, id)
            .ok_or_else(|| self.shelves().unknown(kind, id))?
            .name()
            .clone();
        let id = Id::new(&name);
        self.note_copies(kind, &id, None);
        self.unsettled = true;
        self.table.change_homebrew(self.library, |homebrew| {
            let built_in = || Refusal::rule(&name, "is built in, and cannot be deleted");
            homebrew.remove(kind, &id).map(drop).ok_or_else(built_in)
        })?;
        if self.shelves().entry(kind, &id).is_none()
            && let Some(user) = self.user_of(kind, &id)
        {
            return Err(Refusal::Invalid(vec![Problem::new(
                name,
                format!("is still used by {user}"),
            )])
            .into());
        }
        let back = self.shelves().built_in(kind, &id).cloned();
        self.tell(|_| Event::EntryDeleted { kind, name, restored: back.is_some() });
        back.inspect(|entry| self.tell_outdated(entry));
        self.fit_to_ladder()
    }

    /// A combatant or another entry that names an entry which has just gone.
    fn user_of(&self, kind: Kind, id: &Id) -> Option<&Name> {
        let is_broken = |entry: &Entry| !self.shelves().problems(entry).is_empty();
        let combatant = self.table.combatants.iter().find(|it| {
            (kind == Kind::Item && it.inventory.count(id) > 0)
                || match &it.sheet {
                    Sheet::Character(sheet) => {
                        sheet.references().any(|it| it == (kind, id))
                            || (kind == Kind::Race && id.is_of(&sheet.race))
                            || (kind == Kind::Background && id.is_of(&sheet.background))
                    }
                    Sheet::Creature(block) => is_broken(&Entry::Creature(Arc::clone(block))),
                }
        });
        combatant
            .map(|it| &it.name)
            .or_else(|| self.table.homebrew().entries().find(|it| is_broken(it)).map(Entry::name))
    }
}
