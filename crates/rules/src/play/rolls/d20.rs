//! Rolling a d20 test, with the reactions that can still turn it.

use smallvec::{SmallVec, smallvec};

use super::RollFor;
use super::calls::uncalled;
use crate::called::RollKind;
use crate::content::{Moment, Tag};
use crate::derived::{Breakdown, Rider, Situation, Test};
use crate::dice::Face;
use crate::event::{Ending, Event, Outcome, Purpose, TestRoll};
use crate::host::Need;
use crate::play::effects::{Cue, TriggerResult};
use crate::play::unused::Setting;
use crate::play::{At, Done, Play};
use crate::table::Table;
use crate::words::{Mode, Name};

/// A test that is about to be rolled.
pub(in crate::play) struct D20Roll<'a> {
    pub(in crate::play) roller: At,
    pub(in crate::play) purpose: Purpose,
    pub(in crate::play) about: &'a str,
    pub(in crate::play) other: Option<At>,
    pub(in crate::play) situation: &'a Situation<'a>,
    /// The DC or AC. It is read again after each reaction, since Shield raises it.
    pub(in crate::play) dc: &'a dyn Fn(&Table, bool) -> Option<Breakdown>,
    /// Whether any hit is critical (`true`), or none is (`false`).
    pub(in crate::play) critical: Option<bool>,
    /// Whether it is the command's own, which its mode, its bonus and its totals are for.
    pub(in crate::play) is_own: bool,
    /// Whether the app does not know its bonus.
    pub(in crate::play) must_be_called: bool,
    /// Whether a failure would do nothing to the roller, who is then offered no way out of it.
    pub(in crate::play) is_harmless: bool,
    /// Whether a hit would not be on the other, who then has nothing to answer.
    pub(in crate::play) is_at_decoy: bool,
}

/// What is called for a test.
#[derive(Clone, Copy)]
pub(in crate::play) struct CalledTest {
    total: Option<i32>,
    outcome: Option<Outcome>,
    is_ruling: bool,
}

/// How a test came out.
#[derive(Clone, Copy)]
pub(in crate::play) struct D20Result {
    pub(in crate::play) outcome: Outcome,
    pub(in crate::play) natural: u16,
    /// Whether the die counts as a 20, or a critical hit was called that nothing else could explain.
    pub(in crate::play) is_twenty: bool,
    pub(in crate::play) total: i32,
    /// The least change to the total that would turn the outcome, if any could.
    pub(in crate::play) margin: Option<i32>,
}

/// A test whose dice have fallen.
#[derive(Default)]
struct RolledDice {
    /// 0 for an automatic failure, and for a test that is called.
    natural: u16,
    called: Option<CalledTest>,
    /// The number of its roll.
    number: u32,
    riders: i32,
    adjusted: Breakdown,
    overruled: Option<(Name, bool)>,
    d20s: Vec<Face>,
    rider_faces: Vec<Vec<u16>>,
}

impl RolledDice {
    #[inline]
    fn has_total(&self) -> bool {
        self.natural > 0 || self.called.is_some_and(|called| called.total.is_some())
    }
}

impl CalledTest {
    /// A face that neither hits nor misses by itself. Only a death save with nothing added to it
    /// shows its face in its total.
    fn natural(self, purpose: Purpose, test: &Test) -> u16 {
        let is_bare = test.bonus.total == 0 && test.riders.is_empty();
        match (purpose, self.outcome, self.total) {
            (Purpose::DeathSave, Some(Outcome::Critical), _) => 20,
            (Purpose::DeathSave, None, Some(1)) if is_bare => 1,
            (Purpose::DeathSave, None, Some(20)) if is_bare => 20,
            _ => 2,
        }
    }
}

impl D20Roll<'_> {
    /// How it comes out on a face, if nothing is added or answered.
    pub(in crate::play) fn showing(&self, table: &Table, test: &Test, natural: u16) -> D20Result {
        self.judge(table, test, &RolledDice { natural, ..RolledDice::default() })
    }

    #[inline(always)]
    fn judge(&self, table: &Table, test: &Test, roll: &RolledDice) -> D20Result {
        let (called, purpose) = (roll.called, self.purpose);
        let natural = called.map_or(roll.natural, |called| called.natural(purpose, test));
        let rolled = test.total(natural, test.bonus.total.saturating_add(roll.riders));
        let total =
            called.and_then(|it| it.total).unwrap_or(rolled).saturating_add(roll.adjusted.total);
        let dc = (self.dc)(table, false).map(|dc| dc.total);
        let (won, lost) = if purpose == Purpose::Attack {
            (Outcome::Hit, Outcome::Miss)
        } else {
            (Outcome::Success, Outcome::Failure)
        };
        let (outcome, margin) = match (&roll.overruled, dc) {
            (Some((_, succeeds)), _) => (if *succeeds { won } else { lost }, None),
            // Nobody knows by how much a called outcome came about, so anything might turn it.
            _ if let Some(outcome) = called.and_then(|it| it.outcome) => match outcome {
                Outcome::Critical if purpose == Purpose::Attack => (outcome, None),
                _ => (if outcome.is_success() { won } else { lost }, Some(0)),
            },
            _ if natural == 0 => (lost, None),
            (_, None) => (Outcome::None, None),
            (_, Some(dc)) => {
                let outcome = purpose.judge(test, natural, total, dc);
                let turning = if outcome.is_success() { dc.saturating_sub(1) } else { dc };
                let can_turn = purpose.judge(test, natural, turning, dc) != outcome;
                (outcome, can_turn.then_some(turning.saturating_sub(total).saturating_abs()))
            }
        };
        let outcome =
            match (outcome, self.critical.filter(|_| called.is_none_or(|it| !it.is_ruling))) {
                (Outcome::Hit, Some(true)) => Outcome::Critical,
                (Outcome::Critical, Some(false)) => Outcome::Hit,
                _ => outcome,
            };
        let needs_twenty = test.crit_on == 20 && self.critical != Some(true);
        let is_called_critical = called.is_some_and(|it| it.outcome == Some(Outcome::Critical));
        let rises = purpose == Purpose::DeathSave && natural >= test.crit_on.into();
        let is_twenty = natural == 20 || rises || (is_called_critical && needs_twenty);
        D20Result { outcome, natural, is_twenty, total, margin }
    }
}

impl Play<'_> {
    #[inline]
    pub(in crate::play) fn roll_test(&mut self, d20: &D20Roll<'_>, test: &Test) -> Done<D20Result> {
        let called = self.begin_test(d20, test)?;
        self.finish_test(d20, test, called)
    }

    /// Starts a test, and gives what is called for it. No total helps an automatic failure.
    #[inline]
    pub(in crate::play) fn begin_test(
        &mut self,
        d20: &D20Roll<'_>,
        test: &Test,
    ) -> Done<Option<CalledTest>> {
        match self.listens {
            true => self.call_test(d20, test),
            false if d20.must_be_called => Err(uncalled(d20.purpose.label())),
            false => Ok(None),
        }
    }

    #[cold]
    fn call_test(&mut self, d20: &D20Roll<'_>, test: &Test) -> Done<Option<CalledTest>> {
        let kind = RollKind::Test(d20.purpose);
        let need = match d20.must_be_called {
            _ if test.is_settled() => Need::Nothing,
            true => Need::Call,
            false => Need::Dice,
        };
        let dc = (d20.dc)(self.table, false).map(|dc| dc.total);
        let what = RollFor {
            kind,
            cause: d20.about,
            other: d20.other,
            is_own: d20.is_own,
            need,
            takes_outcome: kind.is_save() || dc.is_some(),
            dc: dc.filter(|_| !kind.is_attack()),
            ..RollFor::number(d20.roller, d20.purpose.label())
        };
        let d20s = (if test.mode == Mode::Normal { 1 } else { 2 }, 20);
        // One who calls totals is asked for this one too, since the app may not know their bonus.
        let d20s = Some(d20s).filter(|_| test.set_d20.is_none() || self[d20.roller].calls);
        let dice: Vec<_> =
            d20s.into_iter().chain(test.riders.iter().map(|it| (it.count, it.sides))).collect();
        let call = self.begin_roll(what, &dice, test.bonus.total)?;
        let (total, outcome) = (call.total.filter(|_| !test.is_settled()), call.outcome);
        if d20.is_own && !call.settles_test() {
            self.heed(Setting::Mode | Setting::Plus);
        }
        if d20.purpose == Purpose::Attack && outcome.is_none() {
            self.heed(Setting::Cover);
        }
        let called = CalledTest { total, outcome, is_ruling: call.is_ruling };
        Ok((total.is_some() || outcome.is_some()).then_some(called))
    }

    #[inline(always)]
    pub(in crate::play) fn finish_test(
        &mut self,
        d20: &D20Roll<'_>,
        test: &Test,
        called: Option<CalledTest>,
    ) -> Done<D20Result> {
        let mut roll = self.throw_test(d20, test, called)?;
        let mut result = d20.judge(self.table, test, &roll);
        // A failure that was called with no total can still be turned.
        let is_open = roll.has_total() || (called.is_some() && !result.outcome.is_success());
        if self.awaits(d20.roller, Moment::Rolls) && is_open && !d20.is_harmless {
            result = self.react(d20, test, &mut roll, result, d20.roller, Moment::Rolls)?;
        }
        if result.outcome != Outcome::None {
            result = self.let_others_react(d20, test, &mut roll, result)?;
        }
        self.tell(|play| {
            let roll = Box::new(play.test_roll(d20, test, &roll, result));
            Event::Tested { who: play.who(d20.roller), roll }
        });
        for &(holder, chip) in if !test.is_settled() { &test.spends[..] } else { &[] } {
            self.end_chip(self.at(holder)?, chip, Ending::Used)?;
        }
        Ok(result)
    }

    /// Rolls a test with no reaction and no report, and spends nothing on it.
    pub(in crate::play) fn roll_ahead(&mut self, d20: &D20Roll<'_>, test: &Test) -> Done<TestRoll> {
        let called = self.begin_test(d20, test)?;
        let roll = self.throw_test(d20, test, called)?;
        Ok(self.test_roll(d20, test, &roll, d20.judge(self.table, test, &roll)))
    }

    #[inline(always)]
    fn throw_test(
        &mut self,
        d20: &D20Roll<'_>,
        test: &Test,
        called: Option<CalledTest>,
    ) -> Done<RolledDice> {
        let mut roll = RolledDice {
            natural: 0,
            called,
            number: self.rolling.current,
            riders: 0,
            adjusted: Breakdown::new(self.listens),
            overruled: None,
            d20s: Vec::new(),
            rider_faces: Vec::new(),
        };
        if let (Some(name), None, None) = (&test.succeeds, &test.fails, called) {
            roll.overruled = Some((name.clone(), true));
        } else if test.fails.is_none() && called.is_none() {
            match test.set_d20.map(u16::from) {
                None => {
                    roll.natural =
                        self.throw_d20s(d20.roller, d20.purpose, test, test.mode, &mut roll.d20s)?;
                }
                Some(value) => {
                    roll.natural = value;
                    roll.d20s.extend(self.listens.then_some(Face { sides: 20, value, kept: true }));
                }
            }
            test.riders.iter().try_for_each(|it| self.throw_rider(d20.roller, it, &mut roll))?;
        }
        Ok(roll)
    }

    fn test_roll(
        &self,
        d20: &D20Roll<'_>,
        test: &Test,
        roll: &RolledDice,
        result: D20Result,
    ) -> TestRoll {
        TestRoll {
            purpose: d20.purpose,
            about: d20.about.into(),
            other: d20.other.map(|at| self.who(at)),
            test: test.clone(),
            d20s: roll.d20s.clone(),
            riders: roll.rider_faces.clone(),
            adjusted: roll.adjusted.clone(),
            overruled: roll.overruled.clone().map(|(name, _)| name),
            natural: (roll.natural > 0).then_some(roll.natural),
            total: roll.has_total().then_some(result.total),
            dc: (d20.dc)(self.table, true),
            outcome: result.outcome,
            called: roll.called.is_some(),
        }
    }

    fn throw_rider(&mut self, roller: At, rider: &Rider, roll: &mut RolledDice) -> Done {
        let mut faces: SmallVec<[u16; 4]> = smallvec![0; rider.count.unsigned_abs() as usize];
        self.throw(Some(roller), rider.sides, &rider.name, &mut faces)?;
        let sum = faces.iter().map(|face| i32::from(*face)).sum::<i32>();
        roll.riders = roll.riders.saturating_add(sum * rider.count.signum());
        roll.rider_faces.extend(self.listens.then(|| faces.to_vec()));
        Ok(())
    }

    /// Gives the face that counts. Every face joins those that are `shown`.
    #[inline(always)]
    pub(in crate::play) fn throw_d20s(
        &mut self,
        roller: At,
        purpose: Purpose,
        test: &Test,
        mode: Mode,
        shown: &mut Vec<Face>,
    ) -> Done<u16> {
        let mut both = [0; 2];
        let faces = &mut both[..if mode == Mode::Normal { 1 } else { 2 }];
        self.throw(Some(roller), 20, purpose.label(), faces)?;
        shown.iter_mut().for_each(|face| face.kept = false);
        if test.rerolls_ones
            && let Some(low) = faces.iter_mut().min().filter(|face| test.rerolls(**face))
        {
            shown.extend(self.listens.then_some(Face { sides: 20, value: *low, kept: false }));
            self.throw_again(
                Some(roller),
                20,
                purpose.label(),
                test.rerolls_up_to.max(1).into(),
                std::slice::from_mut(low),
            )?;
        }
        let kept = usize::from(match mode {
            Mode::Normal => false,
            Mode::Advantage => faces[1] > faces[0],
            Mode::Disadvantage => faces[1] < faces[0],
        });
        if self.listens {
            shown.extend(faces.iter().enumerate().map(|(index, &value)| Face {
                sides: 20,
                value,
                kept: index == kept,
            }));
        }
        Ok(faces[kept])
    }

    /// The roller and its allies may save a failure; then its foes, and last the target, may spoil a success.
    #[inline]
    fn let_others_react(
        &mut self,
        d20: &D20Roll<'_>,
        test: &Test,
        roll: &mut RolledDice,
        mut result: D20Result,
    ) -> Done<D20Result> {
        let roller = d20.roller;
        if !result.outcome.is_success() && self.awaits(roller, Moment::Fails) && !d20.is_harmless {
            result = self.react(d20, test, roll, result, roller, Moment::Fails)?;
        }
        if self.is_watched(Moment::AllyFails) && d20.purpose != Purpose::Attack && !d20.is_harmless
        {
            for ally in self.table.helpers(roller, Moment::AllyFails) {
                result = self.react(d20, test, roll, result, ally, Moment::AllyFails)?;
            }
        }
        if self.is_watched(Moment::SeesSuccess)
            && result.outcome.is_success()
            && !d20.situation.tags.contains(Tag::Save)
        {
            for watcher in self.table.watchers(roller, Moment::SeesSuccess) {
                result = self.react(d20, test, roll, result, watcher, Moment::SeesSuccess)?;
            }
        }
        if let (Purpose::Attack, Some(target)) = (d20.purpose, d20.other)
            && result.outcome.is_success()
            && self.awaits(target, Moment::Hit)
            && !d20.is_at_decoy
        {
            result = self.react(d20, test, roll, result, target, Moment::Hit)?;
        }
        Ok(result)
    }

    /// Offers `holder`'s triggers one by one, for as long as the outcome is the one that they answer.
    #[inline(never)]
    fn react(
        &mut self,
        d20: &D20Roll<'_>,
        test: &Test,
        roll: &mut RolledDice,
        mut result: D20Result,
        holder: At,
        moment: Moment,
    ) -> Done<D20Result> {
        for trigger in self[holder].triggers(moment) {
            if moment != Moment::Rolls && result.outcome.is_success() == moment.answers_failure() {
                break;
            }
            // A bonus to the AC has to make up for a floor before it counts.
            let lifted = (moment == Moment::Hit).then(|| (d20.dc)(self.table, false)).flatten();
            let margin =
                result.margin.map(|it| it.saturating_add(lifted.map_or(0, |ac| ac.lifted)));
            let mut situation = Situation { margin, ..*d20.situation };
            situation.tags.extend((result.outcome == Outcome::Critical).then_some(Tag::Critical));
            let other = if holder == d20.roller { d20.other } else { Some(d20.roller) };
            let total = roll.has_total().then_some(result.total);
            let dc = |table: &Table| (d20.dc)(table, false).map_or(0, |dc| dc.total);
            let before = (dc(self.table), roll.adjusted.total);
            let cue = Cue { cause: d20.about, total, ..Cue::new(moment, other, situation) };
            let mut triggered = TriggerResult::default();
            self.offer(holder, trigger, &cue, &mut triggered)?;
            triggered.adjusted.iter().for_each(|(name, amount)| roll.adjusted.add(name, *amount));
            if triggered.rerolls && roll.natural > 0 {
                self.rolling.current = roll.number;
                let mode = if triggered.keeps_mode { test.mode } else { Mode::Normal };
                roll.natural =
                    self.throw_d20s(d20.roller, d20.purpose, test, mode, &mut roll.d20s)?;
            } else if let Some(called) = &mut roll.called {
                let swing = roll
                    .adjusted
                    .total
                    .saturating_sub(before.1)
                    .saturating_sub(dc(self.table) - before.0);
                self.call_again(d20, called, triggered.rerolls, swing)?;
            }
            let overruled = triggered
                .succeeds
                .map(|name| (name, true))
                .or(triggered.cancelled.map(|name| (name, false)));
            roll.overruled = overruled.or(roll.overruled.take());
            result = d20.judge(self.table, test, roll);
            if let Some((pool, amount)) = triggered.refund.filter(|_| !result.outcome.is_success())
            {
                self.restore_uses(holder, &pool, amount);
            }
        }
        Ok(result)
    }

    /// After a reaction to a called test. A reroll is called in its turn, and where only the
    /// outcome is known, the GM says what a `swing` of the numbers makes of it.
    #[cold]
    fn call_again(
        &mut self,
        d20: &D20Roll<'_>,
        called: &mut CalledTest,
        rerolls: bool,
        swing: i32,
    ) -> Done {
        if rerolls {
            called.total = Some(self.ask_number(d20.roller, "reroll", d20.about)?);
        }
        if called.total.is_some() && (rerolls || swing != 0) {
            called.outcome = None;
        } else if swing != 0 {
            let does = if d20.purpose == Purpose::Attack { "hit" } else { "succeed" };
            let (way, about) =
                (if swing > 0 { "better" } else { "worse" }, d20.purpose.label().into());
            let question = format!(
                "It was called with no total, and is now {} {way}. Does it {does}?",
                swing.unsigned_abs()
            );
            let succeeds = self.gm_says_yes(d20.roller, &about, &question)?;
            called.outcome = Some(if succeeds { Outcome::Success } else { Outcome::Failure });
        }
        Ok(())
    }
}
