//! Files that appear whole or not at all: each is written as a draft, and then moved into place.

use std::fs::{self, File};
use std::path::Path;

use tempfile::TempPath;

use super::StoreError;

/// A draft's name is this many random letters, and then the suffix.
const LETTERS: usize = 6;
const SUFFIX: &str = ".draft";

/// A scratch file beside where it will be [`publish`]ed, readable only by its owner and deleted if
/// it never is.
pub(super) fn draft_for(path: &Path) -> Result<TempPath, StoreError> {
    let dir = path.parent().unwrap_or(path);
    let mut drafts = tempfile::Builder::new();
    fs::create_dir_all(dir)
        .and_then(|()| drafts.prefix("").rand_bytes(LETTERS).suffix(SUFFIX).tempfile_in(dir))
        .map(tempfile::NamedTempFile::into_temp_path)
        .map_err(StoreError::unwritable(dir))
}

/// Moves a finished file into place in one step, for good.
pub(super) fn publish(draft: TempPath, path: &Path) -> Result<(), StoreError> {
    let synced = File::options().write(true).open(&draft).and_then(|file| file.sync_all());
    // After a plain rename, Windows would keep the file marked as temporary.
    synced.and_then(|()| Ok(draft.persist(path)?)).map_err(StoreError::unwritable(path))?;
    sync_folder_of(path);
    Ok(())
}

/// Replaces a file with these bytes.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    let draft = draft_for(path)?;
    fs::write(&draft, bytes).map_err(StoreError::unwritable(path))?;
    publish(draft, path)
}

/// Makes a rename durable. A system that cannot open a folder does so by itself.
pub(super) fn sync_folder_of(path: &Path) {
    if let Some(dir) = path.parent().and_then(|dir| File::open(dir).ok()) {
        let _ = dir.sync_all();
    }
}

/// Deletes the drafts that a crash left in a data folder, and SQLite's files beside them.
pub(super) fn sweep(root: &Path) {
    let within = |dir: &Path| fs::read_dir(dir).into_iter().flatten().flatten().map(|it| it.path());
    let own = [root.to_owned(), root.join("campaigns")];
    for dir in within(&root.join("backups")).chain(own) {
        for path in within(&dir) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let Some((stem, side)) = name.split_once(SUFFIX) else { continue };
            // The GM may keep files of their own in the folder itself.
            let is_ours = dir != root || stem.len() == LETTERS;
            if is_ours && ["", "-wal", "-shm", "-journal"].contains(&side) {
                let _ = fs::remove_file(&path);
            }
        }
    }
}
