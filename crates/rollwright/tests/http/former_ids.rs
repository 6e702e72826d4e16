//! What the first release stored under ids with no sign or tone mark still opens, and still means
//! the same. That release wrote the fixture: it imported `homebrew.toml` and played `campaign.rw`.
//! `written.toml` is the same homebrew with the ids of that release in place of names.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Server, program};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/former-ids").join(name)
}

fn stored_folder() -> Arc<TempDir> {
    let folder = Arc::new(TempDir::new().unwrap());
    let campaigns = folder.path().join("campaigns");
    fs::create_dir(&campaigns).unwrap();
    fs::copy(fixture("campaign.sqlite"), campaigns.join("1-my-campaign.sqlite")).unwrap();
    folder
}

fn records(server: &Server) -> Value {
    server.gm.get("/api/export/campaign").json()["records"].take()
}

fn imported(file: &str) -> Server {
    let server = Server::start();
    let text = fs::read_to_string(fixture(file)).unwrap();
    let reply = server.gm.send("POST", "/api/import", &[], &text).ok();
    assert!(!reply.text.contains("Skipped"), "{}", reply.text);
    server
}

/// The swords, the shield, the spell, the Multiattack and the encounter each do what they did.
fn plays_on(server: &Server) {
    let hp = |name| server.gm.combatant(name)["hp"].as_i64().unwrap();
    assert_eq!(server.gm.combatant("Rook")["ac"], 13);
    server.gm.play("set Rook own-dice=off\nset ผีป่า hp=30");
    server.gm.play("attack Vex ผีป่า \"Longsword +1\" d20=15 d8=8");
    server.gm.play("attack Rook ผีป่า \"Longsword -1\" d20=15 d4=4\ncast Rook น้ำ ผีป่า");
    assert_eq!(hp("ผีป่า"), 30 - 9 - 4 - 3);
    server.gm.play("attack ผีป่า Vex multiattack d20=15,15\nencounter ป่า");
    assert_eq!((hp("Vex"), hp("Clone -1 2")), (6, 11));
}

#[test]
fn a_campaign_opens_with_its_question_and_its_history() {
    let server = Server::on(&stored_folder());
    let opened = records(&server);
    server.gm.play("answer d20=15 d4=4");
    assert_eq!(server.gm.combatant("ผีป่า")["hp"], 26);
    server.gm.play(&"undo\n".repeat(13));
    assert_eq!(records(&server), json!([{ "scene": {} }]));
    server.gm.play(&"redo\n".repeat(12));
    let server = server.restart();
    assert_eq!(records(&server), opened);
    plays_on(&server);
}

#[test]
fn a_campaign_is_exported_as_it_would_open() {
    let folder = stored_folder();
    let output = program().args(["export", "--data"]).arg(folder.path()).output().unwrap();
    let exported: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(exported["records"], records(&Server::on(&folder)));
}

#[test]
fn an_export_is_imported_whole() {
    plays_on(&imported("export.json"));
}

#[test]
fn a_content_file_is_imported_whole() {
    let server = imported("written.toml");
    server.gm.play("encounter ป่า\ncreature Post\nattack ผีป่า Post multiattack d20=15,15");
    assert_eq!(server.gm.combatant("Post")["hp"], 6);
    assert_eq!(server.gm.combatant("Clone -1")["hp"], 11);
}
