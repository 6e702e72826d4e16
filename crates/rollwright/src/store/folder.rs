//! The data folder, held by one program at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;

use rollwright_library::builtin;
use rollwright_library::pictures::Pictures;
use rollwright_rules::words::Id;
use rollwright_rules::{Session, Table};
use rusqlite::Connection;

use super::backups::{self, Backup, Backups};
use super::{
    Journal, Ledger, Settings, StoreError, Trouble, files_in, format, ledger, publish, stem,
    upgrade,
};

const FIRST_NAME: &str = "My campaign";

/// A campaign that is open: its table, and the file that keeps it.
pub type Campaign = Session<Ledger>;

/// One of the campaigns in the data folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CampaignInfo {
    /// Its file's name, without the extension.
    pub id: String,
    /// What the GM calls it.
    pub name: String,
    /// Whether it is the one being played.
    pub open: bool,
}

/// The data folder.
pub struct Folder {
    root: PathBuf,
    settings: Arc<Settings>,
    /// The system lets go of this when the program ends, however it ends.
    lock: Option<File>,
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Closing is not enough while a program that is being started still shares the file.
        let _ = self.lock.as_ref().map(File::unlock);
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
        folder.sweep();
        Ok(folder)
    }

    /// Deletes the drafts that a crash left behind.
    fn sweep(&self) {
        let backups = fs::read_dir(self.root.join("backups")).into_iter().flatten().flatten();
        for dir in backups.map(|it| it.path()).chain([self.root.join("campaigns")]) {
            for draft in files_in(&dir, "draft").unwrap_or_default() {
                format::with_side_files(&draft).iter().for_each(|it| drop(fs::remove_file(it)));
            }
        }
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

    /// Every campaign. One that cannot be read goes by its id.
    pub fn campaigns(&self) -> Result<Vec<CampaignInfo>, StoreError> {
        let describe = |id: String| {
            let name = self.name_of(&id).unwrap_or_else(|| id.clone());
            CampaignInfo { open: id == self.open_id(), id, name }
        };
        Ok(self.ids()?.into_iter().map(describe).collect())
    }

    /// The id of the campaign that has this id, or else this name.
    pub fn find(&self, name: &str) -> Result<String, StoreError> {
        let all = self.campaigns()?;
        let id = Id::new(name);
        let alike = || all.iter().find(|it| !id.is_empty() && id.is_of(&it.name));
        let named = || all.iter().find(|it| it.name == name).or_else(alike);
        let found = all.iter().find(|it| it.id == name).or_else(named).map(|it| it.id.clone());
        found.ok_or_else(|| StoreError::Missing { what: "campaign", name: name.into() })
    }

    /// Makes an empty campaign, and gives its id.
    pub fn create(&self, name: &str) -> Result<String, StoreError> {
        // The prefix keeps clear of the names that Windows reserves, such as `con`.
        let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
        let is_free = |id: &String| !self.file(id).exists() && !self.backups(id).0.exists();
        let ids = (1..).map(|n| format!("{n}-{slug:.40}").trim_end_matches('-').to_owned());
        let id = ids.into_iter().find(is_free).unwrap_or_default();
        format::create(&self.file(&id), name)?;
        Ok(id)
    }

    /// Deletes a campaign that was just [`create`](Self::create)d and could not be filled.
    pub fn discard(&self, id: &str) {
        let _ = fs::remove_file(self.file(id));
    }

    /// Opens the campaign that was open last, or makes the first one.
    pub fn resume(&mut self) -> Result<Campaign, StoreError> {
        let id = match self.last_open()? {
            Some(id) => id,
            None => self.create(FIRST_NAME)?,
        };
        self.switch(&id)
    }

    /// Opens a campaign and makes it the open one. If its file is damaged or gone, an empty
    /// campaign stands in for it, and the settings hold the [`Trouble`].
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

    /// The backups of the open campaign, newest first.
    pub fn list_backups(&self) -> Result<Vec<Backup>, StoreError> {
        self.backups(self.open_id()).list()
    }

    /// Starts to back up the open campaign as it is now. Play can go on meanwhile.
    pub fn start_backup(&self) -> Result<JoinHandle<Result<(), StoreError>>, StoreError> {
        let (db, backups) =
            (format::inspect(&self.file(self.open_id()))?, self.backups(self.open_id()));
        // The first read of a transaction fixes what the rest of it sees.
        db.execute_batch("BEGIN")?;
        format::stamp(&db)?;
        Ok(std::thread::spawn(move || backups.take(&db)))
    }

    /// Puts a backup in the place of the open campaign, which is itself backed up first.
    pub fn restore(&mut self, campaign: &mut Campaign, backup: &str) -> Result<(), StoreError> {
        let id = self.open_id().to_owned();
        let backups = self.backups(&id);
        let wanted = self.trial(&backups.path(backup)?)?;
        backups.take(&campaign.journal().db)?;
        // SQLite replaces every page in one transaction, so a crash leaves one or the other.
        let progress: Option<fn(_)> = None;
        campaign.journal_mut().db.restore(rusqlite::MAIN_DB, &wanted, progress)?;
        *campaign = self.read(&id)?;
        self.change(|settings| drop(settings.troubles.remove(&id)))
    }

    /// A copy of a backup that has been read whole. The backup itself is left as it is.
    fn trial(&self, backup: &Path) -> Result<tempfile::TempPath, StoreError> {
        let copy = backups::copy(&format::inspect(backup)?, backup)?;
        load(&copy, None, format::MIGRATIONS)?;
        Ok(copy)
    }

    fn stand_in(&mut self, id: &str) -> Result<Campaign, StoreError> {
        let backups = self.backups(id);
        let good = backups.list()?.into_iter().find_map(|backup| {
            let copy = self.trial(&backups.path(&backup.id).ok()?).ok()?;
            Some((backup, format::name(&format::inspect(&copy).ok()?).ok()?))
        });
        let (backup, name) = good.unzip();
        let set_aside = self.set_aside(&self.file(id))?.map(|path| path.display().to_string());
        self.change(|settings| settings.troubles.insert(id.into(), Trouble { set_aside, backup }))?;
        format::create(&self.file(id), name.as_deref().unwrap_or(id))?;
        self.read(id)
    }

    /// Moves a file into `damaged`, under a name that no other has, with SQLite's side files.
    fn set_aside(&self, path: &Path) -> Result<Option<PathBuf>, StoreError> {
        let (dir, existed) = (self.root.join("damaged"), path.exists());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_free = |to: &PathBuf| format::with_side_files(to).iter().all(|it| !it.exists());
        let to = (1..).map(|n| dir.join(format!("{n}-{name}"))).find(is_free).unwrap_or_default();
        for (from, to) in format::with_side_files(path).iter().zip(format::with_side_files(&to)) {
            if from.exists() {
                fs::create_dir_all(&dir).map_err(StoreError::unwritable(&dir))?;
                publish(from, &to)?;
            }
        }
        Ok(existed.then_some(to))
    }

    fn last_open(&self) -> Result<Option<String>, StoreError> {
        let known = |id: &String| self.file(id).exists() || self.backups(id).0.exists();
        Ok(self.settings.open.clone().filter(known).or(self.ids()?.pop()))
    }

    fn ids(&self) -> Result<Vec<String>, StoreError> {
        Ok(files_in(&self.root.join("campaigns"), "sqlite")?.iter().map(|it| stem(it)).collect())
    }

    fn name_of(&self, id: &str) -> Option<String> {
        format::name(&format::inspect(&self.file(id)).ok()?).ok()
    }

    fn file(&self, id: &str) -> PathBuf {
        self.root.join("campaigns").join(format!("{id}.sqlite"))
    }

    fn backups(&self, id: &str) -> Backups {
        Backups(self.root.join("backups").join(id))
    }
}

/// The table of a campaign, or else of the open one, or else an empty table. It makes and changes
/// nothing, and works while another Rollwright holds the folder.
pub fn peek(root: &Path, campaign: Option<&str>) -> Result<Table, StoreError> {
    let records = peek_at(root, campaign, |db| match format::version(db)? {
        upgrade::FORMER_IDS => upgrade::records(db),
        _ => ledger::records(db),
    });
    Ok(Table::from_records(builtin(), records?))
}

/// Like [`peek`], with the GM's notes written into the table, and the journal.
pub fn peek_notes(root: &Path, campaign: Option<&str>) -> Result<(Table, Journal), StoreError> {
    let table = peek(root, campaign)?;
    let (notes, journal) = peek_at(root, campaign, |db| match format::version(db)? {
        upgrade::FORMER_IDS => Ok(Default::default()),
        _ => Journal::peek(db, &table),
    })?;
    Ok((notes.written_into(builtin(), &table), journal))
}

/// Like [`peek`], for the campaign's pictures.
pub fn peek_pictures(root: &Path, campaign: Option<&str>) -> Result<Pictures, StoreError> {
    peek_at(root, campaign, |db| match format::version(db)? {
        upgrade::FORMER_IDS => Ok(Pictures::new()),
        _ => super::pictures::read(db),
    })
}

fn peek_at<T: Default>(
    root: &Path,
    campaign: Option<&str>,
    read: impl FnOnce(&Connection) -> Result<T, StoreError>,
) -> Result<T, StoreError> {
    let path = root.join("settings.json");
    let settings = match path.exists().then(|| Settings::read(&path)) {
        Some(Err(StoreError::Damaged(_))) | None => Settings::new(),
        Some(settings) => settings?,
    };
    let folder = Folder { root: root.into(), settings: settings.into(), lock: None };
    let id = campaign.map_or_else(|| folder.last_open(), |name| folder.find(name).map(Some))?;
    let read = |id: String| {
        let db = format::inspect(&folder.file(&id))?;
        // One transaction, in case the other Rollwright migrates the file meanwhile.
        db.execute_batch("BEGIN")?;
        read(&db)
    };
    Ok(id.map(read).transpose()?.unwrap_or_default())
}

/// Checks a file, migrates it after a backup, and reads it. Only a sound file is written to.
fn load(path: &Path, backups: Option<&Backups>, steps: &[&str]) -> Result<Campaign, StoreError> {
    let mut db = format::inspect(path)?;
    format::verify(&db)?;
    if format::version(&db)? < steps.len() as u32 {
        backups.map(|backups| backups.take(&db)).transpose()?;
        format::migrate(&mut db, steps)?;
    }
    let (ledger, records, paused) = Ledger::read(db)?;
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
