//! The `item` line.

use std::sync::Arc;

use rollwright_rules::Command;
use rollwright_rules::content::{Formula, Item, ItemType, Modifier, ScoreChange};
use rollwright_rules::words::{Ability, Id, Word};

use super::Context;
use crate::{Error, Words};

pub(super) fn item(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let name = words.word("a name")?;
    let original =
        words.option("from")?.map(|from| context.find::<Item>(&from.text())).transpose()?;
    let mut item = original.map(|it| Item::clone(it)).unwrap_or_default();
    // A copy of a longsword is still a longsword to whoever is trained in one.
    if let Some(weapon) = &mut item.weapon {
        weapon.base.get_or_insert_with(|| Id::new(&item.name));
    }
    (item.name, item.aliases) = (name.into(), Vec::new());

    let (damage, heals) = (words.value::<Formula>("damage")?, words.value::<Formula>("heals")?);
    let implied = match (&damage, &heals) {
        _ if original.is_some() => item.kind,
        (Some(_), _) => ItemType::Weapon,
        (_, Some(_)) => ItemType::Consumable,
        _ => ItemType::Gear,
    };
    item.kind = words.value("type")?.unwrap_or(implied);
    if item.kind != ItemType::Weapon {
        item.weapon = None;
    }
    if item.kind != ItemType::Armor {
        item.armor = None;
    }
    if let Some(damage) = damage {
        let weapon = item.weapon.get_or_insert_default();
        // Two hands change the first die only.
        let die = weapon.two_handed.all_terms().next().copied();
        if let Some(die) = die {
            let mut terms: Vec<_> = damage.all_terms().copied().collect();
            if let Some(first) = terms.first_mut() {
                (first.count, first.sides) = (die.count, die.sides);
            }
            weapon.two_handed = terms.into_iter().collect();
        }
        weapon.damage = damage;
    }
    item.heals = heals.unwrap_or(item.heals);
    match words.number("ac")? {
        Some(base) if item.kind == ItemType::Armor => {
            item.armor.get_or_insert_default().base = base
        }
        bonus => item.ac = bonus.or(item.ac),
    }
    for &ability in Ability::ALL {
        if let Some(add) = words.number(ability.key())? {
            let mut change = ScoreChange::default();
            (change.ability, change.add) = (ability, add);
            let effect = Arc::make_mut(item.effect.get_or_insert_default());
            effect
                .modifiers
                .retain(|old| !matches!(&old.what, Modifier::Score(old) if old.ability == ability));
            effect.modifiers.push(Modifier::Score(change).into());
        }
    }
    Ok(Command::SaveEntry(item.into()))
}
