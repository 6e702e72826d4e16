//! The step that leaves a chip.

use std::sync::Arc;

use crate::combatant::Chip;
use crate::content::{Effect, Modifier, Tag};
use crate::event::Spared;
use crate::play::acting::context::ActionContext;
use crate::play::{At, Done, Play};
use crate::words::Condition;

impl Play<'_> {
    /// Leaves a chip that lasts as long as the action's duration, unless its effect says otherwise.
    pub(in crate::play) fn apply(
        &mut self,
        context: &mut ActionContext<'_>,
        effect: &Arc<Effect>,
        at: At,
    ) -> Done {
        if self[at].life.is_dead() && at != context.actor {
            if context.is_first_test {
                self.spare(at, context.name, Spared::Dead);
            }
            return Ok(());
        }
        if **effect == **Condition::Prone.chip()
            && !self[at].immunities().contains(Condition::Prone)
        {
            return self.knock_prone(at);
        }
        context.read_dealt(Some(at));
        let mut chip = Chip {
            id: self.table.issue(),
            name: effect.chip_name(context.name),
            effect: self.with_rolled_max_hp(context, effect)?,
            origin: context.origin.clone(),
            source: Some(self[context.credit].id),
            cast: context.cast(self.table),
            sustained: context.sustained && effect.lasts.is_none(),
            tags: context.situation.tags & (Tag::Spell | Tag::Cantrip | Tag::Magical),
            power: context.power,
            choice: context.choice.cloned(),
            save: context.save,
            rounds_left: effect
                .lasts
                .map_or(context.rounds.filter(|_| !context.sustained), |span| span.rounds()),
            until: None,
            used: 0,
            secrecy: self.secrecy(Some(context.credit), context.secrecy),
        };
        if context.is_instant && effect.lasts.is_none() && effect.until.is_none() {
            // What an instant spell leaves behind is no longer a spell, and cannot be dispelled.
            chip.tags -= Tag::Spell;
        }
        self.bind_to_turn(&mut chip, at);
        self.add_chip(at, chip)
    }

    /// A chip rolls the dice of a change to the maximum once, and keeps the number.
    fn with_rolled_max_hp(
        &mut self,
        context: &ActionContext<'_>,
        effect: &Arc<Effect>,
    ) -> Done<Arc<Effect>> {
        let mut effect = Arc::clone(effect);
        for index in 0..effect.modifiers.len() {
            if let Modifier::MaxHp(amount) = &effect.modifiers[index].what
                && amount.has_dice()
            {
                let rolled = self.roll_for(context, amount)?;
                Arc::make_mut(&mut effect).modifiers[index].what = Modifier::MaxHp(rolled.into());
            }
        }
        Ok(effect)
    }
}
