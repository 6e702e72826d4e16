//! Small parts that every page uses. `assets/base.css` has the classes that go with them.

use icondata_core::Icon;
use maud::{Markup, PreEscaped, Render, html};
use rollwright_rules::content::{Kind, Shelves};
use rollwright_rules::words::{Id, Name, Side, Word};
use rollwright_rules::{Breakdown, Combatant, Command, Edit, Prompt, Uses};

use super::Visit;
use super::control::{Control, Stamped};

/// A decorative icon.
pub(super) fn icon(icon: Icon) -> Markup {
    html! { svg.icon viewBox="0 0 24 24" aria-hidden="true" { (PreEscaped(icon.data)) } }
}

/// How a field names a combatant: `@3`.
pub(super) fn at(combatant: &Combatant) -> String {
    format!("@{}", combatant.id.0)
}

/// A bonus with its sign: `+3`, `−1`.
pub(super) fn signed(number: i32) -> String {
    format!("{number:+}").replace('-', "−")
}

/// A count with its thousands apart: `12,500`.
pub(super) fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// A part of a whole as a length in a chart: `12.50%`.
pub(super) fn share(part: f64) -> String {
    format!("{:.2}%", part * 100.0)
}

/// A heading for entries of one kind: `Spells`, `Classes`.
pub(super) fn plural(kind: Kind) -> String {
    format!("{}{}", kind.label(), if kind.label().ends_with('s') { "es" } else { "s" })
}

/// An entry's name, or a readable one if the library no longer has it.
pub(super) fn name_of(shelves: Shelves<'_>, kind: Kind, id: &Id) -> Name {
    shelves.entry(kind, id).map_or_else(|| id.title(), |entry| entry.name().clone())
}

/// A link to another site, which opens in a new tab.
pub(super) fn external_link(url: &str, text: &str) -> Markup {
    html! { a href=(url) target="_blank" rel="noreferrer" { (text) } }
}

/// A field that is sent and not shown.
pub(super) fn hidden(name: &str, value: &str) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

/// A list of the sides, sent as `side`.
pub(super) fn sides(chosen: Side) -> Markup {
    html! {
        select name="side" aria-label="Side" {
            @for side in Side::ALL { option value=(side.key()) selected[*side == chosen] { (side.label()) } }
        }
    }
}

/// Where a form shows its error.
pub(super) fn error_slot() -> Markup {
    html! { p.error role="alert" data-own {} }
}

/// A button that gives a command, and needs no form around it.
#[must_use]
pub(super) struct Button {
    control: Stamped,
    content: Markup,
    class: &'static str,
    label: Option<String>,
    title: Option<String>,
    key: Option<&'static str>,
    question: Option<String>,
    rolls: bool,
    repeats: bool,
    disabled: bool,
    pressed: Option<bool>,
}

pub(super) fn button(visit: &Visit, control: impl Into<Control>, content: impl Render) -> Button {
    Button {
        control: Stamped::new(visit, control),
        content: content.render(),
        class: "",
        label: None,
        title: None,
        key: None,
        question: None,
        rolls: false,
        repeats: false,
        disabled: false,
        pressed: None,
    }
}

/// A button for one override of a combatant.
pub(super) fn edit_button(
    visit: &Visit,
    it: &Combatant,
    edit: Edit,
    content: impl Render,
) -> Button {
    button(visit, Command::Set { who: it.id, edits: vec![edit] }, content)
}

impl Button {
    /// Has it count only for as long as a prompt is due, if there is one.
    pub(super) fn prompted(self, prompt: Option<Prompt>) -> Self {
        Self { control: self.control.prompted(prompt), ..self }
    }

    /// Gives it a tooltip, and leaves its name to its content.
    pub(super) fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    pub(super) fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    /// Names it for a tooltip and a screen reader.
    pub(super) fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// Gives it a keyboard shortcut.
    pub(super) fn key(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Has it ask this first, if there is a question.
    pub(super) fn asking(self, question: Option<String>) -> Self {
        Self { question, ..self }
    }

    /// Has it take the dice tray's mode and typed faces.
    pub(super) fn rolls(self) -> Self {
        Self { rolls: true, ..self }
    }

    /// Has quick taps all count, as for a stepper. Otherwise a double tap counts once.
    pub(super) fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Makes it a toggle, which is on or off.
    pub(super) fn pressed(self, is_on: bool) -> Self {
        Self { pressed: Some(is_on), ..self }
    }

    pub(super) fn disabled(self, disabled: bool) -> Self {
        Self { disabled, ..self }
    }
}

impl Render for Button {
    fn render(&self) -> Markup {
        html! {
            button form="do" name="control" value=(self.control)
                class=[Some(self.class).filter(|class| !class.is_empty())]
                title=[self.title.as_ref().or(self.label.as_ref())] aria-label=[&self.label] data-key=[self.key] data-confirm=[&self.question]
                data-dice[self.rolls] data-repeat[self.repeats] aria-pressed=[self.pressed] disabled[self.disabled]
            { (self.content) }
        }
    }
}

/// The field that says which control a form for `/do` is.
pub(super) fn control(visit: &Visit, control: impl Into<Control>) -> Markup {
    hidden("control", &Stamped::new(visit, control).to_string())
}

/// One of several buttons that each make the form around them a different control.
pub(super) fn submit(visit: &Visit, control: impl Into<Control>, content: impl Render) -> Markup {
    html! { button name="control" value=(Stamped::new(visit, control)) { (content) } }
}

/// A form that fills in a control, and shows its own errors.
pub(super) fn form(visit: &Visit, class: &str, what: impl Into<Control>, fields: Markup) -> Markup {
    html! {
        form class=(class) method="post" action=(visit.url("/do", &[])) {
            (control(visit, what)) (fields) (error_slot())
        }
    }
}

/// A panel that drops from a button, and closes on a click elsewhere or when a form in it is done.
pub(super) fn menu(id: &str, label: impl Render, panel: Markup) -> Markup {
    html! { details.menu id=(id) { summary.button { (label) } div.menu-panel { (panel) } } }
}

/// A menu that posts a new `name` to `action`.
pub(super) fn renaming(action: &str, name: &str) -> Markup {
    let form = html! {
        form.row.bottom method="post" action=(action) {
            label.field.grow { span { "Name" } input name="name" value=(name) required autocomplete="off"; }
            button.primary { "Rename" }
            (error_slot())
        }
    };
    menu("renaming", "Rename…", form)
}

/// The top of a dialog that stands in a page, with the way `back` from it.
pub(super) fn dialog_header(title: Markup, back: &str) -> Markup {
    html! {
        header.spread {
            h2 { (title) }
            (back_link(back))
        }
    }
}

/// The cross that leaves such a dialog.
pub(super) fn back_link(url: &str) -> Markup {
    html! { a.button.quiet href=(url) data-replace data-key="Escape" aria-label="Back" { (icon(icondata_lu::LuX)) } }
}

/// A modal dialog, which any element with `data-opens` and its id opens.
pub(super) fn dialog(id: &str, title: &str, content: Markup) -> Markup {
    html! {
        dialog id=(id) aria-label=(title) {
            header.spread {
                h2 { (title) }
                button.quiet type="button" data-closes aria-label="Close" { (icon(icondata_lu::LuX)) }
            }
            (content)
        }
    }
}

/// A number with its caption.
pub(super) fn stat(label: &str, number: impl Render) -> Markup {
    html! { span.stat { span.caption { (label) } " " b { (number) } } }
}

/// A number that opens to its parts.
pub(super) fn explained(id: &str, label: &str, breakdown: &Breakdown) -> Markup {
    html! {
        details.menu.stat id=(id) {
            summary { span.caption { (label) } " " b { (breakdown.total) } }
            div.menu-panel { (parts(breakdown)) }
        }
    }
}

/// The parts of a number. One that lost to a better one is struck out.
pub(super) fn parts(breakdown: &Breakdown) -> Markup {
    html! {
        dl.parts {
            @for part in &breakdown.parts {
                div.lost[!part.counts] {
                    dt { (part.label) @if !part.counts { span.unseen { " (not counted)" } } }
                    dd { (signed(part.value)) }
                }
            }
            div.total { dt { "Total" } dd { (breakdown.total) } }
        }
    }
}

/// What is left of something: dots for a few, and figures for more.
pub(super) fn pips(uses: Uses) -> Markup {
    html! {
        span.pips role="img" aria-label={ (uses.left) " of " (uses.most) } {
            @if uses.most <= 6 {
                @for index in 0..uses.most { i.full[index < uses.left] {} }
            } @else {
                (uses.left) "/" (uses.most)
            }
        }
    }
}

/// A field that lists some `names` while it is empty, and then what the address `suggest` finds.
pub(super) fn library_field<'a>(
    name: &str,
    label: &str,
    suggest: &str,
    names: impl Iterator<Item = &'a Name>,
) -> Markup {
    html! {
        label.field.grow {
            span { (label) }
            input name=(name) list="library-names" data-suggest=(suggest) required autocomplete="off" placeholder="Type a name";
        }
        datalist #library-names { @for name in names { option value=(name) {} } }
    }
}
