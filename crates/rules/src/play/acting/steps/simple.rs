//! The steps that need no details, written `{ do = "stabilize" }`.

use crate::content::{Deed, Moment, Restore};
use crate::event::{Death, Ending, Spared};
use crate::play::acting::context::{ActionContext, Target};
use crate::play::{At, Done, Play};

impl Play<'_> {
    pub(super) fn simple_step(
        &mut self,
        context: &mut ActionContext<'_>,
        deed: Deed,
        targets: &[Target],
    ) -> Done {
        let name = || Some(context.name.clone());
        match (deed, &mut context.triggered) {
            (Deed::End, _) => {
                return context
                    .chip
                    .map_or(Ok(()), |chip| self.end_chip(context.actor, chip, Ending::Broken));
            }
            (Deed::EndSpell, _) => {
                return context.cast.map_or(Ok(()), |cast| self.end_spell(cast, Ending::Broken));
            }
            (Deed::Counter, Some(_)) => {
                if self.overcomes(context, context.answers_level)? {
                    return self.simple_step(context, Deed::Cancel, targets);
                }
            }
            (Deed::Cancel, Some(triggered)) => triggered.cancelled = name(),
            (Deed::Succeed, Some(triggered)) => triggered.succeeds = name(),
            (Deed::Hinder, Some(triggered)) => triggered.hindered = name(),
            (Deed::Reroll | Deed::Retry, Some(triggered)) => {
                (triggered.rerolls, triggered.keeps_mode) = (true, deed == Deed::Retry)
            }
            (Deed::Critical, Some(triggered)) => triggered.critical = true,
            (Deed::Survive, Some(triggered)) => triggered.survives = Some(1),
            (Deed::Foil, Some(triggered)) => {
                (triggered.cancelled, triggered.spares_slot) = (name(), true)
            }
            (Deed::Halve, Some(triggered)) => triggered.halved = triggered.halved.saturating_add(1),
            _ => {
                return targets
                    .iter()
                    .try_for_each(|target| self.simple_step_on(context, deed, target.at));
            }
        }
        Ok(())
    }

    fn simple_step_on(&mut self, context: &mut ActionContext<'_>, deed: Deed, at: At) -> Done {
        let life = self[at].life;
        match deed {
            Deed::Stabilize if life.is_dying() => self.stabilize(at),
            Deed::Stabilize => self.spare(at, context.name, Spared::NotDying),
            Deed::Kill if !self.is_past_harm(at) => {
                match self.fire(at, &context.cue(Moment::Slain, Some(context.actor)))?.cancelled {
                    Some(ward) => self.spare(at, context.name, Spared::Blocked(ward)),
                    None => self.die_of(at, Some(Death::Slain))?,
                }
            }
            Deed::Fell if life.is_up() => self.fall(at)?,
            Deed::BreakConcentration => self.end_concentration(at, Ending::Broken)?,
            Deed::Dispel => self.dispel(context, at)?,
            Deed::Escape => self.escape(context, at)?,
            Deed::ExtraAction if self.table.fight().is_some() => {
                self.change_budget(at, |budget| {
                    budget.extra_actions = budget.extra_actions.saturating_add(1)
                });
            }
            Deed::RegainPactSlots => self.restore(context, &Restore::all_pact_slots(), at)?,
            Deed::SwapInitiative => self.swap_initiative(context.actor, at)?,
            Deed::Dismiss => self.dismiss(at),
            _ => {}
        }
        Ok(())
    }
}
