//! The pictures on combatants' tokens. They stand beside a [`Table`], so that no command copies them.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use imagesize::ImageType;
use rollwright_rules::words::{Id, Side};
use rollwright_rules::{Combatant, CombatantId, Table};
use serde::{Deserialize, Serialize};

/// The largest picture, in bytes.
pub const MOST_BYTES: usize = 60 << 10;
/// The longest side of a picture, in pixels. A small file can unpack to a very large image.
pub const MOST_PIXELS: usize = 1024;
/// The most pictures in a campaign, whose export then still fits an import.
pub const MOST_PICTURES: usize = 500;

/// Why a picture is not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum PictureError {
    #[error("a picture can be at most {} KiB", MOST_BYTES >> 10)]
    TooLarge,
    #[error("a picture can be at most {MOST_PIXELS} pixels each way")]
    TooWide,
    #[error("a picture must be a JPEG, PNG or WebP image")]
    NotAnImage,
    #[error("a campaign holds at most {MOST_PICTURES} pictures")]
    TooMany,
}

/// A raster image within the limits. Clones share its bytes, and JSON holds them as Base64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Picture {
    bytes: Arc<[u8]>,
    #[serde(skip)]
    media_type: &'static str,
    digest: u64,
}

impl Picture {
    /// Checks a file by its header, whatever it is called.
    pub fn new(bytes: &[u8]) -> Result<Self, PictureError> {
        if bytes.len() > MOST_BYTES {
            return Err(PictureError::TooLarge);
        }
        let media_type = match imagesize::image_type(bytes) {
            Ok(ImageType::Jpeg) => "image/jpeg",
            Ok(ImageType::Png) => "image/png",
            Ok(ImageType::Webp) => "image/webp",
            _ => return Err(PictureError::NotAnImage),
        };
        let size = imagesize::blob_size(bytes).ok().filter(|it| it.width > 0 && it.height > 0);
        let size = size.ok_or(PictureError::NotAnImage)?;
        if size.width.max(size.height) > MOST_PIXELS {
            return Err(PictureError::TooWide);
        }
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Ok(Self { bytes: bytes.into(), media_type, digest: hasher.finish() })
    }

    /// The file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Such as `image/png`.
    pub fn media_type(&self) -> &'static str {
        self.media_type
    }

    /// Stands for its bytes, and says nothing of whose it is. It may differ in another release.
    pub fn digest(&self) -> u64 {
        self.digest
    }
}

impl TryFrom<String> for Picture {
    type Error = PictureError;

    fn try_from(text: String) -> Result<Self, PictureError> {
        Self::new(&BASE64_STANDARD.decode(text).map_err(|_| PictureError::NotAnImage)?)
    }
}

impl From<Picture> for String {
    fn from(picture: Picture) -> Self {
        BASE64_STANDARD.encode(picture.bytes)
    }
}

/// Whose a picture is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Owner {
    /// One combatant, whatever it is called.
    Combatant(CombatantId),
    /// Everyone outside the party who goes by this name, with any number after it.
    Creatures(Id),
    /// The same within the party, so that a player's summon does not show a foe's picture.
    Allies(Id),
}

impl Owner {
    /// A combatant and its like. Only its name and side count, since players see those: a hag who is
    /// called Old Woman does not get the hags' picture.
    pub fn like(it: &Combatant) -> Self {
        let name = Id::new(it.kind_name());
        if it.side == Side::Party { Self::Allies(name) } else { Self::Creatures(name) }
    }

    /// Whether it is a combatant who is not at this table.
    pub fn has_left(&self, table: &Table) -> bool {
        matches!(self, Self::Combatant(id) if table.combatant(*id).is_none())
    }
}

/// A campaign's pictures.
pub type Pictures = BTreeMap<Owner, Picture>;

/// The picture that a combatant shows: its own, or else the one that it shares with its like.
pub fn shown_by<'a>(pictures: &'a Pictures, it: &Combatant) -> Option<(&'a Owner, &'a Picture)> {
    pictures.first_key_value()?;
    let own = pictures.get_key_value(&Owner::Combatant(it.id));
    own.or_else(|| pictures.get_key_value(&Owner::like(it)))
}

/// A picture in an export.
#[derive(Serialize, Deserialize)]
pub(crate) struct Exported {
    pub(crate) of: Owner,
    pub(crate) data: Picture,
}
