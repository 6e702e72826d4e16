//! Putting an answer on the tape, if it fits its question.

use super::tape::{Tape, TapedDecision};
use super::{Answer, AskedRoll, Asking, Question, Request, Roller};
use crate::called::{Call, Called, RollKind};
use crate::combatant::CombatantId;
use crate::event::{Outcome, Purpose};
use crate::refusal::Refusal;

type Checked<T = ()> = Result<T, &'static str>;

impl Tape {
    /// Answers what is `open` for one combatant: its first question, or all that are picked from.
    pub(super) fn answer(
        &mut self,
        open: &[&Question],
        answer: Answer,
        request: &Request,
        roller: Roller<'_>,
    ) -> Result<(), Refusal> {
        let Some(first) = open.first() else { return Err(Refusal::Table("no question is open")) };
        let wrong = |question: &Question| {
            let about = question.about.clone();
            move |rule| Refusal::rule(&about, rule)
        };
        if answer != Answer::Picked {
            return self.answer_one(first, answer, request, roller).map_err(wrong(first));
        }
        if request.picked.iter().any(|(name, _)| open.iter().all(|it| it.about != *name)) {
            return Err(Refusal::Table("that is not among what is offered"));
        }
        open.iter().try_for_each(|question| {
            let pick = request.picked.iter().find(|(name, _)| *name == question.about);
            let answer = pick.map_or(Answer::No, |(_, level)| Answer::Yes(*level));
            self.decide(question, answer).map_err(wrong(question))
        })
    }

    fn answer_one(
        &mut self,
        question: &Question,
        answer: Answer,
        request: &Request,
        roller: Roller<'_>,
    ) -> Checked {
        let (who, index) = (question.id(), self.open_for(question.id()));
        let (taped, mut faces) =
            (index.and_then(|it| self.rolls.get_mut(it)), request.faces.clone());
        let is_for_dice = matches!(question.asking, Asking::Dice { .. } | Asking::Total);
        if answer != Answer::Called && !request.called.is_empty() {
            return Err("takes a called result or another answer, and not both");
        }
        match (&question.asking, answer, taped.zip(question.roll.as_ref())) {
            (_, Answer::Called, Some((taped, roll))) if is_for_dice => {
                taped.said = call_for(roll, who, &request.called)?;
            }
            (Asking::Confirm { .. }, Answer::Called, Some((taped, roll))) => {
                let call = call_for(roll, who, &request.called)?;
                (taped.ruled, taped.confirmed) = (Call { is_ruling: true, ..call }, true);
            }
            (Asking::Confirm { .. }, Answer::Yes(None), Some((taped, _))) => taped.confirmed = true,
            (Asking::Confirm { .. }, ..) => {
                return Err("needs yes, or the result to put in its place");
            }
            (Asking::Total, Answer::Roll | Answer::Faces, Some((taped, roll))) => {
                let (_, sides) =
                    *roll.dice.first().ok_or("needs a total: the app knows no dice for it")?;
                taped.by_app = answer == Answer::Roll;
                if !taped.by_app {
                    let face =
                        faces.take(sides).ok_or("needs a face of the die that it asks for")?;
                    taped.dice.push((sides, face, true));
                }
            }
            (&Asking::Dice { count, sides }, Answer::Faces | Answer::Roll, taped) => {
                let mut rolled = || (answer == Answer::Roll).then(|| roller(sides))?;
                let next =
                    || faces.take(sides).map(|it| (it, true)).or_else(|| Some((rolled()?, false)));
                let given: Vec<_> = std::iter::from_fn(next).take(count).collect();
                if given.is_empty() {
                    return Err("needs a face of the die that it asks for");
                }
                let given = given.into_iter();
                match taped {
                    Some((taped, _)) => {
                        taped.dice.extend(given.map(|(face, typed)| (sides, face, typed)))
                    }
                    None => self.dice.extend(given.map(|(face, _)| (who, sides, face))),
                }
            }
            _ if is_for_dice => return Err("needs a total, faces, or for the app to roll"),
            _ => self.decide(question, answer)?,
        }
        self.supply_from(request, faces);
        Ok(())
    }

    fn decide(&mut self, question: &Question, answer: Answer) -> Checked {
        match (&question.asking, answer) {
            (Asking::Choice { levels, .. }, Answer::Yes(Some(level)))
                if !levels.contains(&level) =>
            {
                return Err("cannot be paid with a slot of that level");
            }
            (Asking::Target { others, .. }, Answer::Target(id))
                if others.iter().any(|it| it.id == id) => {}
            (Asking::Choice { .. } | Asking::Ruling(_), Answer::Yes(_) | Answer::No)
            | (Asking::SaveBonus(_), Answer::Bonus(-1000..=1000))
            | (Asking::Target { .. }, Answer::No) => {}
            (Asking::SaveBonus(_), _) => return Err("needs a bonus, such as 2"),
            (Asking::Target { .. }, _) => {
                return Err("needs one of the targets that are left, or no");
            }
            _ => return Err("needs yes or no"),
        }
        let (about, attack) = (question.about.clone(), self.open_for(question.id()));
        match question.id() {
            Some(who) if self.rolls.is_empty() => self.answers.push((who, about, answer)),
            who => {
                self.decisions.extend(who.map(|who| TapedDecision { who, about, attack, answer }))
            }
        }
        Ok(())
    }

    fn open_for(&self, who: Option<CombatantId>) -> Option<usize> {
        self.open.iter().find(|(asked, _)| *asked == who).map(|(_, index)| *index)
    }
}

/// What an answer calls for the roll that `who` is asked for. Anything that does not fit is an error.
fn call_for(roll: &AskedRoll, who: Option<CombatantId>, called: &Called) -> Checked<Call> {
    let Called { totals, totals_of, outcome, saved, failed, damage, healing } = called;
    let outcomes = (saved.iter().map(|id| (Some(*id), Outcome::Success)))
        .chain(failed.iter().map(|id| (Some(*id), Outcome::Failure)))
        .chain(outcome.map(|outcome| (who, outcome)));
    let totals =
        totals.iter().map(|it| (who, *it)).chain(totals_of.iter().map(|it| (Some(it.0), it.1)));
    let (outcome, total) = (only_for(who, outcomes)?, only_for(who, totals)?);
    let RollKind::Test(purpose) = roll.kind else {
        let damage = damage.clone().map(|it| (RollKind::Damage, it));
        let healing = healing.map(|it| (RollKind::Healing, it.into()));
        let mut amounts =
            total.map(|it| (roll.kind, it.into())).into_iter().chain(damage).chain(healing);
        return match (outcome, amounts.next(), amounts.next()) {
            (None, Some((kind, amount)), None) if kind == roll.kind => {
                Ok(Call { amount: Some(amount), ..Call::default() })
            }
            _ => Err("needs one total"),
        };
    };
    let (fits, needs) = match (purpose, outcome) {
        (Purpose::Attack, _) => (
            !matches!(outcome, Some(Outcome::Success | Outcome::Failure | Outcome::None)),
            "needs a total, or a hit, a miss or a critical hit",
        ),
        (Purpose::DeathSave, Some(Outcome::Critical)) => (true, ""),
        _ if roll.takes_outcome => (
            matches!(outcome, None | Some(Outcome::Success | Outcome::Failure)),
            "needs a total, or a success or a failure",
        ),
        _ => (outcome.is_none(), "needs a total"),
    };
    let call = Call { total, outcome, amount: damage.clone(), ..Call::default() };
    let is_stray = healing.is_some() || (damage.is_some() && purpose != Purpose::Attack);
    if fits && !is_stray && call != Call::default() { Ok(call) } else { Err(needs) }
}

fn only_for<T>(
    who: Option<CombatantId>,
    mut given: impl Iterator<Item = (Option<CombatantId>, T)>,
) -> Checked<Option<T>> {
    match (given.next(), given.next()) {
        (None, _) => Ok(None),
        (Some((whose, result)), None) if whose == who => Ok(Some(result)),
        _ => Err("takes one result, for the one who is asked"),
    }
}
