//! The pattern that an entry was made from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Entry;
use crate::notation::is_default;
use crate::words::Id;

/// A pattern with its blanks, kept so that it can be opened again. No rule reads it.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct MadeFrom {
    /// The pattern.
    pub pattern: Id,
    /// What each blank was filled in with.
    pub blanks: BTreeMap<String, String>,
}

impl Entry {
    /// The pattern that it was made from, if any.
    pub fn made_from(&self) -> Option<&MadeFrom> {
        match self {
            Self::Feature(it) => it.made_from.as_deref(),
            Self::Spell(it) => it.made_from.as_deref(),
            Self::Subclass(it) => it.made_from.as_deref(),
            _ => None,
        }
    }
}
