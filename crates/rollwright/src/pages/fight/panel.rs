//! One combatant in full: what is left of its turn, what it can do, and its stat block.

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::{Entry, Kind, Rule};
use rollwright_rules::words::{Side, Word};
use rollwright_rules::{Combatant, Command, Edit};
use rollwright_script::describe;

use super::{adjust, turns};
use crate::pages::control::{Control, lasting_ac};
use crate::pages::kit::{self, button, edit_button, icon};
use crate::pages::{Visit, card, edition, moves, notes, sheet, stat_block, token};

pub(super) fn render(visit: &Visit, it: &Combatant) -> Markup {
    html! {
        article.actor id={ "actor-" (it.id.0) } {
            header.spread {
                (token::editable(visit, it))
                div.grow { h2 { (it.name) } p.muted { (subtitle(visit, it)) " " (edition::mark_of(visit, it)) } }
                (card::inspiration(visit, it, false))
                @if it.character().is_some() {
                    a.button.quiet href=(sheet::url(visit, it)) { (icon(lu::LuScrollText)) "Sheet" }
                }
                @if visit.is_gm() { (turns::controls(visit, it)) (kit::menu(&format!("edit-{}", it.id.0), "Edit", edits(visit, it))) }
            }
            (card::vitals(visit, it))
            (card::death_saves(visit, it))
            (budget(visit, it))
            (limited_uses(it))
            (card::chips(visit, it))
            (notes::on(visit, it))
            // On a phone, the turn order and the log matter more while someone else acts.
            @if !visit.is_gm() && visit.waits_its_turn(it) {
                div {
                    details.fold #off-turn { summary { "Attacks, spells and items" } (moves::offers(visit, it)) }
                    (moves::reactions(visit, it))
                }
            } @else {
                (moves::list(visit, it))
            }
            @if let Some(creature) = it.stat_block() {
                (stat_block::of_creature(visit.shelves(), creature))
            }
        }
    }
}

fn subtitle(visit: &Visit, it: &Combatant) -> String {
    match (it.stat_block(), it.character()) {
        (Some(creature), _) if it.form.is_some() => format!("In the form of: {}", creature.name),
        (Some(creature), _) => describe::subtitle(&Entry::Creature(creature.clone())),
        (None, Some(sheet)) => {
            let name = |id| kit::name_of(visit.shelves_of(it), Kind::Class, id);
            let classes: Vec<_> = sheet
                .classes
                .iter()
                .map(|it| format!("{} {}", name(&it.class), it.level))
                .collect();
            format!("{} {}", sheet.race, classes.join(" / "))
        }
        (None, None) => String::new(),
    }
}

/// What is left of the turn.
fn budget(visit: &Visit, it: &Combatant) -> Markup {
    if visit.table().fight().is_none() || !it.life.is_up() {
        return html! {};
    }
    let is_active = visit.table().has_turn(it.id);
    let part = |name: &str, is_left: bool| {
        html! {
            li.spent[!is_left] { (name) @if !is_left { span.unseen { " (spent)" } } }
        }
    };
    let (budget, legendary) = (visit.table().budget(it), it.legendary());
    let swings_on = !budget.swings.is_empty()
        && it.profile().moves.iter().any(|next| next.is_attack() && it.can_go_on_with(next));
    html! {
        ul.budget aria-label="What is left of the turn" {
            @if is_active {
                (part("Action", budget.actions_left() > 0))
                @if swings_on { (part("Another attack", true)) }
                @if it.follows(Rule::ExtraSwing) { (part("Added attack", !budget.extra_swing)) }
                (part("Bonus action", !budget.bonus_action))
            }
            (part("Reaction", !budget.reaction))
            @if legendary > 0 { (part(&format!("Legendary {}/{legendary}", it.legendary_left()), it.legendary_left() > 0)) }
        }
    }
}

/// What is left of each pool that has no button of its own to show it, such as Legendary Resistance.
fn limited_uses(it: &Combatant) -> Markup {
    let moves = moves::all(it);
    let pools: Vec<_> = it
        .profile()
        .pools
        .iter()
        .filter(|pool| pool.most > 0 && moves.iter().all(|it| it.id != pool.id))
        .filter(|pool| {
            !it.profile().spells.iter().any(|it| moves::is_named(it) && it.id == pool.id)
        })
        .collect();
    html! {
        @if !pools.is_empty() {
            ul.row.uses aria-label="Limited uses" { @for pool in pools { li { (pool.name) " " (kit::pips(it.uses(&pool.id))) } } }
        }
    }
}

fn edits(visit: &Visit, it: &Combatant) -> Markup {
    let set = |edit, label: &str| edit_button(visit, it, edit, label);
    let number = |name: &str, label: &str, now: i32| {
        html! {
            label.field { span { (label) } input.number type="number" name=(name) placeholder=(now); }
        }
    };
    let moving = |side: Side| match side {
        Side::Neutral => "Make neutral".to_owned(),
        side => format!("Move to the {side}"),
    };
    html! {
        (kit::form(visit, "row bottom", Control::Set(it.id), html! {
            label.field.grow { span { "Name" } input name="name" placeholder=(it.name) autocomplete="off"; }
            @if let Some(total) = visit.table().fight().and_then(|fight| fight.initiative(it.id)) {
                (number("initiative", "Initiative", total))
            }
            @if it.form.is_none() { (number("ac", if it.character().is_some() { "Fixed AC" } else { "AC" }, lasting_ac(visit, it))) }
            (number("hp", "HP", it.hp()))
            (number("max-hp", &format!("Base maximum (now {})", it.max_hp()), it.profile().base_hp))
            (number("temp-hp", "Temporary HP", it.temp_hp.amount))
            button.primary { "Set" }
        }))
        (adjust::links(visit, it))
        div.row {
            (set(Edit::Hidden(!it.hidden), if it.hidden { "Reveal to the players" } else { "Hide from the players" }))
            @for side in Side::ALL.iter().filter(|side| **side != it.side) { (set(Edit::Side(*side), &moving(*side))) }
            (set(Edit::Away(!it.away), if it.away { "Bring back" } else { "Sit out" }))
            (set(Edit::DeathSaves(!it.death_saves), if it.death_saves { "Defeated at 0 HP" } else { "Death saves at 0 HP" }))
            @if it.stat_block().is_some_and(|block| block.lair.is_some()) && !it.follows(Rule::InLair) {
                (button(visit, Command::AddChip { who: vec![it.id], name: "In Its Lair".into(), rounds: None }, "Put in its lair"))
            }
            (button(visit, Command::Remove(vec![it.id]), "Remove from the table"))
        }
    }
}
