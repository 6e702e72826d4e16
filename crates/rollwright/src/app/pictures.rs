//! Who may give a token a picture, and who may see it.

use std::sync::Arc;

use rollwright_library::pictures::{self, MOST_PICTURES, Owner, Picture, PictureError, Pictures};
use rollwright_rules::{Combatant, CombatantId, Refusal, Table, Viewer};

use super::writer::Writer;
use super::{App, Denial, Seat, View};

const NOT_YOURS: Denial = Denial::Forbidden("only the GM or its own player can change a picture");

impl App {
    /// Gives a combatant a picture. The GM can have it `shared` with all of that name.
    pub async fn set_picture(
        &self,
        seat: &Seat,
        who: CombatantId,
        picture: Picture,
        shared: bool,
    ) -> Result<(), Denial> {
        self.write(move |writer| {
            let it = writer.pictured(seat, who)?;
            let own = Owner::Combatant(who);
            let owner = if shared { Owner::like(it) } else { own.clone() };
            let mut gone = vec![own];
            let (table, held) = (writer.campaign.table(), writer.campaign.journal().pictures());
            let is_full = |gone: &[Owner]| {
                let stays = |other: &&Owner| **other != owner && !gone.contains(other);
                held.keys().filter(stays).count() >= MOST_PICTURES
            };
            // Those who have left keep theirs for an undo, until the room is needed.
            if is_full(&gone) {
                gone.extend(held.keys().filter(|other| other.has_left(table)).cloned());
            }
            if is_full(&gone) {
                return Err(Denial::Barred(format!("{}; remove one", PictureError::TooMany)));
            }
            writer.change_pictures(seat, &gone, [(owner, picture)].into())
        })
        .await
    }

    /// Takes away a combatant's own picture or, for the GM, the `shared` one of all of that name.
    pub async fn remove_picture(
        &self,
        seat: &Seat,
        who: CombatantId,
        shared: bool,
    ) -> Result<(), Denial> {
        self.write(move |writer| {
            let it = writer.pictured(seat, who)?;
            let owner = if shared { Owner::like(it) } else { Owner::Combatant(who) };
            writer.change_pictures(seat, &[owner], Pictures::new())
        })
        .await
    }
}

impl Writer {
    /// A player is refused in the same words for someone hidden as for nobody.
    fn pictured(&self, seat: &Seat, who: CombatantId) -> Result<&Combatant, Denial> {
        let table = self.campaign.table();
        let seat = Seat::find(self.folder.settings(), seat.id).ok_or(Denial::Unseated)?;
        if !seat.viewer(table).controls(who) {
            return Err(NOT_YOURS);
        }
        Ok(table.combatant(who).ok_or(Refusal::Gone)?)
    }

    fn change_pictures(
        &mut self,
        seat: &Seat,
        gone: &[Owner],
        new: Pictures,
    ) -> Result<(), Denial> {
        let is_shared = |owner: &Owner| !matches!(owner, Owner::Combatant(_));
        if !seat.is_gm() && gone.iter().chain(new.keys()).any(is_shared) {
            return Err(Denial::GM_ONLY);
        }
        self.campaign.journal_mut().change_pictures(gone, new)?;
        self.news = true;
        Ok(())
    }
}

impl View {
    /// The picture on a combatant's token, and whose it is.
    pub fn picture_of(&self, it: &Combatant) -> Option<(&Owner, &Picture)> {
        pictures::shown_by(&self.pictures, it)
    }
}

/// Anyone but the GM has only the pictures that are shown at their own `table`.
pub(super) fn seen(all: &Arc<Pictures>, viewer: &Viewer, table: &Table) -> Arc<Pictures> {
    if viewer.is_gm() {
        return Arc::clone(all);
    }
    let shown = table.combatants().iter().filter_map(|it| pictures::shown_by(all, it));
    Arc::new(shown.map(|(owner, picture)| (owner.clone(), picture.clone())).collect())
}
