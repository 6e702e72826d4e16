//! The tape: a command's dice and answers. A paused command runs again from the same state with a
//! longer tape, so the rules stay straight-line code and a pause survives a restart. An amended
//! one runs again with the tape that it had.

use serde::{Deserialize, Serialize};

use super::turns::Turn;
use super::{Answer, Request};
use crate::called::{Call, Called, RollKind};
use crate::combatant::CombatantId;
use crate::dice::Faces;
use crate::notation::is_default;
use crate::words::Name;

/// Whose dice some typed faces or called results may stand for. `None` is anyone's.
pub(super) type Rollers = Option<Vec<CombatantId>>;

/// Everything is filed by whose it is and what it is for. So people can answer in any order, and a
/// change to one roll moves no other.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct Tape {
    pub(super) rolls: Vec<TapedRoll>,
    pub(super) decisions: Vec<TapedDecision>,
    /// Each roller, die size and face that belongs to no one roll. Format 1 filed all dice so.
    pub(super) dice: Vec<(Option<CombatantId>, u16, u16)>,
    /// Decisions that came before any roll was filed, as all of format 1's did.
    pub(super) answers: Vec<(CombatantId, Name, Answer)>,
    /// Typed faces that are not used yet.
    pub(super) supplies: Vec<(Rollers, Faces)>,
    /// What was called with the command, and for whom it may have been.
    pub(super) called: Called,
    pub(super) caller: Rollers,
    pub(super) guided: bool,
    /// For each roller who is asked, the index of the roll.
    pub(super) open: Vec<(Option<CombatantId>, usize)>,
    /// The indices of the attack rolls that were last played, in order.
    pub(super) attacks: Vec<usize>,
    /// The turn that it ends or is played from.
    pub(super) turn: Option<Turn>,
    /// The ids that the command gave out, as the counter before and after each run of them.
    pub(super) ids: Vec<(u64, u64)>,
}

/// One roll, with all its dice.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct TapedRoll {
    #[serde_with(skip_apply)]
    pub(super) kind: RollKind,
    pub(super) roller: Option<CombatantId>,
    pub(super) about: Name,
    pub(super) cause: Name,
    pub(super) other: Option<CombatantId>,
    /// The index of the attack roll that it follows.
    pub(super) attack: Option<usize>,
    pub(super) dice: Vec<TapedDie>,
    /// What its roller called. For an attack, the amount is its damage.
    pub(super) said: Call,
    /// What the GM called for this one attack, which outranks everything.
    pub(super) ruled: Call,
    /// Whether a roller who calls has left it to the app.
    pub(super) by_app: bool,
    pub(super) confirmed: bool,
}

/// A die's sides, its face, and whether someone typed it.
pub(super) type TapedDie = (u16, u16, bool);

/// The answer to a question that is not for dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct TapedDecision {
    pub(super) who: CombatantId,
    pub(super) about: Name,
    /// The index of the attack roll that it follows.
    pub(super) attack: Option<usize>,
    pub(super) answer: Answer,
}

impl Tape {
    /// The tape that a command starts with.
    pub(super) fn of(request: &Request) -> Self {
        let (called, caller) = (request.called.clone(), request.rollers.clone());
        let mut tape = Self { called, caller, guided: request.guided, ..Self::default() };
        tape.supply_from(request, request.faces.clone());
        tape
    }

    /// Keeps the faces that a request gives to single rollers, and then `faces`.
    pub(super) fn supply_from(&mut self, request: &Request, faces: Faces) {
        let own = request.faces_of.iter().filter(|(who, _)| covers(&request.rollers, Some(*who)));
        let own = own.map(|(who, faces)| (Some(vec![*who]), faces.clone()));
        let all = own.chain([(request.rollers.clone(), faces)]);
        self.supplies.extend(all.filter(|(_, faces)| !faces.is_empty()));
    }

    pub(super) fn unused(&self) -> Faces {
        self.supplies.iter().map(|(_, faces)| faces.clone()).fold(Faces::default(), Faces::chain)
    }

    /// Whether a face of this die waits for a roller.
    pub(super) fn has_face(&self, roller: Option<CombatantId>, sides: u16) -> bool {
        let mut supplies = self.supplies.iter().filter(|(rollers, _)| covers(rollers, roller));
        supplies.any(|(_, faces)| faces.iter().any(|(die, _)| die == sides))
    }

    /// Takes a face that waits for a roller.
    pub(super) fn take_face(
        &mut self,
        roller: Option<CombatantId>,
        sides: u16,
    ) -> Option<TapedDie> {
        if let Some(index) = self.dice.iter().position(|die| (die.0, die.1) == (roller, sides)) {
            return Some((sides, self.dice.remove(index).2, false));
        }
        let mut supplies = self.supplies.iter_mut().filter(|(rollers, _)| covers(rollers, roller));
        supplies.find_map(|(_, faces)| faces.take(sides)).map(|face| (sides, face, true))
    }
}

pub(super) fn covers(rollers: &Rollers, roller: Option<CombatantId>) -> bool {
    rollers.as_ref().is_none_or(|rollers| roller.is_some_and(|roller| rollers.contains(&roller)))
}
