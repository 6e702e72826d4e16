//! Players who keep their own sheets, and sheets that go in exactly.

use crate::common::{Client, Server};
use crate::editions::{lacks, playing, shows};

const PARTY: &str = "
    character Kes fighter:3 hp=30
    character Odo cleric:3 wis=14 spells=bless
    add goblin
    give Kes ring-of-protection
    coins stash +9gp";

fn keeping() -> (Server, Client) {
    let server = playing(PARTY);
    server.gm.play("rule players-keep-sheets on");
    let kes = server.seat(&["Kes"]);
    (server, kes)
}

const KEPT: [&str; 16] = [
    "damage Kes 7",
    "heal Kes 2",
    "temp Kes 3",
    "condition Kes +prone",
    "condition Kes -prone",
    "counter Kes Luck max=3",
    "set Kes uses.luck=1",
    "coins Kes +5gp",
    "give Kes dagger count=2",
    "give Kes \"Silver key\" new",
    "take Kes dagger",
    "pass Kes dagger to=Odo",
    "pass Kes 2gp to=stash",
    "pass stash 1gp to=Kes",
    "set Kes attune=ring-of-protection",
    "set Kes notes=Mine",
];

#[test]
fn a_player_keeps_their_own_sheet_only_under_the_rule() {
    let server = playing(PARTY);
    let kes = server.seat(&["Kes"]);
    for line in KEPT.iter().chain(&["undo"]) {
        assert_eq!(kes.say(line).status, 403, "{line}");
    }
    server.gm.play("rule players-keep-sheets on");
    KEPT.iter().for_each(|line| kes.play(line));
    for told in ["Kes takes 7", "counts Luck", "Kes gets 5 gp", "Odo gets 1 × Dagger", "Silver key"]
    {
        shows(&server.gm, "/", told);
    }
    let before = server.gm.table();
    for line in [
        "damage Odo 1",
        "damage party 1",
        "heal Goblin 1",
        "condition Goblin +prone",
        "coins stash +1gp",
        "give stash dagger",
        "take Odo dagger",
        "pass Odo dagger to=Kes",
        "pass stash 1gp to=Odo",
        "pass Kes 1gp to=Goblin",
        "split",
        "set Kes max-hp=99",
        "set Kes str=20",
        "set Kes hit-dice=1",
        "set Kes feats=grappler",
        "set Kes feats=Mighty new",
        "set Kes uses.luck=3 hp=30",
        "note Kes Hello",
        "levelup Kes fighter",
        "exhaustion Kes 0",
        "condition Kes +exhaustion",
        "redo",
    ] {
        assert_eq!(kes.say(line).status, 403, "{line}");
    }
    assert_eq!(server.gm.table(), before);
}

#[test]
fn a_player_makes_the_picks_of_a_granted_level_and_no_more() {
    let (server, kes) = keeping();
    kes.play("set Kes subclass=champion");
    server.gm.play("levelup Kes fighter");
    assert_eq!(kes.say("set Kes str=13").status, 403);
    kes.play("set Kes str=11");
    shows(&server.gm, "/", "Kes: STR 10 to 11");
    assert_eq!(kes.say("set Kes feats=grappler").status, 403);
    kes.form("/party/1/complete", &[], &[]).ok();
    lacks(&kes, "/party/1?part=progression", "Choices to make");
    assert_eq!(kes.form("/party/2/complete", &[], &[]).status, 403);
    assert_eq!(kes.form("/party/1/grant", &[], &[("entry", "Grappler")]).status, 403);
}

#[test]
fn a_player_undoes_their_own_command_while_it_is_the_last() {
    let (server, kes) = keeping();
    let odo = server.seat(&["Odo"]);
    assert_eq!(kes.say("undo").status, 403);
    kes.play("damage Kes 3 \n damage Kes 9");
    assert_eq!(odo.say("undo").status, 403);
    let button = kes.control("/party/1", "undo");
    button.send(&[]).ok();
    assert_eq!(button.send(&[]).status, 409, "a second tap takes back no more");
    assert_eq!(server.gm.combatant("Kes")["hp"], 27);
    shows(&server.gm, "/", "The player of Kes takes back: 9 damage on Kes");
    lacks(&odo, "/", "takes back");

    let page = kes.page("/party/1").text;
    server.gm.play("note Kes \"Is a changeling\"");
    assert_eq!(kes.page("/party/1").text, page);
    assert_eq!(kes.say("undo").status, 403);
    server.gm.play("undo");
    kes.play("undo");
    assert_eq!(server.gm.combatant("Kes")["hp"], 30);
    shows(&server.gm, "/", "takes back: 9 damage on Kes");
}

#[test]
fn notes_reach_only_those_whom_they_are_for() {
    let (server, kes) = keeping();
    let odo = server.seat(&["Odo"]);
    let all = |seat: &Client| {
        [seat.page("/"), seat.page("/party/1"), seat.get("/api/table")].map(|it| it.text)
    };
    let before = [all(&kes), all(&odo)];
    server.gm.play("note Kes \"Is a changeling\" \n note Goblin \"Knows the way\"");
    assert_eq!([all(&kes), all(&odo)], before);
    kes.play("set Kes notes=\"Owes the guild\"");
    assert_eq!(all(&odo), before[1]);
    assert!(kes.page("/party/1").text.contains("Owes the guild"));
    let sheet = server.gm.page("/party/1").text;
    assert!(sheet.contains("Owes the guild") && sheet.contains("Is a changeling"));
}

#[test]
fn a_player_reaches_no_secret_entry_or_chip() {
    let (server, kes) = keeping();
    server.gm.play("item Doom type=worn ac=5 \n condition Kes +marked secret");
    let before = server.gm.table();
    for line in
        ["give Kes doom", "give Kes doom new", "condition Kes -marked", "condition Kes +marked"]
    {
        assert_ne!(kes.say(line).status, 200, "{line}");
    }
    assert_eq!(server.gm.table(), before);
}

#[test]
fn the_first_seat_offers_the_rule() {
    let server = playing(PARTY);
    assert!(server.gm.page("/players").text.contains(r#"name="keeping" form="seating" checked"#));
    server.gm.form("/players", &[], &[("who", "1"), ("keeping", "on")]).ok();
    assert!(server.gm.table()["rules"].to_string().contains("players-keep-sheets"));
    assert!(!server.gm.page("/players").text.contains(r#"name="keeping""#));
}

fn edit(gm: &Client, fields: &[(&str, &str)]) {
    gm.form("/party/1/edit", &[], &[&[("name", "Kes"), ("overwrite", "on")], fields].concat()).ok();
}

#[test]
fn growing_in_edit_wounds_nobody_and_is_told_by_name() {
    let server = playing("character Kes level=5 hp=40");
    let hp = || ["hp", "max_hp"].map(|key| server.gm.combatant("Kes")[key].as_i64().unwrap());
    edit(
        &server.gm,
        &[("level", "5"), ("class-0", "fighter"), ("rolled-hp", "44"), ("max-hp", "")],
    );
    shows(&server.gm, "/", "class level 5 on paper to Fighter 5");
    assert_eq!(hp(), [44, 44]);
    server.gm.play("damage Kes 4");
    edit(
        &server.gm,
        &[("class-0", "fighter"), ("level-0", "6"), ("con", "14"), ("rolled-hp", "44")],
    );
    assert_eq!(hp(), [58, 62]);
    shows(&server.gm, "/party/1?part=progression", "Raise the scores");
    server.gm.form("/party/1/final", &[], &[]).ok();
    lacks(&server.gm, "/party/1?part=progression", "Raise the scores");
}

#[test]
fn a_new_race_or_class_takes_what_the_old_one_gave() {
    let server = playing("build Kes wizard:3 race=dragonborn \n set Kes feats=grappler");
    shows(&server.gm, "/party/1", "Breath Weapon");
    edit(&server.gm, &[("race", "Sea Elf"), ("class-0", "fighter"), ("level-0", "3")]);
    lacks(&server.gm, "/party/1", "Breath Weapon");
    shows(&server.gm, "/party/1?part=spells", "knows no spells");
    for kept in ["Grappler", "Fey Ancestry", "applies the traits of the Elf"] {
        shows(&server.gm, "/party/1?part=features", kept);
    }
    shows(&server.gm, "/", "forgets");
}

#[test]
fn a_new_subclass_takes_the_spells_that_the_old_one_gave() {
    let server = playing("edition 2024 \n build Kes warlock:7");
    shows(&server.gm, "/party/1?part=spells", "Burning Hands");
    server.gm.form("/party/1/subclass", &[], &[("class", "warlock"), ("entry", "Moth Queen")]).ok();
    lacks(&server.gm, "/party/1?part=spells", "Burning Hands");
    lacks(&server.gm, "/party/1?part=spells", "Too many");
}

#[test]
fn gear_counts_toward_what_is_prepared_and_says_when_it_gives_nothing() {
    let server =
        playing("character Kes wizard:5 int=12 spells=shield \n give Kes ring-of-protection");
    shows(&server.gm, "/party/1?part=spells", "1 of 6");
    server.gm.play("equip Kes headband-of-intellect \n set Kes attune=ring-of-protection");
    shows(&server.gm, "/party/1?part=spells", "1 of 9");
    shows(&server.gm, "/party/1?part=inventory", "+1 AC · gives nothing until it is equipped");
}

#[test]
fn the_time_page_spends_no_die_on_the_unhurt() {
    let server = playing("character Kes fighter:5 \n damage Kes 1");
    server.gm.control("/time", "short-rest").send(&[("@1", "4")]).ok();
    server.gm.play("set Kes hp=1 \n rest short Kes=4");
    assert_ne!(server.gm.say("hitdice Kes").status, 200);
}
