//! The character sheet, which is also a player's own page. A creature has one too, with its stat
//! block in place of features and levels.

mod changes;
mod choices;
mod draft;
mod edit;
mod features;
mod header;
mod inventory;
mod masteries;
mod notes;
mod own_books;
mod progression;
mod resources;
mod rolls;
mod spells;
mod tools;

use axum::Router;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use maud::{Markup, html};
use rollwright_library::builder::Choices;
use rollwright_rules::words::Id;
use rollwright_rules::{Character, Combatant};

use super::fields::{Fields, field};
use super::kit::name_of;
use super::shell::{self, Tab};
use super::{Visit, card, moves, tray};
use crate::app::App;
pub(super) use draft::Draft;
pub(super) use header::{subtitle, your_turn};
pub(super) use progression::{experience, progress_tags};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/party/{id}", get(page))
        .route("/party/{id}/edit", get(edit::page).post(edit::save))
        .route("/party/{id}/{change}", post(changes::change))
}

/// The parts of a sheet, of which one is open beside the rolls.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Actions,
    Spells,
    Inventory,
    Features,
    Progression,
}

impl Part {
    const ALL: [Self; 5] =
        [Self::Actions, Self::Spells, Self::Inventory, Self::Features, Self::Progression];

    /// Its name in a query, and on the page.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Actions => ("", "Play"),
            Self::Spells => ("spells", "Spells"),
            Self::Inventory => ("inventory", "Inventory"),
            Self::Features => ("features", "Features"),
            Self::Progression => ("progression", "Progression"),
        }
    }

    fn is_offered(self, visit: &Visit, it: &Combatant) -> bool {
        match self {
            Self::Spells => {
                !it.profile().spells.is_empty() || (visit.is_gm() && it.character().is_some())
            }
            Self::Progression => it.character().is_some(),
            _ => true,
        }
    }

    fn url(self, visit: &Visit, it: &Combatant) -> String {
        visit.url(&format!("/party/{}", it.id.0), &[("part", self.names().0)])
    }
}

/// Where a combatant's sheet is.
pub(super) fn url(visit: &Visit, it: &Combatant) -> String {
    Part::Actions.url(visit, it)
}

/// Where a sheet's form posts to.
fn action(visit: &Visit, it: &Combatant, change: &str) -> String {
    visit.url(&format!("/party/{}/{change}", it.id.0), &[])
}

/// One whose numbers are secret from the seat is as missing as one that never was.
fn find<'a>(visit: &'a Visit, id: &str) -> Option<&'a Combatant> {
    let id = id.parse::<u64>().ok()?;
    visit.combatants().find(|it| it.id.0 == id && visit.knows(it))
}

/// The same, if it is a character.
fn find_character<'a>(visit: &'a Visit, id: &str) -> Option<(&'a Combatant, &'a Character)> {
    find(visit, id).and_then(|it| Some((it, it.character()?)))
}

async fn page(visit: Visit, Path(id): Path<String>, Query(query): Query<Fields>) -> Response {
    match find(&visit, &id) {
        Some(it) => render(&visit, it, field(&query, "part")).into_response(),
        None => shell::not_found(visit).await.into_response(),
    }
}

fn render(visit: &Visit, it: &Combatant, asked: &str) -> Markup {
    let parts = Part::ALL.into_iter().filter(|part| part.is_offered(visit, it));
    let open = parts.clone().find(|part| part.names().0 == asked).unwrap_or(Part::Actions);
    let main = html! {
        (your_turn(visit))
        div.sheet.wide.playing[open == Part::Actions] {
            (header::render(visit, it))
            section.panel.leaf aria-label=(open.names().1) {
                nav.leaves aria-label="Parts of the sheet" {
                    @for part in parts {
                        a href=(part.url(visit, it)) data-replace aria-current=[(part == open).then_some("page")] { (part.names().1) }
                    }
                }
                h2.unseen { (open.names().1) }
                div.stack id={ "part-" (open.names().0) } {
                    @match open {
                        Part::Actions if visit.controls(it) => (moves::list(visit, it)),
                        Part::Actions => (moves::attacks_to_read(visit, it)),
                        Part::Spells => (spells::render(visit, it)),
                        Part::Inventory => (inventory::render(visit, it)),
                        Part::Features => (features::render(visit, it)),
                        Part::Progression => (progression::render(visit, it)),
                    }
                }
            }
            (rolls::render(visit, it))
            div.stack.aside {
                @if visit.controls(it) { section.panel.dice aria-label="Dice" { (tray::render(visit)) } }
                (resources::render(visit, it))
                (masteries::render(visit, it))
                (notes::render(visit, it))
                (companions(visit, it))
            }
        }
    };
    shell::page(visit, Tab::Party, &it.name, main)
}

/// The way to the other sheets of the party.
fn companions(visit: &Visit, it: &Combatant) -> Markup {
    html! {
        nav.panel.companions aria-label="The party" {
            a.caption href=(visit.url("/party", &[])) { "The party" }
            @for other in visit.companions().filter(|other| other.id != it.id) {
                a.spread href=(url(visit, other)) { span.name { (other.name) } " " (card::health(visit, other)) }
            }
        }
    }
}

fn choices_of<'a>(visit: &'a Visit, it: &'a Combatant) -> Option<Choices<'a>> {
    Choices::of(visit.shelves_of(it), it)
}

/// A button that posts one entry's id to a [change](changes::change).
fn change_button(visit: &Visit, it: &Combatant, change: &str, id: &Id, label: &str) -> Markup {
    html! { button.small form="do" formaction=(action(visit, it, change)) name="entry" value=(id) { (label) } }
}
