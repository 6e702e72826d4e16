//! A character of D&D Beyond. The file stores no final score, AC or hit point maximum: each is
//! derived from its modifiers and its gear.
//!
//! Its modifiers, actions and spells each belong to a part, such as a feat. The library's rules
//! play the parts that it has, and every other part becomes a feature of the sheet's own.

mod actions;
mod gear;
mod grant;
mod item;
mod magic;
mod modifiers;
mod origin;
mod own;
mod parts;
mod picks;
mod proficiencies;
mod scores;
mod state;
mod text;
mod typed;

use std::sync::Arc;

use rollwright_rules::content::{Content, Shelves};
use rollwright_rules::words::{Ability, Id, Name, Word};
use rollwright_rules::{Character, Combatant, Inventory, Sheet, limits};

use self::grant::Grant;
pub(super) use self::origin::edition;
use self::parts::Part;
use super::imported::Imported;
use super::json::Json;
use super::pattern::{self, build};

/// A character's file, with its lists read once.
struct File<'a> {
    record: Json<'a>,
    name: Name,
    /// The first class first.
    classes: Vec<Json<'a>>,
    parts: Vec<Part<'a>>,
    /// Those that hold at its level. An item's are read with the item.
    grants: Vec<Grant<'a>>,
}

/// The character in any of the envelopes that it is saved in.
pub(super) fn character(file: Json<'_>) -> Option<Json<'_>> {
    let is_character = |it: &Json<'_>| {
        it.at("stats").0.is_array() && (it.has("baseHitPoints") || it.has("modifiers"))
    };
    [file, file.at("character"), file.at("data"), file.at("data.character")]
        .into_iter()
        .find(is_character)
}

/// The member of a list that the file numbers from 1.
fn numbered<T: Copy>(list: &[T], id: Json<'_>) -> Option<T> {
    list.get(id.whole::<usize>()?.checked_sub(1)?).copied()
}

fn ability(id: Json<'_>) -> Option<Ability> {
    numbered(Ability::ALL, id)
}

/// The library's entry of a name, unless the table has kept no more than that name.
fn known<'a, T: Content>(shelves: Shelves<'a>, id: &Id) -> Option<&'a Arc<T>> {
    shelves
        .entry(T::KIND, id)
        .filter(|it| !it.is_only_named() || !shelves.is_homebrew(T::KIND, &it.id()))
        .and_then(T::of)
}

/// The members of each list under a key such as `actions`, with the list's name.
fn by_source<'a>(
    record: Json<'a>,
    key: &str,
) -> impl Iterator<Item = (String, Json<'a>)> + use<'a> {
    let lists = record.at(key).fields();
    lists
        .flat_map(|(from, list)| list.items().map(move |it| (from.to_lowercase(), it)))
        .take(limits::LIST)
}

pub(super) fn read(envelope: Json<'_>, imported: &mut Imported<'_>) {
    let Some(record) = character(envelope) else { return };
    let name = Some(pattern::name(&record.text()))
        .filter(|name| !Id::new(name).is_empty())
        .unwrap_or("Adventurer".into());
    if !imported.has_seat_for(&name) {
        return;
    }
    let mut classes: Vec<_> = record.at("classes").items().take(limits::LEVEL.into()).collect();
    classes.sort_by_key(|class| !class.at("isStartingClass").is_true());
    let parts = parts::all(record, &classes);
    let mut file = File { record, name, classes, parts, grants: Vec::new() };
    file.grants = grant::of_character(&file);

    let mut sheet = build!(Character {
        edition: imported.edition().as_stored(),
        race: origin::race(&file, imported),
        classes: file.classes.iter().map(|class| origin::class_level(*class, imported)).collect(),
        scores: scores::read(&file, imported),
        xp: record.at("currentXp").within(0, u32::MAX).unwrap_or(0),
    });
    origin::background(&file, &mut sheet, imported);
    proficiencies::read(&file, &mut sheet, imported);
    picks::read(&mut file, &mut sheet, imported);
    let inventory = gear::inventory(&file, imported);
    file.keep(&mut sheet, "Of items that it does not carry", gear::strays(&file), imported);

    // What the library gives by itself decides what is left for the sheet's own features.
    let bare = file.compile(&sheet, &inventory, imported);
    parts::judge(&mut file, &bare, imported.shelves());
    let granted = magic::spells(&file, &bare, &mut sheet, imported);
    let bare = file.compile(&sheet, &inventory, imported);
    imported.note_lacking(&file.name, &sheet);
    own::features(&file, &granted, &bare, &mut sheet, imported);
    typed::feature(&file, &bare, &mut sheet, imported);

    state::hit_points(&file, &mut sheet, imported);
    typed::overrides(&file, &inventory, &mut sheet, imported);

    let mut combatant = file.compile(&sheet, &inventory, imported);
    state::read(&file, &mut combatant, imported);
    magic::compare_slots(&file, &combatant, imported);
    imported.combatants.push(combatant);
}

impl File<'_> {
    fn compile(&self, sheet: &Character, gear: &Inventory, imported: &Imported<'_>) -> Combatant {
        let sheet = Sheet::Character(Arc::new(sheet.clone()));
        let mut combatant = imported.combatant(self.name.clone(), sheet);
        combatant.inventory = gear.clone();
        combatant.derive(imported.shelves());
        combatant
    }

    /// Adds a line to the sheet's notes, if it has anything to say.
    fn note(sheet: &mut Character, label: &str, items: impl IntoIterator<Item = String>) {
        let mut said: Vec<String> = Vec::new();
        for item in items.into_iter().take(100) {
            said.extend((!item.is_empty() && !said.contains(&item)).then_some(item));
        }
        if !said.is_empty() {
            sheet.notes = pattern::clip(&format!("{}\n{label}: {}", sheet.notes, said.join(", ")));
        }
    }

    /// As [`note`](Self::note), for rules that the table does not apply. The report names them.
    fn keep(
        &self,
        sheet: &mut Character,
        label: &str,
        items: Vec<String>,
        imported: &mut Imported<'_>,
    ) {
        if !items.is_empty() {
            let message =
                format!("not applied, and kept in its notes: {label} ({:.500})", items.join(", "));
            imported.repair(&self.name, message);
            Self::note(sheet, label, items);
        }
    }
}
