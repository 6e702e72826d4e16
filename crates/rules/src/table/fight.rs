//! The turn order.

use serde::{Deserialize, Serialize};

use crate::combatant::CombatantId;
use crate::notation::is_default;

/// A running fight.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Fight {
    /// The round, counting from 1.
    pub round: u32,
    /// The turn order.
    pub order: Vec<Place>,
    /// The index in the order of the turn that is being played.
    pub turn: usize,
}

/// A place in the turn order.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Place {
    /// Whose turn it is.
    pub who: CombatantId,
    /// The initiative total.
    pub initiative: i32,
    /// Whether it is the turn of that combatant's lair.
    pub lair: bool,
}

impl Place {
    /// A combatant's own place.
    pub fn new(who: CombatantId, initiative: i32) -> Self {
        Self { who, initiative, lair: false }
    }
}

impl Fight {
    /// The place whose turn is being played.
    pub fn active(&self) -> Option<&Place> {
        self.order.get(self.turn)
    }

    /// A combatant's initiative total.
    pub fn initiative(&self, who: CombatantId) -> Option<i32> {
        self.order
            .iter()
            .find(|place| place.who == who && !place.lair)
            .map(|place| place.initiative)
    }
}
