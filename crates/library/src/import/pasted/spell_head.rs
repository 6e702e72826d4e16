//! A spell's header, as the books, the wikis and D&D Beyond lay it out.

use std::collections::BTreeMap;

use rollwright_rules::words::School;

use super::body::is_furniture;
use super::heads::Head;
use crate::import::pattern::{capture, number, pattern, words};
use crate::import::spell::SpellText;
use crate::import::stat_text::Line;

/// The spell whose casting time is on this line, with its first line and the first of its text.
/// No line above `free` is its.
pub(super) fn read(lines: &[Line], at: usize, free: usize) -> Option<(Head, usize, usize)> {
    if !pattern!(r"(?i)^[• ]*casting time\b").is_match(&lines[at].text) {
        return None;
    }
    let is_above = |line: &Line| {
        is_level(&line.text)
            || label(&line.text).is_some()
            || is_furniture(&line.text)
            || pattern!("(?i)^(?:concentration|ritual)$").is_match(&line.text)
    };
    let name = (free.max(at.saturating_sub(8))..at).rev().find(|it| !is_above(&lines[*it]));
    let first = name.map_or(free.max(at.saturating_sub(8)), |name| name + 1);

    let (mut fields, mut kind) = (BTreeMap::<String, String>::new(), String::new());
    let (mut open, mut body) = (None::<String>, first);
    for (index, line) in lines.iter().enumerate().skip(first).take(30) {
        let text = line.text.trim_start_matches(['•', ' ']);
        let value = open.as_ref().and_then(|it| fields.get(it));
        let has_all = fields.get("duration").is_some_and(|it| !it.is_empty());
        // A page has "Concentration" on a line above the length, and a book wraps a long field.
        let is_due = value.is_some_and(|it| {
            it.is_empty()
                || it == "Concentration"
                || it.ends_with([',', '('])
                || it.ends_with(" to")
        });
        if label(text).is_some_and(|(key, _)| !fields.contains_key(&key)) {
            let apart = pattern!(r"(?i)[ ,;]+((?:range(?:/area)?|components?|duration):)")
                .replace_all(text, "\n$1");
            for (key, value) in apart.lines().filter_map(label) {
                fields.insert(key.clone(), value.to_owned());
                open = Some(key);
            }
        } else if index < at && !is_due {
            kind = if is_furniture(text) { kind } else { format!("{kind} {text}") };
        } else if let Some(value) = open
            .as_ref()
            .and_then(|it| fields.get_mut(it))
            .filter(|_| is_due || (!has_all && index < at + 10))
        {
            *value = format!("{value} {text}").trim().to_owned();
        } else {
            break;
        }
        body = index + 1;
    }

    let field = |key: &str| fields.get(key).cloned().unwrap_or_default();
    let title = name.map_or("", |it| lines[it].text.as_str());
    let title = pattern!(r"(?: (?:Concentration|Ritual|Legacy|\((?i:ritual)\)))+$")
        .replace(title, "")
        .into_owned();
    let lower = format!("{kind} {} {}", field("level"), field("school")).to_lowercase();
    let level = if lower.contains("cantrip") {
        Some(0)
    } else {
        number(&lower.replace('-', " ")).filter(|it| *it <= 9)
    };
    let start = name.unwrap_or(first);
    let missing = [
        ("name", title.is_empty()),
        ("level", level.is_none()),
        ("duration", field("duration").is_empty()),
    ];
    if let Some((what, _)) = missing.into_iter().find(|it| it.1) {
        let cause = format!("the spell on line {} has no readable {what}", lines[at].number);
        return Some((Head::Broken(title, cause), start, body.min(at + 1)));
    }
    let classes = format!(
        "{},{}",
        capture(pattern!(r"\((.*)\)"), &lower).unwrap_or_default(),
        field("classes")
    );
    let spell = SpellText {
        ritual: format!("{lower} {}", field("casting time").to_lowercase()).contains("ritual"),
        name: title,
        level: level.unwrap_or(0),
        school: words::<School>(&lower).next().map(|it| it.to_string()).unwrap_or_default(),
        classes: classes.split(',').map(str::to_owned).collect(),
        time: field("casting time"),
        range: field("range"),
        components: field("component"),
        duration: field("duration"),
        ..SpellText::default()
    };
    Some((Head::Spell(spell), start, body))
}

/// `3rd-level evocation (ritual)`, `Level 3 Evocation (Wizard)`, or a piece of one.
fn is_level(text: &str) -> bool {
    let lower = text.to_lowercase();
    let plain = pattern!(r"\([^)]*\)?|^[a-z, ]*\)$").replace_all(&lower, "");
    pattern!(
        r"^(?:[^a-z]|(?:\d(?:st|nd|rd|th)|level|cantrip|spell|ritual|abjuration|conjuration|divination|enchantment|evocation|illusion|necromancy|transmutation)\b)*$"
    )
    .is_match(&plain)
        || pattern!(r"^(?:\d\w\w[- ]level|level \d) [a-z]+ ?$|^[a-z]+ cantrip ?$").is_match(&plain)
}

/// The field that a line starts, and as much of its value as is on that line.
fn label(text: &str) -> Option<(String, &str)> {
    let labels = pattern!(
        r"(?i)^(?:(casting time|range|component|duration)(?:s|/area)?(?: ?[:.] ?| |$)|(level|school|attack/save|damage/effect|classes|target)(?: ?: ?|$))"
    );
    let found = labels.captures(text)?;
    Some((found.get(1).or(found.get(2))?.as_str().to_lowercase(), &text[found[0].len()..]))
}
