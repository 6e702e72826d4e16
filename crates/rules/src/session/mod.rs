//! A game in progress: a table, a command that may be paused, and a history to undo.

mod amending;
mod answering;
mod calls;
mod differences;
mod journal;
mod paused;
mod playback;
mod question;
mod retaping;
mod submitting;
mod tape;
mod turns;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use amending::Replayed;
pub use journal::{Journal, Memory};
pub use paused::Paused;
pub use question::{Answer, AskedRoll, Asking, Question};
use tape::Tape;

use crate::called::Called;
use crate::combatant::CombatantId;
use crate::command::Command;
use crate::content::{Library, Shelves};
use crate::dice::Faces;
use crate::event::Event;
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::Name;

/// Rolls one die of the given sides for the app. With `None`, the die is asked for instead.
pub type Roller<'a> = &'a mut dyn FnMut(u16) -> Option<u16>;

/// What someone at the table says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "kebab-case")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "one is made for each request")]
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
    /// Faces that are one roller's alone, and come before the others.
    #[serde(default)]
    pub faces_of: Vec<(CombatantId, Faces)>,
    /// Results that are called in place of dice.
    #[serde(default)]
    pub called: Called,
    /// For [`Answer::Picked`]: what is taken, each with the level of its slot or else the lowest.
    #[serde(default)]
    pub picked: Vec<(Name, Option<u8>)>,
    /// Whether it comes from a page, which takes more questions than a line: the rest of a roll
    /// that is half typed, a hit's optional features at once, and a Multiattack's next target.
    #[serde(default)]
    pub guided: bool,
    /// Whose rolls those faces and results may stand for. `None` is anyone's, as for the GM.
    pub rollers: Option<Vec<CombatantId>>,
    /// Whether the players are to hear nothing of it, nor see the chips that it leaves.
    pub secret: bool,
}

impl From<Input> for Request {
    fn from(input: Input) -> Self {
        let (faces, faces_of, called, picked) = Default::default();
        Self { input, faces, faces_of, called, picked, guided: false, rollers: None, secret: false }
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
    /// What an amendment needs to play it again. One that format 1 stored has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<Box<Replay>>,
}

/// A command's dice and answers, for a [`Journal`] to keep as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Replay {
    tape: Tape,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    replayed: Vec<Replayed>,
}

impl Played {
    /// For an amendment, the command that it changed and each later one.
    pub fn replayed(&self) -> &[Replayed] {
        self.replay.as_ref().map_or(&[], |replay| &replay.replayed)
    }

    /// Its events, after those of any commands that it played again.
    pub fn all_events(&self) -> impl Iterator<Item = &Event> {
        let again = self.replayed().iter().flat_map(|it| &it.after);
        again.chain([self]).flat_map(|played| &played.events)
    }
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
    table: Arc<Table>,
    /// The table before the last command, whose room the next one uses.
    former: Option<Arc<Table>>,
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
        Self { library, table: table.into(), former: None, paused, journal }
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

    /// The same, to keep or to read on another thread. Later commands leave it as it is.
    pub fn shared_table(&self) -> Arc<Table> {
        Arc::clone(&self.table)
    }

    /// The command that waits for answers, and through it [`all`](Paused::all) that do.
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
}
