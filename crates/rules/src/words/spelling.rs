//! Reading a word of a closed vocabulary, and suggesting one after a typo.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Id;

/// A word from a closed list, such as an ability or a damage type.
pub trait Word: Copy + Eq + 'static {
    /// What one of these is called in a message: `damage type`.
    const WHAT: &'static str;
    /// Every word, in the order in which the game lists them.
    const ALL: &'static [Self];

    /// The word as files and commands spell it: `sleight-of-hand`.
    fn key(self) -> &'static str;

    /// The word as a page prints it: `Sleight of Hand`.
    fn label(self) -> &'static str;

    /// Reads the key or the label, in any letter case.
    fn read(text: &str) -> Result<Self, Unknown> {
        let words = || Self::ALL.iter().copied();
        words()
            .find(|word| word.key() == text)
            .or_else(|| {
                let id = Id::new(text);
                words().find(|word| word.key() == id.as_str() || Id::new(word.label()) == id)
            })
            .ok_or_else(|| Unknown::among(Self::WHAT, text, words().map(Self::key)))
    }
}

/// A name that fits nothing, with the nearest ones that do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unknown {
    /// The kind of thing that was looked for: `spell`.
    pub what: String,
    /// The name as it was given.
    pub name: String,
    /// The nearest known names, best first.
    pub nearest: Vec<String>,
}

impl Unknown {
    /// Reports `name` as missing from `known`.
    pub fn among<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let name: String = name.chars().take(crate::limits::NAME).collect();
        Self { what: what.to_owned(), nearest: nearest(&name, known), name }
    }

    /// Keeps only the suggestions that a slip could explain. In a long list, something is always
    /// nearest.
    pub(crate) fn if_close(mut self) -> Self {
        const ALIKE: f64 = 0.6;
        let wanted = Id::new(&self.name);
        self.nearest.retain(|known| {
            let known = Id::new(known);
            let (wanted, known) = (wanted.as_str(), known.as_str());
            known.contains(wanted)
                || wanted.contains(known)
                || strsim::normalized_damerau_levenshtein(wanted, known) >= ALIKE
        });
        self
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} \"{}\"", self.what, self.name)?;
        if !self.nearest.is_empty() {
            write!(f, " (nearest: {})", self.nearest.join(", "))?;
        }
        Ok(())
    }
}

impl std::error::Error for Unknown {}

/// A whole number as people type it: `-3`, `+2`, `6,500`.
pub fn whole_number(text: &str) -> Option<i64> {
    let text = text.trim().replace('−', "-");
    let mut groups = text.trim_start_matches(['-', '+']).split(',');
    let leads = groups.next().is_some_and(|first| (1..=3).contains(&first.len()));
    let is_grouped = leads && groups.all(|group| group.len() == 3);
    if is_grouped { text.replace(',', "") } else { text }.parse().ok()
}

/// Up to three of the known names that look most like `name`, best first.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let wanted = Id::new(name);
    let mut scored: Vec<(f64, &str)> = known
        .into_iter()
        .map(|known| (strsim::jaro_winkler(wanted.as_str(), Id::new(known).as_str()), known))
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup_by_key(|(_, known)| *known);
    scored.into_iter().take(3).map(|(_, known)| known.to_owned()).collect()
}

/// Text that does not spell the value that it should, with the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadText(pub(crate) String);

impl From<Unknown> for BadText {
    fn from(unknown: Unknown) -> Self {
        Self(unknown.to_string())
    }
}

/// Declares a [`Word`]: each line gives a variant, its key and its label.
macro_rules! words {
    (
        $(#[$meta:meta])*
        $name:ident: $what:literal {
            $($(#[$doc:meta])* $variant:ident = $key:literal $label:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Hash, PartialOrd, Ord, enumset::EnumSetType)]
        #[derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr)]
        #[enumset(serialize_repr = "list")]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $key, "`.")] $(#[$doc])* $variant,)+
        }

        impl $crate::words::Word for $name {
            const WHAT: &'static str = $what;
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn key(self) -> &'static str {
                match self {
                    $(Self::$variant => $key,)+
                }
            }

            fn label(self) -> &'static str {
                match self {
                    $(Self::$variant => $label,)+
                }
            }
        }

        impl $crate::shape::Shaped for $name {
            fn shape() -> $crate::shape::Shape {
                $crate::shape::Shape::Word($crate::shape::words_of::<Self>)
            }

            fn spelled(&self) -> String {
                self.to_string()
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::words::Unknown;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::words::Word::read(text)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::words::Word::key(*self))
            }
        }
    };
}
pub(crate) use words;
