//! Dice notation: `2d6+3`, `4d6kh3`, `2d6r2 - 1d4`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::SerializeDisplay;

use super::Scanner;
use crate::limits;
use crate::words::{BadText, Mode};

/// A sum of dice and numbers.
///
/// After a die, `kh3` keeps the highest three, `kl1` the lowest one, and `r2` rolls each face of
/// 2 or less once more.
///
/// ```
/// use rollwright_rules::dice::Dice;
///
/// let dice: Dice = "4d6kh3 + 2".parse()?;
/// let mut faces = [1, 4, 5, 6].into_iter();
/// let rolled = dice.roll(|_sides, throw| {
///     throw.fill_with(|| faces.next().unwrap_or(1));
///     Ok::<_, std::convert::Infallible>(())
/// })?;
/// assert_eq!(rolled.total, 17);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay)]
pub struct Dice {
    terms: Vec<DiceTerm>,
}

/// One term of [`Dice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DiceTerm {
    /// How many dice, or the number itself. It is negative when the term is subtracted.
    pub count: i32,
    /// The sides of each die, or 0 for a plain number.
    pub sides: u16,
    /// Which dice count.
    pub keep: Keep,
    /// A face this low or lower is rolled once more.
    pub reroll: u16,
}

/// Which of a term's dice count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Keep {
    /// Every die.
    All,
    /// This many of the highest.
    Highest(u32),
    /// This many of the lowest.
    Lowest(u32),
}

/// A die that has landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Face {
    /// The die's sides.
    pub sides: u16,
    /// The number that it shows.
    pub value: u16,
    /// Whether it counts. A die that was rerolled or passed over does not.
    pub kept: bool,
}

/// [`Dice`] that have been rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rolled {
    /// Each term with its faces.
    pub terms: Vec<RolledTerm>,
    /// The sum.
    pub total: i32,
}

/// One term of a [`Rolled`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RolledTerm {
    /// What was rolled.
    pub term: DiceTerm,
    /// The faces in the order in which they fell.
    pub faces: Vec<Face>,
    /// What the term adds to the total.
    pub value: i32,
}

impl Dice {
    /// The terms, in the order written.
    pub fn terms(&self) -> &[DiceTerm] {
        &self.terms
    }

    /// The same dice with the first lone d20 rolled in this mode, or `None` if there is no such d20.
    pub fn with_mode(mut self, mode: Mode) -> Option<Self> {
        let d20 = self.terms.iter_mut().find(|term| (term.count, term.sides) == (1, 20))?;
        (d20.count, d20.keep) = match mode {
            Mode::Normal => (1, Keep::All),
            Mode::Advantage => (2, Keep::Highest(1)),
            Mode::Disadvantage => (2, Keep::Lowest(1)),
        };
        Some(self)
    }

    /// Rolls the terms in order. `throw` is given a die's sides and fills in that many faces.
    pub fn roll<E>(
        &self,
        mut throw: impl FnMut(u16, &mut [u16]) -> Result<(), E>,
    ) -> Result<Rolled, E> {
        let terms =
            self.terms.iter().map(|term| term.roll(&mut throw)).collect::<Result<Vec<_>, E>>()?;
        Ok(Rolled { total: terms.iter().map(|term| term.value).sum(), terms })
    }
}

impl DiceTerm {
    fn read(scanner: &mut Scanner<'_>, minus: bool) -> Result<Self, BadText> {
        let (count, sides) = scanner.dice()?.ok_or_else(|| scanner.expected("dice or a number"))?;
        let mut term =
            Self { count: if minus { -count } else { count }, sides, keep: Keep::All, reroll: 0 };
        if sides == 0 {
            return Ok(term);
        }
        if scanner.take("ro") || scanner.take("r") {
            let reroll = scanner.number()?.and_then(|face| u16::try_from(face).ok());
            term.reroll = reroll.filter(|face| (1..sides).contains(face)).ok_or_else(|| {
                scanner.fault("must reroll a face below the die's highest, as in 2d6r2")
            })?;
        }
        let lowest = scanner.take("kl");
        if lowest || scanner.take("kh") || scanner.take("k") {
            let kept = scanner.number()?.unwrap_or(1);
            if !(1..=count).contains(&kept) {
                return Err(scanner.fault(&format!("must keep 1 to {count} of its dice")));
            }
            term.keep = if lowest { Keep::Lowest } else { Keep::Highest }(kept.unsigned_abs());
        }
        Ok(term)
    }

    fn roll<E>(
        self,
        throw: &mut impl FnMut(u16, &mut [u16]) -> Result<(), E>,
    ) -> Result<RolledTerm, E> {
        let sides = self.sides;
        if sides == 0 {
            return Ok(RolledTerm { term: self, faces: Vec::new(), value: self.count });
        }
        let mut values = vec![0; self.count.unsigned_abs() as usize];
        throw(sides, &mut values)?;
        let mut faces: Vec<Face> =
            values.iter().map(|&value| Face { sides, value, kept: value > self.reroll }).collect();
        values.truncate(faces.iter().filter(|face| !face.kept).count());
        if !values.is_empty() {
            throw(sides, &mut values)?;
            faces.extend(values.iter().map(|&value| Face { sides, value, kept: true }));
        }
        let mut standing: Vec<&mut Face> = faces.iter_mut().filter(|face| face.kept).collect();
        let kept = match self.keep {
            Keep::All => standing.len(),
            Keep::Highest(kept) => {
                standing.sort_by_key(|face| std::cmp::Reverse(face.value));
                kept as usize
            }
            Keep::Lowest(kept) => {
                standing.sort_by_key(|face| face.value);
                kept as usize
            }
        };
        standing.into_iter().skip(kept).for_each(|face| face.kept = false);
        let sum: i32 =
            faces.iter().filter(|face| face.kept).map(|face| i32::from(face.value)).sum();
        Ok(RolledTerm { term: self, faces, value: sum * self.count.signum() })
    }
}

impl From<i32> for Dice {
    /// A plain number, limited to [`limits::AMOUNT`] either way.
    fn from(number: i32) -> Self {
        let count = number.clamp(-limits::AMOUNT, limits::AMOUNT);
        Self { terms: vec![DiceTerm { count, sides: 0, keep: Keep::All, reroll: 0 }] }
    }
}

impl FromStr for Dice {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let terms = Scanner::new(text).sum(DiceTerm::read)?;
        let dice = terms.iter().filter(|term| term.sides > 0).map(|term| term.count.unsigned_abs());
        if dice.sum::<u32>() > limits::DICE {
            return Err(Scanner::new(text).fault(&format!("rolls more than {} dice", limits::DICE)));
        }
        Ok(Self { terms })
    }
}

/// The term without its sign.
impl fmt::Display for DiceTerm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.count.unsigned_abs())?;
        if self.sides > 0 {
            write!(f, "d{}", self.sides)?;
        }
        if self.reroll > 0 {
            write!(f, "r{}", self.reroll)?;
        }
        match self.keep {
            Keep::All => Ok(()),
            Keep::Highest(kept) => write!(f, "kh{kept}"),
            Keep::Lowest(kept) => write!(f, "kl{kept}"),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, term) in self.terms.iter().enumerate() {
            let sign = if term.count < 0 {
                "-"
            } else if index > 0 {
                "+"
            } else {
                ""
            };
            write!(f, "{sign}{term}")?;
        }
        Ok(())
    }
}

crate::notation::text_or_number!(Dice, "dice such as \"2d6+3\"");

#[cfg(test)]
mod tests {
    use super::*;

    fn total(text: &str, faces: &[u16]) -> i32 {
        let mut faces = faces.iter().copied();
        let rolled = text.parse::<Dice>().unwrap().roll(|_, throw| {
            throw.fill_with(|| faces.next().unwrap());
            Ok::<_, ()>(())
        });
        assert_eq!(faces.next(), None, "{text} left a face over");
        rolled.unwrap().total
    }

    #[test]
    fn keeps_rerolls_and_signs() {
        assert_eq!(total("4d6kh3", &[1, 6, 3, 3]), 12);
        assert_eq!(total("2D20KL + 5", &[17, 4]), 9);
        assert_eq!(total("2d6r2", &[2, 5, 1]), 6);
        assert_eq!(total("3d6r1kh2", &[1, 2, 3, 6]), 9);
        assert_eq!(total("-1d4 + 10 − d%", &[3, 50]), -43);
    }

    #[test]
    fn prints_what_it_reads() {
        for text in ["2d6+3", "-1d4-2", "4d6r1kh3+2d20kl1", "0"] {
            assert_eq!(text.parse::<Dice>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn names_what_is_wrong() {
        for (text, fault) in [
            ("", "ends where dice or a number"),
            ("2d6+", "ends where dice or a number"),
            ("2d6 3", "where + or - should be"),
            ("0d6", "needs 1 to 1000 dice"),
            ("1d0", "1 to 1000 sides"),
            ("600d6+600d6", "more than 1000 dice"),
            ("2d6kh3", "keep 1 to 2"),
            ("1d6r6", "below the die's highest"),
            ("99999999999", "above 1000000"),
        ] {
            let message = text.parse::<Dice>().unwrap_err().to_string();
            assert!(message.contains(fault), "{text}: {message}");
        }
    }
}
