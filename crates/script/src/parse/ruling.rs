//! Rulings on the spot: `improvise`, `concentrate`, and how long a chip lasts.

use rollwright_rules::content::Effect;
use rollwright_rules::words::{Id, Unknown};
use rollwright_rules::{Command, Keeping, Lasts, Ruling};

use super::calling::parse_damage;
use super::{Context, acting};
use crate::{Error, Words};

pub(super) fn improvise(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let targets = context.many(words)?;
    let mut ruling =
        words.option("from")?.map_or(Ok(Ruling::default()), |name| kept(&name.text(), context))?;
    (ruling.targets, ruling.by) = (targets, context.option(words, "by")?);
    ruling.name = words.option("name")?.map_or(ruling.name, |name| name.text().trim().into());
    let (ability, dc) = ruling.save.unzip();
    ruling.save = match (words.value("save")?.or(ability), words.number("dc")?.or(dc)) {
        (Some(ability), Some(dc)) => Some((ability, dc)),
        (None, None) => None,
        _ => return Err(Error::new("a save needs both `save=` and `dc=`")),
    };
    if let Some(damage) = words.option("damage")? {
        ruling.damage = parse_damage(&damage.text())?;
    }
    let condition =
        words.option("condition")?.map(|name| name.text().trim().trim_start_matches('+').into());
    ruling.condition = condition.or(ruling.condition);
    ruling.lasts = lasts(words, context)?.or(ruling.lasts);
    ruling.half |= words.flag("half");
    ruling.repeat_save |= words.flag("repeat-save");
    ruling.concentration |= words.flag("concentration");
    ruling.keep = context
        .option(words, "keep")?
        .map(Keeping::Sheet)
        .or(words.flag("keep").then_some(Keeping::Library));
    let magical = ruling.options.magical;
    ruling.options = acting::options(words, context)?;
    ruling.options.magical |= magical;
    Ok(Command::Improvise(Box::new(ruling)))
}

fn kept(name: &str, context: &Context<'_>) -> Result<Ruling, Error> {
    let feature = context.find::<Effect>(name)?;
    let why =
        || Error::new(format!("{} does more than a ruling can; use it from a sheet", feature.name));
    Ruling::kept_as(feature, context.shelves).ok_or_else(why)
}

pub(super) fn concentrate(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let (who, name) = (context.one(words)?.id, words.rest("a name")?.into());
    Ok(Command::Concentrate { who, name, rounds: words.number("rounds")? })
}

/// Takes `rounds=`, or `until=` with `of=`.
pub(super) fn lasts(words: &mut Words, context: &Context<'_>) -> Result<Option<Lasts>, Error> {
    let (rounds, until) = (words.number("rounds")?, words.option("until")?);
    let of = context.option(words, "of")?;
    let ends = [
        ("turn-start", Lasts::TurnStart(of)),
        ("turn-end", Lasts::TurnEnd(of)),
        ("short-rest", Lasts::ShortRest),
        ("long-rest", Lasts::LongRest),
    ];
    let read = |said: String| {
        let found = ends.iter().find(|(word, _)| Id::new(word).is_of(&said));
        found.map(|it| it.1).ok_or_else(|| Unknown::among("end", &said, ends.iter().map(|it| it.0)))
    };
    match (rounds, until.map(|it| read(it.text())).transpose()?) {
        (Some(_), Some(_)) => Err(Error::new("give only one of `rounds=` and `until=`")),
        (_, Some(turn @ (Lasts::TurnStart(_) | Lasts::TurnEnd(_)))) => Ok(Some(turn)),
        _ if of.is_some() => Err(Error::new("`of=` needs `until=turn-start` or `until=turn-end`")),
        (rounds, rest) => Ok(rest.or(rounds.map(Lasts::Rounds))),
    }
}
