//! Cards for what a character has from a book that the library lacks.

use maud::{Markup, html};
use rollwright_rules::content::{Entry, Kind};
use rollwright_rules::words::{Id, Word};
use rollwright_rules::{Character, Combatant};

use super::{action, name_of};
use crate::pages::library::patterns;
use crate::pages::{Visit, kit};

/// Whether a name has no rules behind it.
pub(super) fn is_only_named(visit: &Visit, it: &Combatant, kind: Kind, id: &Id) -> bool {
    let shelves = visit.shelves_of(it);
    shelves
        .entry(kind, id)
        .is_none_or(|entry| entry.is_only_named() && shelves.is_homebrew(kind, id))
}

/// A card each for a race, a background and a subclass that are only names.
pub(super) fn cards(visit: &Visit, it: &Combatant, sheet: &Character) -> Markup {
    let shelves = visit.shelves_of(it);
    let subclasses =
        sheet.classes.iter().filter_map(|taken| Some((Kind::Subclass, taken.subclass.clone()?)));
    let all = [(Kind::Race, Id::new(&sheet.race)), (Kind::Background, Id::new(&sheet.background))]
        .into_iter()
        .chain(subclasses);
    let elder = shelves.lineage(&sheet.race).find(|race| race.name != sheet.race);
    html! {
        @for (kind, id) in all.filter(|(kind, id)| !id.is_empty() && is_only_named(visit, it, *kind, id)) {
            div.own-card data-id=(id) {
                h3.caption.rubric { @if kind == Kind::Race { (sheet.race) } @else { (name_of(shelves, kind, &id)) } }
                p.notes { (shelves.entry(kind, &id).map_or("", Entry::summary)) }
                p.muted {
                    "This " (kind.key()) " is kept by name. "
                    @match elder.filter(|_| kind == Kind::Race) {
                        Some(elder) => { "The table applies the traits of the " (elder.name) ", and no others." }
                        None => "The table applies none of its features.",
                    }
                    @if visit.is_gm() { " Add any below, one at a time." }
                }
                (describing(visit, it, kind, &id))
            }
        }
    }
}

/// The GM's form for the text of something that is only a name, and the ways to give it rules.
pub(super) fn describing(visit: &Visit, it: &Combatant, kind: Kind, id: &Id) -> Markup {
    let entry = visit.shelves_of(it).entry(kind, id);

    html! {
        @if visit.is_gm() && it.character().is_some() && is_only_named(visit, it, kind, id) && (entry.is_some() || kind == Kind::Race) {
            details.fold.describing data-id={ (kind.key()) "-" (id) } {
                summary { "Write its text, or give it rules" span.unseen { ": " (name_of(visit.shelves_of(it), kind, id)) } }
                form.stack method="post" action=(action(visit, it, "describe")) {
                    (kit::hidden("kind", kind.key())) (kit::hidden("entry", id.as_str()))
                    label.field { span { "What it does, in anyone's words" } textarea name="text" rows="3" { (entry.map_or("", Entry::summary)) } }
                    (kit::error_slot())
                    div.row {
                        button.small { "Save the text" }
                        @if matches!(kind, Kind::Feature | Kind::Spell | Kind::Subclass) {
                            a.button.small href=(patterns::list_url(visit, Some(it.id), entry)) { "Fill in a pattern" }
                        }
                        @if matches!(kind, Kind::Feature | Kind::Spell | Kind::Item) {
                            a.button.small href=(visit.url("/import", &[])) { "Paste it from the book" }
                        }
                        @if entry.is_some() {
                            a.button.small href=(visit.url(&format!("/library/{}/{id}/edit", kind.key()), &[])) { "Open its form" }
                        }
                    }
                }
            }
        }
    }
}
