//! The pages of the table. Each is drawn for one seat, under that seat's path.

use axum::Router;
use axum::extract::State;
use axum::routing::get;
use maud::{DOCTYPE, Markup, html};

use crate::app::App;

/// Every page, at its path below a seat's base.
pub fn routes() -> Router<App> {
    Router::new().route("/", get(home))
}

/// What anyone may fetch, with no key.
pub fn assets() -> Router<App> {
    Router::new()
}

async fn home(State(app): State<App>) -> Markup {
    html! { (DOCTYPE) title { "Rollwright" } h1 { (app.snapshot().campaign) } }
}
