//! What a paused command asks, and how it is answered.

use serde::{Deserialize, Serialize};

use super::Tape;
use crate::combatant::CombatantId;
use crate::content::Moment;
use crate::dice::Faces;
use crate::event::{Veil, Who};
use crate::play::Secrets;
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::{Ability, Name};

/// Something that a paused command needs to know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Question {
    /// Whose choice or dice it is, or whom the GM is asked about. Free dice are nobody's.
    pub who: Option<Who>,
    /// The spell, feature or roll.
    pub about: Name,
    /// What is asked.
    pub asking: Asking,
}

/// The kinds of [`Question`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "kebab-case")]
#[non_exhaustive]
pub enum Asking {
    /// Whether to use a reaction or an optional feature. Answered with yes or no.
    #[non_exhaustive]
    Choice {
        /// The moment that offers it.
        moment: Option<Moment>,
        /// The attacker, the one hit, or the caster.
        other: Option<Who>,
        /// The attack or spell that it answers. May be empty.
        cause: Name,
        /// The total of the roll, or the damage, that it answers.
        total: Option<i32>,
        /// Whether the hit that it answers is critical.
        #[serde(default)]
        critical: bool,
        /// The levels of the slots that could pay for it, if it takes one.
        levels: Vec<u8>,
    },
    /// Something that only the GM knows, such as a distance. Answered with yes or no.
    Ruling(String),
    /// Physical dice. Answered with faces, or by letting the app roll.
    #[non_exhaustive]
    Dice {
        /// How many.
        count: usize,
        /// Their sides.
        sides: u16,
    },
    /// The GM's number for a save by a creature that has none.
    SaveBonus(Ability),
}

/// The answer to a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Answer {
    /// Yes, with a slot of this level or else the lowest.
    Yes(Option<u8>),
    /// No.
    No,
    /// The app is to roll the dice.
    Roll,
    /// The request's faces are the dice.
    Faces,
    /// The save bonus.
    Bonus(i32),
}

impl Question {
    /// Whether it is for the GM, whoever it is about.
    pub fn is_for_gm(&self) -> bool {
        self.who.is_none() || matches!(self.asking, Asking::Ruling(_) | Asking::SaveBonus(_))
    }

    pub(super) fn id(&self) -> Option<CombatantId> {
        self.who.as_ref().map(|who| who.id)
    }

    pub(super) fn awaited(&self) -> Name {
        self.who.as_ref().map_or(Name::new_static("the GM"), |who| who.name.clone())
    }

    /// Notes the names that it may not tell, from the table as it was when the command stopped.
    pub(super) fn veil(&mut self, table: &Table, secrets: &Secrets) {
        let other = match &mut self.asking {
            Asking::Choice { other, .. } => other.as_mut(),
            _ => None,
        };
        for who in self.who.iter_mut().chain(other) {
            if let Some(holder) = table.combatant(who.id) {
                who.veils = secrets.veils(holder);
                who.veils.extend(holder.chips.iter().flat_map(Veil::of_grants));
            }
        }
    }

    /// Whether an answer is of the kind that it takes.
    pub(crate) fn check(&self, answer: Answer, faces: &Faces) -> Result<(), Refusal> {
        Tape::default().answer(self, answer, faces.clone(), None, &mut Some)
    }

    pub(crate) fn pick(open: &[Self], who: Option<CombatantId>) -> Result<&Self, Refusal> {
        match (open, who) {
            ([only], None) => Ok(only),
            (_, None) => Err(Refusal::Table("several questions are open; say who answers")),
            _ => open
                .iter()
                .find(|it| it.id() == who)
                .ok_or(Refusal::Table("that combatant has no open question")),
        }
    }
}
