//! The running table that every page and route shares: who may do what, the one way to change it,
//! and a snapshot to read.

mod authority;
mod campaigns;
mod denial;
mod desk;
mod importing;
mod reading;
mod seat;
mod seating;
mod sharing;
mod snapshot;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rollwright_rules::Request;
use rollwright_script::{Error, Words};
use tokio::sync::watch;

pub use crate::store::{Backup, CampaignInfo, LogEntry, Role, SeatId, Status, Trouble};
pub use denial::{Denial, Reason, without_advice};
pub use desk::Receipt;
pub use importing::read_for;
pub use seat::{Gm, Seat};
pub use seating::{Presence, SeatInfo};
pub use sharing::{Network, ShareOrder};
pub use snapshot::Snapshot;

use crate::store::{Folder, StoreError};
use desk::Desk;

/// A handle to the running table. Clones are cheap and share it.
#[derive(Clone)]
pub struct App(Arc<Shared>);

struct Shared {
    /// Held for the whole of each change, so that changes apply one at a time.
    desk: Mutex<Desk>,
    snapshots: watch::Sender<Arc<Snapshot>>,
    /// How many event streams each seat has open.
    streams: Mutex<BTreeMap<SeatId, usize>>,
    network: Network,
}

impl App {
    /// Opens the campaign that was open last. With a `seed`, the app's dice are repeatable.
    pub fn open(folder: Folder, network: Network, seed: Option<u64>) -> Result<Self, StoreError> {
        let mut desk = Desk::open(folder, seed)?;
        let snapshots = watch::Sender::new(desk.snapshot());
        Ok(Self(Arc::new(Shared {
            desk: desk.into(),
            snapshots,
            streams: Mutex::default(),
            network,
        })))
    }

    /// The table as it is now. It never waits for a command.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.0.snapshots.borrow())
    }

    /// Wakes after each change to the table, the seats, or who is connected.
    pub fn changes(&self) -> watch::Receiver<Arc<Snapshot>> {
        self.0.snapshots.subscribe()
    }

    /// Does what a seat asks, if it may, and returns once that is on disk. A request with an `id`
    /// that the seat has used before is not applied again.
    pub async fn submit(
        &self,
        seat: &Seat,
        request: impl Into<Request>,
        id: Option<String>,
    ) -> Result<Receipt, Denial> {
        let (seat, request) = (seat.id, request.into());
        self.at_desk(move |desk| desk.once(seat, id, |desk, seat| desk.submit(seat, request))).await
    }

    /// Like [`submit`](Self::submit), for a line of the command language.
    pub async fn run_line(
        &self,
        seat: &Seat,
        line: String,
        id: Option<String>,
    ) -> Result<Receipt, Denial> {
        let words = line.parse().map_err(|error: Error| Denial::Mistake(error.to_string()))?;
        self.run_words(seat, words, id).await
    }

    /// Like [`run_line`](Self::run_line), for a line that a form has built word by word.
    pub async fn run_words(
        &self,
        seat: &Seat,
        words: Words,
        id: Option<String>,
    ) -> Result<Receipt, Denial> {
        let seat = seat.id;
        self.at_desk(move |desk| desk.once(seat, id, |desk, seat| desk.run_words(seat, words)))
            .await
    }

    /// Runs a job alone, off the threads that serve pages, and then shows everyone the result. The
    /// job finishes even if whoever asked for it has gone.
    async fn at_desk<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Desk) -> Result<T, Denial> + Send + 'static,
    ) -> Result<T, Denial> {
        let app = self.clone();
        let work = move || {
            let mut desk = lock(&app.0.desk);
            let result = desk.guarded(job);
            if desk.has_news() {
                app.0.snapshots.send_replace(desk.snapshot());
            }
            result
        };
        tokio::task::spawn_blocking(work).await.unwrap_or(Err(Denial::Fault))
    }

    /// Has every live page drawn again, for news that is not in the snapshot.
    pub(crate) fn announce(&self) {
        self.0.snapshots.send_modify(|_| {});
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
