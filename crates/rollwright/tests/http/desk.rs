//! The forms of the GM's own pages: encounters, the forecast, imports, seats and settings.

use crate::common::{Client, Reply, Server};

const RAT: &str = "Bog Rat\nTiny beast, unaligned\nArmor Class 11\nHit Points 3\n\
    STR 4 DEX 12 CON 12 INT 2 WIS 10 CHA 3\nChallenge 0";

fn form(client: &Client, path: &str, body: &str) -> Reply {
    let kind = [("content-type", "application/x-www-form-urlencoded")];
    client.send("POST", &format!("{}{path}", client.base), &kind, body)
}

fn paste(client: &Client, text: &str) -> Reply {
    let body =
        format!("--x\r\ncontent-disposition: form-data; name=\"text\"\r\n\r\n{text}\r\n--x--\r\n");
    let kind = [("content-type", "multipart/form-data; boundary=x")];
    client.send("POST", &format!("{}/import", client.base), &kind, &body)
}

/// The field that confirms the preview of some text.
fn preview(client: &Client, text: &str) -> String {
    let outcome = paste(client, text).ok().json();
    outcome["go"].as_str().unwrap().split_once('?').unwrap().1.to_owned()
}

#[test]
fn they_are_all_the_gms() {
    let server = Server::start();
    server.gm.play("example");
    let player = server.seat(&["Rook"]);
    let pages = "players encounters encounters/goblin-ambush forecast import settings";
    for page in pages.split(' ').map(|it| format!("/{it}")) {
        server.gm.page(&page).ok();
        assert_eq!(player.page(&page).status, 403, "{page}");
    }
    let forms = "players players/sharing players/everyone players/1/assign players/1/reissue \
        players/1/revoke encounters encounters/goblin-ambush/name notes \
        encounters/goblin-ambush/delete encounters/goblin-ambush/creatures \
        encounters/goblin-ambush/creatures/0/more forecast/longer forecast/cancel \
        import import/confirm import/cancel settings/campaigns settings/campaigns/open \
        settings/campaigns/rename settings/backups settings/backups/restore settings/backups/decline";
    for path in forms.split(' ') {
        assert_eq!(form(&player, &format!("/{path}"), "").status, 403, "{path}");
    }
}

#[test]
fn players_learn_nothing_from_the_making_of_an_encounter() {
    let server = Server::start();
    server.gm.play("example");
    let player = server.seat(&["Rook"]);
    let seen = || (player.page("/").text, player.table());
    let before = seen();
    form(&server.gm, "/encounters", "name=Lair").ok();
    form(&server.gm, "/encounters/lair/creatures", "creature=lich").ok();
    form(&server.gm, "/encounters/lair/name", "name=Crypt").ok();
    form(&server.gm, "/encounters/crypt/delete", "").ok();
    assert_eq!(seen(), before);
}

#[test]
fn taps_that_arrive_together_all_count() {
    let server = Server::start();
    server.gm.play("example");
    std::thread::scope(|scope| {
        for gm in [&server.gm; 8] {
            scope.spawn(move || {
                form(gm, "/encounters/goblin-ambush/creatures/0/more", "band=goblin+foes+false+")
                    .ok()
            });
        }
    });
    server.gm.play("encounter goblin-ambush");
    assert_eq!(server.gm.table()["combatants"].as_array().unwrap().len(), 4 + 12);
}

#[test]
fn a_bad_edit_is_refused_and_changes_nothing() {
    let server = Server::start();
    server.gm.play("example");
    let before = server.gm.get("/api/export/library").text;
    let edits = [
        ("", "name=goblin+AMBUSH"),
        ("", "name=%3F%3F"),
        ("/goblin-ambush/name", "name=The+Toll+Bridge"),
        ("/goblin-ambush/name", "name="),
        ("/goblin-ambush/creatures", "creature=gobbo"),
        ("/goblin-ambush/creatures/0/remove", "band=wolf+foes+false+"),
        ("/goblin-ambush/creatures/0/remove", "band=goblin+foes+true+"),
        ("/goblin-ambush/creatures/1/remove", "band=goblin+foes+false+"),
        ("/goblin-ambush/creatures/0/options", "band=goblin+foes+false+&count=501"),
        ("/goblin-ambush/creatures/0/options", "band=goblin+foes+false+&count=-1"),
        ("/nowhere/adjust/0", "ac=1"),
    ];
    for (path, body) in edits {
        let reply = form(&server.gm, &format!("/encounters{path}"), body);
        assert!(reply.json()["error"].is_string(), "{path} {body}");
    }
    assert_eq!(server.gm.get("/api/export/library").text, before);
}

#[test]
fn the_foes_at_the_table_come_back_as_they_were_saved() {
    let server = Server::start();
    server.gm.play(
        "add goblin count=2 \n add goblin as=Snik hidden \n creature Blob hp=20 ac=11 bare \n \
         add wolf \n damage Wolf 99",
    );
    form(&server.gm, "/encounters", "name=Again&from=table").ok();
    server.gm.play("remove goblin-1,goblin-2,Snik,Blob,Wolf \n encounter again");
    let table = server.gm.table();
    let names: Vec<_> =
        table["combatants"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["Goblin 1", "Goblin 2", "Snik", "Blob"]);
    assert_eq!(server.gm.combatant("Snik")["hidden"], true);
    assert_eq!(server.gm.combatant("Blob")["hp"], 20);
}

#[test]
fn an_encounter_is_forecast_without_the_foes_and_the_fight_at_the_table() {
    let server = Server::start();
    server.gm.play("example \n add tarrasque \n fight start");
    let before = server.gm.table();
    let mut pages = server.gm.follow("/gm/live?page=/encounters/goblin-ambush");
    let (_, page) = pages.find(|(_, page)| page.contains("The party wins")).unwrap();
    assert!(page.contains("The party wins</dt><dd><b>100%") && page.contains("Goblin 4"));
    assert_eq!(server.gm.table(), before);
}

#[test]
fn a_forecast_shows_its_stand_ins_the_lost_and_allies() {
    let server = Server::start();
    server.gm.play(crate::forecast_command::DOUBTFUL);
    let mut pages = server.gm.follow("/gm/live?page=/forecast");
    let (_, page) = pages.find(|(_, page)| page.contains("Someone is lost")).unwrap();
    for words in ["Pam as a level-3 fighter", "for good: Petrified", "Allies, counted apart"] {
        assert!(page.contains(words), "{words} in {page}");
    }
}

#[test]
fn a_preview_is_stored_once_and_not_over_an_entry_made_since() {
    let server = Server::start();
    let confirm = format!("{}&clashes=replace", preview(&server.gm, RAT));
    server.gm.send("POST", "/api/import", &[], &RAT.replace("Points 3", "Points 7")).ok();
    assert!(form(&server.gm, "/import/confirm", &confirm).text.contains("library has changed"));
    server.gm.play("add bog-rat as=Mine");
    assert_eq!(server.gm.combatant("Mine")["hp"], 7);
    form(&server.gm, "/import/confirm", &confirm).ok();
    assert!(form(&server.gm, "/import/confirm", &confirm).text.contains("no longer open"));
}

#[test]
fn the_limit_is_on_the_file_and_not_on_the_form_around_it() {
    let server = Server::start();
    let most = rollwright_library::import::MOST_BYTES;
    // A file that is no text is turned away at once, but only after it has been let in whole.
    assert!(paste(&server.gm, &"\0".repeat(most)).text.contains("not UTF-8"));
    assert!(paste(&server.gm, &"\0".repeat(most + 1)).text.contains("limit of 64 MB"));
}

#[test]
fn a_single_imported_entry_is_shown_in_the_library() {
    let server = Server::start();
    let confirmed = form(&server.gm, "/import/confirm", &preview(&server.gm, RAT)).ok().json();
    assert_eq!(confirmed["go"], "/gm/library/creature/bog-rat");
}

#[test]
fn a_search_that_is_sent_adds_its_best_match() {
    let server = Server::start();
    form(&server.gm, "/encounters", "name=Den").ok();
    form(&server.gm, "/encounters/den/creatures", "find=wolf&cr=").ok();
    for search in ["find=&cr=", "find=zzz"] {
        assert_eq!(form(&server.gm, "/encounters/den/creatures", search).status, 400);
    }
    server.gm.play("encounter den");
    assert_eq!(server.gm.table()["combatants"].as_array().unwrap().len(), 1);
    assert_eq!(server.gm.combatant("Wolf")["hp"], 11);
    form(&server.gm, "/encounters/den/creatures", "find=4+bugbears&cr=").ok();
    server.gm.play("encounter den");
    assert_eq!(server.gm.combatant("Bugbear 4")["hp"], 27);
}

#[test]
fn a_number_in_a_creatures_name_is_no_count() {
    let server = Server::start();
    server.gm.send("POST", "/api/import", &[], "[[creature]]\nname = '7 Eyed Toad'\nhp = 9").ok();
    form(&server.gm, "/encounters", "name=Den").ok();
    form(&server.gm, "/encounters/den/creatures", "find=7+eyed&cr=").ok();
    server.gm.play("encounter den");
    assert_eq!(server.gm.table()["combatants"].as_array().unwrap().len(), 1);
    assert_eq!(server.gm.combatant("7 Eyed Toad")["hp"], 9);
}
