//! Ability checks inside an action: against a DC, in a contest, or to escape.

use crate::combatant::Chip;
use crate::content::{CheckStep, Moment, Tag};
use crate::derived::Situation;
use crate::event::{Ending, Purpose};
use crate::play::acting::context::{ActionContext, StepTargets, Target};
use crate::play::effects::Cue;
use crate::play::rolls::SaveOrCheck;
use crate::play::unused::Setting;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::words::{Ability, Check, Skill};

const ATHLETICS: Check = Check::Skill(Skill::Athletics);

impl Play<'_> {
    pub(super) fn check_step(
        &mut self,
        context: &mut ActionContext<'_>,
        step: &CheckStep,
        targets: &[Target],
    ) -> Done {
        let (mut won, mut lost) = (StepTargets::new(), StepTargets::new());
        if step.against.is_empty() {
            let dc = (!step.dc.is_empty()).then(|| context.scope(self.table).fixed(&step.dc));
            // One who works free of a chip rolls against its source's DC.
            let hold = self[context.actor].chip(context.chip);
            let dc = match hold.filter(|_| context.credit != context.actor) {
                Some(chip) => dc.map(|dc| self.table.dc_from(chip, dc)),
                None => dc,
            };
            if self.own_check(context, &step.with, dc, None)? {
                won.extend_from_slice(targets)
            } else {
                lost.extend_from_slice(targets)
            }
        } else {
            let mut attack = context.situation;
            attack.tags |= Tag::Attack | Tag::Check | Tag::Melee | Tag::Near;
            for target in targets {
                if step.is_attack && self.answer_aim(context, attack, target.at)?.is_none() {
                    continue;
                }
                if self.contest(context, &step.with, target.at, &step.against)? {
                    &mut won
                } else {
                    &mut lost
                }
                .push(*target);
                if step.is_attack {
                    let cue = context.cue(Moment::Attacks, Some(target.at));
                    self.fire(context.actor, &Cue { situation: attack, ..cue })?;
                }
            }
        }
        self.branch(context, &step.success, &won)?;
        self.branch(context, &step.fail, &lost)
    }

    fn check_for<'a>(
        &self,
        context: &ActionContext<'a>,
        roller: At,
        checks: &[Check],
        dc: Option<i32>,
        other: Option<At>,
    ) -> SaveOrCheck<'a> {
        let own = Check::Ability(context.power.ability.unwrap_or(Ability::Int));
        let purpose = Purpose::Check(self.best_check(roller, checks).unwrap_or(own));
        let situation = Situation {
            named: context.situation.named,
            ticks: context.situation.ticks,
            ..self.table.situation()
        };
        let picks = context.is_first_test && roller == context.actor;
        SaveOrCheck {
            by: other,
            situation,
            options: Some(context.options),
            picks,
            ..SaveOrCheck::new(self.table, purpose, dc, context.name)
        }
    }

    /// With no DC, the check is only read out, and counts as made.
    pub(super) fn own_check(
        &mut self,
        context: &mut ActionContext<'_>,
        checks: &[Check],
        dc: Option<i32>,
        other: Option<At>,
    ) -> Done<bool> {
        let result =
            self.make(context.actor, &self.check_for(context, context.actor, checks, dc, other))?;
        context.is_first_test = false;
        Ok(result.outcome.is_success() || dc.is_none())
    }

    /// The actor rolls first, and a tie leaves things as they were. One who cannot act loses.
    fn contest(
        &mut self,
        context: &mut ActionContext<'_>,
        checks: &[Check],
        rival: At,
        theirs: &[Check],
    ) -> Done<bool> {
        if !self[rival].can_act() {
            return Ok(true);
        }
        let total = self
            .make(
                context.actor,
                &self.check_for(context, context.actor, checks, None, Some(rival)),
            )?
            .total;
        context.is_first_test = false;
        Ok(!self
            .make(rival, &self.check_for(context, rival, theirs, Some(total), Some(context.actor)))?
            .outcome
            .is_success())
    }

    /// One action tries one hold: the one that is chosen, or else the oldest.
    pub(super) fn escape(&mut self, context: &mut ActionContext<'_>, at: At) -> Done {
        let is_own = at == context.actor;
        let holds =
            self[at].chips.iter().filter_map(|chip| Some((chip, chip.effect.escape.as_ref()?)));
        let holds = holds.filter(|(_, escape)| is_own || escape.helpers);
        let holds: Vec<Chip> = holds.map(|(chip, _)| chip.clone()).collect();
        let choice = context.options.choice.as_ref();
        let named: Vec<_> = holds
            .iter()
            .filter(|chip| choice.is_none_or(|id| chip.answers_to(id)))
            .cloned()
            .collect();
        let hold = self.pick_chip(context, at, &named, "tries only one hold", "Is it")?;
        let Some((chip, escape)) = hold.and_then(|chip| Some((chip, chip.effect.escape.as_ref()?)))
        else {
            let rule = match (holds.is_empty(), is_own) {
                (false, _) => "is held by nothing of that name",
                (true, true) => "is held by nothing that can be escaped",
                (true, false) => "is held by nothing that another can undo",
            };
            return Err(Refusal::rule(&self[at].name, rule).into());
        };
        self.heed(Setting::Choice);
        let usual = [ATHLETICS, Check::Skill(Skill::Acrobatics)];
        let checks = if escape.with.is_empty() { &usual[..] } else { &escape.with };
        let source = chip.source.and_then(|id| self.table.index_of(id));
        let is_free = match source.filter(|_| escape.contest) {
            Some(holder) => self.contest(context, checks, holder, &[ATHLETICS])?,
            None if escape.dc == Some(0) => true,
            None => {
                let dc = self.table.dc_from(chip, escape.dc.unwrap_or(chip.power.dc));
                self.own_check(context, checks, Some(dc), source)?
            }
        };
        if is_free { self.end_chip(at, chip.id, Ending::Saved) } else { Ok(()) }
    }
}
