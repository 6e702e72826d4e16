//! Rolling an attack and landing it.

use super::aftermath::{MadeAttack, tags_of_hit};
use crate::content::{AttackStep, Formula, Guarded, Moment, Step, Tag};
use crate::derived::{Breakdown, Situation, Test};
use crate::event::{Ending, Outcome, Spared};
use crate::play::acting::attack_plan::AttackPlan;
use crate::play::acting::context::{ActionContext, Target};
use crate::play::effects::{Cue, TriggerResult};
use crate::play::rolls::D20Roll;
use crate::play::unused::Setting;
use crate::play::vitals::{DamageSource, Dealt};
use crate::play::{At, Done, Play};
use crate::table::Table;
use crate::words::{DamageType, Name, Set};

impl Play<'_> {
    /// Rays go one by one, each with its own damage and concentration save.
    pub(super) fn attack_step(
        &mut self,
        context: &mut ActionContext<'_>,
        step: &AttackStep,
        targets: &[Target],
    ) -> Done {
        if step.count.is_empty() {
            for target in targets {
                self.attack(context, step, target.at)?;
            }
            return Ok(());
        }
        let rays = context.deal_out(context.scope(self.table).count(&step.count), targets);
        rays.iter().try_for_each(|target| self.attack(context, step, target.at))
    }

    fn attack(&mut self, context: &mut ActionContext<'_>, step: &AttackStep, target: At) -> Done {
        let attacker = context.actor;
        if self.listens {
            (context.has_hit, context.called_on, context.held_back) = Default::default();
            context.after_save = damage_of_saves(&step.hit);
        }
        if self.needs_confirming(attacker) {
            self.confirm(context, step, target)?;
        }
        let (mut hindered, mut decoy) = (None, None);
        if self.awaits(target, Moment::Targeted) || self.is_watched(Moment::SeesAttack) {
            let test = &mut Test::new(false);
            let situation = context.plan_attack(self.table, step, target, None, test).situation;
            let Some(answers) = self.answer_aim(context, situation, target)? else { return Ok(()) };
            (hindered, decoy) = (answers.hindered, answers.decoy);
        }
        let mut test = Test::new(self.listens);
        let mut attack =
            context.plan_attack(self.table, step, target, hindered.as_ref(), &mut test);
        context.heed_mastery(&attack);
        if let Some(decoy) = decoy {
            return self.attack_decoy(context, &attack, &test, decoy);
        }
        let dc = |table: &Table, explains| Some(context.armor_class(table, &attack, explains));
        let result = self.roll_test(&context.attack_roll(self.table, &attack, &dc), &test)?;
        self.heed(Setting::Long | Setting::Near);
        if attack.situation.tags.contains(Tag::Weapon) && !context.must_be_called {
            self.heed(Setting::TwoHanded | Setting::OffHand | Setting::Thrown | Setting::Cleave);
        }
        context.is_first_test = false;
        if result.outcome.is_success() {
            attack.situation.tags |=
                tags_of_hit(result.outcome == Outcome::Critical, result.is_twenty);
            self.land(context, step, &mut attack)?;
        } else {
            let halved = attack.halvings_on_miss(self.table, step);
            if halved.is_some() || !step.miss.is_empty() {
                self.miss(context, step, &attack, halved)?;
            }
            self.after_miss(&MadeAttack::of(context, &attack))?;
        }
        self.after_attack(&MadeAttack::of(context, &attack))
    }

    /// Lets the target and its allies answer before the roll. With `None`, they have stopped the attack.
    #[inline(never)]
    pub(super) fn answer_aim(
        &mut self,
        context: &ActionContext<'_>,
        situation: Situation<'_>,
        target: At,
    ) -> Done<Option<TriggerResult>> {
        let watchers = self.table.watchers(context.actor, Moment::SeesAttack).into_iter();
        // Others can only hinder a roll, and a contest is none.
        let watchers = watchers.filter(|at| *at != target && !situation.tags.contains(Tag::Check));
        let guards = watchers.map(|at| (at, Moment::SeesAttack));
        let mut answers = TriggerResult::default();
        for (at, moment) in [(target, Moment::Targeted)].into_iter().chain(guards) {
            let triggered =
                self.fire(at, &Cue { situation, ..context.cue(moment, Some(context.actor)) })?;
            if let Some(name) = triggered.cancelled {
                self.spare(target, context.name, Spared::Blocked(name));
                return Ok(None);
            }
            answers.hindered = answers.hindered.or(triggered.hindered);
            answers.decoy = answers.decoy.or(triggered.decoy);
        }
        Ok(Some(answers))
    }

    #[cold]
    fn attack_decoy(
        &mut self,
        context: &mut ActionContext<'_>,
        attack: &AttackPlan<'_>,
        test: &Test,
        (name, ac): (Name, i32),
    ) -> Done {
        let dc = |_: &Table, explains| {
            let mut breakdown = Breakdown::new(explains);
            breakdown.add(&name, ac);
            Some(breakdown)
        };
        let roll = context.attack_roll(self.table, attack, &dc);
        let roll = D20Roll { critical: Some(false), is_at_decoy: true, ..roll };
        let outcome = self.roll_test(&roll, test)?.outcome;
        context.is_first_test = false;
        context.dealt.clear();
        self.spare(attack.target, context.name, Spared::Blocked(name));
        let made = MadeAttack::of(context, attack);
        if outcome.is_success() {
            self.answer_attack(&made, attack.target, Moment::DecoyHit, &[], &[])?;
        }
        self.after_attack(&made)
    }

    /// What a miss still does.
    fn miss(
        &mut self,
        context: &mut ActionContext<'_>,
        step: &AttackStep,
        attack: &AttackPlan<'_>,
        halved: Option<u8>,
    ) -> Done {
        let (outer, missed) = (context.situation, context.on_miss(attack));
        if let Some(halved) = halved {
            let roll = context.own_damage(self.table, step, attack, self.listens);
            let source = DamageSource {
                by: Some(context.actor),
                cause: context.name,
                situation: &missed,
                halved,
            };
            self.deal(context, &roll, &[(attack.target, source)])?;
        }
        context.situation = missed;
        self.branch(context, &step.miss, &[attack.target.into()])?;
        context.situation = outer;
        Ok(())
    }

    /// The damage, then whatever else the hit does, then what it sets off on either side.
    fn land<'a>(
        &mut self,
        context: &mut ActionContext<'a>,
        step: &AttackStep,
        attack: &mut AttackPlan<'a>,
    ) -> Done {
        let (attacker, target) = (context.actor, attack.target);
        if self.is_past_harm(target) {
            self.spare(target, context.name, Spared::Dead);
            return Ok(());
        }
        if self.listens && self.host.is_guided() {
            let cue =
                Cue { situation: attack.situation, ..context.cue(Moment::Hitting, Some(target)) };
            self.offer_early(attacker, [Moment::Hitting, Moment::HasHit], &cue)?;
        }
        let mut triggered = None;
        if self.awaits(attacker, Moment::Hitting) {
            let cue =
                Cue { situation: attack.situation, ..context.cue(Moment::Hitting, Some(target)) };
            let critical = triggered.insert(self.fire(attacker, &cue)?).critical;
            attack.situation.tags.extend(
                (critical && attack.critical(self.table) != Some(false)).then_some(Tag::Critical),
            );
        }
        let (roll, extras) =
            context.hit_damage(self.table, step, attack, triggered.as_ref(), self.listens);
        self.mark_as_used(attacker, &extras);
        let halved = attack.halvings(self.table);
        self.deal(
            context,
            &roll,
            &[(
                target,
                DamageSource {
                    by: Some(attacker),
                    cause: context.name,
                    situation: &attack.situation,
                    halved,
                },
            )],
        )?;
        context.has_hit = !roll.groups.is_empty();
        attack
            .situation
            .tags
            .extend(context.dealt.iter().any(|(.., part)| *part > 0).then_some(Tag::Hurt));
        if attack.situation.tags.is_superset(Tag::Cleaves | Tag::Melee)
            && self.table.fight().is_some()
        {
            let first = attack.situation.named.cloned().map(|weapon| (weapon, self[target].id));
            self.change_budget(attacker, |budget| budget.cleaves = first);
        }
        if context.called_on.is_empty() {
            self.heed(Setting::Extra);
        } else {
            for (name, ..) in triggered.iter().flat_map(|triggered| &triggered.extra_damage) {
                self.note(attacker, name, "its dice are taken to be in the damage that was called");
            }
        }
        for &(holder, chip) in &extras.chips {
            self.end_chip(self.at(holder)?, chip, Ending::Used)?;
        }
        if !step.hit.is_empty() {
            let outer = std::mem::replace(&mut context.situation, attack.situation);
            self.run(context, &step.hit, &[target.into()])?;
            context.situation = outer;
        }
        let landed = context.dealt.iter().filter(|(at, ..)| *at == target);
        let dealt: Dealt = landed.map(|&(_, kind, part)| (kind, part)).collect();
        self.after_hit(&MadeAttack::of(context, attack), &dealt, &extras.marks)
    }
}

/// The types of damage that the saves among some steps bring.
fn damage_of_saves(steps: &[Guarded<Step>]) -> Set<DamageType> {
    let of_step = |step: &Guarded<Step>| match &step.what {
        Step::Save(save) => {
            let on_failure = save.fail.iter().filter_map(|it| {
                if let Step::Damage(damage) = &it.what { Some(damage) } else { None }
            });
            on_failure
                .chain([&save.damage])
                .flat_map(Formula::all_terms)
                .filter_map(|term| term.damage)
                .collect()
        }
        other => other.branches().flat_map(|steps| damage_of_saves(steps)).collect(),
    };
    steps.iter().flat_map(|step| -> Set<DamageType> { of_step(step) }).collect()
}
