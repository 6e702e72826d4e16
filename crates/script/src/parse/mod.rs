//! Lines into commands.

mod acting;
mod adjust;
mod calling;
mod context;
mod homebrew;
mod loot;
mod names;
mod new_names;
mod overrides;
mod ruling;
mod seating;
mod table;

use rollwright_rules::dice::Faces;
use rollwright_rules::words::Unknown;
use rollwright_rules::{CombatantId, Command, Input, Outcome, Request};

pub use acting::parse_options;
pub use calling::parse_damage;
pub use context::Context;
pub(crate) use loot::STASH;
pub use seating::parse_band;
pub(crate) use table::AS_PRINTED;

use crate::words::number;
use crate::{Error, VERBS, Verb, Words};

/// What a line says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "one is made for each request")]
pub enum Statement {
    /// A blank line or a comment.
    Nothing,
    /// Something for a [`Session`](rollwright_rules::Session) to do.
    Request(Request),
    /// `show WHO`.
    Show(CombatantId),
    /// `odds COMMAND`.
    Odds(Command),
    /// `import FILE`. Whoever runs the line reads the file.
    Import {
        /// The path as it was written.
        path: String,
        /// Whether the GM's own entries give way.
        replace: bool,
    },
    /// `import FILE update`, which updates the characters that are already at the table.
    Reimport {
        /// The path as it was written.
        path: String,
        /// Whether the GM's own entries give way.
        replace: bool,
    },
}

/// Reads one line.
pub fn parse(line: &str, context: &Context<'_>) -> Result<Statement, Error> {
    parse_words(line.parse()?, context)
}

/// Reads a line that is already split into words.
pub fn parse_words(mut words: Words, context: &Context<'_>) -> Result<Statement, Error> {
    if words.is_empty() {
        return Ok(Statement::Nothing);
    }
    let first = words.word("a command")?;
    let verb = Verb::named(&first)
        .ok_or_else(|| Unknown::among("command", &first, VERBS.iter().map(|verb| verb.name)))?;
    let statement = statement(verb, &mut words, context).map_err(|error| match error {
        Error::Mistake(why) if why.ends_with(" is missing") => {
            Error::Mistake(format!("{why}: {} {}", verb.name, verb.usage))
        }
        error => error,
    })?;
    words.finish()?;
    Ok(statement)
}

fn statement(verb: &Verb, words: &mut Words, context: &Context<'_>) -> Result<Statement, Error> {
    match verb.name {
        "show" => Ok(Statement::Show(context.one(words)?.id)),
        "import" => {
            let replace = words.last_flag("replace", 1);
            let update = words.last_flag("update", 1);
            let path = words.rest("a file")?;
            Ok(match update {
                true => Statement::Reimport { path, replace },
                false => Statement::Import { path, replace },
            })
        }
        "odds" => {
            let is_rolled = |verb: &Verb| {
                matches!(verb.name, "attack" | "cast" | "use" | "drink" | "save" | "check")
            };
            let verb = Verb::named(&words.word("a command")?).filter(|verb| is_rolled(verb));
            let verb =
                verb.ok_or(Error::new("odds are for attack, cast, use, drink, save and check"))?;
            faces(words)?;
            names::keep(verb, words, context);
            let command = command(verb, words, context)?;
            names_weapon(&command, |_| false).map(|()| Statement::Odds(command))
        }
        _ => {
            names::keep(verb, words, context);
            let faces = faces(words)?;
            let required = verb.usage.split_whitespace().filter(|it| !it.starts_with('['));
            let secret = words.last_flag("secret", required.count());
            let (outcome, has_faces) = (calling::outcome(verb, words)?, !faces.is_empty());
            let mut request = match verb.name {
                "undo" => Input::Undo.into(),
                "redo" => Input::Redo.into(),
                "amend" => {
                    let called = calling::called(words, context, outcome)?;
                    calling::amend(words, context, called, has_faces)?.into()
                }
                "answer" => {
                    let called = calling::called(words, context, outcome)?;
                    let mut request =
                        Request::from(calling::answer(words, context, &called, has_faces)?);
                    request.called = called;
                    request
                }
                _ => called_command(verb, words, context, outcome)?,
            };
            (request.faces, request.secret) = (faces, secret);
            Ok(Statement::Request(request))
        }
    }
}

fn called_command(
    verb: &Verb,
    words: &mut Words,
    context: &Context<'_>,
    outcome: Option<Outcome>,
) -> Result<Request, Error> {
    let command = command(verb, words, context)?;
    let takes_calls = calling::takes_calls(verb);
    let called = takes_calls
        .then(|| calling::called(words, context, outcome))
        .transpose()?
        .unwrap_or_default();
    names_weapon(&command, |who| {
        !called.is_empty() || context.table.combatant(who).is_some_and(|it| it.calls)
    })?;
    let mut request = Request::from(command);
    request.called = called;
    Ok(request)
}

/// Only an attack that is called needs no weapon.
fn names_weapon(command: &Command, is_called: impl Fn(CombatantId) -> bool) -> Result<(), Error> {
    match command {
        Command::Attack { who, weapon, .. } if weapon.is_empty() && !is_called(*who) => {
            Err(Error::new("a weapon is missing"))
        }
        _ => Ok(()),
    }
}

fn command(verb: &Verb, words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let read = match verb.name {
        "attack" => acting::attack,
        "cast" => acting::cast,
        "use" => acting::use_,
        "drink" => acting::drink,
        "save" => acting::save,
        "check" => acting::check,
        "deathsave" => acting::death_save,
        "roll" => acting::roll,
        "improvise" => ruling::improvise,
        "concentrate" => ruling::concentrate,
        "character" => seating::character,
        "build" => seating::build,
        "creature" => seating::creature,
        "add" => seating::add,
        "item" => homebrew::item,
        "set" => overrides::set,
        "adjust" => adjust::adjust,
        "counter" => overrides::counter,
        "note" => overrides::note,
        "give" => loot::give,
        "take" => loot::take,
        "pass" => loot::pass,
        "coins" => loot::coins,
        "damage" => overrides::damage,
        "condition" => overrides::condition,
        "fight" => table::fight,
        "order" => table::order,
        "rest" => table::rest,
        "wait" => table::wait,
        name => return table::simple(name, words, context),
    };
    read(words, context)
}

/// Takes every option such as `d20=15,3`.
fn faces(words: &mut Words) -> Result<Faces, Error> {
    let is_die = |key: &str| {
        let sides = key.strip_prefix(['d', 'D']).unwrap_or_default();
        !sides.is_empty() && sides.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut faces = Faces::default();
    for (die, list) in words.options_where(is_die) {
        let sides = number("a die's size", &die[1..])?;
        for face in list.numerals() {
            faces.push(sides, number(&die, face)?)?;
        }
        if list.items().next().is_none() {
            return Err(Error::new(format!("`{die}=` needs a face")));
        }
    }
    Ok(faces)
}
