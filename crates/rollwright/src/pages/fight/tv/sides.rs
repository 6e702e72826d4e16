//! The party and those it faces: a card for each combatant or mob, in as many columns as they need.

use maud::{Markup, html};
use rollwright_rules::words::{Side, Word};
use rollwright_rules::{Combatant, Health};

use super::super::pips;
use super::super::rows::{self, Row};
use crate::pages::{Visit, card, edition, token};

/// The cells that one, two, three and four columns hold. A mob takes two.
const CELLS: [usize; 4] = [6, 12, 18, 28];
/// Up to this many stand as portraits in the whole width.
const PORTRAITS: usize = 7;
/// The largest mob whose members each have a pip, by the same columns. A larger one is counted.
const PIPS: [usize; 4] = [20, 14, 12, 10];

pub(super) fn render(visit: &Visit) -> Markup {
    let (party, mut others): (Vec<_>, Vec<_>) =
        rows::by_kind(visit).into_iter().partition(|row| row.first().side == Side::Party);
    // Once the fight is over, the defeated give their room back to the party.
    others.retain(|row| visit.table().fight().is_some() || !row.is_dead());
    let most_portraits =
        if party.is_empty() || others.is_empty() { PORTRAITS } else { PORTRAITS / 2 };
    let are_foes = |side| others.iter().any(|row| row.first().side == side);
    let title = match (are_foes(Side::Foes), are_foes(Side::Neutral)) {
        (true, true) => "Foes and others",
        (true, false) => "Foes",
        _ => "Others",
    };
    html! {
        div #sides {
            (side(visit, "allies", "The party", party, most_portraits))
            (side(visit, "others", title, others, most_portraits))
        }
    }
}

fn side(
    visit: &Visit,
    id: &str,
    title: &str,
    mut rows: Vec<Row<'_>>,
    most_portraits: usize,
) -> Markup {
    let portraits = rows.len() <= most_portraits && !rows.iter().any(Row::is_mob);
    let cells =
        |rows: &[Row<'_>]| rows.iter().map(|row| 1 + usize::from(row.is_mob())).sum::<usize>();
    // Where there is no room for all, the fallen give way first.
    let mut left_out = 0;
    while cells(&rows) > CELLS[CELLS.len() - 1] {
        let fallen = rows.iter().rposition(|row| row.is_dead());
        left_out += rows.remove(fallen.unwrap_or(rows.len() - 1)).members.len();
    }
    let crowding = CELLS.iter().take_while(|most| cells(&rows) > **most).count();
    let most_tags = if portraits { 4 } else { 3_usize.saturating_sub(crowding).max(1) };
    html! {
        @if !rows.is_empty() {
            section.portraits[portraits] id=(id) data-columns=(crowding + 1) {
                h2.caption { (title) @if left_out > 0 { ", and " (left_out) " more" } }
                ul.cards { @for row in &rows { (plate(visit, row, most_tags, PIPS[crowding])) } }
            }
        }
    }
}

fn plate(visit: &Visit, row: &Row<'_>, most_tags: usize, most_pips: usize) -> Markup {
    let (first, active) = (row.first(), visit.table().active());
    let is_active = active.is_some_and(|it| row.holds(it));
    let shown = row.living().next().unwrap_or(first);
    html! {
        li.(first.side.key()).mob[row.is_mob()].active[is_active].out[row.is_dead()]
            data-id=(first.id.0) aria-current=[is_active.then_some("true")]
        {
            div.plate {
                (token::render(visit, shown))
                span.name { (row.name()) } " "
                @if row.is_mob() {
                    span.hp { b { (row.standing()) } " of " (row.members.len()) }
                    p.state { (few(pips::each_tag(visit, row), most_tags)) }
                    (members(visit, row, most_pips))
                } @else {
                    (single(visit, first, most_tags))
                }
            }
        }
    }
}

fn single(visit: &Visit, it: &Combatant, most_tags: usize) -> Markup {
    let (band, knows) = (it.health(), visit.knows(it));
    let (left, most) = if knows { (it.hp(), it.max_hp()) } else { (thirds(band), 3) };
    html! {
        @if knows {
            span.hp {
                b { (it.hp()) } "/" (it.max_hp())
                @if it.temp_hp.amount > 0 { " " span.temp { "+" (it.temp_hp.amount) } }
                span.unseen { " HP" }
            }
        }
        p.state {
            @if !knows { span.band.(band.key()) { (band.label()) } " " }
            (few(tags(visit, it), most_tags))
        }
        progress.(band.key()).thirds[!knows] max=(most) value=(left) aria-hidden="true" {}
    }
}

/// How full a band's gauge is.
fn thirds(band: Health) -> i32 {
    match band {
        Health::Unhurt => 3,
        Health::Hurt => 2,
        Health::Bloodied => 1,
        _ => 0,
    }
}

fn members(visit: &Visit, row: &Row<'_>, most_pips: usize) -> Markup {
    let is_active =
        |it: &Combatant| visit.table().active().is_some_and(|active| active.id == it.id);
    html! {
        div.ranks {
            @if row.members.len() <= most_pips {
                @for it in &row.members {
                    span.rank.(it.health().key()).acting[is_active(it)] {
                        (row.mark(it)) span.unseen { ": " (it.health().label()) }
                        progress.thirds max="3" value=(thirds(it.health())) aria-hidden="true" {}
                    }
                }
            } @else {
                @for band in Health::ALL {
                    @let count = row.members.iter().filter(|it| it.health() == *band).count();
                    @if count > 0 { span.band.(band.key()) { (count) " " (band.label()) } " " }
                }
            }
        }
    }
}

/// What lasts on a combatant. Its edition is of no interest to the room.
pub(super) fn tags(visit: &Visit, it: &Combatant) -> Vec<Markup> {
    let mark = edition::mark_of(visit, it);
    card::each_tag(visit, it).filter(|tag| tag.0 != mark.0).collect()
}

/// The first tags, and how many more there are.
pub(super) fn few(tags: Vec<Markup>, most: usize) -> Markup {
    html! {
        @for tag in tags.iter().take(most) { (tag) " " }
        @if tags.len() > most { span.more { "+" (tags.len() - most) } }
    }
}
