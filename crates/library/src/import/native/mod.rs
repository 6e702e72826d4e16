//! Rollwright's own files: exports and content files. Each record is read on its own, so that a
//! bad one loses no other.

mod pictures;

use rollwright_rules::content::Entry;
use rollwright_rules::stored::FromTree;
use rollwright_rules::{Record, Scene};
use serde::Deserialize;
use serde_json::{Value, json};
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::error::ImportError;
use super::format::Format;
use super::imported::Imported;
use super::json::Json;
use super::pattern::straightened;
use crate::export::{FORMAT, IDS, VERSION};
use crate::journal::Evening;
use crate::lenient;
use crate::upgrade::Renewal;

pub(super) fn is_export(file: Json<'_>) -> bool {
    file.at("format").lower() == FORMAT
}

pub(super) fn export(file: Json<'_>, imported: &mut Imported<'_>) -> Result<(), ImportError> {
    let lacks =
        |key| ImportError::Unknown { found: format!("this export has no readable \"{key}\"") };
    let found: u64 = file.at("version").whole().ok_or_else(|| lacks("version"))?;
    if found > VERSION.into() {
        return Err(ImportError::Newer { format: Format::Export, found, newest: VERSION });
    }
    let records = file.at("records").0.as_array().ok_or_else(|| lacks("records"))?;
    let renewal = if file.has(IDS) { Renewal::default() } else { Renewal::of(records) };
    let is_campaign = file.at("holds").lower() == "campaign";
    imported.scene = is_campaign.then(Scene::default);
    let mut scenes = records.iter().map(|record| Json(record).at("scene"));
    let named = if is_campaign { scenes.rfind(|it| it.is_given()) } else { Some(file) };
    let edition = named.and_then(|it| it.at("edition").word()).unwrap_or_default();
    imported.read_as(edition);
    if is_campaign {
        imported.bring_campaign_of(edition);
    }
    for (index, record) in records.iter().enumerate() {
        match lenient::read(&renewal.record(record), Record::from_tree) {
            Ok(Record::Entry(entry)) => drop(imported.add(entry)),
            Ok(Record::Combatant(combatant))
                if imported.combatants.iter().any(|it| it.id == combatant.id) =>
            {
                imported.skip(&combatant.name, "an earlier combatant has its id");
            }
            Ok(Record::Combatant(combatant)) if imported.has_seat_for(&combatant.name) => {
                imported.combatants.push(*combatant)
            }
            Ok(Record::Scene(scene)) if is_campaign => imported.scene = Some(scene),
            Ok(_) => {}
            Err(fault) => imported.skip(&subject(record, &format!("record {}", index + 1)), fault),
        }
    }
    if is_campaign {
        imported.name = file.at("name").0.as_str().map(str::to_owned);
        pictures::read(file.at("pictures"), imported);
        journal(file.at("journal"), imported);
    }
    Ok(())
}

fn journal(evenings: Json<'_>, imported: &mut Imported<'_>) {
    if evenings.is_given() && !evenings.0.is_array() {
        imported.skip("the journal", "it is not a list of entries");
    }
    let evenings = evenings.0.as_array().map_or(&[][..], Vec::as_slice);
    for (index, evening) in evenings.iter().enumerate() {
        match lenient::read(evening, |tree| Evening::deserialize(tree)) {
            Ok(evening) => imported.journal.push(evening),
            Err(fault) => imported.skip(&format!("entry {} of the journal", index + 1), fault),
        }
    }
}

/// `first` is where the first `[[header]]` starts. Whatever stands above it is a title.
pub(super) fn content_file(
    text: &str,
    first: usize,
    imported: &mut Imported<'_>,
) -> Result<(), ImportError> {
    let lines_above = text[..first].matches('\n').count();
    let text = &text[first..];
    let straight = straightened(text).filter(|_| DeTable::parse(text).is_err());
    let text = straight.as_deref().unwrap_or(text);
    let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line = |at: usize| lines_above + 1 + breaks.partition_point(|end| *end < at);
    let file = DeTable::parse(text).map_err(|error| ImportError::Malformed {
        line: line(error.span().map_or(0, |span| span.start)),
        message: format!("the content file is broken or truncated: {}", error.message()),
    })?;
    let (mut places, mut records) = (Vec::new(), Vec::new());
    for (kind, entries) in file.into_inner() {
        let DeValue::Array(entries) = entries.into_inner() else {
            imported.skip(
                kind.get_ref(),
                format!("each entry needs a header in double brackets, as in [[{kind}]]"),
            );
            continue;
        };
        imported.count(entries.len())?;
        for fields in entries {
            places.push(format!("line {}", line(fields.span().start)));
            let fields = Value::deserialize(ValueDeserializer::from(fields)).unwrap_or_default();
            records.push(json!({ "entry": { kind.get_ref().as_ref(): fields } }));
        }
    }
    let renewal = Renewal::of_content(&records, imported.shelves());
    for (record, place) in records.iter().zip(&places) {
        match lenient::read(&renewal.record(record)["entry"], Entry::from_tree) {
            Ok(entry) => drop(imported.add(entry)),
            Err(fault) => imported.skip(&subject(record, place), fault),
        }
    }
    Ok(())
}

/// A record's place, after its name if it has one under the keys that give its kind.
fn subject(record: &Value, place: &str) -> String {
    let levels = std::iter::successors(Some(Json(record)), |it| Some(it.fields().next()?.1));
    let name = levels.map(Json::text).find(|name| !name.is_empty());
    name.map_or_else(|| place.to_owned(), |name| format!("{name:.80} ({place})"))
}
