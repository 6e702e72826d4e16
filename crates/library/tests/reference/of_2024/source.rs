//! The source's Markdown as sections, tables and plain text.

use std::path::Path;

use regex::Regex;
use serde_json::Value;

/// One file of the source, such as `spells`.
pub fn document(name: &str) -> String {
    file(&format!("{name}.md"))
}

/// The fields of each record in a file of Open5e's, which is a second source with faults of its own.
pub fn open5e(name: &str) -> Vec<Value> {
    let records: Vec<Value> =
        serde_json::from_str(&file(&format!("open5e/{name}.json"))).expect(name);
    records.into_iter().map(|mut record| record["fields"].take()).collect()
}

fn file(name: &str) -> String {
    let folder = std::env::var("ROLLWRIGHT_REFERENCE").expect("ROLLWRIGHT_REFERENCE is set");
    let path = Path::new(&folder).join(format!("srd-2024/{name}"));
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Each heading of a text down to this depth, with what stands under it.
pub fn sections(text: &str, depth: usize) -> Vec<(&str, &str)> {
    let headings = pattern!(r"(?m)^(#+) (.*)").captures_iter(text);
    let titles: Vec<_> =
        headings.filter(|it| it[1].len() <= depth).filter_map(|it| it.get(0)).collect();
    let ends = titles.iter().skip(1).map(|next| next.start()).chain([text.len()]);
    let both = titles.iter().zip(ends);
    both.map(|(it, end)| (it.as_str().trim_matches(['#', ' ']), text[it.end()..end].trim()))
        .collect()
}

/// The cells of each row of each table.
pub fn tables(text: &str) -> Vec<Vec<Vec<String>>> {
    pattern!(r"(?s)<table.*?</table>").find_iter(text).map(|it| rows(it.as_str())).collect()
}

fn rows(table: &str) -> Vec<Vec<String>> {
    let cells = |row| {
        let cells = pattern!(r"(?s)<t[dh]\b[^>]*>(.*?)</t[dh]>").captures_iter(row);
        cells.map(|cell| unmarked(&cell[1]).trim().to_owned()).collect()
    };
    table.split("<tr").skip(1).map(cells).collect()
}

fn unmarked(text: &str) -> String {
    pattern!(r"(?m)<[^>]*>|&emsp;|[*_]|^#+ ").replace_all(text, "").into_owned()
}

/// The text as a browser copies it: no markup, and a table's rows as lines with tabs.
pub fn plain(text: &str) -> String {
    let text = pattern!(r"(?s)<table.*?</table>").replace_all(text, |it: &regex::Captures<'_>| {
        rows(&it[0]).iter().map(|row| row.join("\t")).collect::<Vec<_>>().join("\n")
    });
    let text = unmarked(&text);
    text.lines().map(str::trim_end).filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n")
}

/// What follows a bold label, to the end of its line.
pub fn field(text: &str, label: &str) -> String {
    let rest = [format!("**{label}**"), format!("**{label}:**")]
        .iter()
        .find_map(|label| text.split_once(label.as_str())?.1.lines().next());
    unmarked(rest.unwrap_or_default()).trim().to_owned()
}

/// Every whole number of a text, with its sign.
pub fn numbers(text: &str) -> Vec<i32> {
    let all = pattern!(r"(?:\B[−-])?\d+(?:,\d{3})*").find_iter(text);
    all.filter_map(|it| it.as_str().replace('−', "-").replace(',', "").parse().ok()).collect()
}

/// The number in a pattern's first group.
pub fn number(pattern: &Regex, text: &str) -> Option<i32> {
    numbers(&pattern.captures(text)?[1]).first().copied()
}
