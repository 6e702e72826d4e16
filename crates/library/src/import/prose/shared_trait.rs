//! A trait that the library has by name, held against the words that a stat block has for it.

use rollwright_rules::content::{Effect, Group, Shelves, Steps};
use rollwright_rules::stored::ToJson;
use rollwright_rules::words::Id;

use super::heading::Heading;
use super::sentence::{Sentence, is_flavor};
use super::trait_words;
use crate::import::pattern::pattern;

/// The library's trait, and a note for each sentence that says more than it does. There is none if
/// the text gives it other dice, DCs or amounts, words another rule, or makes it hang on something.
pub(super) fn find(
    heading: &Heading,
    sentences: &[Sentence],
    shelves: Shelves<'_>,
) -> Option<(Effect, Steps)> {
    let known =
        shelves.get::<Effect>(&Id::new(&heading.name)).filter(|it| it.group == Group::Trait)?;
    let written = known.to_json().to_lowercase();
    if !trait_words::agree(&Id::new(&known.name), sentences, &written) {
        return None;
    }
    let has_number = |number: &str| {
        ["0", "1"].contains(&number)
            || written.split(|it: char| !it.is_alphanumeric()).any(|it| it == number)
    };
    let numbers = pattern!(r"(\d+d\d+)|\bdc (\d+)|(\d+) (?:hit points|damage|<type>)");
    let is_plain = !known.modifiers.is_empty()
        && known.triggers.is_empty()
        && !pattern!(r#""(?:tick|self|other)""#).is_match(&written);
    let mut notes = Vec::new();
    for (at, sentence) in sentences.iter().enumerate() {
        let lower = sentence.lower.as_str();
        let own = numbers
            .captures_iter(lower)
            .all(|found| found.iter().skip(1).flatten().all(|it| has_number(it.as_str())));
        let hangs =
            at == 0 && is_plain && pattern!(r"\b(?:while|unless|except|only|if)\b").is_match(lower);
        if !own || hangs {
            return None;
        }
        let terms = pattern!(r"\b(?:<type>|<condition>)\b").find_iter(lower).map(|it| it.as_str());
        let says_more = terms.filter(|it| *it != "incapacitated").any(|it| !written.contains(it))
            || (at > 0
                && !is_flavor(lower)
                && (is_plain
                    || pattern!(r"\b(?:unless|except|doesn't|also|addition)\b").is_match(lower)));
        notes.extend(says_more.then(|| sentence.note()));
    }
    let mut effect = Effect::clone(known);
    if let Some(uses) = heading.uses {
        let limited =
            effect.triggers.iter_mut().chain(&mut effect.actions).filter(|it| it.is_limited());
        limited.for_each(|action| (action.uses, action.recovers) = (uses.into(), heading.recovers));
    }
    Some((effect, notes))
}
