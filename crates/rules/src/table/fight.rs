//! The turn order.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::combatant::{CombatantId, Serial};
use crate::notation::is_default;
use crate::words::Id;

/// A running fight.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Fight {
    /// The round, counting from 1.
    pub round: u32,
    /// The turn order of this round.
    pub order: Vec<Place>,
    /// The index in the order of the turn that is being played.
    pub turn: usize,
    /// The same places in the next round's order. Empty if that is this round's.
    pub(crate) next_order: Vec<Place>,
    /// The durations that count their rounds on a turn.
    pub(crate) timers: Vec<Timer>,
    /// The experience for defeated foes that have left the table.
    pub(crate) xp: u32,
}

/// A duration that counts a round each time that the turn in which it began comes up.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Timer {
    /// The cast, the chip or the summoned creature.
    pub(crate) of: Serial,
    pub(crate) turn_of: CombatantId,
    pub(crate) lair: bool,
    /// Whether this round has yet to be counted.
    pub(crate) is_due: bool,
}

impl Timer {
    pub(crate) fn is_on(&self, place: &Place) -> bool {
        (self.turn_of, self.lair) == (place.who, place.lair)
    }
}

/// A place in the turn order.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Place {
    /// Whose turn it is.
    pub who: CombatantId,
    /// The initiative total.
    pub initiative: i32,
    /// Whether it is the turn of that combatant's lair.
    pub lair: bool,
    /// The count on which it stands, if that is not its own total.
    pub moved_to: Option<i32>,
    /// Whose total it has been moved onto. Only those who know that one's numbers know its count.
    pub count_of: Option<CombatantId>,
    /// Whether it has been moved, and the move counts from the next round.
    pub moves_next_round: bool,
    /// Stored only in a round whose turns have not come one after another.
    pub(crate) stage: Option<Stage>,
    /// What was used of the things that work once in a turn, when this turn was put on hold.
    pub(crate) once: Vec<Id>,
}

/// How far a turn has come in this round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// It has not started.
    Coming,
    /// It has started. It is being played, or waits to go on.
    Started,
    /// It has ended.
    Ended,
}

impl Place {
    /// A combatant's own place.
    pub fn new(who: CombatantId, initiative: i32) -> Self {
        Self { who, initiative, ..Self::default() }
    }

    /// The initiative count on which it stands in the order.
    pub fn count(&self) -> i32 {
        self.moved_to.unwrap_or(self.initiative)
    }

    /// Whether both are one combatant's own place, or both its lair's.
    pub fn is(&self, other: &Self) -> bool {
        (self.who, self.lair) == (other.who, other.lair)
    }

    /// Its count, and whose total that is.
    pub(crate) fn standing(&self) -> (i32, CombatantId) {
        (self.count(), self.count_of.unwrap_or(self.who))
    }

    pub(crate) fn stand_on(&mut self, (count, whose): (i32, CombatantId)) {
        self.count_of = (whose != self.who).then_some(whose);
        self.moved_to = (count != self.initiative).then_some(count);
    }
}

impl Fight {
    /// The place whose turn is being played.
    pub fn active(&self) -> Option<&Place> {
        self.order.get(self.turn)
    }

    /// A combatant's initiative total.
    pub fn initiative(&self, who: CombatantId) -> Option<i32> {
        self.position(who).map(|index| self.order[index].initiative)
    }

    /// The index of a combatant's own place in this round's order.
    pub fn position(&self, who: CombatantId) -> Option<usize> {
        own_place(&self.order, who)
    }

    /// The turn order of the next round.
    pub fn next_order(&self) -> &[Place] {
        if self.next_order.is_empty() { &self.order } else { &self.next_order }
    }

    /// How far the turn at an index of the order has come.
    pub fn stage(&self, index: usize) -> Stage {
        self.order.get(index).and_then(|place| place.stage).unwrap_or(match index.cmp(&self.turn) {
            Ordering::Less => Stage::Ended,
            Ordering::Equal => Stage::Started,
            Ordering::Greater => Stage::Coming,
        })
    }

    /// Call before a place or the turn moves out of sequence.
    pub(crate) fn note_stages(&mut self) {
        for index in 0..self.order.len() {
            self.order[index].stage = Some(self.stage(index));
        }
    }

    /// Moves the active turn on to a stage, and gives the stage that was noted for it.
    #[inline]
    pub(crate) fn reach(&mut self, stage: Stage) -> Option<Stage> {
        let noted = self.order.get_mut(self.turn)?.stage.as_mut()?;
        Some(if *noted == Stage::Ended { Stage::Ended } else { std::mem::replace(noted, stage) })
    }

    pub(crate) fn start_round(&mut self) {
        (self.turn, self.round) = (0, self.round.saturating_add(1));
        if !self.next_order.is_empty() {
            self.order = std::mem::take(&mut self.next_order);
        }
        self.order.iter_mut().for_each(forget_turn);
    }

    /// Changes this round's order and the next one's, each by itself.
    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Self, &mut Vec<Place>) -> T) -> T {
        let mut next = self.next_order().to_vec();
        next.iter_mut().for_each(forget_turn);
        let result = change(self, &mut next);
        if self.order.iter().zip(&next).all(|(now, later)| now.is(later)) {
            for (now, later) in self.order.iter_mut().zip(next.drain(..)) {
                (now.moved_to, now.count_of) = (later.moved_to, later.count_of);
                now.moves_next_round = false;
            }
        }
        self.next_order = next;
        result
    }

    /// Adds a place at the index that `find` gives for each order. The turn stays whose it is.
    pub(crate) fn insert(&mut self, place: Place, find: impl Fn(&[Place]) -> usize) {
        self.change(|fight, next| {
            next.insert(find(next), place.clone());
            let index = find(&fight.order);
            let has_passed = index <= fight.turn;
            fight
                .order
                .insert(index, Place { stage: has_passed.then_some(Stage::Coming), ..place });
            fight.turn += usize::from(has_passed);
        });
    }

    /// Takes places out. If the active one goes, the turn points at the one after it, and so
    /// does a timer.
    pub(crate) fn remove(&mut self, goes: impl Fn(&Place) -> bool) {
        for timer in &mut self.timers {
            let mut later = self.order.iter().skip_while(|place| !timer.is_on(place));
            if let Some(heir) = later.find(|place| !goes(place)) {
                (timer.turn_of, timer.lair) = (heir.who, heir.lair);
            }
        }
        self.change(|fight, next| {
            let staying_before = fight.order.iter().take(fight.turn).filter(|it| !goes(it)).count();
            fight.order.retain(|place| !goes(place));
            next.retain(|place| !goes(place));
            fight.turn = staying_before.min(fight.order.len().saturating_sub(1));
        });
    }

    /// Moves a combatant's own place to the index and count that `find` gives for the others. In
    /// this round it moves only if that neither gives it a turn nor takes one. Says whether it is
    /// there for a turn of this round. If it was active, the turn points at the one after it.
    pub(crate) fn shift(
        &mut self,
        who: CombatantId,
        find: impl Fn(&[Place]) -> Option<(usize, (i32, CombatantId))>,
    ) -> bool {
        self.note_stages();
        self.change(|fight, next| {
            shift_within(next, who, &find, |_| true);
            let (turn, from) = (fight.turn, fight.position(who)?);
            let is_open = from >= turn || fight.stage(from) != Stage::Ended;
            let is_fair =
                |to: usize| from.cmp(&turn) == to.cmp(&turn) || (is_open && to >= turn.max(from));
            let to = shift_within(&mut fight.order, who, &find, is_fair)?;
            fight.turn -= usize::from(from < turn && to >= turn);
            (to >= turn).then_some(())
        })
        .is_some()
    }
}

pub(crate) fn own_place(order: &[Place], who: CombatantId) -> Option<usize> {
    order.iter().position(|place| place.who == who && !place.lair)
}

fn forget_turn(place: &mut Place) {
    if place.stage.take().is_some() {
        place.once.clear();
        place.moves_next_round = false;
    }
}

/// Gives the new index, if `may_move` allows it.
fn shift_within(
    order: &mut Vec<Place>,
    who: CombatantId,
    find: impl Fn(&[Place]) -> Option<(usize, (i32, CombatantId))>,
    may_move: impl Fn(usize) -> bool,
) -> Option<usize> {
    let from = own_place(order, who)?;
    let mut place = order.remove(from);
    let found = find(order).filter(|(to, _)| may_move(*to));
    if let Some((_, count)) = found {
        place.stand_on(count);
    }
    place.moves_next_round = found.is_none();
    let to = found.map(|(to, _)| to);
    order.insert(to.unwrap_or(from), place);
    to
}
