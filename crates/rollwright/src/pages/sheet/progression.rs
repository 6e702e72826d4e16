//! Experience, levels and expertise.

use maud::{Markup, html};
use rollwright_library::builder;
use rollwright_rules::content::{Class, Kind, Subclass};
use rollwright_rules::words::{Id, Skill, Word};
use rollwright_rules::{Character, Combatant, Command, limits};

use super::{Part, action, choices, name_of};
use crate::pages::Visit;
use crate::pages::kit::{self, button};

fn next_level_xp(sheet: &Character) -> Option<u32> {
    builder::xp_for(sheet.level().saturating_add(1))
}

/// The level, and how far it is to the next.
pub(in crate::pages) fn experience(sheet: &Character) -> Markup {
    let start = builder::xp_for(sheet.level()).unwrap_or(0);
    html! {
        div.experience {
            span.spread {
                b { "Level " (sheet.level()) } " "
                span.muted { (kit::grouped(sheet.xp.into())) @if let Some(next) = next_level_xp(sheet) { " / " (kit::grouped(next.into())) } " XP" }
            }
            @if let Some(next) = next_level_xp(sheet) {
                progress max=(next - start) value=(sheet.xp.saturating_sub(start)) aria-hidden="true" {}
            }
        }
    }
}

/// Links the GM to a level that has been earned, or to choices that are still open.
pub(in crate::pages) fn progress_tags(visit: &Visit, it: &Combatant) -> Markup {
    let Some(sheet) = it.character().filter(|_| visit.controls(it)) else { return html! {} };
    let says = match choices::pending(visit, it).len() {
        _ if next_level_xp(sheet).is_some_and(|next| sheet.xp >= next) => "Can level up".to_owned(),
        0 => return html! {},
        1 => "1 choice to make".to_owned(),
        count => format!("{count} choices to make"),
    };
    html! { a.nudge href=(Part::Progression.url(visit, it)) { span.tag.focus { (says) } } }
}

pub(super) fn render(visit: &Visit, it: &Combatant) -> Markup {
    let Some(sheet) = it.character() else { return html! {} };
    let can_level = visit.is_gm() && sheet.level() < limits::LEVEL;
    html! {
        (experience(sheet))
        @if sheet.classes.is_empty() {
            p.muted {
                "A paper sheet has no class to level up in."
                @if visit.is_gm() { " " a href=(action(visit, it, "edit")) { "Edit its level and numbers" } }
            }
        } @else {
            ul.lines {
                @for taken in &sheet.classes {
                    @let class = name_of(visit.shelves_of(it), Kind::Class, &taken.class);
                    li {
                        span.grow {
                            span.name { (class) " " (taken.level) }
                            @if let Some(subclass) = &taken.subclass { " " span.muted { (name_of(visit.shelves_of(it), Kind::Subclass, subclass)) } }
                        }
                        @if visit.is_gm() { (subclass(visit, it, &taken.class)) }
                        @if can_level {
                            (button(visit, Command::LevelUp { who: it.id, class: taken.class.clone() }, format!("Level up to {class} {}", taken.level + 1)))
                        }
                    }
                }
            }
        }
        @if visit.is_gm() {
            div.row.tools {
                @if can_level && !sheet.classes.is_empty() { (multiclass(visit, it, sheet)) }
                (expertise(visit, it, sheet))
            }
        }
        (choices::render(visit, it, sheet))
    }
}

fn subclass(visit: &Visit, it: &Combatant, class: &Id) -> Markup {
    let (shelves, list) = (visit.shelves_of(it), format!("subclasses-{class}"));
    let form = html! {
        form.row.bottom method="post" action=(action(visit, it, "subclass")) {
            (kit::hidden("class", class.as_str()))
            label.field.grow { span { "Subclass, from any book" } input name="entry" list=(list) required autocomplete="off"; }
            datalist id=(list) { @for it in shelves.all::<Subclass>().filter(|it| it.class == *class) { option value=(it.name) {} } }
            button.primary { "Take it" }
            (kit::error_slot())
        }
    };
    kit::menu(
        &format!("subclass-{class}"),
        html! { "Subclass…" span.unseen { " for the " (class) } },
        form,
    )
}

fn multiclass(visit: &Visit, it: &Combatant, sheet: &Character) -> Markup {
    let is_taken = |class: &Class| sheet.classes.iter().any(|taken| taken.class.is_of(&class.name));
    let classes = html! {
        div.choices {
            @for class in visit.shelves_of(it).all::<Class>().filter(|class| !is_taken(class)) {
                (button(visit, Command::LevelUp { who: it.id, class: Id::new(&class.name) }, class.name.as_str()))
            }
        }
        p.muted { "Whether the scores allow it is yours to call." }
    };
    kit::menu("multiclass", "Level up in a new class", classes)
}

fn expertise(visit: &Visit, it: &Combatant, sheet: &Character) -> Markup {
    let trained: Vec<_> = Skill::ALL.iter().filter(|skill| it.is_trained_in(**skill)).collect();
    let form = html! {
        @if trained.is_empty() {
            p { "Expertise doubles the bonus of a trained skill, and " (it.name) " has none." }
        } @else {
            form.stack method="post" action=(action(visit, it, "expertise")) aria-label="Expertise" {
                div.boxes {
                    @for skill in trained {
                        label.check { input type="checkbox" name="skills" value=(skill.key()) checked[sheet.expertise.contains(*skill)]; (skill.label()) }
                    }
                }
                (kit::error_slot())
                button.primary { "Save expertise" }
            }
        }
    };
    kit::menu("expertise", "Set expertise", form)
}
