//! Rolling: dice from the host, d20 tests, and the saves and checks that the GM calls for.

mod calls;
mod d20;
mod dice;
mod saves_and_checks;

pub(super) use calls::{RollFor, Rolling};
pub(super) use d20::{D20Result, D20Roll};
pub(super) use dice::Amounts;
pub(super) use saves_and_checks::{SaveOrCheck, called_test};
