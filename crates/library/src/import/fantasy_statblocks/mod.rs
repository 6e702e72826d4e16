//! Creatures of Obsidian's Fantasy Statblocks: YAML that is bare, fenced or a note's front matter,
//! and the same fields as JSON.

mod creature;
mod pieces;

use serde_json::Value;
use serde_saphyr::{Error, alias_limits, budget, options};

pub(super) use self::pieces::{Piece, pieces};
use super::based::Bases;
use super::error::{ImportError, MOST_ENTRIES};
use super::imported::Imported;
use super::json::Json;
use super::pattern::{pattern, straightened};

pub(super) fn is_json(file: Json<'_>) -> bool {
    let is_creature = |it: Json<'_>| it.at("stats").0.is_array() && it.has("ac") && it.has("hp");
    file.items().chain([file]).take(100).any(is_creature)
}

pub(super) fn read_json(file: Json<'_>, imported: &mut Imported<'_>) -> Result<(), ImportError> {
    read_all(&[file], imported)
}

/// A broken block is skipped, unless it is the only one.
pub(super) fn read(
    text: &str,
    pieces: &[Piece],
    imported: &mut Imported<'_>,
) -> Result<(), ImportError> {
    if pieces.len() > MOST_ENTRIES {
        return Err(ImportError::TooMany);
    }
    let mut values = Vec::new();
    for piece in pieces {
        match parse(piece) {
            Ok(value) => values.push(value),
            Err(error) if pieces.len() == 1 => return Err(error),
            Err(error) => imported.skip("a stat block", error.to_string()),
        }
    }
    read_all(&values.iter().map(Json).collect::<Vec<_>>(), imported)?;
    if pattern!(r"(?mi)^[>\s-]*\*\*armou?r class").is_match(text) {
        let message = "only the YAML is read; paste the others by themselves";
        imported.skip("the stat blocks in markdown", message);
    }
    Ok(())
}

/// Aliases may repeat only a few times as much as was written.
fn parse(piece: &Piece) -> Result<Value, ImportError> {
    let size = piece.text.len();
    let parse = |text: &str| {
        let options = options! {
            strict_booleans: true,
            with_snippet: false,
            budget: budget! { max_depth: 24, max_total_scalar_bytes: 8 * size },
            alias_limits: alias_limits! { max_total_replayed_events: size },
        };
        serde_saphyr::from_str_with_options::<Value>(text, options)
    };
    let parsed = parse(&piece.text)
        .or_else(|error| straightened(&piece.text).map_or(Err(error), |it| parse(&it)));
    parsed.map_err(|error| {
        let line = piece.lines_above + error.location().map_or(1, |at| at.line() as usize);
        let text = error.to_string();
        let cause = text.split(" at line ").next().unwrap_or_default();
        let message = match error.original_error() {
            Error::Budget { .. } | Error::AliasReplayLimitExceeded { .. } => {
                "the YAML is too large, or nests or repeats too much".to_owned()
            }
            _ if cause.contains("mapping values") => {
                "the YAML is broken: a text with a colon needs quotes".to_owned()
            }
            _ => format!("the YAML is broken: {cause:.200}"),
        };
        ImportError::Malformed { line, message }
    })
}

fn read_all(values: &[Json<'_>], imported: &mut Imported<'_>) -> Result<(), ImportError> {
    let records = values.iter().flat_map(|it| it.items().chain((!it.0.is_array()).then_some(*it)));
    let records: Vec<Json<'_>> = records.take(MOST_ENTRIES + 1).collect();
    imported.count(records.len())?;
    let mut bases = Bases::of(records.iter().copied());
    for record in records {
        let (layers, base) = bases.layers(record, creature::base)?;
        creature::read(&layers, &base, imported);
    }
    Ok(())
}
