//! Passing the turn.

use crate::combatant::{Budget, Chip};
use crate::content::{Moment, Recovery, Rule};
use crate::event::{Ending, Event};
use crate::play::effects::Cue;
use crate::play::{At, Done, NO_FIGHT, Play};
use crate::table::{Fight, Stage};
use crate::words::Name;

impl Play<'_> {
    pub(in crate::play) fn next_turn(&mut self) -> Done {
        self.end_turn()?;
        self.move_on()?;
        self.first_turn()
    }

    /// Starts the turn that the order points at, and passes over those who have nothing to play.
    /// It never passes more than one round.
    pub(super) fn first_turn(&mut self) -> Done {
        let mut left = self.table.fight().map_or(0, |fight| fight.order.len());
        while !self.start_turn()? && left > 1 {
            left -= 1;
            self.end_turn()?;
            self.move_on()?;
        }
        Ok(())
    }

    /// Whose turn the order points at, and whether it is their lair's.
    #[inline]
    pub(super) fn turn(&self) -> Done<(At, bool)> {
        let Some(place) = self.table.active_place() else {
            return Err(NO_FIGHT.into());
        };
        Ok((self.at(place.who)?, place.lair))
    }

    #[inline]
    pub(super) fn fight_mut(&mut self) -> Done<&mut Fight> {
        self.table.scene.fight.as_mut().ok_or_else(|| NO_FIGHT.into())
    }

    pub(super) fn move_on(&mut self) -> Done {
        let Some(fight) = &mut self.table.scene.fight else { return Ok(()) };
        fight.turn += 1;
        if fight.turn < fight.order.len() {
            return Ok(());
        }
        fight.start_round();
        let round = fight.round;
        self.tell(|_| Event::RoundStarted { round });
        self.wrap_round()
    }

    /// The dying have a death save to roll; anyone else needs to be able to act.
    #[inline]
    pub(super) fn can_play(&self, at: At) -> bool {
        let it = &self[at];
        (it.life.is_dying() || (it.can_act() && !it.follows(Rule::LosesTurn)))
            && !self.is_leaving(it.id)
    }

    /// Whether the edges of its turn still mean anything.
    #[inline]
    pub(super) fn has_turns(&self, at: At) -> bool {
        !self.is_gone(at) && !self[at].away
    }

    /// Starts the active turn, or goes on with it if it has started in this round. Says whether
    /// there is anything to play.
    #[inline(always)]
    pub(super) fn start_turn(&mut self) -> Done<bool> {
        let (at, lair) = self.turn()?;
        if self.table.combatants.take_marked() {
            self.clear_marks();
        }
        if self.fight_mut()?.reach(Stage::Started).is_some_and(|stage| stage != Stage::Coming) {
            return Ok(self.resume_turn(at, lair));
        }
        if lair {
            self.run_timers()?;
            let plays = self.lair_plays(at);
            plays.then(|| self.tell(|play| Event::TurnStarted { who: play.who(at), lair }));
            return Ok(plays);
        }
        self.open_turn(at)
    }

    /// Gives back what works once in anyone's turn.
    fn clear_marks(&mut self) {
        for anyone in self.everyone() {
            let it = &self[anyone];
            let (has_marks, is_reactive) = (it.budget.has_marks(), it.follows(Rule::Reactive));
            // What is due at a death is due once, however many turns pass.
            let clears = has_marks && !it.life.is_dead();
            if clears || is_reactive {
                self.change_budget(anyone, |budget| {
                    if clears {
                        budget.once.clear();
                        budget.cleaves = None;
                    }
                    budget.reaction &= !is_reactive;
                });
            }
        }
    }

    fn lair_plays(&self, at: At) -> bool {
        self[at].life.is_up() && self.can_play(at) && self.has_turns(at) && self.has_lair(at)
    }

    #[cold]
    fn resume_turn(&mut self, at: At, lair: bool) -> bool {
        self.take_up_turn(at);
        let plays =
            if lair { self.lair_plays(at) } else { self.has_turns(at) && self.can_play(at) };
        plays.then(|| self.tell(|play| Event::TurnResumed { who: play.who(at), lair }));
        plays
    }

    /// What happens once in a round, at the start of a combatant's own turn.
    #[inline(always)]
    pub(super) fn open_turn(&mut self, at: At) -> Done<bool> {
        let started = |play: &Self| Event::TurnStarted { who: play.who(at), lair: false };
        self.run_timers()?;
        self.pass_boundary(at, false)?;
        if !self.has_turns(at) {
            return Ok(false);
        }
        self.change_budget(at, Budget::renew);
        let could_play = self.can_play(at);
        could_play.then(|| self.tell(started));
        if !self[at].spent.pools.is_empty() {
            self.recharge(at)?;
        }
        self.fire_turn(at, Moment::TurnStart, Moment::SourceTurnStart)?;
        let plays = self.can_play(at);
        if plays && !could_play {
            self.tell(started);
        } else if !plays && !self[at].life.is_dead() {
            self.tell(|play| {
                let why = [Rule::Incapacitated, Rule::LosesTurn]
                    .into_iter()
                    .find_map(|rule| play[at].reason_for(rule));
                Event::TurnSkipped {
                    who: play.who(at),
                    why: why.unwrap_or(Name::new_static("gone")),
                }
            });
        }
        Ok(plays)
    }

    #[inline(always)]
    pub(super) fn end_turn(&mut self) -> Done {
        let (at, lair) = self.turn()?;
        let has_ended = self.fight_mut()?.reach(Stage::Ended) == Some(Stage::Ended);
        if !lair && !has_ended && self.has_turns(at) {
            self.fire_turn(at, Moment::TurnEnd, Moment::SourceTurnEnd)?;
            self.change_budget(at, |budget| budget.was_hurt = false);
        }
        self.pass_boundary(at, true)
    }

    /// Runs the triggers of whoever's turn it is, then those of the chips that it gave others.
    #[inline(always)]
    fn fire_turn(&mut self, at: At, own: Moment, moment: Moment) -> Done {
        if self.awaits(at, own) {
            self.fire(at, &Cue::new(own, None, self.table.situation()))?;
        }
        if self.is_watched(moment) {
            for holder in self.everyone() {
                if self.awaits(holder, moment) && self.has_turns(holder) {
                    self.fire(holder, &Cue::new(moment, Some(at), self.table.situation()))?;
                }
            }
        }
        self.settle()
    }

    /// Ends the chips that wait for this edge of a turn, even that of someone dead.
    #[inline]
    fn pass_boundary(&mut self, at: At, is_end: bool) -> Done {
        let moment = if is_end { Moment::TurnEnd } else { Moment::TurnStart };
        if self.is_watched(moment) { self.end_bound_chips(at, is_end) } else { Ok(()) }
    }

    fn end_bound_chips(&mut self, at: At, is_end: bool) -> Done {
        let id = self[at].id;
        for holder in self.everyone() {
            let waits = |chip: &Chip| chip.until.as_ref().is_some_and(|until| until.turn_of == id);
            if self[holder].chips.iter().any(waits) {
                for until in
                    self.change(holder).chips.iter_mut().filter_map(|chip| chip.until.as_mut())
                {
                    until.started |= until.turn_of == id && !is_end;
                }
                self.end_chips(holder, Ending::Expired, |chip| {
                    chip.until
                        .as_ref()
                        .is_some_and(|it| it.turn_of == id && it.started && it.at_end == is_end)
                })?;
            }
        }
        self.settle()
    }

    fn recharge(&mut self, at: At) -> Done {
        let profile = std::sync::Arc::clone(&self[at].derived.profile);
        for pool in &profile.pools {
            if pool.recovers == Recovery::Turn && self[at].spent.pools.contains_key(&pool.id) {
                self.change(at).set_uses_left(&pool.id, pool.most);
            }
            if let Recovery::Recharge(needs) = pool.recovers
                && self[at].uses(&pool.id).left < pool.most
            {
                let face = self.die(at, 6, &pool.name)?;
                self.change_budget(at, |budget| budget.recharges.push((pool.id.clone(), face)));
                if face >= needs.into() {
                    self.change(at).set_uses_left(&pool.id, pool.most);
                }
                self.tell(|play| Event::Recharge {
                    who: play.who(at),
                    action: pool.name.clone(),
                    face,
                    needs,
                });
            }
        }
        Ok(())
    }
}
