//! How a forecast is run.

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
