//! How an address names an entry.

use rollwright_rules::content::{Entry, Kind};
use rollwright_rules::words::{Id, Word};

use crate::pages::Visit;

/// Such as `creature/goblin`.
pub(super) fn key(entry: &Entry) -> String {
    format!("{}/{}", entry.kind(), entry.id())
}

/// The entry that two parts of an address name.
pub(super) fn find<'a>(visit: &'a Visit, kind: &str, id: &str) -> Option<&'a Entry> {
    visit.shelves().entry(Kind::read(kind).ok()?, &Id::new(id))
}
