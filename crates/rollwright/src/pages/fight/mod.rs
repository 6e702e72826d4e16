//! The first page: the turn order, whoever acts, and the log.

mod aim;
mod called;
mod controls;
mod log;
mod panel;
mod picker;
mod prompts;
mod roster;
mod setup;
mod target;
mod targets;
mod tray;

use axum::Router;
use axum::extract::Query;
use axum::routing::get;
use maud::{Markup, html};
use rollwright_rules::Combatant;
use rollwright_rules::words::Id;

use super::Visit;
use super::orders::{Fields, field};
use super::shell::{self, Tab};
use crate::app::{App, Role};
use aim::Aim;
pub(super) use log::lines as log_lines;
pub(super) use tray::tray;

pub(super) fn routes() -> Router<App> {
    Router::new().route("/", get(page)).route("/creatures", get(setup::creatures))
}

/// Where an attack, a spell, a feature or a consumable is aimed.
pub(super) fn aim_url(visit: &Visit, who: &Combatant, verb: &str, what: &Id) -> String {
    let (who, turn) = (who.id.0.to_string(), turn(visit));
    visit.url("/", &[("who", &who), ("turn", &turn), ("do", verb), ("with", what.as_str())])
}

fn show_url(visit: &Visit, who: &Combatant) -> String {
    visit.url("/", &[("who", &who.id.0.to_string()), ("turn", &turn(visit))])
}

/// Names the present turn. A query from an earlier one no longer counts, so that the next turn
/// brings the panel back to whoever acts.
fn turn(visit: &Visit) -> String {
    let active = visit.snapshot.active(&visit.seat).map_or(0, |it| it.id.0);
    visit.table().fight().map(|fight| format!("{}-{active}", fight.round)).unwrap_or_default()
}

async fn page(visit: Visit, Query(mut query): Query<Fields>) -> Markup {
    let visit = &visit;
    if field(&query, "turn") != turn(visit) {
        query.clear();
    }
    let picked = field(&query, "who")
        .parse::<u64>()
        .ok()
        .and_then(|id| visit.seen().find(|it| it.id.0 == id));
    let controlled = |it: &&Combatant| visit.controls(it);
    let shown = (picked.filter(controlled))
        .or(visit.snapshot.active(&visit.seat).filter(controlled))
        .or_else(|| visit.seen().find(controlled));
    let aim = picked.filter(controlled).and_then(|who| Aim::read(visit, who, &query));
    let dialog =
        aim.map(|aim| picker::render(visit, &aim)).or_else(|| called::render(visit, &query));
    let is_playing = visit.seat.role != Role::Spectator;
    let main = html! {
        h1.unseen { "Fight" }
        @if visit.is_gm() && visit.table().combatants().is_empty() {
            (setup::welcome(visit))
        } @else {
            div.fight data-turn=(turn(visit)) {
                section.order aria-label="Turn order" {
                    (setup::heading(visit))
                    (roster::rows(visit, shown))
                    @if visit.is_gm() { (controls::bar(visit)) }
                }
                @if is_playing {
                    section.stage aria-label="Whoever acts" {
                        (prompts::due(visit))
                        @match (dialog, shown) {
                            (Some(dialog), _) => (dialog),
                            (None, Some(shown)) => (panel::render(visit, shown)),
                            (None, None) => p.empty { "Your character is not at the table. Ask the GM." },
                        }
                    }
                }
                section.record aria-label="Dice and log" {
                    @if is_playing { (tray(visit)) }
                    (log::render(visit))
                }
            }
        }
    };
    let is_own_turn =
        !visit.is_gm() && visit.snapshot.active(&visit.seat).is_some_and(|it| visit.controls(it));
    shell::page(visit, Tab::Fight, if is_own_turn { "Your turn" } else { "Fight" }, main)
}
