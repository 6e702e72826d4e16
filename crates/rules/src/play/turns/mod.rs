//! Initiative, turns, the clock and rests.

mod clock;
mod initiative;
mod order;
mod rests;
