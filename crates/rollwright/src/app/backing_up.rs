//! When the open campaign is backed up, and going back to a backup. All of it is the GM's.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::writer::Writer;
use super::{App, Backup, Denial, Gm, lock};
use crate::store::StoreError;

/// The first change after this long is backed up.
const INTERVAL: Duration = Duration::from_secs(5 * 60);

/// The backups that are made while play goes on.
pub(super) struct Rota {
    running: Option<JoinHandle<Result<(), StoreError>>>,
    pub(super) due: Instant,
    /// Why the last one failed.
    fault: Option<String>,
}

impl Default for Rota {
    fn default() -> Self {
        Self { running: None, due: Instant::now(), fault: None }
    }
}

impl App {
    /// The open campaign's backups, newest first.
    pub async fn backups(&self, _: &Gm) -> Result<Vec<Backup>, Denial> {
        self.write(|writer| {
            writer.settle();
            Ok(writer.folder.list_backups()?)
        })
        .await
    }

    /// Why the last backup could not be made, if it could not.
    pub async fn backup_fault(&self, _: &Gm) -> Option<String> {
        self.write(|writer| Ok(writer.rota.fault.clone())).await.ok()?
    }

    /// Backs up the open campaign, unless its newest backup is the same.
    pub async fn back_up(&self) -> Result<(), Denial> {
        self.write(|writer| {
            writer.start_backup();
            writer.settle();
            writer.news = true;
            writer.rota.fault.clone().map_or(Ok(()), |fault| Err(Denial::Barred(fault)))
        })
        .await
    }

    /// Puts a backup in the place of the open campaign, which is itself backed up first.
    pub async fn restore(&self, backup: String) -> Result<(), Denial> {
        self.write(move |writer| {
            writer.settle();
            let restored = writer.folder.restore(&mut writer.campaign, &backup);
            // Nothing is thinned out while the GM looks for the right one.
            writer.rota.due = Instant::now() + INTERVAL;
            writer.changed()?;
            Ok(restored?)
        })
        .await
    }

    /// Goes on with the empty campaign that stands in for a damaged one.
    pub async fn dismiss_trouble(&self) -> Result<(), Denial> {
        self.write(|writer| {
            let id = writer.folder.open_id().to_owned();
            writer.folder.change(|settings| settings.troubles.remove(&id))?;
            Ok(writer.changed()?)
        })
        .await
    }

    /// Leaves all of the open campaign in its one file, and backs it up.
    pub fn put_away(&self) {
        lock(&self.shared.writer).put_away();
    }
}

impl Writer {
    pub(super) fn start_backup(&mut self) {
        self.settle();
        self.rota.due = Instant::now() + INTERVAL;
        match self.folder.start_backup() {
            Ok(running) => self.rota.running = Some(running),
            Err(error) => self.note_backup(Err(error)),
        }
    }

    /// Backs up after a change, if it is time. A command never waits for an earlier backup.
    pub(super) fn back_up_if_due(&mut self) {
        let is_idle = self.rota.running.as_ref().is_none_or(JoinHandle::is_finished);
        if is_idle && self.rota.due <= Instant::now() {
            self.start_backup();
        }
    }

    /// Waits for a backup that is being made. Play goes on if it fails.
    pub(super) fn settle(&mut self) {
        if let Some(Ok(result)) = self.rota.running.take().map(JoinHandle::join) {
            self.note_backup(result);
        }
    }

    pub(super) fn put_away(&mut self) {
        self.settle();
        // First, since the system gives a closing program only seconds.
        if let Err(error) = self.campaign.journal().merge() {
            warn(&format!("keep the campaign's -wal file with it, since {error}"));
        }
        self.start_backup();
        self.settle();
    }

    fn note_backup(&mut self, result: Result<(), StoreError>) {
        self.rota.fault = result.err().map(|error| format!("no backup was made: {error}"));
        self.rota.fault.as_deref().map(warn);
    }
}

/// `eprintln!` panics once the terminal has been closed.
fn warn(text: &str) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "warning: {text}");
}
