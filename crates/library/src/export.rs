//! A campaign or a library as versioned JSON, which [`import::read`](crate::import::read) takes.

use rollwright_rules::content::Library;
use rollwright_rules::stored::ToJson;
use rollwright_rules::words::Edition;
use rollwright_rules::{Record, Table};
use serde::{Serialize, Serializer};

use crate::journal::Evening;
use crate::pictures::{Exported, Pictures};

/// What the `format` key of an export holds.
pub(crate) const FORMAT: &str = "rollwright";
/// The version that is written, and the newest that is read.
pub(crate) const VERSION: u32 = 1;

/// The key that says how ids are made. A file without it has the [former](crate::upgrade) ones.
pub(crate) const IDS: &str = "ids";
const PRESENT_IDS: u32 = 2;

#[derive(Serialize)]
struct File<'a> {
    format: &'static str,
    version: u32,
    ids: u32,
    holds: &'static str,
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
    /// The edition of a library's creatures that name none. A campaign has it in its scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    edition: Option<Edition>,
    #[serde(serialize_with = "one_by_one")]
    records: Vec<Record>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pictures: Vec<Exported>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    journal: &'a [Evening],
}

fn one_by_one<S: Serializer>(records: &[Record], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(records.iter().map(Record::to_value))
}

/// Everything at a table: its combatants, its fight, its clock, its rules and its homebrew.
pub fn campaign(table: &Table) -> String {
    whole_campaign("", table, &Pictures::new(), &[])
}

/// The same with its name, its journal, and the pictures of all but the combatants who have left.
pub fn whole_campaign(
    name: &str,
    table: &Table,
    pictures: &Pictures,
    journal: &[Evening],
) -> String {
    let records = table.records().filter(|record| !matches!(record, Record::Issued(_)));
    let kept = pictures.iter().filter(|(owner, _)| !owner.has_left(table));
    let pictures = kept.map(|(of, data)| Exported { of: of.clone(), data: data.clone() }).collect();
    File { name, pictures, journal, ..File::of("campaign", None, records) }.text()
}

/// Every entry of a library. Its creatures read back as 2014 ones, unless they name an edition.
pub fn library(library: &Library) -> String {
    File::of("library", None, library.entries().cloned().map(Record::Entry)).text()
}

/// A campaign's own entries, whose creatures keep its edition wherever they are imported.
pub fn homebrew(table: &Table) -> String {
    let entries = table.homebrew().entries().cloned().map(Record::Entry);
    File::of("library", table.edition().as_stored(), entries).text()
}

impl File<'_> {
    fn of(
        holds: &'static str,
        edition: Option<Edition>,
        records: impl Iterator<Item = Record>,
    ) -> Self {
        Self {
            format: FORMAT,
            version: VERSION,
            ids: PRESENT_IDS,
            holds,
            name: "",
            edition,
            records: records.collect(),
            pictures: Vec::new(),
            journal: &[],
        }
    }

    fn text(&self) -> String {
        let text = serde_json::to_string_pretty(self);
        text.expect("every record has only text and numbers for keys") + "\n"
    }
}
