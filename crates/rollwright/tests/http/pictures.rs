//! The pictures on tokens: who may change them, who may fetch them, and where they travel.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::common::{Client, Reply, Server, program};
use crate::secrets::difference;

/// Their ids are 1 to 5.
const TABLE: &str = "character Ann fighter:5 \n character Bob wizard:5 \n add goblin count=3";

/// The header of a PNG, and then something to tell it by.
fn png_of(side: u32, mark: &str) -> Vec<u8> {
    let side = side.to_be_bytes();
    [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &side, &side, b"\x08\x02\0\0\0", mark.as_bytes()]
        .concat()
}

pub fn png(mark: &str) -> Vec<u8> {
    png_of(64, mark)
}

pub fn upload(seat: &Client, who: u64, file: &[u8], shared: bool) -> Reply {
    let part = "--edge\r\ncontent-disposition: form-data; name=";
    let shared = if shared { format!("{part}\"shared\"\r\n\r\non\r\n") } else { String::new() };
    let head =
        format!("{shared}{part}\"picture\"; filename=\"a.png\"\r\ncontent-type: image/png\r\n\r\n");
    let kind = [("content-type", "multipart/form-data; boundary=edge")];
    let body = [head.as_bytes(), file, b"\r\n--edge--\r\n"].concat();
    seat.exchange("POST", &format!("{}/tokens/{who}", seat.base), &kind, &body).0
}

fn remove(seat: &Client, who: u64, how: &str) -> Reply {
    seat.form(&format!("/tokens/{who}/{how}"), &[], &[])
}

/// The addresses of the pictures on a seat's first page, below its base.
fn addresses(seat: &Client) -> BTreeSet<String> {
    let (page, start) = (seat.page("/").ok().text, format!("<img src=\"{}", seat.base));
    page.split(&start).skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
}

fn fetch(seat: &Client, address: &str) -> (Reply, Vec<u8>) {
    seat.exchange("GET", &format!("{}{address}", seat.base), &[], &[])
}

/// The marks of the pictures on a seat's first page.
fn marks(seat: &Client) -> Vec<String> {
    let mark =
        |address| String::from_utf8(fetch(seat, address).1.split_off(png("").len())).unwrap();
    let mut marks: Vec<_> = addresses(seat).iter().map(String::as_str).map(mark).collect();
    marks.sort();
    marks
}

fn table() -> Server {
    let server = Server::start();
    server.gm.play(TABLE);
    server
}

#[test]
fn a_picture_is_its_players_or_the_gms_to_change() {
    let server = table();
    let [ann, bob, tv] = [&["Ann"][..], &["Bob"], &[]].map(|names| server.seat(names));
    upload(&ann, 1, &png("ann"), false).ok();
    let (served, bytes) = fetch(&tv, addresses(&tv).first().unwrap());
    assert_eq!(bytes, png("ann"));
    assert_eq!(
        ["content-type", "x-content-type-options", "cache-control"].map(|it| served.header(it)),
        ["image/png", "nosniff", "private, max-age=31536000, immutable"]
    );
    for (seat, who, shared) in
        [(&bob, 1, false), (&tv, 1, false), (&ann, 3, false), (&ann, 1, true)]
    {
        assert_eq!(upload(seat, who, &png("prank"), shared).status, 403);
        assert_eq!(remove(seat, who, if shared { "remove-shared" } else { "remove" }).status, 403);
    }
    assert_eq!(marks(&bob), ["ann"]);
    upload(&server.gm, 1, &png("better"), false).ok();
    assert_eq!(marks(&ann), ["better"]);
    remove(&ann, 1, "remove").ok();
    assert!(marks(&tv).is_empty());
}

#[test]
fn like_creatures_share_a_picture_by_the_name_that_players_see() {
    let server = table();
    let (gm, tv) = (&server.gm, server.seat(&[]));
    upload(gm, 3, &png("goblins"), true).ok();
    gm.play("remove foes \n add goblin as=Beggar \n add goblin side=party");
    assert!(marks(&tv).is_empty(), "neither a renamed one nor an ally has it");
    gm.play("remove Goblin \n add goblin count=2");
    assert_eq!(marks(&tv), ["goblins"]);
    upload(gm, 8, &png("chief"), false).ok();
    assert_eq!(marks(&tv), ["chief"], "a mob shows its first");
    remove(gm, 8, "remove").ok();
    assert_eq!(marks(&tv), ["goblins"]);
    remove(gm, 9, "remove-shared").ok();
    assert!(marks(&tv).is_empty());
}

#[test]
fn only_a_small_raster_image_is_taken() {
    let server = table();
    let (gm, ann) = (&server.gm, server.seat(&["Ann"]));
    let sized = |bytes: usize| png(&"x".repeat(bytes - png("").len()));
    upload(&ann, 1, &sized(60 << 10), false).ok();
    upload(&ann, 1, &png("kept"), false).ok();
    let bad: [(&[u8], _); 6] = [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "JPEG, PNG or WebP"),
        (b"", "JPEG, PNG or WebP"),
        (&png("")[..14], "JPEG, PNG or WebP"),
        (b"\xff\xd8\xff\xe0\0\0 and no frame", "JPEG, PNG or WebP"),
        (&png_of(1025, ""), "1024 pixels"),
        (&sized((60 << 10) + 1), "60 KiB"),
    ];
    for (file, why) in bad {
        let reply = upload(gm, 1, file, false);
        assert!(reply.status == 400 && reply.text.contains(why), "{reply:?}");
    }
    assert_eq!(marks(gm), ["kept"]);
}

/// All that a player and a spectator get, where the Old Woman is this creature.
fn shown(old_woman: &str, secrets: impl Fn(&Client) -> BTreeSet<String>) -> Vec<String> {
    let server = table();
    server.gm.play(&format!("add {old_woman} as=\"Old Woman\" \n rule players-keep-sheets on"));
    upload(&server.gm, 3, &png("goblins"), true).ok();
    let seats = [server.seat(&["Ann"]), server.seat(&[])];
    let guesses = secrets(&server.gm);
    seats[0].play("roll 1d6 d6=4");
    let mut shown = Vec::new();
    for seat in &seats {
        for address in &guesses {
            let (guess, miss) = (fetch(seat, address), fetch(seat, "/pictures/1"));
            assert_eq!((guess.0.status, guess.1), (404, miss.1));
        }
        shown.extend(
            ["/", "/log", "/party", "/party/1", "/api/table"].map(|it| seat.page(it).ok().text),
        );
        shown.extend([upload(seat, 7, &png(""), false).text, remove(seat, 7, "remove").text]);
        assert_eq!(marks(seat), ["goblins"]);
    }
    shown
}

#[test]
fn a_token_tells_nothing_of_the_hidden_or_the_disguised() {
    let plain = shown("commoner", |_| BTreeSet::new());
    let secretive = shown("green-hag", |gm| {
        let open = addresses(gm);
        gm.play(
            "add green-hag hidden side=neutral \n add ogre hidden \n check Ann perception secret",
        );
        upload(gm, 7, &png("hags"), true).ok();
        upload(gm, 8, &png("ogre"), false).ok();
        assert_eq!(marks(gm), ["goblins", "hags", "ogre"]);
        &addresses(gm) - &open
    });
    for (plain, secretive) in plain.iter().zip(&secretive) {
        assert_eq!(difference(plain, secretive), None);
    }
}

#[test]
fn a_hidden_creatures_picture_wakes_no_page_and_shows_once_it_is_revealed() {
    let server = table();
    server.gm.play("add ogre hidden \n rule players-keep-sheets on");
    let ann = server.seat(&["Ann"]);
    ann.play("damage Ann 1");
    let mut stream = ann.follow(&format!("{}/live?page=%2F", ann.base));
    let before = stream.next().unwrap().1;
    upload(&server.gm, 6, &png("ogre"), false).ok();
    assert_eq!(difference(&before, &ann.page("/").text), None);
    server.gm.play("set Ogre hidden=off");
    assert!(stream.next().unwrap().1.contains("/pictures/"));
    let address = addresses(&ann).pop_first().unwrap();
    assert_eq!(fetch(&ann, &address).1, png("ogre"));
    server.gm.play("set Ogre hidden=on");
    assert_eq!(fetch(&ann, &address).0.status, 404);
}

fn import(gm: &Client, file: &Value) -> String {
    gm.post("/api/import", file).ok().json()["log"].to_string()
}

#[test]
fn pictures_outlast_an_undo_and_a_restart_and_travel_with_backups_and_exports() {
    let server = table();
    upload(&server.gm, 1, &png("ann"), false).ok();
    upload(&server.gm, 2, &png("bob"), false).ok();
    upload(&server.gm, 4, &png("goblins"), true).ok();
    server.gm.play("remove Ann \n undo \n remove Bob");
    let server = server.restart();
    let gm = &server.gm;
    assert_eq!(marks(gm), ["ann", "goblins"]);

    let export = gm.get("/api/export/campaign").ok();
    let printed = program().args(["export", "--data"]).arg(server.data()).output().unwrap();
    assert_eq!(String::from_utf8(printed.stdout).unwrap(), export.text);
    assert!(!gm.get("/api/export/library").ok().text.contains("pictures"));

    // The restart made a backup.
    let settings = gm.page("/settings").ok().text;
    let backup = settings.split("name=\"backup\" value=\"").nth(1).unwrap().split('"').next();
    remove(gm, 1, "remove").ok();
    gm.form("/settings/backups/restore", &[], &[("backup", backup.unwrap())]).ok();
    assert_eq!(marks(gm), ["ann", "goblins"]);
    let backups = std::fs::read_dir(server.data().join("backups/1-my-campaign")).unwrap();
    assert_eq!(backups.count(), 2, "a change of picture alone is worth a backup");

    server.found_campaign("Second");
    gm.play(TABLE);
    assert!(marks(gm).is_empty());
    assert!(import(gm, &export.json()).contains("2 pictures"));
    assert_eq!(marks(gm), ["ann", "goblins"]);
    assert_eq!(gm.get("/api/export/campaign").json()["pictures"], export.json()["pictures"]);
}

#[test]
fn an_import_names_each_picture_that_it_leaves_out_and_a_full_campaign_says_so() {
    let server = table();
    let gm = &server.gm;
    upload(gm, 1, &png("ann"), false).ok();
    let mut file = gm.get("/api/export/campaign").json();
    let good = file["pictures"][0]["data"].clone();
    file["pictures"] = json!([
        { "of": { "combatant": 1 }, "data": "PHN2Zy8+" },
        { "of": { "combatant": 6 }, "data": good },
    ]);
    let log = import(gm, &file);
    assert!(log.contains("picture 1: a picture must be a JPEG"), "{log}");
    assert!(log.contains("picture 2: the file lacks its combatant"), "{log}");
    gm.play("add ogre");
    assert!(marks(gm).is_empty());

    let kinds =
        (0..500).map(|n| json!({ "of": { "creatures": format!("kind{n}") }, "data": good }));
    file["pictures"] =
        [json!({ "of": { "combatant": 2 }, "data": good })].into_iter().chain(kinds).collect();
    assert!(import(gm, &file).contains("picture 501 and on"));
    assert!(upload(gm, 1, &png("ann"), false).text.contains("at most 500 pictures"));
    upload(gm, 2, &png("bob"), false).ok();
    gm.play("remove Bob");
    upload(gm, 1, &png("ann"), false).ok();
}
