//! Saved days: encounters in a row, with short rests between them.

mod edits;
mod page;

use axum::Router;
use axum::routing::get;
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::{Day, DayFight, Encounter, Kind};
use rollwright_rules::limits;
use rollwright_rules::words::{Id, Name};

use super::parts::saved;
use crate::app::App;
use crate::pages::Visit;
use crate::pages::kit::{self, icon};

pub(super) fn routes() -> Router<App> {
    Router::new().route("/days/{id}", get(page::render)).merge(edits::routes())
}

/// Every day, below the encounters that days are made of.
pub(super) fn list(visit: &Visit) -> Markup {
    let all = saved::<Day>(visit);
    html! {
        @if !all.is_empty() || visit.shelves().all::<Encounter>().next().is_some() {
            header #days.spread.wrap {
                div.lead-in { h2 { "Days" } p { "Several encounters in a row, forecast with the wounds and spent slots that each leaves." } }
                form #new-day.row method="post" action=(visit.url("/days", &[])) {
                    input.grow name="name" aria-label="Name of a new day" placeholder="Name (optional)" maxlength=(limits::NAME) autocomplete="off";
                    button { (icon(lu::LuPlus)) "New day" }
                    (kit::error_slot())
                }
            }
            div.encounters { @for day in all { (card(visit, day)) } }
        }
    }
}

fn card(visit: &Visit, day: &Day) -> Markup {
    let page = url(visit, day, "");
    html! {
        article.panel.encounter data-id={ "day " (Id::new(&day.name)) } {
            header { h2 { a href=(page) { (day.name) } } }
            p.muted {
                @for (place, fight) in day.fights.iter().enumerate() {
                    @if place > 0 { " › " } @if fight.rest_before { i { "short rest" } " › " } (fight_name(visit, fight))
                }
                @if day.fights.is_empty() { "No fights yet" }
            }
            div.row { a.button href=(page) { (icon(lu::LuChartColumn)) "Open" span.unseen { ": " (day.name) } } }
        }
    }
}

/// A day's page or, with `below`, one of its forms.
fn url(visit: &Visit, day: &Day, below: &str) -> String {
    visit.url(&format!("/days/{}{below}", Id::new(&day.name)), &[])
}

fn fight_name(visit: &Visit, fight: &DayFight) -> Name {
    kit::name_of(visit.shelves(), Kind::Encounter, &fight.encounter)
}

/// The order of a day's fights, as a form has seen it.
fn order(day: &Day) -> String {
    day.fights.iter().map(|fight| fight.encounter.as_str()).collect::<Vec<_>>().join(" ")
}
