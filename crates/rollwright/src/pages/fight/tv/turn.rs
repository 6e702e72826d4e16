//! Who acts, and who comes after.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::words::Word;
use rollwright_rules::{Fight, Stage};

use super::super::rows::{self, Row};
use super::{headline, sides};
use crate::pages::kit::icon;
use crate::pages::{Visit, card, token};

/// How many turns to come are drawn. A narrow line shows fewer.
const AHEAD: usize = 6;

pub(super) fn render(visit: &Visit, fight: &Fight) -> Markup {
    let place = fight.active();
    let active = place.and_then(|place| visit.table().combatant(place.who));
    let is_lair = place.is_some_and(|place| place.lair);
    html! {
        section #now.(active.map_or("neutral", |it| it.side.key())) aria-label="The turn" {
            div.acting aria-live="polite" {
                @match active {
                    Some(it) => (token::render(visit, it)),
                    None => span.token.neutral { (icon(lu::LuDrama)) },
                }
                div.grow {
                    p.caption { "Round " (fight.round) }
                    @match active {
                        Some(it) if is_lair => (headline(&format!("{}'s lair", it.name))),
                        Some(it) => {
                            (headline(&it.name))
                            p.state { (card::health(visit, it)) (sides::few(sides::tags(visit, it), 3)) }
                        }
                        None => (headline("The GM's turn")),
                    }
                }
            }
            ol #coming aria-label="Turns to come" {
                @for (index, row) in coming(visit, fight).iter().take(AHEAD).enumerate() {
                    li {
                        @if index == 0 { span.caption { "Next" } " " }
                        (token::render(visit, row.first())) span.name { (row.name()) }
                    }
                }
            }
        }
    }
}

/// The living in the order of their next turns, each once. A mob's turns count as one.
fn coming<'a>(visit: &'a Visit, fight: &Fight) -> Vec<Row<'a>> {
    let acting = rows::active(visit);
    // The turn of someone unseen has no true place in the order, so only the stages tell.
    let is_unseen = fight.active().is_none_or(|place| visit.table().combatant(place.who).is_none());
    let is_open =
        |index: usize| (is_unseen || index > fight.turn) && fight.stage(index) != Stage::Ended;
    let this_round = fight.order.iter().enumerate().filter(|(index, _)| is_open(*index));
    let places = this_round.map(|(_, place)| place).chain(fight.next_order());
    let mut coming: Vec<Row<'a>> = Vec::new();
    for it in
        places.filter(|place| !place.lair).filter_map(|place| visit.table().combatant(place.who))
    {
        if it.life.is_dead() || acting.iter().chain(&coming).any(|row| row.holds(it)) {
            continue;
        }
        match coming.last_mut().filter(|row| row.takes(visit, it)) {
            Some(row) => row.members.push(it),
            None => coming.push(Row { members: vec![it], index: None, is_lair: false }),
        }
    }
    coming
}
