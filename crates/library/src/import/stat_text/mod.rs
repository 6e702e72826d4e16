//! Stat blocks copied from a PDF or a web page, whose lines may wrap anywhere.

mod body;
mod labels;
mod lines;
mod scores;

use rollwright_rules::words::CreatureType;

pub(super) use self::body::join;
use self::labels::{labelled, section};
pub(super) use self::lines::{Line, lines, numbered};
use super::error::ImportError;
use super::imported::Imported;
use super::pattern::{pattern, words};
use super::prose;
use super::stat_block::{Label, StatBlock};

/// The line of each block's name, and that of its armor class.
pub(super) fn starts(lines: &[Line]) -> Vec<(usize, usize)> {
    let is = |line: &Line, wanted| labelled(&line.text).is_some_and(|(label, _)| label == wanted);
    // A block is found by its armor class. A web or a wall in an action has one too, but it has no
    // size and type above it, and no scores below.
    let mut starts: Vec<(usize, usize)> = Vec::new();
    for at in (0..lines.len()).filter(|at| is(&lines[*at], Label::ArmorClass)) {
        let free = starts.last().map_or(0, |(_, armor)| armor + 1).max(at.saturating_sub(4));
        let kind = (free..at).rev().find(|above| is_kind(&lines[*above]));
        let has_hp = lines[at..].iter().take(6).any(|line| is(line, Label::HitPoints));
        let is_scores = |line: &Line| pattern!(r"(?i)^(?:str|strength)\b").is_match(&line.text);
        let follows_prose = !starts.is_empty() && !lines[at..].iter().take(8).any(is_scores);
        if kind.is_some() || (has_hp && !follows_prose) {
            // "Giant Rat" is a name, although "Huge Spider" looks like a size and a type.
            let below = kind.filter(|kind| *kind > free).unwrap_or(at);
            let name = (free..below)
                .rev()
                .find(|it| labelled(&lines[*it].text).is_none())
                .unwrap_or(below);
            starts.push((name, at));
        }
    }
    starts
}

pub(super) fn read(lines: &[Line], imported: &mut Imported<'_>) -> Result<(), ImportError> {
    let starts = starts(lines);
    imported.count(starts.len())?;
    if starts.is_empty() {
        let found = "the text has no stat block, which needs an Armor Class line and a Hit Points line, and no spell, feature or magic item under its name";
        return Err(ImportError::Unknown { found: found.to_owned() });
    }
    let mut passed_over = starts[0].0;
    for (index, &(name, armor)) in starts.iter().enumerate() {
        let end = starts.get(index + 1).map_or(lines.len(), |next| next.0);
        let body = own_lines(&lines[armor..end]);
        passed_over += end - armor - body.len();
        let mut block = title(&lines[name..armor]);
        let lost = lines[armor + body.len()..end].iter().find(|it| is_rolled(&it.text));
        body::fill(&mut block, body);
        if let Some(lost) = lost {
            let cause = "rolls something, but stands outside the stat block";
            imported
                .skip(&block.name, format!("line {} {cause}: \"{:.60}\"", lost.number, lost.text));
        }
        match cut_short(&block, body) {
            Some(cause) => imported.skip(&block.name, cause),
            None => {
                let Some(creature) = block.creature(imported) else { continue };
                if block.passages.is_empty() && !block.lines.contains_key(&Label::Challenge) {
                    imported
                        .repair(&creature.name, "it has no actions either, so it may be truncated");
                }
                imported.add(creature);
            }
        }
    }
    if passed_over > 5 {
        imported.skip(
            "the text around the stat blocks",
            format!("{passed_over} lines are no part of one"),
        );
    }
    Ok(())
}

/// `Small humanoid (goblinoid), neutral evil`, with a known type or an alignment.
fn is_kind(line: &Line) -> bool {
    let lower = format!("{:.200}", line.text).to_lowercase();
    let aligned = pattern!(
        r"^[a-z ()/-]+, ?(?:any (?:\S+ )?align|unaligned|lawful|neutral|chaotic|typically)"
    );
    let is_sized = pattern!(r"^<size>\b[^.:]*$").is_match(&lower);
    (is_sized && words::<CreatureType>(&lower).next().is_some())
        || aligned.is_match(&lower)
        || pattern!(r"^<size> [a-z]+(?: \(.*\))?$").is_match(&lower)
}

/// The lines above the armor class: the name, the size and type, and in some books the rating.
fn title(lines: &[Line]) -> StatBlock {
    let mut block = StatBlock::default();
    let rated = pattern!(r"(?i)[ ,(]+(?:cr|challenge):? (\d.*)");
    for (at, line) in lines.iter().enumerate() {
        let mut text = line.text.as_str();
        if let Some((label, value)) = labelled(text) {
            block.lines.insert(label, value.to_owned());
            continue;
        }
        if let Some(found) = rated.captures(text) {
            block.lines.insert(Label::Challenge, found[1].to_owned());
            text = &text[..text.len() - found[0].len()];
        }
        match at {
            0 => text.clone_into(&mut block.name),
            _ => block.lines.entry(Label::Kind).or_default().extend([text, " "]),
        }
    }
    block
}

/// Whether a line has an attack roll or a DC.
fn is_rolled(text: &str) -> bool {
    pattern!(r"(?i)\d to hit|attack roll:|\bdc \d+ <ability> <save>|saving throw: dc")
        .is_match(text)
}

/// The lines up to a heading that is no section or action, or to the end of the block's frame.
fn own_lines(lines: &[Line]) -> &[Line] {
    let mut seen = Vec::new();
    let mut goes_on = |at: &usize| {
        let (last, line) = (&lines[at - 1], &lines[*at]);
        let section = section(&line.text);
        let is_framed = line.frame.is_some() && last.frame.is_some();
        // A callout can hold the header alone.
        let is_continued = match section {
            Some(section) => is_framed || !seen.contains(&section),
            None => line.bold.is_some() && (is_framed || seen.is_empty()),
        };
        let is_action = !seen.is_empty()
            && lines.get(at + 1).is_some_and(|next| next.bold.is_none() && is_rolled(&next.text));
        seen.extend(section.filter(|it| !seen.contains(it)));
        (line.frame == last.frame || is_continued)
            && (!line.is_heading
                || section.is_some()
                || is_action
                || labelled(&line.text).is_some())
    };
    &lines[..(1..lines.len()).find(|at| !goes_on(at)).unwrap_or(lines.len())]
}

/// Why a block looks truncated, if it does.
fn cut_short(block: &StatBlock, body: &[Line]) -> Option<String> {
    let last = body.last()?;
    let lower = last.text.to_lowercase();
    let scores = block.scores.iter().flatten().count();
    let stops = if let Some(passage) = block.passages.last() {
        let text = passage.text.to_lowercase();
        let is_open = text.matches('(').count() > text.matches(')').count();
        let has_no_hit = prose::is_attack(&text)
            && !pattern!(r"hit\s?:[^.]*(?:\.|damage)|<damage>|hit:? \d+ ?\(<dice>\)")
                .is_match(&text);
        (is_open || has_no_hit || section(&last.text).is_some())
            .then_some("in the middle of its actions")
    } else if section(&lower).is_some() {
        Some("at a heading with nothing under it")
    } else {
        // A header that has come to its passive Perception or its languages is whole.
        let is_closed = block.lines.contains_key(&Label::Languages)
            || pattern!(r"(?i)passive perception:? ?\d+").is_match(block.line(Label::Senses));
        let is_printed = !is_closed && block.lines.keys().any(|label| *label > Label::Speed);
        (!block.lines.contains_key(&Label::Challenge) && (scores < 6 || is_printed))
            .then_some("before its challenge rating and its actions")
    };
    stops.map(|place| {
        format!("the stat block stops at line {}, {place}, so it looks truncated", last.number)
    })
}
