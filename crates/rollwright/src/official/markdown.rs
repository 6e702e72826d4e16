//! Cutting Markdown into passages: the chapters of SRD 5.2.1, and the rule sections of SRD 5.1.

use regex::Captures;
use rollwright_rules::words::Id;

use super::File;
use super::files::Layout;
use super::passage::{Passage, Shelf};

/// The depths of a paragraph that opens with its title, below those of the six headings.
const BOLD_ITALIC: usize = 7;
const ITALIC: usize = 8;
const BOLD: usize = 9;

/// A title, and where it and what it heads begin.
struct Heading<'a> {
    depth: usize,
    title: &'a str,
    start: usize,
    body: usize,
}

pub(super) fn is_titled(heading: &str, title: &str) -> bool {
    Id::new(heading).is_of(title)
}

pub(super) fn passages(file: &'static File, layout: Layout, text: &str) -> Vec<Passage> {
    let text = &without_html(text);
    match layout {
        Layout::Outline(shelves) => {
            shelves.iter().flat_map(|shelf| outline(file, *shelf, text)).collect()
        }
        Layout::List(title, shelf) => {
            let Some(list) = headings(text).find(|it| is_titled(it.title, title)) else {
                return Vec::new();
            };
            let mut all = outline(file, Shelf::Rule, &text[..list.start]);
            all.extend(listed(file, Some(shelf), &text[list.body..]));
            all
        }
        Layout::Bestiary => listed(file, None, text),
    }
}

/// The source writes its tables, and a few marks, in HTML.
fn without_html(text: &str) -> String {
    let text = pattern!(r"</?(?:strong|(em))>")
        .replace_all(text, |tag: &Captures<'_>| if tag.get(1).is_some() { "_" } else { "**" });
    let text = pattern!(r"(?s)<table>.*?</table>")
        .replace_all(&text, |table: &Captures<'_>| piped(&table[0]));
    pattern!(r"(?m)<hr>|[ \t]*<br>[ \t]*$|&emsp;").replace_all(&text, "").into_owned()
}

fn piped(table: &str) -> String {
    let cells = |row: &str| {
        let mut cells = Vec::new();
        for cell in pattern!(r#"(?s)<t[dh](?: colspan="(\d)")?>(.*?)</t[dh]>"#).captures_iter(row) {
            let span = cell.get(1).and_then(|span| span.as_str().parse().ok()).unwrap_or(1_usize);
            let words: Vec<_> = cell[2].split_whitespace().collect();
            cells.push(words.join(" ").replace('|', "\\|"));
            cells.extend(vec![String::new(); span.saturating_sub(1)]);
        }
        cells
    };
    let mut rows: Vec<_> = table.split("<tr>").skip(1).map(cells).collect();
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if let Some(head) = rows.first_mut() {
        // A cell past the head's last would be left out.
        head.resize(width, String::new());
        rows.insert(1, vec!["-".to_owned(); width]);
    }
    let lines: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("\n{lines}")
}

fn headings(text: &str) -> impl Iterator<Item = Heading<'_>> {
    titles(text).filter(|it| it.depth < BOLD_ITALIC)
}

/// Headings, paragraphs that open with a title, and lines in bold such as a table's caption.
fn titles(text: &str) -> impl Iterator<Item = Heading<'_>> {
    let all = pattern!(
        r"(?m)^(?:(#{1,6}) +(.+)|_([^*_\n]+)\._|\*\*[*_]?([^*_\n]+)\.[*_]?\*\*|\*\*([^*\n]+)\*\* *$)"
    );
    all.captures_iter(text).filter_map(|found| {
        let depth = match found.get(1) {
            Some(marks) => marks.len(),
            None if found.get(3).is_some() => ITALIC,
            None if found[0][2..].starts_with(['*', '_']) => BOLD_ITALIC,
            None => BOLD,
        };
        let (whole, title) = (found.get(0)?, found.iter().skip(2).flatten().next()?);
        Some(Heading {
            depth,
            title: title.as_str().trim(),
            start: whole.start(),
            body: whole.end(),
        })
    })
}

/// A passage for each title, down to the next one that is as high. For items, also one for each row.
pub(super) fn outline(file: &'static File, shelf: Shelf, text: &str) -> Vec<Passage> {
    let (titles, mut all) = (titles(text).collect::<Vec<_>>(), Vec::new());
    let mut above: Vec<&Heading<'_>> = Vec::new();
    for (place, it) in titles.iter().enumerate() {
        let next = titles[place + 1..].iter().find(|next| next.depth <= it.depth);
        let body = &text[it.body..next.map_or(text.len(), |next| next.start)];
        above.retain(|higher| higher.depth < it.depth);
        let passage =
            Passage::new(file, shelf, it.title, body).under(above.iter().map(|it| it.title));
        // No card shows a whole chapter.
        all.extend(
            (it.depth > 1).then(|| if it.depth < BOLD_ITALIC { passage } else { passage.minor() }),
        );
        above.push(it);
    }
    if shelf == Shelf::Item {
        all.extend(rows(file, text));
    }
    all
}

/// Each row of each table under that table's head, titled by its first cell.
fn rows(file: &'static File, text: &str) -> Vec<Passage> {
    /// No real table has a longer head, which is copied for each row.
    const HEAD: usize = 500;
    let tables = pattern!(r"(?m)^(\|.*\n\|.*\n)((?:\|.*\n)+)").captures_iter(text);
    let mut all = Vec::new();
    for (_, [head, rows]) in tables.map(|it| it.extract()).filter(|it| it.1[0].len() <= HEAD) {
        all.extend(rows.lines().filter_map(|row| {
            let title = row.split('|').nth(1)?.trim();
            Some(Passage::new(file, Shelf::Row, title, &format!("{head}{row}")))
        }));
    }
    all
}

/// The entries of a list, and its stat blocks. The depths of its headings cannot be trusted, so a stat
/// block is known by its line of size and type. One in a spell or an item is a part of that too.
fn listed(file: &'static File, shelf: Option<Shelf>, text: &str) -> Vec<Passage> {
    let is_part = |it: &Heading<'_>| {
        pattern!(r"^(Traits|Reactions|(Bonus |Legendary )?Actions)$").is_match(it.title)
    };
    let is_creature = |it: &Heading<'_>| {
        pattern!(r"^\s*[_*](Tiny|Small|Medium|Large|Huge|Gargantuan) ").is_match(&text[it.body..])
    };
    let starts: Vec<_> = headings(text).filter(|it| !is_part(it)).collect();
    let mut all = Vec::new();
    for (place, it) in starts.iter().enumerate() {
        let mut later = starts[place + 1..].iter();
        let up_to =
            |next: Option<&Heading<'_>>| &text[it.body..next.map_or(text.len(), |it| it.start)];
        if is_creature(it) {
            let block = up_to(later.next());
            // The item that a stat block stands in can go on after it, with its next kind.
            let next_kind =
                pattern!(r"(?m)^\*\*[^_*]+\)\.\*\*").find(block).filter(|_| shelf.is_some());
            let block = &block[..next_kind.map_or(block.len(), |it| it.start())];
            all.push(Passage::new(file, Shelf::Creature, it.title, block));
            all.extend(traits(file, it.title, block));
        } else if let Some(shelf) = shelf {
            all.push(Passage::new(file, shelf, it.title, up_to(later.find(|it| !is_creature(it)))));
        }
    }
    all
}

fn traits(file: &'static File, creature: &str, block: &str) -> Vec<Passage> {
    let parts = outline(file, Shelf::Trait, block).into_iter().filter(|it| it.is_minor);
    parts
        .map(|it| (format!("{creature}: {}", it.title), it))
        .map(|(title, it)| it.under([creature]).shown_as(title))
        .collect()
}
