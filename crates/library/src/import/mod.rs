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

mod based;
mod campaign_builder;
mod dndbeyond;
mod editions;
mod error;
mod fantasy_statblocks;
mod feature;
mod fields;
mod fight_club;
mod five_etools;
mod format;
mod imported;
mod improved_initiative;
mod item;
mod json;
mod markdown;
mod namesakes;
mod native;
mod open5e;
mod pasted;
mod pattern;
mod preview;
mod prose;
mod reading;
mod recognize;
mod report;
mod spell;
mod srd_database;
mod stat_block;
mod stat_text;
mod unread;

use std::borrow::Cow;
use std::io::Read;

use rollwright_rules::Table;
use rollwright_rules::content::Library;

pub use self::error::{ImportError, MOST_BYTES, MOST_ENTRIES, MOST_EXPORT_BYTES, Remark};
pub use self::format::Format;
pub use self::preview::Import;
pub use self::reading::Reading;

/// An export says what it is within this many bytes.
const OPENING: usize = 512;

/// Reads a file or pasted text of any known format, for this table and the built-in library.
pub fn read(bytes: &[u8], table: &Table) -> Result<Import, ImportError> {
    read_with(bytes, table, crate::builtin())
}

/// As [`read`], with the library that the table is played with.
///
/// A file is read by the campaign's edition, unless its format or its contents name another.
pub fn read_with(bytes: &[u8], table: &Table, library: &Library) -> Result<Import, ImportError> {
    if bytes.len() > most_bytes(bytes) {
        return Err(ImportError::TooLarge);
    }
    let mut imported = imported::Imported::new(table, library);
    let format = recognize::read(&decode(bytes)?, &mut imported)?;
    imported.finish(format)
}

/// How large a file that starts with these bytes may be.
pub fn most_bytes(start: &[u8]) -> usize {
    let (opening, ..) = encoding_rs::UTF_8.decode(start.get(..OPENING).unwrap_or(start));
    let mark = format!(r#""format":"{}""#, crate::export::FORMAT);
    let is_export = opening.split_whitespace().collect::<String>().contains(&mark);
    if is_export { MOST_EXPORT_BYTES } else { MOST_BYTES }
}

/// The bytes of a file or a stream. It stops once there are enough for [`read`] to refuse.
pub fn contents(mut source: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.by_ref().take(OPENING as u64).read_to_end(&mut bytes)?;
    source.take((most_bytes(&bytes) + 1 - bytes.len()) as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. Every line ends in `\n`.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ImportError> {
    let (mut text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    match text.find(|letter| letter == '\0' || (malformed && letter == '\u{fffd}')) {
        Some(at) => Err(ImportError::NotText { line: text[..at].matches('\n').count() + 1 }),
        None => Ok(text),
    }
}
