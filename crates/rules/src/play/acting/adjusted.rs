//! What a creature's adjustment adds to the DCs and the damage of its actions.

use super::context::ActionContext;
use crate::combatant::Chip;
use crate::content::{ADJUSTED, Adjustment, Formula};
use crate::derived::{DamageGroup, DamageRoll};
use crate::play::At;
use crate::table::Table;

impl ActionContext<'_> {
    /// The adjustment of whoever is behind the action. A chip from nobody has none of its holder's.
    #[inline]
    pub(super) fn adjustment_of(&self, table: &Table, at: At) -> Adjustment {
        let it = &table.combatants[at];
        let own = it.profile().adjustment;
        let is_anothers = |chip: &Chip| chip.source != Some(it.id);
        if own.is_empty() || (at == self.credit && it.chip(self.chip).is_some_and(is_anothers)) {
            return Adjustment::default();
        }
        own
    }

    /// Adds to each type of damage its dealer's percentage of the average.
    #[inline]
    pub(super) fn adjust_damage(&self, table: &Table, roll: &mut DamageRoll) {
        if table.combatants[self.dealer].profile().adjustment.damage != 0 {
            roll.adjust(self.adjustment_of(table, self.dealer));
        }
    }

    /// Adds one more dart to a roll. Each is adjusted by itself.
    pub(super) fn add_dart(&self, table: &Table, roll: &mut DamageRoll, damage: &Formula) {
        roll.add(&self.scope(table), damage, None);
        let by = self.adjustment_of(table, self.dealer);
        if by.reaches(damage) {
            for dart in &self.plain(table, damage, false).groups {
                roll.group(dart.kind).add_adjustment(dart.adjustment(by));
            }
        }
    }
}

impl DamageRoll {
    #[cold]
    fn adjust(&mut self, by: Adjustment) {
        self.groups.iter_mut().for_each(|group| group.add_adjustment(group.adjustment(by)));
    }
}

impl DamageGroup {
    fn adjustment(&self, by: Adjustment) -> i32 {
        let dice = self.dice.iter().map(|it| i64::from(it.count) * (i64::from(it.sides) + 1));
        by.damage_bonus(dice.sum::<i64>() + 2 * i64::from(self.bonus.total))
    }

    fn add_adjustment(&mut self, bonus: i32) {
        if bonus != 0 {
            self.bonus.add(&ADJUSTED, bonus);
        }
    }
}

impl Table {
    /// A DC of a chip's own, as its source's adjustment moves it.
    pub(in crate::play) fn dc_from(&self, chip: &Chip, printed: i32) -> i32 {
        let source = chip.source.and_then(|id| self.combatant(id));
        printed.saturating_add(source.map_or(0, |it| it.profile().adjustment.dc))
    }
}
