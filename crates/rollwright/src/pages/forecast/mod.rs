//! The forecast of a fight: its own page for the table as it stands, and a part of an encounter's.

mod background;
mod charts;
mod controls;
mod day;
mod jobs;
mod matchup;
mod report;
mod runs;
mod tuning;

use std::sync::Arc;

use axum::extract::Query;
use axum::routing::{get, post};
use axum::{Extension, Form, Router};
use maud::{Markup, html};
use rollwright_forecast::Tactics;
use rollwright_rules::words::{Id, Side};

use super::fields::{Fields, field};
use super::reply::FormReply;
use super::shell::{self, Tab};
use super::{Visit, difficulty, edition};
use crate::app::{App, Gm};
pub(super) use day::render as day;
use jobs::Jobs;
use matchup::Matchup;
pub(super) use tuning::panel as tuning;

/// All that pages have asked to have played in the background.
#[derive(Clone, Default)]
pub(super) struct Forecasts {
    fights: runs::Runs,
    searches: Arc<Jobs<tuning::Search>>,
    days: Arc<Jobs<day::DayRun>>,
}

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/forecast", get(page))
        .route("/forecast/longer", post(longer))
        .route("/forecast/cancel", post(cancel))
        .route("/forecast/again", post(again))
        .merge(tuning::routes())
        .merge(day::routes())
}

/// The forecast of a saved encounter against the party or, with none, of the table.
pub(super) fn render(
    visit: &Visit,
    gm: &Gm,
    forecasts: &Forecasts,
    encounter: Option<Id>,
    query: &Fields,
) -> Markup {
    let matchup = matchup(encounter, query);
    report::render(visit, &matchup, &forecasts.fights.look(&visit.app, gm, &matchup))
}

fn matchup(encounter: Option<Id>, fields: &Fields) -> Matchup {
    let tactics = |side| field(fields, side).parse::<Tactics>().unwrap_or_default();
    Matchup { encounter, party: tactics("party"), foes: tactics("foes") }
}

fn posted(fields: &Fields) -> Matchup {
    matchup(Some(Id::new(field(fields, "encounter"))).filter(|id| !id.is_empty()), fields)
}

async fn page(
    visit: Visit,
    gm: Gm,
    Extension(forecasts): Extension<Forecasts>,
    Query(query): Query<Fields>,
) -> Markup {
    let visit = &visit;
    let table = visit.table();
    let main = html! {
        div.wide.workbench {
            header.spread.wrap {
                div.lead-in {
                    h1 { "How will it go?" }
                    p {
                        @match (table.fight(), table.active()) {
                            (Some(fight), Some(active)) => { "From this moment: round " (fight.round) ", on the turn of " (active.name) "." }
                            _ => "Everyone at the table as they are now, from the roll for initiative.",
                        }
                    }
                }
                a.button href=(visit.url("/", &[])) { "Back to the fight" }
            }
            div {
                (difficulty::panel(visit, &difficulty::of_table(visit)))
                (super::adjusting::caveat(visit.foes().filter_map(|it| Some(&**it.stat_block()?))))
                (side(visit, Side::Party, "The party"))
                (side(visit, Side::Foes, "The foes"))
            }
            (render(visit, &gm, &forecasts, None, &query))
        }
    };
    shell::page(visit, Tab::Encounters, "Forecast", main)
}

fn side(visit: &Visit, side: Side, title: &str) -> Markup {
    let living = visit.present().filter(|it| it.side == side);
    html! {
        @if living.clone().next().is_some() {
            section.panel.line-up {
                h2 { (title) }
                ul.settings {
                    @for it in living {
                        li.spread { span { span.name { (it.name) } " " (edition::mark_of(visit, it)) } span.muted { (it.hp()) "/" (it.max_hp()) " HP" } }
                    }
                }
            }
        }
    }
}

async fn longer(
    visit: Visit,
    gm: Gm,
    Extension(forecasts): Extension<Forecasts>,
    Form(fields): Form<Fields>,
) -> FormReply {
    match field(&fields, "runs").parse().ok().filter(|runs| runs::LONGER.contains(runs)) {
        Some(runs) => {
            forecasts.fights.lengthen(&visit.app, &gm, &posted(&fields), runs);
            FormReply::default()
        }
        None => FormReply::error("choose one of the numbers of fights that are offered"),
    }
}

async fn cancel(
    _: Gm,
    Extension(forecasts): Extension<Forecasts>,
    Form(fields): Form<Fields>,
) -> FormReply {
    forecasts.fights.cancel(&posted(&fields));
    FormReply::default()
}

async fn again(
    _: Gm,
    Extension(forecasts): Extension<Forecasts>,
    Form(fields): Form<Fields>,
) -> FormReply {
    forecasts.fights.restart(&posted(&fields));
    FormReply::default()
}
