//! A table in memory that is played by lines.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rollwright_forecast::Odds;
use rollwright_library::import;
use rollwright_rules::dice::Faces;
use rollwright_rules::{
    Asking, Event, Input, Paused, Played, Question, Reply, Request, Session, SessionError,
};

use crate::{Audience, Context, Error, Line, Statement, Tone, Words};

/// A table in memory with the built-in library, played one line at a time as the GM.
#[derive(Clone, Debug)]
pub struct Game {
    session: Session,
    /// Without dice, every face must be given.
    dice: Option<Xoshiro256PlusPlus>,
    folder: PathBuf,
}

/// What came of a line.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Told {
    /// The log lines, the open questions, or what was read.
    pub lines: Vec<Line>,
    /// How many of those lines were told before the command paused.
    pub retold: usize,
    /// The events of the whole command, as far as it has come.
    pub events: Vec<Event>,
    /// The odds that were asked for, for each target.
    pub odds: Vec<Odds>,
    /// Typed faces that the finished command did not use.
    pub unused: Faces,
}

/// The text of a script, which is UTF-8 unless a byte order mark says UTF-16.
///
/// ```
/// assert_eq!(rollwright_script::decode(b"\xef\xbb\xbfa\r\nb\rc")?, "a\nb\nc");
/// # Ok::<(), rollwright_script::Error>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    rollwright_library::import::decode(bytes).map_err(Error::new)
}

impl Game {
    /// An empty table whose dice follow from a seed.
    pub fn seeded(seed: u64) -> Self {
        Self { dice: Some(Xoshiro256PlusPlus::seed_from_u64(seed)), ..Self::strict() }
    }

    /// An empty table that rolls nothing: a die that a line does not give is an error.
    pub fn strict() -> Self {
        let session = Session::new(Arc::clone(rollwright_library::builtin()));
        Self { session, dice: None, folder: PathBuf::new() }
    }

    /// Has `import` look for its files here.
    #[must_use]
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// The table, its history and its paused command.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What names stand for now.
    pub fn context(&self) -> Context<'_> {
        Context::new(self.session.table(), self.session.shelves())
    }

    /// Plays one line. An error changes nothing.
    pub fn play(&mut self, line: &str) -> Result<Told, Error> {
        self.play_words(line.parse()?)
    }

    pub(crate) fn play_words(&mut self, words: Words) -> Result<Told, Error> {
        let (library, table) = (self.session.library(), self.session.table());
        let saying = |lines: Vec<String>| Told {
            lines: lines.into_iter().map(Line::plain).collect(),
            ..Told::default()
        };
        let statement = crate::parse_words(words, &self.context())?;
        Ok(match statement {
            Statement::Nothing => Told::default(),
            Statement::Request(request) => self.submit(request)?,
            Statement::Show(who) => saying(
                table.combatant(who).map(|it| crate::show(it, table, true)).unwrap_or_default(),
            ),
            Statement::Odds(command) => {
                let outlooks = rollwright_forecast::outlooks(library, table, &command)?;
                Told {
                    odds: outlooks.iter().map(|outlook| outlook.odds).collect(),
                    ..saying(outlooks.iter().map(|it| crate::outlook_line(it, table)).collect())
                }
            }
            Statement::Import { path, replace } => self.import(&path, replace, false)?,
            Statement::Reimport { path, replace } => self.import(&path, replace, true)?,
        })
    }

    fn import(&mut self, path: &str, replace: bool, update: bool) -> Result<Told, Error> {
        let failed = |cause: &dyn ToString| Error::new(format!("{path}: {}", cause.to_string()));
        let bytes = std::fs::File::open(self.folder.join(path))
            .and_then(import::contents)
            .map_err(|cause| failed(&cause))?;
        let mut import = import::read_with(&bytes, self.session.table(), self.session.library())
            .map_err(|cause| failed(&cause))?;
        import.update = update;
        let events = self.submit(import.command(replace).into())?.events;
        let lines = import.report(replace).into_iter().map(Line::plain).collect();
        Ok(Told { events, lines, ..Told::default() })
    }

    /// The open questions. In a strict game, a die that no line has given yet is not one.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        let all = self.session.paused().into_iter().flat_map(Paused::all);
        all.flat_map(|paused| &paused.questions).filter(|question| self.is_asked(question))
    }

    fn is_asked(&self, question: &Question) -> bool {
        let roller = question.who.as_ref().and_then(|who| self.session.table().combatant(who.id));
        !matches!(question.asking, Asking::Dice { .. })
            || roller.is_some_and(|it| it.own_dice || it.calls)
    }

    fn submit(&mut self, mut request: Request) -> Result<Told, Error> {
        if let (Input::Answer { who: who @ None, .. }, [only]) =
            (&mut request.input, &self.questions().collect::<Vec<_>>()[..])
        {
            *who = only.who.as_ref().map(|it| it.id);
        }
        let before = self.session.paused().cloned();
        let earlier =
            before.as_ref().map(|it| crate::lines(&it.played, Audience::Gm)).unwrap_or_default();
        let mut roller = |sides: u16| Some(self.dice.as_mut()?.random_range(1..=sides.max(1)));
        let reply = self
            .session
            .submit(request, &mut roller)
            .map_err(|SessionError::Refused(refusal)| refusal)?;
        let told = |played: &Played| {
            let lines = crate::lines(played, Audience::Gm);
            let retold = lines.iter().zip(&earlier).take_while(|(now, then)| now == then).count();
            Told {
                lines,
                retold,
                events: played.all_events().cloned().collect(),
                ..Told::default()
            }
        };
        let named = |verb, played| Told {
            lines: vec![Line::plain(format!("{verb}: {}", crate::label(played)))],
            ..Told::default()
        };
        Ok(match (reply, self.session.paused()) {
            (Reply::Waiting, Some(paused)) => {
                let lacking = paused
                    .questions
                    .first()
                    .filter(|_| !paused.questions.iter().any(|it| self.is_asked(it)));
                if let (None, Some(die)) = (&self.dice, lacking) {
                    let error = Error::new(format!("a die is missing: {}", crate::ask(die)));
                    // A pause changes neither the table nor the history.
                    let session = &self.session;
                    self.session = Session::resume(
                        Arc::clone(session.library()),
                        session.table().clone(),
                        before,
                        session.journal().clone(),
                    );
                    return Err(error);
                }
                let mut told = told(&paused.played);
                told.lines.extend(self.questions().map(|it| Line::new(Tone::Note, crate::ask(it))));
                told
            }
            (Reply::Done(played, unused), _) => Told { unused, ..told(&played) },
            (Reply::Cancelled(played), _) => named("Cancelled", &played),
            (Reply::Undone(played), _) => named("Undone", &played),
            (Reply::Redone(played), _) => named("Redone", &played),
            _ => Told::default(),
        })
    }
}
