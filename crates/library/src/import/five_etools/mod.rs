//! Creatures and spells in the JSON of 5etools: a homebrew file, a list, or a lone record.

mod copy;
mod creature;
mod entries;
mod header;
mod spell;

use super::based::Bases;
use super::error::ImportError;
use super::fields;
use super::imported::Imported;
use super::json::Json;

/// The lists that are read, or that hold no rules.
const KNOWN: [&str; 5] = ["monster", "spell", "legendaryGroup", "monsterFluff", "spellFluff"];

fn is_creature(record: Json<'_>) -> bool {
    let has_header = record.at("ac").0.is_array() || record.at("hp").0.is_object();
    (has_header && record.has("str")) || record.has("_copy.name")
}

fn is_spell(record: Json<'_>) -> bool {
    record.at("entries").0.is_array() && record.has("level") && record.has("school")
}

pub(super) fn is_file(file: Json<'_>) -> bool {
    ["monster", "spell", "_meta.sources"].into_iter().any(|key| file.at(key).0.is_array())
        || file.items().chain([file]).take(100).any(|it| is_creature(it) || is_spell(it))
}

pub(super) fn read(file: Json<'_>, imported: &mut Imported<'_>) -> Result<(), ImportError> {
    let is_lone = is_creature(file) || is_spell(file);
    let loose = file.items().chain(is_lone.then_some(file));
    let (mut spells, mut creatures): (Vec<_>, Vec<_>) = loose.partition(|it| is_spell(*it));
    spells.extend(file.at("spell").items());
    creatures.extend(file.at("monster").items());
    imported.count(spells.len() + creatures.len())?;

    // Spells come first, since the creatures may cast them.
    let mut bases = Bases::of(spells.iter().copied());
    for record in &spells {
        spell::read(&copy::resolve(*record, &mut bases)?, imported);
    }
    let mut bases = Bases::of(creatures.iter().copied());
    let mut lairs = Bases::of(file.at("legendaryGroup").items().collect::<Vec<_>>().into_iter());
    for record in &creatures {
        let whole = copy::resolve(*record, &mut bases)?;
        let lair = lairs.get(&whole.record().at("legendaryGroup").text())?;
        creature::read(&whole, lair, imported);
    }
    let others = file.fields().filter(|(key, list)| {
        !is_lone && list.0.is_array() && !KNOWN.iter().any(|it| it.eq_ignore_ascii_case(key))
    });
    let others = others.map(|(key, list)| (key.to_owned(), list.items().count()));
    fields::skip_others(others.filter(|(_, count)| *count > 0).collect(), imported);
    Ok(())
}
