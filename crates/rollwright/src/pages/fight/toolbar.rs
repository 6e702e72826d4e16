//! The GM's controls under the turn order. All of them act on the selection.

use maud::{Markup, html};
use rollwright_rules::words::{Ability, DamageType, Skill, Word};

use super::called;
use crate::pages::control::{Control, Stamped};
use crate::pages::focus::improvise_url;
use crate::pages::{Visit, card, kit, results};

pub(super) fn bar(visit: &Visit) -> Markup {
    let action = visit.url("/do", &[]);
    html! {
        footer #controls {
            div.row {
                (sides())
                (kit::menu("conditions", "Condition", card::condition_form(visit, None)))
                (kit::menu("rolls", "Save or check", rolls(visit)))
                form method="post" action=(action) data-selection="who" {
                    button name="control" value=(Stamped::new(visit, Control::Remove)) title="Remove from the table" aria-label="Remove from the table" { (kit::icon(icondata_lu::LuTrash2)) }
                }
            }
            form.row method="post" action=(action) data-selection="who" {
                input.grow name="amount" required autocomplete="off" data-digits aria-label="Amount" placeholder="7 or 2d6";
                select name="kind" aria-label="Damage type" {
                    option value="" { "Any type" }
                    @for kind in DamageType::ALL { option value=(kind.key()) { (kind.label()) } }
                }
                (card::amount_buttons(visit))
                span.row.harm {
                    (results::tick("half", "on", "Half", false)) (results::tick("magical", "on", "Magical", false))
                    a.button href=(improvise_url(visit, &[])) data-key="i" title="A trap, a hazard or an unknown spell" { "Improvise…" }
                }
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

/// Shows each row's own fields. They are all shown at once, so that no tick moves a row.
pub(super) fn own_rolls() -> Markup {
    html! { label.check.own-rolls { input #own-rolls type="checkbox"; "Type their rolls" } }
}

fn rolls(visit: &Visit) -> Markup {
    let link = |verb, with, label: &str| html! { a.button href=(called::url(visit, verb, with)) data-dice { (label) } };
    html! {
        h3.caption { "Saving throw" }
        div.choices.six { @for ability in Ability::ALL { (link("save", ability.key(), ability.short())) } }
        h3.caption { "Check" }
        div.choices.six { @for ability in Ability::ALL { (link("check", ability.key(), ability.short())) } }
        div.choices { @for skill in Skill::ALL { (link("check", skill.key(), skill.label())) } }
    }
}
