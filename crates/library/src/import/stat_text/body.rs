//! The lines from the armor class down: which continue the line above, and which start something new.

use super::labels::{labelled, section};
use super::lines::Line;
use super::scores;
use crate::import::pattern::{ends_sentence, is_minor, pattern};
use crate::import::prose;
use crate::import::stat_block::{Label, Section, StatBlock};

/// Where the reading stands.
struct Reader<'a> {
    block: &'a mut StatBlock,
    section: Section,
    /// Whether no trait or section has begun yet.
    in_header: bool,
    /// The labelled line that the next one may continue.
    open: Option<Label>,
    scores: String,
    /// Whether the last line ended a sentence.
    has_ended: bool,
    /// Whether the passage has come to its list of spells, which ends with no full stop.
    in_spells: bool,
    /// Whether the text has both capitals and small letters, so that capitals mean something.
    has_case: bool,
    /// Whether the last passage was an item of a list.
    in_bullets: bool,
}

pub(super) fn fill(block: &mut StatBlock, lines: &[Line]) {
    let has = |case: fn(char) -> bool| lines.iter().any(|it| it.text.contains(case));
    let mut reader = Reader {
        block,
        section: Section::Traits,
        in_header: true,
        open: None,
        scores: String::new(),
        has_ended: true,
        in_spells: false,
        in_bullets: false,
        has_case: has(char::is_lowercase) && has(char::is_uppercase),
    };
    for (at, line) in lines.iter().enumerate() {
        let next = lines.get(at + 1).map_or("", |next| &next.text);
        reader.line(line, next);
    }
    scores::read(&reader.scores.to_lowercase(), reader.block);
}

impl Reader<'_> {
    fn line(&mut self, line: &Line, next: &str) {
        let text = line.text.as_str();
        // The last word of a wrapped sentence can look like a section.
        let is_due = (self.in_header || self.in_spells) && text == "actions";
        let wraps = !self.has_ended && !is_due && is_lower(text);
        if let Some(section) = section(text).filter(|_| !(wraps && self.has_case)) {
            (self.section, self.in_header) = (section, false);
            (self.has_ended, self.in_spells) = (true, false);
            return;
        }
        if !self.in_header && self.has_ended && pattern!(r"^\d{1,3}$").is_match(text) {
            return; // A page number.
        }
        if !self.header_line(text) {
            self.prose_line(line, next);
        }
        self.in_spells |= !self.in_header && starts_spells(text);
        let is_labelled = !self.in_header
            && labelled(text).is_some_and(|(label, value)| self.block.line(label) == value);
        self.has_ended = (is_labelled || ends_sentence(text))
            && !pattern!(r"(?i)\b(?:ft\.|hit:|attack:)$").is_match(text);
    }

    /// Whether the open line stops at a comma, or has no value yet.
    fn in_list(&self) -> bool {
        let value = self.open.filter(|_| self.in_header).map(|label| self.block.line(label));
        value.is_some_and(|it| {
            it.ends_with(',') || (it.is_empty() && self.open == Some(Label::Saves))
        })
    }

    /// Takes a labelled line or a line of scores.
    fn header_line(&mut self, text: &str) -> bool {
        let only_scores = pattern!(
            r"(?i)^(?:(?:<ability>|mod(?:ifier)?s?|sav(?:es?|ing throws?)|scores?|ability|bonus)\b|[-+().,; :|/\d])+$"
        );
        let is_new =
            |label: &Label| *label == Label::Derived || !self.block.lines.contains_key(label);
        // A trait can stand between the header's lines, or an odd line can have been taken for one.
        let is_late = |label: Label, value: &str| match label {
            Label::Challenge => true,
            Label::Derived | Label::Gear => false,
            _ => {
                self.section == Section::Traits
                    && !is_lower(text)
                    && !pattern!(r"^\w*\. |[a-z]{3}\. ").is_match(value)
            }
        };
        let fits = |label, value| self.in_header || (self.has_ended && is_late(label, value));
        // A table's row of saves has no names in it.
        let is_row = self.open.is_none()
            && !self.scores.is_empty()
            && pattern!(r"(?i)^sav[a-z ]*[-+\d :]{8,}$").is_match(text);
        if let Some((label, value)) =
            labelled(text).filter(|(it, value)| !is_row && is_new(it) && fits(*it, *value))
        {
            let line = self.block.lines.entry(label).or_default();
            *line = format!("{line} {value}").trim().to_owned();
            self.open = Some(label);
            return true;
        }
        let begins = self.scores.is_empty() && text.contains(char::is_alphabetic);
        let is_scores = self.in_header
            && !self.in_list()
            && (self.open.is_none() || begins)
            && only_scores.is_match(text);
        if is_scores {
            self.scores = format!("{} {text}", self.scores).chars().take(1000).collect();
            self.open = None;
        }
        is_scores
    }

    fn prose_line(&mut self, line: &Line, next: &str) {
        let (text, section) = (line.text.as_str(), self.section);
        let is_open = |heading: &str| heading.rfind('(') > heading.rfind(')');
        let bulleted = self.bulleted(text, next);
        let headed = (line.is_heading && !self.in_header).then_some((text, ""));
        if let Some((heading, rest)) = bold_opening(line)
            .or(headed)
            .or(bulleted)
            .or_else(|| self.opening(text, next, self.may_begin()))
        {
            self.in_bullets = bulleted.is_some();
            self.block.passage(section, heading, rest);
            (self.in_header, self.in_spells) = (false, starts_spells(rest));
        } else if let Some(last) = self.block.passages.last_mut().filter(|it| is_open(&it.heading))
        {
            let (end, rest) = text.split_once(')').unwrap_or((text, ""));
            last.heading = format!("{} {end})", last.heading);
            rest.trim_start_matches(['.', ':', ' ']).clone_into(&mut last.text);
        } else if self.in_header && starts_spells(text) {
            self.block.passage(section, "Spellcasting", text);
            self.in_header = false;
        } else if let Some(label) = self.open.filter(|_| self.in_header) {
            join(self.block.lines.entry(label).or_default(), text, false);
        } else if let Some(last) = self.block.passages.last_mut().filter(|it| it.section == section)
        {
            let is_listed = text.starts_with(['•', '*']) || starts_spells(text);
            join(&mut last.text, text, self.has_ended || is_listed);
        } else {
            self.block.passage(section, "", text);
        }
    }

    /// The heading and the rest of an item of a list, unless the list is of one action's options.
    fn bulleted<'t>(&self, text: &'t str, next: &str) -> Option<(&'t str, &'t str)> {
        let text = &text[pattern!(r"^(?:[-•*·▪◦]|\d\d?[.)]) ?").find(text)?.end()..];
        let (heading, rest) = self.opening(text, next, true)?;
        let last = self.block.passages.last().filter(|it| it.section == self.section);
        let is_own = last.is_none_or(|it| {
            self.in_bullets || (it.heading.is_empty() && self.section != Section::Lair)
        });
        let is_option = last.is_some_and(|it| {
            it.text.to_lowercase().contains("of the following") && !it.heading.is_empty()
        });
        (!is_option && (is_own || prose::is_attack(&rest.to_lowercase())))
            .then_some((heading, rest))
    }

    /// The heading and the rest of a plain line that starts a trait or an action.
    fn opening<'t>(
        &self,
        text: &'t str,
        next: &str,
        may_begin: bool,
    ) -> Option<(&'t str, &'t str)> {
        let text = pattern!(r"(?i)^action \d: ").find(text).map_or(text, |it| &text[it.end()..]);
        let named = pattern!(
            r"^([^.:!?(),;+\d•*-][^.:!?(),;\d]{0,60}?)((?: ?[-+,] ?\+?\d)?(?: ?\([^)]*\))*)(?:[.:!?]+(?: (.*)|$))"
        );
        let Some(found) = named.captures(text) else { return self.wrapped_opening(text) };
        let (name, limits) = (found.get(1)?.as_str(), found.get(2)?);
        let (heading, rest) = (&text[..limits.end()], found.get(3).map_or("", |it| it.as_str()));
        if is_inner_label(text) {
            return None;
        }
        let is_title = self.is_title(name);
        let is_sentence = pattern!(
            r"(?i)^(?:the|if|it|its|a|an|on|each|while|when|this|that|these|any|until|in|for|as|at|otherwise|and|or|he|she|they)\b"
        )
        .is_match(name);
        let is_attack = prose::is_attack(&format!("{rest} {next:.40}").to_lowercase());
        let words = name.split(' ').count();
        let fits = match is_title {
            true if is_sentence => may_begin && (2..=7).contains(&words),
            true => words <= 7 && (may_begin || is_attack || prose::has_limit(limits.as_str())),
            false if is_sentence || (self.has_case && is_lower(name)) => false,
            false => {
                is_attack || (may_begin && words <= 4 && !rest.is_empty() && !self.is_wrapped(rest))
            }
        };
        fits.then_some((heading, rest))
    }

    /// A heading whose brackets close on the next line.
    fn wrapped_opening<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str)> {
        let (name, open) = text.split_once(" (")?;
        let fits = self.may_begin() && self.is_title(name) && !open.contains(')');
        (fits && !is_inner_label(text) && !name.contains([':', ',', '.'])).then_some((text, ""))
    }

    /// In text with capitals, a short sentence is no heading unless a capital follows it.
    fn is_wrapped(&self, rest: &str) -> bool {
        self.has_case && is_lower(rest)
    }

    fn may_begin(&self) -> bool {
        let last = self.block.passages.last();
        let after_spells = self.in_spells && last.is_some_and(|it| !it.text.ends_with(','));
        self.has_ended || after_spells || (self.in_header && !self.in_list())
    }

    fn is_title(&self, name: &str) -> bool {
        let is_capital = |word: &str| word.starts_with(|it: char| it.is_uppercase() || it == '&');
        let is_small = |word: &str| is_minor(word) || ["into", "as", "is", "upon"].contains(&word);
        self.has_case
            && is_capital(name)
            && name.split(' ').all(|it| is_capital(it) || is_small(it))
    }
}

/// Whether it starts with a word in small letters. Small capitals are copied as a mix of both.
fn is_lower(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
        && !text.split(' ').take(1).any(|it| it.contains(char::is_uppercase))
}

/// `Cantrips (at will):`, `3rd level (2 slots):` or `1/day each:`.
fn starts_spells(text: &str) -> bool {
    pattern!(r"(?i)^[^\w]*(?:cantrips?(?: \(at[ -]will\))?:|at[ -]will:|\d\w\w[- ]level ?[(:]|\d ?/ ?day(?: each)?:)")
        .is_match(text.trim_start_matches('•'))
}

/// What looks like a heading, and belongs to the passage above it.
fn is_inner_label(text: &str) -> bool {
    let label = pattern!(
        r"(?i)^(?:(?:hit|miss|(?:\w+ )?failure|success|(?:\w+ or )(?:success|miss)|trigger|response|effect"
        r"|(?:<ability> )?(?:saving )?throw|(?:melee |ranged |or )*(?:weapon |spell )?attack(?: roll)?):|hit\.)"
    );
    label.is_match(text) || starts_spells(text)
}

/// The heading and the rest of a line of markdown that starts in bold.
fn bold_opening(line: &Line) -> Option<(&str, &str)> {
    let (heading, rest) = line.text.split_at_checked(line.bold?)?;
    let limit = pattern!(r"^ ?\([^)]*\)[.:]").find(rest).map_or(0, |it| it.end());
    let rest = rest[limit..].trim_start_matches(['.', ':', ' ']);
    (!is_inner_label(&line.text)).then(|| (&line.text[..heading.len() + limit], rest))
}

/// Adds a line to a text. A hyphen at the break has split a word, unless it is one that joins two.
pub(in crate::import) fn join(text: &mut String, line: &str, is_new_line: bool) {
    let tail = text.get(text.len().saturating_sub(8)..).unwrap_or_default();
    let is_split = pattern!("(?i)[a-z]-$").is_match(tail)
        && !pattern!(r"(?i)(?:\b(?:non|foot|two|half|at)|\d\w\w)-$").is_match(tail);
    if is_split {
        text.pop();
    } else if !text.is_empty() && (!text.ends_with('-') || text.ends_with(" -")) {
        text.push(if is_new_line { '\n' } else { ' ' });
    }
    text.push_str(line);
}
