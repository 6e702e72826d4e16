//! The GM's pages for seats, imports and settings.

use serde_json::json;

use crate::common::Server;
use crate::page::Page;

fn bog_rat(hp: u32) -> String {
    format!(
        "Bog Rat\nTiny beast, unaligned\nArmor Class 11\nHit Points {hp}\n\
         STR 4 DEX 12 CON 12 INT 2 WIS 10 CHA 3\nChallenge 0\nActions\n\
         Bite. Melee Weapon Attack: +3 to hit, reach 5 ft. Hit: 3 (1d4 + 1) piercing damage."
    )
}

#[test]
fn the_party_is_seated_in_two_clicks_and_a_seat_is_taken_back() {
    let server = Server::with(&["--lan-address", "127.0.0.2"]);
    server.gm.play("example");
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/players"));
    page.click("button", "Seat everyone");
    page.sees(".seat", "Turn sharing on to show the code");
    page.click("button", "Turn sharing on");
    page.sees("[aria-label='QR code for Wren']", "");
    assert_eq!(page.actions(), 2);
    page.audit();

    let link = page.ask("document.querySelector('#seat-1 [data-copy]').dataset.copy");
    let link = link.as_str().unwrap();
    assert!(link.starts_with("http://127.0.0.2:"), "{link}");
    let phone = Page::phone(link);
    phone.sees("nav", "Rook");
    page.sees("#seat-1 .here", "Connected");

    page.click("#seat-1 summary", "");
    page.click("#seat-1 label", "Vex");
    page.click("#seat-1 button", "Save");
    page.sees("#seat-1 h3", "Rook, Vex");
    phone.sees("nav", "Vex");

    page.click("#seat-1 summary", "");
    page.click("#seat-1 button", "New link");
    page.confirm();
    phone.sees("main", "This link opens no seat");
    page.sees(".toast", "new link");
    page.click("#seat-1 summary", "");
    page.click("#seat-1 button", "Revoke");
    page.confirm();
    page.lacks("#seat-1", "");
}

#[test]
fn pasted_text_is_previewed_kept_after_an_error_and_undone_in_one_step() {
    let server = Server::start();
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/import"));
    page.fill("#pasted", "{}");
    page.click("button", "Preview");
    page.sees("#paste .error", "known format");
    assert_eq!(page.ask("document.getElementById('pasted').value"), "{}");
    page.audit();

    page.fill("#pasted", &format!("\u{e003}\u{e003}{}", bog_rat(3)));
    page.click("button", "Preview");
    page.sees("#proposal li", "Bog Rat CR 0 · AC 11 · 3 HP");
    page.audit();
    assert_ne!(server.gm.say("add bog-rat").status, 200);
    page.click("#proposal button", "Cancel");
    page.click("button", "Preview");
    page.click("#proposal button", "Import");
    page.sees(".toast", "Imported 1 creature");
    server.gm.play("add bog-rat \n undo \n undo");
    assert_ne!(server.gm.say("add bog-rat").status, 200);
}

#[test]
fn a_file_replaces_the_gms_own_entry_only_when_told_to() {
    let server = Server::start();
    server.gm.send("POST", "/api/import", &[], &bog_rat(3)).ok();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rat.txt");
    std::fs::write(&file, bog_rat(9)).unwrap();
    let page = Page::laptop(&server.link);
    for (choice, hp) in [("Keep mine", 3), ("Replace mine", 9)] {
        page.go(&server.gm.url("/import"));
        page.fill("[type=file]", file.to_str().unwrap());
        page.sees("#proposal .warning", "Bog Rat (creature)");
        page.audit();
        page.click("label", choice);
        page.click("#proposal button", "Import");
        page.sees(".toast", "Imported");
        server.gm.play(&format!("add bog-rat as=Rat{hp}"));
        assert_eq!(server.gm.combatant(&format!("Rat{hp}"))["hp"], hp);
    }
}

#[test]
fn an_import_starts_at_the_library_and_ends_on_what_came_in() {
    let server = Server::start();
    let page = Page::laptop(&server.link);
    page.click("nav a", "Library");
    page.click(".library-head a", "Import");
    page.fill("#pasted", &format!("{}\n\n{}", bog_rat(3), bog_rat(4).replace("Bog", "Fen")));
    page.click("button", "Preview");
    page.click("#proposal button", "Import");
    page.sees("#arrived", "Bog Rat");
    page.audit();
    page.click("#arrived a", "Fen Rat");
    page.sees(".library-entry", "Fen Rat");
}

#[test]
fn a_character_is_previewed_whole_and_updated_when_it_comes_again() {
    let sheet = |level: u8, hp: u8| {
        let classes = json!([{ "level": level, "definition": { "name": "Fighter" } }]);
        let gear = json!([{ "equipped": true, "definition": { "name": "Club" } }]);
        json!({ "name": "Odo", "stats": [], "baseHitPoints": hp, "classes": classes, "inventory": gear }).to_string()
    };
    let server = Server::start();
    server.gm.send("POST", "/api/import", &[], &sheet(1, 10)).ok();
    server.gm.play("damage Odo 3");
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/import"));
    page.fill("#pasted", &sheet(2, 16));
    page.click("button", "Preview");
    page.sees("#proposal .notice", "level 1 to 2");
    page.sees("#proposal .stat-block", "Club. +2 · 1d4");
    page.sees("#proposal .stat-block", "Action Surge 1/1");
    page.audit();
    page.click("#proposal button", "Import");
    page.sees("h1", "Odo");
    assert_eq!(server.gm.combatant("Odo")["hp"], 13);
}

#[test]
fn a_dropped_campaign_becomes_a_new_one_and_an_oversized_file_is_refused() {
    let server = Server::start();
    server.gm.play("example");
    let export = server.gm.get("/api/export/campaign").ok().text;
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/import"));
    let drop = |contents: String| {
        page.ask(&format!(
            "((dataTransfer) => {{
                dataTransfer.items.add(new File([{contents}], 'Second.json'));
                document.body.dispatchEvent(new DragEvent('drop', {{ dataTransfer, bubbles: true }}));
            }})(new DataTransfer())"
        ))
    };
    drop("new Uint8Array(64 * 2 ** 20 + 1)".to_owned());
    page.sees("#upload .error", "larger than the limit of 64 MB");
    drop(format!("{}, ' '.repeat(64 * 2 ** 20)", json!(export)));
    page.sees("#proposal", "It becomes a new campaign");
    page.click("#proposal button", "Import");
    page.sees("#roster", "Wren");
    page.click("nav a", "Settings");
    page.sees("#campaigns li", "My campaign Being played");
    assert!(page.sees("#campaigns li", "Load the example").ends_with("Open"));
}

#[test]
fn settings_change_rules_restore_a_backup_and_switch_campaigns() {
    let server = Server::start();
    server.gm.play("example");
    let page = Page::laptop(&server.link);
    page.click("nav a", "Settings");
    page.click("#rules button", "Off");
    page.sees("#as-printed", "Mixed");
    page.click("#as-printed button", "Play as printed");
    page.sees("#as-printed", "All as printed");
    page.click("#as-printed button", "Use the defaults");
    page.sees("#as-printed", "All at their defaults");
    page.click("button", "Back up now");
    page.sees("#backups li", "Rook, Vex, Mira, Wren");
    page.audit();

    server.gm.play("remove Rook");
    page.click("#backups button", "Restore");
    page.confirm();
    page.sees(".toast", "restored");
    assert_eq!(server.gm.combatant("Rook")["state"], "up");

    page.click("summary", "Rename");
    page.enter("#renaming input", " of old");
    page.click("summary", "New campaign");
    page.pick("#founding [name=homebrew]", "My campaign of old");
    page.pick("#founding select[name=rules]", "As printed");
    page.enter("#founding input", "Second");
    page.sees(".toast", "Second is open");
    assert_eq!(server.gm.table()["combatants"], json!([]));
    server.gm.play("encounter goblin-ambush");
    page.click("nav a", "Settings");
    page.sees("#as-printed", "All as printed");
    let rules = server.gm.table()["rules"].to_string();
    assert!(rules.contains("stable-characters-wake") && !rules.contains("waking-eases"));
    page.click("#campaigns button", "Open");
    page.sees("#campaigns li", "My campaign of old Being played");
}

#[test]
fn the_backup_of_a_damaged_campaign_is_restored_in_two_clicks() {
    let server = Server::start();
    server.gm.play("example");
    server.gm.send("POST", "/gm/settings/backups", &[], "").ok();
    let folder = server.kill();
    for file in std::fs::read_dir(folder.path().join("campaigns")).unwrap() {
        std::fs::write(file.unwrap().path(), "not a database").unwrap();
    }
    let server = Server::on(&folder);
    let page = Page::laptop(&server.link);
    page.click("#trouble a", "Restore");
    page.sees("#damaged", "was set aside");
    page.audit();
    page.click("button", "Restore that backup");
    page.lacks("#damaged", "");
    assert_eq!(server.gm.combatant("Rook")["state"], "up");
}

#[test]
fn these_pages_fit_a_phone() {
    let server = Server::start();
    server.gm.play("example");
    server.seat(&["Rook", "Vex"]);
    let page = Page::phone(&server.link);
    for path in ["/players", "/import", "/settings"] {
        page.go(&server.gm.url(path));
        page.audit();
        page.audit_touch();
    }
}
