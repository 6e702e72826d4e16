//! The built-in library against the SRD's data, which is not part of the repository.
//!
//! `ROLLWRIGHT_REFERENCE` names a folder that holds the 2014 JSON files of `5e-database` in `srd/`,
//! and SRD 5.2.1 as Markdown in `srd-2024/`.

mod classes;
mod creatures;
mod dndbeyond;
mod entries;
mod items;
mod of_2024;
mod pasted;
mod prose;
mod samples;
mod spells;
mod wording;

use std::path::Path;

use serde_json::Value;

/// The records of one file of the reference, such as `Monsters`.
fn reference(name: &str) -> Vec<Value> {
    let folder = std::env::var("ROLLWRIGHT_REFERENCE").expect("ROLLWRIGHT_REFERENCE is set");
    let path = Path::new(&folder).join(format!("srd/5e-SRD-{name}.json"));
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    serde_json::from_str(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
