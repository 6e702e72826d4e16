//! The forms of the party, the sheet and the Time page, and who may use them.

use serde_json::json;

use crate::common::{Client, Reply, Server};

const PARTS: [&str; 5] = ["", "spells", "inventory", "features", "progression"];

fn submit(seat: &Client, path: &str, form: &str) -> Reply {
    let kind = [("content-type", "application/x-www-form-urlencoded")];
    seat.send("POST", &format!("{}{path}", seat.base), &kind, form)
}

fn bad_fields(reply: &Reply) -> Vec<String> {
    let fields = reply.json()["fields"].as_array().unwrap().clone();
    fields.iter().map(|field| field[0].as_str().unwrap().to_owned()).collect()
}

/// The part of a page between its `main` tags.
fn main_of(seat: &Client, path: &str) -> String {
    let page = seat.page(path).ok().text;
    page.split_once("<main").unwrap().1.split_once("</main>").unwrap().0.to_owned()
}

#[test]
fn a_paper_sheet_is_a_name_and_a_few_numbers() {
    let server = Server::start();
    let form = "name=Pip&level=3&max-hp=21&ac=15&dex=16&bonus-perception=%2B4";
    submit(&server.gm, "/party/paper", form).ok();
    let pip = server.gm.combatant("Pip");
    assert_eq!((&pip["hp"], &pip["ac"]), (&json!(21), &json!(15)));
    assert!(main_of(&server.gm, "/party").contains("Perception</span> <b>14</b>"));

    let refused = submit(&server.gm, "/party/paper", "name=pip&level=0&max-hp=0&ac=x&dex=300");
    assert_eq!(bad_fields(&refused), ["name", "level", "dex", "max-hp", "ac"]);
}

#[test]
fn each_bad_value_is_named_by_its_field_and_nothing_changes() {
    let server = Server::start();
    server.gm.play("build Ann fighter:5 \n build Bob wizard:5");
    let before = server.gm.table();
    for (form, field) in [
        ("name=Bob", "name"),
        ("name=", "name"),
        ("name=Ann&con=31", "con"),
        ("name=Ann&str=-1", "str"),
        ("name=Ann&speed=-5", "speed"),
        ("name=Ann&xp=99999999999", "xp"),
        ("name=Ann&bonus-stealth=99999999999", "bonus-stealth"),
        ("name=Ann&class-0=fighter&level-0=0&class-1=rogue&level-1=1", "level-0"),
        ("name=Ann&class-0=fighter&level-0=15&class-1=rogue&level-1=6", "level-1"),
        ("name=Ann&class-0=fighter&level-0=5&class-1=fighter&level-1=1", "class-1"),
    ] {
        assert_eq!(bad_fields(&submit(&server.gm, "/party/1/edit", form)), [field], "{form}");
    }
    assert_eq!(server.gm.table(), before);
}

#[test]
fn spells_and_feats_are_added_and_taken_away() {
    let server = Server::start();
    server.gm.play("character Bob wizard:5 int=16");
    let casts = || server.gm.say("cast Bob mage-armor").status == 200;
    assert!(!casts());
    let misspelt = submit(&server.gm, "/party/1/learn", "entry=Mage+Armour+x");
    assert!(misspelt.status == 400 && misspelt.text.contains("Mage Armor"), "{misspelt:?}");
    submit(&server.gm, "/party/1/learn", "entry=Mage+Armor").ok();
    assert!(casts());
    submit(&server.gm, "/party/1/forget", "entry=mage-armor").ok();
    assert!(!casts());

    let has_feat = || main_of(&server.gm, "/party/1?part=features").contains(">Grappler.<");
    submit(&server.gm, "/party/1/grant", "entry=Grappler").ok();
    assert!(has_feat());
    submit(&server.gm, "/party/1/revoke", "entry=grappler").ok();
    assert!(!has_feat());
}

#[test]
fn every_class_has_a_whole_sheet_that_others_only_read() {
    let server = Server::start();
    let classes =
        "barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard";
    for class in classes.split(' ') {
        let form = format!("name={class}&class={class}&level=20&race=human");
        submit(&server.gm, "/party/build", &form).ok();
    }
    server.gm.play("character Ann fighter:1 \n set barbarian hp=0 \n condition bard +prone");
    let (ann, spectator) = (server.seat(&["Ann"]), server.seat(&[]));
    for path in (1..=12).flat_map(|id| PARTS.map(|part| format!("/party/{id}?part={part}"))) {
        assert!(main_of(&server.gm, &path).contains("<button"));
        let read = main_of(&ann, &path);
        assert!(read.contains("Stealth"), "{path}");
        for control in ["<button", "<form", "<input", "class=\"button"] {
            assert!(!read.contains(control), "{path} has {control}");
        }
        assert_eq!(
            read.replace(&ann.base, ""),
            main_of(&spectator, &path).replace(&spectator.base, "")
        );
    }
}

#[test]
fn only_the_gm_has_the_forms_and_a_foe_has_no_sheet() {
    let server = Server::start();
    server.gm.play("build Ann wizard:3 \n add ogre \n add wolf side=party hidden");
    let (ann, before) = (server.seat(&["Ann"]), server.gm.table());
    let forms = ["/party/build", "/party/paper", "/party/1/edit", "/party/1/learn"];
    for path in forms {
        assert_eq!(submit(&ann, path, "name=Zed&entry=wish").status, 403, "{path}");
    }
    for path in ["/time", "/party/1/edit"] {
        assert_eq!(ann.page(path).status, 403, "{path}");
    }
    assert_eq!(server.gm.table(), before);

    let missing = ann.page("/party/99");
    for path in ["/party/2", "/party/3", "/party/ogre"] {
        let page = ann.page(path);
        assert_eq!((page.status, &page.text), (404, &missing.text), "{path}");
    }
    assert!(main_of(&server.gm, "/party/2?part=features").contains("Greatclub"));
}

#[test]
fn a_rest_lists_the_party_and_only_counts_the_foes() {
    let server = Server::start();
    server.gm.play("build Ann fighter:5 \n add ogre \n damage Ann,Ogre 5");
    let page = main_of(&server.gm, "/time");
    let rest = page.split_once("long-rest").unwrap().1.split_once("</section>").unwrap().0;
    assert!(rest.contains("Ann") && rest.contains("1 foe.") && !rest.contains("Ogre"), "{rest}");
}

#[test]
fn a_player_reads_the_options_of_an_open_choice() {
    let server = Server::start();
    server.gm.play("character Ann fighter:1");
    let page = main_of(&server.seat(&["Ann"]), "/party/1?part=progression");
    assert!(page.contains("Archery") && !page.contains("name=\"pick\""), "{page}");
}
