//! The layout of a campaign's file, its version, and the way from each version to the next.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::{StoreError, drafts, upgrade};

/// Marks a file as a campaign: "Roll" in ASCII.
const APPLICATION_ID: u32 = 0x526f_6c6c;

/// A file that claims a later format than this is damaged, and not from the future.
const LAST_THINKABLE: u32 = 0xffff;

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

/// Moves a file, and SQLite's side files after it.
pub(super) fn move_file(from: &Path, to: &Path) -> Result<(), StoreError> {
    let moves = with_side_files(from).into_iter().zip(with_side_files(to));
    for (from, to) in moves.filter(|(from, _)| from.exists()) {
        let room = to.parent().map_or(Ok(()), fs::create_dir_all);
        room.and_then(|()| fs::rename(&from, &to)).map_err(StoreError::unwritable(&to))?;
    }
    drafts::sync_folder_of(to);
    Ok(())
}

/// Makes an empty campaign of an empty draft.
pub(super) fn create(draft: &Path, name: &str) -> Result<(), StoreError> {
    let mut db = Connection::open(draft)?;
    db.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    migrate(&mut db, MIGRATIONS)?;
    db.execute("INSERT INTO campaign (name) VALUES (?1)", [name])?;
    Ok(())
}

/// Opens a campaign of this version or an older one. Nothing is written until [`trust`].
pub(super) fn inspect(path: &Path) -> Result<Connection, StoreError> {
    open(path, "NORMAL")
}

/// Opens one for a short read. On a full disk it takes the file for itself, which needs no index
/// file beside it.
pub(super) fn glance(path: &Path) -> Result<Connection, StoreError> {
    match inspect(path) {
        Err(StoreError::Full) => open(path, "EXCLUSIVE"),
        opened => opened,
    }
}

fn open(path: &Path, locking: &str) -> Result<Connection, StoreError> {
    let [_, wal, _] = with_side_files(path);
    let unmerged = wal.metadata().is_ok_and(|wal| wal.len() > 0);
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path, flags)?;
    // Closing would otherwise merge a leftover write-ahead log into a damaged or newer file.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, unmerged)?;
    db.pragma_update(None, "locking_mode", locking)?;
    let was_readonly = db.is_readonly(rusqlite::MAIN_DB)?;
    let (found, known) = (version(&db)?, MIGRATIONS.len() as u32);
    let mark: i64 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
    if !(1..=LAST_THINKABLE).contains(&found) || mark != i64::from(APPLICATION_ID) {
        Err(StoreError::Damaged("it is not a campaign".into()))
    } else if found > known {
        Err(StoreError::Newer { path: path.to_owned(), found, known })
    } else if !was_readonly && db.is_readonly(rusqlite::MAIN_DB)? {
        Err(StoreError::Damaged("its header forbids writing".into()))
    } else {
        Ok(db)
    }
}

/// Reads every page of a file, to find damage before anything is written on top of it.
pub(super) fn verify(db: &Connection) -> Result<(), StoreError> {
    let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(StoreError::Damaged(verdict.replace('\n', " ")));
    }
    // A changed letter can leave a schema that is well formed, and that no command can write to.
    let model = Connection::open_in_memory()?;
    model.execute_batch(&MIGRATIONS[..MIGRATIONS.len().min(version(db)? as usize)].concat())?;
    let found = layout(db)?;
    match layout(&model)?.into_iter().find(|table| !found.contains(table)) {
        Some((name, _)) => Err(StoreError::Damaged(format!("the table {name} has changed"))),
        None => Ok(()),
    }
}

/// Each table's name and columns.
fn layout(db: &Connection) -> Result<Vec<(String, String)>, StoreError> {
    let query = "SELECT it.name, group_concat(concat_ws(' ', c.name, c.type, c.dflt_value, c.pk))
        FROM sqlite_schema AS it, pragma_table_info(it.name) AS c
        WHERE it.type = 'table' GROUP BY it.name";
    Ok(db.prepare(query)?.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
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
