//! The schema of content. Built-in entries and homebrew are the same data.
//!
//! Conditions, traits, features, items and spell chips are all an [`Effect`]: [`Modifier`]s,
//! triggers, granted [`Action`]s and an end. An action is a short tree of [`Step`]s. Amounts are
//! [`Formula`]s, and any step or modifier can be guarded by a [`When`].
//!
//! In files, keys are in `kebab-case`, a key that has its default is left out, and an unknown key
//! is an error.

mod action;
mod adjustment;
mod automation;
mod class;
mod conditions;
mod core;
mod creature;
mod day;
mod effect;
mod encounter;
mod entry;
mod formula;
mod guarded;
mod item;
mod library;
mod made_from;
mod mentions;
mod modifier;
mod only_named;
mod procedures;
mod renaming;
mod shelves;
mod shorthands;
mod spell;
mod step;
mod tick;
mod validate;
mod walk;
mod when;

pub use action::{Action, Cost, Due, Moment, Pool, Recovery, Spend, Targets};
pub(crate) use adjustment::ADJUSTED;
pub use adjustment::Adjustment;
pub use automation::Automation;
pub use class::{
    Background, Choice, ChoiceKind, Class, ClassCasting, Kit, Progression, Race, Subclass,
};
pub use creature::{Casting, Creature, Lair, Multiattack, Routine};
pub use day::{Day, DayFight};
pub use effect::{Boundary, Effect, EffectRef, Escape, Group, Innate, OnWeapon};
pub use encounter::{Band, Encounter};
pub use entry::{Content, Entry, Kind};
pub use formula::{Formula, Stat, Term};
pub use guarded::Guarded;
pub use item::{Armor, Item, ItemType, Range, Rarity, Weapon};
pub use library::Library;
pub use made_from::MadeFrom;
pub use modifier::{
    Activity, Apart, Bonus, FewerDice, Hindrance, Modifier, Roll, Rule, SaveDamage, ScoreChange,
    Share, SpellChange, Training, Way, Wield,
};
pub use procedures::Procedures;
pub(crate) use renaming::Renaming;
pub use shelves::Shelves;
pub(crate) use shorthands::longhands;
pub use spell::{Component, Material, Spell};
pub use step::*;
pub use tick::{Assumption, Tick};
pub use validate::Problem;
pub(crate) use validate::Validator;
pub use walk::Node;
pub(crate) use walk::each_step;
pub use when::{Clause, Tag, Traits, When};
