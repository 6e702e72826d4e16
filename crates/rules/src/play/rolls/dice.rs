//! Getting faces from the host.

use smallvec::{SmallVec, smallvec};

use crate::content::Problem;
use crate::derived::{Breakdown, DamageGroup, DamageRoll};
use crate::dice::{Dice, Face, Rolled};
use crate::event::{Amount, Event};
use crate::host::Throw;
use crate::limits;
use crate::play::{At, Done, Play};
use crate::refusal::Halt;
use crate::refusal::Refusal;
use crate::words::DamageType;

/// Rolled damage or healing, by damage type.
pub(in crate::play) type Amounts = SmallVec<[(Option<DamageType>, Amount); 1]>;

impl Play<'_> {
    #[inline(always)]
    pub(in crate::play) fn throw(
        &mut self,
        roller: Option<At>,
        sides: u16,
        about: &str,
        faces: &mut [u16],
    ) -> Done {
        self.count_steps(faces.len())?;
        let throw = Throw { roller: roller.map(|at| &self.table.combatants[at]), sides, about };
        self.host.roll(&throw, faces).ok_or(Halt::Waiting)?;
        faces.iter_mut().for_each(|face| *face = (*face).min(sides).max(1));
        Ok(())
    }

    pub(in crate::play) fn die(&mut self, roller: At, sides: u16, about: &str) -> Done<u16> {
        let mut face = [0];
        self.throw(Some(roller), sides, about, &mut face)?;
        Ok(face[0])
    }

    pub(in crate::play) fn roll_dice(
        &mut self,
        roller: Option<At>,
        dice: &Dice,
        about: &str,
    ) -> Done<Rolled> {
        dice.roll(|sides, faces| self.throw(roller, sides, about, faces))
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
        })
    }

    /// Rolls every group. With `most`, each die shows its highest face and nothing is rolled.
    #[inline(always)]
    pub(in crate::play) fn roll_groups(
        &mut self,
        roller: At,
        roll: &DamageRoll,
        about: &str,
        most: bool,
    ) -> Done<Amounts> {
        let mut amounts = Amounts::new();
        for group in &roll.groups {
            let mut amount = self.roll_group(roller, group, about, most)?;
            amount.total = amount.total.clamp(0, limits::AMOUNT);
            amounts.push((group.kind, amount));
        }
        Ok(amounts)
    }

    /// Rolls something that has no damage type. Its total can be negative.
    pub(in crate::play) fn roll_plain(
        &mut self,
        roller: At,
        mut roll: DamageRoll,
        about: &str,
        most: bool,
    ) -> Done<Amount> {
        self.roll_group(roller, roll.group(None), about, most)
    }

    #[inline(always)]
    fn roll_group(
        &mut self,
        roller: At,
        group: &DamageGroup,
        about: &str,
        most: bool,
    ) -> Done<Amount> {
        let (mut total, mut shown) = (group.bonus.total, Vec::new());
        for dice in &group.dice {
            let sides = dice.sides;
            let mut faces: SmallVec<[u16; 16]> =
                faces_of(sides, dice.count.unsigned_abs() as usize);
            if !most {
                self.throw(Some(roller), sides, about, &mut faces)?;
            }
            let stands = |face: &u16| most || *face > dice.reroll.into();
            let again =
                if dice.reroll > 0 { faces.iter().filter(|it| !stands(it)).count() } else { 0 };
            if again > 0 {
                if self.listens {
                    shown.extend(faces.iter().filter(|it| !stands(it)).map(|&value| Face {
                        sides,
                        value,
                        kept: false,
                    }));
                }
                faces.retain(|face| stands(face));
                let standing = faces.len();
                faces.resize(standing + again, 0);
                self.throw(Some(roller), sides, about, &mut faces[standing..])?;
            }
            if self.listens {
                shown.extend(faces.iter().map(|&value| Face { sides, value, kept: true }));
            }
            let sum: i32 = faces.iter().map(|face| i32::from(*face)).sum();
            total = total.saturating_add(sum * dice.count.signum());
        }
        Ok(Amount::new(group, shown, total.clamp(-limits::AMOUNT, limits::AMOUNT)))
    }
}

/// Dice that all show their highest face.
#[inline(always)]
fn faces_of(sides: u16, count: usize) -> SmallVec<[u16; 16]> {
    if count <= 16 {
        SmallVec::from_buf_and_len([sides; 16], count)
    } else {
        smallvec![sides; count]
    }
}
