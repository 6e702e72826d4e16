//! Which commands were a player's, so that they can take back a slip. A restart forgets it.

use std::collections::BTreeMap;

use rollwright_rules::{CombatantId, Viewer};

use super::Seat;

/// How many steps back are remembered.
const DEPTH: i64 = 50;

/// A player's command.
#[derive(Clone, Debug)]
pub(super) struct Authored {
    characters: Vec<CombatantId>,
    /// In the words of the player's own table.
    pub(super) label: String,
}

impl Authored {
    /// `None` for the GM.
    pub(super) fn by(seat: &Seat, label: String) -> Option<Self> {
        (!seat.is_gm()).then(|| Self { characters: seat.characters().to_vec(), label })
    }

    fn is_of(&self, viewer: &Viewer) -> bool {
        self.characters.iter().any(|id| viewer.controls(*id))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Authors {
    by_step: BTreeMap<i64, Authored>,
    /// That of the command which waits, if it is a player's and nothing else has happened since.
    pub(super) waiting: Option<Authored>,
}

impl Authors {
    /// Notes the command that now stands last.
    pub(super) fn note(&mut self, step: i64, author: Option<Authored>) {
        self.by_step.retain(|earlier, _| (step - DEPTH..step).contains(earlier));
        self.by_step.extend(author.map(|author| (step, author)));
    }

    /// The viewer's command that waits.
    pub(super) fn waiting_of(&self, viewer: &Viewer) -> Option<&Authored> {
        self.waiting.as_ref().filter(|it| it.is_of(viewer))
    }

    /// The viewer's commands that stand, with their steps, the last one first.
    pub(super) fn standing_of<'a>(
        &'a self,
        viewer: &'a Viewer,
        head: i64,
    ) -> impl Iterator<Item = (i64, &'a Authored)> {
        let standing = self.by_step.range(..=head).rev();
        standing.filter(|(_, it)| it.is_of(viewer)).map(|(step, it)| (*step, it))
    }
}
