//! Looking anything up, over whatever page is open.

mod names;
mod topic;

use axum::extract::{Path, Query};
use axum::routing::get;
use axum::{Json, Router};
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_library::rule_text;
use rollwright_rules::content::{Kind, Shelves};
use rollwright_rules::words::{Edition, Name};
use rollwright_script::search::{self, search};

use super::Visit;
use super::fields::{Fields, field, is_filled};
use super::kit::{self, icon};
use crate::app::App;
use topic::{KINDS, Topic, is_open, topics};

/// How many results are listed.
const MOST: usize = 12;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/lookup", get(results))
        .route("/lookup/names", get(names::of_library))
        .route("/lookup/suggest/{edition}/{kind}", get(suggest))
}

/// The shelves of each edition, the campaign's first.
fn every_edition(visit: &Visit) -> impl Iterator<Item = Shelves<'_>> {
    let own = visit.shelves();
    std::iter::once(own).chain(own.edition().others().map(move |edition| own.for_edition(edition)))
}

/// The campaign's edition, or another if that has nothing.
fn find<'a>(visit: &'a Visit, typed: &str) -> Option<(Shelves<'a>, Vec<Topic<'a>>)> {
    every_edition(visit).find_map(|shelves| {
        let rules = rule_text::pages(shelves.edition()).iter().map(Topic::Rule);
        let mut all = topics(visit, shelves, &KINDS);
        all.retain(|it| !matches!(it, Topic::Entry(it) if rule_text::is_private_chip(it, shelves)));
        let found = search(typed, rules.chain(all), Topic::names);
        (!found.is_empty()).then_some((shelves, found))
    })
}

pub(super) fn opener() -> Markup {
    html! {
        button #look-up.quiet type="button" data-opens="lookup" data-key="l" title="Look up (L)" aria-label="Look up" { (icon(lu::LuSearch)) }
    }
}

/// `lookup.js` fills it. With it come what `names.js` marks, and the list that `suggest.js` fills.
pub(super) fn dialog(visit: &Visit) -> Markup {
    let content = html! {
        input type="search" name="q" aria-label="A spell, a condition, an item, a feature or a rule" autofocus
            placeholder="A spell, a condition, an item, a feature or a rule" autocomplete="off" autocapitalize="off" spellcheck="false";
        div #looked-up data-own {}
    };
    html! {
        (kit::dialog("lookup", "Look up", content))
        div #names hidden data-names=(names::address(visit)) data-at-table=(names::at_table(visit)) {}
        datalist #suggested data-own {}
    }
}

/// The best fits of `q`, and the card of the one at the place `open`. With nothing typed, the rules.
/// A name that was tapped says what it stood `in`.
async fn results(visit: Visit, Query(query): Query<Fields>) -> Markup {
    let (typed, open) = (field(&query, "q").trim(), field(&query, "open").parse::<usize>().ok());
    if is_filled(&query, "in") {
        return names::cards(&visit, typed, &query);
    }
    let in_notes = super::notes::looked_up(&visit, typed).await;
    let Some((shelves, mut found)) = find(&visit, typed) else {
        let nothing = "Nothing is called that, or anything like it.";
        return in_notes.unwrap_or(html! { p.muted role="status" { (nothing) } });
    };
    found.truncate(if typed.is_empty() { rule_text::pages(shelves.edition()).len() } else { MOST });
    let open = open.or((!typed.is_empty()).then_some(0));
    html! {
        (choices(&found, !typed.is_empty(), |place| Some(place) == open))
        @if let Some(topic) = open.and_then(|place| found.get(place)) {
            div.topic tabindex="0" role="region" aria-label=(topic.names().name) { (topic.card(&visit, shelves)) }
        }
        @if let Some(in_notes) = in_notes { (in_notes) }
    }
}

/// A button for each topic.
fn choices(found: &[Topic<'_>], says_what: bool, is_shown: impl Fn(usize) -> bool) -> Markup {
    html! {
        ul.topics.all[!(0..found.len()).any(&is_shown)] aria-label="Results" {
            @for (place, topic) in found.iter().enumerate() {
                li {
                    button.small type="button" value=(place) aria-pressed=(is_shown(place)) {
                        (topic.names().name) @if says_what { " " span.muted { (topic.what()) } }
                    }
                }
            }
        }
    }
}

/// For the `data-suggest` of a field that takes the name of an entry.
pub(super) fn suggest_url(visit: &Visit, shelves: Shelves<'_>, kind: Kind) -> String {
    visit.url(&format!("/lookup/suggest/{}/{kind}", shelves.edition()), &[])
}

async fn suggest(
    visit: Visit,
    Path((edition, kind)): Path<(Edition, Kind)>,
    Query(query): Query<Fields>,
) -> Json<Vec<Name>> {
    let shelves = visit.shelves().for_edition(edition);
    let listed = shelves
        .entries(kind)
        .filter(|it| is_open(&visit, it) && !rule_text::is_private_chip(it, shelves));
    let found = search::by_name(field(&query, "text"), listed, |it| it);
    Json(found.iter().take(MOST).map(|it| it.name().clone()).collect())
}
