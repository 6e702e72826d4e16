//! Dice and damage as stat blocks print them: `7 (2d6) fire damage plus 2 cold damage`.

use rollwright_rules::content::{Formula, Term};
use rollwright_rules::words::DamageType;

use super::sentence::take;
use crate::import::pattern::{pattern, word};

/// The dice of `7 (2d6)`, or the number when there are none.
pub(in crate::import) fn amount(text: &str) -> Option<Formula> {
    let found = pattern!("<dice>").find(text).or_else(|| pattern!(r"\d+").find(text))?;
    found.as_str().replace(' ', "").parse().ok()
}

/// The terms of an amount as damage of one type.
pub(in crate::import) fn typed(amount: &Formula, kind: DamageType) -> impl Iterator<Item = Term> {
    amount.all_terms().copied().map(move |mut term| {
        term.damage = Some(kind);
        term
    })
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
            r"^(?:,? ?(?:plus|and|\+) )?(?:an (?:extra|additional) )?(<amount>) (?:points? of )?"
            r"(?:magical )?(<type>)((?:,? (?:or )?<type>)*)(?: damage)?\b"
        );
        let mut damage = Self::default();
        loop {
            let mut after = *rest;
            let Some(found) = take(&mut after, one) else { break };
            // Damage that depends on something is not part of the sum.
            let depends = pattern!("^(?:if|when|while|against|to|for e|per)\\b").is_match(after);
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

    pub fn formula(&self) -> Formula {
        self.terms.iter().copied().collect()
    }
}
