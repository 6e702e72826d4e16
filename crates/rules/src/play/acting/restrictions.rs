//! Limits on which actions someone may take, and on whom. `anyway` lifts them all.

use super::action_source::MoveOrSpell;
use super::plan::ActionPlan;
use crate::combatant::{Combatant, CombatantId};
use crate::content::{Activity, Clause, Cost, Guarded, Modifier, Step, When};
use crate::derived::{Concern, Viewpoint};
use crate::play::At;
use crate::profile::Move;
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::Word;

impl ActionPlan<'_> {
    /// Refuses an action to one who is held to a few others, as the turned are.
    #[inline]
    pub(super) fn ensure_allowed(&self, actor: &Combatant, cost: Cost) -> Result<(), Refusal> {
        let (context, mut refusal) = (&self.context, None);
        if actor.derived.status.concerns.contains(Concern::Cannot)
            && !context.options.lifts_limits()
        {
            self.ensure_unhindered(actor, cost)?;
        }
        if matches!(cost, Cost::Action | Cost::Attack | Cost::Long(_))
            && !context.options.lifts_limits()
        {
            actor.fold(Concern::Actions, &context.situation, None, |held, modifier| {
                if let Modifier::OnlyActions(allowed) = modifier
                    && !allowed.contains(self.definition.id)
                    && (context.chip.is_none() || context.chip != held.chip.map(|chip| chip.id))
                {
                    let (who, why, what) = (&actor.name, held.name, context.name);
                    refusal = Some(format!("{who} cannot spend an action on {what} ({why})"));
                }
            });
        }
        refusal.map_or(Ok(()), |reason| Err(Refusal::Limited(reason)))
    }

    /// Refuses what an effect says that its holder cannot do.
    #[cold]
    fn ensure_unhindered(&self, actor: &Combatant, cost: Cost) -> Result<(), Refusal> {
        let (budget, is_action) =
            (&actor.budget, matches!(cost, Cost::Action | Cost::Attack | Cost::Long(_)));
        let tried = [
            (Activity::BonusAction, cost == Cost::Bonus),
            (
                Activity::BothActions,
                (is_action && budget.bonus_action) || (cost == Cost::Bonus && budget.actions > 0),
            ),
            (
                Activity::OpportunityAttack,
                cost == Cost::Reaction && self.definition.cost == Cost::Attack,
            ),
            (Activity::Cast, self.source.is_spell()),
        ];
        for (activity, _) in tried.into_iter().filter(|(_, is_tried)| *is_tried) {
            if let Some(why) = actor.kept_from(activity, &self.context.situation) {
                return Err(Refusal::Limited(format!(
                    "{} cannot {} ({why})",
                    actor.name,
                    activity.label()
                )));
            }
        }
        Ok(())
    }

    /// Whether its guard cannot be judged until a target is `given`.
    pub(super) fn awaits_target(&self, table: &Table, given: &[CombatantId]) -> bool {
        let mut reads_target = false;
        let mut read = |when: &When| {
            when.each_clause(&mut |it| reads_target |= matches!(it, Clause::Other(_)))
        };
        read(self.definition.when);
        if let [Guarded { what: Step::Use(id), .. }] = self.definition.steps
            && let Some(used) = self.context.used(table, id)
        {
            read(used.definition().when);
            reads_target |= matches!(used.kind(), MoveOrSpell::Move(it) if it.action().holds > 0);
        }
        given.is_empty() && self.most_targets(table) != Some(0) && reads_target
    }

    /// Refuses targets that it is not for. An area only passes over those out of reach.
    #[inline]
    pub(super) fn ensure_aim(&self, table: &Table, is_borrowed: bool) -> Result<(), Refusal> {
        let (context, actor) = (&self.context, &table.combatants[self.context.actor]);
        if context.options.lifts_limits() {
            return Ok(());
        }
        for target in context.named.iter().map(|at| &table.combatants[*at]) {
            if let Some((who, why)) = actor.barrier_to(target)
                && self.most_targets(table).is_some()
            {
                let (actor, target, who) = (&actor.name, &target.name, &who.name);
                return Err(Refusal::Limited(format!(
                    "{actor} cannot reach {target} ({who}: {why})"
                )));
            }
        }
        if context.options.cleave
            && let Some((_, first)) = actor.cleave()
            && context.named.iter().any(|at| table.combatants[*at].id == *first)
        {
            return Err(Refusal::NotNow {
                who: actor.name.clone(),
                rule: "must cleave into a second creature",
            });
        }
        let it = match self.source.kind() {
            MoveOrSpell::Move(it) => it,
            MoveOrSpell::Spell(known) if known.spell.sight => return self.ensure_seen(table),
            MoveOrSpell::Spell(_) => return Ok(()),
        };
        let action = it.action();
        let only_uses = matches!(action.steps[..], [Guarded { what: Step::Use(_), .. }]);
        if action.when.is_empty() && action.holds == 0 && !only_uses {
            return Ok(());
        }
        self.ensure_suits(table, it, is_borrowed)?;
        let [Guarded { what: Step::Use(id), .. }] = &action.steps[..] else { return Ok(()) };
        let used = context.used(table, id);
        match used.as_ref().map(|source| (source, source.kind())) {
            Some((source, MoveOrSpell::Move(it))) => {
                let mut plan = ActionPlan::draft(table, context.actor, source, context.options);
                plan.context.named.clone_from(&context.named);
                plan.ensure_suits(table, it, true)
            }
            _ => Ok(()),
        }
    }

    fn ensure_seen(&self, table: &Table) -> Result<(), Refusal> {
        let (caster, spell) = (&table.combatants[self.context.actor], self.context.name);
        let mut targets = self.context.named.iter().map(|at| &table.combatants[*at]);
        targets.find(|it| it.id != caster.id && !caster.sees(it)).map_or(Ok(()), |target| {
            let (caster, target) = (&caster.name, &target.name);
            Err(Refusal::Limited(format!(
                "{spell} needs sight of {target}, whom {caster} cannot see"
            )))
        })
    }

    /// An action that another uses is held to its guard only if it says what that `needs`.
    #[inline(never)]
    fn ensure_suits(&self, table: &Table, it: &Move, is_borrowed: bool) -> Result<(), Refusal> {
        let (context, action) = (&self.context, it.action());
        let actor = &table.combatants[context.actor];
        let is_waived = is_borrowed && action.needs.is_empty();
        let suits = |at: Option<At>| {
            is_waived
                || Viewpoint { is_lenient: true, ..context.viewpoint(table, at) }
                    .holds(&action.when, &context.situation)
        };
        if !context.named.iter().all(|at| suits(Some(*at)))
            || (context.named.is_empty() && !suits(None))
        {
            return Err(match action.needs.as_str() {
                "" => Refusal::Limited(format!(
                    "{} does not meet that action's requirements",
                    actor.name
                )),
                needs => Refusal::Limited(format!("{} needs {needs}", it.name)),
            });
        }
        let is_held = |other: &&Combatant| {
            let mut chips = other.chips.iter().filter(|chip| chip.source == Some(actor.id));
            !other.life.is_dead()
                && other.id != actor.id
                && chips.any(|chip| chip.origin == it.name)
        };
        let is_full = action.holds > 0
            && table.combatants.iter().filter(is_held).count() >= action.holds.into();
        if is_full && !context.named.iter().all(|at| is_held(&&table.combatants[*at])) {
            let held: Vec<_> =
                table.combatants.iter().filter(is_held).map(|it| &*it.name).collect();
            let (who, what, held) = (&actor.name, &it.name, held.join(" and "));
            return Err(Refusal::Limited(format!(
                "{who}'s {what} is taken up with {held}, until it lets go"
            )));
        }
        Ok(())
    }
}
