//! The host: where dice and answers come from, and where events go.

use crate::combatant::Combatant;
use crate::content::{Guarded, Moment, Step};
use crate::event::Event;
use crate::table::Table;
use crate::words::{Ability, Name};

/// What the engine asks of whoever runs it. A table asks people; a forecast asks tactics.
///
/// A method that returns `None` has no answer yet, and the command stops with
/// [`Halt::Waiting`](crate::Halt::Waiting). Before it stops, the engine goes on to ask whatever
/// does not depend on that answer, so that one Fireball asks four players at once.
pub trait Host {
    /// Fills `faces` with rolls of one die size. A face that the die lacks counts as the nearest.
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()>;

    /// Decides on a reaction, an optional feature or a question for the GM. The default declines.
    fn decide(&mut self, _table: &Table, _offer: &Offer<'_>) -> Option<Decision> {
        Some(Decision::No)
    }

    /// Gives the save bonus of a creature that has none. `about` is the spell or action that forces
    /// the save, and may be empty. The default is 0.
    fn save_bonus(&mut self, _who: &Combatant, _ability: Ability, _about: &str) -> Option<i32> {
        Some(0)
    }

    /// Whether it wants events. Without them no explanation is built, which is much faster.
    fn listens(&self) -> bool {
        true
    }

    /// Hears what happened.
    fn report(&mut self, _event: Event) {}
}

/// Dice that are needed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Throw<'a> {
    /// Whose dice they are. The GM's free dice are nobody's.
    pub roller: Option<&'a Combatant>,
    /// The sides of each die.
    pub sides: u16,
    /// What they are for: `attack roll`, `damage`, `Bless`.
    pub about: &'a str,
}

/// A choice that a combatant has in the middle of a command.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Offer<'a> {
    /// Whose choice it is, or whom the GM is asked about.
    pub who: &'a Combatant,
    /// The spell or feature.
    pub about: &'a Name,
    /// What a yes does.
    pub steps: &'a [Guarded<Step>],
    /// A question for the GM, if that is what this is.
    pub question: Option<&'a str>,
    /// The moment that offers it.
    pub moment: Option<Moment>,
    /// The attacker, the one hit, or the caster.
    pub other: Option<&'a Combatant>,
    /// The attack or spell that it answers. May be empty.
    pub cause: &'a str,
    /// The level of that spell.
    pub cause_level: u8,
    /// The total of the roll, or the damage, that it answers.
    pub total: Option<i32>,
    /// Whether the hit that it answers is critical.
    pub critical: bool,
    /// The levels of the slots that could pay for it, if it takes one.
    pub levels: &'a [u8],
}

/// The answer to an [`Offer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Declined.
    No,
    /// Taken, with the lowest slot if it needs one.
    Yes,
    /// Taken with a slot of this level.
    WithSlot(u8),
}
