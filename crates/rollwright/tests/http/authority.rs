//! Who may give which command.

use std::collections::BTreeSet;

use rollwright_script::VERBS;
use serde_json::json;

use crate::common::{Client, Server};

const TABLE: &str = "
    character Ann cleric:5 wis=16 spells=bless,cure-wounds
    character Bob wizard:5 int=16 spells=shield,fireball
    equip Ann mace
    give Ann shield
    give Ann potion-of-healing count=2
    equip Bob mace
    give Bob shield
    give Bob potion-of-healing count=2
    add ogre
    damage Ann,Bob 10";

/// What a player may do, as WHO, in an order that the rules allow.
const OWN: &[&str] = &[
    "attack WHO Ogre mace",
    "cast WHO bless",
    "drop WHO",
    "concentrate WHO \"Moth Cloak\"",
    "attack WHO Ogre total=3 damage=4",
    "use WHO dodge",
    "hitdice WHO 1",
    "drink WHO potion-of-healing",
    "save WHO dex dc=10",
    "check WHO athletics",
    "roll 1d6 by=WHO",
    "odds save WHO dex dc=10",
    "equip WHO shield",
    "unequip WHO shield",
    "set WHO own-dice=off never=shield",
];

/// What is the GM's, even for the player's own character.
const GMS: &[&str] = &[
    "edition 2014",
    "damage Ogre 5",
    "heal Ann 5",
    "temp Ann 5",
    "condition Ann +invisible",
    "improvise Ogre damage=5",
    "amend never",
    "turn Ann",
    "order Ann before=Ogre",
    "set Ann calls=on",
    "undo",
    "redo",
    "stabilize Ann",
    "turn Ann",
    "order Ann before=Ogre",
    "exhaustion Ann 0",
    "rest long",
    "wait 1h",
    "add goblin",
    "encounter anything",
    "remove Ogre",
    "character Cat rogue:20",
    "build Cat rogue:20",
    "creature Cat",
    "item Stick from=mace",
    "give Ann longsword",
    "take Ann mace",
    "pass Ann mace to=Bob",
    "coins Ann +1gp",
    "split",
    "counter Ann Luck max=3",
    "note Ann Hello",
    "adjust Ogre weaker",
    "update Ann",
    "levelup Ann cleric",
    "xp 100",
    "rule flanking on",
    "example",
    "import file.json",
    "fight start",
    "set Ann hp=30",
    "set Ann own-dice=on max-hp=300",
    "attack Ann Ogre mace free",
    "cast Ann bless ignore-armor",
    "cast Ann bless ignore-components",
    "save Ann dex bonus=20",
    "check Ann stealth secret",
    "save Ann,Bob dex",
];

fn table() -> (Server, Client) {
    let server = Server::start();
    server.gm.play(TABLE);
    let ann = server.seat(&["Ann"]);
    (server, ann)
}

#[track_caller]
fn assert_forbidden(server: &Server, seat: &Client, line: &str) {
    let (before, reply) = (server.gm.table(), seat.say(line));
    assert_eq!(reply.status, 403, "{line}: {}", reply.text);
    assert_eq!(server.gm.table(), before, "{line}");
}

#[test]
fn every_command_has_a_case_here() {
    let below = ["show", "next", "answer", "deathsave"];
    let lines = OWN.iter().chain(GMS).chain(&below);
    let covered: BTreeSet<_> = lines.map(|line| line.split(' ').next().unwrap()).collect();
    let missing: Vec<_> =
        VERBS.iter().map(|it| it.name).filter(|it| !covered.contains(it)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn a_player_acts_only_for_their_own_character() {
    let (server, ann) = table();
    let other = server.seat(&["Bob"]);
    for line in OWN.iter().map(|line| line.replace("WHO", "Ann")) {
        assert_forbidden(&server, &other, &line);
        ann.play(&line);
    }
    server.gm.play("set Ann hp=0");
    assert_forbidden(&server, &other, "deathsave Ann");
    ann.play("deathsave Ann d20=20");
    assert_eq!(ann.combatant("Ann")["hp"], 1);
}

#[test]
fn in_a_fight_a_player_rolls_one_death_save_on_their_turn() {
    let (server, ann) = table();
    server.gm.play("fight start Ogre=20 Ann=10 Bob=5 \n set Ann hp=0");
    assert_forbidden(&server, &ann, "deathsave Ann d20=12");
    server.gm.play("next");
    ann.play("deathsave Ann d20=12");
    assert_forbidden(&server, &ann, "deathsave Ann d20=12");
    server.gm.play("deathsave Ann d20=2 \n next \n next \n next");
    ann.play("deathsave Ann d20=12");
}

#[test]
fn the_gms_commands_are_refused_to_a_player() {
    let (server, ann) = table();
    GMS.iter().for_each(|line| assert_forbidden(&server, &ann, line));
    for (method, path) in [
        ("GET", "seats"),
        ("POST", "seats"),
        ("POST", "import"),
        ("GET", "export/campaign"),
        ("GET", "export/library"),
        ("GET", "export/log"),
    ] {
        assert_eq!(ann.send(method, &format!("/api/{path}"), &[], "{}").status, 403, "{path}");
    }
}

#[test]
fn the_gms_forms_are_refused_to_a_player() {
    let (server, ann) = table();
    let before = (server.gm.table(), server.gm.get("/api/seats").text);
    let forms = "players players/sharing players/everyone players/1/assign players/1/reissue \
                 players/1/revoke encounters encounters/a/name encounters/a/adjust/0 \
                 encounters/a/delete encounters/a/creatures library/new/item settings/campaigns \
                 settings/campaigns/open settings/campaigns/rename settings/backups \
                 settings/backups/restore settings/backups/decline forecast/longer \
                 forecast/cancel import import/confirm import/cancel";
    let headers = [("content-type", "application/x-www-form-urlencoded")];
    for form in forms.split(' ') {
        let reply = ann.send("POST", &format!("{}/{form}", ann.base), &headers, "name=Mine");
        assert_eq!(reply.status, 403, "{form}: {}", reply.text);
    }
    assert_eq!((server.gm.table(), server.gm.get("/api/seats").text), before);
}

#[test]
fn a_spectator_only_looks() {
    let (server, _) = table();
    let screen = server.seat(&[]);
    for line in OWN.iter().chain(GMS).chain(&["next", "answer yes", "deathsave Ann"]) {
        assert_forbidden(&server, &screen, &line.replace("WHO", "Ann"));
    }
    screen.play("show Ann");
}

#[test]
fn nobody_reads_the_servers_files_with_import() {
    let (server, _) = table();
    let file = server.data().join("settings.json");
    assert_forbidden(&server, &server.gm, &format!("import \"{}\"", file.display()));
}

#[test]
fn a_player_equips_only_what_they_carry() {
    let (server, ann) = table();
    assert!(matches!(ann.say("equip Ann plate-armor").status, 400 | 409));
    assert_eq!(server.gm.combatant("Ann")["ac"], 10);
}

#[test]
fn a_player_ends_only_their_own_turn() {
    let (server, ann) = table();
    server.gm.play("fight start Bob=20 Ann=10 Ogre=5");
    assert_forbidden(&server, &ann, "next");
    let early = ann.say("attack Ann Ogre mace");
    assert_eq!(early.status, 409);
    assert_eq!(early.json()["error"], "it is not Ann's turn; only the GM can allow it");
    server.gm.play("next");
    ann.play("next");
    assert_eq!(ann.table()["fight"], json!({ "round": 1, "turn": "Ogre" }));
}

#[test]
fn a_player_commands_their_summons() {
    let server = Server::start();
    server.gm.play("character Ann druid:5 spells=conjure-animals\ncharacter Bob fighter:1");
    let (ann, bob) = (server.seat(&["Ann"]), server.seat(&["Bob"]));
    ann.play("cast Ann conjure-animals summon=dire-wolf\ncheck dire-wolf-1 perception");
    assert_forbidden(&server, &bob, "check dire-wolf-1 perception");
}

#[test]
fn a_question_is_answered_by_its_owner_or_the_gm() {
    let (server, ann) = table();
    let bob = server.seat(&["Bob"]);
    for answerer in [&bob, &server.gm] {
        let asked = server.gm.say("attack Ogre Bob greatclub d20=5").ok().json();
        assert_eq!(asked["status"], "waiting");
        assert_eq!(bob.table()["questions"][0]["about"], "Shield");
        assert_eq!(
            (&ann.table()["questions"], &ann.table()["waiting_for"]),
            (&json!([]), &json!(["Bob"]))
        );
        assert_forbidden(&server, &ann, "answer yes");
        assert_forbidden(&server, &ann, "answer Bob yes");
        assert_eq!(ann.say("roll 1d6").json()["error"], "waiting for Bob");
        answerer.play("answer yes");
        assert_eq!(bob.combatant("Bob")["chips"], json!(["Shield"]));
        server.gm.play("undo");
    }
}

#[test]
fn one_fireball_asks_several_players_for_their_dice_at_once() {
    let (server, ann) = table();
    let bob = server.seat(&["Bob"]);
    server.gm.play("set Ann own-dice=on\nset Bob own-dice=on\nadd mage\ncast Mage fireball Ann,Bob d6=1,1,1,1,1,1,1,1");
    assert_eq!(ann.table()["waiting_for"], json!(["Ann", "Bob"]));
    let hp = |name| ann.combatant(name)["hp"].as_i64().unwrap();
    let before = [hp("Ann"), hp("Bob")];
    // Bob's second face must not become Ann's.
    bob.play("answer d20=20,20");
    ann.play("answer d20=1");
    assert_eq!([hp("Ann"), hp("Bob")], [before[0] - 8, before[1] - 4]);
}

#[test]
fn a_players_faces_are_not_used_for_a_foes_save() {
    let (server, _) = table();
    let bob = server.seat(&["Bob"]);
    server.gm.play("set Ogre own-dice=on");
    assert_eq!(bob.say("cast Bob fireball Ogre d20=1").ok().json()["status"], "waiting");
    assert_eq!(server.gm.table()["questions"][0]["who"], "Ogre");
}

#[test]
fn a_repeated_id_is_applied_once_even_at_once_or_after_a_restart() {
    let (server, ann) = table();
    let hit = json!({ "line": "damage Ogre 1", "id": "tap" });
    let replies = std::thread::scope(|scope| {
        let send = || server.gm.post("/api/command", &hit).ok().json();
        [(); 8].map(|()| scope.spawn(send)).map(|thread| thread.join().unwrap())
    });
    assert_eq!(replies.iter().filter(|it| it["repeated"] == false).count(), 1);
    assert!(
        replies
            .iter()
            .all(|it| (&it["log"], &it["events"]) == (&replies[0]["log"], &replies[0]["events"]))
    );
    let others = ann.post("/api/command", &json!({ "line": "roll 1d6", "id": "tap" })).ok();
    assert_eq!(others.json()["repeated"], false, "each seat has its own ids");

    let server = server.restart();
    server.gm.post("/api/command", &hit).ok();
    assert_eq!(server.gm.combatant("Ogre")["hp"], 58);
}

#[test]
fn commands_at_once_all_apply() {
    let (server, _) = table();
    std::thread::scope(|scope| {
        for _ in 0..5 {
            scope.spawn(|| server.gm.play(&"damage Ogre 1\n".repeat(10)));
        }
    });
    assert_eq!(server.gm.combatant("Ogre")["hp"], 9);
}
