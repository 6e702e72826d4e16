//! Every saved encounter, rated for the present party.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::{Band, Encounter};
use rollwright_rules::limits;
use rollwright_rules::words::{Id, Side};

use super::edits;
use super::parts::{band_mark, band_name, bring, saved, url};
use crate::app::Gm;
use crate::pages::kit::{self, grouped, icon};
use crate::pages::shell::{self, Tab};
use crate::pages::{Visit, difficulty};

pub(super) async fn page(visit: Visit, _: Gm) -> Markup {
    let visit = &visit;
    let all = saved::<Encounter>(visit);
    let main = html! {
        header.spread.wrap {
            div.lead-in {
                h1 { "Encounters" }
                p {
                    @match difficulty::party(visit) {
                        Some(party) => { "Rated for the present party: " (party) "." }
                        None => { a href=(visit.url("/party", &[])) { "Add characters" } " to see how hard each one is." }
                    }
                }
            }
            form #new.row method="post" action=(visit.url("/encounters", &[])) {
                input.grow name="name" aria-label="Name of a new encounter" placeholder="Name (optional)" maxlength=(limits::NAME) autocomplete="off";
                button.primary { (icon(lu::LuPlus)) "New encounter" }
                (kit::error_slot())
            }
        }
        (at_the_table(visit))
        @if all.is_empty() {
            div.empty.dashed {
                (icon(lu::LuMap))
                h2 { "No encounters yet" }
                p { "Choose “New encounter” and add some creatures. You see how the party would fare before anyone rolls." }
            }
        }
        div.encounters { @for encounter in all { (card(visit, encounter)) } }
        (super::days::list(visit))
    };
    shell::page(visit, Tab::Encounters, "Encounters", main)
}

fn at_the_table(visit: &Visit) -> Markup {
    let bands = edits::bands_at_the_table(visit);
    html! {
        @if !bands.is_empty() {
            section #present.notice.spread.wrap {
                div.grow { h2.caption { "At the table now" } (roll_call(visit, &bands)) }
                div.row {
                    a.button href=(visit.url("/forecast", &[])) { (icon(lu::LuChartColumn)) "Forecast" }
                    form method="post" action=(visit.url("/encounters", &[])) data-with="new" {
                        button name="from" value="table" { (icon(lu::LuSave)) "Save as an encounter" }
                    }
                }
            }
        }
    }
}

pub(super) fn roll_call(visit: &Visit, bands: &[Band]) -> Markup {
    html! {
        ul.roll-call {
            @for band in bands {
                li {
                    (band_name(visit, band)) (band_mark(visit, band))
                    @if band.count > 1 { " " b { "×" (band.count) } }
                    @if band.side == Side::Party { " " span.muted { "(ally)" } }
                    @if band.side == Side::Neutral { " " span.muted { "(neutral)" } }
                    @if band.hidden { " " span.muted { "(hidden)" } }
                }
            }
            @if bands.is_empty() { li.muted { "No creatures yet" } }
        }
    }
}

fn card(visit: &Visit, encounter: &Encounter) -> Markup {
    let (rating, page) = (difficulty::of_encounter(visit, encounter), url(visit, encounter, ""));
    html! {
        article.panel.encounter data-id=(Id::new(&encounter.name)) {
            header.spread {
                h2.grow { a href=(page) { (encounter.name) } }
                span.muted { (grouped(rating.xp())) " XP" }
                (difficulty::tag(visit, &rating))
            }
            (roll_call(visit, &encounter.creatures))
            p.muted.notes { (&*visit.view.notes.of(encounter).text) }
            div.row {
                (bring(visit, encounter, false))
                a.button href=(page) { (icon(lu::LuChartColumn)) "Open" span.unseen { ": " (encounter.name) } }
            }
        }
    }
}
