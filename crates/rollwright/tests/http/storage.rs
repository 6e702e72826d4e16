//! Nothing is lost: restarts, kills, failed writes, and files that cannot be used.

use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;
use tempfile::TempDir;

use crate::common::{Client, Server, program};

fn campaign_file(folder: &Path) -> PathBuf {
    folder.join("campaigns").join("1-my-campaign.sqlite")
}

fn hp(seat: &Client, name: &str) -> i64 {
    seat.combatant(name)["hp"].as_i64().unwrap()
}

/// What the program says when it will not serve.
fn complaint(data: &Path, port: u16) -> String {
    let mut serve = program();
    let output = serve
        .args(["--no-open", "--port", &port.to_string(), "--data"])
        .arg(data)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

/// A stopped table's folder, with all that it holds in the campaign's one file, and a backup.
fn played_folder() -> Arc<TempDir> {
    let server = Server::start();
    server.gm.play("example");
    let folder = server.kill();
    let opened = rollwright::store::Folder::open(folder.path()).unwrap();
    drop(rollwright::app::App::open(opened, Default::default(), None).unwrap());
    folder
}

#[test]
fn a_fight_an_open_question_and_the_seats_survive_a_restart() {
    let server = Server::start();
    server
        .gm
        .play("example\nadd ogre\nfight start Ogre=30\nattack Ogre Wren greatclub d20=9 d8=1,1");
    let (wren, before) = (server.seat(&["Wren"]), server.gm.table());
    assert_eq!(before["questions"][0]["about"], "Shield");
    let (key, full) = (server.gm.key.clone(), hp(&wren, "Wren"));

    let server = server.restart();
    assert_eq!((server.gm.table(), &server.gm.key), (before, &key));
    Client::new(&server.gm.origin, &wren.key, "").play("answer no");
    assert_eq!(hp(&server.gm, "Wren"), full - 6, "the faces typed before the restart are used");
}

#[test]
fn undo_and_redo_go_600_commands_across_restarts() {
    let server = Server::start();
    server.gm.play("creature Wall hp=1000");
    let first = server.gm.table();
    server.gm.play(&"damage Wall 1\n".repeat(600));
    let last = server.gm.table();

    let server = server.restart();
    server.gm.play(&"undo\n".repeat(600));
    let undone = server.gm.table();
    assert_eq!((&undone["combatants"], &undone["log"]), (&first["combatants"], &first["log"]));

    let server = server.restart();
    server.gm.play(&"redo\n".repeat(600));
    assert_eq!(server.gm.table(), last);
    server.gm.play("undo\nheal Wall 5");
    assert_eq!(server.gm.say("redo").status, 409);
}

#[test]
fn a_hundred_kills_lose_nothing_acknowledged_and_half_apply_nothing() {
    const FULL: i64 = 100_000;
    let hit = |n: i64| json!({ "line": "damage Left,Right 1", "id": n.to_string() });
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    let mut server = Server::start();
    server.gm.play(&format!("creature Left hp={FULL}\ncreature Right hp={FULL}"));
    let mut applied = 0;
    for _ in 0..100 {
        let gm = server.gm.clone();
        let sender = std::thread::spawn(move || {
            let send = |n: &i64| gm.try_send("POST", "/api/command", &[], &hit(*n).to_string());
            (applied + 1..).take_while(|n| send(n).map(|it| it.ok()).is_ok()).last()
        });
        std::thread::sleep(Duration::from_micros(rng.random_range(0..40_000)));
        let folder = server.kill();
        let acknowledged = sender.join().unwrap().unwrap_or(applied);

        server = Server::on(&folder);
        let taken = FULL - hp(&server.gm, "Left");
        assert!((acknowledged..=acknowledged + 1).contains(&taken), "{taken} for {acknowledged}");
        assert_eq!(FULL - hp(&server.gm, "Right"), taken);
        // The command that was cut off is sent again, and counts once whether or not it was saved.
        applied = acknowledged + 1;
        server.gm.post("/api/command", &hit(applied)).ok();
        assert_eq!(FULL - hp(&server.gm, "Left"), applied);
    }
    let log = server.gm.get("/api/export/log").ok().text;
    assert_eq!(log.matches("Right takes 1").count() as i64, applied);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_refuses_the_command_and_the_table_goes_on() {
    let mut cramped = std::process::Command::new("sh");
    cramped
        .args(["-c", "trap '' XFSZ; ulimit -f 600; exec \"$@\"", "sh"])
        .arg(program().get_program());
    let server = Server::launch(cramped, Arc::new(TempDir::new().unwrap()), &[]);
    server.gm.play("creature Wall hp=1000");
    let mut replies = (0..500).map(|done| (done, server.gm.say("damage Wall 1")));
    let (done, refusal) = replies.find(|(_, reply)| reply.status != 200).unwrap();
    assert_eq!(refusal.status, 507);
    assert!(refusal.text.contains("nothing was changed"), "{}", refusal.text);
    assert_eq!(hp(&server.gm, "Wall"), 1000 - done);
    let before = server.gm.table();
    assert_eq!(server.restart().gm.table(), before);
}

#[test]
fn a_damaged_file_is_set_aside_untouched_and_a_backup_is_offered() {
    let harms: [fn(&mut Vec<u8>); 5] = [
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.clear(),
        |bytes| bytes[..100].fill(7),
        |bytes| bytes[8192..].fill(7),
        |bytes| {
            bytes.iter_mut().skip(8192).filter(|byte| **byte == b'{').for_each(|byte| *byte = b'?')
        },
    ];
    for harm in harms {
        let folder = played_folder();
        let mut bytes = fs::read(campaign_file(folder.path())).unwrap();
        harm(&mut bytes);
        fs::write(campaign_file(folder.path()), &bytes).unwrap();

        let server = Server::on(&folder).restart();
        let aside = folder.path().join("damaged").join("1-1-my-campaign.sqlite");
        assert!(fs::read(aside).unwrap() == bytes);
        assert_eq!(server.gm.table()["combatants"], json!([]));
        let trouble = server.gm.table()["trouble"].to_string();
        assert!(trouble.contains("damaged") && trouble.contains("can be restored"), "{trouble}");
    }
}

#[test]
fn a_file_from_a_newer_version_is_refused_untouched() {
    let folder = played_folder();
    let file = campaign_file(folder.path());
    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(&file).unwrap();
    assert!(complaint(folder.path(), 0).contains("is from a newer Rollwright (format 99"));
    assert!(fs::read(&file).unwrap() == before);
}

#[test]
fn a_backup_that_a_crash_cut_short_is_cleared_away() {
    let folder = played_folder();
    let backups = folder.path().join("backups").join("1-my-campaign");
    fs::write(backups.join("cut.draft"), "half a copy").unwrap();
    let _server = Server::on(&folder);
    assert_eq!(fs::read_dir(backups).unwrap().count(), 1);
}

/// Each start reads the newest backup, while play goes on.
#[test]
fn reading_a_backup_puts_no_file_beside_it() {
    let folder = played_folder();
    let backups = folder.path().join("backups").join("1-my-campaign");
    let backup = fs::read_dir(&backups).unwrap().next().unwrap().unwrap().path();
    let reader = rusqlite::Connection::open(backup).unwrap();
    let name: String = reader.query_row("SELECT name FROM campaign", [], |row| row.get(0)).unwrap();
    assert_eq!((&name[..], fs::read_dir(backups).unwrap().count()), ("My campaign", 1));
}

#[test]
fn damaged_settings_give_new_keys_and_the_same_campaign() {
    let folder = played_folder();
    fs::write(folder.path().join("settings.json"), "{\"version\": 1, \"gm-k").unwrap();
    assert_eq!(Server::on(&folder).gm.combatant("Rook")["state"], "up");
    assert!(folder.path().join("damaged").join("1-settings.json").exists());
}

#[test]
fn a_port_in_use_or_a_folder_that_cannot_be_had_gets_a_clear_message() {
    let (server, other) = (Server::start(), TempDir::new().unwrap());
    assert!(complaint(server.data(), 0).contains("another Rollwright is using the data folder"));
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    assert!(complaint(other.path(), port).contains(&format!("port {port} is in use")));
    fs::write(other.path().join("file"), "").unwrap();
    assert!(complaint(&other.path().join("file").join("data"), 0).contains("cannot write in"));
}
