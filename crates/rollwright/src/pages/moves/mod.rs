//! What a combatant can do, as buttons. One that needs a target or a choice opens the picker.

mod button;
mod calling;
mod reactions;
mod ways;

use maud::{Markup, html};
use rollwright_rules::content::{Cost, Deed, Group, Step, Targets};
use rollwright_rules::words::Id;
use rollwright_rules::{Combatant, KnownSpell, Move};

use super::{Visit, kit};
pub(super) use button::{MoveButton, dice, dice_counts, gist};
pub(super) use reactions::reactions;
pub(super) use ways::{Ways, is_legendary, is_named};

/// What `attack` calls a whole Multiattack.
pub(super) const MULTIATTACK: &str = "multiattack";

/// Every action that the routines of its Multiattack name.
pub(super) fn multiattack_parts(it: &Combatant) -> impl Iterator<Item = &Id> {
    let parts = it.profile().multiattack.iter().flat_map(|routine| routine.parts());
    parts.flat_map(|(_, options)| options)
}

/// The attacks that a Multiattack can hold, in the order of its routines.
pub(super) fn multiattack_swings(it: &Combatant) -> impl Iterator<Item = &Move> {
    multiattack_parts(it).flat_map(|id| {
        it.profile().moves.iter().filter(move |action| action.is_attack() && action.fills(id))
    })
}

/// Whether `attack` fits it: one roll at one target.
fn is_swing(action: &Move) -> bool {
    let rolls_once = |step: &Step| matches!(step, Step::Attack(attack) if attack.count.is_empty());
    action.action().targets.is_none()
        && action.action().area.is_empty()
        && action.action().steps.iter().any(|it| rolls_once(&it.what))
}

/// Every move, those that chips grant first.
pub(super) fn all(it: &Combatant) -> Vec<Move> {
    let mut moves: Vec<Move> = Vec::new();
    for action in it.granted_moves().chain(it.profile().moves.iter().cloned()) {
        if !moves.iter().any(|earlier| earlier.id == action.id) {
            moves.push(action);
        }
    }
    moves
}

/// Attacks, spells, features, consumables and standard actions, for a seat that controls `it`.
pub(super) fn list(visit: &Visit, it: &Combatant) -> Markup {
    html! { div { (offers(visit, it)) (reactions(visit, it)) } }
}

/// The [`list`] without its reactions.
pub(super) fn offers(visit: &Visit, it: &Combatant) -> Markup {
    let moves = all(it);
    let group = |heading: &str, fits: &dyn Fn(&Move) -> bool, casts: fn(&KnownSpell) -> bool| {
        let offers: Vec<_> = moves
            .iter()
            .filter(|action| fits(action))
            .map(|action| MoveButton::of_move(visit, it, action))
            .chain(spell_buttons(visit, it, casts))
            .collect();
        shelf(visit, it, html! { (heading) }, &offers)
    };
    let is_standard = |action: &Move| is_standard(it, action);
    html! {
        div.moves {
            @if it.calls && it.can_act() { (calling::calling(visit, it)) }
            div.attacks { (shelf(visit, it, html! { "Attacks" }, &attacks(visit, it))) }
            (shelf(visit, it, html! { "Follow up" }, &MoveButton::follow_ups(visit, it)))
            (group("Actions", &|action| !is_swing(action) && !is_standard(action) && !is_interlude(action), |known| is_named(known) && !is_legendary(known)))
            (group("Legendary", &is_interlude, is_legendary))
            (spells(visit, it))
            (shelf(visit, it, html! { "Items" }, &consumables(visit, it)))
            details.fold id={ "standard-" (it.id.0) } {
                summary { "Dodge, Dash, Grapple and other actions" }
                (group("Standard", &is_standard, |_| false))
            }
            @if !it.calls && it.can_act() { (calling::calling(visit, it)) }
        }
    }
}

/// Its Multiattack, and the attacks that its turn is likely to be about.
pub(super) fn attacks(visit: &Visit, it: &Combatant) -> Vec<MoveButton> {
    let is_usual =
        |action: &Move| is_swing(action) && !is_interlude(action) && !is_standard(it, action);
    let swings =
        all(it).into_iter().filter(is_usual).map(|action| MoveButton::of_move(visit, it, &action));
    MoveButton::of_multiattack(visit, it).into_iter().chain(swings).collect()
}

/// A creature's fists are rarely what its turn is about.
fn is_standard(it: &Combatant, action: &Move) -> bool {
    let is_common = action.effect.group == Group::Standard && action.chip.is_none();
    let is_bare = action.arms.as_ref().is_some_and(|arms| arms.common && !arms.equipped);
    let is_fist = is_bare && (it.stat_block().is_some() || it.calls);
    is_fist || (is_common && !gets_free(it, action))
}

fn is_interlude(action: &Move) -> bool {
    matches!(action.cost, Cost::Legendary(_) | Cost::Lair)
}

/// Whether it is a way out of something that `it` is in now: standing up, or an escape.
fn gets_free(it: &Combatant, action: &Move) -> bool {
    action.action().steps.iter().any(|step| match &step.what {
        Step::Do(Deed::Escape) => it.chips.iter().any(|chip| chip.effect.escape.is_some()),
        Step::Remove(chips) => {
            action.action().targets == Some(Targets::Own) && chips.iter().any(|id| it.has(id))
        }
        _ => false,
    })
}

fn shelf(visit: &Visit, it: &Combatant, heading: Markup, offers: &[MoveButton]) -> Markup {
    html! {
        @if !offers.is_empty() {
            div.shelf {
                h3.caption { (heading) }
                div.row { @for offer in offers { (offer.render(visit, it)) } }
            }
        }
    }
}

/// One button for each spell that fits, however many ways it has to cast it.
fn spell_buttons(
    visit: &Visit,
    it: &Combatant,
    fits: impl Fn(&KnownSpell) -> bool,
) -> Vec<MoveButton> {
    let is_offered = |known: &&KnownSpell| known.prepared || (known.ritual && known.spell.ritual);
    let mut offers: Vec<MoveButton> = Vec::new();
    for known in it.profile().spells.iter().filter(is_offered).filter(|known| fits(known)) {
        if !offers.iter().any(|earlier| earlier.id == known.id) {
            offers.push(MoveButton::of_spell(visit, it, known));
        }
    }
    offers
}

fn spells(visit: &Visit, it: &Combatant) -> Markup {
    let is_plain = |known: &KnownSpell| !is_named(known) && !is_legendary(known);
    let of_level =
        |level| spell_buttons(visit, it, |known| known.spell.level == level && is_plain(known));
    html! {
        (shelf(visit, it, html! { "Cantrips" }, &of_level(0)))
        @for level in 1..=9 {
            @let (slots, offers) = (it.slots(level), of_level(level));
            @let heading = html! { "Level " (level) @if slots.most > 0 { " " (kit::pips(slots)) } };
            @if offers.is_empty() && slots.most > 0 && !it.profile().spells.is_empty() {
                div.shelf { h3.caption { (heading) } span.muted { "Slots for lower spells" } }
            } @else {
                (shelf(visit, it, heading, &offers))
            }
        }
    }
}

fn consumables(visit: &Visit, it: &Combatant) -> Vec<MoveButton> {
    it.inventory.stacks.iter().filter_map(|stack| MoveButton::of_stack(visit, it, stack)).collect()
}

/// Attacks and other actions as plain rows, for a seat that knows `it` and does not control it.
pub(super) fn attacks_to_read(visit: &Visit, it: &Combatant) -> Markup {
    let is_own = |action: &&Move| is_swing(action) || action.effect.group != Group::Standard;
    html! {
        ul.lines {
            @for action in all(it).iter().filter(is_own) {
                li { span.name.grow { (action.name) } span.muted { (MoveButton::of_move(visit, it, action).gist) } }
            }
        }
    }
}
