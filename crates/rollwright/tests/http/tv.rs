//! What the screen for the room says.

use crate::common::{Client, Server};

fn fighting(more: &str) -> (Server, Client) {
    let server = Server::start();
    server
        .gm
        .play("character Ann fighter:5 str=16 \n equip Ann longsword \n character Bob wizard:5");
    server.gm.play("add ogre \n add goblin count=2 \n add wolf hidden");
    server.gm.play("fight start Ann=20 Wolf=18 goblin-1=15 goblin-2=15 Bob=10 Ogre=5");
    server.gm.play(more);
    let tv = server.seat(&[]);
    (server, tv)
}

#[track_caller]
fn assert_says(tv: &Client, text: &str) {
    let words = tv.words("/").replace("&#39;", "'");
    assert!(words.contains(text), "no {text:?} in {words}");
}

#[test]
fn it_says_who_acts_and_who_is_to_come() {
    let (server, tv) = fighting("");
    assert_says(&tv, "Round 1 Ann 34 /34 HP Next Goblins Bob Ogre The dice");
    for (line, says) in [
        ("next", "The GM's turn Next Goblins Bob Ogre Ann The dice"),
        ("next", "Goblin 1 Unhurt Next Bob Ogre Ann The dice"),
        ("damage Ogre 99 \n next \n next", "Bob 22 /22 HP Next Ann Goblins The dice"),
        ("fight end", "Day 1 · 00:00 My campaign"),
    ] {
        server.gm.play(line);
        assert_says(&tv, says);
    }
    assert_says(&tv, "Foes Goblins");
}

#[test]
fn the_last_roll_is_the_last_that_the_players_saw() {
    let (server, tv) = fighting("attack Ann Ogre longsword d20=17 d8=4");
    for (line, says) in [
        (
            "roll 1d20 secret \n check Wolf stealth \n damage Wolf 1d4 \n next",
            "17 23 hit Ann attacks Ogre",
        ),
        ("attack Ogre Bob greatclub free d20=2", "Ann miss Ogre attacks Bob"),
        ("save Ann,Bob dex dc=12 d20=15,3", "Ann 15 success Bob 3 failure"),
        ("roll 2d6+1 d6=3,4", "Ann 8 The GM rolls"),
    ] {
        server.gm.play(line);
        assert_says(&tv, says);
    }
}

#[test]
fn a_crowd_that_has_no_room_is_counted() {
    let (server, tv) = fighting("damage goblin-2 4 \n condition goblin-1 +prone");
    assert_says(&tv, "Goblins 2 of 2 Prone 1 1 : Unhurt 2 : Bloodied");
    server.gm.play("add goblin count=30 \n damage Ogre 99");
    assert_says(&tv, "31 Unhurt 1 Bloodied");
    for letter in 'A'..='Z' {
        server.gm.play(&format!("add orc as=Orc{letter}"));
    }
    assert_says(&tv, "Foes, and 1 more Goblins");
    assert_says(&tv, "OrcZ Unhurt");
}

#[test]
fn the_damage_of_a_spell_on_several_is_shown_with_their_saves() {
    let server = Server::start();
    server.gm.play("example \n add ogre count=2");
    server.gm.play("cast Wren fireball foes d6=4,4,4,4,4,4,4,4 d20=1,20");
    let screen = server.seat(&[]).words("/");
    assert!(screen.contains("success 32 damage"), "{screen}");
}
