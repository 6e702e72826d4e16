//! Reading a data folder that another Rollwright may hold. Nothing is made or changed.

use std::path::Path;

use rollwright_library::pictures::Pictures;
use rollwright_library::{builtin, export};
use rollwright_rules::Table;
use rusqlite::Connection;

use super::{Evenings, Folder, StoreError, format, ledger, pictures, upgrade};

/// A campaign as an export holds it.
#[derive(Default)]
pub struct Contents {
    /// What the GM calls it.
    pub name: String,
    /// Its table, with the GM's notes written in.
    pub table: Table,
    /// Its pictures.
    pub pictures: Pictures,
    /// Its journal.
    pub journal: Evenings,
}

impl Contents {
    /// All of it, as a file that can be imported.
    pub fn exported(&self) -> String {
        export::whole_campaign(&self.name, &self.table, &self.pictures, &self.journal.exported())
    }
}

/// The table of a campaign, or else of the open one, or else an empty table.
pub fn peek(root: &Path, campaign: Option<&str>) -> Result<Table, StoreError> {
    peek_at(root, campaign, table)
}

/// Like [`peek`], with all that is kept beside the table.
pub fn peek_whole(root: &Path, campaign: Option<&str>) -> Result<Contents, StoreError> {
    peek_at(root, campaign, |db| {
        let (name, table) = (format::name(db)?, table(db)?);
        if format::version(db)? == upgrade::FORMER_IDS {
            return Ok(Contents { name, table, ..Contents::default() });
        }
        let (notes, journal) = Evenings::peek(db, &table)?;
        let table = notes.written_into(builtin(), &table);
        Ok(Contents { name, table, pictures: pictures::read(db)?, journal })
    })
}

/// The port and the GM's key of the table that holds a folder, once it listens.
pub fn peek_running(root: &Path) -> Option<(u16, String)> {
    let folder = Folder::unheld(root).ok()?;
    let port = std::fs::read_to_string(folder.port_file()).ok()?.parse().ok()?;
    Some((port, folder.settings().gm_key.clone()))
}

fn table(db: &Connection) -> Result<Table, StoreError> {
    let records = match format::version(db)? {
        upgrade::FORMER_IDS => upgrade::records(db),
        _ => ledger::records(db),
    };
    Ok(Table::from_records(builtin(), records?))
}

fn peek_at<T: Default>(
    root: &Path,
    campaign: Option<&str>,
    read: impl FnOnce(&Connection) -> Result<T, StoreError>,
) -> Result<T, StoreError> {
    let folder = Folder::unheld(root)?;
    let id = campaign.map_or_else(|| folder.last_open(), |name| folder.find(name).map(Some))?;
    let read = |id: String| {
        let db = format::glance(&folder.file(&id))?;
        // One transaction, since the other Rollwright may write meanwhile.
        db.execute_batch("BEGIN")?;
        read(&db)
    };
    Ok(id.map(read).transpose()?.unwrap_or_default())
}
