//! A request that comes late, or twice, does nothing that its sender did not see.

use serde_json::{Value, json};

use crate::common::{Client, Reply, Server};

fn fighting(order: &str) -> Server {
    let server = Server::start();
    server.gm.play(&format!("example \n add ogre count=3 \n fight start {order}"));
    server
}

#[track_caller]
fn refused(reply: &Reply, status: u16, why: &str) {
    assert!(reply.status == status && reply.text.contains(why), "{reply:?}");
}

/// The address of a spell's picker, for whoever has the turn.
fn picker(client: &Client, spell: &str) -> String {
    let page = client.page("/").text.replace("&amp;", "&");
    let link = page.split('"').find(|link| link.ends_with(&format!("with={spell}"))).unwrap();
    link.strip_prefix(&client.base).unwrap().to_owned()
}

fn stamped(client: &Client, line: &str, field: &str, stamp: &Value) -> Reply {
    client.post("/api/command", &json!({ "line": line, field: stamp }))
}

#[test]
fn end_turn_and_next_together_pass_one_turn() {
    let server = fighting("Rook=40 Vex=39 Mira=38");
    let player = server.seat(&["Rook"]);
    let (end_turn, next) = (player.control("/", "\"next\""), server.gm.control("/", "\"next\""));
    end_turn.send(&[]).ok();
    refused(&next.send(&[]), 409, "the turn has passed to Vex");
    assert_eq!(server.gm.table()["fight"]["turn"], "Vex");
}

#[test]
fn a_turn_stamp_lasts_for_its_turn_and_not_for_the_same_one_a_round_later() {
    let server = Server::start();
    let gm = &server.gm;
    gm.play("add ogre \n add goblin \n fight start Ogre=20 Goblin=1");
    let turn = gm.table()["stamps"]["turn"].take();
    gm.play("damage Goblin 1");
    stamped(gm, "next", "turn", &turn).ok();
    gm.play("next");
    refused(&stamped(gm, "next", "turn", &turn), 409, "the turn has passed");
}

#[test]
fn a_late_answer_is_not_used_for_the_next_question() {
    let server = Server::start();
    let (gm, script) = (
        &server.gm,
        "example \n add mage \n set Mage never=counterspell \n set Wren never=counterspell \n set Mira own-dice=on max-hp=90 hp=90",
    );
    gm.play(&format!("{script} \n cast Mira bless Rook \n cast Mage fireball Mira"));
    let player = server.seat(&["Mira"]);
    let (hers, his) = (player.control("/", "\"answer\""), gm.control("/", "\"answer\""));
    let question = gm.table()["questions"][0]["stamp"].take();
    hers.send(&[("d20", "19")]).ok();
    refused(&his.send(&[("d20", "4")]), 409, "no longer open");
    refused(&stamped(gm, "answer d20=4", "question", &question), 409, "no longer open");
    assert_eq!(gm.table()["waiting_for"], json!(["Mira"]));
    assert_eq!(gm.table()["questions"][0]["who"], "Mira");
}

#[test]
fn one_players_answer_leaves_the_others_question_good() {
    let server = Server::start();
    server.gm.play("example \n set Rook own-dice=on \n set Vex own-dice=on \n save Rook,Vex dex");
    let answers = ["Rook", "Vex"].map(|name| server.seat(&[name]).control("/", "\"answer\""));
    for answer in answers {
        answer.send(&[("d20", "11")]).ok();
    }
    assert_eq!(server.gm.table()["questions"], json!([]));
}

#[test]
fn undo_takes_back_only_what_its_label_names() {
    let server = fighting("Rook=40");
    let undo = server.gm.control("/", "\"undo\"");
    server.gm.play("damage Rook 3");
    refused(&undo.send(&[]), 409, "something else has happened");
    let undo = server.gm.control("/", "\"undo\"");
    undo.send(&[]).ok();
    refused(&undo.send(&[]), 409, "something else has happened");
    assert_eq!(server.gm.table()["fight"]["round"], 1);
}

#[test]
fn a_form_of_another_campaign_is_refused() {
    let server = Server::start();
    let gm = &server.gm;
    gm.play("example");
    let first = gm.table()["stamps"]["campaign"].take();
    gm.form("/settings/campaigns", &[], &[("name", "Second")]).ok();
    gm.play("example");
    let header = [("rollwright-campaign", first.as_str().unwrap())];
    refused(&gm.form("/do", &header, &[("line", "remove Rook")]), 409, "another campaign");
    refused(&gm.form("/encounters", &header, &[("name", "Lair")]), 409, "another campaign");
    refused(&stamped(gm, "remove Rook", "campaign", &first), 409, "another campaign");
    assert_eq!(gm.combatant("Rook")["name"], "Rook");
}

#[test]
fn a_retried_seat_is_made_once() {
    let server = Server::start();
    let seat = |key| server.gm.send("POST", "/api/seats", &[("idempotency-key", key)], "{}").ok();
    assert_eq!(seat("one").text, seat("one").text);
    assert_ne!(seat("one").text, seat("two").text);
}

#[test]
fn a_line_goes_by_its_id_and_not_by_the_header() {
    let server = Server::start();
    let say = |body| server.gm.send("POST", "/api/command", &[("idempotency-key", "k")], body).ok();
    say(r#"{"line": "add ogre"}"#);
    assert!(say(r#"{"line": "add wolf"}"#).text.contains("Wolf"));
}

#[test]
fn a_prompt_is_followed_once() {
    let server = fighting("Ogre-1=40 Vex=39");
    server.gm.play("set Vex hp=0 \n next");
    let death_save = server.gm.control("/", "\"death-save\"");
    death_save.send(&[("d20", "12")]).ok();
    refused(&death_save.send(&[("d20", "12")]), 409, "no longer due");
}

#[test]
fn a_rest_is_taken_once() {
    let server = Server::start();
    server.gm.play("example \n damage Rook 20");
    let rest = server.gm.control("/time", "short-rest");
    rest.send(&[]).ok();
    refused(&rest.send(&[]), 409, "time has passed");
}

#[test]
fn a_spell_with_nobody_ticked_is_cast_only_when_that_is_confirmed() {
    let server = fighting("Wren=40");
    let gm = &server.gm;
    let picker = picker(gm, "fireball");
    let cast = gm.control(&picker, "\"act\"");
    refused(&cast.send(&[]), 400, "Cast with no target");
    cast.send(&[("nobody", "on")]).ok();
}

#[test]
fn darts_that_are_not_counted_out_go_to_the_others_who_are_ticked() {
    let server = fighting("Wren=40");
    let gm = &server.gm;
    let picker = picker(gm, "magic-missile");
    let cast = gm.control(&picker, "\"act\"");
    let page = gm.page(&picker).text;
    let mut ogres = page.split("name=\"share-").skip(1).map(|rest| rest.split('"').next().unwrap());
    let (share, other) = (format!("share-{}", ogres.next().unwrap()), ogres.next().unwrap());
    refused(&cast.send(&[(&share, "3"), ("target", other)]), 400, "there are 3 to share");
    cast.send(&[(&share, "1"), ("target", other), ("d4", "1 1 1")]).ok();
    assert_eq!(["Ogre 1", "Ogre 2"].map(|name| gm.combatant(name)["hp"].clone()), [57, 55]);
}
