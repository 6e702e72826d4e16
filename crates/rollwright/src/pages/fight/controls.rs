//! The GM's controls under the turn order. All of them act on the selection.

use maud::{Markup, html};
use rollwright_rules::words::{Ability, DamageType, Skill, Word};

use crate::pages::{Visit, card, kit};

pub(super) fn bar(visit: &Visit) -> Markup {
    let action = visit.url("/do", &[]);
    html! {
        footer #controls {
            div.row {
                (sides())
                (kit::menu("conditions", "Condition", card::condition_form(visit, None)))
                (kit::menu("rolls", "Save or check", rolls(visit)))
                form method="post" action=(action) data-selection="1" {
                    button name="line" value="remove" title="Remove from the table" aria-label="Remove from the table" { (kit::icon(icondata_lu::LuTrash2)) }
                }
            }
            form.row method="post" action=(action) data-selection="1" {
                input.grow name="2" required autocomplete="off" data-digits aria-label="Amount" placeholder="7 or 2d6";
                select name="3" aria-label="Damage type" data-for="damage" {
                    option value="" { "Any type" }
                    @for kind in DamageType::ALL { option value=(kind.key()) { (kind.label()) } }
                }
                button name="line" value="damage" { "Damage" }
                button name="line" value="heal" { "Heal" }
                button name="line" value="temp" { "Temp HP" }
            }
        }
    }
}

/// One click for each side.
pub(super) fn sides() -> Markup {
    html! {
        span.segments role="group" aria-label="Select" {
            button type="button" data-side="foes" data-key="f" { "All foes" }
            button type="button" data-side="party" data-key="p" { "The party" }
        }
    }
}

fn rolls(visit: &Visit) -> Markup {
    let form = |verb: &str, buttons: Markup| {
        html! {
            form.stack method="post" action=(visit.url("/do", &[])) data-selection="1" data-dice {
                button hidden disabled { "Roll" }
                (kit::hidden("line", verb))
                div.spread {
                    h3.caption { @if verb == "save" { "Saving throw" } @else { "Check" } }
                    input.number type="number" name="dc" aria-label={ "DC of the " (verb) } placeholder="DC";
                }
                div.choices.six { @for ability in Ability::ALL { button name="2" value=(ability.key()) { (ability.short()) } } }
                (buttons)
                (kit::error_slot())
            }
        }
    };
    html! {
        (form("save", html! {}))
        (form("check", html! {
            div.choices { @for skill in Skill::ALL { button name="2" value=(skill.key()) { (skill.label()) } } }
        }))
    }
}
