//! Healing and temporary hit points.

use crate::combatant::{Combatant, Life, Serial, TempHp};
use crate::content::{Moment, Rule};
use crate::derived::{Breakdown, Situation};
use crate::dice::Dice;
use crate::event::{Amount, Event, Spared};
use crate::play::effects::Cue;
use crate::play::{At, Done, Play};

/// Why a spell or a potion cannot heal a target. Only the GM can heal a defeated creature.
pub(in crate::play) fn heal_barred(target: &Combatant) -> Option<Spared> {
    if target.life.is_dead() {
        Some(Spared::Dead)
    } else {
        target.reason_for(Rule::NoHealing).map(Spared::Blocked)
    }
}

impl Play<'_> {
    pub(in crate::play) fn gm_heal(&mut self, all: &[At], dice: &Dice) -> Done {
        let amount = self.gm_amount(dice, "healing")?;
        all.iter().try_for_each(|&at| match heal_barred(&self[at]) {
            Some(why) if why != Spared::Dead || self[at].death_saves => {
                self.spare(at, "Healing", why);
                Ok(())
            }
            _ => self.heal(at, "", &amount, Breakdown::default(), self.table.situation()),
        })
    }

    /// Heals someone that may be healed, and wakes them if they were at 0 hit points.
    pub(in crate::play) fn heal(
        &mut self,
        at: At,
        cause: &str,
        amount: &Amount,
        extras: Breakdown,
        situation: Situation<'_>,
    ) -> Done {
        let (was_up, before) = (self[at].life.is_up(), self[at].hp());
        let offered = before.saturating_add(amount.total.saturating_add(extras.total).max(0));
        let hp = offered.min(self.table.max_hp_once_healed(at)).max(before);
        self.tell(|play| Event::Healed {
            who: play.who(at),
            cause: cause.into(),
            amount: amount.clone(),
            extras,
            gained: hp - before,
            hp,
        });
        if hp == before {
            return Ok(());
        }
        if was_up {
            self.set_life(at, Life::with_hp(hp));
        } else {
            self.rise(at, offered, false)?;
        }
        self.fire(at, &Cue::new(Moment::Healed, None, situation)).map(drop)
    }

    pub(in crate::play) fn gm_temp_hp(&mut self, all: &[At], dice: &Dice) -> Done {
        let amount = self.gm_amount(dice, "temporary hit points")?;
        all.iter().for_each(|&at| self.grant_temp_hp(at, "", &amount, None));
        Ok(())
    }

    /// Temporary hit points never add up. A grant that does not beat the old ones changes nothing.
    pub(in crate::play) fn grant_temp_hp(
        &mut self,
        at: At,
        cause: &str,
        amount: &Amount,
        cast: Option<Serial>,
    ) {
        if let Some(reason) = self[at].reason_for(Rule::NoTempHp) {
            return self.spare(at, "A grant of temporary HP", Spared::Blocked(reason));
        }
        if amount.total > self[at].temp_hp.amount {
            self.change(at).temp_hp = TempHp { amount: amount.total, cast };
        }
        let has = self[at].temp_hp.amount;
        self.tell(|play| Event::TempHp {
            who: play.who(at),
            cause: cause.into(),
            amount: amount.clone(),
            has,
        });
    }
}
