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
