//! A plain attack: what the procedures of every attack make of it, and playing it from that.

use crate::combatant::Budget;
use crate::command::Command;
use crate::content::{AttackStep, Guarded, Library, Moment, Step, Tag};
use crate::derived::{DamageRoll, Situation, Test};
use crate::event::{Outcome, Purpose};
use crate::play::acting::action_source::{ActionSource, MoveOrSpell};
use crate::play::acting::attack_plan::SpentOnHit;
use crate::play::acting::plan::ActionPlan;
use crate::play::acting::request::ActionRequest;
use crate::play::acting::steps::{MadeAttack, tags_of_hit};
use crate::play::vitals::{DamageSource, Dealt};
use crate::play::{At, Done, Play};
use crate::table::Table;
use crate::words::{Id, Name, Set};

/// One attack roll that nobody can answer, which takes only from its attacker's own turn, and whose
/// hit is only damage.
pub(super) struct PlainAttack {
    name: Name,
    pub(super) is_spell: bool,
    /// The attacker's budget once it is paid for.
    paid: Budget,
    ammunition: Option<Id>,
    /// The facts of the action, and those of its attack.
    situations: [Situation<'static>; 2],
    /// The names that those cannot own.
    named: Id,
    weapon: Option<Id>,
    class: Option<Id>,
    ticks: Vec<Id>,
    test: Test,
    /// For each face of the d20 that hits, which of the `hits` it is.
    faces: [Option<u8>; 20],
    hits: Vec<Hit>,
}

struct Hit {
    tags: Set<Tag>,
    damage: DamageRoll,
    spends: SpentOnHit,
    halved: u8,
}

impl PlainAttack {
    /// Checks and plans a command as `carry_out` and `attack` would, and changes nothing.
    pub(super) fn planned(
        library: &Library,
        table: &Table,
        command: &Command,
        pair: [At; 2],
    ) -> Option<Box<Self>> {
        use Moment::{Fails, Hitting, Rolls, Targeted};
        let ([attacker, defender], target) = (pair.map(|at| &table.combatants[at]), pair[1]);
        let shelves = table.shelves(library);
        let request = ActionRequest::read(table, shelves, command).ok()?;
        let plan = ActionPlan::requested(table, shelves, &request, true).ok()?;
        let (step, context, mut test) = (plan.lone_attack()?, &plan.context, Test::new(false));
        let attack = context.plan_attack(table, step, target, None, &mut test);
        let is_plain = attacker.id != defender.id
            && !attacker.calls
            && [attacker, defender].iter().all(|it| it.has_steady_features())
            && attacker.derived.status.moments.is_disjoint(Rolls | Fails | Hitting)
            && defender.derived.status.moments.is_disjoint(Targeted | Moment::Hit)
            && context.spares(table, &plan.definition, target).is_none()
            && (test.riders.is_empty() && test.set_d20.is_none() && !test.is_settled())
            && attack.halvings_on_miss(table, step).is_none()
            && !attack.situation.tags.contains(Tag::Cleaves);
        if !is_plain {
            return None;
        }
        let ac = |table: &Table, explains| Some(context.armor_class(table, &attack, explains));
        let (roll, mut hits) = (context.attack_roll(table, &attack, &ac), Vec::<Hit>::new());
        let faces = std::array::from_fn(|index| {
            let result = roll.showing(table, &test, index as u16 + 1);
            let is_critical =
                Some(result.outcome).filter(|it| it.is_success())? == Outcome::Critical;
            let (tags, mut landed) = (tags_of_hit(is_critical, result.is_twenty), attack);
            if hits.last().is_none_or(|last| last.tags != tags) {
                landed.situation.tags |= tags;
                let (damage, spends) = context.hit_damage(table, step, &landed, None, false);
                hits.push(Hit { tags, damage, spends, halved: landed.halvings(table) });
            }
            Some(hits.len() as u8 - 1)
        });
        let mut paid = attacker.budget.clone();
        plan.spend_turn(table.procedures(), true, &mut paid);
        Some(Box::new(Self {
            name: context.name.clone(),
            is_spell: plan.source.is_spell(),
            paid,
            ammunition: context.arms.and_then(|arms| arms.ammunition.clone()),
            situations: [context.situation, attack.situation].map(Situation::without_names),
            named: plan.definition.id.clone(),
            weapon: context.situation.weapon.cloned(),
            class: context.situation.class.cloned(),
            ticks: context.options.ticks.clone(),
            test,
            faces,
            hits,
        }))
    }

    #[inline]
    fn with_names<'a>(&'a self, situation: Situation<'static>) -> Situation<'a> {
        let (weapon, class) = (self.weapon.as_ref(), self.class.as_ref());
        Situation { named: Some(&self.named), weapon, class, ticks: &self.ticks, ..situation }
    }
}

impl ActionPlan<'_> {
    /// Its one step, if that is an attack with no steps of its own, and only the turn pays for it.
    fn lone_attack(&self) -> Option<&AttackStep> {
        let (definition, context) = (&self.definition, &self.context);
        let [Guarded { what: Step::Attack(step), when }] = definition.steps else { return None };
        let is_at_will = match (self.source, self.source.kind()) {
            (ActionSource::Move(..), MoveOrSpell::Move(it)) => {
                let action = it.action();
                !action.is_limited()
                    && !action.once_per_turn
                    && action.due.is_none()
                    && action.holds == 0
            }
            (source, _) => matches!(source, ActionSource::Spell(..)),
        };
        let is_unguarded = when.is_empty()
            && definition.when.is_empty()
            && definition.affects.is_none()
            && step.advantage.is_none();
        let options = context.options;
        let amounts = [&step.damage, &step.thrown, &step.two_handed, &options.plus, &options.extra];
        (is_at_will
            && is_unguarded
            && self.price.is_only_the_turn()
            && self.concentration.is_none()
            && definition.targets.is_none()
            && context.changes.leave_damage_alone()
            && step.count.is_empty()
            && step.hit.is_empty()
            && step.miss.is_empty()
            && amounts.iter().all(|amount| amount.is_steady()))
        .then_some(step)
    }
}

impl Play<'_> {
    /// The whole command.
    pub(super) fn attack_as_kept(
        &mut self,
        attack: &PlainAttack,
        [attacker, target]: [At; 2],
    ) -> Done {
        self.change_budget(attacker, |budget| budget.spend_as(&attack.paid));
        if let Some(ammunition) = &attack.ammunition {
            self.spend_ammunition(attacker, ammunition);
        }
        let (test, name) = (&attack.test, &attack.name);
        let face = self.throw_d20s(attacker, Purpose::Attack, test, test.mode, &mut Vec::new())?;
        let mut situation = attack.with_names(attack.situations[1]);
        let hit = attack.faces.get(usize::from(face) - 1).copied().flatten();
        if let Some(index) = hit {
            let hit = &attack.hits[usize::from(index)];
            self.land_as_kept(hit, name, [attacker, target], &mut situation)?;
        }
        let made = MadeAttack { attacker, target, name, situation: &situation, cast: None };
        if hit.is_none() {
            self.after_miss(&made)?;
        }
        self.after_attack(&made)?;
        if attack.is_spell {
            let situation = attack.with_names(attack.situations[0]);
            self.after_casting(attacker, name, situation, None, &[target.into()])?;
        }
        self.conclude()
    }

    fn land_as_kept(
        &mut self,
        hit: &Hit,
        name: &Name,
        [attacker, target]: [At; 2],
        situation: &mut Situation<'_>,
    ) -> Done {
        situation.tags |= hit.tags;
        self.mark_as_used(attacker, &hit.spends);
        let source =
            DamageSource { by: Some(attacker), cause: name, situation, halved: hit.halved };
        let mut dealt = Dealt::new();
        if self.could_take(target, &hit.damage, &source) {
            for group in &hit.damage.groups {
                dealt.push((group.kind, self.roll_unseen(attacker, group)?));
            }
            self.take_damage(target, &mut dealt, &[], &source)?;
        }
        if dealt.iter().any(|(_, part)| *part > 0) {
            situation.tags |= Tag::Hurt;
        }
        let made = MadeAttack { attacker, target, name, situation, cast: None };
        self.after_hit(&made, &dealt, &hit.spends.marks)
    }
}
