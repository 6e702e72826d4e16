//! The members of a mob in its row: a pip with hit points for each, and what lasts on them.

use maud::{Markup, html};
use rollwright_rules::Combatant;
use rollwright_rules::words::Word;

use super::rows::Row;
use crate::pages::focus::show_url;
use crate::pages::kit::at;
use crate::pages::{Visit, card};

/// About how many pips stand side by side on a laptop.
const IN_A_LINE: usize = 6;

/// About how many lines a row's pips take.
pub(super) fn lines(row: &Row<'_>) -> usize {
    if row.is_mob() { row.members.len().div_ceil(IN_A_LINE) } else { 0 }
}

pub(super) fn render(visit: &Visit, row: &Row<'_>, shown: Option<&Combatant>) -> Markup {
    html! {
        div.members-of {
            @for it in &row.members { (pip(visit, it, row.mark(it), shown.is_some_and(|shown| shown.id == it.id))) }
        }
    }
}

/// As in a whole row, its first half is a box of the selection, and the rest opens its panel.
fn pip(visit: &Visit, it: &Combatant, mark: &str, is_shown: bool) -> Markup {
    let (band, knows) = (it.health(), visit.knows(it));
    let is_active = visit.table().active().is_some_and(|active| active.id == it.id);
    let said = if knows { format!("{}/{} HP", it.hp(), it.max_hp()) } else { band.label().into() };
    let figures = html! {
        span.unseen { (it.name) ": " }
        @if knows {
            b { (it.hp()) } span.unseen { "/" (it.max_hp()) " HP" }
            @if it.temp_hp.amount > 0 { span.temp { "+" (it.temp_hp.amount) } }
            progress max=(it.max_hp()) value=(it.hp()) aria-hidden="true" {}
        } @else {
            span.band { (band.label()) }
        }
    };
    html! {
        div.pip.health.(band.key()).acting[is_active].shown[is_shown].out[it.life.is_dead()]
            id={ "pip-" (it.id.0) } title={ (it.name) ": " (said) }
        {
            @if visit.is_gm() {
                label.mark { (checkbox(it)) (mark) }
            } @else {
                span.mark aria-hidden="true" { (mark) }
            }
            @if visit.controls(it) {
                a.left href=(show_url(visit, it)) data-only=[visit.is_gm().then(|| at(it))] data-replace { (figures) }
            } @else {
                span.left { (figures) }
            }
        }
    }
}

/// A combatant's box of the selection.
pub(super) fn checkbox(it: &Combatant) -> Markup {
    html! {
        input type="checkbox" value=(at(it)) aria-label={ "Select " (it.name) }
            data-select=(if it.life.is_dead() { "" } else { it.side.key() });
    }
}

/// Each label of the living once, with the marks of those who have it unless all do.
pub(super) fn each_tag(visit: &Visit, row: &Row<'_>) -> Vec<Markup> {
    let mut held: Vec<(Markup, Vec<&str>)> = Vec::new();
    for it in row.living() {
        for tag in card::each_tag(visit, it) {
            match held.iter_mut().find(|(known, _)| known.0 == tag.0) {
                Some((_, marks)) => marks.push(row.mark(it)),
                None => held.push((tag, vec![row.mark(it)])),
            }
        }
    }
    let marked = |(tag, marks): (Markup, Vec<&str>)| {
        html! { span.held { (tag) @if marks.len() < row.living().count() { " " small { (marks.join(", ")) } } } }
    };
    held.into_iter().map(marked).collect()
}
