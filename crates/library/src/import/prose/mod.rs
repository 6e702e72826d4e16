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
mod shared_trait;
mod trait_words;
pub(super) mod traits;
mod unrolled;

use rollwright_rules::content::{Action, Formula, Recovery, Targets};
use rollwright_rules::words::Name;

pub(super) use self::amount::{amount, typed};
pub(super) use self::heading::Heading;
pub(super) use self::sentence::note;
use self::sentence::{flat, is_flavor, sentences};
use super::pattern::{build, clip, pattern};

/// Reads one action. `others` are the names of the creature's actions, which it may use.
pub(super) fn action(heading: &Heading, text: &str, others: &[Name]) -> Action {
    let mut action = build!(Action {
        name: heading.name.clone(),
        uses: heading.uses.map_or_else(Formula::default, Formula::from),
        recovers: heading.recovers,
        once_per_turn: heading.once_per_turn,
    });
    let plain = flat(text);
    let read = attack::read(&plain, &mut action)
        || save::read(&plain, &mut action)
        || unrolled::read(&sentences(&plain), others, &mut action);
    if !read {
        action.targets = Some(Targets::Any);
        action.steps = vec![note(if plain.is_empty() {
            "The stat block gives no text for it."
        } else {
            &plain
        })];
    }
    if !heading.remark.is_empty() {
        action.summary = clip(&format!("({}) {}", heading.remark, action.summary));
        action.steps.push(note(&format!("{} ({}).", heading.name, heading.remark)));
    }
    action
}

/// Whether a text carries a rule, and does not only describe.
pub(super) fn has_rules(text: &str) -> bool {
    !is_flavor(&text.to_lowercase())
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
