//! Who fights whom in a forecast, and how.

use std::fmt;
use std::sync::Arc;

use rollwright_forecast::{EncounterError, ForecastError, Forecaster, Progress, Tactics};
use rollwright_rules::TableRule;
use rollwright_rules::content::{Band, Encounter, Entry, Kind};
use rollwright_rules::words::{Id, Side, Word};

use crate::app::View;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Matchup {
    /// A saved encounter, which takes the place of the foes at the table.
    pub(super) encounter: Option<Id>,
    pub(super) party: Tactics,
    pub(super) foes: Tactics,
}

/// Why there is no forecast.
#[derive(Clone)]
pub(super) enum Obstacle {
    Nobody(Side),
    Other(String),
}

impl From<EncounterError> for Obstacle {
    fn from(error: EncounterError) -> Self {
        match error {
            EncounterError::Forecast(ForecastError::EmptySide(side)) => Self::Nobody(side),
            other => Self::Other(other.to_string()),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nobody(side) => ForecastError::EmptySide(*side).fmt(f),
            Self::Other(why) => f.write_str(why),
        }
    }
}

impl Matchup {
    /// Whether the same fight would be played at both moments.
    pub(super) fn is_same_at(&self, a: &View, b: &View) -> bool {
        is_same_table(a, b) && self.bands(a) == self.bands(b)
    }

    pub(super) fn forecaster(
        &self,
        view: &View,
        progress: &Progress,
    ) -> Result<Forecaster, Obstacle> {
        let library = Arc::clone(&view.library);
        Ok(match self.bands(view) {
            Some(bands) => Forecaster::of_encounter(library, &view.table, bands, progress)?,
            None => Forecaster::cancellable(library, &view.table, progress)
                .map_err(EncounterError::from)?,
        })
    }

    pub(super) fn bands<'a>(&self, view: &'a View) -> Option<&'a [Band]> {
        Some(&view.shelves().get::<Encounter>(self.encounter.as_ref()?)?.creatures)
    }
}

/// Whether nothing that a fight reads differs between two moments.
pub(super) fn is_same_table(a: &View, b: &View) -> bool {
    let (one, other) = (&a.table, &b.table);
    let is_played = |entry: &&Entry| !matches!(entry.kind(), Kind::Encounter | Kind::Day);
    let homebrew = [one, other].map(|table| table.homebrew().entries().filter(is_played));
    let [own, others] = homebrew;
    (one.combatants(), one.fight()) == (other.combatants(), other.fight())
        && one.edition() == other.edition()
        && TableRule::ALL.iter().all(|rule| one.rule(*rule) == other.rule(*rule))
        && own.eq(others)
}
