//! The one reader of rules prose. Every format hands it the text of its actions, traits, spells,
//! features and items.
//!
//! It reads a sentence from the front, clause by clause, and stops at the first that it does not
//! know. A sentence that is not read to its end is kept as a note, so no rule is lost, and a clause
//! that the unread words qualify is not played.

mod amount;
mod attack;
pub(super) mod casting;
mod consequence;
pub(super) mod defenses;
mod ending;
mod follow_up;
mod heading;
mod longhand;
mod modifiers;
pub(super) mod multiattack;
pub(super) mod player;
mod rolls;
mod save;
mod save_wording;
mod sentence;
pub(super) mod traits;

use rollwright_rules::content::{
    Action, Boundary, Clause, Cost, Deed, Effect, Formula, Modifier, Moment, Recovery, Step, Tag,
    Targets, When,
};
use rollwright_rules::words::{Condition, Id, Name, Span};

pub(super) use self::amount::{amount, typed};
pub(super) use self::heading::Heading;
use self::sentence::{flat, note, sentences, written};
use super::pattern::{build, capture, clip, count, number, pattern};

/// Reads one action. `others` are the names of the creature's actions, which it may use.
pub(super) fn action(heading: &Heading, text: &str, others: &[Name]) -> Action {
    let mut action = build!(Action {
        name: heading.name.clone(),
        uses: heading.uses.map_or_else(Formula::default, Formula::from),
        recovers: heading.recovers,
    });
    let plain = flat(text);
    let lower = plain.to_ascii_lowercase();
    let read = attack::read(&plain, &mut action)
        || other_action(&lower, &plain, others, &mut action)
        || save::read(&plain, &mut action)
        || parry(&lower, &mut action)
        || damage_without_roll(&lower, &plain, &mut action)
        || heal(&plain, &mut action)
        || invisibility(&lower, &plain, &mut action);
    if !read && !plain.trim().is_empty() {
        action.targets = Some(Targets::Any);
        action.steps = vec![note(&plain)];
    }
    if !heading.remark.is_empty() {
        action.summary = clip(&format!("({}) {}", heading.remark, action.summary));
    }
    action
}

/// "The dragon makes a tail attack", or "The lich uses its Paralyzing Touch".
fn other_action(lower: &str, text: &str, others: &[Name], action: &mut Action) -> bool {
    let sentences = sentences(text);
    let Some(first) = sentences.first() else { return false };
    let uses = pattern!(
        r"^(?:[^,]*, and it|[\w' -]+?) (?:makes (an?|<count>) (?:attacks? with (?:its|his|her) ([\w' -]+)"
        r"|([\w' -]+) attacks?)|(?:uses|attacks with) (?:its |his |her )?([\w' -]+))$"
    );
    let Some(found) = uses.captures(&first.lower) else { return false };
    let named = found.iter().skip(2).flatten().next().map_or("", |name| name.as_str());
    let [used] = &multiattack::mentions(named, others)[..] else { return false };
    if *used == Id::new(&action.name) || lower.contains("saving throw") {
        return false;
    }
    let times = found.get(1).and_then(|times| count(times.as_str())).unwrap_or(1).min(10);
    action.steps = vec![Step::Use(used.clone()).into(); times.into()];
    if sentences.len() > 1 || first.lower.contains(',') || named.contains(" or ") {
        action.steps.push(note(text));
    }
    true
}

/// "The knight adds 2 to its AC against one melee attack that would hit it."
fn parry(lower: &str, action: &mut Action) -> bool {
    let adds = pattern!(
        r"adds (\d+) to (?:its|his|her|their) ac against (?:one|that|the) (?:melee )?attack"
    );
    let Some(bonus) = capture(adds, lower).and_then(number::<i32>) else { return false };
    let mut guard = vec![Clause::Within(bonus.into())];
    guard.extend(lower.contains("melee attack").then(|| Clause::Is(Tag::Melee.into())));
    let modifiers = vec![Modifier::Ac(bonus.into()).into()];
    let ends =
        build!(Action { on: Moment::Targeted.into(), steps: vec![Step::Do(Deed::End).into()] });
    let until = Some(Boundary::ThisTurn);
    let chip = build!(Effect { modifiers, until, triggers: vec![ends] });
    action.on = Moment::Hit.into();
    action.cost = Some(Cost::Reaction);
    action.when = When(guard);
    action.steps = vec![Step::Apply(chip.into()).into()];
    true
}

/// "Each creature within 10 feet of it takes 7 (2d6) fire damage", with no roll to avoid it.
fn damage_without_roll(lower: &str, text: &str, action: &mut Action) -> bool {
    let takes = pattern!(
        r"(?:^|\. )(one|each|every|the) (?:other )?(?:creature|target)\b[^.,]*?(?:ft\.[^.,]*?)? takes (.*)"
    );
    let Some(found) = takes.captures(lower).filter(|_| !pattern!(r"\b(?:if|dc)\b").is_match(lower))
    else {
        return false;
    };
    let mut rest = found.get(2).map_or("", |it| it.as_str());
    let damage =
        amount::Damage::take(&mut rest).filter(|_| rest.is_empty() || rest.starts_with(['.', ',']));
    let Some(damage) = damage else { return false };
    action.targets = matches!(&found[1], "each" | "every").then_some(Targets::Any);
    action.steps = vec![Step::Damage(damage.formula()).into()];
    match rest.len() > 1 {
        true => action.steps.push(note(text)),
        false => action.summary = clip(text),
    }
    true
}

/// "The target magically regains 20 (4d8 + 2) hit points."
fn heal(text: &str, action: &mut Action) -> bool {
    let regains =
        pattern!(r"^(?:(<victim>)|the [\w' -]+?) (?:magically )?regains (<amount>) hit points(.*)");
    let sentences = sentences(text);
    let mut found = sentences
        .iter()
        .enumerate()
        .filter_map(|(at, it)| Some((at, regains.captures(&it.lower)?)));
    let Some((at, found)) = found.next() else { return false };
    let Some(healed) = amount(&found[2]).filter(|_| !found[3].contains(" each ")) else {
        return false;
    };
    action.summary = written(&sentences[..at]);
    action.targets = found.get(1).is_none().then_some(Targets::Own);
    action.steps = vec![Step::Heal(healed).into()];
    let unread = &sentences[at + usize::from(found[3].is_empty())..];
    action.steps.extend(unread.iter().map(|sentence| note(&sentence.written)));
    true
}

/// "The imp magically turns invisible until it attacks, or until its concentration ends."
fn invisibility(lower: &str, text: &str, action: &mut Action) -> bool {
    if !pattern!(r"^the [\w' -]+ turns invisible until \w+ attacks").is_match(lower) {
        return false;
    }
    let mut chip = Effect::imposing(Condition::Invisible);
    chip.ends_on.insert(Moment::Attacks);
    chip.ends_on.extend(lower.contains("casts a spell").then_some(Moment::Casts));
    let most = capture(pattern!(r"up to (\d+ (?:minute|hour))"), lower);
    action.duration = most.and_then(|span| span.parse().ok()).unwrap_or(Span::UntilEnded);
    action.concentration = lower.contains("concentrat");
    action.targets = Some(Targets::Own);
    action.summary = clip(text);
    action.steps = vec![Step::Apply(chip.into()).into()];
    true
}

/// Whether the brackets after a name limit its use, as `(Recharge 6)` does.
pub(super) fn has_limit(brackets: &str) -> bool {
    let heading = Heading::read(brackets);
    heading.uses.is_some() || heading.costs.is_some() || heading.recovers != Recovery::default()
}

/// Whether lower-case text opens as an attack does.
pub(super) fn is_attack(lower: &str) -> bool {
    pattern!(r"^[*_ ]*(?:melee|ranged)(?: or ranged)?(?: weapon| spell)? attack(?: roll)?[*_]*[:.]")
        .is_match(lower)
}
