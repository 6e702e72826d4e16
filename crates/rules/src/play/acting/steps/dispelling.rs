//! Ending spells: one's own, or another's by Dispel Magic or Counterspell.

use smallvec::SmallVec;

use crate::combatant::Serial;
use crate::content::Tag;
use crate::event::{Ending, Spared};
use crate::play::acting::context::ActionContext;
use crate::play::{At, Done, Play};

impl Play<'_> {
    /// A spell up to the slot's level is beaten outright; a higher one takes a check against 10
    /// plus its level.
    pub(super) fn overcomes(&mut self, context: &mut ActionContext<'_>, level: u8) -> Done<bool> {
        Ok(level <= context.power.slot
            || self.own_check(context, &[], Some(10 + i32::from(level)), None)?)
    }

    pub(super) fn end_spell(&mut self, cast: Serial, why: Ending) -> Done {
        if let Some(caster) = self.table.concentrating_on(cast) {
            self.end_concentration(caster, why)?;
        }
        self.everyone().try_for_each(|at| {
            self.end_chips(at, why, |it| it.cast == cast && it.effect.lasts.is_none()).map(drop)
        })
    }

    pub(super) fn dispel(&mut self, context: &mut ActionContext<'_>, at: At) -> Done {
        let mut spells: SmallVec<[(Serial, u8); 4]> = SmallVec::new();
        for chip in self[at]
            .chips
            .iter()
            .filter(|chip| chip.tags.contains(Tag::Spell) && Some(chip.cast) != context.cast)
        {
            spells.extend(
                (!spells.contains(&(chip.cast, chip.power.slot)))
                    .then_some((chip.cast, chip.power.slot)),
            );
        }
        let summoning =
            self[at].bond.as_ref().and_then(|bond| self.table.concentrating_on(bond.sustained_by?));
        let summoning = summoning
            .and_then(|caster| self[caster].concentration.as_ref())
            .map(|spell| spell.level);
        if spells.is_empty() && summoning.is_none() {
            self.spare(at, context.name, Spared::NothingToEnd);
        }
        for (cast, level) in spells {
            if self.overcomes(context, level)? {
                self.end_chips(at, Ending::Dispelled, |chip| chip.cast == cast)?;
                if let Some(caster) = self
                    .table
                    .concentrating_on(cast)
                    .filter(|it| self.table.concentrates_in_vain(&self[*it]))
                {
                    self.end_concentration(caster, Ending::Dispelled)?;
                }
            }
        }
        if let Some(level) = summoning
            && self.overcomes(context, level)?
        {
            self.dismiss(at);
        }
        Ok(())
    }
}
