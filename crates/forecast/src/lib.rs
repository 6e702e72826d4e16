//! Exact odds and fight forecasts. Both come from the engine that runs the table, and hold no rule
//! of their own.

mod odds;

pub use odds::{MOST_PIPS, Odds, odds};
