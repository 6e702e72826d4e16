//! Characters of D&D Beyond.

use serde_json::{Value, json};

use crate::{BEYOND, assert_has, assert_reports, entry, read};

/// The AC and the hit point maximum, with one field of the file changed.
fn numbers(key: &str, value: Value) -> (i32, i32) {
    let mut file: Value = serde_json::from_str(BEYOND).expect("JSON");
    file[key] = value;
    let tamsin = read(file.to_string()).combatants.remove(0);
    (tamsin.armor_class().total, tamsin.max_hp())
}

#[test]
fn scores_armor_class_and_hit_points_are_derived() {
    let tamsin = read(BEYOND).combatants.remove(0);
    assert_eq!(json!(tamsin.scores()), json!([15, 12, 14, 12, 11, 14]));
    // Scale mail, DEX, a shield, the Defense style and the ring.
    assert_eq!(tamsin.armor_class().total, 14 + 1 + 2 + 1 + 1);
    assert_eq!((tamsin.hp(), tamsin.max_hp(), tamsin.temp_hp.amount), (23, 22 + 3 * 2, 2));
    assert_eq!(tamsin.spent.slots[0], 2);
}

#[test]
fn what_the_player_typed_counts() {
    assert_eq!(numbers("overrideHitPoints", json!(40)), (19, 40));
    assert_eq!(numbers("baseHitPoints", json!("n/a")), (19, 10 + 6 + 6 + 3 * 2));
    assert_eq!(numbers("bonusHitPoints", json!(5)), (19, 33));
    assert_eq!(numbers("characterValues", json!([{ "typeId": 1, "value": 22 }])), (22, 28));
    assert_eq!(numbers("characterValues", json!([{ "typeId": 3, "value": 2 }])), (21, 28));
}

#[test]
fn what_the_library_lacks_is_kept_by_name() {
    let import = read(BEYOND);
    let sheet = json!(import.combatants[0].character());
    assert_has(&sheet, json!({ "spells": ["bless", "reed-lash"], "unprepared": ["reed-lash"] }));
    assert_eq!(sheet["spell-classes"]["bless"], "paladin");
    assert_eq!(sheet["classes"][0]["subclass"], "oath-of-reeds");
    assert_eq!(import.combatants[0].inventory.count(&"eel-pie".into()), 3);
    assert_eq!(entry(&import, "Marsh Folk")["speed"], 35);
    assert_eq!(entry(&import, "Reed Lash")["steps"][0]["attack"]["damage"], "2d8 slashing");
    assert_reports(&import, "the library lacks the subclass Oath of Reeds");
}

#[test]
fn every_envelope_holds_the_same_character() {
    for envelope in [r#"{"character": @}"#, r#"{"success": true, "data": @}"#] {
        assert_eq!(read(envelope.replace('@', BEYOND)), read(BEYOND));
    }
}
