//! Why a line did nothing.

use rollwright_rules::Refusal;
use rollwright_rules::words::{BadText, Unknown};

/// Why a line did nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The line is malformed, names something unknown, or has a value out of range.
    #[error("{0}")]
    Mistake(String),
    /// The line is sound, and the rules do not allow it.
    #[error("{0}")]
    Refused(Refusal),
}

impl Error {
    pub(crate) fn new(message: impl ToString) -> Self {
        Self::Mistake(message.to_string())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        if refusal.is_mistake() { Self::new(refusal) } else { Self::Refused(refusal) }
    }
}

impl From<Unknown> for Error {
    fn from(unknown: Unknown) -> Self {
        Self::new(unknown)
    }
}

impl From<BadText> for Error {
    fn from(text: BadText) -> Self {
        Self::new(text)
    }
}
