//! A character's hit points, its conditions and what it has spent.

use std::sync::Arc;

use rollwright_rules::content::Effect;
use rollwright_rules::words::{Ability, Condition, Id, Word};
use rollwright_rules::{Character, Chip, Combatant, Life, Serial, SpellCost, limits};

use super::grant::Grant;
use super::parts::{bare, spellings};
use super::{File, by_source, numbered};
use crate::import::imported::Imported;
use crate::import::json::Json;

/// The stored base holds only the hit dice. The sheet gets whatever total of them comes to the
/// file's maximum, so that it goes on following CON and the level.
pub(super) fn hit_points(file: &File<'_>, sheet: &mut Character, imported: &mut Imported<'_>) {
    let stored = |key| file.record.at(key).within(-limits::AMOUNT, limits::AMOUNT);
    sheet.max_hp = stored("overrideHitPoints").filter(|typed| *typed > 0);
    let Some(base) = stored("baseHitPoints").filter(|_| sheet.max_hp.is_none()) else {
        if sheet.max_hp.is_none() {
            imported.repair(
                &file.name,
                "it has no readable hit points, and gets the average of its classes",
            );
        }
        return;
    };
    let level = i32::from(sheet.level());
    // A class's bonus for each level counts that class's levels.
    let levels = |grant: &Grant<'_>| {
        let class = grant.part.and_then(|at| sheet.classes.get(file.parts[at].class?));
        class.map_or(level, |it| it.level.into())
    };
    let toughness = file.grants.iter().filter(|it| it.is("bonus", "hit-points-per-level")).take(20);
    let added = stored("bonusHitPoints").unwrap_or(0)
        + sheet.scores.modifier(Ability::Con) * level
        + file.grants.iter().filter(|it| it.raises_hit_points()).map(Grant::value).sum::<i32>()
        + toughness.map(|it| it.value() * levels(it)).sum::<i32>();
    let wanted = (base + added).clamp(1, limits::AMOUNT);
    // CON is the sheet's own here, since what an item adds to it is added again by itself.
    sheet.set_rolled_max_hp(imported.shelves(), wanted);
    if sheet.rolled_hp.is_none_or(|rolled| !(1..=limits::AMOUNT).contains(&rolled)) {
        (sheet.rolled_hp, sheet.max_hp) = (None, Some(wanted));
    }
}

pub(super) fn read(file: &File<'_>, combatant: &mut Combatant, imported: &Imported<'_>) {
    let record = file.record;
    let inspiration = imported.shelves().condition(&Id::new("inspiration"));
    if let Some(effect) = inspiration.filter(|_| record.at("inspiration").is_true()) {
        give(combatant, Arc::clone(effect));
    }
    // The conditions are numbered from 1 in the order of the alphabet.
    for stored in record.at("conditions").items().take(Condition::ALL.len()) {
        match numbered(Condition::ALL, stored.at("id")) {
            Some(Condition::Exhaustion) => {
                combatant.exhaustion = stored.at("level").within(1, 6).unwrap_or(1)
            }
            Some(condition) => give(combatant, Arc::new(Effect::imposing(condition))),
            None => {}
        }
    }
    combatant.derive(imported.shelves());
    let amount = |key| record.at(key).within(0, limits::AMOUNT).unwrap_or(0);
    let pips = |key| record.at("deathSaves").at(key).within(0, 3).unwrap_or(0);
    let (successes, failures) = (pips("successCount"), pips("failCount"));
    combatant.temp_hp.amount = amount("temporaryHitPoints");
    combatant.life = match combatant.max_hp() - amount("removedHitPoints") {
        hp @ 1.. => Life::with_hp(hp),
        _ if failures == 3 => Life::Dead { hp: 0, since: 0, successes: 0 },
        _ if successes == 3 || record.at("deathSaves.isStabilized").is_true() => Life::Stable,
        _ => Life::Dying { successes, failures },
    };
    let used = |it: Json<'_>| it.at("used").within(0, 9).unwrap_or(0);
    for slots in record.at("spellSlots").items() {
        let level = slots.at("level").within(1, 9).unwrap_or(1);
        combatant.spent.slots[usize::from(level) - 1] =
            used(slots).min(combatant.slots(level).most as u8);
    }
    combatant.spent.pact = record.at("pactMagic").items().map(used).max().unwrap_or(0);
    for class in &file.classes {
        let spent = class
            .at("definition.hitDice")
            .whole()
            .zip(class.at("hitDiceUsed").within(0, limits::LEVEL));
        if let Some((sides, spent @ 1..)) = spent {
            let of_size = combatant.spent.hit_dice.entry(sides).or_default();
            *of_size = of_size.saturating_add(spent);
        }
    }
    spent_uses(record, combatant);
}

fn give(combatant: &mut Combatant, effect: Arc<Effect>) {
    let serial = Serial(combatant.id.0 * 100 + 1000 + combatant.chips.len() as u64);
    combatant.chips.push(Chip::new(serial, "", effect));
}

/// Of actions, of spells that take no slot, and of items.
fn spent_uses(record: Json<'_>, combatant: &mut Combatant) {
    let profile = combatant.profile();
    let of_actions = by_source(record, "actions").map(|(_, action)| {
        let name = action.text();
        let before = name.split(':').next().unwrap_or_default();
        let mut pools = spellings(&name)
            .into_iter()
            .chain([Id::new(before), Id::new(&format!("{}s", bare(&name)))]);
        (pools.find(|pool| profile.pool(pool).is_some()), action)
    });
    let of_spells =
        by_source(record, "spells").filter(|(source, _)| source != "item").map(|(_, spell)| {
            let id = Id::new(&spell.at("definition").text());
            let pool =
                profile.spells.iter().filter(|it| id.is_of(&it.spell.name)).find_map(|known| {
                    match &known.cost {
                        SpellCost::Pool(pool, _) => Some(pool.clone()),
                        _ => known.limit.clone(),
                    }
                });
            (pool, spell)
        });
    let of_items = record.at("inventory").items().take(limits::LIST).map(|stack| {
        let item = Some(Id::new(&stack.at("definition").text()));
        (profile.pools.iter().find(|pool| pool.item == item).map(|it| it.id.clone()), stack)
    });
    let spent = of_actions.chain(of_spells).chain(of_items).filter_map(|(pool, it)| {
        pool.zip(it.at("limitedUse.numberUsed").whole().filter(|used: &u16| *used > 0))
    });
    let spent: Vec<_> = spent.collect();
    combatant.spent.pools.extend(spent);
}
