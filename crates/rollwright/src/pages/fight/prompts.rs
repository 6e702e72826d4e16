//! What is due now: a player's turn, a legendary or lair action, an aura, the end of the fight.

use maud::{Markup, html};
use rollwright_rules::content::{Cost, Due, Kind};
use rollwright_rules::words::Side;
use rollwright_rules::{Combatant, Event, Move};

use super::setup;
use crate::pages::kit::{Button, at, button};
use crate::pages::moves::{self, Offer};
use crate::pages::{Visit, card};

pub(super) fn due(visit: &Visit) -> Markup {
    let stands = |side| visit.seen().any(|it| it.side == side && it.life.is_up());
    let is_fighting = visit.table().fight().is_some();
    html! {
        div #due aria-live="polite" {
            @if !visit.is_gm() {
                @match visit.snapshot.active(&visit.seat) {
                    Some(active) if visit.controls(active) => div #your-turn.prompt.turn data-reveal {
                        strong { "Your turn, " (active.name) }
                        (next(visit, html! { "End turn" }))
                    },
                    Some(active) => p.prompt { "It is " (active.name) "'s turn." },
                    None if is_fighting => p.prompt { "It is the GM's turn." },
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
                @if let Some(lurker) = visit.table().active().filter(|it| it.hidden && visit.is_gm()) {
                    div.prompt {
                        span { "The players cannot see " (lurker.name) "." }
                        (button(format!("set {} hidden=off", at(lurker)), "Reveal"))
                    }
                }
                (recharges(visit))
                @for it in visit.seen().filter(|it| visit.controls(it)) { (of_one(visit, it)) }
            }
        }
    }
}

/// Ends the turn, but not past a death save without asking.
pub(super) fn next(visit: &Visit, label: Markup) -> Button {
    let dying = visit.table().active().filter(|it| card::owes_death_save(visit, it));
    let question =
        dying.map(|it| format!("{} has not rolled a death save. End the turn anyway?", it.name));
    button("next", label).key("n").asking(question)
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
    let foe = visit
        .snapshot
        .active(&visit.seat)
        .filter(|active| active.side != it.side && active.life.is_up());
    let is_due = |action: &Move| match (action.action().due, action.cost) {
        (Some(Due::Death), _) => it.life.is_dead(),
        _ if !it.life.is_up() => false,
        (Some(Due::OwnTurn), _) => is_own_place(false),
        (Some(_), _) => foe.is_some(),
        (_, Cost::Legendary(_)) => !is_own_place(false) && !is_own_place(true),
        (_, cost) => cost == Cost::Lair && is_own_place(true),
    };
    // Most combatants have nothing of the kind, and their moves need not be gathered.
    if it.chips.iter().all(|chip| chip.effect.actions.is_empty())
        && !it.profile().moves.iter().any(is_due)
    {
        return html! {};
    }
    let moves = moves::all(it);
    let due = moves.iter().filter(|action| is_due(action));
    let offers: Vec<_> = due
        .map(|action| (action, Offer::of_move(visit, it, action)))
        .filter(|(_, offer)| !offer.is_barred())
        .collect();
    let is_legendary = offers.iter().any(|(action, _)| matches!(action.cost, Cost::Legendary(_)));
    html! {
        @if !offers.is_empty() {
            div.prompt.due.ready id={ "due-" (it.id.0) } {
                span { strong { (it.name) } @if is_legendary { span.muted { ", " (it.legendary_left()) " left" } } }
                @for (action, offer) in &offers {
                    @if let (Some(Due::OtherTurn), Some(foe)) = (action.action().due, foe) {
                        (button(format!("use {} {} {}", at(it), action.id, at(foe)), format!("{} on {}", action.name, foe.name))
                            .label(format!("{} on {}, if it is in reach", action.name, foe.name)).rolls())
                    } @else {
                        (offer.render(visit, it))
                    }
                }
            }
        }
    }
}
