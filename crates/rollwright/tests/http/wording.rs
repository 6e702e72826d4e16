//! Adding the official wording, and who sees it where.

use crate::common::wording::{GLOSSARY, MIRRORED, MONSTERS, SPELLS, SPELLS_2024, pin_mirror};
use crate::common::{Client, Reply, Server};
use crate::editions::playing;

fn upload(seat: &Client, path: &str, files: &[(&str, &str)]) -> Reply {
    let part = |(name, text): &(&str, &str)| {
        format!(
            "--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{name}\"\r\n\r\n{text}\r\n"
        )
    };
    let body = files.iter().map(part).collect::<String>() + "--cut--\r\n";
    let kind = [("content-type", "multipart/form-data; boundary=cut")];
    seat.send("POST", &format!("{}/settings/wording{path}", seat.base), &kind, &body)
}

fn has(seat: &Client, path: &str, wanted: &str) -> bool {
    seat.page(path).ok().text.contains(wanted)
}

#[test]
fn dropped_files_are_shown_as_text_in_their_own_edition_until_they_are_removed() {
    let server = playing("character Ana cleric:1");
    let (gm, ana, before) = (&server.gm, server.seat(&["Ana"]), server.gm.table());
    assert!(!has(gm, "/lookup?q=fireball", "Official wording"));
    let from_windows = format!("\u{feff}{}", SPELLS_2024.replace('\n', "\r\n"));
    let files =
        [("a.txt", SPELLS), ("b", MONSTERS), ("spells (1).md", &from_windows), ("c.md", GLOSSARY)];
    assert_eq!(upload(&ana, "", &files).status, 403);
    upload(gm, "", &files).ok();
    assert_eq!(gm.table(), before);

    let card = ana.page("/lookup?q=fireball").text;
    for wanted in
        ["&lt;script&gt;", "<th>Smell</th>", "<td>Toast</td>", "CC BY 4.0", "differs from"]
    {
        assert!(card.contains(wanted), "no {wanted} in {card}");
    }
    assert!(
        !card.contains("<script") && !card.contains("example.invalid") && !card.contains("newer")
    );
    assert!(has(gm, "/library/spell/shield", "A test ward"));
    assert!(!has(gm, "/library/item/shield", "A test ward"));
    assert!(has(gm, "/library/spell/bless", "no passage on this"));
    assert!(has(gm, "/lookup?q=goblin", "<b>Spoon (Recharge 5–6).</b> A test jab."));
    assert!(
        !has(&ana, "/lookup?q=goblin", "test jab")
            && !has(&ana, "/lookup?q=Goblin&in=line", "test jab")
    );
    assert!(has(gm, "/library/spell/fireball?edition=2024", "<td><b>Cinnamon</b></td>"));

    let server = server.restart();
    let gm = &server.gm;
    server.found_campaign("Second");
    gm.play("edition 2024");
    assert!(
        has(gm, "/lookup?q=prone", "Flat on the floor")
            && has(gm, "/lookup?q=falling", "Down is quick")
    );
    assert!(has(gm, "/settings", "Added: 2 of 11 files"));
    gm.form("/settings/wording/remove", &[], &[("edition", "2024")]).ok();
    assert!(!has(gm, "/lookup?q=prone", "Official wording"));
    assert!(has(gm, "/library/spell/shield?edition=2014", "A test ward"));
    gm.form("/settings/wording/remove", &[], &[("edition", "2014")]).ok();
    assert!(!server.data().join("wording.json").exists());
}

#[test]
fn a_wrong_file_is_told_why_and_changes_nothing() {
    let server = Server::start();
    upload(&server.gm, "", &[("good", SPELLS)]).ok();
    let kept = || std::fs::read(server.data().join("wording.json")).unwrap();
    let before = kept();
    for (text, why) in [
        ("\n", "is empty"),
        ("PK\u{3}\u{4}", "ZIP archive"),
        ("%PDF-1.7", "is a PDF"),
        ("\n<!DOCTYPE html><p>Spells", "Download raw file"),
        (&SPELLS[..40], "cut off or damaged"),
        ("{\"spell\": []}", "not a list of records"),
        (&SPELLS.replace("2014", "2024"), "data for 2024"),
        (&SPELLS.replace("/spells/", "/skills/"), "No card shows anything from it.txt"),
        ("# Spells\n## Spell Descriptions\n#### Fireball\nOlder.", "not that chapter of SRD 5.2.1"),
        ("Buy milk", "neither the JSON"),
        (&"x".repeat((16 << 20) + (65 << 10)), "limit of 16 MB"),
    ] {
        let reply = upload(&server.gm, "", &[("it.txt", text)]);
        assert!(reply.status == 400 && reply.text.contains(why), "{why}: {}", reply.text);
    }
    assert_eq!(kept(), before);
    let said = upload(&server.gm, "", &[("a", MONSTERS), ("list.txt", "Buy milk")]).ok().text;
    assert!(
        said.contains("Added 5e-SRD-Monsters.json") && said.contains("list.txt was not added"),
        "{said}"
    );
}

#[test]
fn fetched_files_are_added_only_if_all_have_their_hashes() {
    let server = Server::start();
    let (gm, path) = (&server.gm, "/fetched?edition=2014");
    pin_mirror(&server, 1);
    let changed = SPELLS.replace("test", "best");
    assert!(
        upload(gm, path, &[MIRRORED[0], (MIRRORED[1].0, &changed)]).text.contains("hash differs")
    );
    assert!(upload(gm, path, &MIRRORED[..1]).text.contains("5e-SRD-Spells.json did not arrive"));
    assert!(!server.data().join("wording.json").exists());
    upload(gm, path, &MIRRORED).ok();
    assert!(
        has(gm, "/lookup?q=fireball", "test flame")
            && !has(gm, "/lookup?q=fireball", "differs from")
    );
    upload(gm, "", &[("again", &SPELLS.replace('\n', "\r\n"))]).ok();
    assert!(!has(gm, "/lookup?q=fireball", "differs from"));

    let policy = |path| gm.page(path).header("content-security-policy").to_owned();
    assert!(policy("/settings/wording/fetcher.js").ends_with("connect-src http://127.0.0.1:1/"));
    assert!(!policy("/settings").contains("http"));
    std::fs::write(server.data().join("wording-sources.toml"), "from = 3").unwrap();
    assert!(has(gm, "/settings", "cannot be used") && !has(gm, "/settings", "data-fetches"));
}

#[test]
fn a_damaged_store_is_said_and_stops_nothing() {
    let folder = Server::start().kill();
    std::fs::write(folder.path().join("wording.json"), "{\"version\": 1, \"fi").unwrap();
    let server = Server::on(&folder);
    assert!(has(&server.gm, "/lookup?q=fireball", "8d6"));
    assert!(has(&server.gm, "/settings", "The wording cannot be read"));
    upload(&server.gm, "", &[("spells", SPELLS)]).ok();
    assert!(has(&server.gm, "/lookup?q=fireball", "test flame"));
}
