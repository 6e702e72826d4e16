//! Lengths of game time.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{BadText, Word, words};

words! {
    /// A unit of game time. A round is six seconds.
    Unit: "unit of time" {
        Round = "round" "Round",
        Minute = "minute" "Minute",
        Hour = "hour" "Hour",
        Day = "day" "Day",
    }
}

impl Unit {
    /// How many rounds make one of this unit.
    pub fn rounds(self) -> u32 {
        [1, 10, 600, 14_400][self as usize]
    }
}

/// How long something lasts: `instant`, `10 minutes` (or `10m`), or `until ended`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
#[non_exhaustive]
pub enum Span {
    /// Over as soon as it happens.
    #[default]
    Instant,
    /// A counted length.
    Timed(u32, Unit),
    /// Until something ends it.
    UntilEnded,
}

impl Span {
    /// The length in rounds, if it is counted.
    pub fn rounds(self) -> Option<u32> {
        match self {
            Self::Timed(count, unit) => Some(count.saturating_mul(unit.rounds())),
            Self::Instant | Self::UntilEnded => None,
        }
    }

    /// A number of rounds in the largest unit that divides it.
    pub fn of_rounds(rounds: u32) -> Self {
        let fits = |unit: &&Unit| rounds > 0 && rounds.is_multiple_of(unit.rounds());
        let unit = *Unit::ALL.iter().rev().find(fits).unwrap_or(&Unit::Round);
        Self::Timed(rounds / unit.rounds(), unit)
    }
}

impl FromStr for Span {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let lower = text.trim().to_lowercase();
        match lower.as_str() {
            "instant" | "instantaneous" => return Ok(Self::Instant),
            "until ended" | "until dispelled" => return Ok(Self::UntilEnded),
            _ => {}
        }
        let bad = || {
            BadText(format!(
                "\"{text:.40}\" is no length of time: give rounds, minutes, hours or days, as in 10m"
            ))
        };
        let (mut span, mut rest) = (None, lower.as_str());
        while !rest.is_empty() {
            let (count, named) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            let (unit, next) =
                named.split_at(named.find(|it: char| it.is_ascii_digit()).unwrap_or(named.len()));
            let unit = unit.trim_matches([' ', ',']).trim_end_matches(" and").trim_end_matches('s');
            let unit = if unit == "hr" { "hour" } else { unit };
            let unit =
                Unit::ALL.iter().find(|known| !unit.is_empty() && known.key().starts_with(unit));
            let (count, &unit) = count.parse::<u32>().ok().zip(unit).ok_or_else(bad)?;
            // `1h30m` is counted in its smallest unit, which comes last.
            let earlier = match span {
                Some(Self::Timed(count, larger)) if larger.rounds() > unit.rounds() => {
                    count.saturating_mul(larger.rounds() / unit.rounds())
                }
                Some(_) => return Err(bad()),
                None => 0,
            };
            (span, rest) = (Some(Self::Timed(earlier.saturating_add(count), unit)), next);
        }
        span.ok_or_else(bad)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Instant => f.write_str("instant"),
            Self::Timed(1, unit) => write!(f, "1 {unit}"),
            Self::Timed(count, unit) => write!(f, "{count} {unit}s"),
            Self::UntilEnded => f.write_str("until ended"),
        }
    }
}
