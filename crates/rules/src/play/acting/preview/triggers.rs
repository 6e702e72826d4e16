//! The triggers that could answer a previewed action. One that by itself keeps its holder from
//! dropping is worked out, and the others are named.

use super::previewer::Previewer;
use crate::combatant::{Combatant, Policy};
use crate::command::Options;
use crate::content::{Cost, Deed, Guarded, Moment, SaveStep, Step, Tag};
use crate::derived::{Situation, Viewpoint};
use crate::play::acting::action_source::{ActionDefinition, ActionSource, MoveOrSpell};
use crate::play::acting::attack_plan::AttackPlan;
use crate::play::acting::context::ActionContext;
use crate::play::acting::plan::ActionPlan;
use crate::play::effects::Cue;
use crate::play::rolls::SaveOrCheck;
use crate::play::vitals::DamageSource;
use crate::play::{At, Blow, LeftOut, Reprieve};
use crate::table::Table;

/// The most damage in one blow for which a reprieve is worked out.
const MOST_DAMAGE: i32 = 10_000;

/// The holder's triggers that a cue could set off.
pub(super) fn answering(table: &Table, holder: At, cue: &Cue<'_>) -> Vec<LeftOut> {
    let ready = ready(table, holder, cue).into_iter();
    let fitting = ready.filter(|source| guard_holds(table, holder, source, cue));
    fitting.map(|source| named(&table.combatants[holder], &source)).collect()
}

/// What could stop a spell before its steps run, or do more to others after them.
pub(super) fn against_spell(
    table: &Table,
    context: &ActionContext<'_>,
    definition: &ActionDefinition<'_>,
    target: At,
) -> Vec<LeftOut> {
    let (caster, mut all) = (context.actor, Vec::new());
    if !context.situation.tags.contains(Tag::Spell) {
        return all;
    }
    if context.chip.is_none() && !context.changes.unseen {
        all = watching(table, caster, Moment::SeesCast, context.situation);
    }
    if definition.steps.iter().any(|step| step.what.is_harmful()) {
        all.extend(answering(table, target, &context.cue(Moment::Targeted, Some(caster))));
    }
    let cue = context.cue(Moment::Casts, Some(target));
    let reaches_out = |step: &Guarded<Step>| matches!(step.what, Step::ToOther(_) | Step::ToAll(_));
    for source in ready(table, caster, &cue) {
        if source.definition().steps.iter().any(reaches_out)
            && guard_holds(table, caster, &source, &cue)
        {
            all.push(named(&table.combatants[caster], &source));
        }
    }
    all
}

/// What could turn an attack roll, or add to its hit.
pub(super) fn around_attack(table: &Table, attacker: At, attack: &AttackPlan<'_>) -> Vec<LeftOut> {
    let (target, situation) = (attack.target, narrowly(attack.situation));
    let mut all = watching(table, attacker, Moment::SeesAttack, situation);
    all.retain(|guard| guard.holder != Some(table.combatants[target].id));
    all.extend(watching(table, attacker, Moment::SeesSuccess, situation));
    for (holder, moment, other) in [
        (target, Moment::Targeted, attacker),
        (attacker, Moment::Rolls, target),
        (attacker, Moment::Fails, target),
        (target, Moment::Hit, attacker),
        (attacker, Moment::Hitting, target),
        (attacker, Moment::HasHit, target),
        (attacker, Moment::Misses, target),
    ] {
        all.extend(answering(table, holder, &Cue::new(moment, Some(other), situation)));
    }
    all
}

/// What could turn a save or a check.
pub(super) fn after_save_or_check(
    table: &Table,
    forced: &SaveOrCheck<'_>,
    roller: At,
    situation: Situation<'_>,
) -> Vec<LeftOut> {
    let situation = narrowly(situation);
    let own = |moment| answering(table, roller, &Cue::new(moment, forced.by, situation));
    let mut all = [Moment::Rolls, Moment::Fails].map(own).concat();
    for ally in table.helpers(roller, Moment::AllyFails) {
        all.extend(answering(table, ally, &Cue::new(Moment::AllyFails, Some(roller), situation)));
    }
    if !situation.tags.contains(Tag::Save) {
        all.extend(watching(table, roller, Moment::SeesSuccess, situation));
    }
    if table.combatants[roller].rolls_from_paper() {
        all.push(LeftOut::step("the bonus on its paper sheet".into()));
    }
    let is_typed = forced.options.is_some_and(|options| options.bonus.is_some());
    if !is_typed && forced.lacks_bonus(&table.combatants[roller]).is_some() {
        all.push(LeftOut::step("the save bonus that it lacks".into()));
    }
    all
}

/// A roll that the least change would turn, as any roll might be.
fn narrowly(situation: Situation<'_>) -> Situation<'_> {
    Situation { margin: Some(1), ..situation }
}

fn watching(table: &Table, actor: At, moment: Moment, situation: Situation<'_>) -> Vec<LeftOut> {
    let cue = Cue::new(moment, Some(actor), situation);
    table.watchers(actor, moment).into_iter().flat_map(|at| answering(table, at, &cue)).collect()
}

/// The triggers for a moment that their holder can pay for, and is not set to pass over.
fn ready(table: &Table, at: At, cue: &Cue<'_>) -> Vec<ActionSource> {
    let holder = &table.combatants[at];
    if !holder.derived.status.moments.contains(cue.moment) {
        return Vec::new();
    }
    let is_ready = |source: &ActionSource| {
        let definition = source.definition();
        let level = definition.slot_from.and_then(|lowest| holder.open_slots(lowest).next());
        let options = Options { level, ..Options::default() };
        policy(holder, &definition) != Policy::Never
            && ActionPlan::answering(table, at, source, cue, &options).is_ok()
    };
    let triggers = holder.triggers(cue.moment).into_iter();
    triggers.filter_map(|trigger| holder.trigger_source(trigger)).filter(is_ready).collect()
}

fn policy(holder: &Combatant, definition: &ActionDefinition<'_>) -> Policy {
    if definition.is_optional() { holder.policy(definition.id) } else { Policy::Always }
}

fn guard_holds(table: &Table, holder: At, source: &ActionSource, cue: &Cue<'_>) -> bool {
    let (definition, other) = (source.definition(), cue.other.map(|at| &table.combatants[at]));
    Viewpoint::of(&table.combatants[holder], other, definition.power, source.chip())
        .among(&table.combatants)
        .holds(definition.when, &cue.situation)
}

fn named(holder: &Combatant, source: &ActionSource) -> LeftOut {
    LeftOut { what: source.definition().name.clone(), holder: Some(holder.id) }
}

impl Previewer<'_> {
    /// Looks at what the target could do about a blow's damage.
    pub(super) fn meet_damage(&mut self, blow: &mut Blow, source: &DamageSource<'_>) {
        let (table, at) = (self.table, self.at);
        let target = &table.combatants[at];
        let cue = |moment, damage| {
            Cue::new(moment, source.by, Situation { damage, amount: 1, ..*source.situation })
        };
        let arriving = cue(Moment::TakingDamage, blow.damage.types());
        self.prospect.leave_out(answering(table, at, &arriving));
        let most = most_damage(blow);
        if !target.life.is_up() || most == 0 {
            return;
        }
        let felt = blow.damage.groups.iter().zip(&blow.defenses).filter(|(_, it)| !it.immune);
        let types = felt.filter_map(|(group, _)| group.kind).collect();
        if target.death_saves && most - target.hp() >= target.max_hp() {
            self.prospect.leave_out(answering(table, at, &cue(Moment::Slain, types)));
        }
        if target.form.as_ref().is_some_and(|form| form.own_hp.is_some()) {
            // The form goes first, and then the body behind it may have something to say.
            let mut reverted = table.clone();
            reverted.change(self.library, at).form = None;
            return self.prospect.leave_out(answering(&reverted, at, &cue(Moment::Drops, types)));
        }
        let cue = cue(Moment::Drops, types);
        let mut sources = ready(table, at, &cue);
        // A chip that only ends then changes nothing about the drop.
        sources.retain(|source| !is_only(source.definition().steps, &[Deed::End]));
        if let ([only], ..=MOST_DAMAGE) = (&sources[..], most) {
            blow.reprieve = self.reprieve(only, &cue, most).map(Box::new);
        }
        if blow.reprieve.is_none() {
            sources.retain(|source| guard_holds(table, at, source, &cue));
            self.prospect.leave_out(sources.iter().map(|source| named(target, source)));
        }
    }

    /// The trigger as a reprieve, if it does no more than save its holder, outright or on a save.
    fn reprieve(&mut self, source: &ActionSource, cue: &Cue<'_>, most: i32) -> Option<Reprieve> {
        let (table, at, options) = (self.table, self.at, Options::default());
        let (holder, definition) = (&table.combatants[at], source.definition());
        let MoveOrSpell::Move(trigger) = source.kind() else { return None };
        let (action, uses) = (trigger.action(), holder.uses_of(trigger));
        let mut context = ActionPlan::answering(table, at, source, cue, &options).ok()?.context;
        let is_plain = policy(holder, &definition) == Policy::Always
            && (definition.cost, &action.spend, action.once_per_turn) == (Cost::Free, &None, false)
            && uses.is_none_or(|uses| uses.left == 1)
            && context.counted.is_none();
        let ends = is_only(definition.steps, &[Deed::Survive, Deed::End]);
        let save = match definition.steps {
            _ if !is_plain => return None,
            steps if ends || is_only(steps, &[Deed::Survive]) => None,
            [Guarded { what: Step::Save(save), when }] if when.is_empty() && only_saves(save) => {
                Some(&**save)
            }
            _ => return None,
        };
        let test = save.map(|save| {
            let forced = context.force(table, save);
            let (test, situation) = context.save_test(table, save, &forced, at, true);
            self.prospect.leave_out(after_save_or_check(table, &forced, at, situation));
            (forced.purpose, test)
        });
        let dc = |amount| {
            let cue = Cue { situation: Situation { amount, ..cue.situation }, ..*cue };
            context.power.dealt = amount;
            guard_holds(table, at, source, &cue)
                .then(|| save.and_then(|save| context.force(table, save).dc).unwrap_or(0))
        };
        Some(Reprieve {
            save: test,
            dcs: (0..=most).map(dc).collect(),
            once: ends || uses.is_some(),
            massive: holder.death_saves.then(|| holder.max_hp()),
        })
    }
}

/// Whether the steps are just these, with no guard.
fn is_only(steps: &[Guarded<Step>], deeds: &[Deed]) -> bool {
    let is_deed = |(step, deed): (&Guarded<Step>, &Deed)| {
        step.when.is_empty() && step.what == Step::Do(*deed)
    };
    steps.len() == deeds.len() && steps.iter().zip(deeds).all(is_deed)
}

fn only_saves(save: &SaveStep) -> bool {
    is_only(&save.success, &[Deed::Survive])
        && save.fail.is_empty()
        && save.damage.is_empty()
        && !save.unwilling
}

fn most_damage(blow: &Blow) -> i32 {
    let taken = blow.damage.groups.iter().zip(&blow.defenses).map(|(group, defense)| {
        let dice =
            group.dice.iter().map(|dice| dice.count.max(0).saturating_mul(dice.sides.into()));
        defense.apply(dice.fold(group.bonus.total, i32::saturating_add))
    });
    taken.fold(0, i32::saturating_add)
}
