//! Weapons, armor and everything else that can be carried.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_with::SerializeDisplay;

use super::{Action, AttackKind, Cost, Effect, Formula, Steps, Tag, Term};
use crate::notation::{is_default, text_or_number};
use crate::shape::Shaped;
use crate::words::{
    Ability, ArmorKind, BadText, Category, Edition, Id, Name, Property, Set, Slot, words,
};

/// Something that can be carried.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Item {
    /// The name.
    pub name: Name,
    /// Other names that commands accept.
    pub aliases: Vec<Name>,
    /// One line on what it is.
    pub summary: String,
    /// A longer text that came with an import.
    pub description: String,
    /// What it is, which decides its slot.
    #[serde(rename = "type")]
    pub kind: ItemType,
    /// The price, such as `15 gp`.
    pub price: String,
    /// The weight, such as `3 lb.`.
    pub weight: String,
    /// How rare it is. An item with a rarity is magical.
    pub rarity: Option<Rarity>,
    /// Whether its `ac`, its `effect` and its weapon's `bonus` and `hit` need attunement.
    pub attunement: bool,
    /// For a tool, the ability that its checks usually take.
    pub tool: Option<Ability>,
    /// How it attacks.
    pub weapon: Option<Weapon>,
    /// How it protects, if it is body armor.
    pub armor: Option<Armor>,
    /// What it adds to AC while equipped. A shield without one adds 2.
    pub ac: Option<i32>,
    /// What it gives while equipped; gear with no slot gives it while carried.
    pub effect: Option<Arc<Effect>>,
    /// What a consumable heals.
    pub heals: Formula,
    /// What else a consumable does to whoever drinks it or is hit by it.
    pub consumed: Option<Box<Action>>,
}

impl Item {
    /// What a shield adds to AC when it does not say.
    pub const SHIELD_AC: i32 = 2;

    /// What the item adds to AC while equipped.
    pub fn ac_bonus(&self) -> i32 {
        self.ac.unwrap_or(if self.kind == ItemType::Shield { Self::SHIELD_AC } else { 0 })
    }

    /// What using a consumable takes in a campaign. One that does not say, and heals or is magical, is a potion.
    pub fn cost_in(&self, campaign: Edition) -> Cost {
        let is_potion = self.rarity.is_some() || !self.heals.is_empty();
        let usual = if is_potion { campaign.procedures().potion } else { Cost::Action };
        self.consumed.as_ref().and_then(|action| action.cost).unwrap_or(usual)
    }

    /// The slots that take the item, its usual one first.
    pub fn slots(&self) -> &'static [Slot] {
        match (self.kind, &self.weapon) {
            (ItemType::Weapon, Some(Weapon { kind: AttackKind::Ranged, .. })) => {
                &[Slot::Ranged, Slot::MainHand, Slot::OffHand]
            }
            (ItemType::Weapon, _) => &[Slot::MainHand, Slot::OffHand],
            (ItemType::Armor, _) => &[Slot::Chest],
            (ItemType::Shield, _) => &[Slot::OffHand],
            (ItemType::Helmet, _) => &[Slot::Helmet],
            (ItemType::Gloves, _) => &[Slot::Gloves],
            (ItemType::Greaves, _) => &[Slot::Greaves],
            (ItemType::Ring, _) => &[Slot::LeftRing, Slot::RightRing],
            (ItemType::Worn, _) => &[Slot::Worn],
            (ItemType::Consumable | ItemType::Gear, _) => &[],
        }
    }
}

words! {
    /// What an item is.
    #[derive(Default)]
    ItemType: "item type" {
        Weapon = "weapon" "Weapon",
        Armor = "armor" "Armor",
        Shield = "shield" "Shield",
        Helmet = "helmet" "Helmet",
        Gloves = "gloves" "Gloves",
        /// Greaves or boots.
        Greaves = "greaves" "Greaves",
        Ring = "ring" "Ring",
        /// A cloak, an amulet, a belt, a held wand: equipped, with no limit on how many.
        Worn = "worn" "Worn item",
        Consumable = "consumable" "Consumable",
        #[default]
        Gear = "gear" "Gear",
    }
}

words! {
    /// How rare a magic item is.
    Rarity: "rarity" {
        Common = "common" "Common",
        Uncommon = "uncommon" "Uncommon",
        Rare = "rare" "Rare",
        VeryRare = "very-rare" "Very rare",
        Legendary = "legendary" "Legendary",
        Artifact = "artifact" "Artifact",
    }
}

/// How an item attacks.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Weapon {
    /// `melee` or `ranged`. A thrown weapon is melee with the `thrown` property.
    pub kind: AttackKind,
    /// The training that it needs.
    pub category: Category,
    /// The plain weapon that this one counts as for proficiency.
    #[names(Item)]
    pub base: Option<Id>,
    /// The damage, without the ability modifier.
    pub damage: Formula,
    /// A versatile weapon's damage with two hands. What `damage` has after its first dice is
    /// added, unless this has such a term itself.
    pub two_handed: Formula,
    /// The properties.
    pub properties: Set<Property>,
    /// The range, if it is not the default of its kind.
    pub range: Option<Range>,
    /// The item that each shot takes.
    #[names(Item)]
    pub ammunition: Option<Id>,
    /// A magic weapon's bonus to its attack and damage rolls.
    pub bonus: i32,
    /// Facts about its attacks, such as `silvered`.
    pub tags: Set<Tag>,
    /// What else a hit does.
    pub hit: Steps,
    /// Its mastery property, a feature of the library. Without one it has its `base`'s.
    #[names(Feature)]
    pub mastery: Option<Id>,
}

impl Weapon {
    /// The plain weapon that it counts as, where `item` is the one that has it.
    pub(crate) fn plain_id(&self, item: &Item) -> Id {
        self.base.clone().unwrap_or_else(|| Id::new(&item.name))
    }

    /// The range with its default filled in, or `None` for a weapon that is not shot or thrown.
    pub fn reach(&self) -> Option<Range> {
        match self.kind {
            AttackKind::Ranged => Some(self.range.unwrap_or(Range::RANGED)),
            _ if self.properties.contains(Property::Thrown) => {
                Some(self.range.unwrap_or(Range::THROWN))
            }
            _ => None,
        }
    }

    /// All that it deals with two hands, or nothing if that is no different.
    pub fn damage_in_two_hands(&self) -> Formula {
        let (one, two) = (self.damage.terms(0), self.two_handed.terms(0));
        let ([_, extras @ ..], [_, stated @ ..]) = (one, two) else {
            return self.two_handed.clone();
        };
        let is_stated = |extra: &&Term| stated.iter().any(|it| it.damage == extra.damage);
        two.iter().chain(extras.iter().filter(|it| !is_stated(it))).copied().collect()
    }

    /// The ability as shown with no holder: `STR`, `DEX` or `STR/DEX`.
    pub fn ability_label(&self) -> &'static str {
        match self.kind {
            _ if self.properties.contains(Property::Finesse) => "STR/DEX",
            AttackKind::Ranged => "DEX",
            _ => "STR",
        }
    }
}

/// How body armor protects.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Armor {
    /// The weight class, which sets how much DEX counts: all, up to +2, or none.
    #[serde_with(skip_apply)]
    pub weight: ArmorKind,
    /// The AC before DEX.
    pub base: i32,
    /// Whether it gives disadvantage on Stealth.
    pub noisy: bool,
    /// The Strength below which it costs 10 feet of speed.
    pub strength: u8,
}

/// A normal and a long range in feet, written `80/320`. The long is never below the normal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay)]
pub struct Range {
    normal: u16,
    long: u16,
}

impl Range {
    /// The default for a ranged weapon.
    pub const RANGED: Self = Self { normal: 80, long: 320 };
    /// The default for a thrown melee weapon.
    pub const THROWN: Self = Self { normal: 20, long: 60 };

    /// A range of at least one foot, with the long range raised to the normal one if it is below.
    pub fn new(normal: u16, long: u16) -> Self {
        Self { normal: normal.max(1), long: long.max(normal).max(1) }
    }

    /// The normal range.
    pub fn normal(self) -> u16 {
        self.normal
    }

    /// The long range.
    pub fn long(self) -> u16 {
        self.long
    }
}

impl FromStr for Range {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let (normal, long) = text.split_once('/').unwrap_or((text, text));
        match (normal.trim().parse(), long.trim().parse()) {
            (Ok(normal @ 1..), Ok(long)) if long >= normal => Ok(Self { normal, long }),
            _ => Err(BadText(format!(
                "\"{text}\" is no range: give whole feet as in 80/320, the long range not below the normal"
            ))),
        }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.normal, self.long)
    }
}

text_or_number!(Range, "a range such as \"80/320\"");
