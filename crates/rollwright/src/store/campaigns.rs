//! The campaigns of a data folder: listing them, making one, and putting one away.

use std::fs;
use std::path::{Path, PathBuf};

use rollwright_rules::words::Id;

use super::drafts::{draft_for, publish};
use super::folder::load;
use super::{Campaign, Folder, Gist, StoreError, files_in, format, stem, times};

/// One of the campaigns in the data folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CampaignInfo {
    /// Its file's name, without the extension.
    pub id: String,
    /// What the GM calls it. One that cannot be read goes by its id.
    pub name: String,
    /// Whether it is the one being played.
    pub open: bool,
    /// What it holds, if it can be read.
    pub gist: Option<Gist>,
    /// When it was last saved, in local time.
    pub saved: Option<String>,
}

impl Folder {
    /// Every campaign.
    pub fn campaigns(&self) -> Result<Vec<CampaignInfo>, StoreError> {
        self.campaigns_in("campaigns")
    }

    /// The campaigns that can be brought back.
    pub fn deleted(&self) -> Result<Vec<CampaignInfo>, StoreError> {
        self.campaigns_in("deleted")
    }

    /// The id of the campaign that has this id, or else this name.
    pub fn find(&self, name: &str) -> Result<String, StoreError> {
        let (all, id) = (self.campaigns()?, Id::new(name));
        let tests: [&dyn Fn(&CampaignInfo) -> bool; 3] =
            [&|it| it.id == name, &|it| it.name == name, &|it| {
                !id.is_empty() && id.is_of(&it.name)
            }];
        for is_meant in tests {
            let meant = all.iter().filter(|it| is_meant(it));
            match meant.map(|it| it.id.as_str()).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => return Ok(only.to_owned()),
                ref ids => return Err(StoreError::Namesakes(name.into(), ids.join(", "))),
            }
        }
        Err(StoreError::Missing { what: "campaign", name: name.into() })
    }

    /// Makes a campaign, and gives its id. It appears once it is filled, or not at all.
    pub fn found<E: From<StoreError>>(
        &self,
        name: &str,
        fill: impl FnOnce(&mut Campaign) -> Result<(), E>,
    ) -> Result<String, E> {
        // The prefix keeps clear of the names that Windows reserves, such as `con`.
        let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
        let is_free = |id: &String| {
            let seats = self.settings().seats.iter();
            ![self.file(id), self.deleted_file(id), self.backups(id).0].iter().any(|it| it.exists())
                && seats.clone().all(|seat| seat.campaign != *id)
        };
        let ids = (1..).map(|n| format!("{n}-{slug:.40}").trim_end_matches('-').to_owned());
        let id = ids.into_iter().find(is_free).unwrap_or_default();
        make(&self.file(&id), name, fill)?;
        Ok(id)
    }

    /// Moves a campaign to `deleted`. Its backups and its seats wait for it.
    pub fn delete(&self, id: &str) -> Result<(), StoreError> {
        let id = self.find(id)?;
        if id == self.open_id() {
            return Err(StoreError::Open);
        }
        format::move_file(&self.file(&id), &self.deleted_file(&id))
    }

    /// Moves a deleted campaign back among the others.
    pub fn bring_back(&self, id: &str) -> Result<(), StoreError> {
        if self.deleted()?.iter().all(|it| it.id != id) || self.file(id).exists() {
            return Err(StoreError::Missing { what: "deleted campaign", name: id.into() });
        }
        format::move_file(&self.deleted_file(id), &self.file(id))
    }

    fn campaigns_in(&self, dir: &str) -> Result<Vec<CampaignInfo>, StoreError> {
        let describe = |path: &PathBuf| {
            let [file, wal, _] = format::with_side_files(path);
            let saved = times::written(&file).max(times::written(&wal));
            let (id, db) = (stem(path), format::glance(path).ok());
            CampaignInfo {
                name: db.as_ref().and_then(|db| format::name(db).ok()).unwrap_or(id.clone()),
                open: id == self.open_id(),
                gist: db.and_then(|db| Gist::read(&db).ok()),
                saved: saved.and_then(|time| times::local(time).ok()),
                id,
            }
        };
        Ok(files_in(&self.root.join(dir), "sqlite")?.iter().map(describe).collect())
    }

    fn deleted_file(&self, id: &str) -> PathBuf {
        self.root.join("deleted").join(format!("{id}.sqlite"))
    }
}

/// Writes a new campaign's file.
pub(super) fn make<E: From<StoreError>>(
    path: &Path,
    name: &str,
    fill: impl FnOnce(&mut Campaign) -> Result<(), E>,
) -> Result<(), E> {
    let draft = draft_for(path)?;
    format::create(&draft, name)?;
    let filled =
        load(&draft, None, format::MIGRATIONS).map_err(E::from).and_then(|mut campaign| {
            fill(&mut campaign)?;
            Ok(campaign.journal().merge()?)
        });
    for side in &format::with_side_files(&draft)[1..] {
        let _ = fs::remove_file(side);
    }
    filled?;
    Ok(publish(draft, path)?)
}
