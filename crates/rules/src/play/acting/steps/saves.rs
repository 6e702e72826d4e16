//! The step that forces a saving throw.

use smallvec::SmallVec;

use crate::content::{
    EffectRef, Guarded, Modifier, Moment, SaveDamage, SaveStep, Share, Step, Tag, Way,
};
use crate::derived::{Concern, Situation, Test};
use crate::event::Purpose;
use crate::play::acting::context::{ActionContext, StepTargets, Target};
use crate::play::effects::Cue;
use crate::play::rolls::SaveOrCheck;
use crate::play::vitals::DamageSource;
use crate::play::{At, Done, Play};
use crate::table::Table;
use crate::words::{Condition, Mode};

impl Play<'_> {
    /// Every target's save in the order named, then the damage once for all, then the rest.
    pub(super) fn save_step(
        &mut self,
        context: &mut ActionContext<'_>,
        step: &SaveStep,
        targets: &[Target],
    ) -> Done {
        let forced = context.force(self.table, step);
        let situation = &forced.situation;
        let (mut failed, mut saved) = (StepTargets::new(), StepTargets::new());
        let mut hits: SmallVec<[(At, DamageSource<'_>); 4]> = SmallVec::new();
        self.together(targets, |play, &Target { at, .. }| {
            // A trait's own save, such as Undead Fortitude's, is rolled in any state.
            if play[at].life.is_dead() && at != context.actor {
                return Ok(());
            }
            let forced = forced.with_better(play.table, step, at);
            let (mut succeeds, mut failed_by) = (false, None);
            if !context.is_welcome(play.table, step, at) {
                let (mut test, situation) =
                    context.save_test(play.table, step, &forced, at, play.listens);
                let is_harmless = (play.awaits(at, Moment::Fails)
                    || play.awaits(at, Moment::Rolls))
                    && play.shrugs_off(context, step, &forced, at);
                let result = play.make_planned(
                    at,
                    &SaveOrCheck { is_harmless, ..forced },
                    &mut test,
                    &situation,
                )?;
                (succeeds, failed_by) = (result.outcome.is_success(), result.margin);
            }
            if succeeds { &mut saved } else { &mut failed }
                .push(Target { at, failed_by: failed_by.filter(|_| !succeeds) });
            let halved = forced.halvings(play.table, at, step.half, succeeds);
            hits.extend(halved.map(|halved| (at, context.damage_source(situation, halved))));
            Ok(())
        })?;
        context.is_first_test = false;
        if !step.damage.is_empty() {
            let roll =
                context.spell_damage(self.table, &step.damage, &forced.situation, self.listens);
            self.deal(context, &roll, &hits)?;
        }
        let outer = (context.situation, context.save);
        (context.situation.tags, context.save) =
            (forced.situation.tags, forced.dc.map(|dc| (step.ability, dc)));
        self.branch(context, &step.fail, &failed)?;
        self.branch(context, &step.success, &saved)?;
        (context.situation, context.save) = outer;
        if self.awaits(context.credit, Moment::ForcesSave) {
            for target in failed.iter().chain(&saved).filter(|target| target.at != context.credit) {
                self.fire(
                    context.credit,
                    &Cue { cast: context.cast, ..context.cue(Moment::ForcesSave, Some(target.at)) },
                )?;
            }
        }
        Ok(())
    }

    /// Whether a target is immune to all that a failure would bring.
    #[cold]
    fn shrugs_off(
        &self,
        context: &ActionContext<'_>,
        step: &SaveStep,
        forced: &SaveOrCheck<'_>,
        at: At,
    ) -> bool {
        let chip = match &step.fail[..] {
            [] => None,
            [Guarded { what: Step::Apply(EffectRef::Inline(effect)), .. }] => Some(effect),
            [Guarded { what: Step::Apply(EffectRef::Named(id)), .. }] => {
                self.shelves_of(context.credit).condition(id)
            }
            _ => return false,
        };
        let source = context.damage_source(&forced.situation, 0);
        step.success.is_empty()
            && self.is_immune_to(at, &step.damage, &source, chip.map(|it| &**it))
    }
}

impl<'a> ActionContext<'a> {
    /// The save that a step forces. A save that follows a hit is no longer part of the attack.
    pub(in crate::play) fn force(&self, table: &Table, step: &SaveStep) -> SaveOrCheck<'a> {
        let lasting = Tag::Spell | Tag::Cantrip | Tag::Magical | Tag::Area | Tag::FirstRound;
        let mut situation = Situation {
            tags: self.situation.tags & lasting | step.tags | Tag::Save,
            ..self.situation
        };
        situation.damage = step.damage.all_terms().filter_map(|term| term.damage).collect();
        situation.against |= step.against;
        threats(&step.fail, &mut situation);
        let (dc, adjusted) = match (self.options.dc, self.adjustment_of(table, self.credit).dc) {
            (Some(_), _) => (self.power.dc, 0),
            (None, by) if step.dc.is_empty() => (self.power.dc, by),
            (None, by) => (self.scope(table).fixed(&step.dc), by),
        };
        SaveOrCheck {
            purpose: Purpose::Save(step.ability),
            dc: Some(dc.saturating_add(adjusted)),
            adjusted,
            about: self.name,
            by: Some(self.credit),
            situation,
            options: Some(self.options),
            picks: self.is_first_test,
            is_harmless: false,
        }
    }

    pub(in crate::play) fn save_test(
        &self,
        table: &Table,
        step: &SaveStep,
        forced: &SaveOrCheck<'a>,
        at: At,
        explains: bool,
    ) -> (Test, Situation<'a>) {
        let (mut test, situation) = forced.plan(table, at, explains);
        for (guard, mode) in
            [(&step.advantage, Mode::Advantage), (&step.disadvantage, Mode::Disadvantage)]
        {
            if guard.as_ref().is_some_and(|when| self.admits(table, when, Some(at.into()))) {
                test.slant(self.name, mode, false);
            }
        }
        for (guard, settled) in
            [(&step.succeeds, &mut test.succeeds), (&step.fails, &mut test.fails)]
        {
            if guard.as_ref().is_some_and(|when| self.admits(table, when, Some(at.into()))) {
                *settled = Some(self.name.clone());
            }
        }
        (test, situation)
    }

    /// Whether the target goes along with it, and so rolls no save.
    pub(in crate::play) fn is_welcome(&self, table: &Table, step: &SaveStep, at: At) -> bool {
        step.unwilling && table.combatants[at].side == table.combatants[self.actor].side
    }
}

impl SaveOrCheck<'_> {
    /// The same save with the step's second ability, if the target is better at that.
    #[inline]
    pub(in crate::play) fn with_better(self, table: &Table, step: &SaveStep, at: At) -> Self {
        let Some(second) = step.or.map(|it| Self { purpose: Purpose::Save(it), ..self }) else {
            return self;
        };
        let worth = |save: &Self| {
            let (test, _) = save.plan(table, at, false);
            let slant = match test.mode {
                Mode::Advantage => 5,
                Mode::Normal => 0,
                Mode::Disadvantage => -5,
            };
            (test.fails.is_none(), test.bonus.total + slant)
        };
        if worth(&second) > worth(&self) { second } else { self }
    }

    /// How often a save's outcome halves its damage, or `None` if the target takes none. `half`
    /// says whether a success is printed to take half.
    #[inline]
    pub(in crate::play) fn halvings(
        &self,
        table: &Table,
        at: At,
        half: bool,
        succeeds: bool,
    ) -> Option<u8> {
        let (target, by) = (&table.combatants[at], self.by.map(|by| &table.combatants[by]));
        let ability = if let Purpose::Save(ability) = self.purpose { Some(ability) } else { None };
        let situation = Situation { ability, ..self.situation };
        let (mut success, mut fail) = (if half { Share::Half } else { Share::None }, Share::Full);
        if let Some(by) = by {
            by.fold(Concern::SaveDamage, &situation, Some(target), |_, modifier| {
                if let Modifier::SaveDamage(SaveDamage {
                    way: Way::Given,
                    success: Some(share),
                    ..
                }) = modifier
                {
                    success = success.max(*share);
                }
            });
        }
        if success == Share::Half {
            target.fold(Concern::SaveDamage, &situation, by, |_, modifier| {
                if let Modifier::SaveDamage(shares @ SaveDamage { way: Way::Taken, .. }) = modifier
                {
                    success = success.min(shares.success.unwrap_or(Share::Full));
                    fail = fail.min(shares.fail.unwrap_or(Share::Full));
                }
            });
        }
        if succeeds { success } else { fail }.halvings()
    }
}

/// Notes the conditions and damage that a failure would bring, which traits such as Brave read.
fn threats(steps: &[Guarded<Step>], situation: &mut Situation<'_>) {
    for step in steps {
        match &step.what {
            Step::Apply(EffectRef::Inline(effect)) => {
                situation.against.extend(effect.conditions.iter().copied())
            }
            Step::Apply(EffectRef::Named(id)) => {
                situation.against.extend(Condition::with_id(id));
            }
            Step::Damage(damage) => {
                situation.damage.extend(damage.all_terms().filter_map(|term| term.damage))
            }
            other => other.branches().for_each(|steps| threats(steps, situation)),
        }
    }
}
