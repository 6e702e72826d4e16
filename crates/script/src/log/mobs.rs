//! Like creatures, told of as one.

use rollwright_rules::{Event, Who};

use super::Line;
use crate::plural;

/// `Goblin` for `Goblin 3`.
pub(super) fn kind_of(who: &Who) -> &str {
    let numbered = who.name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(&who.name, |(kind, _)| kind)
}

/// `9 Goblins`, for any one of them.
pub(super) fn several(count: usize, member: &Who) -> String {
    format!("{count} {}", plural(kind_of(member)))
}

/// Gives one line to those who come or go together. There is a line, or none, for each event.
pub(super) fn fold_comings(events: &[Option<Event>], lines: &mut [Option<Line>]) {
    let told = events.iter().zip(lines).filter(|(_, line)| line.is_some());
    let mut told: Vec<_> =
        told.map(|(event, line)| (event.as_ref().and_then(coming), line)).collect();
    let kind = |coming: Option<(&Who, &'static str)>| {
        coming.map(|(who, does)| (kind_of(who).to_owned(), does))
    };
    for run in told.chunk_by_mut(|one, next| kind(one.0) == kind(next.0)) {
        if let (Some((who, does)), count @ 2..) = (run[0].0, run.len()) {
            run.iter_mut().for_each(|(_, line)| **line = None);
            *run[0].1 = Some(Line::plain(format!("{} {does}", several(count, who))));
        }
    }
}

fn coming(event: &Event) -> Option<(&Who, &'static str)> {
    match event {
        Event::Joined { who, summoner: None, .. } if who.hidden => {
            Some((who, "join the table, hidden"))
        }
        Event::Joined { who, summoner: None, .. } => Some((who, "join the table")),
        Event::Left { who, .. } => Some((who, "leave the table")),
        _ => None,
    }
}
