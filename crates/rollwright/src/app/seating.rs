//! Giving out seats, taking them back, and who is connected.

use rollwright_rules::Refusal;

use super::writer::Writer;
use super::{App, Denial, Gm, Role, Seat, SeatId, lock};
use crate::store::{Settings, StoredSeat, new_key};

/// Seats at one campaign, besides the GM's.
const SEATS: usize = 64;
/// Event streams that one seat has open at once.
const STREAMS: usize = 32;

/// A seat as the GM sees it.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeatInfo {
    /// The seat.
    pub seat: Seat,
    /// What lets someone take it.
    pub key: String,
    /// The link to give them, at the best address that the table has now.
    pub link: String,
    /// How many pages or programs are following the table from it.
    pub connections: usize,
}

/// Counts a seat as connected until it is dropped.
pub struct Presence(App, SeatId);

impl App {
    /// The link that opens the GM's seat on this machine.
    pub fn gm_link(&self, _: &Gm) -> String {
        self.shared.network.local_link(&self.snapshot().settings.gm_key)
    }

    /// The seats that have been given out at the open campaign.
    pub fn seats(&self, _: &Gm) -> Vec<SeatInfo> {
        let origin = self.origins().swap_remove(0);
        self.snapshot().settings.open_seats().map(|seat| self.describe(seat, &origin)).collect()
    }

    /// Gives out a seat for a player or a spectator.
    pub async fn add_seat(&self, _: &Gm, role: Role) -> Result<SeatInfo, Denial> {
        self.seat_with(move |writer| {
            let (role, campaign) = (writer.sound_role(role)?, writer.folder.open_id().to_owned());
            if writer.folder.settings().open_seats().count() >= SEATS {
                return Err(Refusal::Limit { what: "seats", most: SEATS }.into());
            }
            writer.change_seats(|settings| {
                settings.last_seat += 1;
                let id = SeatId(settings.last_seat);
                Some(
                    settings
                        .seats
                        .push_mut(StoredSeat { id, campaign, role, key: new_key() })
                        .clone(),
                )
            })
        })
        .await
    }

    /// Gives a seat a new key. The old link stops working at once.
    pub async fn reissue(&self, _: &Gm, id: SeatId) -> Result<SeatInfo, Denial> {
        self.seat_with(move |writer| writer.edit_seat(id, |seat| seat.key = new_key())).await
    }

    /// Changes whom a seat plays. Its link stays.
    pub async fn assign(&self, _: &Gm, id: SeatId, role: Role) -> Result<SeatInfo, Denial> {
        self.seat_with(move |writer| {
            let role = writer.sound_role(role)?;
            writer.edit_seat(id, |seat| seat.role = role)
        })
        .await
    }

    /// Takes a seat away.
    pub async fn revoke(&self, id: SeatId) -> Result<(), Denial> {
        self.write(move |writer| {
            writer.change_seats(|settings| {
                settings.seats.extract_if(.., |seat| seat.id == id).next().map(drop)
            })
        })
        .await
    }

    /// Counts one more event stream of a seat.
    pub fn attend(&self, seat: &Seat) -> Result<Presence, Denial> {
        match lock(&self.shared.streams).entry(seat.id).or_default() {
            &mut STREAMS => {
                return Err(Denial::TooMany("this seat has too many pages open; close some"));
            }
            open => *open += 1,
        }
        self.announce();
        Ok(Presence(self.clone(), seat.id))
    }

    async fn seat_with(
        &self,
        job: impl FnOnce(&mut Writer) -> Result<StoredSeat, Denial>,
    ) -> Result<SeatInfo, Denial> {
        let seat = self.write(job).await?;
        Ok(self.describe(&seat, &self.origins()[0]))
    }

    fn describe(&self, stored: &StoredSeat, origin: &str) -> SeatInfo {
        let (seat, key) = (Seat::of(stored), stored.key.clone());
        let connections = lock(&self.shared.streams).get(&seat.id).copied().unwrap_or(0);
        SeatInfo { link: format!("{origin}{}?key={key}", seat.url("/")), seat, key, connections }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        lock(&self.0.shared.streams).entry(self.1).and_modify(|open| *open -= 1);
        self.0.announce();
    }
}

impl Writer {
    /// `edit` gives `None` if the seat that it is for does not exist.
    fn change_seats<T>(
        &mut self,
        edit: impl FnOnce(&mut Settings) -> Option<T>,
    ) -> Result<T, Denial> {
        let result = self.folder.change(edit)?;
        self.changed()?;
        result.ok_or_else(|| Denial::Mistake("there is no such seat".into()))
    }

    fn edit_seat(
        &mut self,
        id: SeatId,
        edit: impl FnOnce(&mut StoredSeat),
    ) -> Result<StoredSeat, Denial> {
        self.change_seats(|settings| {
            let seat = settings.seats.iter_mut().find(|seat| seat.id == id)?;
            edit(seat);
            Some(seat.clone())
        })
    }

    fn sound_role(&self, role: Role) -> Result<Role, Denial> {
        let is_seated = |id| self.campaign.table().combatant(id).is_some();
        match role {
            Role::Gm => Err(Denial::Mistake("there is only one GM's seat".into())),
            Role::Player(ids) if ids.is_empty() => Ok(Role::Spectator),
            Role::Player(ids) if !ids.iter().copied().all(is_seated) => Err(Refusal::Gone.into()),
            Role::Player(mut ids) => {
                ids.sort();
                ids.dedup();
                Ok(Role::Player(ids))
            }
            Role::Spectator => Ok(role),
        }
    }
}
