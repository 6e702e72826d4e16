//! The table over HTTP: who gets in, the API, and the streams that keep pages live.

mod api;
mod auth;
mod files;
mod guard;
mod listen;
mod live;
mod notices;
mod pace;
mod retries;
mod seats;
mod view;

use axum::routing::get;
use axum::{Extension, Router};

pub use listen::{ListenError, Server};

use crate::app::App;
use crate::pages;

/// Every route. A request that has passed the guard shows its key if it needs a seat.
fn router(app: &App) -> Router {
    let pages = pages::routes().with_state(app.clone());
    let live = get(live::page).layer(Extension(live::Pages(pages.clone())));
    let seated = api::routes().route("/live", live).with_state(app.clone()).fallback_service(pages);
    Router::new()
        .route("/api/openapi.json", get(api::description))
        .fallback(auth::enter)
        .with_state(auth::Auth::new(app.clone(), seated))
        .merge(pages::assets().with_state(app.clone()))
}
