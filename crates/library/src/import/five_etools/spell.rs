//! A spell's fields, as the lines that a book would print.

use super::copy::Resolved;
use super::entries::text;
use crate::import::fields::join;
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern;
use crate::import::spell::SpellText;

pub(super) fn read(whole: &Resolved<'_>, imported: &mut Imported<'_>) {
    let record = whole.record();
    let name = text(record.at("name"));
    let Some(level) = record.at("level").whole().filter(|_| record.has("entries")) else {
        return imported.skip(&name, "the spell has no level or no text of its own");
    };
    let first = |key| record.at(key).items().next().unwrap_or(Json::MISSING);
    let (time, duration) = (first("time"), first("duration"));
    let asides = [
        ("Other casting times", join(record.at("time").items().skip(1).map(cost), ", ")),
        ("Other durations", join(record.at("duration").items().skip(1).map(length), ", ")),
        ("Changes to its base", whole.unapplied.join("; ")),
    ];
    let mut lines = vec![text(record.at("entries"))];
    for (what, said) in asides.into_iter().filter(|(_, said)| !said.is_empty()) {
        imported
            .repair(&name, format!("\"{what}\" is not applied, and is kept in its description"));
        lines.push(format!("{what}: {said}."));
    }
    lines.push(text(record.at("entriesHigherLevel")));
    let lists = ["classes.fromClassList", "classes.fromClassListVariant"];
    SpellText {
        name,
        level,
        school: school(&record.at("school").text()).to_owned(),
        classes: lists.into_iter().flat_map(|it| record.at(it).items()).map(Json::text).collect(),
        time: join([cost(time), text(time.at("condition"))], ", "),
        range: range(record.at("range")),
        components: components(record.at("components")),
        duration: length(duration),
        concentration: duration.at("concentration").is_true(),
        ritual: record.at("meta.ritual").is_true(),
        description: join(lines, "\n"),
    }
    .add(imported);
}

fn school(code: &str) -> &str {
    match code {
        "A" => "abjuration",
        "C" => "conjuration",
        "D" => "divination",
        "E" => "enchantment",
        "I" => "illusion",
        "N" => "necromancy",
        "T" => "transmutation",
        "V" => "evocation",
        other => other,
    }
}

fn cost(time: Json<'_>) -> String {
    let unit = time.at("unit").lower().replace("bonus", "bonus action");
    format!("{} {unit}", time.at("number").whole().unwrap_or(1))
}

fn length(duration: Json<'_>) -> String {
    let (unit, amount) = (duration.at("duration.type").lower(), duration.at("duration.amount"));
    let amount = amount.within(1, 100_000).unwrap_or(1);
    match (duration.at("type").lower().as_str(), unit.as_str()) {
        ("instant", _) => "Instantaneous".to_owned(),
        ("timed", "turn") => format!("{amount} round"),
        ("timed", "week") => format!("{} day", 7 * amount),
        ("timed", "year") => format!("{} day", 365 * amount),
        ("timed", _) => format!("{amount} {unit}"),
        ("permanent", _) => "Until dispelled".to_owned(),
        _ => "Special".to_owned(),
    }
}

fn range(range: Json<'_>) -> String {
    let (shape, unit) = (range.at("type").lower(), range.at("distance.type").lower());
    match (shape.as_str(), range.at("distance.amount").text()) {
        ("special", _) => "Special".to_owned(),
        (_, amount) if amount.is_empty() => pattern::name(&unit).to_string(),
        ("point", amount) => format!("{amount} {unit}"),
        (_, amount) => {
            format!(
                "Self ({amount}-{} {shape})",
                unit.replace("feet", "foot").trim_end_matches('s')
            )
        }
    }
}

fn components(of: Json<'_>) -> String {
    let material = text(of.at("m.text").or(of.at("m")));
    let letter = |key: &str| if of.at(key).is_true() { key.to_uppercase() } else { String::new() };
    let material = if material.is_empty() { letter("m") } else { format!("M ({material})") };
    join([letter("v"), letter("s"), material], ", ")
}
