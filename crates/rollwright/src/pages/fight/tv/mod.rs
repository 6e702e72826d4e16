//! A spectator's first page: a screen for the room, which is read from afar and never scrolls.

mod roll;
mod sides;
mod turn;

use maud::{Markup, html};

use crate::pages::shell::{self, Tab};
use crate::pages::{Visit, time};

pub(super) fn page(visit: &Visit) -> Markup {
    let main = html! {
        div #tv {
            @match visit.table().fight() {
                Some(fight) => (turn::render(visit, fight)),
                None => (scene(visit)),
            }
            (roll::render(visit))
            (sides::render(visit))
        }
    };
    shell::page(visit, Tab::Screen, "Screen", main)
}

/// What stands in the place of the turn outside a fight.
fn scene(visit: &Visit) -> Markup {
    let (day, hour) = time::reading(visit.table().clock());
    html! {
        section #now.scene aria-label="The campaign" {
            p.caption { "Day " (day) " · " (hour) }
            (headline(&visit.view.campaign))
            @if visit.combatants().next().is_none() { p { "The party shows here once the GM has added it." } }
        }
    }
}

/// A longer name is set smaller.
fn headline(name: &str) -> Markup {
    let length = name.chars().count();
    html! { h1.long[length > 13].longer[length > 20] { (name) } }
}
