//! One encounter, to be changed while its rating and its forecast follow.

use axum::Extension;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Response};
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::{Band, Content, Creature, Encounter};
use rollwright_rules::limits;
use rollwright_rules::words::{Challenge, Id, Side, Word};

use super::adjust;
use super::parts::{band_entry, band_mark, band_name, bring, header, likeness, url};
use super::search::find;
use crate::app::Gm;
use crate::pages::fields::{Fields, field};
use crate::pages::forecast::{self, Forecasts};
use crate::pages::kit::{self, grouped, icon};
use crate::pages::shell::{self, Tab};
use crate::pages::{Visit, adjusting, difficulty, edition, notes, results};

/// Creatures that a search lists.
const FOUND: usize = 60;

pub(super) async fn page(
    visit: Visit,
    gm: Gm,
    Extension(forecasts): Extension<Forecasts>,
    Path(id): Path<String>,
    Query(query): Query<Fields>,
) -> Response {
    let id = Id::new(&id);
    let Some(encounter) = visit.shelves().get::<Encounter>(&id).cloned() else {
        return shell::not_found(visit).await.into_response();
    };
    let (visit, encounter) = (&visit, &*encounter);
    let main = html! {
        div.wide.workbench {
            (header(visit, &encounter.name, |below| url(visit, encounter, below), bring(visit, encounter, true)))
            div {
                section #bands.panel {
                    h2 { "Creatures" }
                    (search(visit, encounter, &query))
                    @if encounter.creatures.is_empty() { p.muted { "Find a creature by its name, type or challenge, and choose it to add it." } }
                    ul.settings { @for (place, it) in encounter.creatures.iter().enumerate() { (band(visit, encounter, place, it)) } }
                }
                (difficulty::panel(visit, &difficulty::of_encounter(visit, encounter)))
                (adjust::caveat(visit, encounter))
                (super::offers::panel(visit, &forecasts, encounter, &query))
                section #noting.panel {
                    h2 { "Notes" }
                    (notes::field("notes", "Notes", "The scene, the foes' plan, the treasure. Only you see this.", &visit.view.notes.of(encounter)))
                }
            }
            (forecast::render(visit, &gm, &forecasts, Some(id), &query))
        }
    };
    shell::page(visit, Tab::Encounters, &encounter.name, main).into_response()
}

fn search(visit: &Visit, encounter: &Encounter, query: &Fields) -> Markup {
    let (text, cr) = (field(query, "find"), field(query, "cr").parse::<Challenge>().ok());
    let shelves = visit.shelves_named(field(query, "edition"));
    html! {
        form #search.row role="search" data-auto data-keep data-repeat {
            input.grow type="search" name="find" value=(text) placeholder="Add: goblin, undead…" aria-label="Find a creature"
                autocomplete="off" data-key="a" autofocus[encounter.creatures.is_empty()];
            select name="cr" aria-label="Challenge" {
                option value="" { "Any CR" }
                @for it in Challenge::all() { option value=(it) selected[cr == Some(it)] { "CR " (it) } }
            }
            (edition::select(visit, shelves.edition()))
            // Enter presses this button, whether or not the list has caught up with the typing.
            button formmethod="post" formaction=(url(visit, encounter, "/creatures")) title="Add the best match" { "Add" }
            @for side in ["party", "foes"] { (kit::hidden(side, field(query, side))) }
        }
        @if let Some((found_in, found)) = find(shelves, text, cr) {
            form #found method="post" action=(url(visit, encounter, "/creatures")) data-repeat {
                (kit::hidden("edition", found_in.key()))
                @for it in found.iter().take(FOUND) {
                    button.quiet name="creature" value=(Id::new(&it.name)) data-id=(Id::new(&it.name)) {
                        (icon(lu::LuPlus)) span.unseen { "Add " } span.name.grow { (it.name) }
                        @if !shelves.is_homebrew(Creature::KIND, &Id::new(&it.name)) { (edition::mark(visit, found_in)) }
                        span.muted { "CR " (it.cr) " · " (grouped(it.xp().into())) " XP" }
                    }
                }
                @if found.is_empty() { p.muted { "No creature fits. " a href=(visit.url("/import", &[])) { "Import one" } "." } }
                @if found.len() > FOUND { p.muted { "And " (found.len() - FOUND) " more. Type more to narrow it." } }
            }
        }
    }
}

fn band(visit: &Visit, encounter: &Encounter, place: usize, band: &Band) -> Markup {
    let name = band_name(visit, band);
    let creature = band_entry(visit, band).and_then(|(entry, _)| Creature::of(entry));
    let query = [("edition", band.edition.map_or("", Word::key))];
    let action = |what: &str| url(visit, encounter, &format!("/creatures/{place}/{what}"));
    // A tap that comes late must not reach the band that has moved into this place.
    let meant = kit::hidden("band", &likeness(band));
    let options = html! {
        (adjust::links(visit, encounter, place, band))
        form.stack method="post" action=(action("options")) {
            (meant)
            div.row.bottom {
                label.field.grow { span { "Called" } input name="name" value=[band.name.as_ref()] placeholder=[creature.map(|it| &it.name)] maxlength=(limits::NAME) autocomplete="off"; }
                label.field { span { "How many" } input.number type="number" name="count" value=(band.count) min="1" max=(limits::COMBATANTS) required; }
                label.field { span { "Side" } (kit::sides(band.side)) }
            }
            fieldset.bare aria-label="Options" {
                (results::tick("hidden", "on", "Hidden from the players", band.hidden))
                (results::tick("rolled-hp", "on", "Roll hit points", band.rolled_hp))
            }
            div.spread { button.primary { "Save" } button formaction=(action("remove")) formnovalidate { (icon(lu::LuTrash2)) "Remove" } }
            (kit::error_slot())
        }
    };
    let label = html! { (icon(lu::LuEllipsis)) span.unseen { "Options for " (name) } };
    html! {
        li.spread.band data-id={ (place) " " (likeness(band)) } {
            div.grow {
                a.name href=(visit.url(&format!("/library/creature/{}", band.creature), &query)) { (name) }
                (band_mark(visit, band))
                @if band.side == Side::Party { " " span.tag { "Ally" } }
                @if band.side == Side::Neutral { " " span.tag { "Neutral" } }
                @if band.hidden { " " span.tag { (icon(lu::LuEyeOff)) "Hidden" } }
                @if let Some(it) = creature { " " (adjusting::tag(it)) small.muted { "CR " (it.cr) " · AC " (it.ac) " · " (it.hp) " HP" } }
            }
            form.count method="post" action=(action("more")) data-repeat {
                (meant)
                button formaction=(action("fewer")) aria-label={ "One " (name) " fewer" } { (icon(lu::LuMinus)) }
                b { (band.count) }
                button aria-label={ "One more " (name) } { (icon(lu::LuPlus)) }
            }
            (kit::menu(&format!("band-{place}"), label, options))
        }
    }
}
