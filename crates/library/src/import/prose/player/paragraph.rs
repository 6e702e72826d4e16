//! A text's paragraphs, and the titles that they run on from.

use crate::import::pattern::{clip, is_minor, pattern};
use crate::import::prose::sentence::{Sentence, flat, sentences, written};

/// The most paragraphs that are read one by one. The rest of a longer text counts as one.
const MOST: usize = 100;

pub(super) struct Paragraph {
    /// `Regaining Charges`, or nothing.
    pub title: String,
    pub sentences: Vec<Sentence>,
}

impl Paragraph {
    pub fn written(&self) -> String {
        let text = written(&self.sentences);
        if self.title.is_empty() { text } else { clip(&format!("{}. {text}", self.title)) }
    }

    /// Its sentences, with the title kept in the first one's words.
    pub fn with_title(mut self) -> Vec<Sentence> {
        if let Some(first) = self.sentences.first_mut().filter(|_| !self.title.is_empty()) {
            first.written = clip(&format!("{}. {}", self.title, first.written));
        }
        self.sentences
    }
}

pub(super) fn paragraphs(text: &str) -> Vec<Paragraph> {
    let paragraph = |line: &str| {
        let line = flat(line);
        let line = line.trim_start_matches(['•', '-', '#', ' ']);
        let (title, text) = title(line).unwrap_or(("", line));
        Paragraph { title: title.to_owned(), sentences: sentences(text) }
    };
    text.splitn(MOST, '\n').map(paragraph).filter(|it| !it.sentences.is_empty()).collect()
}

/// The title that a paragraph opens with, and the rest of it.
pub(in crate::import) fn title(line: &str) -> Option<(&str, &str)> {
    let found =
        pattern!(r"^([A-Z][^.:,;!?]{1,50}|(?i:at higher levels?))[.:] (.+)").captures(line)?;
    let (title, rest) = (found.get(1)?.as_str(), found.get(2)?.as_str());
    let fits =
        |word: &str| !word.starts_with(char::is_lowercase) || is_minor(word) || word == "into";
    let is_title = title.split(' ').all(fits) && title.split(' ').count() <= 6;
    (is_title || title.to_lowercase().starts_with("at higher level")).then_some((title, rest))
}
