//! Rolling an attack and landing it.

use super::act::{Act, Aim};
use super::swing::Lunge;
use crate::content::{AttackStep, Moment, Tag};
use crate::derived::Test;
use crate::event::{Ending, Outcome, Purpose, Spared};
use crate::play::effects::Cue;
use crate::play::rolls::Attempt;
use crate::play::vitals::{Dealt, Strike};
use crate::play::{At, Done, Play};
use crate::table::Table;
use crate::words::Name;

impl Play<'_> {
    /// Rays go one by one, each with its own damage and concentration save.
    pub(super) fn attack_step(
        &mut self,
        act: &mut Act<'_>,
        step: &AttackStep,
        aims: &[Aim],
    ) -> Done {
        if step.count.is_empty() {
            for aim in aims {
                self.attack(act, step, aim.at)?;
            }
            return Ok(());
        }
        let rays = act.deal_out(act.scope(self.table).count(&step.count), aims);
        rays.iter().try_for_each(|aim| self.attack(act, step, aim.at))
    }

    fn attack(&mut self, act: &mut Act<'_>, step: &AttackStep, target: At) -> Done {
        let attacker = act.actor;
        let mut hindered = None;
        if (self.awaits(target, Moment::Targeted) || self.is_watched(Moment::SeesAttack))
            && self.is_foiled(act, step, target, &mut hindered)?
        {
            return Ok(());
        }
        let mut test = Test::new(self.listens, &self[attacker]);
        let mut lunge = act.lunge(self.table, step, target, hindered.as_ref(), &mut test);
        let attempt = Attempt {
            roller: attacker,
            purpose: Purpose::Attack,
            about: act.name,
            other: Some(target),
            situation: &lunge.situation,
            dc: &|table: &Table, explains| Some(act.armor_class(table, &lunge, explains)),
            critical: lunge.critical(self.table),
        };
        let outcome = self.roll_test(&attempt, &test)?.outcome;
        act.is_first_test = false;
        if outcome == Outcome::Critical {
            lunge.situation.tags |= Tag::Critical;
        }
        if outcome.is_success() {
            self.land(act, step, &mut lunge)?;
        } else if step.half || !step.miss.is_empty() {
            if step.half {
                let roll = act.own_damage(self.table, step, &lunge, self.listens);
                let strike = Strike {
                    by: Some(attacker),
                    cause: act.name,
                    situation: &{ act.situation },
                    halved: 1,
                };
                self.deal(act, &roll, &[(target, strike)])?;
            }
            self.branch(act, &step.miss, &[target.into()])?;
        }
        self.after_attack(act, &lunge, attacker, Moment::Attacks)?;
        self.settle()
    }

    /// Lets the target and its allies answer before the roll. They may stop the attack, or hinder it.
    #[inline(never)]
    fn is_foiled(
        &mut self,
        act: &Act<'_>,
        step: &AttackStep,
        target: At,
        hindered: &mut Option<Name>,
    ) -> Done<bool> {
        let test = &mut Test::new(false, &self[act.actor]);
        let situation = act.lunge(self.table, step, target, None, test).situation;
        let watchers = self.watchers(act.actor, Moment::SeesAttack).into_iter();
        let guards = watchers.filter(|at| *at != target).map(|at| (at, Moment::SeesAttack));
        for (at, moment) in [(target, Moment::Targeted)].into_iter().chain(guards) {
            let incident = self.fire(at, &Cue { situation, ..act.cue(moment, Some(act.actor)) })?;
            if let Some(name) = incident.cancelled {
                self.spare(target, act.name, Spared::Blocked(name));
                return Ok(true);
            }
            *hindered = hindered.take().or(incident.hindered);
        }
        Ok(false)
    }

    /// The damage, then whatever else the hit does, then what it sets off on either side.
    fn land<'a>(&mut self, act: &mut Act<'a>, step: &AttackStep, lunge: &mut Lunge<'a>) -> Done {
        let (attacker, target) = (act.actor, lunge.target);
        if self.is_past_harm(target) {
            self.spare(target, act.name, Spared::Dead);
            return Ok(());
        }
        let mut incident = None;
        if self.awaits(attacker, Moment::Hitting) {
            let cue = Cue { situation: lunge.situation, ..act.cue(Moment::Hitting, Some(target)) };
            let critical = incident.insert(self.fire(attacker, &cue)?).critical;
            lunge.situation.tags.extend(
                (critical && lunge.critical(self.table) != Some(false)).then_some(Tag::Critical),
            );
        }
        let (roll, extras) =
            act.hit_damage(self.table, step, lunge, incident.as_ref(), self.listens);
        if !extras.marks.is_empty() && self.table.fight().is_some() {
            self[attacker].budget.once.extend_from_slice(&extras.marks);
        }
        let halved = lunge.halvings(self.table, attacker);
        self.deal(
            act,
            &roll,
            &[(
                target,
                Strike { by: Some(attacker), cause: act.name, situation: &lunge.situation, halved },
            )],
        )?;
        for &(holder, chip) in &extras.chips {
            self.end_chip(self.at(holder)?, chip, Ending::Used)?;
        }
        if !step.hit.is_empty() {
            let outer = std::mem::replace(&mut act.situation, lunge.situation);
            self.run(act, &step.hit, &[target.into()])?;
            act.situation = outer;
        }
        if !self[target].life.is_dead() {
            self.after_attack(act, lunge, attacker, Moment::HasHit)?;
        }
        self.after_attack(act, lunge, target, Moment::Struck)
    }

    #[inline(always)]
    fn after_attack(
        &mut self,
        act: &Act<'_>,
        lunge: &Lunge<'_>,
        holder: At,
        moment: Moment,
    ) -> Done {
        if self.awaits(holder, moment) {
            self.answer_attack(act, lunge, holder, moment)
        } else {
            Ok(())
        }
    }

    fn answer_attack(
        &mut self,
        act: &Act<'_>,
        lunge: &Lunge<'_>,
        holder: At,
        moment: Moment,
    ) -> Done {
        let landed =
            act.dealt.iter().filter(|(at, ..)| *at == lunge.target && moment != Moment::Attacks);
        let dealt: Dealt = landed.map(|&(_, kind, part)| (kind, part)).collect();
        let mut situation = lunge.situation;
        situation.damage = dealt.iter().filter_map(|(kind, _)| *kind).collect();
        let other = if holder == act.actor { lunge.target } else { act.actor };
        // A chip that this very attack gave, or whose action this is, does not answer it.
        self.fire(
            holder,
            &Cue { situation, dealt: &dealt, cast: act.cast, ..act.cue(moment, Some(other)) },
        )
        .map(drop)
    }
}
