//! How a forecast is run.

use std::num::NonZeroUsize;

use crate::forecaster::{ForecastError, MOST_RUNS, MOST_THREADS};
use crate::tactics::Tactics;

/// How a forecast is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How many fights to play. The default is 10,000.
    pub runs: u64,
    /// The same seed gives the same forecast on any number of threads.
    pub seed: u64,
    /// How many threads to use. With 0, one for each core.
    pub threads: usize,
    /// How the party fights.
    pub party: Tactics,
    /// How the foes fight.
    pub foes: Tactics,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            runs: 10_000,
            seed: 0,
            threads: 0,
            party: Tactics::default(),
            foes: Tactics::default(),
        }
    }
}

impl Settings {
    /// The threads to use, if they and the runs are in range.
    pub(crate) fn checked_threads(&self) -> Result<usize, ForecastError> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        match self.threads {
            _ if !(1..=MOST_RUNS).contains(&self.runs) => Err(ForecastError::Runs),
            0 => Ok(cores().min(MOST_THREADS)),
            threads @ ..=MOST_THREADS => Ok(threads),
            _ => Err(ForecastError::Threads),
        }
    }
}
