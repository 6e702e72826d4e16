//! The steps that leave a chip, keep its counts, or cure one.

use std::sync::Arc;

use crate::combatant::{Chip, Combatant, Power};
use crate::content::{Effect, Modifier, Step, Tag, Tally};
use crate::event::{Ending, Event, Spared};
use crate::play::acting::context::ActionContext;
use crate::play::unused::Setting;
use crate::play::{At, Done, Play};
use crate::table::Table;
use crate::words::{Condition, Id};

impl Play<'_> {
    /// Leaves a chip that lasts as long as the action's duration, unless its effect says otherwise.
    pub(in crate::play) fn apply(
        &mut self,
        context: &mut ActionContext<'_>,
        effect: &Arc<Effect>,
        at: At,
    ) -> Done {
        if self.is_past_harm(at) && !effect.on_the_dead && at != context.actor {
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
        let Ok(weapon) = context.weapon_for(self.shelves(), effect, &self[at]) else {
            self.spare(at, context.name, Spared::Unsuited);
            return Ok(());
        };
        if weapon.is_some() {
            self.heed(Setting::Weapon);
        }
        let origin = if effect.counts_as.is_empty() { context.origin } else { &effect.counts_as };
        let mut chip = Chip {
            id: self.table.issue(),
            name: effect.chip_name(context.name),
            effect: self.with_rolled_max_hp(context, effect)?,
            origin: origin.clone(),
            source: Some(self[context.credit].id),
            cast: context.cast(self.table),
            sustained: context.sustained && effect.lasts.is_none(),
            tags: context.situation.tags & (Tag::Spell | Tag::Cantrip | Tag::Magical),
            power: context.lasting_power(),
            choice: context.choice.cloned(),
            weapon,
            save: context.save,
            rounds_left: effect
                .lasts
                .map_or(context.rounds.filter(|_| !context.sustained), |span| span.rounds()),
            secrecy: self.secrecy(Some(context.credit), context.secrecy),
            ..Chip::default()
        };
        if !effect.rolls.is_empty() {
            chip.power.tally =
                self.roll_for(context, &effect.rolls)?.clamp(0, u8::MAX.into()) as u8;
            chip.name = format!("{:.90} {}", chip.name, chip.power.tally).into();
        }
        let is_cast = chip.power.slot > 0 || chip.tags.contains(Tag::Cantrip);
        if !is_cast || (context.is_instant && effect.until.is_none()) {
            // What an instant spell or a creature's spell attack leaves is no spell to dispel.
            chip.tags -= Tag::Spell;
        }
        self.bind_to_turn(&mut chip, at);
        self.add_chip(at, chip)
    }

    pub(super) fn tally(&mut self, context: &ActionContext<'_>, tally: &Tally) {
        let (at, name) = (context.actor, &tally.name);
        let Some(index) = self[at].chips.iter().position(|it| Some(it.id) == context.chip) else {
            return;
        };
        let before = self[at].chips[index].tally(name);
        let sum =
            i32::from(tally.set.unwrap_or(before)) + context.scope(self.table).fixed(&tally.add);
        let count = u8::try_from(sum.max(0)).unwrap_or(u8::MAX);
        if count == before {
            return;
        }
        self.change(at).chips[index].tallies.insert(name.clone(), count);
        if self.listens && self[at].chips[index].effect.tallies.contains_key(name) {
            let chip = self[at].chips[index].clone();
            self.note_chip(at, &chip);
            self.tell(|play| Event::Tallied {
                who: play.holder_of(at, &chip),
                chip: chip.name.clone(),
                name: name.clone(),
                count,
            });
        }
    }

    pub(super) fn cure(&mut self, context: &ActionContext<'_>, names: &[Id], at: At) -> Done {
        let afflictions: Vec<Chip> =
            context.curable(&self[at], names).into_iter().cloned().collect();
        match self.pick_chip(context, at, &afflictions, "ends only one", "Does it end")? {
            Some(cured) => drop(self.end_chips(at, Ending::Removed, |chip| chip.is_like(cured))?),
            None => self.spare(at, context.name, Spared::NothingToEnd),
        }
        Ok(())
    }

    /// One of several chips, where a step has this `limit`. A page asks the GM which, and a line takes
    /// the first.
    pub(super) fn pick_chip<'c>(
        &mut self,
        context: &ActionContext<'_>,
        at: At,
        chips: &'c [Chip],
        limit: &str,
        asking: &str,
    ) -> Done<Option<&'c Chip>> {
        let [others @ .., last] = chips else { return Ok(None) };
        if !(self.listens && self.host.is_guided()) {
            if !others.is_empty() {
                self.note(
                    context.actor,
                    context.name,
                    &format!("it {limit}, and `choice=` names another"),
                );
            }
            return Ok(chips.first());
        }
        let titled = |chip: &Chip| match &chip.origin {
            origin if origin.is_empty() || *origin == chip.name => chip.name.to_string(),
            origin => format!("{} from {origin}", chip.name),
        };
        for (index, chip) in others.iter().enumerate() {
            let rest: Vec<_> = chips[index + 1..].iter().map(titled).collect();
            let question =
                format!("It {limit}. {asking} {}, and not {}?", titled(chip), rest.join(" or "));
            if self.gm_says_yes(at, context.name, &question)? {
                return Ok(Some(chip));
            }
        }
        Ok(Some(last))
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

impl ActionContext<'_> {
    /// One chip of each affliction that a cure could end, in the order of its names. If the user's
    /// choice names some of them, it is only those.
    pub(in crate::play) fn curable<'c>(
        &self,
        target: &'c Combatant,
        names: &[Id],
    ) -> Vec<&'c Chip> {
        let mut all: Vec<&Chip> = Vec::new();
        for name in names {
            for chip in target.chips.iter().filter(|chip| chip.answers_to(name)) {
                all.extend(all.iter().all(|known| !known.is_like(chip)).then_some(chip));
            }
        }
        let is_chosen = |chip: &&Chip| self.options.choice.iter().any(|id| chip.answers_to(id));
        if all.iter().any(is_chosen) {
            all.retain(is_chosen);
        }
        all
    }

    /// Which chips a `remove` or a `remove-mine` step takes off.
    pub(in crate::play) fn removal<'s>(
        &self,
        table: &Table,
        step: &Step,
        names: &'s [Id],
    ) -> impl Fn(&Chip) -> bool + use<'s> {
        let giver = matches!(step, Step::RemoveMine(_)).then_some(table.combatants[self.credit].id);
        move |chip| {
            (giver.is_none() || chip.source == giver) && names.iter().any(|id| chip.answers_to(id))
        }
    }

    /// The numbers that its chips keep. The slot of a spell that it only answers is not among them.
    fn lasting_power(&self) -> Power {
        Power { slot: if self.borrows_slot { 0 } else { self.power.slot }, ..self.power }
    }
}
