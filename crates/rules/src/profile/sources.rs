//! What a profile is compiled from.

use crate::combatant::{Combatant, Form, Inventory, Sheet, Stack};
use crate::content::Pool;

/// All that compiling can read of a combatant. A profile keeps it, and so can tell when it is out
/// of date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sources {
    pub(super) sheet: Sheet,
    pub(super) form: Option<Form>,
    /// With one of each item, so that shooting an arrow compiles nothing.
    pub(super) inventory: Inventory,
    pub(super) counters: Vec<Pool>,
}

impl Sources {
    pub(super) fn of(combatant: &Combatant) -> Self {
        let mut inventory = combatant.inventory.clone();
        inventory.stacks.iter_mut().for_each(|stack| stack.count = 1);
        inventory.coins = Default::default();
        let (sheet, form) = (combatant.sheet.clone(), combatant.form.clone());
        Self { sheet, form, inventory, counters: combatant.counters.clone() }
    }

    pub(super) fn are_of(&self, combatant: &Combatant) -> bool {
        let Self { sheet, form, inventory: Inventory { stacks, equipped, coins: _ }, counters } =
            self;
        let carried = &combatant.inventory;
        let is_same =
            |(Stack { item, name, count: _, attuned, spares: _ }, now): (&Stack, &Stack)| {
                (item, name, attuned) == (&now.item, &now.name, &now.attuned)
            };
        (sheet, form, equipped) == (&combatant.sheet, &combatant.form, &carried.equipped)
            && *counters == combatant.counters
            && stacks.len() == carried.stacks.len()
            && stacks.iter().zip(&carried.stacks).all(is_same)
    }
}
