//! What the list and the builder both show of an encounter.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_library::difficulty::Rating;
use rollwright_rules::Command;
use rollwright_rules::content::{Band, Creature, Encounter};
use rollwright_rules::words::{Id, Name, Word};

use crate::pages::kit::{self, icon};
use crate::pages::{Visit, difficulty};

/// An encounter's page or, with `below`, one of its forms.
pub(super) fn url(visit: &Visit, encounter: &Encounter, below: &str) -> String {
    visit.url(&format!("/encounters/{}{below}", Id::new(&encounter.name)), &[])
}

pub(super) fn rating(visit: &Visit, encounter: &Encounter) -> Rating {
    Rating::of_encounter(visit.shelves(), encounter, difficulty::levels(visit))
}

pub(super) fn band_name(visit: &Visit, band: &Band) -> Name {
    let creature = || Some(visit.shelves().get::<Creature>(&band.creature)?.name.clone());
    band.name.clone().or_else(creature).unwrap_or_else(|| band.creature.title())
}

/// What tells a band from the others, whatever its count and its place.
pub(super) fn likeness(band: &Band) -> String {
    let name = band.name.as_deref().unwrap_or_default();
    format!("{} {} {} {name}", band.creature, band.side.key(), band.hidden)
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
