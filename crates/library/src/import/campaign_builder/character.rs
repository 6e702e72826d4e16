//! A character's sheet and gear.

use std::collections::BTreeMap;
use std::sync::Arc;

use rollwright_rules::content::{Class, Item, ItemType, Kind, Race, Training};
use rollwright_rules::words::{Ability, Category, Id, Name, Scores, Slot, Word};
use rollwright_rules::{Character, ClassLevel, Combatant, Inventory, Sheet, limits};

use super::items::{self, has_rules};
use super::lists::named;
use super::state;
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{self, build, clip, word};

pub(super) fn read(name: Name, record: Json<'_>, imported: &mut Imported<'_>) -> Combatant {
    let (trained, book) = (record.at("proficiencies"), record.at("spellbook"));
    let race = [record.at("race"), record.at("raceId")].map(|it| pattern::name(&it.text()));
    let known_race = race.iter().find_map(|race| imported.shelves().get::<Race>(&Id::new(race)));
    let mut sheet = build!(Character {
        race: known_race.map_or(&race[0], |race| &race.name).clone(),
        classes: classes(record),
        scores: scores(record.at("stats"), &name, imported),
        max_hp: state::resource(record, "hp")
            .at("max")
            .within(1, limits::AMOUNT)
            .map(|most| state::base_hp(most, record)),
        base_ac: record.at("baseAC").within(0, 1000).filter(|base| *base != 10),
        training: training(trained, imported),
        expertise: record.at("expertise").set().union(trained.at("expertise").set()),
        xp: record.at("xp").within(0, u32::MAX).unwrap_or(0),
        spells: spells(book, &["cantrips", "known", "prepared"], imported),
    });
    if sheet.classes.is_empty() {
        sheet.level = record.at("level").within(1, limits::LEVEL).unwrap_or(1);
    }
    let prepares = |taken: &ClassLevel| {
        imported
            .shelves()
            .get::<Class>(&taken.class)
            .and_then(|class| class.casting.as_ref())
            .is_some_and(|casting| !casting.prepared.is_empty())
    };
    if sheet.classes.iter().any(prepares) {
        let ready = spells(book, &["cantrips", "prepared"], imported);
        sheet.unprepared =
            sheet.spells.iter().filter(|spell| !ready.contains(spell)).cloned().collect();
    }
    for (spell, class) in book.at("sources").fields().take(limits::LIST) {
        let spell = imported.known_spell(&Id::new(spell)).filter(|id| sheet.spells.contains(id));
        let class = Some(Id::new(&class.text()))
            .filter(|class| sheet.classes.iter().any(|taken| taken.class == *class));
        sheet.spell_classes.extend(spell.zip(class));
    }
    let choices = record
        .at("asiChoices")
        .items()
        .chain(record.at("asiChoices").fields().map(|(_, choice)| choice));
    for choice in choices.take(limits::LEVEL.into()) {
        sheet.improvements += 2;
        sheet.features.extend(
            Some(Id::new(&choice.at("feat").or(choice.at("featId")).text()))
                .filter(|feat| !feat.is_empty()),
        );
    }
    let lines = [
        ("Background", record.at("background")),
        ("Languages", trained.at("languages")),
        ("Tools", trained.at("tools")),
        ("Notes", record.at("notes")),
    ];
    let lines = lines
        .map(|(label, value)| (label, value.joined(", ")))
        .into_iter()
        .filter(|(_, value)| !value.is_empty());
    sheet.notes =
        clip(&lines.map(|(label, value)| format!("{label}: {value}\n")).collect::<String>());
    imported.note_lacking(&name, &sheet);

    let inventory = inventory(&name, record, imported);
    let mut combatant = imported.combatant(name, Sheet::Character(Arc::new(sheet)));
    combatant.inventory = inventory;
    combatant
}

/// Older saves have one `class` and `subclass` beside the level.
fn classes(record: Json<'_>) -> Vec<ClassLevel> {
    let lone = Some(record).filter(|_| record.at("classes").items().next().is_none());
    let taken = |it: Json<'_>| {
        let mut taken = ClassLevel::new(
            it.at("classId").or(it.at("class")).text(),
            it.at("level").within(1, limits::LEVEL).unwrap_or(1),
        );
        taken.subclass =
            Some(Id::new(&it.at("subclass").text())).filter(|subclass| !subclass.is_empty());
        (!taken.class.is_empty()).then_some(taken)
    };
    record.at("classes").items().chain(lone).filter_map(taken).collect()
}

/// A missing score is 10.
pub(super) fn scores(stats: Json<'_>, name: &str, imported: &mut Imported<'_>) -> Scores {
    let mut scores = Scores::default();
    for &ability in Ability::ALL {
        let stored = stats.at(ability.short());
        scores[ability] = stored.within(1, limits::SCORE).unwrap_or(10);
        if stored.is_given() && stored.whole() != Some(scores[ability]) {
            imported.repair(
                name,
                format!("{} of {} reads as {}", ability.short(), stored.quoted(), scores[ability]),
            );
        }
    }
    scores
}

/// Older saves list categories and single weapons together.
pub(super) fn training(trained: Json<'_>, imported: &Imported<'_>) -> Training {
    let weapons = trained.at("weapons");
    let listed = || {
        weapons
            .items()
            .chain(weapons.at("categories").items())
            .chain(weapons.at("named").items())
            .take(limits::LIST)
    };
    let known = |it: Json<'_>| {
        imported
            .shelves()
            .get::<Item>(&Id::new(&it.text()))
            .map_or(Id::new(&it.text()), |item| Id::new(&item.name))
    };
    build!(Training {
        saves: trained.at("saves").set(),
        skills: trained.at("skills").set(),
        armor: trained.at("armor").set(),
        categories: listed().filter_map(Json::word::<Category>).collect(),
        weapons: listed().filter(|it| it.word::<Category>().is_none()).map(known).collect(),
    })
}

/// The spells in some lists of a spellbook, each once.
pub(super) fn spells(book: Json<'_>, lists: &[&str], imported: &mut Imported<'_>) -> Vec<Id> {
    let mut spells = Vec::new();
    for list in lists {
        for listed in book.at(list).items().take(limits::LIST / 4) {
            let spell = imported
                .spell(&listed.text().replace('-', " "), (*list == "cantrips").then_some(0));
            spells.extend(spell.filter(|spell| !spells.contains(spell)));
        }
    }
    spells
}

fn inventory(owner: &Name, record: Json<'_>, imported: &mut Imported<'_>) -> Inventory {
    let (mut inventory, mut by_key) = (Inventory::default(), BTreeMap::new());
    for (name, stack) in named(record, "inventory", imported).into_iter().take(limits::LIST) {
        let item = items::read(name, stack, imported);
        let name = shelve(item, owner, imported);
        inventory.add(&name, stack.at("quantity").within(0, u32::MAX).unwrap_or(1));
        by_key.insert(stack.at("id").lower(), Id::new(&name));
    }
    for (slot, held) in record.at("equipment").fields().filter(|(_, held)| held.is_given()) {
        let place = match slot.to_lowercase().as_str() {
            "armor" => Some(Slot::Chest),
            "weapon" | "mainhand" => Some(Slot::MainHand),
            "offhand" => Some(Slot::OffHand),
            "accessory" => Some(Slot::LeftRing),
            "accessory2" => Some(Slot::RightRing),
            other => word(other),
        };
        match place.zip(by_key.get(&held.lower()).filter(|item| inventory.count(item) > 0)) {
            Some((place, item)) => drop(inventory.equip(item, place)),
            None => imported.repair(
                owner,
                format!("{} cannot be in the slot {slot}, which is left empty", held.quoted()),
            ),
        }
    }
    inventory.equipped.sort();
    inventory
}

/// Gives a carried item its place in the library, and the name that it has there. A changed copy
/// of a known item gets its owner's name, so that nobody else's changes with it.
fn shelve(mut item: Item, owner: &Name, imported: &mut Imported<'_>) -> Name {
    let id = Id::new(&item.name);
    let Some(known) = imported.shelves().get::<Item>(&id).cloned() else {
        let name = item.name.clone();
        if has_rules(&item)
            || !item.description.is_empty()
            || !item.slots().is_empty()
            || item.kind == ItemType::Consumable
        {
            imported.add(item);
        }
        return name;
    };
    let rules = |it: &Item| {
        let weapon = it.weapon.as_ref().map(|it| {
            (
                it.kind,
                it.category,
                it.damage.clone(),
                it.two_handed.clone(),
                it.properties,
                it.reach(),
            )
        });
        (
            weapon,
            it.armor.as_ref().map(|it| (it.weight, it.base)),
            it.ac_bonus(),
            it.heals.clone(),
            it.effect.clone(),
        )
    };
    let is_copy = rules(&item) == rules(&known);
    if !has_rules(&item) || (is_copy && item.armor == known.armor) {
        return known.name.clone();
    }
    let is_taken = imported.shelves().is_homebrew(Kind::Item, &Id::new(&known.name))
        || imported.combatants.iter().any(|it| it.inventory.count(&id) > 0);
    if is_copy && !is_taken {
        // Armor in an older save has neither trait until the GM gives it one.
        imported.repair(
            &item.name,
            "its Stealth and Strength traits are the file's, in place of the built-in ones",
        );
        (item.name, item.aliases) = (known.name.clone(), known.aliases.clone());
    } else {
        item.weapon.iter_mut().for_each(|weapon| weapon.base = Some(Id::new(&known.name)));
        item.aliases = vec![item.name.clone()];
        item.name = format!("{:.50} ({:.35})", item.name.as_str(), owner.as_str()).into();
        imported.repair(
            &known.name,
            format!("{owner}'s differs from the library's, and is called {}", item.name),
        );
    }
    let id = imported.add(item);
    imported.entry(Kind::Item, &id).map(|entry| entry.name().clone()).unwrap_or_default()
}
