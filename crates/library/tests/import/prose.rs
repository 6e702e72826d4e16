//! The reader of rules prose, and that what it reads plays.

use rollwright_rules::content::Band;
use rollwright_rules::words::Id;
use rollwright_rules::{Command, Options};
use serde_json::{Value, json};

use crate::game::{play_every_action, run, table_with, who};
use crate::{FILES, TEXT, assert_has, assert_reports, entry, named, read};

const HIT: &str = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit:";

fn file(traits: &[(&str, &str)], actions: &[(&str, &str)]) -> String {
    let list = |all: &[(&str, &str)]| -> Value {
        all.iter().map(|(name, text)| json!({ "name": name, "desc": text })).collect()
    };
    let (traits, actions) = (list(traits), list(actions));
    json!({ "name": "Toad", "armor_class": 11, "hit_points": 20, "traits": traits, "actions": actions })
        .to_string()
}

fn steps(text: &str) -> Value {
    entry(&read(file(&[], &[("Deed", text)])), "Toad")["actions"][0]["steps"].take()
}

#[test]
fn a_hit_gives_its_damage_and_its_variants() {
    let cases = [
        ("1 piercing damage.", json!({ "damage": "1 piercing" })),
        ("5 (1d6 + 2) damage.", json!({ "damage": "1d6+2 slashing" })),
        ("1d6+2 cold and 1d4 acid damage", json!({ "damage": "1d6+2 cold + 1d4 acid" })),
        (
            "4 (1d8) slashing damage, or 5 (1d10) slashing damage if used with two hands, plus 2 fire damage.",
            json!({ "damage": "1d8 slashing + 2 fire", "two-handed": "1d10 slashing + 2 fire" }),
        ),
        (
            "3 (1d6) cold damage, plus 2 (1d4) cold damage while it rains.",
            json!({ "damage": "1d6 cold", "hit": [{ "note": "3 (1d6) cold damage, plus 2 (1d4) cold damage while it rains." }] }),
        ),
    ];
    for (text, wanted) in cases {
        assert_has(&steps(&format!("{HIT} {text}"))[0]["attack"], wanted);
    }
}

#[test]
fn a_swarm_bites_for_less_at_half_its_hit_points() {
    let text = "7 (2d6) piercing damage, or 3 (1d6) piercing damage if the swarm has half of its hit points or fewer.";
    let steps = steps(&format!("{HIT} {text}"));
    assert_eq!(steps[1]["when"], json!({ "self": { "bloodied": true } }));
    assert_eq!([0, 1].map(|at| &steps[at]["attack"]["damage"]), ["2d6 piercing", "1d6 piercing"]);
}

#[test]
fn half_damage_is_found_in_every_wording() {
    let wordings = [
        "must make a DC 12 Dexterity saving throw, taking 7 (2d6) fire damage on a failed save, or half as much damage on a successful one.",
        "must make a DC 12 Dexterity saving throw. On a failed save, it takes 7 (2d6) fire damage. On a success, it takes half as much damage.",
        "must make a DC 12 Dex save. On a failure, it takes 2d6 fire damage, or half on a success.",
        "must make a DC 12 Dexterity saving throw or take 7 (2d6) fire damage. The creature takes half damage on a success.",
        "must make a Dexterity saving throw (DC 12). A creature takes 2d6 fire damage on a failed save, or half as much on a successful save.",
    ];
    for wording in wordings {
        let wanted = json!([{ "save": { "ability": "dex", "dc": "12", "damage": "2d6 fire", "half": true } }]);
        assert_eq!(
            steps(&format!("Each creature in a 15-foot cone {wording}")),
            wanted,
            "{wording}"
        );
    }
}

#[test]
fn a_condition_keeps_its_duration_and_its_way_out() {
    let save = steps(
        "The target must succeed on a DC 11 Wisdom saving throw or be charmed. This effect lasts for 1 minute. \
         The target can repeat the saving throw at the end of each of its turns, ending the effect on a success.",
    );
    let chip =
        json!({ "conditions": ["charmed"], "lasts": "1 minute", "repeat-save": ["turn-end"] });
    assert_eq!(save[0]["save"]["fail"], json!([{ "apply": chip }]));
    let grab = steps(&format!("{HIT} 2 acid damage, and the target is grappled (escape DC 13)."));
    assert_eq!(grab[0]["attack"]["hit"][0]["apply"]["escape"], json!({ "dc": 13 }));
}

#[test]
fn damage_with_no_roll_is_dealt_and_the_unknown_is_a_note() {
    assert_eq!(
        steps("Each creature within 5 ft. of it takes 3 (1d6) acid damage."),
        json!([{ "damage": "1d6 acid" }])
    );
    assert_eq!(steps("The toad sings of rain."), json!([{ "note": "The toad sings of rain." }]));
}

#[test]
fn multiattack_gives_its_routines() {
    let cases = [
        ("The toad makes two attacks.", json!(["2 any"])),
        (
            "It makes three attacks: one with its bite and two with its claws.",
            json!(["bite, 2 claw"]),
        ),
        ("It makes two Bite or Claw attacks.", json!(["2 bite or claw"])),
        ("It makes two claw attacks or one bite attack.", json!(["2 claw", "bite"])),
        (
            "It makes two claw attacks. It can use its bite in place of one.",
            json!(["2 claw", "claw, bite"]),
        ),
    ];
    let hit = format!("{HIT} 1 acid damage.");
    for (text, wanted) in cases {
        let import = read(file(&[], &[("Multiattack", text), ("Bite", &hit), ("Claw", &hit)]));
        assert_eq!(entry(&import, "Toad")["multiattack"], wanted, "{text}");
    }
}

#[test]
fn the_options_of_an_action_share_its_recharge() {
    let text = "It uses one of the following.\n**Hot Spit.** It spits.\n**Cold Spit.** It spits.";
    let toad = entry(&read(file(&[], &[("Spit (Recharge 6)", text)])), "Toad");
    assert_eq!(named(&toad["traits"], "Spit")["pools"][0]["recovers"], "recharge 6");
    assert_eq!(named(&toad["actions"], "Cold Spit")["spend"], json!({ "pool": "spit" }));
}

#[test]
fn lair_actions_stored_as_one_action_come_apart() {
    let text = "On initiative 20, one of these:\n• Rain falls.\n• Mud rises.";
    let toad = entry(&read(file(&[], &[("Lair Actions", text)])), "Toad");
    assert_has(
        named(&toad["actions"], "Lair Action 2"),
        json!({ "cost": "lair", "steps": [{ "note": "Mud rises." }] }),
    );
}

#[test]
fn a_trait_that_the_library_plays_keeps_the_words_of_the_file() {
    let toad = entry(&read(file(&[("Magic Resistance", "Spells slide off it.")], &[])), "Toad");
    let kept = named(&toad["traits"], "Magic Resistance");
    assert_eq!(kept["summary"], "Spells slide off it.");
    assert_eq!(kept["modifiers"][0]["advantage"], json!(["save"]));
}

#[test]
fn an_unplayable_action_does_not_lose_its_creature() {
    let text = "Melee Weapon Attack: +99999 to hit. Hit: 1 acid damage.";
    let import = read(file(&[], &[("Lick", text)]));
    assert_eq!(entry(&import, "Toad")["actions"][0]["steps"], json!([{ "note": text }]));
    assert_reports(&import, "Toad: Lick is left to the GM");
}

#[test]
fn a_pasted_creature_hits_and_breathes() {
    let mut table = table_with(TEXT);
    for name in ["fen-witch", "ogre"] {
        run(&mut table, Command::Add(Band::new(name, 1)), 10).expect("seated");
    }
    let (witch, target) = (who(&table, "Fen Witch").id, who(&table, "Ogre").id);
    let attack = |weapon: &str| Command::Attack {
        who: witch,
        target,
        weapon: Id::new(weapon),
        options: Options::default(),
    };
    run(&mut table, attack("nails"), 7).expect("a hit on AC 11");
    assert_eq!(who(&table, "Ogre").hp(), 59 - (1 + 2) - 1);
    let (action, targets) = (Id::new("marsh-gas"), vec![target]);
    let gas = Command::Use { who: witch, action, targets, options: Options::default() };
    run(&mut table, gas, 10).expect("a save of 13");
    assert_eq!(who(&table, "Ogre").hp(), 55 - 4 / 2);
}

#[test]
fn every_action_of_every_file_plays() {
    let played: usize = FILES.iter().map(|file| play_every_action(&table_with(file))).sum();
    assert_eq!(played, 15);
}
