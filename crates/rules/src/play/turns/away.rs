//! Sitting someone out, and leaving the turn order.

use smallvec::SmallVec;

use crate::combatant::{Budget, CombatantId};
use crate::play::{At, Done, Play};

impl Play<'_> {
    /// One who comes back to a running fight rolls initiative, as a newcomer does.
    pub(in crate::play) fn set_away(&mut self, at: At, away: bool) -> Done {
        if std::mem::replace(&mut self.change(at).away, away) == away {
            return Ok(());
        }
        if !away {
            return self.join_fight(&[at], false);
        }
        self.pass_turn_of_absent()?;
        self.change_budget(at, |budget| *budget = Budget::default());
        self.leave_order(&[self[at].id])
    }

    /// Everyone who is not away.
    pub(in crate::play) fn present(&self) -> SmallVec<[At; 16]> {
        self.everyone().filter(|at| !self[*at].away).collect()
    }

    /// Passes the turn on if it belongs to someone who is leaving or away.
    pub(in crate::play) fn pass_turn_of_absent(&mut self) -> Done {
        let is_absent = |at: At| self[at].away || self.is_leaving(self[at].id);
        if self.turn().is_ok_and(|(at, _)| is_absent(at)) && !self.everyone().all(is_absent) {
            self.next_turn()?;
        }
        Ok(())
    }

    /// A fight that nobody is left in ends.
    pub(in crate::play) fn leave_order(&mut self, leaving: &[CombatantId]) -> Done {
        for at in self.everyone() {
            for chip in &mut self.change(at).chips {
                // The turn that it waits for will not come, so it lasts out the round.
                if chip.until.take_if(|until| leaving.contains(&until.turn_of)).is_some() {
                    chip.rounds_left = Some(1);
                }
            }
        }
        let Some(fight) = &mut self.table.scene.fight else { return Ok(()) };
        fight.remove(|place| leaving.contains(&place.who));
        if fight.order.is_empty() { self.end_fight(false, false) } else { Ok(()) }
    }
}
