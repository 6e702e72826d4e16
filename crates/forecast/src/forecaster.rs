//! Many fights on many threads.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rollwright_rules::content::Library;
use rollwright_rules::words::Side;
use rollwright_rules::{Event, Table};

use crate::caveats::caveats;
use crate::fight::Arena;
use crate::playbook::{Playbooks, draw_up};
use crate::report::Forecast;
use crate::settings::Settings;
use crate::staging::without_bystanders;
use crate::stand_ins::with_stand_ins;
use crate::tally::Tally;

/// The most fights in one forecast.
pub const MOST_RUNS: u64 = 100_000_000;
/// The most threads that one forecast uses.
pub const MOST_THREADS: usize = 256;
/// Fights that a thread takes at a time.
const LOT: u64 = 32;

/// Why there is no forecast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ForecastError {
    /// One side has nobody standing.
    #[error("a forecast needs someone standing on each side, and {} none", match .0 {
        Side::Party => "the party has",
        _ => "the foes have",
    })]
    EmptySide(Side),
    /// The runs are out of range.
    #[error("a forecast takes 1 to {MOST_RUNS} runs")]
    Runs,
    /// There are too many threads.
    #[error("a forecast takes at most {MOST_THREADS} threads")]
    Threads,
    /// The rules refuse to take the neutral and those who are away off the table.
    #[error("a forecast cannot leave out the neutral and those who are away; remove them first")]
    Bystanders,
    /// It was cancelled before any fight could be played.
    #[error("the forecast was cancelled")]
    Cancelled,
}

/// How far a forecast has got, and the way to stop it from another thread.
#[derive(Debug, Default)]
pub struct Progress {
    played: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// Fights played so far, over every forecast that was given this.
    pub fn played(&self) -> u64 {
        self.played.load(Relaxed)
    }

    pub(crate) fn count(&self, played: u64) {
        self.played.fetch_add(played, Relaxed);
    }

    /// Stops the forecast, which then reports on the fights that it has played.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether it has been told to stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// Plays a table's fight many times: from the present moment if it is running, and otherwise from
/// initiative.
#[derive(Clone, Debug)]
pub struct Forecaster {
    library: Arc<Library>,
    pub(crate) table: Table,
    playbooks: Playbooks,
    caveats: Vec<String>,
}

impl Forecaster {
    /// Works out what everyone at the table can do, and what it is worth. The neutral and those who
    /// are away take no part, and a stand-in plays whoever has no attack that the table knows.
    pub fn new(library: Arc<Library>, table: &Table) -> Result<Self, ForecastError> {
        Self::cancellable(library, table, &Progress::default())
    }

    /// The same, but that it stops soon after `progress` is cancelled.
    pub fn cancellable(
        library: Arc<Library>,
        table: &Table,
        progress: &Progress,
    ) -> Result<Self, ForecastError> {
        let table = without_bystanders(&library, table).map_err(|_| ForecastError::Bystanders)?;
        let stands =
            |side: &Side| table.combatants().iter().any(|it| it.side == *side && it.life.is_up());
        if let Some(side) = [Side::Party, Side::Foes].into_iter().find(|side| !stands(side)) {
            return Err(ForecastError::EmptySide(side));
        }
        let (table, mut said) = with_stand_ins(&library, table);
        let playbooks = draw_up(&library, &table, progress).ok_or(ForecastError::Cancelled)?;
        said.extend(caveats(&library, &table, &playbooks));
        Ok(Self { library, table, playbooks, caveats: said })
    }

    /// Plays the fights. Memory does not grow with their number.
    pub fn run(&self, settings: &Settings, progress: &Progress) -> Result<Forecast, ForecastError> {
        let threads = settings.checked_threads()?;
        let next = AtomicU64::new(0);
        let work = |_| {
            let (mut arena, mut tally) = (self.arena(settings), Tally::new(&self.table));
            loop {
                let first = next.fetch_add(LOT, Relaxed);
                if first >= settings.runs {
                    break;
                }
                let lot = first..settings.runs.min(first + LOT);
                let played = lot
                    .take_while(|_| !progress.is_cancelled())
                    .map(|run| arena.fight(settings.seed, run, &mut tally));
                progress.count(played.count() as u64);
                if progress.is_cancelled() {
                    break;
                }
            }
            arena.note_used(&mut tally);
            tally
        };
        let tally = on_threads(threads, work, Tally::merge);
        Ok(self.report(&tally, settings))
    }

    /// The events of one of the fights that [`run`](Self::run) plays with these settings, counting
    /// from 0.
    pub fn sample(&self, settings: &Settings, run: u64) -> Vec<Event> {
        self.arena(settings).narrate(settings.seed, run)
    }

    pub(crate) fn report(&self, tally: &Tally, settings: &Settings) -> Forecast {
        tally.report(&self.table, &self.playbooks, settings, &self.caveats)
    }

    pub(crate) fn arena(&self, settings: &Settings) -> Arena<'_> {
        Arena::new(&self.library, &self.table, &self.playbooks, settings.party, settings.foes)
    }
}

/// Calls `work` on each thread with that thread's number, and merges the results in that order.
/// Thread 0 is the caller's own.
pub(crate) fn on_threads<T: Send>(
    threads: usize,
    work: impl Fn(usize) -> T + Sync,
    merge: fn(T, T) -> T,
) -> T {
    let work = &work;
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|it| scope.spawn(move || work(it))).collect();
        let joined = others
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.fold(work(0), merge)
    })
}
