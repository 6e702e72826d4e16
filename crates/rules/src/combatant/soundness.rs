//! Checking a combatant that was not made by the rules, such as one from a file.

use std::sync::Arc;

use super::{Combatant, Inventory, Life, Sheet};
use crate::content::{Effect, Entry, Node, Pool, Problem, Shelves, Validator};
use crate::limits;
use crate::words::Condition;

impl Combatant {
    /// The stored values that no command could have written.
    pub fn problems(&self, shelves: Shelves<'_>) -> Vec<Problem> {
        let mut check = Validator::new(shelves);
        check.name("name", &self.name);
        match &self.sheet {
            Sheet::Character(sheet) => check.problems.extend(sheet.problems(shelves)),
            Sheet::Creature(block) => check.entry(&Entry::Creature(Arc::clone(block))),
        }
        if let Some(form) = &self.form {
            check.entry(&Entry::Creature(Arc::clone(&form.creature)));
            check.within("form.own-hp", form.own_hp.unwrap_or(1), 1..=limits::AMOUNT);
        }
        check.within("life", self.hp(), 0..=limits::AMOUNT);
        check.within("temp-hp", self.temp_hp.amount, 0..=limits::AMOUNT);
        let ladder = shelves.rules_of(Condition::Exhaustion);
        let lives_below = ladder.fatal_level.is_some() && !self.life.is_dead();
        let most = ladder.top_level() - u8::from(lives_below);
        check.within("exhaustion", self.exhaustion, 0..=most.into());
        if let Life::Dying { successes, failures } = self.life {
            check.within("life", successes.max(failures), 0..=2);
        }
        let can_lie_dying = self.death_saves || self.life.is_up() || self.life.is_dead();
        check.require(can_lie_dying, "life", "cannot be dying or stable without death saves");
        check.require(self.chips.len() <= limits::CHIPS, "chips", "are too many");
        for chip in self.chips.iter().take(limits::CHIPS) {
            check.name("chips.name", &chip.name);
            check.node(Node::Effect(&chip.effect), 0);
            let power = &chip.power;
            [power.modifier, power.attack, power.dc]
                .into_iter()
                .for_each(|it| check.small("chips.power", Some(it)));
        }
        self.inventory.check(&mut check);
        check.text("note", &self.note, limits::TEXT);
        check.list("counters", self.counters.len());
        self.counters.iter().take(limits::LIST).for_each(|counter| check.counter(counter));
        check.list("budget", self.budget.swings.len().max(self.budget.once.len()));
        check.list("budget", self.budget.recharges.len().max(self.budget.light_weapons.len()));
        check.problems
    }
}

impl Inventory {
    pub(crate) fn check(&self, check: &mut Validator<'_>) {
        check.list("inventory", self.stacks.len().max(self.equipped.len()));
        for stack in self.stacks.iter().take(limits::LIST) {
            check.name("inventory.name", &stack.name);
            check.list("inventory.spares", stack.spares.len());
            check.within("inventory.count", stack.count, 1..=limits::AMOUNT);
        }
        let carried = self.equipped.iter().take(limits::LIST).all(|(_, item)| self.count(item) > 0);
        check.require(carried, "inventory.equipped", "names an item that is not carried");
    }
}

impl Validator<'_> {
    pub(crate) fn counter(&mut self, counter: &Pool) {
        self.name("counter", &counter.name);
        self.node(Node::Effect(&Effect { pools: vec![counter.clone()], ..Effect::default() }), 0);
    }
}
