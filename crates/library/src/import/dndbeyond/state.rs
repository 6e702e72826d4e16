//! A character's hit points, its conditions and what it has spent.

use std::sync::Arc;

use rollwright_rules::content::Effect;
use rollwright_rules::words::{Ability, Condition, Id, Word};
use rollwright_rules::{Chip, Combatant, Life, Serial, limits};

use super::grant::Grant;
use crate::import::imported::Imported;
use crate::import::json::Json;

/// The stored base holds only the hit dice. A class's bonus for each level counts that class's levels.
pub(super) fn maximum(
    record: Json<'_>,
    classes: &[Json<'_>],
    grants: &[Grant<'_>],
    combatant: &Combatant,
) -> Option<i32> {
    let stored = |key| record.at(key).within(-limits::AMOUNT, limits::AMOUNT);
    let level = i32::from(combatant.profile().level);
    let levels = |grant: &Grant<'_>| {
        let gives = |feature: Json<'_>| {
            feature.at("definition").or(feature).at("id").text()
                == grant.record.at("componentId").text()
        };
        let class = classes
            .iter()
            .find(|class| grant.from == "class" && class.at("classFeatures").items().any(gives));
        class.and_then(|class| class.at("level").within(1, 20)).unwrap_or(level)
    };
    let toughness: i32 = grants
        .iter()
        .filter(|it| it.is("bonus", "hit-points-per-level"))
        .take(20)
        .map(|it| it.value() * levels(it))
        .sum();
    let added = stored("bonusHitPoints").unwrap_or(0)
        + combatant.scores().modifier(Ability::Con) * level
        + toughness;
    let typed = stored("overrideHitPoints").filter(|typed| *typed > 0);
    typed.or(stored("baseHitPoints").map(|base| base + added)).map(|it| it.clamp(1, limits::AMOUNT))
}

pub(super) fn read(
    record: Json<'_>,
    classes: &[Json<'_>],
    combatant: &mut Combatant,
    imported: &Imported<'_>,
) {
    // The conditions are numbered from 1 in the order of the alphabet.
    for stored in record.at("conditions").items().take(Condition::ALL.len()) {
        match stored.at("id").whole::<usize>().and_then(|id| Condition::ALL.get(id.checked_sub(1)?))
        {
            Some(Condition::Exhaustion) => {
                combatant.exhaustion = stored.at("level").within(1, 6).unwrap_or(1)
            }
            Some(&condition) => {
                let serial = Serial(combatant.id.0 * 100 + 1000 + combatant.chips.len() as u64);
                combatant.chips.push(Chip::new(serial, "", Arc::new(Effect::imposing(condition))));
            }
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
    for class in classes {
        let spent = class
            .at("definition.hitDice")
            .whole()
            .zip(class.at("hitDiceUsed").within(0, limits::LEVEL));
        combatant.spent.hit_dice.extend(spent.filter(|(_, spent)| *spent > 0));
    }
    for action in record.at("actions").fields().flat_map(|(_, list)| list.items()) {
        let pool = Id::new(
            action.text().split(':').next().unwrap_or_default().trim_end_matches(" Points"),
        );
        let last = Id::new(action.text().rsplit(':').next().unwrap_or_default());
        let pool = [pool, Id::new(&action.text()), last]
            .into_iter()
            .find(|pool| combatant.profile().pool(pool).is_some());
        combatant
            .spent
            .pools
            .extend(pool.zip(action.at("limitedUse.numberUsed").whole().filter(|used| *used > 0)));
    }
}
