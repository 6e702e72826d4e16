//! Copies of a campaign's file, in a folder of their own.

use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::backup::{self, StepResult};
use serde::{Deserialize, Serialize};

use super::drafts::{draft_for, publish};
use super::{Gist, StoreError, files_in, format, stem, thinning, times};

/// Why a backup was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Occasion {
    /// The campaign was opened, played or put away.
    #[default]
    Play,
    /// Another backup was about to take its place.
    Restore,
    /// Its file was about to be brought to a newer format.
    Upgrade,
}

/// What follows the time in a backup's name.
const SUFFIXES: [(Occasion, &str); 3] = [
    (Occasion::Play, ""),
    (Occasion::Restore, "-before-restore"),
    (Occasion::Upgrade, "-before-upgrade"),
];

/// A copy of a campaign as it once was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Backup {
    /// Names it among its campaign's backups. A later one has a greater id.
    pub id: String,
    /// When it was made, in local time, as `2026-12-25 18:11:23`.
    pub made: String,
    /// Its size.
    pub bytes: u64,
    /// Why it was made.
    #[serde(skip)]
    pub occasion: Occasion,
    /// What it holds, if it can be read.
    #[serde(skip)]
    pub gist: Option<Gist>,
}

/// The backups of one campaign.
#[derive(Clone, Debug)]
pub(super) struct Backups(pub(super) PathBuf);

/// When a backup was made, in Unix time, and why.
type Made = (u64, Occasion);

impl Backups {
    /// Newest first.
    pub(super) fn list(&self) -> Result<Vec<Backup>, StoreError> {
        let describe = |path: &PathBuf| {
            let bytes = path.metadata().ok()?.len();
            let (time, occasion) = from_name(path)
                .unwrap_or_else(|| (times::written(path).unwrap_or(0), Occasion::Play));
            let gist = format::inspect(path).and_then(|db| Gist::read(&db)).ok();
            Some(Backup { id: stem(path), made: times::local(time).ok()?, bytes, occasion, gist })
        };
        Ok(files_in(&self.0, "sqlite")?.iter().rev().filter_map(describe).collect())
    }

    /// The file of a backup. An id is looked up, and never joined to a path.
    pub(super) fn path(&self, id: &str) -> Result<PathBuf, StoreError> {
        let found = files_in(&self.0, "sqlite")?.into_iter().find(|path| stem(path) == id);
        found.ok_or_else(|| StoreError::Missing { what: "backup", name: id.into() })
    }

    /// Copies a campaign, unless it was never played or the newest backup serves. Only play thins
    /// the older ones out: whoever restores one may want any other next.
    pub(super) fn take(&self, db: &Connection, occasion: Occasion) -> Result<(), StoreError> {
        let (stamp, newest) = (format::stamp(db)?, self.own()?.into_iter().next());
        let serves = |(path, (_, was)): &(PathBuf, (u64, Occasion))| {
            (occasion == Occasion::Play || occasion == *was)
                && format::inspect(path).is_ok_and(|copy| {
                    format::stamp(&copy).ok() == Some(stamp)
                        && format::version(&copy).ok() == format::version(db).ok()
                })
        };
        if stamp == 0 || newest.as_ref().is_some_and(serves) {
            return Ok(());
        }
        // Named for the time, but after the last one even if the clock has gone back.
        let time = times::now().max(newest.map_or(0, |(_, (last, _))| last.saturating_add(1)));
        let suffix = SUFFIXES.iter().find(|it| it.0 == occasion).map_or("", |it| it.1);
        let path = self.0.join(format!("{time:012}{suffix}.sqlite"));
        publish(copy(db, &path)?, &path)?;
        if occasion == Occasion::Play { self.thin() } else { Ok(()) }
    }

    fn thin(&self) -> Result<(), StoreError> {
        let (paths, made): (Vec<_>, Vec<_>) = self.own()?.into_iter().unzip();
        let verdicts = paths.iter().zip(thinning::staying(&made, times::now()));
        verdicts.filter(|(_, stays)| !stays).try_for_each(|(path, _)| {
            std::fs::remove_file(path).map_err(StoreError::unwritable(path))
        })
    }

    /// Those that this program named, newest first. A file that the GM put here is left alone.
    fn own(&self) -> Result<Vec<(PathBuf, Made)>, StoreError> {
        let files = files_in(&self.0, "sqlite")?.into_iter().rev();
        Ok(files.filter_map(|path| from_name(&path).map(|made| (path, made))).collect())
    }
}

/// When and why a backup was made. A copied folder keeps its names, but not its files' dates.
fn from_name(path: &Path) -> Option<(u64, Occasion)> {
    let name = stem(path);
    let (time, suffix) = name.split_at_checked(12)?;
    Some((time.parse().ok()?, SUFFIXES.iter().find(|it| it.1 == suffix)?.0))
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
