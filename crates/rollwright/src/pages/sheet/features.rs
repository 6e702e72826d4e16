//! Features and traits as text, training, and notes.

use maud::{Markup, html};
use rollwright_rules::content::{Background, Effect, Group, Kind};
use rollwright_rules::words::{Id, Word};
use rollwright_rules::{Character, Combatant, Feature};
use rollwright_script::describe;

use super::{action, change_button, name_of, own_books};
use crate::pages::library::patterns;
use crate::pages::{Visit, edition, kit, lookup, own_entries, stat_block};

pub(super) fn render(visit: &Visit, it: &Combatant) -> Markup {
    html! {
        @if let Some(block) = it.stat_block() {
            (stat_block::of_creature(visit.shelves(), block))
        }
        @if let Some(sheet) = it.character() {
            (background(visit, it, sheet))
            (own_books::cards(visit, it, sheet))
            @if visit.is_gm() { (granting(visit, it, sheet)) }
            @if it.form.is_none() { (features(visit, it, sheet)) }
            (training(visit, it))
        }
    }
}

fn background(visit: &Visit, it: &Combatant, sheet: &Character) -> Markup {
    let shelves = visit.shelves_of(it);
    let Some(known) = shelves.get::<Background>(&Id::new(&sheet.background)) else {
        return html! {};
    };
    let skills = known.skills.iter().map(|skill| skill.label().to_owned());
    let feat = known.feat.iter().map(|id| name_of(shelves, Kind::Feature, id).to_string());
    let tool = Some(known.tool.clone()).filter(|tool| !tool.is_empty());
    let gives: Vec<_> = skills.chain(tool).chain(feat).collect();
    html! {
        div #background {
            h3.caption.rubric { "Background" }
            p {
                span.name { (known.name) "." } " "
                span.muted { (known.summary) @if !gives.is_empty() { " Gives " (gives.join(", ")) "." } }
            }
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
    let does = |feature: &Feature| {
        let (effect, shelves) = (&feature.effect, visit.shelves_of(it));
        describe::feature_text(effect, shelves)
            .unwrap_or_else(|| describe::effect(effect, shelves).join(" "))
    };
    let is_by_name = |feature: &Feature| {
        sheet.features.contains(&feature.id)
            && own_books::is_only_named(visit, it, Kind::Feature, &feature.id)
    };
    html! {
        @for (from, group) in groups {
            div {
                h3.caption.rubric { (from) }
                ul.lines {
                    @for feature in group {
                        li data-id=(feature.id) {
                            div.grow {
                                p {
                                    span.name { (feature.effect.name) "." }
                                    @if sheet.features.contains(&feature.id) { (edition::mark_borrowed(visit.shelves_of(it), Kind::Feature, &feature.id)) }
                                    @if it.counters.iter().any(|counter| feature.id.is_of(&counter.name)) { " " (kit::pips(it.uses(&feature.id))) }
                                    " "
                                    span.muted.notes { (does(feature)) }
                                    @if is_by_name(feature) { " " span.tag { "Kept by name" } }
                                }
                                @if !feature.effect.description.is_empty() {
                                    details { summary { "Full text" } p.notes { (feature.effect.description) } }
                                }
                                @if is_by_name(feature) { (own_books::describing(visit, it, Kind::Feature, &feature.id)) }
                            }
                            @if visit.is_gm() && sheet.features.contains(&feature.id) {
                                @if let Some(entry) = visit.table().homebrew().entry(Kind::Feature, &feature.id).filter(|it| it.made_from().is_some()) {
                                    (patterns::link(visit, Some(it.id), entry))
                                }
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
    let weapons = training.weapons.iter().map(|id| name_of(visit.shelves_of(it), Kind::Item, id));
    let martial = training.martial_with.iter().map(|it| format!("Martial ({})", it.key()).into());
    let tools = training.tools.iter().map(|id| name_of(visit.shelves_of(it), Kind::Item, id));
    let lists: [(_, Vec<_>); 3] = [
        ("Armor", armor.collect()),
        ("Weapons", categories.chain(martial).chain(weapons).collect()),
        ("Tools", tools.collect()),
    ];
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
    let shelves = visit.shelves_of(it);
    let is_new = |effect: &&std::sync::Arc<Effect>| {
        !matches!(effect.group, Group::Standard | Group::Mastery)
            && !sheet.features.contains(&Id::new(&effect.name))
    };
    let mut new: Vec<_> = shelves.all::<Effect>().filter(is_new).collect();
    new.sort_by_key(|effect| {
        (
            !matches!(effect.group, Group::Feat | Group::Origin | Group::Boon),
            effect.group == Group::Trait,
        )
    });
    html! {
        @for lost in sheet.features.iter().filter(|id| shelves.entry(Kind::Feature, id).is_none()) {
            p.notice.spread { (lost.title()) " is not in the library." (change_button(visit, it, "revoke", lost, "Remove it")) }
        }
        form.stack #grant method="post" action=(action(visit, it, "grant")) {
            div.row.bottom {
                (kit::library_field("entry", "Add a feat or a feature, from any book", &lookup::suggest_url(visit, shelves, Kind::Feature), new.into_iter().map(|effect| &effect.name)))
                (own_entries::counter_fields(None))
                button { "Add" }
            }
            (own_entries::text_field(html! {
                a href=(patterns::list_url(visit, Some(it.id), None)) { "Or fill in a pattern, and the table plays it" }
            }))
            (kit::error_slot())
        }
    }
}
