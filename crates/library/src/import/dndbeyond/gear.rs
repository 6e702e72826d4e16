//! A character's inventory. The file says only what is equipped, and not where.

use rollwright_rules::content::{Item, ItemType};
use rollwright_rules::words::{Coin, Id, Name, Property, Slot, Word};
use rollwright_rules::{Inventory, limits};

use super::grant::Grant;
use super::{File, item, known};
use crate::import::imported::Imported;
use crate::import::pattern;

pub(super) fn inventory(file: &File<'_>, imported: &mut Imported<'_>) -> Inventory {
    let (record, owner) = (file.record, file.name.as_str());
    let (mut inventory, mut worn, mut lacking) = (Inventory::default(), Vec::new(), Vec::new());
    for stack in
        record.at("inventory").items().chain(record.at("customItems").items()).take(limits::LIST)
    {
        let definition = stack.at("definition").or(stack);
        let name = pattern::name(&definition.text());
        let id = Id::new(&name);
        if id.is_empty() {
            continue;
        }
        if known::<Item>(imported.shelves(), &id).is_none() {
            match item::read(name.clone(), stack, record, imported) {
                Some(item) => drop(imported.add(item)),
                None => lacking.push(name.to_string()),
            }
        }
        let item = imported.shelves().get::<Item>(&id).cloned();
        let name: Name = item.as_ref().map_or(name, |item| item.name.clone());
        inventory.add(&name, stack.at("quantity").within(1, u32::MAX).unwrap_or(1));
        let attuned = inventory.stacks.iter().filter(|it| it.attuned).count();
        if let Some(carried) = inventory.stacks.iter_mut().find(|it| it.item.is_of(&name)) {
            carried.attuned |= stack.at("isAttuned").is_true() && attuned < limits::ATTUNED;
        }
        worn.extend(item.filter(|_| stack.at("equipped").is_true()));
    }
    // A shield has only the off hand, so it picks before a second weapon does.
    worn.sort_by_key(|item| item.kind != ItemType::Shield);
    for item in worn {
        let both_hands = |item: &Item| {
            item.weapon.as_ref().is_some_and(|it| it.properties.contains(Property::TwoHanded))
        };
        let held =
            inventory.in_slot(Slot::MainHand).and_then(|held| imported.shelves().get::<Item>(held));
        let is_free = |slot: &&Slot| match slot {
            Slot::Worn => true,
            Slot::OffHand if both_hands(&item) || held.is_some_and(|held| both_hands(held)) => {
                false
            }
            _ => inventory.in_slot(**slot).is_none(),
        };
        match item.slots().iter().find(is_free) {
            Some(slot) => drop(inventory.equip(&Id::new(&item.name), *slot)),
            None if item.slots().is_empty() || item.kind == ItemType::Weapon => {}
            None => imported
                .repair(owner, format!("{} is carried, since its slot is filled", item.name)),
        }
    }
    if !lacking.is_empty() {
        imported.repair(
            owner,
            format!(
                "the library lacks these items, so they are kept by name: {:.500}",
                lacking.join("; ")
            ),
        );
    }
    for coin in Coin::ALL {
        let most = limits::AMOUNT.unsigned_abs();
        inventory.coins[*coin] =
            record.at("currencies").at(coin.key()).within(0, most).unwrap_or(0);
    }
    inventory
}

/// The modifiers and spells whose item is not in the inventory, such as an infusion's, in words.
pub(super) fn strays(file: &File<'_>) -> Vec<String> {
    let of_items = |key| {
        let stacks = || file.record.at("inventory").items().take(limits::LIST);
        let all = file.record.at(key).at("item").items().take(100);
        all.filter(move |it| {
            it.has("componentId") && !stacks().any(|stack| item::gives(stack, *it))
        })
    };
    let spells =
        of_items("spells").map(|it| format!("the spell {:.60}", it.at("definition").text()));
    of_items("modifiers").map(|it| Grant::new("item", it).words()).chain(spells).collect()
}
