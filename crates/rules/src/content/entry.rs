//! An entry of the library, of any kind.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Background, Class, Creature, Day, Effect, Encounter, Item, Race, Spell, Subclass};
use crate::shape::Shaped;
use crate::words::{Id, Name, words};

words! {
    /// The kind of an [`Entry`]. Entries of different kinds can share a name.
    Kind: "kind of entry" {
        Creature = "creature" "Creature",
        Spell = "spell" "Spell",
        Item = "item" "Item",
        Class = "class" "Class",
        Subclass = "subclass" "Subclass",
        Race = "race" "Race",
        Feature = "feature" "Feature",
        Condition = "condition" "Condition",
        Encounter = "encounter" "Encounter",
        Background = "background" "Background",
        Day = "day" "Day",
    }
}

/// An entry of the library. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Entry {
    /// A stat block.
    Creature(Arc<Creature>),
    /// A spell.
    Spell(Arc<Spell>),
    /// An item.
    Item(Arc<Item>),
    /// A class.
    Class(Arc<Class>),
    /// A subclass.
    Subclass(Arc<Subclass>),
    /// A race or a subrace.
    Race(Arc<Race>),
    /// A feat, a fighting style, a shared trait or a standard action.
    Feature(Arc<Effect>),
    /// A chip that can be applied by name, or the rules of a standard condition.
    Condition(Arc<Effect>),
    /// A saved encounter.
    Encounter(Arc<Encounter>),
    /// A background.
    Background(Arc<Background>),
    /// A saved list of encounters.
    Day(Arc<Day>),
}

impl Entry {
    /// The kind.
    pub fn kind(&self) -> Kind {
        self.heading().0
    }

    /// The name.
    pub fn name(&self) -> &Name {
        self.heading().1
    }

    /// The id of the name, which is unique within the kind.
    pub fn id(&self) -> Id {
        Id::new(self.name())
    }

    /// Other names that commands accept.
    pub fn aliases(&self) -> &[Name] {
        self.heading().2
    }

    /// One line on what it is.
    pub fn summary(&self) -> &str {
        self.heading().3
    }

    /// Gives it another name. What refers to it by the old one is left as it is.
    pub fn set_name(&mut self, name: Name) {
        *self.heading_mut().0 = name;
    }

    /// Its other names, if it is of a kind that has them.
    pub fn aliases_mut(&mut self) -> Option<&mut Vec<Name>> {
        Some(match self {
            Self::Creature(it) => &mut Arc::make_mut(it).aliases,
            Self::Spell(it) => &mut Arc::make_mut(it).aliases,
            Self::Item(it) => &mut Arc::make_mut(it).aliases,
            Self::Class(it) => &mut Arc::make_mut(it).aliases,
            Self::Subclass(it) => &mut Arc::make_mut(it).aliases,
            Self::Race(it) => &mut Arc::make_mut(it).aliases,
            Self::Feature(it) | Self::Condition(it) => &mut Arc::make_mut(it).aliases,
            Self::Background(it) => &mut Arc::make_mut(it).aliases,
            Self::Encounter(_) | Self::Day(_) => return None,
        })
    }

    /// The name and the summary.
    pub(super) fn heading_mut(&mut self) -> (&mut Name, &mut String) {
        macro_rules! of {
            ($($variant:ident)+) => {
                match self {
                    $(Self::$variant(it) => {
                        let it = Arc::make_mut(it);
                        (&mut it.name, &mut it.summary)
                    })+
                }
            };
        }
        of!(Creature Spell Item Class Subclass Race Feature Condition Background Encounter Day)
    }

    fn heading(&self) -> (Kind, &Name, &[Name], &str) {
        match self {
            Self::Creature(it) => (Kind::Creature, &it.name, &it.aliases, &it.summary),
            Self::Spell(it) => (Kind::Spell, &it.name, &it.aliases, &it.summary),
            Self::Item(it) => (Kind::Item, &it.name, &it.aliases, &it.summary),
            Self::Class(it) => (Kind::Class, &it.name, &it.aliases, &it.summary),
            Self::Subclass(it) => (Kind::Subclass, &it.name, &it.aliases, &it.summary),
            Self::Race(it) => (Kind::Race, &it.name, &it.aliases, &it.summary),
            Self::Feature(it) => (Kind::Feature, &it.name, &it.aliases, &it.summary),
            Self::Condition(it) => (Kind::Condition, &it.name, &it.aliases, &it.summary),
            Self::Background(it) => (Kind::Background, &it.name, &it.aliases, &it.summary),
            Self::Encounter(it) => (Kind::Encounter, &it.name, &[], &it.summary),
            Self::Day(it) => (Kind::Day, &it.name, &[], &it.summary),
        }
    }
}

/// A type that one kind of [`Entry`] holds, so that it can be looked up by type. An [`Effect`] is
/// looked up as a feature.
pub trait Content: Sized {
    /// The kind of entry.
    const KIND: Kind;

    /// The content of `entry`, if it is of this kind.
    fn of(entry: &Entry) -> Option<&Arc<Self>>;
}

macro_rules! content {
    ($($variant:ident($type:ty)),+) => {$(
        impl Content for $type {
            const KIND: Kind = Kind::$variant;

            fn of(entry: &Entry) -> Option<&Arc<Self>> {
                match entry {
                    Entry::$variant(content) => Some(content),
                    _ => None,
                }
            }
        }

        impl From<$type> for Entry {
            fn from(content: $type) -> Self {
                Self::$variant(Arc::new(content))
            }
        }
    )+};
}

content!(
    Creature(Creature),
    Spell(Spell),
    Item(Item),
    Class(Class),
    Subclass(Subclass),
    Race(Race),
    Feature(Effect),
    Encounter(Encounter),
    Background(Background),
    Day(Day)
);
