//! The buttons that lengthen, cancel and restart a forecast.

use icondata_lu as lu;
use maud::{Markup, html};

use super::matchup::Matchup;
use super::runs::{Findings, LONGER, Stage};
use crate::pages::Visit;
use crate::pages::kit::{self, grouped, icon};

/// Whatever is running has its Cancel here, also a longer run that another page began.
pub(super) fn render(visit: &Visit, matchup: &Matchup, findings: &Findings) -> Markup {
    let url = |path| visit.url(path, &[]);
    let played = findings.forecast.as_ref().map(|forecast| forecast.runs);
    html! {
        form #longer.row method="post" action=(url("/forecast/longer")) {
            (kit::hidden("encounter", matchup.encounter.as_ref().map_or("", |id| id.as_str())))
            (kit::hidden("party", matchup.party.name())) (kit::hidden("foes", matchup.foes.name()))
            @if let Some((progress, runs)) = &findings.longer {
                progress max=(runs) value=(progress.played()) aria-label="Fights played" {}
                span.muted {
                    (grouped(progress.played())) " of " (grouped(*runs))
                    @if findings.is_longer_elsewhere { ", in another forecast" }
                }
            }
            @if findings.longer.is_some() || findings.stage == Stage::Running {
                button #stop formaction=(url("/forecast/cancel")) { "Cancel" }
            } @else if findings.stage == Stage::Cancelled {
                button #again formaction=(url("/forecast/again")) { "Start again" }
            }
            @if let (Some(played), None) = (played, &findings.longer) {
                @for runs in LONGER.into_iter().filter(|runs| *runs > played) {
                    button data-id=(runs) name="runs" value=(runs) disabled[findings.is_stale] { "Play " (grouped(runs)) }
                }
            }
        }
    }
}

/// What stands in the place of a first answer.
pub(super) fn waiting(visit: &Visit, matchup: &Matchup, findings: &Findings) -> Markup {
    html! {
        div.empty {
            (icon(lu::LuDices))
            p role="status" { @if findings.stage == Stage::Cancelled { "The forecast is cancelled." } @else { "Playing the fight many times over…" } }
            (render(visit, matchup, findings))
        }
    }
}
