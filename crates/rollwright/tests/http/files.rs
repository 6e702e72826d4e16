//! Importing, exporting and listing, from the command line and by upload.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Server, program};

const RAT: &str = "Bog Rat
Tiny beast, unaligned
Armor Class 11
Hit Points 3 (1d4 + 1)
STR 4 DEX 12 CON 12 INT 2 WIS 10 CHA 3
Challenge 0";

/// Runs the program in a folder, and gives its output or its complaint.
fn run(dir: &Path, arguments: &str) -> Result<String, String> {
    let output = program().current_dir(dir).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn json(output: Result<String, String>) -> Value {
    serde_json::from_str(&output.unwrap()).unwrap()
}

fn with_rat() -> TempDir {
    let dir = TempDir::new().unwrap();
    fs::write(dir.path().join("rat.txt"), RAT).unwrap();
    dir
}

#[test]
fn a_dry_run_lists_a_file_and_stores_nothing() {
    let dir = with_rat();
    let listing = json(run(dir.path(), "import rat.txt --dry-run --json --data d"));
    let rat = &listing["creatures"][0];
    assert_eq!(json!([rat["name"], rat["ac"], rat["hp"]]), json!(["Bog Rat", 11, 3]));
    assert!(!dir.path().join("d").exists());
}

#[test]
fn an_import_is_in_the_library_and_one_bad_file_stores_none() {
    let dir = with_rat();
    fs::write(dir.path().join("cut.json"), "{\"name\": ").unwrap();
    let complaint = run(dir.path(), "import rat.txt cut.json --data d").unwrap_err();
    assert!(complaint.contains("cut.json") && complaint.contains("truncated"), "{complaint}");
    assert!(
        run(dir.path(), "library bog rat --data d").unwrap_err().contains("nothing in the library")
    );

    run(dir.path(), "import rat.txt --data d").unwrap();
    let found = run(dir.path(), "library RAT bog --kind creature --data d").unwrap();
    assert_eq!(found, "Bog Rat  creature   CR 0, AC 11, 3 HP, full automation, your own\n");
}

#[test]
fn the_library_gives_each_spell_and_creature_its_automation() {
    let dir = TempDir::new().unwrap();
    let lists = json(run(dir.path(), "library --json --data d"));
    for list in ["spells", "creatures"].map(|it| lists[it].as_array().unwrap()) {
        assert!(list.len() > 300);
        assert!(
            list.iter()
                .all(|it| matches!(it["automation"].as_str(), Some("full" | "partial" | "manual")))
        );
    }
}

#[test]
fn a_running_table_can_be_exported_but_not_imported_into() {
    let (dir, server) = (with_rat(), Server::start());
    server.gm.play("example\nadd ogre\nfight start\ndamage Rook 5");
    let beside = |verb| {
        program().current_dir(&dir).args(verb).arg("--data").arg(server.data()).output().unwrap()
    };
    let refused = String::from_utf8(beside(["import", "rat.txt"]).stderr).unwrap();
    assert!(refused.contains("Import from its page, or stop it first"), "{refused}");
    assert!(beside(["export", "--output=Saved.json"]).status.success());

    let copy = std::sync::Arc::new(TempDir::new().unwrap());
    run(copy.path(), "export --data .").unwrap();
    let import = program()
        .arg("import")
        .arg(dir.path().join("Saved.json"))
        .arg("--data")
        .arg(copy.path())
        .output();
    assert!(import.unwrap().status.success());
    let (original, copy) = (server.gm.table(), Server::on(&copy).gm.table());
    assert_eq!(copy["campaign"], original["campaign"]);
    assert_eq!(
        (&copy["combatants"], &copy["fight"]),
        (&original["combatants"], &original["fight"])
    );
}

#[test]
fn an_upload_is_previewed_stored_and_undone_as_one_command() {
    let server = Server::start();
    let upload =
        |query: &str, file: &str| server.gm.send("POST", &format!("/api/import{query}"), &[], file);
    assert_eq!(
        upload("?dry_run=true", RAT).ok().json()["contents"]["creatures"][0]["name"],
        "Bog Rat"
    );
    assert_eq!(server.gm.say("add bog-rat").status, 400);
    assert_eq!((upload("", "{").status, upload("?dry-run=true", RAT).status), (400, 400));

    upload("", &(RAT.to_owned() + &"\n".repeat(100 << 10))).ok();
    server.gm.play("add bog-rat");
    let saved = server.gm.get("/api/export/campaign").ok().text;
    server.gm.play("undo\nundo");
    assert_eq!(server.gm.say("add bog-rat").status, 400);

    upload("?name=Again", &saved).ok();
    assert_eq!(
        (&server.gm.table()["campaign"], &server.gm.combatant("Bog Rat")["hp"]),
        (&json!("Again"), &json!(3))
    );
}

#[test]
fn completions_name_the_subcommands() {
    let script = run(Path::new("."), "completions bash").unwrap();
    assert!(script.contains("library") && script.contains("--public-url"));
}
