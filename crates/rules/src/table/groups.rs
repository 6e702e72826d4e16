//! Groups: like creatures that follow one another in the turn order.

use std::borrow::Cow;
use std::ops::Range;

use super::{Place, Stage, Table};
use crate::combatant::{Budget, Combatant, CombatantId, Sheet};

impl Combatant {
    /// Whether both are creatures of one stat block, on one side.
    pub fn is_like(&self, other: &Self) -> bool {
        let (Sheet::Creature(own), Sheet::Creature(others)) = (&self.sheet, &other.sheet) else {
            return false;
        };
        self.side == other.side && own.name == others.name
    }

    /// Its name without the number that tells it from the like: `Goblin` for `Goblin 3`.
    pub fn kind_name(&self) -> &str {
        match self.name.rsplit_once(' ') {
            Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
            _ => &self.name,
        }
    }
}

impl Table {
    /// The indexes in the order of the active place and of the rest of its group. Any of them may
    /// act on the turn of any.
    pub fn active_group(&self) -> Range<usize> {
        let Some((fight, active)) = self.fight().zip(self.active()) else { return 0..0 };
        let is_member = |place: &&Place| {
            !place.lair && self.combatant(place.who).is_some_and(|it| it.is_like(active))
        };
        let (before, from_active) = fight.order.split_at(fight.turn);
        match from_active.iter().take_while(is_member).count() {
            0 => fight.turn..fight.turn + 1,
            count => {
                fight.turn - before.iter().rev().take_while(is_member).count()..fight.turn + count
            }
        }
    }

    /// Whether it is a combatant's own turn, or that of another of its group.
    pub fn has_turn(&self, who: CombatantId) -> bool {
        let index = self.fight().and_then(|fight| fight.position(who));
        index.is_some_and(|index| self.active_group().contains(&index))
    }

    /// What a combatant would act from now: a whole turn, if acting would start its turn.
    pub fn budget<'a>(&self, it: &'a Combatant) -> Cow<'a, Budget> {
        let mut budget = Cow::Borrowed(&it.budget);
        let stage = self.fight().and_then(|fight| Some(fight.stage(fight.position(it.id)?)));
        if stage == Some(Stage::Coming) && self.has_turn(it.id) {
            budget.to_mut().renew();
        }
        budget
    }

    /// Whether a combatant is one of the active group, and not the one whose turn it is.
    #[inline]
    pub(crate) fn shares_turn(&self, who: CombatantId) -> bool {
        self.active_place().is_some_and(|place| place.who != who) && self.has_turn(who)
    }

    /// The table as one of the active group finds it when it acts, but for the dice and triggers
    /// of its turn's start.
    pub(crate) fn on_turn_of(&self, at: usize) -> Self {
        let mut table = self.clone();
        let it = &self.combatants[at];
        table.combatants.change_budget(at, |budget| *budget = self.budget(it).into_owned());
        if let Some(fight) = &mut table.scene.fight {
            fight.turn = fight.position(it.id).unwrap_or(fight.turn);
        }
        table
    }
}
