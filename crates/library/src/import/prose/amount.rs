//! Dice and damage as stat blocks print them: `7 (2d6) fire damage plus 2 cold damage`.

use rollwright_rules::content::{Formula, Term};
use rollwright_rules::words::{Ability, DamageType, Word};

use super::sentence::take;
use crate::import::pattern::{count, pattern, word};

/// The dice of `7 (2d6)`, or the number when there are none.
pub(in crate::import) fn amount(text: &str) -> Option<Formula> {
    let found = pattern!("<dice>").find(text).or_else(|| pattern!(r"\d+").find(text))?;
    found.as_str().replace(' ', "").parse().ok()
}

/// Takes a sum such as `1d8 + your Wisdom modifier` or `half your level (minimum of 1)`.
pub(super) fn worth(rest: &mut &str) -> Option<Formula> {
    let term = pattern!(
        r"^(?:(\+|plus) ?)?(?:(?:(half|twice)(?: of)? |(<count>) (?:times|x|×) )?your (?:(spellcasting(?: ability)?|<ability>) modifier"
        r"|(proficiency bonus)|(?:(?:character|class|artificer|barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue"
        r"|sorcerer|warlock|wizard) )?level)\b(?:,? \(?round(?:ed)? (up|down)\)?)?|(\d+ ?\(<dice>\)|\d*d\d+\b|\d+\b))"
    );
    let (mut after, mut terms) = (*rest, Vec::new());
    while terms.len() < 10 {
        let mut next = after;
        let found = take(&mut next, term).filter(|it| it.get(1).is_some() != terms.is_empty());
        // "Plus 2 fire damage" is a sum of its own.
        let is_apart = !terms.is_empty() && pattern!("^<type>").is_match(next);
        let Some(found) = found.filter(|it| !is_apart || it.get(7).is_none()) else { break };
        let group = |at| found.get(at).map(|it| it.as_str());
        let stat = match group(4) {
            Some(ability) => word::<Ability>(ability).map_or("mod", Word::key),
            None if group(5).is_some() => "prof",
            None => "level",
        };
        terms.push(match (group(7), group(2).or(group(3))) {
            (Some(dice), _) => amount(dice)?.to_string(),
            (_, Some("half")) if group(6) == Some("up") => format!("{stat} / 2 up"),
            (_, Some("half")) => format!("{stat} / 2"),
            (_, times) => format!("{} * {stat}", times.and_then(count).unwrap_or(1)),
        });
        after = next;
    }
    let sum: Formula = terms.join(" + ").parse().ok().filter(|_| !terms.is_empty())?;
    let least =
        pattern!(r"^\((?:with )?(?:a )?minimum (?:bonus )?(?:of )?\+?(?:1|one|once)\b[a-z ]*\)");
    let has_least = take(&mut after, least).is_some() && !sum.has_dice();
    *rest = after;
    let floored = |mut term: Term| {
        term.floor = term.times.filter(|_| has_least).map(|_| u8::from(terms.len() == 1));
        term
    };
    Some(sum.all_terms().copied().map(floored).collect())
}

/// The terms of an amount as damage of one type.
pub(in crate::import) fn typed(amount: &Formula, kind: DamageType) -> impl Iterator<Item = Term> {
    amount.all_terms().copied().map(move |mut term| {
        term.damage = Some(kind);
        term
    })
}

/// The amount as damage of a type, if the text names one.
pub(super) fn maybe_typed(amount: Formula, kind: Option<DamageType>) -> Formula {
    match kind {
        Some(kind) => typed(&amount, kind).collect(),
        None => amount,
    }
}

/// Damage of one or more types.
#[derive(Default)]
pub(super) struct Damage {
    pub terms: Vec<Term>,
    /// Whether the text offers a choice of types, of which the first was taken.
    pub has_choice: bool,
}

impl Damage {
    /// Takes damage, and each further `plus`, off the front of `rest`.
    pub fn take(rest: &mut &str) -> Option<Self> {
        let one = pattern!(
            r"^(?:,? ?(?:plus|and|\+) )?(?:an (?:extra|additional) |another )?(<amount>) (?:points? of )?"
            r"(?:magical )?(<type>)((?:,? (?:or )?<type>)*)(?: damage)?\b"
        );
        let mut damage = Self::default();
        loop {
            let mut after = *rest;
            let Some(found) = take(&mut after, one) else {
                let summed = damage.terms.is_empty().then(|| Self::take_sum(rest));
                damage.terms.extend(summed.flatten().into_iter().flatten());
                break;
            };
            // Damage that depends on something is not part of the sum.
            let depends = pattern!(
                r"^\(?(?:if|unless|when\w*|while|against|to|for e\w+|per|at the|each|every|on a crit\w*|only|instead|dc)\b"
            )
            .is_match(after);
            let read = amount(&found[1]).zip(word(&found[2]));
            let Some((amount, kind)) = read.filter(|_| !depends || damage.terms.is_empty()) else {
                break;
            };
            damage.terms.extend(typed(&amount, kind));
            damage.has_choice |= !found[3].is_empty();
            *rest = after;
        }
        (!damage.terms.is_empty()).then_some(damage)
    }

    /// `fire damage equal to 1d8 + your Wisdom modifier`, or the same with its type last.
    fn take_sum(rest: &mut &str) -> Option<Vec<Term>> {
        let mut after = *rest;
        let first = take(&mut after, pattern!("^(<type>) damage equal to "));
        let sum = worth(&mut after)?;
        let kind = word(&first.or_else(|| take(&mut after, pattern!("^(<type>) damage")))?[1])?;
        *rest = after;
        Some(typed(&sum, kind).collect())
    }

    pub fn formula(&self) -> Formula {
        self.terms.iter().copied().collect()
    }
}
