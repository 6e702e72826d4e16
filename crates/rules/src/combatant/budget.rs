//! What a combatant has spent of its turn.

use std::mem::ManuallyDrop;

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

    /// Whether the start of anyone's turn would give it something back.
    #[inline]
    pub(crate) fn has_marks(&self) -> bool {
        !self.once.is_empty() || self.cleaves.is_some()
    }

    /// Starts a turn.
    #[inline]
    pub(crate) fn renew(&mut self) {
        // Its lists are empty, and dropping them would cost more than all the rest.
        self.spend_as(&ManuallyDrop::new(Self { has_acted: true, ..Self::default() }));
    }

    /// Becomes a copy.
    pub(crate) fn reset_to(&mut self, other: &Self) {
        self.spend_as(other);
        self.was_hurt = other.was_hurt;
    }

    /// Copies all but `was_hurt`. The lists keep their room, since this runs on every turn of a forecast.
    #[inline(always)]
    pub(crate) fn spend_as(&mut self, other: &Self) {
        #[inline(always)]
        fn copy<T: Clone>(own: &mut Vec<T>, other: &[T]) {
            if !own.is_empty() {
                own.clear();
            }
            for item in other {
                own.push(item.clone());
            }
        }
        let Self { swings, light_weapons, once, recharges, cleaves, .. } = other;
        (self.actions, self.extra_actions, self.legendary) =
            (other.actions, other.extra_actions, other.legendary);
        [
            self.bonus_action,
            self.reaction,
            self.extra_swing,
            self.attacked,
            self.attacked_lightly,
            self.bonus_spell,
            self.levelled_spell,
            self.death_save,
            self.has_acted,
        ] = other.flags();
        self.attacked_with = other.attacked_with;
        if self.cleaves.is_some() || cleaves.is_some() {
            self.cleaves.clone_from(cleaves);
        }
        copy(&mut self.swings, swings);
        copy(&mut self.light_weapons, light_weapons);
        copy(&mut self.once, once);
        copy(&mut self.recharges, recharges);
    }

    /// Whether the two are equal in all but `was_hurt`.
    #[inline]
    pub(crate) fn has_spent_as(&self, other: &Self) -> bool {
        let lists = |it: &Self| it.light_weapons.len() + it.once.len() + it.recharges.len();
        (self.actions, self.extra_actions, self.legendary)
            == (other.actions, other.extra_actions, other.legendary)
            && self.flags() == other.flags()
            && self.attacked_with == other.attacked_with
            && self.swings == other.swings
            && self.cleaves == other.cleaves
            && (lists(self) + lists(other) == 0
                || (&self.light_weapons, &self.once, &self.recharges)
                    == (&other.light_weapons, &other.once, &other.recharges))
    }

    /// Names every field, so that a new one does not compile until the two above have it.
    #[inline]
    fn flags(&self) -> [bool; 9] {
        let Self {
            bonus_action,
            reaction,
            extra_swing,
            attacked,
            attacked_lightly,
            bonus_spell,
            levelled_spell,
            death_save,
            has_acted,
            actions: _,
            extra_actions: _,
            legendary: _,
            attacked_with: _,
            cleaves: _,
            swings: _,
            light_weapons: _,
            once: _,
            recharges: _,
            was_hurt: _,
        } = *self;
        [
            bonus_action,
            reaction,
            extra_swing,
            attacked,
            attacked_lightly,
            bonus_spell,
            levelled_spell,
            death_save,
            has_acted,
        ]
    }
}
