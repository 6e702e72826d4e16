//! Exact odds and fight forecasts. Both come from the engine that runs the table, and hold no rule
//! of their own.
//!
//! [`outlooks`] computes the chances of one command, and names what they leave out. A
//! [`Forecaster`] plays a whole fight many times, with [`Tactics`] in place of people.

mod caveats;
mod fight;
mod forecaster;
mod odds;
mod playbook;
mod report;
mod settings;
mod stand_ins;
mod tactics;
mod tally;

pub use forecaster::{ForecastError, Forecaster, MOST_RUNS, MOST_THREADS, Progress};
pub use odds::{MOST_PIPS, Odds, Outlook, odds, outlooks};
pub use report::{Estimate, Forecast, Risk, Unused};
pub use settings::Settings;
pub use tactics::{ASSUMPTIONS, MOST_ROUNDS, Tactics};
