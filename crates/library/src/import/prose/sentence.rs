//! Splitting prose into sentences, and taking clauses off the front of one.

use regex::{Captures, Regex};
use rollwright_rules::content::{Guarded, Step};

use crate::import::pattern::{clip, pattern};

/// One sentence, as it was written and in the lower case that patterns read.
pub(super) struct Sentence {
    pub written: String,
    pub lower: String,
}

/// The most sentences that are read one by one. The rest of a longer text counts as one.
const SENTENCES: usize = 60;

pub(super) fn sentences(text: &str) -> Vec<Sentence> {
    let text = flat(text);
    let lower = text.to_ascii_lowercase();
    let ends = lower.match_indices(". ").map(|(at, _)| at + 1).filter(|&end| {
        let is_short_for = lower[..end].ends_with("ft.") || lower[..end].ends_with("lb.");
        !is_short_for
            || pattern!("^ (?:each|the|if|any|a|on|failure|hit)\\b").is_match(&lower[end..])
    });
    let mut start = 0;
    let mut all = Vec::new();
    for end in ends.take(SENTENCES).chain([text.len()]) {
        let plain = lower[start..end].trim().trim_end_matches('.');
        if !plain.is_empty() {
            all.push(Sentence { written: clip(&text[start..end]), lower: plain.to_owned() });
        }
        start = end;
    }
    all
}

pub(super) fn written(sentences: &[Sentence]) -> String {
    clip(&sentences.iter().map(|it| it.written.as_str()).collect::<Vec<_>>().join(" "))
}

/// Takes what `pattern`, which is anchored, matches off the front of `rest`.
pub(super) fn take<'t>(rest: &mut &'t str, pattern: &Regex) -> Option<Captures<'t>> {
    let found = pattern.is_match(rest).then(|| pattern.captures(rest))??;
    *rest = rest[found[0].len()..].trim_start();
    Some(found)
}

/// The text on one line, without the marks of emphasis.
pub(super) fn flat(text: &str) -> String {
    text.replace(['*', '_'], "").split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn note(text: &str) -> Guarded<Step> {
    Step::Note(clip(text)).into()
}
