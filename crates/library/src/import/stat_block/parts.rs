//! The lines, scores and passages of a stat block.

use std::collections::BTreeMap;

use rollwright_rules::words::{Ability, Word};

/// A labelled line above the traits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::import) enum Label {
    /// `Small humanoid (goblinoid), neutral evil`.
    Kind,
    ArmorClass,
    Initiative,
    HitPoints,
    Speed,
    Saves,
    Skills,
    Vulnerable,
    Resist,
    Immune,
    Conditions,
    Senses,
    Languages,
    Challenge,
    /// Lines that follow from the others, such as the proficiency bonus.
    Derived,
    /// What it carries.
    Gear,
}

/// The part of a stat block that a passage stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum Section {
    Traits,
    Actions,
    Bonus,
    Reactions,
    Legendary,
    Lair,
    /// Lore and regional effects.
    Description,
}

/// A trait or an action. The opening words of a section have no heading.
#[derive(Clone, Debug)]
pub(in crate::import) struct Passage {
    pub section: Section,
    pub heading: String,
    pub text: String,
}

#[derive(Default)]
pub(in crate::import) struct StatBlock {
    pub name: String,
    pub lines: BTreeMap<Label, String>,
    /// Strength first.
    pub scores: [Option<i64>; 6],
    /// The modifiers that are printed beside the scores.
    pub modifiers: [Option<i64>; 6],
    pub passages: Vec<Passage>,
    /// Fields that nothing reads, each with its title.
    pub unread: Vec<(String, String)>,
}

impl StatBlock {
    pub fn new(name: String, score: impl Fn(Ability) -> Option<i64>) -> Self {
        Self { name, scores: std::array::from_fn(|at| score(Ability::ALL[at])), ..Self::default() }
    }

    pub fn line(&self, label: Label) -> &str {
        self.lines.get(&label).map_or("", |line| line.trim())
    }

    pub fn passage(
        &mut self,
        section: Section,
        heading: impl Into<String>,
        text: impl Into<String>,
    ) {
        let (heading, text) = (heading.into(), text.into());
        if !heading.is_empty() || !text.is_empty() {
            self.passages.push(Passage { section, heading, text });
        }
    }
}
