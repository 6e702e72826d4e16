//! What a combatant can do: attacks, actions, triggers and spells, with the pools behind them.

use std::sync::Arc;

use super::Profile;
use crate::combatant::{Chip, Combatant, Power, Serial, Uses};
use crate::content::{Action, Cost, Effect, Formula, Recovery, Spell, Step};
use crate::words::{Id, Name, Property, Set};

/// An attack, an action or a trigger that a combatant has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The id that commands name it by.
    pub id: Id,
    /// The name.
    pub name: Name,
    /// What it takes from the turn.
    pub cost: Cost,
    /// The numbers that it is used with.
    pub power: Power,
    /// The weapon, if it is an attack with one that is carried.
    pub arms: Option<Arms>,
    /// The chip that grants it.
    pub chip: Option<Serial>,
    /// The effect that it belongs to.
    pub effect: Arc<Effect>,
    /// Its place among the effect's actions and then triggers.
    index: usize,
}

/// How a carried weapon is wielded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arms {
    /// The plain weapon that it counts as.
    pub base: Id,
    /// The properties.
    pub properties: Set<Property>,
    /// Whether the wielder adds the proficiency bonus.
    pub proficient: bool,
    /// A magic weapon's bonus.
    pub bonus: i32,
    /// The item that each shot takes.
    pub ammunition: Option<Id>,
    /// Whether it is in a hand or the ranged slot, and not only carried.
    pub equipped: bool,
    /// Whether it is, or counts as, a weapon that everyone has, as an unarmed strike is.
    pub common: bool,
    /// Its mastery property, if the wielder has mastered it.
    pub mastery: Option<Arc<Effect>>,
    /// The properties that the wielder can use in place of that one, each by a tick of its id.
    pub swaps: Vec<Arc<Effect>>,
}

/// A spell that a combatant can cast.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KnownSpell {
    /// The id that commands name it by.
    pub id: Id,
    /// What this way of casting it is called, which is mostly the spell's name.
    pub name: Name,
    /// The id of the spell itself.
    pub(crate) spell_id: Id,
    /// The spell.
    pub spell: Arc<Spell>,
    /// The caster's numbers. Their `slot` is the level of a cast that takes no slot.
    pub power: Power,
    /// What a cast uses up.
    pub cost: SpellCost,
    /// Whether it is prepared. An unprepared spell can only be cast as a ritual.
    pub prepared: bool,
    /// Whether the caster can cast it as a ritual.
    pub ritual: bool,
    /// The class that it is cast as.
    pub class: Option<Id>,
    /// A pool that it takes a use of, besides its slot.
    pub limit: Option<Id>,
    /// The highest level that its pool can pay for, at one more use for each level.
    pub up_to: u8,
    /// Whether a priced component has to be carried. Innate magic needs none.
    pub(crate) needs_material: bool,
}

/// What casting a spell uses up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpellCost {
    /// Nothing: a cantrip, or a spell cast at will.
    Nothing,
    /// A spell slot.
    Slot,
    /// This many uses of a pool.
    Pool(Id, u16),
}

/// A pool, or the uses of one limited action.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolSize {
    /// The id.
    pub id: Id,
    /// The name.
    pub name: Name,
    /// How many uses it holds.
    pub most: u16,
    /// When they come back.
    pub recovers: Recovery,
    /// How many of an item's come back then, if not all.
    pub regains: Formula,
    /// The carried item whose charges they are.
    pub item: Option<Id>,
}

impl PoolSize {
    pub(super) fn new(name: &Name, most: u16, recovers: Recovery) -> Self {
        Self {
            id: Id::new(name),
            name: name.clone(),
            most,
            recovers,
            regains: Formula::default(),
            item: None,
        }
    }
}

impl Move {
    /// What it does.
    pub fn action(&self) -> &Action {
        let actions = &self.effect.actions;
        actions.get(self.index).unwrap_or_else(|| &self.effect.triggers[self.index - actions.len()])
    }

    /// Whether one of its steps is an attack roll, so that the `attack` command can use it.
    pub fn is_attack(&self) -> bool {
        self.action().steps.iter().any(|step| matches!(step.what, Step::Attack(_)))
    }

    /// Whether `id` is its id or one of its aliases.
    pub fn answers_to(&self, id: &Id) -> bool {
        self.id == *id || self.action().aliases.iter().any(|alias| id.is_of(alias))
    }

    /// The actions and then the triggers of an effect. One with no name is called `name`.
    pub(super) fn all(
        effect: &Arc<Effect>,
        name: &Name,
        power: Power,
    ) -> impl Iterator<Item = Self> {
        (0..effect.actions.len() + effect.triggers.len())
            .map(move |index| Self::new(effect, index, name, power))
    }

    pub(crate) fn new(effect: &Arc<Effect>, index: usize, name: &Name, power: Power) -> Self {
        let (id, cost, effect) = (Id::default(), Cost::Free, Arc::clone(effect));
        let mut new =
            Self { id, name: name.clone(), cost, power, arms: None, chip: None, effect, index };
        if !new.action().name.is_empty() {
            new.name = new.action().name.clone();
        }
        (new.id, new.cost) = (Id::new(&new.name), new.action().cost());
        new
    }

    /// The action or trigger at `index` of those that a chip grants.
    pub(crate) fn granted(chip: &Chip, index: usize) -> Self {
        let name = if chip.effect.name.is_empty() && !chip.origin.is_empty() {
            &chip.origin
        } else {
            &chip.name
        };
        let rolled = if chip.effect.rolls.is_empty() { 0 } else { chip.power.tally };
        let tally = chip.effect.tallies.keys().next().map_or(rolled, |name| chip.tally(name));
        let power = Power { tally, ..chip.power };
        Self { chip: Some(chip.id), ..Self::new(&chip.effect, index, name, power) }
    }
}

impl Combatant {
    /// The actions that its chips grant, such as a zone's or a Spiritual Weapon's. The others are
    /// its profile's [`moves`](Profile::moves).
    pub fn granted_moves(&self) -> impl Iterator<Item = Move> {
        let chips = self.chips.iter().rev();
        chips.flat_map(|chip| {
            (0..chip.effect.actions.len()).map(move |index| Move::granted(chip, index))
        })
    }

    /// What is left of the uses that a move has or the pool that it draws from, if it is limited.
    pub fn uses_of(&self, action: &Move) -> Option<Uses> {
        let own = action.action().is_limited().then(|| match self.chip(action.chip) {
            Some(chip) => {
                Uses::new(self.scope(&chip.power).count(&action.action().uses).max(1), chip.used)
            }
            None => self.uses(&action.id),
        });
        own.or_else(|| Some(self.uses(action.action().spend.as_ref()?.pool.as_ref()?)))
    }

    pub(crate) fn chip(&self, id: Option<Serial>) -> Option<&Chip> {
        id.and_then(|id| self.chips.iter().find(|chip| chip.id == id))
    }
}

impl Profile {
    pub(super) fn add_moves(&mut self, effect: &Arc<Effect>, power: Power) {
        let scope = self.scope(&power);
        let sized = |name: &Name, most, recovers| {
            let recovers = match recovers {
                Recovery::ShortRestFrom(level) if power.level >= level => Recovery::ShortRest,
                Recovery::ShortRestFrom(_) => Recovery::LongRest,
                other => other,
            };
            PoolSize::new(name, most, recovers)
        };
        for pool in &effect.pools {
            let least = u16::from(pool.uses.is_empty());
            let size = sized(&pool.name, scope.count(&pool.uses).max(least), pool.recovers);
            self.add_pool(PoolSize { regains: pool.regains.clone(), ..size });
        }
        for new in Move::all(effect, &effect.name, power) {
            let action = new.action();
            if action.is_limited() {
                self.add_pool(sized(&new.name, scope.count(&action.uses).max(1), action.recovers));
            }
            self.moments |= action.on;
            if action.on.is_empty() { &mut self.moves } else { &mut self.triggers }.push(new);
        }
    }

    pub(super) fn add_pool(&mut self, pool: PoolSize) {
        match self.pools.iter_mut().find(|held| held.id == pool.id) {
            Some(held) if pool.most >= held.most => *held = pool,
            Some(_) => {}
            None => self.pools.push(pool),
        }
    }

    pub(super) fn add_spell(
        &mut self,
        spell: &Arc<Spell>,
        power: Power,
        cost: SpellCost,
    ) -> &mut KnownSpell {
        self.moments |= spell.on;
        self.spells.push_mut(KnownSpell::new(spell, power, cost))
    }
}

impl KnownSpell {
    pub(crate) fn new(spell: &Arc<Spell>, power: Power, cost: SpellCost) -> Self {
        let cost =
            if spell.level == 0 && cost == SpellCost::Slot { SpellCost::Nothing } else { cost };
        let (id, ritual) = (Id::new(&spell.name), spell.ritual);
        Self {
            spell_id: id.clone(),
            id,
            name: spell.name.clone(),
            spell: Arc::clone(spell),
            power,
            needs_material: cost == SpellCost::Slot,
            cost,
            prepared: true,
            ritual,
            class: None,
            limit: None,
            up_to: 0,
        }
    }
}
