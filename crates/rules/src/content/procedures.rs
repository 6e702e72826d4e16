//! What the editions do differently, where an entry cannot say it.

use enumset::enum_set as set;

use super::Cost;
use crate::words::{Edition, Set, TableRule};

/// The procedures that differ between editions. They follow the campaign, and a rule reads one of
/// these fields in place of asking which edition it is.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Procedures {
    /// The table rules that start as printed, and not at their usual default.
    pub printed_rules: Set<TableRule>,
    /// Whether the surprised lose a turn. Otherwise they roll initiative at disadvantage.
    pub surprise_costs_a_turn: bool,
    /// The percentage of its hit dice that a character regains in a long rest.
    pub hit_dice_regained: u16,
    /// The least that a hit die heals.
    pub least_hit_die: i32,
    /// Whether a short rest does nothing for someone at 0 hit points.
    pub short_rest_needs_hp: bool,
    /// The highest DC of a concentration save.
    pub highest_concentration_dc: i32,
    /// What drinking a potion takes.
    pub potion: Cost,
    /// Whether a turn allows one spell with a slot. Otherwise a bonus action spell leaves room
    /// only for a cantrip.
    pub one_slot_a_turn: bool,
    /// The STR that a heavy melee weapon asks for, and the DEX for a ranged one. Without a score,
    /// it asks for Medium size.
    pub heavy_needs_score: Option<u8>,
    /// Whether the off-hand attack follows any light weapon, and needs a different one. Otherwise
    /// it follows a light melee weapon.
    pub off_hand_needs_second_weapon: bool,
    /// Whether a shield gives no AC to the untrained. Otherwise it hinders them as armor does.
    pub shield_needs_training: bool,
    /// Whether an encounter's plain XP is held against a budget. Otherwise it is multiplied by the
    /// number of foes, and held against thresholds.
    pub rates_by_budget: bool,
}

const OF_2014: Procedures = Procedures {
    printed_rules: Set::empty(),
    surprise_costs_a_turn: true,
    hit_dice_regained: 50,
    least_hit_die: 0,
    short_rest_needs_hp: false,
    highest_concentration_dc: i32::MAX,
    potion: Cost::Action,
    one_slot_a_turn: false,
    heavy_needs_score: None,
    off_hand_needs_second_weapon: false,
    shield_needs_training: false,
    rates_by_budget: false,
};

const OF_2024: Procedures = Procedures {
    printed_rules: set!(
        TableRule::WakingEasesExhaustion
            | TableRule::SpellCritsCountTwice
            | TableRule::DurationsRunFromTheTurn
    ),
    surprise_costs_a_turn: false,
    hit_dice_regained: 100,
    least_hit_die: 1,
    short_rest_needs_hp: true,
    highest_concentration_dc: 30,
    potion: Cost::Bonus,
    one_slot_a_turn: true,
    heavy_needs_score: Some(13),
    off_hand_needs_second_weapon: true,
    shield_needs_training: true,
    rates_by_budget: true,
};

impl Edition {
    /// How it plays what its library cannot say.
    #[inline]
    pub fn procedures(self) -> &'static Procedures {
        match self {
            Self::Of2014 => &OF_2014,
            Self::Of2024 => &OF_2024,
        }
    }
}
