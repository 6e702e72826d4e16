//! Compiling a stat block.

use std::sync::Arc;

use super::character::DEFAULT_SPEED;
use super::{Grant, NaturalAc, Profile, Sources, SpellCost};
use crate::combatant::Power;
use crate::content::{
    Adjustment, Casting, Class, ClassCasting, Creature, Effect, EffectRef, Guarded, Modifier,
    Shelves, Spell,
};
use crate::words::{Ability, Name, Set};

impl Profile {
    /// `carrier` is the combatant whose gear counts. A borrowed form has none.
    pub(super) fn add_creature(
        &mut self,
        shelves: Shelves<'_>,
        block: &Creature,
        carrier: Option<&Sources>,
    ) {
        (self.scores, self.bare) = (block.scores.unwrap_or_default(), block.scores.is_none());
        (self.proficiency, self.challenge) = (block.cr.proficiency(), Some(block.cr));
        self.level = (block.cr.eighths() / 8).max(1);
        (self.size, self.kind, self.kin) = (block.size, block.kind, block.kin.clone());
        (self.base_hp, self.base_speed) = (block.hp, block.speed.unwrap_or(DEFAULT_SPEED).into());
        self.natural_ac = NaturalAc::Printed { ac: block.printed_ac(), armored: block.wears_armor };
        (self.printed_saves, self.printed_skills) = (block.saves.clone(), block.skills.clone());
        self.training = block.training.clone();
        (self.training.armor, self.training.categories) = (Set::all(), Set::all());
        (self.multiattack, self.legendary) = (block.multiattack.clone(), block.legendary);
        self.legendary_in_lair = block.lair.and_then(|lair| lair.legendary);
        self.printed_initiative = block.initiative;

        self.casts_with = block.casting.iter().filter_map(|it| ability_of(shelves, it)).collect();
        let traits = block.traits.iter().filter_map(|effect| match effect {
            EffectRef::Named(id) => shelves.get::<Effect>(id),
            EffectRef::Inline(effect) => Some(effect),
        });
        let grant = |effect, from| Grant::new(effect, from, self.level);
        let mut grants = vec![grant(Arc::new(body(block)), Name::default())];
        grants.extend(traits.map(|effect| grant(Arc::clone(effect), block.name.clone())));
        match carrier {
            Some(carrier) => self.add_gear(shelves, carrier, grants),
            None => self.add_grants(grants, shelves),
        }
        block.casting.iter().for_each(|casting| self.add_casting(shelves, casting));
        self.add_adjustment(shelves, block.adjusted);
    }

    /// A form that is adjusted itself does not also take its bearer's.
    pub(super) fn add_adjustment(&mut self, shelves: Shelves<'_>, by: Adjustment) {
        if self.adjustment.is_empty() && !by.is_empty() {
            self.adjustment = by;
            let grant = Grant::new(Arc::new(by.effect()), Name::default(), self.level);
            self.add_grants(vec![grant], shelves);
        }
    }

    fn add_casting(&mut self, shelves: Shelves<'_>, casting: &Casting) {
        let ability = ability_of(shelves, casting);
        let level = if casting.level == 0 { self.level } else { casting.level };
        let power = self.power(Some(ability.unwrap_or_else(|| self.best_mental_ability())), level);
        let attack = casting.attack.or(casting.dc.map(|dc| dc - 8)).unwrap_or(power.attack);
        let power = Power { dc: casting.dc.unwrap_or(power.dc), attack, ..power };
        match class_casting(shelves, casting) {
            Some(class) if casting.slots.is_empty() => {
                self.add_slots(&[(class.progression, level)])
            }
            _ => self
                .slots
                .iter_mut()
                .zip(&casting.slots)
                .for_each(|(slots, printed)| *slots = *printed),
        }
        for innate in &casting.innate {
            self.add_innate(shelves, innate, power);
        }
        for spell in casting.spells.iter().filter_map(|id| shelves.get::<Spell>(id)) {
            self.add_spell(spell, power, SpellCost::Slot);
        }
    }
}

/// How the class that a stat block names casts its spells.
fn class_casting<'a>(shelves: Shelves<'a>, casting: &Casting) -> Option<&'a ClassCasting> {
    shelves.get::<Class>(casting.class.as_ref()?)?.casting.as_ref()
}

fn ability_of(shelves: Shelves<'_>, casting: &Casting) -> Option<Ability> {
    casting.ability.or_else(|| Some(class_casting(shelves, casting)?.ability))
}

/// The stat block's own defenses and actions, as one effect.
fn body(block: &Creature) -> Effect {
    let plain = [
        (!block.resist.is_empty()).then_some(Modifier::Resist(block.resist)),
        (!block.immune.is_empty()).then_some(Modifier::Immune(block.immune)),
        (!block.vulnerable.is_empty()).then_some(Modifier::Vulnerable(block.vulnerable)),
        (!block.immune_to.is_empty()).then_some(Modifier::ImmuneTo(block.immune_to)),
    ];
    let modifiers = plain
        .into_iter()
        .flatten()
        .map(Guarded::from)
        .chain(block.defenses.iter().cloned())
        .collect();
    let (actions, triggers) =
        block.actions.iter().cloned().partition(|action| action.on.is_empty());
    Effect { modifiers, actions, triggers, ..Effect::default() }
}
