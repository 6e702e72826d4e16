//! Ability checks inside an action, and the steps that need no details.

use smallvec::SmallVec;

use super::act::{Act, Aim, Aims};
use crate::combatant::{Chip, Serial};
use crate::content::{CheckStep, Deed, Moment, Tag};
use crate::derived::Situation;
use crate::event::{Death, Ending, Purpose, Spared};
use crate::play::rolls::Forced;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::words::{Ability, Check, Skill};

const ATHLETICS: Check = Check::Skill(Skill::Athletics);

impl Play<'_> {
    pub(super) fn check_step(&mut self, act: &mut Act<'_>, step: &CheckStep, aims: &[Aim]) -> Done {
        let (mut won, mut lost) = (Aims::new(), Aims::new());
        if step.against.is_empty() {
            let dc = (!step.dc.is_empty()).then(|| act.scope(self.table).fixed(&step.dc));
            if self.own_check(act, &step.with, dc, None)? {
                won.extend_from_slice(aims)
            } else {
                lost.extend_from_slice(aims)
            }
        } else {
            for aim in aims {
                if self.contest(act, &step.with, aim.at, &step.against)? {
                    &mut won
                } else {
                    &mut lost
                }
                .push(*aim);
            }
        }
        self.branch(act, &step.success, &won)?;
        self.branch(act, &step.fail, &lost)
    }

    fn check_for<'a>(
        &self,
        act: &Act<'a>,
        roller: At,
        checks: &[Check],
        dc: Option<i32>,
        other: Option<At>,
    ) -> Forced<'a> {
        let own = Check::Ability(act.power.ability.unwrap_or(Ability::Int));
        let purpose = Purpose::Check(self.best_check(roller, checks).unwrap_or(own));
        let situation = Situation {
            named: act.situation.named,
            ticks: act.situation.ticks,
            ..self.table.situation()
        };
        let picks = act.is_first_test && roller == act.actor;
        Forced {
            by: other,
            situation,
            options: Some(act.options),
            picks,
            ..Forced::new(self.table, purpose, dc, act.name)
        }
    }

    /// With no DC, the check is only read out, and counts as made.
    fn own_check(
        &mut self,
        act: &mut Act<'_>,
        checks: &[Check],
        dc: Option<i32>,
        other: Option<At>,
    ) -> Done<bool> {
        let verdict = self.make(act.actor, &self.check_for(act, act.actor, checks, dc, other))?;
        act.is_first_test = false;
        Ok(verdict.outcome.is_success() || dc.is_none())
    }

    /// The actor rolls first, and a tie leaves things as they were. One who cannot act loses.
    fn contest(
        &mut self,
        act: &mut Act<'_>,
        checks: &[Check],
        rival: At,
        theirs: &[Check],
    ) -> Done<bool> {
        if !self[rival].can_act() {
            return Ok(true);
        }
        let total =
            self.make(act.actor, &self.check_for(act, act.actor, checks, None, Some(rival)))?.total;
        act.is_first_test = false;
        Ok(!self
            .make(rival, &self.check_for(act, rival, theirs, Some(total), Some(act.actor)))?
            .outcome
            .is_success())
    }

    pub(super) fn deed(&mut self, act: &mut Act<'_>, deed: Deed, aims: &[Aim]) -> Done {
        let name = || Some(act.name.clone());
        match (deed, &mut act.incident) {
            (Deed::End, _) => {
                return act
                    .chip
                    .map_or(Ok(()), |chip| self.end_chip(act.actor, chip, Ending::Broken));
            }
            (Deed::EndSpell, _) => {
                return act.cast.map_or(Ok(()), |cast| self.end_spell(cast, Ending::Broken));
            }
            (Deed::Counter, Some(_)) => {
                if self.overcomes(act, act.answers_level)? {
                    return self.deed(act, Deed::Cancel, aims);
                }
            }
            (Deed::Cancel, Some(incident)) => incident.cancelled = name(),
            (Deed::Succeed, Some(incident)) => incident.succeeds = name(),
            (Deed::Hinder, Some(incident)) => incident.hindered = name(),
            (Deed::Reroll, Some(incident)) => incident.rerolls = true,
            (Deed::Critical, Some(incident)) => incident.critical = true,
            (Deed::Survive, Some(incident)) => incident.survives = true,
            (Deed::Halve, Some(incident)) => incident.halved = incident.halved.saturating_add(1),
            _ => return aims.iter().try_for_each(|aim| self.deed_on(act, deed, aim.at)),
        }
        Ok(())
    }

    fn deed_on(&mut self, act: &mut Act<'_>, deed: Deed, at: At) -> Done {
        let life = self[at].life;
        match deed {
            Deed::Stabilize if life.is_dying() => self.stabilize(at),
            Deed::Stabilize => self.spare(at, act.name, Spared::NotDying),
            Deed::Kill if !life.is_dead() => {
                match self.fire(at, &act.cue(Moment::Slain, Some(act.actor)))?.cancelled {
                    Some(ward) => self.spare(at, act.name, Spared::Blocked(ward)),
                    None => self.die_of(at, Some(Death::Slain))?,
                }
            }
            Deed::Fell if life.is_up() => self.fall(at)?,
            Deed::BreakConcentration => self.end_concentration(at, Ending::Broken)?,
            Deed::Dispel => self.dispel(act, at)?,
            Deed::Escape => self.escape(act, at)?,
            Deed::ExtraAction if self.table.fight().is_some() => {
                self[at].budget.extra_actions = self[at].budget.extra_actions.saturating_add(1);
            }
            Deed::RegainPactSlots => self[at].spent.pact = 0,
            Deed::Dismiss => self.dismiss(at),
            _ => {}
        }
        Ok(())
    }

    /// A spell up to the slot's level is beaten outright; a higher one takes a check against 10
    /// plus its level.
    fn overcomes(&mut self, act: &mut Act<'_>, level: u8) -> Done<bool> {
        Ok(level <= act.power.slot
            || self.own_check(act, &[], Some(10 + i32::from(level)), None)?)
    }

    fn end_spell(&mut self, cast: Serial, why: Ending) -> Done {
        if let Some(caster) = self.table.concentrating_on(cast) {
            self.end_concentration(caster, why)?;
        }
        self.everyone().try_for_each(|at| {
            self.end_chips(at, why, |it| it.cast == cast && it.effect.lasts.is_none()).map(drop)
        })
    }

    fn dispel(&mut self, act: &mut Act<'_>, at: At) -> Done {
        let mut spells: SmallVec<[(Serial, u8); 4]> = SmallVec::new();
        for chip in self[at]
            .chips
            .iter()
            .filter(|chip| chip.tags.contains(Tag::Spell) && Some(chip.cast) != act.cast)
        {
            spells.extend(
                (!spells.contains(&(chip.cast, chip.power.slot)))
                    .then_some((chip.cast, chip.power.slot)),
            );
        }
        let summoning =
            self[at].bond.as_ref().and_then(|bond| self.table.concentrating_on(bond.sustained_by?));
        let summoning = summoning
            .and_then(|caster| self[caster].concentration.as_ref())
            .map(|spell| spell.level);
        if spells.is_empty() && summoning.is_none() {
            self.spare(at, act.name, Spared::NothingToEnd);
        }
        for (cast, level) in spells {
            if self.overcomes(act, level)? {
                self.end_chips(at, Ending::Dispelled, |chip| chip.cast == cast)?;
                if let Some(caster) = self
                    .table
                    .concentrating_on(cast)
                    .filter(|it| self.table.concentrates_in_vain(&self[*it]))
                {
                    self.end_concentration(caster, Ending::Dispelled)?;
                }
            }
        }
        if let Some(level) = summoning
            && self.overcomes(act, level)?
        {
            self.dismiss(at);
        }
        Ok(())
    }

    fn escape(&mut self, act: &mut Act<'_>, at: At) -> Done {
        let holds: Vec<Chip> =
            self[at].chips.iter().filter(|chip| chip.effect.escape.is_some()).cloned().collect();
        if holds.is_empty() {
            return Err(
                Refusal::rule(&self[at].name, "is held by nothing that can be escaped").into()
            );
        }
        for (chip, escape) in
            holds.iter().filter_map(|chip| Some((chip, chip.effect.escape.as_ref()?)))
        {
            let usual = [ATHLETICS, Check::Skill(Skill::Acrobatics)];
            let checks = if escape.with.is_empty() { &usual[..] } else { &escape.with };
            let source = chip.source.and_then(|id| self.table.index_of(id));
            let is_free = match source.filter(|_| escape.contest) {
                Some(holder) => self.contest(act, checks, holder, &[ATHLETICS])?,
                None => {
                    self.own_check(act, checks, Some(escape.dc.unwrap_or(chip.power.dc)), source)?
                }
            };
            if is_free {
                self.end_chip(at, chip.id, Ending::Saved)?;
            }
        }
        Ok(())
    }
}
