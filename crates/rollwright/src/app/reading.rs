//! Lines of the command language, as a seat may say them.

use super::desk::Desk;
use super::{Denial, Receipt, Seat};

impl Desk {
    pub(super) fn run_line(&mut self, _: &Seat, line: &str) -> Result<Receipt, Denial> {
        Err(Denial::Mistake(format!("cannot read {line:?}")))
    }
}
