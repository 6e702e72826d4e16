//! The stored format is kept for good: a campaign that any release wrote must open whole.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rollwright_library::{builtin, export};
use rollwright_rules::content::{Kind, Library};
use rollwright_rules::words::{Edition, Id, Word};
use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Client, Server};

const CAMPAIGN: &str = "campaigns/1-my-campaign.sqlite";

/// The format that is written today.
const PRESENT: u32 = 2;

fn fixture(format: u32, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/format-{format}/{name}"))
}

fn column(db: &Connection, query: &str) -> Vec<String> {
    db.prepare(query)
        .unwrap()
        .query_map([], |row| row.get(0))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

fn records(server: &Server) -> Vec<Value> {
    serde_json::from_value(server.gm.get("/api/export/campaign").json()["records"].take()).unwrap()
}

#[test]
fn a_campaign_in_format_1_opens_whole() {
    let server = opens_whole(1);
    let journal = server.gm.words("/journal");
    assert!(
        journal.contains("Before the journal") && journal.contains("not over yet"),
        "{journal}"
    );
    assert!(server.gm.words("/settings").contains("Before an upgrade"));
}

#[test]
fn a_campaign_in_format_2_opens_whole() {
    let server = opens_whole(2);
    let export = server.gm.get("/api/export/campaign").json();
    assert_eq!(export["pictures"].as_array().unwrap().len(), 1);
    assert_eq!(export["journal"][0]["text"], "It rained");
    assert!(
        export["journal"][0]["recap"].to_string().contains("2 Wolves"),
        "{}",
        export["journal"]
    );
    assert!(server.gm.get("/api/export/log").text.contains("~~"), "an amendment's lines");
    let [vex, screen] = ["seat-1", "seat-2"].map(|key| Client::new(&server.gm.origin, key, ""));
    let hears = |seat: &Client| seat.table()["log"].to_string().contains("Vex takes 3");
    assert_eq!((hears(&vex), hears(&screen)), (true, false));
    server.gm.play("amend 1 never");
}

/// Checks the records, the log, the seats, the open question and the history of a fixture.
fn opens_whole(format: u32) -> Server {
    let folder = Arc::new(TempDir::new().unwrap());
    fs::create_dir(folder.path().join("campaigns")).unwrap();
    fs::copy(fixture(format, "campaign.sqlite"), folder.path().join(CAMPAIGN)).unwrap();
    fs::copy(fixture(format, "settings.json"), folder.path().join("settings.json")).unwrap();
    let db = Connection::open(folder.path().join(CAMPAIGN)).unwrap();
    let stored = column(&db, "SELECT record FROM records WHERE key != 'issued'");
    let lines =
        column(&db, "SELECT value ->> 'text' FROM log, json_each(gm), campaign WHERE step <= head");
    let steps: usize = column(&db, "SELECT '' || head FROM campaign")[0].parse().unwrap();
    drop(db);

    let server = Server::on(&folder);
    let opened = records(&server);
    assert_eq!(opened.len(), stored.len());
    for record in stored {
        assert!(opened.contains(&serde_json::from_str(&record).unwrap()), "{record}");
    }
    let log = server.gm.get("/api/export/log").text.replace('\\', "");
    assert!(lines.len() > 50 && lines.iter().all(|line| log.contains(line)));
    let again = server.gm.post("/api/command", &json!({ "line": "example", "id": "example" }));
    assert_eq!(again.ok().json()["repeated"], true);

    let [wren, screen] = ["seat-1", "seat-2"].map(|key| Client::new(&server.gm.origin, key, ""));
    assert_eq!((&server.gm.key[..], screen.combatant("Assassin")), ("gm", Value::Null));
    assert!(server.gm.table()["questions"][0]["about"] == "Shield");
    let full = wren.combatant("Wren")["hp"].as_i64().unwrap();
    wren.play("answer no");
    assert_eq!(wren.combatant("Wren")["hp"], full - 5);

    server.gm.play(&"undo\n".repeat(steps + 1));
    assert_eq!(server.gm.table()["combatants"], json!([]));
    server.gm.play(&"redo\n".repeat(steps));
    assert!(records(&server) == opened);
    server
}

#[test]
fn every_built_in_id_of_a_release_still_resolves() {
    for format in 1..=PRESENT {
        let listed = fs::read_to_string(fixture(format, "built-in-ids.txt")).unwrap();
        assert!(listed.lines().count() > 1_000);
        for line in listed.lines() {
            let (edition, name) = line.split_once(' ').unwrap_or(("2014", line));
            let (kind, id) = name.split_once('/').unwrap();
            let shelves =
                builtin().shelves().for_edition(edition.parse().unwrap()).without_others();
            let entry = shelves.entry(kind.parse().unwrap(), &Id::new(id));
            assert!(entry.is_some(), "campaigns refer to {line}; keep it, or make it an alias");
        }
    }
}

#[test]
fn the_script_of_format_1_still_plays() {
    let fields = "fight clock flipped bond form concentration chips spent budget policies hidden \
                  own-dice temp-hp exhaustion dying stable dead unprepared attuned xp";
    played(1, fields);
}

/// With `WRITE_FIXTURE` set, this also writes the fixture, if it is not there yet.
#[test]
fn the_fixtures_script_plays() {
    let fields = "edition stash coins timers away calls counters note notes rolled-hp background \
                  masteries spell-classes secret by-hand cleaves moved-to adjusted form";
    let server = played(PRESENT, fields);
    crate::pictures::upload(&server.gm, 1, &crate::pictures::png("Rook"), false).ok();
    crate::notes::write(&server.gm, "/journal", "evening-text", "It rained");
    if std::env::var_os("WRITE_FIXTURE").is_some() {
        write(&server);
    }
}

/// A table at the end of a fixture's script, which must have stored these fields.
fn played(format: u32, fields: &str) -> Server {
    let server = Server::start();
    server.gm.send("POST", "/api/import", &[], &export::library(&homebrew())).ok();
    for line in fs::read_to_string(fixture(format, "campaign.rw")).unwrap().lines() {
        let reply =
            server.gm.post("/api/command", &json!({ "line": line, "id": format!("{line:.50}") }));
        assert_eq!(reply.status, 200, "{line}: {}", reply.text);
    }
    assert_eq!(server.gm.table()["waiting_for"], json!(["Wren"]));
    let (entries, rest): (Vec<_>, Vec<_>) =
        records(&server).into_iter().partition(|it| it["entry"].is_object());
    assert!(
        Kind::ALL.iter().all(|kind| entries.iter().any(|it| it["entry"][kind.key()].is_object()))
    );
    let stored = Value::from(rest).to_string();
    let missing: Vec<_> =
        fields.split(' ').filter(|it| !stored.contains(&format!("\"{it}\""))).collect();
    assert!(missing.is_empty(), "nothing stores {missing:?}");
    server
}

/// Few and short built-in entries that between them use every field that any entry does.
fn homebrew() -> Library {
    fn fields(value: &Value, found: &mut BTreeSet<String>) {
        value.as_array().into_iter().flatten().for_each(|it| fields(it, found));
        for (key, value) in value.as_object().into_iter().flatten() {
            found.insert(key.clone());
            fields(value, found);
        }
    }
    let later = builtin().shelves().for_edition(Edition::Of2024).without_others();
    let later = Kind::ALL.iter().flat_map(|kind| later.entries(*kind));
    let mut entries: Vec<_> = builtin().entries().chain(later).map(|it| json!(it)).collect();
    entries.sort_by_cached_key(|value| value.to_string().len());
    let (mut library, mut found) = (Library::default(), BTreeSet::new());
    for mut value in entries {
        let before = found.len();
        fields(&value, &mut found);
        if found.len() > before {
            // Under its own name it would take the place of the built-in one.
            let entry = value.as_object_mut().unwrap().values_mut().next().unwrap();
            entry["name"] = format!("{} {}", entry["name"].as_str().unwrap(), found.len()).into();
            entry.as_object_mut().unwrap().remove("aliases");
            library.insert(serde_json::from_value(value).unwrap());
        }
    }
    // No day is built in.
    library.insert(serde_json::from_value(json!({ "day": { "name": "Dawn" } })).unwrap());
    library
}

fn write(server: &Server) {
    let fixture = |name| fixture(PRESENT, name);
    assert!(!fixture("campaign.sqlite").exists(), "a released fixture is never written again");
    let keys = [server.gm.key.clone(), server.seat(&["Wren", "Vex"]).key, server.seat(&[]).key];
    let mut settings = fs::read_to_string(server.data().join("settings.json")).unwrap();
    for (key, plain) in keys.iter().zip(["gm", "seat-1", "seat-2"]) {
        settings = settings.replace(key, plain);
    }
    fs::write(fixture("settings.json"), settings + "\n").unwrap();
    let db = Connection::open(server.data().join(CAMPAIGN)).unwrap();
    db.execute("VACUUM INTO ?1", [fixture("campaign.sqlite").to_str()]).unwrap();
    let mut ids = String::new();
    for &edition in Edition::ALL {
        let shelves = builtin().shelves().for_edition(edition).without_others();
        for it in Kind::ALL.iter().flat_map(|kind| shelves.entries(*kind)) {
            ids += &format!("{} {}/{}\n", edition.key(), it.kind().key(), it.id());
        }
    }
    fs::write(fixture("built-in-ids.txt"), ids).unwrap();
}
