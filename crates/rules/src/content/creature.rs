//! Stat blocks.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{Action, Adjustment, EffectRef, Guarded, Innate, Modifier, Training};
use crate::dice::Dice;
use crate::notation::is_default;
use crate::shape::Shaped;
use crate::words::{
    Ability, BadText, Challenge, Condition, CreatureType, DamageType, Edition, Id, Movement, Name,
    Scores, Set, Size, Skill,
};

/// A stat block. Printed bonuses are used as printed; the rest come from scores and rating.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Creature {
    /// The name.
    pub name: Name,
    /// Other names that commands accept.
    pub aliases: Vec<Name>,
    /// One line on what it is and how it fights.
    pub summary: String,
    /// A longer text that came with an import.
    pub description: String,
    /// The size.
    pub size: Size,
    /// The type.
    #[serde(rename = "type")]
    pub kind: Option<CreatureType>,
    /// Tags after the type, such as `goblinoid`, `shapechanger` or `swarm`.
    pub kin: Vec<Id>,
    /// The alignment.
    pub alignment: String,
    /// The challenge rating.
    #[serde_with(skip_apply)]
    pub cr: Challenge,
    /// Whether nobody has given it a rating, so that `cr` only stands in for one.
    pub unrated: bool,
    /// Experience points, if they are not those of the rating.
    pub xp: Option<u32>,
    /// The armor class.
    pub ac: i32,
    /// Where the AC comes from, such as `leather armor, shield`.
    pub ac_from: String,
    /// Whether that names body armor, which Mage Armor cannot improve on.
    pub wears_armor: bool,
    /// The average hit points.
    pub hp: i32,
    /// The dice for rolled hit points, such as `2d8+6`.
    pub hit_dice: Option<Dice>,
    /// The walking speed in feet, if it is not 30.
    pub speed: Option<u16>,
    /// Other speeds in feet.
    pub speeds: BTreeMap<Movement, u16>,
    /// The six scores. A creature without them is bare: its saves take a typed bonus.
    pub scores: Option<Scores>,
    /// Printed saving throw bonuses.
    pub saves: BTreeMap<Ability, i32>,
    /// Printed skill bonuses.
    pub skills: BTreeMap<Skill, i32>,
    /// Saves and skills that add the proficiency bonus where no number is printed.
    pub training: Training,
    /// Damage types that it takes half of.
    pub resist: Set<DamageType>,
    /// Damage types that it takes none of.
    pub immune: Set<DamageType>,
    /// Damage types that it takes double of.
    pub vulnerable: Set<DamageType>,
    /// Conditions that it cannot have.
    pub immune_to: Set<Condition>,
    /// Defenses with a qualifier, such as resistance to attacks that are not magical.
    pub defenses: Vec<Guarded<Modifier>>,
    /// Senses, without passive Perception.
    pub senses: String,
    /// Languages.
    pub languages: String,
    /// Traits, by the name of a library feature or written in place.
    #[names(Feature)]
    pub traits: Vec<EffectRef>,
    /// Spellcasting, innate or with slots.
    pub casting: Vec<Casting>,
    /// What it can do with one action. Each routine is an alternative.
    pub multiattack: Multiattack,
    /// Legendary actions in a round.
    pub legendary: u8,
    /// Attacks, other actions, reactions, and legendary and lair actions.
    pub actions: Vec<Action>,
    /// The printed initiative bonus, if it is not that of DEX.
    pub initiative: Option<i32>,
    /// What it carries.
    pub gear: String,
    /// What changes while it is in its lair.
    pub lair: Option<Lair>,
    /// The edition whose spells, traits and items it uses. In the library, none means the
    /// campaign's; at the table, the default edition.
    pub edition: Option<Edition>,
    /// How it has been made tougher or weaker.
    pub adjusted: Adjustment,
}

impl Creature {
    /// A creature with nothing but a name: AC 10, 10 hit points and every score 10.
    pub fn named(name: impl Into<Name>) -> Self {
        Self {
            name: name.into(),
            ac: 10,
            hp: 10,
            scores: Some(Scores::default()),
            ..Self::default()
        }
    }

    /// Its challenge rating, if it is known. A name with only an AC and hit points has none.
    pub(crate) fn rating(&self) -> Option<Challenge> {
        let stands_in = self.cr == Challenge::default() && (self.unrated || self.scores.is_none());
        (!stands_in).then_some(self.cr)
    }

    /// The experience points that defeating it earns.
    pub fn xp(&self) -> u32 {
        self.scaled_xp(self.xp.unwrap_or(self.cr.xp()))
    }
}

/// The numbers of a stat block that differ in its lair.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Lair {
    /// Legendary actions in a round.
    pub legendary: Option<u8>,
    /// The experience points that defeating it there earns.
    pub xp: Option<u32>,
}

/// One way in which a creature casts spells.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Casting {
    /// The class whose ability and slots it has, unless they are given.
    #[names(Class)]
    pub class: Option<Id>,
    /// The caster level, which also sets cantrip dice. Without one, the challenge rating does.
    pub level: u8,
    /// The spellcasting ability.
    pub ability: Option<Ability>,
    /// The printed save DC.
    pub dc: Option<i32>,
    /// The printed spell attack bonus.
    pub attack: Option<i32>,
    /// Slots of each level, first level first.
    pub slots: Vec<u8>,
    /// Cantrips, and spells cast with slots.
    #[names(Spell)]
    pub spells: Vec<Id>,
    /// Spells cast with no slot.
    pub innate: Vec<Innate>,
}

/// The routines of a Multiattack.
pub type Multiattack = Vec<Routine>;

/// The attacks of one Multiattack, in any order: `bite, 2 claw or tail` is one bite, and two that
/// are each a claw or a tail. `any`, `melee` and `ranged` stand for every attack of that kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Routine {
    parts: Vec<(u8, Vec<Id>)>,
}

impl Routine {
    /// The most attacks that one part of a routine can have.
    pub const MOST: u8 = 20;

    /// A routine of `count` attacks of any kind.
    pub fn any(count: u8) -> Self {
        Self { parts: vec![(count.clamp(1, Self::MOST), vec![Id::new("any")])] }
    }

    /// Each part: how many, and the actions that can fill it.
    pub fn parts(&self) -> impl Iterator<Item = (u8, &[Id])> {
        self.parts.iter().map(|(count, options)| (*count, options.as_slice()))
    }

    pub(super) fn options_mut(&mut self) -> impl Iterator<Item = &mut Id> {
        self.parts.iter_mut().flat_map(|(_, options)| options)
    }
}

impl FromStr for Routine {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let part = |part: &str| {
            let counted = part
                .trim()
                .split_once(' ')
                .and_then(|(count, rest)| Some((count.parse().ok()?, rest)));
            let (count, names) = counted.unwrap_or((1, part));
            let options: Vec<Id> = names.split(" or ").map(Id::new).collect();
            ((1..=Self::MOST).contains(&count) && !options.iter().any(Id::is_empty))
                .then_some((count, options))
        };
        let parts: Option<Vec<_>> = text.split(',').map(part).collect();
        parts.filter(|parts| parts.len() <= 8).map(|parts| Self { parts }).ok_or_else(|| {
            BadText(format!("\"{text:.60}\" is no Multiattack: give up to 8 parts, as in \"bite, 2 claw or tail\""))
        })
    }
}

impl fmt::Display for Routine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (count, options)) in self.parts().enumerate() {
            f.write_str(if index > 0 { ", " } else { "" })?;
            if count > 1 {
                write!(f, "{count} ")?;
            }
            f.write_str(&options.iter().map(Id::as_str).collect::<Vec<_>>().join(" or "))?;
        }
        Ok(())
    }
}
