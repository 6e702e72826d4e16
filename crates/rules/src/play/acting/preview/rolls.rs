//! Attacks, saves and damage in a preview.

use std::borrow::Cow;

use super::previewer::Previewer;
use super::triggers;
use crate::combatant::{Combatant, CombatantId, Serial};
use crate::content::{AttackStep, Clause, Effect, Formula, Guarded, SaveStep, Step, Tag};
use crate::derived::{DamageRoll, Test};
use crate::event::Purpose;
use crate::play::acting::attack_plan::SpentOnHit;
use crate::play::acting::context::{ActionContext, StepTargets, Target};
use crate::play::vitals::DamageSource;
use crate::play::{Blow, FirstHit, Trial};
use crate::table::Table;

impl Previewer<'_> {
    /// Each ray at this target. Those at others count only for what they use up.
    pub(super) fn attacks(&mut self, context: &mut ActionContext<'_>, step: &AttackStep) {
        let (actor, attacker) = (context.actor, &self.table.combatants[context.actor]);
        let has_one_shots = effects_of(attacker).any(|effect| effect.once || effect.once_per_turn);
        let mut rays: StepTargets = context.named.iter().copied().map(Target::from).collect();
        if step.count.is_empty() {
            rays.truncate(context.named.iter().position(|at| *at == self.at).unwrap_or(0));
            rays.push(self.at.into());
        } else {
            rays = context.deal_out(context.scope(self.table).count(&step.count), &rays);
        }
        let mut rivals = Vec::new();
        for Target { at, .. } in rays {
            if at != self.at && !has_one_shots {
                continue;
            }
            let table = self.without(self.table, &self.spent);
            let (mut trial, extras) = self.aside(&table, at, |ray| ray.attack(context, step));
            let marks = table.fight().map(|_| extras.marks).unwrap_or_default();
            let is_once = !marks.is_empty() || !extras.chips.is_empty();
            if is_once && at == self.at {
                let mut later = self.without(&table, &extras.chips).into_owned();
                later.combatants.change_budget(actor, |budget| budget.once.extend(marks));
                let (too_late, _) = self.aside(&later, at, |ray| ray.attack(context, step));
                let rivals = std::mem::take(&mut rivals);
                trial.first_hit = Some(Box::new(FirstHit { too_late, rivals }));
            }
            self.spent.extend(trial.test.iter().flat_map(|(_, test)| test.spends.clone()));
            if at == self.at {
                self.prospect.trials.push(trial);
                self.finish_step();
            } else if is_once {
                rivals.push(trial);
            }
        }
    }

    /// The table without some chips, each given with its holder.
    fn without<'t>(&self, table: &'t Table, chips: &[(CombatantId, Serial)]) -> Cow<'t, Table> {
        let mut left = Cow::Borrowed(table);
        for (at, id) in chips.iter().filter_map(|(who, id)| Some((table.index_of(*who)?, id))) {
            left.to_mut().change(self.library, at).chips.retain(|chip| chip.id != *id);
        }
        left
    }

    /// One attack, and what its hit would use up.
    fn attack(
        &mut self,
        context: &mut ActionContext<'_>,
        step: &AttackStep,
    ) -> (Trial, SpentOnHit) {
        let table = self.table;
        self.mind_amount(&step.damage);
        step.advantage.iter().for_each(|when| self.mind_guard(context, when));
        self.mind_chips();
        let mut test = Test::new(true);
        let mut attack = context.plan_attack(table, step, self.at, None, &mut test);
        let (dc, critical) =
            (Some(context.armor_class(table, &attack, true)), attack.critical(table));
        context.heed_mastery(&attack);
        let (missed, halved) = (context.on_miss(&attack), attack.halvings_on_miss(table, step));
        let grazing = halved.map(|_| context.own_damage(table, step, &attack, true));
        let source = context.damage_source(&missed, halved.unwrap_or(0));
        let avoided = self.blow(context, grazing.unwrap_or_default(), &source, &step.miss);
        // The odds tell a critical hit from a plain one, and no face from another.
        let is_only_twenty = test.crit_on == 20 && critical.is_none();
        if !is_only_twenty && reads_twenty(step, &table.combatants[context.actor]) {
            self.leave_out("what a natural 20 adds");
        }
        attack.situation.tags |= Tag::Landed | Tag::Hurt;
        let mut extras = SpentOnHit::default();
        let [lands, critical_blow] = [false, critical != Some(false)].map(|is_critical| {
            attack.situation.tags.extend(is_critical.then_some(Tag::Critical));
            attack
                .situation
                .tags
                .extend((is_critical && is_only_twenty).then_some(Tag::NaturalTwenty));
            self.prospect.leave_out(triggers::around_attack(table, context.actor, &attack));
            let damage;
            (damage, extras) = context.hit_damage(table, step, &attack, None, true);
            let halved = attack.halvings(table);
            self.blow(context, damage, &context.damage_source(&attack.situation, halved), &step.hit)
        });
        let trial = Trial {
            test: Some((Purpose::Attack, test)),
            dc,
            always_critical: critical == Some(true),
            never_critical: critical == Some(false),
            lands,
            critical: critical_blow,
            avoided,
            ..Trial::default()
        };
        (trial, extras)
    }

    pub(super) fn save(&mut self, context: &mut ActionContext<'_>, step: &SaveStep) {
        let (table, at) = (self.table, self.at);
        [&step.dc, &step.damage].into_iter().for_each(|amount| self.mind_amount(amount));
        let guards = [&step.advantage, &step.disadvantage, &step.succeeds, &step.fails];
        guards.into_iter().flatten().for_each(|when| self.mind_guard(context, when));
        self.mind_chips();
        let forced = context.force(table, step).with_better(table, step, at);
        let test = (!context.is_welcome(table, step, at)).then(|| {
            let (test, situation) = context.save_test(table, step, &forced, at, true);
            self.prospect.leave_out(triggers::after_save_or_check(table, &forced, at, situation));
            (forced.purpose, test)
        });
        let [lands, avoided] =
            [(false, &step.fail), (true, &step.success)].map(|(succeeds, then)| {
                let halved = forced.halvings(table, at, step.half, succeeds);
                let damage = halved
                    .map(|_| context.spell_damage(table, &step.damage, &forced.situation, true));
                let source = context.damage_source(&forced.situation, halved.unwrap_or(0));
                self.blow(context, damage.unwrap_or_default(), &source, then)
            });
        let dc = forced.dc(true);
        self.prospect.trials.push(Trial { test, dc, lands, avoided, ..Trial::default() });
    }

    /// Damage that always lands, `times` over as one hit.
    pub(super) fn certain_damage(
        &mut self,
        context: &mut ActionContext<'_>,
        damage: &Formula,
        times: usize,
    ) {
        self.mind_amount(damage);
        self.mind_chips();
        let situation = context.situation;
        let mut roll = context.spell_damage(self.table, damage, &situation, true);
        for _ in 1..times {
            context.add_dart(self.table, &mut roll, damage);
            context.add_unless_in_hit(self.table, &mut roll, &situation);
        }
        if times > 1 && roll.groups.iter().flat_map(|it| &it.dice).any(|it| it.count < 0) {
            self.leave_out("that no dart deals less than 0");
        }
        if times > 0 {
            let lands = self.blow(context, roll, &context.damage_source(&situation, 0), &[]);
            self.prospect.trials.push(Trial { lands, ..Trial::default() });
        }
    }

    /// Damage as it would reach the target, with the steps that follow it.
    fn blow(
        &mut self,
        context: &mut ActionContext<'_>,
        mut damage: DamageRoll,
        source: &DamageSource<'_>,
        then: &[Guarded<Step>],
    ) -> Blow {
        if context.changes.most_damage {
            damage.maximize();
        } else if context.changes.rerolls > 0 && !damage.groups.is_empty() {
            self.leave_out("the low dice that are rolled again");
        }
        let groups = damage.groups.iter();
        let defenses =
            groups.map(|group| source.defense(self.table, self.at, group.kind)).collect();
        let outer = (context.situation.tags, context.is_first_test, context.empowers);
        (context.situation.tags, context.is_first_test, context.empowers) =
            (source.situation.tags, false, false);
        let following = self.branch(context, then, !damage.groups.is_empty());
        (context.situation.tags, context.is_first_test, context.empowers) = outer;
        let mut blow = Blow { damage, defenses, ..following };
        if !blow.damage.groups.is_empty() {
            self.meet_damage(&mut blow, source);
        }
        blow
    }
}

fn effects_of(holder: &Combatant) -> impl Iterator<Item = &Effect> {
    let features = holder.profile().features.iter().map(|feature| &*feature.effect);
    features.chain(holder.chips.iter().map(|chip| &*chip.effect))
}

/// Whether the steps of a hit or the attacker's effects do more on a natural 20.
fn reads_twenty(step: &AttackStep, attacker: &Combatant) -> bool {
    let modifiers = effects_of(attacker).flat_map(|it| &it.modifiers).map(|it| &it.when);
    let mut reads = false;
    for when in step.hit.iter().map(|it| &it.when).chain(modifiers) {
        when.each_clause(&mut |clause| {
            reads |= matches!(clause, Clause::Is(tags) | Clause::IsAny(tags) if tags.contains(Tag::NaturalTwenty));
        });
    }
    reads
}
