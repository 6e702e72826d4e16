//! Short and long rests, and hit dice.

use std::sync::Arc;

use crate::combatant::{CombatantId, Life, TempHp};
use crate::content::{Activity, Moment, Recovery};
use crate::derived::{Breakdown, DamageDice, DamageRoll};
use crate::event::{Event, Spared};
use crate::play::effects::Cue;
use crate::play::rolls::RollFor;
use crate::play::vitals::heal_barred;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::words::{Ability, Name, Side, Unit};

impl Play<'_> {
    fn begin_rest(&mut self, long: bool) -> Done {
        if self.table.fight().is_some() {
            return Err(Refusal::Table("nobody can rest during a fight; end it first").into());
        }
        self.tell(|_| Event::Rest { long });
        self.pass_time(if long { 8 } else { 1 } * Unit::Hour.rounds())
    }

    pub(in crate::play) fn short_rest(
        &mut self,
        hit_dice: &[(CombatantId, u8)],
        as_needed: bool,
    ) -> Done {
        self.begin_rest(false)?;
        self.together(hit_dice, |play, (id, count)| match play.at(*id)? {
            at if play[at].away && *count > 0 => Err(Refusal::away(&play[at].name).into()),
            at => play.spend_hit_dice(at, *count, as_needed),
        })?;
        for at in self.present() {
            let comes_back = |it| matches!(it, Recovery::ShortRest | Recovery::Recharge(_));
            self.recharge_items(at, comes_back)?;
            if self.can_rest_briefly(at) {
                let slots = std::mem::take(&mut self.change(at).spent.pact).into();
                let mut pools = self.refill(at, comes_back);
                pools.extend(self.regain_one_each(at));
                self.end_rest(at, (0, 0, slots, pools))?;
            } else if let Some(why) =
                self[at].kept_from(Activity::ShortRest, &self.table.situation()).cloned()
            {
                self.spare(at, "The short rest", Spared::Blocked(why));
            }
        }
        Ok(())
    }

    /// Exhaustion eases first, so that hit points fill to a maximum that is whole again.
    pub(in crate::play) fn long_rest(&mut self) -> Done {
        let regained = self.table.procedures().hit_dice_regained;
        // One who wakes in the course of it has not rested.
        let were_up: Vec<_> = self.everyone().filter(|at| self[*at].life.is_up()).collect();
        self.begin_rest(true)?;
        self.table.scene.in_passing.clear();
        self.together(self.present(), |play, at| {
            play.recharge_items(at, |it| it != Recovery::Never)
        })?;
        for at in self.present() {
            if let Some(why) =
                self[at].kept_from(Activity::LongRest, &self.table.situation()).cloned()
            {
                self.spare(at, "The long rest", Spared::Blocked(why));
                continue;
            }
            if !self[at].life.is_up() || !were_up.contains(&at) {
                if self[at].side == Side::Party || self[at].death_saves {
                    self.tell(|play| Event::GainsNothing { who: play.who(at) });
                }
                continue;
            }
            if self[at].exhaustion > 0 {
                self.set_exhaustion(at, i32::from(self[at].exhaustion) - 1)?;
            }
            self.fire(at, &Cue::new(Moment::LongRest, None, self.table.situation()))?;
            let pools = self.refill(at, |recovers| recovers != Recovery::Never);
            let mut changing = self.change(at);
            let it = &mut *changing;
            let hp = if heal_barred(it).is_none() && it.life.is_up() {
                (it.max_hp() - it.hp()).max(0)
            } else {
                0
            };
            if hp > 0 {
                it.life = Life::with_hp(it.max_hp());
            }
            it.temp_hp = TempHp::default();
            it.spent.created = [0; 9];
            let spent = std::mem::take(&mut it.spent.slots)
                .into_iter()
                .chain([std::mem::take(&mut it.spent.pact)]);
            let slots = spent.map(u16::from).sum();
            let all = it.hit_dice().map(|(_, dice)| dice.most).sum::<u16>();
            let allowed = (all.saturating_mul(regained) / 100).max(1);
            let mut hit_dice = 0;
            for spent in it.spent.hit_dice.values_mut().rev() {
                let back = (*spent).min(u8::try_from(allowed).unwrap_or(u8::MAX) - hit_dice);
                (*spent, hit_dice) = (*spent - back, hit_dice + back);
            }
            it.spent.hit_dice.retain(|_, spent| *spent > 0);
            drop(changing);
            self.end_rest(at, (hp, hit_dice, slots, pools))?;
        }
        Ok(())
    }

    /// Refills the pools that `comes_back` picks, and names those that were drawn from.
    pub(super) fn refill(&mut self, at: At, comes_back: impl Fn(Recovery) -> bool) -> Vec<Name> {
        let it = &mut *self.change(at);
        let (pools, spent) = (&it.derived.profile.pools, &mut it.spent.pools);
        let refilled = pools.iter().filter(|pool| {
            pool.item.is_none() && comes_back(pool.recovers) && spent.remove(&pool.id).is_some()
        });
        let names = refilled.map(|pool| pool.name.clone()).collect();
        if comes_back(Recovery::LongRest) {
            // What was spent of a form or an item that it no longer has comes back too.
            spent.retain(|id, _| pools.iter().any(|pool| pool.id == *id));
        }
        names
    }

    fn can_rest_briefly(&self, at: At) -> bool {
        let life = self[at].life;
        (life.is_up() || !(life.is_dead() || self.table.procedures().short_rest_needs_hp))
            && self[at].kept_from(Activity::ShortRest, &self.table.situation()).is_none()
    }

    /// Gives back one use of each pool that a short rest only tops up, and names them.
    fn regain_one_each(&mut self, at: At) -> Vec<Name> {
        let (profile, mut names) = (Arc::clone(&self[at].derived.profile), Vec::new());
        for pool in profile.pools.iter().filter(|pool| pool.recovers == Recovery::OnePerShortRest) {
            let left = self[at].uses(&pool.id).left;
            if left < pool.most {
                self.change(at).set_uses_left(&pool.id, left + 1);
                names.push(if left + 1 < pool.most {
                    format!("one use of {}", pool.name).into()
                } else {
                    pool.name.clone()
                });
            }
        }
        names
    }

    /// Whatever a short rest sets off, a long one does too.
    fn end_rest(
        &mut self,
        at: At,
        (hp, hit_dice, slots, pools): (i32, u8, u16, Vec<Name>),
    ) -> Done {
        if hp > 0 || hit_dice > 0 || slots > 0 || !pools.is_empty() {
            self.tell(|play| Event::Rested { who: play.who(at), hp, hit_dice, slots, pools });
        }
        self.fire(at, &Cue::new(Moment::ShortRest, None, self.table.situation())).map(drop)
    }

    /// The largest dice go first, and each adds CON.
    pub(in crate::play) fn spend_hit_dice(&mut self, at: At, count: u8, as_needed: bool) -> Done {
        if self.table.fight().is_some() {
            return Err(
                Refusal::Table("hit dice are spent in a rest, and not during a fight").into()
            );
        }
        if count > 0 && !self.can_rest_briefly(at) {
            let rule = match self[at].life {
                Life::Dead { .. } => "is dead, and cannot spend hit dice",
                Life::Up { .. } => "gains nothing from a short rest",
                _ => "needs a hit point to spend hit dice",
            };
            return Err(Refusal::rule(&self[at].name, rule).into());
        }
        if self[at].hit_dice().map(|(_, dice)| dice.left).sum::<u16>() < count.into() {
            return Err(
                Refusal::rule(&self[at].name, "does not have that many hit dice left").into()
            );
        }
        for _ in 0..count {
            if as_needed && self[at].hp() >= self[at].max_hp() {
                break;
            }
            let Some((sides, _)) = self[at].hit_dice().find(|(_, dice)| dice.left > 0) else {
                break;
            };
            *self.change(at).spent.hit_dice.entry(sides).or_default() += 1;
            let mut roll = DamageRoll::new(self.listens);
            roll.group(None).dice.push(DamageDice::new(1, sides));
            roll.group(None)
                .bonus
                .add(Ability::Con.short(), self[at].scores().modifier(Ability::Con));
            let mut amount = self.roll_plain(RollFor::number(at, "hit die"), roll, false)?;
            let short = self.table.procedures().least_hit_die - amount.total;
            if short > 0 && self.table.procedures().least_hit_die > 0 {
                amount.bonus.add("the least that it heals", short);
                amount.total += short;
            }
            match heal_barred(&self[at]) {
                Some(why) => self.spare(at, "A hit die", why),
                None => {
                    self.heal(at, "hit die", &amount, Breakdown::default(), self.table.situation())?
                }
            }
        }
        Ok(())
    }
}
