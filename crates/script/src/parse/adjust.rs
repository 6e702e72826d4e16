//! `adjust`: tougher or weaker creatures.

use rollwright_rules::Command;
use rollwright_rules::content::Adjustment;

use super::Context;
use crate::adjusting::{self, PRESETS, hp_share, own_block};
use crate::words::number;
use crate::{Error, Words};

/// A number as it is typed: `+2`, `-25%` or `18`.
#[derive(Clone, Copy)]
enum Typed {
    By(i32),
    Percent(i32),
    Exactly(i32),
}

fn typed(words: &mut Words, key: &str) -> Result<Option<Typed>, Error> {
    let Some(text) = words.text(key)? else { return Ok(None) };
    let (text, is_signed) = (text.trim(), text.trim().starts_with(['+', '-', '−']));
    let amount = number(key, text.trim_end_matches('%'))?;
    match (is_signed || amount == 0, text.ends_with('%')) {
        (true, true) => Ok(Some(Typed::Percent(amount))),
        (true, false) => Ok(Some(Typed::By(amount))),
        (false, false) => Ok(Some(Typed::Exactly(amount))),
        (false, true) => Err(Error::new(format!("{key} needs a sign, as in +25% or -25%"))),
    }
}

/// Each number counts from the printed one, and one that is not named stays as it is.
pub(super) fn adjust(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let mut who = context.many(words)?;
    who.sort();
    who.dedup();
    let presets: Vec<_> = PRESETS.iter().filter(|it| words.flag(it.key)).collect();
    if presets.len() > 1 {
        return Err(Error::new("give only one of weaker, tougher and the like"));
    }
    let (keeps, name) = (words.flag("keep"), words.text("name")?);
    let (ac, hp) = (typed(words, "ac")?, typed(words, "hp")?);
    let mut points = |key: &str| match typed(words, key)? {
        Some(Typed::By(by)) => Ok(Some(by)),
        Some(_) => Err(Error::new(format!("{key} needs a change with its sign, as in +2 or -1"))),
        None => Ok(None),
    };
    let (to_hit, dc) = (points("to-hit")?, points("dc")?);
    let damage = match typed(words, "damage")? {
        Some(Typed::Percent(by) | Typed::By(by @ 0)) => Some(by),
        Some(_) => return Err(Error::new("damage needs a percentage, as in +25% or -25%")),
        None => None,
    };
    words.finish()?;
    if presets.is_empty() && !keeps && ac.or(hp).is_none() && to_hit.or(dc).or(damage).is_none() {
        return Err(Error::new("say how: tougher, weaker, or a number such as ac=+2"));
    }
    let mut all = Vec::new();
    for it in who.into_iter().filter_map(|id| context.table.combatant(id)) {
        // The engine refuses a character.
        let Some(block) = own_block(it) else {
            all.push((it, Adjustment::default()));
            continue;
        };
        let mut by = presets.first().map_or(block.adjusted, |preset| preset.of(block));
        by.ac = match ac {
            Some(Typed::By(by)) => by,
            Some(Typed::Exactly(ac)) => ac.saturating_sub(block.printed_ac()),
            Some(Typed::Percent(_)) => return Err(Error::new("ac takes no percentage")),
            None => by.ac,
        };
        by.hp = match hp {
            Some(Typed::By(by)) => by,
            Some(Typed::Exactly(hp)) => hp.saturating_sub(block.printed_hp()),
            Some(Typed::Percent(percent)) => hp_share(block, percent),
            None => by.hp,
        };
        (by.to_hit, by.dc) = (to_hit.unwrap_or(by.to_hit), dc.unwrap_or(by.dc));
        by.damage = damage.unwrap_or(by.damage);
        all.push((it, by));
    }
    adjusting::command(context.table, context.shelves, &all, name.as_deref(), keeps)
}
