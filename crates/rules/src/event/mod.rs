//! Events: what a command reports. They describe a change and never rebuild one.

mod given;
mod rolls;
mod veil;

pub use given::{Standing, Unused};
pub use rolls::{Amount, Outcome, Purpose, TestRoll, Wound};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
pub(crate) use veil::{Veil, Veiled, plain_name};

use crate::combatant::{Character, Combatant, CombatantId};
use crate::command::Edit;
use crate::content::{Boundary, Kind, Moment};
use crate::derived::Breakdown;
use crate::dice::Rolled;
use crate::stored;
use crate::table::TableRule;
use crate::words::{Coins, Edition, Id, Name, Side, Slot, words};

/// A combatant as it was when something happened, so that a log can be written for any seat
/// without the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Who {
    /// The id.
    pub id: CombatantId,
    /// The name.
    pub name: Name,
    /// The side. A foe's numbers are the GM's secret.
    pub side: Side,
    /// Whether the players could not see it.
    pub hidden: bool,
    /// The names in what is said of it that the players may not hear.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) veils: Vec<Veil>,
}

impl Who {
    pub(crate) fn behind(self, veils: Vec<Veil>) -> Self {
        Self { veils, ..self }
    }

    /// Stands for someone unseen, where an event must have somebody.
    pub(crate) fn nobody() -> Self {
        let (id, name, veils) = Default::default();
        Self { id, name, side: Side::Foes, hidden: true, veils }
    }
}

impl From<&Combatant> for Who {
    fn from(it: &Combatant) -> Self {
        Self {
            id: it.id,
            name: it.name.clone(),
            side: it.side,
            hidden: it.hidden,
            veils: Vec::new(),
        }
    }
}

/// Something that happened. In every variant, `who` is the one that it happened to or that did it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case", rename_all_fields = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc says what its fields are")]
pub enum Event {
    /// Came to the table, summoned if there is a `summoner`.
    #[non_exhaustive]
    Joined { who: Who, summoner: Option<Who> },
    /// Left the table.
    #[non_exhaustive]
    Left { who: Who },
    /// Something was overridden. For a whole sheet, it `was` this one before.
    #[non_exhaustive]
    Edited {
        who: Who,
        #[serde(deserialize_with = "stored::deserialize")]
        edit: Edit,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[serde(deserialize_with = "stored::deserialize")]
        was: Option<Arc<Character>>,
    },
    /// A purse, or with nobody the stash, `gained` and `paid` coins, and has `left`.
    #[non_exhaustive]
    Coins { who: Option<Who>, gained: Coins, paid: Coins, left: Coins },
    /// The stash gained an item, or lost it if `change` is negative, and has `left`.
    #[non_exhaustive]
    Stashed { item: Name, change: i32, left: u32 },
    /// Reached `level` in a class, and gained `hp` hit points.
    #[non_exhaustive]
    LevelledUp { who: Who, class: Name, level: u8, hp: i32 },
    /// Gained `xp` experience points, for a `total`.
    #[non_exhaustive]
    GainedXp { who: Who, xp: u32, total: u32 },
    /// Gained an item, or lost it if `change` is negative, and has `left`.
    #[non_exhaustive]
    Items { who: Who, item: Name, change: i32, left: u32 },
    /// Put an item in a slot, or took it off if there is none.
    #[non_exhaustive]
    Equipped { who: Who, item: Name, slot: Option<Slot> },
    /// Could not attune to an item, having as many as are allowed.
    #[non_exhaustive]
    NotAttuned { who: Who, item: Name },
    /// Shot with no `ammunition` to spend.
    #[non_exhaustive]
    NoAmmunition { who: Who, ammunition: Name },
    /// A homebrew entry was saved.
    #[non_exhaustive]
    EntrySaved {
        kind: Kind,
        name: Name,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        replaced: Option<Replaced>,
        /// Its earlier name, if it had another.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        was: Option<Name>,
    },
    /// A homebrew entry was deleted.
    #[non_exhaustive]
    EntryDeleted {
        kind: Kind,
        name: Name,
        /// Whether a built-in one of its name is back.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        restored: bool,
    },
    /// This many entries came in with an import.
    #[non_exhaustive]
    EntriesImported {
        count: usize,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        replaced: Vec<Replaced>,
    },
    /// A table rule was set.
    #[non_exhaustive]
    RuleSet { rule: TableRule, on: bool },
    /// The campaign's edition is set.
    #[non_exhaustive]
    EditionSet { edition: Edition },

    /// Free dice, or the GM's dice for damage or healing.
    #[non_exhaustive]
    Rolled { who: Option<Who>, rolled: Rolled },
    /// Dice for something other than a test, damage or healing, such as Sleep's hit points.
    #[non_exhaustive]
    RolledFor { who: Who, about: Name, amount: Amount },
    /// An attack roll, a saving throw or an ability check.
    #[non_exhaustive]
    Tested { who: Who, roll: Box<TestRoll> },
    /// Of a group's `of` checks or saves, this many `succeeded`, so that it `succeeds` or not.
    #[non_exhaustive]
    GroupTested { succeeded: usize, of: usize, succeeds: bool },
    /// Some dice of a roll, or of several attacks, were typed, and the app rolled these `faces`, each with its die's sides.
    #[non_exhaustive]
    AppRolled { who: Option<Who>, about: Name, faces: Vec<(u16, u16)> },
    /// The command had no use for some of `what` came with it.
    #[non_exhaustive]
    Unused { who: Option<Who>, what: Vec<Unused> },
    /// Has defenses, and took called damage of no type, which meets none.
    #[non_exhaustive]
    Untyped { who: Who },
    /// An amendment leaves it standing otherwise. `None` is away from the table.
    #[non_exhaustive]
    Differs { who: Who, before: Option<Box<Standing>>, after: Option<Box<Standing>> },
    /// Cast a spell at `level`, which is 0 for a cantrip.
    #[non_exhaustive]
    Cast { who: Who, spell: Name, level: u8, ritual: bool, targets: Vec<Who> },
    /// Used an action, a reaction or a feature. An attack is reported by its roll alone.
    #[non_exhaustive]
    Used { who: Who, action: Name, targets: Vec<Who> },
    /// Used a consumable on `to`, who may be itself.
    #[non_exhaustive]
    Drank { who: Who, item: Name, to: Who },
    /// Its `spell` was countered `by` someone.
    #[non_exhaustive]
    Countered { who: Who, spell: Name, by: Who },
    /// What is left to the GM, `about` a spell or an action of `who`.
    #[non_exhaustive]
    Note { who: Who, about: Name, text: String, targets: Vec<Who> },
    /// Something did nothing to `who`.
    #[non_exhaustive]
    Unaffected { who: Who, by: Name, why: Spared },

    /// Took damage from `cause`, which is empty for the GM's: `taken` in all, of which temporary
    /// hit points `absorbed` some, leaving `hp`. If it ends a form, `overflow` is what reaches
    /// the body behind it, and `hp` is that body's.
    #[non_exhaustive]
    Damaged {
        who: Who,
        by: Option<Who>,
        cause: Name,
        wounds: Vec<Wound>,
        taken: i32,
        absorbed: i32,
        #[serde(default)]
        overflow: Option<i32>,
        hp: i32,
    },
    /// Was healed by `amount` plus the features' `extras`, of which it `gained` some, to reach `hp`.
    #[non_exhaustive]
    Healed { who: Who, cause: Name, amount: Amount, extras: Breakdown, gained: i32, hp: i32 },
    /// Was offered `amount` temporary hit points and now has `has`, the larger of old and new.
    #[non_exhaustive]
    TempHp { who: Who, cause: Name, amount: Amount, has: i32 },
    /// Crossed a line between life and death.
    #[non_exhaustive]
    Life { who: Who, change: LifeChange },
    /// Is now at this exhaustion level, which `costs` what the text says.
    #[non_exhaustive]
    Exhaustion { who: Who, level: u8, costs: String },
    /// Gained a chip from `origin`, which is empty for the GM's, for `rounds` if it counts them,
    /// or `until` a turn starts or ends: that of `turn_of`, if it is not its source's or its own.
    /// It may end with a `rest`, and be bound to a `weapon`.
    #[non_exhaustive]
    ChipGained {
        who: Who,
        chip: Name,
        origin: Name,
        rounds: Option<u32>,
        #[serde(default)]
        until: Option<Boundary>,
        #[serde(default)]
        turn_of: Option<Who>,
        #[serde(default)]
        rest: Option<Moment>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        weapon: Option<Name>,
    },
    /// Lost a chip.
    #[non_exhaustive]
    ChipEnded { who: Who, chip: Name, why: Ending },
    /// A chip was suspended, or took hold again.
    #[non_exhaustive]
    ChipSuspended { who: Who, chip: Name, suspended: bool },
    /// One of a chip's counts changed.
    #[non_exhaustive]
    Tallied { who: Who, chip: Name, name: Id, count: u8 },
    /// Began to concentrate.
    #[non_exhaustive]
    Concentrates { who: Who, spell: Name },
    /// Stopped concentrating.
    #[non_exhaustive]
    ConcentrationEnded { who: Who, spell: Name, why: Ending },
    /// Took a creature's form, or its own again if there is none.
    #[non_exhaustive]
    Transformed { who: Who, form: Option<Name> },
    /// Got back `amount` uses of a pool, or a slot of that level if there is no pool.
    #[non_exhaustive]
    Restored { who: Who, pool: Option<Name>, amount: u16 },
    /// An item of theirs has `left` of the `most` charges of its `pool`.
    #[non_exhaustive]
    Charges { who: Who, pool: Name, left: u16, most: u16 },
    /// Rolled `face` on a d6 to recharge an action that needs `needs`.
    #[non_exhaustive]
    Recharge { who: Who, action: Name, face: u16, needs: u8 },

    /// A fight started, with everyone's initiative in turn order.
    #[non_exhaustive]
    FightStarted { order: Vec<(Who, i32)> },
    /// A round started.
    #[non_exhaustive]
    RoundStarted { round: u32 },
    /// A turn started: that of its lair, if `lair`.
    #[non_exhaustive]
    TurnStarted { who: Who, lair: bool },
    /// A living combatant's turn was passed over, because of the condition or chip `why`.
    #[non_exhaustive]
    TurnSkipped { who: Who, why: Name },
    /// A turn that had started earlier in this round went on.
    #[non_exhaustive]
    TurnResumed { who: Who, lair: bool },
    /// Moved to just `after` the `other` in the order, or else to just before. With `next_round`,
    /// that makes no difference to this round.
    #[non_exhaustive]
    Moved { who: Who, other: Who, after: bool, next_round: bool },
    /// Took no part in a mob's attack, for the reason `why`.
    #[non_exhaustive]
    HeldBack { who: Who, why: Name },
    /// The fight ended in this round.
    #[non_exhaustive]
    FightEnded { rounds: u32 },
    /// The clock moved.
    #[non_exhaustive]
    TimePassed { rounds: u32 },
    /// A rest began.
    #[non_exhaustive]
    Rest { long: bool },
    /// Got back `hp` hit points, `hit_dice`, spell `slots` and the uses of `pools` from a rest.
    #[non_exhaustive]
    Rested { who: Who, hp: i32, hit_dice: u8, slots: u16, pools: Vec<Name> },
    /// Gained nothing from a long rest, being dead or at 0 hit points.
    #[non_exhaustive]
    GainsNothing { who: Who },
    /// An entry has changed, and these combatants still have it as it was.
    #[non_exhaustive]
    Outdated { entry: Name, holders: Vec<Name> },
    /// Has an entry as it is now.
    #[non_exhaustive]
    Updated { who: Who, entry: Name },
}

impl Event {
    /// The one that it happened to or that did it.
    pub fn who(&self) -> Option<&Who> {
        match self {
            Self::Joined { who, .. }
            | Self::Left { who, .. }
            | Self::Edited { who, .. }
            | Self::LevelledUp { who, .. }
            | Self::GainedXp { who, .. }
            | Self::Items { who, .. }
            | Self::Equipped { who, .. }
            | Self::NotAttuned { who, .. }
            | Self::NoAmmunition { who, .. }
            | Self::RolledFor { who, .. }
            | Self::Untyped { who, .. }
            | Self::Differs { who, .. }
            | Self::Tested { who, .. }
            | Self::Cast { who, .. }
            | Self::Used { who, .. }
            | Self::Drank { who, .. }
            | Self::Countered { who, .. }
            | Self::Note { who, .. }
            | Self::Unaffected { who, .. }
            | Self::Damaged { who, .. }
            | Self::Healed { who, .. }
            | Self::TempHp { who, .. }
            | Self::Life { who, .. }
            | Self::Exhaustion { who, .. }
            | Self::ChipGained { who, .. }
            | Self::ChipEnded { who, .. }
            | Self::ChipSuspended { who, .. }
            | Self::Tallied { who, .. }
            | Self::Updated { who, .. }
            | Self::Concentrates { who, .. }
            | Self::ConcentrationEnded { who, .. }
            | Self::Transformed { who, .. }
            | Self::Restored { who, .. }
            | Self::Charges { who, .. }
            | Self::Recharge { who, .. }
            | Self::TurnStarted { who, .. }
            | Self::TurnSkipped { who, .. }
            | Self::TurnResumed { who, .. }
            | Self::Moved { who, .. }
            | Self::HeldBack { who, .. }
            | Self::Rested { who, .. }
            | Self::GainsNothing { who, .. } => Some(who),
            Self::Rolled { who, .. }
            | Self::AppRolled { who, .. }
            | Self::Unused { who, .. }
            | Self::Coins { who, .. } => who.as_ref(),
            Self::Stashed { .. }
            | Self::EntrySaved { .. }
            | Self::EntryDeleted { .. }
            | Self::Outdated { .. }
            | Self::EntriesImported { .. }
            | Self::RuleSet { .. }
            | Self::EditionSet { .. }
            | Self::GroupTested { .. }
            | Self::FightStarted { .. }
            | Self::RoundStarted { .. }
            | Self::FightEnded { .. }
            | Self::TimePassed { .. }
            | Self::Rest { .. } => None,
        }
    }
}

/// An entry whose place a different one has taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Replaced {
    /// The kind of both.
    pub kind: Kind,
    /// The name of the one that gave way.
    pub name: Name,
    /// Whether it is built in, and so comes back when the new one is deleted.
    pub built_in: bool,
    /// The alias that it lost, if that is all: it is still there under its own name.
    pub alias: Option<Name>,
}

/// A line between life and death that was crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LifeChange {
    /// Dropped to 0 hit points, and is dying.
    Falls,
    /// The death save tracker now shows these successes and failures.
    Tracker(u8, u8),
    /// Is stable.
    Stabilizes,
    /// Came back from 0 hit points with this many.
    Wakes(i32),
    /// Came back from death with this many hit points.
    Revives(i32),
    /// Stayed at 1 hit point in place of dropping.
    Survives,
    /// A creature dropped to 0 hit points.
    Defeated,
    /// Died.
    Dies(Death),
    /// Stayed at more than 1 hit point in place of dropping.
    SurvivesWith(i32),
}

words! {
    /// What someone died of.
    Death: "cause of death" {
        FailedSaves = "failed-saves" "three failed death saves",
        MassiveDamage = "massive-damage" "massive damage",
        Exhaustion = "exhaustion" "exhaustion",
        Slain = "slain" "slain outright",
    }
}

words! {
    /// Why a chip or concentration ended.
    Ending: "ending" {
        Expired = "expired" "its time ran out",
        /// By hand, or by a spell or action that removes it.
        Removed = "removed" "removed",
        Dropped = "dropped" "dropped",
        Replaced = "replaced" "another spell takes its place",
        Saved = "saved" "shaken off",
        FailedSave = "failed-save" "the save failed",
        Helpless = "helpless" "unable to act",
        SpellEnded = "spell-ended" "its spell ended",
        SourceGone = "source-gone" "its source cannot hold it",
        Used = "used" "used up",
        /// By one of its `ends-on` moments or its own trigger.
        Broken = "broken" "broken",
        Dispelled = "dispelled" "dispelled",
        Immune = "immune" "now immune",
        Rested = "rested" "a rest ends it",
        ItemGone = "item-gone" "its item is no longer at hand",
        Empty = "empty" "nothing is left of it",
        /// By its `while`.
        Lapsed = "lapsed" "it no longer applies",
        Moved = "moved" "moved to another",
    }
}

/// Why something did nothing to its target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "kebab-case")]
#[non_exhaustive]
pub enum Spared {
    /// It does not work on such a creature.
    Unsuited,
    /// The target is immune, through the named effect if that is not empty.
    Immune(Name),
    /// The named effect stops it.
    Blocked(Name),
    /// The target is dead or defeated.
    Dead,
    /// It raises the dead, and the target is alive.
    Living,
    /// It stabilizes, and the target is not dying.
    NotDying,
    /// The target has more hit points than it covers.
    TooStrong,
    /// The target has nothing that it could end.
    NothingToEnd,
    /// The reason is among the numbers that a [`Viewer`](crate::Viewer) does not know.
    Secret,
    /// As many as its source has room for already have it.
    NoRoom,
}
