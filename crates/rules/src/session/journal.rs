//! Where a session keeps its history.

use std::collections::VecDeque;
use std::convert::Infallible;

use super::{Paused, Played};
use crate::table::Change;

/// Keeps a session's commands and records. Each method either does all that it says, for good,
/// before it returns, or does nothing and fails.
pub trait Journal {
    /// Why a write failed.
    type Error;

    /// Keeps a finished command and writes each change's `after`. Forgets the paused command and
    /// everything that could be redone.
    fn record(&mut self, played: &Played, changes: Vec<Change>) -> Result<(), Self::Error>;

    /// Keeps the command that is paused, or forgets it.
    fn hold(&mut self, paused: Option<&Paused>) -> Result<(), Self::Error>;

    /// Takes back the last command. Writes and returns its changes [`reversed`](Change::reversed).
    fn undo(&mut self) -> Result<Option<(Played, Vec<Change>)>, Self::Error>;

    /// Repeats the last command that was taken back. Writes and returns its changes
    /// [`repeated`](Change::repeated).
    fn redo(&mut self) -> Result<Option<(Played, Vec<Change>)>, Self::Error>;

    /// Like [`record`](Self::record), while another command stays paused. The default is two
    /// writes, so a journal that must outlast a crash gives its own.
    fn record_beside(
        &mut self,
        played: &Played,
        changes: Vec<Change>,
        paused: &Paused,
    ) -> Result<(), Self::Error> {
        self.record(played, changes)?;
        self.hold(Some(paused))
    }

    /// Like [`undo`](Self::undo), while a command stays paused. The same holds for its default.
    fn undo_beside(
        &mut self,
        paused: &Paused,
    ) -> Result<Option<(Played, Vec<Change>)>, Self::Error> {
        let undone = self.undo()?;
        self.hold(Some(paused)).map(|()| undone)
    }

    /// A command that stands, whole as it was recorded: 1 is the last. An amendment needs it. The
    /// default has none.
    fn step_back(&self, _steps: usize) -> Result<Option<(Played, Vec<Change>)>, Self::Error> {
        Ok(None)
    }
}

/// A journal that keeps the last [`Memory::DEPTH`] commands, and nothing on disk.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    done: VecDeque<(Played, Vec<Change>)>,
    undone: Vec<(Played, Vec<Change>)>,
}

impl Memory {
    /// How many commands can be undone.
    pub const DEPTH: usize = 1_000;
}

impl Journal for Memory {
    type Error = Infallible;

    fn record(&mut self, played: &Played, changes: Vec<Change>) -> Result<(), Infallible> {
        if self.done.len() == Self::DEPTH {
            self.done.pop_front();
        }
        self.done.push_back((played.clone(), changes));
        self.undone.clear();
        Ok(())
    }

    fn step_back(&self, steps: usize) -> Result<Option<(Played, Vec<Change>)>, Infallible> {
        Ok(self.done.len().checked_sub(steps).and_then(|index| self.done.get(index)).cloned())
    }

    fn hold(&mut self, _: Option<&Paused>) -> Result<(), Infallible> {
        Ok(())
    }

    fn undo(&mut self) -> Result<Option<(Played, Vec<Change>)>, Infallible> {
        Ok(self.done.pop_back().map(|step| {
            let (played, changes) = self.undone.push_mut(step).clone();
            (played, changes.into_iter().filter_map(Change::reversed).collect())
        }))
    }

    fn redo(&mut self) -> Result<Option<(Played, Vec<Change>)>, Infallible> {
        Ok(self.undone.pop().map(|step| {
            let (played, changes) = self.done.push_back_mut(step).clone();
            (played, changes.into_iter().filter_map(Change::repeated).collect())
        }))
    }
}
