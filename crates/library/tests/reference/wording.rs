//! Summaries and notes are the project's own words.

use std::collections::HashSet;

use rollwright_library::builtin;
use serde_json::Value;

use crate::reference;

/// A run of this many words that the reference also has counts as copied.
const RUN: usize = 8;

/// Every run of words in the texts of a record.
fn runs(value: &Value, visit: &mut impl FnMut(String)) {
    match value {
        Value::String(text) => {
            let plain = text.to_lowercase().replace('\'', "");
            let words = plain.split(|letter: char| !letter.is_alphanumeric());
            let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
            words.windows(RUN).for_each(|run| visit(run.join(" ")));
        }
        Value::Array(values) => values.iter().for_each(|value| runs(value, visit)),
        Value::Object(values) => values.values().for_each(|value| runs(value, visit)),
        _ => {}
    }
}

#[test]
fn no_text_is_copied() {
    let mut ours = HashSet::new();
    for entry in builtin().entries() {
        let entry = serde_json::to_value(entry).expect("an entry serializes");
        runs(&entry, &mut |run| ours.extend([run]));
    }
    assert!(ours.len() > 1000, "only {} runs were found", ours.len());
    let mut copied = Vec::new();
    let files =
        "Monsters Spells Features Traits Races Subclasses Equipment Magic-Items Rule-Sections";
    for record in files.split(' ').flat_map(reference) {
        runs(&record, &mut |run| copied.extend(ours.take(&run)));
    }
    assert!(copied.is_empty(), "{}", copied.join("\n"));
}
