//! What is worn, wielded and carried.

use maud::{Markup, html};
use rollwright_rules::content::{Item, ItemType, Kind};
use rollwright_rules::words::{Side, Slot, Word};
use rollwright_rules::{Combatant, Command, Edit, Holder, Stack, limits};
use rollwright_script::describe;

use super::{name_of, own_books};
use crate::pages::control::{Control, Verb};
use crate::pages::kit::{self, at, button, edit_button};
use crate::pages::moves::MoveButton;
use crate::pages::party::stash;
use crate::pages::{Visit, edition, focus, loot, stat_block};

/// The slots that are shown even when they are empty.
const MAIN_SLOTS: [Slot; 4] = [Slot::MainHand, Slot::OffHand, Slot::Ranged, Slot::Chest];

pub(super) fn render(visit: &Visit, it: &Combatant) -> Markup {
    let stacks = &it.inventory.stacks;
    let mut rows: Vec<_> = stacks
        .iter()
        .map(|stack| (stack, visit.shelves_of(it).get::<Item>(&stack.item).map(|item| &**item)))
        .collect();
    rows.sort_by_key(|(_, item)| heading(*item));
    let attuned = stacks.iter().filter(|stack| stack.attuned).count();
    html! {
        (slots(visit, it))
        @if attuned > 0 { p.muted { "Attuned to " (attuned) " of " (limits::ATTUNED) " items." } }
        (loot::purse(visit, Holder::Combatant(it.id), &it.inventory))
        (loot::giving(visit, Holder::Combatant(it.id), visit.shelves_of(it)))
        @if stacks.is_empty() { p.muted { (it.name) " carries nothing." } }
        @for group in rows.chunk_by(|one, next| heading(one.1) == heading(next.1)) {
            div {
                h3.caption.rubric { (heading(group.first().and_then(|row| row.1)).1) }
                ul.lines { @for (stack, item) in group { (row(visit, it, stack, *item)) } }
            }
        }
        @if it.side == Side::Party && visit.controls(it) { div { (stash::link(visit)) } }
    }
}

/// The place and title of the group that an item is listed in.
fn heading(item: Option<&Item>) -> (u8, &'static str) {
    match item.map(|item| item.kind) {
        Some(ItemType::Weapon) => (0, "Weapons"),
        Some(ItemType::Consumable) => (2, "Potions and consumables"),
        Some(ItemType::Gear) | None => (3, "Ammunition and gear"),
        Some(_) => (1, "Armor and worn items"),
    }
}

fn slots(visit: &Visit, it: &Combatant) -> Markup {
    let others = Slot::ALL.iter().filter(|slot| !MAIN_SLOTS.contains(slot));
    let held = |slot: Slot| {
        let filled = it.inventory.equipped.iter().filter(|(filled, _)| *filled == slot);
        filled
            .map(|(_, item)| name_of(visit.shelves_of(it), Kind::Item, item))
            .collect::<Vec<_>>()
            .join(", ")
    };
    html! {
        dl.slots #equipment {
            @for &slot in MAIN_SLOTS.iter().chain(others) {
                @let held = held(slot);
                @if !held.is_empty() || MAIN_SLOTS.contains(&slot) {
                    div.filled[!held.is_empty()] {
                        dt.caption { (slot.label()) }
                        dd { @if held.is_empty() { span.muted { "Empty" } } @else { span.name { (held) } } }
                    }
                }
            }
        }
    }
}

fn row(visit: &Visit, it: &Combatant, stack: &Stack, item: Option<&Item>) -> Markup {
    html! {
        li data-id=(stack.item) {
            details.unfolds {
                summary {
                    span.name { (stack.name) } (edition::mark_borrowed(visit.shelves_of(it), Kind::Item, &stack.item)) @if stack.count > 1 { " × " (stack.count) } " "
                    @if stack.attuned { span.tag.focus { "Attuned" } " " }
                    span.muted { (item.map(|item| gist(visit, it, stack, item)).unwrap_or_default()) }
                }
                @match item {
                    Some(item) => (stat_block::render(&describe::item(item, visit.shelves_of(it)))),
                    None => p.muted { "The library has no such item, so it does nothing by itself." },
                }
                (own_books::describing(visit, it, Kind::Item, &stack.item))
                (loot::handing(visit, Holder::Combatant(it.id), stack))
            }
            @if let Some(item) = item.filter(|_| visit.controls(it)) { (using(visit, it, stack, item)) }
            (loot::stepper(visit, Holder::Combatant(it.id), stack))
        }
    }
}

/// An item's numbers. A weapon has its wielder's, and reads `STR/DEX` while nobody holds it.
fn gist(visit: &Visit, it: &Combatant, stack: &Stack, item: &Item) -> String {
    let mut facts = Vec::new();
    if let Some(weapon) = &item.weapon {
        let is_held = it.inventory.slots_of(&stack.item).next().is_some();
        facts.push(
            match it.profile().moves.iter().find(|swing| is_held && swing.id == stack.item) {
                Some(swing) => MoveButton::of_move(visit, it, swing).gist,
                None => format!("{} · {}", weapon.damage, weapon.ability_label()),
            },
        );
        let swing = it.profile().moves.iter().find(|swing| swing.id == stack.item);
        facts.extend(
            swing.and_then(|it| Some(it.arms.as_ref()?.mastery.as_ref()?.name.to_string())),
        );
        facts.extend(weapon.ammunition.iter().map(|ammunition| {
            format!(
                "{} × {}",
                name_of(visit.shelves_of(it), Kind::Item, ammunition),
                it.inventory.count(ammunition)
            )
        }));
    }
    facts.extend(item.armor.iter().map(|armor| format!("AC {}", armor.base)));
    facts.extend(item.armor.iter().filter(|armor| armor.noisy).map(|_| "noisy".to_owned()));
    facts.extend((item.ac_bonus() != 0).then(|| format!("{} AC", kit::signed(item.ac_bonus()))));
    facts.extend((!item.heals.is_empty()).then(|| format!("heals {}", item.heals)));
    for pool in it.profile().pools.iter().filter(|pool| pool.item.as_ref() == Some(&stack.item)) {
        let whose = if stack.count > 1 { " in the one in use" } else { "" };
        facts.push(format!("{} of {} left{whose}", it.uses(&pool.id).left, pool.most));
    }
    facts.extend((item.attunement && !stack.attuned).then(|| "needs attunement".to_owned()));
    let is_put_away = item.weapon.is_none()
        && !item.slots().is_empty()
        && it.inventory.slots_of(&stack.item).next().is_none();
    facts.extend(is_put_away.then(|| "gives nothing until it is equipped".to_owned()));
    facts.extend(
        it.counters.iter().filter(|counter| stack.item.is_of(&counter.name)).map(|_| {
            format!("{} of {} left", it.uses(&stack.item).left, it.uses(&stack.item).most)
        }),
    );
    facts.join(" · ")
}

/// What the carrier can do with it.
fn using(visit: &Visit, it: &Combatant, stack: &Stack, item: &Item) -> Markup {
    let (id, name) = (&stack.item, &stack.name);
    let filled: Vec<_> = it.inventory.slots_of(id).collect();
    let open: Vec<_> = item.slots().iter().filter(|slot| !filled.contains(slot)).collect();
    let equip = |slot: Slot, label: &str| {
        let command =
            Command::Equip { who: it.id, items: vec![id.clone()], slot: Some(slot), give: false };
        button(visit, command, label).class("small").label(format!("{label}: {name}"))
    };
    // A second dagger can go in the other hand.
    let has_spare = filled.len() < stack.count as usize;
    html! {
        @match open[..] {
            [slot] if filled.is_empty() => (equip(*slot, "Equip")),
            [_, ..] if has_spare => (kit::menu(&format!("equip-{id}"), html! { "Equip" span.unseen { " " (name) } }, html! {
                div.row { @for slot in open { (equip(*slot, slot.label())) } }
            })),
            _ => {}
        }
        @if !filled.is_empty() {
            (button(visit, Command::Unequip { who: it.id, item: id.clone() }, "Unequip").class("small quiet").label(format!("Unequip {name}")))
        }
        @if item.attunement && visit.keeps(it) {
            @let does = if stack.attuned { "End attunement" } else { "Attune" };
            (edit_button(visit, it, Edit::Attuned(id.clone(), !stack.attuned), does).class("small quiet").label(format!("{does}: {name}")))
        }
        @if !item.heals.is_empty() {
            (kit::menu(&format!("drink-{id}"), html! { "Drink" span.unseen { " " (name) } }, drinkers(visit, it, stack, item)))
        } @else if item.kind == ItemType::Consumable {
            a.button.small href=(focus::aim_url(visit, it, Verb::Drink, id)) aria-label={ "Use " (name) } data-dice { "Use" }
        }
    }
}

fn allies<'a>(visit: &'a Visit, it: &'a Combatant) -> impl Iterator<Item = &'a Combatant> {
    let is_ally =
        |other: &&Combatant| other.side == it.side && other.id != it.id && !other.life.is_dead();
    visit.combatants().filter(is_ally).filter(|other| other.side == Side::Party || visit.is_gm())
}

fn drinkers(visit: &Visit, it: &Combatant, stack: &Stack, item: &Item) -> Markup {
    html! {
        form.stack.drinkers method="post" action=(visit.url("/do", &[])) data-dice {
            (kit::control(visit, Control::Act { verb: Verb::Drink, who: it.id, with: stack.item.clone(), asks: true }))
            p { span.name { "Who drinks it?" } @if visit.table().fight().is_some() { " " span.muted { "(" (item.cost_in(visit.table().edition())) ")" } } }
            @for drinker in [it].into_iter().chain(allies(visit, it)) {
                button name="target" value=(at(drinker)) {
                    span.name { (drinker.name) } " " span.muted { (drinker.hp()) "/" (drinker.max_hp()) " HP" }
                }
            }
            (kit::error_slot())
        }
    }
}
