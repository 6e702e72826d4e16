//! Weapons, armor, gear and magic items.

use rollwright_library::builtin;
use rollwright_rules::content::{Item, Tag};
use rollwright_rules::words::{Id, Property, Set, Word};
use serde_json::Value;

use crate::reference;

fn item(name: &str) -> Option<&'static Item> {
    builtin().shelves().without_others().get::<Item>(&Id::new(name)).map(|item| &**item)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The reference's equipment of one category, each with our item.
fn equipment(category: &str) -> Vec<(Value, &'static Item)> {
    let all = reference("Equipment").into_iter();
    all.filter(|theirs| theirs["equipment_category"]["index"] == category)
        .map(|theirs| {
            let name = text(&theirs["name"]);
            let ours = item(name).unwrap_or_else(|| panic!("{name} is missing"));
            (theirs, ours)
        })
        .collect()
}

fn damage(value: &Value) -> String {
    let (dice, kind) = (text(&value["damage_dice"]), text(&value["damage_type"]["index"]));
    format!("{dice} {kind}").trim().to_owned()
}

#[test]
fn all_equipment_is_there_at_its_price() {
    let categories = ["weapon", "armor", "adventuring-gear", "tools", "mounts-and-vehicles"];
    let all: Vec<_> = categories.into_iter().flat_map(equipment).collect();
    assert_eq!(all.len(), reference("Equipment").len());
    for (theirs, ours) in all.iter().filter(|(theirs, _)| theirs["cost"]["quantity"] != 0) {
        let price = format!("{} {}", theirs["cost"]["quantity"], text(&theirs["cost"]["unit"]));
        assert!(ours.price.replace(',', "").starts_with(&price), "{}", ours.name);
    }
}

#[test]
fn every_weapon_line_matches() {
    for (theirs, ours) in equipment("weapon") {
        let (name, weapon) = (&ours.name, ours.weapon.as_ref().unwrap());
        assert_eq!(theirs["weapon_category"], weapon.category.label(), "{name}");
        assert_eq!(theirs["weapon_range"], weapon.kind.label(), "{name}");
        assert_eq!(weapon.damage.to_string(), damage(&theirs["damage"]), "{name}");
        assert_eq!(weapon.two_handed.to_string(), damage(&theirs["two_handed_damage"]), "{name}");
        let properties = theirs["properties"].as_array().unwrap().iter();
        let properties = properties.filter_map(|it| Property::read(text(&it["index"])).ok());
        assert_eq!(weapon.properties, properties.collect::<Set<Property>>(), "{name}");
        let range = theirs.get("throw_range").unwrap_or(&theirs["range"]);
        let range = range.get("long").map(|long| format!("{}/{long}", range["normal"]));
        assert_eq!(weapon.reach().map(|it| it.to_string()), range, "{name}");
    }
}

#[test]
fn every_armor_line_matches() {
    for (theirs, ours) in equipment("armor") {
        let (name, base) = (&ours.name, &theirs["armor_class"]["base"]);
        let Some(armor) = &ours.armor else {
            assert_eq!(*base, ours.ac_bonus(), "{name}");
            continue;
        };
        assert_eq!(*base, armor.base, "{name}");
        assert_eq!(theirs["armor_category"], armor.weight.label(), "{name}");
        assert_eq!(theirs["str_minimum"], armor.strength, "{name}");
        assert_eq!(theirs["stealth_disadvantage"], armor.noisy, "{name}");
    }
}

#[test]
fn arms_with_a_bonus_are_the_plain_ones_but_for_it() {
    for (_, plain) in [equipment("weapon"), equipment("armor")].concat() {
        for bonus in 1..=3 {
            let name = format!("{} +{bonus}", plain.name);
            let magic = item(&name).unwrap_or_else(|| panic!("{name} is missing"));
            let mut weapon = plain.weapon.clone();
            if let Some(weapon) = &mut weapon {
                (weapon.bonus, weapon.base) = (bonus, Some(Id::new(&plain.name)));
                // It is a monk weapon through its base.
                weapon.tags -= Tag::MonkWeapon;
            } else {
                assert_eq!(magic.ac_bonus(), plain.ac_bonus() + bonus, "{name}");
            }
            assert_eq!((&magic.weapon, &magic.armor), (&weapon, &plain.armor), "{name}");
        }
    }
}

/// Headings of the reference whose kinds are each an item. So are those with a bonus in the name.
const FAMILIES: &[&str] = &[
    "Adamantine Armor",
    "Armor of Resistance",
    "Armor of Vulnerability",
    "Bag of Tricks",
    "Belt of Giant Strength",
    "Dragon Scale Mail",
    "Elemental Gem",
    "Feather Token",
    "Figurine of Wondrous Power",
    "Horn of Valhalla",
    "Ioun Stone",
    "Mithral Armor",
    "Potion of Giant Strength",
    "Potion of Resistance",
    "Ring of Elemental Command",
    "Ring of Resistance",
];

#[test]
fn every_magic_item_has_its_rarity_and_attunement() {
    let (mut compared, mut faults) = (0, Vec::new());
    for theirs in reference("Magic-Items") {
        let name = text(&theirs["name"]);
        let Some(ours) = item(name) else {
            assert!(FAMILIES.contains(&name) || name.contains(", +"), "{name} is missing");
            continue;
        };
        let rarity = text(&theirs["rarity"]["name"]);
        let attunement = text(&theirs["desc"][0]).to_lowercase().contains("attunement");
        let is_as_rare = rarity == "Varies" || ours.rarity == Word::read(rarity).ok();
        if !is_as_rare || ours.attunement != attunement {
            faults.push(format!("{}: {}", ours.name, theirs["desc"][0]));
        }
        compared += 1;
    }
    assert_eq!(faults, [""; 0]);
    assert!(compared > 330, "{compared}");
}
