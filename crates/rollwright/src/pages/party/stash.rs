//! The party's common purse and inventory.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::Holder;
use rollwright_rules::content::Item;
use rollwright_script::describe;

use crate::pages::shell::{self, Tab};
use crate::pages::{Visit, kit, loot, sheet, stat_block};

/// The way to it, with what it holds.
pub(in crate::pages) fn link(visit: &Visit) -> Markup {
    let stash = visit.table().stash();
    let things = match stash.stacks.len() {
        0 => None,
        1 => Some("1 kind of item".to_owned()),
        kinds => Some(format!("{kinds} kinds of item")),
    };
    let holds: Vec<_> = (!stash.coins.is_empty())
        .then(|| stash.coins.to_string())
        .into_iter()
        .chain(things)
        .collect();
    html! {
        a.button #stash-link href=(visit.url("/party/stash", &[])) {
            (kit::icon(lu::LuCoins)) "The stash" @if !holds.is_empty() { " " span.muted { (holds.join(" · ")) } }
        }
    }
}

pub(super) async fn page(visit: Visit) -> Markup {
    let (visit, stash) = (&visit, visit.table().stash());
    let main = html! {
        (sheet::your_turn(visit))
        header.spread.heading { h1 { "The stash" } a.button.quiet href=(visit.url("/party", &[])) { "The party" } }
        section.panel.leaf.stash aria-label="The stash" {
            (loot::purse(visit, Holder::Stash, stash))
            (loot::giving(visit, Holder::Stash, visit.shelves()))
            @if stash.stacks.is_empty() { p.muted { "It holds no items. Loot that belongs to everyone goes here until it is handed out." } }
            ul.lines {
                @for stack in &stash.stacks {
                    li data-id=(stack.item) {
                        details.unfolds {
                            summary { span.name { (stack.name) } @if stack.count > 1 { " × " (stack.count) } }
                            (loot::handing(visit, Holder::Stash, stack))
                            @if let Some(item) = visit.shelves().get::<Item>(&stack.item) {
                                (stat_block::render(&describe::item(item, visit.shelves())))
                            }
                        }
                        (loot::stepper(visit, Holder::Stash, stack))
                    }
                }
            }
        }
    };
    shell::page(visit, Tab::Party, "The stash", main)
}
