//! The party at a glance, and the ways in which someone joins it.

mod making;
pub(super) mod stash;

use axum::Router;
use axum::extract::Query;
use axum::routing::{get, post};
use maud::{Markup, html};
use rollwright_rules::words::Skill;
use rollwright_rules::{Combatant, Edit};

use super::control::Control;
use super::fields::{Fields, field};
use super::kit::{self, button};
use super::shell::{self, Tab};
use super::{Visit, card, sheet, token};
use crate::app::App;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/party", get(page))
        .route("/party/stash", get(stash::page))
        .route("/party/build", post(making::build))
        .route("/party/paper", post(making::paper))
}

async fn page(visit: Visit, Query(query): Query<Fields>) -> Markup {
    let visit = &visit;
    let members: Vec<_> = visit.companions().collect();
    let main = html! {
        (sheet::your_turn(visit))
        header.spread.heading {
            h1 { "The party" }
            @if !members.is_empty() {
                div.row {
                    (stash::link(visit))
                    @if visit.is_gm() { (award(visit)) a.button href=(visit.url("/time", &[])) { "Rest" } }
                }
            }
        }
        @if members.is_empty() {
            div.panel.empty {
                h2 { "Nobody has joined yet" }
                @if visit.is_gm() {
                    p { "Make a character below, or start with a ready-made party." }
                    (button(visit, Control::Example, "Load the example party"))
                } @else {
                    p { "The party shows here once the GM has added it." }
                }
            }
        } @else {
            ul.members #party { @for it in members { (member(visit, it)) } }
        }
        @if visit.is_gm() { (making::forms(visit, visit.shelves_named(field(&query, "edition")))) }
    };
    shell::page(visit, Tab::Party, "Party", main)
}

fn member(visit: &Visit, it: &Combatant) -> Markup {
    html! {
        li data-id=(it.id.0) {
            div.who {
                (token::render(visit, it))
                a.name href=(sheet::url(visit, it)) { (it.name) }
                p.muted { (sheet::subtitle(visit, it)) }
            }
            div.figures {
                (card::health(visit, it))
                (kit::stat("AC", it.armor_class().total))
                (kit::stat("Speed", it.speed().total))
                span.stat title="Passive Perception" {
                    span.caption { span.unseen { "Passive " } "Perception" } " " b { (it.passive(Skill::Perception).total) }
                }
            }
            div.row.marks { (card::tags(visit, it)) (sheet::progress_tags(visit, it))
                @if visit.is_gm() {
                    @let label = if it.away { "Bring back" } else { "Sit out" };
                    (kit::edit_button(visit, it, Edit::Away(!it.away), label).class("small").label(format!("{label}: {}", it.name)))
                }
            }
            @if let Some(character) = it.character() { (sheet::experience(character)) }
        }
    }
}

fn award(visit: &Visit) -> Markup {
    let fields = html! {
        label.field {
            span { "XP for the living to share" }
            input name="xp" inputmode="numeric" autocomplete="off" required;
        }
        button.primary { "Award" }
    };
    kit::menu("award", "Award XP", kit::form(visit, "row bottom", Control::AwardXp, fields))
}
