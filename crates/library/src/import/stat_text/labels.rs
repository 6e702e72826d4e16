//! The fixed words of a stat block: its labels, its section titles and its scores.

use rollwright_rules::words::Ability;

use crate::import::pattern::{capture, number, pattern, word};
use crate::import::stat_block::{Label, Section, StatBlock};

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

/// In every layout the scores are the numbers with no sign and no brackets, in the labels' order.
pub(super) fn read_scores(text: &str, block: &mut StatBlock) {
    let plain = pattern!(r"\([^)]*\)").replace_all(text, " ");
    let mut order: Vec<Ability> =
        pattern!(r"\b<ability>\b").find_iter(&plain).filter_map(|it| word(it.as_str())).collect();
    order.truncate(6);
    let numbers = pattern!(r"[-+]?\d+").find_iter(&plain).map(|it| it.as_str());
    let (signed, scores): (Vec<_>, Vec<_>) = numbers.partition(|it| it.starts_with(['-', '+']));
    for (ability, score) in order.iter().zip(scores) {
        block.scores[*ability as usize] = number(score);
    }
    // The newer layout prints a modifier and a save after each score.
    if signed.len() == 12 {
        let trained = order.iter().zip(signed.chunks(2)).filter(|(_, pair)| pair[0] != pair[1]);
        let saves: Vec<_> =
            trained.map(|(ability, pair)| format!("{ability} {}", pair[1])).collect();
        block.lines.entry(Label::Saves).or_insert(saves.join(", "));
    }
}
