//! Playing what the GM makes up on the spot, and keeping it.

use std::sync::Arc;

use crate::combatant::{Character, Chip, Concentration, Secrecy, Serial, Sheet};
use crate::command::Edit;
use crate::content::{Action, Creature, Entry, Problem, Tag, Validator};
use crate::derived::{DamageRoll, Situation};
use crate::event::{Event, Purpose, Spared};
use crate::limits;
use crate::play::rolls::{RollFor, SaveOrCheck, called_test};
use crate::play::unused::Setting;
use crate::play::vitals::DamageSource;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::ruling::{Keeping, Lasts, Ruling};
use crate::words::{Id, Name};

impl Play<'_> {
    pub(in crate::play) fn improvise(&mut self, ruling: &Ruling) -> Done {
        Refusal::unless_sound(self.problems_of(ruling))?;
        self.heed(Setting::Magical);
        if let Some(keeping) = ruling.keep {
            self.keep(ruling, keeping)?;
            if ruling.targets.is_empty() {
                return Ok(());
            }
        }
        let (mut targets, by) =
            (self.all(&ruling.targets)?, ruling.by.map(|id| self.at(id)).transpose()?);
        let name = &ruling.name;
        let cast = by.map(|by| self.announce_ruling(ruling, by, &targets)).transpose()?.flatten();
        for at in targets.extract_if(.., |at| self[*at].life.is_dead()).collect::<Vec<_>>() {
            self.spare(at, name, Spared::Dead);
        }

        let mut situation = Situation { ticks: &ruling.options.ticks, ..self.table.situation() };
        situation
            .tags
            .extend((ruling.options.magical || ruling.concentration).then_some(Tag::Magical));
        situation.tags.extend(ruling.concentration.then_some(Tag::Spell));
        situation.damage = ruling.damage.all_terms().filter_map(|term| term.damage).collect();
        let effect = ruling.effect(self.shelves()).map(Arc::new);
        situation.against =
            effect.iter().flat_map(|effect| effect.conditions.iter().copied()).collect();

        let (mut failed, mut hits) = (Vec::new(), Vec::new());
        self.together(targets, |play, at| {
            let mut halved = Some(ruling.half.into());
            let mut succeeds = false;
            if let Some((ability, dc)) = ruling.save {
                let plain =
                    called_test(play.table, Purpose::Save(ability), Some(dc), &ruling.options);
                let source = DamageSource { by, cause: name, situation: &situation, halved: 0 };
                let is_harmless = play.is_immune_to(at, &ruling.damage, &source, effect.as_deref());
                let forced = SaveOrCheck { about: name, by, situation, is_harmless, ..plain };
                succeeds = play.make(at, &forced)?.outcome.is_success();
                halved = forced.halvings(play.table, at, ruling.half, succeeds);
            }
            failed.extend((!succeeds).then_some(at));
            hits.extend(halved.map(|halved| {
                (at, DamageSource { by, cause: name, situation: &situation, halved })
            }));
            Ok(())
        })?;
        self.deal_ruled(ruling, by, &hits)?;

        let Some(effect) = effect else { return Ok(()) };
        for at in failed {
            if self[at].life.is_dead() {
                continue;
            }
            if ruling.exhausts() {
                self.exhaust(name, 1, at)?;
                continue;
            }
            let mut chip = Chip::new(self.table.issue(), name.clone(), Arc::clone(&effect));
            (chip.origin, chip.source, chip.save) = (name.clone(), ruling.by, ruling.save);
            (chip.cast, chip.sustained) = (cast.unwrap_or(chip.cast), cast.is_some());
            (chip.tags, chip.secrecy) =
                (situation.tags & (Tag::Spell | Tag::Magical), self.secrecy(by, Secrecy::Open));
            self.time_chip(&mut chip, at, ruling.lasts)?;
            self.add_chip(at, chip)?;
        }
        Ok(())
    }

    fn problems_of(&self, ruling: &Ruling) -> Vec<Problem> {
        let mut check = Validator::new(self.shelves());
        let (has_save, has_chip) = (ruling.save.is_some(), ruling.condition.is_some());
        check.text("name", &ruling.name, limits::NAME);
        ruling.condition.iter().for_each(|name| check.name("condition", name));
        ruling.save.iter().for_each(|(_, dc)| check.within("dc", *dc, 1..=100));
        let is_plain = ruling.damage.all_terms().all(|term| term.times.is_none());
        let does_something =
            has_save || has_chip || !ruling.damage.is_empty() || ruling.concentration;
        let is_timed = ruling.lasts.is_none()
            || has_chip
            || (ruling.concentration && ruling.rounds().is_some());
        for (holds, field, rule) in [
            (does_something, "improvise", "needs a save, damage or a condition"),
            (is_plain, "damage", "takes dice and numbers"),
            (
                ruling.keep.is_none() || ruling.damage.all_terms().all(|it| it.damage.is_some()),
                "damage",
                "needs a type, to be kept",
            ),
            (!ruling.half || !ruling.damage.is_empty(), "half", "needs damage to halve"),
            (!ruling.half || has_save || ruling.keep.is_none(), "half", "needs a save, to be kept"),
            (is_timed, "the duration", "needs a condition"),
            (ruling.lasts != Some(Lasts::Rounds(0)), "rounds", "must be at least 1"),
            (
                !ruling.repeat_save || (has_save && has_chip),
                "a repeated save",
                "needs a save and a condition",
            ),
            (
                !ruling.concentration || ruling.by.is_some() || ruling.targets.is_empty(),
                "concentration",
                "needs someone to keep it",
            ),
            (
                ruling.keep.is_none() || !Id::new(&ruling.name).is_empty(),
                "name",
                "is needed to keep it",
            ),
        ] {
            check.require(holds, field, rule);
        }
        check.problems
    }

    /// Gives the cast that is concentrated on, if there is one.
    fn announce_ruling(&mut self, ruling: &Ruling, by: At, targets: &[At]) -> Done<Option<Serial>> {
        let unnamed = Name::new_static("an improvised action");
        let name = Some(&ruling.name).filter(|name| !name.is_empty()).unwrap_or(&unnamed);
        self.note_action(by, name, None);
        self.tell(|play| Event::Used {
            who: play.who(by),
            action: name.clone(),
            targets: targets.iter().map(|at| play.who(*at)).collect(),
        });
        if !ruling.concentration {
            return Ok(None);
        }
        let (cast, spell, rounds_left) = (self.table.issue(), name.clone(), ruling.rounds());
        let (secret, by_hand) = (self.secrets.is_secret, ruling.condition.is_none());
        self.concentrate(
            by,
            Concentration {
                cast,
                spell,
                level: 0,
                rounds_left,
                secret,
                by_hand,
                can_empty: !by_hand,
            },
        )?;
        Ok(Some(cast))
    }

    fn deal_ruled(
        &mut self,
        ruling: &Ruling,
        by: Option<At>,
        hits: &[(At, DamageSource<'_>)],
    ) -> Done {
        if ruling.damage.is_empty() || hits.is_empty() {
            return Ok(());
        }
        let roll = DamageRoll::plain(&ruling.damage, None, self.listens);
        let roll = self.called_for(RollFor::damage(by, &ruling.name), &roll)?.unwrap_or(roll);
        let amounts = self.roll_groups(by, &roll, "damage", false)?;
        hits.iter().try_for_each(|(at, source)| self.damage(*at, &amounts, source).map(drop))
    }

    /// A character's sheet names a feature of the library; a stat block holds its own actions.
    fn keep(&mut self, ruling: &Ruling, keeping: Keeping) -> Done {
        let feature = ruling.feature(self.shelves());
        let (id, actions) = (Id::new(&feature.name), feature.actions.clone());
        let holder = match keeping {
            Keeping::Sheet(who) => Some(self.at(who)?),
            Keeping::Library => None,
        };
        let edit = match holder.map(|at| self[at].sheet.clone()) {
            Some(Sheet::Creature(block)) => {
                let mut block = Creature::clone(&block);
                block.actions.retain(|action| !id.is_of(&action.name));
                block.actions.extend(
                    actions.into_iter().map(|it| Action { name: ruling.name.clone(), ..it }),
                );
                Edit::StatBlock(Arc::new(block))
            }
            sheet => {
                self.save_entry(&Entry::Feature(Arc::new(feature)))?;
                let Some(Sheet::Character(sheet)) = sheet else { return Ok(()) };
                let mut sheet = Character::clone(&sheet);
                sheet.features.retain(|it| *it != id);
                sheet.features.push(id);
                Edit::Sheet(Arc::new(sheet))
            }
        };
        holder.map_or(Ok(()), |at| self.edit(at, &edit))
    }
}
