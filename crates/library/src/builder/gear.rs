//! The gear of a new character.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rollwright_rules::Inventory;
use rollwright_rules::content::{Item, Kit, Shelves};
use rollwright_rules::words::{Id, Property, Size, Slot};

/// Fills each slot with the best of the kit for this level and size, and packs the rest.
pub(super) fn outfit(shelves: Shelves<'_>, kit: &Kit, level: u8, size: Size) -> Inventory {
    let mut upgrades: Vec<_> = kit.upgrades.iter().filter(|(_, from)| **from <= level).collect();
    upgrades.sort_by_key(|(_, from)| Reverse(**from));
    let best_first = upgrades.into_iter().map(|(id, _)| id).chain(&kit.equipped);

    let mut inventory = Inventory::default();
    for item in best_first.filter_map(|id| shelves.get::<Item>(id)) {
        let is_heavy = item.weapon.iter().any(|it| it.properties.contains(Property::Heavy));
        if let Some(&slot) = item.slots().first()
            && (slot == Slot::Worn || inventory.in_slot(slot).is_none())
            && !(is_heavy
                && size <= Size::Small
                && shelves.campaign().procedures().heavy_needs_score.is_none())
        {
            inventory.add(&item.name, 1);
            inventory.equip(&Id::new(&item.name), slot);
        }
    }
    pack(shelves, &kit.carried, &mut inventory);
    inventory
}

pub(super) fn pack(shelves: Shelves<'_>, items: &BTreeMap<Id, u32>, inventory: &mut Inventory) {
    for (id, count) in items {
        if let Some(item) = shelves.get::<Item>(id) {
            inventory.add(&item.name, *count);
        }
    }
}
