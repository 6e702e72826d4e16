//! Traits: those with numbers of their own are read, and the rest are the library's by name.

use rollwright_rules::content::{
    Action, Boundary, Clause, Deed, Due, Effect, EffectRef, Guarded, Modifier, Moment, Rule,
    Shelves, Step, Steps, Tag, Targets, Traits, When,
};
use rollwright_rules::words::{DamageType, Id, Name, Set};

use super::amount::{Damage, amount, maybe_typed};
use super::consequence::{Consequence, Subject};
use super::follow_up::FollowUp;
use super::heading::Heading;
use super::sentence::{
    Sentence, defers, ends_clause, flat, is_flavor, note, rule_notes, sentences, take,
};
use super::{multiattack, save, shared_trait};
use crate::import::pattern::{build, capture, clip, number, pattern, word_set, words};

/// Reads one trait. `attacks` are the names of the creature's attacks.
pub(in crate::import) fn read(
    heading: &Heading,
    text: &str,
    attacks: &[Name],
    shelves: Shelves<'_>,
) -> EffectRef {
    let text = flat(text);
    let sentences = sentences(&text);
    let mut effect = build!(Effect { name: heading.name.clone() });
    let mut notes = match shared_trait::find(heading, &sentences, shelves) {
        Some((shared, notes)) => {
            effect = shared;
            notes
        }
        None => own(heading, &text, &sentences, attacks, &mut effect),
    };
    let is_manual = effect == build!(Effect { name: heading.name.clone() }) && !notes.is_empty();
    if is_manual {
        notes = vec![note(&text)];
    } else if !text.is_empty() {
        effect.summary = clip(&text);
    }
    let is_counted = effect.triggers.iter().chain(&effect.actions).any(Action::is_limited);
    let limit = match heading.uses {
        _ if is_counted => None,
        Some(uses) => Some(format!("{uses} per {}", heading.recovers)),
        None => (heading.recovers != Default::default()).then(|| heading.recovers.to_string()),
    };
    let remarks: Vec<_> =
        limit.into_iter().chain(Some(heading.remark.clone()).filter(|it| !it.is_empty())).collect();
    notes.extend(
        (!remarks.is_empty()).then(|| note(&format!("{} ({}).", heading.name, remarks.join(", ")))),
    );
    effect.triggers.extend((!notes.is_empty()).then(|| reminder(notes)));
    effect.into()
}

/// A trait that the table cannot apply, which reminds the GM of itself when a fight starts.
pub(in crate::import) fn noted(name: &str, text: &str) -> EffectRef {
    build!(Effect { name: name.into(), triggers: vec![reminder(vec![note(&flat(text))])] }).into()
}

fn reminder(steps: Steps) -> Action {
    build!(Action { on: Moment::FightStart.into(), steps })
}

/// Fills in the effect, and gives a note for each rule that is not in it.
fn own(
    heading: &Heading,
    text: &str,
    sentences: &[Sentence],
    attacks: &[Name],
    effect: &mut Effect,
) -> Steps {
    let limited = build!(Action {
        uses: heading.uses.map(Into::into).unwrap_or_default(),
        recovers: heading.recovers
    });
    let whole = regeneration(sentences, effect).or_else(|| charge(sentences, attacks, effect));
    if whole.or_else(|| aura(text, sentences, &limited, effect)).is_some() {
        return Vec::new();
    }
    let (mut notes, mut is_deferred) = (Vec::new(), false);
    for sentence in sentences {
        let lower = sentence.lower.as_str();
        // After an unread "if" or "while", the rest may hang on it.
        let is_whole = !is_deferred
            && included(lower, effect)
                .or_else(|| extra_damage(heading, lower, effect))
                .or_else(|| last_stand(lower, &limited, effect))
                .or_else(|| thorns(lower, effect))
                .or_else(|| if limited.is_limited() { None } else { standing(lower, effect) })
                == Some(true);
        if !is_whole {
            notes.extend(rule_notes([sentence]));
            is_deferred |= defers(lower);
        }
    }
    notes
}

/// "The troll regains 10 hit points at the start of its turn. If it takes acid damage, ..."
fn regeneration(sentences: &[Sentence], effect: &mut Effect) -> Option<()> {
    let regains = pattern!(
        r"^(.*?)regains (<amount>) hit points at the start of (?:each of )?(?:its|his|her|their) turns?(?: if it has at least 1 hit points?)?,? ?(.*)"
    );
    let (at, found) = sentences
        .iter()
        .enumerate()
        .find_map(|(at, it)| Some((at, regains.captures(&it.lower)?)))?;
    let mut steps: Steps = vec![Step::Heal(amount(&found[2])?).into()];
    let mut able = build!(Traits { hurt: Some(true), down: Some(false) });
    let mut stopped_by = Set::<DamageType>::empty();
    let stops = pattern!(
        r"(?:doesn't|does not|can't|cannot|ceases to|stops?) (?:function|work|regenerat|regain)|unless|(?:hasn't|has not|didn't)"
    );
    let plain_stop = pattern!(
        r"^(?:if <actor> takes <types>,? <actor> (?:doesn't|does not) (?:function|work|regenerate) (?:at the start of|on|until the end of) (?:its|<actor>'s) next turn"
        r"|(?:<actor> (?:doesn't|does not) (?:function|work|regenerate) if|unless) <actor> (?:took|has taken) <types> since (?:the (?:start|end) of )?its (?:last|previous) turn)$"
    );
    let lingers = pattern!(
        "^<actor> dies only if it starts its turn with 0 hit points and (?:doesn't|does not) regenerate$"
    );
    // Healing that needs something, such as water, is the GM's. A mere exception is a note beside it.
    let alive = pattern!("^(?:if|while|as long as) <actor> has at least 1 hit point, ");
    let opening = alive.replace(&found[1], "");
    let needs = pattern!(r"^(?:and )?(?:only|if|while|when\w*|as long as|provided|in|is|has)\b");
    let is_exception = pattern!(r"n't\b|\bnot\b").is_match(&found[3]);
    if opening.contains(',') || defers(&opening) || (needs.is_match(&found[3]) && !is_exception) {
        return None;
    }
    for (index, sentence) in sentences.iter().enumerate() {
        let said = if index == at { &found[3] } else { &sentence.lower };
        let types = capture(pattern!(r"\b(?:takes?|took|taken) (<types>)"), said)
            .filter(|_| stops.is_match(said));
        stopped_by |= word_set(types.unwrap_or_default());
        if lingers.is_match(said) {
            able.down = None;
            effect.modifiers.push(Modifier::Rule(Rule::Lingers.into()).into());
        } else if index != at && !plain_stop.is_match(said) {
            steps.extend(rule_notes([sentence]));
        } else if index == at
            && !(is_flavor(&opening) && (said.is_empty() || plain_stop.is_match(said)))
        {
            steps.push(sentence.note());
        }
    }
    if !stopped_by.is_empty() {
        let name = Name::from("Not Regenerating");
        able.lacks = vec![Id::new(&name)];
        let until = Some(Boundary::TurnEnd);
        let steps = vec![Step::Apply(build!(Effect { name, until }).into()).into()];
        effect.triggers.push(build!(Action {
            on: Moment::Damaged.into(),
            when: Clause::Damage(stopped_by).into(),
            steps
        }));
    }
    let when = Clause::Own(Box::new(able)).into();
    effect.triggers.push(build!(Action { on: Moment::TurnStart.into(), when, steps }));
    Some(())
}

/// "If the boar moves at least 20 feet straight toward a target and then hits it with a tusk attack ..."
fn charge(sentences: &[Sentence], attacks: &[Name], effect: &mut Effect) -> Option<()> {
    let mut sentences = sentences.to_vec();
    let first = sentences.first_mut()?;
    let found = pattern!(r"^if .* moves at least \d+ .* hits it with ([^,]*),(.*)")
        .captures(&first.lower)?;
    let named = multiattack::mentions(&found[1], attacks);
    let mut when = When::from(Clause::Tick(Id::new("charge")));
    when.0.push(if named.is_empty() {
        Clause::Is(Tag::Melee.into())
    } else {
        Clause::Named(named)
    });
    let mut rest = found.get(2)?.as_str().trim();
    let mut after = rest;
    take(&mut after, pattern!("^(?:<victim> takes|the attack deals) "));
    if let Some(damage) = Damage::take(&mut after).filter(|_| ends_clause(after)) {
        effect
            .modifiers
            .push(Guarded { what: Modifier::Damage(damage.formula()), when: when.clone() });
        rest = after;
    }
    first.lower = rest.to_owned();
    let mut follow_up = FollowUp::after_hit(&effect.name);
    for sentence in &sentences {
        follow_up.sentence(sentence);
    }
    let steps = follow_up.finish(&mut Action::default());
    if !steps.is_empty() {
        effect.triggers.push(build!(Action {
            on: Moment::HasHit.into(),
            when,
            steps: vec![Step::ToOther(steps).into()]
        }));
    }
    Some(())
}

/// A save or damage for whoever is near, which the page prompts for: a stench, or a death burst.
fn aura(text: &str, sentences: &[Sentence], limited: &Action, effect: &mut Effect) -> Option<()> {
    let lower = text.to_ascii_lowercase();
    let mut action = limited.clone();
    action.name = effect.name.clone();
    action.due = Some(match lower {
        _ if pattern!(r"^when [\w' -]+ dies").is_match(&lower) => Due::Death,
        _ if pattern!("(?:starts|ends) its turn (?:with)?in").is_match(&lower) => Due::OtherTurn,
        _ if pattern!(r"at the (?:start|end) of (?:each of )?the [\w' -]+ turn")
            .is_match(&lower) =>
        {
            Due::OwnTurn
        }
        _ => return None,
    });
    if !save::read(text, &mut action) {
        let near = pattern!(r"^(.*?)(?:each|any|a) creature ([^,]*?within \d+ [^,]*?)takes (.*)");
        let (at, found) = sentences
            .iter()
            .enumerate()
            .find_map(|(at, it)| Some((at, near.captures(&it.lower)?)))?;
        let mut rest = found.get(3)?.as_str();
        let damage = Damage::take(&mut rest).filter(|it| !it.has_choice && ends_clause(rest))?;
        action.steps = vec![Step::Damage(damage.formula()).into()];
        let due = pattern!(
            r"^(?:at the (?:start|end) of [^,]*|when <actor> dies), |that (?:starts|ends) its turn "
        );
        let is_whole = rest.is_empty()
            && is_flavor(&due.replace_all(&format!("{}{}", &found[1], &found[2]), ""));
        action.steps.extend(rule_notes(
            sentences.iter().enumerate().filter(|it| it.0 != at || !is_whole).map(|it| it.1),
        ));
    }
    action.targets = Some(Targets::Any);
    action.summary.clear();
    effect.actions.push(action);
    Some(())
}

// Each of the rest gives `None` for a sentence of another kind, and otherwise says whether it read
// the sentence to its end.

/// What the numbers of its attacks hold already.
fn included(lower: &str, effect: &mut Effect) -> Option<bool> {
    if pattern!("^(?:its|<actor>'s) (?:weapon )?attacks are magical$").is_match(lower) {
        effect.modifiers.push(Modifier::AttackIs(Tag::Magical.into()).into());
        return Some(true);
    }
    let included = pattern!(r"\((?:already )?included (?:in [a-z ]+|below|above)\)(.*)");
    capture(included, lower).map(str::is_empty)
}

/// Sneak Attack, Surprise Attack and the like: extra damage when the GM ticks the trait.
fn extra_damage(heading: &Heading, lower: &str, effect: &mut Effect) -> Option<bool> {
    let extra = pattern!("(?:deals?|takes) an extra (<amount>) (?:(<type>) )?damage(.*)")
        .captures(lower)?;
    let damage = amount(&extra[1])
        .filter(|_| pattern!(r"\bhits\b").is_match(lower) && !lower.contains("is hit"))?;
    let damage = maybe_typed(damage, extra.get(2).and_then(|it| words(it.as_str()).next()));
    let when = if lower.contains("has advantage on the attack roll") {
        Clause::Any(vec![
            Clause::Is(Tag::Advantage.into()).into(),
            Clause::Tick(Id::new("sneak")).into(),
        ])
    } else {
        Clause::Tick(Id::new(&heading.name))
    };
    effect.once_per_turn = heading.once_per_turn || lower.contains("once per turn");
    effect.modifiers.push(Guarded { what: Modifier::Damage(damage), when: when.into() });
    // When it applies is the tick's to say. Anything else that it does is not.
    Some(
        !pattern!(
            r"\dd\d|\bdc\b|\b(?:and|or) (?:is|must|becomes|the target (?:is|must|has))\b|regains"
        )
        .is_match(&extra[3]),
    )
}

/// "If the boar takes 7 damage or less that would reduce it to 0 hit points, it is reduced to 1 instead."
fn last_stand(lower: &str, limited: &Action, effect: &mut Effect) -> Option<bool> {
    let stands = pattern!(
        r"^if <actor> takes (\d+) (?:damage or less|or less damage) that would reduce \w+ to 0 hit points,? \w+ is (?:instead )?reduced to 1 hit points?(?: instead)?$"
    );
    let most = number(capture(stands, lower)?)?;
    let mut trigger = limited.clone();
    (trigger.on, trigger.when) = (Moment::Drops.into(), Clause::DamageAtMost(most).into());
    trigger.steps = vec![Step::Do(Deed::Survive).into()];
    effect.triggers.push(trigger);
    Some(true)
}

/// "A creature that touches the azer or hits it with a melee attack while within 5 feet of it takes ..."
fn thorns(lower: &str, effect: &mut Effect) -> Option<bool> {
    let pricks = pattern!(
        r"^(?:an?y?|each) creature that (?:touches <actor> or )?hits <actor> with (?:a )?melee attack (?:while within (\d+) f\w*\.?(?: of <actor>)? )?takes (.*)"
    );
    let found = pricks.captures(lower)?;
    let mut rest = found.get(2)?.as_str();
    let damage = Damage::take(&mut rest).filter(|it| !it.has_choice && ends_clause(rest))?;
    let steps = vec![Step::ToOther(vec![Step::Damage(damage.formula()).into()]).into()];
    let is_near = found.get(1).is_some_and(|feet| feet.as_str() == "5");
    let when = Clause::Is(if is_near { Tag::Melee | Tag::Near } else { Tag::Melee.into() }).into();
    effect.triggers.push(build!(Action { on: Moment::Struck.into(), when, steps }));
    Some(rest.is_empty())
}

/// "The ettin has advantage on Wisdom saving throws."
fn standing(lower: &str, effect: &mut Effect) -> Option<bool> {
    let found = pattern!(
        "^(it|the [a-z'-]+(?: [a-z'-]+)?) ((?:has (?:dis)?advantage|is immune|can't be) .*)"
    )
    .captures(lower)?;
    let mut held = Consequence::of(Subject::Holder);
    let is_own = !pattern!("target|creature|attacker").is_match(&found[1]);
    (is_own && held.read(&found[2]))
        .then(|| effect.modifiers.extend(held.chip.modifiers))
        .map(|()| true)
}
