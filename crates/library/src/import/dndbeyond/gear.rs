//! A character's inventory. The file says only what is equipped, and not where.

use std::sync::Arc;

use rollwright_rules::content::{
    Armor, AttackKind, Bonus, Content, Effect, Formula, Item, ItemType, Kind, Modifier, Range,
    Roll, ScoreChange, Weapon,
};
use rollwright_rules::words::{ArmorKind, Category, DamageType, Id, Name, Property, Slot, Word};
use rollwright_rules::{Inventory, limits};

use super::grant::grants;
use super::magic;
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{self, build, clip, word, words};
use crate::import::prose::{amount, typed};

pub(super) fn inventory(record: Json<'_>, owner: &str, imported: &mut Imported<'_>) -> Inventory {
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
        if imported.shelves().get::<Item>(&id).is_none() {
            match item(name.clone(), definition, imported) {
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
    inventory
}

/// An item that the library lacks, if the file gives it any rules.
fn item(name: Name, record: Json<'_>, imported: &Imported<'_>) -> Option<Item> {
    let mut item = build!(Item {
        name,
        description: clip(&magic::plain(record.at("description"))),
        rarity: record.at("rarity").word().filter(|_| record.at("magic").is_true()),
        attunement: record.at("canAttune").is_true(),
    });
    let (mut modifiers, mut bonus, mut extra) = (Vec::new(), 0, Vec::new());
    for grant in grants("item", record.at("grantedModifiers"))
        .take(20)
        .filter(|it| it.record.at("restriction").text().is_empty())
    {
        let dice = amount(&grant.record.at("dice.diceString").text());
        let to = |roll: Roll| {
            Modifier::Bonus(build!(Bonus { to: roll.into(), amount: grant.value().into() }))
        };
        match (grant.kind.as_str(), grant.what.as_str(), grant.score()) {
            ("bonus", "magic", _) => bonus = grant.value(),
            ("bonus", "armor-class", _) => item.ac = Some(item.ac.unwrap_or(0) + grant.value()),
            ("bonus", "saving-throws", _) => modifiers.push(to(Roll::Save)),
            ("bonus", "ability-checks", _) => modifiers.push(to(Roll::Check)),
            ("bonus", "hit-points", _) => item.heals = dice.unwrap_or_default(),
            ("bonus", _, Some(ability)) => modifiers.push(Modifier::Score(build!(ScoreChange {
                ability,
                add: grant.value().clamp(-30, 30) as i8
            }))),
            ("set", _, Some(ability)) => modifiers.push(Modifier::Score(build!(ScoreChange {
                ability,
                at_least: grant.value().clamp(1, 30) as u8
            }))),
            ("resistance", what, _) => {
                modifiers.extend(word::<DamageType>(what).map(|kind| Modifier::Resist(kind.into())))
            }
            ("damage", what, _) => {
                extra.extend(dice.iter().zip(word(what)).flat_map(|(dice, kind)| typed(dice, kind)))
            }
            _ => {}
        }
    }
    let filter = record.at("filterType").lower();
    let base = |key| {
        imported.shelves().entry(Kind::Item, &Id::new(&record.at(key).text())).and_then(Item::of)
    };
    let by_number = record
        .at("armorTypeId")
        .whole::<usize>()
        .and_then(|id| ArmorKind::ALL.get(id.checked_sub(1)?).copied());
    let armor = by_number
        .or(words(&record.at("type").text()).next())
        .or(base("baseArmorName").and_then(|it| Some(it.armor.as_ref()?.weight)));
    let dice = amount(&record.at("damage.diceString").text()).zip(record.at("damageType").word());
    if let Some((dice, kind)) = dice {
        let with_extra = |dice: &Formula| typed(dice, kind).chain(extra.iter().copied()).collect();
        let versatile =
            record.at("properties").items().find(|it| it.word() == Some(Property::Versatile));
        let mut weapon = build!(Weapon {
            kind: if record.at("attackType").whole() == Some(2) {
                AttackKind::Ranged
            } else {
                AttackKind::Melee
            },
            category: if record.at("categoryId").whole() == Some(1) {
                Category::Simple
            } else {
                Category::Martial
            },
            base: base("type").map(|base| Id::new(&base.name)),
            ammunition: base("type").and_then(|base| base.weapon.as_ref()?.ammunition.clone()),
            damage: with_extra(&dice),
            two_handed: versatile
                .and_then(|it| amount(&it.at("notes").text()))
                .as_ref()
                .map(with_extra)
                .unwrap_or_default(),
            properties: record.at("properties").set(),
            bonus,
        });
        let range = record
            .at("range")
            .whole()
            .map(|normal| Range::new(normal, record.at("longRange").whole().unwrap_or(0)));
        weapon.range = weapon.reach().and(range);
        (item.kind, item.weapon) = (ItemType::Weapon, Some(weapon));
    } else if let Some((weight, base)) = armor.zip(record.at("armorClass").within(1, 100)) {
        if weight == ArmorKind::Shield {
            (item.kind, item.ac) = (ItemType::Shield, Some(base + item.ac.unwrap_or(0)));
        } else {
            let (noisy, strength) = (
                record.at("stealthCheck").whole() == Some(2),
                record.at("strengthRequirement").within(0, 30).unwrap_or(0),
            );
            (item.kind, item.armor) =
                (ItemType::Armor, Some(build!(Armor { weight, base, noisy, strength })));
        }
    } else if filter == "potion" && !item.heals.is_empty() {
        item.kind = ItemType::Consumable;
        return Some(item);
    } else if filter != "potion" && (item.ac.is_some() || !modifiers.is_empty()) {
        item.kind = if filter == "ring" { ItemType::Ring } else { ItemType::Worn };
    } else {
        return None;
    }
    item.heals = Formula::default();
    item.effect = (!modifiers.is_empty()).then(|| {
        Arc::new(build!(Effect { modifiers: modifiers.into_iter().map(Into::into).collect() }))
    });
    Some(item)
}
