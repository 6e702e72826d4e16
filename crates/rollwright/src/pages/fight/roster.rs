//! The turn order, a row for each combatant.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::words::{Side, Word};
use rollwright_rules::{Combatant, Place};

use crate::pages::focus::show_url;
use crate::pages::kit::{at, icon};
use crate::pages::{Visit, card};

pub(super) fn rows(visit: &Visit, shown: Option<&Combatant>) -> Markup {
    let fight = visit.table().fight();
    let mut rows: Vec<(&Combatant, Option<&Place>)> = Vec::new();
    for place in
        fight.iter().flat_map(|fight| &fight.order).filter(|place| visit.is_gm() || !place.lair)
    {
        rows.extend(visit.table().combatant(place.who).map(|it| (it, Some(place))));
    }
    rows.retain(|(it, place)| !(it.life.is_dead() && place.is_some_and(|place| place.lair)));
    if fight.is_none() {
        rows.extend(visit.combatants().map(|it| (it, None)));
        rows.sort_by_key(|(it, _)| it.side != Side::Party);
    }
    html! {
        ol #roster {
            @for (it, place) in rows {
                @let is_active = place.is_some() && place == fight.and_then(|fight| fight.active());
                (row(visit, it, place, is_active, shown.is_some_and(|shown| shown.id == it.id)))
            }
        }
        @if visit.combatants().next().is_none() { p.empty { "Nobody is at the table yet." } }
    }
}

fn row(
    visit: &Visit,
    it: &Combatant,
    place: Option<&Place>,
    is_active: bool,
    is_shown: bool,
) -> Markup {
    let (knows, is_lair) = (visit.knows(it), place.is_some_and(|place| place.lair));
    let name = html! { (it.name) @if is_lair { "'s lair" } };
    html! {
        li.combatant.(it.side.key()).active[is_active].shown[is_shown].out[it.life.is_dead()]
            id={ "row-" (it.id.0) @if is_lair { "-lair" } } aria-current=[is_active.then_some("true")]
            data-reveal[is_active && visit.seat.characters().is_empty()]
        {
            @if visit.is_gm() && is_lair {
                span.tick {}
            } @else if visit.is_gm() {
                label.tick {
                    input type="checkbox" value=(at(it)) aria-label={ "Select " (name) }
                        data-select=(if it.life.is_dead() { "" } else { it.side.key() });
                }
            }
            span.initiative title=[place.map(|_| "Initiative")] {
                @if is_active { (icon(lu::LuChevronRight)) }
                @if let Some(place) = place.filter(|_| knows) { (place.initiative) }
            }
            div.who {
                @if visit.controls(it) {
                    a.name href=(show_url(visit, it)) data-only=[visit.is_gm().then(|| at(it))] data-replace { (name) }
                } @else {
                    span.name { (name) }
                }
                span.unseen { " (" (it.side.key()) ") " }
                @if !is_lair { span.tags { (card::tags(visit, it)) } }
            }
            @if !is_lair {
                (card::health(visit, it))
                span.ac { @if knows { (icon(lu::LuShield)) span.unseen { "AC " } (it.armor_class().total) } }
            }
        }
    }
}
