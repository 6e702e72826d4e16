//! Carrying a change in the library to the table: a new name at once, and new rules when asked.

use std::sync::Arc;

use crate::combatant::{Charges, Sheet};
use crate::content::{Entry, Kind, Renaming};
use crate::event::{Ending, Event};
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::words::{Id, Name};

impl Play<'_> {
    pub(in crate::play) fn rename_entry(&mut self, from: &Id, entry: &Entry) -> Done {
        let (kind, shelves) = (entry.kind(), self.shelves());
        let was = self.table.homebrew().entry(kind, from).cloned();
        let was =
            was.ok_or_else(|| Refusal::rule(&from.title(), "is not one of your own entries"))?;
        let id = entry.id();
        let holder = self.table.homebrew().entry(kind, &id).or(shelves.built_in(kind, &id));
        if let Some(holder) = holder.filter(|_| id != *from) {
            return Err(Refusal::rule(holder.name(), "is already in the library").into());
        }
        // The built-in entry of the old name comes back, and other entries go on naming that.
        let uncovers = id != *from && shelves.built_in(kind, from).is_some();
        let renaming = Renaming::of(&was, entry.name());
        let profiles: Vec<_> =
            self.everyone().map(|at| Arc::clone(&self[at].derived.profile)).collect();
        if !(uncovers && kind == Kind::Class) {
            self.everyone().for_each(|at| self.follow(at, &renaming, &was));
            self.follow_unheld(&renaming, &was);
        }
        self.table.change_homebrew(self.library, |homebrew| {
            homebrew.remove(kind, from);
            let others = homebrew.entries().filter(|_| !uncovers);
            let renamed: Vec<_> = others.chain([&was]).map(|it| renaming.entry(it)).collect();
            renamed.into_iter().for_each(|it| drop(homebrew.insert(it)));
            Ok::<_, Refusal>(())
        })?;
        // Only names have changed so far, so each pool is where it was in its profile.
        for (at, before) in profiles.iter().enumerate() {
            let after = Arc::clone(&self[at].derived.profile);
            if before.pools.len() == after.pools.len() {
                let pools = before.pools.iter().zip(&after.pools);
                let moved: Vec<_> = pools.map(|(old, new)| (&old.id, &new.id)).collect();
                self.move_pools(at, &moved);
            }
        }
        let entry = if uncovers { entry.clone() } else { renaming.entry(entry) };
        self.save_as(&entry, Some(was.name()))
    }

    fn follow(&mut self, at: At, renaming: &Renaming, was: &Entry) {
        let is_one =
            matches!(&self[at].sheet, Sheet::Creature(it) if renaming.from.is_of(&it.name));
        let number = self[at].name.strip_prefix(was.name().as_str());
        let number = number.filter(|it| it.chars().all(|it| it == ' ' || it.is_ascii_digit()));
        let name = number.map(|number| Name::from(format!("{}{number}", renaming.to)));
        let name = name
            .filter(|it| is_one && renaming.kind == Kind::Creature && self.ensure_free(it).is_ok());
        let it = &mut *self.change(at);
        it.name = name.unwrap_or_else(|| it.name.clone());
        renaming.combatant(it, was);
    }

    /// Follows an item in the stash or in passing. A pool with no name of its own has the item's.
    fn follow_unheld(&mut self, renaming: &Renaming, was: &Entry) {
        let scene = &mut self.table.scene;
        let stacks = scene.stash.stacks.iter_mut().filter(|it| it.item == renaming.from);
        let passing = scene.in_passing.iter_mut().filter(|it| it.0 == renaming.from);
        if was.kind() == Kind::Item {
            let passing = passing.map(|(item, spent)| {
                renaming.id(item);
                spent
            });
            let all = stacks.flat_map(|stack| &mut stack.spares).chain(passing);
            all.filter(|_| !renaming.keeps_part).for_each(|spent| renaming.keys(spent));
        }
        renaming.inventory(&mut scene.stash);
    }

    /// Files what is spent under each pool's new id.
    fn move_pools(&mut self, at: At, moved: &[(&Id, &Id)]) {
        let refile = |spent: &mut Charges| {
            let now = |id: Id| moved.iter().find(|it| *it.0 == id).map_or(id, |it| it.1.clone());
            *spent =
                std::mem::take(spent).into_iter().map(|(id, count)| (now(id), count)).collect();
        };
        let it = &mut *self.change(at);
        refile(&mut it.spent.pools);
        it.inventory.stacks.iter_mut().flat_map(|stack| &mut stack.spares).for_each(refile);
    }

    /// Has everyone note their copies of an entry that is about to give way to `now`.
    pub(super) fn note_copies(&mut self, kind: Kind, id: &Id, now: Option<&Entry>) {
        for at in self.everyone() {
            let was = self.shelves_of(at).without_others().entry(kind, id);
            if let Some(was) = was.filter(|it| it.id() == *id && Some(*it) != now).cloned() {
                self.change(at).note_copies_of(&was);
            }
        }
    }

    /// Says who still has an entry as it was.
    pub(super) fn tell_outdated(&mut self, entry: &Entry) {
        let behind = self.table.combatants.iter().filter(|it| it.is_behind(self.shelves(), entry));
        let holders: Vec<_> = behind.map(|it| it.name.clone()).collect();
        if !holders.is_empty() {
            self.tell(|_| Event::Outdated { entry: entry.name().clone(), holders });
        }
    }

    pub(in crate::play) fn update(&mut self, all: &[At], only: Option<&(Kind, Id)>) -> Done {
        let mut changed = false;
        for &at in all {
            let is_meant = |was: &Entry| only.is_none_or(|it| *it == (was.kind(), was.id()));
            let due: Vec<_> =
                self.change(at).outdated.extract_if(.., |it| is_meant(&it.was)).collect();
            for copies in due {
                let Some(mut new) = self[at].updated(self.shelves(), &copies) else { continue };
                changed = true;
                self.tell(|play| Event::Updated {
                    who: play.who(at),
                    entry: copies.was.name().clone(),
                });
                // A chip that is gone from the entry ends as any other does.
                let is_gone = |id| new.chips.iter().all(|chip| chip.id != id);
                let gone: Vec<_> =
                    self[at].chips.iter().filter(|it| is_gone(it.id)).cloned().collect();
                new.chips.extend_from_slice(&gone);
                self.change_keeping_wounds(at, |it| *it = new);
                gone.iter().try_for_each(|chip| self.end_chip(at, chip.id, Ending::Removed))?;
            }
        }
        self.unsettled = true;
        if changed { Ok(()) } else { Err(Refusal::Table("that is up to date already").into()) }
    }
}
