//! Fields for what real dice came to. Each says whether it takes faces or a total, and how many.

use maud::{Markup, html};
use rollwright_rules::Outcome;
use rollwright_rules::words::{DamageType, Word};

/// How an attack roll can be called.
pub(super) const OF_ATTACKS: &[(Outcome, &str)] =
    &[(Outcome::Hit, "Hit"), (Outcome::Critical, "Critical"), (Outcome::Miss, "Miss")];
/// How a save or a check can be called.
pub(super) const OF_SAVES: &[(Outcome, &str)] =
    &[(Outcome::Success, "Saved"), (Outcome::Failure, "Failed")];

/// What a field for the faces of some dice is called: `d20 face`, `2d6 faces`.
pub(super) fn faces_label(count: usize, sides: u16) -> String {
    if count > 1 { format!("{count}d{sides} faces") } else { format!("d{sides} face") }
}

/// The field for the faces of one size of die.
pub(super) fn faces(id: Option<&str>, count: usize, sides: u16, value: &str) -> Markup {
    html! {
        label.field.result {
            span { (faces_label(count, sides)) }
            input id=[id] name={ "d" (sides) } value=(value) autocomplete="off" inputmode="decimal" data-digits
                placeholder=[(count > 1).then_some("3, 5")];
        }
    }
}

/// The field for a number that is called: `total`, `healing` or `dc`.
pub(super) fn total(name: &str, label: &str) -> Markup {
    html! { label.field.result { span { (label) } input name=(name) autocomplete="off" inputmode="decimal" data-digits; } }
}

/// The field for called damage, which takes types after its numbers.
pub(super) fn damage(label: &str) -> Markup {
    html! {
        label.field.result.wide title="A number, or several with their types: 11 slashing + 4 fire" {
            span { (label) } input name="damage" autocomplete="off" data-digits;
        }
    }
}

/// The type of any damage that is typed without one.
pub(super) fn damage_type() -> Markup {
    let kinds = DamageType::ALL.iter().map(|kind| (kind.key(), kind.label()));
    select("kind", "Type", [("", "No type")].into_iter().chain(kinds), "")
}

/// A called outcome, or none.
pub(super) fn outcome(outcomes: &[(Outcome, &'static str)]) -> Markup {
    let outcomes = outcomes.iter().map(|(outcome, label)| (outcome.key(), *label));
    select("outcome", "Outcome", [("", "By the roll")].into_iter().chain(outcomes), "")
}

/// A button for each outcome that can be called, except the one that `stands`.
pub(super) fn outcome_buttons(outcomes: &[(Outcome, &str)], stands: Option<Outcome>) -> Markup {
    let others = outcomes.iter().filter(|(outcome, _)| Some(*outcome) != stands);
    html! { @for (outcome, label) in others { button name="outcome" value=(outcome.key()) { (label) } } }
}

/// A labelled list of values, each with its text.
pub(super) fn select(
    name: &str,
    label: &str,
    options: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    chosen: &str,
) -> Markup {
    html! {
        label.field {
            span { (label) }
            select name=(name) {
                @for (value, text) in options {
                    option value=(value.as_ref()) selected[value.as_ref() == chosen] { (text.as_ref()) }
                }
            }
        }
    }
}

/// A box with its words.
pub(super) fn tick(name: &str, value: &str, label: &str, is_ticked: bool) -> Markup {
    html! { label.check { input type="checkbox" name=(name) value=(value) checked[is_ticked]; (label) } }
}
