//! The search, its results, and the open entry beside them.

use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Response};
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::{Automation, Entry, Group, ItemType, Kind};
use rollwright_rules::words::{Challenge, CreatureType, Id, School, Word};
use rollwright_script::describe;

use super::address::{find, key};
use super::entry;
use super::form::{Choices, choices};
use super::search::Search;
use crate::pages::kit::{self, icon};
use crate::pages::shell::{self, Tab};
use crate::pages::{Visit, edition};

/// The results that are listed until all are asked for.
const FIRST_RESULTS: usize = 100;

pub(super) async fn page(visit: Visit, Query(search): Query<Search>) -> Markup {
    let shelves = visit.shelves_named(&search.edition);
    let open = search.open.split_once('/').and_then(|(kind, id)| find(shelves, kind, id));
    library(&visit, &search, open)
}

pub(super) async fn entry(
    visit: Visit,
    Path((kind, id)): Path<(String, String)>,
    Query(Search { edition, .. }): Query<Search>,
) -> Response {
    match find(visit.shelves_named(&edition), &kind, &id) {
        Some(open) => library(&visit, &Search { kind, edition, ..Search::default() }, Some(open))
            .into_response(),
        None => shell::not_found(visit).await.into_response(),
    }
}

fn library(visit: &Visit, search: &Search, open: Option<&Entry>) -> Markup {
    let shelves = visit.shelves_named(&search.edition);
    let found = search.run(shelves);
    let shown = open.or(found.first().copied());
    let main = html! {
        div.library.wide.opened[open.is_some()] {
            header.library-head {
                h1 { "Library" }
                (kinds(visit, search))
                div.row {
                    a.button href=(visit.url("/import", &[])) { (icon(lu::LuFileUp)) "Import" }
                    (new_menu(visit))
                }
            }
            (filters(visit, search))
            div.library-results data-id=(url(visit, search, &[])) {
                (results(visit, search, &found, shown))
            }
            @if let Some(shown) = shown {
                div.library-entry data-id=(key(shown)) {
                    a.button.quiet.library-back href=(url(visit, search, &[])) data-reveal[open.is_some()] {
                        (icon(lu::LuArrowLeft)) "Back to the list"
                    }
                    (entry::render(visit, shelves, shown))
                }
            }
        }
    };
    shell::page(visit, Tab::Library, open.map_or("Library", |it| it.name()), main)
}

/// The address of this search, with more in its query.
fn url(visit: &Visit, search: &Search, more: &[(&str, &str)]) -> String {
    visit.url("/library", &[&search.query()[..], more].concat())
}

fn kinds(visit: &Visit, search: &Search) -> Markup {
    let listed = visit.shelves_named(&search.edition).edition();
    let tab = |kind: Option<Kind>| {
        let query = [
            ("q", search.q.as_str()),
            ("kind", kind.map_or("", Word::key)),
            ("edition", edition::in_query(visit, listed)),
        ];
        html! {
            a href=(visit.url("/library", &query)) aria-current=[(search.kind() == kind).then_some("true")] {
                (kind.map_or("All".to_owned(), |kind| edition::kinds(listed, kind)))
            }
        }
    };
    html! {
        nav.library-kinds aria-label="Kinds of entry" {
            (tab(None))
            @for kind in Kind::ALL { (tab(Some(*kind))) }
        }
    }
}

fn new_menu(visit: &Visit) -> Markup {
    let links = html! {
        div.library-new {
            a.button.quiet href=(super::patterns::list_url(visit, None, None)) { "From a pattern…" }
            @for kind in Kind::ALL.iter().filter(|kind| super::form::has_form(**kind)) {
                a.button.quiet href=(visit.url(&format!("/library/new/{kind}"), &[])) { (edition::kind(visit.table().edition(), *kind)) }
            }
        }
    };
    kit::menu("new-entry", html! { (icon(lu::LuPlus)) "New" }, links)
}

fn filters(visit: &Visit, search: &Search) -> Markup {
    let select = |name: &str, any: &str, picked: &str, choices: Choices| {
        html! {
            select name=(name) aria-label=(name.replace('-', " ")) {
                option value="" { (any) }
                @for (key, label) in &choices { option value=(key) selected[key == picked] { (label) } }
            }
        }
    };
    let ratings =
        |word: &str| Challenge::all().map(|cr| (cr.to_string(), format!("{word} {cr}"))).collect();
    let level =
        |level: u8| if level == 0 { "Cantrip".to_owned() } else { format!("Level {level}") };
    let shelves = visit.shelves_named(&search.edition);
    let classes =
        shelves.entries(Kind::Class).map(|it| (it.id().to_string(), it.name().to_string()));
    let sources = [("homebrew", "Homebrew"), ("built-in", "Built in")];
    html! {
        form.library-filters role="search" action=(visit.url("/library", &[])) data-auto {
            input type="search" name="q" value=(search.q) placeholder="Search by name" aria-label="Search the library"
                autocomplete="off" autofocus[search.open.is_empty()];
            (kit::hidden("kind", &search.kind))
            div.row data-id=(search.kind) {
                (edition::select(visit, shelves.edition()))
                @match search.kind() {
                    Some(Kind::Creature) => {
                        (select("type", "Any type", &search.sort, choices::<CreatureType>()))
                        (select("min-challenge", "No lowest CR", &search.min_challenge, ratings("From CR")))
                        (select("max-challenge", "No highest CR", &search.max_challenge, ratings("Up to CR")))
                    }
                    Some(Kind::Spell) => {
                        (select("level", "Any level", &search.level, (0..=9).map(|it| (it.to_string(), level(it))).collect()))
                        (select("class", "Any class", &search.class, classes.collect()))
                        (select("type", "Any school", &search.sort, choices::<School>()))
                    }
                    Some(Kind::Item) => (select("type", "Any type", &search.sort, choices::<ItemType>())),
                    Some(Kind::Feature) => (select("type", "Any group", &search.sort, choices::<Group>())),
                    _ => {}
                }
                (select("source", "Any source", &search.source, sources.map(|(key, label)| (key.into(), label.into())).into()))
                (select("automation", "Any automation", &search.automation, choices::<Automation>()))
            }
        }
    }
}

fn results(visit: &Visit, search: &Search, found: &[&Entry], shown: Option<&Entry>) -> Markup {
    if found.is_empty() {
        return nothing_found(visit, search);
    }
    let listed =
        if search.all.is_empty() { &found[..found.len().min(FIRST_RESULTS)] } else { found };
    html! {
        p.caption role="status" { (found.len()) @if found.len() == 1 { " entry" } @else { " entries" } }
        ul.library-list {
            @for entry in listed {
                (row(visit, search, entry, shown.is_some_and(|shown| std::ptr::eq(shown, *entry))))
            }
        }
        @if listed.len() < found.len() {
            a.button href=(url(visit, search, &[("all", "yes")])) data-replace { "Show all " (found.len()) }
        }
    }
}

fn row(visit: &Visit, search: &Search, entry: &Entry, is_shown: bool) -> Markup {
    let href = url(visit, search, &[("all", &search.all), ("open", &key(entry))]);
    let shelves = visit.shelves_named(&search.edition);
    html! {
        li {
            a href=(href) aria-current=[is_shown.then_some("true")] {
                span.name { (entry.name()) }
                (edition::mark(visit, edition::of_entry(shelves, entry)))
                @if shelves.is_homebrew(entry.kind(), &entry.id()) { span.tag { "Homebrew" } }
                @if let Entry::Creature(creature) = entry { span.tag { "CR " (creature.cr) } }
                small { (describe::subtitle(entry)) }
            }
        }
    }
}

fn nothing_found(visit: &Visit, search: &Search) -> Markup {
    let shelves = visit.shelves_named(&search.edition);
    let elsewhere = shelves.edition().others().map(|it| (it, search.run(shelves.for_edition(it))));
    let named = |name: String| search.kinds().find_map(|kind| shelves.entry(kind, &Id::new(&name)));
    let near: Vec<_> = search.suggestions(shelves).into_iter().filter_map(named).collect();
    html! {
        div.empty role="status" {
            h2 { "Nothing fits" }
            p { "Try fewer words or filters, or make your own entry with New." }
        }
        @for (other, found) in elsewhere.filter(|(_, found)| !found.is_empty()) {
            @let search = Search { edition: other.key().into(), ..search.clone() };
            p.caption { "In the " (other.label()) }
            ul.library-list { @for entry in found.iter().take(FIRST_RESULTS) { (row(visit, &search, entry, false)) } }
        }
        @if !near.is_empty() {
            p.caption { "Nearest names" }
            ul.library-list { @for entry in near { (row(visit, search, entry, false)) } }
        }
    }
}
