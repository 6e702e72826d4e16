//! Sentences for what became of the dice and options that came with a command.

use rollwright_rules::words::Word;
use rollwright_rules::{Event, Unused};

use super::{Line, Tone, listed};

pub(super) fn line(event: &Event) -> Option<Line> {
    Some(match event {
        Event::AppRolled { who, about, faces, .. } => {
            let faces: Vec<_> =
                faces.iter().map(|(sides, face)| format!("d{sides} {face}")).collect();
            let whose = who.as_ref().map_or("the".to_owned(), |who| format!("{}'s", who.name));
            Line::plain(format!("The app rolled {} for {whose} {about}", listed(&faces)))
        }
        Event::Unused { what, .. } => {
            let what: Vec<_> = what.iter().map(unused).collect();
            Line::new(Tone::Note, format!("Not used: {}", what.join(", ")))
        }
        Event::Untyped { who, .. } => Line::new(
            Tone::Note,
            format!("That damage has no type, so it met none of {}'s defenses", who.name),
        ),
        _ => return None,
    })
}

fn unused(what: &Unused) -> String {
    match what {
        Unused::Option(name) => name.to_string(),
        Unused::Total(total) => format!("total {total}"),
        Unused::Outcome(outcome) => outcome.label().to_owned(),
        Unused::Save(who, saved) => {
            format!("{} {}", who.name, if *saved { "saved" } else { "failed" })
        }
        Unused::Damage(damage) => format!("damage {damage}"),
        Unused::Healing(healing) => format!("healing {healing}"),
        Unused::Face(sides, face) => format!("d{sides} {face}"),
        other => format!("{other:?}"),
    }
}
