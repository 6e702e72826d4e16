//! The one model behind conditions, traits, features, magic items and the chips of spells.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    Action, Choice, ChoiceKind, Cost, Formula, Guarded, MadeFrom, Modifier, Moment, Pool, Recovery,
    Spell, Step, Steps, Targets, Tick, Traits, When,
};
use crate::notation::is_default;
use crate::shape::Shaped;
use crate::words::{Ability, Check, Condition, DamageType, Id, Name, Set, Span, Word, words};

/// Modifiers, triggers and granted actions, and, for a chip, an end.
///
/// A chip lasts for the duration of the spell or action that applied it, and ends with its
/// concentration, unless it says otherwise. Prone alone lasts until the target stands.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Effect {
    /// The name. A chip without one takes that of its first condition, or else of its spell.
    pub name: Name,
    /// Other names that commands accept.
    pub aliases: Vec<Name>,
    /// One line on what it is, for whatever the data does not say.
    pub summary: String,
    /// A longer text that came with an import.
    pub description: String,
    /// For a feature of the library, what it is picked as.
    pub group: Group,
    /// The level from which a class, subclass or race gives it, or at which it can be picked.
    /// A later feature of the same name takes its place.
    pub level: u8,
    /// The ability behind its `mod`, its DC and its attack bonus.
    pub ability: Option<Ability>,
    /// For a feature, an ability that takes the place of that one if its score is higher.
    pub or_ability: Option<Ability>,
    /// For a feature of the library, the class whose levels are its `level`, if its holder has any.
    #[names(Class)]
    pub class: Option<Id>,
    /// The standard conditions that it imposes. An immunity to the first blocks the whole chip.
    pub conditions: Vec<Condition>,
    /// What it changes.
    pub modifiers: Vec<Guarded<Modifier>>,
    /// Whether its extra damage joins at most one hit in a turn.
    pub once_per_turn: bool,
    /// What happens by itself or is offered at a moment. Each has an `on`.
    pub triggers: Vec<Action>,
    /// What its holder can do. On a chip these keep the DC, slot and concentration of its spell.
    pub actions: Vec<Action>,
    /// Uses that actions share.
    pub pools: Vec<Pool>,
    /// Weapons that its holder always has at hand, such as fists or claws. A chip cannot give these.
    #[names(Item)]
    pub weapons: Vec<Id>,
    /// The boxes that it declares for its holder's guards.
    pub ticks: Vec<Tick>,
    /// Spells that count as always prepared, from the level at which its class can cast them.
    #[names(Spell)]
    pub spells: Vec<Id>,
    /// Spells cast with no slot.
    pub innate: Vec<Innate>,
    /// For Exhaustion, what each level from the first adds to those below it. The entry's own
    /// modifiers hold at every level, and their `level` is that level.
    pub levels: Vec<Arc<Effect>>,
    /// For Exhaustion, the level that kills.
    pub fatal_level: Option<u8>,
    /// What a character picks on gaining it.
    pub choices: Vec<Choice>,
    /// How long the chip lasts. Giving this frees it from its spell's duration and concentration.
    pub lasts: Option<Span>,
    /// The turn boundary at which the chip ends.
    pub until: Option<Boundary>,
    /// The moments at which the holder repeats the save that imposed the chip, to end it.
    pub repeat_save: Set<Moment>,
    /// The DC of the chip's own saves, for when it is put on by hand. A save that imposed it is
    /// repeated as it was; otherwise this is rolled against, with `ability`.
    pub dc: Option<i32>,
    /// The moments that end the chip, such as `damaged` or `long-rest`.
    pub ends_on: Set<Moment>,
    /// The check by which the holder can break free with the Escape action.
    pub escape: Option<Box<Escape>>,
    /// Whether the chip ends on the first roll that one of its modifiers applies to.
    pub once: bool,
    /// Whether the chip ends when its source cannot act or leaves. On a standard condition, this
    /// goes for every chip that imposes it first.
    pub held: bool,
    /// Whether several such chips all count. Otherwise only the strongest does.
    pub stacks: bool,
    /// The chip ends as soon as this stops holding. Its `other` is the chip's source.
    #[serde(rename = "while")]
    pub so_long_as: When,
    /// Whether the chip follows its source: `mod` is the source's present modifier, and the chip
    /// is suspended while the source is unconscious or, with `held`, cannot act.
    pub aura: bool,
    /// How many can bear the chip from one source at once. 0 is any number.
    pub room: u8,
    /// Whether giving the chip takes it off whoever has had it longest, once there is no `room`.
    /// Without that limit, it is taken off whoever has it from the same cast.
    pub moves: bool,
    /// Whether the chip can be given to the dead.
    pub on_the_dead: bool,
    /// The counts that the chip starts with, and shows. A `tally` step can keep others unseen.
    pub tallies: BTreeMap<Id, u8>,
    /// Rolled as the chip is given. The total ends the chip's name, and is its `tally`.
    pub rolls: Formula,
    /// Binds it to one of its holder's weapons, whose attacks alone its modifiers and its triggers
    /// on a hit apply to. A feature is on the one in hand, unless a chip of its name says otherwise.
    pub weapon: Option<Box<OnWeapon>>,
    /// An item that the chip's source must keep equipped, or the chip ends.
    #[names(Item)]
    pub while_equipped: Option<Id>,
    /// The spell that the chip counts as a casting of, so that the two do not add up.
    pub counts_as: Name,
    /// For a mastery property, what else a hit with the weapon does. `mod` is the modifier that the
    /// attack was made with, and damage with no type has the weapon's.
    pub hit: Steps,
    /// For a mastery property, what a miss does, likewise.
    pub miss: Steps,
    /// Mastery properties that its holder can use in place of a weapon's own.
    #[names(Feature)]
    pub masteries: Vec<Id>,
    /// The pattern that it was made from.
    #[unshaped]
    pub made_from: Option<Box<MadeFrom>>,
}

impl Effect {
    /// A chip that imposes one standard condition and nothing else.
    pub fn imposing(condition: Condition) -> Self {
        Self { conditions: vec![condition], ..Self::default() }
    }

    /// Whether a character picks cantrips or spells on gaining it.
    pub fn offers_spells(&self) -> bool {
        self.choices.iter().any(|it| matches!(it.pick, ChoiceKind::Cantrips | ChoiceKind::Spells))
    }

    /// The name of a chip with this effect, where `origin` names the spell or action.
    pub fn chip_name(&self, origin: &Name) -> Name {
        match self.conditions.first() {
            _ if !self.name.is_empty() => self.name.clone(),
            Some(condition) => Name::new_static(condition.label()),
            None => origin.clone(),
        }
    }
}

words! {
    /// What a feature of the library is picked as.
    #[derive(Default)]
    Group: "group" {
        /// A trait that stat blocks share, such as Pack Tactics.
        #[default]
        Trait = "trait" "Trait",
        /// Standard actions such as Dodge, which every combatant has.
        Standard = "standard" "Standard action",
        Feat = "feat" "Feat",
        Style = "style" "Fighting style",
        Invocation = "invocation" "Eldritch invocation",
        Metamagic = "metamagic" "Metamagic",
        /// Any other option of a class or a race, such as a pact boon or a draconic ancestry.
        Pick = "pick" "Option",
        Origin = "origin" "Origin feat",
        Boon = "boon" "Epic boon",
        /// What a weapon does for those who have mastered it.
        Mastery = "mastery" "Mastery property",
    }
}

words! {
    /// The edge of a turn at which a chip ends. Outside a fight the chip lasts one round.
    Boundary: "turn boundary" {
        /// The start of the holder's next turn.
        TurnStart = "turn-start" "the start of its next turn",
        /// The end of the holder's next turn.
        TurnEnd = "turn-end" "the end of its next turn",
        SourceTurnStart = "source-turn-start" "the start of its source's next turn",
        SourceTurnEnd = "source-turn-end" "the end of its source's next turn",
        /// The end of the turn that is being played, whoever's it is.
        ThisTurn = "this-turn" "the end of this turn",
    }
}

/// The weapons that an effect can be bound to. An unarmed strike or a natural weapon is none.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct OnWeapon {
    /// It is one of these, or based on one.
    #[names(Item)]
    pub base: Vec<Id>,
    /// It deals one of these types of damage.
    pub damage: Set<DamageType>,
    /// Whether it must be a melee weapon.
    pub melee: bool,
    /// Whether it must not be magical already.
    pub nonmagical: bool,
    /// Whether the chip ends when the weapon is put away, and not only when it is parted with.
    pub in_hand: bool,
}

/// How the holder of a chip breaks free.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Escape {
    /// The DC. Without one it is the DC of the spell or action.
    pub dc: Option<i32>,
    /// What is rolled: the best of these. The default is Athletics or Acrobatics.
    pub with: Vec<Check>,
    /// Whether the roll is against the source's Athletics and not a DC.
    pub contest: bool,
    /// Whether another can make the roll for the holder. With a `dc` of 0, nobody has to roll.
    pub helpers: bool,
}

/// A spell that an effect casts with uses of its own.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Innate {
    /// The spell.
    #[names(Spell)]
    pub spell: Id,
    /// How often it can be cast before it recovers. 0 is at will.
    pub uses: u8,
    /// When those uses come back.
    pub recovers: Recovery,
    /// The level that it is cast at, if above its own.
    pub level: u8,
    /// A pool that it draws from in place of uses of its own, and how much.
    #[names(Feature, Item, Condition)]
    pub pool: Option<Id>,
    /// How much it draws from that pool, if not 1.
    pub amount: Formula,
    /// How many it can target, if not as the spell says, such as `self`.
    pub targets: Option<Targets>,
    /// Whom it works on, if not as the spell says.
    pub affects: Option<Box<Traits>>,
    /// The only creatures that it summons.
    #[names(Creature)]
    pub creatures: Vec<Id>,
    /// Whether it still needs a priced component.
    pub components: bool,
    /// The highest level that it can be cast at, for one more from that pool for each level.
    pub up_to: u8,
    /// Whether it takes a spell slot besides: a pact slot, unless the caster picks a level.
    pub slot: bool,
    /// The save DC, if it is not the caster's.
    pub dc: Option<i32>,
    /// What it takes from the turn, if not as the spell says.
    pub time: Option<Cost>,
    /// A name for this way of casting it, which then has uses of its own.
    pub name: Name,
}

impl Innate {
    /// The spell, within these limits.
    pub(crate) fn limit(&self, spell: &Arc<Spell>) -> Arc<Spell> {
        let is_aimed_alike = self.targets.is_none() && self.affects.is_none();
        if is_aimed_alike && self.creatures.is_empty() && self.time.is_none() {
            return Arc::clone(spell);
        }
        let mut spell = Spell::clone(spell);
        spell.time = self.time.unwrap_or(spell.time);
        spell.targets = self.targets.clone().or(spell.targets);
        spell.affects = self.affects.clone().or(spell.affects);
        for step in spell.steps.iter_mut().filter(|_| !self.creatures.is_empty()) {
            if let Step::Summon(forms) = &mut step.what {
                forms.creatures.clone_from(&self.creatures);
            }
        }
        Arc::new(spell)
    }
}

/// An effect, by name or written in place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum EffectRef {
    /// In `apply`, a condition; in `traits`, a feature of the library.
    Named(Id),
    /// The effect itself.
    Inline(Arc<Effect>),
}

impl From<Effect> for EffectRef {
    fn from(effect: Effect) -> Self {
        Self::Inline(Arc::new(effect))
    }
}

struct EffectRefVisitor;

impl<'de> Visitor<'de> for EffectRefVisitor {
    type Value = EffectRef;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name, or an effect written as a table")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<EffectRef, E> {
        Ok(EffectRef::Named(Id::new(name)))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<EffectRef, A::Error> {
        Effect::deserialize(MapAccessDeserializer::new(map)).map(EffectRef::from)
    }
}

impl<'de> Deserialize<'de> for EffectRef {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(EffectRefVisitor)
    }
}
