//! Getting faces from the host.

use smallvec::{SmallVec, smallvec};

use super::RollFor;
use crate::content::Formula;
use crate::content::Problem;
use crate::derived::{Breakdown, DamageDice, DamageGroup, DamageRoll};
use crate::dice::{Dice, DiceTerm, Face, Rolled};
use crate::event::{Amount, Event};
use crate::host::{Need, Throw};
use crate::limits;
use crate::play::{At, Done, Play};
use crate::refusal::Halt;
use crate::refusal::Refusal;
use crate::words::DamageType;

/// Rolled damage or healing, by damage type.
pub(in crate::play) type Amounts = SmallVec<[(Option<DamageType>, Amount); 1]>;

impl Play<'_> {
    #[inline]
    pub(in crate::play) fn throw(
        &mut self,
        roller: Option<At>,
        sides: u16,
        about: &str,
        faces: &mut [u16],
    ) -> Done {
        self.throw_again(roller, sides, about, 0, faces)
    }

    /// Throws dice in place of some that showed `reroll` or less.
    #[inline]
    pub(in crate::play) fn throw_again(
        &mut self,
        roller: Option<At>,
        sides: u16,
        about: &str,
        reroll: u16,
        faces: &mut [u16],
    ) -> Done {
        self.count_steps(faces.len())?;
        let roller = roller.map(|at| &self.table.combatants[at]);
        let throw = Throw { roller, sides, about, roll: self.rolling.current, reroll };
        self.host.roll(&throw, faces).ok_or(Halt::Waiting)?;
        faces.iter_mut().for_each(|face| *face = (*face).min(sides).max(1));
        Ok(())
    }

    pub(in crate::play) fn die(&mut self, roller: At, sides: u16, about: &str) -> Done<u16> {
        let mut roll = DamageRoll::new(false);
        roll.group(None).dice.push(DamageDice::new(1, sides));
        let total = self.roll_plain(RollFor::number(roller, about), roll, false)?.total;
        Ok(u16::try_from(total.max(1)).map_or(sides, |face| face.min(sides)))
    }

    /// Rolls a count that reads nobody's stats, and shows its dice.
    pub(in crate::play) fn roll_shown(&mut self, at: At, about: &str, dice: &Formula) -> Done<u16> {
        let roll = DamageRoll::plain(dice, None, self.listens);
        let amount = self.roll_plain(RollFor::number(at, about), roll, false)?;
        let count = u16::try_from(amount.total.max(0)).unwrap_or(u16::MAX);
        self.tell(|play| Event::RolledFor { who: play.who(at), about: about.into(), amount });
        Ok(count)
    }

    /// Starts a roll of typed dice, and gives what is called in its place.
    fn called_for_dice(&mut self, what: RollFor<'_>, dice: &Dice) -> Done<Option<Formula>> {
        if !self.listens {
            return Ok(None);
        }
        let (rolled, fixed): (Vec<&DiceTerm>, _) =
            dice.terms().iter().partition(|term| term.sides > 0);
        let rolled: Vec<_> = rolled.iter().map(|term| (term.count, term.sides)).collect();
        let bonus = fixed.iter().fold(0, |sum: i32, term| sum.saturating_add(term.count));
        Ok(self.begin_roll(what, &rolled, bonus)?.amount)
    }

    fn throw_dice(&mut self, what: RollFor<'_>, dice: &Dice) -> Done<Rolled> {
        dice.roll(|sides, faces| self.throw(what.roller, sides, what.about, faces))
    }

    pub(in crate::play) fn roll_dice(
        &mut self,
        roller: Option<At>,
        dice: &Dice,
        about: &str,
    ) -> Done<Rolled> {
        let what = RollFor::number(roller, about);
        let called = self.called_for_dice(what, dice)?.map(|it| Dice::from(it.at_level(1)));
        self.throw_dice(what, called.as_ref().unwrap_or(dice))
    }

    pub(in crate::play) fn free_dice(&mut self, roller: Option<At>, dice: &Dice) -> Done {
        let rolled = self.roll_dice(roller, dice, "free roll")?;
        self.tell(|play| Event::Rolled { who: roller.map(|at| play.who(at)), rolled });
        Ok(())
    }

    /// The GM's typed number or dice, as an amount of damage or healing.
    pub(in crate::play) fn gm_amount(&mut self, dice: &Dice, about: &str) -> Done<Amount> {
        let rolled = self.roll_dice(None, dice, about)?;
        if rolled.total < 0 && dice.terms().iter().all(|term| term.sides == 0) {
            return Err(Refusal::Invalid(vec![Problem::new(about, "cannot be negative")]).into());
        }
        let mut bonus = Breakdown::new(self.listens);
        rolled
            .terms
            .iter()
            .filter(|term| term.faces.is_empty())
            .for_each(|term| bonus.add("bonus", term.value));
        let faces = rolled.terms.into_iter().flat_map(|term| term.faces).collect();
        Ok(Amount {
            faces,
            bonus,
            extras: Vec::new(),
            total: rolled.total.clamp(0, limits::AMOUNT),
            called: false,
        })
    }

    /// Rolls every group. With `most`, each die shows its highest face and nothing is rolled.
    #[inline]
    pub(in crate::play) fn roll_groups(
        &mut self,
        roller: Option<At>,
        roll: &DamageRoll,
        about: &str,
        most: bool,
    ) -> Done<Amounts> {
        let mut amounts = Amounts::new();
        for group in &roll.groups {
            let mut amount = self.roll_group(roller, group, about, most, roll.is_called)?;
            amount.total = amount.total.clamp(0, limits::AMOUNT);
            amounts.push((group.kind, amount));
        }
        Ok(amounts)
    }

    /// Rolls something that has no damage type. Its total can be negative.
    pub(in crate::play) fn roll_plain(
        &mut self,
        mut what: RollFor<'_>,
        roll: DamageRoll,
        most: bool,
    ) -> Done<Amount> {
        what.need = if most { Need::Nothing } else { what.need };
        let mut roll = self.called_for(what, &roll)?.unwrap_or(roll);
        let is_called = roll.is_called;
        self.roll_group(what.roller, roll.group(None), what.about, most, is_called)
    }

    #[inline]
    fn roll_group(
        &mut self,
        roller: Option<At>,
        group: &DamageGroup,
        about: &str,
        most: bool,
        is_called: bool,
    ) -> Done<Amount> {
        let mut shown = Vec::new();
        let total = self.roll_total(roller, group, about, most, &mut shown)?;
        Ok(Amount::new(group, shown, total, is_called))
    }

    /// Rolls one type of damage for a host that does not listen.
    #[inline]
    pub(in crate::play) fn roll_unseen(&mut self, roller: At, group: &DamageGroup) -> Done<i32> {
        Ok(self.roll_total(Some(roller), group, "damage", false, &mut Vec::new())?.max(0))
    }

    #[inline(always)]
    fn roll_total(
        &mut self,
        roller: Option<At>,
        group: &DamageGroup,
        about: &str,
        most: bool,
        shown: &mut Vec<Face>,
    ) -> Done<i32> {
        let mut total = group.bonus.total;
        for dice in &group.dice {
            let first = shown.len();
            let mut sum = self.roll_dice_of(roller, dice, about, most, shown)?;
            if dice.twice && !most {
                let second = shown.len();
                let again = self.roll_dice_of(roller, dice, about, most, shown)?;
                let lost = if again > sum { first..second } else { second..shown.len() };
                shown[lost].iter_mut().for_each(|face| face.kept = false);
                sum = sum.max(again);
            }
            total = total.saturating_add(sum * dice.count.signum());
        }
        Ok(total.clamp(-limits::AMOUNT, limits::AMOUNT))
    }

    /// Rolls dice of one size and gives their sum. Every face joins those that are `shown`.
    #[inline(always)]
    fn roll_dice_of(
        &mut self,
        roller: Option<At>,
        dice: &DamageDice,
        about: &str,
        most: bool,
        shown: &mut Vec<Face>,
    ) -> Done<i32> {
        let sides = dice.sides;
        let lost = |value| Face { sides, value, kept: false };
        let mut faces = faces_of(sides, dice.count.unsigned_abs() as usize);
        if !most {
            self.throw(roller, sides, about, &mut faces)?;
        }
        if !most && (dice.reroll > 0 || self.rolling.rerolls > 0) {
            let (low, highest) = self.take_low_faces(dice, &mut faces);
            let standing = faces.len();
            if !low.is_empty() {
                faces.resize(standing + low.len(), 0);
                self.throw_again(roller, sides, about, highest, &mut faces[standing..])?;
            }
            if self.listens {
                shown.extend(low.into_iter().map(lost));
            }
        }
        if dice.floor > 0 {
            let floor = sides.min(dice.floor.into());
            for face in faces.iter_mut().filter(|face| **face < floor) {
                shown.extend(self.listens.then_some(lost(*face)));
                *face = floor;
            }
        }
        if self.listens {
            shown.extend(faces.iter().map(|&value| Face { sides, value, kept: true }));
        }
        Ok(faces.iter().map(|face| i32::from(*face)).sum())
    }

    /// Takes out the faces that are rolled again, and says the highest that could be: all those
    /// that the dice say, or else the lowest of those below average, while rerolls are left.
    fn take_low_faces(&mut self, dice: &DamageDice, faces: &mut Faces) -> (Faces, u16) {
        let is_limited = dice.reroll == 0;
        let highest = if is_limited { dice.sides / 2 } else { dice.reroll.into() };
        let mut low: Faces = faces.iter().copied().filter(|face| *face <= highest).collect();
        if is_limited {
            low.sort_unstable();
            low.truncate(self.rolling.rerolls.into());
            self.rolling.rerolls -= low.len() as u16;
        }
        for face in &low {
            faces.iter().position(|it| it == face).map(|index| faces.remove(index));
        }
        (low, highest)
    }
}

type Faces = SmallVec<[u16; 16]>;

/// Dice that all show their highest face.
#[inline]
fn faces_of(sides: u16, count: usize) -> Faces {
    if count <= 16 {
        SmallVec::from_buf_and_len([sides; 16], count)
    } else {
        smallvec![sides; count]
    }
}
