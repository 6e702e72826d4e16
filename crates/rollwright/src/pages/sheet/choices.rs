//! The choices that a sheet has open, each with the suggested picks filled in.

use maud::{Markup, html};
use rollwright_library::builder::{Choices, Offer, Pending, PickKind};
use rollwright_rules::words::{Ability, Word};
use rollwright_rules::{Character, Combatant};

use super::{action, choices_of};
use crate::pages::{Visit, kit};

pub(super) fn render(visit: &Visit, it: &Combatant, sheet: &Character) -> Markup {
    let open = pending(visit, it);
    html! {
        @if !open.is_empty() {
            div.spread {
                h3 { "Choices to make" }
                @if visit.keeps(it) {
                    button.primary form="do" formaction=(action(visit, it, "complete")) { "Take every suggestion" }
                } @else {
                    span.muted { "The GM enters these." }
                }
            }
        }
        @for choice in &open {
            // A new count is a new form, so that no tick is left over from the last one.
            div.choice id={ "choice-" (choice.key) "-" (choice.count) } role="group" aria-label=(choice.title) {
                p { span.name { (choice.title) } " " span.muted { (choice.from) " · " (asked(choice)) } }
                @if visit.keeps(it) { (forms(visit, it, sheet, choice)) } @else { (reading(choice)) }
            }
        }
    }
}

pub(super) fn pending(visit: &Visit, it: &Combatant) -> Vec<Pending> {
    choices_of(visit, it).map(Choices::pending).unwrap_or_default()
}

/// The class's whole list, while there is room to prepare more of it.
pub(super) fn to_prepare(visit: &Visit, it: &Combatant) -> Markup {
    let open = pending(visit, it).into_iter().filter(|choice| choice.kind == PickKind::Prepared);
    html! {
        @for (choice, sheet) in open.filter_map(|choice| Some((choice, it.character()?))) {
            details.fold.choice id={ "prepare-" (choice.key) } {
                summary { "Prepare " (choice.count) " more as a " (choice.from.to_lowercase()) }
                div data-id=(choice.count) { (forms(visit, it, sheet, &choice)) }
            }
        }
    }
}

fn asked(choice: &Pending) -> String {
    match (choice.kind, choice.count) {
        (PickKind::Granted, _) => "all of these".to_owned(),
        (PickKind::Scores, 1) => "1 point".to_owned(),
        (PickKind::Scores, count) => format!("{count} points"),
        (_, count) => format!("pick {count}"),
    }
}

/// The options for a player, who tells the GM what to enter.
fn reading(choice: &Pending) -> Markup {
    html! { div.offers tabindex="0" { @for offer in &choice.offers { div { (described(offer)) } } } }
}

fn forms(visit: &Visit, it: &Combatant, sheet: &Character, choice: &Pending) -> Markup {
    let form = |fields: Markup, does: &str| {
        html! {
            form.stack method="post" action=(action(visit, it, "pick")) {
                (kit::hidden("choice", choice.key.as_str())) (fields) (kit::error_slot())
                div { button { (does) } }
            }
        }
    };
    let ability = |offer: &Offer| {
        Ability::read(offer.id.as_str()).ok().filter(|_| choice.kind == PickKind::Scores)
    };
    let mut others: Vec<_> =
        choice.offers.iter().filter(|offer| ability(offer).is_none()).collect();
    others.sort_by_key(|offer| !choice.suggested.contains(&offer.id));
    html! {
        @if choice.kind == PickKind::Scores {
            (form(html! {
                div.scores {
                    @for (offer, ability) in choice.offers.iter().filter_map(|offer| Some((offer, ability(offer)?))) {
                        @let suggested = choice.suggested.iter().filter(|id| **id == offer.id).count();
                        label.field {
                            span { (ability.short()) " " (sheet.scores[ability]) }
                            select name="raise" {
                                @for points in 0..=usize::from(choice.count) {
                                    option value={ (offer.id) ":" (points) } selected[points == suggested] { "+" (points) }
                                }
                            }
                        }
                    }
                }
            }, "Raise the scores"))
            @if visit.is_gm() {
                div { button.quiet form="do" formaction=(action(visit, it, "final")) { "The scores include every increase already" } }
            }
            @if !others.is_empty() {
                details.fold { summary { "Or take a feat for two points" } (form(offers(choice, &others, true), "Take the feat")) }
            }
        } @else {
            (form(offers(choice, &others, choice.count == 1), "Take the picks"))
        }
    }
}

fn offers(choice: &Pending, offers: &[&Offer], is_single: bool) -> Markup {
    html! {
        div.offers {
            @for offer in offers {
                label.check {
                    input type=(if is_single { "radio" } else { "checkbox" }) name="pick" value=(offer.id) checked[choice.suggested.contains(&offer.id)];
                    span { (described(offer)) }
                }
            }
        }
    }
}

fn described(offer: &Offer) -> Markup {
    html! {
        span.name { (offer.name) } " "
        span.muted { @if let Some(level @ 1..) = offer.spell_level { "Level " (level) ". " } (offer.summary) }
    }
}
