//! Open5e, 5e-database and Improved Initiative.

use rollwright_library::builtin;
use rollwright_rules::content::Spell;
use rollwright_rules::words::Id;
use serde_json::json;

use crate::game::{table_with, who};
use crate::{
    DATABASE, INITIATIVE, OPEN5E_V1, OPEN5E_V2, assert_has, assert_reports, entry, named, read,
};

#[test]
fn an_open5e_page_says_that_it_is_partial() {
    let import = read(OPEN5E_V1);
    let wanted = json!({
        "ac": 13, "hp": 19, "speed": 40, "speeds": { "burrow": 10 }, "cr": "1/2", "resist": ["fire"],
        "saves": { "con": 4 }, "skills": { "perception": 3, "stealth": 5 },
    });
    assert_has(&entry(&import, "Peat Hound"), wanted);
    assert_reports(&import, "partial, with 2 of 40 results");
    assert_reports(&import, "Skipped Blank: the stat block has no readable armor class");
}

#[test]
fn open5e_v2_is_read_from_its_prose_and_its_printed_speeds() {
    let moth = entry(&read(OPEN5E_V2), "Lamp Moth");
    let wanted = json!({ "cr": "1/4", "speeds": { "fly": 40 }, "immune": ["radiant"], "senses": "darkvision 30 ft." });
    assert_has(&moth, wanted);
    assert_eq!(moth["actions"][0]["steps"][0]["attack"]["damage"], "1d4+2 slashing");
    assert_eq!(moth["actions"][1]["recovers"], "recharge 6");
}

#[test]
fn the_2024_wording_plays() {
    let guard = entry(&read(DATABASE), "Kiln Guard");
    assert_has(&guard, json!({ "ac": 16, "saves": { "con": 4 }, "immune-to": ["charmed"] }));
    let fist = json!([{ "attack": { "bonus": 6, "damage": "2d6+4 bludgeoning" } }]);
    assert_eq!(named(&guard["actions"], "Fist")["steps"], fist);
    let vent =
        json!([{ "save": { "ability": "dex", "dc": "12", "damage": "3d6 fire", "half": true } }]);
    assert_has(
        named(&guard["actions"], "Vent"),
        json!({ "steps": vent, "recovers": "recharge 5" }),
    );
}

#[test]
fn a_description_joins_the_built_in_rules() {
    let mut wanted = json!(builtin().shelves().get::<Spell>(&Id::new("fireball")));
    wanted["description"] = json!("A bead of flame flies out and bursts.");
    assert_eq!(entry(&read(DATABASE), "Fireball"), wanted);
}

#[test]
fn a_new_spell_and_a_new_weapon_get_rules() {
    let import = read(DATABASE);
    let dart = entry(&import, "Cinder Dart");
    assert_has(&dart, json!({ "time": "bonus action", "classes": ["wizard"] }));
    assert_eq!(dart["steps"][0]["attack"]["damage"], "2d6 + 1d6 * upcast fire");
    let wanted =
        json!({ "category": "martial", "damage": "1d8 piercing", "properties": ["reach"] });
    assert_has(&entry(&import, "Kiln Hook")["weapon"], wanted);
}

#[test]
fn an_improved_initiative_export_gives_all_its_lists() {
    let import = read(INITIATIVE);
    assert_has(&entry(&import, "Weir Eel"), json!({ "hp": 9, "hit-dice": null }));
    let warden = entry(&import, "Lock Warden");
    assert_eq!(warden["resist"], json!(["cold"]));
    assert_eq!(warden["defenses"][0]["resist"], json!(["bludgeoning", "piercing", "slashing"]));
    assert_eq!(named(&warden["traits"], "Initiative")["modifiers"][0]["bonus"]["amount"], "3");
    assert_has(
        &entry(&import, "At the Weir")["creatures"][0],
        json!({ "creature": "weir-eel", "hidden": true }),
    );
    assert_reports(&import, "Skipped Creatures.torn: the JSON inside it is broken");
    let table = table_with(INITIATIVE);
    let odile = who(&table, "Odile");
    assert_eq!((odile.armor_class().total, odile.hp(), odile.max_hp()), (15, 11, 24));
}
