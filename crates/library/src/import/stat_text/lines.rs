//! Pasted text as tidy, numbered lines.

use crate::import::pattern::{pattern, tidy};

/// A line that is not blank.
#[derive(Default)]
pub(in crate::import) struct Line {
    pub number: usize,
    pub text: String,
    /// How much of its start was in bold, in markdown.
    pub bold: Option<usize>,
    /// Whether it was a heading, in markdown.
    pub is_heading: bool,
    /// Which quote or `{{monster}}` frame it stands in, in markdown.
    pub frame: Option<usize>,
}

/// The lines of plain text. A space that was lost after a full stop is put back.
pub(in crate::import) fn lines(text: &str) -> Vec<Line> {
    numbered(text)
        .flat_map(|(number, text)| {
            let spaced = pattern!(r"([a-z)]\.)([A-Z])").replace_all(&text, "$1 $2").into_owned();
            apart(spaced).into_iter().map(move |text| Line { number, text, ..Line::default() })
        })
        .filter(|line| !line.text.is_empty())
        .collect()
}

/// The tidied lines with their numbers. A word that a soft hyphen split is made whole.
pub(in crate::import) fn numbered(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut lines = (1..).zip(text.lines());
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut line = first.trim_end().to_owned();
        while let Some((_, next)) = line.ends_with('\u{ad}').then(|| lines.next()).flatten() {
            line.push_str(next.trim());
        }
        // A wiki's link shows what stands after its bar.
        let line = pattern!(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]").replace_all(&line, "$1");
        Some((number, tidy(&line).replace('\n', " ")))
    })
}

/// A web page can run its labelled lines together: `Armor Class 12 Hit Points 6 Speed 30 ft.`
fn apart(line: String) -> Vec<String> {
    let first = pattern!(r"(?i)^(?:armou?r class|ac|hit points|hp|speed):? \d");
    if !first.is_match(&line) {
        return vec![line];
    }
    let next = pattern!(
        r"(?i)[ ,;|]+((?:hit points|hp|speed|challenge|cr):? \d|str:? (?:dex|\d)|saving throws|skills|senses|languages)"
    );
    let line = next.replace_all(&line, "\n$1");
    line.lines().map(str::to_owned).collect()
}
