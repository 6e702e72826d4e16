//! Running a list of steps on its targets. The longer kinds of step have files of their own.

mod aftermath;
mod attacks;
mod checks;
mod chips;
mod confirming;
mod damage;
mod dispelling;
mod healing;
mod resources;
mod saves;
mod simple;

pub(super) use aftermath::{MadeAttack, tags_of_hit};

use crate::command::Options;
use crate::content::{Ask, EffectRef, Formula, Guarded, HpBudget, RollTable, Step};
use crate::derived::DamageRoll;
use crate::event::{Ending, Event, Spared};
use crate::host::{Decision, Offer};
use crate::play::acting::action_source::ActionSource;
use crate::play::acting::context::{ActionContext, StepTargets, Target};
use crate::play::acting::plan::ActionPlan;
use crate::play::rolls::RollFor;
use crate::play::{Done, Play};
use crate::refusal::Halt;
use crate::table::Table;
use crate::words::{Id, Slot};

impl Play<'_> {
    /// A step whose guard no target passes is skipped. With no targets at all it runs once, so
    /// that a zone or a summoning can be cast on nobody.
    pub(super) fn run(
        &mut self,
        context: &mut ActionContext<'_>,
        steps: &[Guarded<Step>],
        targets: &[Target],
    ) -> Done {
        let mut last: Option<&Guarded<Step>> = None;
        for step @ Guarded { what, when } in steps {
            self.count_steps(targets.len().max(1))?;
            if last.take().is_some_and(|last| step.is_alternative_to(last)) {
                last = Some(step);
                continue;
            }
            if when.is_empty() {
                self.step(context, what, targets)?;
                continue;
            }
            let passing: StepTargets = targets
                .iter()
                .copied()
                .filter(|target| context.admits(self.table, when, Some(*target)))
                .collect();
            if !passing.is_empty() || (targets.is_empty() && context.admits(self.table, when, None))
            {
                let counted = context.counted;
                context.count_types_of(when);
                self.step(context, what, &passing)?;
                (context.counted, last) =
                    (counted, Some(step).filter(|_| passing.len() == targets.len()));
            }
        }
        Ok(())
    }

    /// Runs the steps of an outcome, if anyone had it.
    #[inline]
    pub(super) fn branch(
        &mut self,
        context: &mut ActionContext<'_>,
        steps: &[Guarded<Step>],
        targets: &[Target],
    ) -> Done {
        if steps.is_empty() || targets.is_empty() {
            Ok(())
        } else {
            self.run(context, steps, targets)
        }
    }

    #[inline(never)]
    fn step(&mut self, context: &mut ActionContext<'_>, step: &Step, targets: &[Target]) -> Done {
        context.read_dealt(None);
        let each = || targets.iter().map(|target| target.at);
        match step {
            Step::Attack(attack) => self.attack_step(context, attack, targets),
            Step::Save(save) => self.save_step(context, save, targets),
            Step::Check(check) => self.check_step(context, check, targets),
            Step::Damage(damage) => self.damage_step(context, damage, targets),
            Step::Darts(darts) => self.darts_step(context, darts, targets),
            Step::Heal(amount) => self.heal_step(context, amount, targets),
            Step::HealToHalf(amount) => self.heal_to_half(context, amount, targets),
            Step::Revive(amount) => each().try_for_each(|at| self.revive(context, amount, at)),
            Step::TempHp(amount) => self.temp_hp_step(context, amount, targets),
            Step::Exhaust(levels) => {
                each().try_for_each(|at| self.exhaust(context.name, *levels, at))
            }
            Step::Apply(EffectRef::Inline(effect)) => {
                each().try_for_each(|at| self.apply(context, effect, at))
            }
            Step::Apply(EffectRef::Named(id)) => {
                let effect = self.condition_named(context.credit, id)?;
                each().try_for_each(|at| self.apply(context, &effect, at))
            }
            Step::Remove(ids) | Step::RemoveMine(ids) => {
                let removes = context.removal(self.table, step, ids);
                each().try_for_each(|at| self.end_chips(at, Ending::Removed, &removes).map(drop))
            }
            Step::Cure(names) => each().try_for_each(|at| self.cure(context, names, at)),
            Step::Tally(tally) => {
                self.tally(context, tally);
                Ok(())
            }
            Step::Decoy(ac) => {
                let decoy = (context.name.clone(), context.scope(self.table).fixed(ac));
                context.triggered.iter_mut().for_each(|it| it.decoy = Some(decoy.clone()));
                Ok(())
            }
            Step::ToAll(steps) => {
                let all: StepTargets = self.present().into_iter().map(Target::from).collect();
                self.run(context, steps, &all)
            }
            Step::Summon(forms) => self.summon(context, forms),
            Step::Transform(forms) => each().try_for_each(|at| self.transform(context, forms, at)),
            Step::Restore(restore) => each().try_for_each(|at| self.restore(context, restore, at)),
            Step::Give(item) => each().try_for_each(|at| self.give(at, item, 1).map(drop)),
            Step::Destroy(item) => each().try_for_each(|at| self.destroy(at, item)),
            Step::Use(id) => self.use_step(context, id, targets),
            Step::HpBudget(budget) => self.hp_budget(context, budget, targets),
            Step::Table(table) => {
                targets.iter().try_for_each(|target| self.roll_on(context, table, *target))
            }
            Step::Ask(ask) => self.ask_gm(context, ask, targets),
            Step::Steps(steps) => self.run(context, steps, targets),
            Step::Each(steps) => {
                targets.iter().try_for_each(|target| self.run(context, steps, &[*target]))
            }
            Step::ToSelf(steps) => self.run(context, steps, &[context.actor.into()]),
            Step::ToOther(steps) => {
                context.other.map_or(Ok(()), |other| self.run(context, steps, &[other.into()]))
            }
            Step::ToSource(steps) => self.run(context, steps, &[context.credit.into()]),
            Step::Adjust(amount) | Step::Reduce(amount) => {
                let amount = self.roll_for(context, amount)?;
                match &mut context.triggered {
                    Some(triggered) if matches!(step, Step::Adjust(_)) => {
                        triggered.adjusted.push((context.name.clone(), amount))
                    }
                    Some(triggered) => {
                        triggered.reduced = triggered.reduced.saturating_add(amount.max(0))
                    }
                    None => {}
                }
                Ok(())
            }
            Step::ExtraDamage(damage) => match &mut context.triggered {
                Some(triggered) => {
                    triggered.extra_damage.push((
                        context.name.clone(),
                        damage.clone(),
                        context.power,
                    ));
                    Ok(())
                }
                // Used by hand after the hit, it is damage of its own.
                None => self.damage_step(context, damage, targets),
            },
            Step::Survive(hp) => {
                let hp = context.scope(self.table).fixed(hp);
                context.triggered.iter_mut().for_each(|it| it.survives = Some(hp));
                Ok(())
            }
            Step::Do(deed) => self.simple_step(context, *deed, targets),
            Step::Note(text) => {
                self.tell(|play| Event::Note {
                    who: play.who(context.actor),
                    about: context.name.clone(),
                    text: text.clone(),
                    targets: each()
                        .filter(|at| *at != context.actor)
                        .map(|at| play.who(at))
                        .collect(),
                });
                Ok(())
            }
        }
    }

    /// Rolls an amount that is neither damage nor healing, and shows its dice.
    pub(in crate::play) fn roll_for(
        &mut self,
        context: &ActionContext<'_>,
        formula: &Formula,
    ) -> Done<i32> {
        self.roll_as(RollFor::number(context.actor, context.name), context, formula)
    }

    fn roll_as(
        &mut self,
        what: RollFor<'_>,
        context: &ActionContext<'_>,
        formula: &Formula,
    ) -> Done<i32> {
        let amount =
            self.roll_plain(what, context.plain(self.table, formula, self.listens), false)?;
        let total = amount.total;
        if !amount.faces.is_empty() || amount.called {
            self.tell(|play| Event::RolledFor {
                who: play.who(context.actor),
                about: context.name.clone(),
                amount,
            });
        }
        Ok(total)
    }

    fn use_step(&mut self, context: &mut ActionContext<'_>, id: &Id, targets: &[Target]) -> Done {
        let Some(source) = context.used(self.table, id).filter(|_| !targets.is_empty()) else {
            return Ok(());
        };
        let options = Options { off_hand: false, cleave: false, ..context.options.clone() };
        // One that has no use left, or whose user has fallen or may not aim it so, is passed over.
        let Ok(mut plan) = ActionPlan::borrowed(
            self.table,
            context.actor,
            &source,
            &options,
            targets.iter().map(|it| it.at).collect(),
        ) else {
            return Ok(());
        };
        self.deeper(|play| play.perform(&mut plan))
    }

    /// The weakest go first, and one that the rest of the total does not cover is left alone.
    fn hp_budget(
        &mut self,
        context: &mut ActionContext<'_>,
        budget: &HpBudget,
        targets: &[Target],
    ) -> Done {
        let mut waiting: StepTargets =
            targets.iter().copied().filter(|target| self[target.at].life.is_up()).collect();
        if waiting.is_empty() {
            return Ok(());
        }
        waiting.sort_by_key(|target| self[target.at].hp());
        let what = RollFor { is_own: true, ..RollFor::number(context.actor, context.name) };
        let mut left = self.roll_as(what, context, &budget.roll)?;
        for target in waiting {
            if self[target.at].hp() > left {
                self.spare(target.at, context.name, Spared::TooStrong);
            } else {
                left -= self[target.at].hp();
                self.run(context, &budget.steps, &[target])?;
            }
        }
        Ok(())
    }

    fn roll_on(
        &mut self,
        context: &mut ActionContext<'_>,
        table: &RollTable,
        target: Target,
    ) -> Done {
        let total = self.roll_for(context, &table.roll)?;
        table
            .rows
            .iter()
            .find(|row| total <= row.up_to)
            .map_or(Ok(()), |row| self.run(context, &row.steps, &[target]))
    }

    fn ask_gm(&mut self, context: &mut ActionContext<'_>, ask: &Ask, targets: &[Target]) -> Done {
        let (mut yes, mut no) = (StepTargets::new(), StepTargets::new());
        self.together(targets, |play, target| {
            let offer = Offer {
                steps: &ask.yes,
                other: Some(&play.table.combatants[context.other.unwrap_or(context.actor)]),
                cause_level: context.power.slot,
                ..Offer::ruling(&play.table.combatants[target.at], context.name, &ask.question)
            };
            let decision = play.host.decide(play.table, &offer).ok_or(Halt::Waiting)?;
            if decision == Decision::No { &mut no } else { &mut yes }.push(*target);
            Ok(())
        })?;
        self.branch(context, &ask.yes, &yes)?;
        self.branch(context, &ask.no, &no)
    }
}

impl ActionContext<'_> {
    #[inline]
    pub(in crate::play) fn plain(
        &self,
        table: &Table,
        formula: &Formula,
        explains: bool,
    ) -> DamageRoll {
        let mut roll = DamageRoll::new(explains);
        roll.add(&self.scope(table), formula, None);
        roll
    }

    /// The action that a `use` step names. `weapon` is the one in hand, or else the first attack.
    pub(in crate::play) fn used(&self, table: &Table, id: &Id) -> Option<ActionSource> {
        let actor = &table.combatants[self.actor];
        let slots: &[Slot] = match id.as_str() {
            "ranged-weapon" => {
                return ActionSource::of_move(actor, actor.inventory.in_slot(Slot::Ranged)?);
            }
            "melee-weapon" => &[Slot::MainHand],
            "weapon" => &[Slot::MainHand, Slot::Ranged],
            _ => return ActionSource::of_move(actor, id),
        };
        let in_hand = slots.iter().filter_map(|slot| actor.inventory.in_slot(*slot));
        let kind = Id::new(if slots.contains(&Slot::Ranged) { "any" } else { "melee" });
        let attacks = actor.profile().moves.iter().filter(|it| it.fills(&kind)).map(|it| &it.id);
        in_hand.chain(attacks).find_map(|id| ActionSource::of_move(actor, id))
    }
}
