//! The SRDs' own wording, read from public files that the GM adds. It is only ever shown.
//!
//! A file is recognized (`files.rs`), cut into passages of Markdown (`json.rs`, `markdown.rs`), and
//! a passage is found for an entry by its name or by the list of exceptions (`places.rs`).

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($text:literal) => {{
        static ONCE: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the pattern is sound"));
        &*ONCE
    }};
}

mod files;
mod json;
mod markdown;
mod passage;
mod places;
mod sources;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rollwright_rules::words::Edition;
use serde::{Deserialize, Serialize};

pub use files::{File, Unusable, recognize};
pub use passage::Passage;
pub use places::Subject;
pub use sources::{Source, Sources};

/// The text of one of the public files.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Text {
    /// All of it, with `\n` at the end of each line.
    pub text: String,
    /// Whether it is the text of the pinned commit.
    pub is_pinned: bool,
}

/// The files that the GM has added. An edition's are cut into passages when one is first asked for.
#[derive(Default)]
pub struct Wording {
    /// By the name of their [`File`].
    texts: BTreeMap<String, Text>,
    of_2014: OnceLock<Vec<Passage>>,
    of_2024: OnceLock<Vec<Passage>>,
}

impl Wording {
    /// Takes the texts by the names of their files.
    pub fn new(texts: BTreeMap<String, Text>) -> Self {
        Self { texts, ..Self::default() }
    }

    /// The texts by the names of their files.
    pub fn texts(&self) -> &BTreeMap<String, Text> {
        &self.texts
    }

    /// The files of an edition that have been added.
    pub fn held(&self, edition: Edition) -> impl Iterator<Item = (&'static File, &Text)> {
        File::of(edition).filter_map(|file| Some((file, self.texts.get(file.name)?)))
    }

    /// What an edition's files say of something, in the order to read it in.
    pub fn about(&self, edition: Edition, subject: Subject<'_>) -> Vec<&Passage> {
        places::about(self.passages(edition), edition, subject)
    }

    /// The headings that this release expects in an edition's files, and that they lack.
    pub fn lacking(&self, edition: Edition) -> Vec<String> {
        places::dangling(self.passages(edition), edition)
    }

    fn passages(&self, edition: Edition) -> &[Passage] {
        let all = if edition == Edition::Of2014 { &self.of_2014 } else { &self.of_2024 };
        all.get_or_init(|| {
            self.held(edition).flat_map(|(file, held)| file.passages(&held.text)).collect()
        })
    }
}
