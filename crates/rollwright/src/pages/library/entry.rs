//! One entry: its stat block, how much of it the table plays, and what can be done with it.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::Command;
use rollwright_rules::content::{Automation, Entry, Node, Shelves};
use rollwright_rules::words::{Side, Word};
use rollwright_script::describe::{self, Description};

use super::address::{self, key};
use crate::official::Subject;
use crate::pages::control::Control;
use crate::pages::kit::{self, icon};
use crate::pages::{Visit, edition, official, stat_block};

pub(super) fn render(visit: &Visit, shelves: Shelves<'_>, entry: &Entry) -> Markup {
    let own = shelves.for_edition(edition::of_entry(shelves, entry));
    let mut description = describe::entry(entry, own);
    let automation = automation(own.automation(entry), &description);
    description.notes.clear();
    html! {
        div.library-tools {
            @match entry {
                Entry::Creature(_) => (add_form(visit, shelves, entry)),
                Entry::Item(_) => (give_form(visit, entry)),
                _ => {}
            }
            (changes(visit, shelves, entry))
        }
        (outdated(visit, entry))
        (stat_block::render(&description))
        @if !is_inert(entry) { (automation) }
        @if !matches!(entry, Entry::Encounter(_)) { (official::fold(visit, shelves, Subject::Entry(entry))) }
    }
}

/// Who still has the entry as it was, and the button that brings them up to date.
fn outdated(visit: &Visit, entry: &Entry) -> Markup {
    let everyone = visit.combatants();
    let behind: Vec<_> = everyone.filter(|it| it.is_behind(visit.shelves(), entry)).collect();
    let names: Vec<_> = behind.iter().map(|it| it.name.as_str()).collect();
    let who = behind.iter().map(|it| it.id).collect();
    let update = Command::Update { who, entry: Some((entry.kind(), entry.id())) };
    html! {
        @if !behind.is_empty() {
            div.notice.warning.library-outdated role="status" {
                p { "Still as it was before the change: " b { (names.join(", ")) } ". An update keeps wounds, spent uses and time left." }
                (kit::button(visit, update, "Bring up to date").class("primary"))
            }
        }
    }
}

/// Whether an entry has no rule to automate, as a rope or a trait that is only a summary.
fn is_inert(entry: &Entry) -> bool {
    let is_plain = match entry {
        Entry::Item(it) => {
            it.weapon.is_none() && it.armor.is_none() && it.ac_bonus() == 0 && it.heals.is_empty()
        }
        Entry::Feature(it) | Entry::Condition(it) => {
            it.conditions.is_empty()
                && it.weapons.is_empty()
                && it.spells.is_empty()
                && it.innate.is_empty()
        }
        _ => matches!(entry, Entry::Encounter(_) | Entry::Day(_)),
    };
    let mut has_parts = false;
    entry.walk(&mut |node| has_parts |= !matches!(node, Node::Effect(_)));
    is_plain && !has_parts
}

fn automation(automation: Automation, description: &Description) -> Markup {
    let (title, meaning) = match automation {
        Automation::Full => (
            "Fully automated",
            "The table applies every roll and number. Its summaries are for you to judge.",
        ),
        Automation::Partial => {
            ("Partly automated", "The table applies its rolls and numbers, and leaves this to you:")
        }
        _ if description.notes.is_empty() => ("Manual", "You run it from its summary."),
        _ => ("Manual", "The table leaves this to you:"),
    };
    html! {
        section.library-automation aria-label="Automation" {
            p { b { (title) "." } " " (meaning) }
            @if !description.notes.is_empty() { (stat_block::notes(description)) }
        }
    }
}

fn count() -> Markup {
    html! { input.number type="number" name="count" min="1" placeholder="1" aria-label="How many"; }
}

fn add_form(visit: &Visit, shelves: Shelves<'_>, entry: &Entry) -> Markup {
    let fields = html! {
        (kit::hidden("creature", entry.id().as_str()))
        (kit::hidden("edition", edition::of_entry(shelves, entry).key()))
        (count())
        button.primary { "Add to the table" }
        (kit::sides(Side::Foes))
        label.check { input type="checkbox" name="hidden"; "Hidden" }
    };
    kit::form(visit, "row", Control::Add, fields)
}

fn give_form(visit: &Visit, entry: &Entry) -> Markup {
    let mut everyone: Vec<_> = visit.combatants().collect();
    everyone.sort_by_key(|it| it.side);
    if everyone.is_empty() {
        return html! {
            p.muted { "To give it to someone, first " a href=(visit.url("/party", &[])) { "add a character" } "." }
        };
    }
    let fields = html! {
        (kit::hidden("item", entry.id().as_str()))
        (count())
        button.primary { "Give to" }
        select name="who" aria-label="Who gets it" {
            @for it in everyone { option value=(kit::at(it)) { (it.name) } }
        }
    };
    kit::form(visit, "row", Control::Give, fields)
}

fn changes(visit: &Visit, shelves: Shelves<'_>, entry: &Entry) -> Markup {
    let (kind, id) = (entry.kind(), entry.id());
    let link = |verb: &str| address::url(visit, shelves, entry, &format!("/{verb}"));
    let replaces = shelves.built_in(kind, &id).is_some();
    let is_homebrew = shelves.is_homebrew(kind, &id);
    let then =
        if replaces { format!("/library/{}", key(entry)) } else { format!("/library?kind={kind}") };
    let delete = Command::DeleteEntry { kind, id };
    let of = edition::of_entry(shelves, entry);
    html! {
        div.row {
            (edition::mark(visit, of))
            @if !is_inert(entry) {
                span.tag { "Automation: " (shelves.for_edition(of).automation(entry)) }
            }
            (super::patterns::link(visit, None, entry))
            a.button href=(link("edit")) { (icon(lu::LuPencil)) "Edit" }
            a.button href=(link("copy")) { (icon(lu::LuCopy)) "Copy" }
            @if is_homebrew {
                form method="post" action=(visit.url("/do", &[])) {
                    (kit::control(visit, delete))
                    (kit::hidden("then", &then))
                    @if replaces {
                        button data-confirm={ "Discard your " (entry.name()) " and restore the built-in one?" } { (icon(lu::LuRotateCcw)) "Restore built-in" }
                    } @else {
                        button data-confirm={ "Delete " (entry.name()) "?" } { (icon(lu::LuTrash2)) "Delete" }
                    }
                }
            }
        }
    }
}
