//! A character's race, classes and background. One that the library lacks gets an entry only for
//! what is the same for everyone.

use rollwright_rules::content::{
    Background, Class, ClassCasting, Effect, Progression, Race, Subclass,
};
use rollwright_rules::words::{Edition, Id, Name, Size};
use rollwright_rules::{Character, ClassLevel, limits};

use super::{File, ability, known, numbered};
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{self, build};

/// The file's numbers for the 2024 Player's Handbook and the free rules.
const BOOKS: [u32; 2] = [145, 148];
/// By the file's numbers, which start at 2.
const SIZES: [Size; 5] = [Size::Tiny, Size::Tiny, Size::Small, Size::Medium, Size::Large];

/// That of its first class. A 2024 class of any book has a feature such as Core Bard Traits.
pub(in crate::import) fn edition(record: Json<'_>) -> Edition {
    let name = |it: Json<'_>| it.at("definition").text();
    let classes = record.at("classes").items();
    let is_revised =
        classes.min_by_key(|it| !it.at("isStartingClass").is_true()).is_some_and(|class| {
            let books = class.at("definition.sources").items().chain([class.at("definition")]);
            let core = format!("Core {} Traits", name(class));
            books.filter_map(|it| it.at("sourceId").whole()).any(|book| BOOKS.contains(&book))
                || class.at("classFeatures").items().any(|feature| name(feature) == core)
        });
    if is_revised { Edition::Of2024 } else { Edition::Of2014 }
}

pub(super) fn race(file: &File<'_>, imported: &mut Imported<'_>) -> Name {
    let record = file.record.at("race");
    let name = pattern::name(&record.at("fullName").or(record.at("baseName")).text());
    if Id::new(&name).is_empty() || imported.shelves().get::<Race>(&Id::new(&name)).is_some() {
        return name;
    }
    // A variant that has lost a trait of its base race is not a subrace of it.
    let traits: Vec<_> = file.parts.iter().filter(|it| it.source == "race").collect();
    let is_kept = |feature: &Effect| {
        let is_passive = feature.choices.is_empty()
            && feature.innate.is_empty()
            && feature.spells.is_empty()
            && feature.actions.is_empty();
        is_passive || traits.iter().any(|it| Id::new(&it.name).is_of(&feature.name))
    };
    let parent = Id::new(&record.at("baseRaceName").or(record.at("baseName")).text());
    let parent = imported.shelves().get::<Race>(&parent).filter(|base| {
        base.parent.is_none() && (traits.is_empty() || base.features.iter().all(|it| is_kept(it)))
    });
    let parent = parent.map(|it| Id::new(&it.name));
    let picked =
        file.grants.iter().find(|it| it.kind == "size").and_then(|it| pattern::word(&it.what));
    let size = record.at("size").word().or(numbered(&SIZES, record.at("sizeId"))).or(picked);
    let message = "the library lacks this race, so it gets an entry with its size and speed";
    imported.repair(&name, message);
    let speed = record.at("weightSpeeds.normal.walk").whole();
    imported.add(build!(Race { name: name.clone(), parent, size, speed }));
    name
}

/// How a class or a subclass of the file casts. A subclass's table is stored with its class.
fn casting(of: Json<'_>, class: Json<'_>, usual: Progression) -> Option<ClassCasting> {
    let casts = of.at("canCastSpells").0.as_bool() != Some(false);
    let ability = ability(of.at("spellCastingAbilityId")).filter(|_| casts)?;
    let rules = of.at("spellRules").or(class.at("spellRules"));
    let rounds_up = rules.at("multiClassSpellSlotRounding").whole() == Some(2);
    let progression = match rules.at("multiClassSpellSlotDivisor").whole() {
        Some(2) if rounds_up => Progression::HalfUp,
        Some(2) => Progression::Half,
        Some(3) => Progression::Third,
        _ => usual,
    };
    Some(build!(ClassCasting { ability, progression }))
}

pub(super) fn class_level(record: Json<'_>, imported: &mut Imported<'_>) -> ClassLevel {
    let (class, subclass) = (record.at("definition"), record.at("subclassDefinition"));
    let mut taken =
        ClassLevel::new(class.text(), record.at("level").within(1, limits::LEVEL).unwrap_or(1));
    if !taken.class.is_empty() && !imported.has_class(&taken.class) {
        let name = pattern::name(&class.text());
        let message =
            "the library lacks this class, so it gets an entry with its hit die and spell slots";
        imported.repair(&name, message);
        let hit_die = class.at("hitDice").within(2, 100).unwrap_or(8);
        let casting = casting(class, class, Progression::Full);
        taken.class = imported.add(build!(Class { name, hit_die, casting }));
    }
    let id = Id::new(&subclass.text());
    let known = known::<Subclass>(imported.shelves(), &id).map(|it| Id::new(&it.name));
    let has_casting = taken.casting(imported.shelves()).is_some();
    let casting = casting(subclass, class, Progression::Third).filter(|_| !has_casting);
    if known.is_none() && casting.is_some() && !id.is_empty() {
        let name = pattern::name(&subclass.text());
        imported.repair(
            &name,
            "the library lacks this subclass, so it gets an entry with its spell slots",
        );
        taken.subclass =
            Some(imported.add(build!(Subclass { name, class: taken.class.clone(), casting })));
    } else {
        taken.subclass = known.or(Some(id)).filter(|id| !id.is_empty());
        if casting.is_some() && taken.casting(imported.shelves()).is_none() {
            let message =
                "your own subclass of this name has no `casting`, so it gives no spell slots";
            imported.repair(&subclass.text(), message);
        }
    }
    taken
}

/// A 2014 sheet keeps its background among its notes.
pub(super) fn background(file: &File<'_>, sheet: &mut Character, imported: &mut Imported<'_>) {
    let background = file.record.at("background");
    let name =
        pattern::name(&background.at("definition").or(background.at("customBackground")).text());
    if imported.edition() == Edition::Of2014 {
        return File::note(sheet, "Background", [name.to_string()]);
    }
    if !name.is_empty() && imported.shelves().get::<Background>(&Id::new(&name)).is_none() {
        let message = format!(
            "the library lacks the background {name}, so it is kept by name, with its skills and its feat"
        );
        imported.repair(&file.name, message);
    }
    sheet.background = name;
}
