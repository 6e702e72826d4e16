//! The turn that a command was given in. An amendment that kills or revives someone takes a turn
//! out of the past or adds one, and each later command still belongs to the turn that it had.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::combatant::CombatantId;
use crate::command::Command;
use crate::table::Table;

/// A round, and a place in its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Turn {
    round: u32,
    who: CombatantId,
    lair: bool,
}

impl Turn {
    /// The turn that a command ends or is played from, if it does either. A group's is its last.
    pub(super) fn of(command: &Command, table: &Table) -> Option<Self> {
        let fight = table.fight()?;
        let index = match command {
            Command::NextGroup => table.active_group().end.checked_sub(1)?,
            Command::Next => fight.turn,
            _ if actors(command).into_iter().any(|who| {
                table.has_turn(who) || fight.active().is_some_and(|it| it.who == who)
            }) =>
            {
                fight.turn
            }
            _ => return None,
        };
        let place = fight.order.get(index)?;
        Some(Self { round: fight.round, who: place.who, lair: place.lair })
    }

    /// Whether the table is still short of it, at it, or past it. One that is gone is past.
    pub(super) fn reached_by(self, command: &Command, table: &Table) -> Ordering {
        let Some(fight) = table.fight() else { return Ordering::Greater };
        let index = fight.order.iter().position(|it| (it.who, it.lair) == (self.who, self.lair));
        let Some(index) = index else { return Ordering::Greater };
        let now = if *command == Command::Next {
            fight.turn..fight.turn + 1
        } else {
            table.active_group()
        };
        fight.round.cmp(&self.round).then(if now.contains(&index) {
            Ordering::Equal
        } else {
            now.start.cmp(&index)
        })
    }
}

/// Those whose turn it would spend from.
fn actors(command: &Command) -> Vec<CombatantId> {
    match command {
        Command::Batch { commands, .. } => commands.iter().flat_map(actors).collect(),
        Command::MobAttack { who, .. } | Command::Order { who, .. } => who.clone(),
        _ => command.actor().into_iter().collect(),
    }
}
