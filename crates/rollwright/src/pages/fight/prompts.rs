//! What is due now: a player's turn, a legendary or lair action, an aura, the end of the fight.

use maud::{Markup, html};
use rollwright_rules::content::Cost;
use rollwright_rules::words::Side;
use rollwright_rules::{Combatant, Command, Edit, Move, Options, Prompt};

use super::{rows, setup, turns};
use crate::pages::Visit;
use crate::pages::control::Verb;
use crate::pages::kit::{button, edit_button};
use crate::pages::moves::{self, MoveButton};

pub(super) fn due(visit: &Visit) -> Markup {
    let party = || visit.combatants().filter(|it| it.side == Side::Party && !it.away);
    let is_party_down =
        party().next().is_some() && party().all(|it| !it.life.is_up() && !it.life.is_dying());
    let stands = |side| visit.combatants().any(|it| it.side == side && it.life.is_up() && !it.away);
    let is_fighting = visit.table().fight().is_some();
    html! {
        div #due aria-live="polite" {
            @if !visit.is_gm() {
                @match visit.table().active() {
                    Some(active) if visit.controls(active) => div #your-turn.prompt.turn data-reveal {
                        strong { "Your turn, " (active.name) }
                        span.row { (turns::delay(visit)) (turns::next(visit, html! { "End turn" })) }
                    },
                    Some(active) => p.prompt { "It is " (active.name) "'s turn." },
                    None if is_fighting => p.prompt { "It is the GM's turn." },
                    None => {}
                }
            } @else if is_fighting && !stands(Side::Foes) {
                div.prompt.due {
                    strong { "No foe is left standing." }
                    (button(visit, Command::EndFight { award: true, clear: true }, "End the fight and award XP").class("primary"))
                }
            } @else if is_fighting && is_party_down {
                div.prompt.due {
                    strong { "The party is down." }
                    (button(visit, Command::EndFight { award: false, clear: false }, "End the fight").class("primary"))
                }
            } @else if !is_fighting && !stands(Side::Foes) {
                div.prompt.column {
                    span { "Type the foes above the list, as in “4 goblins”" @if setup::has_encounters(visit) { ", or bring in a saved encounter:" } @else { "." } }
                    (setup::encounters(visit, Some("do")))
                }
            }
            @if is_fighting {
                @if let Some(lurker) = visit.table().active().filter(|it| it.hidden && visit.is_gm()) {
                    div.prompt {
                        span { "The players cannot see " (lurker.name) "." }
                        (edit_button(visit, lurker, Edit::Hidden(false), "Reveal"))
                    }
                }
                @for prompts in visit.view.prompts().chunk_by(|one, next| one.who() == next.who()) {
                    @if let Some(it) = prompts.first().and_then(|prompt| visit.table().combatant(prompt.who())) {
                        (recharges(prompts)) (actions(visit, it, prompts))
                    }
                }
            }
        }
    }
}

/// How the recharges at the start of this turn came out.
fn recharges(prompts: &[Prompt]) -> Markup {
    html! {
        @for prompt in prompts {
            @if let Prompt::Recharge { action, face, needs, .. } = prompt {
                @let is_back = *face >= u16::from(*needs);
                p.prompt.due[is_back] {
                    strong { (action) @if is_back { " recharges" } @else { " does not recharge" } }
                    span.muted { "Rolled " (face) ", needs " (needs) }
                }
            }
        }
    }
}

/// The actions that are due from one combatant. Its card has the death save.
fn actions(visit: &Visit, it: &Combatant, prompts: &[Prompt]) -> Markup {
    let moves = moves::all(it);
    let due = prompts.iter().filter_map(|prompt| {
        let Prompt::Action { action, on, .. } = prompt else { return None };
        let foe = on.and_then(|id| visit.table().combatant(id));
        Some((prompt, moves.iter().find(|known| known.id == *action)?, foe))
    });
    let due: Vec<_> = due.collect();
    let spells = prompts.iter().filter_map(|prompt| {
        let Prompt::Action { action, .. } = prompt else { return None };
        it.profile().spells.iter().find(|known| known.id == *action && moves::is_legendary(known))
    });
    let spells: Vec<_> = spells.collect();
    let is_legendary = !spells.is_empty()
        || due.iter().any(|(_, action, _)| matches!(action.cost, Cost::Legendary(_)));
    html! {
        @if !due.is_empty() || !spells.is_empty() {
            div.prompt.due.ready id={ "due-" (it.id.0) } {
                span { strong { (it.name) } @if is_legendary { span.muted { ", " (it.legendary_left()) " left" } } }
                @for (prompt, action, foe) in due {
                    @if let Some(foe) = foe {
                        @let command = Verb::Use.command(it.id, &action.id, vec![foe.id], Options::default());
                        (button(visit, command, format!("{} on {}", action.name, foe.name)).prompted(Some(prompt.clone()))
                            .label(format!("{} on {}, if it is in reach", action.name, foe.name)).rolls())
                        (on_group(visit, it, action, prompt))
                    } @else {
                        (MoveButton::of_move(visit, it, action).prompted(prompt).render(visit, it))
                    }
                }
                @for known in spells { (MoveButton::of_spell(visit, it, known).render(visit, it)) }
            }
        }
    }
}

/// A zone on all of the active group at once, since their turns may be taken together.
fn on_group(visit: &Visit, it: &Combatant, action: &Move, prompt: &Prompt) -> Markup {
    let row = rows::active(visit);
    let (Some(row), Some(fight)) = (row, visit.table().fight()) else { return html! {} };
    let is_to_come = |foe: &&Combatant| fight.position(foe.id) >= Some(fight.turn);
    let foes: Vec<_> = row.living().filter(is_to_come).map(|foe| foe.id).collect();
    let (is_several, label) = (foes.len() > 1, format!("On all {} {}", foes.len(), row.name()));
    let command = Verb::Use.command(it.id, &action.id, foes, Options::default());
    html! {
        @if is_several && visit.preview(&command).is_ok() {
            (button(visit, command, label).prompted(Some(prompt.clone())).rolls())
        }
    }
}
