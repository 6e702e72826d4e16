//! What the picker adds for a Multiattack: what comes before its attacks, and a target for each.

use maud::{Markup, html};
use rollwright_rules::Move;
use rollwright_rules::words::Id;

use super::picked::Picked;
use super::target::Target;
use crate::pages::kit::at;
use crate::pages::{Visit, moves, results};

pub(super) fn fields(visit: &Visit, picked: &Picked<'_>, targets: &[Target<'_>]) -> Markup {
    let (profile, attacks) = (picked.who.profile(), picked.swings());
    let parts = || moves::multiattack_parts(picked.who);
    let comes_first =
        |it: &&Move| visit.is_gm() && !it.is_attack() && parts().any(|id| it.fills(id));
    let name = |id: &Id| profile.moves.iter().find(|it| it.id == *id).map_or("", |it| &it.name);
    let options = || {
        [(String::new(), "As picked")]
            .into_iter()
            .chain(targets.iter().map(|it| (at(it.it), &*it.it.name)))
    };
    let order: Vec<_> = attacks.iter().map(name).collect();
    html! {
        p.muted { "Type them in order: " (order.join(", ")) ". A miss takes no damage dice." }
        @for action in profile.moves.iter().filter(comes_first).take(1) {
            (results::tick("first", action.id.as_str(), &format!("First {}, on the target's whole side", action.name), false))
        }
        @if attacks.len() > 1 {
            details.fold #split {
                summary { "Split the attacks" }
                div.row.bottom {
                    @for (index, id) in attacks.iter().enumerate() { (results::select(&format!("aim-{index}"), name(id), options(), "")) }
                }
            }
        }
    }
}
