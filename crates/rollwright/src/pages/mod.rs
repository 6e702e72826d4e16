//! The pages of the table. Each is drawn whole, for one seat, under that seat's path.
//!
//! A page is a GET handler that takes a `Visit` and returns `shell::page`. It is drawn again
//! after every change and patched in the browser, so it must be quick. It reads the game through
//! its seat's `View`, which holds no secret. What it shows beyond the table, such as a search, lives in its query.
//!
//! A button or a form that gives a command is a `Control`, drawn by `kit`. Any other form posts
//! to a handler that returns a `FormReply`. `assets/js/app.js` lists the attributes that the
//! browser acts on.

mod adjusting;
mod assets;
mod card;
mod control;
mod difficulty;
mod edition;
mod encounters;
mod fields;
mod fight;
mod focus;
mod forecast;
mod import;
mod kit;
mod library;
mod log;
mod lookup;
mod loot;
mod mobs;
mod moves;
mod notes;
mod official;
mod own_entries;
mod party;
mod players;
mod questions;
mod rehearsal;
mod reply;
mod results;
mod settings;
mod sheet;
mod shell;
mod stat_block;
mod ticks;
mod time;
mod token;
mod tray;
mod visit;

use axum::{Extension, Router};

pub use assets::assets;
use visit::Visit;

use crate::app::App;

/// Every page, at its path below a seat's base.
pub fn routes() -> Router<App> {
    Router::new()
        .merge(control::routes())
        .merge(fight::routes())
        .merge(lookup::routes())
        .merge(party::routes())
        .merge(sheet::routes())
        .merge(notes::routes())
        .merge(time::routes())
        .merge(token::routes())
        .merge(library::routes())
        .merge(encounters::routes())
        .merge(forecast::routes())
        .merge(players::routes())
        .merge(import::routes())
        .merge(settings::routes())
        .fallback(shell::not_found)
        .layer(Extension(forecast::Forecasts::default()))
}
