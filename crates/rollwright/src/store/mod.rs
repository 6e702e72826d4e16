//! The data folder: one SQLite file for each campaign, its backups, and the seats' keys.

mod amends;
mod backups;
mod folder;
mod format;
mod ledger;
mod log;
mod notebook;
mod own_lines;
mod pictures;
mod settings;
mod upgrade;
mod wording;

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

pub use amends::Passage;
pub use backups::Backup;
pub use folder::{Campaign, CampaignInfo, Folder, peek, peek_notes, peek_pictures};
pub use ledger::{Ledger, Status};
pub use log::{LogEntry, Recent};
pub use notebook::{Entry, Journal, Note, Notebook, Notes};
pub use settings::{Role, SeatId, Settings, StoredSeat, Trouble, new_key};
pub use wording::WordingStore;

/// Why the data folder could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum StoreError {
    #[error("cannot write in {}: {cause}. Make room there, or pick another data folder with --data", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(
        "another Rollwright is using the data folder {}. Work in its page, stop it, or pick another folder with --data",
        .0.display()
    )]
    Locked(PathBuf),
    #[error(
        "{} is from a newer Rollwright (format {found}; this one reads up to {known}). It is untouched: update Rollwright to open it",
        path.display()
    )]
    Newer { path: PathBuf, found: u32, known: u32 },
    #[error("the file is damaged ({0})")]
    Damaged(String),
    #[error("there is no {what} called {name:?}")]
    Missing { what: &'static str, name: String },
    #[error("the disk is full")]
    Full,
    #[error("the campaign's file failed ({0})")]
    Sqlite(rusqlite::Error),
}

impl StoreError {
    fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Unwritable { path: path.to_owned(), cause }
    }

    fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Unreadable { path: path.to_owned(), cause }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{FromSqlConversionFailure, InvalidColumnType, Utf8Error};
        match (error.sqlite_error_code(), &error) {
            (Some(ErrorCode::DiskFull), _) => Self::Full,
            (Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase), _)
            | (_, FromSqlConversionFailure(..) | InvalidColumnType(..) | Utf8Error(..)) => {
                Self::Damaged(error.to_string())
            }
            _ => Self::Sqlite(error),
        }
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// The files of a folder that have this extension, in order of their names.
fn files_in(dir: &Path, extension: &str) -> Result<Vec<PathBuf>, StoreError> {
    let entries = match std::fs::read_dir(dir) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(StoreError::unreadable(dir))?,
    };
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|path| path.extension().is_some_and(|it| it == extension));
    files.sort();
    Ok(files)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Moves a finished file into place in one step, for good.
fn publish(draft: &Path, path: &Path) -> Result<(), StoreError> {
    let sync = std::fs::File::options().write(true).open(draft).and_then(|file| file.sync_all());
    sync.and_then(|()| std::fs::rename(draft, path)).map_err(StoreError::unwritable(path))?;
    // Not every system can open a folder; those that cannot make the rename durable themselves.
    if let Some(dir) = path.parent().and_then(|dir| std::fs::File::open(dir).ok()) {
        let _ = dir.sync_all();
    }
    Ok(())
}

/// A scratch file beside where it will be [`publish`]ed, readable only by its owner and deleted if
/// it never is.
fn draft_for(path: &Path) -> Result<tempfile::TempPath, StoreError> {
    let dir = path.parent().unwrap_or(path);
    std::fs::create_dir_all(dir)
        .and_then(|()| tempfile::Builder::new().prefix("").suffix(".draft").tempfile_in(dir))
        .map(tempfile::NamedTempFile::into_temp_path)
        .map_err(StoreError::unwritable(dir))
}
