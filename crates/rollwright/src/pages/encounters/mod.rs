//! Saved encounters: the list, and the page on which one is built beside its forecast.

mod adjust;
mod builder;
mod days;
mod edits;
mod list;
mod offers;
mod parts;
mod saving;
mod search;

use axum::Router;
use axum::routing::get;

use crate::app::App;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/encounters", get(list::page))
        .route("/encounters/{id}", get(builder::page))
        .merge(adjust::routes())
        .merge(edits::routes())
        .merge(days::routes())
}
