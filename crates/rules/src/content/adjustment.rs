//! A stat block made tougher or weaker.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Bonus, Creature, Effect, Formula, Modifier, Roll, Stat, Step, Term, Validator, each_step,
};
use crate::limits;
use crate::notation::is_default;
use crate::shape::Shaped;
use crate::words::Name;

/// What an adjustment is called among the parts of a number.
pub(crate) const ADJUSTED: Name = Name::new_static("adjusted");

/// What a point of AC, attack bonus or DC is worth: one more face of the 12 or 13 that succeed.
const POINT: f64 = 1.08;

/// How far a stat block is from the printed one. Its `ac` and `hp` have their share in them
/// already, and the rest joins each roll.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Adjustment {
    /// How much of the armor class is not printed.
    pub ac: i32,
    /// How many of the hit points are not printed.
    pub hp: i32,
    /// Joins its attack rolls.
    pub to_hit: i32,
    /// Joins the DCs that it sets.
    pub dc: i32,
    /// The percentage of its average that joins each of its damage rolls.
    pub damage: i32,
}

impl Adjustment {
    /// The most that an AC, an attack bonus or a DC moves, either way.
    pub const POINTS: i32 = 30;
    /// The percentages by which damage can move.
    pub const DAMAGE: std::ops::RangeInclusive<i32> = -90..=500;

    /// Whether it changes nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        is_default(self)
    }

    /// What joins damage whose average is half of `twice_mean`.
    pub(crate) fn damage_bonus(self, twice_mean: i64) -> i32 {
        let bonus = (twice_mean.max(0) as f64 * f64::from(self.damage) / 200.0).round() as i32;
        // Whatever did some damage still does, on average.
        bonus.max(1 - (twice_mean / 2).clamp(1, limits::AMOUNT.into()) as i32).min(limits::AMOUNT)
    }

    /// Printed damage as it is dealt. `None` if it reads a stat, and so is known only in play.
    pub fn damage_of(self, printed: &Formula) -> Option<Formula> {
        let terms = printed.terms(0);
        if printed.all_terms().count() > terms.len() || terms.iter().any(|it| it.times.is_some()) {
            return None;
        }
        let adjusted = |run: &[Term]| {
            let twice_mean = |it: &Term| match it.sides {
                0 => 2 * i64::from(it.count),
                sides => i64::from(it.count) * (i64::from(sides) + 1),
            };
            let (mut dice, numbers): (Vec<Term>, Vec<Term>) =
                run.iter().partition(|it| it.sides > 0);
            let bonus = self.damage_bonus(run.iter().map(twice_mean).sum());
            let bonus = numbers.iter().fold(bonus, |sum, it| sum.saturating_add(it.count));
            dice.extend(
                (bonus != 0 || dice.is_empty()).then(|| Term::new(bonus, 0, run[0].damage)),
            );
            dice
        };
        Some(terms.chunk_by(|one, next| one.damage == next.damage).flat_map(adjusted).collect())
    }

    /// Whether it reaches this damage. A share of hit points or of earlier damage stays a share.
    pub fn reaches(self, damage: &Formula) -> bool {
        let is_share = |it: &Term| matches!(it.times, Some(Stat::Dealt | Stat::Hp | Stat::Maximum));
        self.damage != 0 && !damage.all_terms().any(is_share)
    }

    /// As much of it as modifiers can say.
    pub(crate) fn effect(self) -> Effect {
        let to_hit = Bonus { to: Roll::Attack.into(), amount: self.to_hit.into(), kind: None };
        let modifiers = [
            (self.ac != 0).then(|| Modifier::Ac(self.ac.into())),
            (self.to_hit != 0).then_some(Modifier::Bonus(to_hit)),
        ];
        let modifiers = modifiers.into_iter().flatten().map(Into::into).collect();
        Effect { name: ADJUSTED, modifiers, ..Effect::default() }
    }

    pub(crate) fn check(self, block: &Creature, check: &mut Validator<'_>) {
        let points =
            [("adjusted.ac", self.ac), ("adjusted.to-hit", self.to_hit), ("adjusted.dc", self.dc)];
        for (field, points) in points {
            check.within(field, points, -Self::POINTS..=Self::POINTS);
        }
        check.within("adjusted.damage", self.damage, Self::DAMAGE);
        check.within("adjusted.hp", self.hp, -limits::AMOUNT..=limits::AMOUNT);
        check.require(self.hp <= 0 || self.hp < block.hp, "adjusted.hp", "must be less than hp");
    }
}

/// Reads `AC +1, HP +12, +1 to hit, DCs +1, damage +25%`, without what is unchanged.
impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            ("AC ", self.ac, ""),
            ("HP ", self.hp, ""),
            ("", self.to_hit, " to hit"),
            ("DCs ", self.dc, ""),
            ("damage ", self.damage, "%"),
        ];
        let changed = parts.iter().filter(|(_, by, _)| *by != 0);
        let parts: Vec<_> = changed.map(|(what, by, unit)| format!("{what}{by:+}{unit}")).collect();
        f.write_str(&parts.join(", "))
    }
}

impl Creature {
    /// The stat block with this adjustment in place of any that it has.
    #[must_use]
    pub fn adjusted_by(&self, adjusted: Adjustment) -> Self {
        let ac = self.printed_ac().saturating_add(adjusted.ac);
        Self { ac, hp: self.printed_hp().saturating_add(adjusted.hp), adjusted, ..self.clone() }
    }

    /// The armor class before any adjustment.
    pub fn printed_ac(&self) -> i32 {
        self.ac.saturating_sub(self.adjusted.ac)
    }

    /// The hit points before any adjustment.
    pub fn printed_hp(&self) -> i32 {
        self.hp.saturating_sub(self.adjusted.hp).max(1)
    }

    /// An estimate of what it is worth as it is adjusted, if `printed` is the XP without that. XP
    /// goes with how long a creature lasts times how much it deals.
    pub fn scaled_xp(&self, printed: u32) -> u32 {
        let by = self.adjusted;
        if by.is_empty() {
            return printed;
        }
        let (mut attacks, mut forces_saves) = (false, !self.casting.is_empty());
        for action in &self.actions {
            each_step(&action.steps, |step| {
                attacks |= matches!(step.what, Step::Attack(_));
                forces_saves |= matches!(step.what, Step::Save(_));
            });
        }
        let aim = match (attacks, forces_saves) {
            (true, true) => f64::midpoint(by.to_hit.into(), by.dc.into()),
            (false, true) => by.dc.into(),
            (_, false) => by.to_hit.into(),
        };
        let lasts = f64::from(self.hp) / f64::from(self.printed_hp()) * POINT.powi(by.ac);
        let deals = (1.0 + f64::from(by.damage) / 100.0) * POINT.powf(aim);
        let fives = (f64::from(printed) * lasts * deals / 5.0).round() as u32;
        fives.saturating_mul(5).max(printed.min(5))
    }
}
