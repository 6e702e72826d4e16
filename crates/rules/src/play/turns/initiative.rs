//! Starting, joining and ending a fight.

use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

use crate::combatant::{Budget, Chip, Sheet};
use crate::command::FightStart;
use crate::content::{Boundary, Cost, Effect, Modifier, Moment, Recovery, Rule};
use crate::event::{Ending, Event, Purpose};
use crate::play::effects::Cue;
use crate::play::rolls::SaveOrCheck;
use crate::play::{At, Done, NO_FIGHT, Play};
use crate::refusal::Refusal;
use crate::table::{Fight, Place, own_place};
use crate::words::{Ability, Check, Mode, Name, Side, Skill};

const LAIR_INITIATIVE: i32 = 20;

static SURPRISED: LazyLock<Arc<Effect>> = LazyLock::new(|| {
    Arc::new(Effect {
        name: Name::new_static("Surprised"),
        modifiers: vec![Modifier::Rule(Rule::LosesTurn | Rule::NoReactions).into()],
        until: Some(Boundary::TurnEnd),
        ..Effect::default()
    })
});

impl Play<'_> {
    pub(in crate::play) fn start_fight(&mut self, start: &FightStart) -> Done {
        if self.table.fight().is_some() {
            return Err(Refusal::Table("a fight is already running").into());
        }
        let present = self.present();
        if present.is_empty() {
            return Err(Refusal::Table("nobody is at the table").into());
        }
        let mut surprised = self.table.indices_of(&start.surprised)?;
        if let Some(side) = start.sneaking {
            surprised.extend(self.caught_unawares(side)?);
        }
        surprised.retain(|at| !self[*at].follows(Rule::NeverSurprised));
        let costs_turn = self.table.procedures().surprise_costs_a_turn;
        let mut totals = vec![None; self.everyone().len()];
        for (id, total) in &start.totals {
            let at = self.at(*id)?;
            if self[at].away {
                return Err(Refusal::away(&self[at].name).into());
            }
            totals[at] = Some(*total);
        }
        // Like creatures follow the first of them, and summons the first of their summoning.
        let leader = |play: &Self, at: At| {
            let may_follow = start.grouped || play[at].bond.is_some();
            let is_alike =
                |it: &At| costs_turn || surprised.contains(it) == surprised.contains(&at);
            (0..if may_follow { at } else { 0 })
                .find(|it| play.roll_together(*it, at, start.grouped) && is_alike(it))
        };
        let followed = |at: &At| {
            let bond =
                self[*at].bond.as_ref().filter(|bond| bond.follows && totals[*at].is_none())?;
            Some((*at, self.table.index_of(bond.summoner).filter(|by| !self[*by].away)?))
        };
        let followers: Vec<(At, At)> = present.iter().filter_map(followed).collect();
        let ranked = || present.iter().copied().filter(|at| followers.iter().all(|it| it.0 != *at));
        self.together(ranked(), |play, at| {
            if totals[at].is_none() && leader(play, at).is_none() {
                totals[at] =
                    Some(play.roll_initiative(at, !costs_turn && surprised.contains(&at))?);
            }
            Ok(())
        })?;
        let total = |at: At| totals[at].or_else(|| totals[leader(self, at)?]).unwrap_or(0);
        let mut order = Vec::with_capacity(totals.len());
        ranked().for_each(|at| order.extend(self.places(at, total(at))));
        order.sort_by(|a, b| {
            b.initiative.cmp(&a.initiative).then_with(|| self.rank(a).cmp(&self.rank(b)))
        });
        self.table.scene.fight = Some(Fight { round: 1, order, ..Fight::default() });
        followers.iter().rev().for_each(|&(at, summoner)| self.join_behind(&[at], summoner));
        self.tell(|play| {
            let places = play
                .table
                .fight()
                .into_iter()
                .flat_map(|fight| &fight.order)
                .filter(|place| !place.lair);
            let order = places.filter_map(|place| {
                Some((play.table.combatant(place.who)?.into(), place.initiative))
            });
            Event::FightStarted { order: order.collect() }
        });
        for at in present {
            if costs_turn && surprised.contains(&at) {
                let mut chip = Chip::new(self.table.issue(), "", Arc::clone(&SURPRISED));
                self.bind_to_turn(&mut chip, at);
                self.add_chip(at, chip)?;
            }
            if self.awaits(at, Moment::FightStart) && !self[at].life.is_dead() {
                self.fire(at, &Cue::new(Moment::FightStart, None, self.table.situation()))?;
            }
        }
        self.first_turn()
    }

    fn roll_together(&self, earlier: At, later: At, grouped: bool) -> bool {
        let (one, other) = (&self[earlier], &self[later]);
        (grouped || (one.bond.is_some() && one.bond == other.bond))
            && !one.away
            && one.is_like(other)
    }

    /// Those on the other side whose passive Perception beats none of the sneakers' Stealth.
    fn caught_unawares(&mut self, side: Side) -> Done<Vec<At>> {
        let (sneakers, others): (Vec<At>, Vec<At>) = self
            .everyone()
            .filter(|at| self[*at].life.is_up() && !self[*at].away)
            .partition(|at| self[*at].side == side);
        let forced =
            SaveOrCheck::new(self.table, Purpose::Check(Check::Skill(Skill::Stealth)), None, "");
        let mut noisiest = None;
        self.together(sneakers, |play, at| {
            let total = play.make(at, &forced)?.total;
            noisiest = Some(noisiest.map_or(total, |lowest: i32| lowest.min(total)));
            Ok(())
        })?;
        let misses = |at: &At| {
            noisiest.is_some_and(|total| total >= self[*at].passive(Skill::Perception).total)
        };
        Ok(others.into_iter().filter(misses).collect())
    }

    fn roll_initiative(&mut self, at: At, is_slanted: bool) -> Done<i32> {
        let roll = SaveOrCheck::new(self.table, Purpose::Initiative, None, "");
        let (mut test, situation) = roll.plan(self.table, at, self.listens);
        if is_slanted {
            test.slant(&SURPRISED.name, Mode::Disadvantage, false);
        }
        Ok(self.make_planned(at, &roll, &mut test, &situation)?.total)
    }

    /// Newcomers to a running fight roll initiative: once for all of them, if `as_one`.
    pub(in crate::play) fn join_fight(&mut self, newcomers: &[At], as_one: bool) -> Done {
        if self.table.fight().is_none() {
            return Ok(());
        }
        let mut shared = None;
        for &at in newcomers {
            if self[at].away {
                continue;
            }
            let total = match shared {
                Some(total) => total,
                None => self.roll_initiative(at, false)?,
            };
            shared = as_one.then_some(total);
            self.take_place(at, total);
        }
        Ok(())
    }

    /// Newcomers take a combatant's count, and their turns come right after its own.
    pub(in crate::play) fn join_behind(&mut self, newcomers: &[At], leader: At) {
        let leader = self[leader].id;
        for &at in newcomers.iter().rev() {
            let who = self[at].id;
            let Some(fight) = &mut self.table.scene.fight else { return };
            let Some(ahead) = fight.position(leader).map(|index| fight.order[index].standing())
            else {
                return;
            };
            let mut place = Place::new(who, ahead.0);
            place.stand_on(ahead);
            fight.insert(place, |order| {
                own_place(order, leader).map_or(order.len(), |index| index + 1)
            });
        }
    }

    /// Whether its stat block or a chip gives it a lair action.
    pub(in crate::play) fn has_lair(&self, at: At) -> bool {
        let mut granted = self[at].chips.iter().flat_map(|chip| &chip.effect.actions);
        granted.any(|it| it.cost == Some(Cost::Lair)) || self[at].profile().has_lair
    }

    /// A combatant's own place in the order, and its lair's.
    fn places(&self, at: At, initiative: i32) -> impl Iterator<Item = Place> {
        let who = self[at].id;
        let lair = Place { lair: true, ..Place::new(who, LAIR_INITIATIVE) };
        std::iter::once(Place::new(who, initiative)).chain(self.has_lair(at).then_some(lair))
    }

    /// Ties go to the higher DEX, then to whoever was added first; a lair loses them all.
    #[inline]
    fn rank(&self, place: &Place) -> impl Ord + use<> {
        let dexterity = self.table.combatant(place.who).map(|it| it.scores()[Ability::Dex]);
        (Reverse(place.count()), place.lair, Reverse(dexterity), place.who)
    }

    /// The index before the first of an order that `place` outranks.
    pub(super) fn index_by_rank(&self, order: &[Place], place: &Place) -> usize {
        let own = self.rank(place);
        order.iter().position(|other| self.rank(other) > own).unwrap_or(order.len())
    }

    /// Gives a combatant the places that it lacks in the order, keeping whose turn it is.
    pub(in crate::play) fn take_place(&mut self, at: At, initiative: i32) {
        let Some(mut fight) = self.table.scene.fight.take() else { return };
        for place in self.places(at, initiative) {
            if !fight.order.iter().any(|other| other.is(&place)) {
                fight.insert(place.clone(), |order| self.index_by_rank(order, &place));
            }
        }
        self.table.scene.fight = Some(fight);
    }

    pub(in crate::play) fn end_fight(&mut self, award: bool, clear: bool) -> Done {
        let Fight { round: rounds, mut xp, .. } = self.table.scene.fight.take().ok_or(NO_FIGHT)?;
        self.tell(|_| Event::FightEnded { rounds });
        let award = award && self.earners().next().is_some();
        for at in self.everyone() {
            self.change_budget(at, |budget| *budget = Budget::default());
            self.refill(at, |recovers| recovers == Recovery::Turn);
            self.end_chips(at, Ending::Expired, |chip| chip.until.is_some())?;
            if matches!(self[at].sheet, Sheet::Creature(_))
                && self[at].side == Side::Foes
                && self[at].life.is_dead()
                && !self[at].away
            {
                xp = xp.saturating_add(self[at].xp_owed());
                if clear {
                    self.dismiss(at);
                } else if award {
                    self.change(at).is_awarded = true;
                }
            }
        }
        if award && xp > 0 { self.award_xp(xp) } else { Ok(()) }
    }
}
