//! Features and traits as text, training, and notes.

use maud::{Markup, html};
use rollwright_rules::content::{Effect, Group, Kind};
use rollwright_rules::words::{Id, Word};
use rollwright_rules::{Character, Combatant, Feature};
use rollwright_script::describe;

use super::{action, change_button, library_field, name_of};
use crate::pages::{Visit, kit, stat_block};

pub(super) fn render(visit: &Visit, it: &Combatant) -> Markup {
    html! {
        @if let Some(block) = it.stat_block() {
            (stat_block::render(&describe::creature(block, visit.shelves())))
        }
        @if let Some(sheet) = it.character() {
            @if !sheet.notes.is_empty() && visit.controls(it) {
                div { h3.caption.rubric { "Notes" } p.notes { (sheet.notes) } }
            }
            @if it.form.is_none() { (features(visit, it, sheet)) }
            (training(visit, it))
            @if visit.is_gm() { (granting(visit, it, sheet)) }
        }
    }
}

fn features(visit: &Visit, it: &Combatant, sheet: &Character) -> Markup {
    let mut groups: Vec<(&str, Vec<&Feature>)> = Vec::new();
    for feature in it.profile().features.iter().filter(|feature| !feature.from.is_empty()) {
        match groups.iter_mut().find(|(from, _)| *from == feature.from) {
            Some((_, group)) => group.push(feature),
            None => groups.push((&feature.from, vec![feature])),
        }
    }
    html! {
        @for (from, group) in groups {
            div {
                h3.caption.rubric { (from) }
                ul.lines {
                    @for feature in group {
                        li data-id=(feature.id) {
                            p.grow {
                                span.name { (feature.effect.name) "." } " "
                                span.muted { (describe::effect(&feature.effect, visit.shelves()).join(" ")) }
                            }
                            @if visit.is_gm() && sheet.features.contains(&feature.id) {
                                (change_button(visit, it, "revoke", &feature.id, "Remove"))
                            }
                        }
                    }
                }
            }
        }
    }
}

fn training(visit: &Visit, it: &Combatant) -> Markup {
    let training = &it.profile().training;
    let armor = training.armor.iter().map(|kind| kind.label().into());
    let categories = training.categories.iter().map(|category| category.label().into());
    let weapons = training.weapons.iter().map(|id| name_of(visit, Kind::Item, id));
    let lists: [(_, Vec<_>); 2] =
        [("Armor", armor.collect()), ("Weapons", categories.chain(weapons).collect())];
    html! {
        div {
            h3.caption.rubric { "Training" }
            ul.lines {
                @for (what, names) in lists {
                    li { p { span.name { (what) "." } " " span.muted { @if names.is_empty() { "None" } (names.join(", ")) } } }
                }
            }
        }
    }
}

fn granting(visit: &Visit, it: &Combatant, sheet: &Character) -> Markup {
    let shelves = visit.shelves();
    let is_new = |effect: &&std::sync::Arc<Effect>| {
        effect.group != Group::Standard && !sheet.features.contains(&Id::new(&effect.name))
    };
    let mut new: Vec<_> = shelves.all::<Effect>().filter(is_new).collect();
    new.sort_by_key(|effect| (effect.group != Group::Feat, effect.group == Group::Trait));
    html! {
        @for lost in sheet.features.iter().filter(|id| shelves.entry(Kind::Feature, id).is_none()) {
            p.notice.spread { (lost.title()) " is not in the library." (change_button(visit, it, "revoke", lost, "Remove it")) }
        }
        form.row.bottom #grant method="post" action=(action(visit, it, "grant")) {
            (library_field("entry", "Add a feat or another feature", new.into_iter().map(|effect| &effect.name)))
            button { "Add" }
            (kit::error_slot())
        }
    }
}
