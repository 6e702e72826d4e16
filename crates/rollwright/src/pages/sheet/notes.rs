//! The player's notes, and the GM's.

use maud::{Markup, html};
use rollwright_rules::Combatant;

use crate::pages::control::Control;
use crate::pages::{Visit, kit, notes};

pub(super) fn render(visit: &Visit, it: &Combatant) -> Markup {
    let own = it.character().map(|sheet| sheet.notes.as_str()).filter(|_| visit.controls(it));
    let form = |text: &str| {
        let label = "For the player and the GM";
        html! {
            form.stack id="own-notes" method="post" action=(visit.url("/do", &[])) data-draft {
                (kit::control(visit, Control::Notes(it.id)))
                label.field { span { (label) } textarea name="text" rows="3" { (text) } }
                (kit::error_slot())
                div { button.small aria-label={ "Save: " (label) } { "Save" } }
            }
        }
    };
    html! {
        @if visit.keeps(it) || own.is_some_and(|notes| !notes.is_empty()) {
            section.panel #notes aria-labelledby="notes-title" {
                h2.caption #notes-title { "Notes" }
                @match own {
                    Some(notes) if visit.keeps(it) => (form(notes)),
                    Some(notes) => p.notes { (notes) },
                    None => {}
                }
                @if visit.is_gm() { div.field { span { "For the GM alone" } (notes::on(visit, it)) } }
            }
        }
    }
}
