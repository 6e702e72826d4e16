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
        match (combatant.hp(), combatant.max_hp()) {
            _ if !combatant.life.is_up() => Self::Down,
            (hp, most) if hp >= most => Self::Unhurt,
            (hp, most) if hp > most / 2 => Self::Hurt,
            _ => Self::Bloodied,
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
