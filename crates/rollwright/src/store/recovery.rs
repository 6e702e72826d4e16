//! Backing a campaign up, going back to a backup, and standing in for a file that is damaged.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use rollwright_rules::{Record, Table};
use tempfile::TempPath;

use super::backups::{self, Backup, Occasion};
use super::folder::load;
use super::{Campaign, Folder, StoreError, Trouble, campaigns, format};

impl Folder {
    /// The backups of the open campaign, newest first.
    pub fn list_backups(&self) -> Result<Vec<Backup>, StoreError> {
        self.backups(self.open_id()).list()
    }

    /// Starts to back up the open campaign as it is now. Play can go on meanwhile.
    pub fn start_backup(&self) -> Result<JoinHandle<Result<(), StoreError>>, StoreError> {
        let (db, backups) =
            (format::inspect(&self.file(self.open_id()))?, self.backups(self.open_id()));
        // The first read of a transaction fixes what the rest of it sees.
        db.execute_batch("BEGIN")?;
        format::stamp(&db)?;
        Ok(std::thread::spawn(move || backups.take(&db, Occasion::Play)))
    }

    /// Puts a backup in the place of the open campaign, which is itself backed up first.
    pub fn restore(&mut self, campaign: &mut Campaign, backup: &str) -> Result<(), StoreError> {
        let id = self.open_id().to_owned();
        let backups = self.backups(&id);
        let (copy, wanted) = trial(&backups.path(backup)?)?;
        wanted.journal().skip_ids(issued(campaign.table()))?;
        wanted.journal().merge()?;
        drop(wanted);
        backups.take(&campaign.journal().db, Occasion::Restore)?;
        // SQLite replaces every page in one transaction, so a crash leaves one or the other.
        let progress: Option<fn(_)> = None;
        campaign.journal_mut().db.restore(rusqlite::MAIN_DB, &copy, progress)?;
        *campaign = self.read(&id)?;
        self.change(|settings| drop(settings.troubles.remove(&id)))
    }

    /// An empty campaign in the place of one that cannot be read.
    pub(super) fn stand_in(&mut self, id: &str) -> Result<Campaign, StoreError> {
        let backups = self.backups(id);
        let good = backups.list()?.into_iter().find_map(|backup| {
            let (_copy, held) = trial(&backups.path(&backup.id).ok()?).ok()?;
            Some((backup, (held.journal().name().ok()?, issued(held.table()))))
        });
        let (backup, held) = good.unzip();
        let (name, backed_up) = held.unwrap_or((id.to_owned(), 0));
        let seats = self.settings().seats.iter().filter(|seat| seat.campaign == id);
        let seated = seats.flat_map(|seat| seat.role.characters());
        let highest = seated.map(|it| it.0).fold(backed_up, u64::max);
        let set_aside = self.set_aside(&self.file(id))?.map(|path| path.display().to_string());
        self.change(|settings| settings.troubles.insert(id.into(), Trouble { set_aside, backup }))?;
        campaigns::make(&self.file(id), &name, |new| new.journal().skip_ids(highest))?;
        self.read(id)
    }

    /// Moves a file into `damaged`, under a name that no other has, with SQLite's side files.
    pub(super) fn set_aside(&self, path: &Path) -> Result<Option<PathBuf>, StoreError> {
        let (dir, existed) = (self.root.join("damaged"), path.exists());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_free = |to: &PathBuf| format::with_side_files(to).iter().all(|it| !it.exists());
        let to = (1..).map(|n| dir.join(format!("{n}-{name}"))).find(is_free).unwrap_or_default();
        format::move_file(path, &to)?;
        Ok(existed.then_some(to))
    }
}

/// A copy of a backup, read whole. The backup itself is left as it is.
fn trial(backup: &Path) -> Result<(TempPath, Campaign), StoreError> {
    let copy = backups::copy(&format::inspect(backup)?, backup)?;
    let campaign = load(&copy, None, format::MIGRATIONS)?;
    Ok((copy, campaign))
}

/// The last id that a table has given out.
fn issued(table: &Table) -> u64 {
    let counter = |record| if let Record::Issued(last) = record { Some(last) } else { None };
    table.records().find_map(counter).unwrap_or(0)
}
