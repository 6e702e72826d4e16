//! Rolling: dice from the host, d20 tests, and the saves and checks that the GM calls for.

mod called;
mod d20;
mod dice;

pub(super) use called::{Forced, called_test};
pub(super) use d20::{Attempt, Verdict};
pub(super) use dice::Amounts;
