//! Faces of physical dice, typed at the table.

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::words::BadText;

/// Faces that were rolled by hand. Each die size is its own queue, used in the order that the
/// rules roll.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Faces(Vec<(u16, u16)>);

impl Faces {
    /// Adds a face to the queue of its die, if the die has that face.
    pub fn push(&mut self, sides: u16, face: u16) -> Result<(), BadText> {
        if !(1..=limits::SIDES).contains(&sides) || !(1..=sides).contains(&face) {
            return Err(BadText(format!("a d{sides} has no face {face}")));
        }
        self.0.push((sides, face));
        Ok(())
    }

    /// Takes the next face of a die size.
    pub fn take(&mut self, sides: u16) -> Option<u16> {
        let index = self.0.iter().position(|&(die, _)| die == sides)?;
        Some(self.0.remove(index).1)
    }

    /// These faces, and then those of `later`.
    pub fn chain(mut self, later: Self) -> Self {
        self.0.extend(later.0);
        self
    }

    /// Each waiting face as its die's sides and its value.
    pub fn iter(&self) -> impl Iterator<Item = (u16, u16)> {
        self.0.iter().copied()
    }

    /// Whether no face is waiting.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
