//! The forecast of a saved day.

use std::sync::Arc;

use axum::extract::Path;
use axum::routing::post;
use axum::{Extension, Router};
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_forecast::{
    ASSUMPTIONS, DAY_ASSUMPTIONS, DayForecast, DayForecaster, Estimate, FightOfDay, Reserves,
    Tactics,
};
use rollwright_rules::content::{Band, Day, Encounter};
use rollwright_rules::words::{Id, Name};
use rollwright_script::percent;

use super::background::settings;
use super::jobs::{self, Job, Task};
use super::matchup::{Matchup, Obstacle, is_same_table};
use super::report::interval;
use super::{Forecasts, charts, matchup};
use crate::app::{App, Gm, View};
use crate::pages::fields::Fields;
use crate::pages::kit::{grouped, icon};
use crate::pages::reply::FormReply;
use crate::pages::{Visit, results};

/// The days that are played.
const DAYS: u64 = 2_000;

#[derive(PartialEq)]
pub(super) struct DayRun {
    day: Id,
    party: Tactics,
    foes: Tactics,
}

/// A fight's name, its creatures, and whether a short rest comes before it.
type Fight<'a> = (&'a Name, &'a [Band], bool);

fn fights<'a>(view: &'a View, day: &Id) -> Vec<Fight<'a>> {
    let shelves = view.shelves();
    let all = shelves.get::<Day>(day).into_iter().flat_map(|day| &day.fights);
    let found =
        all.filter_map(|it| Some((shelves.get::<Encounter>(&it.encounter)?, it.rest_before)));
    found.map(|(it, rests)| (&it.name, &it.creatures[..], rests)).collect()
}

impl Task for DayRun {
    type Found = DayForecast;

    fn holds(&self, _: Option<&DayForecast>, then: &View, now: &View) -> bool {
        fights(then, &self.day) == fights(now, &self.day) && is_same_table(then, now)
    }

    fn work(&self, view: &View, job: &Job<Self>) -> Result<DayForecast, Obstacle> {
        let mut day = DayForecaster::new(Arc::clone(&view.library), &view.table)?;
        for (name, bands, rests) in fights(view, &self.day) {
            let named = |error| Obstacle::Other(format!("{name}: {}", Obstacle::from(error)));
            day.add(bands, rests, &job.progress).map_err(named)?;
        }
        let forecast = day.run(&settings(DAYS, self.party, self.foes), &job.progress);
        forecast.map_err(|error| Obstacle::Other(error.to_string()))
    }
}

pub(super) fn routes() -> Router<App> {
    Router::new().route("/days/{id}/cancel", post(cancel)).route("/days/{id}/again", post(again))
}

pub(in crate::pages) fn render(
    visit: &Visit,
    gm: &Gm,
    forecasts: &Forecasts,
    id: &Id,
    query: &Fields,
) -> Markup {
    let Matchup { party, foes, .. } = matchup(None, query);
    let url = |below: &str| visit.url(&format!("/days/{id}{below}"), &[]);
    let has_fights = !fights(&visit.view, id).is_empty();
    let job = has_fights
        .then(|| forecasts.days.look(&visit.app, gm, DayRun { day: id.clone(), party, foes }));
    let cancelled = |days: u64| {
        html! {
            form.notice.spread method="post" action=(url("/again")) { "Cancelled after " (grouped(days)) " days." button { "Start again" } }
        }
    };
    let choices = || Tactics::ALL.iter().map(|it| (it.name(), it.name()));
    html! {
        section #forecast.panel aria-label="Forecast" {
            @if let Some(job) = job {
                header.spread.wrap {
                    h2 { "Forecast of the day" }
                    form #tactics.row action=(url("")) data-auto {
                        (results::select("party", "The party is", choices(), party.name()))
                        (results::select("foes", "The foes are", choices(), foes.name()))
                    }
                }
                @match job.outcome() {
                    None => div.empty {
                        (icon(lu::LuDices)) p role="status" { "Playing the day many times over…" }
                        (jobs::running(&url("/cancel"), job.progress.played(), DAYS, "Days played"))
                    },
                    Some(Err(_)) if job.progress.is_cancelled() => (cancelled(0)),
                    Some(Err(obstacle)) => p.notice.warning role="status" { (obstacle) "." },
                    Some(Ok(day)) => {
                        @if day.runs < DAYS { (cancelled(day.runs)) }
                        @if day.runs > 0 { (report(day, &fights(&job.view, id))) }
                    }
                }
            } @else {
                div.empty { (icon(lu::LuChartColumn)) h2 { "No forecast yet" } p { "Add a fight, and the party's chances appear here." } }
            }
        }
    }
}

fn report(day: &DayForecast, fights: &[Fight<'_>]) -> Markup {
    let headline = [
        ("wins", "Wins every fight", day.wins, "good"),
        ("drops", "Someone drops", day.anyone_drops, "warn"),
        ("dies", "Someone dies", day.anyone_dies, "bad"),
        ("lost", "Someone is lost", day.anyone_out, "bad"),
        ("wipe", "Wipe: all down", day.wipe, "bad"),
    ];
    let stalemates = day.fights.iter().map(|it| it.reached.value * it.forecast.stalemate.value);
    let stalemates: f64 = stalemates.sum();
    html! {
        p #basis.muted role="status" { b { (grouped(day.runs)) } " days, from the party as it is now. Ranges are 95% intervals." }
        (charts::headline(headline))
        (charts::caveats(day.fights.iter().flat_map(|it| &it.forecast.caveats)))
        @if stalemates > 0.0 { p.notice { (percent(stalemates)) " of the days ended in a fight with no winner." } }
        section {
            h3 { "Fight by fight" }
            p.muted { "Each has the figures of the days on which the party gets that far." }
            ol #by-fight {
                @for ((name, _, rests), fight) in fights.iter().zip(&day.fights) {
                    @if *rests { li.rest.muted { (icon(lu::LuFlameKindling)) " Short rest" } }
                    li { (one_fight(name, fight)) }
                }
                @if day.wins.value > 0.0 { li { div { b.name { "At the end" } p.muted { "Has " (reserves(day.ends_with)) } } } }
            }
        }
        div.folds {
            details #assumptions.fold {
                summary { "Assumptions" }
                ul { @for it in DAY_ASSUMPTIONS.iter().chain(ASSUMPTIONS) { li { (it) } } }
            }
        }
    }
}

fn one_fight(name: &str, fight: &FightOfDay) -> Markup {
    let forecast = &fight.forecast;
    let figure = |what: &str, chance: Estimate, tone| {
        html! { div title=(interval(chance)) { dt.caption { (what) } dd { b { (percent(chance.value)) } (charts::chance(chance, tone)) } } }
    };
    let at_risk = forecast.party.first().filter(|it| it.drops.value > 0.0);
    html! {
        div {
            b.name { (name) }
            @if forecast.runs == 0 { p.muted { "The party never gets this far." } } @else {
                p.muted { "Starts with " (reserves(fight.starts_with)) }
                p.muted {
                    @if fight.reached.value < 1.0 { "Reached on " (percent(fight.reached.value)) " of days · " }
                    (format!("{:.1}", forecast.rounds.value)) " rounds"
                    @if let Some(it) = at_risk { " · " (it.name) " is most at risk" }
                    @if !forecast.out_by.is_empty() { " · someone is lost (" (forecast.out_by.join(", ")) ") on " (percent(forecast.anyone_out.value)) }
                }
            }
        }
        @if forecast.runs > 0 {
            dl {
                (figure("Wins", forecast.wins, "good")) (figure("Drop", forecast.anyone_drops, "warn"))
                (figure("Death", forecast.anyone_dies, "bad")) (figure("Wipe", forecast.wipe, "bad"))
            }
        }
    }
}

fn reserves(left: Reserves) -> String {
    format!("{:.0} HP, {:.1} slots and {:.1} hit dice", left.hp, left.slots, left.hit_dice)
}

async fn cancel(
    _: Gm,
    Extension(forecasts): Extension<Forecasts>,
    Path(id): Path<String>,
) -> FormReply {
    forecasts.days.cancel(|run| run.day == Id::new(&id));
    FormReply::default()
}

async fn again(
    _: Gm,
    Extension(forecasts): Extension<Forecasts>,
    Path(id): Path<String>,
) -> FormReply {
    forecasts.days.forget(|run| run.day == Id::new(&id));
    FormReply::default()
}
