//! What a caster's effects change about a spell as it is cast.

use super::plan::ActionPlan;
use crate::combatant::Combatant;
use crate::content::{Cost, Modifier, Rule, SpellChange};
use crate::derived::{Concern, Situation};
use crate::refusal::Refusal;
use crate::words::{Span, Unit};

/// All of a caster's [`SpellChange`]s that bear on one spell.
#[derive(Clone, Copy, Default)]
pub(super) struct SpellChanges {
    pub(super) time: Option<Cost>,
    pub(super) targets: u8,
    duration_times: u8,
    pub(super) unseen: bool,
    pub(super) most_damage: bool,
    pub(super) rerolls: u16,
}

impl SpellChanges {
    pub(super) fn of(caster: &Combatant, spell: &Situation<'_>) -> Self {
        // Five rules are short for such changes.
        let doubles = |rule| 1 + u8::from(caster.follows(rule));
        let mut all = Self {
            time: caster.follows(Rule::Quickened).then_some(Cost::Bonus),
            targets: doubles(Rule::Twinned),
            duration_times: doubles(Rule::Extended),
            unseen: caster.follows(Rule::Subtle),
            most_damage: caster.follows(Rule::MaxSpellDamage),
            rerolls: 0,
        };
        caster.fold(Concern::Casting, spell, None, |held, modifier| {
            let Modifier::Casting(change) = modifier else { return };
            let SpellChange { time, targets, duration_times, unseen, most_damage, .. } = **change;
            all.time = time.or(all.time);
            all.targets = targets.max(all.targets);
            all.duration_times = duration_times.max(all.duration_times);
            all.unseen |= unseen;
            all.most_damage |= most_damage;
            all.rerolls = caster.scope(held.power).count(&change.rerolls).max(all.rerolls);
        });
        all
    }

    pub(super) fn leave_damage_alone(self) -> bool {
        !self.most_damage && self.rerolls == 0
    }

    pub(super) fn extend(self, duration: Span) -> Span {
        let (least, most) = (Unit::Minute.rounds(), Unit::Day.rounds());
        match duration.rounds() {
            Some(rounds) if self.duration_times > 1 && (least..most).contains(&rounds) => {
                Span::of_rounds((u32::from(self.duration_times) * rounds).min(most))
            }
            _ => duration,
        }
    }
}

impl ActionPlan<'_> {
    /// Charges what is still owed for the targets that a spell does not have by itself.
    #[cold]
    pub(super) fn charge_for_targets(&mut self, caster: &Combatant) -> Result<(), Refusal> {
        let (context, price) = (&self.context, &mut self.price.surcharge);
        caster.fold(Concern::Casting, &context.situation, None, |held, modifier| {
            if let Modifier::Casting(change) = modifier
                && let Some(pool) = &change.paid_from
            {
                let level = u16::from(context.power.slot.max(1));
                *price = Some((pool.clone(), level.saturating_sub(held.power.spent)));
            }
        });
        match price {
            Some((pool, owed))
                if caster.uses(pool).left < *owed && !context.options.lifts_limits() =>
            {
                let (spell, pool) = (context.name, pool.title());
                Err(Refusal::Limited(format!(
                    "a second target for {spell} takes {owed} more {pool}"
                )))
            }
            _ => Ok(()),
        }
    }
}
