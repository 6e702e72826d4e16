//! The last command that rolled something, as one viewer may know it.

use std::sync::Arc;

use rollwright_rules::dice::Face;
use rollwright_rules::words::Name;
use rollwright_rules::{Event, Outcome, Purpose, Viewer};
use rollwright_script::Line;

use super::view::faces;
use crate::store::LogEntry;

/// What a command rolled. Initiative is left out, since nobody waits for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LastRoll {
    /// Its attack rolls, saves, checks and free rolls.
    pub results: Vec<RollResult>,
    /// The damage that was rolled, if it was one roll for everyone.
    pub damage: Option<i32>,
    /// All its faces, also those of damage and healing.
    pub faces: Vec<Face>,
    /// What it wrote in the log.
    pub lines: Arc<[Line]>,
}

/// How one roll came out. A foe's has no numbers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RollResult {
    /// Who rolled.
    pub who: Option<Name>,
    /// The d20 that counts.
    pub natural: Option<u16>,
    /// The total.
    pub total: Option<i32>,
    /// Whether it hit or succeeded.
    pub outcome: Outcome,
}

impl LastRoll {
    /// `entry` is one that the viewer was told of.
    pub(super) fn of(entry: &LogEntry, viewer: &Viewer) -> Option<Self> {
        // The GM's dice are a roll of their own only if they did nothing to anyone.
        let is_free = matches!(*entry.events, [Event::Rolled { .. }]);
        let result = |event: Event| match event {
            Event::Tested { who, roll, .. } if roll.purpose != Purpose::Initiative => {
                let (natural, total, outcome) = (roll.natural, roll.total, roll.outcome);
                Some(RollResult { who: Some(who.name), natural, total, outcome })
            }
            Event::Rolled { who, rolled, .. } if is_free => {
                let (who, total) = (who.map(|who| who.name), Some(rolled.total));
                Some(RollResult { who, natural: None, total, outcome: Outcome::None })
            }
            _ => None,
        };
        let seen: Vec<_> = viewer.events(&entry.events).into_iter().flatten().collect();
        let mut totals = seen.iter().filter_map(|event| match event {
            Event::Damaged { wounds, .. } => {
                wounds.iter().map(|it| it.amount.total).reduce(i32::saturating_add)
            }
            _ => None,
        });
        let damage = totals.next().filter(|first| totals.all(|total| total == *first));
        let (results, faces): (Vec<_>, _) =
            (seen.into_iter().filter_map(result).collect(), faces(viewer, &entry.events));
        let has_rolled = !results.is_empty() || !faces.is_empty();
        has_rolled.then(|| Self { results, damage, faces, lines: Arc::clone(&entry.lines) })
    }
}
