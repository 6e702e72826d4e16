//! The first page: the turn order, whoever acts, and the log.

mod called;
mod panel;
mod picked;
mod picker;
mod prompts;
mod roster;
mod setup;
mod target;
mod targets;
mod toolbar;

use axum::Router;
use axum::extract::Query;
use axum::routing::get;
use maud::{Markup, html};
use rollwright_rules::Combatant;

use super::fields::{Fields, field};
use super::focus::turn;
use super::shell::{self, Tab};
use super::{Visit, log, tray};
use crate::app::{App, Role};
use picked::Picked;

pub(super) fn routes() -> Router<App> {
    Router::new().route("/", get(page)).route("/creatures", get(setup::creatures))
}

async fn page(visit: Visit, Query(mut query): Query<Fields>) -> Markup {
    let visit = &visit;
    if field(&query, "turn") != turn(visit) {
        query.clear();
    }
    let picked = field(&query, "who")
        .parse::<u64>()
        .ok()
        .and_then(|id| visit.combatants().find(|it| it.id.0 == id));
    let controlled = |it: &&Combatant| visit.controls(it);
    let shown = (picked.filter(controlled))
        .or(visit.table().active().filter(controlled))
        .or_else(|| visit.combatants().find(controlled));
    let picked = picked.filter(controlled).and_then(|who| Picked::read(visit, who, &query));
    let dialog = picked
        .map(|picked| picker::render(visit, &picked))
        .or_else(|| called::render(visit, &query));
    let is_playing = *visit.seat.role() != Role::Spectator;
    let main = html! {
        h1.unseen { "Fight" }
        @if visit.is_gm() && visit.table().combatants().is_empty() {
            (setup::welcome(visit))
        } @else {
            div.fight data-turn=(turn(visit)) {
                section.order aria-label="Turn order" {
                    (setup::heading(visit))
                    (roster::rows(visit, shown))
                    @if visit.is_gm() { (toolbar::bar(visit)) }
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
                    @if is_playing { (tray::render(visit)) }
                    (log::render(visit))
                }
            }
        }
    };
    let is_own_turn = !visit.is_gm() && visit.table().active().is_some_and(|it| visit.controls(it));
    shell::page(visit, Tab::Fight, if is_own_turn { "Your turn" } else { "Fight" }, main)
}
