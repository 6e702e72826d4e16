//! Coins, the party's stash, and handing things over.

use super::gear::{ensure_count, ensure_room};
use crate::combatant::Inventory;
use crate::command::Holder;
use crate::content::Item;
use crate::event::Event;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::words::{Coins, Id, Name};

const STASH: &str = "The stash";

impl Play<'_> {
    /// `None` for the stash.
    fn holder(&self, holder: Holder) -> Done<Option<At>> {
        holder.combatant().map(|id| self.at(id)).transpose()
    }

    pub(in crate::play) fn change_coins(
        &mut self,
        holder: Holder,
        gained: Coins,
        paid: Coins,
    ) -> Done {
        let at = self.holder(holder)?;
        let held = at.map_or(self.table.scene.stash.coins, |at| self[at].inventory.coins);
        let most = Refusal::Limit { what: "coins of one kind in a purse", most: u32::MAX as usize };
        let left = held.plus(gained).ok_or(most)?.less(paid).ok_or_else(|| Refusal::Lacks {
            who: at.map_or(STASH.into(), |at| self[at].name.clone()),
            what: format!("{paid}: the purse holds {held}").into(),
        })?;
        match at {
            Some(at) => self.change(at).inventory.coins = left,
            None => self.table.scene.stash.coins = left,
        }
        self.tell(|play| Event::Coins { who: at.map(|at| play.who(at)), gained, paid, left });
        Ok(())
    }

    pub(in crate::play) fn pass_coins(&mut self, from: Holder, to: Holder, coins: Coins) -> Done {
        ensure_apart(from, to)?;
        self.change_coins(from, Coins::default(), coins)?;
        self.change_coins(to, coins, Coins::default())
    }

    pub(in crate::play) fn split(&mut self) -> Done {
        let (earners, held) = (self.earners().collect::<Vec<_>>(), self.table.scene.stash.coins);
        let [share, rest] = held
            .shared(earners.len() as u32)
            .ok_or(Refusal::Table("the party has nobody to share it"))?;
        let paid = held.less(rest).filter(|paid| !paid.is_empty());
        let paid = paid.ok_or(Refusal::Table("the stash has too few coins to share"))?;
        self.change_coins(Holder::Stash, Coins::default(), paid)?;
        earners.into_iter().try_for_each(|at| {
            self.change_coins(Holder::Combatant(self[at].id), share, Coins::default())
        })
    }

    pub(in crate::play) fn pass(&mut self, from: Holder, to: Holder, id: &Id, count: u32) -> Done {
        ensure_apart(from, to)?;
        let item = match self.holder(from)? {
            Some(at) => self.take(at, id, count)?,
            None => self.take_from_stash(id, count)?,
        };
        match self.holder(to)? {
            Some(at) => self.receive(at, item, count),
            None => self.stow(item, count),
        }
    }

    /// Adds the stash of an imported campaign to the table's.
    pub(super) fn join_stash(&mut self, other: Inventory) -> Done {
        self.validate(|check| other.check(check))?;
        for stack in other.stacks {
            self.keep_in_passing(&stack.item, stack.spares.into_iter().rev().collect());
            self.stow(stack.name, stack.count)?;
        }
        if other.coins.is_empty() {
            Ok(())
        } else {
            self.change_coins(Holder::Stash, other.coins, Coins::default())
        }
    }

    fn stashed_name(&self, id: &Id) -> Done<Name> {
        Ok(match self.table.scene.stash.stack(id) {
            Some(stack) => stack.name.clone(),
            None => self.shelves().find::<Item>(id)?.name.clone(),
        })
    }

    pub(in crate::play) fn give_to_stash(&mut self, id: &Id, count: u32) -> Done {
        self.stow(self.stashed_name(id)?, count)
    }

    /// What was just taken from someone keeps its charges there.
    fn stow(&mut self, item: Name, count: u32) -> Done {
        let (change, id, scene) = (ensure_count(count)?, Id::new(&item), &mut self.table.scene);
        ensure_room(&scene.stash, &id, count)?;
        scene.stash.add(&item, count);
        for stack in scene.stash.stacks.iter_mut().filter(|stack| stack.item == id) {
            for _ in 0..count {
                let Some(index) = scene.in_passing.iter().rposition(|it| it.0 == id) else { break };
                stack
                    .spares
                    .extend(Some(scene.in_passing.remove(index).1).filter(|it| !it.is_empty()));
            }
            stack.spares.truncate(crate::limits::LIST);
        }
        let left = scene.stash.count(&id);
        self.tell(|_| Event::Stashed { item, change, left });
        Ok(())
    }

    /// The full ones go first. Gives the item's name.
    pub(in crate::play) fn take_from_stash(&mut self, id: &Id, count: u32) -> Done<Name> {
        let (change, item) = (-ensure_count(count)?, self.stashed_name(id)?);
        let (id, stash) = (Id::new(&item), &mut self.table.scene.stash);
        let Some(stack) = stash.stacks.iter_mut().find(|stack| stack.item == id) else {
            return Err(Refusal::Lacks { who: STASH.into(), what: item }.into());
        };
        let short = Refusal::rule(&STASH.into(), "does not hold that many");
        let left = stack.count.checked_sub(count).ok_or(short)?;
        let mut taken = stack.spares.split_off(stack.spares.len().min(left as usize));
        taken.resize((count as usize).min(crate::limits::LIST), Default::default());
        stack.count = left;
        stash.stacks.retain(|stack| stack.count > 0);
        self.keep_in_passing(&id, taken);
        self.tell(|_| Event::Stashed { item: item.clone(), change, left });
        Ok(item)
    }
}

fn ensure_apart(from: Holder, to: Holder) -> Result<(), Refusal> {
    if from == to { Err(Refusal::Table("that is who has it already")) } else { Ok(()) }
}
