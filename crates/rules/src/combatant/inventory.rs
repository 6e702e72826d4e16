//! What a combatant carries, wears and wields.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::notation::is_default;
use crate::words::{Coins, Id, Name, Slot};

/// Carried items, and the slots that some of them fill.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Inventory {
    /// Everything carried, equipped or not, in the order in which it arrived.
    pub stacks: Vec<Stack>,
    /// What each filled slot holds.
    pub equipped: Vec<(Slot, Id)>,
    /// The purse.
    pub coins: Coins,
}

/// Some of one item.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Stack {
    /// The item. One that the library lacks is kept by name.
    pub item: Id,
    /// Its name when it was picked up.
    pub name: Name,
    /// How many.
    pub count: u32,
    /// Whether the carrier is attuned to it.
    pub attuned: bool,
    /// What is spent of those that are neither full nor the one in use, whose charges are among its
    /// carrier's pools. In the stash none is in use.
    pub(crate) spares: Vec<Charges>,
}

/// What is spent of each pool of one item.
pub(crate) type Charges = BTreeMap<Id, u16>;

impl Inventory {
    /// The stack of an item.
    pub fn stack(&self, item: &Id) -> Option<&Stack> {
        self.stacks.iter().find(|stack| stack.item == *item)
    }

    /// How many of an item are carried.
    pub fn count(&self, item: &Id) -> u32 {
        self.stack(item).map_or(0, |stack| stack.count)
    }

    /// What a slot holds.
    pub fn in_slot(&self, slot: Slot) -> Option<&Id> {
        self.equipped.iter().find(|(filled, _)| *filled == slot).map(|(_, item)| item)
    }

    /// The slots that hold an item.
    pub fn slots_of(&self, item: &Id) -> impl Iterator<Item = Slot> {
        self.equipped.iter().filter(move |(_, held)| held == item).map(|(slot, _)| *slot)
    }

    /// Adds to the stack of the item with this name, up to [`limits::AMOUNT`].
    pub fn add(&mut self, name: &Name, count: u32) {
        let item = Id::new(name);
        let most = limits::AMOUNT.unsigned_abs();
        match self.stacks.iter_mut().find(|stack| stack.item == item) {
            Some(stack) => stack.count = stack.count.saturating_add(count).min(most),
            None if count == 0 => {}
            None => self.stacks.push(Stack {
                item,
                name: name.clone(),
                count: count.min(most),
                attuned: false,
                spares: Vec::new(),
            }),
        }
    }

    /// Gives each stack that has its name's [former](Id::former) id the present one.
    pub(crate) fn renew_ids(&mut self) {
        for stack in &mut self.stacks {
            if Id::former(&stack.name).is_some_and(|former| former == stack.item) {
                let former = std::mem::replace(&mut stack.item, Id::new(&stack.name));
                let held = self.equipped.iter_mut().filter(|(_, held)| *held == former);
                held.for_each(|(_, held)| *held = stack.item.clone());
            }
        }
    }

    /// Takes from a stack. What is no longer carried leaves its slot.
    pub(crate) fn take(&mut self, item: &Id, count: u32) {
        let Some(stack) = self.stacks.iter_mut().find(|stack| stack.item == *item) else { return };
        stack.count = stack.count.saturating_sub(count);
        stack.spares.truncate((stack.count as usize).saturating_sub(1));
        let mut left = stack.count;
        self.stacks.retain(|stack| stack.count > 0);
        self.equipped.retain(|(_, held)| {
            held != item || left.checked_sub(1).map(|rest| left = rest).is_some()
        });
    }

    /// Puts a carried item in a slot, and returns what the slot held. An item moves out of another
    /// slot if there is no second one to fill both.
    pub fn equip(&mut self, item: &Id, slot: Slot) -> Option<Id> {
        let makes_way =
            |(filled, held): &(Slot, Id)| *filled == slot && (slot != Slot::Worn || held == item);
        let replaced =
            self.equipped.iter().position(makes_way).map(|index| self.equipped.remove(index).1);
        if self.slots_of(item).count() >= self.count(item) as usize
            && let Some(index) = self.equipped.iter().position(|(_, held)| held == item)
        {
            self.equipped.remove(index);
        }
        self.equipped.push((slot, item.clone()));
        replaced.filter(|replaced| replaced != item)
    }
}
