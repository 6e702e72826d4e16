//! The time of day, as the GM's clock shows it.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::Connection;

use super::StoreError;

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

/// In Unix time.
pub(super) fn now() -> u64 {
    seconds(SystemTime::now())
}

/// When a file was last written to, in Unix time. An empty one never was.
pub(super) fn written(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|file| file.len() > 0)?.modified().ok().map(seconds)
}

/// A Unix time as `2026-12-25 18:11:23`, in the machine's time zone.
pub(super) fn local(time: u64) -> Result<String, StoreError> {
    let date = "SELECT ifnull(datetime(?1, 'unixepoch', 'localtime'), 'an unknown time')";
    let time = i64::try_from(time).unwrap_or(i64::MAX);
    Ok(Connection::open_in_memory()?.query_row(date, [time], |row| row.get(0))?)
}
