//! Lists of named records.

use rollwright_rules::words::{Id, Name};

use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern;

/// The records of a list that have a name. The rest are reported.
pub(super) fn named<'a>(
    file: Json<'a>,
    key: &str,
    imported: &mut Imported<'_>,
) -> Vec<(Name, Json<'a>)> {
    let mut records = Vec::new();
    for (index, record) in file.at(key).items().enumerate() {
        match pattern::name(&record.at("name").text()) {
            name if Id::new(&name).is_empty() => {
                imported.skip(&format!("entry {} of {key}", index + 1), "it has no name")
            }
            name => records.push((name, record)),
        }
    }
    records
}
