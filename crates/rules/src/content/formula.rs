//! Amounts that depend on who rolls them, and with what slot.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::dice::Scanner;
use crate::words::{BadText, DamageType, Word, words};

words! {
    /// A number that a formula reads when it is rolled.
    Stat: "formula word" {
        /// The spellcasting modifier, or that of the feature's `ability`. A chip keeps its source's.
        Mod = "mod" "spellcasting modifier",
        /// This and the five below are modifiers: of the holder in a modifier or a trigger, and
        /// of whoever acts in an action.
        Str = "str" "STR",
        Dex = "dex" "DEX",
        Con = "con" "CON",
        Int = "int" "INT",
        Wis = "wis" "WIS",
        Cha = "cha" "CHA",
        Prof = "prof" "proficiency",
        /// The level in the class that gave the feature; otherwise the character or caster level.
        Level = "level" "level",
        /// A cantrip's dice: 1, then 2, 3 and 4 from levels 5, 11 and 17.
        Tier = "tier" "cantrip tier",
        /// The level of the slot that was spent.
        Slot = "slot" "slot level",
        /// How far that slot is above the spell's own level.
        Upcast = "upcast" "slot level above the spell's",
        /// The damage that the action last dealt, or that set off the trigger.
        Dealt = "dealt" "damage dealt",
        /// The amount that the user chose to spend from a pool.
        Spent = "spent" "amount spent",
        /// Current hit points.
        Hp = "hp" "hit points",
        /// The hit point maximum.
        Maximum = "maximum" "hit point maximum",
        /// In a chip's trigger or action, the first of its `tallies`, or what it `rolls`.
        Tally = "tally" "count",
    }
}

/// A sum of terms, such as `8d6 + 1d6 * upcast fire` or `1d8 + mod`.
///
/// A term is dice, a number or a [`Stat`]. Dice or a number can be multiplied by a stat
/// (`1d10 * tier`). A stat can be divided (`level / 2`, or `level / 2 up` to round up) and given a
/// floor (`cha min 1`). A damage type after a term also covers the untyped terms before it.
///
/// A formula that changes with [`Stat::Level`] is a table from the level at which each text
/// starts: `{ 1 = "1d6", 5 = "1d8" }`. Below its first level it is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    base: Vec<Term>,
    rungs: Vec<(u8, Vec<Term>)>,
}

/// One term of a [`Formula`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// How many dice, or the number itself. It is negative when the term is subtracted.
    pub count: i32,
    /// The sides of each die, or 0 for a plain number.
    pub sides: u16,
    /// What the count is multiplied by.
    pub times: Option<Stat>,
    /// What the stat is divided by first.
    pub divisor: u8,
    /// Whether that division rounds up.
    pub round_up: bool,
    /// The least that the divided stat can be.
    pub floor: Option<u8>,
    /// The damage type. Extra damage without one takes the type of the damage that it joins.
    pub damage: Option<DamageType>,
}

impl Term {
    /// `count` dice of `sides`, or the number `count` when `sides` is 0.
    pub fn new(count: i32, sides: u16, damage: Option<DamageType>) -> Self {
        Self { count, sides, times: None, divisor: 1, round_up: false, floor: None, damage }
    }

    /// The signed count of dice, or the number, once `stat` has given the stat's value.
    #[inline]
    pub fn scaled(&self, stat: impl FnOnce(Stat) -> i32) -> i32 {
        let Some(times) = self.times else { return self.count };
        let divisor = i32::from(self.divisor.max(1));
        let factor =
            (stat(times) + if self.round_up { divisor - 1 } else { 0 }).div_euclid(divisor);
        let factor = self.floor.map_or(factor, |floor| factor.max(floor.into()));
        let most = if self.sides == 0 { crate::limits::AMOUNT } else { crate::limits::DICE as i32 };
        self.count.saturating_mul(factor).clamp(-most, most)
    }

    fn read(scanner: &mut Scanner<'_>, minus: bool) -> Result<Self, BadText> {
        let dice = scanner.dice()?;
        let (count, sides) = dice.unwrap_or((1, 0));
        let mut term = Self::new(if minus { -count } else { count }, sides, None);
        if dice.is_none() || scanner.take("*") {
            let stat = scanner.word(|word| Stat::read(word).ok());
            term.times = Some(stat.ok_or_else(|| {
                scanner.expected("dice, a number or a word such as mod, level or upcast")
            })?);
            if scanner.take("/") {
                term.divisor = small_number(scanner)?.max(1);
                term.round_up = scanner.take("up");
            }
            if scanner.take("min") {
                term.floor = Some(small_number(scanner)?);
            }
        }
        term.damage = scanner.word(|word| Some(DamageType::read(word))).transpose()?;
        Ok(term)
    }
}

fn small_number(scanner: &mut Scanner<'_>) -> Result<u8, BadText> {
    let number = scanner.number()?.and_then(|number| u8::try_from(number).ok());
    number.ok_or_else(|| scanner.expected("a number up to 255"))
}

impl Formula {
    /// The terms that hold at a level.
    #[inline]
    pub fn terms(&self, level: u8) -> &[Term] {
        self.rungs
            .iter()
            .rev()
            .find(|(from, _)| *from <= level)
            .map_or(&self.base, |(_, terms)| terms)
    }

    /// The terms of every level.
    pub fn all_terms(&self) -> impl Iterator<Item = &Term> {
        self.base.iter().chain(self.rungs.iter().flat_map(|(_, terms)| terms))
    }

    /// Whether the formula has no term at any level.
    pub fn is_empty(&self) -> bool {
        self.base.is_empty() && self.rungs.is_empty()
    }

    /// The number that it is, with its damage type, if it is no more than that.
    pub fn as_number(&self) -> Option<(i32, Option<DamageType>)> {
        let [Term { count, sides: 0, times: None, damage, .. }] = self.base[..] else {
            return None;
        };
        self.rungs.is_empty().then_some((count, damage))
    }

    /// Whether it rolls any die.
    pub fn has_dice(&self) -> bool {
        self.all_terms().any(|term| term.sides > 0)
    }

    /// The sum of the terms that roll nothing, where only the level is known: any other stat is 0.
    pub fn at_level(&self, level: u8) -> i32 {
        let stat = |stat| if stat == Stat::Level { level.into() } else { 0 };
        self.terms(level).iter().filter(|term| term.sides == 0).map(|term| term.scaled(stat)).sum()
    }
}

impl FromIterator<Term> for Formula {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Self {
        let mut base: Vec<Term> = terms.into_iter().collect();
        let mut damage = None;
        for term in base.iter_mut().rev() {
            damage = term.damage.or(damage);
            term.damage = damage;
        }
        Self { base, rungs: Vec::new() }
    }
}

impl From<i32> for Formula {
    fn from(number: i32) -> Self {
        let most = crate::limits::AMOUNT;
        Self::from_iter([Term::new(number.clamp(-most, most), 0, None)])
    }
}

impl FromStr for Formula {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        Ok(Scanner::new(text).sum(Term::read)?.into_iter().collect())
    }
}

/// Terms as a file spells them, with a damage type after the last term of each run.
struct Sum<'a>(&'a [Term]);

impl fmt::Display for Sum<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, term) in self.0.iter().enumerate() {
            let plain = |term: &Term| term.times.is_none();
            let is_bonus = index > 0 && term.sides == 0 && plain(term) && {
                let before = &self.0[index - 1];
                before.sides > 0 && plain(before) && before.damage == term.damage
            };
            f.write_str(match (term.count < 0, index == 0 || is_bonus) {
                (true, true) => "-",
                (true, false) => " - ",
                (false, true) if is_bonus => "+",
                (false, true) => "",
                (false, false) => " + ",
            })?;
            let count = term.count.unsigned_abs();
            match (term.sides, term.times) {
                (0, None) => write!(f, "{count}")?,
                (0, Some(stat)) if count == 1 => write!(f, "{stat}")?,
                (0, Some(stat)) => write!(f, "{count} * {stat}")?,
                (sides, None) => write!(f, "{count}d{sides}")?,
                (sides, Some(stat)) => write!(f, "{count}d{sides} * {stat}")?,
            }
            if term.divisor > 1 || term.round_up {
                write!(f, " / {}{}", term.divisor, if term.round_up { " up" } else { "" })?;
            }
            if let Some(floor) = term.floor {
                write!(f, " min {floor}")?;
            }
            if let Some(damage) = term.damage
                && self.0.get(index + 1).is_none_or(|next| next.damage != term.damage)
            {
                write!(f, " {damage}")?;
            }
        }
        Ok(())
    }
}

/// The text of the formula. A table of levels reads `1d6 from level 1, 1d8 from level 5`.
impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Sum(&self.base).fmt(f)?;
        for (index, (level, terms)) in self.rungs.iter().enumerate() {
            write!(f, "{}{} from level {level}", if index > 0 { ", " } else { "" }, Sum(terms))?;
        }
        Ok(())
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.rungs.is_empty() {
            return to.collect_str(self);
        }
        to.collect_map(
            self.rungs.iter().map(|(level, terms)| (level.to_string(), Sum(terms).to_string())),
        )
    }
}

struct FormulaVisitor;

impl<'de> Visitor<'de> for FormulaVisitor {
    type Value = Formula;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a formula such as \"2d6 + 3 fire\", or a table of them by level")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Formula, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Formula, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Formula, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Formula, A::Error> {
        let mut rungs = BTreeMap::new();
        while let Some((level, formula)) = map.next_entry::<String, Formula>()? {
            let level: u8 =
                level.parse().map_err(|_| Error::custom(format!("\"{level}\" is no level")))?;
            rungs.insert(level, formula.terms(level).to_vec());
        }
        Ok(Formula { base: Vec::new(), rungs: rungs.into_iter().collect() })
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(FormulaVisitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_what_it_reads() {
        for text in [
            "2d4+2",
            "1d6-1 slashing + 2d6 fire",
            "8d6 + 1d6 * upcast fire",
            "1d6 * level / 2 up",
            "cha min 1",
            "-1d4",
            "13 + dex",
            "3 piercing",
        ] {
            assert_eq!(text.parse::<Formula>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_type_covers_the_untyped_terms_before_it() {
        let formula: Formula = "1d8 + 1 slashing + 1d6 Fire + 2".parse().unwrap();
        let types: Vec<_> = formula.terms(1).iter().map(|term| term.damage).collect();
        let (slashing, fire) = (Some(DamageType::Slashing), Some(DamageType::Fire));
        assert_eq!(types, [slashing, slashing, fire, None]);
    }

    #[test]
    fn a_stat_is_divided_before_it_multiplies() {
        let value = |text: &str| text.parse::<Formula>().unwrap().at_level(5);
        assert_eq!(value("3 * level / 2"), 6);
        assert_eq!(value("3 * level / 2 up"), 9);
        assert_eq!(value("cha min 1"), 1);
    }

    #[test]
    fn dice_with_no_sides_are_named_as_that() {
        for text in ["1d", "d", "2D fire", "1d+2", "1d8 + 3d"] {
            let message = text.parse::<Formula>().unwrap_err().to_string();
            assert!(message.ends_with("needs the sides of its dice, as in 1d6"), "{message}");
        }
        assert!("1 + dex".parse::<Formula>().is_ok());
    }

    #[test]
    fn healing_is_no_damage_type() {
        let message = "1d6 healing".parse::<Formula>().unwrap_err().to_string();
        assert!(message.starts_with("unknown damage type \"healing\""), "{message}");
    }
}
