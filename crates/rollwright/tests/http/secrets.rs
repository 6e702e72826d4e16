//! Two tables that differ only in secrets must look the same to a player, byte for byte.

use std::collections::BTreeSet;

use serde_json::json;

use crate::common::{Client, Server};

const PARTY: &str = "
    character Ann fighter:5 str=16
    character Bob wizard:5 int=16 spells=shield,fire-bolt,hold-person
    equip Ann longsword";

/// The foe that the players see, with different numbers, and then things that only one table has.
const SECRETS: [&str; 2] = [
    "creature Brute type=humanoid ac=11 hp=100 str=12 dex=10 wis=8
    equip Brute club",
    "creature Brute type=humanoid ac=14 hp=160 str=13 dex=16 wis=11 cr=1 saves=con skills=stealth immune=poison resist=slashing vulnerable=fire caster=wizard:3 spells=sleep
    equip Brute club
    give Brute dagger
    add assassin as=Bruiser hidden
    add goblin as=Annex hidden
    roll 1d20 secret
    check Ann perception secret
    damage Bruiser 2d6
    condition Bruiser +poisoned
    check Bruiser stealth
    condition Ann +doomed secret
    condition Brute +marked secret
    add wolf count=2 hidden
    item Brute-Bane from=longsword",
];

/// Who says what. Every die is given, so that the two tables stay in step.
const PLAY: &[(&str, &str)] = &[
    ("ann", "attack Ann Bru longsword d20=19 d8=4"),
    ("ann", "attack An Brute longsword d20=2"),
    ("bob", "cast Bob fire-bolt Brute d20=18 d10=3,3"),
    ("gm", "attack Brute Ann club d20=18 d4=2"),
    ("gm", "attack Brute Bob club d20=10 d4=2"),
    ("ann", "roll 1d6 d6=3"),
    ("bob", "answer yes"),
    ("bob", "cast Bob hold-person Brute d20=19"),
    ("gm", "save Brute con dc=10 d20=18"),
    ("ann", "show Brute"),
    ("ann", "show Bruiser"),
    ("ann", "show Bruise"),
    ("ann", "show @4"),
    ("ann", "attack Ann Bruiser longsword"),
    ("ann", "attack Ann @4 longsword"),
    ("ann", "attack Ann Brute brute-ban"),
    ("ann", "attack Brute Ann dagger"),
    ("ann", "attack Brute Ann dagge"),
    ("ann", "cast Brute slee"),
    ("ann", "drink Brute dagge"),
    ("ann", "unequip Brute dagger"),
    ("ann", "equip Ann brute-ban"),
    ("ann", "equip Ann brute-bane"),
    ("ann", "attack Ann Brute brute-bane"),
    ("ann", "drink Ann brute-bane"),
    ("ann", "unequip Ann brute-bane"),
    ("ann", "use Ann brute-bane"),
    ("ann", "show Ann"),
    ("ann", "drink Ann brute-ban"),
    ("ann", "give Ann brute-ban"),
    ("ann", "\"give\" Ann brute-ban"),
    ("ann", "save Bruiser dex"),
    ("ann", "save foes dex"),
    ("ann", "answer Bruiser yes"),
    ("ann", "odds attack Ann Brute longsword"),
    ("ann", "odds attack Brute Ann club"),
    ("ann", "odds save Brute dex dc=12"),
    ("bob", "odds cast Bob hold-person Brute"),
    ("ann", "odds save Ann dex dc=12"),
];

/// Pages of every kind, whether or not a player may have them. Brute is 3, and Bruiser is 4.
const PAGES: &[&str] = &[
    "/",
    "/?who=3",
    "/?who=4&do=attack&with=shortsword",
    "/party",
    "/party/1",
    "/party/1?part=inventory",
    "/party/1?part=features",
    "/party/1?part=progression",
    "/party/1/edit",
    "/party/2",
    "/party/2?part=spells",
    "/party/3",
    "/party/3?part=inventory",
    "/party/4",
    "/party/4/edit",
    "/time",
    "/creatures",
    "/library?q=brute",
    "/library/item/brute-bane",
    "/encounters",
    "/players",
    "/forecast",
    "/import",
    "/time",
    "/library/item/brute-bane/edit",
    "/library/item/brute-bane/copy",
    "/library/item/brute-ban",
    "/settings",
    "/complete?line=attack+Ann+",
    "/complete?line=attack+Brute+Ann+",
    "/complete?line=cast+Brute+",
    "/complete?line=give+Ann+brute",
    "/complete?line=equip+Ann+brute",
    "/complete?line=unequip+Brute+",
];

fn fetch(seat: &Client, path: &str) -> String {
    let reply = seat.page(path);
    format!("{path}: {} {}", reply.status, reply.text)
}

fn glance(seat: &Client) -> [String; 2] {
    ["/", "/api/table"].map(|path| fetch(seat, path))
}

/// Every page, and those that the fight page links to, such as each target picker.
fn browse(seat: &Client) -> Vec<String> {
    let (home, start) = (seat.page("/").ok().text, format!("href=\"{}", seat.base));
    let links = home
        .split(&start)
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap().replace("&amp;", "&"));
    let paths: BTreeSet<_> = links.chain(PAGES.iter().map(ToString::to_string)).collect();
    paths.iter().map(|path| fetch(seat, path)).collect()
}

/// Plays an evening, and gives all that the players and a spectator were shown.
fn shown(secrets: &str) -> Vec<String> {
    let server = Server::start();
    server.gm.play(PARTY);
    server.gm.play(secrets);
    let seats = [server.seat(&["Ann"]), server.seat(&["Bob"]), server.seat(&[])];
    let mut shown: Vec<_> = seats.iter().flat_map(browse).collect();
    let start =
        if secrets.contains("Bruiser") { "Bruiser=2 Annex=1 wolf-1=1 wolf-2=1" } else { "" };
    let start = format!("fight start Ann=20 Bob=15 Brute=10 {start}");
    for (who, line) in PLAY.iter().chain(&[("gm", &*start), ("ann", "next")]) {
        if *who == "gm" {
            server.gm.play(line);
        } else {
            let reply = seats[usize::from(*who == "bob")].say(line);
            shown.push(format!("{line}: {} {}", reply.status, reply.text));
        }
        shown.extend(seats.iter().flat_map(glance));
    }
    shown.extend(seats.iter().flat_map(browse));
    shown
}

/// Where two texts part, if they do.
pub(crate) fn difference(one: &str, other: &str) -> Option<String> {
    let same = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let near =
        |text: &str| String::from_iter(text.chars().skip(same.saturating_sub(150)).take(400));
    (one != other).then(|| format!("{}\n{}", near(one), near(other)))
}

#[test]
fn pages_json_replies_refusals_and_suggestions_hold_no_secret() {
    let [plain, secretive] = SECRETS.map(shown);
    for (plain, secretive) in plain.iter().zip(&secretive) {
        if let Some(difference) = difference(plain, secretive) {
            panic!("{plain:.60}\n{difference}");
        }
    }
    assert!(
        plain.iter().any(|it| it.contains("do=cast&with=hold-person: 200")),
        "pickers were seen"
    );
    assert!(plain.iter().any(|it| it.contains("7 slashing [4 +3]")), "the evening was played");
}

#[test]
fn a_foes_health_is_a_band() {
    let server = Server::start();
    server.gm.play(PARTY);
    server.gm.play("creature Brute hp=20");
    let ann = server.seat(&["Ann"]);
    for (hp, band) in [(20, "unhurt"), (11, "hurt"), (10, "bloodied"), (0, "down")] {
        server.gm.play(&format!("set Brute hp={hp}"));
        let brute = ann.combatant("Brute");
        assert_eq!(
            (brute["health"].as_str(), brute.get("hp"), brute.get("ac")),
            (Some(band), None, None)
        );
        assert_eq!(server.gm.combatant("Brute")["hp"], hp);
    }
    assert_eq!(ann.combatant("Bob")["hp"], 22);
}

#[test]
fn a_hidden_player_reads_her_own_rolls_and_nobody_else_does() {
    let server = Server::start();
    server.gm.play(PARTY);
    server.gm.play("set Ann hidden=on\nset Bob hidden=on");
    let seats = [&["Ann"][..], &["Ann", "Bob"], &[]].map(|names| server.seat(names));
    let order = json!({ "line": "check Ann stealth d20=12", "id": "once" });
    for _ in 0..2 {
        let told = seats[0].post("/api/command", &order).ok().json();
        assert_eq!(told["log"], json!(["Ann, Stealth check: 12 (d20 12, DEX +0)"]));
    }
    server.gm.play("check Ann,Bob arcana d20=17,4");
    assert!(seats[0].page("/").text.contains(r#"title="d20">17<"#), "it is in her tray");

    let server = server.restart();
    let rolls = seats.map(|seat| {
        let log = Client::new(&server.gm.origin, &seat.key, "").table()["log"].to_string();
        ["Ann, Stealth", "Ann, Arcana", "Bob, Arcana"].map(|roll| log.contains(roll))
    });
    assert_eq!(rolls, [[true, true, false], [true; 3], [false; 3]]);
}

#[test]
fn a_hidden_stirge_is_pulled_off_with_the_button_that_is_shown() {
    let server = Server::start();
    server.gm.play(PARTY);
    server.gm.play("add stirge hidden\nattack Stirge Ann blood-drain d20=19");
    let ann = server.seat(&["Ann"]);
    assert_eq!(ann.combatant("Ann")["chips"], json!(["Unseen effect"]));
    let guess = ann.say("use Ann pull-off");
    assert!(guess.text.contains("unknown attack or action") && !guess.text.contains("Pull Off"));
    ann.control("/", "break-free").send(&[]);
    assert_eq!(server.gm.combatant("Ann")["chips"], json!([]));
}

#[test]
fn a_refusal_names_no_secret_chip_and_an_unseen_turn_is_still_a_turn() {
    let server = Server::start();
    server.gm.play(PARTY);
    server.gm.play("add ogre hidden\ncondition Bob +paralyzed secret\ndamage Ann 44");
    let [ann, bob] = ["Ann", "Bob"].map(|name| server.seat(&[name]));
    assert_eq!(bob.say("use Bob dodge").json()["error"], "that does not work; ask the GM");
    server.gm.play("fight start Ogre=20 Ann=10 Bob=5");
    assert_eq!(ann.combatant("Ann")["state"], "dying");
    assert_eq!([ann.say("deathsave Ann").status, bob.say("next").status], [403; 2]);
}

#[test]
fn a_stream_sends_nothing_when_only_secrets_change() {
    let server = Server::start();
    server.gm.play(PARTY);
    server.gm.play(SECRETS[0]);
    for seat in [server.seat(&["Ann"]), server.seat(&[])] {
        let live = format!("{}/live?page=%2F", seat.base);
        let (mut gm, mut table, mut page) =
            (server.gm.follow("/api/events"), seat.follow("/api/events"), seat.follow(&live));
        let now = || (seat.get("/api/table").text, seat.page("/").text);
        let mut next = || (table.next().unwrap().1, page.next().unwrap().1);
        assert_eq!(next(), now());
        gm.next().unwrap();
        let secrets = [
            "add ogre hidden",
            "damage Ogre 5",
            "roll 1d20 secret",
            "undo",
            "set Brute base-ac=19 wis=3",
            "give Brute dagger",
            "condition Ann +doomed secret",
            "item Brute-Bane from=longsword",
            "remove Ogre",
        ];
        for line in secrets {
            server.gm.play(line);
            gm.next().expect("the GM hears of it");
        }
        server.gm.play("damage Ann 1");
        assert_eq!(next(), now());
    }
}

#[test]
fn a_name_stays_text() {
    let server = Server::start();
    let name = "<img src=x onerror=alert(1)>";
    server
        .gm
        .play(&format!("character \"{name}\" fighter:1\ncondition @1 \"+<script>\"\nfight start"));
    let player = server.seat(&[name]);
    for seat in [&server.gm, &player] {
        assert_eq!(seat.table()["combatants"][0]["name"], name);
        for page in browse(seat).iter().filter(|page| !page.starts_with("/complete")) {
            assert!(!page.contains("<img src=x") && !page.contains("<script>"), "{page}");
        }
    }
    assert!(!server.gm.get("/api/export/log").ok().text.contains(" <img"));
}

#[test]
fn no_key_is_in_an_export_or_a_campaigns_file() {
    let server = Server::start();
    server.gm.play(PARTY);
    let ann = server.seat(&["Ann"]);
    ann.play("roll 1d6");
    let mut texts = ["campaign", "library", "log"]
        .map(|it| server.gm.get(&format!("/api/export/{it}")).ok().text)
        .to_vec();
    for file in std::fs::read_dir(server.data().join("campaigns")).unwrap() {
        texts.push(String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).into());
    }
    assert!(texts.iter().all(|text| !text.contains(&ann.key) && !text.contains(&server.gm.key)));
}
