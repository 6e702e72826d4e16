//! What a content file can hold, read off the types. Forms are laid out from it, and a new name
//! reaches every mention of an entry through it.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use rollwright_derive::Shaped;

use crate::content::{
    Clause, Cost, Effect, EffectRef, Formula, Guarded, Kind, Range, Recovery, Routine, Targets,
    When,
};
use crate::dice::Dice;
use crate::words::{Ability, Challenge, Check, Id, Name, Scores, Set, Skill, Span, Word};

/// A type of the content format.
pub trait Shaped {
    /// What its values are like in a file.
    fn shape() -> Shape;

    /// Its text in a file, if it is a word or the like. Otherwise nothing.
    fn spelled(&self) -> String {
        String::new()
    }

    /// Calls `visit` on every id in it, with the key that the id stands under.
    fn each_id(&mut self, _under: &Key, _visit: &mut Visit<'_>) {}
}

/// What [`Shaped::each_id`] calls.
pub type Visit<'a> = dyn FnMut(&Key, &mut Id) + 'a;

/// A shape that is made when it is asked for, since shapes hold one another.
pub type Inner = fn() -> Shape;

/// What the values of a type are like in a file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// `true` or `false`.
    Flag,
    /// A whole number from the first to the second.
    Number(i64, i64),
    /// Any text.
    Text,
    /// An [`Id`].
    Id,
    /// Text in a notation of its own. The function says what is wrong with a text.
    Notation(fn(&str) -> Option<String>),
    /// A [`Formula`].
    Formula,
    /// One of a closed list. The function gives each key with its label.
    Word(fn() -> Vec<(String, String)>),
    /// The six ability scores.
    Scores,
    /// A value, or none.
    Optional(Inner),
    /// Any number of values.
    List(Inner),
    /// A list of two values.
    Pair(Inner, Inner),
    /// Values of the second shape under keys of the first.
    Map(Inner, Inner),
    /// A table in which a key that is left out has its default.
    Table(&'static [Key]),
    /// A table with exactly one of these keys.
    OneOf(&'static [Key]),
    /// A table in which a key that is left out says nothing.
    AnyOf(&'static [Key]),
    /// A table with exactly one of these keys, and an optional [`Key::WHEN`].
    Guarded(&'static [Key]),
    /// An id, or else this table written in place.
    IdOr(Inner),
}

/// A key of a table.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Key {
    /// As a file spells it.
    pub name: &'static str,
    /// What it means.
    pub doc: &'static str,
    /// The kinds of entry that its ids stand for. With one kind, the library must have the entry.
    /// With several, an id may also be that of a chip, an action or a pool.
    pub names: &'static [Kind],
    /// What its value is like.
    pub shape: Inner,
    /// Its default, as [`Shaped::spelled`] gives it.
    pub default: fn() -> String,
}

impl Key {
    /// The guard of a step or a modifier.
    pub const WHEN: Self = Self {
        name: "when",
        doc: "What must hold for it to count.",
        names: &[],
        shape: When::shape,
        default: String::new,
    };
}

impl Shape {
    /// The keys of a table, or none for any other shape.
    pub fn keys(self) -> &'static [Key] {
        match self {
            Self::Table(keys) | Self::OneOf(keys) | Self::AnyOf(keys) | Self::Guarded(keys) => keys,
            Self::Optional(inner) | Self::IdOr(inner) => inner().keys(),
            _ => &[],
        }
    }

    /// The key of a table that has this name.
    pub fn key(self, name: &str) -> Option<Key> {
        let guard = matches!(self, Self::Guarded(_)).then_some(&Key::WHEN);
        self.keys().iter().chain(guard).find(|key| key.name == name).copied()
    }
}

pub(crate) fn default_of<T: Shaped + Default>() -> String {
    T::default().spelled()
}

pub(crate) fn words_of<T: Word>() -> Vec<(String, String)> {
    T::ALL.iter().map(|word| (word.key().to_owned(), word.label().to_owned())).collect()
}

fn fault<T: FromStr<Err: ToString>>(text: &str) -> Option<String> {
    text.parse::<T>().err().map(|error| error.to_string())
}

macro_rules! plain {
    ($($($type:ty),+ => $shape:expr;)+) => {$($(
        impl Shaped for $type {
            fn shape() -> Shape {
                $shape
            }

            fn spelled(&self) -> String {
                self.to_string()
            }
        }
    )+)+};
}

plain! {
    bool => Shape::Flag;
    i8, u8, i16, u16, i32, u32 => Shape::Number(Self::MIN.into(), Self::MAX.into());
    String, Name => Shape::Text;
    Formula => Shape::Formula;
    Cost, Recovery, Targets, Range, Routine, Span, Dice => Shape::Notation(fault::<Self>);
    Check => Shape::Word(|| [words_of::<Ability>(), words_of::<Skill>()].concat());
    Challenge => Shape::Word(|| Self::all().map(|it| (it.to_string(), it.to_string())).collect());
}

impl Shaped for Scores {
    fn shape() -> Shape {
        Shape::Scores
    }
}

impl Shaped for Id {
    fn shape() -> Shape {
        Shape::Id
    }

    fn each_id(&mut self, under: &Key, visit: &mut Visit<'_>) {
        visit(under, self);
    }
}

impl<T: Shaped + enumset::EnumSetType> Shaped for Set<T> {
    fn shape() -> Shape {
        Shape::List(T::shape)
    }
}

impl<A: Shaped, B: Shaped> Shaped for (A, B) {
    fn shape() -> Shape {
        Shape::Pair(A::shape, B::shape)
    }
}

impl<K: Shaped + Ord, V: Shaped> Shaped for BTreeMap<K, V> {
    fn shape() -> Shape {
        Shape::Map(K::shape, V::shape)
    }

    fn each_id(&mut self, under: &Key, visit: &mut Visit<'_>) {
        for (mut key, value) in std::mem::take(self) {
            key.each_id(under, visit);
            self.insert(key, value);
        }
    }
}

/// Each holder, with its shape and what it holds.
macro_rules! holders {
    ($($type:ty: $shape:expr, |$it:ident| $held:expr;)+) => {$(
        impl<T: Shaped + Clone> Shaped for $type {
            fn shape() -> Shape {
                $shape
            }

            fn each_id(&mut self, under: &Key, visit: &mut Visit<'_>) {
                let $it = self;
                $held.into_iter().for_each(|held: &mut T| held.each_id(under, visit));
            }
        }
    )+};
}

holders! {
    Option<T>: Shape::Optional(T::shape), |it| it.as_mut();
    Vec<T>: Shape::List(T::shape), |it| it.as_mut_slice();
    Box<T>: T::shape(), |it| [it.as_mut()];
    Arc<T>: T::shape(), |it| [Arc::make_mut(it)];
}

impl<T: Shaped> Shaped for Guarded<T> {
    fn shape() -> Shape {
        Shape::Guarded(T::shape().keys())
    }

    fn each_id(&mut self, under: &Key, visit: &mut Visit<'_>) {
        self.what.each_id(under, visit);
        self.when.each_id(under, visit);
    }
}

impl Shaped for When {
    fn shape() -> Shape {
        Shape::AnyOf(Clause::shape().keys())
    }

    fn each_id(&mut self, under: &Key, visit: &mut Visit<'_>) {
        self.0.each_id(under, visit);
    }
}

impl Shaped for EffectRef {
    fn shape() -> Shape {
        Shape::IdOr(Effect::shape)
    }

    fn each_id(&mut self, under: &Key, visit: &mut Visit<'_>) {
        match self {
            Self::Named(id) => visit(under, id),
            Self::Inline(effect) => effect.each_id(under, visit),
        }
    }
}
