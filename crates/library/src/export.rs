//! A campaign or a library as versioned JSON, which [`import::read`](crate::import::read) takes.

use rollwright_rules::content::Library;
use rollwright_rules::words::Edition;
use rollwright_rules::{Record, Table};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::pictures::{Exported, Pictures};

/// What the `format` key of an export holds.
pub(crate) const FORMAT: &str = "rollwright";
/// The version that is written, and the newest that is read.
pub(crate) const VERSION: u32 = 1;

/// The key that says how ids are made. A file without it has the [former](crate::upgrade) ones.
pub(crate) const IDS: &str = "ids";
const PRESENT_IDS: u32 = 2;

#[derive(Serialize)]
struct File {
    format: &'static str,
    version: u32,
    ids: u32,
    holds: &'static str,
    /// The edition of a library's creatures that name none. A campaign has it in its scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    edition: Option<Edition>,
    records: Vec<Record>,
}

/// Everything at a table: its combatants, its fight, its clock, its rules and its homebrew.
pub fn campaign(table: &Table) -> String {
    write("campaign", None, table.records().filter(|record| !matches!(record, Record::Issued(_))))
}

/// The `export` of a table's campaign, with its pictures but for those of combatants who have left.
pub fn with_pictures(export: String, table: &Table, pictures: &Pictures) -> String {
    let kept = pictures.iter().filter(|(owner, _)| !owner.has_left(table));
    let kept: Vec<_> =
        kept.map(|(of, data)| Exported { of: of.clone(), data: data.clone() }).collect();
    let file = (!kept.is_empty()).then(|| serde_json::from_str::<Map<_, _>>(&export).ok());
    let Some(mut file) = file.flatten() else { return export };
    file.insert("pictures".into(), json!(kept));
    format!("{:#}\n", Value::Object(file))
}

/// Every entry of a library. Its creatures read back as 2014 ones, unless they name an edition.
pub fn library(library: &Library) -> String {
    write("library", None, library.entries().cloned().map(Record::Entry))
}

/// A campaign's own entries, whose creatures keep its edition wherever they are imported.
pub fn homebrew(table: &Table) -> String {
    let entries = table.homebrew().entries().cloned().map(Record::Entry);
    write("library", table.edition().as_stored(), entries)
}

fn write(
    holds: &'static str,
    edition: Option<Edition>,
    records: impl Iterator<Item = Record>,
) -> String {
    let file = File {
        format: FORMAT,
        version: VERSION,
        ids: PRESENT_IDS,
        holds,
        edition,
        records: records.collect(),
    };
    serde_json::to_string_pretty(&file).expect("every record has only text and numbers for keys")
        + "\n"
}
