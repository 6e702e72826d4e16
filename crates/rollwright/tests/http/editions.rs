//! The campaign's edition and each combatant's, in settings, sheets, the library and encounters.

use serde_json::{Value, json};

use crate::common::{Client, Server, program};

#[track_caller]
pub fn shows(seat: &Client, path: &str, wanted: &str) {
    let words = seat.words(path);
    assert!(words.contains(wanted), "no {wanted:?} in {words}");
}

#[track_caller]
pub fn lacks(seat: &Client, path: &str, unwanted: &str) {
    let words = seat.words(path);
    assert!(!words.contains(unwanted), "{unwanted:?} in {words}");
}

pub fn playing(script: &str) -> Server {
    let server = Server::start();
    server.gm.play(script);
    server
}

#[test]
fn a_new_campaign_has_its_editions_defaults_and_example() {
    let server = Server::start();
    let gm = &server.gm;
    assert_eq!(gm.table()["edition"], "2014");
    let found =
        |edition| gm.form("/settings/campaigns", &[], &[("name", "New"), ("edition", edition)]);
    assert_eq!(found("1974").status, 400);
    found("2024").ok();
    assert_eq!(gm.table()["edition"], "2024");
    shows(gm, "/settings", "All at their defaults");
    shows(gm, "/settings", "On (the default) (as printed): it counts as a weapon");
    gm.control("/settings", "Rules as printed").send(&[]).ok();
    gm.control("/settings", "Default rules").send(&[]).ok();
    assert_eq!(
        gm.table()["rules"],
        json!(["spell-crits-count-twice", "durations-run-from-the-turn"])
    );

    gm.control("/", "example").send(&[]).ok();
    gm.control("/settings", r#""edition":"2014""#).send(&[]).ok();
    assert_eq!([&gm.table()["edition"], &gm.combatant("Rook")["edition"]], ["2014", "2024"]);
    shows(gm, "/party", "2024 rules Sit out");
}

#[test]
fn a_new_character_takes_the_edition_and_the_background_of_its_form() {
    let server = playing("edition 2024");
    let gm = &server.gm;
    shows(gm, "/party", "Species");
    lacks(gm, "/party?edition=2014", "Species");
    let build = |name, more: &[(&str, &str)]| {
        let fields = [("name", name), ("class", "cleric"), ("level", "3"), ("race", "dwarf")];
        gm.form("/party/build", &[], &[&fields, more].concat()).ok();
    };
    build("Ann", &[("background", "sage")]);
    build("Bob", &[("edition", "2014")]);
    let paper = [("name", "Pip"), ("level", "1"), ("max-hp", "9"), ("edition", "2014")];
    gm.form("/party/paper", &[], &paper).ok();
    let editions = ["Ann", "Bob", "Pip"].map(|name| gm.combatant(name)["edition"].clone());
    assert_eq!(editions, ["2024", "2014", "2014"]);
    shows(gm, "/party/1?part=features", "Background Sage.");
    shows(gm, "/party/1?part=spells", "Magic Initiate");
    shows(gm, "/party/1/edit", "Species");
    lacks(gm, "/party/2/edit", "Species");

    let edit = gm.page("/party/1/edit").text;
    let version =
        edit.split(r#"name="version" value=""#).nth(1).unwrap().split('"').next().unwrap();
    let fields = [("name", "Ann"), ("version", version), ("background", "soldier")];
    gm.form(
        "/party/1/edit",
        &[],
        &[&fields[..], &[("masteries", "listed"), ("weapon", "mace")]].concat(),
    )
    .ok();
    shows(gm, "/party/1", "Cleric 3 · Soldier");
    shows(gm, "/party/1", "Weapon masteries Mace Sap");
    let sheet = &gm.get("/api/export/campaign").text;
    assert!(!sheet.contains("magic-initiate"), "the feat's spells go with it");
}

#[test]
fn a_sheet_reads_its_own_editions_entries_in_either_campaign() {
    let pages = |campaign: &str, own: &str| {
        let build = format!("build Ann paladin:5 edition={own} \n give Ann trident");
        let server = playing(&format!("edition {campaign} \n {build}"));
        let inventory = server.gm.words("/party/1?part=inventory");
        inventory.split_once("Trident 1d").unwrap().1[..1].to_owned()
    };
    assert_eq!([pages("2014", "2024"), pages("2024", "2014")], ["8", "6"]);
}

#[test]
fn a_player_changes_masteries_within_the_class_and_outside_a_fight() {
    let server = playing("edition 2024 \n build Ann barbarian:1 \n build Bob fighter:1");
    let ann = server.seat(&["Ann"]);
    let form = ann.control("/party/1", "masteries");
    form.send(&[("weapon", "maul"), ("weapon", "dagger")]).ok();
    shows(&ann, "/party/1", "2 of 2 Maul Topple A hit knocks");
    for (line, why) in [
        ("set Ann masteries=maul,dagger,club", "2 can be picked"),
        ("set Ann masteries=longbow", "cannot master the Longbow"),
        ("set Bob masteries=club", "not one of your characters"),
        ("set Ann inspiration=on", "GM"),
    ] {
        let reply = ann.say(line);
        assert!(reply.status >= 400 && reply.text.contains(why), "{line}: {reply:?}");
    }
    lacks(&ann, "/party/2", "Change masteries");
    server.gm.play("add ogre \n fight start");
    assert!(form.send(&[("weapon", "club")]).text.contains("during a fight"));
    server.gm.play("set Ann masteries=longbow");
}

#[test]
fn a_player_cannot_tell_a_foes_edition() {
    for campaign in ["2014", "2024"] {
        let seen = |edition: &str| {
            let server = playing(&format!(
                "edition {campaign} \n build Ann fighter:3 \n add ogre edition={edition}
                fight start Ann=20 Ogre=10 \n condition Ogre +prone"
            ));
            assert_eq!(server.gm.combatant("Ogre")["edition"], edition);
            let is_marked = server.gm.words("/").contains(&format!("(foes) {edition} rules"));
            assert_eq!(is_marked, edition != campaign);
            let ann = server.seat(&["Ann"]);
            let turn = ann.table()["stamps"]["turn"].as_str().unwrap().to_owned();
            let picker = format!("/?who=1&turn={turn}&do=attack&with=unarmed-strike");
            shows(&ann, &picker, "Pick the target");
            (ann.combatant("Ogre"), ["/", "/party", &picker].map(|path| ann.words(path)))
        };
        let (old, new) = (seen("2014"), seen("2024"));
        assert_eq!(old, new);
        assert_eq!(old.0["edition"], Value::Null);
    }
}

#[test]
fn the_other_editions_creatures_can_be_added() {
    let server = playing("build Ann fighter:1");
    let gm = &server.gm;
    assert_eq!(gm.page("/creatures?text=gob").json(), json!(["Goblin", "Hobgoblin"]));
    assert_eq!(gm.page("/creatures?text=2+goblin+w").json()[0], "2 Goblin Warrior (2024)");
    let adding = gm.control("/", r#""add""#);
    adding.send(&[("creature", "2 Goblin Warrior (2024)")]).ok();
    adding.send(&[("creature", "ogre"), ("edition", "2024")]).ok();
    assert_eq!(gm.combatant("Goblin Warrior 2")["edition"], "2024");
    assert_eq!(gm.combatant("Ogre")["max_hp"], 68);

    gm.form("/encounters", &[], &[("name", "Mixed"), ("from", "table")]).ok();
    gm.form("/encounters/mixed/creatures", &[], &[("find", "ogre")]).ok();
    gm.form("/encounters/mixed/creatures", &[], &[("find", "goblin boss")]).ok();
    shows(gm, "/encounters", "Ogre 2024 rules Ogre Goblin Boss 2024 rules");
    shows(gm, "/encounters/mixed", "AC 11 · 68 HP");
    shows(gm, "/encounters/mixed", "AC 11 · 59 HP");
}

#[test]
fn a_2024_campaign_rates_by_budget_everywhere() {
    let server = playing("edition 2024 \n example \n encounter the-mages-tower");
    let gm = &server.gm;
    let sum = "2,750 XP against 4 characters of level 5 leaves 250 of the moderate budget";
    shows(gm, "/encounters", "2,750 XP Moderate");
    shows(gm, "/encounters/the-mages-tower", sum);
    shows(gm, "/forecast", sum);
    shows(gm, "/", "Tower Moderate");
    gm.play("add adult-red-dragon \n condition adult-red-dragon +lair");
    shows(gm, "/forecast", "22,750 XP against 4 characters of level 5 is 18,350 over the high");
    gm.play("edition 2014");
    shows(gm, "/encounters/the-mages-tower", "for the head count is 4,125");
}

#[test]
fn the_library_lists_one_edition_and_marks_the_other() {
    let server = playing("edition 2024");
    let gm = &server.gm;
    shows(gm, "/library?kind=background", "Soldier");
    shows(gm, "/library/spell/cure-wounds", "2d8");
    shows(gm, "/library?q=cure+wounds&edition=2014", "Cure Wounds 2014 rules");
    lacks(gm, "/library/spell/cure-wounds?edition=2014", "2d8");
    shows(gm, "/library?q=duergar", "In the 2014 rules Duergar 2014 rules");
    let copy = gm.page("/library/creature/ogre/copy?edition=2014").text;
    assert!(copy.contains(r#"value="2014" selected"#), "a copy keeps its edition");

    let save = |name: &str| {
        let text = format!("[[creature]]\nname = \"{name}\"\nac = 10\nhp = 5");
        gm.form("/library/new/creature", &[], &[("text", &text), ("do", "save")]).text
    };
    assert!(save("Goblin Boss").contains("is already in the library"));
    assert!(save("Duergar").contains("/library/creature/duergar"));
}

#[test]
fn the_command_lists_the_open_campaigns_edition_or_the_one_that_is_named() {
    let folder = playing("edition 2024").kill();
    let ogre = |flags: &[&str]| {
        let mut command = program();
        command.args(["library", "--json", "ogre", "--data"]).arg(folder.path()).args(flags);
        let lists: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        json!([lists["creatures"][0]["edition"], lists["creatures"][0]["hp"]])
    };
    assert_eq!(ogre(&[]), json!(["2024", 68]));
    assert_eq!(ogre(&["--edition", "2014"]), json!(["2014", 59]));
}
