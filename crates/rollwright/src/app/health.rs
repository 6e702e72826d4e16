//! What players can tell of a foe's hit points.

use rollwright_rules::Combatant;
use serde::Serialize;

/// How hurt a combatant looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Health {
    /// At its maximum.
    Unhurt,
    /// Above half.
    Hurt,
    /// At half or less.
    Bloodied,
    /// At 0 hit points, or dead.
    Down,
}

impl Health {
    /// The band that a combatant is in.
    pub fn of(combatant: &Combatant) -> Self {
        match combatant {
            it if !it.life.is_up() => Self::Down,
            it if it.hp() >= it.max_hp() => Self::Unhurt,
            it if it.is_bloodied() => Self::Bloodied,
            _ => Self::Hurt,
        }
    }

    /// Its name, in lower case.
    pub fn word(self) -> &'static str {
        match self {
            Self::Unhurt => "unhurt",
            Self::Hurt => "hurt",
            Self::Bloodied => "bloodied",
            Self::Down => "down",
        }
    }
}
