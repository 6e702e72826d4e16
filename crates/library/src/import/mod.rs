//! Reading what a GM already has. [`read`] recognizes the format and changes nothing; the
//! [`Import`] that it gives is a preview, and holds the one command that stores it.
//!
//! ```
//! use rollwright_library::import;
//! use rollwright_rules::Table;
//!
//! let pasted = "Bog Rat
//!     Tiny beast, unaligned
//!     Armor Class 11
//!     Hit Points 3 (1d4 + 1)
//!     STR 4 DEX 12 CON 12 INT 2 WIS 10 CHA 3
//!     Challenge 0
//!     Actions
//!     Bite. Melee Weapon Attack: +3 to hit, reach 5 ft. Hit: 3 (1d4 + 1) piercing damage.";
//! let import = import::read(pasted.as_bytes(), &Table::new())?;
//! assert_eq!(import.entries[0].name(), "Bog Rat");
//! assert_eq!(import.report(false), ["Imported 1 creature from stat block text."]);
//! let _to_submit = import.command(false);
//! # Ok::<(), import::ImportError>(())
//! ```

mod block;
mod campaign_builder;
mod dndbeyond;
mod haul;
mod improved_initiative;
mod loose;
mod markdown;
mod open5e;
mod own;
mod pattern;
mod prose;
mod recognize;
mod report;
mod spell;
mod srd_database;
mod stat_text;

use std::collections::BTreeSet;
use std::fmt;

use rollwright_rules::content::Entry;
use rollwright_rules::{Combatant, Command, Record, Scene, Table};
use serde::Serialize;

/// The largest file that is read, in bytes.
pub const MOST_BYTES: usize = 64 << 20;
/// The most entries and combatants that one file can hold.
pub const MOST_ENTRIES: usize = 20_000;

/// Reads a file or pasted text of any known format, for this table and the built-in library.
pub fn read(bytes: &[u8], table: &Table) -> Result<Import, ImportError> {
    if bytes.len() > MOST_BYTES {
        return Err(ImportError::TooLarge);
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = pattern::pattern!(r"\r\n?").replace_all(&text, "\n");
    if let Some(at) = text.find(|letter| letter == '\0' || (malformed && letter == '\u{fffd}')) {
        return Err(ImportError::NotText { line: text[..at].matches('\n').count() + 1 });
    }
    let mut haul = haul::Haul::new(table);
    let format = recognize::read(&text, &mut haul)?;
    haul.finish(format)
}

/// What a file holds, repaired and checked, and not yet stored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// What the file turned out to be.
    pub format: Format,
    /// Whether it is a whole campaign. To make it a new one, read it for an empty table.
    pub is_campaign: bool,
    /// Entries for the library.
    pub entries: Vec<Entry>,
    /// Characters and creatures for the table.
    pub combatants: Vec<Combatant>,
    /// A campaign's running fight, clock and table rules.
    pub scene: Option<Scene>,
    /// Everything that was changed on the way in.
    pub repairs: Vec<Remark>,
    /// Everything that was left out.
    pub skipped: Vec<Remark>,
    /// The GM's own entries that differ from an imported one of the same name.
    pub clashes: Vec<Entry>,
}

impl Import {
    /// The one command that stores it all. The GM's own entries stay, unless `replace` is given.
    pub fn command(&self, replace: bool) -> Command {
        let entries = self.taken(replace).cloned().map(Record::Entry);
        let combatants = self.combatants.iter().cloned().map(Box::new).map(Record::Combatant);
        Command::Import(
            entries.chain(combatants).chain(self.scene.clone().map(Record::Scene)).collect(),
        )
    }

    fn taken(&self, replace: bool) -> impl Iterator<Item = &Entry> {
        let key = |entry: &Entry| (entry.kind(), entry.id());
        let kept: BTreeSet<_> = self.clashes.iter().filter(|_| !replace).map(key).collect();
        self.entries.iter().filter(move |entry| !kept.contains(&key(entry)))
    }
}

/// A repair, or something that was left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Remark {
    /// The entry, the combatant or the part of the file.
    pub subject: String,
    /// What was done, and why.
    pub message: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.subject, self.message)
    }
}

/// A kind of file that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An [`export`](crate::export) of a campaign or a library.
    Export,
    /// A [content file](crate::text).
    ContentFile,
    /// A campaign or a library of Campaign Builder.
    CampaignBuilder,
    /// Stat blocks copied from a PDF or a web page.
    Text,
    /// Stat blocks in the markdown of Homebrewery or GM Binder.
    Markdown,
    /// A reply of Open5e, version 1 or 2.
    Open5e,
    /// Creatures, spells or equipment of 5e-database.
    SrdDatabase,
    /// A stat block or the full export of Improved Initiative.
    ImprovedInitiative,
    /// A character of D&D Beyond.
    DndBeyond,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Export => "a Rollwright export",
            Self::ContentFile => "a content file",
            Self::CampaignBuilder => "Campaign Builder",
            Self::Text => "stat block text",
            Self::Markdown => "stat block markdown",
            Self::Open5e => "Open5e",
            Self::SrdDatabase => "5e-database",
            Self::ImprovedInitiative => "Improved Initiative",
            Self::DndBeyond => "D&D Beyond",
        })
    }
}

/// Why nothing of a file can be read. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum ImportError {
    #[error("the file is larger than the limit of {} MB", MOST_BYTES >> 20)]
    TooLarge,
    #[error("the file holds more than the limit of {MOST_ENTRIES} entries")]
    TooMany,
    #[error("the file is empty")]
    Empty,
    #[error(
        "line {line}: this is not UTF-8 or UTF-16 text; save it as UTF-8, or copy the text out of it"
    )]
    NotText { line: usize },
    #[error(
        "line {line}, column {column}: the JSON ends before it is complete, so the file is truncated"
    )]
    Truncated { line: usize, column: usize },
    #[error("line {line}: {message}")]
    Malformed { line: usize, message: String },
    #[error(
        "no known format: {found}. Known formats are stat blocks as text or markdown, Campaign Builder, \
         Open5e, 5e-database, Improved Initiative, D&D Beyond, and Rollwright's exports and content files"
    )]
    Unknown { found: String },
    #[error(
        "the file's \"version\" is {found}, which is newer than this program reads from {format} (up to {newest})"
    )]
    Newer { format: Format, found: u64, newest: u32 },
    #[error("too many entries break the rules or name something that is missing. The first is {0}")]
    TooBroken(Remark),
    #[error("nothing could be imported. {0}")]
    Nothing(Remark),
}
