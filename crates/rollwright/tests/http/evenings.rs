//! The end of an evening, the start of the next, and campaigns that come and go.

use std::fs;
use std::path::Path;

use rollwright_library::import::{MOST_BYTES, MOST_ENTRIES};
use serde_json::{Value, json};

use crate::common::{Client, Server, program};

const CAMPAIGN: &str = "campaigns/1-my-campaign.sqlite";
const PAGE: [(&str, &str); 1] = [("accept", "text/html")];

fn names_in(dir: &Path) -> Vec<String> {
    let names = fs::read_dir(dir).unwrap().map(|it| it.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).collect()
}

#[cfg(unix)]
#[test]
fn every_way_to_stop_leaves_the_evening_in_one_file_and_in_a_backup() {
    for signal in ["INT", "TERM", "HUP", "the button"] {
        let server = Server::start();
        server.gm.play("example\ndamage Rook 4");
        if signal == "the button" {
            assert_eq!(server.seat(&["Rook"]).form("/settings/stop", &[], &[]).status, 403);
            let _ = server.gm.try_send("POST", "/gm/settings/stop", &[], "");
        } else {
            let kill = format!("kill -{signal} {}", server.pid());
            std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        }
        let folder = server.wait();
        let file = folder.path().join(CAMPAIGN);
        let _ = fs::remove_file(file.with_extension("sqlite-wal"));
        let table = rollwright::store::peek(folder.path(), None).unwrap();
        assert_eq!(table.combatants()[0].hp(), 40, "{signal}");

        fs::write(file, "damaged overnight").unwrap();
        let server = Server::on(&folder);
        let button = server.gm.page("/settings").text;
        let backup = button.split("name=\"backup\" value=\"").nth(1).unwrap().split('"').next();
        server.gm.form("/settings/backups/restore", &[], &[("backup", backup.unwrap())]).ok();
        assert_eq!(server.gm.combatant("Rook")["hp"], 40, "{signal}");
    }
}

#[test]
fn the_end_of_a_fight_is_backed_up_and_the_list_says_what_each_holds_in_local_time() {
    let mut far_east = program();
    far_east.env("TZ", "XXX-14");
    let server = Server::launch(far_east, tempfile::TempDir::new().unwrap().into(), &[]);
    server.gm.play("example\nadd ogre\nfight start");
    assert!(server.gm.words("/settings").contains("This campaign has none yet"));
    server.gm.play("fight end");
    let listed = server.gm.words("/settings");
    let listed = listed.split("Back up now").nth(1).unwrap();
    assert!(listed.contains("Rook, Vex, Mira, Wren. Up to command 4"), "{listed}");

    let backups = server.data().join("backups/1-my-campaign");
    fs::copy(backups.join(&names_in(&backups)[0]), backups.join("001000000000.sqlite")).unwrap();
    let listed = server.gm.words("/settings");
    assert!(cfg!(windows) || listed.contains("2001-09-09 15:46:40"), "{listed}");
}

#[test]
fn a_damaged_row_of_the_log_costs_only_its_own_lines() {
    let server = Server::start();
    server.gm.play("example\ndamage Rook 3\ndamage Vex 4\ndamage Mira 5");
    let db = rusqlite::Connection::open(server.data().join(CAMPAIGN)).unwrap();
    db.execute("UPDATE log SET gm = '[{?' WHERE step = 3", []).unwrap();
    let log = server.gm.get("/api/export/log").ok().text;
    for words in ["Rook takes 3", "The log of command 3 is damaged", "Mira takes 5"] {
        assert!(log.contains(words), "{words} in {log}");
    }
    drop(db);
    let log = server.restart().gm.table()["log"].to_string();
    assert!(log.contains("command 3 is damaged") && log.contains("Mira takes 5"), "{log}");
}

#[test]
fn a_campaign_is_deleted_and_comes_back_with_its_seats() {
    let server = Server::start();
    server.gm.play("example");
    let (rook, id) = (server.seat(&["Rook"]), [("campaign", "1-my-campaign")]);
    let refusal = server.gm.form("/settings/campaigns/delete", &[], &id);
    assert!(refusal.text.contains("open another one first"), "{}", refusal.text);

    server.found_campaign("Second");
    server.gm.form("/settings/campaigns/delete", &[], &id).ok();
    assert_eq!(server.gm.form("/settings/campaigns/open", &[], &id).status, 400);
    server.found_campaign("My+campaign");
    let server = server.restart();
    let listed = server.gm.words("/settings");
    assert!(listed.contains("1 deleted My campaign Rook, Vex, Mira, Wren."), "{listed}");

    let outside = [("campaign", "../campaigns/1-second")];
    assert_eq!(server.gm.form("/settings/campaigns/bring-back", &[], &outside).status, 400);
    server.gm.form("/settings/campaigns/bring-back", &[], &id).ok();
    server.gm.form("/settings/campaigns/open", &[], &id).ok();
    assert_eq!(Client::new(&server.gm.origin, &rook.key, "").combatant("Rook")["hp"], 44);

    let mut export = program();
    export.args(["export", "--campaign", "My campaign", "--data"]).arg(server.data());
    let complaint = String::from_utf8(export.output().unwrap().stderr).unwrap();
    assert!(complaint.contains("1-my-campaign, 2-my-campaign"), "{complaint}");
}

#[test]
fn an_export_carries_its_campaigns_name() {
    let server = Server::start();
    server.gm.form("/settings/campaigns/rename", &[], &[("name", "Étoile \"Noire\"; 2")]).ok();
    let export = server.gm.get("/api/export/campaign").ok();
    assert_eq!(
        export.header("content-disposition"),
        "attachment; filename=\"_toile-noire-2-campaign.json\"; \
         filename*=UTF-8''%C3%A9toile-noire-2-campaign.json"
    );
    let other = Server::start();
    other.gm.send("POST", "/api/import", &[], &export.text).ok();
    assert_eq!(other.gm.table()["campaign"], "Étoile \"Noire\"; 2");
}

#[test]
fn an_export_past_the_limits_of_other_files_is_imported() {
    let server = Server::start();
    let entry = |n| json!({ "entry": { "condition": { "name": format!("Mood {n}") } } });
    let mut export = server.gm.get("/api/export/campaign").ok().json();
    export["records"].as_array_mut().unwrap().extend((0..=MOST_ENTRIES).map(entry));
    let padding = " ".repeat(MOST_BYTES);
    server.gm.send("POST", "/api/import", &[], &format!("{export}{padding}")).ok();
    let records: Value = server.gm.get("/api/export/library").ok().json()["records"].take();
    assert_eq!(records.as_array().unwrap().len(), MOST_ENTRIES + 1);
    assert_eq!(server.gm.send("POST", "/api/import", &[], &format!("{padding}[]")).status, 413);
}

#[test]
fn stray_drafts_are_swept_and_the_gms_own_files_are_not() {
    let folder = Server::start().kill();
    let strays = ["aB3dE9.draft", "campaigns/aB3dE9.draft", "campaigns/zzzzzz.draft-wal"];
    for name in strays.iter().chain(&["my plans.draft"]) {
        fs::write(folder.path().join(name), "half").unwrap();
    }
    let _server = Server::on(&folder);
    assert!(strays.iter().all(|name| !folder.path().join(name).exists()));
    assert!(folder.path().join("my plans.draft").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_second_start_opens_the_running_table() {
    let server = Server::start();
    let mut again = program();
    // With no path, there is no browser to start.
    let output = again.env("PATH", "").arg("--data").arg(server.data()).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && said.contains(&server.link), "{said}");
}

#[test]
fn a_browser_that_is_turned_away_gets_a_page_that_says_what_to_do() {
    let server = Server::start();
    server.gm.play("example");
    let (rook, nobody) = (server.seat(&["Rook"]), Client::new(&server.gm.origin, "", ""));
    for (seat, path, status, words) in [
        (&nobody, "/seat/1/", 401, "Scan the same code again"),
        (&nobody, "/seat/1/?key=revoked", 401, "Ask the GM for a new one"),
        (&nobody, "/gm/", 401, "This is the GM's page"),
        (&rook, "/seat/1/settings", 403, "only the GM can do that"),
    ] {
        let reply = seat.send("GET", path, &PAGE, "");
        assert!(reply.header("content-type").starts_with("text/html"), "{path}");
        assert!(reply.status == status && reply.text.contains(words), "{path}: {reply:?}");
    }
    assert_eq!(rook.page("/settings").json()["error"], "only the GM can do that");
}
