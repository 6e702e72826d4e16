//! Rules that are only short for a general modifier. The engine reads the modifier alone.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use enumset::enum_set as set;

use super::{Guarded, Modifier, Rule};
use crate::stored;
use crate::words::{Set, Word};

impl Rule {
    /// Those that have a [`longhand`](Self::longhand).
    pub(crate) const SHORTHANDS: Set<Self> = {
        use Rule::*;
        set!(
            SpeedHalved
                | SpeedDoubled
                | MaxHpHalved
                | Helpless
                | Evasion
                | PotentCantrip
                | RerollOnes
                | MagicalAttacks
                | MagicalFists
                | Enfeebled
                | HealsMost
                | HealedMost
                | Elusive
                | IgnoresLoading
                | ShootsInMelee
                | IgnoresArmorStrength
                | OffHandModifier
        )
    };

    /// The modifier that it is short for, if it is not a rule of its own.
    pub fn longhand(self) -> Option<&'static Guarded<Modifier>> {
        static ALL: LazyLock<Vec<Option<Guarded<Modifier>>>> = LazyLock::new(|| {
            let mut file: BTreeMap<Rule, _> = stored::built_in(include_str!("shorthands.toml"));
            Rule::ALL.iter().map(|rule| file.remove(rule)).collect()
        });
        ALL[self as usize].as_ref()
    }
}

/// The modifiers that any of these rules are short for.
#[inline]
pub(crate) fn longhands(rules: Set<Rule>) -> impl Iterator<Item = &'static Guarded<Modifier>> {
    (rules & Rule::SHORTHANDS).iter().filter_map(Rule::longhand)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_has_each_shorthand_and_no_other_rule() {
        for rule in Rule::ALL {
            assert_eq!(rule.longhand().is_some(), Rule::SHORTHANDS.contains(*rule), "{rule}");
        }
    }
}
