//! What the fight page offers on each edition's rules.

use crate::common::Client;
use crate::editions::{lacks, playing, shows};

/// The address of the first combatant's picker.
fn aiming(seat: &Client, verb: &str, with: &str) -> String {
    let turn = seat.table()["stamps"]["turn"].take();
    format!("/?who=1&turn={}&do={verb}&with={with}", turn.as_str().unwrap())
}

#[test]
fn the_picker_has_only_that_weapons_mastery() {
    let server = playing(
        "edition 2024 \n character Ann fighter:9 masteries=longsword \n add ogre
        equip Ann longsword \n give Ann club",
    );
    let gm = &server.gm;
    let sword = aiming(gm, "attack", "longsword");
    shows(gm, &sword, "Sap Push Slow No mastery A hit gives the target disadvantage");
    shows(gm, &format!("{sword}&tick=push"), "No mastery A hit can push");
    for word in ["mastery", "Push"] {
        lacks(gm, &aiming(gm, "attack", "unarmed-strike"), word);
    }
}

#[test]
fn cleave_and_the_off_hand_are_offered_once_they_are_open() {
    let server = playing(
        "edition 2024 \n character Ann fighter:5 str=16 masteries=greataxe,scimitar
        give Ann greataxe \n give Ann scimitar \n give Ann shortsword \n give Ann dagger
        give Ann potion-of-healing \n add ogre count=2 \n fight start Ann=30",
    );
    let gm = &server.gm;
    lacks(gm, "/", "Follow up");
    shows(gm, "/", "2d4+2 bonus");
    gm.play("attack Ann ogre-1 greataxe d20=15");
    shows(gm, "/", "Follow up Cleave: Greataxe +6 · 1d12 ");
    gm.play("attack Ann ogre-2 greataxe cleave d20=15 \n attack Ann ogre-1 shortsword d20=15");
    lacks(gm, "/", "Cleave: Greataxe");
    shows(gm, "/", "Off hand: Scimitar +6 · 1d6 Nick");
    shows(gm, "/", "Off hand: Dagger +6 · 1d4 bonus");
    lacks(gm, "/", "Off hand: Shortsword");
    shows(gm, &aiming(gm, "attack", "scimitar"), "Nick: keeps the bonus action");
    lacks(gm, &aiming(gm, "attack", "scimitar&tick=no-mastery"), "keeps the bonus action");
}

#[test]
fn inspiration_is_a_box_only_where_it_is_spent_before_the_roll() {
    for (edition, name) in [("2014", "Inspiration"), ("2024", "Heroic Inspiration")] {
        let server = playing(&format!("edition {edition} \n build Ann fighter:1 \n add mage"));
        let gm = &server.gm;
        gm.control("/party/1", r#""inspiration":true"#).send(&[]).ok();
        assert_eq!(gm.combatant("Ann")["chips"][0], name);
        let attack = aiming(gm, "attack", "unarmed-strike");
        let fireball = aiming(gm, "cast", "fireball").replace("who=1", "who=2");
        let save = aiming(gm, "", "dex&call=save").replace("who=1&", "");
        for path in ["/party/1", &attack, &fireball, &save] {
            assert_eq!(gm.words(path).contains("Spend Inspiration"), edition == "2014", "{path}");
        }
        gm.control("/?", r#""inspiration":false"#).send(&[]).ok();
        assert_eq!(gm.combatant("Ann")["chips"], serde_json::json!([]));
    }
}

#[test]
fn a_legendary_spell_is_prompted_under_its_own_name() {
    let server = playing(
        "edition 2024 \n add adult-red-dragon \n build Ann fighter:5
        fight start Ann=30 adult-red-dragon=5",
    );
    let gm = &server.gm;
    let strip = || gm.words("/").split_once(" left ").unwrap().1[..120].to_owned();
    assert!(strip().contains("Fiery Rays"), "{}", strip());
    shows(
        gm,
        &aiming(gm, "cast", "fiery-rays"),
        "Fiery Rays by Adult Red Dragon Casts Scorching Ray.",
    );
    let panel = aiming(gm, "", "");
    gm.control(&panel, "In Its Lair").send(&[]).ok();
    shows(gm, &panel, "Legendary 4/4");
    gm.play("cast adult-red-dragon fiery-rays Ann d20=2,2,2 \n next \n next");
    shows(gm, "/", "Round 2");
}

#[test]
fn a_free_cast_comes_first_and_the_slots_stay_on_offer() {
    let server = playing(
        "edition 2024 \n build Ann paladin:5 \n build Bob ranger:5 \n add ogre \n set Ogre max-hp=500
        set Ogre hp=500 \n fight start Ann=30 Bob=20",
    );
    let gm = &server.gm;
    let mark = aiming(gm, "cast", "hunters-mark").replace("who=1", "who=2");
    shows(gm, &mark, "No slot (3 left) Level 1 slot (4 left) Level 2 slot");
    let swing = || {
        let picker = aiming(gm, "attack", "longsword");
        gm.control(&picker, r#""act""#).send(&[("target", "@3"), ("d20", "19")]).ok();
    };
    let smite = || aiming(gm, "cast", "divine-smite");
    swing();
    assert!(gm.page("/").text.contains(r#"<option value="">No slot</option><option value="1">"#));
    let picks = [("pick", "Divine Smite"), ("level-Divine Smite", "1")];
    gm.control("/", r#""pick""#).send(&picks).ok();
    shows(gm, &smite(), "No slot (1 left) Level 1 slot (3 left)");

    gm.play("undo");
    gm.form("/party/1/forget", &[], &[("entry", "shining-smite")]).ok();
    swing();
    assert!(gm.page("/").text.contains("Level 1 slot</button>"));
    gm.control("/", r#""yes":null"#).send(&[]).ok();
    shows(gm, &smite(), "Level 1 slot (4 left)");
    lacks(gm, &smite(), "No slot");
}

#[test]
fn a_high_level_characters_many_ticks_are_folded() {
    for class in ["rogue", "barbarian"] {
        let server = playing(&format!("edition 2024 \n build Ann {class}:20 \n add ogre"));
        let page = server.gm.page(&aiming(&server.gm, "attack", "unarmed-strike")).text;
        let (open, folded) = page.split_once("more-ticks").unwrap();
        let count = |part: &str| part.matches(r#"name="tick""#).count();
        assert!(count(open) <= 2 && count(folded) >= 5, "{class}");
    }
}
