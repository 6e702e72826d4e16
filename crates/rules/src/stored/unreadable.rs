//! What is wrong in a [`Tree`], and where.

use std::fmt;

use toml::de::{DeTable, DeValue};

use super::Tree;

/// A fault, with the keys that lead to it: `creature.actions[2].cost: …`.
#[derive(Debug)]
pub struct Unreadable(Box<Fault>);

#[derive(Debug)]
struct Fault {
    message: String,
    /// Innermost first.
    path: Vec<Place>,
}

#[derive(Debug)]
enum Place {
    Key(String),
    Index(usize),
}

impl Unreadable {
    /// What is wrong, without where.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The byte at which the fault starts, in the TOML that the tree was read from.
    pub fn offset_in(&self, toml: &str) -> usize {
        let Ok(file) = DeTable::parse(toml) else { return 0 };
        let file = DeValue::Table(file.into_inner());
        let (mut value, mut offset) = (&file, 0);
        for place in self.0.path.iter().rev() {
            let inner = match place {
                Place::Key(key) => value.get(key.as_str()),
                Place::Index(index) => value.get(*index),
            };
            let Some(inner) = inner else { break };
            (value, offset) = (inner.get_ref(), inner.span().start);
        }
        offset
    }

    #[cold]
    pub(super) fn under(mut self, key: &Tree<'_>) -> Self {
        if let Tree::Text(key) = key {
            self.0.path.push(Place::Key(key.to_string()));
        }
        self
    }

    #[cold]
    pub(super) fn at(mut self, index: usize) -> Self {
        self.0.path.push(Place::Index(index));
        self
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, place) in self.0.path.iter().rev().enumerate() {
            match place {
                Place::Key(key) => write!(f, "{}{key}", if depth > 0 { "." } else { "" })?,
                Place::Index(index) => write!(f, "[{index}]")?,
            }
        }
        write!(f, "{}{}", if self.0.path.is_empty() { "" } else { ": " }, self.0.message)
    }
}

impl std::error::Error for Unreadable {}

impl serde::de::Error for Unreadable {
    #[cold]
    #[inline(never)]
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Box::new(Fault { message: message.to_string(), path: Vec::new() }))
    }
}
