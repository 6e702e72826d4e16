//! What became of the things that people gave with a command.

use serde::{Deserialize, Serialize};

use super::{Outcome, Who};
use crate::combatant::Life;
use crate::content::Formula;
use crate::words::Name;

/// Something that came with a command, and had no part in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Unused {
    /// An option, a ticked box, or a feature that someone said yes to.
    Option(Name),
    /// A called total.
    Total(i32),
    /// A called outcome.
    Outcome(Outcome),
    /// Someone's called save, and whether it was a success.
    Save(Who, bool),
    /// Called damage.
    Damage(Formula),
    /// Called healing.
    Healing(i32),
    /// The sides and the face of a typed die.
    Face(u16, u16),
}

/// How a combatant stands, as far as the GM is told of what an amendment changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Standing {
    /// Whether it is up, and with how many hit points.
    pub life: Life,
    /// Whether it is its turn.
    pub has_turn: bool,
    /// Temporary hit points.
    pub temp_hp: i32,
    /// The names of its chips.
    pub chips: Vec<Name>,
    /// What it concentrates on.
    pub concentration: Option<Name>,
    /// What is left of each level of slots, and of each pool.
    pub uses: Vec<(Name, u16)>,
}
