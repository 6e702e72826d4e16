//! Campaign Builder's campaigns and libraries. It leaves defaults out and stores some numbers that
//! Rollwright derives, and files edited by hand can hold anything.

mod character;
mod chips;
mod creature;
mod damage;
mod items;
mod lists;
mod spells;
mod state;

use std::collections::BTreeMap;
use std::sync::Arc;

use rollwright_rules::content::{Band, Content, Creature, Effect, Encounter, Group, Kind};
use rollwright_rules::words::{Edition, Id, Name, Side};
use rollwright_rules::{Budget, CombatantId, Fight, Place, Scene, Sheet, limits};

use self::lists::named;
use super::error::ImportError;
use super::format::Format;
use super::imported::{Imported, add_to_encounter};
use super::json::Json;
use super::pattern::{self, build, clip};

/// The newest version of a campaign that is read.
const VERSION: u32 = 7;
const LIBRARY: [&str; 4] = ["spells", "equipment", "feats", "creatures"];
/// Before version 6, foes were `encounters` and everyone else `npcs`.
const CREATURES: [&str; 3] = ["creatures", "encounters", "npcs"];

fn is_campaign(file: Json<'_>) -> bool {
    ["characters", "nodes", "encounters", "npcs"].iter().any(|key| file.at(key).0.is_array())
        || (file.has("version")
            && ["creatures", "bestiary"].iter().any(|key| file.at(key).0.is_array()))
}

pub(super) fn is_file(file: Json<'_>) -> bool {
    is_campaign(file) || LIBRARY.iter().any(|key| file.at(key).0.is_array())
}

pub(super) fn read(file: Json<'_>, imported: &mut Imported<'_>) -> Result<(), ImportError> {
    if let Some(found) = file.at("version").whole::<u64>().filter(|found| *found > VERSION.into()) {
        return Err(ImportError::Newer { format: Format::CampaignBuilder, found, newest: VERSION });
    }
    imported.read_as(Edition::Of2014);
    let lists = [file, file.at("library")].into_iter().flat_map(|part| part.fields());
    let is_read = |key: &str| {
        LIBRARY
            .iter()
            .chain(&CREATURES)
            .chain(&["characters", "bestiary"])
            .any(|it| it.eq_ignore_ascii_case(key))
    };
    imported
        .count(lists.filter(|(key, _)| is_read(key)).map(|(_, list)| list.items().count()).sum())?;
    if is_campaign(file) {
        library(file.at("library"), imported);
        campaign(file, imported);
    } else {
        library(file, imported);
    }
    Ok(())
}

fn library(file: Json<'_>, imported: &mut Imported<'_>) {
    for (name, record) in named(file, "equipment", imported) {
        let item = items::read(name, record, imported);
        imported.add(item);
    }
    let listed = file.at("creatures").items().map(|it| Id::new(&it.text())).collect();
    for (name, record) in named(file, "spells", imported) {
        let spell = spells::read(name, record, &listed, imported);
        imported.add(spell);
    }
    for (name, record) in named(file, "feats", imported) {
        if imported.shelves().get::<Effect>(&Id::new(&name)).is_none() {
            if record.at("effects").items().next().is_some() {
                imported.repair(
                    &name,
                    "the feat is kept as text; what it gave a character is on that sheet",
                );
            }
            imported.add(build!(Effect {
                name,
                group: Group::Feat,
                summary: clip(&record.at("description").text())
            }));
        }
    }
    for key in ["creatures", "bestiary", "npcs"] {
        add_creatures(file, key, imported);
    }
}

fn add_creatures(file: Json<'_>, key: &str, imported: &mut Imported<'_>) {
    for (name, record) in named(file, key, imported) {
        let creature = creature::read(name, record, imported);
        imported.add(creature);
    }
}

fn campaign(file: Json<'_>, imported: &mut Imported<'_>) {
    add_creatures(file, "bestiary", imported);
    // The record of each combatant, in the order of their ids.
    let mut seated = Vec::new();
    for (name, record) in named(file, "characters", imported) {
        if imported.has_seat_for(&name) {
            let character = character::read(name, record, imported);
            imported.combatants.push(character);
            seated.push(record);
        }
    }
    let order: Vec<_> = file.at("combat.order").items().take(limits::COMBATANTS).collect();
    let fighting: Vec<_> = order.iter().map(|place| place.at("id").lower()).collect();
    let mut tiles: BTreeMap<(String, String), Encounter> = BTreeMap::new();
    for key in CREATURES {
        for (name, record) in named(file, key, imported) {
            let block = creature::read(name.clone(), record, imported);
            let side = if record.at("disposition").lower() == "friendly" {
                Side::Party
            } else {
                Side::Foes
            };
            let place = record.at("location");
            if place.0.is_object() && !fighting.contains(&record.at("id").lower()) {
                let tile = tiles
                    .entry((place.at("nodeId").text(), place.at("tileId").text()))
                    .or_default();
                save_for_later(block, side, record, tile, imported);
            } else if imported.has_seat_for(&name) {
                let mut combatant = imported.combatant(name, Sheet::Creature(Arc::new(block)));
                combatant.side = side;
                imported.combatants.push(combatant);
                seated.push(record);
            }
        }
    }
    let maps: BTreeMap<_, _> =
        file.at("nodes").items().map(|node| (node.at("id").text(), node.text())).collect();
    for ((node, tile), mut encounter) in
        tiles.into_iter().filter(|(_, it)| !it.creatures.is_empty())
    {
        let first = &encounter.creatures[0];
        let first = first
            .name
            .clone()
            .or_else(|| Some(imported.entry(Kind::Creature, &first.creature)?.name().clone()));
        encounter.name = pattern::name(&format!(
            "{:.45} ({:.25} {tile})",
            first.unwrap_or_default(),
            maps.get(&node).filter(|map| !map.is_empty()).unwrap_or(&node)
        ));
        imported.add(encounter);
    }

    let ids: BTreeMap<String, CombatantId> = seated
        .iter()
        .zip(&imported.combatants)
        .map(|(record, it)| (record.at("id").lower(), it.id))
        .collect();
    state::read(&seated, &ids, imported);
    number_namesakes(imported);
    let fight = fight(file.at("combat"), &order, &ids, imported);
    // A day has six watches of four hours, and the first day is day 1.
    let part = |key, least: u32| {
        u64::from(file.at("clock").at(key).within(least, 100_000).unwrap_or(least) - least)
    };
    imported.scene = Some(build!(Scene {
        edition: imported.campaign(),
        fight,
        clock: part("day", 1) * 14_400 + part("watch", 0) * 2_400 + part("minutes", 0) * 10
    }));
    for (key, what) in [
        ("nodes", "maps"),
        ("quests", "quests"),
        ("handouts", "handouts"),
        ("travelog", "log lines"),
    ] {
        let count = file.at(key).items().count();
        if count > 0 {
            imported.skip(what, format!("{what} are not imported, and the file has {count}"));
        }
    }
}

/// A creature that waits on a map joins the saved encounter of its tile.
fn save_for_later(
    mut block: Creature,
    side: Side,
    record: Json<'_>,
    tile: &mut Encounter,
    imported: &mut Imported<'_>,
) {
    let name = block.name.clone();
    match record.at("currentHP").whole::<i32>() {
        Some(..=0) => return imported.skip(&name, "it is defeated, and in no running fight"),
        Some(hp) if hp < block.hp => imported
            .repair(&name, format!("it had {hp} hit points, and is unhurt in its saved encounter")),
        _ => {}
    }
    // A placed creature has lost the speeds of its bestiary entry.
    if let Some(listed) = imported.entry(Kind::Creature, &Id::new(&name)).and_then(Creature::of)
        && !record.at("stats").or(record.at("statBlock")).has("Speed")
    {
        (block.speed, block.speeds) = (listed.speed, listed.speeds.clone());
    }
    let mut band = Band::new(imported.add(block), 1);
    band.name = (!band.creature.is_of(&name)).then_some(name);
    band.side = side;
    add_to_encounter(tile, band);
}

/// Four creatures called Goblin become Goblin 1 to Goblin 4.
fn number_namesakes(imported: &mut Imported<'_>) {
    let names: Vec<Id> = imported.combatants.iter().map(|it| Id::new(&it.name)).collect();
    let mut next: BTreeMap<&Id, usize> = BTreeMap::new();
    for (combatant, name) in imported.combatants.iter_mut().zip(&names) {
        if names.iter().filter(|other| *other == name).count() > 1 {
            let number = next.entry(name).or_default();
            let numbered = |number| Name::from(format!("{} {number}", combatant.name));
            *number = (*number + 1..)
                .find(|number| !names.contains(&Id::new(&numbered(*number))))
                .unwrap_or_default();
            combatant.name = numbered(*number);
        }
    }
}

fn fight(
    combat: Json<'_>,
    order: &[Json<'_>],
    ids: &BTreeMap<String, CombatantId>,
    imported: &mut Imported<'_>,
) -> Option<Fight> {
    let mut fight = build!(Fight { round: combat.at("round").within(1, 1_000_000).unwrap_or(1) });
    let active: usize = combat.at("index").whole().unwrap_or(0);
    for (index, place) in order.iter().enumerate() {
        let who = ids.get(&place.at("id").lower()).filter(|who| fight.initiative(**who).is_none());
        let Some(combatant) =
            who.and_then(|who| imported.combatants.iter_mut().find(|it| it.id == *who))
        else {
            imported.skip(
                &format!("place {} in the turn order", index + 1),
                "it names nobody who is not already in the order",
            );
            continue;
        };
        let used = place.at("used");
        let swings_left = used.at("attacksLeft").whole::<u8>().is_some_and(|left| left > 0);
        combatant.budget = build!(Budget {
            // An Attack action with swings left is given back whole.
            actions: (used.at("action").is_true() && !swings_left).into(),
            bonus_action: used.at("bonus").is_true(),
            reaction: used.at("reaction").is_true(),
            attacked: used.at("attacked").is_true(),
            once: used.at("sneak").is_true().then(|| Id::new("sneak-attack")).into_iter().collect(),
            has_acted: fight.round > 1 || index <= active,
        });
        fight.turn += usize::from(index < active);
        fight.order.push(Place::new(
            combatant.id,
            place.at("initiative").within(-1000, 1000).unwrap_or(0),
        ));
        if swings_left && index == active {
            let name = combatant.name.clone();
            imported
                .repair(&name, "it was between two attacks, and has its whole Attack action back");
        }
    }
    (!fight.order.is_empty()).then_some(fight)
}
