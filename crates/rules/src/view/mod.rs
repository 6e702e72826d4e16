//! What someone at the table may know: the table, events and questions without their secrets.

mod chips;
mod commands;
mod events;
mod homebrew;
mod questions;
mod table;
mod veils;

use crate::combatant::{Chip, Combatant, CombatantId};
use crate::event::{Veil, Who};
use crate::table::Table;
use crate::words::Side;

/// Stands for someone unseen, as the holder of the turn or the source of a chip.
const NOBODY: CombatantId = CombatantId(u64::MAX);

/// Someone who looks at the table, and the one judge of what they see and know.
///
/// ```
/// # use std::sync::Arc;
/// # use rollwright_rules::content::{Creature, Library};
/// # use rollwright_rules::words::Side;
/// # use rollwright_rules::{Command, Session, Viewer};
/// let mut game = Session::new(Arc::new(Library::new()));
/// for (name, hidden) in [("Ogre", false), ("Assassin", true)] {
///     let creature = Arc::new(Creature::named(name));
///     game.submit(Command::Creature { creature, side: Side::Foes, hidden }, &mut |_| None)?;
/// }
/// let shown = Viewer::SPECTATOR.table(game.library(), game.table());
/// assert!(matches!(shown.combatants(), [only] if only.name == "Ogre"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Viewer {
    is_gm: bool,
    /// A player's characters and their summons.
    own: Vec<CombatantId>,
}

/// A [`Combatant`] or a [`Who`], as far as a [`Viewer`] asks.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    id: CombatantId,
    side: Side,
    hidden: bool,
}

impl From<&Combatant> for Sighting {
    fn from(it: &Combatant) -> Self {
        Self { id: it.id, side: it.side, hidden: it.hidden }
    }
}

impl From<&Who> for Sighting {
    fn from(who: &Who) -> Self {
        Self { id: who.id, side: who.side, hidden: who.hidden }
    }
}

impl Viewer {
    /// Sees and knows everything.
    pub const GM: Self = Self { is_gm: true, own: Vec::new() };

    /// Knows what every player does.
    pub const SPECTATOR: Self = Self { is_gm: false, own: Vec::new() };

    /// The player of these characters, and of what they have summoned at this table.
    pub fn player(table: &Table, characters: &[CombatantId]) -> Self {
        // A summon that has turned on its summoner is the GM's.
        let summoner = |id: &CombatantId| {
            let it = table.combatant(*id)?;
            let by = table.combatant(it.bond.as_ref()?.summoner)?;
            (by.side == it.side).then_some(by.id)
        };
        let is_own = |id: &CombatantId| {
            let chain = std::iter::successors(Some(*id), summoner);
            chain.take(table.combatants().len()).any(|id| characters.contains(&id))
        };
        let own = table.combatants().iter().map(|it| it.id).filter(is_own).collect();
        Self { is_gm: false, own }
    }

    /// Whoever acts for this one combatant and no other.
    pub fn acting_for(who: CombatantId) -> Self {
        Self { is_gm: false, own: vec![who] }
    }

    /// Whether it is the GM.
    pub fn is_gm(&self) -> bool {
        self.is_gm
    }

    /// Whether it acts for a combatant.
    pub fn controls(&self, who: CombatantId) -> bool {
        self.is_gm || self.own.contains(&who)
    }

    /// Whether a combatant exists for it.
    pub fn sees(&self, who: impl Into<Sighting>) -> bool {
        let who = who.into();
        !who.hidden || self.controls(who.id)
    }

    /// Whether it may learn a combatant's numbers: hit points, AC, bonuses, sheet or stat block.
    pub fn knows(&self, who: impl Into<Sighting>) -> bool {
        let who = who.into();
        (!who.hidden && who.side == Side::Party) || self.controls(who.id)
    }

    /// Whether it may learn the numbers behind a chip, such as its DC. They are its source's.
    pub fn knows_chip(&self, table: &Table, chip: &Chip) -> bool {
        let is_known = |id| table.combatant(id).is_some_and(|source| self.knows(source));
        let is_open = Veil::of_chip(chip).is_none_or(|veil| !self.is_behind(&veil));
        self.is_gm || (is_open && chip.source.is_none_or(is_known))
    }

    /// Whether a veil hides its name from this viewer.
    fn is_behind(&self, veil: &Veil) -> bool {
        !self.is_gm && veil.source.is_none_or(|source| !self.controls(source))
    }
}
