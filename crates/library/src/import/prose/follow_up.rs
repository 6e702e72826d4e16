//! The sentences after a hit or around a saving throw: who is spared, what a failure does, and
//! how it ends.

use rollwright_rules::content::{
    Action, Ask, Clause, Effect, Escape, Guarded, Moment, SaveStep, Step, Steps, When,
};
use rollwright_rules::words::{Check, Id, Name, Span, Unit};

use super::consequence::{Consequence, guarded};
use super::save_wording::{SaveWording, guard};
use super::sentence::{Sentence, defers, take};
use crate::import::pattern::{build, capture, clip, number, pattern, word};

/// A save that is being read.
#[derive(Default)]
struct Save {
    step: SaveStep,
    when: When,
    /// A condition for it that only the GM can judge.
    question: Option<String>,
    fail: Consequence,
    success: Consequence,
    /// Whether the text has come to a repeated or a second save, whose results are not this one's.
    is_over: bool,
    has_second: bool,
    /// The sentence that halves its damage, as a note in case no damage is read.
    halving: Option<Guarded<Step>>,
}

/// What the sentences so far have said.
#[derive(Default)]
pub(super) struct FollowUp {
    name: Name,
    on_hit: bool,
    /// Whether whoever acts has a DC for a save that names none.
    has_dc: bool,
    /// What happens with no save, and to whom.
    hit: Consequence,
    when: When,
    save: Option<Save>,
    /// Whether a target that resists is safe from the action for a day.
    inures: bool,
    /// Whether an unread sentence has turned to another case, which the next ones may be about.
    is_astray: bool,
    /// The notes that hang on no outcome.
    pub notes: Steps,
}

impl FollowUp {
    pub fn after_hit(name: &Name) -> Self {
        Self { on_hit: true, ..Self::of_save(name) }
    }

    pub fn of_save(name: &Name) -> Self {
        Self { name: name.clone(), ..Self::default() }
    }

    pub fn with_dc(self, has_dc: bool) -> Self {
        Self { has_dc, ..self }
    }

    /// Reads a sentence, or keeps it as a note and says so.
    pub fn sentence(&mut self, sentence: &Sentence) -> bool {
        let text = sentence.lower.as_str();
        if text.is_empty() {
            return false;
        }
        let had_save = self.save.is_some();
        let read = self
            .call(text)
            .or_else(|| self.result(text))
            .or_else(|| self.way_out(text))
            .or_else(|| self.meanwhile(text))
            .or_else(|| self.rider(text));
        if let Some(save) = self.save.as_mut().filter(|it| it.step.half) {
            save.halving.get_or_insert_with(|| sentence.note());
        }
        if read == Some(true) {
            return false;
        }
        let of_success = pattern!("^(?:on a success|success:)").is_match(text);
        let of_failure = pattern!(r"target|creature|^failure|on a fail|must succeed")
            .is_match(text)
            && !pattern!(
                r"^failure or success|automatically|advantage on (?:the|this|its) <save>|no effect"
            )
            .is_match(text)
            && (!text.contains("succe") || text.contains("must succeed"));
        let notes = match &mut self.save {
            Some(save) if !save.is_over && of_success => &mut save.success.steps,
            Some(save) if of_failure || save.is_over => &mut save.fail.steps,
            _ => &mut self.notes,
        };
        notes.push(sentence.note());
        self.is_astray |= read.is_none() && defers(text);
        let calls = pattern!(
            r"\b(?:makes?|succeeds? on|repeats?|rolls?|attempts?) (?:an?|another) [a-z0-9 ]*<save>"
        );
        if let Some(save) = self.save.as_mut().filter(|_| had_save) {
            save.has_second |= calls.is_match(text);
            save.is_over |= save.has_second;
        }
        true
    }

    /// The outcome that "the target" of a later sentence has suffered.
    fn latest(&mut self) -> &mut Consequence {
        self.save.as_mut().map_or(&mut self.hit, |save| &mut save.fail)
    }

    // Each of these five gives `None` for a sentence of another kind, and otherwise says whether
    // it read the sentence to its end.

    fn call(&mut self, text: &str) -> Option<bool> {
        let call = SaveWording::find_with(text, self.has_dc).filter(|_| self.save.is_none())?;
        let mut save = Save { step: call.save, ..Save::default() };
        let (mut whole, mut before) = (!call.has_remark, call.before);
        take(&mut before, pattern!("^(?:and,?|in addition,|additionally,|then,?) "));
        if self.on_hit {
            save.when = guard(&mut before).unwrap_or_default();
        }
        let first =
            capture(pattern!("^(.*?),? and(?: then)?(?: <victim>)?(?: then| also)?$"), before);
        if let Some(found) = take(&mut before, pattern!("^if ([^,]*), <victim>$")) {
            save.question = Some(clip(&format!("Is it so that {}?", &found[1])));
        } else if !self.on_hit {
            // The words before the verb say who is aimed at, which the caller reads.
            let verb = pattern!(
                r"\b((?:takes?|suffers?) \d.*|(?:is|are|becomes?) (?:knocked |pushed|pulled|<condition>).*)"
            );
            whole &= first.and_then(|it| capture(verb, it)).is_none_or(|it| self.hit.read(it));
        } else if self.is_astray || first.is_some_and(|it| it.starts_with("if ")) {
            return None;
        } else if let Some(first) = first {
            if self.hit.is_empty() {
                self.when = save.when.clone();
            }
            whole &= self.hit.read(first);
        } else if !pattern!("^(?:<victim>)?(?: then| also)?$").is_match(before) {
            return None;
        }
        let mut after = call.after;
        if let Some(found) = take(&mut after, pattern!("^(?:with|at) (dis)?advantage(?:, | or |$)"))
        {
            let slant = if found.get(1).is_some() {
                &mut save.step.disadvantage
            } else {
                &mut save.step.advantage
            };
            *slant = Some(When::default());
        }
        save.step.half = halved(&mut after);
        failed(&mut after);
        // The newer layout names the targets after the DC.
        if !pattern!("^<ability> saving throw:").is_match(text) {
            take(&mut after, pattern!("^(?:or(?: else)?|and) "));
            whole &= save.fail.read(after);
        }
        self.save = Some(save);
        Some(whole)
    }

    fn result(&mut self, mut text: &str) -> Option<bool> {
        let save = self.save.as_mut()?;
        let badly = pattern!(
            r"^(?:if (?:the <save> fails|<victim> fails (?:the|this) <save>)|failure) by (\d+) or more[,:]"
        );
        if let Some(found) = take(&mut text, badly) {
            let mut worse = Consequence::default();
            let whole = worse.read(text);
            if worse.chip.lasts.is_none() && worse.chip.until.is_none() {
                (worse.chip.lasts, worse.chip.until) = (save.fail.chip.lasts, save.fail.chip.until);
            }
            let when = When::from(Clause::FailedBy(number(&found[1])?));
            save.fail.steps.extend(guarded(worse.into_steps(), &when));
            return Some(whole);
        }
        if save.is_over {
            let half =
                pattern!("^on a successful <save>, <victim> takes half as much damage(?: only)?$");
            return (!save.has_second && half.is_match(text))
                .then(|| save.step.half = true)
                .map(|()| true);
        }
        let failure = pattern!(
            "^(?:on a fail(?:ed <save>|ure)?[,:]|(?:first )?failure:|if (?:<victim> fails?(?: (?:the|this|its) <save>)?|the <save> fails),"
            "|(?:a|each|any) (?:creature|target) that fails(?: (?:the|this|its) <save>)? )"
        );
        let mut said = text;
        let is_halved = halved(&mut said);
        if take(&mut said, failure).is_some() | failed(&mut said) {
            // After a turn to another case, a second failure is that case's.
            let has_damage = !save.fail.damage.is_empty() && pattern!("<damage>").is_match(said);
            if has_damage || (self.is_astray && !save.fail.is_only_notes()) {
                return None;
            }
            save.step.half |= is_halved;
            // What the creature itself does on a failure comes first, and is the GM's.
            let own = take(&mut said, pattern!(r"^the [\w' -]+ (?:enters|moves) [^,]*, and "));
            return Some(save.fail.read(said) && own.is_none());
        }
        if is_halved && pattern!("^(?:<victim>)?$").is_match(said) {
            save.step.half = true;
            return Some(true);
        }
        let success = pattern!(
            "^(?:on a success(?:ful (?:<save>|one))?[,:]|success:|if the <save> (?:is successful|succeeds),"
            "|if <victim> succeeds?(?: on (?:the|this|its) <save>)?,|(?:a|each|any) (?:creature|target) that succeeds(?: on (?:the|this|its) <save>)? )"
        );
        if text.contains(" immune to ") {
            return None;
        }
        take(&mut text, success)?;
        let half = pattern!(
            r"^(?:<victim> )?(?:takes? )?(?:only )?half (?:the |as much |that |of (?:the|that) )?(?:initial |<type> )?damage(?: only)?"
        );
        save.step.half |= take(&mut text, half).is_some();
        let spared = pattern!(
            r"^,? ?(?:and |but )?(?:(?:<victim> |<whose> \w+ )?(?:(?:isn't|is not|aren't|are not|is neither) (?:knocked )?\w+(?:,? (?:n?or )?(?:knocked |pushed |<condition>)\w*)*"
            r"|(?:is|are) unaffected|(?:suffers?|takes?) no (?:other |additional |further )?(?:effects?|damage))|the spell (?:ends|has no effect)|nothing happens)$"
        );
        Some(text.is_empty() || spared.is_match(text) || save.success.read(text))
    }

    /// A repeated save, a check to break free, or a day's immunity.
    fn way_out(&mut self, text: &str) -> Option<bool> {
        let inured = pattern!(
            "(?:is successful|succeeds|success).* immune to .* for (?:the next )?24 hours$"
        );
        if self.save.is_some() && inured.is_match(text) {
            self.inures = !self.on_hit;
            return Some(self.inures && !pattern!(r"\b(?:all|any|half)\b").is_match(text));
        }
        let again = pattern!(
            r"repeats? (?:the|this|that|its) <save>|makes? (?:another|a new) (?:(<ability>) )?<save>"
        );
        if let Some((save, found)) = self.save.as_mut().zip(again.captures(text)) {
            let is_same =
                found.get(1).is_none_or(|it| word(it.as_str()) == Some(save.step.ability));
            let was_over = std::mem::replace(&mut save.is_over, true);
            if was_over || !is_same || !save.fail.has_chip() {
                return Some(false);
            }
            let known = pattern!(
                r"(?:at the (start|end) of|on) each of (?:<whose>|the) (?:subsequent )?turns|((?:whenever|each time) (?:it|<victim>) takes damage)"
                r"|ending the [a-z ]*?(?:on a success(?:ful (?:one|<save>))?|with a successful save)|<condition> (?:by this \w+|in this way)"
            );
            let mut moments = Vec::new();
            for found in known.captures_iter(text) {
                moments.extend(match (found.get(1).map(|it| it.as_str()), found.get(2)) {
                    (Some("start"), _) => Some(Moment::TurnStart),
                    (_, Some(_)) => Some(Moment::Damaged),
                    _ => found[0].ends_with("turns").then_some(Moment::TurnEnd),
                });
            }
            let left = again.replace(&known.replace_all(text, ""), "").into_owned();
            // A save that is repeated only in some case is the GM's to call for.
            if pattern!(r"^(?:if|when|unless)\b|action")
                .is_match(left.trim_start_matches([',', ' ']))
            {
                return Some(false);
            }
            save.fail.chip.repeat_save.extend(moments.iter().copied());
            let plain = pattern!(
                r"^(?:[, ]|<victim>\b|an affected (?:target|creature)|can\b|and\b|or\b)*$"
            );
            return Some(!moments.is_empty() && plain.is_match(&left));
        }
        let repeats = self.save.as_ref().is_some_and(|it| !it.fail.chip.repeat_save.is_empty());
        let latest = self.latest();
        let freed = pattern!(
            r"^(?:on a success(?:ful (?:<save>|check))?|if (?:it|<victim>) succeeds),? (?:the (?:spell|effect|condition) ends"
            r"(?: (?:on|for) (?:<victim>|itself))?|it (?:frees itself|escapes|is freed))$"
        );
        if freed.is_match(text) {
            return Some(repeats || latest.chip.escape.is_some());
        }
        let check = pattern!(
            r"action.*? (?:dc (\d+) )?(<ability>)(?: \(([a-z ]+)\))?(?: or (<ability>)(?: \(([a-z ]+)\))?)? check( against your spell save dc)?"
        );
        let found = check.captures(text).filter(|it| it.get(1).or(it.get(6)).is_some())?;
        if !latest.has_chip() || latest.chip.escape.is_some() {
            return None;
        }
        let group = |at| found.get(at).map(|it| it.as_str());
        let with = [(2, 3), (4, 5)].into_iter().filter_map(|(ability, skill)| {
            group(skill)
                .and_then(word)
                .map(Check::Skill)
                .or(word(group(ability)?).map(Check::Ability))
        });
        let escape = build!(Escape { dc: group(1).and_then(number), with: with.collect() });
        latest.chip.escape = Some(Box::new(escape));
        let plain = pattern!(
            r"^(?:as an action, <victim> can|<victim> can (?:use|take) (?:its|an) action to) make [^,]* check(?: against your spell save dc)?"
            r"(?:, (?:bursting|breaking|freeing|escaping|ending) [a-z ]* on a success)?$"
        );
        Some(plain.is_match(text))
    }

    /// How long the chip lasts, and what else it does in that time.
    fn meanwhile(&mut self, mut text: &str) -> Option<bool> {
        let is_astray = self.is_astray;
        let latest = self.latest();
        if !latest.has_chip() {
            return None;
        }
        let lasts =
            pattern!("^(?:th(?:is|ese|e) (?:effects?|condition)|the (?:poison|curse)) lasts? ");
        if !is_astray && take(&mut text, lasts).is_some() {
            return Some(latest.read(text));
        }
        if pattern!("(?:ends|wakes)[a-z ]* if <victim> takes (?:any )?damage").is_match(text) {
            // After "fails by 5 or more" it is the worse chip that ends, which the note covers.
            let is_plain = latest.steps.is_empty();
            latest.chip.ends_on.extend(is_plain.then_some(Moment::Damaged));
            return Some(is_plain && text.ends_with("damage") && !text.contains(" or "));
        }
        let meanwhile = pattern!(
            "^(?:in addition|until th(?:is|e) (?:grapple|poison|effect|curse) ends|while (<condition>)(?: in this way| by this \\w+)?),"
        );
        let found = take(&mut text, meanwhile)?;
        let holds = match found.get(1).and_then(|it| word(it.as_str())) {
            Some(condition) => latest.chip.conditions.contains(&condition),
            None => !is_astray,
        };
        holds.then(|| latest.read(text))
    }

    fn rider(&mut self, mut text: &str) -> Option<bool> {
        if self.save.is_some() || !self.notes.is_empty() {
            return None;
        }
        take(&mut text, pattern!("^(?:and,?|in addition,|additionally,) "));
        let when = guard(&mut text).unwrap_or_default();
        let is_of_target = pattern!(
            r"^(?:<victim> |<whose> |(?:is|has|can't|becomes) |the next attack|you regain |the [\w' -]+ regains hit points equal)"
        );
        if !is_of_target.is_match(text) || !(self.hit.is_empty() || when.is_empty()) {
            return None;
        }
        if self.hit.is_empty() {
            self.when = when;
        }
        Some(self.hit.read(text))
    }

    /// The steps, with a guard on `action` if a day's immunity needs one.
    pub fn finish(mut self, action: &mut Action) -> Steps {
        // Damage that comes before the save is what a success halves, if a failure has none.
        if let Some(save) = self
            .save
            .as_mut()
            .filter(|it| !self.on_hit && it.step.half && it.fail.damage.is_empty())
        {
            save.fail.damage = std::mem::take(&mut self.hit.damage);
        }
        let mut steps = guarded(self.hit.into_steps(), &self.when);
        if let Some(Save { mut step, when, question, mut fail, success, halving, .. }) = self.save {
            step.success = success.into_steps();
            if self.inures {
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
            if step.damage.is_empty() {
                step.half = false;
                let is_new =
                    |it: &Guarded<Step>| !fail.steps.contains(it) && !self.notes.contains(it);
                let unused = halving.filter(is_new);
                self.notes.extend(unused);
            }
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
    let failure = pattern!(r",? on (?:a )?fail(?:ed <save>|ure)?$");
    failure.find(text).map(|found| *text = &text[..found.start()]).is_some()
}
