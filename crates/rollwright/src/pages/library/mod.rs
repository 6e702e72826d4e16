//! The GM's library: searching it, reading an entry, and making or changing homebrew.

mod address;
mod browse;
mod editor;
mod entry;
mod form;
mod frame;
pub(super) mod patterns;
mod saving;
mod search;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::from_extractor;
use axum::routing::get;

use crate::app::{App, Gm};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/library", get(browse::page))
        .route("/library/new/{kind}", get(editor::new).post(editor::post))
        .route("/library/{kind}/{id}", get(browse::entry))
        .route("/library/{kind}/{id}/edit", get(editor::edit))
        .route("/library/{kind}/{id}/copy", get(editor::copy))
        .merge(patterns::routes())
        .route_layer(DefaultBodyLimit::max(editor::BODY))
        .route_layer(from_extractor::<Gm>())
}
