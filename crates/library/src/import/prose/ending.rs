//! How long something lasts: `for 1 minute`, `until the end of your next turn`.

use rollwright_rules::content::{Boundary, Effect, Moment};
use rollwright_rules::words::Span;

use super::sentence::take;
use crate::import::pattern::{count, pattern, word};

/// Takes an end and its alternatives, as a chip that has nothing else. The chip is empty for one
/// that is shared with the spell or with what was named before.
pub(super) fn read(rest: &mut &str) -> Option<Effect> {
    let mut end = Effect::default();
    one(rest, &mut end)?;
    for _ in 0..3 {
        let mut after = *rest;
        if take(&mut after, pattern!("^,? ?or ")).and_then(|_| one(&mut after, &mut end)).is_some()
        {
            *rest = after;
        }
    }
    Some(end)
}

fn one(rest: &mut &str, end: &mut Effect) -> Option<()> {
    let timed = pattern!(r"^for (?:up to |the next )?(an?|<count>) (round|minute|hour|day)s?\b");
    let turn = pattern!(
        r"^(?:until|before) the (start|beginning|end) of (?:(<whose>)|your|[a-z][a-z' -]{0,40}?(?:'s?|s)) (next )?turn\b"
    );
    let rested = pattern!("^until (?:<victim>|you) (?:finish|complete)e?s? a (<rest>)");
    let shared = pattern!(
        r"^(?:(?:until|before) th(?:is|e) (?:grapple|spell) ends|while <condition> in this way|for the same duration"
        r"|for the (?:spell's )?duration(?: of the spell)?)"
    );
    if is_of_another(rest) {
        return None;
    }
    if let Some(found) = take(rest, timed) {
        let length = found[1].parse().unwrap_or(count(&found[1]).unwrap_or(1).into());
        end.lasts = word(&found[2]).map(|unit| Span::Timed(length, unit));
    } else if take(rest, pattern!("^until the end of (?:the|this|that|your) (?:current )?turn"))
        .is_some()
    {
        end.until = Some(Boundary::ThisTurn);
    } else if let Some(found) = take(rest, turn) {
        end.until = Some(match (found.get(2).is_some(), &found[1]) {
            (true, "end") => Boundary::TurnEnd,
            (true, _) => Boundary::TurnStart,
            (false, "end") => Boundary::SourceTurnEnd,
            (false, _) => Boundary::SourceTurnStart,
        });
        // With no "next", a turn that is under way is the one meant.
        if end.until == Some(Boundary::SourceTurnEnd) && found.get(3).is_none() {
            end.ends_on.insert(Moment::SourceTurnEnd);
        }
    } else if let Some(found) = take(rest, rested) {
        end.ends_on.insert(Moment::LongRest);
        end.ends_on.extend(found[1].contains("short").then_some(Moment::ShortRest));
    } else if take(rest, pattern!(r"^\(save ends(?: at the end of (?:its )?turn)?\)")).is_some() {
        end.repeat_save.insert(Moment::TurnEnd);
    } else if take(rest, pattern!("^until <victim> takes (?:any )?damage$")).is_some() {
        end.ends_on.insert(Moment::Damaged);
    } else {
        take(rest, shared)?;
    }
    Some(())
}

/// Whether the turn is a third creature's, as in `its master's next turn`. No chip can wait for it.
fn is_of_another(text: &str) -> bool {
    pattern!(
        r"^(?:until|before|at) the \w+ of (?:each of )?(?:(?:its|their|his|her|your|an|another|any|the [a-z -]+'s) [a-z -]+'s?) (?:next )?turn"
    )
    .is_match(text)
}

/// The end that closes a text, whatever stands before it.
pub(super) fn last(text: &str) -> Option<Effect> {
    let mut rest = &text[pattern!(r"\b(?:for|until) ").find(text)?.start()..];
    read(&mut rest).filter(|_| rest.is_empty())
}

/// Takes `at the start of each of its turns`.
pub(super) fn each_turn(rest: &mut &str) -> Option<Moment> {
    let each = pattern!(
        r"^at the (start|beginning|end) of each of (?:(<whose>)|your|[a-z][a-z' -]{0,40}?(?:'s?|s)) turns"
    );
    if is_of_another(rest) {
        return None;
    }
    let found = take(rest, each)?;
    Some(match (found.get(2).is_some(), &found[1]) {
        (true, "end") => Moment::TurnEnd,
        (true, _) => Moment::TurnStart,
        (false, "end") => Moment::SourceTurnEnd,
        (false, _) => Moment::SourceTurnStart,
    })
}
