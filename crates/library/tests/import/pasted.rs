//! Stat blocks as text and as markdown.

use serde_json::json;

use crate::{MARKDOWN, TEXT, assert_has, assert_reports, entry, named, read};

const HEAD: &str =
    "Toad\nSmall beast, unaligned\nArmor Class 11\nHit Points 9 (2d6 + 2)\nSpeed 20 ft.\n";
const SCORES: &str = "STR 8 DEX 13 CON 12 INT 2 WIS 10 CHA 3\nChallenge 1/4\n";

fn names(list: &serde_json::Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(|it| it["name"].as_str()).collect()
}

#[test]
fn a_pdf_block_gives_its_header() {
    let wanted = json!({
        "type": "fey", "kin": ["hag"], "alignment": "neutral evil", "cr": "1/2",
        "ac": 15, "hp": 52, "hit-dice": "8d8+16", "speed": 25, "speeds": { "swim": 40 },
        "scores": [9, 14, 15, 13, 12, 17], "saves": { "con": 4, "wis": 3 },
        "skills": { "sleight-of-hand": 4, "stealth": 6 },
        "resist": ["cold"], "immune-to": ["charmed", "poisoned"], "senses": "darkvision 60 ft.",
        "multiattack": ["ladle, 2 nails"], "legendary": 2,
    });
    let witch = entry(&read(TEXT), "Fen Witch");
    assert_has(&witch, wanted);
    assert_eq!(witch["defenses"][0]["when"]["is-not"], json!(["magical", "silvered"]));
}

#[test]
fn a_pdf_block_gives_its_traits_spells_and_actions() {
    let import = read(TEXT);
    let witch = entry(&import, "Fen Witch");
    let actions = &witch["actions"];
    assert_eq!(names(actions), ["Nails", "Ladle", "Marsh Gas", "Sink", "Scratch"]);
    assert_eq!(actions[0]["steps"][0]["attack"]["damage"], "1d6+2 slashing + 1d4 poison");
    assert_eq!(actions[1]["steps"][0]["attack"]["damage"], "1d8-1 bludgeoning");
    assert_has(&actions[2], json!({ "recovers": "recharge 5", "area": "15-foot cone" }));
    assert_eq!(actions[3]["cost"], "bonus action");
    assert_has(&actions[4], json!({ "cost": "legendary 2", "steps": [{ "use": "nails" }] }));
    assert_eq!(named(&witch["traits"], "Legendary Resistance")["triggers"][0]["uses"], "2");
    let innate = json!([
        { "spell": "dancing-lights" }, { "spell": "minor-illusion" },
        { "spell": "fog-cloud", "uses": 2 }, { "spell": "leech-swarm", "uses": 2 },
    ]);
    assert_eq!(witch["casting"], json!([{ "ability": "cha", "dc": 13, "innate": innate }]));
    assert_reports(&import, "Leech Swarm: the library lacks this spell");
}

#[test]
fn scores_read_in_every_layout() {
    let layouts = [
        "STR DEX CON INT WIS CHA\n8 (-1) 13 (+1) 12 (+1) 2 (–4) 10 (+0) 3 (−4)",
        "STR\nDEX\nCON\nINT\nWIS\nCHA\n8 (-1) 13 (+1) 12 (+1) 2 (-4) 10 (+0) 3 (-4)",
        "STR\nDEX\nCON\nINT\nWIS\nCHA\n8\n13\n12\n2\n10\n3",
        "STR\n8\n(-1)\nDEX\n13\n(+1)\nCON\n12\n(+1)\nINT\n2\n(-4)\nWIS\n10\n(+0)\nCHA\n3\n(-4)",
        "Str: 8(-1), Dex: 13(+1), Con: 12(+1), Int: 2(-4), Wis: 10(0), Cha: 3(-4)",
        "STR\tDEX\tCON\n8 (-1)\t13 (+1)\t12 (+1)\nINT\tWIS\tCHA\n2 (-4)\t10 (+0)\t3 (-4)",
        "MOD SAVE MOD SAVE\nStr 8 -1 -1 Dex 13 +1 +1 Con 12 +1 +1\nInt 2 -4 -4 Wis 10 +0 +0 Cha 3 -4 -4",
    ];
    for layout in layouts {
        let toad = entry(&read(format!("{HEAD}{layout}\nChallenge 0")), "Toad");
        assert_eq!(toad["scores"], json!([8, 13, 12, 2, 10, 3]), "{layout}");
    }
}

#[test]
fn headers_read_however_a_book_arranges_them() {
    let headers = [
        "TOAD     CR 1/4 (50 XP)\nSmall Beast, Unaligned\nAC 11\nHP 9\nSpeed 20 ft.",
        "tOad\nCR 1/4\nSmall beast\nAC 11 Initiative +1 (11)\nHP 9 (2d6 + 2)\nSpeed 20 ft.",
        "Toad\nSmall beast\nArmor Class 11 Hit Points 9 Speed 20 ft. Challenge 1/4",
        "Toad\nSmall beast\nArmor Class:\n11\nHit Points:\n2d6+2\nSpeed:\n20 feet\nChallenge:\n0.25",
        "Pond Life\n\nToad\nSmall beast\nArmor Class 11\nHit Points 9\nSpeed 20 ft.\nCR 1/4 Brute\n50 XP",
    ];
    for header in headers {
        let toad =
            entry(&read(format!("{header}\nSTR 8 DEX 13 CON 12 INT 2 WIS 10 CHA 3")), "Toad");
        assert_has(&toad, json!({ "size": "small", "ac": 11, "hp": 9, "speed": 20, "cr": "1/4" }));
    }
}

#[test]
fn a_printed_initiative_is_kept_wherever_it_stands() {
    for (lines, wanted) in [
        ("AC 11 Initiative +4 (14)", json!(4)),
        ("AC 11\nInitiative −2 (8)", json!(-2)),
        ("AC 11", json!(null)),
    ] {
        let import = read(format!("Toad\nSmall beast\n{lines}\nHP 9\n{SCORES}CR 0"));
        assert_has(&entry(&import, "Toad"), json!({ "ac": 11, "initiative": wanted }));
    }
}

#[test]
fn headings_are_told_from_wrapped_sentences() {
    let body = "Actions\nThe Long Tongue. It tastes the air for\nDanger. Then it waits.\n12\n\
        Croak! It is loud.\nSpit (Recharges after a Short or\nLong Rest). It spits.\n\
        Hop.It hops.\nSlime. The slime has\nAC 10; hp 5; and no speed.\n\
        Legendary Actions\nCantrip. It hums.\nAction 2: Get Them! It points.";
    let import = read(format!("{HEAD}{SCORES}{body}"));
    let actions = &entry(&import, "Toad")["actions"];
    let wanted = ["The Long Tongue", "Croak", "Spit", "Hop", "Slime", "Cantrip", "Get Them"];
    assert_eq!(names(actions), wanted);
    assert_eq!(actions[0]["steps"][0]["note"], "It tastes the air for Danger. Then it waits.");
    assert_has(&actions[2], json!({ "uses": "1", "recovers": "short rest" }));
    assert_eq!((import.repairs.len(), import.skipped.len()), (0, 0));
}

#[test]
fn gear_and_a_bare_list_of_spells_are_kept() {
    let import = read(format!(
        "{HEAD}{SCORES}Equipment: a bell\nSpells:\nCantrips (at will): light, mending"
    ));
    let wanted = json!({ "gear": "a bell", "casting": [{ "spells": ["light", "mending"] }] });
    assert_has(&entry(&import, "Toad"), wanted);
}

#[test]
fn an_action_that_casts_one_spell_is_that_spell() {
    let actions = "Actions\nSpellcasting. It casts these, using Wisdom as its ability (spell save DC 11):\n\
        At Will: Light\nBonus Actions\nSlip Away (3/Day). The toad casts Misty Step, using the same ability.";
    let toad = entry(&read(format!("{HEAD}{SCORES}{actions}")), "Toad");
    let wanted =
        json!({ "ability": "wis", "dc": 11, "innate": [{ "spell": "misty-step", "uses": 3 }] });
    assert_eq!(toad["casting"][1], wanted);
}

#[test]
fn an_unknown_condition_is_reported() {
    let import = read(format!("{HEAD}Condition Immunities prone, soggy\n{SCORES}"));
    assert_eq!(
        import.report(false)[1..],
        ["Toad: Kept as notes for the GM: \"Condition Immunities: soggy.\""]
    );
}

#[test]
fn a_missing_challenge_is_reported() {
    let import =
        read(format!("{HEAD}STR 8 DEX 13 CON 12 INT 2 WIS 10 CHA 3\nActions\nHop. It hops."));
    assert_reports(&import, "Toad: it has no readable challenge rating, and is rated 0");
}

#[test]
fn a_bad_block_does_not_lose_the_others() {
    let import = read(format!(
        "{HEAD}{SCORES}Newt\nTiny beast, unaligned\nArmor Class 10\nChallenge 0\n{TEXT}"
    ));
    assert_reports(&import, "Imported 2 creatures");
    assert_reports(&import, "Skipped Newt: the stat block has no readable hit points");
}

#[test]
fn markdown_gives_each_creature_and_none_of_the_prose_between() {
    let import = read(MARKDOWN);
    let (rat, ghost) = (entry(&import, "Mill Rat"), entry(&import, "Wheel Ghost"));
    assert_eq!(import.entries.len(), 2);
    assert_has(&rat, json!({ "ac": 12, "hp": 5, "cr": "1/8", "scores": [3, 15, 10, 2, 10, 4] }));
    let bite = json!([{ "attack": { "bonus": 4, "damage": "1d4+2 piercing" } }]);
    assert_eq!(rat["actions"], json!([{ "name": "Bite", "steps": bite }]));
    let wanted = json!({ "speed": 0, "speeds": { "hover": 30 }, "immune": ["necrotic", "poison"], "cr": "1" });
    assert_has(&ghost, wanted);
    assert_has(named(&ghost["actions"], "Creak"), json!({ "uses": "1", "area": "20-foot radius" }));
    assert!(!ghost.to_string().contains("Nothing is up here"));
}
