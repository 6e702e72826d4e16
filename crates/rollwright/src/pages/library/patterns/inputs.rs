//! Drawing a pattern's blanks.

use maud::{Markup, html};
use rollwright_library::patterns::{Blank, Input};

/// What the name of each blank's input starts with.
pub(super) const PREFIX: &str = "/";

/// A select or a line with more characters than this takes two columns.
const NARROW: usize = 16;

/// The blanks under their headings. Faults are shown once it has been `judged`.
pub(super) fn sections(blanks: &[Blank], judged: bool) -> Markup {
    html! {
        @for section in blanks.chunk_by(|a, b| a.section == b.section) {
            section.entry-group {
                @if !section[0].section.is_empty() { h2 { (section[0].section) } }
                div.entry-fields { @for blank in section { (field(blank, judged)) } }
            }
        }
    }
}

fn field(blank: &Blank, judged: bool) -> Markup {
    let Blank { label, value, hint, .. } = blank;
    let (name, fault) = (format!("{PREFIX}{}", blank.key), blank.fault.as_ref().filter(|_| judged));
    let (invalid, note) = (fault.map(|_| "true"), fault.map(|_| format!("fault-{}", blank.key)));
    let longest = match &blank.input {
        Input::Select(options) => options.iter().map(|(_, label)| label.len()).max().unwrap_or(0),
        _ => value.len().max(hint.len()),
    };
    let is_wide =
        blank.input == Input::Text || (blank.input == Input::Line && longest > 2 * NARROW + 8);
    let is_double = !is_wide && (longest.max(label.len()) > NARROW || blank.key == "name");
    html! {
        div.entry-field.wide[is_wide].double[is_double] {
            @match &blank.input {
                // A box that is not ticked sends nothing, so the field before it says no.
                Input::Flag => label.check {
                    input type="hidden" name=(name) value="no";
                    input type="checkbox" name=(name) value="yes" checked[value == "yes"];
                    (label)
                },
                Input::Select(options) => label {
                    span { (label) }
                    select name=(name) aria-invalid=[invalid] aria-describedby=[&note] {
                        @for (option, text) in options { option value=(option) selected[option == value] { (text) } }
                    }
                },
                Input::Text => label {
                    span { (label) }
                    textarea name=(name) rows="2" placeholder=(hint) aria-invalid=[invalid] aria-describedby=[&note] { "\n" (value) }
                },
                _ => label {
                    span { (label) }
                    input type="text" name=(name) value=(value) placeholder=(hint) aria-invalid=[invalid] aria-describedby=[&note];
                },
            }
            @if let Some(fault) = fault { p.entry-fault id=[&note] { (label) ": " (fault) } }
        }
    }
}
