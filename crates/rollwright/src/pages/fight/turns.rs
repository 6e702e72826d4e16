//! The controls that pass the turn, delay it, or go to another.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::{Combatant, Command, Stage};

use super::rows;
use crate::pages::Visit;
use crate::pages::kit::{self, Button, button, icon};

/// Those of the active group whose turns have not ended, the one who is acting first.
pub(super) fn unfinished(visit: &Visit) -> Vec<&Combatant> {
    let (table, Some(fight)) = (visit.table(), visit.table().fight()) else { return Vec::new() };
    let is_open = |index: &usize| *index == fight.turn || fight.stage(*index) != Stage::Ended;
    let places = (fight.turn..table.active_group().end).filter(is_open);
    places.filter_map(|index| table.combatant(fight.order.get(index)?.who)).collect()
}

/// Whether the seat acts for all of the active group.
fn leads_group(visit: &Visit) -> bool {
    let Some(fight) = visit.table().fight() else { return false };
    let mut members = fight.order[visit.table().active_group()].iter();
    members.all(|place| visit.table().combatant(place.who).is_some_and(|it| visit.controls(it)))
}

/// Ends the turn, and those of the rest of the group once none of them has an action left.
pub(super) fn next(visit: &Visit, label: Markup) -> Button {
    let group = unfinished(visit);
    let is_done = |it: &&Combatant| !it.can_act() || visit.table().budget(it).actions_left() == 0;
    let ends_all = group.len() > 1 && group[1..].iter().all(is_done) && leads_group(visit);
    ending(visit, if ends_all { Command::NextGroup } else { Command::Next }, label).key("n")
}

/// Ends the turns of the whole group, if `it` is of one that has several left.
pub(super) fn next_group(visit: &Visit, it: &Combatant) -> Markup {
    html! {
        @if visit.table().has_turn(it.id) && unfinished(visit).len() > 1 && leads_group(visit) {
            (ending(visit, Command::NextGroup, html! { "End all their turns" }).key("g"))
        }
    }
}

/// No turn ends past a death save without asking.
fn ending(visit: &Visit, command: Command, label: Markup) -> Button {
    let table = visit.table();
    let dying = table.active().filter(|it| table.death_save_due(it).is_some());
    let question =
        dying.map(|it| format!("{} has not rolled a death save. End the turn anyway?", it.name));
    button(visit, command, label).asking(question)
}

/// A menu of those who have yet to act. A group delays as one.
pub(super) fn delay(visit: &Visit) -> Markup {
    let is_lair = visit.table().fight().and_then(|it| it.active()).is_none_or(|place| place.lair);
    let own = unfinished(visit).into_iter().filter(|it| visit.controls(it));
    let who: Vec<_> = own.map(|it| it.id).collect();
    let mut later = rows::all(visit);
    later.retain(|row| {
        let is_later = row.index.is_some_and(|index| index >= visit.table().active_group().end);
        is_later && !row.is_lair && !row.is_dead()
    });
    let choices = html! {
        h3.caption { "Go on with this turn after" }
        div.choices {
            @for row in &later {
                (button(visit, Command::Order { who: who.clone(), other: row.last().id, after: true }, row.name()))
            }
        }
    };
    html! {
        @if !is_lair && !later.is_empty() { (kit::menu("delay", html! { (icon(lu::LuHourglass)) "Delay" }, choices)) }
    }
}

/// For the GM's panel: Delay for one who has the turn, and a way to the turn of anyone else.
pub(super) fn controls(visit: &Visit, it: &Combatant) -> Markup {
    let has_place = visit.table().fight().is_some_and(|fight| fight.position(it.id).is_some());
    html! {
        @if visit.table().has_turn(it.id) {
            (delay(visit))
        } @else if has_place && !it.life.is_dead() {
            (button(visit, Command::Turn { who: it.id }, "Go to this turn").title("Nothing is run for those in between"))
        }
    }
}
