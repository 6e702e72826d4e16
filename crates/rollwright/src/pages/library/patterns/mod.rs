//! The patterns: their list, and the form that fills one in.

mod editor;
mod giving;
mod inputs;

use axum::Router;
use axum::extract::Query;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use maud::{Markup, html};
use rollwright_library::patterns::{self, Pattern};
use rollwright_rules::content::{Entry, Kind};
use rollwright_rules::words::{Id, Word};
use rollwright_rules::{Combatant, CombatantId};

use super::address;
use crate::app::App;
use crate::pages::Visit;
use crate::pages::fields::{Fields, field};
use crate::pages::shell::{self, Tab};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/library/patterns", get(list))
        .route("/library/patterns/{pattern}", get(editor::page).post(editor::post))
        .route("/library/patterns/{pattern}/{kind}/{id}", get(editor::page).post(editor::post))
}

/// The list of patterns: for a character to be given the result, and `from` an entry that it replaces.
pub(in crate::pages) fn list_url(
    visit: &Visit,
    whom: Option<CombatantId>,
    from: Option<&Entry>,
) -> String {
    let (whom, from) = (whom.map(|id| id.0.to_string()), from.map(address::key));
    let query = [("for", whom.unwrap_or_default()), ("from", from.unwrap_or_default())];
    visit.url("/library/patterns", &query.each_ref().map(|(key, value)| (*key, value.as_str())))
}

/// A pattern's form. The entry is in the path, since the browser keeps a draft for each path.
fn form_url(
    visit: &Visit,
    pattern: &Pattern,
    whom: Option<CombatantId>,
    base: Option<&Entry>,
) -> String {
    let base = base.map(|it| format!("/{}", address::key(it))).unwrap_or_default();
    let whom = whom.map(|id| id.0.to_string()).unwrap_or_default();
    visit.url(&format!("/library/patterns/{}{base}", pattern.key), &[("for", &whom)])
}

/// The way from a homebrew entry to its pattern, or to the patterns that could give it rules.
pub(in crate::pages) fn link(visit: &Visit, whom: Option<CombatantId>, entry: &Entry) -> Markup {
    let pattern = entry.made_from().and_then(|it| patterns::find(it.pattern.as_str()));
    html! {
        @if !visit.shelves().is_homebrew(entry.kind(), &entry.id()) {
        } @else if let Some(pattern) = pattern {
            a.button href=(form_url(visit, pattern, whom, Some(entry))) { "Open its pattern" }
        } @else if patterns::can_start_from(entry) {
            a.button href=(list_url(visit, whom, Some(entry))) { "Fill in a pattern" }
        }
    }
}

/// The character that a field names by its id.
fn character<'a>(visit: &'a Visit, id: &str) -> Option<&'a Combatant> {
    let id = id.trim_start_matches('@').parse::<u64>().ok()?;
    visit.combatants().find(|it| it.id.0 == id && it.character().is_some())
}

async fn list(visit: Visit, Query(query): Query<Fields>) -> Response {
    let (whom, from) = (field(&query, "for"), field(&query, "from"));
    let (kind, id) = from.split_once('/').unwrap_or((Kind::Feature.key(), from));
    let base =
        Kind::read(kind).ok().and_then(|it| visit.table().homebrew().entry(it, &Id::new(id)));
    let it = character(&visit, whom);
    if (base.is_none() && !from.is_empty()) || (it.is_none() && !whom.is_empty()) {
        return shell::not_found(visit).await.into_response();
    }
    let fitting =
        patterns::ALL.iter().filter(|it| base.is_none_or(|base| it.kinds.contains(&base.kind())));
    let main = html! {
        div.stack {
            h1 { @if let Some(base) = base { "What does " (base.name()) " do?" } @else { "Patterns" } }
            p.muted {
                "Pick the nearest, and fill in a few blanks. "
                @if base.is_some() { "It keeps its name and its text. " }
                @if let Some(it) = it { "Saving gives it to " (it.name) "." }
            }
            ul.patterns {
                @for pattern in fitting {
                    li {
                        a href=(form_url(&visit, pattern, it.map(|it| it.id), base)) {
                            span.name { (pattern.title) } " " span.muted { (pattern.about) }
                        }
                    }
                }
            }
        }
    };
    shell::page(&visit, Tab::Library, "Patterns", main).into_response()
}
