//! Playing one fight to its end, again and again, on one thread.

mod actor;
mod arena;
mod candidates;
mod choice;
mod host;
mod metamagic;
mod off_turn;
mod turn;

pub(crate) use arena::Arena;
pub(crate) use host::Tactician;
