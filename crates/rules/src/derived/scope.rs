//! Reading a formula's stats.

use crate::combatant::{Combatant, Power};
use crate::content::{Formula, Stat, Term};
use crate::limits;
use crate::words::{Ability, Scores};

/// Whose numbers a formula reads.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    scores: Scores,
    proficiency: i32,
    power: &'a Power,
    /// Whose hit points `hp` and `maximum` are.
    body: Option<&'a Combatant>,
}

impl Combatant {
    #[inline]
    pub(crate) fn scope<'a>(&'a self, power: &'a Power) -> Scope<'a> {
        Scope {
            body: Some(self),
            ..Scope::unattached(self.scores(), self.profile().proficiency, power)
        }
    }
}

impl<'a> Scope<'a> {
    pub(crate) fn unattached(scores: Scores, proficiency: i32, power: &'a Power) -> Self {
        Self { scores, proficiency, power, body: None }
    }

    /// The same numbers with another's hit points, or with none.
    pub(crate) fn with_body(self, body: Option<&'a Combatant>) -> Self {
        Self { body, ..self }
    }

    /// Each term that comes to something, with its signed count of dice or its number.
    #[inline]
    pub(crate) fn terms<'f>(&self, formula: &'f Formula) -> impl Iterator<Item = (&'f Term, i32)> {
        let terms = formula.terms(self.power.level).iter();
        terms
            .map(|term| (term, term.scaled(|stat| self.stat(stat))))
            .filter(|(term, count)| *count != 0 || term.sides == 0)
    }

    /// The sum of the terms that roll nothing.
    #[inline]
    pub(crate) fn fixed(&self, formula: &Formula) -> i32 {
        let sum: i32 =
            self.terms(formula).filter(|(term, _)| term.sides == 0).map(|(_, number)| number).sum();
        sum.clamp(-limits::AMOUNT, limits::AMOUNT)
    }

    /// A number of uses, targets or rays.
    pub(crate) fn count(&self, formula: &Formula) -> u16 {
        u16::try_from(self.fixed(formula).max(0)).unwrap_or(u16::MAX)
    }

    /// The sum with every die at its highest face.
    pub(crate) fn most(&self, formula: &Formula) -> i32 {
        self.terms(formula).map(|(term, count)| count * i32::from(term.sides.max(1))).sum()
    }

    fn stat(&self, stat: Stat) -> i32 {
        let power = self.power;
        let ability = match stat {
            Stat::Str => Ability::Str,
            Stat::Dex => Ability::Dex,
            Stat::Con => Ability::Con,
            Stat::Int => Ability::Int,
            Stat::Wis => Ability::Wis,
            Stat::Cha => Ability::Cha,
            Stat::Mod => return power.modifier,
            Stat::Prof => return self.proficiency,
            Stat::Level => return power.level.into(),
            Stat::Tier => {
                return [0, 5, 11, 17].iter().map(|from| i32::from(power.level >= *from)).sum();
            }
            Stat::Slot => return power.slot.into(),
            Stat::Upcast => return power.upcast.into(),
            Stat::Dealt => return power.dealt.clamp(0, limits::AMOUNT),
            Stat::Spent => return power.spent.into(),
            Stat::Tally => return power.tally.into(),
            Stat::Hp => return self.body.map_or(0, Combatant::hp),
            Stat::Maximum => return self.body.map_or(0, Combatant::max_hp),
        };
        self.scores.modifier(ability)
    }
}
