//! Rolling a d20 test, with the reactions that can still turn it.

use smallvec::{SmallVec, smallvec};

use crate::content::{Moment, Tag};
use crate::derived::{Breakdown, Rider, Situation, Test};
use crate::dice::Face;
use crate::event::{Ending, Event, Outcome, Purpose, TestRoll};
use crate::play::effects::{Cue, TriggerResult};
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
}

/// How a test came out.
#[derive(Clone, Copy)]
pub(in crate::play) struct D20Result {
    pub(in crate::play) outcome: Outcome,
    pub(in crate::play) natural: u16,
    pub(in crate::play) total: i32,
    /// The least change to the total that would turn the outcome, if any could.
    pub(in crate::play) margin: Option<i32>,
}

/// A test whose dice have fallen.
struct RolledDice {
    /// 0 for an automatic failure.
    natural: u16,
    riders: i32,
    adjusted: Breakdown,
    overruled: Option<(Name, bool)>,
    d20s: Vec<Face>,
    rider_faces: Vec<Vec<u16>>,
}

impl Play<'_> {
    #[inline(always)]
    pub(in crate::play) fn roll_test(&mut self, d20: &D20Roll<'_>, test: &Test) -> Done<D20Result> {
        let adjusted = Breakdown::new(self.listens);
        let mut roll = RolledDice {
            natural: 0,
            riders: 0,
            adjusted,
            overruled: None,
            d20s: Vec::new(),
            rider_faces: Vec::new(),
        };
        if test.fails.is_none() {
            self.throw_d20s(d20, test, test.mode, &mut roll)?;
            test.riders.iter().try_for_each(|it| self.throw_rider(d20.roller, it, &mut roll))?;
        }
        let mut result = self.judge(d20, test, &roll);
        if result.outcome != Outcome::None {
            result = self.let_others_react(d20, test, &mut roll, result)?;
        }
        self.tell(|play| {
            let rolled = roll.natural > 0;
            let roll = TestRoll {
                purpose: d20.purpose,
                about: d20.about.into(),
                other: d20.other.map(|at| play.who(at)),
                test: test.clone(),
                d20s: roll.d20s.clone(),
                riders: roll.rider_faces.clone(),
                adjusted: roll.adjusted.clone(),
                overruled: roll.overruled.clone().map(|(name, _)| name),
                natural: rolled.then_some(result.natural),
                total: rolled.then_some(result.total),
                dc: (d20.dc)(play.table, true),
                outcome: result.outcome,
            };
            Event::Tested { who: play.who(d20.roller), roll: Box::new(roll) }
        });
        for &(holder, chip) in if test.fails.is_none() { &test.spends[..] } else { &[] } {
            self.end_chip(self.at(holder)?, chip, Ending::Used)?;
        }
        Ok(result)
    }

    fn throw_rider(&mut self, roller: At, rider: &Rider, roll: &mut RolledDice) -> Done {
        let mut faces: SmallVec<[u16; 4]> = smallvec![0; rider.count.unsigned_abs() as usize];
        self.throw(Some(roller), rider.sides, &rider.name, &mut faces)?;
        let sum = faces.iter().map(|face| i32::from(*face)).sum::<i32>();
        roll.riders = roll.riders.saturating_add(sum * rider.count.signum());
        roll.rider_faces.extend(self.listens.then(|| faces.to_vec()));
        Ok(())
    }

    #[inline(always)]
    fn throw_d20s(
        &mut self,
        d20: &D20Roll<'_>,
        test: &Test,
        mode: Mode,
        roll: &mut RolledDice,
    ) -> Done {
        let mut both = [0; 2];
        let faces = &mut both[..if mode == Mode::Normal { 1 } else { 2 }];
        self.throw(Some(d20.roller), 20, d20.purpose.label(), faces)?;
        roll.d20s.iter_mut().for_each(|face| face.kept = false);
        if test.rerolls_ones
            && let Some(one) = faces.iter_mut().find(|face| **face == 1)
        {
            roll.d20s.extend(self.listens.then_some(Face { sides: 20, value: 1, kept: false }));
            *one = self.die(d20.roller, 20, d20.purpose.label())?;
        }
        let kept = usize::from(match mode {
            Mode::Normal => false,
            Mode::Advantage => faces[1] > faces[0],
            Mode::Disadvantage => faces[1] < faces[0],
        });
        roll.natural = faces[kept];
        if self.listens {
            roll.d20s.extend(faces.iter().enumerate().map(|(index, &value)| Face {
                sides: 20,
                value,
                kept: index == kept,
            }));
        }
        Ok(())
    }

    #[inline(always)]
    fn judge(&self, d20: &D20Roll<'_>, test: &Test, roll: &RolledDice) -> D20Result {
        let (natural, purpose) = (roll.natural, d20.purpose);
        let added =
            test.bonus.total.saturating_add(roll.riders).saturating_add(roll.adjusted.total);
        let total = test.counted(natural).saturating_add(added);
        let dc = (d20.dc)(self.table, false).map(|dc| dc.total);
        let (won, lost) = if purpose == Purpose::Attack {
            (Outcome::Hit, Outcome::Miss)
        } else {
            (Outcome::Success, Outcome::Failure)
        };
        let (outcome, margin) = match (&roll.overruled, dc) {
            (Some((_, succeeds)), _) => (if *succeeds { won } else { lost }, None),
            _ if natural == 0 => (lost, None),
            (_, None) => (Outcome::None, None),
            (_, Some(dc)) => {
                let outcome = purpose.judge(test, natural, total, dc);
                let turning = if outcome.is_success() { dc.saturating_sub(1) } else { dc };
                let can_turn = purpose.judge(test, natural, turning, dc) != outcome;
                (outcome, can_turn.then_some(turning.saturating_sub(total).saturating_abs()))
            }
        };
        let outcome = match (outcome, d20.critical) {
            (Outcome::Hit, Some(true)) => Outcome::Critical,
            (Outcome::Critical, Some(false)) => Outcome::Hit,
            _ => outcome,
        };
        D20Result { outcome, natural, total, margin }
    }

    /// The roller may save a failure; then its foes, and last the target, may spoil a success.
    #[inline(always)]
    fn let_others_react(
        &mut self,
        d20: &D20Roll<'_>,
        test: &Test,
        roll: &mut RolledDice,
        mut result: D20Result,
    ) -> Done<D20Result> {
        let roller = d20.roller;
        if !result.outcome.is_success() && self.awaits(roller, Moment::Fails) {
            result = self.react(d20, test, roll, result, roller, Moment::Fails)?;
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
            if result.outcome.is_success() == (moment == Moment::Fails) {
                break;
            }
            let mut situation = Situation { margin: result.margin, ..*d20.situation };
            situation.tags.extend((result.outcome == Outcome::Critical).then_some(Tag::Critical));
            let other = if holder == d20.roller { d20.other } else { Some(d20.roller) };
            let total = (roll.natural > 0).then_some(result.total);
            let cue = Cue { cause: d20.about, total, ..Cue::new(moment, other, situation) };
            let mut triggered = TriggerResult::default();
            self.offer(holder, trigger, &cue, &mut triggered)?;
            triggered.adjusted.iter().for_each(|(name, amount)| roll.adjusted.add(name, *amount));
            if triggered.rerolls && roll.natural > 0 {
                self.throw_d20s(d20, test, Mode::Normal, roll)?;
            }
            let overruled = triggered
                .succeeds
                .map(|name| (name, true))
                .or(triggered.cancelled.map(|name| (name, false)));
            roll.overruled = overruled.or(roll.overruled.take());
            result = self.judge(d20, test, roll);
        }
        Ok(result)
    }
}
