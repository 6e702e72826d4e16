//! Characters of D&D Beyond.

use rollwright_library::import::{self, Import};
use rollwright_rules::words::{Ability, Check, Coin, Skill};
use rollwright_rules::{Combatant, Command, Edit, FightStart, SpellCost};
use serde_json::{Value, json};

use crate::game::{assert_reads_back, run, store, table_with, who};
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
    assert_eq!(numbers("characterValues", json!([{ "typeId": 4, "value": 17 }])), (21, 28));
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

const LACKING: &str = include_str!("files/dndbeyond-lacking.json");

/// Brannoch, with one field of the file changed.
fn brannoch(key: &str, value: Value) -> (Combatant, Import) {
    let mut file: Value = serde_json::from_str(LACKING).expect("JSON");
    file[key] = value;
    let import = read(file.to_string());
    (import.combatants[0].clone(), import)
}

/// The fields of one of a character's own features.
#[track_caller]
fn own(it: &Combatant, name: &str) -> Value {
    let found = it.profile().features.iter().find(|it| it.effect.name == name);
    json!(found.unwrap_or_else(|| panic!("no {name}")).effect)
}

fn skill(it: &Combatant, skill: Skill) -> i32 {
    it.check(Check::Skill(skill)).bonus.total
}

#[test]
fn modifiers_count_whatever_granted_them_and_only_once() {
    let table = table_with(LACKING);
    let it = who(&table, "Brannoch");
    // Old Scales comes at level 9, and Archery is the library's.
    assert_eq!((it.armor_class().total, it.speed().total), (10 + 2 + 3, 30));
    assert_eq!((it.max_hp(), it.initiative().bonus.total), (28 + 4 * 2 + 4 * 2, 4));
    let bonuses = it
        .profile()
        .features
        .iter()
        .filter(|it| json!(it.effect).to_string().contains("ranged-weapon"));
    assert_eq!(bonuses.count(), 1);
    let skin = own(it, "Slick Skin");
    assert_eq!(skin["description"], "Little sticks to you.");
    assert_eq!(
        skin["modifiers"],
        json!([
            { "resist": ["acid"] },
            { "advantage": ["save"], "when": { "against": ["charmed"] } },
            { "advantage": ["check"], "when": { "skill": ["stealth"], "tick": "among-reeds" } },
        ])
    );
    assert_eq!((it.inventory.coins[Coin::Gp], it.inventory.coins[Coin::Cp]), (31, 4));
    assert_eq!(json!(it.character())["training"]["tools"], json!(["brewers-supplies"]));
    assert_reads_back(&table);
}

#[test]
fn what_cannot_be_applied_is_named_and_kept() {
    let import = read(LACKING);
    assert_reports(&import, "kept as a note on Light Sleeper: bonus Passive Insight 5");
    assert!(
        own(&import.combatants[0], "Light Sleeper")["actions"]
            .to_string()
            .contains("Passive Insight")
    );
    assert_reports(&import, "kept in its notes: Other speeds (swim 30 ft.)");
    let (it, import) =
        brannoch("characterValues", json!([{ "typeId": 13, "value": 9, "valueId": "50" }]));
    assert_reports(&import, "an override to hit for Longsword 9");
    assert!(own(&it, "Typed Adjustments")["actions"].to_string().contains("Longsword 9"));
}

#[test]
fn actions_and_spells_keep_their_uses() {
    let it = read(LACKING).combatants.remove(0);
    let left = |pool: &str| (it.uses(&pool.into()).left, it.uses(&pool.into()).most);
    assert_eq!(
        ["second-wind", "scald", "fog-cloud", "spindle-of-threads"].map(left),
        [(0, 1), (2, 3), (1, 1), (3, 5)]
    );
    let scald = own(&it, "Scald");
    assert_has(&scald, json!({ "ability": "int", "description": "You vent steam at DC 13." }));
    assert_has(&scald["actions"][0], json!({ "cost": "bonus action", "recovers": "short rest" }));
    assert_has(
        &scald["actions"][0]["steps"][0]["save"],
        json!({ "ability": "dex", "damage": "2d6 fire", "half": true }),
    );
    assert_has(
        &own(&it, "Lid Toss")["actions"][0]["steps"][0]["attack"],
        json!({ "kind": "ranged" }),
    );
    let spell = |name: &str| it.profile().spells.iter().find(|it| it.name == name).expect("known");
    assert_eq!(spell("Web").cost, SpellCost::Pool("spindle-of-threads".into(), 2));
    assert_eq!((spell("Fog Cloud").power.dc, spell("Shield").power.dc), (10, 13));
}

#[test]
fn a_subclass_brings_its_slots() {
    let it = read(LACKING).combatants.remove(0);
    assert_eq!((it.slots(1).most, it.slots(2).most), (3, 0));
}

#[test]
fn typed_proficiencies_and_bonuses_count() {
    let typed = |kind: u8, about: u8, value: i32| {
        brannoch(
            "characterValues",
            json!([{ "typeId": kind, "valueId": about.to_string(), "value": value }]),
        )
        .0
    };
    let athletics = [(26, 1), (26, 2), (26, 3), (26, 4), (24, 2), (25, -1), (23, 11), (27, 6)];
    assert_eq!(
        athletics.map(|(kind, value)| skill(&typed(kind, 2, value), Skill::Athletics)),
        [3, 4, 5, 7, 5, 2, 11, -1]
    );
    let save =
        |of: Ability| move |(kind, value)| typed(kind, of as u8 + 1, value).save(of).bonus.total;
    assert_eq!(
        [(41, 2), (41, 3), (41, 4), (39, 1), (40, 2), (38, 7)].map(save(Ability::Wis)),
        [1, 2, 4, 1, 2, 7]
    );
    // The class gives this one.
    assert_eq!([(41, 1), (41, 2), (41, 3)].map(save(Ability::Str)), [3, 4, 5]);
}

#[test]
fn custom_speeds_and_defenses_count() {
    assert_eq!(
        brannoch("customSpeeds", json!([{ "movementId": 1, "distance": 45 }])).0.speed().total,
        45
    );
    let custom = [(2, 9), (2, 22), (2, 39), (1, 5), (2, 93)]
        .map(|(kind, id)| json!({ "type": kind, "adjustmentId": id }));
    let (it, import) = brannoch("customDefenseAdjustments", json!(custom));
    let wanted = json!([{ "resist": ["fire"] }, { "immune": ["poison"] }, { "vulnerable": ["cold"] }, { "immune-to": ["frightened"] }]);
    assert_eq!(own(&it, "Typed Adjustments")["modifiers"], wanted);
    assert_reports(&import, "the custom defense number 93");
}

#[test]
fn an_option_is_matched_within_its_kind() {
    let features = |race: &str, source: &str| {
        let file = json!({
            "name": "Ysolde", "baseHitPoints": 6, "stats": [], "race": { "fullName": race },
            "classes": [{ "level": 1, "definition": { "name": "Sorcerer" }, "subclassDefinition": { "name": "Draconic Bloodline" } }],
            "options": { source: [{ "definition": { "name": "Blue Dragon" } }] },
        });
        json!(read(file.to_string()).combatants[0].character())["features"].take()
    };
    assert_eq!(features("Dragonborn", "class"), json!(["lightning-dragon-ancestor"]));
    assert_eq!(features("Dragonborn", "race"), json!(["blue-dragon-ancestry"]));
}

#[test]
fn a_2024_background_raises_scores_in_place_of_the_species() {
    let mut file: Value =
        serde_json::from_str(include_str!("files/dndbeyond-2024.json")).expect("JSON");
    file["modifiers"]["race"] =
        json!([{ "type": "bonus", "subType": "dexterity-score", "value": 2 }]);
    let dex = |file: &Value| read(file.to_string()).combatants[0].scores()[Ability::Dex];
    assert_eq!(dex(&file), 12);
    file["modifiers"]["feat"] = json!([]);
    assert_eq!(dex(&file), 14);
}

#[test]
fn a_character_that_is_imported_again_can_be_updated_in_place() {
    let mut table = table_with(LACKING);
    let id = who(&table, "Brannoch").id;
    let mut sheet = who(&table, "Brannoch").character().expect("a sheet").clone();
    sheet.notes.push_str("\nOwes the ferryman.");
    let edits =
        [Edit::Hp(30), Edit::Slots(1, 1), Edit::Inspiration(true), Edit::Sheet(sheet.into())];
    let give = Command::Give { who: id, item: "dagger".into(), count: 1 };
    for command in
        edits.map(|edit| Command::Set { who: id, edits: vec![edit] }).into_iter().chain([give])
    {
        run(&mut table, command, 10).expect("it is done");
    }
    run(&mut table, Command::StartFight(FightStart::default()), 10).expect("a fight");
    let before = table.clone();

    let file = LACKING
        .replace("\"level\": 4", "\"level\": 5")
        .replace("\"baseHitPoints\": 28", "\"baseHitPoints\": 34");
    let mut import = import::read(file.as_bytes(), &table).expect("the file is read");
    assert_reports(&import, "Brannoch is already at the table");
    import.update = true;
    assert_reports(
        &import,
        "Updated Brannoch: level 4 to 5; base hit points 44 to 54; no longer has Dagger.",
    );
    run(&mut table, import.command(false), 10).expect("it is stored");
    let [it] = table.combatants() else { panic!("there is one") };
    assert_eq!((it.id, it.hp(), it.max_hp(), it.slots(1).left), (id, 40, 54, 1));
    assert!(it.is_inspired() && it.character().is_some_and(|it| it.notes.contains("ferryman")));
    assert_eq!(table.fight(), before.fight());

    let mut beside = before;
    store(&mut beside, &file);
    assert_eq!(beside.combatants().len(), 2);
}

#[test]
fn hit_dice_of_one_size_that_two_classes_spent_add_up() {
    let mut file: Value = serde_json::from_str(BEYOND).expect("JSON");
    let fighter = json!({ "id": 8, "level": 2, "hitDiceUsed": 2, "definition": { "name": "Fighter", "hitDice": 10 } });
    file["classes"].as_array_mut().expect("classes").push(fighter);
    assert_eq!(read(file.to_string()).combatants[0].spent.hit_dice, [(10, 3)].into());
}
