//! What all work in the background shares.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rollwright_forecast::{Progress, Settings, Tactics};

use super::matchup::Obstacle;
use crate::app::{App, Gm, View};

/// Results of one kind that are remembered. It is as many as a seat has pages open, or those pages
/// would start one another's runs for ever.
pub(super) const KEPT: usize = 32;
/// How often progress is shown.
pub(super) const NEWS: Duration = Duration::from_millis(400);

/// Stops the fights when whoever waits for them has gone, as at shutdown.
pub(super) struct Watch(Option<Arc<Progress>>);

impl Watch {
    pub(super) fn new(progress: &Arc<Progress>) -> Self {
        Self(Some(Arc::clone(progress)))
    }

    /// For fights that have ended by themselves, and are not to count as cancelled.
    pub(super) fn release(mut self) {
        self.0 = None;
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.iter().for_each(|progress| progress.cancel());
    }
}

/// Waits until something is true of the table, whether or not a page is open.
pub(super) async fn until(app: &App, gm: &Gm, is_so: impl Fn(&View) -> bool) {
    let mut changes = app.changes();
    while !is_so(&app.view(gm.seat())) && changes.changed().await.is_ok() {}
}

/// One core is left for the table.
pub(super) fn settings(runs: u64, party: Tactics, foes: Tactics) -> Settings {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let mut it = Settings::default();
    (it.runs, it.party, it.foes) = (runs, party, foes);
    it.threads = (cores - 1).clamp(1, rollwright_forecast::MOST_THREADS);
    it
}

pub(super) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Obstacle> {
    let fault = |_| Obstacle::Other("the forecast failed; the table is not affected".to_owned());
    tokio::task::spawn_blocking(work).await.map_err(fault)
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
