//! The host: where dice and answers come from, and where events go.

use crate::called::{Call, RollKind};
use crate::combatant::{Combatant, CombatantId, Uses};
use crate::content::{Guarded, Moment, Step};
use crate::event::{Amount, Event, TestRoll};
use crate::table::Table;
use crate::words::{Ability, DamageType, Name};

/// What the engine asks of whoever runs it. A table asks people; a forecast asks tactics.
///
/// A method that returns `None` has no answer yet, and the command stops with
/// [`Halt::Waiting`](crate::Halt::Waiting). Before it stops, the engine goes on to ask whatever
/// does not depend on that answer, so that one Fireball asks four players at once.
pub trait Host {
    /// Fills `faces` with rolls of one die size. A face that the die lacks counts as the nearest.
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()>;

    /// Hears of each roll before its dice are asked for, and may call its result instead. Only a
    /// host that [`listens`](Self::listens) is asked. The default leaves it to the dice.
    fn call(&mut self, _roll: &PendingRoll<'_>) -> Option<Call> {
        Some(Call::default())
    }

    /// Whether it will call the outcome of this combatant's next save, which then needs no DC.
    fn calls_save_of(&self, _who: &Combatant) -> bool {
        false
    }

    /// Whether it takes the questions that a page adds: a hit's optional features are offered
    /// together and early, and a Multiattack asks for its [`next_target`](Self::next_target).
    fn is_guided(&self) -> bool {
        false
    }

    /// Picks whom the rest of a Multiattack is for, or nobody to end it.
    fn next_target(&mut self, _choice: &NextTarget<'_>) -> Option<Option<CombatantId>> {
        Some(None)
    }

    /// Whether it can follow [`TableRule::GmConfirms`](crate::TableRule::GmConfirms). Such a host
    /// is asked twice for the rolls of a foe's attack, and must give the same dice.
    fn confirms_attacks(&self) -> bool {
        false
    }

    /// Lets an attack that was rolled ahead go on. To change it, call its result the second time.
    fn confirm(&mut self, _attack: &PendingAttack<'_>) -> Option<()> {
        Some(())
    }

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
    /// The number of the [`PendingRoll`] that they belong to.
    pub roll: u32,
    /// If they take the place of dice that fell too low, the highest face that is rolled again.
    pub reroll: u16,
}

/// A roll whose dice have not fallen.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PendingRoll<'a> {
    /// Its place among the rolls of the command.
    pub number: u32,
    /// Whose it is. The GM's are nobody's.
    pub roller: Option<&'a Combatant>,
    /// What it decides.
    pub kind: RollKind,
    /// What it is: `attack roll`, `damage`, `hit die`.
    pub about: &'a str,
    /// The weapon, spell or chip that it is made with or against. May be empty.
    pub cause: &'a str,
    /// The one target of an attack or its damage, or whoever forces a save.
    pub other: Option<&'a Combatant>,
    /// Its dice, each as a count and sides.
    pub dice: &'a [(i32, u16)],
    /// What is added to them.
    pub bonus: i32,
    /// What it needs if nothing is called.
    pub need: Need,
    /// Whether it is the command's own, and does not only follow from it.
    pub is_own: bool,
    /// Whether an outcome settles it without a total.
    pub takes_outcome: bool,
    /// The DC of a save or a check, if it has one.
    pub dc: Option<i32>,
    /// Whether it is rolled ahead for the GM to confirm, and will be asked for again.
    pub is_rehearsed: bool,
}

/// What a [`PendingRoll`] needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// Nothing: it is fixed, or nobody would take it.
    Nothing,
    /// Its dice, or a call.
    Dice,
    /// A call, since the app does not know its numbers.
    Call,
}

/// A foe's attack as it would go if nobody reacted.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PendingAttack<'a> {
    /// Who attacks.
    pub attacker: &'a Combatant,
    /// The attack roll.
    pub roll: &'a TestRoll,
    /// The damage of a hit, by type.
    pub damage: &'a [(Option<DamageType>, Amount)],
}

/// A Multiattack whose target has dropped.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NextTarget<'a> {
    /// Who attacks.
    pub attacker: &'a Combatant,
    /// The one who dropped.
    pub dropped: &'a Combatant,
    /// Those whom it could go on with.
    pub others: &'a [&'a Combatant],
    /// The attacks that are left.
    pub attacks: usize,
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
    /// What is left of it, if it is limited.
    pub uses: Option<Uses>,
    /// Whether it is asked ahead of its moment, at which it is asked again.
    pub is_early: bool,
}

impl<'a> Offer<'a> {
    /// A question for the GM.
    pub(crate) fn ruling(who: &'a Combatant, about: &'a Name, question: &'a str) -> Self {
        Self {
            who,
            about,
            steps: &[],
            question: Some(question),
            moment: None,
            other: None,
            cause: about,
            cause_level: 0,
            total: None,
            critical: false,
            levels: &[],
            uses: None,
            is_early: false,
        }
    }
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
