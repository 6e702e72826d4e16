//! A D&D 5e (2014) rules engine.

pub mod content;
pub mod dice;
pub mod limits;
mod notation;
pub mod words;
