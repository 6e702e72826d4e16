//! Ability scores, and what an ability check is rolled with.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{Ability, Skill, Unknown, Word};

/// The six ability scores, Strength first. Each defaults to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores(pub [u8; 6]);

impl Default for Scores {
    fn default() -> Self {
        Self([10; 6])
    }
}

impl Index<Ability> for Scores {
    type Output = u8;

    fn index(&self, ability: Ability) -> &u8 {
        &self.0[ability as usize]
    }
}

impl IndexMut<Ability> for Scores {
    fn index_mut(&mut self, ability: Ability) -> &mut u8 {
        &mut self.0[ability as usize]
    }
}

impl Scores {
    /// The modifier of one ability.
    pub fn modifier(&self, ability: Ability) -> i32 {
        modifier(self[ability])
    }
}

/// The modifier of a score: half its distance from 10, rounded down.
pub fn modifier(score: u8) -> i32 {
    i32::from(score / 2) - 5
}

/// What an ability check is rolled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub enum Check {
    /// A plain ability, with no skill.
    Ability(Ability),
    /// A skill, with its usual ability.
    Skill(Skill),
}

impl Check {
    /// The ability whose modifier is added.
    pub fn ability(self) -> Ability {
        match self {
            Self::Ability(ability) => ability,
            Self::Skill(skill) => skill.ability(),
        }
    }

    /// The skill, if the check has one.
    pub fn skill(self) -> Option<Skill> {
        match self {
            Self::Ability(_) => None,
            Self::Skill(skill) => Some(skill),
        }
    }

    /// The name as a page prints it.
    pub fn label(self) -> &'static str {
        self.skill().map_or(self.ability().label(), Skill::label)
    }
}

impl FromStr for Check {
    type Err = Unknown;

    fn from_str(text: &str) -> Result<Self, Unknown> {
        Ability::read(text)
            .map(Self::Ability)
            .or_else(|_| Skill::read(text).map(Self::Skill))
            .map_err(|_| {
                let abilities = Ability::ALL.iter().map(|ability| ability.key());
                let skills = Skill::ALL.iter().map(|skill| skill.key());
                Unknown::among("skill or ability", text, abilities.chain(skills))
            })
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.skill().map_or(self.ability().key(), Skill::key))
    }
}
