//! The whole game at one moment, with every secret in it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use rollwright_library::pictures::Pictures;
use rollwright_rules::content::Library;
use rollwright_rules::{Combatant, Paused, Table, Viewer};
use subtle::ConstantTimeEq;

use super::authors::Authors;
use super::made_for::{Tally, stamp};
use super::{Seat, Trouble, View, lock};
use crate::store::{Notebook, Recent, Settings};

/// Everything that anyone may be shown. Outside `app` it can only be asked whose a key is, and for
/// that seat's [`View`].
pub struct Snapshot {
    pub(super) library: Arc<Library>,
    pub(super) table: Arc<Table>,
    pub(super) pictures: Arc<Pictures>,
    pub(super) paused: Option<Paused>,
    pub(super) campaign: String,
    pub(super) campaign_stamp: String,
    pub(super) undo: Option<String>,
    pub(super) redo: Option<String>,
    pub(super) trouble: Option<Trouble>,
    pub(super) recent: Arc<Recent>,
    pub(super) notebook: Notebook,
    pub(super) tally: Tally,
    pub(super) authors: Authors,
    pub(super) settings: Arc<Settings>,
    pub(super) views: Views,
}

/// The views that have been asked for. Each is built once, however many pages are drawn from it.
#[derive(Default)]
pub(super) struct Views {
    built: Mutex<BTreeMap<Viewer, Arc<View>>>,
    /// The table of everyone who knows no more than a spectator.
    common_table: OnceLock<Arc<Table>>,
}

impl Snapshot {
    /// What a seat may know of it.
    pub fn view(&self, seat: &Seat) -> Arc<View> {
        let mut built = lock(&self.views.built);
        let view = built.entry(seat.viewer(&self.table)).or_insert_with_key(|viewer| {
            Arc::new(View::new(self, viewer.clone(), self.table_for(viewer)))
        });
        Arc::clone(view)
    }

    /// The label of a player's command that is the last as far as they know, and a stamp for it.
    pub(super) fn undo_of(&self, viewer: &Viewer) -> Option<(String, String)> {
        let own: Vec<_> = self.authors.standing_of(viewer, self.recent.head).collect();
        let is_last = |step: i64| self.recent.last_told_to(viewer).is_none_or(|last| last <= step);
        let waiting = self.authors.waiting_of(viewer);
        let last = waiting.or(own.first().filter(|it| is_last(it.0)).map(|it| it.1))?;
        Some((last.label.clone(), stamp((own.len(), waiting.is_some(), &last.label))))
    }

    fn table_for(&self, viewer: &Viewer) -> Arc<Table> {
        let redacted = |viewer: &Viewer| Arc::new(viewer.table(&self.library, &self.table));
        let mut everyone = self.table.combatants().iter();
        let knows_more = |it: &Combatant| {
            let has_notes = it.character().is_some_and(|sheet| !sheet.notes.is_empty());
            viewer.knows(it) != Viewer::SPECTATOR.knows(it) || (has_notes && viewer.controls(it.id))
        };
        if viewer.is_gm() {
            Arc::clone(&self.table)
        } else if everyone.any(knows_more) {
            redacted(viewer)
        } else {
            Arc::clone(self.views.common_table.get_or_init(|| redacted(&Viewer::SPECTATOR)))
        }
    }

    /// Whether a key is for a seat at a campaign that is not the open one.
    pub(crate) fn is_for_closed_campaign(&self, key: &str) -> bool {
        let seats = self.settings.seats.iter();
        let closed = seats.filter(|it| Some(&it.campaign) != self.settings.open.as_ref());
        closed.fold(false, |found, it| found | is_same_key(&it.key, key))
    }

    /// The seat that a key opens. Every key is compared.
    pub fn seat_for(&self, key: &str) -> Option<Seat> {
        let opens = |own: &str| is_same_key(own, key);
        let gm = opens(&self.settings.gm_key).then_some(Seat::GM);
        self.settings
            .open_seats()
            .fold(gm, |found, it| opens(&it.key).then(|| Seat::of(it)).or(found))
    }
}

/// In constant time.
fn is_same_key(one: &str, other: &str) -> bool {
    one.as_bytes().ct_eq(other.as_bytes()).into()
}
