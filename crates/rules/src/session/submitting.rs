//! Doing what a request says.

use std::sync::Arc;

use super::amending::{Rewrite, Rewritten, standing};
use super::differences::differences;
use super::playback::run;
use super::tape::Tape;
use super::turns::Turn;
use super::{
    Answer, Asking, Input, Journal, Paused, Played, Question, Replay, Reply, Request, Roller,
    Session, SessionError,
};
use crate::amendment::Amendment;
use crate::combatant::CombatantId;
use crate::command::Command;
use crate::dice::Faces;
use crate::event::{Event, Unused};
use crate::refusal::Refusal;
use crate::table::{Change, Table};

type Submitted<J> = Result<Reply, SessionError<<J as Journal>::Error>>;

/// How far a command has come, with nothing kept yet.
enum Tried {
    Done(Table, Played, Faces),
    Waiting(Paused),
}

impl<J: Journal> Session<J> {
    /// Does what a request says. `roller` rolls the dice that it does not give.
    ///
    /// While a command is paused, the GM may go on with the combatants that it does not involve.
    pub fn submit(&mut self, request: impl Into<Request>, roller: Roller<'_>) -> Submitted<J> {
        let request = request.into();
        match (&request.input, &self.paused) {
            (Input::Command(Command::Amend(amendment)), None) => {
                let rewrite =
                    Rewrite::new(amendment, &standing(&self.journal, amendment.back)?, &request)?;
                let tried = self.try_amendment(amendment, rewrite, roller)?;
                self.keep(tried, Vec::new())
            }
            (Input::Command(command), None) => {
                let (table, tape) = (self.copy(), Tape::of(&request));
                let tried = self.try_command(table, command, request.secret, tape, roller)?;
                self.keep(tried, Vec::new())
            }
            (Input::Command(command), Some(paused))
                if request.rollers.is_none() && paused.lets_try(command) =>
            {
                let (table, tape) = (Table::clone(&self.table), Tape::of(&request));
                let tried = self.try_command(table, command, request.secret, tape, roller)?;
                let (after, asked) = match &tried {
                    Tried::Done(table, ..) => (table, &[][..]),
                    Tried::Waiting(new) => (&*self.table, &new.questions[..]),
                };
                if !paused.is_untouched(&self.table, after, asked) {
                    return Err(paused.refusal().into());
                }
                self.keep(tried, Paused::listed(Some(paused)))
            }
            (Input::Command(_) | Input::Redo, Some(paused)) => Err(paused.refusal().into()),
            (Input::Answer { who, answer }, _) => self.answer(*who, *answer, &request, roller),
            (Input::Undo, _) => self.undo(),
            (Input::Redo, None) => {
                let redone = self.journal.redo().map_err(SessionError::Journal)?;
                Ok(Reply::Redone(
                    self.restore(redone.ok_or(Refusal::Table("there is nothing to redo"))?),
                ))
            }
        }
    }

    /// The command that an [`Amendment`] would change, as it stands: 1 is the last.
    pub fn command_back(&self, back: usize) -> Result<Played, SessionError<J::Error>> {
        Ok(standing(&self.journal, back)?.swap_remove(0).played)
    }

    fn answer(
        &mut self,
        who: Option<CombatantId>,
        answer: Answer,
        request: &Request,
        roller: Roller<'_>,
    ) -> Submitted<J> {
        let paused = self.paused.as_ref().ok_or(Refusal::Table("no question is open"))?;
        let ((index, open), mut others) = (paused.asking(who)?, Paused::listed(Some(paused)));
        let mut asking = others.remove(index);
        let mut tried = match (&asking.played.command, asking.rewrite.take()) {
            (Command::Amend(amendment), Some(mut rewrite)) => {
                let is_preview = open.iter().any(|question| question.asking == Asking::Amend);
                match (rewrite.waiting_tape().filter(|_| !is_preview), answer) {
                    (Some(tape), _) => tape.answer(&open, answer, request, roller)?,
                    (None, Answer::Yes(_)) => rewrite.previews = false,
                    (None, Answer::No) => return self.undo(),
                    (None, _) => return Err(Refusal::Table("an amendment needs yes or no").into()),
                }
                self.try_amendment(amendment, *rewrite, roller)?
            }
            (command, _) => {
                let secret = asking.is_secret();
                asking.tape.answer(&open, answer, request, roller)?;
                self.try_command(Table::clone(&self.table), command, secret, asking.tape, roller)?
            }
        };
        if let Tried::Waiting(paused) = &mut tried {
            paused.since = asking.since;
        }
        self.keep(tried, others)
    }

    /// Takes back what was played while a command waited, and only then cancels that command.
    fn undo(&mut self) -> Submitted<J> {
        let mut waiting = Paused::listed(self.paused.as_ref());
        let cancelled =
            waiting.iter().position(|it| it.since == 0).map(|index| waiting.remove(index));
        waiting.iter_mut().for_each(|it| it.since -= usize::from(cancelled.is_none()));
        let paused = Paused::joined(waiting);
        let reply = if let Some(cancelled) = cancelled {
            self.journal.hold(paused.as_ref()).map_err(SessionError::Journal)?;
            Reply::Cancelled(cancelled.played)
        } else {
            let undone = match &paused {
                Some(paused) => self.journal.undo_beside(paused),
                None => self.journal.undo(),
            };
            let undone = undone.map_err(SessionError::Journal)?;
            Reply::Undone(self.restore(undone.ok_or(Refusal::Table("there is nothing to undo"))?))
        };
        self.paused = paused;
        Ok(reply)
    }

    /// A copy of the table. The one before it lacks only the last command, if nobody still reads it.
    fn copy(&mut self) -> Table {
        self.former.take().and_then(Arc::into_inner).unwrap_or_default().into_copy_of(&self.table)
    }

    /// `table` is a copy of its own.
    fn try_command(
        &self,
        mut table: Table,
        command: &Command,
        secret: bool,
        mut tape: Tape,
        roller: Roller<'_>,
    ) -> Result<Tried, Refusal> {
        tape.turn = Turn::of(command, &table);
        let run = run(&self.library, &mut table, (command, secret), &mut tape, roller, 0)?;
        let mut played =
            Played { command: command.clone(), events: run.events, secret, replay: None };
        if !run.questions.is_empty() {
            return Ok(Tried::Waiting(Paused::new(played, run.questions, tape)));
        }
        table.end_reissue(self.table.issued, &mut tape.ids);
        let unused = tape.unused();
        played.replay = Some(Box::new(Replay { tape, replayed: Vec::new() }));
        Ok(Tried::Done(table, played, unused))
    }

    fn try_amendment(
        &self,
        amendment: &Amendment,
        mut rewrite: Rewrite,
        roller: Roller<'_>,
    ) -> Result<Tried, SessionError<J::Error>> {
        let command = Command::Amend(Box::new(amendment.clone()));
        let mut played = Played { command, events: Vec::new(), secret: false, replay: None };
        let history = standing(&self.journal, amendment.back)?;
        let questions = match rewrite.play(&self.library, &self.table, history, roller)? {
            Rewritten::Waiting(questions, secret) => {
                played.secret = secret;
                questions
            }
            Rewritten::Done(table, replayed) => {
                let what: Vec<_> =
                    rewrite.faces.iter().map(|(sides, face)| Unused::Face(sides, face)).collect();
                played.events = differences(&self.table, &table);
                played
                    .events
                    .extend((!what.is_empty()).then_some(Event::Unused { who: None, what }));
                played.replay = Some(Box::new(Replay { tape: Tape::default(), replayed }));
                if !rewrite.previews {
                    return Ok(Tried::Done(table, played, rewrite.faces));
                }
                vec![Question::new(None, "amend", Asking::Amend)]
            }
        };
        let mut paused = Paused::new(played, questions, Tape::default());
        paused.rewrite = Some(Box::new(rewrite));
        Ok(Tried::Waiting(paused))
    }

    /// Has the journal keep how far a command has come, beside the `others` that wait.
    fn keep(&mut self, tried: Tried, mut others: Vec<Paused>) -> Submitted<J> {
        match tried {
            Tried::Waiting(paused) => {
                others.insert(0, paused);
                let paused = Paused::joined(others);
                self.journal.hold(paused.as_ref()).map_err(SessionError::Journal)?;
                self.paused = paused;
                Ok(Reply::Waiting)
            }
            Tried::Done(table, played, unused) => {
                others.iter_mut().for_each(|it| it.since += 1);
                let (paused, changes) = (Paused::joined(others), table.changes_since(&self.table));
                let kept = match &paused {
                    Some(paused) => self.journal.record_beside(&played, changes, paused),
                    None => self.journal.record(&played, changes),
                };
                kept.map_err(SessionError::Journal)?;
                self.former = Some(std::mem::replace(&mut self.table, table.into()));
                self.paused = paused;
                Ok(Reply::Done(played, unused))
            }
        }
    }

    fn restore(&mut self, (played, changes): (Played, Vec<Change>)) -> Played {
        Arc::make_mut(&mut self.table)
            .put(&self.library, changes.into_iter().map(|change| (change.key, change.after)));
        played
    }
}
