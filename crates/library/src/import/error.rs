//! What an import refuses, repairs or leaves out.

use std::fmt;

use serde::Serialize;

use super::format::Format;

/// The largest file that is read, in bytes, unless it is an export.
pub const MOST_BYTES: usize = 64 << 20;
/// The largest export that is read, in bytes. A campaign is made of many files.
pub const MOST_EXPORT_BYTES: usize = 1 << 30;
/// The most entries and combatants that one file can hold, unless it is an export.
pub const MOST_ENTRIES: usize = 20_000;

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

/// Why nothing of a file can be read. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum ImportError {
    #[error(
        "the file is larger than the limit of {} MB, or {} GB for one of Rollwright's exports",
        MOST_BYTES >> 20,
        MOST_EXPORT_BYTES >> 30
    )]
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
         Open5e, 5e-database, Improved Initiative, D&D Beyond, 5etools JSON, Fantasy Statblocks, \
         Fight Club 5, and Rollwright's exports and content files"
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
    #[error("this is a file of {program}, which is not read. {way_round}")]
    Unread { program: &'static str, way_round: &'static str },
    #[error(
        "D&D Beyond sent a refusal and no character. Have its player set Character Privacy to \
         Public, on the Home tab of the character builder, and save the JSON again"
    )]
    Private,
}
