//! "Tune it for me": a goal for an encounter, and the search for encounters that meet it.

use std::sync::Arc;

use axum::extract::Path;
use axum::routing::post;
use axum::{Extension, Form, Router};
use maud::{Markup, html};
use rollwright_forecast::{Forecast, Goal, Tuned, Tuning, tune};
use rollwright_rules::content::Band;
use rollwright_rules::words::{Id, Side};
use rollwright_script::percent;

use super::background::settings;
use super::jobs::{self, Job, Task};
use super::matchup::{Matchup, Obstacle, is_same_table};
use super::runs::RUNS;
use super::{Forecasts, charts, matchup};
use crate::app::{App, Gm, View};
use crate::pages::fields::{Fields, field};
use crate::pages::reply::FormReply;
use crate::pages::{Visit, kit};

/// Each with how often someone drops and the most that a wipe may be, in percent.
const GOALS: [(&str, u8, u8); 4] =
    [("A warm-up", 5, 1), ("A real fight", 25, 2), ("A close call", 50, 5), ("Brutal", 80, 15)];

#[derive(PartialEq)]
pub(super) struct Search {
    matchup: Matchup,
    goal: Goal,
}

impl Task for Search {
    type Found = Tuning;

    /// The offers outlast the taking of one, so that another can be tried.
    fn holds(&self, found: Option<&Tuning>, then: &View, now: &View) -> bool {
        let bands = self.matchup.bands(now);
        let mut offers = found.iter().flat_map(|tuning| &tuning.offers);
        (bands == self.matchup.bands(then) || offers.any(|it| Some(&it.bands[..]) == bands))
            && is_same_table(then, now)
    }

    fn work(&self, view: &View, job: &Job<Self>) -> Result<Tuning, Obstacle> {
        let bands = self.matchup.bands(view).unwrap_or_default();
        let settings = settings(RUNS, self.matchup.party, self.matchup.foes);
        let (library, report) = (Arc::clone(&view.library), |done| job.report(done));
        Ok(tune(&library, &view.table, bands, self.goal, &settings, &job.progress, report)?)
    }
}

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/encounters/{id}/tune", post(start))
        .route("/encounters/{id}/tune/cancel", post(cancel))
}

/// The goals and, once one is picked, the search or its offers. `offer` draws an offer's creatures
/// and its buttons around its figures.
pub(in crate::pages) fn panel(
    visit: &Visit,
    forecasts: &Forecasts,
    id: &Id,
    query: &Fields,
    offer: impl Fn(&[Band], Markup) -> Markup,
) -> Markup {
    let matchup = matchup(Some(id.clone()), query);
    let bands = matchup.bands(&visit.view).unwrap_or_default();
    if bands.iter().all(|band| band.side != Side::Foes) {
        return html! {};
    }
    let job = forecasts.searches.find(&visit.view, |it| it.matchup.encounter == matchup.encounter);
    let url = |below: &str| visit.url(&format!("/encounters/{id}/tune{below}"), &[]);
    let tactics = html! { (kit::hidden("party", matchup.party.name())) (kit::hidden("foes", matchup.foes.name())) };
    let asked = job.as_ref().map(|job| job.task.goal);
    let (drops, wipe) =
        asked.map_or((50.0, 5.0), |it| (points(it.drops()), points(it.most_wipe())));
    html! {
        section #tuning.panel {
            h2 { "Tune it for me" }
            form.goals method="post" action=(url("")) {
                (tactics)
                @for (name, drops, wipe) in GOALS {
                    button name="goal" value=(Id::new(name)) aria-pressed=(asked == goal(drops.into(), wipe.into())) {
                        b { (name) } " " small { "drop " (drops) "%, wipe ≤ " (wipe) "%" }
                    }
                }
            }
            form #own-goal.row.bottom method="post" action=(url("")) data-keep {
                (tactics)
                label.field { span { "Someone drops, %" } input.number name="drops" value=(drops) inputmode="decimal" autocomplete="off" required; }
                label.field { span { "Wipe at most, %" } input.number name="wipe" value=(wipe) inputmode="decimal" autocomplete="off" required; }
                button { "Find" }
                (kit::error_slot())
            }
            @if let Some(job) = &job {
                @match job.outcome() {
                    None => div data-reveal { (jobs::running(&url("/cancel"), job.percent(), 100, "Encounters tried")) },
                    Some(Err(obstacle)) => p.notice.warning role="status" { (obstacle) "." },
                    Some(Ok(tuning)) => {
                        p #verdict role="status" { (verdict(job, tuning, job.was(bands))) }
                        (charts::caveats(tuning.offers.iter().flat_map(|it| &it.forecast.caveats)))
                        ul.settings.tunings { @for Tuned { bands, forecast, .. } in &tuning.offers { (offer(bands, figures(forecast))) } }
                        span data-reveal {}
                    }
                }
            }
        }
    }
}

impl Job<Search> {
    /// Whether these are the creatures that the search began from.
    fn was(&self, bands: &[Band]) -> bool {
        self.task.matchup.bands(&self.view) == Some(bands)
    }
}

fn verdict(job: &Job<Search>, tuning: &Tuning, is_unchanged: bool) -> Markup {
    let Search { matchup, goal } = &job.task;
    let (least, most) = goal.span();
    let is_met = tuning.offers.iter().any(|it| goal.is_met_by(&it.forecast));
    html! {
        @if tuning.is_met_already && is_unchanged { b { "It meets the goal as it is. " } }
        @match (job.progress.is_cancelled(), is_met, tuning.offers.is_empty()) {
            (true, _, true) => b { "Cancelled before anything was found. " },
            (true, true, _) => b { "Cancelled. These were found by then. " },
            (false, true, _) => {}
            (false, _, true) => b { "There is nothing near it to try. " },
            (_, false, false) => b { "None of the " (tuning.tried) " encounters that were tried meets the goal. These come nearest. " },
        }
        span.muted {
            "The goal is a drop in " (points(least)) " to " (points(most)) "% of fights, and a wipe in at most "
            (points(goal.most_wipe())) "%, for a " (matchup.party) " party against " (matchup.foes) " foes."
        }
    }
}

fn figures(forecast: &Forecast) -> Markup {
    let all =
        [("Drop", forecast.anyone_drops), ("death", forecast.anyone_dies), ("wipe", forecast.wipe)];
    html! {
        p.muted {
            @for (what, chance) in all { (what) " " b { (percent(chance.value)) } " · " }
            (format!("{:.1}", forecast.rounds.value)) " rounds"
            @if forecast.anyone_out.value > 0.0 { " · someone is lost " b { (percent(forecast.anyone_out.value)) } }
            @if forecast.stalemate.value > 0.0 { " · no winner " b { (percent(forecast.stalemate.value)) } }
        }
    }
}

/// A chance in percent, to two places at the most.
fn points(chance: f64) -> f64 {
    (chance * 10_000.0).round() / 100.0
}

fn goal(drops: f64, wipe: f64) -> Option<Goal> {
    Goal::new(drops / 100.0, wipe / 100.0)
}

/// A named goal, or the GM's own two figures.
fn read_goal(fields: &Fields) -> Result<Goal, Vec<(String, String)>> {
    let named = GOALS.iter().find(|(name, ..)| Id::new(name).as_str() == field(fields, "goal"));
    let typed = ["drops", "wipe"].map(|name| {
        let text = field(fields, name).trim().trim_end_matches('%').trim().replace(',', ".");
        let number = text.parse::<f64>().ok().filter(|it| (0.0..=100.0).contains(it));
        number.ok_or((name.to_owned(), "give a number from 0 to 100".to_owned()))
    });
    let found = match (named, &typed) {
        (Some((_, drops, wipe)), _) => goal((*drops).into(), (*wipe).into()),
        (None, [Ok(drops), Ok(wipe)]) => goal(*drops, *wipe),
        _ => None,
    };
    found.ok_or_else(|| typed.into_iter().filter_map(Result::err).collect())
}

async fn start(
    visit: Visit,
    gm: Gm,
    Extension(forecasts): Extension<Forecasts>,
    Path(id): Path<String>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let matchup = matchup(Some(Id::new(&id)), &fields);
    match read_goal(&fields) {
        _ if matchup.bands(&visit.view).is_none() => FormReply::error("this encounter is gone"),
        Ok(goal) => {
            // One search runs at a time.
            forecasts.searches.cancel(|_| true);
            forecasts.searches.forget(|it| it.matchup.encounter == matchup.encounter);
            forecasts.searches.look(&visit.app, &gm, Search { matchup, goal });
            FormReply::default()
        }
        Err(fields) => FormReply::invalid(fields),
    }
}

async fn cancel(
    _: Gm,
    Extension(forecasts): Extension<Forecasts>,
    Path(id): Path<String>,
) -> FormReply {
    forecasts.searches.cancel(|it| it.matchup.encounter == Some(Id::new(&id)));
    FormReply::default()
}
