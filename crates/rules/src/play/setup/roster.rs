//! Seating combatants.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::combatant::{Character, Combatant, CombatantId, Inventory, Life, Sheet};
use crate::command::Edit;
use crate::content::{Band, Creature, Encounter, Entry, Kind, Shelves};
use crate::event::Event;
use crate::limits;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::words::{Edition, Id, Name, Side, Unknown};

impl Play<'_> {
    pub(in crate::play) fn seat_character(
        &mut self,
        name: &Name,
        sheet: &Arc<Character>,
        inventory: &Inventory,
        calls: bool,
    ) -> Done {
        self.ensure_free(name)?;
        let edition = sheet.edition.unwrap_or(self.table.edition()).as_stored();
        let sheet = self.checked_sheet(&Character { edition, ..Character::clone(sheet) }, None)?;
        let mut character = self.new_combatant(name.clone(), Sheet::Character(sheet));
        (character.inventory, character.calls) = (inventory.clone(), calls);
        Refusal::unless_sound(character.problems(self.shelves()))?;
        character.derive(self.shelves());
        character.life = Life::with_hp(character.max_hp());
        let at = self.seat(character)?;
        self.join_fight(&[at], false)
    }

    pub(in crate::play) fn seat_creature(
        &mut self,
        creature: &Arc<Creature>,
        side: Side,
        hidden: bool,
    ) -> Done {
        self.validate_block(creature)?;
        self.ensure_free(&creature.name)?;
        let mut new = self.new_combatant(
            creature.name.clone(),
            Sheet::Creature(in_edition(creature, self.table.edition())),
        );
        (new.side, new.hidden) = (side, hidden);
        let at = self.seat(new)?;
        self.join_fight(&[at], false)
    }

    pub(in crate::play) fn seat_encounter(&mut self, id: &Id) -> Done {
        let encounter = Arc::clone(self.shelves().find::<Encounter>(id)?);
        self.seat_bands(&encounter.creatures)
    }

    pub(in crate::play) fn seat_bands(&mut self, bands: &[Band]) -> Done {
        for band in bands {
            let shelves = self.shelves().for_edition(band.edition.unwrap_or(self.table.edition()));
            let creature = shelves.stat_block(&band.creature)?;
            let name = band.name.as_ref().unwrap_or(&creature.name);
            self.validate(|check| {
                check.name("name", name);
                check.require(band.count > 0, "count", "must be at least 1");
            })?;
            self.ensure_room(band.count as usize)?;
            let mut group = Vec::new();
            for name in self.name_newcomers(name, band.count, band.hidden)? {
                let mut block = Arc::clone(&creature);
                if let Some(dice) = creature.hit_dice.as_ref().filter(|_| band.rolled_hp) {
                    let rolled = self.roll_dice(None, dice, "hit points")?.total.max(1);
                    Arc::make_mut(&mut block).hp =
                        rolled.saturating_add(creature.adjusted.hp).clamp(1, limits::AMOUNT);
                }
                let mut new = self.new_combatant(name, Sheet::Creature(block));
                (new.side, new.hidden) = (band.side, band.hidden);
                group.push(self.seat(new)?);
            }
            self.join_fight(&group, false)?;
        }
        Ok(())
    }

    pub(in crate::play) fn new_combatant(&mut self, name: Name, sheet: Sheet) -> Combatant {
        let id = CombatantId(self.table.issue().0);
        Combatant::new(self.shelves(), id, name, sheet)
    }

    /// Seats a combatant whose id is above all others.
    pub(in crate::play) fn seat(&mut self, new: Combatant) -> Done<At> {
        self.ensure_room(1)?;
        self.tell(|play| {
            let summoner = new.bond.as_ref().and_then(|bond| play.table.combatant(bond.summoner));
            Event::Joined { who: (&new).into(), summoner: summoner.map(Into::into) }
        });
        Ok(self.table.seat(self.library, new))
    }

    pub(super) fn validate_block(&self, block: &Arc<Creature>) -> Done {
        Ok(Refusal::unless_sound(self.shelves().problems(&Entry::Creature(Arc::clone(block))))?)
    }

    pub(super) fn ensure_room(&self, newcomers: usize) -> Done {
        if self.table.combatants.len().saturating_add(newcomers) > limits::COMBATANTS {
            return Err(Refusal::Limit {
                what: "combatants at the table",
                most: limits::COMBATANTS,
            }
            .into());
        }
        Ok(())
    }

    pub(super) fn ensure_free(&self, name: &Name) -> Done {
        self.validate(|check| check.name("name", name))?;
        let id = Id::new(name);
        match self.table.combatants.iter().find(|it| id.is_of(&it.name)) {
            Some(holder) => Err(Refusal::NameTaken(holder.name.clone()).into()),
            None => Ok(()),
        }
    }

    /// Names for newcomers. Those whom the players will see are named as if no hidden creature
    /// were there, and a hidden creature that has one of these names is given another.
    pub(in crate::play) fn name_newcomers(
        &mut self,
        name: &Name,
        count: u32,
        hidden: bool,
    ) -> Done<Vec<Name>> {
        let gives_way = |it: &Combatant| !hidden && it.hidden && it.character().is_none();
        let staying = self.table.combatants.iter().filter(|it| !gives_way(it));
        let names = free_names(staying.map(|it| &it.name), name, count);
        for at in self.everyone() {
            if gives_way(&self[at]) && names.iter().any(|new| Id::new(new).is_of(&self[at].name)) {
                let taken = self.table.combatants.iter().map(|it| &it.name).chain(&names);
                let other = free_names(taken, name, 1).pop().unwrap_or_default();
                self.edit(at, &Edit::Name(other))?;
            }
        }
        Ok(names)
    }
}

impl Shelves<'_> {
    /// A stat block of the library as it is seated, which says the edition that it was found in.
    pub(in crate::play) fn stat_block(self, id: &Id) -> Result<Arc<Creature>, Unknown> {
        let found_in = self.edition_of(Kind::Creature, id).unwrap_or(self.edition());
        Ok(in_edition(self.find(id)?, found_in))
    }
}

/// A stat block that names no edition takes this one.
fn in_edition(block: &Arc<Creature>, edition: Edition) -> Arc<Creature> {
    let mut block = Arc::clone(block);
    if block.edition.is_none() && edition.as_stored().is_some() {
        Arc::make_mut(&mut block).edition = Some(edition);
    }
    block
}

/// One alone keeps the plain name if nobody has it, numbered or not; otherwise the numbers go on
/// from those in use.
pub(super) fn free_names<'a>(
    taken: impl Iterator<Item = &'a Name>,
    name: &Name,
    count: u32,
) -> Vec<Name> {
    let taken: BTreeSet<Id> = taken.map(|name| Id::new(name)).collect();
    let plain = Id::new(name);
    let number =
        |id: &Id| id.as_str().strip_prefix(plain.as_str())?.strip_prefix('-')?.parse::<u32>().ok();
    let last = taken.iter().filter_map(number).max().or(taken.contains(&plain).then_some(1));
    if count == 1 && last.is_none() {
        return vec![name.clone()];
    }
    let stem: String = name.chars().take(limits::NAME - 12).collect();
    let names =
        (u64::from(last.unwrap_or(0)) + 1..).map(|number| Name::from(format!("{stem} {number}")));
    names.filter(|name| !taken.contains(&Id::new(name))).take(count as usize).collect()
}
