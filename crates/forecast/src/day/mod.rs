//! Several encounters as one day. In each run, the party takes what one fight left it into the next.

mod between;
mod report;

use std::sync::Arc;

use rollwright_rules::content::{Band, Library};
use rollwright_rules::words::Side;
use rollwright_rules::{Combatant, Record, Table};

use crate::fight::Tactician;
use crate::forecaster::{ForecastError, Forecaster, Progress, on_threads};
use crate::settings::Settings;
use crate::staging::{EncounterError, clear, party_alone};
use crate::tally::{Tally, chance};
use between::Camp;
use report::Stock;
pub use report::{DayForecast, FightOfDay, Reserves};

/// The ids that each fight has to itself, so that its creatures keep theirs in every run.
const IDS: u64 = 1 << 40;

/// What a day's forecast takes for granted, besides what each fight's does.
pub const DAY_ASSUMPTIONS: &[&str] = &[
    "The party fights each fight as if it were the only one, and saves nothing for later.",
    "After a win it stabilizes its dying, and wakes each of the fallen with its cheapest healing. Nobody else is healed, and the dead are not raised.",
    "Ten minutes then pass, so a shorter spell or a rage is over.",
    "On a short rest, each spends hit dice while at least half of the next would be used. Second Wind, Song of Rest, Arcane Recovery and the like are used.",
    "An encounter's allies leave after it. The day ends at the first fight that is not won.",
];

/// Plays a day many times.
#[derive(Clone, Debug)]
pub struct DayForecaster {
    library: Arc<Library>,
    party: Table,
    /// Each with whether a short rest comes before it.
    fights: Vec<(Forecaster, bool)>,
}

/// One thread's counts.
struct Counts {
    /// Each fight, and what the party brought to it.
    fights: Vec<(Tally, Stock)>,
    /// What it had left of the days that it won.
    won: Stock,
    runs: u64,
    /// The days with a wipe, with a drop, with a death, and with someone put out.
    harms: [u64; 4],
}

impl DayForecaster {
    /// A day with no fight yet, for the table's party as it is now.
    pub fn new(library: Arc<Library>, table: &Table) -> Result<Self, EncounterError> {
        Ok(Self { party: party_alone(&library, table)?, library, fights: Vec::new() })
    }

    /// Adds a fight after the others, as [`Forecaster::of_encounter`] would play it alone.
    pub fn add(
        &mut self,
        bands: &[Band],
        rest_before: bool,
        progress: &Progress,
    ) -> Result<(), EncounterError> {
        let ids = Record::Issued(IDS * (self.fights.len() as u64 + 1));
        let table = Table::from_records(&self.library, self.party.records().chain([ids]));
        let fight = Forecaster::of_encounter(Arc::clone(&self.library), &table, bands, progress)?;
        self.fights.push((fight, rest_before));
        Ok(())
    }

    /// Plays `settings.runs` days, which is what `progress` counts.
    pub fn run(
        &self,
        settings: &Settings,
        progress: &Progress,
    ) -> Result<DayForecast, ForecastError> {
        let threads = settings.checked_threads()?;
        let (first, _) = self.fights.first().ok_or(ForecastError::EmptySide(Side::Foes))?;
        // The party as a forecast takes it, before any of a fight's ids is given out.
        let own = first.table.records().filter(|record| match record {
            Record::Combatant(it) => it.id.0 < IDS,
            record => !matches!(record, Record::Issued(_)),
        });
        let issued = self.party.records().filter(|record| matches!(record, Record::Issued(_)));
        let morning: Vec<_> = own.chain(issued).collect();
        let work = |thread: usize| {
            let runs = (thread as u64..settings.runs).step_by(threads);
            self.play(
                &Table::from_records(&self.library, morning.clone()),
                runs,
                settings,
                progress,
            )
        };
        let counts = on_threads(threads, work, Counts::merge);
        Ok(self.report(&counts, settings))
    }

    fn play(
        &self,
        morning: &Table,
        runs: impl Iterator<Item = u64>,
        settings: &Settings,
        progress: &Progress,
    ) -> Counts {
        let library = &*self.library;
        let mut arenas: Vec<_> = self.fights.iter().map(|(it, _)| it.arena(settings)).collect();
        let fights = self.fights.iter().map(|(it, _)| (Tally::new(&it.table), Stock::default()));
        let mut counts =
            Counts { fights: fights.collect(), won: Stock::default(), runs: 0, harms: [0; 4] };
        let mut host = Tactician::new(settings.party, settings.foes);
        let table = &mut morning.clone();
        let is_own = |it: &Combatant| it.id.0 < IDS;
        let is_character =
            |it: &Combatant| is_own(it) && (it.character().is_some() || it.death_saves);
        for run in runs.take_while(|_| !progress.is_cancelled()) {
            table.reset_to(morning);
            host.seed(!settings.seed, run);
            let (mut harms, mut is_won) = ([false; 4], true);
            for (place, (fight, rests)) in self.fights.iter().enumerate() {
                let (tally, stock) = &mut counts.fights[place];
                if *rests {
                    Camp { library, table, host: &mut host }.rest();
                }
                stock.add(Stock::of(table, is_character));
                table.seat_newer_of(library, &fight.table);
                let before = tally.marks();
                arenas[place].fight_on(table, settings.seed.wrapping_add(place as u64), run, tally);
                let [won, harmed @ ..] =
                    std::array::from_fn::<_, 5, _>(|it| tally.marks()[it] > before[it]);
                harms.iter_mut().zip(harmed).for_each(|(so_far, now)| *so_far |= now);
                is_won = won && clear(library, table, &mut host, is_own).is_ok();
                if !is_won {
                    break;
                }
                Camp { library, table, host: &mut host }.recover();
            }
            if is_won {
                counts.won.add(Stock::of(table, is_character));
            }
            counts.harms.iter_mut().zip(harms).for_each(|(days, is)| *days += u64::from(is));
            counts.runs += 1;
            progress.count(1);
        }
        arenas
            .iter()
            .zip(&mut counts.fights)
            .for_each(|(arena, (tally, _))| arena.note_used(tally));
        counts
    }

    fn report(&self, counts: &Counts, settings: &Settings) -> DayForecast {
        let runs = counts.runs;
        let [wipe, anyone_drops, anyone_dies, anyone_out] =
            counts.harms.map(|days| chance(days, runs));
        let fights =
            self.fights.iter().zip(&counts.fights).map(|((fight, _), (tally, stock))| FightOfDay {
                reached: chance(stock.days, runs),
                starts_with: stock.mean(),
                forecast: fight.report(tally, settings),
            });
        let (wins, ends_with) = (chance(counts.won.days, runs), counts.won.mean());
        DayForecast {
            runs,
            wins,
            wipe,
            anyone_drops,
            anyone_dies,
            anyone_out,
            ends_with,
            fights: fights.collect(),
        }
    }
}

impl Counts {
    fn merge(mut self, other: Self) -> Self {
        let fights = self.fights.into_iter().zip(other.fights);
        let merged = fights.map(|((tally, mut stock), (more, theirs))| {
            stock.add(theirs);
            (tally.merge(more), stock)
        });
        self.won.add(other.won);
        self.harms.iter_mut().zip(other.harms).for_each(|(days, more)| *days += more);
        Self { fights: merged.collect(), runs: self.runs + other.runs, ..self }
    }
}
