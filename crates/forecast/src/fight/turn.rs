//! Playing one turn.

use rollwright_rules::content::{Cost, Rule};
use rollwright_rules::words::{Condition, Id, Name, Side, Word};
use rollwright_rules::{Aim, Budget, Combatant, CombatantId, Command, Options, execute};

use super::actor::Actor;
use super::arena::Arena;
use super::candidates::Battlefield;
use super::choice::Choice;
use crate::playbook::{MeantFor, Phase, Play, is_away, is_gone};
use crate::tactics::Tactics;

impl<'a> Arena<'a> {
    #[inline]
    pub(super) fn actor(&self, at: usize, it: &Combatant) -> Actor<'a> {
        let book = &self.playbooks.books[self.playbooks.kind(at, it)];
        Actor { id: it.id, side: it.side, book, tactics: self.host.tactics(it.side) }
    }

    pub(super) fn budget(&self, actor: Actor<'_>) -> Option<&Budget> {
        self.table.combatant(actor.id).map(|it| &it.budget)
    }

    pub(super) fn take_turn(&mut self, id: CombatantId, lair: bool) -> Option<()> {
        let it = self.table.combatant(id)?;
        let actor = self.actor(self.table.combatants().element_offset(it)?, it);
        if lair {
            return self.take_lair_turn(actor);
        }
        if self.has_off_turn_plays && it.life.is_up() {
            self.suffer_zones(actor);
        }
        let mut it = self.table.combatant(id)?;
        if it.life.is_dying() && !it.budget.death_save {
            self.note_dropped();
            self.execute(&Command::DeathSave { who: id, options: Options::default() });
            it = self.table.combatant(id)?;
        }
        if !it.can_act() {
            return None;
        }
        if is_gone(&self.table, it) {
            return None;
        }
        let conditions = it.conditions();
        if conditions.contains(Condition::Prone) && !it.follows(Rule::SpeedZero) {
            let name = Name::new_static(Condition::Prone.label());
            self.execute(&Command::RemoveChip { who: vec![id], name, chip: None });
        }
        match actor.tactics {
            Tactics::Careless if conditions.contains(Condition::Charmed) => {
                let choice = self.choose_targets(actor, actor.book.mainstay()?);
                self.take_action(actor, choice);
                Some(())
            }
            Tactics::Careless => self.attack_at_random(actor),
            _ => self.think(actor),
        }
    }

    /// The mainstay's attacks, each on any standing foe that it is for.
    fn attack_at_random(&mut self, actor: Actor<'a>) -> Option<()> {
        for index in &actor.book.mainstay()?.routine {
            let play = &actor.book.plays[*index];
            if play.hurts() {
                let foe = self.any_foe(actor.side)?;
                if !self.play(actor, play, &[foe]) {
                    // It holds another, or that one is out of reach.
                    self.target_and_play(actor, play);
                }
            }
        }
        Some(())
    }

    fn think(&mut self, mut actor: Actor<'a>) -> Option<()> {
        if (actor.side, actor.tactics) == (Side::Party, Tactics::Sensible) {
            self.take_stock();
        }
        self.recall_the_banished(actor);
        let &Budget { bonus_action, .. } = self.budget(actor)?;
        if self
            .play_best(actor, Phase::Shift, |it| !bonus_action || it.cost == Cost::Free)
            .is_some()
        {
            actor = self.everyone().find(|(it, _)| it.id == actor.id)?.1;
        }
        self.play_best(actor, Phase::Opening, |_| true);
        self.last_target = None;
        let action = self.prepare_action(actor);
        if self.break_free(actor, action.as_ref()).is_none() {
            if action.is_none() {
                self.try_anyway(actor);
            } else if let Some(action) = action.and_then(|it| self.shape_spell(actor, it)) {
                self.take_action(actor, action);
            }
        }
        self.play_best(actor, Phase::Nick, |_| true);
        self.swing_in_haste(actor);
        self.surge(actor);
        let &Budget { bonus_action, levelled_spell, .. } = self.budget(actor)?;
        if !bonus_action && self.play_best(actor, Phase::LateBonus, |_| true).is_none() {
            self.play_best(actor, Phase::EarlyBonus, |it| !(levelled_spell && it.takes_spell_turn));
        }
        self.play_best(actor, Phase::Closing, |_| true)
    }

    /// Attacks a foe who was proof against that when it was weighed. The weapon may be magical by now.
    fn try_anyway(&mut self, actor: Actor<'a>) -> Option<()> {
        let mainstay = actor.book.mainstay().filter(|it| it.is_plain_attack())?;
        for play in mainstay.routine.iter().map(|index| &actor.book.plays[*index]) {
            let foe = Battlefield::of(&self.table, self.playbooks, actor).proof_against(play)?;
            self.play(actor, play, &[foe]).then_some(())?;
        }
        Some(())
    }

    /// Spends the action on an escape, if that gains more than the action would while held.
    fn break_free(&mut self, actor: Actor<'a>, action: Option<&Choice<'a>>) -> Option<()> {
        let chips = self.table.combatant(actor.id)?.chips.iter();
        let mut holds = chips.filter(|chip| chip.effect.escape.is_some());
        let chip = holds.find(|chip| {
            let hold = actor.book.holds.iter().find(|hold| hold.is(chip));
            action.is_none_or(|it| hold.is_some_and(|hold| hold.gain > it.gain * hold.kept))
        })?;
        let command = actor.book.escaping(actor.id, Id::new(&chip.name))?;
        self.execute(&command).then_some(())
    }

    /// With no other foe left, a caster lets go of the spell that keeps one away.
    fn recall_the_banished(&mut self, actor: Actor<'a>) -> Option<()> {
        let cast = self.table.combatant(actor.id)?.concentration.as_ref()?.cast;
        let is_held = |it: &Combatant| it.chips.iter().any(|chip| chip.cast == cast);
        let holds_a_foe =
            self.table.combatants().iter().any(|it| it.side != actor.side && is_held(it));
        (holds_a_foe
            && self.foes_at_hand(actor.side) == 0
            && self.execute(&Command::Drop { who: actor.id }))
        .then_some(())
    }

    /// Picks the action, after taking a bonus action that is worth more than it rules out: a bonus
    /// action attack, and for a spell any other spell but a cantrip.
    fn prepare_action(&mut self, actor: Actor<'a>) -> Option<Choice<'a>> {
        let budget = self.budget(actor)?;
        let (has_action, has_bonus) = (budget.actions_left() > 0, !budget.bonus_action);
        let (any_spell, is_under_way) = (!budget.bonus_spell, !budget.swings.is_empty());
        if is_under_way {
            // The forecast starts in the middle of this routine, and the engine allows what is left.
            return Some(self.choose_targets(actor, actor.book.mainstay()?));
        }
        let action =
            self.best(actor, Phase::Action, |it| has_action && (any_spell || !it.takes_spell_turn));
        let Some(early) = self.best(actor, Phase::EarlyBonus, |_| has_bonus) else { return action };
        let gain = |choice: &Option<Choice<'_>>| choice.as_ref().map_or(0.0, |it| it.gain);
        let mut lost = self.late_bonus(actor);
        let mut then = action.as_ref().map(|it| it.play);
        if early.play.takes_spell_turn && then.is_some_and(|it| it.takes_spell_turn) {
            let lesser = self.best(actor, Phase::Action, |it| !it.takes_spell_turn);
            (lost, then) = (lost + gain(&action) - gain(&lesser), lesser.map(|it| it.play));
        }
        if early.gain <= lost || !self.play(actor, early.play, &early.targets) {
            return action;
        }
        // The bonus action may have woken the ally or felled the foe that the action was for.
        let is_cantrip_only = early.play.takes_spell_turn;
        then.and_then(|_| {
            self.best(actor, Phase::Action, |it| !(is_cantrip_only && it.takes_spell_turn))
        })
    }

    /// An action with the rest of its routine, each attack aimed afresh. If the engine refuses it
    /// all, the mainstay takes its place.
    fn take_action(&mut self, actor: Actor<'a>, choice: Choice<'a>) {
        let mut allowed = false;
        for (turn, index) in choice.play.routine.iter().enumerate() {
            let play = &actor.book.plays[*index];
            allowed |= if turn == 0 && play.number == choice.play.number {
                self.play(actor, play, &choice.targets)
            } else {
                self.target_and_play(actor, play)
            };
        }
        let fallback = actor.book.mainstay().filter(|it| it.number != choice.play.number);
        if let Some(mainstay) = fallback.filter(|_| !allowed) {
            let choice = self.choose_targets(actor, mainstay);
            self.take_action(actor, choice);
        }
    }

    fn swing_in_haste(&mut self, actor: Actor<'a>) -> Option<()> {
        let user = self.table.combatant(actor.id)?;
        let swing = actor.book.mainstay().filter(|it| it.cost == Cost::Attack)?;
        (user.follows(Rule::ExtraSwing)
            && !user.budget.extra_swing
            && self.target_and_play(actor, swing))
        .then_some(())
    }

    fn surge(&mut self, actor: Actor<'a>) -> Option<()> {
        let surge = actor.book.menu(Phase::Surge).find(|it| self.can_make(actor, it))?;
        let second = self.best(actor, Phase::Action, |_| true)?;
        if second.gain > self.price(actor, surge) && self.play(actor, surge, &[actor.id]) {
            self.take_action(actor, second);
        }
        Some(())
    }

    #[inline]
    pub(super) fn play_best(
        &mut self,
        actor: Actor<'a>,
        phase: Phase,
        fits: impl Fn(&Play) -> bool,
    ) -> Option<()> {
        let choice = self.best(actor, phase, fits)?;
        self.play(actor, choice.play, &choice.targets).then_some(())
    }

    fn target_and_play(&mut self, actor: Actor<'a>, play: &'a Play) -> bool {
        let targets = self.choose_targets(actor, play).targets;
        self.play(actor, play, &targets)
    }

    /// Says whether the engine allowed it.
    pub(super) fn play(&mut self, actor: Actor<'a>, play: &Play, targets: &[CombatantId]) -> bool {
        if play.meant_for == MeantFor::Allies {
            self.note_dropped();
        }
        let (book, thinks) = (actor.book, actor.tactics != Tactics::Careless);
        let flanks = thinks && !book.flanking.is_empty() && self.has_ally_in_front(actor);
        let charges = thinks && self.is_first_round();
        self.ticks.clear();
        if thinks {
            for (ticks, holds) in
                [(&book.flanking, flanks), (&book.charging, charges), (&play.ticks, true)]
            {
                if holds && !ticks.is_empty() {
                    self.ticks.extend_from_slice(ticks);
                }
            }
        }
        let kept = match targets {
            &[target] if play.meant_for == MeantFor::Foes => {
                let aim = Aim { who: actor.id, target, ticks: &self.ticks };
                self.kept[play.number].execute(self.library, &mut self.table, aim, &mut self.host)
            }
            _ => None,
        };
        let allowed = kept.map_or_else(|| self.play_afresh(actor, play, targets), |it| it.is_ok());
        self.used[play.number] |= allowed;
        if allowed && thinks {
            if play.phase == Phase::Action {
                self.last_target = targets.first().copied();
            }
            if play.melee {
                self.cleave(actor, play);
            }
        }
        allowed
    }

    fn play_afresh(&mut self, actor: Actor<'a>, play: &Play, targets: &[CombatantId]) -> bool {
        let command = &mut self.commands[play.number];
        let Some(options) = play.point(command, actor.id, targets).filter(|_| !targets.is_empty())
        else {
            return false;
        };
        options.ticks.clone_from(&self.ticks);
        if let Some(choice) = options.choice.as_mut().filter(|_| !play.cures.is_empty())
            && let Some(chip) = self.table.combatant(targets[0]).and_then(|it| play.ailment(it))
        {
            *choice = Id::new(&chip.name);
        }
        execute(self.library, &mut self.table, command, &mut self.host).is_ok()
    }

    /// Foes of the front rank are taken to stand side by side.
    fn cleave(&mut self, actor: Actor<'a>, play: &Play) -> Option<()> {
        let (weapon, first) = self.table.combatant(actor.id)?.cleave()?.clone();
        let is_beside = |(it, other): &(&Combatant, Actor<'_>)| {
            (it.side != actor.side && it.id != first && other.book.in_front)
                && (it.life.is_up() && !is_away(&self.table, it))
        };
        let target = self.everyone().filter(is_beside).min_by_key(|(it, _)| it.hp())?.0.id;
        let mut options = play.point(&mut self.commands[play.number], actor.id, &[target])?.clone();
        options.cleave = true;
        self.execute(&Command::Attack { who: actor.id, target, weapon, options }).then_some(())
    }

    pub(super) fn everyone(&self) -> impl Iterator<Item = (&Combatant, Actor<'a>)> {
        self.table.combatants().iter().enumerate().map(|(at, it)| (it, self.actor(at, it)))
    }

    fn has_ally_in_front(&self, actor: Actor<'_>) -> bool {
        self.everyone().any(|(it, other)| {
            it.side == actor.side && it.id != actor.id && it.can_act() && other.book.in_front
        })
    }
}
