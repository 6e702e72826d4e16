//! The top of a sheet: who it is, and how they are doing.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::{Entry, Kind};
use rollwright_rules::{ClassLevel, Combatant, Sheet};
use rollwright_script::describe;

use super::{action, name_of, progress_tags};
use crate::pages::control::Control;
use crate::pages::kit::{self, at, icon};
use crate::pages::{Visit, card, edition, token};

/// Tells a player who is away from the fight that it waits for them.
pub(in crate::pages) fn your_turn(visit: &Visit) -> Markup {
    let active = visit.table().active();
    html! {
        @if let Some(it) = active.filter(|it| !visit.is_gm() && visit.controls(it)) {
            a.prompt.turn #your-turn href=(visit.url("/", &[])) {
                strong { "Your turn, " (it.name) } " " span { "Go to the fight " (icon(lu::LuArrowRight)) }
            }
        }
    }
}

/// What someone is: `High Elf · Wizard 5`.
pub(in crate::pages) fn subtitle(visit: &Visit, it: &Combatant) -> String {
    let character = match &it.sheet {
        Sheet::Character(character) => character,
        Sheet::Creature(block) => return describe::subtitle(&Entry::Creature(block.clone())),
    };
    let class = |taken: &ClassLevel| {
        format!("{} {}", name_of(visit.shelves_of(it), Kind::Class, &taken.class), taken.level)
    };
    let classes = match &character.classes[..] {
        [] => format!("Level {}, on paper", character.level()),
        classes => classes.iter().map(class).collect::<Vec<_>>().join(" / "),
    };
    let parts = [&*character.race, &classes, &character.background];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

pub(super) fn render(visit: &Visit, it: &Combatant) -> Markup {
    html! {
        header.panel.masthead {
            div.lead {
                div.who {
                    (token::editable(visit, it))
                    h1 { (it.name) }
                    p.row {
                        span.muted { (subtitle(visit, it)) }
                        (edition::mark_of(visit, it))
                        @if it.hidden { span.tag { (icon(lu::LuEyeOff)) "Hidden" } }
                        @if let Some(form) = &it.form { span.tag { "As " (form.creature.name) } }
                        (progress_tags(visit, it))
                    }
                }
                (card::vitals(visit, it))
                @if visit.keeps(it) {
                    div.row {
                        (kit::menu("hit-points", html! { (icon(lu::LuHeart)) "Hit points" }, hit_points(visit, it)))
                        (kit::menu("add-condition", html! { (icon(lu::LuTag)) "Condition" }, card::condition_form(visit, Some(it))))
                        (card::inspiration(visit, it, true))
                        @if visit.is_gm() && it.character().is_some() {
                            a.button href=(action(visit, it, "edit")) { (icon(lu::LuPencil)) "Edit" }
                        }
                    }
                }
            }
            (card::death_saves(visit, it))
            (card::chips(visit, it))
        }
    }
}

fn hit_points(visit: &Visit, it: &Combatant) -> Markup {
    let number = |label: &str, name: &str, now: i32| {
        html! {
            label.field { span { (label) } input.number name=(name) type="number" min="0" placeholder=(now); }
        }
    };
    html! {
        form.row.bottom method="post" action=(visit.url("/do", &[])) {
            label.field { span { "Amount" } input.number name="amount" required autocomplete="off" placeholder="2d6"; }
            (kit::hidden("who", &at(it))) (card::amount_buttons(visit))
            (kit::error_slot())
        }
        @if visit.is_gm() {
            (kit::form(visit, "row bottom", Control::Set(it.id), html! {
                (number("Current HP", "hp", it.hp()))
                (number("Temporary HP", "temp-hp", it.temp_hp.amount))
                button { "Set exactly" }
            }))
        }
    }
}
