//! Giving, taking and equipping items.

use std::sync::Arc;

use crate::combatant::{Chip, Inventory};
use crate::content::{Item, Problem};
use crate::event::{Ending, Event};
use crate::limits;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::words::{Id, Name, Slot};

impl Play<'_> {
    /// The id and name of an item that is carried or in the library.
    fn item_named(&self, at: At, id: &Id) -> Done<(Id, Name)> {
        let name = match self[at].inventory.stack(id) {
            Some(stack) => &stack.name,
            None => &self.shelves_of(at).find::<Item>(id)?.name,
        };
        Ok((Id::new(name), name.clone()))
    }

    fn carried(&self, at: At, id: &Id, count: u32) -> Done<(Id, Name)> {
        let (id, name) = self.item_named(at, id)?;
        match self[at].inventory.count(&id) {
            0 => Err(Refusal::Lacks { who: self[at].name.clone(), what: name }.into()),
            held if held < count => {
                Err(Refusal::rule(&self[at].name, "does not carry that many").into())
            }
            _ => Ok((id, name)),
        }
    }

    pub(in crate::play) fn give(&mut self, at: At, id: &Id, count: u32) -> Done<Id> {
        let (id, item) = self.item_named(at, id)?;
        self.receive(at, item, count).map(|()| id)
    }

    pub(super) fn receive(&mut self, at: At, item: Name, count: u32) -> Done {
        let (change, id) = (ensure_count(count)?, Id::new(&item));
        ensure_room(&self[at].inventory, &id, count)?;
        self.change(at).inventory.add(&item, count);
        self.tell(|play| Event::Items {
            who: play.who(at),
            item,
            change,
            left: play[at].inventory.count(&id),
        });
        self.receive_charges(at, &id, count);
        Ok(())
    }

    /// Gives the item's name.
    pub(in crate::play) fn take(&mut self, at: At, id: &Id, count: u32) -> Done<Name> {
        ensure_count(count)?;
        let (id, name) = self.carried(at, id, count)?;
        self.pass_on_charges(at, &id, count);
        self.use_up(at, &id, count);
        Ok(name)
    }

    pub(in crate::play) fn use_up(&mut self, at: At, id: &Id, count: u32) {
        self.tell(|play| {
            let (item, held) = play[at]
                .inventory
                .stack(id)
                .map(|it| (it.name.clone(), it.count))
                .unwrap_or_default();
            Event::Items {
                who: play.who(at),
                item,
                change: -count.cast_signed(),
                left: held.saturating_sub(count),
            }
        });
        self.change(at).inventory.take(id, count);
    }

    /// A shot with nothing to shoot still rolls, and the log says so.
    pub(in crate::play) fn spend_ammunition(&mut self, at: At, id: &Id) {
        if self[at].inventory.count(id) > 0 {
            return self.change(at).inventory.take(id, 1);
        }
        self.tell(|play| {
            let ammunition = play
                .shelves_of(at)
                .get::<Item>(id)
                .map_or_else(|| id.title(), |item| item.name.clone());
            Event::NoAmmunition { who: play.who(at), ammunition }
        });
    }

    /// An item takes its usual slot. A second ring, or a second weapon in one command, takes the
    /// other hand.
    pub(in crate::play) fn equip(
        &mut self,
        at: At,
        items: &[Id],
        slot: Option<Slot>,
        give: bool,
    ) -> Done {
        let mut filled = Vec::new();
        for id in items.iter().take(limits::LIST) {
            let item = Arc::clone(self.shelves_of(at).find::<Item>(id)?);
            let (id, slots, inventory) = (Id::new(&item.name), item.slots(), &self[at].inventory);
            let is_again = filled.iter().any(|(_, earlier)| *earlier == id);
            let open = || {
                slots
                    .iter()
                    .copied()
                    .filter(|slot| *slot == Slot::Worn || !filled.iter().any(|it| it.0 == *slot))
            };
            let usual = inventory.slots_of(&id).next().filter(|_| !is_again).or_else(|| {
                let is_ring = slots.contains(&Slot::RightRing);
                open()
                    .find(|slot| !is_ring || inventory.in_slot(*slot).is_none())
                    .or_else(|| open().next())
            });
            let Some(slot) =
                slot.or(usual).or(slots.first().copied()).filter(|slot| slots.contains(slot))
            else {
                let rule = if slots.is_empty() {
                    "is not worn or wielded"
                } else {
                    "does not go in that slot"
                };
                return Err(Refusal::rule(&item.name, rule).into());
            };
            if give && inventory.count(&id) <= u32::from(is_again) {
                self.give(at, &id, 1)?;
            }
            self.carried(at, &id, 1)?;
            let replaced = self.change(at).inventory.equip(&id, slot);
            if let Some(replaced) = replaced {
                let (_, item) = self.item_named(at, &replaced)?;
                self.put_away(at, item)?;
            }
            self.tell(|play| Event::Equipped {
                who: play.who(at),
                item: item.name.clone(),
                slot: Some(slot),
            });
            if item.attunement && !self.attune(at, &id, true) {
                self.tell(|play| Event::NotAttuned { who: play.who(at), item: item.name.clone() });
            }
            self.draw_fullest(at, &id);
            filled.push((slot, id));
        }
        Ok(())
    }

    pub(in crate::play) fn unequip(&mut self, at: At, id: &Id) -> Done {
        let (id, item) = self.carried(at, id, 1)?;
        if self[at].inventory.slots_of(&id).next().is_none() {
            return Err(Refusal::rule(&item, "is not equipped").into());
        }
        self.change(at).inventory.equipped.retain(|(_, held)| *held != id);
        self.put_away(at, item)
    }

    /// Tells of an item that has left its slot, and ends what needed it in hand.
    fn put_away(&mut self, at: At, item: Name) -> Done {
        self.tell(|play| Event::Equipped { who: play.who(at), item: item.clone(), slot: None });
        let ends = |chip: &Chip| {
            chip.weapon.as_ref() == Some(&item) && chip.effect.weapon.iter().any(|it| it.in_hand)
        };
        self.end_chips(at, Ending::ItemGone, ends).map(drop)
    }

    pub(super) fn set_attuned(&mut self, at: At, id: &Id, on: bool) -> Done {
        let (id, name) = self.carried(at, id, 1)?;
        if on && !self.shelves_of(at).get::<Item>(&id).is_some_and(|item| item.attunement) {
            return Err(Refusal::rule(&name, "needs no attunement").into());
        }
        if !self.attune(at, &id, on) {
            return Err(Refusal::Limit { what: "attuned items", most: limits::ATTUNED }.into());
        }
        Ok(())
    }

    /// Says whether there was room for it.
    fn attune(&mut self, at: At, id: &Id, on: bool) -> bool {
        let stacks = &mut self.change(at).inventory.stacks;
        let fits = !on
            || stacks.iter().filter(|stack| stack.attuned && stack.item != *id).count()
                < limits::ATTUNED;
        stacks
            .iter_mut()
            .filter(|stack| stack.item == *id && fits)
            .for_each(|stack| stack.attuned = on);
        fits
    }
}

pub(super) fn ensure_room(inventory: &Inventory, id: &Id, count: u32) -> Result<(), Refusal> {
    let most = limits::AMOUNT.unsigned_abs();
    match inventory.stack(id) {
        None if inventory.stacks.len() >= limits::LIST => {
            Err(Refusal::Limit { what: "kinds of item in one inventory", most: limits::LIST })
        }
        Some(stack) if stack.count.saturating_add(count) > most => {
            Err(Refusal::Limit { what: "items in a stack", most: most as usize })
        }
        _ => Ok(()),
    }
}

pub(super) fn ensure_count(count: u32) -> Result<i32, Refusal> {
    let problem = || {
        Refusal::Invalid(vec![Problem::new(
            "count",
            format!("must be from 1 to {}", limits::AMOUNT),
        )])
    };
    i32::try_from(count)
        .ok()
        .filter(|count| (1..=limits::AMOUNT).contains(count))
        .ok_or_else(problem)
}
