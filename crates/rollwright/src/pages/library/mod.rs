//! The GM's library: searching it, reading an entry, and making or changing homebrew.

mod browse;
mod editor;
mod entry;
mod form;
mod saving;
mod search;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::from_extractor;
use axum::routing::get;
use rollwright_rules::content::{Entry, Kind};
use rollwright_rules::words::{Id, Word};

use super::Visit;
use crate::app::{App, Gm};

/// The most bytes that the editor can post.
const EDITOR_BODY: usize = 1 << 20;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/library", get(browse::page))
        .route("/library/new/{kind}", get(editor::new).post(editor::post))
        .route("/library/{kind}/{id}", get(browse::entry))
        .route("/library/{kind}/{id}/edit", get(editor::edit))
        .route("/library/{kind}/{id}/copy", get(editor::copy))
        .route_layer(DefaultBodyLimit::max(EDITOR_BODY))
        .route_layer(from_extractor::<Gm>())
}

/// How an address names an entry: `creature/goblin`.
fn key(entry: &Entry) -> String {
    format!("{}/{}", entry.kind(), entry.id())
}

/// The entry that two parts of an address name.
fn find<'a>(visit: &'a Visit, kind: &str, id: &str) -> Option<&'a Entry> {
    visit.shelves().entry(Kind::read(kind).ok()?, &Id::new(id))
}
