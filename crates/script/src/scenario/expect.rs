//! The `expect` line.

use rollwright_rules::Combatant;
use rollwright_rules::words::{Id, Word};

use super::facts::{self, Fact};
use crate::parse::STASH;
use crate::words::{List, number};
use crate::{Error, Game, Told, Words};

/// How far a chance or a mean may be from what is expected.
const TOLERANCE: f64 = 0.0001;

/// Each key whose value is not what the line says.
///
/// A combatant called Table is the subject in quotes, or with keys that the table does not have.
pub(super) fn unmet(mut words: Words, game: &Game, last: &Told) -> Result<Vec<String>, Error> {
    let (subject, context) = (words.list("a subject")?, game.context());
    let of_combatant = |words| {
        let who = context.single(&subject)?;
        compare(&who.name, words, |key| facts::of_combatant(who, &context, key))
    };
    let is_combatant = context.is_combatant(&subject);
    if subject.is_quoted() && is_combatant {
        return of_combatant(words);
    }
    match of_game(&subject.text(), words.clone(), game, last) {
        Ok(Some(unmet)) => Ok(unmet),
        Err(error) if !is_combatant => Err(error),
        _ => of_combatant(words),
    }
}

/// `None` if the subject is not one of the language's own.
fn of_game(
    subject: &str,
    mut words: Words,
    game: &Game,
    last: &Told,
) -> Result<Option<Vec<String>>, Error> {
    let lower = subject.to_lowercase();
    let (head, place) = lower.split_once('.').unwrap_or((&lower, "1"));
    let place = || number::<usize>("the place after the dot", place).map(|it| it.wrapping_sub(1));
    let (table, context) = (game.session().table(), game.context());
    match head {
        "log" => log(words, last),
        "roll" => {
            let place = place()?;
            compare(subject, words, |key| facts::of_roll(last, place, key))
        }
        "odds" => {
            let odds =
                last.odds.get(place()?).ok_or(Error::new("the last command gave no such odds"))?;
            compare(subject, words, |key| facts::of_odds(odds, key))
        }
        _ if head == "@stash" || (head == STASH && context.exactly(STASH).is_none()) => {
            compare(subject, words, |key| facts::of_inventory(table.stash(), &context, key))
        }
        "fight" => compare(subject, words, |key| facts::of_fight(table, key)),
        "table" => compare(subject, words, |key| facts::of_table(table, key)),
        "question" => compare(subject, words, |key| facts::of_question(game, key)),
        "entry" => {
            let item = context.find(&words.word("an item")?)?;
            compare(subject, words, |key| facts::of_item(item, key))
        }
        _ => return Ok(None),
    }
    .map(Some)
}

fn log(mut words: Words, last: &Told) -> Result<Vec<String>, Error> {
    let (text, count) = (words.word("a text")?, words.number::<usize>("count")?);
    words.finish()?;
    let lines: Vec<_> = last.lines.iter().map(ToString::to_string).collect();
    let found =
        lines.iter().filter(|line| line.to_lowercase().contains(&text.to_lowercase())).count();
    if count.map_or(found > 0, |count| count == found) {
        return Ok(Vec::new());
    }
    let wanted = count.map_or("a log line".to_owned(), |count| format!("{count} log lines"));
    Ok(vec![format!("expected {wanted} with \"{text}\", found {found} in: {}", lines.join(" | "))])
}

fn compare(
    subject: &str,
    mut words: Words,
    fact: impl Fn(&str) -> Result<Fact, Error>,
) -> Result<Vec<String>, Error> {
    let pairs = words.options_where(|_| true);
    words.finish()?;
    if pairs.is_empty() {
        return Err(Error::new("say what is expected, as in hp=7"));
    }
    let mut unmet = Vec::new();
    for (key, wanted) in pairs {
        let fact = fact(&key.to_lowercase())?;
        if !holds(&fact, &key, &wanted)? {
            unmet.push(format!("expected {subject} {key}={}, found {fact}", wanted.text()));
        }
    }
    Ok(unmet)
}

fn holds(fact: &Fact, key: &str, wanted: &List) -> Result<bool, Error> {
    let text = wanted.text();
    let is_none = text.eq_ignore_ascii_case("none");
    let squeezed = |text: &str| text.to_lowercase().replace(' ', "");
    Ok(match fact {
        Fact::None => is_none,
        _ if is_none && !matches!(fact, Fact::Word(_) | Fact::Chips { .. }) => false,
        Fact::Number(found) => number::<i64>(key, &text)? == *found,
        Fact::Chance(found) => {
            let wanted: f64 = text
                .parse()
                .map_err(|_| Error::new(format!("{key} needs a number, not \"{text}\"")))?;
            (wanted - found).abs() <= TOLERANCE
        }
        Fact::Word(found) => Id::new(&text).is_of(found),
        Fact::Text(found) => squeezed(&text) == squeezed(found),
        Fact::Who(found, others) => {
            // The same prefixes as in a command.
            let id = Id::new(&text);
            let fits = |name: &str| Id::new(name).as_str().starts_with(id.as_str());
            id.is_of(found) || (fits(found) && !others.iter().any(|other| fits(other)))
        }
        Fact::Chips { holder, present } => {
            if wanted.items().next().is_none() {
                return Err(Error::new(format!("{key} needs the name of a chip")));
            }
            wanted.items().all(|name| shows(holder, &Id::new(name)) == *present)
        }
    })
}

/// Whether a chip goes by this name. A command can also reach a chip by the spell that left it,
/// but Hold Person's chip is Paralyzed and nothing else.
fn shows(holder: &Combatant, id: &Id) -> bool {
    holder.chips.iter().any(|chip| !chip.suspended && id.is_of(&chip.name))
        || holder.conditions().iter().any(|condition| id.is_of(condition.label()))
        || (holder.concentration.is_some() && id.is_of("Concentrating"))
}
