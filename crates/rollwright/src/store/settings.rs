//! What belongs to the data folder and not to a campaign: keys, seats, and which campaign is open.
//! Keys are kept out of campaign files, so that no copy of one leaks a key, and no restored backup
//! brings back one that was revoked.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use rollwright_rules::CombatantId;
use serde::{Deserialize, Serialize};

use super::{Backup, StoreError, drafts};

const VERSION: u32 = 1;

/// Names a seat for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SeatId(pub u32);

impl SeatId {
    /// The GM's seat.
    pub const GM: Self = Self(0);
}

impl fmt::Display for SeatId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a seat is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Sees and does everything.
    Gm,
    /// Plays these characters and their summons.
    Player(Vec<CombatantId>),
    /// Only watches.
    Spectator,
}

impl Role {
    /// The characters that a player was given.
    pub fn characters(&self) -> &[CombatantId] {
        match self {
            Self::Player(characters) => characters,
            Self::Gm | Self::Spectator => &[],
        }
    }
}

/// A seat that the GM has given out.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredSeat {
    /// The id.
    pub id: SeatId,
    /// The id of the campaign that it is at.
    pub campaign: String,
    /// What it is for.
    pub role: Role,
    /// What lets someone take it.
    pub key: String,
}

/// A campaign that could not be read, and that an empty one stands in for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Trouble {
    /// Where the damaged file is now. `None` if there was no file.
    pub set_aside: Option<String>,
    /// The newest backup that reads whole.
    pub backup: Option<Backup>,
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.set_aside {
            Some(path) => {
                write!(f, "This campaign's file is damaged, and was set aside as {path}.")?
            }
            None => f.write_str("This campaign's file is missing.")?,
        }
        match &self.backup {
            Some(backup) => {
                write!(f, " The last good backup, from {}, can be restored.", backup.made)
            }
            None => f.write_str(" It has no backup that can be read."),
        }
    }
}

/// The contents of `settings.json`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    version: u32,
    /// The GM's key.
    pub gm_key: String,
    /// The id of the open campaign.
    pub open: Option<String>,
    /// The seats of every campaign.
    pub seats: Vec<StoredSeat>,
    /// The last id that a seat was given.
    pub last_seat: u32,
    /// What the GM has yet to deal with, by campaign.
    pub troubles: BTreeMap<String, Trouble>,
    /// Whether sharing starts as it was left.
    #[serde(default)]
    pub remembers_sharing: bool,
    /// Whether sharing is on at the next start.
    #[serde(default)]
    pub starts_shared: bool,
}

impl Settings {
    pub(super) fn new() -> Self {
        Self {
            version: VERSION,
            gm_key: new_key(),
            open: None,
            seats: Vec::new(),
            last_seat: 0,
            troubles: BTreeMap::new(),
            remembers_sharing: false,
            starts_shared: false,
        }
    }

    pub(super) fn read(path: &Path) -> Result<Self, StoreError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let bytes = std::fs::read(path).map_err(StoreError::unreadable(path))?;
        let Versioned { version: found } = serde_json::from_slice(&bytes)?;
        if found > VERSION {
            return Err(StoreError::Newer { path: PathBuf::from(path), found, known: VERSION });
        }
        Ok(serde_json::from_slice(&bytes)?)
    }

    pub(super) fn write(&self, path: &Path) -> Result<(), StoreError> {
        drafts::write(path, &serde_json::to_vec_pretty(self)?)
    }

    /// The seats at the open campaign.
    pub fn open_seats(&self) -> impl Iterator<Item = &StoredSeat> {
        self.seats.iter().filter(|seat| Some(&seat.campaign) == self.open.as_ref())
    }

    /// What is wrong with the open campaign.
    pub fn trouble(&self) -> Option<&Trouble> {
        self.troubles.get(self.open.as_ref()?)
    }
}

/// 160 bits from the system's random source, in hexadecimal.
pub fn new_key() -> String {
    let mut bytes = [0; 20];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
