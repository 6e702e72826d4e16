//! Every rule of a stat block is played whole, or is named in the report and kept as a note.

use serde_json::{Value, json};

use crate::{assert_has, assert_reports, entry, named, read};

const HEAD: &str = "Toad\nSmall beast, unaligned\nArmor Class 11\nHit Points 9\n";
const SCORES: &str = "STR 8 DEX 13 CON 12 INT 2 WIS 10 CHA 3\n";
pub const HIT: &str = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit:";

/// The toad with these lines below its scores, and the notes that the report names.
pub fn toad(lines: &str) -> (Value, Vec<String>) {
    let import = read(format!("{HEAD}{SCORES}{lines}"));
    let notes = import.readings.iter().flat_map(|it| it.notes.clone()).collect();
    (entry(&import, "Toad"), notes)
}

pub fn action(text: &str) -> (Value, Vec<String>) {
    let (mut toad, notes) = toad(&format!("Challenge 1\nActions\nDeed. {text}"));
    (toad["actions"][0]["steps"].take(), notes)
}

fn record(fields: Value) -> String {
    let mut record = json!({ "name": "Toad", "armor_class": 11, "hit_points": 9 });
    record.as_object_mut().expect("fields").extend(fields.as_object().cloned().expect("fields"));
    record.to_string()
}

#[test]
fn a_save_for_half_is_found_in_other_books_wordings() {
    for wording in [
        "Each creature in the cone takes 7 (2d6) fire damage, or half damage with a successful DC 12 Dexterity saving throw.",
        "Each creature in the cone takes 7 (2d6) fire damage on a failed DC 12 Dexterity save, or half as much on a success.",
        "Each creature in the cone takes 7 (2d6) fire damage (DC 12 Dexterity save for half).",
        "Each creature in the cone takes 7 (2d6) fire damage. A creature that succeeds on a DC 12 Dexterity saving throw takes half damage.",
        "Each creature in the cone takes 7 (2d6) fire damage; a successful DC 12 Dexterity save halves the damage.",
        "Each creature in the cone takes 7 (2d6) fire damage and must make a DC 12 Dexterity saving throw. On a success, it takes half damage.",
        "Each creature in cone: 7 (2d6) fire (DC 12 Dex half).",
        "Each creature in the cone: DC 12 Dex save, taking 7 (2d6) fire on a failed save or half as much if made.",
        "Each creature in the cone makes a DC 12 Dex. saving throw, taking 7 (2d6) fire damage on a failure or half damage on a success.",
    ] {
        let wanted = json!([{ "save": { "ability": "dex", "dc": "12", "damage": "2d6 fire", "half": true } }]);
        assert_eq!(
            action(&format!("It spits in a 15-foot cone. {wording}")),
            (wanted, vec![]),
            "{wording}"
        );
    }
}

#[test]
fn a_hits_save_is_found_in_shorthand() {
    let prone =
        json!({ "ability": "str", "dc": "13", "fail": [{ "apply": { "conditions": ["prone"] } }] });
    let poison = json!({ "ability": "con", "dc": "13", "damage": "1d6 poison", "half": true });
    let sick =
        json!({ "conditions": ["poisoned"], "lasts": "1 minute", "repeat-save": ["turn-end"] });
    for (wording, wanted) in [
        (" and target: DC 13 Str save or be knocked prone.", &prone),
        (". If target is a creature: DC 13 Str save or be knocked prone.", &prone),
        (" and knocked prone (DC 13 Str negates prone).", &prone),
        (
            " and the target makes a DC 13 Strength saving throw, falling prone on a failure.",
            &prone,
        ),
        (" + 3 (1d6) poison (DC 13 Con half).", &poison),
        (
            " and target: DC 13 Con save or poisoned 1 min. Target can re-save at end of each of its turns success ends effect on itself.",
            &json!({ "ability": "con", "dc": "13", "fail": [{ "apply": sick }] }),
        ),
    ] {
        let (steps, notes) = action(&format!(
            "Melee Weapon Attack: +4 to hit, 10 ft., one target, 4 (1d4+2) piercing damage{wording}"
        ));
        let wanted = json!({ "bonus": 4, "reach": 10, "damage": "1d4+2 piercing", "hit": [{ "save": wanted }] });
        assert_eq!((&steps[0]["attack"], notes), (&wanted, vec![]), "{wording}");
    }
}

#[test]
fn a_clause_that_unread_words_qualify_does_not_play() {
    for rider in [
        "The target is stunned if it has eaten today.",
        "The target is blinded or deafened, as the toad likes.",
        "The target takes 3 (1d6) fire damage each time it speaks.",
        "The target has disadvantage on attack rolls against toads.",
        "If it rains, the target is blinded.",
    ] {
        let (steps, notes) = action(&format!("{HIT} 1 acid damage. {rider}"));
        assert_has(&steps[0]["attack"], json!({ "damage": "1 acid", "hit": [{ "note": rider }] }));
        assert_eq!(notes, [rider]);
    }
}

#[test]
fn the_results_of_a_second_save_are_not_the_firsts() {
    let (steps, notes) = action(
        "The target must succeed on a DC 11 Wisdom saving throw or be charmed. Each dawn, it must make a \
         DC 15 Constitution saving throw. On a failed save, it takes 7 (2d6) psychic damage.",
    );
    assert_eq!((&steps[0]["save"]["damage"], notes.len()), (&Value::Null, 2));
}

#[test]
fn two_conditions_keep_their_own_ends() {
    let (steps, _) = action(
        "The target must succeed on a DC 11 Wisdom saving throw or be stunned until the end of its next turn and deafened for 1 hour.",
    );
    let chips = json!([
        { "apply": { "conditions": ["deafened"], "lasts": "1 hour" } },
        { "apply": { "conditions": ["stunned"], "until": "turn-end" } },
    ]);
    assert_eq!(steps[0]["save"]["fail"], chips);
}

#[test]
fn a_rule_beside_what_is_played_is_a_note() {
    let save = "must succeed on a DC 11 Wisdom saving throw or be charmed.";
    for (text, note) in [
        (format!("The toad must be wet to do this. The target {save}"), "The toad must be wet to do this."),
        (format!("Each creature that is barefoot {save}"), "Each creature that is barefoot"),
        ("Melee Weapon Attack: +4 to hit, one prone creature. Hit: 1 acid damage.".to_owned(), "one prone creature"),
        (format!("{HIT} 1 acid damage. Hit or Miss: The toad is deafened."), "Hit or Miss:"),
        ("The toad adds 2 to its AC against one melee attack that would hit it. It must be sitting.".to_owned(), "It must be sitting."),
        ("The toad swells. It can't jump for a day. The toad regains 5 hit points.".to_owned(), "It can't jump for a day."),
    ] {
        let (steps, notes) = action(&text);
        assert!(steps[0]["note"].is_null() && notes.len() == 1 && notes[0].contains(note), "{steps} {notes:?}");
    }
}

#[test]
fn a_trait_keeps_what_is_not_played() {
    for (text, is_played) in [
        (
            "Regeneration. The toad regains 5 hit points at the start of its turn. This trait doesn't function in moonlight.",
            true,
        ),
        (
            "Spines. A creature that hits the toad with a melee attack takes 2 (1d4) piercing damage. It can't be sworn at in moonlight.",
            true,
        ),
        (
            "Magic Resistance. The toad has advantage on saving throws against spells while in moonlight.",
            false,
        ),
        ("Leaper. The toad can jump 30 feet in moonlight.", false),
        (
            "Spellcasting. Its spellcasting ability is Wisdom.\nAt will: light (only in moonlight)",
            true,
        ),
    ] {
        let (toad, notes) = toad(&format!("Challenge 1\n{text}"));
        assert!(notes.len() == 1 && notes[0].contains("moonlight"), "{text}: {notes:?}");
        let plays = ["\"heal\"", "\"damage\"", "\"modifiers\"", "\"innate\""]
            .iter()
            .any(|key| toad.to_string().contains(key));
        assert_eq!(plays, is_played, "{toad}");
    }
}

#[test]
fn a_multiattack_gains_nothing_from_a_sentence_that_is_half_read() {
    for (more, wanted, is_noted) in [
        ("Instead of one claw attack, it can use Spit.", json!(["2 claw", "claw, spit"]), false),
        ("It can forgo a claw attack to use Spit.", json!(["2 claw"]), true),
        ("If both hit, it uses Spit.", json!(["2 claw, spit"]), true),
    ] {
        let (toad, notes) = toad(&format!(
            "Challenge 1\nActions\nMultiattack. The toad makes two claw attacks. {more}\nClaw. {HIT} 1 acid damage.\nSpit. {HIT} 1 acid damage."
        ));
        assert_eq!((&toad["multiattack"], !notes.is_empty()), (&wanted, is_noted), "{more}");
    }
}

#[test]
fn a_defense_is_read_as_a_whole_clause() {
    let physical = json!(["bludgeoning", "piercing", "slashing"]);
    for (line, plain, guarded, is_noted) in [
        (
            "bludgeoning, piercing, and slashing from nonmagical attacks that aren't cold iron",
            json!(null),
            &physical,
            true,
        ),
        (
            "fire; bludgeoning, piercing, and slashing from nonmagical attacks not made with silvered weapons",
            json!(["fire"]),
            &physical,
            false,
        ),
        ("acid; nonmagic B/P/S attacks", json!(["acid"]), &physical, false),
        ("damage from nonmagical weapons", json!(null), &physical, false),
        ("acid, fire (while it is wet)", json!(["acid"]), &Value::Null, true),
        ("slashing from nonmagical attacks while in dim light", json!(null), &Value::Null, true),
        ("all damage except fire", json!(null), &Value::Null, true),
        ("acid, charmed", json!(["acid"]), &Value::Null, true),
        ("False", json!(null), &Value::Null, false),
    ] {
        let (toad, notes) = toad(&format!("Damage Resistances {line}\nChallenge 1"));
        assert_eq!(
            (&toad["resist"], &toad["defenses"][0]["resist"], !notes.is_empty()),
            (&plain, guarded, is_noted),
            "{line}"
        );
    }
}

#[test]
fn a_header_line_that_says_more_is_a_note() {
    for (line, wanted) in [
        ("Speed teleport 60 ft., 20 ft.", json!({ "speed": 20 })),
        ("Speed 20 ft. (40 ft. when rolling)", json!({ "speed": 20 })),
        ("Skills Stealth +3 (+7 in reeds)", json!({ "skills": { "stealth": 3 } })),
        ("Condition Immunities prone, charmed (while asleep)", json!({ "immune-to": ["prone"] })),
    ] {
        let (toad, notes) = toad(&format!("{line}\nChallenge 1"));
        assert_has(&toad, wanted);
        assert_eq!(notes.len(), 1, "{line}");
    }
}

#[test]
fn a_garbled_table_of_scores_is_read_right_or_is_reported() {
    let scores = |table: &str| {
        let import = read(format!("{HEAD}{table}\nChallenge 1"));
        (entry(&import, "Toad")["scores"].take(), import.report(false)[1..].join("\n"))
    };
    let doubled = "STR 8 -1 -1 DEX DEX 13 +1 +1 CON 12 CON 12 +1 +1 INT\nINT 2 -4 4 WIS 10 +0 +0 CHA 3 CHA 3 -4 -4 -4 -4";
    assert_eq!(scores(doubled), (json!([8, 13, 12, 2, 10, 3]), String::new()));
    for (table, said) in [
        (
            "STR -1 -1 DEX 13 +1 +1 CON 12 +1 +1 INT 2 -4 -4 WIS 10 +0 +0 CHA 3 -4 -4",
            "STR of -1 with no score reads as 8",
        ),
        (
            "STR DEX CON INT WIS CHA\n18 (-1) 13 (+1) 12 (+1) 2 (-4) 10 (+0) 3 (-4)",
            "STR of 18 with a modifier of -1",
        ),
        (
            "STR DEX CON INT WIS CHA\n8 (-1) 12 (+1) 2 (-4) 10 (+0) 3 (-4)",
            "no readable ability scores",
        ),
    ] {
        let (_, report) = scores(table);
        assert!(report.contains(said), "{table}: {report}");
    }
}

#[test]
fn a_block_that_lacks_only_its_challenge_and_actions_comes_in() {
    let import = read(format!(
        "{HEAD}{SCORES}Skills Stealth +3\nSenses passive Perception 10\nLanguages none"
    ));
    assert_reports(&import, "it has no actions either");
}

#[test]
fn a_hit_with_no_type_and_no_full_stop_is_not_truncated() {
    for hit in ["Hit:", "Hit"] {
        let (steps, notes) = action(&format!(
            "Melee Weapon Attack: +4 to hit, reach 5ft., one target. {hit} 6 (1d8 + 2)"
        ));
        assert_eq!((&steps[0]["attack"]["damage"], notes.len()), (&json!("1d8+2 slashing"), 1));
    }
}

#[test]
fn an_attack_outside_its_block_is_reported() {
    let block = "> ## Toad\n> *Small beast*\n> **Armor Class** 11\n> **Hit Points** 9\n> **Challenge** 1\n> ### Actions\n> ***Hop.*** It hops.";
    assert_reports(
        &read(format!("{block}\n\nBite. {HIT} 1 acid damage.")),
        "line 9 rolls something",
    );
}

#[test]
fn a_field_that_nothing_reads_is_a_note() {
    let import = read(record(
        json!({ "damage_threshold": 5, "speed": { "walk": 20, "glide": 40 }, "page_no": 7, "armor_class": 11.0 }),
    ));
    assert_eq!(import.readings[0].notes.len(), 2);
    assert_reports(&import, "Damage Threshold: 5.");
    assert_reports(&import, "glide 40");
}

#[test]
fn a_special_roll_for_initiative_is_played_or_noted() {
    let file = |roll| {
        json!({ "Name": "Toad", "HP": { "Value": 9 }, "AC": { "Value": 11 }, "InitiativeSpecialRoll": roll }).to_string()
    };
    for roll in ["advantage", "disadvantage"] {
        let toad = entry(&read(file(roll)), "Toad");
        assert_eq!(named(&toad["traits"], "Initiative")["modifiers"][0][roll], json!(["check"]));
    }
    assert_reports(&read(file("take-ten")), "Initiative Roll: take ten.");
}

#[test]
fn an_unknown_spell_gets_no_level_that_the_block_does_not_give() {
    let import = read(format!(
        "{HEAD}{SCORES}Challenge 1\nSpellcasting. It casts these:\nAt will: reed song\n2nd level (2 slots): mud bath"
    ));
    assert_has(&entry(&import, "Reed Song"), json!({ "unlevelled": true }));
    assert_has(&entry(&import, "Mud Bath"), json!({ "level": 2, "unlevelled": null }));
}
