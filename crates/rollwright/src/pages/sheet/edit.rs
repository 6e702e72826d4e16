//! The form that changes everything that a character sheet stores.

use std::fmt::Display;
use std::sync::Arc;

use axum::Form;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use maud::{Markup, html};
use rollwright_rules::content::{Background, Class, Kind, Race, Shelves, Subclass, Training};
use rollwright_rules::words::{Ability, ArmorKind, Category, Check, Id, Name, Skill, Word};
use rollwright_rules::{Character, ClassLevel, Combatant, Command, Edit, Refusal, Sheet, Test};

use super::changes::{Change, version};
use super::{Draft, action, find_character, masteries, name_of, tools, url};
use crate::app::{Denial, Gm};
use crate::pages::fields::{Fields, field, is_filled};
use crate::pages::reply::FormReply;
use crate::pages::shell::{self, Tab};
use crate::pages::{Visit, edition, kit};

pub(super) async fn page(_: Gm, visit: Visit, Path(id): Path<String>) -> Response {
    match find_character(&visit, &id) {
        Some((it, sheet)) => {
            let title = format!("Edit {}", it.name);
            shell::page(&visit, Tab::Party, &title, form(&visit, it, sheet)).into_response()
        }
        None => shell::not_found(visit).await.into_response(),
    }
}

pub(super) async fn save(
    _: Gm,
    visit: Visit,
    Path(id): Path<String>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let Some((it, old)) = find_character(&visit, &id) else {
        return Denial::from(Refusal::Gone).into();
    };
    let mut draft = Draft::new(&visit, &fields, old.clone());
    let name = draft.name(Some(it.id));
    draft.texts();
    draft.numbers();
    draft.classes();
    draft.training();
    draft.masteries();
    draft.follow_up(old);
    let sheet = match draft.finish() {
        Ok(sheet) => sheet,
        Err(faults) => return FormReply::invalid(faults),
    };
    let renamed = (name != it.name).then_some(Edit::Name(name));
    let edited = (sheet != *old).then(|| Edit::Sheet(Arc::new(sheet)));
    let edits: Vec<_> = renamed.into_iter().chain(edited).collect();
    let now = version(&visit, it);
    let outcome = if edits.is_empty() {
        FormReply::default()
    } else if field(&fields, "version") != now && !is_filled(&fields, "overwrite") {
        FormReply::error("not saved: this sheet was changed somewhere else while you typed.")
            .unless("Save mine over it", "overwrite")
    } else {
        Change::new("edit the sheet", edits).submit(&visit, it, now).await
    };
    outcome.then(url(&visit, it))
}

/// The character with nothing typed over its numbers and no training added by hand.
fn underlying(visit: &Visit, it: &Combatant, sheet: &Character) -> Combatant {
    let (mut plain, mut sheet) = (it.clone(), sheet.clone());
    (sheet.max_hp, sheet.ac, sheet.speed, sheet.training) = (None, None, None, Training::default());
    (plain.sheet, plain.form) = (Sheet::Character(Arc::new(sheet)), None);
    plain.derive(visit.shelves());
    plain
}

fn form(visit: &Visit, it: &Combatant, sheet: &Character) -> Markup {
    let plain = underlying(visit, it, sheet);
    html! {
        form.stack.editing #edit method="post" action=(action(visit, it, "edit")) data-draft {
            input type="hidden" name="version" value=(version(visit, it)) data-pinned;
            header.spread.heading {
                h1 { "Edit " (it.name) }
                div.row { a.button.quiet href=(url(visit, it)) data-discards { "Cancel" } button.primary { "Save" } }
                (kit::error_slot())
            }
            div.halves {
                div.stack { (identity(visit, it, sheet)) (numbers(visit, it, sheet, &plain)) (mastered(visit.shelves_of(it), sheet)) }
                (training(visit, it, sheet, &plain.profile().training))
            }
        }
        form.row method="post" action=(visit.url("/do", &[])) {
            (kit::control(visit, Command::Remove(vec![it.id]))) (kit::hidden("then", "/party"))
            button { "Remove " (it.name) " from the table" }
            span.muted { "Undo brings them back. Spells, gear and feats are changed on the sheet itself." }
        }
    }
}

fn number(label: &str, name: &str, value: Option<impl Display>, usual: impl Display) -> Markup {
    html! {
        label.field {
            span { (label) }
            input name=(name) inputmode="numeric" autocomplete="off" value=[value.map(|it| it.to_string())] placeholder=(usual.to_string());
        }
    }
}

fn identity(visit: &Visit, it: &Combatant, sheet: &Character) -> Markup {
    let shelves = visit.shelves_of(it);
    let backgrounds: Vec<_> = shelves.all::<Background>().collect();
    html! {
        section.panel {
            header.spread { h2 { "Who they are" } (edition::mark_of(visit, it)) }
            div.row.top {
                label.field.grow { span { "Name" } input name="name" value=(it.name) autocomplete="off"; }
                label.field.grow { span { (edition::race(it.edition())) } input name="race" value=(sheet.race) list="races" autocomplete="off"; }
                datalist #races { @for race in shelves.all::<Race>() { option value=(race.name) {} } }
                @if sheet.classes.is_empty() { (number("Level", "level", Some(sheet.level()), 1)) }
                (number("XP", "xp", Some(sheet.xp), 0))
            }
            @if !backgrounds.is_empty() || !sheet.background.is_empty() {
                label.field {
                    span { "Background, which gives its skills and its origin feat" }
                    input name="background" value=(sheet.background) list="backgrounds" autocomplete="off";
                }
                datalist #backgrounds { @for it in backgrounds { option value=(it.name) {} } }
            }
            @for (row, taken) in sheet.classes.iter().enumerate() { (class_row(shelves, row, Some(taken), taken.level)) }
            (class_row(shelves, sheet.classes.len(), None, if sheet.classes.is_empty() { 0 } else { 1 }))
        }
    }
}

/// The GM can tick any weapon, whatever the class allows.
fn mastered(shelves: Shelves<'_>, sheet: &Character) -> Markup {
    html! {
        @if masteries::all(shelves).next().is_some() || !sheet.masteries.is_empty() {
            section.panel {
                (kit::hidden("masteries", "listed"))
                details.fold #mastered {
                    summary { "Weapon masteries" }
                    (masteries::boxes(shelves, sheet, masteries::all(shelves)))
                }
            }
        }
    }
}

/// With no `levels`, the class takes the level of the paper sheet.
fn class_row(shelves: Shelves<'_>, row: usize, taken: Option<&ClassLevel>, levels: u8) -> Markup {
    // What the library has lost, or only another edition has, stays an option, so that saving does
    // not drop it.
    let options = |kind, mut names: Vec<Name>, picked: Option<&Id>| {
        let unlisted = picked.filter(|id| !names.iter().any(|name| id.is_of(name)));
        names.extend(unlisted.map(|id| name_of(shelves, kind, id)));
        html! {
            option value="" { "None" }
            @for name in names { option value=(Id::new(&name)) selected[picked.is_some_and(|id| id.is_of(&name))] { (name) } }
        }
    };
    let classes = shelves.all::<Class>().map(|class| class.name.clone()).collect();
    html! {
        div.row.top {
            label.field.grow {
                span { @if taken.is_some() { "Class" } @else { "Add a class" } }
                select name={ "class-" (row) } { (options(Kind::Class, classes, taken.map(|taken| &taken.class))) }
            }
            @if let Some(taken) = taken {
                @let fitting = shelves.all::<Subclass>().filter(|it| it.class == taken.class);
                label.field.grow {
                    span { "Subclass" }
                    select name={ "subclass-" (row) } { (options(Kind::Subclass, fitting.map(|it| it.name.clone()).collect(), taken.subclass.as_ref())) }
                }
            }
            @if levels > 0 { (number("Levels", &format!("level-{row}"), Some(levels), 1)) }
        }
    }
}

fn numbers(visit: &Visit, it: &Combatant, sheet: &Character, plain: &Combatant) -> Markup {
    let natural = sheet.natural_max_hp(visit.shelves_of(it));
    html! {
        section.panel {
            h2 { "Numbers" }
            div.scores {
                @for &ability in Ability::ALL { (number(ability.short(), ability.key(), Some(sheet.scores[ability]), 10)) }
            }
            label.check { input type="checkbox" name="final"; "Take these as final, with no increase from a level or a feat left to add" }
            div.scores.five {
                (number("Rolled max HP", "rolled-hp", sheet.rolled_hp.map(|_| natural), natural))
                (number("Fixed max HP", "max-hp", sheet.max_hp, plain.profile().base_hp))
                (number("Unarmored AC", "base-ac", sheet.base_ac, 10))
                (number("Fixed AC", "ac", sheet.ac, plain.armor_class().total))
                (number("Speed", "speed", sheet.speed, plain.profile().base_speed))
            }
            p.muted {
                "An empty field follows the class, " (edition::race(it.edition()).to_lowercase()) " and gear. A rolled maximum follows CON and levels, and a fixed one does not. "
                "A fixed AC includes all gear. With every effect counted, the maximum is now "
                b { (it.max_hp()) " HP" } ", the AC " b { (it.armor_class().total) } " and the speed " b { (it.speed().total) " ft" } "."
            }
        }
    }
}

/// A box for training. What a class or a race gives is ticked for good, and not stored.
fn tick(name: &str, word: impl Word, is_added: bool, is_given: bool) -> Markup {
    html! {
        label.check.grow title=[is_given.then_some("From a class, an origin or a feature")] {
            input type="checkbox" name=(name) value=(word.key()) checked[is_added || is_given] disabled[is_given && !is_added];
            (word.label())
        }
    }
}

fn training(visit: &Visit, holder: &Combatant, sheet: &Character, given: &Training) -> Markup {
    let added = &sheet.training;
    let bonus = |key: &str, label: &str, typed: Option<&i32>, now: Test| {
        html! {
            input.bonus name={ "bonus-" (key) } value=[typed] placeholder=(kit::signed(now.bonus.total)) autocomplete="off" aria-label={ "Typed bonus for " (label) };
        }
    };
    // A paper sheet can use everything until something is ticked.
    let is_paper = sheet.classes.is_empty();
    html! {
            section.panel {
                h2 { "Training" }
                p.muted { "Tick what is trained. A bonus typed beside it takes the place of the computed one." }
                fieldset.boxes {
                    legend.caption { "Saving throws" }
                    @for &it in Ability::ALL {
                        div.row { (tick("saves", it, added.saves.contains(it), given.saves.contains(it))) (bonus(it.key(), it.label(), sheet.saves.get(&it), holder.save(it))) }
                    }
                }
                fieldset.boxes {
                    legend.caption { "Skills" }
                    @for &it in Skill::ALL {
                        div.row { (tick("skills", it, added.skills.contains(it), given.skills.contains(it))) (bonus(it.key(), it.label(), sheet.skills.get(&it), holder.check(Check::Skill(it)))) }
                    }
                }
                fieldset.row {
                    legend.caption { "Armor" }
                    @for &it in ArmorKind::ALL { (tick("armor", it, added.armor.contains(it), !is_paper && given.armor.contains(it))) }
                }
                fieldset.row {
                    legend.caption { "Weapons" }
                    @for &it in Category::ALL { (tick("weapons", it, added.categories.contains(it), !is_paper && given.categories.contains(it))) }
                }
                (tools::boxes(visit.shelves_of(holder), sheet, &given.tools))
    @if is_paper { p.muted { "With no armor or weapon ticked, a paper sheet is trained in all of them." } }
            }
        }
}
