//! The data folder: one SQLite file for each campaign, its backups, and the seats' keys.

mod amends;
mod backups;
mod campaigns;
mod drafts;
mod folder;
mod format;
mod gist;
mod ledger;
mod log;
mod notebook;
mod own_lines;
mod peek;
mod pictures;
mod recovery;
mod settings;
mod thinning;
mod times;
mod transaction;
mod upgrade;
mod wording;

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{ErrorCode, ffi};

pub use amends::Passage;
pub use backups::{Backup, Occasion};
pub use campaigns::CampaignInfo;
pub use folder::{Campaign, Folder};
pub use gist::Gist;
pub use ledger::{Ledger, Status};
pub use log::{LogEntry, Recent};
pub use notebook::{Evenings, JournalEntry, Note, Notebook, Notes};
pub use peek::{Contents, peek, peek_running, peek_whole};
pub use settings::{Role, SeatId, Settings, StoredSeat, Trouble, new_key};
pub use wording::WordingStore;

/// Why the data folder could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum StoreError {
    #[error("cannot write in {}: {cause}. Mend that, or pick another data folder with --data", path.display())]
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
    #[error("several campaigns are called {0:?}; name one of them by its id: {1}")]
    Namesakes(String, String),
    #[error("this campaign is being played; open another one first")]
    Open,
    #[error("the disk is full")]
    Full,
    #[error("the campaign's file failed ({0})")]
    Sqlite(rusqlite::Error),
}

impl StoreError {
    fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Full,
            _ => Self::Unwritable { path: path.to_owned(), cause },
        }
    }

    fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Unreadable { path: path.to_owned(), cause }
    }

    /// For a query that every sound campaign answers: if SQLite cannot, the file is at fault.
    fn of_sound_query(self) -> Self {
        match &self {
            Self::Sqlite(error)
                if error.sqlite_error_code().is_none_or(|it| it == ErrorCode::Unknown) =>
            {
                Self::Damaged(error.to_string())
            }
            _ => self,
        }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{FromSqlConversionFailure, InvalidColumnType, Utf8Error};
        // With no room for the index of its write-ahead log, SQLite reports a failed resize.
        let cannot_grow = |it: &ffi::Error| it.extended_code.get() == ffi::SQLITE_IOERR_SHMSIZE;
        match (error.sqlite_error_code(), &error) {
            (Some(ErrorCode::DiskFull), _) => Self::Full,
            _ if error.sqlite_error().is_some_and(cannot_grow) => Self::Full,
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
