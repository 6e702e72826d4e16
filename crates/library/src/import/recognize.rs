//! Telling the formats apart. File names are never looked at.

use rollwright_rules::words::Edition;
use serde_json::Value;

use super::error::{ImportError, MOST_ENTRIES};
use super::format::Format;
use super::imported::Imported;
use super::json::Json;
use super::pattern::{pattern, straightened};
use super::{
    campaign_builder, dndbeyond, improved_initiative, native, open5e, pasted, srd_database,
};
use super::{fantasy_statblocks, fight_club, five_etools, unread};

/// The most lines of a title above JSON.
const TITLE_LINES: usize = 5;

pub(super) fn read(text: &str, imported: &mut Imported<'_>) -> Result<Format, ImportError> {
    if text.trim().is_empty() {
        return Err(ImportError::Empty);
    }
    // A chat or a wiki puts a fence around what is pasted.
    let text = text.trim_end().trim_end_matches("```");
    let opening = pattern!(r#"(?m)^[ \t]*(?:\{\s*(?:["“}]|\z)|\[\s*(?:[{"\]]|\z))"#)
        .find(text)
        .map(|it| it.start());
    let is_title = |&at: &usize| {
        text[..at].lines().filter(|line| !line.trim().is_empty()).nth(TITLE_LINES).is_none()
    };
    let is_json = opening.filter(is_title).is_some();
    let pieces = if is_json { Vec::new() } else { fantasy_statblocks::pieces(text) };
    if !pieces.is_empty() {
        return fantasy_statblocks::read(text, &pieces, imported)
            .map(|()| Format::FantasyStatblocks);
    }
    let xml = pattern!(r"(?mi)^[ \t]*(<(?:\?xml|compendium|monster>|spell>|!doctype compendium))");
    if let Some(at) = xml.captures(text).and_then(|it| Some(it.get(1)?.start())).filter(is_title) {
        let lines_above = text[..at].matches('\n').count();
        return fight_club::read(&text[at..], lines_above, imported).map(|()| Format::FightClub);
    }
    let header = pattern!(r"(?mi)^[ \t]*\[\[[ \t]*[a-z]+[ \t]*\]\][ \t]*(?:#|\r?$)")
        .find(text)
        .map(|it| it.start());
    if let Some(at) = header.filter(|at| opening.is_none_or(|json| *at < json)) {
        return native::content_file(text, at, imported).map(|()| Format::ContentFile);
    }
    if let Some(at) = opening.filter(is_title) {
        let lines_above = text[..at].matches('\n').count();
        let parsed = parse(text[at..].trim_end(), lines_above)
            .map_err(|error| unread::of_lines(&text[at..]).unwrap_or(error));
        return read_json(Json(&parsed?), imported);
    }
    if let Ok(value) = serde_json::from_str(text) {
        return Err(unknown(Json(&value)));
    }
    pasted::read(text, imported)
}

fn parse(text: &str, lines_above: usize) -> Result<Value, ImportError> {
    let parsed = serde_json::from_str(text).or_else(|error| match straightened(text) {
        Some(straight) if !error.is_eof() => serde_json::from_str(&straight),
        _ => Err(error),
    });
    parsed.map_err(|error: serde_json::Error| {
        let (line, column) = (error.line() + lines_above, error.column());
        let text = error.to_string();
        let cause = text.split(" at line ").next().unwrap_or_default();
        match error.is_eof() {
            true => ImportError::Truncated { line, column },
            false => ImportError::Malformed {
                line,
                message: format!("the JSON is broken at column {column}: {cause}"),
            },
        }
    })
}

fn read_json(file: Json<'_>, imported: &mut Imported<'_>) -> Result<Format, ImportError> {
    if native::is_export(file) {
        return native::export(file, imported).map(|()| Format::Export);
    }
    if improved_initiative::is_export(file) {
        return improved_initiative::export(file, imported).map(|()| Format::ImprovedInitiative);
    }
    if five_etools::is_file(file) {
        return five_etools::read(file, imported).map(|()| Format::FiveEtools);
    }
    if fantasy_statblocks::is_json(file) {
        return fantasy_statblocks::read_json(file, imported).map(|()| Format::FantasyStatblocks);
    }
    // A list, one of Open5e's pages or sets, or a lone record.
    let list =
        [file, file.at("results"), file.at("creatures")].into_iter().find(|it| it.0.is_array());
    let records: Vec<Json<'_>> = match list {
        Some(list) if reader(file).is_none() => list.items().take(MOST_ENTRIES + 1).collect(),
        _ => vec![file],
    };
    let Some((format, _)) = records.iter().copied().find_map(reader) else {
        if let Some(refusal) = unread::refusal(file) {
            return Err(refusal);
        }
        return match campaign_builder::is_file(file) {
            true => campaign_builder::read(file, imported).map(|()| Format::CampaignBuilder),
            false => {
                Err(unknown(records.first().copied().filter(|it| it.0.is_object()).unwrap_or(file)))
            }
        };
    };
    imported.count(records.len())?;
    for (index, record) in records.iter().enumerate() {
        match reader(*record) {
            Some((format, _)) if format != Format::DndBeyond && record.text().is_empty() => {
                imported.skip(&format!("entry {}", index + 1), "it has no name");
            }
            Some((format, read)) => {
                imported.read_as(edition(format, *record).unwrap_or(imported.campaign()));
                read(*record, imported);
            }
            None => imported.skip(
                format!("entry {} {}", index + 1, record.text()).trim(),
                "it is no creature, spell, item or character",
            ),
        }
    }
    open5e::note_other_pages(file, records.len(), imported);
    Ok(format)
}

/// The edition of a record, unless it is to follow the campaign's. The databases mark their later
/// records in an address or in the name of their book.
fn edition(format: Format, record: Json<'_>) -> Option<Edition> {
    let marks = ["url", "document", "document.key", "document.gamesystem.key", "document__slug"];
    let is_later = || marks.iter().any(|key| record.at(key).text().contains("2024"));
    match format {
        Format::DndBeyond => dndbeyond::character(record).map(dndbeyond::edition),
        Format::SrdDatabase | Format::Open5e if !is_later() => Some(Edition::Of2014),
        _ => None,
    }
}

type Reader = fn(Json<'_>, &mut Imported<'_>);

/// The reader of one record, by the keys that only its format has.
fn reader(record: Json<'_>) -> Option<(Format, Reader)> {
    let has = |key| record.has(key);
    let is_database = has("index") || has("proficiencies") || record.at("armor_class").0.is_array();
    Some(match () {
        () if dndbeyond::character(record).is_some() => (Format::DndBeyond, dndbeyond::read),
        () if has("HP") && (has("Abilities") || has("AC.Value")) => {
            (Format::ImprovedInitiative, improved_initiative::creature)
        }
        () if has("equipment_category") || has("equipment_categories") => {
            (Format::SrdDatabase, srd_database::item)
        }
        () if has("casting_time") && is_database => (Format::SrdDatabase, open5e::spell),
        () if has("casting_time") => (Format::Open5e, open5e::spell),
        () if !has("hit_points") && !has("armor_class") => return None,
        () if is_database => (Format::SrdDatabase, srd_database::creature),
        () => (Format::Open5e, open5e::creature),
    })
}

fn unknown(value: Json<'_>) -> ImportError {
    let keys: Vec<_> = value.fields().take(6).map(|(key, _)| format!("{key:.30}")).collect();
    let found = match keys.is_empty() {
        true => format!("the JSON holds only {}", value.quoted()),
        false => format!("the JSON has an object with the keys {}", keys.join(", ")),
    };
    ImportError::Unknown { found }
}
