//! 5etools JSON, Fantasy Statblocks and Fight Club 5.

use rollwright_library::import::Format;
use serde_json::json;

use crate::game::{assert_reads_back, play_every_action, table_with};
use crate::{FIGHT_CLUB, FIVE_ETOOLS, STATBLOCKS, assert_has, assert_reports, entry, named, read};

#[test]
fn a_5etools_creature_has_its_header_and_its_tags_read() {
    let import = read(FIVE_ETOOLS);
    let warden = entry(&import, "Sedge Warden");
    assert_eq!(import.format, Format::FiveEtools);
    assert_has(
        &warden,
        json!({
            "size": "large", "type": "fey", "kin": ["warden"], "alignment": "any evil alignment",
            "ac": 15, "ac-from": "hide armor", "hp": 68, "speed": 35, "speeds": { "hover": 20, "swim": 35 },
            "scores": [18, 12, 16, 10, 15, 13], "saves": { "con": 6 }, "skills": { "animal-handling": 5 },
            "resist": ["cold"], "immune": ["poison"], "immune-to": ["poisoned"], "initiative": 4,
            "multiattack": ["2 flail"], "legendary": 2, "lair": { "xp": 2300 },
        }),
    );
    assert_eq!(warden["defenses"][0]["resist"], json!(["bludgeoning", "slashing"]));
    let action = |name| named(&warden["actions"], name);
    assert_has(&action("Flail")["steps"][0]["attack"], json!({ "bonus": 7, "reach": 10 }));
    assert_eq!(action("Marsh Gas")["recovers"], "recharge 5");
    assert_has(&action("Marsh Gas")["steps"][0]["save"], json!({ "ability": "con", "dc": "14" }));
    assert_eq!(action("Lair Action 2")["cost"], "lair");
    let casting = json!({ "dc": 13, "slots": [4, 2], "spells": ["guidance", "reed-rattle"] });
    assert_has(&warden["casting"][0], casting);
    assert_has(&warden["casting"][0]["innate"][0], json!({ "spell": "fog-cloud", "uses": 2 }));
}

#[test]
fn the_2024_tags_of_5etools_are_read() {
    let knight = entry(&read(FIVE_ETOOLS), "Eel Knight");
    assert_has(
        &knight["actions"][0]["steps"][0]["attack"],
        json!({ "bonus": 5, "damage": "1d8+3 piercing" }),
    );
    assert_eq!(knight["actions"][1]["recovers"], "recharge 6");
    let save = json!({ "ability": "dex", "dc": "11", "damage": "2d6 lightning", "half": true });
    assert_has(&knight["actions"][1]["steps"][0]["save"], save);
}

#[test]
fn a_5etools_spell_grows_with_its_slot() {
    let spell = entry(&read(FIVE_ETOOLS), "Reed Rattle");
    let wanted = json!({ "level": 1, "classes": ["druid"], "time": "bonus action", "range": "30 feet", "ritual": true });
    assert_has(&spell, wanted);
    let damage = spell["steps"][0]["save"]["damage"].to_string();
    assert!(damage.contains("2d6") && damage.contains("1d6 * upcast"), "{damage}");
}

#[test]
fn a_copy_has_its_changes_and_names_those_that_were_not_made() {
    let import = read(FIVE_ETOOLS);
    let old = entry(&import, "Old Sedge Warden");
    assert_has(&old, json!({ "hp": 90, "ac": 15 }));
    assert_eq!(
        named(&old["actions"], "Flail")["steps"][0]["attack"]["damage"],
        "3d8+4 bludgeoning"
    );
    assert!(!old["actions"].to_string().contains("Marsh Gas"));
    assert!(old["description"].to_string().contains("addSkills"));
    assert_reports(&import, "Old Sedge Warden: \"Changes to its base\" is not applied");
}

#[test]
fn a_creature_can_be_based_on_one_of_the_library() {
    let mods = json!({ "action": { "mode": "removeArr", "names": "Shortbow" } });
    let copy = json!({ "name": "Snag", "hp": { "average": 20 }, "str": 14, "_copy": { "name": "Goblin", "_mod": mods } });
    let yaml =
        "```statblock\nmonster: Goblin\nname: Snag\nhp: 20\nstats: [14]\nactions-: [Shortbow]\n```";
    for file in [&copy.to_string(), yaml] {
        let snag = entry(&read(file), "Snag");
        assert_has(
            &snag,
            json!({ "hp": 20, "ac": 15, "size": "small", "scores": [14, 14, 10, 10, 8, 8] }),
        );
        assert_eq!(snag["actions"].as_array().map(Vec::len), Some(1));
    }
}

#[test]
fn each_fence_of_a_note_is_a_creature() {
    let import = read(STATBLOCKS);
    let otter = entry(&import, "Weir Otter");
    assert_has(
        &otter,
        json!({
            "ac": 13, "ac-from": "wet fur", "hp": 18, "hit-dice": "4d6+4", "speeds": { "swim": 40 }, "cr": "1/2",
            "saves": { "dex": 5 }, "skills": { "stealth": 7 }, "resist": ["cold"], "immune-to": ["prone"],
        }),
    );
    assert_eq!(named(&otter["actions"], "Nip")["steps"][0]["attack"]["damage"], "1d4+3 piercing");
    assert_eq!(named(&otter["actions"], "Splash")["steps"][0]["save"]["dc"], "11");
    assert_has(&otter["casting"][0]["innate"][0], json!({ "spell": "fog-cloud", "uses": 1 }));
    let queen = entry(&import, "Otter Queen");
    assert_eq!(
        json!([queen["hp"], queen["actions"][0]["name"], queen["actions"][1]["name"]]),
        json!([40, "Nip", "Tail"])
    );
}

#[test]
fn yaml_reads_alike_bare_fenced_and_as_front_matter() {
    let yaml = STATBLOCKS.split("```").nth(1).expect("a fence").trim_start_matches("statblock\n");
    let wanted = entry(&read(STATBLOCKS), "Weir Otter");
    for file in [
        yaml.to_owned(),
        format!("```yaml\n{yaml}```"),
        format!("---\nstatblock: true\n{yaml}---\n# Lore\nIt bites: often."),
    ] {
        let import = read(&file);
        assert_eq!(
            (import.format, entry(&import, "Weir Otter")),
            (Format::FantasyStatblocks, wanted.clone())
        );
    }
}

#[test]
fn one_broken_fence_does_not_lose_the_others() {
    let import = read(STATBLOCKS.replace("hp: 40", "hp: 40: or so"));
    assert_eq!(import.entries.len(), 1);
    assert_reports(&import, "line 38: the YAML is broken");
}

#[test]
fn a_compendium_brings_creatures_and_their_spells() {
    let import = read(FIGHT_CLUB);
    let deacon = entry(&import, "Peat Deacon");
    assert_has(
        &deacon,
        json!({
            "type": "undead", "kin": ["bog", "ancient"], "alignment": "lawful evil", "ac": 14, "hp": 45,
            "initiative": 2, "vulnerable": ["fire"], "legendary": 2,
            "casting": [{ "slots": [3], "spells": ["bless", "cold-kettle"] }],
        }),
    );
    let action = |name| named(&deacon["actions"], name);
    assert_eq!(action("Crook")["steps"][0]["attack"]["damage"], "1d8+2 bludgeoning");
    assert_eq!(
        json!([action("Sermon")["recovers"], action("Kick")["cost"]]),
        json!(["recharge 5", "bonus action"])
    );
    assert!(action("Kick").to_string().contains("+4 to hit and 1d4+2"));
    let kettle = entry(&import, "Cold Kettle");
    assert_has(&kettle, json!({ "level": 1, "classes": ["cleric"], "components": ["v", "m"] }));
    assert_eq!(kettle["steps"][0]["attack"]["damage"], "2d8 cold");
}

#[test]
fn a_field_that_is_not_applied_is_named_and_kept() {
    let cases = [
        (FIVE_ETOOLS, "Sedge Warden", "Variant: Winter Coat", "In snow"),
        (FIVE_ETOOLS, "Sedge Warden", "Choice of skills", "arcana +3"),
        (STATBLOCKS, "Weir Otter", "mood", "sulky"),
        (FIGHT_CLUB, "Peat Deacon", "omen", "Crows gather."),
    ];
    for (file, name, field, text) in cases {
        let import = read(file);
        assert_reports(&import, &format!("{name}: \"{field}\" is not applied"));
        assert!(entry(&import, name)["description"].to_string().contains(text), "{field}");
    }
    assert_reports(&read(FIVE_ETOOLS), "Skipped 1 of the kind \"deity\"");
    assert_reports(&read(FIGHT_CLUB), "Skipped 1 of the kind \"item\"");
}

#[test]
fn every_action_plays() {
    for file in [FIVE_ETOOLS, STATBLOCKS, FIGHT_CLUB] {
        let table = table_with(file);
        assert!(play_every_action(&table) >= 4);
        assert_reads_back(&table);
    }
}
