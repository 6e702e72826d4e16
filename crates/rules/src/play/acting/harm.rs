//! Steps that force a save or deal damage.

use smallvec::SmallVec;

use super::act::{Act, Aim, Aims};
use crate::content::{Darts, EffectRef, Formula, Guarded, Rule, SaveStep, Step, Tag};
use crate::derived::{DamageRoll, Situation, Test};
use crate::event::{Purpose, Spared};
use crate::play::rolls::{Amounts, Forced};
use crate::play::vitals::Strike;
use crate::play::{At, Done, Play};
use crate::table::Table;
use crate::words::{Ability, Condition, Mode, Name, Word};

impl Play<'_> {
    /// Every target's save in the order named, then the damage once for all, then the rest.
    pub(super) fn save_step(&mut self, act: &mut Act<'_>, step: &SaveStep, aims: &[Aim]) -> Done {
        let forced = act.force(self.table, step);
        let (mut failed, mut saved) = (Aims::new(), Aims::new());
        let mut strikes: SmallVec<[(At, Strike<'_>); 4]> = SmallVec::new();
        self.together(aims, |play, &Aim { at, .. }| {
            // A trait's own save, such as Undead Fortitude's, is rolled in any state.
            if play[at].life.is_dead() && at != act.actor {
                return Ok(());
            }
            let (mut succeeds, mut failed_by) = (false, None);
            if !act.is_welcome(play.table, step, at) {
                let (mut test, situation) =
                    act.save_test(play.table, step, &forced, at, play.listens);
                let verdict = play.make_planned(at, &forced, &mut test, &situation)?;
                (succeeds, failed_by) = (verdict.outcome.is_success(), verdict.margin);
            }
            if succeeds { &mut saved } else { &mut failed }
                .push(Aim { at, failed_by: failed_by.filter(|_| !succeeds) });
            let halved = act.halvings_on_save(play.table, step, at, succeeds);
            strikes.extend(halved.map(|halved| (at, act.strike(&forced.situation, halved))));
            Ok(())
        })?;
        act.is_first_test = false;
        if !step.damage.is_empty() {
            let roll = act.spell_damage(self.table, &step.damage, &forced.situation, self.listens);
            self.deal(act, &roll, &strikes)?;
        }
        let outer = (act.situation, act.save);
        (act.situation.tags, act.save) =
            (forced.situation.tags, forced.dc.map(|dc| (step.ability, dc)));
        self.branch(act, &step.fail, &failed)?;
        self.branch(act, &step.success, &saved)?;
        (act.situation, act.save) = outer;
        Ok(())
    }

    pub(super) fn damage_step(
        &mut self,
        act: &mut Act<'_>,
        damage: &Formula,
        aims: &[Aim],
    ) -> Done {
        let situation = act.situation;
        let roll = act.spell_damage(self.table, damage, &situation, self.listens);
        let strikes: SmallVec<[_; 4]> =
            aims.iter().map(|aim| (aim.at, act.strike(&situation, 0))).collect();
        self.deal(act, &roll, &strikes)
    }

    /// Each dart is rolled by itself, and all those on one target land as one hit.
    pub(super) fn darts_step(&mut self, act: &mut Act<'_>, darts: &Darts, aims: &[Aim]) -> Done {
        let situation = act.situation;
        let strike = act.strike(&situation, 0);
        let mut hits: SmallVec<[(At, Amounts); 2]> = SmallVec::new();
        for Aim { at, .. } in act.deal_out(act.scope(self.table).count(&darts.count), aims) {
            let roll = act.spell_damage(self.table, &darts.damage, &situation, self.listens);
            if self.is_past_harm(at) {
                continue;
            }
            let amounts = self.roll_damage(act, &roll)?;
            let Some((_, earlier)) = hits.iter_mut().find(|(hit, _)| *hit == at) else {
                hits.push((at, amounts));
                continue;
            };
            for ((_, sum), (_, dart)) in earlier.iter_mut().zip(amounts) {
                sum.include(dart);
            }
        }
        act.dealt.clear();
        hits.iter().try_for_each(|(at, amounts)| self.land_damage(act, *at, amounts, &strike))
    }

    /// Rolls damage once for all its targets. Damage that nobody would take is not rolled.
    #[inline(always)]
    pub(super) fn deal(
        &mut self,
        act: &mut Act<'_>,
        roll: &DamageRoll,
        strikes: &[(At, Strike<'_>)],
    ) -> Done {
        act.dealt.clear();
        act.power.dealt = 0;
        if !strikes.iter().any(|(at, strike)| self.could_take(*at, roll, strike)) {
            for (at, _) in strikes.iter().filter(|_| !roll.groups.is_empty()) {
                let why = if self.is_past_harm(*at) {
                    Spared::Dead
                } else {
                    Spared::Immune(Name::default())
                };
                self.spare(*at, act.name, why);
            }
            return Ok(());
        }
        let amounts = self.roll_damage(act, roll)?;
        for (at, strike) in strikes {
            self.land_damage(act, *at, &amounts, strike)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn roll_damage(&mut self, act: &mut Act<'_>, roll: &DamageRoll) -> Done<Amounts> {
        act.empowers = false;
        let most = act.situation.tags.contains(Tag::Spell)
            && self[act.credit].follows(Rule::MaxSpellDamage);
        self.roll_groups(act.credit, roll, "damage", most)
    }

    #[inline(always)]
    fn land_damage(
        &mut self,
        act: &mut Act<'_>,
        at: At,
        amounts: &Amounts,
        strike: &Strike<'_>,
    ) -> Done {
        for &(kind, part) in &self.damage(at, amounts, strike)? {
            act.dealt.push((at, kind, part));
        }
        Ok(())
    }
}

impl<'a> Act<'a> {
    pub(super) fn strike<'s>(&self, situation: &'s Situation<'s>, halved: u8) -> Strike<'s>
    where
        'a: 's,
    {
        Strike { by: Some(self.credit), cause: self.name, situation, halved }
    }

    /// Damage that no attack roll carries. Inside a critical hit its dice double too.
    pub(super) fn spell_damage(
        &self,
        table: &Table,
        damage: &Formula,
        situation: &Situation<'_>,
        explains: bool,
    ) -> DamageRoll {
        let mut roll = self.plain(table, damage, explains);
        self.empower(table, &mut roll, situation);
        if situation.tags.contains(Tag::Critical) {
            roll.multiply_dice(2);
        }
        roll
    }

    /// The save that a step forces. A save that follows a hit is no longer part of the attack.
    pub(super) fn force(&self, table: &Table, step: &SaveStep) -> Forced<'a> {
        let lasting = Tag::Spell | Tag::Cantrip | Tag::Magical | Tag::Area | Tag::FirstRound;
        let mut situation = Situation {
            tags: self.situation.tags & lasting | step.tags | Tag::Save,
            ..self.situation
        };
        situation.damage = step.damage.all_terms().filter_map(|term| term.damage).collect();
        situation.against |= step.against;
        threats(&step.fail, &mut situation);
        Forced {
            purpose: Purpose::Save(step.ability),
            dc: Some(if step.dc.is_empty() {
                self.power.dc
            } else {
                self.scope(table).fixed(&step.dc)
            }),
            about: self.name,
            by: Some(self.credit),
            situation,
            options: Some(self.options),
            picks: self.is_first_test,
        }
    }

    pub(super) fn save_test(
        &self,
        table: &Table,
        step: &SaveStep,
        forced: &Forced<'a>,
        at: At,
        explains: bool,
    ) -> (Test, Situation<'a>) {
        let (mut test, situation) = forced.plan(table, at, explains);
        for (guard, mode) in
            [(&step.advantage, Mode::Advantage), (&step.disadvantage, Mode::Disadvantage)]
        {
            if guard.as_ref().is_some_and(|when| self.admits(table, when, Some(at.into()))) {
                test.slant(self.name, mode, false);
            }
        }
        (test, situation)
    }

    /// Whether the target goes along with it, and so rolls no save.
    pub(super) fn is_welcome(&self, table: &Table, step: &SaveStep, at: At) -> bool {
        step.unwilling && table.combatants[at].side == table.combatants[self.actor].side
    }

    /// How often a save's outcome halves its damage, or `None` if the target takes none.
    pub(super) fn halvings_on_save(
        &self,
        table: &Table,
        step: &SaveStep,
        at: At,
        succeeds: bool,
    ) -> Option<u8> {
        let potent = self.situation.tags.contains(Tag::Cantrip)
            && table.combatants[self.credit].follows(Rule::PotentCantrip);
        let half = step.half || potent;
        let evades =
            half && step.ability == Ability::Dex && table.combatants[at].follows(Rule::Evasion);
        match (succeeds, evades) {
            (false, _) => Some(evades.into()),
            (true, false) if half => Some(1),
            (true, _) => None,
        }
    }
}

/// Notes the conditions and damage that a failure would bring, which traits such as Brave read.
fn threats(steps: &[Guarded<Step>], situation: &mut Situation<'_>) {
    for step in steps {
        match &step.what {
            Step::Apply(EffectRef::Inline(effect)) => {
                situation.against.extend(effect.conditions.iter().copied())
            }
            Step::Apply(EffectRef::Named(id)) => {
                situation
                    .against
                    .extend(Condition::ALL.iter().copied().find(|it| it.key() == id.as_str()));
            }
            Step::Damage(damage) => {
                situation.damage.extend(damage.all_terms().filter_map(|term| term.damage))
            }
            other => other.branches().for_each(|steps| threats(steps, situation)),
        }
    }
}
