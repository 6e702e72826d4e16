//! The combatant who is choosing what to do.

use rollwright_rules::CombatantId;
use rollwright_rules::words::Side;

use crate::playbook::Playbook;
use crate::tactics::Tactics;

/// Whose turn is being thought through.
#[derive(Clone, Copy)]
pub(super) struct Actor<'a> {
    pub(super) id: CombatantId,
    pub(super) side: Side,
    pub(super) book: &'a Playbook,
    pub(super) tactics: Tactics,
}
