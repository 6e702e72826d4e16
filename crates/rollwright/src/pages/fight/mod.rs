//! The first page: the turn order, whoever acts, and the log.

mod adjust;
mod amend;
mod called;
mod improvise;
mod mastery;
mod mob;
mod multiattack;
mod panel;
mod picked;
mod picker;
mod pips;
mod prompts;
mod roster;
mod rows;
mod setup;
mod sharing;
mod target;
mod target_list;
mod targets;
mod toolbar;
mod turns;
mod tv;

use axum::Router;
use axum::extract::Query;
use axum::routing::{get, post};
use maud::{Markup, html};
use rollwright_rules::Combatant;

use super::control::Verb;
use super::fields::{Fields, field};
use super::focus::{aim_url, turn};
use super::shell::{self, Tab};
use super::{Visit, kit, log, notes, tray};
use crate::app::{App, Denial, Gm, Role};
use picked::Picked;
use rollwright_rules::content::{Entry, Kind};
use rollwright_rules::words::Id;
use rollwright_script::search;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/", get(first_page))
        .route("/log", get(page))
        .route("/creatures", get(setup::creatures))
        .route("/adjust/{who}", post(adjust::apply))
}

async fn first_page(visit: Visit, gm: Result<Gm, Denial>, query: Query<Fields>) -> Markup {
    match visit.seat.role() {
        Role::Spectator => tv::page(&visit),
        _ => page(visit, gm, query).await,
    }
}

async fn page(visit: Visit, gm: Result<Gm, Denial>, Query(mut query): Query<Fields>) -> Markup {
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
    let dialog = match (picked.filter(controlled), gm, field(&query, "amend").parse()) {
        (_, Ok(gm), Ok(step)) => amend::render(visit, &gm, step).await,
        (_, Ok(_), _) if field(&query, "call") == "improvise" => {
            Some(improvise::render(visit, &query))
        }
        (Some(who), Ok(_), _) if field(&query, "call") == "adjust" => {
            adjust::render(visit, who, &query)
        }
        (Some(who), ..) => mob::dialog(visit, who, &query).or_else(|| aiming(visit, who, &query)),
        (None, ..) => called::render(visit, &query),
    };
    let is_playing = *visit.seat.role() != Role::Spectator;
    let main = html! {
        h1.unseen { "Fight" }
        @if visit.is_gm() && visit.table().combatants().is_empty() {
            (setup::welcome(visit))
        } @else {
            div.fight data-turn=(turn(visit)) {
                section.order aria-label="Turn order" {
                    (setup::heading(visit))
                    (roster::render(visit, shown))
                    @if visit.is_gm() { (toolbar::bar(visit)) }
                }
                @if is_playing {
                    section.stage aria-label="Whoever acts" {
                        (prompts::due(visit))
                        @match (dialog, shown) {
                            (Some(dialog), _) => (dialog),
                            (None, Some(shown)) => { (mob::offers(visit, shown)) (panel::render(visit, shown)) }
                            (None, None) => p.empty { "Your character is not at the table. Ask the GM." },
                        }
                    }
                }
                section.record aria-label="Dice and log" {
                    @if is_playing { (tray::render(visit)) }
                    (notes::beside_the_fight(visit))
                    (log::render(visit))
                }
            }
        }
    };
    let is_own_turn = !visit.is_gm() && visit.table().active().is_some_and(|it| visit.controls(it));
    shell::page(visit, Tab::Fight, if is_own_turn { "Your turn" } else { "Fight" }, main)
}

/// The picker that the query asks for. A spell that the library lacks is the GM's to improvise.
fn aiming(visit: &Visit, who: &Combatant, query: &Fields) -> Option<Markup> {
    let (name, is_cast) = (field(query, "with"), who.calls && field(query, "do") == "cast");
    let shelves = visit.shelves_of(who);
    let spell = match is_cast.then(|| shelves.entry(Kind::Spell, &Id::new(name))).flatten() {
        Some(Entry::Spell(spell)) => Some(who.any_spell(spell, None)),
        _ => None,
    };
    if let Some(picked) = Picked::read(visit, who, spell.as_ref(), query) {
        return Some(picker::render(visit, &picked));
    }
    let fields = [("name".to_owned(), name.to_owned()), ("by".to_owned(), kit::at(who))];
    is_cast.then(|| {
        html! {
            p.notice.warning role="alert" {
                "The library has no spell named “" (name) "”. "
                @for near in search::unknown(shelves, Kind::Spell, &Id::new(name)).nearest {
                    a.button.small href=(aim_url(visit, who, Verb::Cast, &Id::new(&near))) data-replace { (near) "?" } " "
                }
                @if visit.is_gm() { "Say what it does below." } @else { "Tell the GM what it does." }
            }
            @if visit.is_gm() { (improvise::render(visit, &fields.to_vec())) } @else { (panel::render(visit, who)) }
        }
    })
}
