//! What a command means for the notes: whose they are, and which lie beside the fight.

use rollwright_rules::content::{Encounter, Entry};
use rollwright_rules::words::Id;
use rollwright_rules::{Change, CombatantId, Command, Edit, Event, Played, Record};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Mark {
    /// A command set the note on a combatant.
    Noted(CombatantId),
    /// A command set an encounter's notes.
    Annotated(Id),
    /// A new encounter, which has nothing of an earlier one of its name.
    Made(Id),
    /// An encounter has a new id.
    Renamed { from: Id, to: Id },
    /// An encounter was brought to the table as these combatants.
    Brought(Id, Vec<CombatantId>),
    /// A fight started between these.
    Fight(Vec<CombatantId>),
}

pub(super) fn of(played: &Played, changes: &[Change]) -> Vec<Mark> {
    let mut marks = of_encounters(changes);
    for event in &played.events {
        match event {
            Event::Edited { who, edit: Edit::GmNote(_), .. } => marks.push(Mark::Noted(who.id)),
            Event::FightStarted { order, .. } => {
                marks.push(Mark::Fight(order.iter().map(|(who, _)| who.id).collect()));
            }
            _ => {}
        }
    }
    if let Command::Encounter(id) = &played.command {
        let joined = played.events.iter().filter(|it| matches!(it, Event::Joined { .. }));
        marks.push(Mark::Brought(id.clone(), joined.filter_map(|it| Some(it.who()?.id)).collect()));
    }
    marks
}

fn encounter(record: Option<&Record>) -> Option<&Encounter> {
    if let Some(Record::Entry(Entry::Encounter(it))) = record { Some(it) } else { None }
}

/// One that goes as another comes has been renamed.
fn of_encounters(changes: &[Change]) -> Vec<Mark> {
    let (mut gone, mut come, mut marks) = (Vec::new(), Vec::new(), Vec::new());
    for change in changes {
        match (encounter(change.before.as_ref()), encounter(change.after.as_ref())) {
            (Some(old), None) => gone.push(Id::new(&old.name)),
            (None, Some(new)) => come.push(Id::new(&new.name)),
            (Some(old), Some(new)) if old.summary != new.summary => {
                marks.push(Mark::Annotated(Id::new(&new.name)));
            }
            _ => {}
        }
    }
    match (&gone[..], &come[..]) {
        ([from], [to]) => marks.push(Mark::Renamed { from: from.clone(), to: to.clone() }),
        _ => marks.extend(come.into_iter().map(Mark::Made)),
    }
    marks
}
