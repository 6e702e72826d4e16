//! Drawing a draft as groups, lists and cards.

use std::collections::BTreeSet;

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::{ItemType, Kind, Shelves};
use rollwright_rules::words::Word;
use serde_json::Value;

use super::control::Control;
use super::draft::{Draft, TYPED_KEYS, presets};
use super::field_errors::FieldErrors;
use super::inputs;
use super::layout::{Card, List, Part};
use crate::pages::kit::icon;

/// The inside of a draft's form. Folded parts are open around a fault and around `place`.
pub fn render(draft: &Draft, faults: &FieldErrors, place: &str, shelves: Shelves<'_>) -> Markup {
    let parts = draft.layout(shelves);
    let fields = Part::fields(&parts, &draft.fields);
    let mut shown: BTreeSet<&str> = fields.iter().map(|field| field.at.as_str()).collect();
    Part::walk(&parts, &mut |part| {
        if let Part::List(list) = part {
            shown.insert(&list.at);
        }
    });
    let named = |kind: &&Kind| fields.iter().any(|it| it.control == Control::Name(**kind));
    let view = View { draft: &draft.fields, faults, place, shown };
    html! {
        input type="hidden" name="draft" value=(draft.fields.to_string());
        div.entry-top {
            @if draft.kind == Kind::Item { (preset_picker(shelves)) }
            button.small name="do" value="text" { "Edit as text" }
        }
        (view.parts(&parts))
        (view.kept(""))
        @for kind in Kind::ALL.iter().filter(named) {
            datalist id={ (kind) "-names" } {
                @for entry in shelves.entries(*kind) { option value=(entry.name()) {} }
            }
        }
    }
}

fn preset_picker(shelves: Shelves<'_>) -> Markup {
    html! {
        select name="preset" aria-label="Start from a preset" {
            option value="" { "Start from a preset…" }
            @for kind in [ItemType::Weapon, ItemType::Armor, ItemType::Shield, ItemType::Consumable] {
                optgroup label=(kind.label()) {
                    @for name in presets(shelves, kind) { option { (name) } }
                }
            }
        }
    }
}

struct View<'a> {
    draft: &'a Value,
    faults: &'a FieldErrors,
    place: &'a str,
    /// The pointers of the values that have an input or a list.
    shown: BTreeSet<&'a str>,
}

impl View<'_> {
    fn parts(&self, parts: &[Part]) -> Markup {
        html! { div.entry-fields { @for part in parts { (self.part(part)) } } }
    }

    fn part(&self, part: &Part) -> Markup {
        match part {
            Part::Field(field) => match field.control.show(field.value(self.draft)) {
                Some(shown) => inputs::field(
                    field,
                    &shown,
                    self.faults.beside.get(&field.at).map(String::as_str),
                ),
                None => html! {},
            },
            Part::Group { heading, folded: false, parts } => html! {
                section.entry-group {
                    @if !heading.is_empty() { h2 { (heading) } }
                    (self.parts(parts))
                }
            },
            Part::Group { heading, parts, .. } => {
                let count = self.count_set(parts);
                html! {
                    details.entry-fold data-fold={ (first_pointer(parts)) } open[self.needs_a_look(parts)] {
                        summary { (heading) @if count > 0 { " " small { (count) " set" } } }
                        (self.parts(parts))
                    }
                }
            }
            Part::Hint(text) => html! { p.muted { (text) } },
            Part::List(list) => self.list(list),
        }
    }

    fn list(&self, list: &List) -> Markup {
        let add = |index: usize, label: &str| {
            html! { button.small name="do" value={ "add " (list.at) " " (index) } { (label) } }
        };
        html! {
            div.entry-list data-list=(list.at) {
                @if !list.label.is_empty() { h3 { (list.label) } }
                @for (index, card) in list.cards.iter().enumerate() { (self.card(card, index > 0)) }
                @if list.menu.len() == 1 {
                    div.entry-add { (add(0, &format!("Add {}", list.noun))) }
                } @else {
                    details.entry-add {
                        summary.button.small { "Add " (list.noun) "…" }
                        div.row { @for (index, (label, _)) in list.menu.iter().enumerate() { (add(index, label)) } }
                    }
                }
            }
        }
    }

    fn card(&self, card: &Card, can_rise: bool) -> Markup {
        let is_open =
            !card.folded || is_within(self.place, &card.at) || self.needs_a_look(&card.parts);
        html! {
            div.entry-card.fresh[self.place == card.at] {
                details data-fold={ (card.at) " card" } open[is_open] {
                    summary { (card.title) }
                    (self.parts(&card.parts))
                    (self.kept(&card.at))
                }
                div.entry-card-tools {
                    @if can_rise {
                        button.quiet name="do" value={ "raise " (card.at) } aria-label={ "Move " (card.title) " up" }
                            title="Move up" { (icon(lu::LuArrowUp)) }
                    }
                    button.quiet name="do" value={ "remove " (card.at) } aria-label={ "Remove " (card.title) }
                        title="Remove" { (icon(lu::LuX)) }
                }
            }
        }
    }

    /// Names the keys under a pointer that have no input.
    fn kept(&self, at: &str) -> Markup {
        let mut keys = Vec::new();
        self.unshown(at, &mut keys);
        let keys: Vec<_> = keys.iter().map(|key| key[at.len()..].trim_start_matches('/')).collect();
        html! {
            @if !keys.is_empty() {
                p.entry-kept {
                    "Kept as it is: " code { (keys.join(", ").replace('/', ".")) } ". Edit as text to change it."
                }
            }
        }
    }

    fn unshown(&self, at: &str, keys: &mut Vec<String>) {
        let table = self.draft.pointer(at).and_then(Value::as_object);
        for key in table.filter(|_| !self.shown.contains(at)).into_iter().flat_map(|it| it.keys()) {
            let inner = format!("{at}/{key}");
            let from_here = self.shown.range(inner.as_str()..);
            if from_here.take_while(|it| it.starts_with(&inner)).any(|it| is_within(it, &inner)) {
                self.unshown(&inner, keys);
            } else if !TYPED_KEYS.iter().any(|(key, _)| inner[1..] == **key) {
                keys.push(inner);
            }
        }
    }

    fn needs_a_look(&self, parts: &[Part]) -> bool {
        let mut found = false;
        Part::walk(parts, &mut |part| {
            found |= match part {
                Part::Field(field) => self.faults.beside.contains_key(&field.at),
                Part::List(list) => is_within(self.place, &list.at),
                Part::Group { .. } | Part::Hint(_) => false,
            }
        });
        found
    }

    fn count_set(&self, parts: &[Part]) -> usize {
        let count = |part: &Part| match part {
            Part::Field(field) => usize::from(!field.value(self.draft).is_null()),
            Part::List(list) => list.cards.len(),
            Part::Hint(_) => 0,
            Part::Group { parts, .. } => self.count_set(parts),
        };
        parts.iter().map(count).sum()
    }
}

/// What a group is known by from one drawing to the next.
fn first_pointer(parts: &[Part]) -> &str {
    match parts.first() {
        Some(Part::Field(field)) => &field.at,
        Some(Part::List(list)) => &list.at,
        _ => "",
    }
}

/// Whether the pointer `inner` is `outer` or leads through it.
fn is_within(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
