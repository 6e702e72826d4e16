//! The creatures and equipment of 5e-database, whose spells are read as Open5e's. What the library
//! already plays keeps its rules and gains the file's description.

use rollwright_rules::content::{
    Action, Armor, AttackKind, Creature, Formula, Item, ItemType, Kind, Node, Range, Step, Weapon,
};
use rollwright_rules::words::{ArmorKind, Id, Property, Set};

use super::imported::Imported;
use super::item::ItemText;
use super::json::Json;
use super::open5e::{self, pairs};
use super::pattern::{self, build, clip, words};
use super::prose::{Heading, amount, typed};
use super::stat_block::{Label, StatBlock};

pub(super) fn creature(record: Json<'_>, imported: &mut Imported<'_>) {
    let mut block = open5e::block(record);
    let listed = |kind: &str| {
        let bonus = |it: Json<'_>| {
            Some(format!(
                "{} {}",
                it.at("proficiency").lower().strip_prefix(kind)?,
                it.at("value").text()
            ))
        };
        record.at("proficiencies").items().filter_map(bonus).collect::<Vec<_>>().join(", ")
    };
    block.lines.extend([
        (Label::ArmorClass, armor_class(record.at("armor_class"))),
        (Label::Saves, listed("saving throw:")),
        (Label::Skills, listed("skill:")),
        (
            Label::Senses,
            format!("{}{}", record.at("senses").text(), pairs(record.at("senses")).join(", ")),
        ),
    ]);
    let Some(mut creature) = block.creature(imported) else { return };
    let known = imported.built_in().get::<Creature>(&Id::new(&creature.name));
    // The shambling mound's record has one of its immunities twice, in place of another.
    if let Some(known) = known
        && record.at("condition_immunities").items().count() == known.immune_to.len()
        && record.at("condition_immunities").set() == creature.immune_to
        && creature.immune_to.is_subset(known.immune_to)
    {
        creature.immune_to = known.immune_to;
    }
    if let Some(known) = known.filter(|known| is_same(known, &creature)) {
        let name = std::mem::replace(&mut creature, Creature::clone(known)).name;
        // A shapechanger's true form has a longer name there, which is an alias here.
        if !Id::new(&name).is_of(&known.name) {
            (creature.name, creature.aliases) = (name, Vec::new());
        }
        creature.description = prose(&block);
    }
    imported.add(creature);
}

/// The first value, unless a later one only adds armor. Those from a spell or a condition are remarks.
fn armor_class(list: Json<'_>) -> String {
    let is_worn = |it: &Json<'_>| it.at("type").lower() == "armor";
    let Some(main) = list.items().filter(is_worn).last().or(list.items().next()) else {
        return list.text();
    };
    let source = |it: Json<'_>| match it.at("type").lower().as_str() {
        "natural" => Some("natural armor".to_owned()),
        "armor" => Some(it.at("armor").or(it.at("desc")).joined(", ")),
        "spell" => Some(format!("{} with {}", it.at("value").text(), it.at("spell").text())),
        "condition" => {
            Some(format!("{} while {}", it.at("value").text(), it.at("condition").text()))
        }
        _ => None,
    };
    format!(
        "{} ({})",
        main.at("value").text(),
        list.items().filter_map(source).collect::<Vec<_>>().join(", ")
    )
}

/// Whether the file's creature is the built-in one, and not another edition's or a GM's variant.
fn is_same(known: &Creature, read: &Creature) -> bool {
    let rolls = |actions: &[Action]| {
        let mut rolls = Vec::new();
        let dice = |damage: &Formula| damage.all_terms().next().map(|it| (it.count, it.sides));
        let mut note = |node: Node<'_>| {
            let Node::Step(step) = node else { return };
            rolls.extend(match &step.what {
                Step::Attack(attack) => Some((attack.bonus, dice(&attack.damage))),
                Step::Save(save) => Some((Some(save.dc.at_level(1)), dice(&save.damage))),
                _ => None,
            });
        };
        actions.iter().for_each(|action| Node::Action(action).walk(&mut note));
        rolls
    };
    let known_rolls = rolls(&known.actions);
    let numbers = |it: &Creature| {
        let defenses = (it.immune, it.vulnerable, it.immune_to);
        (
            it.ac,
            it.hp,
            it.scores,
            it.cr,
            it.size,
            it.speed.unwrap_or(30),
            it.saves.clone(),
            it.skills.clone(),
            defenses,
        )
    };
    numbers(known) == numbers(read)
        && rolls(&read.actions).iter().all(|roll| roll.1.is_none() || known_rolls.contains(roll))
}

fn prose(block: &StatBlock) -> String {
    let passages =
        block.passages.iter().map(|it| format!("{}. {}", Heading::read(&it.heading).name, it.text));
    clip(&passages.map(|it| it.trim_start_matches(". ").to_owned()).collect::<Vec<_>>().join("\n"))
}

pub(super) fn item(record: Json<'_>, imported: &mut Imported<'_>) {
    let name = pattern::name(&record.at("name").text());
    let texts = [record.at("desc").or(record.at("description")), record.at("special")]
        .map(|it| it.joined("\n"));
    let description = clip(&texts.join("\n"));
    let known = imported.built_in().get::<Item>(&Id::new(&name));
    let mut item = match known {
        Some(known) => Item::clone(known),
        None => magic_item(record, &description, imported)
            .unwrap_or_else(|| new_item(record, &description)),
    };
    // Several of the file's names can stand for one entry, as the sizes of a potion do.
    if known.is_none() || imported.entry(Kind::Item, &Id::new(&item.name)).is_some() {
        (item.name, item.aliases) = (name, Vec::new());
    }
    item.description = description;
    imported.add(item);
}

/// An item whose text opens with its kind and its rarity, and which has no fields for its numbers.
fn magic_item(record: Json<'_>, description: &str, imported: &mut Imported<'_>) -> Option<Item> {
    let (header, text) = description
        .split_once('\n')
        .filter(|_| !record.has("damage") && !record.has("armor_class"))?;
    let mut item = ItemText::headed(&record.text(), header.trim())?;
    text.clone_into(&mut item.text);
    Some(item.read(imported))
}

fn new_item(record: Json<'_>, description: &str) -> Item {
    let category = format!(
        "{} {}",
        record.at("equipment_category").lower(),
        record.at("equipment_categories").joined(" ").to_lowercase()
    );
    let weight = record.at("weight").text();
    let mut item = build!(Item {
        price: format!("{} {}", record.at("cost.quantity").text(), record.at("cost.unit").text())
            .trim()
            .to_owned(),
        weight: if weight.is_empty() { weight } else { format!("{weight} lb.") },
        rarity: record.at("rarity").word(),
        attunement: description.to_lowercase().contains("requires attunement"),
    });
    let damage = |key| -> Option<Formula> {
        let damage = record.at(key);
        Some(
            typed(&amount(&damage.at("damage_dice").text())?, damage.at("damage_type").word()?)
                .collect(),
        )
    };
    let armor: Option<ArmorKind> = record.at("armor_category").word().or(words(&category).next());
    let base = record.at("armor_class.base").whole();
    if let Some(one_handed) = damage("damage") {
        let is_ranged =
            record.at("weapon_range").lower() == "ranged" || category.contains("ranged");
        let properties: Set<Property> = record.at("properties").set();
        let range = if is_ranged { record.at("range") } else { record.at("throw_range") };
        item.kind = ItemType::Weapon;
        item.weapon = Some(build!(Weapon {
            kind: if is_ranged { AttackKind::Ranged } else { AttackKind::Melee },
            category: record
                .at("weapon_category")
                .word()
                .or(words(&category).next())
                .unwrap_or_default(),
            damage: one_handed,
            two_handed: damage("two_handed_damage")
                .filter(|_| properties.contains(Property::Versatile))
                .unwrap_or_default(),
            properties,
            range: range
                .at("normal")
                .whole()
                .map(|normal| Range::new(normal, range.at("long").whole().unwrap_or(0))),
        }));
    } else if armor == Some(ArmorKind::Shield) {
        (item.kind, item.ac) = (ItemType::Shield, base);
    } else if let Some((weight, base)) = armor.zip(base) {
        let (noisy, strength) = (
            record.at("stealth_disadvantage").is_true(),
            record.at("str_minimum").whole().unwrap_or(0),
        );
        (item.kind, item.armor) =
            (ItemType::Armor, Some(build!(Armor { weight, base, noisy, strength })));
    } else if category.contains("potion") || category.contains("scroll") {
        item.kind = ItemType::Consumable;
    } else if category.starts_with("ring") {
        item.kind = ItemType::Ring;
    }
    item
}
