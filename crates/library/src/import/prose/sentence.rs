//! Splitting prose into sentences, and taking clauses off the front of one.

use regex::{Captures, Regex};
use rollwright_rules::content::{Guarded, Step, Steps};

use super::longhand::longhand;
use crate::import::pattern::{clip, pattern};

/// One sentence, as it was written and in the lower case that patterns read.
#[derive(Clone)]
pub(super) struct Sentence {
    pub written: String,
    pub lower: String,
    /// Whether it is the first of its text.
    pub opens: bool,
}

impl Sentence {
    /// The same sentence, with only this of it left to read.
    pub fn reading(&self, lower: &str) -> Self {
        Self { lower: lower.to_owned(), ..self.clone() }
    }

    pub fn note(&self) -> Guarded<Step> {
        note(&self.written)
    }
}

/// The most sentences that are read one by one. The rest of a longer text counts as one.
const SENTENCES: usize = 60;

pub(super) fn sentences(text: &str) -> Vec<Sentence> {
    let text = flat(text);
    let lower = text.to_ascii_lowercase();
    let ends = lower.match_indices(". ").map(|(at, _)| at + 1).filter(|&end| {
        let is_short_for = lower[..end].ends_with("ft.") || lower[..end].ends_with("lb.");
        let is_inner = pattern!(r"\b(?:vs|str|dex|con|int|wis|cha)\.$")
            .is_match(lower.get(end.saturating_sub(5)..end).unwrap_or_default())
            && (lower[..end].ends_with("vs.") || lower[end..].starts_with(" sav"));
        let opens_sentence =
            || pattern!("^ (?:each|the|if|any|a|on|failure|hit)\\b").is_match(&lower[end..]);
        !is_inner && (!is_short_for || opens_sentence())
    });
    let mut start = 0;
    let mut all: Vec<Sentence> = Vec::new();
    for end in ends.take(SENTENCES).chain([text.len()]) {
        let plain = lower[start..end].trim().trim_end_matches('.');
        if !plain.is_empty() {
            // "It takes 7 fire damage. A successful DC 12 Dexterity save halves the damage."
            let halves = pattern!(
                r"^(?:a successful|<victim> that (?:succeeds on|makes) a(?: successful)?) dc .* hal(?:f|ves)"
            );
            let is_dealt = |last: &&mut Sentence| {
                halves.is_match(plain) && pattern!("takes? <damage>$").is_match(&last.lower)
            };
            if let Some(last) = all.last_mut().filter(is_dealt) {
                last.lower = longhand(&format!("{}; {plain}", last.lower));
                last.written = clip(&format!("{}{}", last.written, &text[start..end]));
                start = end;
                continue;
            }
            let written = clip(&text[start..end]);
            all.push(Sentence { written, lower: longhand(plain), opens: all.is_empty() });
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

/// Whether what is left of a sentence is nothing, or another clause, and so does not qualify what was taken.
pub(super) fn ends_clause(rest: &str) -> bool {
    pattern!("^(?:$|,? ?and )").is_match(rest)
}

/// The text on one line, without the marks of emphasis.
pub(super) fn flat(text: &str) -> String {
    text.replace(['*', '_'], "").split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(in crate::import) fn note(text: &str) -> Guarded<Step> {
    Step::Note(clip(text)).into()
}

/// Whether what follows these words hangs on something, or happens at another time.
pub(super) fn defers(lower: &str) -> bool {
    let now = pattern!(r"when you cast (?:this|the) spell|when (?:the|this) \w+ appears|as if");
    pattern!(
        r"\b(?:if|unless|when|whenever|while|once|after|otherwise|alternatively|instead|action|reaction|following"
        r"|(?:each|every|next|first) time|at the (?:start|end)|(?:starts|ends) its turn|enters|level)\b|:$"
    )
    .is_match(&now.replace_all(lower, ""))
}

/// Whether the words only describe, or say who is aimed at, and carry no other rule.
pub(super) fn is_flavor(lower: &str) -> bool {
    let aim = pattern!(
        r"(?:that |which |whom )?(?:you|it|the [a-z'-]+(?: [a-z'-]+){0,2}?) can (?:see|reach|touch)(?: or hear)?|with?in \d+ (?:feet|ft\.?)|when you cast (?:this|the) spell"
        r"|\d+[- ]?(?:foot|feet|ft\.?)[- ](?:radius|long|wide|high|tall|cone|line|cube|square|sphere|cylinder|emanation)"
        r"|\d+ (?:feet|ft\.?) (?:long|wide|high|tall)|line that is|up to \d+ (?:willing )?creatures|when (?:the|this) \w+ appears|as if"
    );
    let rule = pattern!(
        r"\d|\b(?:can|cannot|must|may|if|unless|when\w*|while|until|instead|only|except|each other|damage|hit points?|hp"
        r"|(?:dis)?advantage|resistan\w+|immun\w+|vulnerab\w+|bonus|penalty|(?:re)?actions?|attacks?|sav(?:es?|ing)|checks?"
        r"|(?:re)?rolls?|speed|ac|armor class|proficien\w+|expertise|(?:re)?gains?|learns?|knows?|rest|turns?|rounds?|minutes?"
        r"|hours?|duration|terrain|obscure[ds]|cover|teleports?|push(?:ed|es)?|pull(?:ed|s)?|dies?|ends|casts?|charges?|increases?"
        r"|ignores?|counts? as|automatically|exhaustion|<condition>|darkvision|blindsight|truesight|that (?:is|has|are|have)"
        r"|other than|you have an?|you are|no longer|twice|half|halve[ds]|double[ds]?|[a-z]+n't|non-?[a-z]{4,}|or (?:smaller|larger))\b"
    );
    !rule.is_match(&aim.replace_all(lower, ""))
}

/// A note for each sentence that carries a rule.
pub(super) fn rule_notes<'s>(sentences: impl IntoIterator<Item = &'s Sentence>) -> Steps {
    sentences.into_iter().filter(|it| !is_flavor(&it.lower)).map(Sentence::note).collect()
}
