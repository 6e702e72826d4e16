//! Who is asking.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use rollwright_rules::{CombatantId, Table, Viewer};

use super::{Denial, Role, SeatId};
use crate::store::{Folder, Settings, StoredSeat};

/// Someone at the table. As an extractor, it is whoever's key came with the request. Outside `app`
/// one cannot be made or changed, so it is proof of that key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub(super) id: SeatId,
    pub(super) role: Role,
}

impl Seat {
    pub(super) const GM: Self = Self { id: SeatId::GM, role: Role::Gm };

    /// The path that the GM's pages are under.
    pub const GM_BASE: &str = "/gm";

    /// The id.
    pub fn id(&self) -> SeatId {
        self.id
    }

    /// What it is for.
    pub fn role(&self) -> &Role {
        &self.role
    }

    /// Whether it is the GM's.
    pub fn is_gm(&self) -> bool {
        self.role == Role::Gm
    }

    /// The characters that a player was given.
    pub fn characters(&self) -> &[CombatantId] {
        self.role.characters()
    }

    /// The path that all its pages are under, and that its cookie is scoped to.
    pub fn base(&self) -> String {
        if self.is_gm() { Self::GM_BASE.into() } else { format!("/seat/{}", self.id) }
    }

    /// Proof that it is the GM's, if it is.
    pub fn as_gm(&self) -> Option<Gm> {
        self.is_gm().then(|| Gm(self.clone()))
    }

    /// Where this seat finds the page at `path`, which starts with a slash.
    pub fn url(&self, path: &str) -> String {
        self.base() + path
    }

    /// Who judges what it sees and knows at the whole table.
    pub(super) fn viewer(&self, table: &Table) -> Viewer {
        if self.is_gm() { Viewer::GM } else { Viewer::player(table, self.characters()) }
    }

    /// The seat with this id at the open campaign.
    pub(super) fn find(settings: &Settings, id: SeatId) -> Option<Self> {
        let given = || settings.open_seats().find(|seat| seat.id == id).map(Self::of);
        if id == SeatId::GM { Some(Self::GM) } else { given() }
    }

    pub(super) fn of(stored: &StoredSeat) -> Self {
        Self { id: stored.id, role: stored.role.clone() }
    }
}

impl<S: Sync> FromRequestParts<S> for Seat {
    type Rejection = Denial;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Denial> {
        parts.extensions.get().cloned().ok_or(Denial::Unseated)
    }
}

/// Proof of being the GM. As an extractor, it turns away everyone else.
#[derive(Clone, Debug)]
pub struct Gm(pub(super) Seat);

impl Gm {
    /// Whoever holds the data folder is the GM.
    pub fn holding(_: &Folder) -> Self {
        Self(Seat::GM)
    }

    /// The GM's seat.
    pub fn seat(&self) -> &Seat {
        &self.0
    }
}

impl<S: Sync> FromRequestParts<S> for Gm {
    type Rejection = Denial;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Denial> {
        Seat::from_request_parts(parts, state).await?.as_gm().ok_or(Denial::GM_ONLY)
    }
}
