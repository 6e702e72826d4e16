//! What a paused command asks, and how it is answered.

use serde::{Deserialize, Serialize};

use crate::called::RollKind;
use crate::combatant::CombatantId;
use crate::content::Moment;
use crate::event::{Amount, TestRoll, Veil, Who};
use crate::host::PendingRoll;
use crate::play::Secrets;
use crate::table::Table;
use crate::words::{Ability, DamageType, Name};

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
    /// The roll that it is for, if it is for one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roll: Option<AskedRoll>,
}

/// A roll that a [`Question`] is for. A called result answers it as well as dice do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct AskedRoll {
    /// What it decides.
    pub kind: RollKind,
    /// The weapon, spell or chip that it is made with or against. May be empty.
    pub cause: Name,
    /// The target of an attack or of darts, or whoever forces a save.
    pub other: Option<Who>,
    /// Its dice, each as a count and sides. There are none if the app does not know them.
    pub dice: Vec<(i32, u16)>,
    /// What is added to them.
    pub bonus: i32,
    /// Whether an outcome settles it without a total.
    pub takes_outcome: bool,
    /// For the GM, the DC of a save or a check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dc: Option<i32>,
    /// If dice are asked for again, the highest face that is rolled again. Otherwise 0.
    pub reroll: u16,
}

impl AskedRoll {
    pub(super) fn of(roll: &PendingRoll<'_>) -> Self {
        let PendingRoll { kind, cause, other, dice, bonus, takes_outcome, dc, .. } = *roll;
        let (cause, other, dice) = (cause.into(), other.map(Who::from), dice.to_vec());
        Self { kind, cause, other, dice, bonus, takes_outcome, dc, reroll: 0 }
    }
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
        /// How many uses of it are left, and of how many, if it is limited.
        #[serde(default)]
        uses: Option<(u16, u16)>,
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
    /// The total of a roll. Also answered with an outcome or faces, or by letting the app roll.
    Total,
    /// Whether a foe's attack stands. Answered with yes, or with a called result.
    #[non_exhaustive]
    Confirm {
        /// The attack roll.
        roll: Box<TestRoll>,
        /// The damage of a hit, by type.
        damage: Vec<(Option<DamageType>, Amount)>,
    },
    /// Whom the rest of a Multiattack is for. Answered with one of the others, or no.
    #[non_exhaustive]
    Target {
        /// The target that dropped.
        dropped: Who,
        /// Those who could be attacked.
        others: Vec<Who>,
        /// The attacks that are left.
        attacks: usize,
    },
    /// Whether an amendment is to stand, now that the GM sees what differs. Answered with yes or no.
    Amend,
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
    /// The request's called result is the roll's.
    Called,
    /// Yes to what the request has picked, and no to all else that this combatant is offered.
    Picked,
    /// This combatant is the target.
    Target(CombatantId),
}

impl Question {
    pub(super) fn new(who: Option<Who>, about: &str, asking: Asking) -> Self {
        Self { who, about: about.into(), asking, roll: None }
    }

    /// Whether it is for the GM, whoever it is about.
    pub fn is_for_gm(&self) -> bool {
        self.who.is_none()
            || matches!(
                self.asking,
                Asking::Ruling(_) | Asking::SaveBonus(_) | Asking::Confirm { .. }
            )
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
            _ => self.roll.as_mut().and_then(|roll| roll.other.as_mut()),
        };
        for who in self.who.iter_mut().chain(other) {
            if let Some(holder) = table.combatant(who.id) {
                who.veils = secrets.veils(holder);
                who.veils.extend(holder.chips.iter().flat_map(Veil::of_grants));
            }
        }
    }
}
