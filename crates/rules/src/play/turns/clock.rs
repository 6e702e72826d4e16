//! The game clock, and the durations that run on it.

use crate::combatant::{Chip, Combatant, Serial};
use crate::event::{Ending, Event};
use crate::limits;
use crate::play::{Done, Play};
use crate::refusal::Refusal;
use crate::table::{TableRule, Timer};

impl Chip {
    /// What its rounds are timed under: its cast, unless it has a length of its own.
    pub(in crate::play) fn timed_as(&self) -> Serial {
        if self.effect.lasts.is_some() || self.effect.until.is_some() { self.id } else { self.cast }
    }
}

impl Combatant {
    /// Everything of its own that counts rounds, each with what it is timed under.
    fn durations(&self) -> impl Iterator<Item = (Serial, u32)> {
        let own = Serial(self.id.0);
        let spell = self.concentration.as_ref().and_then(|it| Some((it.cast, it.rounds_left?)));
        let bond = self.bond.as_ref().and_then(|bond| Some((own, bond.rounds_left?)));
        let waking = self.wakes_in.filter(|left| *left > 0).map(|left| (own, left));
        let chips = self.chips.iter().filter_map(|it| Some((it.timed_as(), it.rounds_left?)));
        chips.chain(spell).chain(bond).chain(waking)
    }

    /// Takes rounds off the [`durations`](Self::durations) that `counts` picks.
    fn count_down(&mut self, rounds: u32, counts: impl Fn(Serial) -> bool) {
        let own = Serial(self.id.0);
        let spell = self.concentration.as_mut().map(|it| (it.cast, &mut it.rounds_left));
        let bond = self.bond.as_mut().map(|bond| (own, &mut bond.rounds_left));
        let chips = self.chips.iter_mut().map(|it| (it.timed_as(), &mut it.rounds_left));
        for (of, left) in chips.chain(spell).chain(bond).chain([(own, &mut self.wakes_in)]) {
            if let Some(left) = left.as_mut().filter(|_| counts(of)) {
                *left = left.saturating_sub(rounds);
            }
        }
    }
}

impl Play<'_> {
    pub(in crate::play) fn wait(&mut self, rounds: u32) -> Done {
        if rounds > limits::WAIT {
            return Err(
                Refusal::Limit { what: "rounds in one wait", most: limits::WAIT as usize }.into()
            );
        }
        self.tell(|_| Event::TimePassed { rounds });
        self.pass_time(rounds)
    }

    /// Moves the clock with no turns played, so what waits for a turn runs out too.
    pub(super) fn pass_time(&mut self, rounds: u32) -> Done {
        for at in self.everyone().filter(|_| rounds > 0) {
            self.end_chips(at, Ending::Expired, |chip| chip.until.is_some())?;
        }
        self.elapse(rounds)
    }

    /// Moves from one ending to the next, so that what an ending leaves behind runs out in its turn.
    fn elapse(&mut self, mut rounds: u32) -> Done {
        while rounds > 0 {
            let durations = self.table.combatants.iter().flat_map(Combatant::durations);
            let soonest = durations.map(|(_, left)| left).min();
            let stride = soonest.map_or(rounds, |soonest| soonest.clamp(1, rounds));
            rounds -= stride;
            self.table.scene.clock = self.table.scene.clock.saturating_add(stride.into());
            self.count_down(stride, |_| true)?;
        }
        Ok(())
    }

    /// Counts the round that has ended for all but the durations that wait for their turn. One whose
    /// turn never came is counted now.
    pub(super) fn wrap_round(&mut self) -> Done {
        let mut timers = std::mem::take(&mut self.fight_mut()?.timers);
        timers.retain(|timer| self.is_running(timer.of));
        let waiting: Vec<_> = timers.iter().filter(|it| !it.is_due).map(|it| it.of).collect();
        timers.iter_mut().for_each(|timer| timer.is_due = true);
        self.fight_mut()?.timers = timers;
        self.table.scene.clock = self.table.scene.clock.saturating_add(1);
        self.count_down(1, |of| !waiting.contains(&of))
    }

    /// Times a duration from the active turn, if the table plays so. Call it before the duration is
    /// stored: what joins one that is running keeps its time.
    pub(in crate::play) fn start_timer(&mut self, of: Serial) {
        if self.table.rule(TableRule::DurationsRunFromTheTurn)
            && !self.is_running(of)
            && let Some(fight) = &mut self.table.scene.fight
            && let Some((turn_of, lair)) = fight.active().map(|place| (place.who, place.lair))
        {
            fight.timers.retain(|timer| timer.of != of);
            fight.timers.push(Timer { of, turn_of, lair, is_due: false });
        }
    }

    /// Counts a round for the durations that began in the turn that is starting.
    #[inline]
    pub(super) fn run_timers(&mut self) -> Done {
        if self.fight_mut()?.timers.is_empty() { Ok(()) } else { self.run_due_timers() }
    }

    fn run_due_timers(&mut self) -> Done {
        let fight = self.fight_mut()?;
        let Some(place) = fight.order.get(fight.turn) else { return Ok(()) };
        let own = fight.timers.iter_mut().filter(|timer| timer.is_on(place));
        let due: Vec<_> =
            own.filter_map(|it| std::mem::take(&mut it.is_due).then_some(it.of)).collect();
        self.count_down(1, |of| due.contains(&of))
    }

    fn is_running(&self, of: Serial) -> bool {
        self.table.combatants.iter().flat_map(Combatant::durations).any(|(it, _)| it == of)
    }

    /// Takes rounds off the durations that `counts` picks, and ends those that run out.
    fn count_down(&mut self, rounds: u32, counts: impl Fn(Serial) -> bool) -> Done {
        let mut has_counted = false;
        for at in self.everyone() {
            if self[at].durations().any(|(of, _)| counts(of)) {
                self.change(at).count_down(rounds, &counts);
                has_counted = true;
            }
        }
        if !has_counted {
            return Ok(());
        }
        for at in self.everyone() {
            self.end_chips(at, Ending::Expired, |chip| chip.rounds_left == Some(0))?;
            if self[at].concentration.as_ref().is_some_and(|spell| spell.rounds_left == Some(0)) {
                self.end_concentration(at, Ending::Expired)?;
            }
            if self[at].bond.as_ref().is_some_and(|bond| bond.rounds_left == Some(0)) {
                self.change(at).bond.iter_mut().for_each(|bond| bond.rounds_left = None);
                self.dismiss(at);
            }
        }
        self.settle()
    }
}
