//! The sentences after a hit or around a saving throw: who is spared, what a failure does, and
//! how it ends.

use rollwright_rules::content::{
    Action, Ask, Clause, Effect, Escape, Guarded, Moment, SaveStep, Step, Steps, Traits, When,
};
use rollwright_rules::words::{Check, Id, Name, Span, Unit};

use super::consequence::Consequence;
use super::save_wording::{SaveWording, guard};
use super::sentence::{Sentence, note, take};
use crate::import::pattern::{build, capture, clip, number, pattern, word};

/// A save that is being read.
struct Save {
    step: SaveStep,
    when: When,
    /// A condition for it that only the GM can judge.
    question: Option<String>,
    fail: Consequence,
    /// Whether the text has come to a repeated save, whose results are not this one's.
    repeated: bool,
}

/// What the sentences so far have said.
pub(super) struct FollowUp {
    name: Name,
    on_hit: bool,
    /// What a hit does with no save, and to whom.
    hit: Consequence,
    when: When,
    save: Option<Save>,
    /// Whether a target that resists is safe from the action for a day.
    inures: bool,
    notes: Steps,
}

impl FollowUp {
    pub fn after_hit(name: &Name) -> Self {
        let (hit, when) = Default::default();
        Self {
            name: name.clone(),
            on_hit: true,
            hit,
            when,
            save: None,
            inures: false,
            notes: Vec::new(),
        }
    }

    pub fn of_save(name: &Name) -> Self {
        Self { on_hit: false, ..Self::after_hit(name) }
    }

    /// Reads a sentence, or keeps it as a note and says so.
    pub fn sentence(&mut self, sentence: &Sentence) -> bool {
        let text = sentence.lower.as_str();
        let whole = text.is_empty()
            || self
                .call(text)
                .or_else(|| self.result(text))
                .or_else(|| self.ending(text))
                .or_else(|| self.rider(text))
                == Some(true);
        if !whole {
            let of_target = pattern!(r"target|creature|^failure|^on a fail").is_match(text);
            let always = pattern!("^failure or success").is_match(text);
            let notes = match &mut self.save {
                Some(save)
                    if !save.repeated && pattern!("^(?:on a success|success:)").is_match(text) =>
                {
                    &mut save.step.success
                }
                Some(save) if of_target && !always && !text.contains("succe") => {
                    &mut save.fail.steps
                }
                Some(save) if save.repeated || text.contains("must succeed") => {
                    &mut save.fail.steps
                }
                _ => &mut self.notes,
            };
            notes.push(note(&sentence.written));
        }
        !whole
    }

    /// The outcome that "the target" of a later sentence has suffered.
    fn latest(&mut self) -> &mut Consequence {
        self.save.as_mut().map_or(&mut self.hit, |save| &mut save.fail)
    }

    // Each of these four gives `None` for a sentence of another kind, and otherwise says whether
    // it read the sentence to its end.

    fn call(&mut self, text: &str) -> Option<bool> {
        let call = SaveWording::find(text).filter(|_| self.save.is_none())?;
        let mut save = Save {
            step: call.save,
            when: When::default(),
            question: None,
            fail: Consequence::default(),
            repeated: false,
        };
        let mut whole = !call.has_choice;
        if self.on_hit {
            let mut before = call.before;
            take(&mut before, pattern!("^(?:and|in addition,) "));
            save.when = guard(&mut before).unwrap_or_default();
            if let Some(found) = take(&mut before, pattern!("^if ([^,]*), <victim>$")) {
                save.question = Some(clip(&format!("Is it so that {}?", &found[1])));
            } else if let Some(first) = capture(pattern!("^(.*?)(?:,? and)(?: <victim>)?$"), before)
            {
                whole &= self.hit.read(first);
            } else if !pattern!("^(?:<victim>)?$").is_match(before) {
                return None;
            }
        }
        let mut after = call.after;
        save.step.half = halved(&mut after);
        failed(&mut after);
        // The newer layout names the targets after the DC.
        if !pattern!("^<ability> saving throw:").is_match(text) {
            take(&mut after, pattern!("^or "));
            whole &= save.fail.read(after);
        }
        self.save = Some(save);
        Some(whole)
    }

    fn result(&mut self, mut text: &str) -> Option<bool> {
        let save = self.save.as_mut()?;
        let badly = pattern!(
            r"^(?:if (?:the <save> fails|<victim> fails the <save>)|failure) by (\d+) or more[,:]"
        );
        if let Some(found) = take(&mut text, badly) {
            let mut worse = Consequence::default();
            (worse.chip.lasts, worse.chip.until) = (save.fail.chip.lasts, save.fail.chip.until);
            let whole = worse.read(text);
            let when = When::from(Clause::FailedBy(number(&found[1])?));
            save.fail.steps.extend(
                worse.into_steps().into_iter().map(|step| Guarded { when: when.clone(), ..step }),
            );
            return Some(whole);
        }
        if save.repeated {
            return None;
        }
        let failure = pattern!(
            "^(?:on a fail(?:ed <save>|ure)?,|(?:first )?failure:|if (?:it fails|the <save> fails),)"
        );
        let mut said = text;
        let is_halved = halved(&mut said);
        if take(&mut said, failure).is_some() | failed(&mut said) {
            save.step.half |= is_halved;
            // What the creature itself does on a failure comes first, and is the GM's.
            let own = take(&mut said, pattern!(r"^the [\w' -]+ (?:enters|moves) [^,]*, and "));
            return Some(save.fail.read(said) && own.is_none());
        }
        if is_halved && pattern!("^(?:<victim>)?$").is_match(said) {
            save.step.half = true;
            return Some(true);
        }
        take(
            &mut text,
            pattern!(
                "^(?:on a success(?:ful (?:<save>|one))?,|success:|if the <save> is successful,)"
            ),
        )?;
        let half = pattern!(
            r"^(?:<victim> takes? )?(?:only )?half (?:the |as much |that )?(?:<type> )?damage(?: only)?"
            r"(?:,? (?:and |but )?(?:isn't|is not) (?:knocked )?\w+(?: or (?:knocked )?\w+)?)?"
        );
        save.step.half |= take(&mut text, half).is_some();
        Some(text.is_empty())
    }

    fn ending(&mut self, mut text: &str) -> Option<bool> {
        if self.save.is_some()
            && pattern!(
                "(?:is successful|succeeds|success).* immune to .* for (?:the next )?24 hours$"
            )
            .is_match(text)
        {
            self.inures = true;
            return Some(true);
        }
        if let Some(save) =
            self.save.as_mut().filter(|_| pattern!("repeats? the <save>").is_match(text))
        {
            save.repeated = true;
            let at_end =
                pattern!("repeats? the <save> (?:at the end of|on) each of (?:its|their) turns")
                    .is_match(text);
            let on_damage = pattern!("(?:whenever|each time) [a-z ]*takes damage").is_match(text);
            save.fail.chip.repeat_save.extend(at_end.then_some(Moment::TurnEnd));
            save.fail.chip.repeat_save.extend(on_damage.then_some(Moment::Damaged));
            let plain = pattern!(
                "^<victim> (?:can )?repeats? [a-z ]*turns,? ending the [a-z ]* (?:on a success|with a successful save)$"
            );
            return Some(at_end && plain.is_match(text) && save.fail.has_chip());
        }
        let latest = self.latest();
        if !latest.has_chip() {
            return None;
        }
        if let Some(found) =
            pattern!(r"action.* dc (\d+) (<ability>)(?: \(([a-z ]+)\))? check").captures(text)
        {
            let with = found
                .get(3)
                .and_then(|it| word(it.as_str()))
                .map(Check::Skill)
                .or(word(&found[2]).map(Check::Ability));
            let escape = build!(Escape { dc: number(&found[1]), with: with.into_iter().collect() });
            latest.chip.escape.get_or_insert(Box::new(escape));
            return Some(text.starts_with("as an action"));
        }
        if take(&mut text, pattern!("^(?:th(?:is|ese|e) effects?|the (?:poison|curse)) lasts? "))
            .is_some()
        {
            return Some(latest.read(text));
        }
        if pattern!("(?:ends|wakes)[a-z ]* if <victim> takes damage").is_match(text) {
            // After "fails by 5 or more" it is the worse chip that ends, which the note covers.
            latest.chip.ends_on.extend(latest.steps.is_empty().then_some(Moment::Damaged));
            return Some(false);
        }
        let meanwhile = pattern!(
            "^(?:in addition|until th(?:is|e) (?:grapple|poison|effect|curse) ends|while <condition>(?: in this way)?),"
        );
        take(&mut text, meanwhile).map(|_| latest.read(text))
    }

    fn rider(&mut self, mut text: &str) -> Option<bool> {
        if self.save.is_some() || !self.notes.is_empty() {
            return None;
        }
        take(&mut text, pattern!("^(?:and|in addition,) "));
        let when = guard(&mut text).unwrap_or_default();
        if self.hit.is_empty() {
            self.when = when;
        } else if !when.is_empty() {
            return None;
        }
        // "The target is grappled if it is Large or smaller."
        if let Some(size) = capture(pattern!(r"\) if it is (?:an? )?(<size>) or smaller"), text) {
            self.when = Clause::Other(Box::new(build!(Traits { size_at_most: word(size) }))).into();
        }
        pattern!("^(?:<victim>|its) |^the target's ").is_match(text).then(|| {
            let whole = self.hit.read(text);
            if !whole && text.ends_with("restrained until this grapple ends") && self.hit.has_chip()
            {
                self.hit.read("restrained");
            }
            whole
        })
    }

    /// The steps, with a guard on `action` if a day's immunity needs one.
    pub fn finish(self, action: &mut Action) -> Steps {
        let guarded = |step| Guarded { when: self.when.clone(), ..step };
        let mut steps: Steps = self.hit.into_steps().into_iter().map(guarded).collect();
        if let Some(Save { mut step, when, question, mut fail, .. }) = self.save {
            if self.inures && !self.on_hit {
                let name = Name::from(format!("Immune to {}", self.name));
                action.affects.get_or_insert_default().lacks_mine = vec![Id::new(&name)];
                let lasts = Some(Span::Timed(24, Unit::Hour));
                let inure = Guarded::from(Step::Apply(build!(Effect { name, lasts }).into()));
                if fail.has_chip() {
                    fail.chip.triggers.push(build!(Action {
                        on: Moment::Ends.into(),
                        steps: vec![inure.clone()]
                    }));
                }
                step.success.push(inure);
            }
            step.damage = fail.damage.drain(..).collect();
            step.half &= !step.damage.is_empty();
            step.fail = fail.into_steps();
            let mut what = Step::Save(Box::new(step));
            if let Some(question) = question {
                what = Step::Ask(Box::new(build!(Ask { question, yes: vec![what.into()] })));
            }
            steps.push(Guarded { what, when });
        }
        steps.extend(self.notes);
        steps
    }
}

/// Takes `or half as much damage on a successful one` off the end.
fn halved(text: &mut &str) -> bool {
    let half = pattern!(
        r"[,;]? ?(?:or |and )?\(?(?:takes? |taking )?(?:only )?half(?: as much| that| the| of that)?(?: <type>)?(?: damage)?"
        r" (?:on a success(?:ful (?:one|<save>))?|if (?:it|they) succeeds?|if successful)\)?$"
    );
    half.find(text).map(|found| *text = &text[..found.start()]).is_some()
}

/// Takes `on a failed save` off the end.
fn failed(text: &mut &str) -> bool {
    let failure = pattern!(r",? on a fail(?:ed <save>|ure)?$");
    failure.find(text).map(|found| *text = &text[..found.start()]).is_some()
}
