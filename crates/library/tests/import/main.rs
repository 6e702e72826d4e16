//! Imports and exports, through the public API. The files in `files/` were written for these tests.

mod campaign_builder;
mod databases;
mod dndbeyond;
mod editions;
mod entries;
mod export;
mod formats;
mod game;
mod near_misses;
mod pasted;
mod prose;
mod refusals;
mod spellings;
mod unsaid;

use rollwright_library::import::{self, Import};
use rollwright_rules::Table;
use rollwright_rules::content::Entry;
use serde_json::{Value, json};

const TEXT: &str = include_str!("files/fen-witch.txt");
const MARKDOWN: &str = include_str!("files/brew.md");
const OPEN5E_V1: &str = include_str!("files/open5e-v1.json");
const OPEN5E_V2: &str = include_str!("files/open5e-v2.json");
const DATABASE: &str = include_str!("files/5e-database.json");
const INITIATIVE: &str = include_str!("files/improved-initiative.json");
const BEYOND: &str = include_str!("files/dndbeyond.json");
const CAMPAIGN: &str = include_str!("files/campaign-builder.json");
const CONTENT: &str = include_str!("files/content.toml");
const FIVE_ETOOLS: &str = include_str!("files/5etools.json");
const STATBLOCKS: &str = include_str!("files/statblocks.md");
const FIGHT_CLUB: &str = include_str!("files/fight-club.xml");
const FILES: [&str; 9] =
    [TEXT, MARKDOWN, OPEN5E_V1, OPEN5E_V2, DATABASE, INITIATIVE, BEYOND, CAMPAIGN, CONTENT];

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Import {
    import::read(file.as_ref(), &Table::new()).expect("the file is read")
}

/// The fields of an imported entry, as a content file has them.
#[track_caller]
fn entry(import: &Import, name: &str) -> Value {
    let found: &Entry = import.entries.iter().find(|it| it.name() == name).expect("the entry");
    json!(found)[found.kind().to_string()].take()
}

/// The member of a list that has this name.
#[track_caller]
fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    let mut members = list.as_array().into_iter().flatten();
    members.find(|it| it["name"] == name).unwrap_or_else(|| panic!("no {name} in {list}"))
}

/// Asserts that `found` has each field of `wanted`.
#[track_caller]
fn assert_has(found: &Value, wanted: Value) {
    for (key, value) in wanted.as_object().expect("fields") {
        assert_eq!(&found[key], value, "{key} of {found}");
    }
}

#[track_caller]
fn assert_reports(import: &Import, wanted: &str) {
    let report = import.report(false).join("\n");
    assert!(report.contains(wanted), "no {wanted:?} in:\n{report}");
}
