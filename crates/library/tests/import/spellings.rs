//! A file reads the same however an editor, a mail program or a person has saved it.

use rollwright_library::export;
use serde_json::Value;

use crate::game::table_with;
use crate::{CAMPAIGN, FIGHT_CLUB, FILES, FIVE_ETOOLS, MARKDOWN, STATBLOCKS, TEXT, read};

/// The sample of every format, with an export.
fn files() -> Vec<String> {
    FILES
        .iter()
        .map(|it| (*it).to_owned())
        .chain([export::campaign(&table_with(CAMPAIGN))])
        .collect()
}

#[test]
fn encodings_line_ends_blank_lines_and_titles_change_nothing() {
    for file in files().into_iter().chain([FIVE_ETOOLS, STATBLOCKS, FIGHT_CLUB].map(str::to_owned))
    {
        let marked = format!("\u{feff}{file}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        let variants: [Vec<u8>; 9] = [
            marked.clone().into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            file.replace('\n', "\r\n").into(),
            file.replace('\n', "\r").into(),
            format!("```\n{file}```\n").into(),
            file.replace('\n', "\n\n").into(),
            file.replace('\n', "  \n").into(),
            format!("My notes, third draft\n\n{file}").into(),
        ];
        let wanted = read(&file);
        for (number, variant) in variants.iter().enumerate() {
            let found = read(variant);
            assert_eq!(found.entries, wanted.entries, "variant {number}");
            assert_eq!(found.combatants, wanted.combatants, "variant {number}");
        }
    }
}

#[test]
fn curly_quotes_change_nothing() {
    for file in files().iter().filter(|it| !it.contains('\\')) {
        let curls = ["“", "”"].into_iter().cycle();
        let parts: Vec<_> =
            file.split('"').zip(curls).flat_map(|(text, curl)| [text, curl]).collect();
        assert_eq!(read(parts[..parts.len() - 1].concat()), read(file));
    }
}

fn respelled(value: &Value) -> Value {
    match value {
        Value::Number(number) => number.to_string().into(),
        Value::Array(list) => list.iter().map(respelled).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, it)| (key.to_uppercase(), respelled(it))).collect()
        }
        other => other.clone(),
    }
}

#[test]
fn keys_in_capitals_and_numbers_as_text_change_nothing() {
    for file in files().iter().filter_map(|file| serde_json::from_str::<Value>(file).ok()) {
        let (found, wanted) = (read(respelled(&file).to_string()), read(file.to_string()));
        assert_eq!(found.entries, wanted.entries);
        assert_eq!((found.combatants, found.scene), (wanted.combatants, wanted.scene));
    }
}

#[test]
fn a_stat_block_in_one_letter_case_has_the_same_rules() {
    let rules = |file: &str| export::library(table_with(file).homebrew()).to_lowercase();
    for file in [TEXT, MARKDOWN] {
        assert_eq!(rules(&file.to_uppercase()), rules(file));
        assert_eq!(rules(&file.to_lowercase()), rules(file));
    }
}
