//! What a day's forecast reports, and the counts behind it.

use rollwright_rules::{Combatant, Table};
use serde::Serialize;

use crate::report::{Estimate, Forecast};
use crate::tally::own_hp;

/// What many days came to. Chances are from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DayForecast {
    /// How many days were played. It is fewer than were asked for after a cancel.
    pub runs: u64,
    /// That the party wins every fight.
    pub wins: Estimate,
    /// That one of the fights is a wipe.
    pub wipe: Estimate,
    /// That anyone drops in any of them.
    pub anyone_drops: Estimate,
    /// That anyone dies in any of them.
    pub anyone_dies: Estimate,
    /// That anyone is put out for good, as the petrified are.
    pub anyone_out: Estimate,
    /// What the party has left, over the days on which it wins every fight.
    pub ends_with: Reserves,
    /// Each fight, in order.
    pub fights: Vec<FightOfDay>,
}

/// One fight of a day. A day ends at the first fight that is not won.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FightOfDay {
    /// That the party gets as far as this fight.
    pub reached: Estimate,
    /// What it then has, after any rest.
    pub starts_with: Reserves,
    /// How the fight goes on those days.
    pub forecast: Forecast,
}

/// What the party's characters have between them, on average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reserves {
    /// Hit points.
    pub hp: f64,
    /// Spell slots, with those of pact magic.
    pub slots: f64,
    /// Hit dice.
    pub hit_dice: f64,
}

/// Whole numbers only, so that the order in which days are added makes no difference.
#[derive(Clone, Copy, Default)]
pub(super) struct Stock {
    pub(super) days: u64,
    sums: [u64; 3],
}

impl Stock {
    pub(super) fn of(table: &Table, counts: impl Fn(&Combatant) -> bool) -> Self {
        let mut stock = Self { days: 1, ..Self::default() };
        for it in table.combatants().iter().filter(|it| !it.life.is_dead() && counts(it)) {
            let slots = (1..=9).map(|level| u64::from(it.slots(level).left)).sum();
            let dice = it.hit_dice().map(|(_, dice)| u64::from(dice.left)).sum();
            stock.add(Self { days: 0, sums: [own_hp(it).unsigned_abs().into(), slots, dice] });
        }
        stock
    }

    pub(super) fn add(&mut self, other: Self) {
        self.days += other.days;
        self.sums.iter_mut().zip(other.sums).for_each(|(sum, more)| *sum += more);
    }

    pub(super) fn mean(self) -> Reserves {
        let [hp, slots, hit_dice] = self.sums.map(|sum| sum as f64 / self.days.max(1) as f64);
        Reserves { hp, slots, hit_dice }
    }
}
