//! The turn order.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::words::Word;
use rollwright_rules::{Combatant, Edit, Place};

use super::pips;
use super::rows::{self, Row, listed};
use crate::pages::control::Control;
use crate::pages::focus::show_url;
use crate::pages::kit::{self, edit_button, icon};
use crate::pages::{Visit, card, token};

/// More lines than this are set closer, so that a laptop still shows them all.
const ROOMY_LINES: usize = 13;

pub(super) fn render(visit: &Visit, shown: Option<&Combatant>) -> Markup {
    let rows = rows::all(visit);
    let lines: usize = rows.iter().map(|row| 1 + pips::lines(row)).sum();
    html! {
        ol #roster.dense[lines > ROOMY_LINES] {
            @for row in &rows { (item(visit, row, shown)) }
            (away(visit))
        }
        @if visit.combatants().next().is_none() { p.empty { "Nobody is at the table yet." } }
        @if visit.is_gm() && visit.table().fight().is_some() {
            form #moving method="post" action=(visit.url("/do", &[])) hidden {
                (kit::control(visit, Control::Move)) span data-own {}
            }
        }
    }
}

fn item(visit: &Visit, row: &Row<'_>, shown: Option<&Combatant>) -> Markup {
    let (first, is_active, name) = (row.first(), row.is_active(visit), row.name());
    let is_movable = visit.is_gm() && row.index.is_some() && !row.is_lair;
    // A mob's name opens the panel of one who can still do something.
    let leader = (visit.table().active().filter(|it| row.holds(it) && it.life.is_up()))
        .or(row.living().next())
        .unwrap_or(first);
    let selects = if row.is_mob() { listed(row.living()) } else { listed([first]) };
    html! {
        li.combatant.(first.side.key()).mob[row.is_mob()].active[is_active]
            .shown[shown.is_some_and(|it| row.holds(it))].out[row.is_dead()]
            id={ "row-" (first.id.0) @if row.is_lair { "-lair" } } aria-current=[is_active.then_some("true")]
            data-reveal[is_active && visit.seat.characters().is_empty()]
            data-moves=[is_movable.then(|| listed(row.members.iter().copied()))] data-name=[is_movable.then_some(&name)]
        {
            div.line {
                @if visit.is_gm() && row.is_lair {
                    span.tick {}
                } @else if visit.is_gm() && row.is_mob() {
                    label.tick { input type="checkbox" data-several=(selects) aria-label={ "Select all the " (name) }; }
                } @else if visit.is_gm() {
                    label.tick { (pips::checkbox(first)) }
                }
                (initiative(visit, row, is_movable))
                (token::render(visit, leader))
                div.who {
                    @if visit.controls(leader) {
                        a.name href=(show_url(visit, leader)) data-only=[visit.is_gm().then_some(&selects)] data-replace { (name) }
                    } @else {
                        span.name { (name) }
                    }
                    span.unseen { " (" (first.side.key()) ") " }
                    span.tags {
                        @if row.is_mob() { @for tag in pips::each_tag(visit, row) { (tag) } } @else if !row.is_lair { (card::tags(visit, first)) }
                        (order_tags(visit, row))
                    }
                }
                @if row.is_mob() {
                    span.health { span.hp { b { (row.standing()) } " of " (row.members.len()) " up" } }
                } @else if !row.is_lair {
                    (card::health(visit, first))
                }
                @if !row.is_lair { (armor_class(visit, row)) }
            }
            @if row.is_mob() { (pips::render(visit, row, shown)) }
        }
    }
}

/// For the GM it is also the handle by which the row is moved.
fn initiative(visit: &Visit, row: &Row<'_>, is_movable: bool) -> Markup {
    let place =
        visit.table().fight().zip(row.index).and_then(|(fight, index)| fight.order.get(index));
    // A player has no count for one who stands on a foe's.
    let knows = |id| visit.table().combatant(id).is_some_and(|it| visit.knows(it));
    let is_known = |place: &&Place| knows(place.who) && place.count_of.is_none_or(knows);
    let count = place.filter(|place| visit.is_gm() || is_known(place)).map(Place::count);
    let figure = html! {
        @if row.is_active(visit) { (icon(lu::LuChevronRight)) } @else if is_movable { (icon(lu::LuGripVertical)) }
        @if let Some(count) = count { (count) }
    };
    html! {
        @if is_movable {
            button.initiative.quiet type="button" data-grip title="Initiative. Drag to move, or use the arrow keys." {
                span.unseen { "Move " (row.name()) ", initiative " } (figure)
            }
        } @else {
            span.initiative title=[place.map(|_| "Initiative")] { (figure) }
        }
    }
}

/// A mob's is a range if its members differ.
fn armor_class(visit: &Visit, row: &Row<'_>) -> Markup {
    let known =
        row.members.iter().filter(|it| visit.knows(it) && (!row.is_mob() || !it.life.is_dead()));
    let all: Vec<i32> = known.map(|it| it.armor_class().total).collect();
    html! {
        span.ac {
            @if let Some((low, high)) = all.iter().min().zip(all.iter().max()) {
                (icon(lu::LuShield)) span.unseen { "AC " } (low) @if high > low { "–" (high) }
            }
        }
    }
}

/// Says that a turn waits to go on, or that a row stands elsewhere from the next round.
fn order_tags(visit: &Visit, row: &Row<'_>) -> Markup {
    let Some(fight) = visit.table().fight().filter(|_| !row.is_lair) else { return html! {} };
    let own = row.members.iter().filter_map(|it| fight.order.get(fight.position(it.id)?));
    let movers: Vec<_> =
        own.filter(|place| place.moves_next_round).map(|place| place.who).collect();
    let earlier =
        fight.next_order().iter().take_while(|place| place.lair || !movers.contains(&place.who));
    let leader =
        earlier.filter(|place| !place.lair).filter_map(|place| visit.table().combatant(place.who));
    html! {
        @if row.is_delayed(visit) { span.tag { (icon(lu::LuHourglass)) "Delays" } }
        @if !movers.is_empty() {
            span.tag.focus {
                "Next round: "
                @match leader.last() { Some(leader) => { "after " (leader.name) }, None => "first", }
            }
        }
    }
}

fn away(visit: &Visit) -> Markup {
    let away: Vec<_> = visit.combatants().filter(|it| it.away).collect();
    html! {
        @if !away.is_empty() {
            li #away.row {
                span.caption { "Away" }
                @for it in away {
                    @if visit.is_gm() {
                        (edit_button(visit, it, Edit::Away(false), format!("Bring back {}", it.name)).class("small"))
                    } @else {
                        span.tag { (it.name) }
                    }
                }
            }
        }
    }
}
