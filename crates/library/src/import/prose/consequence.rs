//! What befalls a target: `take 7 (2d6) fire damage and be stunned until the end of its next turn`.

use rollwright_rules::content::{
    Action, Boundary, Clause, Deed, Effect, Escape, Formula, Guarded, Modifier, Moment, Roll, Rule,
    Step, Steps, Term, When,
};
use rollwright_rules::words::{Ability, Condition, Set, Span};

use super::amount::Damage;
use super::sentence::take;
use crate::import::pattern::{build, count, number, pattern, word, word_set};

/// The result of a hit or of a failed save.
#[derive(Default)]
pub(super) struct Consequence {
    pub damage: Vec<Term>,
    /// Everything that lasts, as one chip with one end.
    pub chip: Effect,
    /// Steps that come after the damage and the chip.
    pub steps: Steps,
}

impl Consequence {
    pub fn has_chip(&self) -> bool {
        let chip = &self.chip;
        !(chip.conditions.is_empty() && chip.modifiers.is_empty() && chip.triggers.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.damage.is_empty() && self.steps.is_empty() && !self.has_chip()
    }

    /// Reads clauses until one is unknown, and says whether it read them all.
    pub fn read(&mut self, mut rest: &str) -> bool {
        let joint = pattern!(
            r"^[,;]? ?(?:and )?(?:then )?(?:<victim> )?(?:(?:is|are|be|becomes?|falls?) )?(?:(?:also|magically) )*"
        );
        let mut whole = true;
        // No real sentence has this many clauses.
        for _ in 0..20 {
            take(&mut rest, joint);
            if rest.is_empty() {
                return whole;
            }
            // Forced movement is the GM's, but what follows it is not.
            if take(
                &mut rest,
                pattern!(r"^(?:pushed|pulled|flung|thrown|knocked back) [^,]*? and "),
            )
            .is_some()
            {
                whole = false;
            } else if !(self.harm(&mut rest)
                || self.condition(&mut rest)
                || self.end(&mut rest)
                || self.hindrance(&mut rest))
            {
                return false;
            }
        }
        false
    }

    fn harm(&mut self, rest: &mut &str) -> bool {
        let mut after = *rest;
        take(&mut after, pattern!("^(?:takes?|taking|suffers?) "));
        if let Some(damage) = Damage::take(&mut after) {
            let each_turn =
                pattern!(r"^at the (start|end) of each of (its|their|the [\w' -]+?) turns");
            if let Some(found) = take(&mut after, each_turn) {
                let own =
                    pattern!("^(?:its|their|the target's|the creature's)$").is_match(&found[2]);
                let moment = match (own, &found[1]) {
                    (true, "start") => Moment::TurnStart,
                    (true, _) => Moment::TurnEnd,
                    (false, "start") => Moment::SourceTurnStart,
                    (false, _) => Moment::SourceTurnEnd,
                };
                let steps = vec![Step::Damage(damage.formula()).into()];
                self.chip.triggers.push(build!(Action { on: moment.into(), steps }));
            } else if !pattern!(
                r"^(?:if|when\w*|while|unless|at|each|every|for|per|after|instead|to)\b"
            )
            .is_match(after)
            {
                self.damage.extend(&damage.terms);
            } else {
                return false;
            }
            *rest = after;
            return !damage.has_choice;
        }
        let drained = pattern!(
            r"^(?:(?:have )?(?:its|the target's) hit point maximum (?:is )?(?:reduced|decreases) by an amount equal to"
            r" the (?:<type> )?damage(?: taken)?)"
        );
        let step = if take(rest, drained).is_some() {
            let modifiers = vec![Modifier::MaxHp("-dealt".parse().unwrap_or_default()).into()];
            let ends_on = Moment::LongRest.into();
            let lasts = Some(Span::UntilEnded);
            Step::Apply(
                build!(Effect { name: "Drained".into(), modifiers, lasts, ends_on, stacks: true })
                    .into(),
            )
        } else if take(rest, pattern!("^(?:drops?|reduced) to 0 hit points")).is_some() {
            Step::Do(Deed::Fell)
        } else if take(rest, pattern!("^dies?$")).is_some() {
            Step::Do(Deed::Kill)
        } else if let Some(found) = take(
            rest,
            pattern!(
                "^(?:gains?|suffers?|takes?) (a|<count>) (?:levels? of exhaustion|exhaustion levels?)"
            ),
        ) {
            Step::Exhaust(count(&found[1]).unwrap_or(1).min(6).cast_signed())
        } else {
            return false;
        };
        self.steps.push(step.into());
        true
    }

    fn condition(&mut self, rest: &mut &str) -> bool {
        let imposed = pattern!(
            r"^(?:(?:has|have) the |knocked |begins to turn to stone and is )?(<condition>)(?: conditions?)?\b"
            r"(?: by (?:it|webbing|the \w+))?(?: \(escape dc (\d+)\))?"
        );
        let Some(found) = take(rest, imposed) else { return false };
        match word(&found[1]) {
            // Prone outlasts whatever came with it.
            Some(Condition::Prone) => {
                self.steps.push(Step::Apply(Effect::imposing(Condition::Prone).into()).into())
            }
            Some(condition) if !self.chip.conditions.contains(&condition) => {
                self.chip.conditions.push(condition)
            }
            _ => {}
        }
        if let Some(dc) = found.get(2) {
            self.chip.escape = Some(Box::new(build!(Escape { dc: number(dc.as_str()) })));
        }
        true
    }

    fn end(&mut self, rest: &mut &str) -> bool {
        let turn =
            pattern!(r"^until the (start|end) of (its|their|the [\w' -]+?'s?) (?:next )?turn");
        if let Some(found) = take(rest, pattern!(r"^for (an?|<count>) (round|minute|hour|day)s?")) {
            let length = found[1].parse().unwrap_or(count(&found[1]).unwrap_or(1).into());
            self.chip.lasts = word(&found[2]).map(|unit| Span::Timed(length, unit));
        } else if let Some(found) = take(rest, turn) {
            let own = pattern!("^(?:its|their|the target's|the creature's)$").is_match(&found[2]);
            self.chip.until = Some(match (own, &found[1]) {
                (true, "start") => Boundary::TurnStart,
                (true, _) => Boundary::TurnEnd,
                (false, "start") => Boundary::SourceTurnStart,
                (false, _) => Boundary::SourceTurnEnd,
            });
        } else if take(rest, pattern!("^until (?:it|<victim>) finishes a long rest")).is_some() {
            self.chip.ends_on.insert(Moment::LongRest);
        } else {
            let same = pattern!(
                "^(?:until th(?:is|e) grapple ends|while <condition> in this way|for the same duration)"
            );
            return take(rest, same).is_some();
        }
        true
    }

    fn hindrance(&mut self, rest: &mut &str) -> bool {
        let rule = |rule: Rule| Modifier::Rule(rule.into()).into();
        let slanted = pattern!(
            r"^(?:has|have) disadvantage on((?:,? (?:and )?(?:all )?(?:<ability>(?:-based)? )?"
            r"(?:attack rolls|(?:ability )?checks|saving throws))+)($|,| for | until | while )"
        );
        let modifier = if take(rest, pattern!("^can(?:'t|not) regain hit points")).is_some() {
            rule(Rule::NoHealing)
        } else if take(rest, pattern!("^can(?:'t|not) (?:take|use) reactions")).is_some() {
            rule(Rule::NoReactions)
        } else if take(rest, pattern!("^(?:ha(?:s|ve) )?(?:its|the target's) speed (?:is )?halved")).is_some() {
            Modifier::SpeedPercent(50).into()
        } else if take(rest, pattern!("^(?:its|the target's) speed (?:is reduced to|becomes|is) 0")).is_some() {
            rule(Rule::SpeedZero)
        } else if let Some(found) = take(rest, pattern!(r"^(?:its|the target's) speed (?:is reduced|decreases) by (\d{1,3}) f(?:ee)?t\.?")) {
            Modifier::Speed(Formula::from(-number::<i32>(&found[1]).unwrap_or(0))).into()
        } else if take(rest, pattern!("^can (?:take|use) either an action or a bonus action(?: on its turn)?,? (?:but )?not both")).is_some() {
            rule(Rule::Slowed)
        } else if let Some(follow_up) = slanted.captures(rest).and_then(|found| found.get(1)) {
            *rest = rest[follow_up.end()..].trim_start();
            let each = pattern!("(?:<ability>(?:-based)? )?(?:attack rolls|checks|saving throws)");
            self.chip.modifiers.extend(each.find_iter(follow_up.as_str()).map(|it| disadvantage(it.as_str())));
            return true;
        } else {
            return false;
        };
        self.chip.modifiers.push(modifier);
        true
    }

    /// The steps of the outcome. Damage comes first, unless a save step has taken it.
    pub fn into_steps(self) -> Steps {
        let damage =
            (!self.damage.is_empty()).then(|| Step::Damage(self.damage.iter().copied().collect()));
        let has_chip = self.has_chip();
        let mut chip = self.chip;
        if chip.lasts.is_none() && chip.until.is_none() {
            chip.lasts = Some(Span::UntilEnded);
        }
        let chip = has_chip.then(|| Step::Apply(chip.into()));
        damage.into_iter().chain(chip).map(Guarded::from).chain(self.steps).collect()
    }
}

fn disadvantage(follow_up: &str) -> Guarded<Modifier> {
    let roll = match follow_up {
        _ if follow_up.ends_with("checks") => Roll::Check,
        _ if follow_up.ends_with("throws") => Roll::Save,
        _ => Roll::Attack,
    };
    let abilities: Set<Ability> = word_set(follow_up);
    let when =
        if abilities.is_empty() { When::default() } else { Clause::Ability(abilities).into() };
    Guarded { what: Modifier::Disadvantage(roll.into()), when }
}
