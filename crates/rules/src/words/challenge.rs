//! Challenge ratings.

use std::fmt;
use std::str::FromStr;

use serde_with::SerializeDisplay;

use super::BadText;

/// A challenge rating: 0, 1/8, 1/4, 1/2, or a whole number up to 30.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay)]
pub struct Challenge {
    eighths: u8,
}

/// Experience points for ratings 1 to 30.
const XP: [u32; 30] = [
    200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000,
    15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000,
    135000, 155000,
];

impl Challenge {
    /// Every rating, lowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        [0, 1, 2, 4].into_iter().chain((8..=240).step_by(8)).map(|eighths| Self { eighths })
    }

    /// The rating in eighths, so that 1/4 is 2.
    pub fn eighths(self) -> u8 {
        self.eighths
    }

    /// The proficiency bonus of a creature of this rating.
    pub fn proficiency(self) -> i32 {
        2 + i32::from((self.eighths / 8).saturating_sub(1) / 4)
    }

    /// The experience points that defeating such a creature earns.
    pub fn xp(self) -> u32 {
        match self.eighths {
            0 => 10,
            1..8 => 25 * u32::from(self.eighths),
            _ => XP[usize::from(self.eighths / 8 - 1)],
        }
    }
}

impl FromStr for Challenge {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let eighths = match text.trim() {
            "1/8" | "⅛" => Some(1.0),
            "1/4" | "¼" => Some(2.0),
            "1/2" | "½" => Some(4.0),
            number => number.parse::<f64>().ok().map(|rating| rating * 8.0),
        };
        Self::all().find(|rating| Some(f64::from(rating.eighths)) == eighths).ok_or_else(|| {
            BadText(format!("\"{text}\" is no challenge rating: give 0, 1/8, 1/4, 1/2 or 1 to 30"))
        })
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.eighths {
            1..8 => write!(f, "1/{}", 8 / self.eighths),
            whole => write!(f, "{}", whole / 8),
        }
    }
}

crate::notation::text_or_number!(Challenge, "a challenge rating such as \"1/4\" or 3");
