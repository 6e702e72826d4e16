//! Results that are called out, answers, and amendments.

use rollwright_rules::content::Formula;
use rollwright_rules::{Amendment, Answer, Called, CombatantId, Command, Input, Outcome, limits};

use super::{Context, acting, ruling};
use crate::words::number;
use crate::{Error, Verb, Words};

const OF_ATTACKS: [(&str, Outcome); 3] =
    [("hit", Outcome::Hit), ("crit", Outcome::Critical), ("miss", Outcome::Miss)];
const OF_SAVES: [(&str, Outcome); 2] = [("saved", Outcome::Success), ("failed", Outcome::Failure)];

/// Takes the outcome that a command calls with a bare word. It never stands for a required word.
pub(super) fn outcome(verb: &Verb, words: &mut Words) -> Result<Option<Outcome>, Error> {
    let (after, outcomes) = match verb.name {
        "attack" => (2, OF_ATTACKS.to_vec()),
        "cast" | "use" => (2, [&OF_ATTACKS[..], &OF_SAVES].concat()),
        "improvise" => (1, OF_SAVES.to_vec()),
        "deathsave" => (1, [&OF_SAVES[..], &OF_ATTACKS[1..2]].concat()),
        "save" | "check" => (2, OF_SAVES.to_vec()),
        "answer" | "amend" => (0, [&OF_ATTACKS[..], &OF_SAVES].concat()),
        _ => return Ok(None),
    };
    let mut given = outcomes.into_iter().filter(|(word, _)| words.last_flag(word, after));
    match (given.next(), given.next()) {
        (Some((one, _)), Some((other, _))) => {
            Err(Error::new(format!("give only one of {one} and {other}")))
        }
        (first, _) => Ok(first.map(|(_, outcome)| outcome)),
    }
}

/// Whether a command can come to any roll that could be called.
pub(super) fn takes_calls(verb: &Verb) -> bool {
    let rolls = "attack cast use drink save check deathsave improvise damage next turn add";
    rolls.split(' ').any(|name| name == verb.name)
}

/// Takes `total=`, `saved=`, `failed=`, `damage=` and `healing=`.
pub(super) fn called(
    words: &mut Words,
    context: &Context<'_>,
    outcome: Option<Outcome>,
) -> Result<Called, Error> {
    let mut called = Called::default();
    called.outcome = outcome;
    if let Some(list) = words.option("total")? {
        called.totals = list
            .numerals()
            .map(|total| amount("total", total, -limits::AMOUNT))
            .collect::<Result<_, _>>()?;
        if called.totals.is_empty() {
            return Err(Error::new("`total=` needs a number"));
        }
    }
    (called.saved, called.failed) =
        (those(words, "saved", context)?, those(words, "failed", context)?);
    if called.saved.iter().any(|id| called.failed.contains(id)) {
        return Err(Error::new("nobody can have both saved and failed"));
    }
    called.damage = words.option("damage")?.map(|list| parse_damage(&list.text())).transpose()?;
    called.healing =
        words.option("healing")?.map(|list| amount("healing", &list.text(), 0)).transpose()?;
    Ok(called)
}

/// Reads damage as people say it: `28`, `11 slashing + 4 fire`, or `2d6 piercing`.
pub fn parse_damage(text: &str) -> Result<Formula, Error> {
    let damage: Formula =
        text.replace(',', "+").parse().map_err(|why| Error::new(format!("damage: {why}")))?;
    match () {
        () if damage.is_empty() || damage.all_terms().any(|term| term.times.is_some()) => {
            Err(Error::new("damage needs numbers or dice, as in 11 slashing + 4 fire"))
        }
        () if !damage.has_dice() && damage.at_level(1) < 0 => {
            Err(Error::new("damage cannot be negative"))
        }
        () => Ok(damage),
    }
}

fn amount(what: &str, text: &str, least: i32) -> Result<i32, Error> {
    let amount = Some(number(what, text)?).filter(|it| (least..=limits::AMOUNT).contains(it));
    amount.ok_or_else(|| Error::new(format!("{what} is out of range: {text:.40}")))
}

fn those(words: &mut Words, key: &str, context: &Context<'_>) -> Result<Vec<CombatantId>, Error> {
    match words.option(key)? {
        Some(list) if list.items().next().is_none() => {
            Err(Error::new(format!("`{key}=` needs a combatant")))
        }
        list => list.map_or(Ok(Vec::new()), |list| context.several(&list)),
    }
}

pub(super) fn answer(
    words: &mut Words,
    context: &Context<'_>,
    called: &Called,
    has_faces: bool,
) -> Result<Input, Error> {
    let (level, bonus) = (words.number("level")?, words.number("bonus")?);
    let target = context.option(words, "target")?;
    let said = [("yes", Answer::Yes(level)), ("no", Answer::No), ("roll", Answer::Roll)];
    let said = said.into_iter().find(|(word, _)| words.last_flag(word, 0));
    let given = [said.is_some() || level.is_some(), bonus.is_some(), target.is_some()];
    if given.into_iter().filter(|it| *it).count() > 1 {
        return Err(Error::new("answer with only one of a word, `bonus=` and `target=`"));
    }
    let answer = match said {
        Some((_, answer)) => answer,
        None => (bonus.map(Answer::Bonus))
            .or(level.map(|level| Answer::Yes(Some(level))))
            .or(target.map(Answer::Target))
            .or((!called.is_empty()).then_some(Answer::Called))
            .or(has_faces.then_some(Answer::Faces))
            .ok_or(Error::new(
                "answer with yes, no, roll, a result such as total=14, or faces such as d20=14",
            ))?,
    };
    let who = words.take().map(|name| context.single(&name)).transpose()?.map(|it| it.id);
    let who = who.or(called.saved.iter().chain(&called.failed).next().copied());
    Ok(Input::Answer { who, answer })
}

pub(super) fn amend(
    words: &mut Words,
    context: &Context<'_>,
    called: Called,
    has_faces: bool,
) -> Result<Command, Error> {
    let mut amendment = Amendment::default();
    let is_count = |word: &crate::words::List| {
        word.text().starts_with(|it: char| it.is_ascii_digit() || it == '-')
    };
    let back = words.peek().is_some_and(is_count).then(|| words.word("a count")).transpose()?;
    amendment.called = called;
    amendment.never = words.flag("never");
    amendment.half =
        [("half", true), ("full", false)].into_iter().find(|it| words.flag(it.0)).map(|it| it.1);
    amendment.attack = words.number("attack")?;
    (amendment.with, amendment.without) =
        (those(words, "with", context)?, those(words, "without", context)?);
    amendment.target = context.option(words, "target")?;
    amendment.lasts = ruling::lasts(words, context)?;
    (amendment.count, amendment.side) = (words.number("count")?, words.value("side")?);
    amendment.hidden = words.flag("hidden");
    amendment.surprised =
        words.option("surprised")?.map(|list| context.several(&list)).transpose()?;
    for (key, after) in [("after", true), ("before", false)] {
        if let Some(other) = context.option(words, key)?
            && amendment.beside.replace((other, after)).is_some()
        {
            return Err(Error::new("give only one of `after=` and `before=`"));
        }
    }
    amendment.options = acting::options(words, context)?;
    for (name, total) in words.options_where(|key| context.named(key).is_ok()) {
        amendment.initiative.push((context.named(&name)?.id, number(&name, &total.text())?));
    }
    let preview = words.flag("preview");
    words.finish()?;
    if amendment == Amendment::default() && !has_faces {
        return Err(Error::new("say what to change, as in `amend saved=Rook` or `amend 2 never`"));
    }
    amendment.back = back.map_or(Ok(1), |back| number("how far back", &back))?;
    amendment.preview = preview;
    Ok(Command::Amend(Box::new(amendment)))
}
