//! A piece of an SRD under its title.

use rollwright_rules::words::Id;
use serde::Deserialize;

use super::File;

/// What a passage is about. One title can stand on several shelves, as Shield does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Shelf {
    Spell,
    Item,
    /// An item's line in a table.
    Row,
    Feature,
    /// Also the conditions, the actions and the properties of weapons.
    Rule,
    Creature,
    /// Of a creature.
    Trait,
}

/// A piece of an SRD.
pub struct Passage {
    /// Its heading there.
    pub title: String,
    /// Markdown, which may hold anything and is never to be shown as HTML.
    pub text: String,
    /// The file that it is from.
    pub file: &'static File,
    pub(super) shelf: Shelf,
    /// Whether it is a paragraph of another, which a heading of its title outranks.
    pub(super) is_minor: bool,
    /// The keys of its title, the whole one first.
    keys: [String; 3],
    /// The keys of the headings above it, or of whoever has it.
    under: Vec<String>,
}

impl Passage {
    pub(super) fn new(file: &'static File, shelf: Shelf, title: &str, text: &str) -> Self {
        let short = bare(title);
        let last = short.rsplit(": ").next().unwrap_or(short);
        Self {
            title: title.to_owned(),
            text: text.trim().to_owned(),
            file,
            shelf,
            is_minor: false,
            keys: [title, short, last].map(key),
            under: Vec::new(),
        }
    }

    pub(super) fn under<'a>(self, titles: impl IntoIterator<Item = &'a str>) -> Self {
        Self { under: titles.into_iter().map(key).collect(), ..self }
    }

    pub(super) fn minor(self) -> Self {
        Self { is_minor: true, ..self }
    }

    /// Has it found by its title, and shown under another.
    pub(super) fn shown_as(self, title: String) -> Self {
        Self { title, ..self }
    }

    /// How much of its title had to be left out to fit a key, if it fits.
    pub(super) fn fit(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|own| own == key)
    }

    pub(super) fn is_under(&self, key: &str) -> bool {
        self.under.iter().any(|own| own == key)
    }
}

/// A name without the remark after it: `Acid (25 GP)`, `Dash [Action]`.
pub(super) fn bare(name: &str) -> &str {
    name.find(['(', '[']).map_or(name, |at| name[..at].trim_end())
}

/// What `Crossbow, hand` and `Hand Crossbows` have in common.
pub(super) fn key(name: &str) -> String {
    let id = Id::new(name);
    let words = id.as_str().split('-').filter(|word| !["of", "the", "a"].contains(word));
    let mut words: Vec<_> = words.map(|word| word.strip_suffix('s').unwrap_or(word)).collect();
    words.sort_unstable();
    words.join(" ")
}
