//! Dropping to 0 hit points, death saves, death, and the way back.

use super::heal_barred;
use crate::combatant::Life;
use crate::command::Options;
use crate::content::{Formula, Moment, Term};
use crate::event::{Death, Event, LifeChange, Purpose};
use crate::play::effects::Cue;
use crate::play::rolls::called_test;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::table::{Table, TableRule};
use crate::words::{Condition, Unit};

const DEATH_SAVE_DC: i32 = 10;
/// Successes that stabilize, and failures that kill.
const MARKS: u8 = 3;

impl Table {
    /// The exhaustion that is left after coming back. Nobody is alive at the fatal level, so that
    /// level always eases.
    fn exhaustion_on_rising(&self, at: At, from_death: bool) -> u8 {
        let level = self.combatants[at].exhaustion;
        let is_fatal = self.combatants[at].rules_of(Condition::Exhaustion).is_fatal_at(level);
        let eases = from_death || is_fatal || self.rule(TableRule::WakingEasesExhaustion);
        level.saturating_sub(eases.into())
    }

    /// The maximum that a heal can fill, which waking may make whole again.
    pub(in crate::play) fn max_hp_once_healed(&self, at: At) -> i32 {
        if self.combatants[at].life.is_up() || self.combatants[at].exhaustion == 0 {
            return self.combatants[at].max_hp();
        }
        let mut awake = self.combatants[at].clone();
        awake.exhaustion = self.exhaustion_on_rising(at, false);
        awake.refresh();
        awake.max_hp()
    }
}

impl Play<'_> {
    pub(in crate::play) fn tell_life(&mut self, at: At, change: LifeChange) {
        self.tell(|play| Event::Life { who: play.who(at), change });
    }

    /// Takes someone who is up to 0 hit points.
    pub(in crate::play) fn fall(&mut self, at: At) -> Done {
        if !self[at].death_saves {
            return self.die_of(at, None);
        }
        self.revert(at)?;
        self.set_life(at, Life::FALLEN);
        self.tell_life(at, LifeChange::Falls);
        self.knock_prone(at)
    }

    /// Only exhaustion leaves a character's hit points as they were: it kills without a wound.
    pub(in crate::play) fn die_of(&mut self, at: At, cause: Option<Death>) -> Done {
        if self.is_past_harm(at) {
            return Ok(());
        }
        if self[at].slain != cause.is_some() {
            self.change(at).slain = cause.is_some();
        }
        if self[at].life.is_dead() {
            cause.into_iter().for_each(|cause| self.tell_life(at, LifeChange::Dies(cause)));
            return Ok(());
        }
        self.revert(at)?;
        let unwounded = self[at].death_saves && cause == Some(Death::Exhaustion);
        let hp = if unwounded { self[at].hp().unsigned_abs() } else { 0 };
        let (successes, _) = self[at].life.pips();
        self.set_life(at, Life::Dead { hp, since: self.table.clock(), successes });
        self.tell_life(at, cause.map_or(LifeChange::Defeated, LifeChange::Dies));
        if self[at].death_saves {
            self.knock_prone(at)?;
        }
        self.fire(at, &Cue::new(Moment::Dies, None, self.table.situation())).map(drop)
    }

    /// Brings someone back from 0 hit points or from death.
    pub(in crate::play) fn rise(&mut self, at: At, hp: i32, from_death: bool) -> Done {
        let level = self[at].exhaustion;
        self.change(at).exhaustion = self.table.exhaustion_on_rising(at, from_death);
        self.change(at).is_awarded = false;
        self.set_life(at, Life::with_hp(1));
        let hp = hp.clamp(1, self[at].max_hp());
        self.set_life(at, Life::with_hp(hp));
        self.tell_life(
            at,
            if from_death { LifeChange::Revives(hp) } else { LifeChange::Wakes(hp) },
        );
        if self[at].exhaustion != level {
            self.tell_exhaustion(at);
        }
        Ok(())
    }

    pub(in crate::play) fn death_save(&mut self, at: At, options: &Options) -> Done {
        if !self[at].life.is_dying() {
            return Err(Refusal::rule(&self[at].name, "is not dying").into());
        }
        let result = self
            .make(at, &called_test(self.table, Purpose::DeathSave, Some(DEATH_SAVE_DC), options))?;
        let in_fight = self.table.fight().is_some();
        self.change_budget(at, |budget| budget.death_save = in_fight);
        match (result.natural, result.outcome.is_success()) {
            _ if !self[at].life.is_dying() => Ok(()),
            _ if result.is_twenty => self.rise(at, 1, false),
            (_, true) => self.mark_death_saves(at, 1, 0),
            (natural, false) => self.mark_death_saves(at, 0, 1 + u8::from(natural == 1)),
        }
    }

    /// Adds to the tracker. Someone who was stable is dying again.
    pub(in crate::play) fn mark_death_saves(
        &mut self,
        at: At,
        successes: u8,
        failures: u8,
    ) -> Done {
        let before = self[at].life.pips();
        let (successes, failures) =
            (before.0.saturating_add(successes), before.1.saturating_add(failures));
        if failures >= MARKS {
            return self.die_of(at, Some(Death::FailedSaves));
        }
        if successes >= MARKS {
            self.stabilize(at);
        } else {
            self.set_life(at, Life::Dying { successes, failures });
            self.tell_life(at, LifeChange::Tracker(successes, failures));
        }
        Ok(())
    }

    pub(in crate::play) fn stabilize(&mut self, at: At) {
        self.change(at).wakes_in = None;
        self.set_life(at, Life::Stable);
        self.tell_life(at, LifeChange::Stabilizes);
    }

    /// Rolls the hours until someone stable wakes, and wakes them once those have passed and they
    /// can be healed.
    #[cold]
    pub(in crate::play) fn time_waking(&mut self, at: At) -> Done {
        let wakes =
            self[at].life == Life::Stable && self.table.rule(TableRule::StableCharactersWake);
        match (wakes, self[at].wakes_in) {
            (false, Some(_)) => self.change(at).wakes_in = None,
            (true, None) => {
                let hours = self.roll_shown(
                    at,
                    "hours until waking",
                    &Formula::from_iter([Term::new(1, 4, None)]),
                )?;
                self.change(at).wakes_in = Some(u32::from(hours) * Unit::Hour.rounds());
            }
            (true, Some(0)) if heal_barred(&self[at]).is_none() => self.rise(at, 1, false)?,
            _ => {}
        }
        Ok(())
    }

    pub(in crate::play) fn gm_stabilize(&mut self, at: At) -> Done {
        if !self[at].life.is_dying() {
            return Err(Refusal::rule(&self[at].name, "is not dying").into());
        }
        self.stabilize(at);
        Ok(())
    }

    pub(in crate::play) fn set_exhaustion(&mut self, at: At, level: i32) -> Done {
        let top = self[at].rules_of(Condition::Exhaustion).top_level();
        self.change(at).exhaustion = u8::try_from(level.max(0)).map_or(top, |it| it.min(top));
        self.tell_exhaustion(at);
        if self[at].rules_of(Condition::Exhaustion).is_fatal_at(self[at].exhaustion) {
            self.die_of(at, Some(Death::Exhaustion))
        } else {
            Ok(())
        }
    }

    /// Puts everyone on a ladder that may have just become shorter.
    pub(in crate::play) fn fit_to_ladder(&mut self) -> Done {
        for at in self.everyone() {
            let (ladder, level) = (self[at].rules_of(Condition::Exhaustion), self[at].exhaustion);
            if level > ladder.top_level() || (ladder.is_fatal_at(level) && !self[at].life.is_dead())
            {
                self.set_exhaustion(at, level.into())?;
            }
        }
        Ok(())
    }

    fn tell_exhaustion(&mut self, at: At) {
        let level = self[at].exhaustion;
        self.tell(|play| Event::Exhaustion {
            who: play.who(at),
            level,
            costs: play[at].rules_of(Condition::Exhaustion).costs_at(level),
        });
    }
}
