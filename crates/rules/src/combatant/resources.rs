//! Spell slots, limited uses and hit dice. Only what is spent is stored, so a level-up or a new
//! item needs no bookkeeping.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Combatant;
use crate::notation::is_default;
use crate::words::Id;

/// What a combatant has used up since it last rested.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Spent {
    /// Spell slots of each level, first level first.
    pub slots: [u8; 9],
    /// Slots of each level that it has made on top of its own, which a long rest takes away.
    pub created: [u8; 9],
    /// Pact magic slots.
    pub pact: u8,
    /// Uses of each pool and limited action.
    pub pools: BTreeMap<Id, u16>,
    /// Hit dice, by their sides.
    pub hit_dice: BTreeMap<u16, u8>,
}

/// How much of something is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Uses {
    /// What is left.
    pub left: u16,
    /// What there is when none is spent.
    pub most: u16,
}

impl Uses {
    pub(crate) fn new(most: impl Into<u16>, spent: impl Into<u16>) -> Self {
        let most = most.into();
        Self { left: most.saturating_sub(spent.into()), most }
    }
}

impl Combatant {
    /// Slots of a level from 1 to 9, pact slots of that level included.
    pub fn slots(&self, level: u8) -> Uses {
        let index = usize::from(level).wrapping_sub(1);
        let Some((&most, &spent)) =
            self.profile().slots.get(index).zip(self.spent.slots.get(index))
        else {
            return Uses::default();
        };
        let most = most.saturating_add(self.spent.created[index]);
        let (own, pact) = (Uses::new(most, spent), self.pact_slots(level));
        Uses { left: own.left + pact.left, most: own.most + pact.most }
    }

    /// The pact slots among [`slots`](Self::slots), which come back on a short rest.
    pub fn pact_slots(&self, level: u8) -> Uses {
        let (count, pact_level) = self.profile().pact;
        Uses::new(if level == pact_level { count } else { 0 }, self.spent.pact)
    }

    /// The levels from `lowest` up that have a slot left.
    pub fn open_slots(&self, lowest: u8) -> impl Iterator<Item = u8> {
        (lowest.max(1)..=9).filter(|level| self.slots(*level).left > 0)
    }

    /// Uses of one of the profile's [`pools`](crate::Profile::pools).
    pub fn uses(&self, pool: &Id) -> Uses {
        let most = self.profile().pool(pool).map_or(0, |pool| pool.most);
        Uses::new(most, self.spent.pools.get(pool).copied().unwrap_or(0))
    }

    /// Hit dice by their sides, largest first.
    pub fn hit_dice(&self) -> impl Iterator<Item = (u16, Uses)> {
        let spent = |sides| self.spent.hit_dice.get(sides).copied().unwrap_or(0);
        self.profile()
            .hit_dice
            .iter()
            .rev()
            .map(move |(sides, most)| (*sides, Uses::new(*most, spent(sides))))
    }

    /// Pact slots go first, since they come back sooner.
    pub(crate) fn spend_slot(&mut self, level: u8) {
        if self.pact_slots(level).left > 0 {
            self.spent.pact += 1;
        } else if let Some(spent) = self.spent.slots.get_mut(usize::from(level).wrapping_sub(1)) {
            *spent = spent.saturating_add(1);
        }
    }

    /// A slot of its own comes back before a pact slot does.
    pub(crate) fn regain_slot(&mut self, level: u8) {
        match self.spent.slots.get_mut(usize::from(level).wrapping_sub(1)) {
            Some(spent @ 1..) => *spent -= 1,
            _ => self.spent.pact = self.spent.pact.saturating_sub(1),
        }
    }

    pub(crate) fn create_slot(&mut self, level: u8) {
        if let Some(created) = self.spent.created.get_mut(usize::from(level).wrapping_sub(1)) {
            *created = created.saturating_add(1);
        }
    }

    pub(crate) fn set_slots_left(&mut self, level: u8, left: u16) {
        let Some(spent) = self.spent.slots.get_mut(usize::from(level).wrapping_sub(1)) else {
            return;
        };
        *spent = 0;
        if self.profile().pact.1 == level {
            self.spent.pact = 0;
        }
        (left..self.slots(level).most).for_each(|_| self.spend_slot(level));
    }

    pub(crate) fn set_uses_left(&mut self, pool: &Id, left: u16) {
        match self.uses(pool).most.saturating_sub(left) {
            0 => self.spent.pools.remove(pool),
            spent => self.spent.pools.insert(pool.clone(), spent),
        };
    }
}
