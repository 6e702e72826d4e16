//! Pasted text and markdown, which can hold stat blocks, spells, feats, features and magic items.

mod body;
mod heads;
mod spell_head;

use self::heads::{Found, Head};
use super::error::ImportError;
use super::format::Format;
use super::imported::Imported;
use super::markdown;
use super::pattern::pattern;
use super::prose::player;
use super::stat_text::{self, Line};

pub(super) fn read(text: &str, imported: &mut Imported<'_>) -> Result<Format, ImportError> {
    let mut is_markdown = markdown::is_markdown(text);
    let mut lines = if is_markdown { markdown::lines(text) } else { stat_text::lines(text) };
    if !is_markdown
        && stat_text::starts(&lines).is_empty()
        && pattern!(r"(?m)^[> ]*#{1,6} |\*\*\w|^[*_]\w.*[*_]$|</\w+>").is_match(text)
    {
        (is_markdown, lines) = (true, markdown::lines(text));
    }
    let layout = body::Layout::of(text, &lines);
    let blocks: Vec<usize> = stat_text::starts(&lines).into_iter().map(|(name, _)| name).collect();
    let found = heads::find(&lines, &blocks, &layout);
    if found.is_empty() {
        stat_text::read(&lines, imported)?;
        return Ok(if is_markdown { Format::Markdown } else { Format::Text });
    }
    imported.count(found.len())?;

    // Spells come first, so that the others can name them.
    let mut is_taken = vec![false; lines.len()];
    let (spells, others): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|it| matches!(it.head, Head::Spell(_)));
    for Found { head, lines: own, body } in spells.into_iter().chain(others) {
        is_taken[own.clone()].fill(true);
        add(head, &lines[body.min(own.end)..own.end], &layout, imported);
    }
    let rest: Vec<Line> =
        lines.into_iter().zip(is_taken).filter(|(_, is_taken)| !is_taken).map(|it| it.0).collect();
    if !blocks.is_empty() {
        stat_text::read(&rest, imported)?;
    } else if let Some(first) = rest.iter().find(|it| it.text.split(' ').count() > 8) {
        imported.skip(
            "the text around the entries",
            format!("it is no part of one, as on line {}: \"{:.60}\"", first.number, first.text),
        );
    }
    Ok(Format::Entries)
}

fn add(head: Head, lines: &[Line], layout: &body::Layout, imported: &mut Imported<'_>) {
    let (text, classes) = body::text(lines, layout);
    match head {
        Head::Broken(name, cause) => imported.skip(&name, cause),
        Head::Spell(spell) if text.is_empty() => {
            imported.skip(&spell.name, "the spell stops after its header, so it looks truncated")
        }
        Head::Spell(mut spell) => {
            spell.description = text;
            spell.classes.extend(classes);
            spell.add(imported);
        }
        Head::Item(mut item) => {
            item.text = text;
            let item = item.read(imported);
            imported.add(item);
        }
        Head::Feature(mut feature) => {
            // A title that runs on into its text is not part of that.
            let own = player::title(&text).filter(|(title, _)| *title == feature.name);
            feature.text = own
                .map_or(text.as_str(), |(title, _)| text[title.len() + 1..].trim_start())
                .to_owned();
            let feature = feature.read(imported);
            imported.add(feature);
        }
    }
}
