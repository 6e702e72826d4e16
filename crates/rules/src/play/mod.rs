//! Playing a command.

mod preview;

pub use preview::{Blow, Preview, Prospect, Trial};

use crate::content::Library;
use crate::{Command, Halt, Host, Refusal, Table};

/// Plays one command on a table.
pub fn execute(
    _library: &Library,
    _table: &mut Table,
    _command: &Command,
    _host: &mut dyn Host,
) -> Result<(), Halt> {
    Err(Refusal::Table("this command has no procedure").into())
}

/// What an `attack`, `cast`, `use`, `drink`, `save` or `check` would do, or why it would be refused.
/// It rolls and changes nothing. An action that still needs a target is not refused for that.
pub fn preview(_library: &Library, _table: &Table, _command: &Command) -> Result<Preview, Refusal> {
    Err(Refusal::Table("this command has no procedure"))
}
