//! The charges of items: each of a stack has its own, and keeps them from hand to hand.

use std::sync::Arc;

use crate::combatant::{Charges, Combatant};
use crate::content::{Item, Moment, Recovery};
use crate::derived::Situation;
use crate::event::Event;
use crate::limits;
use crate::play::effects::Cue;
use crate::play::{At, Done, Play};
use crate::profile::PoolSize;
use crate::words::Id;

impl Combatant {
    fn pools_of<'a>(&'a self, item: &'a Id) -> impl Iterator<Item = &'a PoolSize> {
        self.profile().pools.iter().filter(move |pool| pool.item.as_ref() == Some(item))
    }

    /// What is spent of each one of an item: the one in use first, and the full spares last.
    fn charges(&self, item: &Id) -> Vec<Charges> {
        let stack = self.inventory.stack(item).filter(|_| self.pools_of(item).next().is_some());
        let Some(stack) = stack else { return Vec::new() };
        let spent = |pool: &PoolSize| Some((pool.id.clone(), *self.spent.pools.get(&pool.id)?));
        let mut all = vec![self.pools_of(item).filter_map(spent).collect()];
        all.extend_from_slice(&stack.spares);
        all.resize((stack.count as usize).min(limits::LIST), Charges::new());
        all
    }

    /// Stores what [`charges`](Self::charges) gave.
    fn set_charges(&mut self, item: &Id, all: Vec<Charges>) {
        let (mut all, profile) = (all.into_iter(), Arc::clone(&self.derived.profile));
        self.spent
            .pools
            .retain(|id, _| profile.pool(id).is_none_or(|it| it.item.as_ref() != Some(item)));
        self.spent.pools.extend(all.next().unwrap_or_default());
        if let Some(stack) = self.inventory.stacks.iter_mut().find(|stack| stack.item == *item) {
            stack.spares = all.filter(|spent| !spent.is_empty()).collect();
        }
    }
}

impl Play<'_> {
    /// Keeps the charges of items that are about to be taken. The one in use goes last.
    pub(super) fn pass_on_charges(&mut self, at: At, item: &Id, count: u32) {
        let mut kept = self[at].charges(item);
        let left = self[at].inventory.count(item).saturating_sub(count) as usize;
        let taken = kept.split_off(left.min(kept.len()));
        self.change(at).set_charges(item, kept);
        self.keep_in_passing(item, taken);
    }

    pub(super) fn keep_in_passing(&mut self, item: &Id, taken: Vec<Charges>) {
        let passing = &mut self.table.scene.in_passing;
        for spent in taken.into_iter().rev() {
            // A full one matters only if it could be mistaken for one that is not.
            if !spent.is_empty() || passing.iter().any(|(other, _)| other == item) {
                passing.push((item.clone(), spent));
            }
        }
        passing.drain(..passing.len().saturating_sub(limits::LIST));
    }

    /// Items that have just been given are the last ones that were taken, if there are any.
    pub(super) fn receive_charges(&mut self, at: At, item: &Id, count: u32) {
        let mut all = self[at].charges(item);
        let had = self[at].inventory.count(item).saturating_sub(count) as usize;
        for own in all.iter_mut().skip(had) {
            let passing = &mut self.table.scene.in_passing;
            let Some(index) = passing.iter().rposition(|(other, _)| other == item) else { break };
            *own = passing.remove(index).1;
            self.tell_charges(at, item, own);
        }
        self.change(at).set_charges(item, all);
    }

    /// Takes the fullest of a stack into use.
    pub(super) fn draw_fullest(&mut self, at: At, item: &Id) {
        let mut all = self[at].charges(item);
        let spent = |index: &usize| all[*index].values().copied().map(u32::from).sum::<u32>();
        if let Some(fullest @ 1..) = (0..all.len()).min_by_key(spent) {
            all.swap(0, fullest);
            self.tell_charges(at, item, &all[0]);
            self.change(at).set_charges(item, all);
        }
    }

    pub(in crate::play) fn destroy(&mut self, at: At, item: &Id) -> Done {
        let item = Id::new(&self.shelves_of(at).find::<Item>(item)?.name);
        if self[at].inventory.count(&item) > 0 {
            let rest = self[at].charges(&item).into_iter().skip(1).collect();
            self.change(at).set_charges(&item, rest);
            self.use_up(at, &item, 1);
        }
        Ok(())
    }

    /// Spends uses of a pool, and notes if they were the last.
    pub(in crate::play) fn spend_uses(&mut self, at: At, pool: &Id, amount: u16) {
        let lasts_a_turn =
            self[at].profile().pool(pool).is_some_and(|it| it.recovers == Recovery::Turn);
        if lasts_a_turn && self.table.fight().is_none() {
            return;
        }
        let left = self[at].uses(pool).left.saturating_sub(amount);
        self.change(at).set_uses_left(pool, left);
        if left == 0 && amount > 0 {
            self.emptied.push((self[at].id, pool.clone()));
        }
    }

    /// Runs what follows from each last use, once all that it paid for is over. A spare takes the
    /// place of an item that is still empty.
    #[cold]
    pub(in crate::play) fn answer_emptied(&mut self) -> Done {
        while let Some((who, pool)) = self.emptied.pop() {
            self.count_steps(1)?;
            let Some(at) = self.table.index_of(who) else { continue };
            if self[at].uses(&pool).left == 0 {
                let situation = Situation { named: Some(&pool), ..self.table.situation() };
                self.fire(at, &Cue::new(Moment::Empties, None, situation))?;
            }
            let item = self[at].profile().pool(&pool).and_then(|it| it.item.clone());
            if let Some(item) = item.filter(|_| self[at].uses(&pool).left == 0) {
                self.draw_fullest(at, &item);
            }
        }
        self.settle()
    }

    /// Recharges what is carried, whatever state its carrier is in. Each item rolls for itself, in
    /// the order in which they were picked up.
    pub(in crate::play) fn recharge_items(
        &mut self,
        at: At,
        comes_back: impl Fn(Recovery) -> bool,
    ) -> Done {
        let profile = Arc::clone(&self[at].derived.profile);
        let mut pools: Vec<_> = profile.pools.iter().filter(|it| comes_back(it.recovers)).collect();
        let stacks = &self[at].inventory.stacks;
        pools.sort_by_key(|pool| stacks.iter().position(|it| Some(&it.item) == pool.item.as_ref()));
        for pool in pools {
            let Some(item) = &pool.item else { continue };
            let mut all = self[at].charges(item);
            for charges in &mut all {
                let Some(spent) = charges.remove(&pool.id) else { continue };
                let regained = match pool.regains.is_empty() {
                    true => spent,
                    false => self.roll_shown(at, &pool.name, &pool.regains)?,
                };
                let spent = spent.min(pool.most).saturating_sub(regained);
                charges.extend((spent > 0).then(|| (pool.id.clone(), spent)));
                self.tell(|play| play.charges_event(at, pool, spent));
            }
            self.change(at).set_charges(item, all);
        }
        Ok(())
    }

    fn tell_charges(&mut self, at: At, item: &Id, spent: &Charges) {
        for pool in self[at].pools_of(item).cloned().collect::<Vec<_>>() {
            let spent = spent.get(&pool.id).copied().unwrap_or(0);
            self.tell(|play| play.charges_event(at, &pool, spent));
        }
    }

    fn charges_event(&self, at: At, pool: &PoolSize, spent: u16) -> Event {
        let (left, most) = (pool.most.saturating_sub(spent), pool.most);
        Event::Charges { who: self.who(at), pool: pool.name.clone(), left, most }
    }
}
