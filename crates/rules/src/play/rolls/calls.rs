//! Telling the host of each roll before its dice fall, so that it can be called instead.

use crate::called::{Call, RollKind};
use crate::derived::DamageRoll;
use crate::host::{Need, PendingRoll};
use crate::play::{At, Done, Play};
use crate::refusal::{Halt, Refusal};
use crate::words::Name;

/// Where a command stands among its rolls.
#[derive(Default)]
pub(in crate::play) struct Rolling {
    count: u32,
    /// The number of the roll that dice are thrown for.
    pub(in crate::play) current: u32,
    /// Whether a trigger is running, whose rolls are not the command's own.
    pub(in crate::play) is_reacting: bool,
    /// Whether an attack is being rolled ahead, for the GM to confirm.
    pub(in crate::play) is_rehearsing: bool,
    /// How many low dice of the roll at hand can still be rolled again.
    pub(in crate::play) rerolls: u16,
}

/// Whose roll it is, and what for.
#[derive(Clone, Copy)]
pub(in crate::play) struct RollFor<'a> {
    pub(in crate::play) roller: Option<At>,
    pub(in crate::play) kind: RollKind,
    pub(in crate::play) about: &'a str,
    pub(in crate::play) cause: &'a str,
    pub(in crate::play) other: Option<At>,
    pub(in crate::play) is_own: bool,
    pub(in crate::play) need: Need,
    pub(in crate::play) takes_outcome: bool,
    pub(in crate::play) dc: Option<i32>,
}

impl<'a> RollFor<'a> {
    /// A number that nothing called with the command is for.
    pub(in crate::play) fn number(roller: impl Into<Option<At>>, about: &'a str) -> Self {
        Self {
            roller: roller.into(),
            kind: RollKind::Number,
            about,
            cause: "",
            other: None,
            is_own: false,
            need: Need::Dice,
            takes_outcome: false,
            dc: None,
        }
    }

    /// The command's own damage.
    pub(in crate::play) fn damage(roller: impl Into<Option<At>>, cause: &'a str) -> Self {
        Self { kind: RollKind::Damage, cause, is_own: true, ..Self::number(roller, "damage") }
    }

    /// The command's own healing.
    pub(in crate::play) fn healing(roller: impl Into<Option<At>>, cause: &'a str) -> Self {
        Self { kind: RollKind::Healing, about: "healing", ..Self::damage(roller, cause) }
    }
}

impl Play<'_> {
    /// Starts a roll of these dice, each a count and sides. Only for a host that listens.
    #[cold]
    pub(in crate::play) fn begin_roll(
        &mut self,
        what: RollFor<'_>,
        dice: &[(i32, u16)],
        bonus: i32,
    ) -> Done<Call> {
        self.rolling.count += 1;
        self.rolling.current = self.rolling.count;
        let combatant = |at: Option<At>| at.map(|at| &self.table.combatants[at]);
        let is_fixed = dice.is_empty() && what.need == Need::Dice;
        let roll = PendingRoll {
            number: self.rolling.current,
            roller: combatant(what.roller),
            kind: what.kind,
            about: what.about,
            cause: what.cause,
            other: combatant(what.other),
            dice: if what.need == Need::Call { &[] } else { dice },
            bonus: if what.need == Need::Call { 0 } else { bonus },
            need: if is_fixed { Need::Nothing } else { what.need },
            is_own: what.is_own && !self.rolling.is_reacting,
            takes_outcome: what.takes_outcome,
            dc: what.dc,
            is_rehearsed: self.rolling.is_rehearsing,
        };
        let call = self.host.call(&roll).ok_or(Halt::Waiting)?;
        if what.need == Need::Call && call == Call::default() {
            return Err(uncalled(what.about));
        }
        Ok(call)
    }

    /// Starts a roll that is no d20 test, and gives what is called in its place.
    #[inline]
    pub(in crate::play) fn called_for(
        &mut self,
        what: RollFor<'_>,
        roll: &DamageRoll,
    ) -> Done<Option<DamageRoll>> {
        if !self.listens {
            return if what.need == Need::Call { Err(uncalled(what.about)) } else { Ok(None) };
        }
        let dice = roll.groups.iter().flat_map(|group| &group.dice);
        let dice: Vec<_> =
            dice.map(|dice| (dice.count << u8::from(dice.twice), dice.sides)).collect();
        let bonus =
            roll.groups.iter().fold(0, |sum: i32, group| sum.saturating_add(group.bonus.total));
        let first = roll.groups.first().and_then(|group| group.kind);
        let call = self.begin_roll(what, &dice, bonus)?;
        let called = call.amount.map(|amount| DamageRoll::called(&amount, first));
        Ok(called.map(|mut called| {
            called.is_whole = call.is_whole;
            called
        }))
    }

    /// A number that only the table knows.
    #[cold]
    pub(in crate::play) fn ask_number(
        &mut self,
        roller: At,
        about: &str,
        cause: &str,
    ) -> Done<i32> {
        let what = RollFor { cause, need: Need::Call, ..RollFor::number(roller, about) };
        Ok(self.roll_plain(what, DamageRoll::new(false), false)?.total)
    }
}

#[cold]
pub(super) fn uncalled(about: &str) -> Halt {
    Refusal::rule(&Name::from(format!("the {about}")), "has to be called: the app does not know it")
        .into()
}
