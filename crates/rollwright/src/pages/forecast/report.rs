//! A forecast as a page shows it.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_forecast::{ASSUMPTIONS, Estimate, Forecast, MOST_ROUNDS, Risk, Tactics};
use rollwright_rules::words::Side;
use rollwright_script::percent;

use super::matchup::{Matchup, Obstacle};
use super::runs::Findings;
use super::{charts, controls};
use crate::pages::kit::{grouped, icon};
use crate::pages::{Visit, log};

/// Lines of the sample fight that are shown.
const SAMPLE: usize = 1_000;

pub(super) fn render(visit: &Visit, matchup: &Matchup, findings: &Findings) -> Markup {
    html! {
        section #forecast.panel.stale[findings.is_stale] aria-label="Forecast" {
            @match (&findings.obstacle, &findings.forecast) {
                (Some(obstacle), _) => (hindered(visit, matchup, obstacle)),
                (None, None) => (controls::waiting(visit, matchup, findings)),
                (None, Some(forecast)) => {
                    (heading(visit, matchup, findings, forecast))
                    (chances(forecast))
                    div.charts { (risks(forecast)) (length(forecast)) (range(visit, matchup, findings)) (costs(forecast)) }
                    (fine_print(matchup, findings, forecast))
                }
            }
        }
    }
}

fn hindered(visit: &Visit, matchup: &Matchup, obstacle: &Obstacle) -> Markup {
    html! {
        div.empty {
            (icon(lu::LuChartColumn))
            h2 { "No forecast yet" }
            @match obstacle {
                Obstacle::Nobody(Side::Party) => {
                    p { "It needs someone in the party who is standing." }
                    a.button href=(visit.url("/party", &[])) { "Go to the party" }
                }
                Obstacle::Nobody(_) if matchup.encounter.is_some() => p { "Add a foe, and the party's chances appear here." },
                Obstacle::Nobody(_) => {
                    p { "No foe is standing at the table. Add some there, or forecast a saved encounter." }
                    a.button href=(visit.url("/encounters", &[])) { "Go to the encounters" }
                }
                Obstacle::Other(why) => p.notice.warning { (why) "." },
            }
        }
    }
}

fn heading(visit: &Visit, matchup: &Matchup, findings: &Findings, forecast: &Forecast) -> Markup {
    html! {
        header.spread.wrap {
            div {
                h2 { "Forecast" }
                p #basis.muted role="status" {
                    @if findings.is_stale { "Playing it again…" } @else {
                        b { (grouped(forecast.runs)) } " fights of a " (forecast.party_tactics) " party against "
                        (forecast.foe_tactics) " foes. Ranges are 95% intervals."
                    }
                }
            }
            (controls::render(visit, matchup, findings))
        }
    }
}

/// A chance's interval, as finely as it takes to tell its ends apart.
pub(super) fn interval(chance: Estimate) -> String {
    let (low, high) = (chance.low * 100.0, chance.high * 100.0);
    let places = if high - low < 0.1 { 2 } else { usize::from(high - low < 2.0) };
    format!("{low:.places$} to {high:.places$}%")
}

fn chances(forecast: &Forecast) -> Markup {
    let all = [
        ("wins", "The party wins", forecast.wins, "good"),
        ("drops", "Someone drops", forecast.anyone_drops, "warn"),
        ("dies", "Someone dies", forecast.anyone_dies, "bad"),
        ("lost", "Someone is lost", forecast.anyone_out, "bad"),
        ("wipe", "Wipe: all down", forecast.wipe, "bad"),
    ];
    html! {
        (charts::headline(all))
        @if !forecast.out_by.is_empty() {
            p #lost-to.notice { "Lost means alive, but out of the fight for good: " (forecast.out_by.join(", ")) "." }
        }
        (charts::caveats(&forecast.caveats))
        @if forecast.stalemate.value > 0.0 {
            p.notice { (percent(forecast.stalemate.value)) " of the fights had no winner after " (MOST_ROUNDS) " rounds, and were stopped." }
        }
    }
}

fn risks(forecast: &Forecast) -> Markup {
    let cell = |chance: Estimate, tone| {
        html! { td title=(interval(chance)) { div.risk { span { (percent(chance.value)) } (charts::chance(chance, tone)) } } }
    };
    let any_lost = forecast.party.iter().chain(&forecast.allies).any(|it| it.out.value > 0.0);
    let row = |it: &Risk| {
        html! {
            tr {
                th.name scope="row" { (it.name) }
                (cell(it.drops, "warn")) (cell(it.dies, "bad")) @if any_lost { (cell(it.out, "bad")) }
                td.amount title=(span(it.hp_lost)) { (format!("{:.0}", it.hp_lost.value)) }
                td.amount title=(span(it.slots_spent)) { (format!("{:.1}", it.slots_spent.value)) }
            }
        }
    };
    html! {
        section {
            h3 { "Who is most at risk" }
            table #risks.plain {
                thead { tr { th { "Who" } th { "Drops" } th { "Dies" } @if any_lost { th { "Lost" } } th.amount { "HP lost" } th.amount { "Slots" } } }
                tbody { @for it in &forecast.party { (row(it)) } }
                @if !forecast.allies.is_empty() {
                    tbody #allies {
                        tr { th.caption scope="rowgroup" colspan=(5 + u8::from(any_lost)) { "Allies, counted apart" } }
                        @for it in &forecast.allies { (row(it)) }
                    }
                }
            }
        }
    }
}

/// A mean's interval.
fn span(mean: Estimate) -> String {
    let places = if mean.high - mean.low < 0.2 { 2 } else { 1 };
    format!("{:.places$} to {:.places$}", mean.low, mean.high)
}

fn length(forecast: &Forecast) -> Markup {
    html! { section { h3 { "The round in which it ends" } (charts::rounds(forecast)) } }
}

fn costs(forecast: &Forecast) -> Markup {
    let means = [
        ("Rounds", forecast.rounds),
        ("Hit points lost", forecast.hp_lost),
        ("Spell slots spent", forecast.slots_spent),
    ];
    html! {
        section {
            h3 { "What it costs the party, on average" }
            dl.costs {
                @for (what, mean) in means {
                    div { dt { (what) } dd { b { (format!("{:.1}", mean.value)) } " " span.muted { (span(mean)) } } }
                }
            }
        }
    }
}

fn range(visit: &Visit, matchup: &Matchup, findings: &Findings) -> Markup {
    let path =
        matchup.encounter.as_ref().map_or("/forecast".to_owned(), |id| format!("/encounters/{id}"));
    let cell = |party: Tactics, foes: Tactics| {
        // The pairing that is shown in full rests on more fights, and must not show two figures.
        let mut known = findings.forecast.as_deref().into_iter().chain(&*findings.range);
        let found = known.find(|it| (it.party_tactics, it.foe_tactics) == (party, foes));
        let is_shown = (party, foes) == (matchup.party, matchup.foes);
        let detail =
            found.map(|it| format!("{} fights: wins {}", grouped(it.runs), interval(it.wins)));
        html! {
            a href=(visit.url(&path, &[("party", party.name()), ("foes", foes.name())])) data-replace
                aria-current=[is_shown.then_some("true")] title=[detail]
            {
                span.unseen { "A " (party) " party against " (foes) " foes: " }
                @match found {
                    Some(it) => { b { (percent(it.wins.value)) } " " small { (percent(it.anyone_dies.value)) } (charts::chance(it.wins, "good")) }
                    None => "…",
                }
            }
        }
    };
    html! {
        section #range.stale[findings.is_range_stale] {
            h3 { "Across tactics" }
            p.muted { "The chance " b { "to win" } ", then of a death. Choose one to see it in full." }
            table {
                thead { tr { td {} @for foes in Tactics::ALL { th scope="col" title=(foes.summary()) { (foes) " foes" } } } }
                tbody {
                    @for party in Tactics::ALL {
                        tr { th scope="row" title=(party.summary()) { (party) " party" } @for foes in Tactics::ALL { td { (cell(*party, *foes)) } } }
                    }
                }
            }
        }
    }
}

fn fine_print(matchup: &Matchup, findings: &Findings, forecast: &Forecast) -> Markup {
    let (shown, left_out) = findings.sample.split_at(findings.sample.len().min(SAMPLE));
    let unused: usize = forecast.unused.iter().map(|it| it.abilities.len()).sum();
    html! {
        div.folds {
            details #unused.fold {
                summary { "Abilities that no fight used " span.tag { (unused) } }
                @if unused == 0 { p { "Everything was used." } }
                dl.terms { @for it in &forecast.unused { dt { (it.who) } dd { (it.abilities.join(", ")) } } }
            }
            details #assumptions.fold {
                summary { "Tactics and assumptions" }
                dl.terms { @for it in Tactics::ALL { dt { (it) } dd { (it.summary()) } } }
                ul {
                    @if matchup.encounter.is_some() {
                        li { "The party starts as it is now, and the encounter's creatures have average hit points. An ally of its that is at the table counts once." }
                    }
                    @for it in ASSUMPTIONS { li { (it) } }
                }
            }
            details #sample.fold {
                summary { "One of the fights, as a log" }
                div.scrolls tabindex="0" role="group" aria-label="The sample fight" {
                    div.entry { (log::lines(shown)) }
                    @if !left_out.is_empty() { p.muted { "It goes on for " (grouped(left_out.len() as u64)) " more lines." } }
                }
            }
        }
    }
}
