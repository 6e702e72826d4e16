//! What a command would do, before any die is rolled. The target picker and the odds read this.

use std::sync::Arc;

use crate::combatant::CombatantId;
use crate::content::Creature;
use crate::derived::{Breakdown, DamageRoll, Defense, Test};
use crate::event::{Purpose, Spared};

/// What an `attack`, `cast`, `use`, `save` or `check` would do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preview {
    /// One for each target, or for each roller of a save or check.
    pub prospects: Vec<Prospect>,
    /// The most targets that it takes: 0 if it is only for its user, and `None` for any number.
    pub most_targets: Option<u16>,
    /// The creatures that it could summon or turn its target into, the default first.
    pub forms: Vec<Arc<Creature>>,
}

/// What would happen to one target. Reactions and optional features are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    /// The target.
    pub target: CombatantId,
    /// Why nothing would happen, such as a heal on the dead.
    pub spared: Option<Spared>,
    /// The rolls that the target faces, in order: one for each ray.
    pub trials: Vec<Trial>,
    /// The healing that it would get.
    pub healing: Option<DamageRoll>,
}

impl Prospect {
    pub(super) fn new(target: CombatantId) -> Self {
        Self { target, spared: None, trials: Vec::new(), healing: None }
    }
}

/// A roll and the damage that hangs on it, or damage with no roll.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// The attack roll, or the target's save or check. Damage that always lands has none.
    pub test: Option<(Purpose, Test)>,
    /// The AC or DC.
    pub dc: Option<Breakdown>,
    /// Whether any hit is critical.
    pub always_critical: bool,
    /// Whether no hit is critical.
    pub never_critical: bool,
    /// What a hit or a failed save does, or what happens with no roll.
    pub lands: Blow,
    /// What a critical hit does.
    pub critical: Blow,
    /// What a miss or a successful save does.
    pub avoided: Blow,
    /// Present if a hit carries extra damage that only the first hit gets, such as Sneak Attack.
    pub first_hit: Option<Box<FirstHit>>,
}

/// What an attack comes to if an earlier one of the same action has used up its extra damage.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FirstHit {
    /// The attack without that damage.
    pub too_late: Trial,
    /// The attacks on other targets that come just before it, and could use that damage up.
    pub rivals: Vec<Trial>,
}

/// Damage as it would reach a target, and the rolls that would follow it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blow {
    /// The dice and bonuses.
    pub damage: DamageRoll,
    /// The target's defense against each of the damage's groups.
    pub defenses: Vec<Defense>,
    /// What follows, such as a save against a bite's poison.
    pub then: Vec<Trial>,
}
