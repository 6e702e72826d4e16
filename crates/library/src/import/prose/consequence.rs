//! What befalls a target: `take 7 (2d6) fire damage and be stunned until the end of its next turn`.

use rollwright_rules::content::{
    Action, Bonus, Boundary, Clause, Deed, Effect, Escape, Guarded, Modifier, Moment, Roll, Step,
    Steps, Term, Traits, When,
};
use rollwright_rules::words::{Condition, Id, Span, Word};

use super::amount::{Damage, worth};
use super::sentence::take;
use super::{ending, modifiers};
use crate::import::pattern::{build, count, number, pattern, word, words};

/// Whom a text is about.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Subject {
    #[default]
    Target,
    /// "You", for a time.
    User,
    /// "You", for as long as a feature or an item is held.
    Holder,
}

/// The result of a hit, of a save or of a spell.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Consequence {
    subject: Subject,
    pub damage: Vec<Term>,
    /// What lasts, which later sentences can add to.
    pub chip: Effect,
    /// What lasts for another time than that.
    others: Vec<Effect>,
    /// Steps that come after the damage and the chips.
    pub steps: Steps,
    /// Whom all but the damage is for.
    only: When,
}

/// What a clause turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Read {
    Damage,
    /// A modifier, which any further word would narrow.
    Modifier,
    Other,
}

/// The words between two clauses.
struct Joint {
    is_and: bool,
    is_bare: bool,
    has_subject: bool,
    has_verb: bool,
}

impl Consequence {
    pub fn of(subject: Subject) -> Self {
        Self { subject, ..Self::default() }
    }

    pub fn has_chip(&self) -> bool {
        holds(&self.chip)
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.is_only_notes()
    }

    pub fn is_only_notes(&self) -> bool {
        let is_note = |step: &Guarded<Step>| matches!(step.what, Step::Note(_));
        self.damage.is_empty()
            && self.others.is_empty()
            && !self.has_chip()
            && self.steps.iter().all(is_note)
    }

    /// Reads clauses until one is unknown, and says whether it read them all. What the unknown
    /// words qualify is taken back.
    pub fn read(&mut self, mut rest: &str) -> bool {
        let is_held = self.subject == Subject::Holder;
        let mut after = rest;
        let mut end = ending::read(&mut after).filter(|_| !is_held && after.starts_with(','));
        if end.is_some() {
            rest = after;
        }
        // What lasts and has no end yet, and all that is sure to stand.
        let mut part = Effect::default();
        let mut sure = (self.clone(), part.clone());
        let (mut whole, mut last) = (true, None);
        // No real sentence has this many clauses.
        for _ in 0..20 {
            let joint = self.joint(&mut rest);
            if rest.is_empty() {
                break;
            }
            if let Some(end) = (!is_held).then(|| ending::read(&mut rest)).flatten() {
                whole &= self.close(std::mem::take(&mut part), end);
                last = last.map(|_| Read::Other);
                continue;
            }
            let sized = pattern!("^if <victim> is (?:an? )?(<size>) or smaller(?: creature)?");
            if let Some(found) =
                last.filter(|it| *it != Read::Damage).and_then(|_| take(&mut rest, sized))
            {
                self.only =
                    Clause::Other(Box::new(build!(Traits { size_at_most: word(&found[1]) })))
                        .into();
                if rest.starts_with("and ") {
                    break;
                }
                continue;
            }
            // Forced movement is the GM's, but what follows it is not.
            let moved = pattern!(
                r"^(?:pushed|pulled|flung|thrown|knocked back|drops? whatever) [^,]*? and "
            );
            if pattern!(r"^[^,]*\b(?:if|unless|or)\b").find(rest).is_none()
                && take(&mut rest, moved).is_some()
            {
                whole = false;
                continue;
            }
            let before = (self.clone(), part.clone());
            let Some(read) = self.clause(&mut rest, &mut part) else {
                if last.is_some_and(|last| self.is_qualified(last, &joint, rest)) {
                    (*self, part) = sure;
                } else if holds(&part) && end.is_none() && !is_held && !is_conditional(rest) {
                    end = ending::last(rest);
                }
                break;
            };
            if joint.has_subject || (!is_held && (joint.has_verb || last == Some(Read::Damage))) {
                sure = before;
            }
            last = Some(read);
        }
        match end {
            Some(end) => whole &= self.close(part, end),
            None => merge(&mut self.chip, part),
        }
        whole && rest.is_empty()
    }

    fn joint(&self, rest: &mut &str) -> Joint {
        let link = take(rest, pattern!("^([,;])? ?(and )?(then )?"));
        let has = |at| link.as_ref().is_some_and(|it| it.get(at).is_some());
        let subject = match self.subject {
            Subject::Target => pattern!("^(?:(?:ha(?:s|ve) )?<whose>|<victim>) "),
            _ => pattern!("^your? "),
        };
        let has_subject = take(rest, subject).is_some();
        let verb = pattern!(
            "^(?:(?:also|instantly|immediately|magically|then) )*((?:is|are|be|being|becomes?|becoming|falls?|falling|lands?) )?(?:(?:also|magically) )*"
        );
        let has_verb = take(rest, verb).is_some_and(|it| it.get(1).is_some());
        Joint {
            is_and: has(2) || has(3),
            is_bare: !(has(1) || has(2) || has(3)),
            has_subject,
            has_verb,
        }
    }

    /// Whether unknown words change what the clause before them means.
    fn is_qualified(&self, last: Read, joint: &Joint, rest: &str) -> bool {
        if joint.has_subject && !joint.is_bare {
            return false;
        }
        if self.subject == Subject::Holder {
            return !joint.is_and || is_conditional(rest) || rest.contains("until ");
        }
        // A chip with an unknown end is the GM's to end, and other damage is the GM's to swap in.
        let leaves =
            pattern!(r"^(?:(?:or )?until |for (?:the |an? |up |\d|<count> )|or (?:\d|half))");
        if joint.is_and || leaves.is_match(rest) {
            return false;
        }
        (last == Read::Modifier && joint.is_bare)
            || pattern!(r"^(?:or|at the|to|on|against|before)\b").is_match(rest)
            || is_conditional(rest.split(" and ").next().unwrap_or_default())
    }

    /// Gives an end to what has none yet, and says whether there was anything to end.
    fn close(&mut self, mut part: Effect, end: Effect) -> bool {
        if holds(&part) && self.has_chip() && end != Effect::default() {
            merge(&mut part, end);
            // A repeated save is against the longer of two.
            if self.chip.until.is_some() && part.lasts.is_some() {
                std::mem::swap(&mut self.chip, &mut part);
            }
            self.others.push(part);
        } else if holds(&part) || self.has_chip() {
            merge(&mut self.chip, part);
            merge(&mut self.chip, end);
        } else if self.steps.iter().any(|it| matches!(it.what, Step::TempHp(_))) {
            self.others.push(end);
        } else {
            return false;
        }
        true
    }

    fn clause(&mut self, rest: &mut &str, part: &mut Effect) -> Option<Read> {
        let is_held = self.subject == Subject::Holder;
        if !is_held {
            let read = self
                .harm(rest, part)
                .or_else(|| self.relief(rest, part))
                .or_else(|| self.condition(rest, part))
                .or_else(|| self.next_roll(rest));
            if read.is_some() {
                return read;
            }
        }
        part.modifiers.extend(modifiers::read(rest, is_held)?);
        Some(Read::Modifier)
    }

    fn harm(&mut self, rest: &mut &str, part: &mut Effect) -> Option<Read> {
        let mut after = *rest;
        take(&mut after, pattern!("^(?:takes?|taking|suffers?) "));
        if let Some(damage) = Damage::take(&mut after) {
            if damage.has_choice || after.starts_with("more from ") {
                return None;
            }
            take(&mut after, pattern!("^(?:immediately|from the (?:attack|spell))"));
            let mut steps = vec![Step::Damage(damage.formula()).into()];
            if let Some(moment) = ending::each_turn(&mut after) {
                part.triggers.push(build!(Action { on: moment.into(), steps }));
            } else if take(&mut after, pattern!("^at the end of <whose> next turn")).is_some() {
                steps.push(Step::Do(Deed::End).into());
                let triggers =
                    vec![build!(Action { on: Moment::TurnEnd | Moment::Expires, steps })];
                self.others.push(build!(Effect {
                    until: Some(Boundary::TurnEnd),
                    stacks: true,
                    triggers
                }));
            } else {
                self.damage.extend(&damage.terms);
            }
            *rest = after;
            return Some(Read::Damage);
        }
        let drained = pattern!(
            r"^hit point maximum (?:is )?(?:reduced|decreases) by an amount equal to the (?:(<type>) )?damage(?: taken| dealt)?"
        );
        let exhausted = pattern!(
            "^(?:gains?|suffers?|takes?) (a|<count>) (?:levels? of exhaustion|exhaustion levels?)"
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
        } else if take(rest, pattern!("^loses? concentration")).is_some() {
            Step::Do(Deed::BreakConcentration)
        } else {
            Step::Exhaust(count(&take(rest, exhausted)?[1]).unwrap_or(1).min(6).cast_signed())
        };
        self.steps.push(step.into());
        Some(Read::Other)
    }

    /// Healing, temporary hit points, and the end of conditions.
    fn relief(&mut self, rest: &mut &str, part: &mut Effect) -> Option<Read> {
        let fed = pattern!(
            r"^(?:you|the [\w' -]+?) regains? (?:a number of )?hit points equal to (half )?(?:the amount of |the )?(?:<type> )?damage (?:dealt|taken)$"
        );
        if let Some(found) = take(rest, fed) {
            let healed = if found.get(1).is_some() { "dealt / 2" } else { "dealt" };
            self.steps.push(Step::ToSelf(vec![Step::Heal(healed.parse().ok()?).into()]).into());
            return Some(Read::Other);
        }
        let cured = pattern!(
            "^(?:(?:no longer|ceases? to be) (<conditions>)|cured of the (<conditions>) conditions?)"
        );
        if let Some(found) = take(rest, cured) {
            let names = words::<Condition>(&found[0]).map(|it| Id::new(it.key())).collect();
            self.steps.push(Step::Remove(names).into());
            return Some(Read::Other);
        }
        let mut after = *rest;
        let verb = take(&mut after, pattern!("^(?:each )?(regain|gain)s? (?:a number of )?"))?;
        let first = take(&mut after, pattern!("^(temporary )?hit points equal to "));
        let amount = worth(&mut after)?;
        let points = first.or_else(|| take(&mut after, pattern!("^(temporary )?hit points?")))?;
        let step = match (&verb[1], points.get(1)) {
            ("regain", None) => Step::Heal(amount),
            ("gain", Some(_)) => Step::TempHp(amount),
            _ => return None,
        };
        match ending::each_turn(&mut after) {
            Some(moment) => {
                part.triggers.push(build!(Action { on: moment.into(), steps: vec![step.into()] }))
            }
            None => self.steps.push(step.into()),
        }
        *rest = after;
        Some(Read::Other)
    }

    fn condition(&mut self, rest: &mut &str, part: &mut Effect) -> Option<Read> {
        let imposed = pattern!(
            r"^(?:(?:has|have|gains?) the |knocked |begins to turn to stone and is )?(<condition>)(?: conditions?)?\b"
            r"(?: (?:by|of) (?:it|you|webbing|the \w+)\b)?(?: \(escape dc (\d+)\))?"
        );
        let found = take(rest, imposed)?;
        match word(&found[1])? {
            // Prone outlasts whatever came with it.
            Condition::Prone => {
                self.steps.push(Step::Apply(Effect::imposing(Condition::Prone).into()).into())
            }
            condition => merge(part, Effect::imposing(condition)),
        }
        if let Some(dc) = found.get(2) {
            let escape = Some(Box::new(build!(Escape { dc: number(dc.as_str()) })));
            self.close(std::mem::take(part), build!(Effect { escape }));
        }
        Some(Read::Other)
    }

    /// `has disadvantage on the next attack roll it makes before the end of its next turn`.
    fn next_roll(&mut self, rest: &mut &str) -> Option<Read> {
        let own = pattern!(
            r"^(?:(?:has|have|gains?) (advantage|disadvantage) on|(?:must )?(add|subtract)s? (\d+d\d+) (?:to|from)) (?:the|its|your) next"
            r" (attack roll|saving throw|ability check)(?: (?:that )?(?:it makes|you make))?"
        );
        let mut after = *rest;
        let (modifier, mut chip) = if let Some(found) = take(&mut after, own) {
            let to = match &found[4] {
                "attack roll" => Roll::Attack.into(),
                "saving throw" => Roll::Save.into(),
                _ => Roll::Check.into(),
            };
            let modifier = match found.get(1).or(found.get(2))?.as_str() {
                "advantage" => Modifier::Advantage(to),
                "disadvantage" => Modifier::Disadvantage(to),
                "add" => Modifier::Bonus(build!(Bonus { to, amount: found[3].parse().ok()? })),
                _ => Modifier::Bonus(build!(Bonus {
                    to,
                    amount: format!("-{}", &found[3]).parse().ok()?
                })),
            };
            (modifier, ending::read(&mut after).unwrap_or_default())
        } else {
            take(
                &mut after,
                pattern!("^the next attack roll (?:made )?against (?:<victim>|this target) "),
            )?;
            let end = ending::read(&mut after).unwrap_or_default();
            take(&mut after, pattern!("^has advantage"))?;
            (Modifier::Advantage(Roll::Attacked.into()), end)
        };
        (chip.modifiers, chip.once) = (vec![modifier.into()], true);
        self.others.push(chip);
        *rest = after;
        Some(Read::Modifier)
    }

    /// The steps of the outcome. Damage comes first, unless a save step has taken it.
    pub fn into_steps(self) -> Steps {
        let damage =
            (!self.damage.is_empty()).then(|| Step::Damage(self.damage.iter().copied().collect()));
        let apply = |mut chip: Effect| {
            if chip.lasts.is_none() && chip.until.is_none() {
                chip.lasts = Some(Span::UntilEnded);
            }
            Step::Apply(chip.into()).into()
        };
        let chips = Some(self.chip).filter(holds).into_iter().chain(self.others).map(apply);
        let others = guarded(chips.chain(self.steps).collect(), &self.only);
        damage.into_iter().map(Guarded::from).chain(others).collect()
    }
}

/// The steps under one more guard.
pub(super) fn guarded(steps: Steps, when: &When) -> Steps {
    let guard = |step: Guarded<Step>| match step.when.is_empty() {
        _ if when.is_empty() => step,
        true => Guarded { when: when.clone(), ..step },
        false => Guarded { when: when.clone(), what: Step::Steps(vec![step]) },
    };
    steps.into_iter().map(guard).collect()
}

fn is_conditional(text: &str) -> bool {
    pattern!(r"\b(?:if|unless|when\w*|while|instead|only|except|each|every|per|after|as long as|provided|negates?)\b|\(dc \d")
        .is_match(text)
}

fn holds(chip: &Effect) -> bool {
    !(chip.conditions.is_empty() && chip.modifiers.is_empty() && chip.triggers.is_empty())
}

fn merge(chip: &mut Effect, more: Effect) {
    for condition in more.conditions {
        chip.conditions.extend((!chip.conditions.contains(&condition)).then_some(condition));
    }
    chip.modifiers.extend(more.modifiers);
    chip.triggers.extend(more.triggers);
    chip.ends_on |= more.ends_on;
    chip.repeat_save |= more.repeat_save;
    (chip.lasts, chip.until) = (more.lasts.or(chip.lasts), more.until.or(chip.until));
    chip.escape = more.escape.or(chip.escape.take());
}
