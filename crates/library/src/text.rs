//! Content files: entries written as TOML, under `[[creature]]`, `[[spell]]` and so on.

mod layout;
mod revision;

use std::sync::Arc;

use rollwright_rules::content::{
    Background, Class, Creature, Day, Effect, Encounter, Entry, Item, Kind, Race, Spell, Subclass,
};
use rollwright_rules::words::Word;
use serde::Deserialize;
use serde::de::DeserializeOwned;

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

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    creature: Vec<Arc<Creature>>,
    spell: Vec<Arc<Spell>>,
    item: Vec<Arc<Item>>,
    class: Vec<Arc<Class>>,
    subclass: Vec<Arc<Subclass>>,
    race: Vec<Arc<Race>>,
    feature: Vec<Arc<Effect>>,
    condition: Vec<Arc<Effect>>,
    encounter: Vec<Arc<Encounter>>,
    background: Vec<Arc<Background>>,
    day: Vec<Arc<Day>>,
}

/// Reads the entries of a content file. Whether they are sound is for
/// [`Shelves::problems`](rollwright_rules::content::Shelves::problems) to say.
pub fn read(text: &str) -> Result<Vec<Entry>, TextError> {
    let file: File = parse(text)?;
    Ok((file.creature.into_iter().map(Entry::Creature))
        .chain(file.spell.into_iter().map(Entry::Spell))
        .chain(file.item.into_iter().map(Entry::Item))
        .chain(file.class.into_iter().map(Entry::Class))
        .chain(file.subclass.into_iter().map(Entry::Subclass))
        .chain(file.race.into_iter().map(Entry::Race))
        .chain(file.feature.into_iter().map(Entry::Feature))
        .chain(file.condition.into_iter().map(Entry::Condition))
        .chain(file.encounter.into_iter().map(Entry::Encounter))
        .chain(file.background.into_iter().map(Entry::Background))
        .chain(file.day.into_iter().map(Entry::Day))
        .collect())
}

/// Reads one entry from the keys that it would have in a content file. An error names the key at fault.
pub fn read_fields(kind: Kind, fields: serde_json::Value) -> Result<Entry, String> {
    crate::lenient::read(&serde_json::Value::from_iter([(kind.key(), fields)]))
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, TextError> {
    toml::from_str(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        TextError::at(text, at, error.message())
    })
}

impl TextError {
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
        // An entry is a table under its kind, and holds only text, small numbers, lists and tables.
        let kinds = toml::Table::try_from(entry).expect("every entry can be written as TOML");
        for (kind, fields) in &kinds {
            fields.as_table().into_iter().for_each(|it| layout::section(&mut file, kind, it));
        }
    }
    file
}

#[cfg(test)]
mod tests {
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
