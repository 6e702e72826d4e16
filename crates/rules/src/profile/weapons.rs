//! The weapons that chips and features are bound to.

use super::{Move, Profile};
use crate::combatant::{Chip, Combatant, Inventory};
use crate::content::{AttackKind, Item, Modifier, OnWeapon, Shelves, Tag};
use crate::words::{Id, Name, Slot};

impl Profile {
    /// Its attacks that are made with a weapon of the library: the wielded first, then the carried.
    fn weapons<'a>(
        &'a self,
        shelves: Shelves<'a>,
        inventory: &Inventory,
    ) -> Vec<(&'a Move, &'a Item)> {
        let is_weapon = |item: &&Item| item.weapon.iter().any(|it| !it.tags.contains(Tag::Unarmed));
        let with_item =
            |it: &'a Move| Some((it, Some(&**shelves.get::<Item>(&it.id)?).filter(is_weapon)?));
        let mut all: Vec<_> =
            self.moves.iter().filter(|it| it.is_attack()).filter_map(with_item).collect();
        let hands = [Slot::MainHand, Slot::Ranged, Slot::OffHand];
        all.sort_by_key(|(it, _)| {
            hands.iter().take_while(|slot| inventory.in_slot(**slot) != Some(&it.id)).count()
        });
        all
    }

    pub(super) fn bind_features(&mut self, shelves: Shelves<'_>, inventory: &Inventory) {
        for index in 0..self.features.len() {
            if let Some(wanted) = &self.features[index].effect.weapon {
                let mut weapons = self.weapons(shelves, inventory).into_iter();
                let first = weapons.find(|(_, item)| wanted.admits(item));
                self.features[index].weapon = first.map(|(it, _)| it.name.clone());
            }
        }
    }
}

impl OnWeapon {
    fn admits(&self, item: &Item) -> bool {
        item.weapon.as_ref().is_some_and(|weapon| {
            let is_base = |id: &Id| id.is_of(&item.name) || weapon.base.as_ref() == Some(id);
            let mut types = weapon.damage.all_terms().filter_map(|term| term.damage);
            let is_magical =
                item.rarity.is_some() || weapon.bonus > 0 || weapon.tags.contains(Tag::Magical);
            (self.base.is_empty() || self.base.iter().any(is_base))
                && (self.damage.is_empty() || types.any(|it| self.damage.contains(it)))
                && !(self.melee && weapon.kind == AttackKind::Ranged)
                && !(self.nonmagical && is_magical)
        })
    }
}

impl Combatant {
    /// The attacks of its weapons that a chip of this `name` could be bound to, the default first.
    pub fn weapons_for<'a>(
        &'a self,
        shelves: Shelves<'a>,
        wanted: &OnWeapon,
        name: &str,
    ) -> Vec<&'a Move> {
        // A second casting takes the place of the first, or counts once beside it.
        let enchants = |chip: &Chip, weapon: &Move| {
            let mut modifiers = chip.effect.modifiers.iter().map(|it| &it.what);
            chip.weapon.as_ref() == Some(&weapon.name)
                && chip.name != name
                && modifiers
                    .any(|it| matches!(it, Modifier::AttackIs(tags) if tags.contains(Tag::Magical)))
        };
        let fits = |(it, item): &(&Move, &Item)| {
            wanted.admits(item)
                && !(wanted.nonmagical && self.chips.iter().any(|chip| enchants(chip, it)))
        };
        let all = self.profile().weapons(shelves, &self.inventory);
        all.into_iter().filter(fits).map(|(it, _)| it).collect()
    }

    /// The weapon that a chip or a feature of this name is bound to.
    pub(crate) fn weapon_holding(&self, id: &Id) -> Option<&Name> {
        let chips = self.chips.iter().rev().filter(|chip| chip.answers_to(id));
        let features = self.profile().features.iter().filter(|feature| feature.id == *id);
        chips.map(|it| &it.weapon).chain(features.map(|it| &it.weapon)).flatten().next()
    }

    /// The weapons that its chips and features are bound to.
    pub(crate) fn bound_weapons(&self) -> impl Iterator<Item = &Name> {
        let features = self.profile().features.iter().map(|it| &it.weapon);
        self.chips.iter().map(|it| &it.weapon).chain(features).flatten()
    }

    /// Whether it still has the weapon of this name. A borrowed form only hides its gear.
    pub(crate) fn has_weapon(&self, name: &Name) -> bool {
        self.form.is_some() || self.profile().moves.iter().any(|it| it.name == *name)
    }
}
