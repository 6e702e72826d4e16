//! Reading and writing the types that hold content, by code that is compiled once.
//!
//! Serde compiles a type's code again for each format and each crate that uses it, and the content
//! schema comes to a megabyte each time. So every format is first read into a [`Tree`], and all
//! writing starts from JSON. This module is for Rollwright's own crates, and may change.

mod file;
mod reader;
#[cfg(test)]
mod tests;
mod tree;
mod unreadable;

use std::sync::Arc;

pub use file::ContentFile;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;
use serde_json::value::RawValue;
pub use tree::Tree;
pub use unreadable::Unreadable;

use crate::content::{Effect, Entry, Item, Modifier};
use crate::{
    Amendment, Change, Character, Command, Edit, Event, Input, Paused, Played, Record, Replay,
    Sheet,
};

/// What can be read from any format.
pub trait FromTree: Sized {
    /// Reads a value. Words may be in any letter case, and numbers may be text.
    fn from_tree(tree: &Tree<'_>) -> Result<Self, Unreadable>;

    /// Reads JSON.
    fn from_json(json: &str) -> serde_json::Result<Self> {
        Self::from_tree(&Tree::from_json(json)?).map_err(de::Error::custom)
    }
}

/// What can be written as JSON.
pub trait ToJson {
    /// On one line.
    fn to_json(&self) -> String;

    /// As a value that can be changed, or written in another format.
    fn to_value(&self) -> Value {
        serde_json::from_str(&self.to_json()).unwrap_or_default()
    }
}

macro_rules! from_tree {
    ($($type:ty),+) => {$(
        impl FromTree for $type {
            fn from_tree(tree: &Tree<'_>) -> Result<Self, Unreadable> {
                Self::deserialize(tree)
            }
        }
    )+};
}

macro_rules! to_json {
    ($($type:ty),+) => {$(
        impl ToJson for $type {
            fn to_json(&self) -> String {
                serde_json::to_string(self).expect("every key is text or a number")
            }
        }
    )+};
}

from_tree!(ContentFile, Entry, Record, Vec<Change>, Vec<Event>, Played, Paused, Input);
from_tree!(Box<Amendment>, Edit, Option<Arc<Character>>);
to_json!(Entry, Effect, Record, [Change], [Event], Command, Paused, Replay, Input, Sheet);
to_json!(Box<Amendment>, Item, Modifier);

/// Reads TOML that is part of this crate, and that a test reads.
pub(crate) fn built_in<T: de::DeserializeOwned>(toml: &str) -> T {
    T::deserialize(&Tree::from_toml(toml).expect("it is TOML")).expect("it fits the schema")
}

/// For `#[serde(with = "stored")]` on a field of a type that is written as JSON.
pub fn serialize<S: Serializer>(value: &impl ToJson, to: S) -> Result<S::Ok, S::Error> {
    RawValue::from_string(value.to_json()).map_err(ser::Error::custom)?.serialize(to)
}

/// For `#[serde(with = "stored")]`.
pub fn deserialize<'de, T: FromTree, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::from_tree(&Tree::deserialize(from)?).map_err(de::Error::custom)
}
