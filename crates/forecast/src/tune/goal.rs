//! What an encounter is tuned toward.

use crate::report::Forecast;

/// The share of fights without a winner past which an encounter is no fair fight.
const MOST_STALEMATES: f64 = 0.05;

/// How hard an encounter should be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    drops: f64,
    most_wipe: f64,
}

impl Goal {
    /// Someone drops about this often, and a wipe is at most that likely. Both are from 0 to 1.
    pub fn new(drops: f64, most_wipe: f64) -> Option<Self> {
        [drops, most_wipe]
            .iter()
            .all(|it| (0.0..=1.0).contains(it))
            .then_some(Self { drops, most_wipe })
    }

    /// How often someone should drop.
    pub fn drops(self) -> f64 {
        self.drops
    }

    /// The most that a wipe may be.
    pub fn most_wipe(self) -> f64 {
        self.most_wipe
    }

    /// The least and the most chance of a drop that count as about right: 10 points either way at
    /// a half, and down to 5 at the ends.
    pub fn span(self) -> (f64, f64) {
        let leeway = (20.0 * (self.drops * (1.0 - self.drops)).sqrt()).round().max(5.0) / 100.0;
        ((self.drops - leeway).max(0.0), (self.drops + leeway).min(1.0))
    }

    /// Whether a forecast is within it.
    pub fn is_met_by(self, forecast: &Forecast) -> bool {
        self.miss(forecast) < 1e-9
    }

    /// How far outside it a forecast lies. A wipe too many weighs double.
    pub(super) fn miss(self, forecast: &Forecast) -> f64 {
        let ((least, most), drops) = (self.span(), forecast.anyone_drops.value);
        (least - drops).max(drops - most).max(0.0)
            + 2.0 * (forecast.wipe.value - self.most_wipe).max(0.0)
            + (forecast.stalemate.value - MOST_STALEMATES).max(0.0)
    }

    pub(super) fn is_passed_by(self, forecast: &Forecast) -> bool {
        forecast.anyone_drops.value > self.drops || forecast.wipe.value > self.most_wipe
    }
}
