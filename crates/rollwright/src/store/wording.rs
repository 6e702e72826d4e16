//! The official wording that the GM has added, which is the data folder's and no campaign's.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{StoreError, drafts};
use crate::official::{Sources, Text};

const VERSION: u32 = 1;

/// The contents of `wording.json`. It is one file, so that a change is made whole or not at all.
#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    files: T,
}

/// Where the wording is kept. Nothing is read until it is asked for.
pub struct WordingStore {
    texts: PathBuf,
    mirror: PathBuf,
}

impl WordingStore {
    pub(super) fn within(root: &Path) -> Self {
        Self { texts: root.join("wording.json"), mirror: root.join("wording-sources.toml") }
    }

    /// The texts by the names of their files.
    pub fn read(&self) -> Result<BTreeMap<String, Text>, StoreError> {
        let Some(bytes) = read_if_there(&self.texts)? else { return Ok(BTreeMap::new()) };
        let Stored { version: found, files } = serde_json::from_slice(&bytes)?;
        if found > VERSION {
            return Err(StoreError::Newer { path: self.texts.clone(), found, known: VERSION });
        }
        Ok(serde_json::from_value(files)?)
    }

    /// Keeps these texts and no others.
    pub fn write(&self, files: &BTreeMap<String, Text>) -> Result<(), StoreError> {
        if files.is_empty() {
            return match std::fs::remove_file(&self.texts) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
                removed => removed.map_err(StoreError::unwritable(&self.texts)),
            };
        }
        drafts::write(&self.texts, &serde_json::to_vec(&Stored { version: VERSION, files })?)
    }

    /// The folder's own list of sources, or else the built-in one.
    pub fn sources(&self) -> Result<Sources, String> {
        let Some(bytes) = read_if_there(&self.mirror).map_err(|error| error.to_string())? else {
            return Ok(Sources::pinned());
        };
        let text = rollwright_library::import::decode(&bytes).map_err(|error| error.to_string());
        text.and_then(|text| Sources::read(&text))
            .map_err(|why| format!("{} cannot be used: {why}", self.mirror.display()))
    }
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, StoreError> {
    match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(StoreError::unreadable(path)),
    }
}
