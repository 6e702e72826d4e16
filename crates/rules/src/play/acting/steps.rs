//! Running a list of steps on its targets.

use super::act::{Act, Aim, Aims};
use super::intent::Intent;
use super::means::Means;
use crate::command::Options;
use crate::content::{Ask, EffectRef, Formula, Guarded, HpBudget, RollTable, Step};
use crate::derived::DamageRoll;
use crate::event::{Ending, Event, Spared};
use crate::host::{Decision, Offer};
use crate::play::{Done, Play};
use crate::refusal::Halt;
use crate::table::Table;
use crate::words::{Id, Slot};

impl Play<'_> {
    /// A step whose guard no target passes is skipped. With no targets at all it runs once, so
    /// that a zone or a summoning can be cast on nobody.
    pub(super) fn run(&mut self, act: &mut Act<'_>, steps: &[Guarded<Step>], aims: &[Aim]) -> Done {
        for Guarded { what, when } in steps {
            self.count_steps(aims.len().max(1))?;
            if when.is_empty() {
                self.step(act, what, aims)?;
                continue;
            }
            let passing: Aims = aims
                .iter()
                .copied()
                .filter(|aim| act.admits(self.table, when, Some(*aim)))
                .collect();
            if !passing.is_empty() || (aims.is_empty() && act.admits(self.table, when, None)) {
                let counted = act.counted;
                act.count_types_of(when);
                self.step(act, what, &passing)?;
                act.counted = counted;
            }
        }
        Ok(())
    }

    /// Runs the steps of an outcome, if anyone had it.
    #[inline]
    pub(super) fn branch(
        &mut self,
        act: &mut Act<'_>,
        steps: &[Guarded<Step>],
        aims: &[Aim],
    ) -> Done {
        if steps.is_empty() || aims.is_empty() { Ok(()) } else { self.run(act, steps, aims) }
    }

    #[inline(never)]
    fn step(&mut self, act: &mut Act<'_>, step: &Step, aims: &[Aim]) -> Done {
        act.read_dealt(None);
        let targets = || aims.iter().map(|aim| aim.at);
        match step {
            Step::Attack(attack) => self.attack_step(act, attack, aims),
            Step::Save(save) => self.save_step(act, save, aims),
            Step::Check(check) => self.check_step(act, check, aims),
            Step::Damage(damage) => self.damage_step(act, damage, aims),
            Step::Darts(darts) => self.darts_step(act, darts, aims),
            Step::Heal(amount) => self.heal_step(act, amount, aims),
            Step::HealToHalf(amount) => self.heal_to_half(act, amount, aims),
            Step::Revive(amount) => targets().try_for_each(|at| self.revive(act, amount, at)),
            Step::TempHp(amount) => self.temp_hp_step(act, amount, aims),
            Step::Exhaust(levels) => targets().try_for_each(|at| self.exhaust(act, *levels, at)),
            Step::Apply(EffectRef::Inline(effect)) => {
                targets().try_for_each(|at| self.apply(act, effect, at))
            }
            Step::Apply(EffectRef::Named(id)) => {
                let effect = self.condition_named(id)?;
                targets().try_for_each(|at| self.apply(act, &effect, at))
            }
            Step::Remove(ids) => targets().try_for_each(|at| {
                self.end_chips(at, Ending::Removed, |chip| ids.iter().any(|id| chip.answers_to(id)))
                    .map(drop)
            }),
            Step::Summon(forms) => self.summon(act, forms),
            Step::Transform(forms) => targets().try_for_each(|at| self.transform(act, forms, at)),
            Step::Restore(restore) => targets().try_for_each(|at| self.restore(act, restore, at)),
            Step::Use(id) => self.use_step(act, id, aims),
            Step::HpBudget(budget) => self.hp_budget(act, budget, aims),
            Step::Table(table) => aims.iter().try_for_each(|aim| self.roll_on(act, table, *aim)),
            Step::Ask(ask) => self.ask_gm(act, ask, aims),
            Step::Steps(steps) => self.run(act, steps, aims),
            Step::Each(steps) => aims.iter().try_for_each(|aim| self.run(act, steps, &[*aim])),
            Step::ToSelf(steps) => self.run(act, steps, &[act.actor.into()]),
            Step::ToOther(steps) => {
                act.other.map_or(Ok(()), |other| self.run(act, steps, &[other.into()]))
            }
            Step::ToSource(steps) => self.run(act, steps, &[act.credit.into()]),
            Step::Adjust(amount) | Step::Reduce(amount) => {
                let amount = self.roll_for(act, amount)?;
                match &mut act.incident {
                    Some(incident) if matches!(step, Step::Adjust(_)) => {
                        incident.adjusted.push((act.name.clone(), amount))
                    }
                    Some(incident) => {
                        incident.reduced = incident.reduced.saturating_add(amount.max(0))
                    }
                    None => {}
                }
                Ok(())
            }
            Step::ExtraDamage(damage) => {
                if let Some(incident) = &mut act.incident {
                    incident.extra_damage.push((act.name.clone(), damage.clone(), act.power));
                }
                Ok(())
            }
            Step::Do(deed) => self.deed(act, *deed, aims),
            Step::Note(text) => {
                self.tell(|play| Event::Note {
                    who: play.who(act.actor),
                    about: act.name.clone(),
                    text: text.clone(),
                    targets: targets()
                        .filter(|at| *at != act.actor)
                        .map(|at| play.who(at))
                        .collect(),
                });
                Ok(())
            }
        }
    }

    /// Rolls an amount that is neither damage nor healing, and shows its dice.
    pub(in crate::play) fn roll_for(&mut self, act: &Act<'_>, formula: &Formula) -> Done<i32> {
        let amount = self.roll_plain(
            act.actor,
            act.plain(self.table, formula, self.listens),
            act.name,
            false,
        )?;
        let total = amount.total;
        if !amount.faces.is_empty() {
            self.tell(|play| Event::RolledFor {
                who: play.who(act.actor),
                about: act.name.clone(),
                amount,
            });
        }
        Ok(total)
    }

    fn use_step(&mut self, act: &mut Act<'_>, id: &Id, aims: &[Aim]) -> Done {
        let Some(means) = act.used(self.table, id).filter(|_| !aims.is_empty()) else {
            return Ok(());
        };
        let options = Options { off_hand: false, ..act.options.clone() };
        // One that has no use left, or whose user has fallen, is passed over.
        let Ok(mut intent) = Intent::borrowed(
            self.table,
            act.actor,
            &means,
            &options,
            aims.iter().map(|it| it.at).collect(),
        ) else {
            return Ok(());
        };
        self.deeper(|play| play.perform(&mut intent))
    }

    /// The weakest go first, and one that the rest of the total does not cover is left alone.
    fn hp_budget(&mut self, act: &mut Act<'_>, budget: &HpBudget, aims: &[Aim]) -> Done {
        let mut waiting: Aims =
            aims.iter().copied().filter(|aim| self[aim.at].life.is_up()).collect();
        if waiting.is_empty() {
            return Ok(());
        }
        waiting.sort_by_key(|aim| self[aim.at].hp());
        let mut left = self.roll_for(act, &budget.roll)?;
        for aim in waiting {
            if self[aim.at].hp() > left {
                self.spare(aim.at, act.name, Spared::TooStrong);
            } else {
                left -= self[aim.at].hp();
                self.run(act, &budget.steps, &[aim])?;
            }
        }
        Ok(())
    }

    fn roll_on(&mut self, act: &mut Act<'_>, table: &RollTable, aim: Aim) -> Done {
        let total = self.roll_for(act, &table.roll)?;
        table
            .rows
            .iter()
            .find(|row| total <= row.up_to)
            .map_or(Ok(()), |row| self.run(act, &row.steps, &[aim]))
    }

    fn ask_gm(&mut self, act: &mut Act<'_>, ask: &Ask, aims: &[Aim]) -> Done {
        let (mut yes, mut no) = (Aims::new(), Aims::new());
        self.together(aims, |play, aim| {
            let offer = Offer {
                who: &play.table.combatants[aim.at],
                about: act.name,
                steps: &ask.yes,
                question: Some(&ask.question),
                moment: None,
                other: Some(&play.table.combatants[act.other.unwrap_or(act.actor)]),
                cause: act.name,
                cause_level: act.power.slot,
                total: None,
                critical: false,
                levels: &[],
            };
            let decision = play.host.decide(play.table, &offer).ok_or(Halt::Waiting)?;
            if decision == Decision::No { &mut no } else { &mut yes }.push(*aim);
            Ok(())
        })?;
        self.branch(act, &ask.yes, &yes)?;
        self.branch(act, &ask.no, &no)
    }
}

impl Act<'_> {
    #[inline(always)]
    pub(super) fn plain(&self, table: &Table, formula: &Formula, explains: bool) -> DamageRoll {
        let mut roll = DamageRoll::new(explains);
        roll.add(&self.scope(table), formula, None);
        roll
    }

    /// The action that a `use` step names. `weapon` is the one in hand, or else the first attack.
    pub(super) fn used(&self, table: &Table, id: &Id) -> Option<Means> {
        let actor = &table.combatants[self.actor];
        if id.as_str() == "ranged-weapon" {
            return Means::of_move(actor, actor.inventory.in_slot(Slot::Ranged)?);
        } else if id.as_str() != "weapon" {
            return Means::of_move(actor, id);
        }
        let in_hand = [Slot::MainHand, Slot::Ranged]
            .into_iter()
            .filter_map(|slot| actor.inventory.in_slot(slot));
        let attacks = actor.profile().moves.iter().filter(|it| it.is_attack()).map(|it| &it.id);
        in_hand.chain(attacks).find_map(|id| Means::of_move(actor, id))
    }
}
