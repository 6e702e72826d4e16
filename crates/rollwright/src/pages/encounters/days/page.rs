//! One day, to be changed while its forecast follows.

use axum::Extension;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Response};
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::{Day, DayFight, Encounter};
use rollwright_rules::words::Id;

use super::{fight_name, order, url};
use crate::app::Gm;
use crate::pages::encounters::list::roll_call;
use crate::pages::encounters::parts::{header, saved};
use crate::pages::fields::Fields;
use crate::pages::forecast::{self, Forecasts};
use crate::pages::kit::{self, icon};
use crate::pages::shell::{self, Tab};
use crate::pages::{Visit, difficulty};

pub(super) async fn render(
    visit: Visit,
    gm: Gm,
    Extension(forecasts): Extension<Forecasts>,
    Path(id): Path<String>,
    Query(query): Query<Fields>,
) -> Response {
    let id = Id::new(&id);
    let Some(day) = visit.shelves().get::<Day>(&id).cloned() else {
        return shell::not_found(visit).await.into_response();
    };
    let (visit, day) = (&visit, &*day);
    let main = html! {
        div.wide.workbench {
            (header(visit, &day.name, |below| url(visit, day, below), html! {}))
            div {
                section #fights.panel {
                    h2 { "Fights" }
                    @if !day.summary.is_empty() { p.muted { (day.summary) } }
                    @if day.fights.is_empty() { p.muted { "Add saved encounters in the order in which the party meets them." } }
                    ol.settings { @for (place, it) in day.fights.iter().enumerate() { (fight(visit, day, place, it)) } }
                    form #next-fight.row method="post" action=(url(visit, day, "/fights")) data-repeat data-keep {
                        select.grow name="encounter" aria-label="An encounter to add" required {
                            @for it in saved::<Encounter>(visit) { option value=(Id::new(&it.name)) { (it.name) } }
                        }
                        button { (icon(lu::LuPlus)) "Add" }
                        (kit::error_slot())
                    }
                }
            }
            (forecast::day(visit, &gm, &forecasts, &id, &query))
        }
    };
    shell::page(visit, Tab::Encounters, &day.name, main).into_response()
}

fn fight(visit: &Visit, day: &Day, place: usize, fight: &DayFight) -> Markup {
    let (name, encounter) =
        (fight_name(visit, fight), visit.shelves().get::<Encounter>(&fight.encounter));
    let action = |what: &str| url(visit, day, &format!("/fights/{place}/{what}"));
    let symbol = |what: &str, sign, label: String, is_possible: bool| {
        html! { button.quiet formaction=(action(what)) aria-label=(label) title=(label) disabled[!is_possible] { (icon(sign)) } }
    };
    html! {
        li data-id={ (place) " " (fight.encounter) } {
            form method="post" action=(action(if fight.rest_before { "no-rest" } else { "rest" })) {
                (kit::hidden("seen", &order(day)))
                @if place > 0 || fight.rest_before {
                    button.rest aria-pressed=(fight.rest_before) { (icon(lu::LuFlameKindling)) "Short rest" span.unseen { " before " (name) } }
                }
                div.spread {
                    div.grow.band {
                        a.name href=(visit.url(&format!("/encounters/{}", fight.encounter), &[])) { (name) }
                        @if let Some(it) = encounter { " " (difficulty::tag(visit, &difficulty::of_encounter(visit, it))) (roll_call(visit, &it.creatures)) }
                    }
                    div.moving {
                        (symbol("earlier", lu::LuArrowUp, format!("{name} earlier"), place > 0))
                        (symbol("later", lu::LuArrowDown, format!("{name} later"), place + 1 < day.fights.len()))
                        (symbol("remove", lu::LuX, format!("Remove {name}"), true))
                    }
                }
            }
        }
    }
}
