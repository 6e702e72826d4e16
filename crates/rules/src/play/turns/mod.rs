//! Initiative, turns, the clock and rests.

mod away;
mod clock;
mod groups;
mod initiative;
mod order;
mod prompts;
mod reordering;
mod rests;

pub use prompts::{Prompt, prompts};
