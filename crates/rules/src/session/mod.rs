//! A game in progress: a table, a command that may be paused, and a history to undo.

mod journal;
mod question;
mod tape;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use journal::{Journal, Memory};
pub use question::{Answer, Asking, Question};
use tape::{Tape, TapeHost};

use crate::combatant::CombatantId;
use crate::command::Command;
use crate::content::{Library, Shelves};
use crate::dice::Faces;
use crate::event::Event;
use crate::play::{Secrets, execute_keeping};
use crate::refusal::{Halt, Refusal};
use crate::table::{Change, Table};

/// Rolls one die of the given sides for the app. With `None`, the die is asked for instead.
pub type Roller<'a> = &'a mut dyn FnMut(u16) -> Option<u16>;

/// What someone at the table says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "kebab-case")]
#[non_exhaustive]
pub enum Input {
    /// A command.
    Command(Command),
    /// An answer to an open question. It needs `who` when several are open.
    Answer {
        /// Who answers.
        who: Option<CombatantId>,
        /// The answer.
        answer: Answer,
    },
    /// Takes back the last command, or cancels the one that is paused.
    Undo,
    /// Repeats the last command that was taken back.
    Redo,
}

/// An [`Input`] with the dice that were rolled for it by hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Request {
    /// What is said.
    pub input: Input,
    /// Faces of physical dice.
    pub faces: Faces,
    /// Whose dice those faces may stand for. `None` is anyone's, as for the GM.
    pub rollers: Option<Vec<CombatantId>>,
    /// Whether the players are to hear nothing of it, nor see the chips that it leaves.
    pub secret: bool,
}

impl From<Input> for Request {
    fn from(input: Input) -> Self {
        Self { input, faces: Faces::default(), rollers: None, secret: false }
    }
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Input::Command(command).into()
    }
}

/// A command with what it reported.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Played {
    /// The command.
    pub command: Command,
    /// What happened, in order.
    pub events: Vec<Event>,
    /// Whether the players are to hear nothing of it.
    pub secret: bool,
}

/// A command that waits for answers. The table is as it was before the command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Paused {
    /// The command, with what has happened so far.
    pub played: Played,
    /// What is asked, first question first.
    pub questions: Vec<Question>,
    tape: Tape,
}

/// What came of a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// The command is done and in the journal. The faces are the typed ones that it did not use.
    Done(Played, Faces),
    /// The command is [`paused`](Session::paused).
    Waiting,
    /// The paused command was dropped.
    Cancelled(Played),
    /// This command was taken back.
    Undone(Played),
    /// This command was repeated.
    Redone(Played),
}

/// Why a [`Request`] changed nothing.
#[derive(Debug, thiserror::Error)]
pub enum SessionError<E> {
    /// The rules refuse it.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The journal could not keep it.
    #[error(transparent)]
    Journal(E),
}

/// Runs commands on a table, keeps each one in a [`Journal`], and holds one that is paused.
///
/// A command runs on a copy of the table, and the copy is kept only once the journal has it. So a
/// refusal, a failed write or a panic changes nothing.
#[derive(Clone, Debug)]
pub struct Session<J = Memory> {
    library: Arc<Library>,
    table: Table,
    paused: Option<Paused>,
    journal: J,
}

impl Session {
    /// An empty table with a history in memory.
    pub fn new(library: Arc<Library>) -> Self {
        Self::resume(library, Table::new(), None, Memory::default())
    }
}

impl<J: Journal> Session<J> {
    /// Goes on from what a journal has stored.
    pub fn resume(library: Arc<Library>, table: Table, paused: Option<Paused>, journal: J) -> Self {
        Self { library, table, paused, journal }
    }

    /// The built-in library.
    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    /// The campaign's own entries over the built-in ones.
    pub fn shelves(&self) -> Shelves<'_> {
        self.table.shelves(&self.library)
    }

    /// The table after the last finished command.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The command that waits for answers.
    pub fn paused(&self) -> Option<&Paused> {
        self.paused.as_ref()
    }

    /// The journal.
    pub fn journal(&self) -> &J {
        &self.journal
    }

    /// The journal, for whatever else its owner keeps in it.
    pub fn journal_mut(&mut self) -> &mut J {
        &mut self.journal
    }

    /// Does what a request says. `roller` rolls the dice that it does not give.
    pub fn submit(
        &mut self,
        request: impl Into<Request>,
        roller: Roller<'_>,
    ) -> Result<Reply, SessionError<J::Error>> {
        let Request { input, faces, rollers, secret } = request.into();
        match (input, &self.paused) {
            (Input::Command(command), None) => {
                let mut tape = Tape::default();
                tape.supply(faces, rollers);
                self.play(command, secret, tape, roller)
            }
            (Input::Answer { who, answer }, Some(paused)) => {
                let mut tape = paused.tape.clone();
                tape.answer(
                    Question::pick(&paused.questions, who)?,
                    answer,
                    faces,
                    rollers,
                    roller,
                )?;
                self.play(paused.played.command.clone(), paused.played.secret, tape, roller)
            }
            (Input::Answer { .. }, None) => Err(Refusal::Table("no question is open").into()),
            (Input::Undo, Some(paused)) => {
                let cancelled = paused.played.clone();
                self.journal.hold(None).map_err(SessionError::Journal)?;
                self.paused = None;
                Ok(Reply::Cancelled(cancelled))
            }
            (Input::Undo, None) => {
                let undone = self.journal.undo().map_err(SessionError::Journal)?;
                Ok(Reply::Undone(
                    self.restore(undone.ok_or(Refusal::Table("there is nothing to undo"))?),
                ))
            }
            (Input::Redo, None) => {
                let redone = self.journal.redo().map_err(SessionError::Journal)?;
                Ok(Reply::Redone(
                    self.restore(redone.ok_or(Refusal::Table("there is nothing to redo"))?),
                ))
            }
            (Input::Command(_) | Input::Redo, Some(paused)) => {
                Err(Refusal::Waiting(paused.questions.iter().map(Question::awaited).collect())
                    .into())
            }
        }
    }

    fn play(
        &mut self,
        command: Command,
        secret: bool,
        tape: Tape,
        roller: Roller<'_>,
    ) -> Result<Reply, SessionError<J::Error>> {
        let mut table = self.table.clone();
        let mut host = TapeHost::new(tape, roller);
        let mut secrets = Secrets::new(secret);
        let result = execute_keeping(&mut secrets, &self.library, &mut table, &command, &mut host);
        let TapeHost { tape, events, mut questions, .. } = host;
        let played = Played { command, events, secret };
        match result {
            Ok(()) => {
                self.journal
                    .record(&played, table.changes_since(&self.table))
                    .map_err(SessionError::Journal)?;
                (self.table, self.paused) = (table, None);
                Ok(Reply::Done(played, tape.unused()))
            }
            Err(Halt::Waiting) => {
                questions.iter_mut().for_each(|question| question.veil(&table, &secrets));
                let paused = Paused { played, questions, tape };
                self.journal.hold(Some(&paused)).map_err(SessionError::Journal)?;
                self.paused = Some(paused);
                Ok(Reply::Waiting)
            }
            Err(Halt::Refused(refusal)) => Err((*refusal).into()),
        }
    }

    fn restore(&mut self, (played, changes): (Played, Vec<Change>)) -> Played {
        self.table.put(&self.library, changes.into_iter().map(|change| (change.key, change.after)));
        played
    }
}
