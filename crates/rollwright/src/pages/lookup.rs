//! Looking anything up, over whatever page is open.

use axum::extract::Query;
use axum::routing::get;
use axum::{Json, Router};
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_library::rule_text::{self, Page};
use rollwright_rules::content::{Effect, Entry, Group, Kind, Shelves};
use rollwright_rules::words::{Name, Word};
use rollwright_script::describe::{self, Description};
use rollwright_script::search::{Names, search};

use super::fields::{Fields, field};
use super::kit::{self, icon};
use super::{Visit, edition, stat_block};
use crate::app::App;

/// How many results are listed.
const MOST: usize = 12;

pub(super) fn routes() -> Router<App> {
    Router::new().route("/lookup", get(results)).route("/lookup/names", get(names))
}

#[derive(Clone, Copy)]
enum Topic<'a> {
    Rule(&'a Page),
    Entry(&'a Entry),
    /// With the class, subclass or race that gives it.
    Feature(&'a Effect, &'a Entry),
}

impl<'a> Topic<'a> {
    fn names(&self) -> Names<'a> {
        match *self {
            Self::Rule(page) => Names { name: &page.name, aliases: &page.aliases, text: "" },
            Self::Entry(entry) => entry.into(),
            Self::Feature(it, _) => {
                Names { name: &it.name, aliases: &it.aliases, text: &it.summary }
            }
        }
    }

    fn what(self) -> String {
        match self {
            Self::Rule(_) => "Rule".to_owned(),
            Self::Entry(entry @ Entry::Feature(_)) => describe::subtitle(entry),
            Self::Entry(entry) => entry.kind().label().to_owned(),
            Self::Feature(_, owner) => owner.name().to_string(),
        }
    }

    fn card(self, shelves: Shelves<'_>) -> Description {
        match self {
            Self::Rule(page) => describe::page(page, shelves),
            Self::Entry(entry) => describe::entry(entry, shelves),
            Self::Feature(feature, owner) => describe::feature(feature, owner, shelves),
        }
    }
}

/// The entries and features that a seat may read, in the order that settles a tie.
fn topics<'a>(visit: &Visit, shelves: Shelves<'a>, kinds: &[Kind]) -> Vec<Topic<'a>> {
    let is_open = |entry: &&Entry| match entry {
        Entry::Creature(_) => visit.is_gm(),
        Entry::Feature(it) => visit.is_gm() || it.group != Group::Trait,
        _ => !rule_text::is_private_chip(entry, shelves),
    };
    let entries = kinds.iter().flat_map(|kind| shelves.entries(*kind)).filter(is_open);
    let mut all: Vec<_> = entries.map(Topic::Entry).collect();
    // One text covers every level of a feature.
    let mut seen = std::collections::BTreeSet::new();
    let features = rule_text::owned_features(shelves)
        .filter(|(owner, it)| seen.insert((owner.name(), &it.name)));
    all.extend(features.map(|(owner, feature)| Topic::Feature(feature, owner)));
    all
}

/// The campaign's edition, or another if that has nothing.
fn find<'a>(visit: &'a Visit, typed: &str) -> Option<(Shelves<'a>, Vec<Topic<'a>>)> {
    use Kind as K;
    let kinds = [
        K::Condition,
        K::Spell,
        K::Feature,
        K::Item,
        K::Creature,
        K::Class,
        K::Subclass,
        K::Race,
        K::Background,
    ];
    let own = visit.shelves();
    let others = own.edition().others().map(|edition| own.for_edition(edition));
    std::iter::once(own).chain(others).find_map(|shelves| {
        let rules = rule_text::pages(shelves.edition()).iter().map(Topic::Rule);
        let found = search(typed, rules.chain(topics(visit, shelves, &kinds)), Topic::names);
        (!found.is_empty()).then_some((shelves, found))
    })
}

pub(super) fn opener() -> Markup {
    html! {
        button #look-up.quiet type="button" data-opens="lookup" data-key="l" title="Look up (L)" aria-label="Look up" { (icon(lu::LuSearch)) }
    }
}

/// `lookup.js` fills it.
pub(super) fn dialog() -> Markup {
    let content = html! {
        input type="search" name="q" aria-label="A spell, a condition, an item, a feature or a rule" autofocus
            placeholder="A spell, a condition, an item, a feature or a rule" autocomplete="off" autocapitalize="off" spellcheck="false";
        div #looked-up data-own {}
    };
    kit::dialog("lookup", "Look up", content)
}

/// The best fits of `q`, and the card of the one at the place `open`. With nothing typed, the rules.
async fn results(visit: Visit, Query(query): Query<Fields>) -> Markup {
    let (typed, open) = (field(&query, "q").trim(), field(&query, "open").parse::<usize>().ok());
    let in_notes = super::notes::looked_up(&visit, typed).await;
    let Some((shelves, mut found)) = find(&visit, typed) else {
        return in_notes.unwrap_or(
            html! { p.muted role="status" { "Nothing is called that, or anything like it." } },
        );
    };
    found.truncate(if typed.is_empty() { rule_text::pages(shelves.edition()).len() } else { MOST });
    let open = open.or((!typed.is_empty()).then_some(0));
    html! {
        ul.topics.all[open.is_none()] aria-label="Results" {
            @for (place, topic) in found.iter().enumerate() {
                li {
                    button.small type="button" value=(place) aria-pressed=(Some(place) == open) {
                        (topic.names().name) @if !typed.is_empty() { " " span.muted { (topic.what()) } }
                    }
                }
            }
        }
        @if let Some(topic) = open.and_then(|place| found.get(place)) {
            div.topic tabindex="0" role="region" aria-label=(topic.names().name) {
                (edition::mark(&visit, shelves.edition()))
                (stat_block::render(&topic.card(shelves)))
            }
        }
        @if let Some(in_notes) = in_notes { (in_notes) }
    }
}

/// The names that open a card where the log, a stat block or a chip has them.
async fn names(visit: Visit) -> Json<Vec<Name>> {
    let all = topics(&visit, visit.shelves(), &[Kind::Condition, Kind::Spell, Kind::Feature]);
    let mut names: Vec<Name> = all.iter().map(|topic| topic.names().name.into()).collect();
    names.retain(|name| visit.combatants().all(|it| it.name != *name));
    names.sort();
    names.dedup();
    Json(names)
}
