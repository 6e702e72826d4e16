//! The lines under a header, as paragraphs.

use std::collections::{BTreeMap, BTreeSet};

use crate::import::pattern::{capture, ends_sentence, pattern};
use crate::import::prose::player;
use crate::import::stat_text::{Line, join};

/// What the text showed that its tidied lines do not.
pub(super) struct Layout {
    /// The numbers of the lines that are rows or cells of a table.
    rows: BTreeSet<usize>,
    /// The depth of each markdown heading, by the number of its line.
    depths: BTreeMap<usize, usize>,
    /// How many letters a full line has, if the text is wrapped.
    width: Option<usize>,
}

impl Layout {
    pub fn of(text: &str, lines: &[Line]) -> Self {
        let numbered = || (1..).zip(text.lines().map(|it| it.trim_matches(['>', ' ', '\t'])));
        let is_row = |line: &str| pattern!(r"^\||<t[dhr]\b|^[^\t:•]+\t[^\t]").is_match(line);
        let depth = |line: &str| line.len() - line.trim_start_matches('#').len();
        let wrapped = lines.windows(2).filter(|pair| {
            pair[0].text.len() > 25
                && !ends_sentence(&pair[0].text)
                && pair[1].text.starts_with(char::is_lowercase)
        });
        let mut widths: Vec<_> = wrapped.map(|pair| pair[0].text.len()).collect();
        widths.sort_unstable();
        Self {
            rows: numbered().filter(|(_, line)| is_row(line)).map(|it| it.0).collect(),
            depths: numbered()
                .map(|(number, line)| (number, depth(line)))
                .filter(|it| it.1 > 0)
                .collect(),
            width: widths.get(widths.len() / 2).copied(),
        }
    }

    pub fn is_row(&self, line: &Line) -> bool {
        self.rows.contains(&line.number)
    }

    pub fn depth(&self, line: &Line) -> Option<usize> {
        self.depths.get(&line.number).copied()
    }

    pub fn has_headings(&self) -> bool {
        !self.depths.is_empty()
    }

    /// Whether a line starts a paragraph, and does not go on with the one above.
    pub fn opens(&self, above: &Line, line: &Line) -> bool {
        let is_bullet = line.text.starts_with('•') || pattern!(r"^[-*] [A-Z]").is_match(&line.text);
        if is_bullet
            || line.is_heading
            || above.is_heading
            || self.is_row(above) != self.is_row(line)
        {
            return true;
        }
        // A full line that ends a sentence may end its paragraph too, which cannot be told.
        let is_short = self.width.is_none_or(|width| above.text.len() * 4 < width * 3);
        let is_apart =
            is_short || player::title(&line.text).is_some() || line.number > above.number + 1;
        ends_sentence(&above.text) && is_apart && !line.text.starts_with(char::is_lowercase)
    }
}

/// Whether a line is what a web page or a book puts around an entry.
pub(super) fn is_furniture(text: &str) -> bool {
    pattern!(
        r"(?i)^(?:(?:source|spell tags|item tags|tags|notes|available for|spell lists?|classes|subclasses)(?::|\. |$)|\d{1,3}$"
        r"|view details page|[^.]*, pg\.? \d+$|(?:legacy|learn more|homebrew)$|this doesn't reflect the latest rules)"
    )
    .is_match(text)
}

/// The text with a paragraph on each line, and the classes that it says a spell is for.
pub(super) fn text(lines: &[Line], layout: &Layout) -> (String, Vec<String>) {
    let (mut text, mut classes) = (String::new(), Vec::new());
    let mut above: Option<&Line> = None;
    // What follows a web page's tags is more of them, each on a line of its own.
    let mut in_tags = false;
    for line in lines {
        let listed = pattern!(r"(?i)^(?:available for|spell lists?|classes)[:.] (.*)");
        let is_tag = in_tags && !ends_sentence(&line.text) && line.text.len() < 60;
        if is_tag || (is_furniture(&line.text) && !layout.is_row(line)) {
            let names = capture(listed, &line.text).or(is_tag.then_some(line.text.as_str()));
            classes.extend(names.unwrap_or_default().split([',', ' ']).map(str::to_owned));
            in_tags |= line.text.contains(':') && !line.text.to_lowercase().starts_with("source");
            continue;
        }
        in_tags = false;
        match above {
            Some(above) if layout.is_row(above) && layout.is_row(line) => {
                text.extend(["; ", &line.text])
            }
            // A heading inside an entry is the title of its next paragraph.
            Some(above)
                if above.is_heading && !layout.is_row(line) && !ends_sentence(&above.text) =>
            {
                text.extend([". ", &line.text])
            }
            Some(above) => join(&mut text, &line.text, layout.opens(above, line)),
            None => text.push_str(&line.text),
        }
        above = Some(line);
    }
    (text, classes)
}
