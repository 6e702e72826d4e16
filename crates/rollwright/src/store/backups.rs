//! Rolling copies of a campaign's file, in a folder of their own.

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::Connection;
use rusqlite::backup::{self, StepResult};
use serde::{Deserialize, Serialize};

use super::{StoreError, draft_for, files_in, format, publish, stem};

/// How many backups of a campaign are kept.
const KEPT: usize = 10;

/// A copy of a campaign as it once was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Backup {
    /// Names it among its campaign's backups. A later one has a greater id.
    pub id: String,
    /// When it was made, as `2026-12-25 18:11:23 UTC`.
    pub made: String,
    /// Its size.
    pub bytes: u64,
}

/// The backups of one campaign.
#[derive(Clone, Debug)]
pub(super) struct Backups(pub(super) PathBuf);

impl Backups {
    /// Newest first.
    pub(super) fn list(&self) -> Result<Vec<Backup>, StoreError> {
        let clock = Connection::open_in_memory()?;
        let describe = |path: &PathBuf| {
            let file = path.metadata().ok()?;
            let seconds = file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs() as i64;
            let date = "SELECT datetime(?1, 'unixepoch') || ' UTC'";
            let made = clock.query_row(date, [seconds], |row| row.get(0)).ok()?;
            Some(Backup { id: stem(path), made, bytes: file.len() })
        };
        Ok(files_in(&self.0, "sqlite")?.iter().rev().filter_map(describe).collect())
    }

    /// The file of a backup. An id is looked up, and never joined to a path.
    pub(super) fn path(&self, id: &str) -> Result<PathBuf, StoreError> {
        let found = files_in(&self.0, "sqlite")?.into_iter().find(|path| stem(path) == id);
        found.ok_or_else(|| StoreError::Missing { what: "backup", name: id.into() })
    }

    /// Copies a campaign, unless it was never played or the newest backup is the same: starting
    /// the program again and again must not roll good backups away.
    pub(super) fn take(&self, db: &Connection) -> Result<(), StoreError> {
        let older = files_in(&self.0, "sqlite")?;
        let stamp = format::stamp(db)?;
        let is_current = |path: &PathBuf| {
            format::inspect(path).is_ok_and(|copy| {
                format::stamp(&copy).ok() == Some(stamp)
                    && format::version(&copy).ok() == format::version(db).ok()
            })
        };
        if stamp == 0 || older.last().is_some_and(is_current) {
            return Ok(());
        }
        // Named for the time, but after the last one even if the clock has gone back.
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let last = older.iter().filter_map(|path| stem(path).parse::<u64>().ok()).max();
        let id = last.map_or(now, |last| now.max(last.saturating_add(1)));
        let path = self.0.join(format!("{id:012}.sqlite"));
        publish(&copy(db, &path)?, &path)?;
        for path in older.iter().rev().skip(KEPT - 1) {
            std::fs::remove_file(path).map_err(StoreError::unwritable(path))?;
        }
        Ok(())
    }
}

/// Copies a database into one self-contained draft beside `path`.
pub(super) fn copy(db: &Connection, path: &Path) -> Result<tempfile::TempPath, StoreError> {
    let draft = draft_for(path)?;
    let mut to = Connection::open(&draft)?;
    to.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
    if backup::Backup::new(db, &mut to)?.step(-1)? != StepResult::Done {
        return Err(StoreError::Locked(path.to_owned()));
    }
    // A copy inherits the write-ahead log, and every read of it would put two files beside it.
    to.execute_batch("SELECT 1 FROM sqlite_schema; PRAGMA journal_mode = DELETE")?;
    Ok(draft)
}
