//! The game's vocabulary: small values that are copied freely and read in any letter case.

mod challenge;
mod coins;
mod edition;
mod id;
mod scores;
mod span;
mod spelling;
mod table_rule;
mod terms;

pub use challenge::Challenge;
pub use coins::{Coin, Coins};
pub use edition::Edition;
pub use id::{Id, Name};
pub use scores::{Check, Scores, modifier};
pub use span::{Span, Unit};
pub(crate) use spelling::words;
pub use spelling::{BadText, Unknown, Word, nearest, whole_number};
pub use table_rule::TableRule;
pub use terms::*;

/// A set of words, such as the damage types that a creature resists. It is written as a list.
pub type Set<T> = enumset::EnumSet<T>;
