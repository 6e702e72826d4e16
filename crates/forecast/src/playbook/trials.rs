//! Trying a play out, on a table that seats only the few whom it concerns.

use rollwright_rules::{
    Combatant, CombatantId, Command, Edit, Host, Prospect, Table, Throw, execute, preview,
};

use super::appraiser::Appraiser;
use super::play::{MeantFor, Play};
use crate::odds::{Odds, takes_hold};

/// Temporary hit points that keep a trial's damage from hiding its lasting effect.
const PADDING: i32 = 10_000;

/// Dice for a trial: one combatant's d20s show one face, others' another, and the rest are average.
pub(super) struct RiggedDice {
    pub(super) who: Option<CombatantId>,
    pub(super) own: u16,
    pub(super) others: u16,
}

impl RiggedDice {
    /// Its d20s succeed, and everyone else's fail.
    pub(super) fn favoring(who: Option<CombatantId>) -> Self {
        Self { who, own: 19, others: 1 }
    }
}

impl Host for RiggedDice {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        faces.fill(match throw.sides {
            20 if throw.roller.map(|roller| roller.id) == self.who => self.own,
            20 => self.others,
            sides => sides.div_ceil(2),
        });
        Some(())
    }

    fn listens(&self) -> bool {
        false
    }
}

impl Appraiser<'_> {
    /// A table of these kinds. Of two forms of one combatant, the first is seated.
    pub(super) fn stage(&self, kinds: impl IntoIterator<Item = usize>) -> Table {
        self.stage_of(kinds.into_iter().map(|kind| self.example(kind)))
    }

    /// A table of these combatants, and of whoever gave them a chip.
    pub(super) fn stage_of<'c>(&'c self, all: impl IntoIterator<Item = &'c Combatant>) -> Table {
        let all: Vec<_> = all.into_iter().collect();
        let sources = all.iter().flat_map(|it| &it.chips).filter_map(|chip| chip.source);
        let mut seated: Vec<Combatant> = Vec::new();
        for it in all.iter().copied().chain(sources.filter_map(|id| self.table.combatant(id))) {
            if seated.iter().all(|other| other.id != it.id) {
                seated.push(it.clone());
            }
        }
        self.table.with_only(self.library, seated)
    }

    /// Runs a command on a trial's table, with the dice on the side of `kind`.
    pub(super) fn run(&self, table: &mut Table, kind: usize, command: &Command) -> Option<()> {
        let dice = &mut RiggedDice::favoring(Some(self.example(kind).id));
        execute(self.library, table, command, dice).ok()
    }

    /// A play's command as one kind would use it on another, outside the action budget.
    pub(super) fn trial(&self, play: &Play, user: usize, target: usize) -> Command {
        let (mut command, at) = (play.command.clone(), [self.example(target).id]);
        if let Some(options) = play.point(&mut command, self.example(user).id, &at) {
            // A requirement is heeded, unless it waits for a moment that no trial has.
            options.free = !play.conditional
                || play.meant_for != MeantFor::Foes
                || play.is_granted
                || play.follows_up;
            options.ticks = [&self.books[user].flanking[..], &play.ticks].concat();
        }
        command
    }

    /// The same, held to all the play's requirements.
    pub(super) fn attempt(&self, play: &Play, kind: usize, target: usize) -> Command {
        let mut command = self.trial(play, kind, target);
        command.options_mut().into_iter().for_each(|options| options.free = false);
        command
    }

    /// A trial with or without a charge.
    pub(super) fn run_up(&self, play: &Play, kind: usize, target: usize, charges: bool) -> Command {
        let mut command = self.trial(play, kind, target);
        if charges && let Command::Attack { options, .. } = &mut command {
            options.ticks.extend_from_slice(&self.books[kind].charging);
        }
        command
    }

    pub(super) fn prospect(&self, table: &Table, command: &Command) -> Option<Prospect> {
        preview(self.library, table, command).ok()?.prospects.into_iter().next()
    }

    pub(super) fn odds(&self, table: &Table, command: &Command) -> Odds {
        let of = |it: Prospect| Odds::means(&it);
        self.prospect(table, command).and_then(of).unwrap_or_default()
    }

    pub(super) fn damage(&self, table: &Table, play: &Play, kind: usize, target: usize) -> f32 {
        self.odds(table, &self.trial(play, kind, target)).damage as f32
    }

    /// The table once the play has taken hold of a target, and the chance that it does. It seats
    /// the user's strongest ally and strongest foe too.
    pub(super) fn try_out(
        &self,
        play: &Play,
        kind: usize,
        target: usize,
        charges: bool,
    ) -> Option<(Table, f32)> {
        let other = match play.meant_for {
            MeantFor::Foes => self.strongest(kind, MeantFor::Allies),
            MeantFor::Allies | MeantFor::Own => self.strongest(kind, MeantFor::Foes),
        };
        let mut after = self.stage([kind, target].into_iter().chain(other));
        if play.meant_for == MeantFor::Foes {
            let weak_enough = play.hp_limit.map(|_| Edit::Hp(1));
            let edits = weak_enough.into_iter().chain([Edit::TempHp(PADDING)]).collect();
            self.run(&mut after, kind, &Command::Set { who: self.example(target).id, edits })?;
        }
        let command = self.run_up(play, kind, target, charges);
        let prospect = self.prospect(&after, &command).filter(|it| it.spared.is_none())?;
        self.run(&mut after, kind, &command)?;
        Some((after, takes_hold(&prospect.trials) as f32))
    }
}
