//! The GM's notes and journal: saved beside the history, and kept from the players.

use serde_json::Value;

use crate::common::{Client, Reply, Server, program};

/// The key and the text of the field with this id.
#[track_caller]
fn field(gm: &Client, path: &str, id: &str) -> (String, String) {
    let page = gm.page(path).ok().text;
    let field = page.split_once(&format!("<textarea id=\"{id}\"")).expect(id).1;
    let between = |start, end| field.split_once(start).unwrap().1.split_once(end).unwrap().0;
    (between("data-note=\"", "\"").to_owned(), between(">", "</textarea>").to_owned())
}

fn save(seat: &Client, key: &str, seen: &str, text: &str) -> Reply {
    seat.form("/notes", &[], &[("key", key), ("seen", seen), ("text", text)])
}

#[track_caller]
pub fn write(gm: &Client, path: &str, id: &str, text: &str) {
    let (key, seen) = field(gm, path, id);
    save(gm, &key, &seen, text).ok();
}

fn recaps(gm: &Client) -> Vec<Vec<String>> {
    let journal = gm.get("/api/export/campaign").json()["journal"].take();
    let recap = |entry: &Value| serde_json::from_value(entry["recap"].clone()).unwrap();
    journal.as_array().into_iter().flatten().map(recap).collect()
}

#[test]
fn typing_is_no_step_and_no_undo_or_amendment_takes_it_back() {
    let server = Server::start();
    let (gm, note) = (&server.gm, |gm: &Client| field(gm, "/?who=1", "gm-note").1);
    gm.play("add ogre \n damage Ogre 5 \n damage Ogre 1");
    assert!(!gm.words("/").contains("Has a note"));
    let before = gm.table();
    write(gm, "/", "gm-note", "Bribed");
    assert_eq!(gm.table(), before);
    assert!(gm.words("/").contains("Has a note"));
    gm.play("amend 2 damage=3 \n undo \n undo \n undo \n undo \n redo \n remove Ogre \n undo");
    assert_eq!(note(gm), "Bribed");

    gm.play("note Ogre Asleep");
    assert_eq!(note(gm), "Asleep");
    gm.play("undo");
    assert_eq!(note(gm), "Bribed");
    gm.play("note Ogre \"\"");
    assert_eq!(note(gm), "");
    gm.play("amend never");
    assert_eq!(note(gm), "Bribed");
    gm.play("note Ogre Asleep");
    write(gm, "/", "gm-note", "Asleep, or seems so");
    gm.play("undo");
    assert_eq!(note(&server.restart().gm), "Asleep, or seems so");
}

#[test]
fn a_note_is_saved_only_over_what_was_seen_and_within_its_limit() {
    let server = Server::start();
    let gm = &server.gm;
    gm.play("character Vex rogue:1 \n set Vex own-dice=on \n check Vex stealth");
    save(gm, "combatant/1", "", "One\r\ntwo").ok();
    save(gm, "combatant/1", "", "One\ntwo").ok();
    let late = save(gm, "combatant/1", "", "Other");
    assert_eq!((late.status, late.json()["theirs"].take()), (409, "One\ntwo".into()));
    let long = save(gm, "combatant/1", "One\ntwo", &"é".repeat(20_003));
    assert!(long.status == 400 && long.text.contains("take out 3"), "{}", long.text);
    save(gm, "combatant/1", "One\ntwo", &"é".repeat(20_000)).ok();
    for key in ["", "combatant/x", "evening/x", "scene/1"] {
        assert_eq!(save(gm, key, "", "Text").status, 404, "{key}");
    }
    let fields = [("key", "combatant/2"), ("seen", ""), ("text", "Text")];
    assert_eq!(gm.form("/notes", &[("rollwright-campaign", "another")], &fields).status, 409);
}

#[test]
fn an_encounters_notes_follow_its_name_and_lie_beside_its_fight() {
    let server = Server::start();
    let gm = &server.gm;
    let notes = |id: &str| field(gm, &format!("/encounters/{id}"), "notes").1;
    gm.form("/encounters", &[], &[("name", "Ford")]).ok();
    gm.form("/encounters/ford/creatures", &[], &[("creature", "ogre")]).ok();
    write(gm, "/encounters/ford", "notes", "Mist");
    gm.form("/encounters/ford/name", &[], &[("name", "Weir")]).ok();
    assert_eq!(notes("weir"), "Mist");
    write(gm, "/encounters/weir", "notes", "Mist and rain");
    gm.play("undo");
    assert_eq!(notes("ford"), "Mist and rain");
    assert!(gm.get("/api/export/library").text.contains("Mist and rain"));

    gm.play("character Vex rogue:1");
    assert!(!gm.words("/").contains("Mist"));
    gm.play("encounter Ford \n fight start \n damage Ogre 99 \n fight end clear");
    assert_eq!(field(gm, "/", "notes-ford").1, "Mist and rain");
    gm.play("add wolf \n fight start");
    assert!(!gm.words("/").contains("Mist"));

    gm.form("/encounters/ford/delete", &[], &[]).ok();
    gm.form("/encounters", &[], &[("name", "Ford")]).ok();
    assert_eq!(notes("ford"), "");
    gm.play("undo \n undo");
    assert_eq!(notes("ford"), "Mist and rain");
}

const EVENING: &str = "
    character Ann fighter:1
    character Bob wizard:1
    add goblin count=2
    fight start Ann=20
    add wolf
    damage Bob 6
    heal Bob 1
    damage Goblin-1,Goblin-2 9
    damage Wolf 20
    fight end award
    give stash potion-of-healing count=2
    coins stash +30gp
    split
    pass stash potion-of-healing to=Ann
    coins Ann -2gp
    levelup Ann fighter
    rest long
    wait 2d";

#[test]
fn the_journal_tells_what_stands_after_undo_and_amendments() {
    let server = Server::start();
    let gm = &server.gm;
    assert!(gm.words("/journal").contains("Nothing is written yet"));
    gm.play(EVENING);
    let whole = [[
        "A fight against 2 Goblins and Wolf, won in round 1. Bob went down.",
        "Ann reached Fighter 2.",
        "Experience: 75 XP each for Ann and Bob.",
        "Loot: 30 gp, 2 × Potion of Healing.",
        "Parted with: 2 gp.",
        "Time passed: 2 days 8 hours, with a long rest, to day 3.",
    ]];
    assert_eq!(recaps(gm), whole);
    assert!(gm.words("/journal").contains(whole[0][0]));

    gm.play("amend never \n amend 9 damage=1");
    let amended = recaps(gm).remove(0);
    assert!(amended[0].contains("ended in round 1 with Wolf undefeated"), "{amended:?}");
    assert_eq!(amended[2], "Experience: 50 XP each for Ann and Bob.");
    assert_eq!(amended[5], "Time passed: 8 hours, with a long rest, to day 1.");
    gm.play("undo \n undo");
    assert_eq!(recaps(gm), whole);
    gm.play(&"undo\n".repeat(9));
    assert_eq!(recaps(gm), [["A fight against 2 Goblins and Wolf, not over yet. Bob went down."]]);
    gm.play("fight end");
    assert_eq!(recaps(gm), [[whole[0][0]]]);
}

#[test]
fn a_long_pause_starts_an_entry_and_old_ones_outlast_the_history() {
    let server = Server::start();
    server.gm.play("character Ann fighter:1 \n xp 10");
    let folder = server.kill();
    let db =
        rusqlite::Connection::open(folder.path().join("campaigns/1-my-campaign.sqlite")).unwrap();
    let week_ago = "UPDATE evenings SET played = played - 7 * 86400, date = '2026-01-02'";
    db.execute_batch(&format!("{week_ago}; DELETE FROM history")).unwrap();
    drop(db);
    let server = Server::on(&folder);
    let gm = &server.gm;
    assert!(gm.words("/journal").contains("2 January 2026"));
    gm.play("xp 20");
    gm.form("/journal", &[], &[]).ok();
    gm.form("/journal", &[], &[]).ok();
    gm.play("xp 30");
    assert_eq!(recaps(gm), [10, 20, 30].map(|xp| [format!("Experience: {xp} XP for Ann.")]));
}

/// Notes of every kind, each with a word of its own.
fn write_everywhere(gm: &Client) {
    write(gm, "/?who=1", "gm-note", "Is a changeling");
    write(gm, "/encounters/goblin-ambush", "notes", "They want the <b>lantern</b>");
    write(gm, "/journal", "evening-text", "Met Odile.\nShe keeps a wolf in the *cellar*.");
    save(gm, "title/1", "", "The mill").ok();
}

#[test]
fn everything_is_searched_exported_and_imported() {
    let server = Server::start();
    let gm = &server.gm;
    gm.play("example \n xp 40");
    write_everywhere(gm);
    let finds = |gm: &Client| {
        for (typed, line) in [
            ("changelings", "Is a changeling"),
            ("lantern", "the &lt;b&gt;lantern"),
            ("cellar+odile", "The mill"),
            ("odlie", "Met Odile."),
            ("experience", "10 XP each"),
        ] {
            for page in ["journal", "lookup"] {
                let found = gm.page(&format!("/{page}?q={typed}")).ok().text;
                let list = found.split_once("found-notes").expect(typed).1;
                assert!(list.split_once("</ul>").unwrap().0.contains(line), "{page} {typed}");
            }
        }
    };
    finds(gm);
    assert!(gm.words("/journal?q=xyzzy").contains("No entry or note has that"));
    let markdown = gm.get("/api/export/journal").ok().text;
    for part in [": The mill\n\n- Experience", "\n\nMet Odile.\nShe", "### Rook\n\nIs a changeling"]
    {
        assert!(markdown.contains(part), "{markdown}");
    }

    let export = gm.get("/api/export/campaign").ok().text;
    let printed = program().args(["export", "--data"]).arg(server.data()).output().unwrap();
    assert_eq!(String::from_utf8(printed.stdout).unwrap(), export);
    gm.send("POST", "/api/import?name=My+campaign", &[], &export).ok();
    let server = server.restart();
    finds(&server.gm);
    assert_eq!(server.gm.get("/api/export/journal").text, markdown);
}

#[test]
fn no_player_is_sent_a_byte_of_it() {
    let server = Server::start();
    let gm = &server.gm;
    gm.play("example \n rule players-keep-sheets on \n encounter goblin-ambush \n fight start");
    let seats = [server.seat(&["Rook"]), server.seat(&[])];
    let pages = "/ /?who=1 /party /party/1 /journal /journal?q=odile /lookup?q=odile \
                 /lookup?q=changeling /lookup/names /api/table /api/export/journal \
                 /api/export/campaign /encounters/goblin-ambush /complete?line=show+";
    let all = || -> Vec<_> {
        let browse =
            |seat: &Client| pages.split(' ').map(|it| seat.page(it).text).collect::<Vec<_>>();
        seats.iter().map(browse).collect()
    };
    let before = all();
    let mut stream = seats[0].follow(&format!("{}/live?page=/", seats[0].base));
    stream.next();
    write_everywhere(gm);
    assert!(all() == before);
    gm.play("damage Rook 13");
    assert!(stream.next().unwrap().1.contains("Rook takes 13"), "a note alone sends nothing");
    for seat in &seats {
        assert_eq!(save(seat, "combatant/1", "", "Mine").status, 403);
        assert_eq!(seat.form("/journal", &[], &[]).status, 403);
        assert_eq!(seat.page("/journal").status, 403);
    }
}
