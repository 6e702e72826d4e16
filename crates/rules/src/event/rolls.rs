//! Dice that have fallen, as events report them.

use serde::{Deserialize, Serialize};

use super::Who;
use crate::derived::{Breakdown, DamageGroup, Defense, Test};
use crate::dice::Face;
use crate::notation::is_default;
use crate::words::{Ability, Check, Name, words};

/// A d20 test that has been rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct TestRoll {
    /// What it was.
    pub purpose: Purpose,
    /// The weapon, spell, action or chip that it was made with or against. May be empty.
    pub about: Name,
    /// The target of an attack, or whoever forced a save or stood against a check.
    pub other: Option<Who>,
    /// Its bonus, riders and slants.
    pub test: Test,
    /// The d20s. An automatic failure has none.
    pub d20s: Vec<Face>,
    /// The faces of each of the test's riders.
    pub riders: Vec<Vec<u16>>,
    /// What reactions and features added afterwards.
    pub adjusted: Breakdown,
    /// The feature that turned the outcome outright, such as Legendary Resistance.
    pub overruled: Option<Name>,
    /// The d20 that counts.
    pub natural: Option<u16>,
    /// The total.
    pub total: Option<i32>,
    /// The DC, or the AC with its parts.
    pub dc: Option<Breakdown>,
    /// How it came out.
    pub outcome: Outcome,
    /// Whether its total or its outcome was called, so that it has no dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub called: bool,
}

/// What a d20 test is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Purpose {
    /// An attack roll.
    Attack,
    /// A saving throw.
    Save(Ability),
    /// A Constitution save to keep concentrating.
    Concentration,
    /// A death save.
    DeathSave,
    /// An ability check.
    Check(Check),
    /// A Dexterity check for initiative.
    Initiative,
}

impl Purpose {
    /// How a test of this kind comes out. A total equal to the DC succeeds; only attacks and death
    /// saves read the natural roll.
    #[inline]
    pub fn judge(self, test: &Test, natural: u16, total: i32, dc: i32) -> Outcome {
        match (self, natural) {
            (Self::Attack, _) if natural >= test.crit_on.into() => Outcome::Critical,
            (Self::Attack, 2..) if total >= dc => Outcome::Hit,
            (Self::Attack, _) => Outcome::Miss,
            (Self::DeathSave, 1) => Outcome::Failure,
            (Self::DeathSave, _) if natural >= test.crit_on.into() => Outcome::Success,
            _ if total >= dc => Outcome::Success,
            _ => Outcome::Failure,
        }
    }

    /// What it is called.
    #[inline(always)]
    pub fn label(self) -> &'static str {
        match self {
            Self::Attack => "attack roll",
            Self::Save(ability) => {
                ["STR save", "DEX save", "CON save", "INT save", "WIS save", "CHA save"]
                    [ability as usize]
            }
            Self::Concentration => "concentration save",
            Self::DeathSave => "death save",
            Self::Check(check) => check.label(),
            Self::Initiative => "initiative",
        }
    }
}

impl Outcome {
    /// Whether it is a success, a hit or a critical hit.
    pub fn is_success(self) -> bool {
        matches!(self, Self::Success | Self::Hit | Self::Critical)
    }
}

words! {
    /// How a d20 test came out.
    Outcome: "outcome" {
        Success = "success" "success",
        Failure = "failure" "failure",
        Hit = "hit" "hit",
        Miss = "miss" "miss",
        Critical = "critical" "critical hit",
        /// There was no DC.
        None = "none" "",
    }
}

/// Dice and one bonus, rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Amount {
    /// The faces, in the order in which they fell.
    pub faces: Vec<Face>,
    /// The bonus.
    pub bonus: Breakdown,
    /// The effects that added dice.
    pub extras: Vec<Name>,
    /// The sum, and at least 0.
    pub total: i32,
    /// Whether it was called.
    #[serde(default, skip_serializing_if = "is_default")]
    pub called: bool,
}

impl Amount {
    #[inline]
    pub(crate) fn new(group: &DamageGroup, faces: Vec<Face>, total: i32, called: bool) -> Self {
        if group.bonus.explains {
            return Self {
                faces,
                bonus: group.bonus.clone(),
                extras: group.extras.clone(),
                total,
                called,
            };
        }
        let bonus = Breakdown { total: group.bonus.total, ..Breakdown::default() };
        Self { faces, bonus, extras: Vec::new(), total, called }
    }

    /// Adds another roll, so that several darts read as one.
    pub(crate) fn include(&mut self, other: Self) {
        self.faces.extend(other.faces);
        self.bonus.total = self.bonus.total.saturating_add(other.bonus.total);
        self.bonus.parts.extend(other.bonus.parts);
        self.total = self.total.saturating_add(other.total);
    }
}

/// The damage of one type that reached a target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Wound {
    /// The type.
    pub kind: Option<crate::words::DamageType>,
    /// What was rolled.
    pub amount: Amount,
    /// What a reaction took off that.
    pub reduced: i32,
    /// What stood in its way.
    pub defense: Defense,
    /// What was taken.
    pub taken: i32,
}
