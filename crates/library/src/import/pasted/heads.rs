//! Where each spell, item and feature of a paste starts, and what its header says.

use std::ops::Range;

use rollwright_rules::content::Group;

use super::body::{Layout, is_furniture};
use super::spell_head;
use crate::import::feature::FeatureText;
use crate::import::item::ItemText;
use crate::import::pattern::{capture, ends_sentence, is_minor, number, pattern};
use crate::import::prose::player;
use crate::import::spell::SpellText;
use crate::import::stat_text::Line;

pub(super) enum Head {
    Spell(SpellText),
    Item(ItemText),
    Feature(FeatureText),
    /// A name, and why it cannot be read.
    Broken(String, String),
}

pub(super) struct Found {
    pub head: Head,
    pub lines: Range<usize>,
    /// The first line of its text.
    pub body: usize,
}

/// `blocks` are the first lines of the stat blocks.
pub(super) fn find(lines: &[Line], blocks: &[usize], layout: &Layout) -> Vec<Found> {
    let mut all: Vec<Found> = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let free = all.last().map_or(0, |last| last.body);
        let marked = spell_head::read(lines, at, free)
            .or_else(|| item(lines, at, free))
            .or_else(|| feature(lines, at, free));
        if let Some((head, start, body)) = marked {
            all.push(Found { head, lines: start..lines.len(), body });
            at = at.max(body.saturating_sub(1));
        }
        at += 1;
    }
    // Around stat blocks, a title with text under it is lore.
    if blocks.is_empty() {
        all = with_unmarked(all, lines, layout);
    }
    let starts: Vec<usize> =
        all.iter().skip(1).map(|next| next.lines.start).chain([lines.len()]).collect();
    for (found, next) in all.iter_mut().zip(starts) {
        let block = blocks.get(blocks.partition_point(|it| *it < found.body));
        let end = block.map_or(next, |block| next.min(*block));
        let depth = layout.depth(&lines[found.lines.start]);
        let is_beside = |at: &usize| {
            layout.depth(&lines[*at]).zip(depth).is_some_and(|(other, own)| other <= own)
        };
        found.lines.end = (found.body..end).find(is_beside).unwrap_or(end).max(found.lines.start);
    }
    all
}

/// The name above a line, past a wiki's source line.
fn name_above(lines: &[Line], at: usize, free: usize) -> Option<usize> {
    let name = (free..at).rev().take(4).find(|it| !is_furniture(&lines[*it].text))?;
    (lines[name].text.len() <= 70 && !lines[name].text.ends_with('.')).then_some(name)
}

/// The line with the next joined on while a bracket or a list is open, and the line after those.
fn unwrapped(lines: &[Line], at: usize) -> (String, usize) {
    let (mut text, mut next) = (lines[at].text.clone(), at + 1);
    let goes_on = |text: &str, line: &Line| {
        text.matches('(').count() > text.matches(')').count()
            || text.ends_with(',')
            || line.text.starts_with(|it: char| it == '(' || it.is_lowercase())
    };
    while let Some(line) = lines.get(next).filter(|line| {
        next < at + 3 && line.text.len() < 70 && !line.text.ends_with('.') && goes_on(&text, line)
    }) {
        (text, next) = (format!("{text} {}", line.text), next + 1);
    }
    (text, next)
}

/// `Weapon (longsword), rare (requires attunement by a paladin)`.
fn item(lines: &[Line], at: usize, free: usize) -> Option<(Head, usize, usize)> {
    if !pattern!(r"(?i)^(?:wond\w+ items?|weapon|armou?r|shield|ring|rod|staff|wand|potion|scroll|ammunition)(?: \(|,)").is_match(&lines[at].text) {
        return None;
    }
    let (text, body) = unwrapped(lines, at);
    let name = name_above(lines, at, free)?;
    let item = ItemText::headed(&lines[name].text, &text)?;
    Some((Head::Item(item), name, body))
}

/// `General Feat (Prerequisite: Level 4+)`, `Prerequisite: Elf`, `3rd-level Warden feature` or `Level 3: Stand Fast`.
fn feature(lines: &[Line], at: usize, free: usize) -> Option<(Head, usize, usize)> {
    let mut feature = FeatureText { group: Group::Pick, ..FeatureText::default() };
    if let Some(found) = pattern!(r"(?i)^level (\d\d?): ([^.:]{1,60})$").captures(&lines[at].text) {
        (feature.level, feature.name) = (number(&found[1])?, found[2].to_owned());
        return Some((Head::Feature(feature), at, at + 1));
    }
    let kind = pattern!(
        r"(?i)^(?:(?:(origin|general|fighting style|epic boon|[a-z]+) )?feat(?:$| \()|prerequisites?:|(\d+)\w\w[- ]level [a-z' ]*feature$)"
    );
    let found = kind.captures(&lines[at].text)?;
    let name = name_above(lines, at, free)?;
    let (mut text, mut body) = unwrapped(lines, at);
    if lines.get(body).is_some_and(|it| it.text.to_lowercase().starts_with("prerequisite")) {
        (text, body) = unwrapped(lines, body);
    }
    feature.name.clone_from(&lines[name].text);
    feature.group = match found.get(1).map(|it| it.as_str().to_lowercase()).as_deref() {
        Some("origin") => Group::Origin,
        Some("fighting style") => Group::Style,
        Some("epic boon") => Group::Boon,
        _ if found.get(2).is_some() => Group::Pick,
        _ => Group::Feat,
    };
    let needs = capture(pattern!(r"(?i)\(prerequisites?: (.*)\)|prerequisites?: (.*)"), &text)
        .unwrap_or_default();
    let level = pattern!(
        r"(?i)\b(?:level (\d+)\+?|(\d+)\w\w level)(?:, |$)|^fighting style feature$|^none$"
    );
    feature.level =
        found.get(2).map(|it| it.as_str()).or(capture(level, needs)).and_then(number).unwrap_or(0);
    feature.prerequisite = level.replace(needs, "").trim_end_matches([',', ' ']).to_owned();
    Some((Head::Feature(feature), name, body))
}

/// Adds the features that have only a title: on a line of its own, or above any other entry, at
/// the start of a paragraph.
fn with_unmarked(marked: Vec<Found>, lines: &[Line], layout: &Layout) -> Vec<Found> {
    let mut all: Vec<Found> = Vec::new();
    let mut marked = marked.into_iter().peekable();
    let (mut at, mut is_run_in) = (0, true);
    while at < lines.len() {
        if let Some(next) = marked.next_if(|it| it.lines.start <= at) {
            (at, is_run_in) = (next.body.max(at + 1), false);
            all.push(next);
            continue;
        }
        let (line, end) = (&lines[at], marked.peek().map_or(lines.len(), |it| it.lines.start));
        let is_fresh = at == 0
            || line.is_heading
            || is_furniture(&lines[at - 1].text)
            || ends_sentence(&lines[at - 1].text)
            || all.is_empty();
        let is_deeper = |last: &Found| match (
            layout.depth(line),
            layout.depth(&lines[last.lines.start]),
        ) {
            (Some(depth), Some(own)) => {
                depth > own
                    && !matches!(&last.head, Head::Feature(it) if it.level == 0 && it.group == Group::Pick)
            }
            (None, own) => own.is_some() && layout.has_headings(),
            _ => false,
        };
        let below = || lines[at + 1..end].iter().filter(|it| !is_furniture(&it.text));
        let has_text = below().next().is_some_and(|it| !layout.is_row(it) && !is_title(&it.text));
        let passage = |first: &str| {
            below()
                .take_while(|it| !is_title(&it.text))
                .take(40)
                .fold(first.to_owned(), |all, it| format!("{all} {}", it.text))
        };
        let run_in = player::title(&line.text).filter(|_| is_run_in && is_fresh);
        let titled = is_fresh
            && has_text
            && is_title(&line.text)
            && !layout.is_row(line)
            && !all.last().is_some_and(is_deeper);
        let head = |name: &str, group| {
            Head::Feature(FeatureText { name: name.to_owned(), group, ..FeatureText::default() })
        };
        if titled && is_rules(&passage("")) {
            let is_feat = pattern!(r"(?i)following benefits|\bthis feat\b").is_match(&passage(""))
                && !pattern!(r"(?i)\d\w\w level|this feature").is_match(&passage(""));
            all.push(Found {
                head: head(&line.text, if is_feat { Group::Feat } else { Group::Pick }),
                lines: at..end,
                body: at + 1,
            });
            is_run_in = false;
        } else if let Some((name, _)) =
            run_in.filter(|(_, first)| !all.is_empty() || is_rules(&passage(first)))
        {
            all.push(Found { head: head(name, Group::Pick), lines: at..end, body: at });
        }
        at += 1;
    }
    all
}

fn is_title(text: &str) -> bool {
    let fits = |word: &str| !word.starts_with(char::is_lowercase) || is_minor(word);
    pattern!(r"^\p{Lu}[^.:;!?,]{1,50}(?:: [^.:;!?,]{1,40})?$").is_match(text)
        && text.split(' ').all(fits)
        && !is_furniture(text)
}

/// Whether a text gives "you" something in the game's terms.
fn is_rules(text: &str) -> bool {
    let terms = pattern!(
        r"(?i)\dd\d|\b(?:bonus action|(?:an|your|magic|attack) action|reaction|saving throws?|(?:dis)?advantage on|resistance to|proficien\w+|hit points?"
        r"|(?:short|long) rest|attack rolls?|cantrips?|spells?|damage|darkvision|speed|ability score|score by|armor class|ac|initiative|checks?)\b"
    );
    pattern!(r"(?i)\byour?\b").is_match(text) && terms.is_match(text)
}
