//! Content files: entries written as TOML, under `[[creature]]`, `[[spell]]` and so on.

mod layout;
mod revision;

use rollwright_rules::content::{Entry, Kind};
use rollwright_rules::stored::{ContentFile, FromTree, ToJson, Tree};
use rollwright_rules::words::Word;
use serde::Deserialize;

pub use revision::read_revision;

/// A content file that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct TextError {
    /// The line of the fault, counting from 1.
    pub line: usize,
    /// What is wrong.
    pub message: String,
}

/// Reads the entries of a content file. Whether they are sound is for
/// [`Shelves::problems`](rollwright_rules::content::Shelves::problems) to say.
pub fn read(text: &str) -> Result<Vec<Entry>, TextError> {
    let tree = Tree::from_toml(text).map_err(|error| TextError::of(text, &error))?;
    let file = ContentFile::from_tree(&tree);
    Ok(file.map_err(|fault| TextError::at(text, fault.offset_in(text), fault.message()))?.entries())
}

/// Reads one entry from the keys that it would have in a content file. An error names the key at fault.
pub fn read_fields(kind: Kind, fields: serde_json::Value) -> Result<Entry, String> {
    crate::lenient::read(&serde_json::Value::from_iter([(kind.key(), fields)]), Entry::from_tree)
}

impl TextError {
    fn of(text: &str, error: &toml::de::Error) -> Self {
        Self::at(text, error.span().map_or(0, |span| span.start), error.message())
    }

    fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let before = text.get(..offset).unwrap_or_default();
        Self { line: before.matches('\n').count() + 1, message: message.into() }
    }
}

/// Writes entries as a content file, which [`read`] gives back unchanged, sorted by kind.
///
/// ```
/// use rollwright_library::text;
/// use rollwright_rules::content::{Creature, Entry};
///
/// let entry = Entry::from(Creature::named("Scarecrow"));
/// let file = text::write([&entry]);
/// assert!(file.starts_with("[[creature]]\nname = \"Scarecrow\"\n"));
/// assert_eq!(text::read(&file), Ok(vec![entry]));
/// ```
pub fn write<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    let mut file = String::new();
    for entry in entries {
        layout::section(&mut file, entry.kind().key(), &fields_of(entry));
    }
    file
}

/// The keys that an entry has in a content file.
fn fields_of(entry: &Entry) -> toml::Table {
    let json = entry.to_json();
    let Ok(Tree::Table(mut kinds)) = Tree::from_json(&json) else { return toml::Table::new() };
    let (_, mut fields) = kinds.pop().unwrap_or_default();
    fields.change(&|tree| {
        if let Tree::Table(pairs) = tree {
            pairs.retain(|(_, value)| *value != Tree::Null);
        }
    });
    toml::Table::deserialize(&fields).expect("an entry holds text, small numbers, lists and tables")
}

#[cfg(test)]
mod tests {
    use rollwright_rules::content::{Creature, Item};
    use rollwright_rules::words::Edition;

    use super::*;

    #[test]
    fn every_built_in_entry_reads_back_unchanged() {
        let editions = Edition::ALL.iter().map(|edition| crate::builtin().of_edition(*edition));
        for entry in editions.flat_map(|library| library.entries()) {
            let file = write([entry]);
            assert_eq!(read(&file), Ok(vec![entry.clone()]), "{file}");
        }
    }

    #[test]
    fn any_text_survives() {
        let mut creature = Creature::named("Æthel \"the '''Odd'''\"");
        creature.description = "one\r\ntwo \\ \"\"\" \u{7}\t# three\n".repeat(9);
        let entries = vec![Entry::from(creature), Entry::from(Item::default())];
        assert_eq!(read(&write(&entries)), Ok(entries));
    }
}
