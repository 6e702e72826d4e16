//! A value of any format, before it is known what it is.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A value as JSON or TOML gives it. Its text is borrowed where it can be.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "they are JSON's")]
pub enum Tree<'a> {
    #[default]
    Null,
    Bool(bool),
    Natural(u64),
    Negative(i64),
    Fraction(f64),
    Text(Cow<'a, str>),
    List(Vec<Self>),
    /// Keys and values, in the order in which they were written.
    Table(Vec<(Self, Self)>),
}

impl<'a> Tree<'a> {
    /// Parses JSON.
    pub fn from_json(json: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    /// Parses TOML.
    pub fn from_toml(toml: &'a str) -> Result<Self, toml::de::Error> {
        toml::from_str(toml)
    }

    /// Gives this and every tree in it to `change`, each before its parts.
    pub fn change(&mut self, change: &impl Fn(&mut Self)) {
        change(self);
        match self {
            Self::List(list) => list.iter_mut().for_each(|item| item.change(change)),
            Self::Table(table) => table.iter_mut().for_each(|(_, value)| value.change(change)),
            _ => {}
        }
    }
}

impl<'de> Deserialize<'de> for Tree<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(TreeVisitor)
    }
}

struct TreeVisitor;

impl<'de> Visitor<'de> for TreeVisitor {
    type Value = Tree<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number, a list or a table")
    }

    fn visit_unit<E>(self) -> Result<Tree<'de>, E> {
        Ok(Tree::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Tree<'de>, E> {
        Ok(Tree::Bool(value))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Tree<'de>, E> {
        Ok(Tree::Natural(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Tree<'de>, E> {
        Ok(number.try_into().map_or(Tree::Negative(number), Tree::Natural))
    }

    /// Some programs save 12 as 12.0.
    fn visit_f64<E: serde::de::Error>(self, number: f64) -> Result<Tree<'de>, E> {
        number.to_string().parse().map_or(Ok(Tree::Fraction(number)), |it| self.visit_i64(it))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Tree<'de>, E> {
        Ok(Tree::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Tree<'de>, E> {
        Ok(Tree::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Tree<'de>, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(Tree::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Tree<'de>, A::Error> {
        let pairs = std::iter::from_fn(|| table.next_entry().transpose());
        pairs.collect::<Result<_, _>>().map(Tree::Table)
    }
}
