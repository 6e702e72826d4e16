//! Weapons, armor and consumables.

use std::sync::Arc;

use rollwright_rules::content::{
    Armor, AttackKind, Effect, Item, ItemType, Modifier, Range, ScoreChange, Weapon,
};
use rollwright_rules::limits;
use rollwright_rules::words::{ArmorKind, Category, Id, Name, Property, Word};

use super::damage::{damage, heals};
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{build, clip, word};

fn preset<'a>(name: &str, imported: &Imported<'a>) -> Option<&'a Item> {
    imported.built_in().get(&Id::new(name)).map(Arc::as_ref)
}

pub(super) fn read(name: Name, record: Json<'_>, imported: &mut Imported<'_>) -> Item {
    let kind = match record.at("type").lower().as_str() {
        "bow" => ItemType::Weapon,
        "" => ItemType::Gear,
        other => word(other).unwrap_or_else(|| {
            imported.repair(
                &name,
                format!("the item type {} reads as gear", record.at("type").quoted()),
            );
            ItemType::Gear
        }),
    };
    let preset = preset(&name, imported);
    let mut item = build!(Item {
        name: name.clone(),
        kind,
        description: clip(&record.at("description").text())
    });
    if let Some(preset) = preset {
        (item.price, item.weight) = (preset.price.clone(), preset.weight.clone());
    }
    match kind {
        ItemType::Weapon => item.weapon = Some(weapon(&name, record, imported)),
        ItemType::Armor => item.armor = armor(&name, record, imported),
        ItemType::Consumable => {
            item.heals = heals(record.at("heals")).unwrap_or_default();
            if item.heals.is_empty() && record.has("heals") {
                imported.repair(
                    &name,
                    format!(
                        "the healing dice {} are broken, and are dropped",
                        record.at("heals").quoted()
                    ),
                );
            }
            if let Some(potion) =
                preset.filter(|potion| item.heals.is_empty() && !potion.heals.is_empty())
            {
                item.heals = potion.heals.clone();
                imported.repair(
                    &name,
                    format!("it has no healing dice, and takes the {} of its namesake", item.heals),
                );
            }
        }
        _ => {}
    }
    let bonus = record.at("acBonus");
    item.ac = bonus
        .whole()
        .filter(|bonus| (if kind == ItemType::Shield { 1 } else { -1000 }..=1000).contains(bonus));
    if bonus.is_given() && item.ac.is_none() {
        imported.repair(
            &name,
            format!("an AC bonus of {} reads as {}", bonus.quoted(), item.ac_bonus()),
        );
    }
    let raise = |(key, amount): (&str, Json<'_>)| {
        let add = amount.within(-30, 30).filter(|add| *add != 0)?;
        Some(Modifier::Score(build!(ScoreChange { ability: word(key)?, add })).into())
    };
    let modifiers: Vec<_> = record.at("statBonuses").fields().filter_map(raise).collect();
    item.effect = (!modifiers.is_empty()).then(|| Arc::new(build!(Effect { modifiers })));
    let inflicts = record.at("statusEffects").joined(", ");
    if !inflicts.is_empty() {
        item.summary = clip(&format!("Inflicts {inflicts}."));
    }
    // Campaign Builder gives an antitoxin or a torch no rules, where the library may.
    match preset
        .filter(|preset| !has_rules(&item) && preset.weapon.is_none() && preset.armor.is_none())
    {
        Some(preset) => {
            let mut kept = preset.clone();
            (kept.name, kept.description) = (name, item.description);
            kept
        }
        None => item,
    }
}

pub(super) fn has_rules(item: &Item) -> bool {
    item.weapon.is_some()
        || item.armor.is_some()
        || item.effect.is_some()
        || item.ac_bonus() != 0
        || !item.heals.is_empty()
}

/// A weapon with a `kind` keeps its own fields. An older one takes those of its namesake, or
/// else is simple and reads its `handling`. Each keeps its own dice.
pub(super) fn weapon(name: &str, record: Json<'_>, imported: &mut Imported<'_>) -> Weapon {
    let preset = preset(name, imported).and_then(|item| item.weapon.as_ref());
    let mut weapon = Weapon::default();
    if record.has("kind") {
        weapon.kind = if record.at("kind").lower() == "ranged" {
            AttackKind::Ranged
        } else {
            AttackKind::Melee
        };
        weapon.category = record.at("category").word().unwrap_or_default();
        weapon.properties = record.at("properties").set();
        let unknown = record.at("properties").items().filter(|it| it.word::<Property>().is_none());
        let category = record.at("category");
        let kind = Some(record.at("kind")).filter(|kind| kind.lower() != weapon.kind.key());
        for unknown in unknown
            .take(10)
            .chain(Some(category).filter(|it| it.is_given() && it.word::<Category>().is_none()))
            .chain(kind)
        {
            imported.repair(
                name,
                format!(
                    "{} is no kind, category or property of a weapon, and is dropped",
                    unknown.quoted()
                ),
            );
        }
    } else if let Some(preset) = preset {
        weapon = preset.clone();
        imported.repair(name, "it has no kind, and takes the properties of the weapon of its name");
    } else {
        let handling = record.at("handling").lower();
        weapon.category = Category::Simple;
        weapon.kind = if handling == "ranged" { AttackKind::Ranged } else { AttackKind::Melee };
        weapon.properties.extend((handling == "finesse").then_some(Property::Finesse));
        imported
            .repair(name, format!("it has no kind, and reads as a simple {} weapon", weapon.kind));
    }
    weapon.damage = damage(record.at("damage"), name, imported).into_iter().collect();
    if let Some(preset) = preset {
        weapon.hit.clone_from(&preset.hit);
        if weapon.damage.is_empty() && !preset.damage.is_empty() {
            weapon.damage = preset.damage.clone();
            imported.repair(
                name,
                format!("it has no damage, and takes the {} of its namesake", weapon.damage),
            );
        }
    }
    if weapon.properties.contains(Property::Versatile) && record.has("versatileDamage") {
        weapon.two_handed =
            damage(record.at("versatileDamage"), name, imported).into_iter().collect();
    }
    if let Some(usual) = weapon.reach().filter(|_| record.has("kind") || preset.is_none()) {
        weapon.range = Some(range(record.at("range"), usual, name, imported));
    }
    let shots = [
        ("crossbow", "crossbow-bolts"),
        ("sling", "sling-bullets"),
        ("blowgun", "blowgun-needles"),
        ("bow", "arrows"),
    ];
    let shot = shots.iter().find(|(weapon, _)| name.to_lowercase().contains(weapon));
    weapon.ammunition = shot
        .filter(|_| weapon.properties.contains(Property::Ammunition))
        .map(|(_, shot)| Id::new(shot));
    weapon
}

/// Whole feet, rounded down. What is under a foot, or no number, takes the default of the kind.
fn range(stored: Json<'_>, usual: Range, name: &str, imported: &mut Imported<'_>) -> Range {
    let feet = |key| stored.at(key).within(0, u16::MAX).filter(|feet| *feet > 0);
    let range =
        Range::new(feet("normal").unwrap_or(usual.normal()), feet("long").unwrap_or(usual.long()));
    let as_stored = (stored.at("normal").whole(), stored.at("long").whole());
    if stored.is_given() && as_stored != (Some(range.normal()), Some(range.long())) {
        imported.repair(
            name,
            format!(
                "a range of {}/{} reads as {range}",
                stored.at("normal").quoted(),
                stored.at("long").quoted()
            ),
        );
    }
    range
}

/// Only a literal `true` makes armor noisy, and only a positive whole number is a Strength.
fn armor(name: &str, record: Json<'_>, imported: &mut Imported<'_>) -> Option<Armor> {
    let (noise, needs, base) =
        (record.at("stealthDisadvantage"), record.at("strength"), record.at("baseAC"));
    let strength = needs
        .whole::<i64>()
        .filter(|score| *score > 0)
        .map(|score| score.min(limits::SCORE.into()) as u8);
    let unread = [
        ("Stealth trait", noise, noise.0.is_boolean()),
        ("Strength", needs, strength.is_some() || needs.whole() == Some(0)),
        ("base AC", base, base.number().is_some()),
    ];
    for (what, stored, _) in
        unread.into_iter().filter(|(_, stored, is_read)| stored.is_given() && !is_read)
    {
        imported.repair(name, format!("a {what} of {} reads as absent", stored.quoted()));
    }
    Some(build!(Armor {
        base: base.within(1, 100)?,
        weight: record
            .at("armorWeight")
            .word()
            .filter(|weight| *weight != ArmorKind::Shield)
            .unwrap_or_default(),
        noisy: noise.is_true(),
        strength: strength.unwrap_or(0),
    }))
}
