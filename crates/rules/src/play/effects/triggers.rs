//! Triggers and reactions: what happens at a moment, by itself or when its holder says yes.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::combatant::{Chip, Combatant, Policy, Power, Serial};
use crate::command::Options;
use crate::content::{Deed, Formula, Moment, Step, Tag};
use crate::derived::{Situation, Viewpoint};
use crate::event::{Ending, Purpose};
use crate::host::{Decision, Offer};
use crate::play::acting::{ActionPlan, ActionSource};
use crate::play::rolls::SaveOrCheck;
use crate::play::{At, Done, Play};
use crate::profile::Move;
use crate::refusal::Halt;
use crate::table::Table;
use crate::words::{Condition, DamageType, Id, Name, Side};

/// A moment as it comes up, with what is known about it.
#[derive(Clone, Copy)]
pub(in crate::play) struct Cue<'a> {
    pub(in crate::play) moment: Moment,
    pub(in crate::play) other: Option<At>,
    pub(in crate::play) situation: Situation<'a>,
    /// The attack or spell that brings it about.
    pub(in crate::play) cause: &'a str,
    /// The total of the roll or the damage.
    pub(in crate::play) total: Option<i32>,
    pub(in crate::play) dealt: &'a [(Option<DamageType>, i32)],
    /// The cast that brings it about, whose own chips do not answer it.
    pub(in crate::play) cast: Option<Serial>,
}

impl<'a> Cue<'a> {
    pub(in crate::play) fn new(
        moment: Moment,
        other: Option<At>,
        situation: Situation<'a>,
    ) -> Self {
        Self { moment, other, situation, cause: "", total: None, dealt: &[], cast: None }
    }

    /// A turn's moments for the source reach only the chips that it gave.
    fn reaches(&self, play: &Play<'_>, chip: &Chip) -> bool {
        let of_source = matches!(self.moment, Moment::SourceTurnStart | Moment::SourceTurnEnd);
        let of_attack = matches!(
            self.moment,
            Moment::Hitting | Moment::HasHit | Moment::Misses | Moment::Attacks
        );
        self.cast != Some(chip.cast)
            && !(chip.suspended && chip.effect.repeat_save.contains(self.moment))
            && chip.weapon.as_ref().is_none_or(|it| !of_attack || self.situation.is_with(it))
            && (!of_source || chip.source == self.other.map(|at| play[at].id))
    }
}

/// What triggers have done to the roll, the hit or the spell that set them off.
#[derive(Default)]
pub(in crate::play) struct TriggerResult {
    pub(in crate::play) cancelled: Option<Name>,
    pub(in crate::play) succeeds: Option<Name>,
    pub(in crate::play) hindered: Option<Name>,
    pub(in crate::play) adjusted: Vec<(Name, i32)>,
    pub(in crate::play) extra_damage: Vec<(Name, Formula, Power)>,
    pub(in crate::play) rerolls: bool,
    /// Whether that new roll has the advantage or disadvantage of the first.
    pub(in crate::play) keeps_mode: bool,
    pub(in crate::play) critical: bool,
    /// The hit points that its holder is left at.
    pub(in crate::play) survives: Option<i32>,
    /// Whether a spell that is stopped keeps its slot.
    pub(in crate::play) spares_slot: bool,
    /// What comes back of a pool if the roll still fails.
    pub(in crate::play) refund: Option<(Id, u16)>,
    pub(in crate::play) halved: u8,
    pub(in crate::play) reduced: i32,
    /// What draws the attack away, and its AC.
    pub(in crate::play) decoy: Option<(Name, i32)>,
    /// Whether an `exclusive` one has run.
    is_taken: bool,
}

/// Where a trigger is kept. It is looked up when its turn comes, since an earlier one may end it.
#[derive(Clone, Copy)]
pub(in crate::play) enum Trigger {
    Own(usize),
    Spell(usize),
    Granted(Serial, usize),
    /// By its part of the condition's rules, and its place in that.
    Condition(Condition, usize, usize),
}

impl Table {
    /// The foes of `actor` who could answer what it does. Nobody sees one that is hidden, and the
    /// neutral keep out of it.
    #[inline]
    pub(in crate::play) fn watchers(&self, actor: At, moment: Moment) -> SmallVec<[At; 2]> {
        let (mut watchers, actor) = (SmallVec::new(), &self.combatants[actor]);
        for (at, it) in self.combatants.iter().enumerate() {
            if it.derived.status.moments.contains(moment)
                && it.side != actor.side
                && it.side != Side::Neutral
                && !it.away
                && !actor.hidden
                && it.can_act()
                && it.barrier_to(actor).is_none()
            {
                watchers.push(at);
            }
        }
        watchers
    }

    /// The allies of `actor` who could help with its roll.
    pub(in crate::play) fn helpers(&self, actor: At, moment: Moment) -> SmallVec<[At; 2]> {
        let helped = &self.combatants[actor];
        let can_help = |(at, it): &(At, &Combatant)| {
            it.derived.status.moments.contains(moment)
                && *at != actor
                && it.side == helped.side
                && !it.away
                && it.can_act()
                && it.barrier_to(helped).is_none()
        };
        self.combatants.iter().enumerate().filter(can_help).map(|(at, _)| at).collect()
    }
}

impl Combatant {
    pub(in crate::play) fn triggers(&self, moment: Moment) -> SmallVec<[Trigger; 4]> {
        let mut all = SmallVec::new();
        for chip in
            self.chips.iter().filter(|chip| !chip.effect.triggers.is_empty() && self.counts(chip))
        {
            let own = (chip.effect.actions.len()..).zip(&chip.effect.triggers);
            all.extend(
                own.filter(|(_, it)| it.on.contains(moment))
                    .map(|(index, _)| Trigger::Granted(chip.id, index)),
            );
        }
        for (condition, part, effect) in self.condition_effects() {
            let own = (effect.actions.len()..).zip(&effect.triggers);
            all.extend(
                own.filter(|(_, it)| it.on.contains(moment))
                    .map(|(index, _)| Trigger::Condition(condition, part, index)),
            );
        }
        let own = self.profile().triggers.iter().enumerate();
        all.extend(
            own.filter(|(_, it)| it.action().on.contains(moment))
                .map(|(index, _)| Trigger::Own(index)),
        );
        let spells = self.profile().spells.iter().enumerate();
        all.extend(
            spells
                .filter(|(index, it)| {
                    it.spell.on.contains(moment)
                        && self.way_to_cast(&it.id, None, None) == Some(*index)
                })
                .map(|(index, _)| Trigger::Spell(index)),
        );
        all
    }

    /// A trigger's action, unless it has gone in the meantime.
    pub(in crate::play) fn trigger_source(&self, trigger: Trigger) -> Option<ActionSource> {
        let profile = &self.derived.profile;
        match trigger {
            Trigger::Own(index) => (index < profile.triggers.len())
                .then(|| ActionSource::Trigger(Arc::clone(profile), index)),
            Trigger::Spell(index) => (index < profile.spells.len())
                .then(|| ActionSource::Spell(Arc::clone(profile), index)),
            Trigger::Condition(condition, part, index) => {
                Some(ActionSource::granted(&self.condition_chip(condition, part)?, index))
            }
            Trigger::Granted(id, index) => Some(ActionSource::granted(self.chip(Some(id))?, index)),
        }
    }
}

impl Play<'_> {
    /// Whether a combatant may have anything to do at a moment.
    #[inline]
    pub(in crate::play) fn awaits(&self, at: At, moment: Moment) -> bool {
        self[at].derived.status.moments.contains(moment)
    }

    /// Whether anyone may have anything to do at a moment.
    #[inline]
    pub(in crate::play) fn is_watched(&self, moment: Moment) -> bool {
        self.table.combatants.awaits(moment)
    }

    /// Runs a combatant's triggers for a moment, then its chips' ends and repeated saves.
    #[inline]
    pub(in crate::play) fn fire(&mut self, at: At, cue: &Cue<'_>) -> Done<TriggerResult> {
        if self.awaits(at, cue.moment) {
            self.fire_awaited(at, cue)
        } else {
            Ok(TriggerResult::default())
        }
    }

    fn fire_awaited(&mut self, at: At, cue: &Cue<'_>) -> Done<TriggerResult> {
        let answers =
            |chip: &&Chip| (chip.effect.ends_on | chip.effect.repeat_save).contains(cue.moment);
        let chips = self[at].chips.iter().filter(answers).filter(|chip| cue.reaches(self, chip));
        let chips: SmallVec<[Serial; 4]> = chips.map(|chip| chip.id).collect();
        let mut triggered = TriggerResult::default();
        for trigger in self[at].triggers(cue.moment) {
            if triggered.cancelled.is_none() && triggered.survives.is_none() {
                self.offer(at, trigger, cue, &mut triggered)?;
            }
        }
        for id in chips {
            match self[at].chip(Some(id)).cloned() {
                Some(chip) if chip.effect.ends_on.contains(cue.moment) => {
                    let is_rest = matches!(cue.moment, Moment::ShortRest | Moment::LongRest);
                    self.end_chip(at, id, if is_rest { Ending::Rested } else { Ending::Broken })?
                }
                Some(chip) if !self[at].life.is_dead() => self.repeat_save(at, &chip)?,
                _ => {}
            }
        }
        Ok(triggered)
    }

    fn repeat_save(&mut self, at: At, chip: &Chip) -> Done {
        let own = chip.effect.ability.zip(Some(chip.power.dc).filter(|dc| *dc > 0));
        let own = own.map(|(ability, dc)| (ability, self.table.dc_from(chip, dc)));
        let Some((ability, dc)) = chip.save.or(own) else {
            self.note_chip(at, chip);
            self.note(at, &chip.name, "repeat its save by hand, since it has no ability and DC");
            return Ok(());
        };
        let mut forced = SaveOrCheck::new(self.table, Purpose::Save(ability), Some(dc), &chip.name);
        forced.by = chip.source.and_then(|id| self.table.index_of(id));
        forced.situation.tags |= chip.tags;
        forced.situation.against = chip.effect.conditions.iter().copied().collect();
        if self.make(at, &forced)?.outcome.is_success() {
            self.end_chip(at, chip.id, Ending::Saved)
        } else {
            Ok(())
        }
    }

    /// Runs the triggers of a chip that has just ended. What they leave outlives its spell, and
    /// does not answer to that spell's name.
    pub(super) fn fire_ended(&mut self, at: At, chip: &Chip, cue: &Cue<'_>) -> Done {
        for (index, trigger) in (chip.effect.actions.len()..).zip(&chip.effect.triggers) {
            if trigger.on.contains(cue.moment) {
                let from = if chip.origin.is_empty() { &chip.name } else { &chip.origin };
                let origin = format!("the end of {from:.80}").into();
                let spent = Chip { origin, sustained: false, rounds_left: None, ..chip.clone() };
                let source =
                    ActionSource::Granted(Box::new((Move::granted(chip, index), Some(spent))));
                self.run_trigger(at, &source, cue, &mut TriggerResult::default())?;
            }
        }
        Ok(())
    }

    pub(in crate::play) fn offer(
        &mut self,
        at: At,
        trigger: Trigger,
        cue: &Cue<'_>,
        triggered: &mut TriggerResult,
    ) -> Done {
        match self[at].trigger_source(trigger) {
            Some(source) if source.chip().is_none_or(|chip| cue.reaches(self, chip)) => {
                self.run_trigger(at, &source, cue, triggered)
            }
            _ => Ok(()),
        }
    }

    /// Asks at once about everything that a combatant could choose at some moments.
    #[cold]
    pub(in crate::play) fn offer_early(
        &mut self,
        at: At,
        moments: [Moment; 2],
        cue: &Cue<'_>,
    ) -> Done {
        let triggers =
            moments.map(|moment| self[at].triggers(moment).into_iter().map(move |it| (moment, it)));
        self.together(triggers.into_iter().flatten(), |play, (moment, trigger)| {
            match play[at].trigger_source(trigger) {
                Some(source) => play.agreed(at, &source, &Cue { moment, ..*cue }, true).map(drop),
                None => Ok(()),
            }
        })
    }

    fn run_trigger(
        &mut self,
        at: At,
        source: &ActionSource,
        cue: &Cue<'_>,
        triggered: &mut TriggerResult,
    ) -> Done {
        let is_exclusive = source.is_exclusive();
        if is_exclusive && triggered.is_taken {
            return self.pass_over(at, source, cue);
        }
        let Some(options) = self.agreed(at, source, cue, false)? else { return Ok(()) };
        triggered.is_taken |= is_exclusive;
        let with_slot = options.level.and_then(|_| source.with_slot(&self[at]));
        let source = with_slot.as_ref().unwrap_or(source);
        let mut plan = ActionPlan::answering(self.table, at, source, cue, &options)?;
        plan.context.triggered = Some(triggered);
        // Those hurt by what set it off save afterwards, and not in the middle of it.
        let hurt = std::mem::take(&mut self.hurt);
        let was_reacting = std::mem::replace(&mut self.rolling.is_reacting, true);
        let result = self.deeper(|play| play.perform(&mut plan));
        (self.hurt, self.rolling.is_reacting) = (hurt, was_reacting);
        result
    }

    /// Says so if a second `exclusive` trigger was wanted, without asking anything new.
    #[cold]
    fn pass_over(&mut self, at: At, source: &ActionSource, cue: &Cue<'_>) -> Done {
        let definition = source.definition();
        let is_known =
            !definition.is_optional() || (cue.moment == Moment::Hitting && self.host.is_guided());
        if self.listens && is_known && self.agreed(at, source, cue, false)?.is_some() {
            self.note(at, definition.name, "it is not used, since only one of its kind can be");
        }
        Ok(())
    }

    /// How a trigger is to be used, if it applies, can be paid for, and its holder wants it.
    #[inline(always)]
    fn agreed(
        &mut self,
        at: At,
        source: &ActionSource,
        cue: &Cue<'_>,
        is_early: bool,
    ) -> Done<Option<Options>> {
        let definition = source.definition();
        // A killing blow sets off nothing that the dead would have to do.
        if cue.moment == Moment::Damaged && self.is_past_harm(at) && !source.is_passive() {
            return Ok(None);
        }
        let other = cue.other.map(|other| &self[other]);
        if !Viewpoint::of(&self[at], other, definition.power, source.chip())
            .among(&self.table.combatants)
            .holds(definition.when, &cue.situation)
        {
            return Ok(None);
        }
        let succeeds = definition.steps.iter().any(|step| step.what == Step::Do(Deed::Succeed));
        if cue.moment.answers_failure() && cue.total.or(cue.situation.margin).is_none() && !succeeds
        {
            return Ok(None);
        }
        let mut levels: SmallVec<[u8; 9]> =
            definition.slot_from.into_iter().flat_map(|it| self[at].open_slots(it)).collect();
        let mut options = Options { level: levels.first().copied(), ..Options::default() };
        // One that cannot be paid for is not offered.
        if ActionPlan::answering(self.table, at, source, cue, &options).is_err() {
            return Ok(None);
        }
        if let Some(with_slot) = source.with_slot(&self[at]) {
            let can_pay = |level: &u8| {
                let options = Options { level: Some(*level), ..Options::default() };
                ActionPlan::answering(self.table, at, &with_slot, cue, &options).is_ok()
            };
            levels.extend(self[at].open_slots(1).filter(can_pay));
        }
        if definition.is_optional() {
            let offer = Offer {
                who: &self.table.combatants[at],
                about: definition.name,
                steps: definition.steps,
                question: None,
                moment: Some(cue.moment),
                other: cue.other.map(|other| &self.table.combatants[other]),
                cause: cue.cause,
                cause_level: cue.situation.slot,
                total: cue.total,
                critical: cue.situation.tags.contains(Tag::Critical),
                levels: &levels,
                uses: source.uses(&self.table.combatants[at]),
                is_early,
            };
            match match offer.who.policy(definition.id) {
                Policy::Ask => self.host.decide(self.table, &offer).ok_or(Halt::Waiting)?,
                Policy::Always => Decision::Yes,
                Policy::Never => Decision::No,
            } {
                Decision::No => return Ok(None),
                Decision::WithSlot(level) if levels.contains(&level) => options.level = Some(level),
                Decision::Yes | Decision::WithSlot(_) => {}
            }
        }
        Ok(Some(options))
    }
}
