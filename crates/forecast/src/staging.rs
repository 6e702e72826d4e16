//! Deciding who is at the table of a forecast: the party, and an encounter that is set before it.

use std::sync::Arc;

use rollwright_rules::content::{Band, Creature, Library, Shelves};
use rollwright_rules::words::Side;
use rollwright_rules::{Combatant, CombatantId, Command, Halt, Table, execute};

use crate::fight::Tactician;
use crate::forecaster::{ForecastError, Forecaster, Progress};

/// Why an encounter has no forecast.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EncounterError {
    /// The rules refuse to seat its creatures.
    #[error(transparent)]
    Refused(#[from] Halt),
    /// They are seated, and the fight cannot be forecast.
    #[error(transparent)]
    Forecast(#[from] ForecastError),
}

impl Forecaster {
    /// Forecasts some creatures, at average hit points, against the party as it is and nobody else.
    /// An ally among them that is already with the party is not seated again. It stops soon after
    /// `progress` is cancelled.
    pub fn of_encounter(
        library: Arc<Library>,
        table: &Table,
        bands: &[Band],
        progress: &Progress,
    ) -> Result<Self, EncounterError> {
        let mut table = party_alone(&library, table)?;
        let mut host = Tactician::default();
        for band in missing(&library, &table, bands) {
            execute(&library, &mut table, &Command::Add(band), &mut host)?;
        }
        Ok(Self::cancellable(library, &table, progress)?)
    }
}

/// The table with its fight ended, and only the party's side left.
pub(crate) fn party_alone(library: &Library, table: &Table) -> Result<Table, Halt> {
    let mut table = table.clone();
    clear(library, &mut table, &mut Tactician::default(), |it| it.side == Side::Party)?;
    Ok(table)
}

/// The table once the neutral and those who are away have left it.
pub(crate) fn without_bystanders(library: &Library, table: &Table) -> Result<Table, Halt> {
    let mut table = table.clone();
    let takes_part = |it: &Combatant| !it.away && it.side != Side::Neutral;
    keep_only(library, &mut table, &mut Tactician::default(), takes_part)?;
    Ok(table)
}

/// Ends any fight, and removes all but those who stay.
pub(crate) fn clear(
    library: &Library,
    table: &mut Table,
    host: &mut Tactician,
    stays: impl Fn(&Combatant) -> bool,
) -> Result<(), Halt> {
    if table.fight().is_some() {
        execute(library, table, &Command::EndFight { award: false, clear: false }, host)?;
    }
    keep_only(library, table, host, stays)
}

fn keep_only(
    library: &Library,
    table: &mut Table,
    host: &mut Tactician,
    stays: impl Fn(&Combatant) -> bool,
) -> Result<(), Halt> {
    let leaving: Vec<_> =
        table.combatants().iter().filter(|it| !stays(it)).map(|it| it.id).collect();
    if !leaving.is_empty() {
        execute(library, table, &Command::Remove(leaving), host)?;
    }
    Ok(())
}

/// The bands as they are to be seated: at average hit points, and less the allies who are there.
fn missing(library: &Library, table: &Table, bands: &[Band]) -> Vec<Band> {
    let mut counted: Vec<CombatantId> = Vec::new();
    let mut bands = bands.to_vec();
    for band in &mut bands {
        band.rolled_hp = false;
        let shelves = shelves_of(library, table, band);
        let Some(creature) = shelves.get::<Creature>(&band.creature) else { continue };
        let is_of_band = |it: &&Combatant| {
            (it.side, it.away, it.life.is_dead()) == (band.side, false, false)
                && it.bond.is_none()
                && it.stat_block().is_some_and(|block| block.name == creature.name)
                && is_numbered(&it.name, band.name.as_ref().unwrap_or(&creature.name))
                && !counted.contains(&it.id)
        };
        let there = table.combatants().iter().filter(is_of_band).take(band.count as usize);
        let there: Vec<_> = there.map(|it| it.id).collect();
        band.count -= there.len() as u32;
        counted.extend(there);
    }
    bands.retain(|band| band.count > 0);
    bands
}

/// The shelves on which a band's creature is looked up.
pub(crate) fn shelves_of<'a>(library: &'a Library, table: &'a Table, band: &Band) -> Shelves<'a> {
    table.shelves(library).for_edition(band.edition.unwrap_or(table.edition()))
}

/// Whether a name is another, with or without a number after it.
fn is_numbered(name: &str, plain: &str) -> bool {
    name.strip_prefix(plain)
        .is_some_and(|rest| rest.trim_start().chars().all(|it| it.is_ascii_digit()))
}
