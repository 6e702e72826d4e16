//! Fights, time, and the lines that need no parser of their own.

use rollwright_rules::content::Kind;
use rollwright_rules::words::{Id, Span, TableRule, Unknown, Word};
use rollwright_rules::{CombatantId, Command, FightStart, limits};

use super::Context;
use crate::words::{number, switch};
use crate::{Error, Words};

pub(super) fn fight(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    if !either(words, "start", "end")? {
        return Ok(Command::EndFight { award: words.flag("award"), clear: words.flag("clear") });
    }
    let mut start = FightStart::default();
    start.surprised = context.several(&words.option("surprised")?.unwrap_or_default())?;
    start.sneaking = words.value("sneaking")?;
    start.grouped = words.flag("grouped");
    start.totals = numbers_by_name(words, context)?;
    Ok(Command::StartFight(start))
}

pub(super) fn order(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let who = context.many(words)?;
    let (others, after) = match (words.option("after")?, words.option("before")?) {
        (Some(others), None) => (others, true),
        (None, Some(others)) => (others, false),
        _ => return Err(Error::new("give one of after= and before=")),
    };
    // Beside several is after the last of them, or before the first.
    let mut others = context.several(&others)?;
    others.sort_by_key(|id| context.table.fight().and_then(|fight| fight.position(*id)));
    let other = if after { others.last() } else { others.first() };
    Ok(Command::Order { who, other: *other.ok_or(Error::new("a combatant is missing"))?, after })
}

pub(super) fn rest(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    Ok(if either(words, "short", "long")? {
        Command::ShortRest { hit_dice: numbers_by_name(words, context)? }
    } else {
        Command::LongRest
    })
}

pub(super) fn wait(words: &mut Words, _: &Context<'_>) -> Result<Command, Error> {
    let span: Span = words.rest("a length of time")?.parse()?;
    let rounds = span.rounds().filter(|rounds| (1..=limits::WAIT).contains(rounds));
    rounds.map(Command::Wait).ok_or(Error::new("wait from one round to 100 years, as in 10m"))
}

pub(super) fn simple(
    verb: &str,
    words: &mut Words,
    context: &Context<'_>,
) -> Result<Command, Error> {
    Ok(match verb {
        "next" if words.flag("group") => Command::NextGroup,
        "next" => Command::Next,
        "split" => Command::Split,
        "example" => rollwright_library::example_for(context.shelves),
        "edition" => Command::Edition(words.word("an edition")?.parse()?),
        "xp" => Command::AwardXp(number("experience", &words.word("an amount")?)?),
        "encounter" => {
            Command::Encounter(context.id(Kind::Encounter, &words.rest("an encounter")?)?)
        }
        "rule" => rule(words, context)?,
        "remove" => Command::Remove(context.many(words)?),
        "update" => Command::Update { who: context.many(words)?, entry: None },
        "heal" => {
            Command::Heal { who: context.many(words)?, amount: words.rest("an amount")?.parse()? }
        }
        "temp" => {
            Command::TempHp { who: context.many(words)?, amount: words.rest("an amount")?.parse()? }
        }
        _ => return of_one(verb, context.one(words)?.id, words, context),
    })
}

/// What `rule` calls all the rules that have a printed value.
pub(crate) const AS_PRINTED: &str = "as-printed";

fn rule(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let name = words.word("a rule")?;
    let known = TableRule::ALL.iter().map(|it| it.key()).chain([AS_PRINTED]);
    let rule = match name.parse() {
        Ok(rule) => Some(rule),
        Err(_) if Id::new(&name).as_str() == AS_PRINTED => None,
        Err(_) => return Err(Unknown::among("table rule", &name, known).into()),
    };
    let on = switch("a rule", &words.word("on or off")?)?;
    Ok(rule.map_or_else(
        || Command::as_printed_in(context.table.edition(), on),
        |rule| Command::Rule { rule, on },
    ))
}

fn of_one(
    verb: &str,
    who: CombatantId,
    words: &mut Words,
    context: &Context<'_>,
) -> Result<Command, Error> {
    Ok(match verb {
        "stabilize" => Command::Stabilize { who },
        "drop" => Command::Drop { who },
        "turn" => Command::Turn { who },
        "unequip" => Command::Unequip { who, item: words.rest("an item")?.into() },
        "equip" => {
            let items = words.list("an item")?.items().map(Id::new).collect();
            Command::Equip { who, items, slot: words.value("slot")?, give: true }
        }
        "levelup" => {
            Command::LevelUp { who, class: context.id(Kind::Class, &words.word("a class")?)? }
        }
        "exhaustion" => {
            Command::Exhaustion { who, level: number("exhaustion", &words.word("a level")?)? }
        }
        "hitdice" => {
            let count = words.take().map(|count| number("the count", &count.text()));
            Command::HitDice { who, count: count.unwrap_or(Ok(1))? }
        }
        _ => return Err(Error::new(format!("`{verb}` cannot stand here"))),
    })
}

fn either(words: &mut Words, first: &str, second: &str) -> Result<bool, Error> {
    let word = words.word(&format!("{first} or {second}"))?;
    let found = [first, second].iter().position(|it| it.eq_ignore_ascii_case(&word));
    Ok(found.ok_or_else(|| Unknown::among("word", &word, [first, second]))? == 0)
}

/// Takes every option that is left as `WHO=NUMBER`.
fn numbers_by_name<T: TryFrom<i64>>(
    words: &mut Words,
    context: &Context<'_>,
) -> Result<Vec<(CombatantId, T)>, Error> {
    let options = words.options_where(|_| true).into_iter();
    options
        .map(|(name, value)| {
            let who = context.named(&name)?;
            Ok((who.id, number(&who.name, &value.text())?))
        })
        .collect()
}
