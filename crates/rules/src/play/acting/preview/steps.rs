//! Each kind of step in a preview. No match here has a wildcard, so a new kind does not compile
//! until it is either followed or named as left out.

use std::sync::Arc;

use super::previewer::Previewer;
use super::triggers;
use crate::combatant::{Chip, Serial};
use crate::content::{Deed, Effect, EffectRef, Formula, Guarded, HpBudget, Moment, Step, Tag};
use crate::event::Spared;
use crate::limits;
use crate::play::acting::context::{ActionContext, NamedTargets};
use crate::play::acting::plan::ActionPlan;
use crate::play::vitals::heal_barred;
use crate::play::{At, Blow, Draw, Trial};
use crate::words::{Condition, Id, Name, Word};

/// How deep actions that use one another are followed.
const MOST_USES: u32 = 2;

impl Previewer<'_> {
    /// `targets` are all that these steps run on together, this one included.
    pub(super) fn steps(
        &mut self,
        context: &mut ActionContext<'_>,
        steps: &[Guarded<Step>],
        targets: &[At],
    ) {
        if let Some((effect, attacks)) = lent_for_attack(steps) {
            return self
                .with_lent(context, effect, |lent, context| lent.steps(context, attacks, targets));
        }
        for Guarded { what, when } in steps {
            if self.prospect.trials.len() > limits::LIST {
                return self.leave_out("the last of its many rolls");
            }
            self.mind_guard(context, when);
            let admits = |at: &At| context.admits(self.table, when, Some((*at).into()));
            let passing: NamedTargets = targets.iter().copied().filter(admits).collect();
            if passing.contains(&self.at) {
                self.step(context, what, &passing);
                self.finish_step();
            }
        }
    }

    fn step(&mut self, context: &mut ActionContext<'_>, step: &Step, targets: &[At]) {
        let (table, at) = (self.table, self.at);
        let target = &table.combatants[at];
        match step {
            Step::Attack(attack) => self.attacks(context, attack),
            Step::Save(save) => self.save(context, save),
            Step::Damage(damage) | Step::ExtraDamage(damage) => {
                self.certain_damage(context, damage, 1)
            }
            Step::Darts(darts) => {
                let count = context.scope(table).count(&darts.count);
                let darts_here = context.deal_out(count, &[at.into()]).len();
                self.certain_damage(context, &darts.damage, darts_here);
            }
            Step::Heal(amount) => self.heal(context, amount),
            Step::Revive(_) if target.life.is_dead() => {
                self.effect("Revived");
                self.under_way.is_healed = true;
            }
            Step::Revive(_) => self.prospect.spared = Some(Spared::Living),
            Step::Exhaust(1..) if target.immunities().contains(Condition::Exhaustion) => {}
            Step::Exhaust(1..) => self.effect(Condition::Exhaustion.label()),
            Step::Exhaust(..0) if target.exhaustion > 0 => self.effect("Exhaustion eases"),
            Step::Exhaust(..=0) => {}
            Step::Apply(EffectRef::Inline(effect)) => self.apply(context, effect),
            Step::Apply(EffectRef::Named(id)) => match table
                .shelves(self.library)
                .for_edition(table.combatants[context.credit].edition())
                .condition(id)
            {
                Some(effect) => self.apply(context, effect),
                None => self.leave_out(id.title()),
            },
            Step::Remove(ids) | Step::RemoveMine(ids) => {
                let removes = context.removal(table, step, ids);
                for chip in &target.chips {
                    if removes(chip) {
                        self.effect(format!("{} ends", chip.name));
                        self.under_way.chips.push(chip.clone());
                    }
                }
            }
            Step::Cure(names) => match &context.curable(target, names)[..] {
                [] => {}
                [only] => {
                    self.effect(format!("{} ends", only.name));
                    self.under_way.chips.push((*only).clone());
                }
                _ => self.leave_out("which affliction ends"),
            },
            Step::ToAll(steps) => self.steps(context, steps, &[at]),
            Step::HpBudget(budget) => self.hp_budget(context, budget, targets),
            Step::Table(rolled) => {
                self.mind_amount(&rolled.roll);
                let roll = context.plain(table, &rolled.roll, true);
                let rows = rolled.rows.iter();
                let rows = rows.map(|row| (row.up_to, self.branch(context, &row.steps, false)));
                let draw = Draw { roll, rows: rows.collect(), is_shared: false };
                self.prospect.trials.push(Trial { draw: Some(draw.into()), ..Trial::default() });
            }
            Step::Use(id) => self.use_step(context, id, targets),
            Step::Steps(steps) => self.steps(context, steps, targets),
            Step::Each(steps) => self.steps(context, steps, &[at]),
            Step::ToSelf(steps) if at == context.actor => self.steps(context, steps, &[at]),
            Step::ToSource(steps) if at == context.credit => self.steps(context, steps, &[at]),
            Step::ToOther(steps) if context.other == Some(at) => self.steps(context, steps, &[at]),
            Step::Do(deed) => self.simple_step(context, *deed),

            Step::ToSelf(_) => self.leave_out("what it does to its user"),
            Step::ToSource(_) => self.leave_out("what it does to its source"),
            Step::Check(check) if check.against.is_empty() => {
                self.leave_out("the check and what hangs on it")
            }
            Step::Check(_) => self.leave_out("the contest and what hangs on it"),
            Step::Ask(_) => self.leave_out("what hangs on the GM's answer"),
            Step::HealToHalf(_) => self.leave_out("how the healing is shared"),
            Step::TempHp(_) => self.leave_out("the temporary hit points"),
            Step::Tally(tally) => self.leave_out(format!("the count of {}", tally.name)),
            Step::Summon(_) => self.leave_out("the summoning"),
            Step::Transform(_) => self.leave_out("the change of form"),
            Step::Restore(_) => self.leave_out("the uses that come back"),
            Step::Give(_) | Step::Destroy(_) => self.leave_out("what becomes of the item"),
            Step::Note(_) => self.leave_out("what is left to the GM"),

            // A command's other party is the first whom it names, and this target is not that one.
            Step::ToOther(_) => {}
            // These do something only in a trigger, and a command is none.
            Step::Adjust(_) | Step::Survive(_) | Step::Reduce(_) | Step::Decoy(_) => {}
        }
    }

    fn simple_step(&mut self, context: &ActionContext<'_>, deed: Deed) {
        let target = &self.table.combatants[self.at];
        match deed {
            Deed::Stabilize if target.life.is_dying() => self.effect("Stable"),
            Deed::Stabilize => self.prospect.spared = Some(Spared::NotDying),
            Deed::Kill if target.is_past_harm() => {}
            Deed::Kill => {
                let cue = context.cue(Moment::Slain, Some(context.actor));
                self.prospect.leave_out(triggers::answering(self.table, self.at, &cue));
                self.effect("Slain");
                self.fell();
            }
            Deed::Fell => self.fell(),
            Deed::BreakConcentration => {
                if let Some(held) = &target.concentration {
                    self.effect(format!("{} ends", held.spell));
                }
            }
            Deed::ExtraAction => self.effect("Another action"),
            Deed::RegainPactSlots => self.leave_out("the uses that come back"),
            Deed::SwapInitiative => self.effect("Swaps initiative"),
            Deed::Dismiss => self.effect("Leaves the table"),

            Deed::End | Deed::EndSpell => self.leave_out(format!("the end of {}", context.origin)),
            Deed::Dispel => self.leave_out("which spells end"),
            Deed::Escape => self.leave_out("the check to break free"),

            // These do something only in a trigger.
            Deed::Counter
            | Deed::Foil
            | Deed::Cancel
            | Deed::Succeed
            | Deed::Reroll
            | Deed::Retry
            | Deed::Hinder
            | Deed::Critical
            | Deed::Halve
            | Deed::Survive => {}
        }
    }

    fn effect(&mut self, name: impl Into<Name>) {
        let name = name.into();
        if !self.prospect.effects.contains(&name) {
            self.prospect.effects.push(name);
        }
    }

    fn fell(&mut self) {
        let lands = Blow { fells: true, ..Blow::default() };
        self.prospect.trials.push(Trial { lands, ..Trial::default() });
        self.under_way.is_hurt = true;
    }

    fn heal(&mut self, context: &ActionContext<'_>, amount: &Formula) {
        let (table, at) = (self.table, self.at);
        if self.is_branch || self.prospect.healing.is_some() {
            return self.leave_out("the healing that follows");
        }
        self.mind_amount(amount);
        let mut healing = context.plain(table, amount, true);
        if context.heals_most(table, at) {
            healing.maximize();
        }
        for part in context.extra_healing(table, amount, at, true).parts {
            healing.group(None).bonus.add(&part.label, part.value);
        }
        self.prospect.spared = heal_barred(&table.combatants[at]);
        self.prospect.healing = Some(healing);
        self.under_way.is_healed |= self.prospect.spared.is_none();
    }

    fn apply(&mut self, context: &ActionContext<'_>, effect: &Arc<Effect>) {
        let chip = Chip {
            origin: context.origin.clone(),
            source: Some(self.table.combatants[context.credit].id),
            tags: context.situation.tags & (Tag::Spell | Tag::Cantrip | Tag::Magical),
            ..Chip::new(Serial::default(), context.name.clone(), Arc::clone(effect))
        };
        let is_gone = self.table.combatants[self.at].is_past_harm()
            && !effect.on_the_dead
            && !self.is_healed()
            && self.at != context.actor;
        if !is_gone && self.table.bars(self.at, &chip).is_none() {
            self.effect(chip.full_name());
            self.under_way.chips.push(chip);
        }
    }

    /// The total reaches a target if it covers that one and all who go before it.
    fn hp_budget(&mut self, context: &mut ActionContext<'_>, budget: &HpBudget, targets: &[At]) {
        let all = &self.table.combatants;
        let mut waiting: NamedTargets =
            targets.iter().copied().filter(|at| all[*at].life.is_up()).collect();
        waiting.sort_by_key(|at| all[*at].hp());
        let Some(place) = waiting.iter().position(|at| *at == self.at) else { return };
        let needed = waiting[..=place].iter().map(|at| all[*at].hp()).fold(0, i32::saturating_add);
        if self.is_branch && context.named.len() > 1 {
            self.leave_out("the hit points of the other targets");
        }
        self.mind_hp();
        self.mind_amount(&budget.roll);
        let roll = context.plain(self.table, &budget.roll, true);
        let covered = self.branch(context, &budget.steps, false);
        let rows = vec![(needed - 1, Blow::default()), (i32::MAX, covered)];
        let draw = Some(Box::new(Draw { roll, rows, is_shared: true }));
        self.prospect.trials.push(Trial { draw, ..Trial::default() });
    }

    /// An action that its user lacks, or cannot use now, is passed over in play too.
    fn use_step(&mut self, context: &ActionContext<'_>, id: &Id, targets: &[At]) {
        let Some(source) = context.used(self.table, id) else { return };
        if self.depth >= MOST_USES {
            return self.leave_out(source.definition().name.clone());
        }
        let named = targets.iter().copied().collect();
        let plan = ActionPlan::borrowed(self.table, context.actor, &source, context.options, named);
        let Ok(mut used) = plan else { return };
        let is_reached = |at: &At| used.context.spares(self.table, &used.definition, *at).is_none();
        let reached: NamedTargets = targets.iter().copied().filter(is_reached).collect();
        self.depth += 1;
        self.steps(&mut used.context, used.definition.steps, &reached);
        self.depth -= 1;
    }
}

/// A chip that the user holds only for the steps between its giving and its removal, with those steps.
fn lent_for_attack(steps: &[Guarded<Step>]) -> Option<(&Arc<Effect>, &[Guarded<Step>])> {
    fn on_self(step: &Guarded<Step>) -> Option<&Step> {
        let Step::ToSelf(inner) = &step.what else { return None };
        let [only] = &inner[..] else { return None };
        (step.when.is_empty() && only.when.is_empty()).then_some(&only.what)
    }
    let [first, between @ .., last] = steps else { return None };
    match (on_self(first)?, on_self(last)?) {
        (Step::Apply(EffectRef::Inline(effect)), Step::RemoveMine(_)) => Some((effect, between)),
        _ => None,
    }
}
