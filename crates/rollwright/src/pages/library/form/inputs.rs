//! Drawing one field of a form.

use maud::{Markup, html};
use rollwright_rules::words::{Ability, DamageType, Word};

use super::control::{ADDS_MODIFIER, Choices, Control, REVIVES, choices};
use super::parts::{Field, Width};

/// More boxes than this are folded away under the ones that are ticked.
const OPEN_PICKS: usize = 9;

/// A field with its label. `shown` is what its inputs hold.
pub fn field(field: &Field, shown: &[String], fault: Option<&str>) -> Markup {
    let input = Input { field, fault: fault.map(|_| format!("fault{}", field.at)) };
    let first = shown.first().map_or("", String::as_str);
    let (label, has) = (&field.label, |value: &str| shown.iter().any(|it| it == value));
    let inputs = match &field.control {
        Control::Flag | Control::Member(_) => input.tick("on", label, has("on")),
        Control::Picks(choices) => input.picks(choices, shown),
        Control::Scores => html! {
            fieldset.score-inputs {
                legend { (label) }
                @for (ability, score) in Ability::ALL.iter().zip(shown) {
                    label { span { (ability.short()) } (input.line(score, None)) }
                }
            }
        },
        Control::Damage => html! {
            fieldset.damage-terms {
                legend { (label) }
                @for (index, term) in shown.chunks_exact(2).enumerate() {
                    div {
                        (input.line(&term[0], Some(&format!("{label} dice {}", index + 1))))
                        select name=(field.at) aria-label={ (label) " type " (index + 1) } {
                            (options("Type", &choices::<DamageType>(), &term[1]))
                        }
                    }
                }
            }
        },
        Control::Healing => html! {
            label { span { (label) } (input.line(first, None)) }
            div.ticks {
                (input.tick(ADDS_MODIFIER, "Add spellcasting modifier", has(ADDS_MODIFIER)))
                (input.tick(REVIVES, "Raises the dead", has(REVIVES)))
            }
        },
        Control::Select(choices) => html! {
            label {
                span { (label) }
                select name=(field.at) aria-invalid=[input.invalid()] aria-describedby=[&input.fault] {
                    (options("", choices, first))
                }
            }
        },
        Control::Prose | Control::Lines | Control::Counts => html! {
            label {
                span { (label) }
                textarea name=(field.at) rows=(first.lines().count().clamp(2, 12)) placeholder=(field.placeholder)
                    aria-invalid=[input.invalid()] aria-describedby=[&input.fault] { "\n" (first) }
            }
        },
        _ => html! { label { span { (label) } (input.line(first, None)) } },
    };
    let tooltip = (!field.explains).then(|| field.hint.replace('`', ""));
    html! {
        div.entry-field.wide[field.width == Width::Row].double[field.width == Width::Double] title=[tooltip] {
            (inputs)
            @if field.explains { small.entry-hint { (hint(field.hint)) } }
            @if let Some(fault) = fault { p.entry-fault id=[&input.fault] { (label) ": " (fault) } }
        }
    }
}

/// A doc comment, with its code set as code.
pub fn hint(text: &str) -> Markup {
    html! { @for (index, run) in text.split('`').enumerate() { @if index % 2 == 1 { code { (run) } } @else { (run) } } }
}

struct Input<'a> {
    field: &'a Field,
    /// The id of the message beside it.
    fault: Option<String>,
}

impl Input<'_> {
    fn invalid(&self) -> Option<&str> {
        self.fault.as_ref().map(|_| "true")
    }

    /// Numbers are typed as text too: a browser drops what is no number before it can be named.
    fn line(&self, value: &str, label: Option<&str>) -> Markup {
        let control = &self.field.control;
        let keys = matches!(control, Control::Number { signed: false } | Control::Scores)
            .then_some("numeric");
        let list =
            if let Control::Name(kind) = control { Some(format!("{kind}-names")) } else { None };
        html! {
            input type="text" name=(self.field.at) value=(value) placeholder=(self.field.placeholder)
                inputmode=[keys] list=[list] aria-label=[label]
                aria-invalid=[self.invalid()] aria-describedby=[&self.fault];
        }
    }

    fn tick(&self, value: &str, label: &str, ticked: bool) -> Markup {
        html! {
            label.check {
                input type="checkbox" name=(self.field.at) value=(value) checked[ticked]
                    aria-describedby=[&self.fault];
                span { (label) }
            }
        }
    }

    fn picks(&self, choices: &Choices, picked: &[String]) -> Markup {
        let ticks = html! {
            div.ticks { @for (key, label) in choices { (self.tick(key, label, picked.contains(key))) } }
        };
        if choices.len() <= OPEN_PICKS {
            return html! { fieldset { legend { (self.field.label) } (ticks) } };
        }
        let labels = choices.iter().filter(|it| picked.contains(&it.0)).map(|it| it.1.as_str());
        html! {
            details.picks data-fold={ (self.field.at) " picks" } {
                summary { span { (self.field.label) } " " b { (labels.collect::<Vec<_>>().join(", ")) } }
                fieldset aria-label=(self.field.label) { (ticks) }
            }
        }
    }
}

fn options(default: &str, choices: &Choices, picked: &str) -> Markup {
    html! {
        @if !default.is_empty() || choices.iter().all(|it| it.0 != picked) { option value="" { (default) } }
        @for (key, label) in choices { option value=(key) selected[key == picked] { (label) } }
    }
}
