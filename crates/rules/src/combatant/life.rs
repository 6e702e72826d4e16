//! Whether a combatant is up, dying, stable or dead.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::Serial;
use crate::notation::is_default;

/// Where a combatant stands between life and death. Only `Up` and `Dead` have hit points, so
/// nobody can be dying above 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Life {
    /// Above 0 hit points.
    Up {
        /// Current hit points.
        hp: NonZeroU32,
    },
    /// At 0 hit points and rolling death saves.
    Dying {
        /// Successes so far.
        successes: u8,
        /// Failures so far.
        failures: u8,
    },
    /// At 0 hit points and out of danger.
    Stable,
    /// Dead; for a creature, defeated.
    Dead {
        /// Hit points at death. Exhaustion kills without a wound.
        hp: u32,
        /// The game clock at death, in rounds.
        since: u64,
        /// The death saves that had succeeded by then.
        #[serde(default)]
        successes: u8,
    },
}

impl Life {
    /// Dying, with no death save rolled yet.
    pub const FALLEN: Self = Self::Dying { successes: 0, failures: 0 };

    /// Up with this many hit points, or just fallen if that is 0 or less.
    pub fn with_hp(hp: i32) -> Self {
        u32::try_from(hp).ok().and_then(NonZeroU32::new).map_or(Self::FALLEN, |hp| Self::Up { hp })
    }

    /// Current hit points.
    pub fn hp(self) -> i32 {
        let hp = match self {
            Self::Up { hp } => hp.get(),
            Self::Dead { hp, .. } => hp,
            Self::Dying { .. } | Self::Stable => 0,
        };
        i32::try_from(hp).unwrap_or(i32::MAX)
    }

    /// Whether it is above 0 hit points and alive.
    pub fn is_up(self) -> bool {
        matches!(self, Self::Up { .. })
    }

    /// Whether it is rolling death saves.
    pub fn is_dying(self) -> bool {
        matches!(self, Self::Dying { .. })
    }

    /// Whether it is dead or defeated.
    pub fn is_dead(self) -> bool {
        matches!(self, Self::Dead { .. })
    }

    /// The successes and failures that a tracker shows. The dead show three failures.
    pub fn pips(self) -> (u8, u8) {
        match self {
            Self::Dying { successes, failures } => (successes, failures),
            Self::Dead { successes, .. } => (successes, 3),
            Self::Up { .. } | Self::Stable => (0, 0),
        }
    }
}

crate::words::words! {
    /// How hurt someone looks to those who do not know its hit points.
    Health: "health" {
        Unhurt = "unhurt" "Unhurt",
        Hurt = "hurt" "Hurt",
        /// At half its maximum or less.
        Bloodied = "bloodied" "Bloodied",
        Down = "down" "Down",
    }
}

impl super::Combatant {
    /// How hurt it looks.
    pub fn health(&self) -> Health {
        match self.life {
            Life::Up { .. } if self.hp() >= self.max_hp() => Health::Unhurt,
            Life::Up { .. } if self.is_bloodied() => Health::Bloodied,
            Life::Up { .. } => Health::Hurt,
            _ => Health::Down,
        }
    }
}

/// Temporary hit points.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct TempHp {
    /// How many.
    pub amount: i32,
    /// The cast that gave them. They leave with its last chip on the holder.
    pub cast: Option<Serial>,
}
