//! Putting chips on and taking them off.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Cue;
use crate::combatant::{Chip, Life, Secrecy, Serial, Until};
use crate::content::{Activity, Boundary, Cost, Effect, Guarded, Modifier, Moment, Problem};
use crate::derived::{Concern, Situation};
use crate::event::{Death, Ending, Event, Spared, Who};
use crate::limits;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::ruling::Lasts;
use crate::table::Table;
use crate::words::{Condition, Id, Name, Word};

/// The chip that only shows that its holder concentrates.
const CONCENTRATING: &str = "concentrating";

impl Play<'_> {
    pub(in crate::play) fn gm_add_chip(
        &mut self,
        all: &[At],
        name: &Name,
        lasts: Option<Lasts>,
    ) -> Done {
        self.validate(|check| {
            check.name("condition", name);
            check.require(lasts != Some(Lasts::Rounds(0)), "rounds", "must be at least 1");
        })?;
        let id = Id::new(name);

        let rounds = match lasts {
            None => None,
            Some(Lasts::Rounds(rounds)) => Some(rounds),
            Some(_) if [CONCENTRATING, Condition::Exhaustion.key()].contains(&id.as_str()) => {
                return Err(Refusal::rule(&id.title(), "does not end with a turn or a rest").into());
            }
            Some(_) => None,
        };
        if id.as_str() == CONCENTRATING {
            return all
                .iter()
                .try_for_each(|&at| self.gm_concentrate(at, &Name::new_static("a spell"), rounds));
        }
        for &at in all {
            if id.as_str() == Condition::Exhaustion.key() {
                if self[at].immunities().contains(Condition::Exhaustion) {
                    self.spare(at, Condition::Exhaustion.label(), Spared::Immune(Name::default()));
                } else {
                    self.set_exhaustion(at, self[at].exhaustion.max(1).into())?;
                }
                continue;
            }
            let mut effect = self.shelves_of(at).condition(&id).cloned().unwrap_or_default();
            if let Some(lasts) = lasts.filter(|_| rounds.is_none()) {
                lasts.set_on(Arc::make_mut(&mut effect));
            }
            let mut chip = Chip::new(self.table.issue(), id.title_for(name), effect);
            chip.secrecy = self.secrecy(None, Secrecy::Open);
            self.time_chip(&mut chip, at, lasts)?;
            self.add_chip(at, chip)?;
        }
        Ok(())
    }

    pub(in crate::play) fn gm_remove_chip(
        &mut self,
        all: &[At],
        name: &Name,
        only: Option<Serial>,
    ) -> Done {
        let id = Id::new(name);
        let mut found = false;
        for &at in all {
            found |= self.end_chips(at, Ending::Removed, |chip| {
                only.map_or(chip.answers_to(&id), |it| it == chip.id)
            })?;
            if id.as_str() == CONCENTRATING && self[at].concentration.is_some() {
                found = true;
                self.end_concentration(at, Ending::Dropped)?;
            } else if id.as_str() == Condition::Exhaustion.key() && self[at].exhaustion > 0 {
                found = true;
                self.set_exhaustion(at, 0)?;
            }
        }
        match all.first() {
            Some(&at) if !found && self[at].has(&id) => Err(Refusal::rule(
                &self[at].name,
                "has that from its state or a trait, and not from a chip",
            )
            .into()),
            Some(&at) if !found => Err(Refusal::Lacks {
                who: self[at].name.clone(),
                what: format!("{name:.100}").into(),
            }
            .into()),
            _ => Ok(()),
        }
    }

    /// Starts the time of a chip that the GM gives, whose effect already says how it ends.
    pub(in crate::play) fn time_chip(
        &self,
        chip: &mut Chip,
        holder: At,
        lasts: Option<Lasts>,
    ) -> Done {
        if let Some(Lasts::Rounds(rounds)) = lasts {
            chip.rounds_left = (!chip.sustained).then_some(rounds);
            return Ok(());
        }
        chip.rounds_left = chip.effect.lasts.and_then(|span| span.rounds());
        let turn_of = lasts.and_then(Lasts::turn_of);
        turn_of.map(|id| self.at(id)).transpose()?;
        // Its effect has another's turn written as its source's.
        let source = std::mem::replace(&mut chip.source, turn_of);
        self.bind_to_turn(chip, holder);
        chip.source = source;
        Ok(())
    }

    /// Sets the turn boundary that a chip's effect names. With no such turn to come, it lasts
    /// one round.
    pub(in crate::play) fn bind_to_turn(&self, chip: &mut Chip, holder: At) {
        let Some(boundary) = chip.effect.until else { return };
        let (holder, active) = (self[holder].id, self.table.active().map(|active| active.id));
        let source = chip.source.filter(|id| self.table.index_of(*id).is_some()).unwrap_or(holder);
        chip.until = active.and_then(|active| {
            let (turn_of, at_end) = match boundary {
                Boundary::TurnStart => (holder, false),
                Boundary::TurnEnd => (holder, true),
                Boundary::SourceTurnStart => (source, false),
                Boundary::SourceTurnEnd => (source, true),
                Boundary::ThisTurn => (active, true),
            };
            let will_come = self.table.combatant(turn_of).is_some_and(|it| !it.away);
            will_come.then_some(Until { turn_of, at_end, started: boundary == Boundary::ThisTurn })
        });
        chip.rounds_left = chip.until.is_none().then_some(1);
    }

    /// Puts a chip on, unless an immunity blocks it or it is a second Inspiration. It takes the
    /// place of a like chip from the same source that is no stronger and no better known.
    pub(in crate::play) fn add_chip(&mut self, at: At, mut chip: Chip) -> Done {
        chip.power.dc = chip.effect.dc.unwrap_or(chip.power.dc);
        if let Some(why) = self.table.bars(at, &chip) {
            self.note_chip(at, &chip);
            self.spare(at, &chip.name, why);
            return Ok(());
        }
        if chip.effect.moves {
            self.make_room(at, &chip)?;
        }
        if chip.is_inspiration() && self[at].is_inspired() {
            return Ok(());
        }
        let holder = &self[at];
        let max_before = holder.whole_max_hp(false).total;
        let is_like = |old: &Chip| {
            old.is_like(&chip) && old.weapon == chip.weapon && old.secrecy >= chip.secrecy
        };
        let outdone =
            holder.chips.iter().position(|old| is_like(old) && old.power.slot <= chip.power.slot);
        if let Some(index) = outdone.filter(|_| !chip.effect.stacks) {
            let holder = &mut *self.change(at);
            let old = holder.chips.remove(index);
            if holder.temp_hp.cast == Some(old.cast) {
                holder.temp_hp.cast = Some(chip.cast);
            }
        }
        if self[at].chips.len() >= limits::CHIPS {
            return Err(
                Refusal::Limit { what: "chips on one combatant", most: limits::CHIPS }.into()
            );
        }
        let knocks_out = chip.effect.conditions.contains(&Condition::Unconscious);
        self.tell(|play| Event::ChipGained {
            who: play.holder_of(at, &chip),
            chip: chip.full_name(),
            origin: chip.origin.clone(),
            rounds: play.table.rounds_left(&chip).filter(|_| chip.until.is_none()),
            until: chip.effect.until.filter(|_| chip.until.is_some()),
            turn_of: (chip.until.as_ref().map(|until| until.turn_of))
                .filter(|id| {
                    *id != play[at].id
                        && Some(*id) != chip.source
                        && chip.effect.until != Some(Boundary::ThisTurn)
                })
                .and_then(|id| play.table.combatant(id).map(Who::from)),
            weapon: chip.weapon.clone(),
            rest: [Moment::ShortRest, Moment::LongRest]
                .into_iter()
                .find(|it| chip.effect.ends_on.contains(*it)),
        });
        let opens_lair = chip.effect.actions.iter().any(|it| it.cost == Some(Cost::Lair));
        if chip.rounds_left.is_some() && chip.effect.until.is_none() {
            self.start_timer(chip.timed_as());
        }
        self.change(at).chips.push(chip);
        if opens_lair
            && let Some(total) = self.table.fight().and_then(|it| it.initiative(self[at].id))
        {
            self.take_place(at, total);
        }

        let max = self[at].whole_max_hp(false).total;
        let raise = max.saturating_sub(max_before);
        match self[at].life {
            _ if max <= 0 => self.die_of(at, Some(Death::Slain))?,
            Life::Up { .. } if raise > 0 => {
                self.set_life(at, Life::with_hp(self[at].hp().saturating_add(raise)))
            }
            Life::Dying { .. } | Life::Stable if raise > 0 => self.rise(at, raise, false)?,
            _ => {}
        }
        if knocks_out { self.knock_prone(at) } else { Ok(()) }
    }

    fn make_room(&mut self, at: At, chip: &Chip) -> Done {
        let room = usize::from(chip.effect.room);
        let mut rivals: Vec<_> = (self.table.bearers(at, chip))
            .filter(|(_, old)| room > 0 || old.cast == chip.cast)
            .map(|(holder, old)| (old.id, holder))
            .collect();
        rivals.sort_unstable();
        rivals.truncate((rivals.len() + 1).saturating_sub(room.max(1)));
        rivals.into_iter().try_for_each(|(id, holder)| self.end_chip(holder, id, Ending::Moved))
    }

    /// Prone has no duration: it stays until whoever fell stands up.
    pub(in crate::play) fn knock_prone(&mut self, at: At) -> Done {
        // A holder with no room for the chip must still be able to fall.
        if (self[at].conditions() | self[at].immunities()).contains(Condition::Prone)
            || self[at].chips.len() >= limits::CHIPS
        {
            return Ok(());
        }
        let chip = Chip::new(self.table.issue(), "", Arc::clone(Condition::Prone.chip()));
        self.add_chip(at, chip)
    }

    /// Ends the holder's chips that `which` picks, and says whether there was any.
    pub(in crate::play) fn end_chips(
        &mut self,
        at: At,
        why: Ending,
        which: impl Fn(&Chip) -> bool,
    ) -> Done<bool> {
        let ended: SmallVec<[Serial; 4]> =
            self[at].chips.iter().filter(|it| which(it)).map(|it| it.id).collect();
        ended.iter().try_for_each(|id| self.end_chip(at, *id, why))?;
        Ok(!ended.is_empty())
    }

    pub(in crate::play) fn end_chip(&mut self, at: At, id: Serial, why: Ending) -> Done {
        let Some(index) = self[at].chips.iter().position(|chip| chip.id == id) else {
            return Ok(());
        };
        let chip = self.change(at).chips.remove(index);
        self.note_chip(at, &chip);
        self.tell(|play| Event::ChipEnded {
            who: play.holder_of(at, &chip),
            chip: chip.full_name(),
            why,
        });
        // Of two casters' Haste, only the last to end leaves its holder lethargic.
        let is_like = |other: &Chip| {
            (&other.name, &other.origin, &other.weapon) == (&chip.name, &chip.origin, &chip.weapon)
        };
        let heir = self[at].chips.iter().find(|other| is_like(other)).map(|other| other.cast);
        if heir.is_some() && !chip.effect.stacks {
            if self[at].temp_hp.cast == Some(chip.cast) {
                self.change(at).temp_hp.cast = heir;
            }
            return Ok(());
        }
        let moments = [(why == Ending::Expired).then_some(Moment::Expires), Some(Moment::Ends)];
        moments.into_iter().flatten().try_for_each(|moment| {
            self.fire_ended(at, &chip, &Cue::new(moment, None, self.table.situation()))
        })
    }

    /// The effect that a name in an `apply` step stands for.
    pub(in crate::play) fn condition_named(&self, by: At, id: &Id) -> Done<Arc<Effect>> {
        let missing = || {
            Refusal::Invalid(vec![Problem::new("apply", format!("unknown condition \"{id}\""))])
                .into()
        };
        self.shelves_of(by).condition(id).cloned().ok_or_else(missing)
    }
}

impl Table {
    /// Why a combatant cannot be given a chip.
    pub(in crate::play) fn bars(&self, at: At, chip: &Chip) -> Option<Spared> {
        let (holder, condition) = (&self.combatants[at], chip.effect.conditions.first());
        let source = chip.source.and_then(|id| self.combatant(id));
        let situation = Situation { tags: chip.tags, ..self.situation() };
        let mut blocker = None;
        for concern in [Concern::Immunity, Concern::Proof] {
            holder.fold(concern, &situation, source, |held, modifier| {
                let blocks = match modifier {
                    Modifier::ImmuneTo(all) | Modifier::Suspends(all) => {
                        condition.is_some_and(|it| all.contains(*it))
                    }
                    // A zone that it keeps up is not done to it.
                    Modifier::ProofAgainst(_)
                        if chip.effect.actions.iter().any(|it| it.due.is_some())
                            && chip.source == Some(holder.id) =>
                    {
                        false
                    }
                    Modifier::ProofAgainst(ids) => ids.iter().any(|id| chip.answers_to(id)),
                    _ => false,
                };
                if blocks {
                    blocker.get_or_insert_with(|| Spared::Immune(held.name.clone()));
                }
            });
        }
        let drains = |it: &Guarded<Modifier>| matches!(&it.what, Modifier::MaxHp(amount) if amount.all_terms().any(|term| term.count < 0));
        if chip.effect.modifiers.iter().any(drains) {
            blocker = blocker
                .or(holder.kept_from(Activity::BeDrained, &situation).cloned().map(Spared::Immune));
        }
        let room = if chip.effect.moves { 0 } else { chip.effect.room.into() };
        let living = self.bearers(at, chip).filter(|(at, _)| !self.combatants[*at].life.is_dead());
        let is_full = room > 0 && living.count() >= room;
        blocker.or(is_full.then_some(Spared::NoRoom))
    }

    /// Everyone but `at` who has a chip like this one, with that chip.
    fn bearers<'a>(&'a self, at: At, chip: &'a Chip) -> impl Iterator<Item = (At, &'a Chip)> {
        let others = self.combatants.iter().enumerate().filter(move |(other, _)| *other != at);
        others
            .filter_map(|(other, it)| Some((other, it.chips.iter().find(|old| old.is_like(chip))?)))
    }
}
