//! The tape: a paused command's dice and answers so far. The command runs again from the same
//! state with a longer tape, so the rules stay straight-line code and a pause survives a restart.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::{Answer, Asking, Question, Roller};
use crate::combatant::{Combatant, CombatantId};
use crate::dice::Faces;
use crate::event::{Event, Purpose, Who};
use crate::host::{Decision, Host, Offer, Throw};
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::{Ability, Name};

/// Dice and answers are filed under their owner, so that several people can answer in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tape {
    /// Each roller, die size and face.
    dice: Vec<(Option<CombatantId>, u16, u16)>,
    answers: Vec<(CombatantId, Name, Answer)>,
    /// Typed faces that are not used yet, each lot with whose dice it may stand for.
    supplies: Vec<(Option<Vec<CombatantId>>, Faces)>,
}

impl Tape {
    pub(super) fn supply(&mut self, faces: Faces, rollers: Option<Vec<CombatantId>>) {
        if !faces.is_empty() {
            self.supplies.push((rollers, faces));
        }
    }

    pub(super) fn answer(
        &mut self,
        question: &Question,
        answer: Answer,
        mut faces: Faces,
        rollers: Option<Vec<CombatantId>>,
        roller: Roller<'_>,
    ) -> Result<(), Refusal> {
        let wrong = |rule| Err(Refusal::rule(&question.about, rule));
        match (&question.asking, answer) {
            (&Asking::Dice { count, sides }, Answer::Faces | Answer::Roll) => {
                let mut next = || {
                    faces.take(sides).or_else(|| (answer == Answer::Roll).then(|| roller(sides))?)
                };
                let given: Vec<u16> = std::iter::from_fn(&mut next).take(count).collect();
                if given.is_empty() {
                    return wrong("needs a face of the die that it asks for");
                }
                self.dice.extend(given.into_iter().map(|face| (question.id(), sides, face)));
            }
            (Asking::Dice { .. }, _) => {
                return wrong("needs the faces of its dice, or for the app to roll them");
            }
            (Asking::Choice { levels, .. }, Answer::Yes(Some(level)))
                if !levels.contains(&level) =>
            {
                return wrong("cannot be paid with a slot of that level");
            }
            (Asking::Choice { .. } | Asking::Ruling(_), Answer::Yes(_) | Answer::No)
            | (Asking::SaveBonus(_), Answer::Bonus(-1000..=1000)) => {
                self.answers.extend(question.id().map(|who| (who, question.about.clone(), answer)));
            }
            (Asking::SaveBonus(_), _) => return wrong("needs a bonus, such as 2"),
            (Asking::Choice { .. } | Asking::Ruling(_), _) => return wrong("needs yes or no"),
        }
        self.supply(faces, rollers);
        Ok(())
    }

    pub(super) fn unused(self) -> Faces {
        self.supplies.into_iter().map(|(_, faces)| faces).fold(Faces::default(), Faces::chain)
    }

    fn typed(&mut self, roller: Option<CombatantId>, sides: u16) -> Option<u16> {
        let covers = |rollers: &Option<Vec<CombatantId>>| match (rollers, roller) {
            (Some(rollers), Some(roller)) => rollers.contains(&roller),
            (Some(_), None) => false,
            (None, _) => true,
        };
        self.supplies
            .iter_mut()
            .filter(|(rollers, _)| covers(rollers))
            .find_map(|(_, faces)| faces.take(sides))
    }
}

/// Plays a tape back, lengthens it with new dice, and turns what it lacks into questions.
pub(super) struct TapeHost<'a> {
    pub(super) tape: Tape,
    pub(super) events: Vec<Event>,
    pub(super) questions: Vec<Question>,
    dice: BTreeMap<(Option<CombatantId>, u16), VecDeque<u16>>,
    answers: Vec<(CombatantId, Name, Answer)>,
    roller: Roller<'a>,
}

impl<'a> TapeHost<'a> {
    pub(super) fn new(tape: Tape, roller: Roller<'a>) -> Self {
        let mut dice: BTreeMap<_, VecDeque<_>> = BTreeMap::new();
        for &(who, sides, face) in &tape.dice {
            dice.entry((who, sides)).or_default().push_back(face);
        }
        Self {
            dice,
            answers: tape.answers.clone(),
            tape,
            roller,
            events: Vec::new(),
            questions: Vec::new(),
        }
    }

    fn ask(&mut self, who: Option<&Combatant>, about: &str, asking: Asking) {
        // One question at a time for each: a later one may depend on the first.
        if !self.questions.iter().any(|open| open.id() == who.map(|who| who.id)) {
            self.questions.push(Question { who: who.map(Who::from), about: about.into(), asking });
        }
    }

    fn answer(
        &mut self,
        who: &Combatant,
        about: &str,
        asking: impl FnOnce() -> Asking,
    ) -> Option<Answer> {
        let index = self.answers.iter().position(|(by, to, _)| *by == who.id && to == about);
        if index.is_none() {
            self.ask(Some(who), about, asking());
        }
        index.map(|index| self.answers.remove(index).2)
    }
}

impl Host for TapeHost<'_> {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        let (who, sides, wanted) = (throw.roller.map(|roller| roller.id), throw.sides, faces.len());
        let asks = throw.roller.is_some_and(|roller| roller.own_dice);
        for (index, slot) in faces.iter_mut().enumerate() {
            if let Some(face) = self.dice.get_mut(&(who, sides)).and_then(VecDeque::pop_front) {
                *slot = face;
            } else if let Some(face) =
                self.tape.typed(who, sides).or_else(|| (!asks).then(|| (self.roller)(sides))?)
            {
                self.tape.dice.push((who, sides, face));
                *slot = face;
            } else {
                self.ask(throw.roller, throw.about, Asking::Dice { count: wanted - index, sides });
                return None;
            }
        }
        Some(())
    }

    fn decide(&mut self, _: &Table, offer: &Offer<'_>) -> Option<Decision> {
        let asking = || match offer.question {
            Some(question) => Asking::Ruling(question.to_owned()),
            None => Asking::Choice {
                moment: offer.moment,
                other: offer.other.map(Who::from),
                cause: offer.cause.into(),
                total: offer.total,
                critical: offer.critical,
                levels: offer.levels.to_vec(),
            },
        };
        Some(match self.answer(offer.who, offer.about, asking)? {
            Answer::Yes(level) => level.map_or(Decision::Yes, Decision::WithSlot),
            _ => Decision::No,
        })
    }

    fn save_bonus(&mut self, who: &Combatant, ability: Ability, about: &str) -> Option<i32> {
        let about = if about.is_empty() { Purpose::Save(ability).label() } else { about };
        match self.answer(who, about, || Asking::SaveBonus(ability))? {
            Answer::Bonus(bonus) => Some(bonus),
            _ => Some(0),
        }
    }

    fn report(&mut self, event: Event) {
        self.events.push(event);
    }
}
