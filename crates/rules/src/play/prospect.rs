//! What a command would do, before any die is rolled. The target picker and the odds read this.

use std::sync::Arc;

use crate::combatant::CombatantId;
use crate::content::Creature;
use crate::derived::{Breakdown, DamageRoll, Defense, Test};
use crate::event::{Purpose, Spared};
use crate::words::Name;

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

/// What would happen to one target. Each step of the action is either here or named as left out.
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
    /// What it would get with no roll, besides damage and healing: a chip, or the end of one.
    pub effects: Vec<Name>,
    /// What could change the outcome, and is not in the fields above.
    pub left_out: Vec<LeftOut>,
}

impl Prospect {
    pub(super) fn new(target: CombatantId) -> Self {
        let (trials, effects, left_out) = Default::default();
        Self { target, spared: None, trials, healing: None, effects, left_out }
    }

    pub(super) fn leave_out(&mut self, all: impl IntoIterator<Item = LeftOut>) {
        for omission in all {
            if !self.left_out.contains(&omission) {
                self.left_out.push(omission);
            }
        }
    }
}

/// A step that a preview does not follow, or a reaction or feature that may answer the action.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// A few words for the step, or the name of the feature.
    pub what: Name,
    /// Whose feature it is. Show it only to those who may know that combatant's stat block.
    pub holder: Option<CombatantId>,
}

impl LeftOut {
    /// Something that is nobody's feature.
    pub fn step(what: Name) -> Self {
        Self { what, holder: None }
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
    /// Present if dice other than a d20 test decide. Its rows then take the place of the blows.
    pub draw: Option<Box<Draw>>,
}

/// Dice whose total picks what happens, as those of Prismatic Spray and Sleep do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    /// The dice.
    pub roll: DamageRoll,
    /// Each outcome with its highest total. The first that reaches the total happens.
    pub rows: Vec<(i32, Blow)>,
    /// Whether the targets share the total, so that naming more of them lowers the chance.
    pub is_shared: bool,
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
    /// What else it leaves or ends, such as `Prone`.
    pub effects: Vec<Name>,
    /// Whether it takes the target to 0 hit points without damage.
    pub fells: bool,
    /// What may keep the target up if this damage would drop it.
    pub reprieve: Option<Box<Reprieve>>,
}

/// A feature that by itself leaves its holder at 1 hit point, as Undead Fortitude does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reprieve {
    /// The saving throw that it takes. Without one it always works where it has a DC.
    pub save: Option<(Purpose, Test)>,
    /// The DC against each amount of damage from 0 up, or `None` where the feature does not apply.
    pub dcs: Vec<Option<i32>>,
    /// Whether it works only once.
    pub once: bool,
    /// The damage past 0 hit points that kills in spite of it.
    pub massive: Option<i32>,
}
