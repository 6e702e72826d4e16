//! Paying for an action, announcing it, and letting others answer it before its steps run.

use super::action_source::{ActionDefinition, ActionSource, MoveOrSpell};
use super::compound::MULTIATTACK;
use super::context::{ActionContext, StepTargets, Target};
use super::economy::{Payment, SLOT_SPELL};
use super::plan::ActionPlan;
use super::request::ActionRequest;
use crate::combatant::{Budget, Concentration, Serial};
use crate::command::Command;
use crate::content::{AttackKind, Cost, Due, Guarded, Modifier, Moment, Procedures, Step, Tag};
use crate::derived::{Concern, Situation};
use crate::event::{Event, Spared};
use crate::play::effects::{Cue, TriggerResult};
use crate::play::unused::Setting;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::{Id, Property, Set, Span, Unit};

impl Play<'_> {
    pub(in crate::play) fn take_action(&mut self, command: &Command) -> Done {
        let request = match (ActionRequest::read(self.table, self.shelves(), command), command) {
            (Ok(request), _) => request,
            (Err(_), Command::Use { who, action, targets, options })
                if action.as_str() == MULTIATTACK =>
            {
                return self.multiattack(*who, targets, options);
            }
            (Err(_), Command::Attack { who, target, weapon, options })
                if weapon.as_str() == MULTIATTACK =>
            {
                return self.multiattack(*who, &[*target], options);
            }
            (Err(refusal), _) => return Err(refusal.into()),
        };
        if request.borrows_turn(self.table) {
            return self.lend_turn(request.actor, |play| play.take_action(command));
        }
        if matches!(command, Command::Cast { .. }) && request.fills_zone(self[request.actor].id) {
            return self.cast_zone(request);
        }
        self.carry_out(&request)
    }

    #[inline]
    pub(super) fn carry_out(&mut self, request: &ActionRequest<'_>) -> Done {
        let mut plan =
            ActionPlan::draft(self.table, request.actor, &request.source, request.options);
        match plan.check_request(self.table, self.shelves(), request.targets, true) {
            Ok(()) => self.perform(&mut plan),
            Err(spent @ Refusal::Spent { cost: Cost::Attack, .. }) => {
                self.bonus_attack(request, spent)
            }
            Err(refusal) => Err(refusal.into()),
        }
    }

    pub(in crate::play) fn perform(&mut self, plan: &mut ActionPlan<'_>) -> Done {
        let slots = plan.price.slot.map(|_| {
            let spent = &self[plan.context.actor].spent;
            (spent.slots, spent.pact)
        });
        self.pay_for(plan);
        if self.listens {
            self.note_action(plan.context.actor, plan.definition.name, plan.source.chip());
            self.announce(plan);
            self.heed(plan.settings());
            self.ask_for_dc(plan)?;
        }
        let (context, definition, is_spell) =
            (&mut plan.context, &plan.definition, plan.source.is_spell());
        if is_spell && let Some(answer) = self.countered(context)? {
            if let Some((slots, pact)) = slots.filter(|_| answer.spares_slot) {
                let mut caster = self.change(context.actor);
                (caster.spent.slots, caster.spent.pact) = (slots, pact);
                caster.budget.once.retain(|mark| mark.as_str() != SLOT_SPELL);
                drop(caster);
                self.note(context.actor, context.name, "its slot is not spent");
            }
            return self.after_casting(
                context.actor,
                context.name,
                context.situation,
                context.cast,
                &[],
            );
        }
        if let Some(duration) = plan.concentration {
            let rounds_left =
                duration.rounds().filter(|_| !matches!(duration, Span::Timed(_, Unit::Day)));
            (context.cast, context.sustained) = (None, true);
            let (cast, spell) = (context.cast(self.table), definition.name.clone());
            // Whoever is given a potion concentrates on it, and learns nothing of a hidden giver's.
            let drinker = context.named.first().filter(|_| plan.source.is_consumable());
            let keeper = drinker.copied().unwrap_or(context.actor);
            let is_unseen = keeper != context.actor && self[context.actor].hidden;
            let (level, secret) = (context.power.slot, self.secrets.is_secret || is_unseen);
            let can_empty = plan.source.can_empty();
            self.concentrate(
                keeper,
                Concentration {
                    cast,
                    spell,
                    level,
                    rounds_left,
                    secret,
                    by_hand: false,
                    can_empty,
                },
            )?;
        }

        let mut targets = StepTargets::new();
        for (index, &at) in context.named.iter().enumerate() {
            if !context.named[..index].contains(&at)
                && (plan.is_trigger || self.reaches(context, definition, at)?)
            {
                targets.push(Target::from(at));
            }
        }
        self.run(context, definition.steps, &targets)?;
        if self.listens && plan.is_trigger {
            self.explain_ending(context, plan.source);
        }
        if plan.concentration.is_some_and(|duration| duration.rounds() == Some(1)) {
            self.await_next_turn(context.actor);
        }
        self.settle()?;
        if is_spell {
            self.after_casting(
                context.actor,
                context.name,
                context.situation,
                context.cast,
                &targets,
            )?;
        }
        Ok(())
    }

    /// A trigger that has just ended its own chip gives its summary as the reason.
    #[cold]
    fn explain_ending(&mut self, context: &ActionContext<'_>, source: &ActionSource) {
        if let (MoveOrSpell::Move(it), Some(chip)) = (source.kind(), context.chip)
            && !it.action().summary.is_empty()
            && it.action().on.is_disjoint(Moment::Ends | Moment::Expires)
            && self[context.actor].chip(Some(chip)).is_none()
        {
            self.note(context.actor, context.name, &it.action().summary);
        }
    }

    /// A spell that is countered has still been cast.
    #[inline]
    pub(super) fn after_casting(
        &mut self,
        caster: At,
        cause: &str,
        situation: Situation<'_>,
        cast: Option<Serial>,
        reached: &[Target],
    ) -> Done {
        if !self.awaits(caster, Moment::Casts) {
            return Ok(());
        }
        let mut reached = reached.iter().map(|target| target.at);
        let foe = reached.find(|at| self[*at].side != self[caster].side);
        self.fire(caster, &Cue { cause, cast, ..Cue::new(Moment::Casts, foe, situation) }).map(drop)
    }

    fn pay_for(&mut self, plan: &mut ActionPlan<'_>) {
        if let (Some(triggered), MoveOrSpell::Move(it)) =
            (&mut plan.context.triggered, plan.source.kind())
            && it.action().refunds
        {
            let own = it.action().is_limited().then_some((&it.id, 1));
            triggered.refund = plan.price.pool.or(own).map(|(pool, amount)| (pool.clone(), amount));
        }
        let (at, price) = (plan.context.actor, &plan.price);
        let in_fight = self.table.fight().is_some();
        let procedures = self.table.procedures();
        let (active, named) = (self.table.active().map(|it| it.id), &plan.context.named);
        let is_on_active = named.is_empty() || named.iter().any(|at| Some(self[*at].id) == active);
        let is_own_turn = active == Some(self[at].id);
        self.change_budget(at, |budget| plan.spend_turn(procedures, is_own_turn, budget));
        if let Some(level) = price.slot {
            self.change(at).spend_slot(level);
        }
        let surcharge = price.surcharge.as_ref().map(|(pool, amount)| (pool, *amount));
        for (pool, amount) in price.pool.into_iter().chain(surcharge) {
            self.spend_uses(at, pool, amount);
        }
        if let MoveOrSpell::Move(it) = plan.source.kind() {
            let action = it.action();
            // A zone that is applied to someone else is still due on the one whose turn it is.
            let was_due = action
                .due
                .is_some_and(|due| !matches!(due, Due::OtherTurn | Due::AllyTurn) || is_on_active);
            if (action.once_per_turn || was_due)
                && in_fight
                && !self[at].budget.once.contains(&it.id)
            {
                self.change_budget(at, |budget| budget.once.push(it.id.clone()));
            }
            if action.is_limited() {
                match self[at].chips.iter().position(|chip| Some(chip.id) == it.chip) {
                    Some(index) => {
                        let chip = &mut self.change(at).chips[index];
                        chip.used = chip.used.saturating_add(1);
                    }
                    None => self.spend_uses(at, &it.id, 1),
                }
            }
            if let Some(ammunition) = it.arms.as_ref().and_then(|arms| arms.ammunition.as_ref()) {
                self.spend_ammunition(at, ammunition);
            }
            if plan.source.is_consumable() {
                self.change(at).inventory.take(&it.id, 1);
            }
        }
        if let Some(component) = &price.component {
            self.use_up(at, component, 1);
        }
    }

    /// An attack speaks for itself, and so does a trigger that nobody chose.
    #[cold]
    fn announce(&mut self, plan: &ActionPlan<'_>) {
        let (context, definition) = (&plan.context, &plan.definition);
        let (who, name) = (self.who(context.actor), definition.name.clone());
        let other = context.other.filter(|_| plan.source.acts_on_other());
        let named = if plan.is_trigger { other.as_slice() } else { &context.named };
        let own_only = definition.targets == Some(&crate::content::Targets::Own);
        let mut targets: Vec<_> =
            named.iter().filter(|_| !own_only).map(|at| self.who(*at)).collect();
        targets.dedup();
        let only_attacks = definition.steps.iter().all(|step| matches!(step.what, Step::Attack(_)));
        let event = match plan.source.kind() {
            MoveOrSpell::Spell(_) => Event::Cast {
                who,
                spell: name,
                level: context.power.slot,
                ritual: context.options.ritual,
                targets,
            },
            MoveOrSpell::Move(_) if plan.source.is_consumable() => {
                Event::Drank { to: targets.pop().unwrap_or(who.clone()), who, item: name }
            }
            MoveOrSpell::Move(_) if only_attacks && !definition.steps.is_empty() => return,
            MoveOrSpell::Move(_) if plan.is_trigger && !definition.is_optional() => return,
            MoveOrSpell::Move(_) => Event::Used { who, action: name, targets },
        };
        self.host.report(event);
    }

    /// A spell that is not on its caster's sheet may need a DC that only the table knows.
    #[cold]
    fn ask_for_dc(&mut self, plan: &mut ActionPlan<'_>) -> Done {
        let context = &plan.context;
        let is_unknown = context.must_be_called && context.power.dc == 0;
        let is_called = |at: &At| self.host.calls_save_of(&self[*at]);
        if is_unknown
            && plan.definition.has_step(|step| matches!(step, Step::Save(_)))
            && !(context.is_instant && context.named.iter().all(is_called))
        {
            plan.context.power.dc =
                self.ask_number(context.actor, "spell save DC", context.name)?;
        }
        Ok(())
    }

    /// The answer that stops a spell, if anyone has one.
    fn countered(&mut self, context: &ActionContext<'_>) -> Done<Option<TriggerResult>> {
        if context.changes.unseen {
            return Ok(None);
        }
        for watcher in self.table.watchers(context.actor, Moment::SeesCast) {
            let answer = self.fire(watcher, &context.cue(Moment::SeesCast, Some(context.actor)))?;
            if answer.cancelled.is_some() {
                self.tell(|play| Event::Countered {
                    who: play.who(context.actor),
                    spell: context.name.clone(),
                    by: play.who(watcher),
                });
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// Whether the action gets to a target, who may first answer a harmful spell. An attack is
    /// answered ray by ray.
    #[inline]
    fn reaches(
        &mut self,
        context: &ActionContext<'_>,
        definition: &ActionDefinition<'_>,
        at: At,
    ) -> Done<bool> {
        let mut spared = context.spares(self.table, definition, at);
        if spared.is_none()
            && context.situation.tags.contains(Tag::Spell)
            && self.awaits(at, Moment::Targeted)
        {
            let steps = || definition.steps.iter().map(|step| &step.what);
            if steps().any(Step::is_harmful) && !steps().any(|step| matches!(step, Step::Attack(_)))
            {
                let cancelled =
                    self.fire(at, &context.cue(Moment::Targeted, Some(context.actor)))?.cancelled;
                spared = cancelled
                    .map(Spared::Blocked)
                    .or_else(|| context.spares(self.table, definition, at));
            }
        }
        Ok(spared.map(|why| self.spare(at, context.name, why)).is_none())
    }
}

impl ActionPlan<'_> {
    /// Takes its price from the turn, and notes what that opens or rules out.
    #[inline]
    pub(super) fn spend_turn(
        &self,
        procedures: &Procedures,
        is_own_turn: bool,
        budget: &mut Budget,
    ) {
        let (price, id) = (&self.price, self.definition.id);
        price.turn.take_from(budget, id);
        if let [Guarded { what: Step::Attack(attack), .. }, ..] = self.definition.steps
            && price.turn.is_attack()
        {
            let is_light =
                self.context.arms.is_none_or(|it| it.properties.contains(Property::Light));
            budget.attacked_lightly |= is_light && attack.kind != AttackKind::Ranged;
            budget.attacked_with |= attack.tags;
            if is_light
                && procedures.off_hand_needs_second_weapon
                && !budget.light_weapons.contains(id)
            {
                budget.light_weapons.push(id.clone());
            }
        }
        if let MoveOrSpell::Spell(known) = self.source.kind() {
            let counts = price.slot.is_some() || !procedures.one_slot_a_turn;
            budget.bonus_spell |= counts && price.turn == Payment::Bonus;
            if procedures.one_slot_a_turn && price.slot.is_some() && price.turn != Payment::Nothing
            {
                budget.once.push(Id::new(SLOT_SPELL));
            }
            budget.levelled_spell |=
                counts && price.turn.is_for_major_spell(known.spell.level, is_own_turn);
        }
    }

    /// The options that bear on it whatever its rolls come to.
    fn settings(&self) -> Set<Setting> {
        let (definition, is_spell) = (&self.definition, self.source.is_spell());
        let summons = definition.has_step(|step| matches!(step, Step::Summon(_)));
        let is_upcast = self.context.options.level == Some(self.context.power.slot);
        let spends = matches!(self.source.kind(), MoveOrSpell::Move(it) if it.action().spend.as_ref().is_some_and(|it| it.any));
        let all = [
            (Setting::Reaction | Setting::Free | Setting::Magical, true),
            (Setting::Ritual | Setting::IgnoreArmor | Setting::IgnoreComponents, is_spell),
            (Setting::Level.into(), is_upcast),
            (
                Setting::Choice.into(),
                !definition.choices.is_empty()
                    || definition.has_step(|it| matches!(it, Step::Cure(_))),
            ),
            (Setting::Amount.into(), summons || spends),
            (
                Setting::Summon.into(),
                summons || definition.has_step(|it| matches!(it, Step::Transform(_))),
            ),
            (Setting::Dc.into(), definition.has_step(|step| matches!(step, Step::Save(_)))),
        ];
        all.into_iter().filter(|(_, bears)| *bears).flat_map(|(settings, _)| settings).collect()
    }
}

impl<'a> ActionContext<'a> {
    pub(super) fn cue(&self, moment: Moment, other: Option<At>) -> Cue<'a> {
        Cue { cause: self.name, ..Cue::new(moment, other, self.situation) }
    }

    /// Why the whole action does nothing to a target.
    #[inline]
    pub(super) fn spares(
        &self,
        table: &Table,
        definition: &ActionDefinition<'_>,
        at: At,
    ) -> Option<Spared> {
        if definition.affects.is_some_and(|traits| !self.viewpoint(table, Some(at)).affects(traits))
        {
            return Some(Spared::Unsuited);
        }
        let barrier = table.combatants[self.actor].barrier_to(&table.combatants[at]);
        if let Some((_, why)) = barrier.filter(|_| self.minds_barriers) {
            return Some(Spared::Blocked(why.clone()));
        }
        let mut blocker = None;
        if self.situation.tags.contains(Tag::Spell) {
            let caster = Some(&table.combatants[self.actor]);
            // A zone is kept on its caster, whose ward against that spell does not stop the casting.
            let is_own =
                definition.targets == Some(&crate::content::Targets::Own) && at == self.actor;
            table.combatants[at].fold(Concern::Blocks, &self.situation, caster, |held, modifier| {
                if matches!(modifier, Modifier::Blocks(spells) if spells.is_empty() || (!is_own && spells.contains(definition.id))) {
                    blocker.get_or_insert_with(|| Spared::Blocked(held.name.clone()));
                }
            });
        }
        blocker
    }
}
