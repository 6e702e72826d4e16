//! The weapons that a character has mastered, and changing them.

use maud::{Markup, html};
use rollwright_rules::content::{Effect, Item, Kind, Shelves};
use rollwright_rules::words::Id;
use rollwright_rules::{Character, Combatant};

use super::name_of;
use crate::pages::control::Control;
use crate::pages::{Visit, kit};

pub(super) fn render(visit: &Visit, it: &Combatant) -> Markup {
    let Some(sheet) = it.character() else { return html! {} };
    let (shelves, choice) = (visit.shelves_of(it), visit.view.mastery_choice(it));
    let can_change = visit.is_gm() || (visit.controls(it) && visit.table().fight().is_none());
    let offered = choice.offers.iter().map(|offer| offer.id.clone());
    html! {
        @if !sheet.masteries.is_empty() || choice.most > 0 {
            section.panel #masteries aria-labelledby="masteries-title" {
                h2.caption #masteries-title {
                    "Weapon masteries" @if choice.most > 0 { ", " (sheet.masteries.len()) " of " (choice.most) }
                }
                ul.lines {
                    @for id in &sheet.masteries {
                        li data-id=(id) {
                            p {
                                span.name { (name_of(shelves, Kind::Item, id)) }
                                @if let Some(mastery) = property(shelves, id) { " " span.tag { (mastery.name) } " " small.muted { (mastery.summary) } }
                            }
                        }
                    }
                }
                @if can_change && choice.most > 0 {
                    // Another list is another form, so that no tick is left over from the last one.
                    details.fold data-id=(sheet.masteries.iter().map(Id::as_str).collect::<Vec<_>>().join(" ")) {
                        summary { "Change masteries" }
                        (kit::form(visit, "stack", Control::Masteries(it.id), html! {
                            (boxes(shelves, sheet, offered))
                            div { button { "Save masteries" } }
                        }))
                    }
                }
            }
        }
    }
}

/// The plain weapons to which the shelves' own edition gives a mastery property.
pub(super) fn all(shelves: Shelves<'_>) -> impl Iterator<Item = Id> {
    let is_plain =
        |it: &Item| it.weapon.as_ref().is_some_and(|it| it.base.is_none() && it.mastery.is_some());
    shelves.all::<Item>().filter(move |it| is_plain(it)).map(|it| Id::new(&it.name))
}

/// A box named `weapon` for each that is offered or held.
pub(super) fn boxes(
    shelves: Shelves<'_>,
    sheet: &Character,
    offered: impl Iterator<Item = Id>,
) -> Markup {
    let weapons: std::collections::BTreeSet<_> = offered.chain(sheet.masteries.clone()).collect();
    html! {
        div.weapons role="group" aria-label="Mastered weapons" {
            @for id in &weapons {
                @let mastery = property(shelves, id);
                label.check title=[mastery.map(|it| &it.summary)] {
                    input type="checkbox" name="weapon" value=(id) checked[sheet.masteries.contains(id)];
                    span { (name_of(shelves, Kind::Item, id)) @if let Some(it) = mastery { " " small.muted { (it.name) } } }
                }
            }
        }
    }
}

fn property<'a>(shelves: Shelves<'a>, weapon: &Id) -> Option<&'a Effect> {
    Some(shelves.mastery_of(shelves.get::<Item>(weapon)?)?)
}
