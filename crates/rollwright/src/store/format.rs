//! The layout of a campaign's file, its version, and the way from each version to the next.

use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::{StoreError, draft_for, publish, upgrade};

/// Marks a file as a campaign: "Roll" in ASCII.
const APPLICATION_ID: u32 = 0x526f_6c6c;

/// Step `n` takes a file from version `n` to `n + 1`. A released step is never edited.
pub(super) const MIGRATIONS: &[&str] = &[
    "
    CREATE TABLE campaign (
        name   TEXT NOT NULL,
        head   INTEGER NOT NULL DEFAULT 0, -- the last step that is not undone
        paused TEXT,                       -- the command that waits for answers
        stamp  INTEGER NOT NULL DEFAULT 0  -- new with each write; tells whether a backup is current
    ) STRICT;
    CREATE TABLE records (key TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT;
    CREATE TABLE log (
        step    INTEGER PRIMARY KEY,
        label   TEXT NOT NULL,
        gm      TEXT,                      -- lines for the GM, or NULL for none
        players TEXT                       -- lines for everyone else
    ) STRICT;
    CREATE TABLE history (
        step    INTEGER PRIMARY KEY,
        events  TEXT NOT NULL,
        secret  INTEGER NOT NULL,
        command TEXT NOT NULL,
        changes TEXT NOT NULL              -- each changed record, before and after
    ) STRICT;
    CREATE TABLE tickets (
        serial INTEGER PRIMARY KEY,
        ticket TEXT NOT NULL UNIQUE,       -- a seat and the id that it gave a request
        status TEXT NOT NULL,
        step   INTEGER
    ) STRICT;
",
    "
    -- Ids also keep signs and marks from here on: see `upgrade`.
    CREATE TABLE pictures (owner TEXT PRIMARY KEY, image BLOB NOT NULL) STRICT;
    ALTER TABLE log ADD COLUMN own TEXT; -- lines that only a hidden player hears
    CREATE INDEX log_own ON log (step) WHERE own IS NOT NULL;
    ALTER TABLE log ADD COLUMN amends TEXT; -- for an amendment, whose lines it replaces
    CREATE INDEX log_amends ON log (step) WHERE amends IS NOT NULL;
    ALTER TABLE history ADD COLUMN replay TEXT; -- dice and answers, for an amendment
    CREATE TABLE notes (
        key      TEXT PRIMARY KEY,
        text     TEXT NOT NULL,
        revision INTEGER NOT NULL,
        after    INTEGER NOT NULL          -- the last row of the chronicle with marks, when it was typed
    ) STRICT;
    CREATE TABLE evenings (
        id     INTEGER PRIMARY KEY,
        date   TEXT NOT NULL,
        played INTEGER NOT NULL,           -- when it last gained a fact, in Unix time
        recap  TEXT NOT NULL               -- sentences that came with an import
    ) STRICT;
    CREATE TABLE chronicle (
        serial    INTEGER PRIMARY KEY AUTOINCREMENT,
        step      INTEGER NOT NULL,
        played_at INTEGER NOT NULL,        -- for an amendment, the step whose row this replaces
        evening   INTEGER,
        marks     TEXT,                    -- what it means for the notes
        facts     TEXT                     -- what it means for the journal
    ) STRICT;
    CREATE INDEX chronicle_step ON chronicle (step);
",
];

/// A campaign's file and the two that SQLite keeps beside it while it is open.
pub(super) fn with_side_files(path: &Path) -> [PathBuf; 3] {
    ["", "-wal", "-shm"].map(|suffix| {
        let mut name = path.as_os_str().to_owned();
        name.push(suffix);
        name.into()
    })
}

/// Makes an empty campaign. It appears whole or not at all.
pub(super) fn create(path: &Path, name: &str) -> Result<(), StoreError> {
    let draft = draft_for(path)?;
    let mut db = Connection::open(&draft)?;
    db.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    migrate(&mut db, MIGRATIONS)?;
    db.execute("INSERT INTO campaign (name) VALUES (?1)", [name])?;
    drop(db);
    publish(&draft, path)
}

/// Opens a campaign of this version or an older one. Nothing is written until [`trust`].
pub(super) fn inspect(path: &Path) -> Result<Connection, StoreError> {
    let [_, wal, _] = with_side_files(path);
    let unmerged = wal.metadata().is_ok_and(|wal| wal.len() > 0);
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path, flags)?;
    // Closing would otherwise merge a leftover write-ahead log into a damaged or newer file.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, unmerged)?;
    let (found, known) = (version(&db)?, MIGRATIONS.len() as u32);
    let mark: i64 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
    if found > known {
        Err(StoreError::Newer { path: path.to_owned(), found, known })
    } else if found == 0 || mark != i64::from(APPLICATION_ID) {
        Err(StoreError::Damaged("it is not a campaign".into()))
    } else {
        Ok(db)
    }
}

/// Reads every page of a file, to find damage before anything is written on top of it.
pub(super) fn verify(db: &Connection) -> Result<(), StoreError> {
    let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(StoreError::Damaged(verdict.replace('\n', " "))) }
}

/// Readies a file for writes that are on disk when they return.
pub(super) fn trust(db: &Connection, path: &Path) -> Result<(), StoreError> {
    if db.is_readonly(rusqlite::MAIN_DB)? {
        return Err(StoreError::unwritable(path)(std::io::ErrorKind::PermissionDenied.into()));
    }
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    db.set_prepared_statement_cache_capacity(32);
    Ok(db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON",
    )?)
}

pub(super) fn version(db: &Connection) -> Result<u32, StoreError> {
    let version: i32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    Ok(version.try_into().unwrap_or(0))
}

/// Takes every step that a file lacks, or none.
pub(super) fn migrate(db: &mut Connection, steps: &[&str]) -> Result<(), StoreError> {
    let from = version(db)? as usize;
    let tx = db.transaction()?;
    for step in steps.iter().skip(from) {
        tx.execute_batch(step)?;
    }
    if from == upgrade::FORMER_IDS as usize {
        upgrade::renew_ids(&tx)?;
        super::notebook::catch_up(&tx)?;
    }
    tx.pragma_update(None, "user_version", steps.len() as u32)?;
    Ok(tx.commit()?)
}

pub(super) fn name(db: &Connection) -> Result<String, StoreError> {
    Ok(db.query_row("SELECT name FROM campaign", [], |row| row.get(0))?)
}

/// A number that changes with every write, and is 0 for a campaign that was never played.
pub(super) fn stamp(db: &Connection) -> Result<i64, StoreError> {
    Ok(db.query_row("SELECT stamp FROM campaign", [], |row| row.get(0))?)
}
