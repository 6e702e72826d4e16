//! How an address names an entry.

use rollwright_rules::content::{Entry, Kind, Shelves};
use rollwright_rules::words::{Id, Word};

use crate::pages::{Visit, edition};

/// Such as `creature/goblin`.
pub(super) fn key(entry: &Entry) -> String {
    format!("{}/{}", entry.kind(), entry.id())
}

/// The entry that two parts of an address name.
pub(super) fn find<'a>(shelves: Shelves<'a>, kind: &str, id: &str) -> Option<&'a Entry> {
    shelves.entry(Kind::read(kind).ok()?, &Id::new(id))
}

/// An entry's page or, with `below`, one of its forms, in the edition that it was found in.
pub(super) fn url(visit: &Visit, shelves: Shelves<'_>, entry: &Entry, below: &str) -> String {
    let query = [("edition", edition::in_query(visit, shelves.edition()))];
    visit.url(&format!("/library/{}{below}", key(entry)), &query)
}
