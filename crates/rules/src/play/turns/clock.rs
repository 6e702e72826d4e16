//! The game clock, and the durations that run on it.

use crate::combatant::Combatant;
use crate::event::{Ending, Event};
use crate::limits;
use crate::play::{Done, Play};
use crate::refusal::Refusal;

impl Combatant {
    /// Everything of its own that counts rounds.
    fn timers(&mut self) -> impl Iterator<Item = &mut u32> {
        let spell = self.concentration.as_mut().and_then(|spell| spell.rounds_left.as_mut());
        let bond = self.bond.as_mut().and_then(|bond| bond.rounds_left.as_mut());
        self.chips.iter_mut().filter_map(|chip| chip.rounds_left.as_mut()).chain(spell).chain(bond)
    }

    /// The least of its [`timers`](Self::timers).
    fn soonest_ending(&self) -> Option<u32> {
        let spell = self.concentration.as_ref().and_then(|spell| spell.rounds_left);
        let bond = self.bond.as_ref().and_then(|bond| bond.rounds_left);
        self.chips.iter().filter_map(|chip| chip.rounds_left).chain(spell).chain(bond).min()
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
    pub(super) fn elapse(&mut self, mut rounds: u32) -> Done {
        while rounds > 0 {
            let soonest = self.table.combatants.iter().filter_map(Combatant::soonest_ending).min();
            let stride = soonest.map_or(rounds, |soonest| soonest.clamp(1, rounds));
            rounds -= stride;
            self.table.scene.clock = self.table.scene.clock.saturating_add(stride.into());
            if soonest.is_none() {
                break;
            }
            for at in self.everyone() {
                if self[at].soonest_ending().is_some() {
                    self.change(at).timers().for_each(|left| *left = left.saturating_sub(stride));
                }
            }
            for at in self.everyone() {
                self.end_chips(at, Ending::Expired, |chip| chip.rounds_left == Some(0))?;
                if self[at].concentration.as_ref().is_some_and(|spell| spell.rounds_left == Some(0))
                {
                    self.end_concentration(at, Ending::Expired)?;
                }
                if self[at].bond.as_ref().is_some_and(|bond| bond.rounds_left == Some(0)) {
                    self.change(at).bond.iter_mut().for_each(|bond| bond.rounds_left = None);
                    self.dismiss(at);
                }
            }
            self.settle()?;
        }
        Ok(())
    }
}
