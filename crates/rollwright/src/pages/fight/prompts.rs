//! What is due now: a player's turn, a legendary or lair action, an aura, the end of the fight.

use maud::{Markup, html};
use rollwright_rules::content::{Cost, Due, Kind};
use rollwright_rules::words::Side;
use rollwright_rules::{Combatant, Event, Move};

use super::setup;
use crate::pages::Visit;
use crate::pages::kit::button;
use crate::pages::moves::{self, Offer};

pub(super) fn due(visit: &Visit) -> Markup {
    let stands = |side| visit.seen().any(|it| it.side == side && it.life.is_up());
    let is_fighting = visit.table().fight().is_some();
    html! {
        div #due aria-live="polite" {
            @if !visit.is_gm() {
                @match visit.snapshot.active(&visit.seat) {
                    Some(active) if visit.controls(active) => div #your-turn.prompt.turn data-reveal {
                        strong { "Your turn, " (active.name) }
                        (button("next", "End turn").key("n"))
                    },
                    Some(active) => p.prompt { "It is " (active.name) "'s turn." },
                    None => {}
                }
            } @else if is_fighting && !stands(Side::Foes) {
                div.prompt.due {
                    strong { "No foe is left standing." }
                    (button("fight end award clear", "End the fight and award XP").class("primary"))
                }
            } @else if is_fighting && visit.seen().filter(|it| it.side == Side::Party).all(|it| !it.life.is_up() && !it.life.is_dying()) {
                div.prompt.due {
                    strong { "The party is down." }
                    (button("fight end", "End the fight").class("primary"))
                }
            } @else if !is_fighting && !stands(Side::Foes) {
                div.prompt.column {
                    span { "Type the foes above the list, as in “4 goblins”" @if has_encounters(visit) { ", or bring in a saved encounter:" } @else { "." } }
                    (setup::encounters(visit, Some("do")))
                }
            }
            @if is_fighting {
                (recharges(visit))
                @for it in visit.seen().filter(|it| visit.controls(it)) { (of_one(visit, it)) }
            }
        }
    }
}

/// How the recharges at the start of this turn came out.
fn recharges(visit: &Visit) -> Markup {
    let last = visit.snapshot.log(&visit.seat).last().filter(|_| visit.is_gm());
    html! {
        @for event in last.iter().flat_map(|entry| &entry.events) {
            @if let Event::Recharge { action, face, needs, .. } = event {
                @let is_back = *face >= u16::from(*needs);
                p.prompt.due[is_back] {
                    strong { (action) @if is_back { " recharges" } @else { " does not recharge" } }
                    span.muted { "Rolled " (face) ", needs " (needs) }
                }
            }
        }
    }
}

fn has_encounters(visit: &Visit) -> bool {
    visit.shelves().entries(Kind::Encounter).next().is_some()
}

fn of_one(visit: &Visit, it: &Combatant) -> Markup {
    let place = visit.table().fight().and_then(|fight| fight.active());
    let is_own_place = |lair| place.is_some_and(|place| place.who == it.id && place.lair == lair);
    let is_due = |action: &Move| match (action.action().due, action.cost) {
        (Some(Due::Death), _) => it.life.is_dead(),
        _ if !it.life.is_up() => false,
        (Some(Due::OwnTurn), _) => is_own_place(false),
        (Some(_), _) | (_, Cost::Legendary(_)) => !is_own_place(false),
        (_, cost) => cost == Cost::Lair && is_own_place(true),
    };
    // Most combatants have nothing of the kind, and their moves need not be gathered.
    if it.chips.iter().all(|chip| chip.effect.actions.is_empty())
        && !it.profile().moves.iter().any(is_due)
    {
        return html! {};
    }
    let moves = moves::all(it);
    let offers = moves
        .iter()
        .filter(|action| is_due(action))
        .map(|action| Offer::of_move(visit, it, action));
    let offers: Vec<_> = offers.filter(|offer| !offer.is_barred()).collect();
    html! {
        @if !offers.is_empty() {
            div.prompt.due id={ "due-" (it.id.0) } {
                span { strong { (it.name) } " may use" }
                span.row.grow { @for offer in &offers { (offer.render(visit, it)) } }
            }
        }
    }
}
