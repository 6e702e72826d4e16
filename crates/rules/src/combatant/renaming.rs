//! Following an entry to its new name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Character, Combatant, Inventory, Sheet};
use crate::content::{Creature, Entry, Kind, Renaming};
use crate::words::Id;

impl Renaming {
    /// Changes every mention of an entry in what a combatant stores. `was` is the entry.
    pub(crate) fn combatant(&self, it: &mut Combatant, was: &Entry) {
        match &mut it.sheet {
            Sheet::Character(sheet) => self.character(Arc::make_mut(sheet)),
            Sheet::Creature(block) => self.block(block),
        }
        it.form.iter_mut().for_each(|form| self.block(&mut form.creature));
        for chip in &mut it.chips {
            let is_own = chip.place_in(was).is_some();
            let held = match is_own && self.kind == Kind::Condition {
                true => Entry::Condition(Arc::clone(&chip.effect)),
                false => Entry::Feature(Arc::clone(&chip.effect)),
            };
            if let Entry::Condition(effect) | Entry::Feature(effect) = self.entry(&held) {
                chip.effect = effect;
            }
            if !self.keeps_part
                && (is_own || (self.kind != Kind::Creature && self.from.is_of(&chip.origin)))
            {
                self.name(&mut chip.name);
                self.name(&mut chip.origin);
            }
            chip.weapon.iter_mut().filter(|_| self.kind == Kind::Item).for_each(|it| self.name(it));
        }
        it.outdated.iter_mut().for_each(|copies| copies.was = self.entry(&copies.was));
        self.inventory(&mut it.inventory);
        if matches!(self.kind, Kind::Spell | Kind::Item | Kind::Feature | Kind::Condition)
            && !self.keeps_part
        {
            it.concentration.iter_mut().for_each(|held| self.name(&mut held.spell));
            it.budget.once.iter_mut().chain(&mut it.budget.swings).for_each(|id| self.id(id));
            self.keys(&mut it.policies);
            it.counters.iter_mut().for_each(|counter| self.name(&mut counter.name));
        }
    }

    pub(crate) fn inventory(&self, inventory: &mut Inventory) {
        if self.kind == Kind::Item {
            for stack in inventory.stacks.iter_mut().filter(|it| it.item == self.from) {
                (stack.item, stack.name) = (Id::new(&self.to), self.to.clone());
            }
            inventory.equipped.iter_mut().for_each(|(_, item)| self.id(item));
        }
    }

    pub(crate) fn keys<T>(&self, map: &mut BTreeMap<Id, T>) {
        let moved = map.remove(&self.from);
        map.extend(moved.map(|value| (Id::new(&self.to), value)));
    }

    fn block(&self, block: &mut Arc<Creature>) {
        if let Entry::Creature(renamed) = self.entry(&Entry::Creature(Arc::clone(block))) {
            *block = renamed;
        }
    }

    fn character(&self, sheet: &mut Character) {
        let each = |lists: &mut [&mut Vec<Id>]| {
            lists.iter_mut().flat_map(|list| list.iter_mut()).for_each(|id| self.id(id));
        };
        for own in &mut sheet.own_features {
            own.class.iter_mut().filter(|_| self.kind == Kind::Class).for_each(|id| self.id(id));
            if let Entry::Feature(effect) = self.entry(&Entry::Feature(Arc::clone(&own.effect))) {
                own.effect = effect;
            }
        }
        match self.kind {
            Kind::Race => self.name(&mut sheet.race),
            Kind::Background => self.name(&mut sheet.background),
            Kind::Class => sheet.classes.iter_mut().for_each(|it| self.id(&mut it.class)),
            Kind::Subclass => {
                sheet.classes.iter_mut().flat_map(|it| &mut it.subclass).for_each(|id| self.id(id));
            }
            Kind::Feature => {
                each(&mut [&mut sheet.features, &mut sheet.traded, &mut sheet.raised_by])
            }
            Kind::Item => each(&mut [
                &mut sheet.masteries,
                &mut sheet.training.weapons,
                &mut sheet.training.tools,
                &mut sheet.tool_expertise,
            ]),
            Kind::Spell => {
                each(&mut [&mut sheet.spells, &mut sheet.unprepared]);
                self.keys(&mut sheet.spell_classes);
            }
            Kind::Creature | Kind::Condition | Kind::Encounter | Kind::Day => {}
        }
        if matches!(self.kind, Kind::Class | Kind::Feature) {
            sheet.spell_classes.values_mut().for_each(|id| self.id(id));
        }
    }
}
