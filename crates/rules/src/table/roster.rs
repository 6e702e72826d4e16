//! The combatants at a table. Every way to change one also brings what is derived from it up to
//! date, so no procedure can leave a number stale.

use std::ops::{Deref, DerefMut};

use crate::combatant::{Budget, Combatant, Life};
use crate::content::{Moment, Shelves};
use crate::words::Set;

/// Reads as a slice, in the order of the ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    all: Vec<Combatant>,
    /// At least every moment at which anyone has something to do, so that the rest need no search.
    awaited: Set<Moment>,
    /// Whether anyone may have something that the start of a turn gives back.
    marked: bool,
}

/// A combatant that is lent out to be changed. It is derived again as the loan ends.
pub(crate) struct CombatantMut<'a> {
    combatant: &'a mut Combatant,
    awaited: &'a mut Set<Moment>,
    shelves: Shelves<'a>,
}

impl Roster {
    #[inline]
    pub(crate) fn awaits(&self, moment: Moment) -> bool {
        self.awaited.contains(moment)
    }

    /// Says whether anyone's marks need clearing, and takes it that they will be.
    #[inline]
    pub(crate) fn take_marked(&mut self) -> bool {
        std::mem::take(&mut self.marked)
    }

    #[inline]
    pub(super) fn change<'a>(&'a mut self, shelves: Shelves<'a>, at: usize) -> CombatantMut<'a> {
        self.marked = true;
        CombatantMut { combatant: &mut self.all[at], awaited: &mut self.awaited, shelves }
    }

    /// A quicker [`change`](Self::change) for the budget, which only a guard can derive anything
    /// from. Says whether the status changed.
    #[inline]
    pub(crate) fn change_budget(&mut self, at: usize, change: impl FnOnce(&mut Budget)) -> bool {
        let combatant = &mut self.all[at];
        change(&mut combatant.budget);
        self.marked |= combatant.budget.has_marks() || combatant.budget.reaction;
        combatant.has_guarded_status() && self.refresh(at)
    }

    /// A quicker [`change`](Self::change) for hit points, of which only a guard reads more than
    /// whether any are left. Says whether the status was looked at again.
    #[inline]
    pub(crate) fn set_life(&mut self, at: usize, life: Life) -> bool {
        let combatant = &mut self.all[at];
        let stays_up = std::mem::replace(&mut combatant.life, life).is_up() && life.is_up();
        let matters = !stays_up || combatant.has_guarded_status();
        if matters {
            self.refresh(at);
        }
        matters
    }

    fn refresh(&mut self, at: usize) -> bool {
        let combatant = &mut self.all[at];
        let before = combatant.derived.status;
        combatant.refresh();
        self.awaited |= combatant.derived.status.moments;
        self.marked |= combatant.budget.has_marks() || combatant.budget.reaction;
        combatant.derived.status != before
    }

    /// Seats a combatant in place of any with its id, and says where.
    pub(super) fn put(&mut self, shelves: Shelves<'_>, combatant: Combatant) -> usize {
        let found = self.all.binary_search_by_key(&combatant.id, |seated| seated.id);
        match found {
            Ok(at) => self.all[at] = combatant,
            Err(at) => self.all.insert(at, combatant),
        }
        let (Ok(at) | Err(at)) = found;
        drop(self.change(shelves, at));
        at
    }

    pub(crate) fn retain(&mut self, stays: impl FnMut(&Combatant) -> bool) {
        self.all.retain(stays);
    }

    /// Compiles everyone again, for shelves that have changed.
    pub(super) fn recompile(&mut self, shelves: Shelves<'_>) {
        self.marked = true;
        for combatant in &mut self.all {
            combatant.derive(shelves);
            self.awaited |= combatant.derived.status.moments;
        }
    }

    pub(super) fn reset_to(&mut self, other: &Self) {
        self.all.truncate(other.len());
        self.all.iter_mut().zip(&other.all).for_each(|(own, other)| own.reset_to(other));
        self.all.extend_from_slice(&other[self.all.len()..]);
        (self.awaited, self.marked) = (other.awaited, other.marked);
    }

    pub(super) fn into_copy_of(self, other: &Self) -> Self {
        let mut all = self.all;
        all.truncate(other.len());
        for (own, other) in all.iter_mut().zip(&other.all) {
            if own != other || !std::ptr::eq(own.profile(), other.profile()) {
                *own = other.clone();
            }
            own.derived.status = other.derived.status;
        }
        all.extend_from_slice(&other[all.len()..]);
        Self { all, awaited: other.awaited, marked: other.marked }
    }
}

impl Deref for Roster {
    type Target = [Combatant];

    #[inline]
    fn deref(&self) -> &[Combatant] {
        &self.all
    }
}

impl Deref for CombatantMut<'_> {
    type Target = Combatant;

    #[inline]
    fn deref(&self) -> &Combatant {
        self.combatant
    }
}

impl DerefMut for CombatantMut<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Combatant {
        self.combatant
    }
}

impl Drop for CombatantMut<'_> {
    fn drop(&mut self) {
        if self.combatant.profile().is_of(self.combatant) {
            self.combatant.refresh();
        } else {
            self.combatant.derive(self.shelves);
        }
        *self.awaited |= self.combatant.derived.status.moments;
    }
}
