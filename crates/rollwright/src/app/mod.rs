//! The running table that every page and route shares: who may do what, the one way to change it,
//! and a view for each seat to read.

mod authority;
mod authors;
mod backing_up;
mod campaigns;
mod denial;
mod importing;
mod keeping;
mod last_roll;
mod made_for;
mod masteries;
mod notes;
mod pictures;
mod reading;
mod seat;
mod seating;
mod sharing;
mod snapshot;
#[cfg(test)]
mod tests;
mod view;
mod wording;
mod writer;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rollwright_rules::Request;
use rollwright_script::{Error, Words};
use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::sync::{Notify, watch};

pub use crate::store::{Backup, CampaignInfo, Occasion, Role, SeatId, Status, Trouble};
pub use crate::store::{Evenings, JournalEntry, Note, Notes};
pub use denial::{Denial, Reason};
pub use importing::{read_for, read_with, receive};
pub use last_roll::{LastRoll, RollResult};
pub use made_for::MadeFor;
pub use notes::Saved;
pub use seat::{Gm, Seat};
pub use seating::{Presence, SeatInfo};
pub use sharing::{Network, ShareOrder};
pub use snapshot::Snapshot;
pub use view::View;
pub use wording::Sent;
pub use writer::Receipt;

use crate::store::{Folder, StoreError};
use writer::Writer;

/// A handle to the running table. Clones are cheap and share it.
#[derive(Clone)]
pub struct App {
    shared: Arc<Shared>,
    made_for: Arc<MadeFor>,
}

struct Shared {
    /// Held for the whole of each change, so that changes apply one at a time.
    writer: Mutex<Writer>,
    snapshots: watch::Sender<Arc<Snapshot>>,
    /// How many event streams each seat has open.
    streams: Mutex<BTreeMap<SeatId, usize>>,
    network: Network,
    wording: wording::Kept,
    stop: Notify,
}

impl App {
    /// Opens the campaign that was open last. With a `seed`, the app's dice are repeatable.
    pub fn open(folder: Folder, network: Network, seed: Option<u64>) -> Result<Self, StoreError> {
        let wording = wording::Kept::new(folder.wording());
        let mut writer = Writer::open(folder, seed)?;
        let snapshots = watch::Sender::new(writer.snapshot());
        let shared = Shared {
            writer: writer.into(),
            snapshots,
            streams: Mutex::default(),
            network,
            wording,
            stop: Notify::new(),
        };
        Ok(Self { shared: Arc::new(shared), made_for: Arc::default() })
    }

    /// A handle whose changes are refused once the table has moved on from what a sender saw. It
    /// keeps this one's campaign, unless it names its own.
    #[must_use]
    pub fn made_for(&self, mut made_for: MadeFor) -> Self {
        made_for.campaign = made_for.campaign.or_else(|| self.made_for.campaign.clone());
        Self { shared: Arc::clone(&self.shared), made_for: Arc::new(made_for) }
    }

    /// The table as it is now. It never waits for a command.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.shared.snapshots.borrow())
    }

    /// The table as it is now, as a seat may know it.
    pub fn view(&self, seat: &Seat) -> Arc<View> {
        self.snapshot().view(seat)
    }

    /// Wakes after each change to the table, the seats, or who is connected.
    pub fn changes(&self) -> watch::Receiver<Arc<Snapshot>> {
        self.shared.snapshots.subscribe()
    }

    /// Does what a seat asks, if it may, and returns once that is on disk. A request with an `id`
    /// that the seat has used before is not applied again.
    pub async fn submit(
        &self,
        seat: &Seat,
        request: impl Into<Request>,
        id: Option<String>,
    ) -> Result<Receipt, Denial> {
        let request = request.into();
        self.serve(seat, id, |writer, seat, view| writer.submit(seat, view, request)).await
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

    /// Like [`run_line`](Self::run_line), for a line that is already split into words.
    pub async fn run_words(
        &self,
        seat: &Seat,
        words: Words,
        id: Option<String>,
    ) -> Result<Receipt, Denial> {
        self.serve(seat, id, |writer, seat, view| writer.run_words(seat, view, words)).await
    }

    async fn serve(
        &self,
        seat: &Seat,
        id: Option<String>,
        job: impl FnOnce(&mut Writer, &Seat, &View) -> Result<Receipt, Denial>,
    ) -> Result<Receipt, Denial> {
        self.write(|writer| {
            writer.once(seat.id, id, |writer, seat| {
                let view = self.view(seat);
                self.made_for.check(&view)?;
                job(writer, seat, &view)
            })
        })
        .await
    }

    /// Runs a job alone, off the threads that serve pages, and then shows everyone the result. The
    /// job finishes even if whoever asked for it has gone.
    async fn write<T>(
        &self,
        job: impl FnOnce(&mut Writer) -> Result<T, Denial>,
    ) -> Result<T, Denial> {
        let (mut job, mut result) = (Some(job), None);
        self.alone(&mut |writer| result = job.take().map(|job| job(writer)))?;
        result.unwrap_or(Err(Denial::Fault))
    }

    /// The part of [`write`](Self::write) that is the same for every job.
    fn alone(&self, job: &mut dyn FnMut(&mut Writer)) -> Result<(), Denial> {
        let mut work = || {
            let mut writer = lock(&self.shared.writer);
            self.made_for.check_campaign(&self.snapshot())?;
            let result = writer.guarded(job);
            if writer.has_news() {
                self.shared.snapshots.send_replace(writer.snapshot());
                writer.back_up_if_due();
            }
            result
        };
        match Handle::current().runtime_flavor() {
            // Staying on this thread saves waking two others.
            RuntimeFlavor::MultiThread => tokio::task::block_in_place(work),
            _ => work(),
        }
    }

    /// Asks the program to stop.
    pub fn stop(&self, _: &Gm) {
        self.shared.stop.notify_one();
    }

    /// Ends once that has been asked.
    pub async fn stopped(&self) {
        self.shared.stop.notified().await;
    }

    /// Has every live page drawn again, for news that is not in the snapshot.
    pub(crate) fn announce(&self) {
        self.shared.snapshots.send_modify(|_| {});
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
