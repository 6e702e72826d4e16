//! Lists of damage terms, and the dice of a heal.

use rollwright_rules::content::{Formula, Term};
use rollwright_rules::limits;
use rollwright_rules::words::DamageType;

use crate::import::imported::Imported;
use crate::import::json::Json;

/// The terms of a weapon or a spell. An unknown type, healing included, reads as slashing.
pub(super) fn damage(parts: Json<'_>, owner: &str, imported: &mut Imported<'_>) -> Vec<Term> {
    let mut terms = Vec::new();
    for part in parts.items().take(limits::TERMS / 5) {
        let kind = part.at("damageType").word().unwrap_or_else(|| {
            imported.repair(
                owner,
                format!("the damage type {} reads as slashing", part.at("damageType").quoted()),
            );
            DamageType::Slashing
        });
        terms.extend(term(part, Some(kind), owner, imported));
    }
    terms
}

/// The terms of a healing spell, which have no damage type.
pub(super) fn healing(parts: Json<'_>, owner: &str, imported: &mut Imported<'_>) -> Vec<Term> {
    parts
        .items()
        .take(limits::TERMS / 5)
        .flat_map(|part| term(part, None, owner, imported))
        .collect()
}

/// A term with a bonus can roll no dice, and one without always rolls at least one.
fn term(
    part: Json<'_>,
    kind: Option<DamageType>,
    owner: &str,
    imported: &mut Imported<'_>,
) -> Vec<Term> {
    let mut field = |key: &str, what, least, most, default| {
        let value = part.at(key).within(least, most).unwrap_or(default);
        if part.at(key).whole() != Some(value) && (part.has(key) || default != 0) {
            imported.repair(owner, format!("{what} of {} reads as {value}", part.at(key).quoted()));
        }
        value
    };
    let bonus = field("bonus", "a damage bonus", -limits::AMOUNT, limits::AMOUNT, 0);
    let least = i32::from(bonus == 0);
    let count = field("count", "a dice count", least, limits::DICE.cast_signed(), least);
    let dice = (count > 0).then(|| {
        Term::new(count, field("sides", "a die size", 1, limits::SIDES.into(), 6) as u16, kind)
    });
    dice.into_iter().chain((bonus != 0).then(|| Term::new(bonus, 0, kind))).collect()
}

/// What a consumable heals, if its dice are sound.
pub(super) fn heals(dice: Json<'_>) -> Option<Formula> {
    let count = dice
        .at("count")
        .whole()
        .filter(|count| (0..=limits::DICE.cast_signed()).contains(count))?;
    let sides = dice.at("sides").whole().filter(|sides| (1..=limits::SIDES).contains(sides))?;
    let bonus = dice.at("bonus").within(-limits::AMOUNT, limits::AMOUNT).unwrap_or(0);
    let terms = [Term::new(count, sides, None), Term::new(bonus, 0, None)];
    (count > 0 || bonus > 0).then(|| terms.into_iter().filter(|term| term.count != 0).collect())
}
