//! What lasts on a combatant: chips, concentration, a borrowed form, a summoner's bond.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CombatantId, Serial};
use crate::content::{Creature, Effect, Group, Origin, Tag};
use crate::notation::is_default;
use crate::words::{Ability, Condition, Id, Name, Set, Word};

/// What each edition's library also calls its Inspiration.
pub(crate) const INSPIRATION: &str = "inspiration";

/// A condition or an effect on a combatant. It keeps its own copy of its rules, so a later change
/// to the library reaches it only by an [update](crate::Command::Update).
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Chip {
    /// Tells it from every other chip.
    pub id: Serial,
    /// The name that it shows.
    pub name: Name,
    /// What it does.
    pub effect: Arc<Effect>,
    /// The spell or action that left it. Empty for a chip that the GM added.
    pub origin: Name,
    /// Who gave it.
    pub source: Option<CombatantId>,
    /// The cast or use that left it.
    pub cast: Serial,
    /// Whether it ends with the concentration on that cast.
    pub sustained: bool,
    /// Whether it came from a spell or other magic.
    pub tags: Set<Tag>,
    /// The numbers of that cast.
    pub power: Power,
    /// The option that was picked for that cast.
    pub choice: Option<Id>,
    /// The weapon of its holder that it is bound to.
    pub weapon: Option<Name>,
    /// The ability and DC of the save that imposed it.
    pub save: Option<(Ability, i32)>,
    /// Rounds until it ends, if it counts them itself.
    pub rounds_left: Option<u32>,
    /// The turn boundary at which it ends.
    pub until: Option<Until>,
    /// How often its limited action or trigger has been used.
    pub used: u16,
    /// What the players know of it.
    pub secrecy: Secrecy,
    /// Whether it does nothing for now: its condition is suspended, or its aura's source is down.
    pub suspended: bool,
    /// Its counts, where they differ from those that its effect starts with.
    pub(crate) tallies: BTreeMap<Id, u8>,
}

/// What the players know of a chip, from most to least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Secrecy {
    /// Its name, and where it comes from.
    #[default]
    Open,
    /// Only what it does to its holder, because its source was hidden and has not been revealed.
    Veiled,
    /// Nothing, because it came from a secret command.
    Secret,
}

impl Chip {
    /// A chip with no source that lasts until it is removed. Without a name of its own or a
    /// condition, it is called `name`.
    pub fn new(id: Serial, name: impl Into<Name>, effect: Arc<Effect>) -> Self {
        Self { id, cast: id, name: effect.chip_name(&name.into()), effect, ..Self::default() }
    }

    /// Whether `id` is its name, an alias, its spell's name or one of its conditions.
    pub fn answers_to(&self, id: &Id) -> bool {
        let is_condition = |condition: &Condition| condition.key() == id.as_str();
        self.effect.conditions.iter().any(is_condition)
            || id.is_of(&self.name)
            || id.is_of(&self.origin)
            || self.effect.aliases.iter().any(|alias| id.is_of(alias))
    }

    pub(crate) fn is_inspiration(&self) -> bool {
        self.effect.group == Group::Standard && self.answers_to(&Id::new(INSPIRATION))
    }

    /// One of its counts.
    pub fn tally(&self, name: &Id) -> u8 {
        self.tallies.get(name).or(self.effect.tallies.get(name)).copied().unwrap_or(0)
    }

    /// Whether both are what one source leaves with one spell or action.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (&self.name, &self.origin, self.source) == (&other.name, &other.origin, other.source)
    }

    /// Its name, or all of its conditions if it is only named after the first.
    pub(crate) fn full_name(&self) -> Name {
        let labels: Vec<_> = self.effect.conditions.iter().map(|it| it.label()).collect();
        match &labels[..] {
            [first @ .., last] if first.first() == Some(&self.name.as_str()) => {
                format!("{} and {last}", first.join(", ")).into()
            }
            _ => self.name.clone(),
        }
    }
}

/// The numbers that an action is used with, and that its chips keep.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Power {
    /// The ability behind it.
    pub ability: Option<Ability>,
    /// That ability's modifier.
    pub modifier: i32,
    /// The save DC.
    pub dc: i32,
    /// The attack bonus.
    pub attack: i32,
    /// The class, character or caster level.
    pub level: u8,
    /// The level of the slot.
    pub slot: u8,
    /// How far the slot is above the spell's level.
    pub upcast: u8,
    /// The damage that came with it.
    pub dealt: i32,
    /// The amount that was spent from a pool.
    pub spent: u16,
    /// The count of the chip that it comes from.
    pub(crate) tally: u8,
}

impl Power {
    /// The numbers of an effect that nobody cast.
    pub(crate) const NONE: Self = Self {
        ability: None,
        modifier: 0,
        dc: 0,
        attack: 0,
        level: 0,
        slot: 0,
        upcast: 0,
        dealt: 0,
        spent: 0,
        tally: 0,
    };
}

/// The turn boundary at which a chip ends.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Until {
    /// Whose turn.
    pub turn_of: CombatantId,
    /// Whether it is the end of that turn, and not its start.
    pub at_end: bool,
    /// Whether that turn has started.
    pub started: bool,
}

/// A spell that is being concentrated on.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Concentration {
    /// The cast, which its chips and summons name too.
    pub cast: Serial,
    /// The spell's name.
    pub spell: Name,
    /// The level that it was cast at.
    pub level: u8,
    /// Rounds until it runs out. A duration in days, or an open one, is not counted.
    pub rounds_left: Option<u32>,
    /// Whether it was cast by a secret command.
    pub secret: bool,
    /// Whether the app knows nothing of what it does.
    pub by_hand: bool,
    /// Whether its chips and summons are all there is to it.
    pub(crate) can_empty: bool,
}

/// A creature that a combatant has been turned into.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Form {
    /// The form's stat block.
    pub creature: Arc<Creature>,
    /// The hit points to go back to, unless it keeps its own in the form.
    pub own_hp: Option<i32>,
    /// Whether the combatant keeps its mental scores, features and skills.
    pub keeps_mind: bool,
    /// Those of its features that it does not keep all the same.
    pub loses: Set<Origin>,
    /// Whether it can still cast its own spells.
    pub keeps_spells: bool,
    /// Whether it keeps its creature type.
    pub keeps_type: bool,
    /// Whether it ends when the temporary hit points run out.
    pub lends_hp: bool,
    /// The cast whose chip holds the form.
    pub cast: Serial,
}

/// What ties a summoned creature to its summoner.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Bond {
    /// The summoner.
    pub summoner: CombatantId,
    /// The cast whose concentration keeps the creature here.
    pub sustained_by: Option<Serial>,
    /// Rounds until the creature leaves, if it counts them itself.
    pub rounds_left: Option<u32>,
    /// Whether its turn comes right after its summoner's.
    pub follows: bool,
}
