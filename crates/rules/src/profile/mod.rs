//! The profile: what a character sheet and a stat block both compile to.

mod character;
mod creature;
mod form;
mod gear;
mod masteries;
mod moves;
mod slots;
mod sources;
mod spells;
mod weapons;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use moves::{Arms, KnownSpell, Move, PoolSize, SpellCost};
use sources::Sources;

use crate::combatant::{Combatant, Power, Sheet};
use crate::content::{
    Action, Adjustment, Cost, Effect, Item, Modifier, Moment, Pool, Routine, Shelves, Targets,
    Training,
};
use crate::derived::{Concern, ConditionRules, Scope};
use crate::words::{
    Ability, ArmorKind, Challenge, Condition, CreatureType, Edition, Id, Name, Scores, Set, Size,
    Skill,
};

/// What a sheet or a stat block and its gear come to, before any chip.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The scores, with items and features counted.
    pub scores: Scores,
    /// Whether it has no scores of its own, so that its saves take a typed bonus.
    pub bare: bool,
    /// The proficiency bonus.
    pub proficiency: i32,
    /// The character level, or the whole part of the challenge rating and at least 1.
    pub level: u8,
    /// The challenge rating of a creature.
    pub challenge: Option<Challenge>,
    /// The size.
    pub size: Size,
    /// The creature type.
    pub kind: Option<CreatureType>,
    /// Its races, or the tags after its type.
    pub kin: Vec<Id>,
    /// The base of the hit point maximum.
    pub base_hp: i32,
    /// The walking speed before armor and effects.
    pub base_speed: i32,
    /// Everything that it is proficient with.
    pub training: Training,
    /// Trained skills whose proficiency bonus is doubled.
    pub expertise: Set<Skill>,
    /// The body armor that it wears.
    pub body_armor: Option<Arc<Item>>,
    /// The kinds of armor that it wears.
    pub wears: Set<ArmorKind>,
    /// Those of them that it is not trained in.
    pub untrained: Set<ArmorKind>,
    /// Traits, features and the effects of gear.
    pub features: Vec<Feature>,
    /// Attacks and other actions.
    pub moves: Vec<Move>,
    /// Reactions and other triggers.
    pub triggers: Vec<Move>,
    /// The spells that it can cast.
    pub spells: Vec<KnownSpell>,
    /// Pools and limited actions.
    pub pools: Vec<PoolSize>,
    /// The routines of its Multiattack.
    pub multiattack: Vec<Routine>,
    /// Legendary actions in a round.
    pub legendary: u8,
    /// How far a creature is from its printed stat block.
    pub adjustment: Adjustment,
    pub(crate) legendary_in_lair: Option<u8>,
    pub(crate) printed_initiative: Option<i32>,
    /// The edition of the campaign that it was compiled for.
    pub(crate) campaign: Edition,
    pub(crate) natural_ac: NaturalAc,
    /// The features and gear whose bonus a typed AC has in it already.
    pub(crate) in_typed_ac: Vec<Name>,
    pub(crate) tool_expertise: Vec<Id>,
    pub(crate) printed_saves: BTreeMap<Ability, i32>,
    pub(crate) printed_skills: BTreeMap<Skill, i32>,
    /// The spellcasting abilities of its classes or its stat block.
    casts_with: Set<Ability>,
    pub(crate) slots: [u8; 9],
    /// How many pact slots, and their level.
    pub(crate) pact: (u8, u8),
    pub(crate) hit_dice: BTreeMap<u16, u8>,
    pub(crate) concerns: Set<Concern>,
    /// Conditions that its traits impose for good, as an invisible stalker's does.
    pub(crate) conditions: Set<Condition>,
    pub(crate) moments: Set<Moment>,
    /// Whether one of its moves is a lair action.
    pub(crate) has_lair: bool,
    pub(crate) condition_rules: ConditionRules,
    /// The standard features that declare ticks.
    pub(crate) common_ticks: Vec<Arc<Effect>>,
    sources: Option<Sources>,
}

/// Where AC starts, apart from equipped body armor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NaturalAc {
    /// A number from a paper sheet, which holds whatever is worn.
    Typed(i32),
    /// A number from a stat block, which may include armor.
    Printed { ac: i32, armored: bool },
    /// A base that DEX is added to.
    Base(i32),
}

impl Default for NaturalAc {
    fn default() -> Self {
        Self::Base(10)
    }
}

/// An effect that a combatant has for good.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Feature {
    /// The id of its name.
    pub id: Id,
    /// What it does.
    pub effect: Arc<Effect>,
    /// Where it comes from: a class, a race or an item. Empty for the engine's own bookkeeping.
    pub from: Name,
    /// The class that gave it.
    class: Option<Id>,
    /// The weapon that it is bound to until a chip picks one.
    weapon: Option<Name>,
    pub(crate) power: Power,
    pub(crate) concerns: Set<Concern>,
}

impl Profile {
    /// A name that the shelves lack gives nothing, so that a stored combatant always loads.
    pub(crate) fn compile(shelves: Shelves<'_>, combatant: &Combatant) -> Self {
        let sources = Sources::of(combatant);
        let profile = Self::from_sources(shelves.for_edition(combatant.edition()), &sources);
        Self {
            sources: Some(sources),
            campaign: shelves.campaign(),
            condition_rules: ConditionRules::of(shelves),
            ..profile
        }
    }

    /// Whether it was compiled from the sheet, form and gear that a combatant has now.
    pub(crate) fn is_of(&self, combatant: &Combatant) -> bool {
        self.sources.as_ref().is_some_and(|sources| sources.are_of(combatant))
    }

    fn from_sources(shelves: Shelves<'_>, sources: &Sources) -> Self {
        let mut profile = Self::default();
        match (&sources.sheet, &sources.form) {
            (Sheet::Character(character), None) => {
                profile.add_character(shelves, character, sources)
            }
            (Sheet::Creature(creature), None) => {
                profile.add_creature(shelves, creature, Some(sources))
            }
            (sheet, Some(form)) => {
                let mut own = Self::default();
                match sheet {
                    Sheet::Character(character) => own.add_character(shelves, character, sources),
                    Sheet::Creature(creature) => own.add_creature(shelves, creature, None),
                }
                let its_own = shelves.for_edition(form.creature.edition.unwrap_or_default());
                profile.add_creature(its_own, &form.creature, None);
                if form.keeps_type {
                    profile.kind = own.kind;
                }
                if form.own_hp.is_none() {
                    profile.base_hp = own.base_hp;
                    profile.add_adjustment(shelves, own.adjustment);
                }
                if form.keeps_spells {
                    profile.moments.extend(own.spells.iter().flat_map(|known| known.spell.on));
                    profile.spells.append(&mut own.spells);
                }
                profile.wear_over(own, form);
            }
        }
        sources.counters.iter().for_each(|counter| profile.add_counter(counter));
        profile.bind_features(shelves, &sources.inventory);
        for standard in shelves.standard_actions() {
            profile.add_moves(standard, profile.power(standard.ability, profile.level));
            profile.common_ticks.extend((!standard.ticks.is_empty()).then(|| Arc::clone(standard)));
        }
        profile.has_lair = profile.moves.iter().any(|it| it.cost == Cost::Lair);
        profile
    }

    /// The pool or limited action with this id.
    pub fn pool(&self, id: &Id) -> Option<&PoolSize> {
        self.pools.iter().find(|pool| pool.id == *id)
    }

    pub(crate) fn power(&self, ability: Option<Ability>, level: u8) -> Power {
        let modifier = ability.map_or(0, |ability| self.scores.modifier(ability));
        let attack = self.proficiency + modifier;
        Power { ability, modifier, attack, dc: 8 + attack, level, ..Power::default() }
    }

    /// The highest of INT, WIS and CHA, for a caster who has no class to say.
    fn best_mental_ability(&self) -> Ability {
        let mental = [Ability::Cha, Ability::Wis, Ability::Int];
        mental.into_iter().max_by_key(|ability| self.scores[*ability]).unwrap_or(Ability::Int)
    }

    /// Takes in the lasting grants first, since every number below reads scores and training.
    fn add_grants(&mut self, grants: Vec<Grant>, shelves: Shelves<'_>) {
        self.add_training(&grants);
        self.scores =
            crate::derived::changed_scores(self.scores, grants.iter().map(|grant| &*grant.effect));
        for Grant { effect, from, level, ability, class } in grants {
            // A feat or an item that names no ability has its holder's spell save DC.
            let ability = effect.ability.or(ability).or_else(|| self.best_casting_ability());
            let abilities = effect.or_ability.into_iter().chain(ability);
            let power = self.power(abilities.max_by_key(|it| self.scores[*it]), level);
            self.add_moves(&effect, power);
            for innate in &effect.innate {
                // An item casts with its holder's numbers.
                let is_inborn = self.challenge.is_none() && from != gear::FROM;
                let ability = ability.or_else(|| is_inborn.then(|| self.best_mental_ability()));
                self.add_innate(shelves, innate, self.power(ability, self.level));
            }
            let concerns = Concern::of(&effect);
            self.concerns |= concerns;
            self.conditions.extend(effect.conditions.iter().copied());
            self.features.push(Feature {
                id: Id::new(&effect.name),
                effect,
                from,
                class,
                weapon: None,
                power,
                concerns,
            });
        }
    }

    /// A counter gives way to a pool of its name, which a feature has once its rules are written.
    fn add_counter(&mut self, counter: &Pool) {
        if self.pool(&Id::new(&counter.name)).is_some() {
            return;
        }
        let action = Action {
            cost: Some(Cost::Free),
            passive: true,
            targets: Some(Targets::Own),
            uses: counter.uses.clone(),
            recovers: counter.recovers,
            ..Action::default()
        };
        let effect =
            Effect { name: counter.name.clone(), actions: vec![action], ..Effect::default() };
        self.add_moves(&Arc::new(effect), self.power(None, self.level));
    }

    fn add_training(&mut self, grants: &[Grant]) {
        for modifier in grants.iter().flat_map(|grant| &grant.effect.modifiers) {
            if let Modifier::Training(training) = &modifier.what {
                self.training.include(training);
            }
        }
    }

    fn scope<'a>(&self, power: &'a Power) -> Scope<'a> {
        Scope::unattached(self.scores, self.proficiency, power)
    }
}

/// An effect on its way into a profile.
struct Grant {
    effect: Arc<Effect>,
    from: Name,
    level: u8,
    /// The ability to use if the effect names none.
    ability: Option<Ability>,
    /// The class that gives it.
    class: Option<Id>,
}

impl Grant {
    /// An effect that no class gives.
    fn new(effect: Arc<Effect>, from: impl Into<Name>, level: u8) -> Self {
        Self { effect, from: from.into(), level, ability: None, class: None }
    }
}
