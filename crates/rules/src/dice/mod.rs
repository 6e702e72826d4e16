//! Dice as people write and roll them. The engine has no randomness of its own: every face comes
//! from its [`Host`](crate::Host).

mod expression;
mod faces;
mod scanner;

pub use expression::{Dice, DiceTerm, Face, Keep, Rolled, RolledTerm};
pub use faces::Faces;
pub(crate) use scanner::Scanner;
