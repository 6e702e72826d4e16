//! How a spell or a feature grows with its slot or with its user's level.

use std::sync::Arc;

use rollwright_rules::content::{
    Action, EffectRef, Formula, Modifier, Stat, Step, Steps, Targets, Term,
};
use rollwright_rules::words::DamageType;
use serde_json::Value;

use crate::import::pattern::{capture, count, number, pattern, word};
use crate::import::prose::amount;
use crate::import::prose::sentence::Sentence;

pub(super) fn is_growth(lower: &str) -> bool {
    pattern!(
        r"^when you cast this spell using a|slot level above|(?:increases|beams?) .*(?:when you reach|at \d+\w\w level|at level \d)"
        r"|^(?:when you reach|at) \d+\w\w level, the (?:extra )?damage increases"
    )
    .is_match(lower)
}

/// Makes the action grow as the sentence says, if all of it is understood. `level` is the spell's.
pub(super) fn apply(lower: &str, level: u8, action: &mut Action) -> Option<()> {
    let per_slot = pattern!(
        r"^(?:when you cast this spell using a (?:spell )?slot of \w+ level or higher, )?(.*?) for (?:each|every) (two )?(?:spell )?(?:slot )?levels?"
        r" (?:of the slot )?above (?:the )?(\d)(?:\w\w)?(?: level)?$"
    );
    let Some(found) = per_slot.captures(lower) else {
        return beams(lower, action).or_else(|| by_level(lower, level == 0, &mut action.steps));
    };
    number::<u8>(&found[3]).filter(|above| *above == level)?;
    let step = |more: Formula| -> Vec<Term> {
        let scaled = |mut term: Term| {
            (term.times, term.divisor) =
                (Some(Stat::Upcast), if found.get(2).is_some() { 2 } else { 1 });
            term
        };
        more.all_terms().copied().map(scaled).collect()
    };
    let more = pattern!(
        r"^(?:you can (?:target|affect)|(you create|the spell creates)) (an|<count>) (?:additional|more) [a-z]+$"
    );
    if let Some(more) = more.captures(&found[1]) {
        let step = step(i32::from(count(&more[2]).unwrap_or(1)).into());
        let grown = |base: &Formula| base.all_terms().chain(&step).copied().collect::<Formula>();
        let targets = match &action.targets {
            Some(Targets::UpTo(base)) => grown(base),
            None if action.area.is_empty() && !action.steps.is_empty() => grown(&1.into()),
            _ => return None,
        };
        if more.get(1).is_some() {
            set_rays(&mut action.steps, &targets, false)?;
        }
        action.targets = Some(Targets::UpTo(targets));
        return Some(());
    }
    let increases = pattern!(
        r"^(all )?(?:the|this spell's|the spell's|its|(?:a|each) target's) (?:(initial|base|extra|<type>) )?(damage|healing|temporary hit points|hit points)"
        r"(?: of the spell| dealt)?( \(both initial and later\))? increases? by (?:an additional )?(\d+d\d+|\d+)$"
    );
    let gains =
        pattern!(r"^(?:you gain|the target gains) (\d+d\d+|\d+) additional temporary hit points$");
    if let Some(more) = capture(gains, &found[1]) {
        return add(&mut action.steps, "temporary hit points", "", &step(amount(more)?));
    }
    let said = increases.captures(found.get(1)?.as_str())?;
    let which = if said.get(1).or(said.get(4)).is_some() {
        "all"
    } else {
        said.get(2).map_or("", |it| it.as_str())
    };
    add(&mut action.steps, &said[3], which, &step(amount(&said[5])?))
}

/// Makes a feature's steps grow with its user's level. A sentence that is not understood becomes a note.
pub(super) fn of_feature<'s>(sentences: impl IntoIterator<Item = &'s Sentence>, steps: &mut Steps) {
    for sentence in sentences {
        if by_level(&sentence.lower, false, steps).is_none() {
            steps.push(sentence.note());
        }
    }
}

/// Adds to the amounts that `what` and `which` name, unless it is in doubt which are meant.
fn add(steps: &mut Steps, what: &str, which: &str, more: &[Term]) -> Option<()> {
    let named: Option<DamageType> = word(which);
    let mut meant = amounts(steps, what);
    meant.retain(|it| named.is_none() || it.all_terms().any(|term| term.damage == named));
    if ["initial", "base"].contains(&which) {
        meant.truncate(1);
    }
    let kind = |base: &Formula| {
        let mut kinds: Vec<_> = base.all_terms().map(|it| it.damage).collect();
        kinds.dedup();
        if named.is_some() { Some(named) } else { (kinds.len() == 1).then(|| kinds[0]) }
    };
    if meant.is_empty()
        || (meant.len() > 1 && which != "all")
        || meant.iter().any(|it| kind(it).is_none())
    {
        return None;
    }
    each_amount(steps, what, &mut |base| {
        let Some(kind) = kind(base).filter(|_| meant.contains(base)) else { return };
        let mut terms: Vec<Term> = base.all_terms().copied().collect();
        let after = terms.iter().rposition(|it| it.damage == kind).map_or(terms.len(), |at| at + 1);
        let typed = |mut term: Term| {
            term.damage = kind;
            term
        };
        terms.splice(after..after, more.iter().copied().map(typed));
        *base = terms.into_iter().collect();
    });
    Some(())
}

/// "Two beams at 5th level, three beams at 11th level, and four beams at 17th level."
fn beams(lower: &str, action: &mut Action) -> Option<()> {
    let tiers = pattern!(
        r"two \w+ at (?:5th level|level 5), three \w+ at (?:11th level|level 11),? and four \w+ at (?:17th level|level 17)$"
    );
    let tier = "tier".parse().ok().filter(|_| tiers.is_match(lower))?;
    set_rays(&mut action.steps, &tier, true)?;
    action.targets = Some(Targets::UpTo(tier));
    Some(())
}

fn set_rays(steps: &mut Steps, rays: &Formula, from_one: bool) -> Option<()> {
    let count = steps.iter_mut().find_map(|step| match &mut step.what {
        Step::Attack(attack) if from_one == attack.count.is_empty() => Some(&mut attack.count),
        Step::Darts(darts) if !from_one => Some(&mut darts.count),
        _ => None,
    })?;
    count.clone_from(rays);
    Some(())
}

/// "The damage increases by 1d8 when you reach 5th level (2d8), ...", or "increases to 2d8 at 14th level".
fn by_level(lower: &str, is_cantrip: bool, steps: &mut Steps) -> Option<()> {
    let words = pattern!(
        r"^(?:[^a-z]|(?:\d*d\d+|\d+(?:st|nd|rd|th)|this|the|spell's|extra|damage|increases|by|to|when|you|reach|at|character|levels?|and|again)\b)*$"
    );
    let found = pattern!(r"damage increases (?:by (\d+d\d+)|to)")
        .captures(lower)
        .filter(|_| words.is_match(lower))?;
    let dice = pattern!(r"\d+d\d+");
    let mut totals: Vec<Term> = dice
        .find_iter(lower)
        .filter_map(|it| amount(it.as_str())?.all_terms().next().copied())
        .collect();
    let levels: Vec<u8> = pattern!(r"\d+")
        .find_iter(&dice.replace_all(lower, ""))
        .filter_map(|it| number(it.as_str()))
        .collect();
    let [base] = &amounts(steps, "damage")[..] else { return None };
    let [first, others @ ..] = base.terms(1) else { return None };
    if found.get(1).is_some() && !totals.is_empty() {
        let step = totals.remove(0);
        if totals.is_empty() && step.sides == first.sides {
            totals.extend(
                (1..)
                    .take(levels.len())
                    .map(|times| Term::new(first.count + times * step.count, step.sides, None)),
            );
        }
    }
    let is_sound = first.sides > 0
        && others.iter().all(|it| it.sides == 0)
        && levels.is_sorted_by(|a, b| a < b);
    if !is_sound || totals.is_empty() || totals.len() != levels.len() {
        return None;
    }
    let with = |mut term: Term| -> Formula {
        term.damage = first.damage;
        [term].iter().chain(others).copied().collect()
    };
    let is_tiered = levels == [5, 11, 17]
        && (2..)
            .zip(&totals)
            .all(|(tier, it)| (it.count, it.sides) == (first.count * tier, first.sides));
    let grown = if is_cantrip && is_tiered {
        let mut term = *first;
        term.times = Some(Stat::Tier);
        with(term)
    } else {
        let rungs = [(0, *first)].into_iter().chain(levels.into_iter().zip(totals));
        let table: Value =
            rungs.map(|(level, term)| (level.to_string(), with(term).to_string())).collect();
        serde_json::from_value(table).ok()?
    };
    each_amount(steps, "damage", &mut |it| it.clone_from(&grown));
    Some(())
}

/// The different amounts of a kind, in the order of the steps.
fn amounts(steps: &mut Steps, what: &str) -> Vec<Formula> {
    let mut all = Vec::new();
    each_amount(steps, what, &mut |it| all.extend((!all.contains(it)).then(|| it.clone())));
    all
}

fn each_amount(steps: &mut Steps, what: &str, visit: &mut dyn FnMut(&mut Formula)) {
    each_step(steps, &mut |step| {
        let amounts = match (step, what) {
            (Step::Attack(attack), "damage") => vec![&mut attack.damage],
            (Step::Save(save), "damage") => vec![&mut save.damage],
            (Step::Darts(darts), "damage") => vec![&mut darts.damage],
            (Step::Damage(it) | Step::ExtraDamage(it), "damage")
            | (Step::Heal(it), "healing")
            | (Step::TempHp(it), "temporary hit points") => vec![it],
            (Step::Apply(EffectRef::Inline(chip)), _) => {
                let modifiers = Arc::make_mut(chip).modifiers.iter_mut();
                let amounts = modifiers.filter_map(|it| match (&mut it.what, what) {
                    (Modifier::Damage(it) | Modifier::DamageTaken(it), "damage")
                    | (Modifier::MaxHp(it), "hit points") => Some(it),
                    _ => None,
                });
                amounts.collect()
            }
            _ => Vec::new(),
        };
        amounts.into_iter().filter(|it| !it.is_empty()).for_each(&mut *visit);
    });
}

/// Visits every step that these readers can have made, those inside chips included.
pub(super) fn each_step(steps: &mut Steps, visit: &mut dyn FnMut(&mut Step)) {
    for step in steps {
        visit(&mut step.what);
        let branches = match &mut step.what {
            Step::Attack(attack) => vec![&mut attack.hit, &mut attack.miss],
            Step::Save(save) => vec![&mut save.fail, &mut save.success],
            Step::Ask(ask) => vec![&mut ask.yes],
            Step::Steps(steps) | Step::ToSelf(steps) | Step::ToOther(steps) => vec![steps],
            Step::Apply(EffectRef::Inline(chip)) => {
                let chip = Arc::make_mut(chip);
                chip.triggers.iter_mut().chain(&mut chip.actions).map(|it| &mut it.steps).collect()
            }
            _ => Vec::new(),
        };
        branches.into_iter().for_each(|steps| each_step(steps, visit));
    }
}
