//! Handing what was called with a command to the rolls that it is for.

use super::tape::{Tape, covers};
use crate::called::{Call, Called, RollKind};
use crate::combatant::CombatantId;
use crate::command::Command;
use crate::event::{Outcome, Purpose, Unused};
use crate::host::{Need, PendingRoll};
use crate::table::Table;

/// How much of what was called has found its roll.
#[derive(Clone, Default)]
pub(super) struct Heard {
    /// Whether every test takes a total, as when a turn passes, and not only the command's own.
    takes_any_test: bool,
    totals: usize,
    /// Those who have made a test of the command's own, and those who have made a save.
    tested: Vec<CombatantId>,
    have_saved: Vec<CombatantId>,
    /// The indices of the attacks that came to a roll of damage.
    dealt: Vec<usize>,
    outcome: bool,
    damage: bool,
    healing: bool,
}

impl Heard {
    pub(super) fn of(command: &Command) -> Self {
        Self { takes_any_test: !command.has_own_tests(), ..Self::default() }
    }

    /// What is called for the roll at `index`. The GM's word on one attack comes first, then what
    /// came with the command, then the roller's answer.
    pub(super) fn call(&mut self, tape: &mut Tape, roll: &PendingRoll<'_>, index: usize) -> Call {
        let nothing = Called::default();
        let roller = roll.roller.map(|roller| roller.id);
        let called = if covers(&tape.caller, roller) { &tape.called } else { &nothing };
        if let (RollKind::Test(purpose), Some(roller)) = (roll.kind, roller) {
            let (call, taped) = (self.test(called, roll, purpose, roller), &mut tape.rolls[index]);
            // A total stays with its roll, so that an amendment of the targets moves none.
            if call.total.is_some() {
                (taped.said.total, taped.said.outcome) = (call.total, None);
            }
            let calls = [&taped.ruled, &call, &taped.said];
            return calls.into_iter().find(|it| it.settles_test()).cloned().unwrap_or_default();
        }
        let (taped, is_needed) = (&tape.rolls[index], roll.need != Need::Nothing);
        let attack = taped.attack.map(|index| &tape.rolls[index]);
        let attack = attack.filter(|it| it.roller == roller && it.cause == roll.cause);
        let attack = attack.filter(|_| roll.is_own && roll.kind == RollKind::Damage);
        self.dealt.extend(attack.and(taped.attack));
        let own = match roll.kind {
            _ if !roll.is_own => None,
            RollKind::Damage => called.damage.clone().inspect(|_| self.damage = true),
            RollKind::Healing => called.healing.inspect(|_| self.healing = true).map(Into::into),
            _ if is_needed => self.next_total(called).map(Into::into),
            _ => None,
        };
        let is_whole = own.is_some() && attack.is_none_or(|attack| attack.ruled.amount.is_none());
        let kept = own.clone().filter(|_| roll.kind == RollKind::Number);
        let amount = (attack.and_then(|attack| attack.ruled.amount.clone()))
            .or(own)
            .or_else(|| taped.said.amount.clone())
            .or_else(|| attack?.said.amount.clone());
        let said = &mut tape.rolls[index].said;
        said.amount = kept.or(said.amount.take());
        Call { amount, is_whole, ..Call::default() }
    }

    pub(super) fn has_dealt(&self, attack: usize) -> bool {
        self.dealt.contains(&attack)
    }

    fn test(
        &mut self,
        called: &Called,
        roll: &PendingRoll<'_>,
        purpose: Purpose,
        who: CombatantId,
    ) -> Call {
        let is_own = roll.is_own || self.takes_any_test;
        let is_first =
            |earlier: &mut Vec<_>| !earlier.contains(&who) && (earlier.push(who), true).1;
        let is_check = is_own && roll.takes_outcome && matches!(purpose, Purpose::Check(_));
        let mut call = Call::default();
        if (roll.kind.is_save() || is_check) && is_first(&mut self.have_saved) {
            let saved = called.saved.contains(&who).then_some(Outcome::Success);
            call.outcome = saved.or(called.failed.contains(&who).then_some(Outcome::Failure));
        }
        if !is_own || call.outcome.is_some() {
            return call;
        }
        call.outcome = called.outcome.filter(|outcome| match outcome {
            Outcome::Hit | Outcome::Miss => purpose == Purpose::Attack,
            Outcome::Critical => matches!(purpose, Purpose::Attack | Purpose::DeathSave),
            _ => roll.takes_outcome && purpose != Purpose::Attack,
        });
        self.outcome |= call.outcome.is_some();
        let own = called.totals_of.iter().find(|(id, _)| *id == who).map(|(_, total)| *total);
        call.total = own.filter(|_| is_first(&mut self.tested)).or_else(|| self.next_total(called));
        call
    }

    fn next_total(&mut self, called: &Called) -> Option<i32> {
        called.totals.get(self.totals).copied().inspect(|_| self.totals += 1)
    }

    /// What was called and found no roll.
    pub(super) fn unused(&self, called: &Called, table: &Table) -> Vec<Unused> {
        let Called { totals, totals_of, outcome, saved, failed, damage, healing } = called;
        let untested = totals_of.iter().filter(|(id, _)| !self.tested.contains(id));
        let totals = totals.iter().skip(self.totals).chain(untested.map(|(_, total)| total));
        let saves = saved.iter().map(|id| (id, true)).chain(failed.iter().map(|id| (id, false)));
        let saves = saves.filter(|(id, _)| !self.have_saved.contains(id));
        (totals.copied().map(Unused::Total))
            .chain(outcome.filter(|_| !self.outcome).map(Unused::Outcome))
            .chain(
                saves.filter_map(|(id, saved)| {
                    Some(Unused::Save(table.combatant(*id)?.into(), saved))
                }),
            )
            .chain(damage.clone().filter(|_| !self.damage).map(Unused::Damage))
            .chain(healing.filter(|_| !self.healing).map(Unused::Healing))
            .collect()
    }
}
