//! Characters that are imported again, and what an update would change of them.

use rollwright_rules::{Combatant, Table};

use super::error::Remark;

pub(super) fn remarks(table: &Table, arrivals: &[Combatant]) -> Vec<Remark> {
    let remark = |old: &Combatant| {
        let new = arrivals.iter().find(|new| old.is_updated_by(new))?;
        Some(Remark { subject: old.name.to_string(), message: changes(old, new) })
    };
    table.combatants().iter().filter_map(remark).collect()
}

/// What the table has and the file lacks is named, since the update takes it away.
fn changes(old: &Combatant, new: &Combatant) -> String {
    let level = |it: &Combatant| it.character().map_or(0, |sheet| i32::from(sheet.level()));
    let numbers = [
        ("level", level(old), level(new)),
        ("base hit points", old.profile().base_hp, new.profile().base_hp),
    ];
    let numbers = numbers.into_iter().filter(|(_, old, new)| old != new);
    let mut changes: Vec<_> =
        numbers.map(|(what, old, new)| format!("{what} {old} to {new}")).collect();
    let items = old.inventory.stacks.iter().filter_map(|stack| {
        match stack.count.saturating_sub(new.inventory.count(&stack.item)) {
            0 => None,
            1 => Some(stack.name.to_string()),
            count => Some(format!("{count} × {}", stack.name)),
        }
    });
    let coins = old.inventory.coins.iter().filter_map(|(coin, count)| {
        let fewer = count.saturating_sub(new.inventory.coins[coin]);
        (fewer > 0).then(|| format!("{fewer} {coin}"))
    });
    let mut lost: Vec<_> = items.chain(coins).collect();
    if let Some((old, new)) = old.character().zip(new.character()) {
        let features = old.features.iter().filter(|id| !new.features.contains(id));
        let spells = old.spells.iter().filter(|id| !new.spells.contains(id));
        lost.extend(features.chain(spells).map(|id| id.title().to_string()));
    }
    changes.extend((!lost.is_empty()).then(|| format!("no longer has {:.500}", lost.join(", "))));
    if changes.is_empty() {
        "takes the file's sheet and gear".to_owned()
    } else {
        changes.join("; ")
    }
}
