//! Summaries, notes and rule texts are the project's own words.

use std::collections::HashSet;

use rollwright_library::builtin;
use rollwright_rules::words::{Edition, Word};
use serde_json::Value;

use crate::of_2024::source::{document, plain};
use crate::reference;

/// A run of this many words that the reference also has counts as copied.
const RUN: usize = 8;

/// Every run of words in the texts of a record.
fn runs(value: &Value, visit: &mut impl FnMut(String)) {
    match value {
        Value::String(text) => {
            let plain = text.to_lowercase().replace(['\'', '’'], "");
            let words = plain.split(|letter: char| !letter.is_alphanumeric());
            let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
            words.windows(RUN).for_each(|run| visit(run.join(" ")));
        }
        Value::Array(values) => values.iter().for_each(|value| runs(value, visit)),
        Value::Object(values) => values.values().for_each(|value| runs(value, visit)),
        _ => {}
    }
}

/// The runs in the entries and the texts of some editions.
fn runs_of(editions: &[Edition]) -> HashSet<String> {
    let mut ours = HashSet::new();
    for entry in editions.iter().flat_map(|edition| builtin().of_edition(*edition).entries()) {
        let entry = serde_json::to_value(entry).expect("an entry serializes");
        runs(&entry, &mut |run| ours.extend([run]));
    }
    for edition in editions {
        for file in std::fs::read_dir(format!("text/{}", edition.key())).expect("the texts") {
            let text = std::fs::read_to_string(file.expect("a file").path()).expect("a text");
            runs(&toml::from_str(&text).expect("it is TOML"), &mut |run| ours.extend([run]));
        }
    }
    assert!(ours.len() > 1000, "only {} runs were found", ours.len());
    ours
}

#[test]
fn no_text_is_copied_from_the_2024_source() {
    let (mut ours, mut copied) = (runs_of(&[Edition::Of2024]), Vec::new());
    let files = "monsters monsters-A-Z animals spells classes feats character-origins equipment \
        magic-items rules-glossary playing-the-game character-creation gameplay-toolbox";
    for file in files.split(' ') {
        runs(&plain(&document(file)).into(), &mut |run| copied.extend(ours.take(&run)));
    }
    assert!(copied.is_empty(), "{}", copied.join("\n"));
}

#[test]
fn no_text_is_copied() {
    let (mut ours, mut copied) = (runs_of(Edition::ALL), Vec::new());
    let files =
        "Monsters Spells Features Traits Races Subclasses Equipment Magic-Items Rule-Sections";
    for record in files.split(' ').flat_map(reference) {
        runs(&record, &mut |run| copied.extend(ours.take(&run)));
    }
    assert!(copied.is_empty(), "{}", copied.join("\n"));
}
