//! What an amendment comes to, for each combatant.

use crate::combatant::Combatant;
use crate::event::{Event, Standing};
use crate::table::Table;

/// An event for each combatant whose standing differs between two tables.
pub(super) fn differences(before: &Table, after: &Table) -> Vec<Event> {
    let newcomers = after.combatants().iter().filter(|it| before.combatant(it.id).is_none());
    let of = |it: &Combatant| {
        let now = after.combatant(it.id).unwrap_or(it);
        let [before, after] =
            [before, after].map(|table| table.combatant(it.id).map(|it| standing(table, it)));
        (before != after).then(|| Event::Differs { who: now.into(), before, after })
    };
    before.combatants().iter().chain(newcomers).filter_map(of).collect()
}

fn standing(table: &Table, it: &Combatant) -> Box<Standing> {
    let slots = (1..=9).map(|level| (format!("level {level} slots").into(), it.slots(level)));
    let pools = it.profile().pools.iter().map(|pool| (pool.name.clone(), it.uses(&pool.id)));
    let uses = slots.chain(pools).filter(|(_, uses)| uses.most > 0);
    Box::new(Standing {
        has_turn: table.is_active(it.id),
        life: it.life,
        temp_hp: it.temp_hp.amount,
        chips: it.chips.iter().map(|chip| chip.name.clone()).collect(),
        concentration: it.concentration.as_ref().map(|held| held.spell.clone()),
        uses: uses.map(|(name, uses)| (name, uses.left)).collect(),
    })
}
