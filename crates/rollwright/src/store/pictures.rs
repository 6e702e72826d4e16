//! The pictures on tokens. They are no part of any command, so undo leaves them alone.

use std::sync::Arc;

use rollwright_library::pictures::{Owner, Picture, Pictures};
use rusqlite::{Connection, params};

use super::{Ledger, StoreError};

impl Ledger {
    /// Every picture, also of those whom an undo may bring back.
    pub fn pictures(&self) -> &Arc<Pictures> {
        &self.pictures
    }

    /// Takes some pictures away and then stores others, all or nothing.
    pub fn change_pictures(&mut self, gone: &[Owner], new: Pictures) -> Result<(), StoreError> {
        self.write_beside(|db| {
            for owner in gone {
                db.execute(
                    "DELETE FROM pictures WHERE owner = ?1",
                    [serde_json::to_string(owner)?],
                )?;
            }
            for (owner, picture) in &new {
                let row = params![serde_json::to_string(owner)?, picture.bytes()];
                db.execute("INSERT OR REPLACE INTO pictures VALUES (?1, ?2)", row)?;
            }
            Ok(())
        })?;
        let pictures = Arc::make_mut(&mut self.pictures);
        pictures.retain(|owner, _| !gone.contains(owner));
        pictures.extend(new);
        Ok(())
    }
}

pub(super) fn read(db: &Connection) -> Result<Pictures, StoreError> {
    db.prepare("SELECT owner, image FROM pictures")?
        .query_and_then([], |row| {
            let (owner, image): (String, Vec<u8>) = row.try_into()?;
            let picture = Picture::new(&image).map_err(|it| StoreError::Damaged(it.to_string()))?;
            Ok((serde_json::from_str(&owner)?, picture))
        })?
        .collect()
}
