//! The data folder, held by one program at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rollwright_library::builtin;
use rollwright_rules::{Session, Table};

use super::backups::{Backups, Occasion};
use super::{Ledger, Settings, StoreError, drafts, files_in, format, stem};

const FIRST_NAME: &str = "My campaign";

/// A campaign that is open: its table, and the file that keeps it.
pub type Campaign = Session<Ledger>;

/// The data folder.
pub struct Folder {
    pub(super) root: PathBuf,
    settings: Arc<Settings>,
    /// The system lets go of this when the program ends, however it ends.
    lock: Option<File>,
}

impl Drop for Folder {
    fn drop(&mut self) {
        if let Some(lock) = &self.lock {
            let _ = fs::remove_file(self.port_file());
            // Closing is not enough while a program that is being started still shares the file.
            let _ = lock.unlock();
        }
    }
}

impl Folder {
    /// Takes hold of a folder, making it if need be.
    pub fn open(root: &Path) -> Result<Self, StoreError> {
        let lock = fs::create_dir_all(root)
            .and_then(|()| File::create(root.join("lock")))
            .map_err(StoreError::unwritable(root))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::Locked(root.to_owned()),
            TryLockError::Error(cause) => StoreError::unwritable(root)(cause),
        })?;
        let path = root.join("settings.json");
        let mut folder =
            Self { root: root.into(), settings: Settings::new().into(), lock: Some(lock) };
        match path.exists().then(|| Settings::read(&path)) {
            Some(Ok(settings)) => folder.settings = settings.into(),
            Some(Err(StoreError::Damaged(_))) | None => {
                folder.set_aside(&path)?;
                folder.settings.write(&path)?;
            }
            Some(Err(error)) => return Err(error),
        }
        drafts::sweep(root);
        let _ = fs::remove_file(folder.port_file());
        Ok(folder)
    }

    /// A folder that is only to be read.
    pub(super) fn unheld(root: &Path) -> Result<Self, StoreError> {
        let path = root.join("settings.json");
        let settings = match path.exists().then(|| Settings::read(&path)) {
            Some(Err(StoreError::Damaged(_))) | None => Settings::new(),
            Some(settings) => settings?,
        };
        Ok(Self { root: root.into(), settings: settings.into(), lock: None })
    }

    /// Tells a second start where the table listens. Without it, that one only finds the lock.
    pub fn post_port(&self, port: u16) {
        let _ = fs::write(self.port_file(), port.to_string());
    }

    /// The keys, the seats and the choice of campaign.
    pub fn settings(&self) -> &Arc<Settings> {
        &self.settings
    }

    /// Changes the settings on disk and then in memory, or in neither.
    pub fn change<T>(&mut self, edit: impl FnOnce(&mut Settings) -> T) -> Result<T, StoreError> {
        let mut settings = Settings::clone(&self.settings);
        let result = edit(&mut settings);
        if settings != *self.settings {
            settings.write(&self.root.join("settings.json"))?;
            self.settings = settings.into();
        }
        Ok(result)
    }

    /// Where the official wording is kept.
    pub fn wording(&self) -> super::WordingStore {
        super::WordingStore::within(&self.root)
    }

    /// The id of the open campaign.
    pub fn open_id(&self) -> &str {
        self.settings.open.as_deref().unwrap_or_default()
    }

    /// Opens the campaign that was open last, or makes the first one.
    pub fn resume(&mut self) -> Result<Campaign, StoreError> {
        let id = match self.last_open()? {
            Some(id) => id,
            None => self.found::<StoreError>(FIRST_NAME, |_| Ok(()))?,
        };
        self.switch(&id)
    }

    /// Opens a campaign and makes it the open one. If its file is damaged or gone, an empty
    /// campaign stands in for it, and the settings hold the trouble.
    pub fn switch(&mut self, id: &str) -> Result<Campaign, StoreError> {
        let campaign = match self.file(id).exists().then(|| self.read(id)) {
            Some(Err(StoreError::Damaged(_))) | None => self.stand_in(id)?,
            Some(result) => result?,
        };
        self.change(|settings| settings.open = Some(id.into()))?;
        Ok(campaign)
    }

    /// Opens a campaign, bringing its file to the present version.
    pub fn read(&self, id: &str) -> Result<Campaign, StoreError> {
        load(&self.file(id), Some(&self.backups(id)), format::MIGRATIONS)
    }

    pub(super) fn last_open(&self) -> Result<Option<String>, StoreError> {
        let known = |id: &String| self.file(id).exists() || self.backups(id).0.exists();
        let last = files_in(&self.root.join("campaigns"), "sqlite")?.pop();
        Ok(self.settings.open.clone().filter(known).or(last.as_deref().map(stem)))
    }

    pub(super) fn file(&self, id: &str) -> PathBuf {
        self.root.join("campaigns").join(format!("{id}.sqlite"))
    }

    pub(super) fn backups(&self, id: &str) -> Backups {
        Backups(self.root.join("backups").join(id))
    }

    pub(super) fn port_file(&self) -> PathBuf {
        self.root.join("running.port")
    }
}

/// Checks a file, migrates it after a backup, and reads it. Only a sound file is written to.
pub(super) fn load(
    path: &Path,
    backups: Option<&Backups>,
    steps: &[&str],
) -> Result<Campaign, StoreError> {
    let mut db = format::inspect(path).map_err(StoreError::of_sound_query)?;
    format::verify(&db).map_err(StoreError::of_sound_query)?;
    if format::version(&db)? < steps.len() as u32 {
        backups.map(|backups| backups.take(&db, Occasion::Upgrade)).transpose()?;
        format::migrate(&mut db, steps)?;
    }
    let (ledger, records, paused) = Ledger::read(db).map_err(StoreError::of_sound_query)?;
    format::trust(&ledger.db, path)?;
    let table = Table::from_records(builtin(), records);
    Ok(Session::resume(Arc::clone(builtin()), table, paused, ledger))
}

#[cfg(test)]
mod tests {
    use rollwright_rules::Command;

    use super::*;

    #[test]
    fn a_migration_follows_a_backup_and_is_all_or_nothing() {
        let dir = tempfile::tempdir().unwrap();
        let mut folder = Folder::open(dir.path()).unwrap();
        folder.resume().unwrap().submit(Command::Wait(7), &mut |_| None).unwrap();
        let (file, backups) = (folder.file(folder.open_id()), folder.backups(folder.open_id()));
        let migrate = |step| load(&file, Some(&backups), &[format::MIGRATIONS, &[step]].concat());

        assert!(migrate("DELETE FROM records; SELECT nothing").is_err());
        assert_eq!(folder.resume().unwrap().table().clock(), 7);
        assert_eq!(migrate("DELETE FROM records").unwrap().table().clock(), 0);
        let [backup] = &backups.list().unwrap()[..] else { panic!("one backup is expected") };
        let before = load(&backups.path(&backup.id).unwrap(), None, format::MIGRATIONS).unwrap();
        assert_eq!(before.table().clock(), 7);
    }
}
