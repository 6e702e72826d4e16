//! An item that the library lacks, from its fields, its modifiers, its spells and its text.

use std::sync::Arc;

use rollwright_rules::content::{
    Armor, AttackKind, Clause, Content, Effect, Formula, Innate, Item, ItemType, Kind, Modifier,
    Pool, Range, ScoreChange, Term, Training, Weapon,
};
use rollwright_rules::words::{ArmorKind, Category, Id, Name, Property, Word};

use super::grant::Grant;
use super::text::plain;
use super::{actions, by_source, magic, modifiers, numbered, proficiencies};
use crate::import::imported::Imported;
use crate::import::item::ItemText;
use crate::import::json::Json;
use crate::import::pattern::{build, clip, word, words};
use crate::import::prose::{amount, typed};

/// Whether a modifier or a spell belongs to the item of a stack.
pub(super) fn gives(stack: Json<'_>, given: Json<'_>) -> bool {
    given.has("componentId") && given.at("componentId").text() == stack.at("definition.id").text()
}

/// Gives nothing for an item of which the file has only the name.
pub(super) fn read(
    name: Name,
    stack: Json<'_>,
    character: Json<'_>,
    imported: &mut Imported<'_>,
) -> Option<Item> {
    let record = stack.at("definition").or(stack);
    let listed = character.at("modifiers.item").items().filter(|it| gives(stack, *it));
    let mut grants: Vec<_> = record.at("grantedModifiers").items().take(50).collect();
    if grants.is_empty() {
        grants.extend(listed.take(50));
    }
    let grants: Vec<_> = grants.into_iter().map(|it| Grant::new("item", it)).collect();
    let (filter, is_magic) = (record.at("filterType").lower(), record.at("magic").is_true());
    let mut item = build!(Item {
        name,
        description: plain(record.at("description")),
        rarity: record.at("rarity").word().filter(|_| is_magic),
        attunement: record.at("canAttune").is_true(),
    });
    let is_weapon = record.has("damage.diceString");
    let (mut effect, mut rest) = (build!(Effect { name: item.name.clone() }), Vec::new());
    let (mut bonus, mut extra) = (0, Vec::new());
    for grant in &grants {
        let up_to = grant.cap().filter(|_| grant.kind == "bonus" && grant.score().is_some());
        let is_plain = grant.restriction().is_empty() || up_to.is_some();
        match (grant.kind.as_str(), grant.what.as_str(), grant.score()) {
            ("bonus", "hit-points", _) if filter == "potion" => {
                item.heals = grant.amount().unwrap_or_default()
            }
            _ if !is_plain || filter == "potion" => rest.push(grant),
            ("bonus", "magic", _) if is_weapon => bonus = grant.value(),
            ("bonus", "armor-class", _) => item.ac = Some(item.ac.unwrap_or(0) + grant.value()),
            ("bonus", _, Some(ability)) => {
                let add = grant.value().clamp(-30, 30) as i8;
                effect
                    .modifiers
                    .push(Modifier::Score(build!(ScoreChange { ability, add, up_to })).into());
            }
            ("set", _, Some(ability)) => {
                let at_least = grant.value().clamp(1, 30) as u8;
                effect
                    .modifiers
                    .push(Modifier::Score(build!(ScoreChange { ability, at_least })).into());
            }
            ("damage", what, _) if is_weapon => match grant.amount().zip(word(what)) {
                Some((dice, kind)) => extra.extend(typed(&dice, kind)),
                None => rest.push(grant),
            },
            ("proficiency", ..) if proficiencies::is_training(grant) => {
                let mut training = Training::default();
                let tool = proficiencies::train(&mut training, grant, imported.shelves());
                training.tools.extend(tool);
                effect.modifiers.push(Modifier::Training(Box::new(training)).into());
            }
            _ => rest.push(grant),
        }
    }
    // What a potion gives lasts for a time that only its text says.
    let unread = match filter.as_str() {
        "potion" => rest.iter().map(|it| it.words()).collect(),
        _ => modifiers::apply(&mut effect, &rest, &[]),
    };
    for damage in
        effect.modifiers.iter_mut().filter(|it| is_weapon && matches!(it.what, Modifier::Damage(_)))
    {
        damage.when.0.push(Clause::Weapon(vec![Id::new(&item.name)]));
    }
    arms(&mut item, record, bonus, &extra, imported);
    spells(stack, character, &mut effect, imported);
    if is_magic {
        from_text(&mut item, record, grants.is_empty(), &mut effect, imported);
    }
    if !unread.is_empty() {
        let unread = unread.join("; ");
        imported.repair(&item.name, format!("not applied, and kept in its summary: {unread:.500}"));
        item.summary = clip(&format!("Not applied: {unread}."));
    }
    effect.name = Name::default();
    item.effect = (effect != Effect::default()).then(|| Arc::new(effect));
    let is_worn = item.ac.is_some() || item.effect.is_some();
    item.kind = match filter.as_str() {
        _ if item.kind != ItemType::Gear => item.kind,
        "potion" if !item.heals.is_empty() || item.consumed.is_some() => ItemType::Consumable,
        "ring" if is_worn => ItemType::Ring,
        _ if is_worn => ItemType::Worn,
        _ if item.summary.is_empty() && (!is_magic || item.description.is_empty()) => return None,
        _ => ItemType::Gear,
    };
    Some(item)
}

/// Its charges, and the spells that spend them.
fn spells(stack: Json<'_>, character: Json<'_>, effect: &mut Effect, imported: &mut Imported<'_>) {
    let (limit, name) = (stack.at("limitedUse"), effect.name.clone());
    let uses = actions::uses(limit);
    let pool = (!uses.is_empty()).then(|| Id::new(&name));
    effect.pools.extend(
        pool.is_some().then(|| build!(Pool { name, uses, recovers: actions::recovery(limit) })),
    );
    let own =
        by_source(character, "spells").filter(|(source, it)| source == "item" && gives(stack, *it));
    for (_, record) in own.take(50) {
        let Some(spell) = magic::spell(record, None, imported) else { continue };
        let limit = record.at("limitedUse");
        let charges =
            limit.at("minNumberConsumed").or(limit.at("maxNumberConsumed")).within(1, 100);
        let pool = pool.clone().filter(|_| limit.is_given());
        effect.innate.push(build!(Innate {
            spell,
            uses: limit.at("maxUses").within(0, 100).filter(|_| pool.is_none()).unwrap_or(0),
            amount: charges
                .filter(|it| pool.is_some() && *it > 1)
                .map(Formula::from)
                .unwrap_or_default(),
            level: record.at("castAtLevel").within(0, 9).unwrap_or(0),
            dc: record.at("overrideSaveDc").within(1, 100),
            pool,
        }));
    }
}

/// Takes from its text what its fields have not said.
fn from_text(
    item: &mut Item,
    record: Json<'_>,
    has_no_grants: bool,
    effect: &mut Effect,
    imported: &mut Imported<'_>,
) {
    let (filter, base) =
        (record.at("filterType").text(), record.at("baseArmorName").or(record.at("type")).text());
    let text = ItemText {
        name: item.name.to_string(),
        kind: if item.kind == ItemType::Gear { filter } else { format!("{filter} ({base})") },
        rarity: item.rarity,
        attunement: item.attunement,
        attuned_by: record.at("attunementDescription").text(),
        text: item.description.clone(),
    };
    let read = text.read(imported);
    if item.heals.is_empty() {
        (item.heals, item.consumed) = (read.heals, read.consumed);
    }
    if has_no_grants && item.kind == ItemType::Gear {
        item.ac = read.ac;
    }
    if let Some((own, read)) = item.weapon.as_mut().zip(read.weapon).filter(|_| has_no_grants) {
        (own.bonus, own.hit) = (read.bonus, read.hit);
    }
    let mut read = read.effect.map(Arc::unwrap_or_clone).unwrap_or_default();
    if !has_no_grants {
        (read.modifiers, read.ticks) =
            (std::mem::take(&mut effect.modifiers), std::mem::take(&mut effect.ticks));
    }
    if !effect.innate.is_empty() {
        read.innate.clear();
    }
    // The text's pool also says how many charges come back.
    match read.pools.first() {
        Some(pool) => effect
            .innate
            .iter_mut()
            .flat_map(|it| &mut it.pool)
            .for_each(|it| *it = Id::new(&pool.name)),
        None => read.pools = std::mem::take(&mut effect.pools),
    }
    read.innate.append(&mut effect.innate);
    read.name = effect.name.clone();
    *effect = read;
}

/// How it attacks or protects, if it is a weapon, armor or a shield.
fn arms(item: &mut Item, record: Json<'_>, bonus: i32, extra: &[Term], imported: &Imported<'_>) {
    let base = |key| {
        imported.shelves().entry(Kind::Item, &Id::new(&record.at(key).text())).and_then(Item::of)
    };
    let by_number = numbered(ArmorKind::ALL, record.at("armorTypeId"));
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
    }
}
