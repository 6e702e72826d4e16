//! What the pages of encounters and days share.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::Command;
use rollwright_rules::content::{Band, Content, Encounter, Entry, Kind};
use rollwright_rules::words::{Edition, Id, Name, Word};

use crate::pages::kit::{self, icon};
use crate::pages::{Visit, edition};

/// An encounter's page or, with `below`, one of its forms.
pub(super) fn url(visit: &Visit, encounter: &Encounter, below: &str) -> String {
    visit.url(&format!("/encounters/{}{below}", Id::new(&encounter.name)), &[])
}

/// Every saved encounter or day, in the order of their ids.
pub(super) fn saved<T: Content>(visit: &Visit) -> Vec<&T> {
    let mut all: Vec<_> = visit.shelves().entries(T::KIND).collect();
    all.sort_by_cached_key(|it| it.id());
    all.into_iter().filter_map(|it| Some(&**T::of(it)?)).collect()
}

/// A page's heading, after the way back to the list.
pub(super) fn trail(visit: &Visit, name: &str) -> Markup {
    html! { div.trail { a href=(visit.url("/encounters", &[])) { "Encounters" } h1 { (name) } } }
}

/// The top of an encounter's or a day's page. `url` gives the address of each of its forms.
pub(super) fn header(
    visit: &Visit,
    name: &str,
    url: impl Fn(&str) -> String,
    more: Markup,
) -> Markup {
    html! {
        header.spread.wrap {
            (trail(visit, name))
            div.row {
                (kit::renaming(&url("/name"), name))
                form method="post" action=(url("/delete")) { button { (icon(lu::LuTrash2)) "Delete" } }
                (more)
            }
        }
    }
}

/// A band's stat block, and the edition that it is of.
pub(super) fn band_entry<'a>(visit: &'a Visit, band: &Band) -> Option<(&'a Entry, Edition)> {
    let shelves = visit.shelves().for_edition(band.edition.unwrap_or(visit.table().edition()));
    let entry = shelves.entry(Kind::Creature, &band.creature)?;
    Some((entry, edition::of_entry(shelves, entry)))
}

/// The mark of a band from another edition.
pub(super) fn band_mark(visit: &Visit, band: &Band) -> Markup {
    html! { @if let Some((_, of)) = band_entry(visit, band) { " " (edition::mark(visit, of)) } }
}

pub(super) fn band_name(visit: &Visit, band: &Band) -> Name {
    let creature = || Some(band_entry(visit, band)?.0.name().clone());
    band.name.clone().or_else(creature).unwrap_or_else(|| band.creature.title())
}

/// What tells a band from the others, whatever its count and its place.
pub(super) fn likeness(band: &Band) -> String {
    let name = band.name.as_deref().unwrap_or_default();
    let edition = band.edition.map(|it| format!("@{}", it.key())).unwrap_or_default();
    format!("{}{edition} {} {} {name}", band.creature, band.side.key(), band.hidden)
}

/// The button that seats an encounter's creatures and goes to the fight.
pub(super) fn bring(visit: &Visit, encounter: &Encounter, is_primary: bool) -> Markup {
    html! {
        form method="post" action=(visit.url("/do", &[])) {
            (kit::control(visit, Command::Encounter(Id::new(&encounter.name)))) (kit::hidden("then", "/"))
            button.primary[is_primary] disabled[encounter.creatures.is_empty()] {
                (icon(lu::LuSwords)) "Bring to the table" span.unseen { ": " (encounter.name) }
            }
        }
    }
}
