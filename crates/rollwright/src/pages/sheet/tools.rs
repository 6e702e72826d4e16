//! Checks with tools, and the boxes for training in them.

use maud::{Markup, html};
use rollwright_rules::content::{Item, Kind, Shelves};
use rollwright_rules::words::{Ability, Id, Word};
use rollwright_rules::{Character, Combatant};

use crate::pages::control::Control;
use crate::pages::{Visit, kit};

/// The tools that it is trained with or carries.
pub(super) fn at_hand<'a>(visit: &'a Visit, it: &'a Combatant) -> Vec<(&'a Id, &'a Item)> {
    let trained = &it.profile().training.tools;
    let carried =
        it.inventory.stacks.iter().map(|stack| &stack.item).filter(|id| !trained.contains(id));
    let all = trained
        .iter()
        .chain(carried)
        .filter_map(|id| Some((id, &**visit.shelves_of(it).get::<Item>(id)?)));
    all.filter(|(id, item)| item.tool.is_some() || trained.contains(id)).collect()
}

/// The GM may call for any ability.
pub(super) fn with_any_ability(visit: &Visit, it: &Combatant, tools: &[(&Id, &Item)]) -> Markup {
    html! {
        details.fold #tool-check {
            summary { "A tool with another ability" }
            form.row.bottom method="post" action=(visit.url("/do", &[])) data-dice {
                (kit::control(visit, Control::ToolCheck(it.id)))
                label.field { span { "Tool" } select name="tool" { @for (id, tool) in tools { option value=(id) { (tool.name) } } } }
                label.field { span { "Ability" } select name="ability" { @for it in Ability::ALL { option value=(it.key()) { (it.short()) } } } }
                button { "Roll" }
                (kit::error_slot())
            }
        }
    }
}

/// `given` are those of its classes and its background.
pub(super) fn boxes(shelves: Shelves<'_>, sheet: &Character, given: &[Id]) -> Markup {
    let listed =
        shelves.all::<Item>().filter(|item| item.tool.is_some()).map(|item| Id::new(&item.name));
    let mut all: Vec<Id> =
        listed.chain(sheet.training.tools.iter().chain(given).cloned()).collect();
    all.sort();
    all.dedup();
    html! {
        details.fold #tools {
            summary { "Tools" }
            @for id in &all {
                @let name = super::name_of(shelves, Kind::Item, id);
                @let is_added = sheet.training.tools.contains(id);
                div.row {
                    label.check.grow {
                        input type="checkbox" name="tools" value=(id) checked[is_added || given.contains(id)] disabled[!is_added && given.contains(id)]; (name)
                    }
                    label.check {
                        input type="checkbox" name="tool-expertise" value=(id) checked[sheet.tool_expertise.contains(id)]; "Expertise" span.unseen { " in " (name) }
                    }
                }
            }
        }
    }
}
