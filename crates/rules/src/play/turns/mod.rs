//! Initiative, turns, the clock and rests.

mod clock;
mod initiative;
mod order;
mod prompts;
mod rests;

pub use prompts::{Prompt, prompts};
