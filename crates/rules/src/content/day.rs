//! Saved days of adventuring.

use serde::{Deserialize, Serialize};

use crate::notation::is_default;
use crate::shape::Shaped;
use crate::words::{Id, Name};

/// Encounters that the party meets one after another, with no long rest between them.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Day {
    /// The name.
    pub name: Name,
    /// The GM's notes.
    pub summary: String,
    /// The fights, in their order.
    pub fights: Vec<DayFight>,
}

/// One fight of a day.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct DayFight {
    /// The saved encounter.
    #[names(Encounter)]
    pub encounter: Id,
    /// Whether the party takes a short rest before it.
    pub rest_before: bool,
}

impl DayFight {
    /// A fight with no rest before it.
    pub fn new(encounter: impl Into<Id>) -> Self {
        Self { encounter: encounter.into(), rest_before: false }
    }
}
