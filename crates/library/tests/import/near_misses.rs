//! A rule that is nearly a usual one is not played as the usual one.

use rollwright_rules::words::Ability;
use serde_json::{Value, json};

use crate::unsaid::{HIT, action, toad};
use crate::{BEYOND, assert_has, assert_reports, entry, named, read};

fn five_etools(mut fields: Value) -> String {
    let usual = json!({ "name": "Toad", "source": "Pond", "size": ["S"], "type": "beast", "ac": [11], "hp": { "average": 9 },
        "str": 8, "dex": 13, "con": 12, "int": 2, "wis": 10, "cha": 3, "cr": "1" });
    fields.as_object_mut().expect("fields").extend(usual.as_object().cloned().expect("fields"));
    json!({ "monster": [fields] }).to_string()
}

fn fight_club(elements: &str) -> String {
    format!(
        "<compendium><monster><name>Toad</name><ac>11</ac><hp>9</hp><wis>10</wis><cr>1</cr>{elements}</monster></compendium>"
    )
}

#[test]
fn a_trait_with_a_known_name_and_another_rule_is_not_the_librarys() {
    for text in [
        "Magic Resistance. The toad has advantage on saves against necromancy spells and like magic.",
        "Nimble Escape. The toad can Dodge as a bonus action.",
        "Sunlight Sensitivity. In the sun, the toad makes its saves with disadvantage.",
        "Blood Frenzy. The toad has advantage on melee attacks against foes below half their maximum.",
        "Reckless. The toad can take advantage on ranged attacks, and then grants it to attacks against it.",
        "Pack Tactics. With two allies beside its foe, the toad attacks with advantage.",
        "Keen Smell. The toad gets advantage when it uses hearing for Perception.",
        "Regeneration. While in mud, the toad regains 4 hit points at the start of its turn.",
        "Regeneration. The toad regains 4 hit points at the start of its turn if it is wet.",
    ] {
        let (toad, notes) = toad(&format!("Challenge 1\n{text}"));
        let written = toad["traits"].to_string();
        let plays =
            ["\"modifiers\"", "\"actions\"", "\"heal\""].iter().any(|it| written.contains(it));
        assert!(!plays && notes.len() == 1, "{written}");
    }
    let (toad, notes) = toad(
        "Challenge 1\nMagic Resistance. The fire toad gets advantage when it saves against magic.",
    );
    assert_eq!(toad["traits"][0]["modifiers"][0]["advantage"], json!(["save"]), "{notes:?}");
}

#[test]
fn a_swap_of_all_of_an_attack_leaves_none_of_it() {
    for (more, wanted) in [
        ("It can use Spit instead of both claw attacks.", "bite, spit"),
        ("It can replace its claws with one Spit.", "bite, spit"),
        ("It can replace its claw attacks with Spit attacks.", "bite, 2 spit"),
        ("It can replace one of its claw attacks with Spit.", "claw, bite, spit"),
    ] {
        let attacks = ["Claw", "Bite", "Spit"].map(|it| format!("{it}. {HIT} 1 acid damage."));
        let (toad, _) = toad(&format!(
            "Challenge 1\nActions\nMultiattack. The toad makes two claw attacks and one bite attack. {more}\n{}",
            attacks.join("\n")
        ));
        assert_eq!(toad["multiattack"], json!(["2 claw, bite", wanted]), "{more}");
    }
}

#[test]
fn a_passive_perception_in_a_field_of_its_own_is_checked() {
    for file in [five_etools(json!({ "passive": 15 })), fight_club("<passive>15</passive>")] {
        assert_reports(&read(file), "a passive Perception of 15 reads as 10");
    }
}

#[test]
fn a_list_of_slots_fills_in_the_levels_that_a_trait_lacks() {
    let casting = "<trait><name>Spellcasting</name><text>1st level (3 slots): bless</text></trait>";
    for (row, wanted) in [("3, 1", json!([3, 1])), ("2, 1", json!([3]))] {
        let import = read(fight_club(&format!("{casting}<slots>{row}</slots>")));
        assert_eq!(entry(&import, "Toad")["casting"][0]["slots"], wanted);
        assert_reports(&import, row);
    }
}

#[test]
fn nonmagical_cold_needs_no_attack() {
    let (toad, _) = toad("Damage Resistances nonmagical cold\nChallenge 1");
    assert_eq!(
        toad["defenses"],
        json!([{ "resist": ["cold"], "when": { "is-not": ["magical"] } }])
    );
}

#[test]
fn a_chip_ends_on_the_turn_that_is_named_or_is_the_gms_to_end() {
    let hit = |whose: &str| {
        let (steps, notes) = action(&format!(
            "{HIT} 1 acid damage, and the target is deafened until the end of {whose} turn."
        ));
        (steps[0]["attack"]["hit"][0]["apply"].clone(), notes.len())
    };
    assert_eq!(hit("the toad's").0["ends-on"], json!(["source-turn-end"]));
    assert_has(&hit("the toad's next").0, json!({ "until": "source-turn-end", "ends-on": null }));
    for whose in ["its keeper's next", "the toad's keeper's next"] {
        let (chip, notes) = hit(whose);
        assert_eq!((&chip["until"], notes), (&Value::Null, 1), "{whose}");
    }
}

#[test]
fn daily_spells_with_no_each_share_their_uses() {
    let casting = json!([{ "name": "Innate Spellcasting", "daily": { "2": ["bless", "bane"] } }]);
    let toad = entry(&read(five_etools(json!({ "spellcasting": casting }))), "Toad");
    assert_eq!(named(&toad["traits"], "Innate Spellcasting")["pools"][0]["uses"], "2");
    for at in 0..2 {
        let wanted = json!({ "pool": "innate-spellcasting-2-per-day", "uses": null });
        assert_has(&toad["casting"][0]["innate"][at], wanted);
    }
}

#[test]
fn a_raise_stops_at_its_cap() {
    for (cap, wanted) in [(13, 13), (10, 12), (18, 16)] {
        let mut file: Value = serde_json::from_str(BEYOND).expect("JSON");
        file["modifiers"]["feat"] = json!([{ "type": "bonus", "subType": "dexterity-score", "value": 4,
            "restriction": format!("to a maximum of {cap}") }]);
        let scores = json!(read(file.to_string()).combatants[0].scores());
        assert_eq!(scores[Ability::Dex as usize], wanted);
    }
}

#[test]
fn damage_against_some_is_not_dealt_to_all() {
    let (steps, notes) =
        action(&format!("{HIT} 1 acid damage plus 3 (1d6) cold damage against oozes."));
    assert_eq!((&steps[0]["attack"]["damage"], notes.len()), (&json!("1 acid"), 1));
    assert!(!steps.to_string().contains("1d6 cold"), "{steps}");
}

#[test]
fn a_groups_note_holds_for_all_of_the_group() {
    for listed in [json!(["prone"]), json!(["grappled", "prone"])] {
        let groups = json!(["charmed", { "conditionImmune": listed, "note": "(while swimming)" }]);
        let import = read(five_etools(json!({ "conditionImmune": groups })));
        assert_eq!(entry(&import, "Toad")["immune-to"], json!(["charmed"]));
        assert_reports(&import, "while swimming");
    }
}
