//! Stat blocks copied from a PDF or a web page, whose lines may wrap anywhere.

use rollwright_rules::words::Ability;

use super::ImportError;
use super::block::{Block, Label, Section};
use super::haul::Haul;
use super::pattern::{capture, is_minor, number, pattern, tidy, word};
use super::prose;

/// A line that is not blank.
#[derive(Default)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
    /// How much of its start was in bold, in markdown.
    pub bold: Option<usize>,
    /// Whether it was a heading, in markdown.
    pub is_heading: bool,
    /// Which quote or `{{monster}}` frame it stands in, in markdown.
    pub frame: Option<usize>,
}

pub(super) fn lines(text: &str) -> Vec<Line> {
    numbered(text)
        .map(|(number, text)| Line { number, text, ..Line::default() })
        .filter(|line| !line.text.is_empty())
        .collect()
}

/// The tidied lines with their numbers. A word that a soft hyphen split is made whole.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut line = first.trim_end().to_owned();
        while let Some((_, next)) = line.ends_with('\u{ad}').then(|| lines.next()).flatten() {
            line.push_str(next.trim());
        }
        Some((number, tidy(&line).replace('\n', " ")))
    })
}

pub(super) fn read(lines: &[Line], haul: &mut Haul<'_>) -> Result<(), ImportError> {
    let is = |line: &Line, wanted| labelled(&line.text).is_some_and(|(label, _)| label == wanted);
    let is_kind = |line: &Line| {
        pattern!(r"^(?:<size>\b|[a-z ]+, (?:any|unaligned|lawful|neutral|chaotic|typically))")
            .is_match(&line.text.to_lowercase())
    };
    // Each block is found by its armor class, with hit points below or a size above.
    let mut starts: Vec<(usize, usize)> = Vec::new();
    for at in (0..lines.len()).filter(|at| is(&lines[*at], Label::ArmorClass)) {
        let free = starts.last().map_or(0, |(_, armor)| armor + 1).max(at.saturating_sub(3));
        let kind = (free..at).rev().find(|above| is_kind(&lines[*above]));
        let has_hp = lines[at..].iter().take(6).any(|line| is(line, Label::HitPoints));
        if kind.is_some() || (has_hp && !lines[at].text.contains(';')) {
            // "Giant Rat" is a name, although "Huge Spider" looks like a size and a type.
            let name = kind.filter(|kind| *kind > free).unwrap_or(at).saturating_sub(1).max(free);
            starts.push((name, at));
            haul.expect(1)?;
        }
    }
    if starts.is_empty() {
        let found =
            "the text has no stat block, which needs an Armor Class line and a Hit Points line";
        return Err(ImportError::Unknown { found: found.to_owned() });
    }
    let mut passed_over = starts[0].0;
    for (index, &(name, armor)) in starts.iter().enumerate() {
        let end = starts.get(index + 1).map_or(lines.len(), |next| next.0);
        let body = own_lines(&lines[armor..end]);
        passed_over += end - armor - body.len();
        let mut block = Block::default();
        if let [name, kind @ ..] = &lines[name..armor] {
            block.name.clone_from(&name.text);
            block.lines.insert(
                Label::Kind,
                kind.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" "),
            );
        }
        fill(&mut block, body);
        match cut_short(&block, body) {
            Some(cause) => haul.skip(&block.name, cause),
            None => drop(block.creature(haul).map(|creature| haul.add(creature))),
        }
    }
    if passed_over > 5 {
        haul.skip(
            "the text around the stat blocks",
            format!("{passed_over} lines are no part of one"),
        );
    }
    Ok(())
}

/// The lines up to a heading that is no section, or to the end of the block's frame.
fn own_lines(lines: &[Line]) -> &[Line] {
    let goes_on = |pair: &[Line]| {
        let (last, line) = (&pair[0], &pair[1]);
        let is_section = section(&line.text).is_some();
        let is_continued =
            line.frame.is_some() && last.frame.is_some() && (is_section || line.bold.is_some());
        (line.frame == last.frame || is_continued)
            && (!line.is_heading || is_section || labelled(&line.text).is_some())
    };
    &lines[..(1 + lines.windows(2).take_while(|pair| goes_on(pair)).count()).min(lines.len())]
}

/// Why a block looks truncated, if it does.
fn cut_short(block: &Block, body: &[Line]) -> Option<String> {
    let last = body.last()?;
    let lower = last.text.to_lowercase();
    let scores = block.scores.iter().flatten().count();
    let stops = if let Some(passage) = block.passages.last() {
        let text = passage.text.to_lowercase();
        let is_open = text.matches('(').count() > text.matches(')').count();
        let has_no_hit = prose::is_attack(&text)
            && !pattern!(r"hit\s?:[^.]*(?:\.|damage)|<damage>").is_match(&text);
        (is_open || has_no_hit || section(&last.text).is_some())
            .then_some("in the middle of its actions")
    } else if section(&lower).is_some() {
        Some("at a heading with nothing under it")
    } else {
        let is_printed = block.lines.keys().any(|label| *label > Label::Speed);
        (!block.lines.contains_key(&Label::Challenge) && (scores < 6 || is_printed))
            .then_some("before its challenge rating and its actions")
    };
    stops.map(|place| {
        format!("the stat block stops at line {}, {place}, so it looks truncated", last.number)
    })
}

fn labelled(line: &str) -> Option<(Label, &str)> {
    let labels = pattern!(
        r"(?i-u)^(?:(armou?r class|ac\b)|(hit points|hp\b)|(speed)|(saving throws|saves\b)|(skills?\b)"
        r"|((?:damage )?vulnerabilit(?:y|ies))|((?:damage )?resistances?)|((?:damage )?immunit(?:y|ies))"
        r"|(condition immunit(?:y|ies))|(senses)|(languages?)|(challenge(?: rating)?|cr\b)"
        r"|(proficiency(?: bonus)?|initiative|hit dice))(?: ?:+ ?|\.? |$)"
    );
    const LABELS: [Label; 13] = [
        Label::ArmorClass,
        Label::HitPoints,
        Label::Speed,
        Label::Saves,
        Label::Skills,
        Label::Vulnerable,
        Label::Resist,
        Label::Immune,
        Label::Conditions,
        Label::Senses,
        Label::Languages,
        Label::Challenge,
        Label::Derived,
    ];
    let found = labels.is_match(line).then(|| labels.captures(line))??;
    let label = LABELS[found.iter().skip(1).position(|group| group.is_some())?];
    let value = &line[found[0].len()..];
    let is_number =
        matches!(label, Label::ArmorClass | Label::HitPoints | Label::Challenge | Label::Derived);
    (!is_number || !value.starts_with(|first: char| first.is_ascii_alphabetic()))
        .then_some((label, value))
}

fn section(line: &str) -> Option<Section> {
    let line = line.get(..line.len().min(40))?.to_lowercase();
    let title = capture(pattern!(r"^([a-z ]+?)(?: \(.*\))?:?$"), &line)?;
    Some(match title {
        "traits" | "special traits" | "features" | "special abilities" => Section::Traits,
        "actions" | "attacks" => Section::Actions,
        "bonus actions" => Section::Bonus,
        "reactions" => Section::Reactions,
        "legendary actions" | "mythic actions" | "villain actions" => Section::Legendary,
        "lair actions" => Section::Lair,
        "description" | "regional effects" | "about" => Section::Description,
        _ => return None,
    })
}

fn fill(block: &mut Block, lines: &[Line]) {
    let is_scores = pattern!(r"(?i-u)^(?:(?:<ability>|mod|save|score)\b|[-+(), :|/\d])+$");
    let (mut scores, mut open) = (String::new(), None);
    let (mut part, mut in_header, mut has_ended) = (Section::Traits, true, true);
    let has_case = lines.iter().any(|it| it.text.contains(char::is_lowercase))
        && lines.iter().any(|it| it.text.contains(char::is_uppercase));
    for (at, line) in lines.iter().enumerate() {
        let text = line.text.as_str();
        let label = labelled(text)
            .filter(|(label, _)| *label == Label::Derived || !block.lines.contains_key(label));
        let next = lines.get(at + 1).map_or("", |next| &next.text);
        // The last word of a wrapped sentence can look like a section.
        let wraps = has_case && text.starts_with(char::is_lowercase) && !has_ended;
        let in_list = open.is_some_and(|label| {
            block.line(label).ends_with(',')
                || (label == Label::Saves && block.line(label).is_empty())
        });
        if let Some(new) = section(text).filter(|_| !wraps) {
            (part, in_header, has_ended) = (new, false, true);
            continue;
        } else if let Some((label, value)) =
            label.filter(|(label, _)| in_header || (*label == Label::Challenge && has_ended))
        {
            block.lines.insert(label, value.to_owned());
            open = Some(label);
        } else if in_header
            && !in_list
            && is_scores.is_match(text)
            && (open.is_none() || (scores.is_empty() && text.contains(char::is_alphabetic)))
        {
            scores = format!("{scores} {text}").chars().take(1000).collect();
            open = None;
        } else if let Some((heading, rest)) =
            opening(line, next, has_ended || (in_header && !in_list), has_case)
        {
            block.passage(part, heading, rest);
            in_header = false;
        } else if let Some(value) =
            open.filter(|_| in_header).and_then(|label| block.lines.get_mut(&label))
        {
            join(value, text, false);
        } else if let Some(passage) = block.passages.last_mut().filter(|it| it.section == part) {
            join(&mut passage.text, text, has_ended);
        } else {
            block.passage(part, "", text);
        }
        let in_spells = block
            .passages
            .last()
            .is_some_and(|it| it.heading.len() < 60 && it.heading.to_lowercase().contains("spell"));
        has_ended = (text.ends_with(['.', '!', ':', '"', ')'])
            && !text.to_lowercase().ends_with(" ft."))
            || (in_spells && !text.ends_with(','));
    }
    read_scores(&scores.to_lowercase(), block);
}

fn join(text: &mut String, line: &str, has_ended: bool) {
    let is_split = pattern!("(?i-u)[a-z]-$")
        .is_match(text.get(text.len().saturating_sub(2)..).unwrap_or_default());
    if is_split
        && !["non-", "foot-", "th-", "st-", "nd-", "rd-", "two-"]
            .iter()
            .any(|whole| text.ends_with(whole))
    {
        text.pop();
    } else if !text.is_empty() && !text.ends_with('-') {
        text.push(if has_ended { '\n' } else { ' ' });
    }
    text.push_str(line);
}

/// The heading and the rest of a line that starts a trait or an action.
fn opening<'a>(
    line: &'a Line,
    next: &str,
    after_end: bool,
    has_case: bool,
) -> Option<(&'a str, &'a str)> {
    let text = line.text.as_str();
    let never = pattern!(
        r"(?i-u)^(?:(?:the|if|it|its|a|an|on|each|while|when|this|that|these|any|until|in|for|as|at|otherwise|and|or|he|she|they)\b"
        r"|(?:hit|miss|failure|success|trigger|response|cantrips?|melee|ranged)(?: or \w+| weapon attack| spell attack| \(at will\))?[:.]|\d\w\w[- ]level|\d ?/ ?day)"
    );
    if let Some(bold) = line.bold.filter(|_| {
        !never.is_match(text)
            || text.get(..line.bold.unwrap_or(0)).is_some_and(|it| it.ends_with('.'))
    }) {
        let (heading, rest) = text.split_at_checked(bold)?;
        let limit = pattern!(r"^ ?\([^)]*\)[.:]").find(rest).map_or(0, |it| it.end());
        return Some((
            &text[..heading.len() + limit],
            rest[limit..].trim_start_matches(['.', ':', ' ']),
        ));
    }
    let found =
        pattern!(r"^([^.:!?(),;+\d•*-][^.:!?(),;\d]{0,60}?)( ?\([^)]*\))?(?:[.:!](?: (.*)|$))")
            .captures(text)?;
    let (name, rest) = (found.get(1)?.as_str(), found.get(3).map_or("", |it| it.as_str()));
    let heading = &text[..found.get(2).map_or(name.len(), |it| it.end())];
    if prose::is_attack(&if rest.is_empty() { next } else { rest }.to_lowercase())
        && !never.is_match(text)
    {
        return Some((heading, rest));
    }
    let length = name.split(' ').count();
    let is_capital = |word: &str| word.starts_with(char::is_uppercase);
    let is_title = has_case
        && is_capital(name)
        && name.split(' ').all(|word| is_capital(word) || is_minor(word));
    let fits = match is_title {
        true => length <= 7 && (after_end || (found.get(2).is_some() && !rest.is_empty())),
        false => after_end && length <= 4 && !rest.is_empty() && (!has_case || is_capital(name)),
    };
    (fits && !never.is_match(text)).then_some((heading, rest))
}

/// In every layout the scores are the numbers with no sign and no brackets, in the labels' order.
fn read_scores(text: &str, block: &mut Block) {
    let plain = pattern!(r"\([^)]*\)").replace_all(text, " ");
    let mut order: Vec<Ability> =
        pattern!(r"\b<ability>\b").find_iter(&plain).filter_map(|it| word(it.as_str())).collect();
    order.truncate(6);
    let numbers = pattern!(r"[-+]?\d+").find_iter(&plain).map(|it| it.as_str());
    let (signed, scores): (Vec<_>, Vec<_>) = numbers.partition(|it| it.starts_with(['-', '+']));
    for (ability, score) in order.iter().zip(scores) {
        block.scores[*ability as usize] = number(score);
    }
    // The newer layout prints a modifier and a save after each score.
    if signed.len() == 12 {
        let trained = order.iter().zip(signed.chunks(2)).filter(|(_, pair)| pair[0] != pair[1]);
        let saves: Vec<_> =
            trained.map(|(ability, pair)| format!("{ability} {}", pair[1])).collect();
        block.lines.entry(Label::Saves).or_insert(saves.join(", "));
    }
}
