//! The fixed words of a stat block: its labels and its section titles.

use crate::import::pattern::{capture, pattern};
use crate::import::stat_block::{Label, Section};

/// The label that a line starts with, and what follows it.
pub(super) fn labelled(line: &str) -> Option<(Label, &str)> {
    let labels = pattern!(
        r"(?i)^(?:(armou?r class|ac\b)|(hit points|hp\b)|(speed)|(saving throws|saves\b)|(skills?\b)"
        r"|((?:damage )?vulnerabilit(?:y|ies))|((?:damage )?resistances?)|((?:damage )?immunit(?:y|ies))"
        r"|(condition immunit(?:y|ies))|(senses)|(languages?)|(challenge(?: rating)?|cr\b)"
        r"|(proficiency(?: bonus)?|hit dice|xp)|(gear|equipment|possessions)|(initiative))(?: ?:+ ?|\.? |$)"
    );
    const LABELS: [Label; 15] = [
        Label::ArmorClass,
        Label::HitPoints,
        Label::Speed,
        Label::Saves,
        Label::Skills,
        Label::Vulnerable,
        Label::Resist,
        Label::Immune,
        Label::Conditions,
        Label::Senses,
        Label::Languages,
        Label::Challenge,
        Label::Derived,
        Label::Gear,
        Label::Initiative,
    ];
    let found = labels.is_match(line).then(|| labels.captures(line))??;
    let label = LABELS[found.iter().skip(1).position(|group| group.is_some())?];
    let value = &line[found[0].len()..];
    let is_number = matches!(
        label,
        Label::ArmorClass
            | Label::HitPoints
            | Label::Challenge
            | Label::Derived
            | Label::Initiative
    );
    (!is_number || !value.starts_with(|first: char| first.is_ascii_alphabetic()))
        .then_some((label, value))
}

/// The section that a line is the title of.
pub(super) fn section(line: &str) -> Option<Section> {
    let line = line.get(..line.len().min(40))?.to_lowercase();
    let title = capture(pattern!(r"^([a-z ]+?)(?: \(.*\))?:?$"), &line)?;
    Some(match title {
        "traits" | "abilities" | "special traits" | "features" | "special abilities" => {
            Section::Traits
        }
        "actions" | "action" | "attacks" => Section::Actions,
        "bonus actions" | "bonus action" => Section::Bonus,
        "reactions" | "reaction" => Section::Reactions,
        "legendary actions" | "mythic actions" | "villain actions" => Section::Legendary,
        "lair actions" => Section::Lair,
        "description" | "regional effects" | "about" | "lore" | "tactics" => Section::Description,
        _ => return None,
    })
}
