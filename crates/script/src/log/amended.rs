//! Sentences for an amendment: what it plays again, what it strikes out, and what differs for it.

use rollwright_rules::words::Name;
use rollwright_rules::{Event, Life, Played, Replayed, Standing, Viewer};

use super::{Line, Tone, label, own_lines};

/// The new lines of a command that an amendment played again. Its old ones no longer stand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passage {
    /// How many steps of the journal before the amendment the command was first played.
    pub steps_back: usize,
    /// Whether the command is struck out.
    pub is_struck: bool,
    /// The lines.
    pub lines: Vec<Line>,
}

/// For an amendment, each command that now reads otherwise to a viewer, oldest first.
pub fn passages(played: &Played, viewer: &Viewer) -> Vec<Passage> {
    let of = |Replayed { steps_back, before, after, refusal, .. }: &Replayed| {
        let mut lines = after.as_ref().map(|after| own_lines(after, viewer)).unwrap_or_default();
        if after.is_none() && viewer.is_gm() {
            lines.push(
                Line::new(Tone::Note, format!("Struck out: {}", label(before)))
                    .with(refusal.clone()),
            );
        }
        let passage = Passage { steps_back: *steps_back, is_struck: after.is_none(), lines };
        (passage.lines != own_lines(before, viewer)).then_some(passage)
    };
    played.replayed().iter().filter_map(of).collect()
}

/// The line that opens an amendment. The players hear of one only if it changes what they heard.
pub(super) fn heading(played: &Played, viewer: &Viewer) -> Option<Line> {
    let first = played.replayed().first()?;
    if viewer.is_gm() {
        return Some(Line::new(Tone::Note, format!("Amended: {}", label(&first.before))));
    }
    (!passages(played, viewer).is_empty())
        .then(|| Line::new(Tone::Note, "The GM makes a correction"))
}

pub(super) fn line(event: &Event) -> Option<Line> {
    let Event::Differs { who, before, after, .. } = event else { return None };
    let what = match (before, after) {
        (Some(before), Some(after)) => differences(before, after).join(", "),
        (Some(_), None) => "is no longer at the table".to_owned(),
        _ => "is at the table after all".to_owned(),
    };
    Some(Line::new(Tone::Note, format!("Now {} {what}", who.name)))
}

fn differences(before: &Standing, after: &Standing) -> Vec<String> {
    let mut all = Vec::new();
    let (was, is) = (life(before.life), life(after.life));
    all.extend((was != is).then(|| {
        format!("{is} (was {})", was.trim_start_matches("has ").trim_start_matches("is "))
    }));
    if before.has_turn != after.has_turn {
        all.push(if after.has_turn { "has the turn" } else { "does not have the turn" }.to_owned());
    }
    if before.temp_hp != after.temp_hp {
        all.push(format!("has {} temporary HP (was {})", after.temp_hp, before.temp_hp));
    }
    let only = |one: &[Name], other: &[Name]| {
        one.iter().filter(|it| !other.contains(it)).cloned().collect::<Vec<_>>()
    };
    all.extend(only(&after.chips, &before.chips).iter().map(|chip| format!("has {chip}")));
    all.extend(only(&before.chips, &after.chips).iter().map(|chip| format!("is free of {chip}")));
    match (&before.concentration, &after.concentration) {
        (was, is) if was == is => {}
        (_, Some(spell)) => all.push(format!("concentrates on {spell}")),
        (spell, None) => all.extend(spell.iter().map(|spell| format!("has lost {spell}"))),
    }
    for (name, left) in after.uses.iter().filter(|uses| !before.uses.contains(uses)) {
        all.push(format!("has {left} of {name} left"));
    }
    if all.is_empty() { vec!["has other effects".to_owned()] } else { all }
}

fn life(life: Life) -> String {
    match life {
        Life::Dying { successes, failures } => {
            format!("is dying with {successes} saved and {failures} failed")
        }
        Life::Stable => "is stable".to_owned(),
        life if life.is_dead() => "is down for good".to_owned(),
        life => format!("has {} HP", life.hp()),
    }
}
