//! Actions with no attack roll and no save: one sentence does something, and the rest are notes.

use rollwright_rules::content::{
    Action, Boundary, Clause, Cost, Deed, Effect, Formula, Modifier, Moment, Step, Steps, Tag,
    Targets, When,
};
use rollwright_rules::words::{Condition, Id, Name, Span};

use super::amount::amount;
use super::consequence::Consequence;
use super::multiattack;
use super::sentence::{Sentence, defers, is_flavor, rule_notes, written};
use crate::import::pattern::{build, capture, count, number, pattern};

/// Fills in the action if a sentence is of a known kind. `others` are the creature's actions.
pub(super) fn read(sentences: &[Sentence], others: &[Name], action: &mut Action) -> bool {
    for (at, sentence) in sentences.iter().enumerate() {
        let lower = sentence.lower.as_str();
        let read = other_action(lower, others, action)
            .or_else(|| parry(lower, action))
            .or_else(|| heal(lower, action))
            .or_else(|| invisibility(lower, action))
            .or_else(|| harm(lower, action));
        if let Some(is_whole) = read {
            action.summary = written(&sentences[..at]);
            action.steps.extend(rule_notes(&sentences[..at]));
            action.steps.extend(sentences[at + usize::from(is_whole)..].iter().map(Sentence::note));
            return true;
        }
        // What follows may hang on it. A reaction's trigger is for the GM to see.
        if defers(lower) && !pattern!("^(?:trigger:|when )").is_match(lower) {
            break;
        }
    }
    false
}

// Each of these gives `None` for a sentence of another kind, and otherwise says whether it read the
// sentence to its end.

/// "The dragon makes a tail attack", or "The lich uses its Paralyzing Touch".
fn other_action(lower: &str, others: &[Name], action: &mut Action) -> Option<bool> {
    let uses = pattern!(
        r"^([^,]*, and it |[\w' -]+? )?(?:makes (an?|<count>) (?:attacks? with (?:its|his|her) ([\w' -]+)"
        r"|([\w' -]+) attacks?)|(?:uses|attacks with) (?:its |his |her )?([\w' -]+))$"
    );
    let found = uses.captures(lower)?;
    let named = found.iter().skip(3).flatten().next()?.as_str();
    let [used] = &multiattack::mentions(named, others)[..] else { return None };
    if *used == Id::new(&action.name) {
        return None;
    }
    let times = found.get(2).and_then(|times| count(times.as_str())).unwrap_or(1).min(10);
    action.steps = vec![Step::Use(used.clone()).into(); times.into()];
    let subject = found.get(1).map_or("", |it| it.as_str());
    let is_bare =
        Id::new(named.trim_end_matches(" attack")).as_str().len() <= used.as_str().len() + 2;
    Some(is_bare && pattern!("^(?:<actor> )?$").is_match(subject) && is_flavor(subject))
}

/// "The knight adds 2 to its AC against one melee attack that would hit it."
fn parry(lower: &str, action: &mut Action) -> Option<bool> {
    let adds = pattern!(
        r"^(.*?)adds (\d+) to (?:its|his|her|their) ac against (?:one|that|the) (melee |ranged )?attack(?: that would hit \w+|, possibly causing it to miss)?(.*)"
    );
    let found = adds.captures(lower)?;
    let bonus: i32 = number(&found[2])?;
    let mut guard = vec![Clause::Within(bonus.into())];
    let kind =
        found.get(3).map(|it| if it.as_str() == "melee " { Tag::Melee } else { Tag::Ranged });
    guard.extend(kind.map(|tag| Clause::Is(tag.into())));

    action.on = Moment::Hit.into();
    action.cost = Some(Cost::Reaction);
    action.when = When(guard);
    action.steps = ac_for_one_attack(bonus.into());
    Some(is_flavor(&found[1]) && found[4].is_empty())
}

/// A chip that raises its holder's AC until the next attack on it, or the end of the turn.
pub(super) fn ac_for_one_attack(bonus: Formula) -> Steps {
    let ends =
        build!(Action { on: Moment::Targeted.into(), steps: vec![Step::Do(Deed::End).into()] });
    let (modifiers, until) = (vec![Modifier::Ac(bonus).into()], Some(Boundary::ThisTurn));
    vec![Step::Apply(build!(Effect { modifiers, until, triggers: vec![ends] }).into()).into()]
}

/// "Each creature within 10 feet of it takes 7 (2d6) fire damage", with no roll to avoid it.
fn harm(lower: &str, action: &mut Action) -> Option<bool> {
    let takes = pattern!(
        r"^((one|each|every|the) (?:other )?(?:creature|target)\b[^,]*?):? (takes .*|\d+ \(.*)"
    );
    let found = takes.captures(lower).filter(|_| !pattern!(r"\bdc\b").is_match(lower))?;
    let mut outcome = Consequence::default();
    let is_whole = outcome.read(&found[3]);
    if outcome.damage.is_empty() || pattern!(r"\b(?:if|when)\b").is_match(&found[1]) {
        return None;
    }
    action.targets = matches!(&found[2], "each" | "every").then_some(Targets::Any);
    action.steps = outcome.into_steps();
    Some(is_whole && is_flavor(&found[1]))
}

/// "The target magically regains 20 (4d8 + 2) hit points."
fn heal(lower: &str, action: &mut Action) -> Option<bool> {
    let regains = pattern!(
        r"^(?:(the (?:target|creature)|that creature)|it|the <actor>) (?:magically )?regains (<amount>) hit points($|,? and .*)"
    );
    let found = regains.captures(lower)?;
    action.steps = vec![Step::Heal(amount(&found[2])?).into()];
    action.targets = match found.get(1) {
        Some(_) => None,
        None if lower.starts_with("it ") => Some(Targets::Any),
        None => Some(Targets::Own),
    };
    Some(found[3].is_empty())
}

/// "The imp magically turns invisible until it attacks, or until its concentration ends."
fn invisibility(lower: &str, action: &mut Action) -> Option<bool> {
    let rest = capture(
        pattern!(r"^the <actor> (?:magically )?turns invisible until \w+ attacks(.*)"),
        lower,
    )?;
    let mut chip = Effect::imposing(Condition::Invisible);
    chip.ends_on.insert(Moment::Attacks);
    chip.ends_on.extend(rest.contains("casts a spell").then_some(Moment::Casts));
    let most = capture(pattern!(r"up to (\d+ (?:minute|hour))"), rest);
    action.duration = most.and_then(|span| span.parse().ok()).unwrap_or(Span::UntilEnded);
    action.concentration = rest.contains("concentrat");
    action.targets = Some(Targets::Own);
    action.steps = vec![Step::Apply(chip.into()).into()];
    let known = pattern!(
        r"^(?:,? (?:or )?(?:casts a spell|until \w+ concentration (?:ends|is broken)|up to \d+ \w+|\(as if concentrating on a spell\)))*$"
    );
    Some(known.is_match(rest))
}
