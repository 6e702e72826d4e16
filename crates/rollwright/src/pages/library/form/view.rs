//! Drawing a draft as groups, lists and cards.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_library::rule_text;
use rollwright_rules::content::{ItemType, Kind, Shelves};
use rollwright_rules::words::Word;
use serde_json::Value;

use super::control::Control;
use super::draft::{Draft, presets};
use super::field_errors::FieldErrors;
use super::inputs;
use super::parts::{Card, List, Part};
use crate::pages::kit::icon;

/// The inside of a draft's form. Folded parts are open around a fault and around `place`.
pub fn render(draft: &Draft, faults: &FieldErrors, place: &str, shelves: Shelves<'_>) -> Markup {
    let parts = draft.layout(shelves);
    let fields = Part::fields(&parts, &draft.fields);
    let named = |kind: &&Kind| fields.iter().any(|it| it.control == Control::Name(**kind));
    let view = View { draft: &draft.fields, faults, place };
    html! {
        input type="hidden" name="draft" value=(draft.fields.to_string());
        div.entry-top {
            @if draft.kind == Kind::Item { (preset_picker(shelves)) }
            button.small name="do" value="text" { "Edit as text" }
        }
        (view.parts(&parts))
        @for kind in Kind::ALL.iter().filter(named) {
            datalist id={ (kind) "-names" } {
                @for entry in shelves.entries(*kind).filter(|it| !rule_text::is_private_chip(it, shelves)) { option value=(entry.name()) {} }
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
                None => {
                    html! { p.entry-kept { (field.label) " is kept as it is. Edit as text to change it." } }
                }
            },
            Part::Group { heading, open: None, parts } => html! {
                section.entry-group {
                    @if !heading.is_empty() { h2 { (heading) } }
                    (self.parts(parts))
                }
            },
            Part::Group { heading, open: Some(open), parts } => {
                let count = self.count_set(parts);
                html! {
                    details.entry-fold data-fold={ (first_pointer(parts)) " " (heading) } open[*open || self.needs_a_look(parts)] {
                        summary { (heading) @if count > 0 { " " small { (count) " set" } } }
                        (self.parts(parts))
                    }
                }
            }
            Part::Hint(text) => html! { p.muted { (inputs::hint(text)) } },
            Part::More(at) => {
                html! { div.entry-more { button.small.quiet name="do" value={ "more " (at) } { "More fields…" } } }
            }
            Part::List(list) => self.list(list),
        }
    }

    fn list(&self, list: &List) -> Markup {
        let add = |index: usize, label: &str| {
            html! { button.small name="do" value={ "add " (list.at) " " (index) } { (label) } }
        };
        let options = list.menu.iter().enumerate();
        html! {
            div.entry-list data-list=(list.at) {
                @if !list.label.is_empty() { h3 { (list.label) } }
                @for (index, card) in list.cards.iter().enumerate() { (self.card(card, index > 0)) }
                @if list.menu.len() == 1 {
                    @if !list.is_single || list.cards.is_empty() { div.entry-add { (add(0, &format!("Add {}", list.noun))) } }
                } @else {
                    details.entry-add {
                        summary.button.small { "Add " (list.noun) "…" }
                        div.row {
                            @for (index, (label, _)) in options.clone().take(list.buttons) { (add(index, label)) }
                            @if list.menu.len() > list.buttons {
                                select data-adds=(list.at) aria-label={ "Add " (list.noun) " of another kind" } {
                                    option value="" { "Another kind…" }
                                    @for (index, (label, _)) in options.skip(list.buttons) { option value=(index) { (label) } }
                                }
                            }
                        }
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

    fn needs_a_look(&self, parts: &[Part]) -> bool {
        let mut found = false;
        Part::walk(parts, &mut |part| {
            found |= match part {
                Part::Field(field) => self.faults.beside.contains_key(&field.at),
                Part::List(list) => is_within(self.place, &list.at),
                Part::Group { .. } | Part::Hint(_) | Part::More(_) => false,
            }
        });
        found
    }

    fn count_set(&self, parts: &[Part]) -> usize {
        let count = |part: &Part| match part {
            Part::Field(field) => usize::from(!field.value(self.draft).is_null()),
            Part::List(list) => list.cards.len(),
            Part::Hint(_) | Part::More(_) => 0,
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
        Some(Part::Group { parts, .. }) => first_pointer(parts),
        Some(Part::More(at)) => at,
        _ => "",
    }
}

/// Whether the pointer `inner` is `outer` or leads through it.
fn is_within(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
