//! Picking the weapon that a chip is bound to.

use super::context::ActionContext;
use super::plan::ActionPlan;
use crate::combatant::Combatant;
use crate::content::{Effect, EffectRef, OnWeapon, Shelves, Step};
use crate::profile::Move;
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::Name;

impl ActionPlan<'_> {
    /// Refuses a target who has no weapon for a chip that needs one.
    #[inline]
    pub(super) fn check_weapons(&self, table: &Table, shelves: Shelves<'_>) -> Result<(), Refusal> {
        for step in self.definition.steps {
            if let Step::Apply(EffectRef::Inline(effect)) = &step.what
                && effect.weapon.is_some()
            {
                for &at in &self.context.named {
                    if self.context.admits(table, &step.when, Some(at.into())) {
                        self.context.weapon_for(shelves, effect, &table.combatants[at])?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl ActionContext<'_> {
    /// The weapon that was asked for, or else the first that fits. `anyway` takes one that does not
    /// fit. With it, or for one who calls, a holder with no weapon gets a chip that is on them all.
    pub(super) fn weapon_for(
        &self,
        shelves: Shelves<'_>,
        effect: &Effect,
        holder: &Combatant,
    ) -> Result<Option<Name>, Refusal> {
        let Some(wanted) = &effect.weapon else { return Ok(None) };
        let shelves = shelves.for_edition(holder.edition());
        let (asked, name) = (self.options.weapon.as_ref(), effect.chip_name(self.name));
        let is_based = |it: &&Move| it.arms.as_ref().map(|arms| &arms.base) == asked;
        let pick = |all: Vec<&Move>| {
            let named = all.iter().copied().find(|it| asked.is_none_or(|id| it.answers_to(id)));
            named.or_else(|| all.iter().copied().find(is_based)).map(|it| it.name.clone())
        };
        let fitting = pick(holder.weapons_for(shelves, wanted, &name));
        if fitting.is_some() {
            return Ok(fitting);
        }
        let any = pick(match asked {
            Some(_) => holder.profile().moves.iter().filter(|it| it.is_attack()).collect(),
            None => holder.weapons_for(shelves, &OnWeapon::default(), &name),
        });
        let who = holder.name.clone();
        match (any, asked) {
            (None, Some(id)) => Err(Refusal::Lacks { who, what: id.title() }),
            (any, _) if self.options.lifts_limits() || (any.is_none() && holder.calls) => Ok(any),
            (_, Some(_)) => Err(Refusal::Limited(format!("{who} cannot have it on that weapon"))),
            _ if wanted.nonmagical => {
                Err(Refusal::Limited(format!("{who} has no nonmagical weapon for it")))
            }
            _ => Err(Refusal::Limited(format!("{who} has no weapon that can hold it"))),
        }
    }
}
