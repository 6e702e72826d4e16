//! What lasts: chips, concentration, forms and triggers, and the step that settles them.

mod chips;
mod concentration;
mod forms;
mod settle;
mod triggers;

pub(super) use forms::forms_offered;
pub(super) use triggers::{Cue, TriggerResult};
