//! Who is asking, and what that seat may see.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use rollwright_rules::content::Shelves;
use rollwright_rules::words::Side;
use rollwright_rules::{Combatant, CombatantId, Table};
use rollwright_script::Audience;
use rollwright_script::Context;

use super::{Denial, Role, SeatId};
use crate::store::{Settings, StoredSeat};

/// Someone at the table. As an extractor, it is whoever's key came with the request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seat {
    /// The id.
    pub id: SeatId,
    /// What it is for.
    pub role: Role,
}

impl Seat {
    /// The GM's seat.
    pub const GM: Self = Self { id: SeatId::GM, role: Role::Gm };

    /// Whether it is the GM's.
    pub fn is_gm(&self) -> bool {
        self.role == Role::Gm
    }

    /// Which wording of the log it reads.
    pub fn audience(&self) -> Audience {
        if self.is_gm() { Audience::Gm } else { Audience::Players }
    }

    /// The characters that a player was given.
    pub fn characters(&self) -> &[CombatantId] {
        match &self.role {
            Role::Player(characters) => characters,
            Role::Gm | Role::Spectator => &[],
        }
    }

    /// The path that all its pages are under, and that its cookie is scoped to.
    pub fn base(&self) -> String {
        if self.is_gm() { "/gm".into() } else { format!("/seat/{}", self.id) }
    }

    /// Where this seat finds the page at `path`, which starts with a slash.
    pub fn url(&self, path: &str) -> String {
        self.base() + path
    }

    /// Whether it acts for a combatant: the GM for all, a player for its characters and summons.
    pub fn controls(&self, table: &Table, who: CombatantId) -> bool {
        let summoner = |id: &CombatantId| {
            // A summon that has turned on the party is the GM's.
            let it = table.combatant(*id)?;
            table
                .combatant(it.bond.as_ref()?.summoner)
                .filter(|by| by.side == it.side)
                .map(|by| by.id)
        };
        let mut chain = std::iter::successors(Some(who), summoner).take(table.combatants().len());
        self.is_gm() || chain.any(|id| self.characters().contains(&id))
    }

    /// Whether a combatant exists for this seat.
    pub fn sees(&self, combatant: &Combatant) -> bool {
        !combatant.hidden || self.is_gm() || self.characters().contains(&combatant.id)
    }

    /// Whether it may see a combatant's numbers: hit points, AC, bonuses, sheet or stat block.
    pub fn knows(&self, combatant: &Combatant) -> bool {
        let is_ally = combatant.side == Side::Party && !combatant.hidden;
        is_ally || self.is_gm() || self.characters().contains(&combatant.id)
    }

    /// Reads names as this seat may.
    pub fn reading<T>(
        &self,
        table: &Table,
        shelves: Shelves<'_>,
        read: impl FnOnce(&Context<'_>) -> T,
    ) -> T {
        let sees = |it: &Combatant| self.sees(it);
        let context = Context::new(table, shelves).seeing(&sees);
        read(&if self.is_gm() { context } else { context.for_players() })
    }

    /// The seat with this id at the open campaign.
    pub(super) fn find(settings: &Settings, id: SeatId) -> Option<Self> {
        let given = || settings.open_seats().find(|seat| seat.id == id).map(Self::from);
        if id == SeatId::GM { Some(Self::GM) } else { given() }
    }
}

impl From<&StoredSeat> for Seat {
    fn from(stored: &StoredSeat) -> Self {
        Self { id: stored.id, role: stored.role.clone() }
    }
}

impl<S: Sync> FromRequestParts<S> for Seat {
    type Rejection = Denial;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Denial> {
        parts.extensions.get().cloned().ok_or(Denial::Unseated)
    }
}

/// An extractor that turns away everyone but the GM.
#[derive(Clone, Debug)]
pub struct Gm(pub Seat);

impl<S: Sync> FromRequestParts<S> for Gm {
    type Rejection = Denial;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Denial> {
        let seat = Seat::from_request_parts(parts, state).await?;
        if seat.is_gm() { Ok(Self(seat)) } else { Err(Denial::GM_ONLY) }
    }
}
