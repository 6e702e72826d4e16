//! What a combatant has spent of its turn.

use std::mem::take;

use serde::{Deserialize, Serialize};

use super::CombatantId;
use crate::content::Tag;
use crate::notation::is_default;
use crate::words::{Id, Set};

/// What has been spent since the start of a combatant's turn. Outside a fight it stays empty.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Budget {
    /// Actions taken.
    pub actions: u8,
    /// Actions gained beyond the first, as from Action Surge.
    pub extra_actions: u8,
    /// Whether the bonus action is taken.
    pub bonus_action: bool,
    /// Whether the reaction is taken.
    pub reaction: bool,
    /// Whether the extra swing of Haste is taken.
    pub extra_swing: bool,
    /// The attacks made in the Attack action or Multiattack that is under way.
    pub swings: Vec<Id>,
    /// Whether it has taken the Attack action.
    pub attacked: bool,
    /// Whether it has done so with a light melee weapon, which allows an off-hand attack.
    pub(crate) attacked_lightly: bool,
    /// The light weapons that it has done so with, where the off-hand attack needs another.
    pub(crate) light_weapons: Vec<Id>,
    /// The weapon whose hit on this turn allows a Cleave, and whom it hit.
    pub(crate) cleaves: Option<(Id, CombatantId)>,
    /// The tags of the weapons that it has done so with.
    pub(crate) attacked_with: Set<Tag>,
    /// Whether it has cast a spell with its bonus action. Where a turn allows one slot, only a spell
    /// with a slot counts for this and the next.
    pub bonus_spell: bool,
    /// Whether it has cast a spell other than a cantrip of one action.
    pub levelled_spell: bool,
    /// Legendary actions taken.
    pub legendary: u8,
    /// Whether it has rolled its death save.
    pub death_save: bool,
    /// What it has used of the things that work, or are prompted, once in anyone's turn.
    pub once: Vec<Id>,
    /// The face that each spent recharge rolled as the turn began.
    pub(crate) recharges: Vec<(Id, u16)>,
    /// Whether it has taken damage since its last turn ended.
    pub(crate) was_hurt: bool,
    /// Whether it has had a turn in this fight.
    pub has_acted: bool,
}

impl Budget {
    /// Actions that have not been started.
    pub fn actions_left(&self) -> u8 {
        self.extra_actions.saturating_add(1).saturating_sub(self.actions)
    }

    /// Whether something that works once in a turn has been used.
    pub(crate) fn has_used(&self, mark: &str) -> bool {
        self.once.iter().any(|used| used.as_str() == mark)
    }

    /// Starts a turn. The lists keep their room, since this runs on every turn of a forecast.
    #[inline(always)]
    pub(crate) fn renew(&mut self) {
        let Self { mut swings, mut once, mut recharges, was_hurt, .. } = take(self);
        swings.clear();
        once.clear();
        recharges.clear();
        (self.swings, self.once, self.recharges, self.has_acted) = (swings, once, recharges, true);
        self.was_hurt = was_hurt;
    }

    pub(crate) fn reset_to(&mut self, other: &Self) {
        if *other == Self::default() {
            self.renew();
            (self.has_acted, self.was_hurt) = (false, false);
        } else {
            self.clone_from(other);
        }
    }
}
