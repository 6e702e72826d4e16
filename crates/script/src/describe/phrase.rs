//! Joining words into lists and sentences.

use std::fmt::{Display, Write};

use rollwright_rules::words::{Condition, Id, Skill, Word};

pub(super) use crate::log::counted;

/// What stands for a part of the schema that is newer than this crate.
pub(super) const UNKNOWN: &str = "an undescribed rule";

fn parts(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).filter(|item| !item.is_empty()).collect()
}

/// The items that are not empty, with `glue` between them.
pub(super) fn join(items: impl IntoIterator<Item = impl Display>, glue: &str) -> String {
    let mut text = String::new();
    for item in items {
        let end = text.len();
        text += if end > 0 { glue } else { "" };
        let start = text.len();
        if write!(text, "{item}").is_err() || text.len() == start {
            text.truncate(end);
        }
    }
    text
}

fn list(items: impl IntoIterator<Item = impl Display>, word: &str) -> String {
    match parts(items).split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {word} {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// `a, b and c`.
pub(super) fn all(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// `a, b or c`.
pub(super) fn either(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

/// `text` between `before` and `after`, or nothing if `text` is empty.
pub(super) fn around(before: &str, text: impl Display, after: &str) -> String {
    let text = text.to_string();
    if text.is_empty() { text } else { format!("{before}{text}{after}") }
}

/// `text` if `holds`, and otherwise nothing.
pub(super) fn given(holds: bool, text: impl Display) -> String {
    if holds { text.to_string() } else { String::new() }
}

/// `text`, or `otherwise` if it is empty.
pub(super) fn or(text: String, otherwise: &str) -> String {
    if text.is_empty() { otherwise.to_owned() } else { text }
}

/// What `say` makes of a value that is there, and otherwise nothing.
pub(super) fn maybe<T>(value: Option<T>, say: impl FnOnce(T) -> String) -> String {
    value.map(say).unwrap_or_default()
}

/// `text` with a capital first letter.
pub(super) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    maybe(letters.next(), |first| format!("{}{}", first.to_uppercase(), letters.as_str()))
}

/// `text` with a capital and a full stop.
pub(super) fn sentence(text: impl AsRef<str>) -> String {
    let text = capital(text.as_ref().trim());
    if text.is_empty() || text.ends_with(['.', '?', '!']) { text } else { text + "." }
}

/// Each part as a sentence.
pub(super) fn sentences(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    join(parts.into_iter().map(sentence), " ")
}

/// A sentence made fit to stand inside another. `DC` and the like keep their capitals.
pub(super) fn clause(text: &str) -> String {
    let text = text.trim().trim_end_matches('.');
    let mut names = Skill::ALL.iter().map(|it| it.label());
    let is_name = names.any(|name| text.starts_with(name))
        || Condition::ALL.iter().any(|it| text.starts_with(it.label()));
    let mut letters = text.chars();
    match (letters.next(), letters.clone().next()) {
        (Some(first), Some(second)) if !second.is_uppercase() && !is_name => {
            first.to_lowercase().chain(letters).collect()
        }
        _ => text.to_owned(),
    }
}

/// `a wolf` or `an ogre`.
pub(super) fn one(noun: &str) -> String {
    let vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U']);
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// `1st`, `2nd`, `11th`.
pub(super) fn ordinal(number: u8) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// An id as words in lower case: `flesh rot`.
pub(super) fn words(id: &Id) -> String {
    id.as_str().replace('-', " ")
}

/// An id as a name: `Lay on Hands`.
pub(super) fn title(id: &Id) -> String {
    let small = [" Of ", " On ", " To ", " The ", " And ", " From ", " In "];
    small.iter().fold(id.title().into(), |name, word| name.replace(word, &word.to_lowercase()))
}
