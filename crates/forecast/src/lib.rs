//! Exact odds and fight forecasts. Both come from the engine that runs the table, and hold no rule
//! of their own.
//!
//! [`outlooks`] computes the chances of one command, and names what they leave out. A
//! [`Forecaster`] plays a whole fight many times, with [`Tactics`] in place of people. A
//! [`DayForecaster`] plays several in a row, and [`tune`] looks for one that meets a [`Goal`].

mod caveats;
mod day;
mod fight;
mod forecaster;
mod odds;
mod playbook;
mod report;
mod settings;
mod staging;
mod stand_ins;
mod tactics;
mod tally;
mod tune;

pub use day::{DAY_ASSUMPTIONS, DayForecast, DayForecaster, FightOfDay, Reserves};
pub use forecaster::{ForecastError, Forecaster, MOST_RUNS, MOST_THREADS, Progress};
pub use odds::{MOST_PIPS, MOST_WAYS, Odds, Outlook, odds, outlooks};
pub use report::{Estimate, Forecast, Risk, Unused};
pub use settings::Settings;
pub use staging::EncounterError;
pub use tactics::{ASSUMPTIONS, MOST_ROUNDS, Tactics};
pub use tune::{Goal, Tuned, Tuning, tune};
