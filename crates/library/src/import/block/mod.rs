//! A stat block as it is printed. Every creature format is brought to this shape, so that one
//! reader gives all of them the same meaning.

mod header;
mod options;
mod passages;
mod salvage;

use std::collections::BTreeMap;

use rollwright_rules::content::Creature;
use rollwright_rules::words::Id;

use super::haul::Haul;
use super::pattern;

/// A labelled line above the traits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    /// `Small humanoid (goblinoid), neutral evil`.
    Kind,
    ArmorClass,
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
pub(super) enum Section {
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
pub(super) struct Passage {
    pub section: Section,
    pub heading: String,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Block {
    pub name: String,
    pub lines: BTreeMap<Label, String>,
    /// Strength first.
    pub scores: [Option<i64>; 6],
    pub passages: Vec<Passage>,
}

impl Block {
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

    /// The creature, or nothing if the block lacks a name, an armor class or hit points.
    pub fn creature(&self, haul: &mut Haul<'_>) -> Option<Creature> {
        let mut creature = Creature::named(pattern::name(&self.name));
        let read = match Id::new(&creature.name).is_empty() {
            true => Err("name"),
            false => header::read(self, &mut creature, haul),
        };
        if let Err(missing) = read {
            haul.skip(&creature.name, format!("the stat block has no readable {missing}"));
            return None;
        }
        passages::read(&self.passages, &mut creature, haul);
        if !self.line(Label::Gear).is_empty() {
            let gear = format!("Gear: {}\n{}", self.line(Label::Gear), creature.description);
            creature.description = pattern::clip(&gear);
        }
        salvage::unsound_parts(&mut creature, &self.passages, haul);
        Some(creature)
    }
}
