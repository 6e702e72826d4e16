//! Trying one attack of a series on a copy of the table.

use std::ops::RangeInclusive;

use rollwright_rules::content::Library;
use rollwright_rules::{
    Call, Combatant, CombatantId, Command, Edit, Halt, Host, Outcome, PendingRoll, Prospect,
    Purpose, Refusal, RollKind, Table, Throw, execute, limits, preview,
};

/// Amounts of damage taken after which an attack has the same prospect. Blood Frenzy makes two.
pub(super) struct Stretch {
    pub(super) taken: RangeInclusive<usize>,
    /// The target's hit points at the start of it.
    hp: i32,
    pub(super) prospect: Prospect,
}

pub(super) struct Rehearsal<'a> {
    library: &'a Library,
    table: Table,
}

impl<'a> Rehearsal<'a> {
    pub(super) fn new(library: &'a Library, table: &Table) -> Self {
        Self { library, table: table.clone() }
    }

    /// The table as the last try left it.
    pub(super) fn table(&self) -> &Table {
        &self.table
    }

    /// The prospects of an attack on a target that has taken from no damage to `most_taken`.
    /// `target` is as it was before any.
    pub(super) fn stretches(
        &mut self,
        table: &Table,
        attack: &Command,
        target: &Combatant,
        most_taken: usize,
    ) -> Result<Vec<Stretch>, Refusal> {
        let mut at = |taken: usize| {
            let lost = i32::try_from(taken).unwrap_or(i32::MAX) - target.temp_hp.amount;
            let hp = (target.hp() - lost.max(0)).max(target.hp().min(1));
            self.set(table, target.id, hp);
            let prospect = preview(self.library, &self.table, attack)?.prospects.pop();
            Ok::<_, Refusal>(Stretch {
                taken: taken..=taken,
                hp,
                prospect: prospect.ok_or(Refusal::Gone)?,
            })
        };
        let mut all = vec![at(0)?];
        // The amounts that are still to be placed, the least last. A guard on hit points turns once,
        // so what is the same at two amounts is the same between them.
        let mut ahead = if most_taken > 0 { vec![at(most_taken)?] } else { Vec::new() };
        while let (Some(last), Some(next)) = (all.last_mut(), ahead.pop()) {
            let (reached, taken) = (*last.taken.end(), *next.taken.start());
            if last.prospect.trials == next.prospect.trials {
                last.taken = *last.taken.start()..=taken;
                last.prospect.left_out.extend(next.prospect.left_out);
            } else if taken == reached + 1 {
                all.push(next);
            } else {
                ahead.extend([next, at(reached.midpoint(taken))?]);
            }
        }
        Ok(all)
    }

    /// Plays an attack with these outcomes, on a target that it cannot drop. Says whether the
    /// attacker came to harm.
    pub(super) fn play(
        &mut self,
        table: &Table,
        attack: &Command,
        stretch: &Stretch,
        outcomes: &[(Purpose, Outcome)],
    ) -> Result<bool, Refusal> {
        let target = stretch.prospect.target;
        self.set(table, target, stretch.hp);
        // With no trial, its numbers are on paper, and it cannot be played without them.
        let (Command::Attack { who, .. }, [_, ..]) = (attack, &stretch.prospect.trials[..]) else {
            return Ok(false);
        };
        self.edit(target, Edit::TempHp(limits::AMOUNT));
        let health = |table: &Table| table.combatant(*who).map(|it| (it.hp(), it.temp_hp.amount));
        let before = health(&self.table);
        match execute(self.library, &mut self.table, attack, &mut Caller(outcomes)) {
            Err(Halt::Refused(refusal)) => Err(*refusal),
            _ => Ok(health(&self.table) < before),
        }
    }

    /// Takes a target to 0 hit points, through any form that it is in.
    pub(super) fn fell(&mut self, target: CombatantId) {
        for _ in 0..2 {
            if self.table.combatant(target).is_some_and(|it| it.life.is_up()) {
                self.edit(target, Edit::Hp(0));
            }
        }
    }

    fn set(&mut self, table: &Table, target: CombatantId, hp: i32) {
        self.table.reset_to(table);
        if table.combatant(target).is_some_and(|it| it.hp() != hp) {
            self.edit(target, Edit::Hp(hp));
        }
    }

    fn edit(&mut self, who: CombatantId, edit: Edit) {
        let command = Command::Set { who, edits: vec![edit] };
        // The amounts are in range, and whoever has left the table needs no change.
        execute(self.library, &mut self.table, &command, &mut Caller(&[])).ok();
    }
}

/// Calls the tests that it is given, in their order. Any other save succeeds, and any other die
/// shows its middle face.
struct Caller<'a>(&'a [(Purpose, Outcome)]);

impl Host for Caller<'_> {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        faces.fill(throw.sides.div_ceil(2));
        Some(())
    }

    fn call(&mut self, roll: &PendingRoll<'_>) -> Option<Call> {
        let mut call = Call::default();
        match self.0 {
            [(purpose, outcome), rest @ ..] if roll.kind == RollKind::Test(*purpose) => {
                (call.outcome, call.is_ruling, self.0) = (Some(*outcome), true, rest);
            }
            _ if roll.kind.is_save() => call.outcome = Some(Outcome::Success),
            _ => {}
        }
        Some(call)
    }
}
