//! Saved encounters.

use serde::{Deserialize, Serialize};

use crate::notation::is_default;
use crate::shape::Shaped;
use crate::words::{Edition, Id, Name, Side};

/// Creatures that are brought to the table together.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Encounter {
    /// The name.
    pub name: Name,
    /// The GM's notes.
    pub summary: String,
    /// The creatures.
    pub creatures: Vec<Band>,
}

/// Some creatures of one kind.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Band {
    /// The creature of the library.
    #[names(Creature)]
    pub creature: Id,
    /// How many. Several are numbered: `Goblin 1`, `Goblin 2`.
    pub count: u32,
    /// What they are called, if not by the creature's name.
    pub name: Option<Name>,
    /// Whom they fight for.
    pub side: Side,
    /// Whether their hit points are rolled and not the average.
    pub rolled_hp: bool,
    /// The edition to look in first, if not the campaign's.
    pub edition: Option<Edition>,
    /// Whether the players cannot see them.
    pub hidden: bool,
}

impl Band {
    /// `count` foes of one kind.
    pub fn new(creature: impl Into<Id>, count: u32) -> Self {
        Self { creature: creature.into(), count, ..Self::default() }
    }
}
