//! Playing one turn.

use rollwright_rules::content::{Cost, Due, Rule};
use rollwright_rules::words::{Condition, Name, Word};
use rollwright_rules::{CombatantId, Command, Options};

use super::Arena;
use super::choice::{Actor, Choice};
use crate::playbook::Play;
use crate::tactics::Tactics;

impl Arena<'_> {
    #[inline]
    fn actor(&self, id: CombatantId) -> Option<Actor> {
        let index = self.table.combatants().binary_search_by_key(&id, |it| it.id).ok()?;
        let tactics = self.host.tactics(self.table.combatants()[index].side);
        Some(Actor { id, kind: self.playbooks.kind(&self.table, index), tactics })
    }

    pub(super) fn take_turn(&mut self, id: CombatantId, lair: bool) -> Option<()> {
        let actor = self.actor(id)?;
        if lair {
            return self.play_best(actor, |play| play.cost == Cost::Lair);
        }
        if self.has_interludes {
            self.suffer_zones(actor);
        }
        let it = self.table.combatant(id)?;
        if it.life.is_dying() {
            if !it.budget.death_save {
                self.execute(&Command::DeathSave { who: id, options: Options::default() });
            }
            return None;
        }
        if it.conditions().contains(Condition::Prone) && !it.follows(Rule::SpeedZero) {
            self.execute(&Command::RemoveChip {
                who: vec![id],
                name: Name::new_static(Condition::Prone.label()),
                chip: None,
            });
        }
        if actor.tactics == Tactics::Careless
            || self.worthwhile[actor.kind].len() <= 1 && self.is_simple(actor)
        {
            let choice = self.aim(actor, self.playbooks.books[actor.kind].mainstay?);
            return self.play_action(actor, &choice);
        }
        self.play_best(actor, |play| {
            play.cost == Cost::Free && !play.surges && play.due != Some(Due::OtherTurn)
        });
        self.spend_actions(actor)
    }

    fn is_simple(&self, actor: Actor) -> bool {
        self.worthwhile[actor.kind].first().copied() == self.playbooks.books[actor.kind].mainstay
    }

    /// A bonus action that prepares the action goes first, and one that needs it goes last.
    fn spend_actions(&mut self, actor: Actor) -> Option<()> {
        let budget = &self.table.combatant(actor.id)?.budget;
        let (has_action, has_bonus, bonus_spell) =
            (budget.actions_left() > 0, !budget.bonus_action, budget.bonus_spell);
        let is_levelled = |play: &Play| play.spell.is_some_and(|level| level > 0);
        let mut action = self.best(actor, |play| {
            has_action && play.is_action() && !(bonus_spell && is_levelled(play))
        });
        let early = self.best(actor, |play| {
            has_bonus && play.cost == Cost::Bonus && (play.spell.is_some() || !is_attack(play))
        });
        if let Some(early) = early {
            let plays = &self.playbooks.books[actor.kind].plays;
            let clashes = plays[early.play].spell.is_some()
                && action.as_ref().is_some_and(|it| is_levelled(&plays[it.play]));
            let lesser = if clashes {
                self.best(actor, |play| play.is_action() && !is_levelled(play))
            } else {
                None
            };
            let gain = |choice: &Option<Choice>| choice.as_ref().map_or(0.0, |it| it.gain);
            if !clashes || early.gain + gain(&lesser) > gain(&action) {
                self.play(actor, &early);
                // What the bonus action did may have changed who is worth aiming at.
                action = if clashes { lesser } else { action }.map(|it| self.aim(actor, it.play));
            }
        }
        if let Some(action) = action {
            self.play_action(actor, &action);
        }
        let (plays, user) =
            (&self.playbooks.books[actor.kind].plays, self.table.combatant(actor.id)?);
        let surge = self.worthwhile[actor.kind]
            .iter()
            .find(|it| plays[**it].surges && plays[**it].is_affordable(user));
        if let Some(&surge) = surge
            && let Some(second) = self.best(actor, Play::is_action)
            && self.play(
                actor,
                &Choice { play: surge, gain: 0.0, targets: [actor.id].into_iter().collect() },
            )
        {
            self.play_action(actor, &second);
        }
        let budget = &self.table.combatant(actor.id)?.budget;
        let (has_bonus, may_cast) = (!budget.bonus_action, !budget.levelled_spell);
        self.play_best(actor, |play| {
            has_bonus && play.cost == Cost::Bonus && (may_cast || play.spell.is_none())
        })
    }

    /// An action with the attacks that follow it, each aimed afresh.
    fn play_action(&mut self, actor: Actor, choice: &Choice) -> Option<()> {
        self.play(actor, choice);
        for turn in 0..self.playbooks.books[actor.kind].plays[choice.play].follow_ups.len() {
            let next = self
                .aim(actor, self.playbooks.books[actor.kind].plays[choice.play].follow_ups[turn]);
            self.play(actor, &next);
        }
        let user = self.table.combatant(actor.id)?;
        if user.follows(Rule::ExtraSwing) && !user.budget.extra_swing {
            let extra = self.aim(actor, self.playbooks.books[actor.kind].mainstay?);
            self.play(actor, &extra);
        }
        Some(())
    }

    fn play_best(&mut self, actor: Actor, fits: impl Fn(&Play) -> bool) -> Option<()> {
        let choice = self.best(actor, |play| play.due != Some(Due::Death) && fits(play))?;
        self.play(actor, &choice).then_some(())
    }

    /// Says whether the engine allowed it.
    fn play(&mut self, actor: Actor, choice: &Choice) -> bool {
        if choice.targets.is_empty() {
            return false;
        }
        let ticks = &self.playbooks.books[actor.kind].ticks;
        let thinks = actor.tactics != Tactics::Careless;
        let flanks = thinks && !ticks.0.is_empty() && self.has_ally_in_front(actor.id);
        let charges = thinks && self.table.fight().is_some_and(|fight| fight.round == 1);
        let book = &mut self.playbooks.books[actor.kind];
        let play = &mut book.plays[choice.play];
        let Some(options) = play.point(actor.id, &choice.targets) else { return false };
        options.ticks.clear();
        if flanks {
            options.ticks.extend_from_slice(&book.ticks.0);
        }
        if charges {
            options.ticks.extend_from_slice(&book.ticks.1);
        }
        let allowed =
            rollwright_rules::execute(self.library, &mut self.table, &play.command, &mut self.host)
                .is_ok();
        self.used[actor.kind][choice.play] |= allowed;
        allowed
    }

    fn has_ally_in_front(&self, id: CombatantId) -> bool {
        let side = self.table.combatant(id).map(|it| it.side);
        self.table.combatants().iter().enumerate().any(|(at, it)| {
            Some(it.side) == side
                && it.id != id
                && it.can_act()
                && self.playbooks.books[self.playbooks.kind(&self.table, at)].in_front
        })
    }

    /// Whoever fights in the front rank starts its turn inside its foes' zones and auras.
    fn suffer_zones(&mut self, victim: Actor) {
        let side = self.table.combatant(victim.id).map(|it| it.side);
        if !self.playbooks.books[victim.kind].in_front {
            return;
        }
        self.each_interlude(
            |play| play.due == Some(Due::OtherTurn),
            |arena, actor, index| {
                if arena
                    .table
                    .combatant(actor.id)
                    .is_some_and(|it| Some(it.side) != side && !it.life.is_dead())
                {
                    arena.play(
                        actor,
                        &Choice {
                            play: index,
                            gain: 0.0,
                            targets: [victim.id].into_iter().collect(),
                        },
                    );
                }
            },
        );
    }

    /// What follows anyone's turn: death bursts, then legendary actions.
    pub(super) fn after_turn(&mut self, ended: CombatantId) {
        self.each_interlude(
            |play| play.due == Some(Due::Death),
            |arena, actor, index| {
                if arena.table.combatant(actor.id).is_some_and(|it| it.life.is_dead())
                    && !arena.burst.contains(&actor.id)
                {
                    arena.burst.push(actor.id);
                    let choice = arena.aim(Actor { tactics: Tactics::Careless, ..actor }, index);
                    arena.play(actor, &choice);
                }
            },
        );
        for at in 0..self.table.combatants().len() {
            let Some(it) =
                self.table.combatants().get(at).filter(|it| it.id != ended && it.can_act())
            else {
                continue;
            };
            let left = it.legendary_left();
            if let Some(actor) = self.actor(it.id).filter(|_| left > 0) {
                self.play_best(
                    actor,
                    |play| matches!(play.cost, Cost::Legendary(count) if count <= left),
                );
            }
        }
    }

    /// Calls `play` on everyone's affordable plays that `is_due` picks.
    fn each_interlude(
        &mut self,
        is_due: impl Fn(&Play) -> bool,
        play: impl Fn(&mut Self, Actor, usize),
    ) {
        for at in 0..self.table.combatants().len() {
            let Some(it) = self.table.combatants().get(at) else { continue };
            let kind = self.playbooks.kind(&self.table, at);
            let plays = &self.playbooks.books[kind].plays;
            if let Some(&index) = self.worthwhile[kind]
                .iter()
                .find(|index| is_due(&plays[**index]) && plays[**index].is_affordable(it))
            {
                play(self, Actor { id: it.id, kind, tactics: self.host.tactics(it.side) }, index);
            }
        }
    }
}

fn is_attack(play: &Play) -> bool {
    play.worth.iter().any(|worth| worth.damage > 0.0)
}
