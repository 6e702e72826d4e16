//! Sentences for what lasts on a combatant: chips, concentration, forms, gear and pools.

use rollwright_rules::content::{Boundary, Moment};
use rollwright_rules::words::Word;
use rollwright_rules::{Ending, Event, Spared, Who};

use super::{Line, clause, counted};
use crate::show::duration;

pub(super) fn line(event: &Event) -> Option<Line> {
    let why = |ending: &Ending| [ending.label().to_owned()];
    Some(match event {
        Event::Unaffected { who, by, why, .. } => {
            let why =
                if *why == Spared::Secret { String::new() } else { format!(": {}", spared(why)) };
            let by = if by.is_empty() { "Something" } else { by };
            Line::plain(format!("{by} does nothing to {}{why}", who.name))
        }
        Event::ChipGained { who, chip, origin, rounds, until, turn_of, rest, weapon, .. } => {
            let on = clause("on the", weapon.as_deref().unwrap_or_default());
            let from = clause("from", if origin == chip { "" } else { origin });
            let time = rounds.map(duration).unwrap_or_default();
            let is_start = *until == Some(Boundary::SourceTurnStart);
            let edge = |who: &Who| {
                format!(
                    "the {} of {}'s next turn",
                    if is_start { "start" } else { "end" },
                    who.name
                )
            };
            let end = turn_of.as_ref().map(edge).or(until.map(|it| it.label().to_owned()));
            let rest =
                rest.map(|it| if it == Moment::ShortRest { "a rest" } else { "a long rest" });
            let time = match (end, rest) {
                (Some(end), _) => clause("until", &end),
                (None, Some(rest)) if time.is_empty() => clause("until", rest),
                (None, _) => clause("for", &time),
            };
            Line::plain(format!("{} gains {chip}{on}{from}{time}", who.name))
        }
        Event::ChipEnded { who, chip, why: ending, .. } => {
            Line::plain(format!("{chip} ends on {}", who.name)).with(why(ending))
        }
        Event::ChipSuspended { who, chip, suspended, .. } => {
            let does = if *suspended { "is suspended" } else { "takes hold again" };
            Line::plain(format!("{chip} {does} on {}", who.name))
        }
        Event::Tallied { who, chip, name, count, .. } => {
            Line::plain(format!("{chip} on {}, {}", who.name, crate::show::tally(name, *count)))
        }
        Event::Concentrates { who, spell, .. } => {
            Line::plain(format!("{} concentrates on {spell}", who.name))
        }
        Event::ConcentrationEnded { who, spell, why: ending, .. } => {
            Line::plain(format!("{} stops concentrating on {spell}", who.name)).with(why(ending))
        }
        Event::Transformed { who, form, .. } => Line::plain(match form {
            Some(form) => format!("{} turns into {form}", who.name),
            None => format!("{} is back in its own form", who.name),
        }),
        Event::Restored { who, pool, amount, .. } => Line::plain(match pool {
            Some(pool) => format!("{} regains {} of {pool}", who.name, counted(*amount, "use")),
            None => format!("{} regains a level {amount} slot", who.name),
        }),
        Event::Charges { who, pool, left, most, .. } => {
            Line::plain(format!("{}'s {pool} has {left} of {}", who.name, counted(*most, "charge")))
        }
        Event::Items { who, item, change, left, .. } => items(&who.name, item, *change, *left),
        Event::Stashed { item, change, left, .. } => items("The stash", item, *change, *left),
        Event::Equipped { who, item, slot, .. } => match slot {
            Some(slot) => Line::plain(format!("{} equips {item}", who.name))
                .with([slot.label().to_lowercase()]),
            None => Line::plain(format!("{} puts away {item}", who.name)),
        },
        Event::NotAttuned { who, item, .. } => Line::plain(format!(
            "{} is attuned to too many items, so {item} gives nothing",
            who.name
        )),
        Event::NoAmmunition { who, ammunition, .. } => Line::new(
            super::Tone::Note,
            format!("{} shoots with no ammunition: no {ammunition} left", who.name),
        ),
        _ => return None,
    })
}

fn items(holder: &str, item: &str, change: i32, left: u32) -> Line {
    let does = if change > 0 { "gets" } else { "parts with" };
    Line::plain(format!("{holder} {does} {} × {item}, and has {left}", change.unsigned_abs()))
}

/// Why something does nothing to its target, as the end of a sentence.
pub fn spared(why: &Spared) -> String {
    match why {
        Spared::Unsuited => "it does not work on such a creature".to_owned(),
        Spared::Immune(name) => format!("immune{}", clause("through", name)),
        Spared::Blocked(name) => format!("{name} stops it"),
        Spared::Dead => "dead or defeated".to_owned(),
        Spared::Living => "it only raises the dead".to_owned(),
        Spared::NotDying => "not dying".to_owned(),
        Spared::NoRoom => "no room for another".to_owned(),
        Spared::TooStrong => "too many hit points".to_owned(),
        Spared::Secret => "the GM knows why".to_owned(),
        _ => "there is nothing to end".to_owned(),
    }
}
