//! Finding the YAML of creatures in a note.

use super::creature::is_known;
use crate::import::error::MOST_ENTRIES;
use crate::import::pattern::{capture, pattern};

/// The lines between two fences or rules.
pub(in crate::import) struct Piece {
    pub(super) text: String,
    pub(super) lines_above: usize,
}

/// Every `statblock` fence, and each other piece that has a creature's keys.
pub(in crate::import) fn pieces(text: &str) -> Vec<Piece> {
    let mark = pattern!(r#"(?mi)(?:```|~~~) *statblock|^[ \t-]*["'“]?name["'”]?[ \u{a0}]?:"#);
    if !mark.is_match(text) {
        return Vec::new();
    }
    let edge = pattern!(r"^([>\s]*)(?:(?:```+|~~~+) *([A-Za-z-]*)|---+)\s*$");
    let (mut found, mut piece) = (Vec::new(), Piece { text: String::new(), lines_above: 0 });
    let (mut is_fenced, mut quotes) = (false, 0);
    for (at, line) in text.lines().chain(["```"]).enumerate() {
        // An indented rule is part of a text.
        let edge = edge.captures(line).filter(|it| it.get(2).is_some() || it[1].is_empty());
        let Some(edge) = edge else {
            if piece.text.is_empty() && key(unquoted(line, quotes)).is_none() {
                piece.lines_above = at + 1;
            } else {
                piece.text.extend([unquoted(line, quotes), "\n"]);
            }
            continue;
        };
        let ended =
            std::mem::replace(&mut piece, Piece { text: String::new(), lines_above: at + 1 });
        if !ended.text.is_empty() && (is_fenced || is_creature(&ended.text)) {
            found.push(ended);
        }
        if found.len() > MOST_ENTRIES {
            break;
        }
        is_fenced =
            edge.get(2).map_or(is_fenced, |it| it.as_str().eq_ignore_ascii_case("statblock"));
        quotes = edge[1].matches('>').count();
    }
    found
}

/// A line of a fence that stands in a callout, without the callout's marks.
fn unquoted(line: &str, quotes: usize) -> &str {
    (0..quotes).fold(line, |line, _| {
        line.trim_start().strip_prefix('>').map_or(line, |it| it.strip_prefix(' ').unwrap_or(it))
    })
}

fn key(line: &str) -> Option<&str> {
    let key = pattern!(r#"^\s*(?:- +)?["'“]?([A-Za-z_][A-Za-z_+-]*)["'”]?\s?:(?:\s|$)"#);
    capture(key, line)
}

/// Pasted text can also have `Name:` and `AC:`, but not a list of scores or of named actions, and
/// not only the plugin's keys.
fn is_creature(text: &str) -> bool {
    let has = |wanted: &str| text.lines().filter_map(key).any(|it| it.eq_ignore_ascii_case(wanted));
    let lists = pattern!(
        r#"(?mi)^[\s-]*["'“]?(?:stats["'”]?\s?:\s*[\[-]|(?:actions|traits)["'”]?\s?:\s*-\s*(?:\[|["'“]?name\b))"#
    );
    let is_plain = || {
        let mut lines = text.lines().filter(|line| !line.trim().is_empty());
        lines.all(|line| key(line).is_some_and(is_known))
    };
    let is_based = || has("extends") || has("monster");
    has("name") && (lists.is_match(text) || (has("size") && has("hp") || is_based()) && is_plain())
}
