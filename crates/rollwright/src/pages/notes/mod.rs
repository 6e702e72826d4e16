//! The GM's notes: fields that are saved as they are typed in, and the journal.

mod journal;
mod search;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Form, Json, Router};
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::Combatant;
use rollwright_rules::words::Id;
use serde::Deserialize;
use serde_json::json;

pub(super) use search::looked_up;

use super::Visit;
use super::kit::icon;
use super::reply::FormReply;
use crate::app::{App, Gm, Note, Saved};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/notes", post(save))
        .route("/journal", get(journal::page).post(journal::start))
}

/// What `notes.js` sends.
#[derive(Deserialize)]
struct Typed {
    key: String,
    /// The text that it was typed over.
    seen: String,
    text: String,
}

async fn save(visit: Visit, gm: Gm, Form(Typed { key, seen, text }): Form<Typed>) -> Response {
    match visit.app.save_note(&gm, key, seen, text).await {
        Ok(Saved::Stored(revision)) => Json(json!({ "revision": revision })).into_response(),
        Ok(Saved::Behind(note)) => {
            let theirs = json!({ "revision": note.revision, "theirs": &*note.text });
            (StatusCode::CONFLICT, Json(theirs)).into_response()
        }
        Err(denial) => FormReply::from(denial).into_response(),
    }
}

/// A note's field, and under it whether it is saved.
pub(super) fn field(id: &str, label: &str, hint: &str, note: &Note) -> Markup {
    html! {
        div.noting data-id=(note.key) {
            textarea id=(id) rows="1" aria-label=(label) placeholder=(hint) autocomplete="off" data-note=(note.key) data-revision=(note.revision) {
                // A browser drops the first line break of a text area.
                @if note.text.starts_with('\n') { "\n" } (&*note.text)
            }
            small role="status" data-own {}
        }
    }
}

/// The GM's note on a combatant. Anyone else gets nothing.
pub(super) fn on(visit: &Visit, it: &Combatant) -> Markup {
    html! {
        @if visit.is_gm() {
            (field("gm-note", &format!("Your note on {}", it.name), "Your note. No player sees it.", &visit.view.notes.on(it)))
        }
    }
}

/// The roster's mark on someone who has a note.
pub(super) fn mark(visit: &Visit, it: &Combatant) -> Markup {
    let note =
        visit.is_gm().then(|| visit.view.notes.on(it)).filter(|it| !it.text.trim().is_empty());
    html! {
        @if let Some(note) = note {
            span.tag.noted title=(format!("{:.300}", note.text.trim())) { (icon(lu::LuStickyNote)) span.unseen { "Has a note" } }
        }
    }
}

/// The notes of the saved encounters that are at the table.
pub(super) fn beside_the_fight(visit: &Visit) -> Markup {
    let notes = &visit.view.notes;
    html! {
        @for encounter in notes.at_the_table(visit.table()) {
            @let (id, note) = (Id::new(&encounter.name), notes.of(encounter));
            details.fold.scene-notes data-id=(note.key) open {
                summary { (icon(lu::LuStickyNote)) " " span.name { (encounter.name) } }
                (field(&format!("notes-{id}"), &format!("Notes on {}", encounter.name), "The encounter's notes", &note))
            }
        }
    }
}
