//! Amendments and side commands, as they are stored and as each seat hears of them.

use serde_json::Value;

use crate::common::{Client, Server};

fn log(client: &Client) -> Vec<String> {
    serde_json::from_value(client.table()["log"].take()).unwrap()
}

fn hp(client: &Client, name: &str) -> Value {
    client.combatant(name)["hp"].take()
}

#[test]
fn an_amendment_survives_a_restart_and_strikes_the_old_lines_until_it_is_undone() {
    let server = Server::start();
    server.gm.play("character Vex rogue:1 hp=30 \n add ogre \n damage Vex 9 \n damage Ogre 2");
    let server = server.restart();
    server.gm.play("amend 2 damage=4");
    let server = server.restart();
    for client in [&server.gm, &server.seat(&["Vex"])] {
        let log = log(client);
        assert!(log.contains(&"~~Vex takes 9 damage, and has 21 HP~~".to_owned()), "{log:?}");
        assert!(log.contains(&"Vex takes 4 damage, and has 26 HP".to_owned()), "{log:?}");
        assert_eq!(log.iter().filter(|line| line.starts_with("~~")).count(), 1);
    }
    assert!(server.gm.get("/api/export/log").text.contains("- ~~Vex takes 9"));

    server.gm.play("amend 2 never");
    assert_eq!(log(&server.gm).iter().filter(|line| line.starts_with("~~")).count(), 2);
    server.gm.play("undo \n undo");
    assert_eq!(hp(&server.gm, "Vex"), 21);
    assert!(log(&server.gm).iter().all(|line| !line.starts_with("~~")));
}

#[test]
fn players_hear_nothing_of_an_amendment_to_a_secret_nor_of_a_preview() {
    let server = Server::start();
    server.gm.play("character Vex rogue:1 hp=30 \n add ogre hidden \n damage Vex 3");
    server.gm.play("damage Ogre 9 \n check Vex stealth secret");
    let vex = server.seat(&["Vex"]);
    let before = vex.table();
    server.gm.play("amend 2 never \n amend total=3 \n amend 2 damage=20 preview");
    assert_eq!(vex.table(), before);
}

#[test]
fn nobody_but_the_gm_learns_of_an_attack_before_it_is_confirmed() {
    let server = Server::start();
    server.gm.play("rule gm-confirms on \n character Vex rogue:1 hp=30 \n add mage");
    let vex = server.seat(&["Vex"]);
    let before = vex.table();
    server.gm.play("cast Mage fire-bolt Vex d20=20");
    assert_eq!(vex.table(), before);
    assert_eq!(vex.say("answer yes").status, 403);
    server.gm.play("answer hit damage=3");
    assert_eq!(hp(&vex, "Vex"), 27);
    assert!(log(&vex).iter().all(|line| !line.contains("critical")));
}

#[test]
fn a_side_command_and_the_open_question_both_survive_a_restart() {
    let server = Server::start();
    server.gm.play("character Wren wizard:1 hp=20 spells=shield \n character Vex rogue:1");
    server.gm.play("add goblin \n add ogre \n attack Goblin Wren scimitar d20=9 d6=1");
    let answer = server.seat(&["Wren"]).control("/", "\"no\"");
    assert_eq!(server.seat(&["Vex"]).say("check Vex stealth").status, 409);
    server.gm.play("damage Ogre 9 \n damage Ogre 1 \n undo");
    answer.send(&[]).ok();
    server.gm.play("attack Goblin Wren scimitar d20=9 d6=1 \n damage Ogre 5");

    let server = server.restart();
    assert_eq!(server.gm.table()["questions"][0]["about"], "Shield");
    server.gm.play("undo \n answer no");
    assert_eq!([hp(&server.gm, "Ogre"), hp(&server.gm, "Wren")], [50, 14]);
}

#[test]
fn work_on_the_library_stays_out_of_the_log() {
    let server = Server::start();
    let reply = server.gm.say("item Stick from=club").ok().json();
    assert_eq!(reply["log"][0], "Saved the item Stick");
    assert!(log(&server.gm).is_empty());
    server.gm.play("example");
    assert!(log(&server.gm).iter().all(|line| line.ends_with("joins the table")));
}

#[test]
fn keeping_a_ruling_stays_out_of_the_log_unless_it_replaces_an_entry() {
    let server = Server::start();
    server.gm.play("character Vex rogue:1 \n add ogre");
    let whip = "improvise Ogre name=Whip by=Vex damage=\"3 psychic\" keep=Vex";
    let is_prep = |line: &&String| line.contains("Saved the") || line.contains("changed");
    server.gm.play(whip);
    assert_eq!(log(&server.gm).iter().find(is_prep), None);
    server.gm.play(&whip.replace('3', "4"));
    assert!(log(&server.gm).iter().find(is_prep).unwrap().contains("replaces your earlier Whip"));
    let page = server.gm.page("/").ok().text;
    assert_eq!(page.matches("Amend: Vex uses Whip").count(), 2);
}

#[test]
fn only_the_gm_is_told_the_dc_of_a_called_save() {
    let server = Server::start();
    server
        .gm
        .play("character Vex rogue:1 \n set Vex calls=on \n improvise Vex save=dex dc=17 damage=2");
    assert!(server.gm.page("/").text.contains("DC 17"));
    assert!(!server.seat(&["Vex"]).page("/").text.contains("DC 17"));
}
