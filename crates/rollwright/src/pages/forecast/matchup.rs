//! Who fights whom in a forecast, and how.

use std::sync::Arc;

use rollwright_forecast::{ForecastError, Forecaster, Progress, Tactics};
use rollwright_rules::content::{Band, Encounter, Entry, Kind};
use rollwright_rules::words::{Id, Side, Word};
use rollwright_rules::{Command, Host, Table, TableRule, Throw, execute};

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

impl Matchup {
    /// Whether the same fight would be played at both moments.
    pub(super) fn is_same_at(&self, a: &View, b: &View) -> bool {
        let (one, other) = (&a.table, &b.table);
        let is_played = |entry: &&Entry| entry.kind() != Kind::Encounter;
        let homebrew = [one, other].map(|table| table.homebrew().entries().filter(is_played));
        let [own, others] = homebrew;
        (one.combatants(), one.fight()) == (other.combatants(), other.fight())
            && one.edition() == other.edition()
            && TableRule::ALL.iter().all(|rule| one.rule(*rule) == other.rule(*rule))
            && self.bands(a) == self.bands(b)
            && own.eq(others)
    }

    pub(super) fn forecaster(
        &self,
        view: &View,
        progress: &Progress,
    ) -> Result<Forecaster, Obstacle> {
        let mut table = Table::clone(&view.table);
        for command in self.staging(view) {
            execute(&view.library, &mut table, &command, &mut Stagehand)
                .map_err(|halt| Obstacle::Other(halt.to_string()))?;
        }
        Forecaster::cancellable(Arc::clone(&view.library), &table, progress).map_err(|error| {
            match error {
                ForecastError::EmptySide(side) => Obstacle::Nobody(side),
                other => Obstacle::Other(other.to_string()),
            }
        })
    }

    fn bands<'a>(&self, view: &'a View) -> Option<&'a [Band]> {
        Some(&view.shelves().get::<Encounter>(self.encounter.as_ref()?)?.creatures)
    }

    /// What puts an encounter, at average hit points, before the party and nobody else.
    fn staging(&self, view: &View) -> Vec<Command> {
        let Some(bands) = self.bands(view) else { return Vec::new() };
        let table: &Table = &view.table;
        let ending = table.fight().map(|_| Command::EndFight { award: false, clear: false });
        let foes = table.combatants().iter().filter(|it| it.side != Side::Party);
        let foes: Vec<_> = foes.map(|it| it.id).collect();
        let clearing = (!foes.is_empty()).then_some(Command::Remove(foes));
        let seating = bands.iter().cloned().map(|mut band| {
            band.rolled_hp = false;
            Command::Add(band)
        });
        ending.into_iter().chain(clearing).chain(seating).collect()
    }
}

/// Sets the table with nobody to ask, and with every die on its middle face.
struct Stagehand;

impl Host for Stagehand {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        faces.fill(throw.sides.div_ceil(2));
        Some(())
    }

    fn listens(&self) -> bool {
        false
    }
}
