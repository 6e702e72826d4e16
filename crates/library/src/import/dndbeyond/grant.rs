//! What the file calls modifiers: a bonus, a proficiency or the like, and where it comes from.

use rollwright_rules::limits;
use rollwright_rules::words::Ability;

use crate::import::json::Json;
use crate::import::pattern::word;

/// A grant of a race, a class, a background or a feat. Those of items are read with the items.
pub(super) struct Grant<'a> {
    pub from: String,
    pub kind: String,
    pub what: String,
    pub record: Json<'a>,
}

pub(super) fn grants<'a>(from: &str, list: Json<'a>) -> impl Iterator<Item = Grant<'a>> {
    let grant = move |record: Json<'a>| Grant {
        from: from.to_lowercase(),
        kind: record.at("type").lower(),
        what: record.at("subType").lower(),
        record,
    };
    list.items().take(limits::LIST).map(grant)
}

impl Grant<'_> {
    pub fn value(&self) -> i32 {
        self.record.at("value").or(self.record.at("fixedValue")).within(-1000, 1000).unwrap_or(0)
    }

    pub fn is(&self, kind: &str, what: &str) -> bool {
        self.kind == kind && self.what == what
    }

    pub fn score(&self) -> Option<Ability> {
        word(self.what.strip_suffix("-score")?)
    }
}
