//! Paying for an action, announcing it, and letting others answer it before its steps run.

use super::act::{Act, Aim, Aims};
use super::economy::Payment;
use super::intent::Intent;
use super::means::{Order, Script};
use super::series::MULTIATTACK;
use crate::combatant::Concentration;
use crate::command::Command;
use crate::content::{Cost, Due, Modifier, Moment, Rule, Step, Tag};
use crate::derived::Concern;
use crate::event::{Event, Spared};
use crate::play::effects::Cue;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::{Span, Unit};

impl Play<'_> {
    pub(in crate::play) fn act(&mut self, command: &Command) -> Done {
        let order = match (Order::read(self.table, self.shelves(), command), command) {
            (Ok(order), _) => order,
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
        if matches!(command, Command::Cast { .. }) && order.fills_zone(self[order.actor].id) {
            return self.cast_zone(order);
        }
        self.obey(&order)
    }

    #[inline]
    pub(super) fn obey(&mut self, order: &Order<'_>) -> Done {
        let mut intent = Intent::draft(self.table, order.actor, &order.means, order.options);
        match intent.check_order(self.table, self.shelves(), order.targets, true) {
            Ok(()) => self.perform(&mut intent),
            Err(spent @ Refusal::Spent { cost: Cost::Attack, .. }) => {
                self.bonus_attack(order, spent)
            }
            Err(refusal) => Err(refusal.into()),
        }
    }

    pub(in crate::play) fn perform(&mut self, intent: &mut Intent<'_>) -> Done {
        self.pay_for(intent);
        if self.listens {
            self.announce(intent);
        }
        let (act, script, is_spell) =
            (&mut intent.act, &intent.script, intent.means.kind().is_err());
        if is_spell && self.is_countered(act)? {
            return Ok(());
        }
        if let Some(duration) = intent.concentration {
            let rounds_left =
                duration.rounds().filter(|_| !matches!(duration, Span::Timed(_, Unit::Day)));
            (act.cast, act.sustained) = (None, true);
            let (cast, spell) = (act.cast(self.table), script.name.clone());
            self.concentrate(
                act.actor,
                Concentration { cast, spell, level: act.power.slot, rounds_left },
            )?;
        }

        let mut aims = Aims::new();
        for (index, &at) in act.aimed_at.iter().enumerate() {
            if !act.aimed_at[..index].contains(&at)
                && (intent.is_trigger || self.reaches(act, script, at)?)
            {
                aims.push(Aim::from(at));
            }
        }
        self.run(act, script.steps, &aims)?;
        self.settle()?;
        if is_spell && self.awaits(act.actor, Moment::Casts) {
            let foe =
                aims.iter().map(|aim| aim.at).find(|at| self[*at].side != self[act.actor].side);
            self.fire(act.actor, &Cue { cast: act.cast, ..act.cue(Moment::Casts, foe) })?;
        }
        Ok(())
    }

    fn pay_for(&mut self, intent: &Intent<'_>) {
        let (at, price) = (intent.act.actor, &intent.price);
        let in_fight = self.table.fight().is_some();
        let (active, named) = (self.table.active().map(|it| it.id), &intent.act.aimed_at);
        let is_on_active = named.is_empty() || named.iter().any(|at| Some(self[*at].id) == active);
        let actor = &mut self[at];
        actor.pay(price.turn, intent.script.id);
        if let Some(level) = price.slot {
            actor.spend_slot(level);
        }
        if let Some((pool, amount)) = price.pool {
            actor.set_uses_left(pool, actor.uses(pool).left.saturating_sub(amount));
        }
        match intent.means.kind() {
            Err(known) => {
                actor.budget.bonus_spell |= price.turn == Payment::Bonus;
                actor.budget.levelled_spell |=
                    price.turn == Payment::Action && known.spell.level > 0;
            }
            Ok(it) => {
                let action = it.action();
                // A zone that is applied to someone else is still due on the one whose turn it is.
                let was_due = action.due.is_some_and(|due| due != Due::OtherTurn || is_on_active);
                if (action.once_per_turn || was_due)
                    && in_fight
                    && !actor.budget.once.contains(&it.id)
                {
                    actor.budget.once.push(it.id.clone());
                }
                if action.is_limited() {
                    match actor.chips.iter_mut().find(|chip| Some(chip.id) == it.chip) {
                        Some(chip) => chip.used = chip.used.saturating_add(1),
                        None => {
                            actor.set_uses_left(&it.id, actor.uses(&it.id).left.saturating_sub(1))
                        }
                    }
                }
                if let Some(ammunition) = it.arms.as_ref().and_then(|arms| arms.ammunition.as_ref())
                {
                    self.spend_ammunition(at, ammunition);
                }
                if intent.means.is_consumable() {
                    self[at].inventory.take(&it.id, 1);
                }
            }
        }
        if let Some(component) = &price.component {
            self.use_up(at, component, 1);
        }
    }

    /// An attack speaks for itself, and so does a trigger that nobody chose.
    #[cold]
    fn announce(&mut self, intent: &Intent<'_>) {
        let (act, script) = (&intent.act, &intent.script);
        let (who, name) = (self.who(act.actor), script.name.clone());
        let other = act.other.filter(|_| intent.means.acts_on_other());
        let named = if intent.is_trigger { other.as_slice() } else { &act.aimed_at };
        let own_only = script.targets == Some(&crate::content::Targets::Own);
        let mut targets: Vec<_> =
            named.iter().filter(|_| !own_only).map(|at| self.who(*at)).collect();
        targets.dedup();
        let only_attacks = script.steps.iter().all(|step| matches!(step.what, Step::Attack(_)));
        let event = match intent.means.kind() {
            Err(_) => Event::Cast {
                who,
                spell: name,
                level: act.power.slot,
                ritual: act.options.ritual,
                targets,
            },
            Ok(_) if intent.means.is_consumable() => {
                Event::Drank { to: targets.pop().unwrap_or(who.clone()), who, item: name }
            }
            Ok(_) if only_attacks && !script.steps.is_empty() => return,
            Ok(_) if intent.is_trigger && !script.asks && script.cost != Cost::Reaction => return,
            Ok(_) => Event::Used { who, action: name, targets },
        };
        self.host.report(event);
    }

    fn is_countered(&mut self, act: &Act<'_>) -> Done<bool> {
        if self[act.actor].follows(Rule::Subtle) {
            return Ok(false);
        }
        for watcher in self.watchers(act.actor, Moment::SeesCast) {
            if self.fire(watcher, &act.cue(Moment::SeesCast, Some(act.actor)))?.cancelled.is_some()
            {
                self.tell(|play| Event::Countered {
                    who: play.who(act.actor),
                    spell: act.name.clone(),
                    by: play.who(watcher),
                });
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the action gets to a target, who may first answer a harmful spell. An attack is
    /// answered ray by ray.
    #[inline]
    fn reaches(&mut self, act: &Act<'_>, script: &Script<'_>, at: At) -> Done<bool> {
        let mut spared = act.spares(self.table, script, at);
        if spared.is_none()
            && act.situation.tags.contains(Tag::Spell)
            && self.awaits(at, Moment::Targeted)
        {
            let steps = || script.steps.iter().map(|step| &step.what);
            if steps().any(Step::is_harmful) && !steps().any(|step| matches!(step, Step::Attack(_)))
            {
                let cancelled =
                    self.fire(at, &act.cue(Moment::Targeted, Some(act.actor)))?.cancelled;
                spared =
                    cancelled.map(Spared::Blocked).or_else(|| act.spares(self.table, script, at));
            }
        }
        Ok(spared.map(|why| self.spare(at, act.name, why)).is_none())
    }
}

impl<'a> Act<'a> {
    pub(super) fn cue(&self, moment: Moment, other: Option<At>) -> Cue<'a> {
        Cue { cause: self.name, ..Cue::new(moment, other, self.situation) }
    }

    /// Why the whole action does nothing to a target.
    #[inline(always)]
    pub(super) fn spares(&self, table: &Table, script: &Script<'_>, at: At) -> Option<Spared> {
        if script.affects.is_some_and(|traits| !self.viewpoint(table, Some(at)).affects(traits)) {
            return Some(Spared::Unsuited);
        }
        let mut blocker = None;
        if self.situation.tags.contains(Tag::Spell) {
            let caster = Some(&table.combatants[self.actor]);
            // A zone is kept on its caster, whose ward against that spell does not stop the casting.
            let is_own = script.targets == Some(&crate::content::Targets::Own) && at == self.actor;
            table.combatants[at].fold(Concern::Blocks, &self.situation, caster, |held, modifier| {
                if matches!(modifier, Modifier::Blocks(spells) if spells.is_empty() || (!is_own && spells.contains(script.id))) {
                    blocker.get_or_insert_with(|| Spared::Blocked(held.name.clone()));
                }
            });
        }
        blocker
    }
}
