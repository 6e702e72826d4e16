//! Classes, subclasses, races and backgrounds: what a character is built from.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Effect, Formula, Group, MadeFrom, Spell, Training};
use crate::notation::is_default;
use crate::shape::Shaped;
use crate::words::{Ability, Id, Name, Set, Size, Skill, words};

/// A class.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Class {
    /// The name.
    pub name: Name,
    /// Other names that commands accept.
    pub aliases: Vec<Name>,
    /// One line on what it is.
    pub summary: String,
    /// The sides of its hit die.
    pub hit_die: u16,
    /// What it teaches as a character's first class.
    pub training: Training,
    /// What it teaches as a later class.
    pub multiclass: Training,
    /// What is picked when it is the first class.
    pub choices: Vec<Choice>,
    /// How many of those skills are picked when it is a later class.
    pub multiclass_skills: u8,
    /// How it casts spells.
    pub casting: Option<ClassCasting>,
    /// The level at which its subclass is picked and starts to count.
    pub subclass_level: u8,
    /// What a new character of this class is given.
    pub kit: Kit,
    /// The features, each with its `level`.
    pub features: Vec<Arc<Effect>>,
}

/// How a class casts spells.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct ClassCasting {
    /// The spellcasting ability.
    #[serde_with(skip_apply)]
    pub ability: Ability,
    /// How its slots grow.
    pub progression: Progression,
    /// How many cantrips it knows.
    pub cantrips: Formula,
    /// How many spells it knows, or has in its book. Empty for a class that has its whole list.
    pub known: Formula,
    /// How many spells it prepares, such as `level + mod`. Empty for a class that prepares none.
    pub prepared: Formula,
    /// Whether it can cast rituals.
    pub rituals: bool,
    /// Whether that takes a spell that is prepared.
    pub prepared_rituals: bool,
}

words! {
    /// How a class's spell slots grow with its level.
    #[derive(Default)]
    Progression: "progression" {
        #[default]
        Full = "full" "Full caster",
        Half = "half" "Half caster",
        Third = "third" "Third caster",
        /// A few slots of one level that come back on a short rest.
        Pact = "pact" "Pact magic",
        /// A half caster with slots from the first level, which rounds up in a multiclass too.
        HalfUp = "half-up" "Half caster from level 1",
    }
}

/// Sensible picks for a new character, each list with the best first.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Kit {
    /// The abilities that get the highest scores.
    pub abilities: Vec<Ability>,
    /// Skills.
    pub skills: Vec<Skill>,
    /// Items that are worn or wielded. Each slot takes the first that suits the character's size.
    #[names(Item)]
    pub equipped: Vec<Id>,
    /// Better items for those slots, each with the level from which a new character has it.
    #[names(Item)]
    pub upgrades: BTreeMap<Id, u8>,
    /// Other items, with how many of each.
    #[names(Item)]
    pub carried: BTreeMap<Id, u32>,
    /// Fighting styles, invocations and other options.
    #[names(Feature)]
    pub features: Vec<Id>,
    /// Cantrips and spells.
    #[names(Spell)]
    pub spells: Vec<Id>,
    /// Weapons to master.
    #[names(Item)]
    pub masteries: Vec<Id>,
    /// The background.
    #[names(Background)]
    pub background: Option<Id>,
}

/// Something that a character picks.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Choice {
    /// What is picked.
    #[serde_with(skip_apply)]
    pub pick: ChoiceKind,
    /// How many in all, which can grow with the level. For `scores`, how many points.
    pub count: Formula,
    /// The skills to pick from. Empty means any.
    pub skills: Set<Skill>,
    /// The features to pick from.
    #[names(Feature)]
    pub features: Vec<Id>,
    /// Spells that join the class's list. With no `count`, that is all that the choice does.
    #[names(Spell)]
    pub spells: Vec<Id>,
    /// Whether cantrips or spells come from any class's list.
    pub any_list: bool,
    /// The classes whose lists they come from. With no `count`, those join the class's list.
    #[names(Class)]
    pub lists: Vec<Id>,
    /// The level of the spells, if it is fixed.
    pub level: u8,
    /// How often in a day each of those spells is cast with no slot.
    pub free: u8,
    /// Groups of features to pick from, besides those that are listed.
    pub groups: Set<Group>,
    /// The scores that can be raised. Empty means any.
    pub abilities: Set<Ability>,
    /// The most that they are raised to, if not 20.
    pub up_to: Option<u8>,
    /// Whether only melee weapons can be mastered.
    pub melee: bool,
}

impl Choice {
    /// Whether a spell is of the level and on the lists that it picks from, as far as it says.
    pub fn offers(&self, spell: &Spell) -> bool {
        let fits = match self.pick {
            ChoiceKind::Cantrips => spell.level == 0,
            ChoiceKind::Spells => spell.level > 0 && [0, spell.level].contains(&self.level),
            _ => false,
        };
        fits && (self.lists.is_empty()
            || self.lists.iter().any(|list| spell.classes.contains(list)))
    }

    /// Whether it puts a spell on its class's list.
    pub fn widens_to(&self, spell: &Spell) -> bool {
        self.spells.iter().any(|id| id.is_of(&spell.name))
            || (self.count.is_empty() && !self.lists.is_empty() && self.offers(spell))
    }
}

words! {
    /// What a [`Choice`] picks.
    #[derive(Default)]
    ChoiceKind: "kind of choice" {
        #[default]
        Skills = "skills" "Skills",
        Expertise = "expertise" "Expertise",
        /// Points for ability scores; two can be traded for a feat.
        Scores = "scores" "Ability scores",
        Features = "features" "Options",
        /// Cantrips on top of those that the class knows.
        Cantrips = "cantrips" "Cantrips",
        /// Spells on top of those that the class knows.
        Spells = "spells" "Spells",
        /// Kinds of weapon whose mastery property can be used.
        Masteries = "masteries" "Weapon masteries",
    }
}

/// A subclass.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Subclass {
    /// The name.
    pub name: Name,
    /// Other names that commands accept.
    pub aliases: Vec<Name>,
    /// One line on what it is.
    pub summary: String,
    /// Its class.
    #[names(Class)]
    pub class: Id,
    /// How it casts spells, if its class does not.
    pub casting: Option<ClassCasting>,
    /// The features, each with its `level`.
    pub features: Vec<Arc<Effect>>,
    /// The pattern that it was made from.
    #[unshaped]
    pub made_from: Option<Box<MadeFrom>>,
}

/// A race or a subrace.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Race {
    /// The name.
    pub name: Name,
    /// Other names that commands accept.
    pub aliases: Vec<Name>,
    /// One line on what it is.
    pub summary: String,
    /// For a subrace, the race whose size, speed, scores and features it also has.
    #[names(Race)]
    pub parent: Option<Id>,
    /// The size, if it is not medium or the parent's.
    pub size: Option<Size>,
    /// The walking speed in feet, if it is not 30 or the parent's.
    pub speed: Option<u16>,
    /// What a new character's scores are raised by. A sheet holds final scores.
    pub scores: BTreeMap<Ability, u8>,
    /// The traits, each with its `level`.
    pub features: Vec<Arc<Effect>>,
}

/// What a character did before adventuring.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Background {
    /// The name.
    pub name: Name,
    /// Other names that commands accept.
    pub aliases: Vec<Name>,
    /// One line on what it is.
    pub summary: String,
    /// The scores that it raises for a new character, by 2 and 1. A sheet holds final scores.
    pub abilities: Set<Ability>,
    /// The skills that it teaches.
    pub skills: Set<Skill>,
    /// The origin feat that it gives.
    #[names(Feature)]
    pub feat: Option<Id>,
    /// The tool that it teaches.
    pub tool: String,
    /// What a new character is given, with how many of each.
    #[names(Item)]
    pub carried: BTreeMap<Id, u32>,
}
