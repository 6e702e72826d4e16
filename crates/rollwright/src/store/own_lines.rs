//! What a hidden player is told of a command, besides or in place of what everyone is.

use rollwright_rules::words::Side;
use rollwright_rules::{CombatantId, Event, Played, Viewer, Who};
use rollwright_script::{Line, lines_by_event};
use serde::{Deserialize, Serialize};

/// The ways in which each event of a command is told. A seat may play several who are hidden, and
/// seats change hands, so they are kept by combatant and put together when they are read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct OwnLines(Vec<Versions>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Versions {
    everyone: Option<Line>,
    own: Vec<(CombatantId, Line)>,
}

impl OwnLines {
    /// `None` if every player is told the same.
    pub(super) fn of(played: &Played) -> Option<Self> {
        let hidden = played.events.iter().flat_map(involved);
        let mut hidden: Vec<_> =
            hidden.filter(|who| who.hidden && who.side == Side::Party).map(|who| who.id).collect();
        hidden.sort();
        hidden.dedup();
        hidden.first()?;
        let common = lines_by_event(played, &Viewer::SPECTATOR).into_iter();
        let mut all: Vec<_> =
            common.map(|everyone| Versions { everyone, own: Vec::new() }).collect();
        for id in hidden {
            let lines = lines_by_event(played, &Viewer::acting_for(id));
            for (versions, line) in all.iter_mut().zip(lines) {
                let differs = |line: &Line| Some(line) != versions.everyone.as_ref();
                versions.own.extend(line.filter(differs).map(|line| (id, line)));
            }
        }
        all.retain(|versions| versions.everyone.is_some() || !versions.own.is_empty());
        all.iter().any(|versions| !versions.own.is_empty()).then_some(Self(all))
    }

    pub(super) fn told_to(&self, viewer: &Viewer) -> Vec<Line> {
        let line = |Versions { everyone, own }: &Versions| {
            let own = own.iter().find(|(id, _)| viewer.controls(*id)).map(|(_, line)| line);
            own.or(everyone.as_ref()).cloned()
        };
        self.0.iter().filter_map(line).collect()
    }
}

fn involved(event: &Event) -> Vec<&Who> {
    match event {
        Event::Tested { who, roll, .. } => [who].into_iter().chain(&roll.other).collect(),
        Event::Damaged { who, by, .. } => [who].into_iter().chain(by).collect(),
        Event::FightStarted { order, .. } => order.iter().map(|(who, _)| who).collect(),
        _ => event.who().into_iter().collect(),
    }
}
