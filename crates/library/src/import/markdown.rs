//! The markdown of Homebrewery and GM Binder, brought down to the lines of a pasted stat block.

use super::pattern::{self, capture, pattern, tidy};
use super::stat_text::{Line, numbered};

pub(super) fn is_markdown(text: &str) -> bool {
    pattern!(r"(?i)(?:\*\*|__|<b>|<strong>)(?:armou?r class|ac\b)|\{\{monster").is_match(text)
}

pub(super) fn lines(text: &str) -> Vec<Line> {
    let text = pattern!(r"(?s)<!--.*?-->|(?i:<style).*?(?i:</style>)")
        .replace_all(text, |hidden: &regex::Captures<'_>| {
            "\n".repeat(hidden[0].matches('\n').count())
        });
    let mut lines = Vec::new();
    // How many `{{` are open since `{{monster`, and whether the last line was quoted.
    let (mut frames, mut depth, mut was_quoted) = (0, 0_usize, false);
    // The number of the last line that a line with no `>` would go on with.
    let mut open_quote = None;
    for (number, written) in numbered(&text).filter(|(_, line)| !line.is_empty()) {
        let opens = depth == 0 && written.to_lowercase().starts_with("{{monster");
        let is_lazy = open_quote == Some(number - 1)
            && !pattern!(r"^(?:#|[-_*]{3,}$|\\|<|\{\{)").is_match(&written);
        let is_quoted = written.starts_with('>') || is_lazy;
        open_quote = (is_quoted && written.contains(char::is_alphanumeric)).then_some(number);
        frames += usize::from(opens || (depth == 0 && is_quoted && !was_quoted));
        let frame = (opens || depth > 0 || is_quoted).then_some(frames);
        if opens || depth > 0 {
            depth = (depth + written.matches("{{").count())
                .saturating_sub(written.matches("}}").count());
        }
        was_quoted = is_quoted;
        let parts = pattern!(r"(?i)<br ?/?>").split(written.trim_start_matches(['>', ' ']));
        lines.extend(parts.filter_map(plain).map(|line| Line { number, frame, ..line }));
    }
    lines
}

/// A line without its markup, unless it is nothing else.
fn plain(line: &str) -> Option<Line> {
    let line = pattern!(r"(?i)</?(?:b|strong)>").replace_all(line, "**");
    let layout = pattern!(
        r"(?i)\\(?:page|column)\w*|^\[![a-z|-]+\][-+]?|!\[[^\]]*\]\([^)]*\)(?:\s?\{[^}]*\})?|</?[A-Za-z][^>]*>|\{\{[^ }]*|\}\}"
    );
    let line = layout.replace_all(&line, " ");
    let line = pattern!(r"\[([^\]]*)\]\([^)]*\)").replace_all(&line, "$1");
    let line = tidy(&pattern::unescaped(&line).replace("::", " ").replace('|', " "));
    if !line.contains(char::is_alphanumeric) {
        return None;
    }
    let is_heading = line.starts_with('#');
    let is_bullet = line.starts_with("- ") || line.starts_with("* ");
    let line = line[if is_bullet { 2 } else { 0 }..].trim_start_matches(['#', ':', ' ']);
    let unmarked = |text: &str| tidy(&text.replace(['*', '_', '\\', '`'], ""));
    let bold =
        capture(pattern!(r"^[*_]{2,3}([^*_]+)[*_]{2,3}"), line).map(|name| unmarked(name).len());
    let is_listed = is_bullet && bold.is_none();
    let text = if is_listed { format!("• {}", unmarked(line)) } else { unmarked(line) };
    Some(Line { text, bold, is_heading, ..Line::default() })
}
