//! What each seat can look up.

use crate::common::{Client, program};
use crate::editions::playing;

#[track_caller]
fn shows(seat: &Client, path: &str, wanted: &str) {
    let found = seat.page(path).ok().text;
    assert!(found.contains(wanted), "no {wanted:?} in {found}");
}

#[test]
fn each_edition_has_its_own_words() {
    let server = playing("");
    shows(&server.gm, "/lookup?q=cure+wounds", "1d8");
    shows(&server.gm, "/lookup?q=half+cover", "Cover");
    shows(&server.gm, "/lookup?q=sneak+attack", "Rogue feature");
    shows(&server.gm, "/lookup?q=sorcerous+burst", "2024");
    shows(&server.gm, "/lookup?q=xyzzy", "Nothing is called that");
    server.gm.play("edition 2024");
    shows(&server.gm, "/lookup?q=cure+wounds", "2d8");
}

#[test]
fn a_player_finds_no_creature_and_nothing_that_the_gm_keeps() {
    let server = playing("character Ana cleric:1");
    let ana = server.seat(&["Ana"]);
    let all = || ["/lookup?q=doom+charm", "/lookup/names"].map(|path| ana.page(path).text);
    let before = all();
    server.gm.play("item \"Doom Charm\" type=worn ac=5");
    assert_eq!(all(), before);
    shows(&server.gm, "/lookup?q=doom+charm", "Doom Charm");
    shows(&server.gm, "/lookup?q=tarrasque", "Frightful Presence");
    assert!(!ana.page("/lookup?q=tarrasque").text.contains("Tarrasque"));
}

#[test]
fn every_search_field_forgives() {
    let server = playing("character Ana wizard:5");
    let gm = &server.gm;
    let made = gm.form("/encounters", &[], &[("name", "Den")]).ok().json();
    let builder = made["go"].as_str().unwrap().strip_prefix("/gm").unwrap().to_owned();
    for (typed, kind, first) in [
        ("goblins", "creature", "Goblin"),
        ("dragon red", "creature", "Adult Red Dragon"),
        ("an ogre", "creature", "Ogre"),
        ("firebal", "spell", "Fireball"),
        ("wounds cure", "spell", "Cure Wounds"),
        ("healing potions", "item", "Potion of Healing"),
    ] {
        let query = typed.replace(' ', "+");
        assert_eq!(gm.page(&format!("/lookup/suggest/2014/{kind}?text={query}")).json()[0], first);
        shows(gm, &format!("/library?q={query}"), &format!("<h2>{first}</h2>"));
        let listed = program().args(["library", typed, "--data"]).arg(server.data()).output();
        assert!(listed.unwrap().stdout.starts_with(format!("{first}  ").as_bytes()), "{typed}");
        let verb = match kind {
            "creature" => "add",
            "spell" => "cast Ana",
            _ => "give Ana",
        };
        let said = gm.say(&format!("{verb} {typed:?}")).text;
        assert!(
            [format!("nearest: {first}"), format!("{first} joins")]
                .iter()
                .any(|it| said.contains(it)),
            "{said}"
        );
        if kind == "creature" {
            assert_eq!(gm.page(&format!("/creatures?text={query}")).json()[0], first);
            let page = gm.words(&format!("{builder}?find={query}"));
            assert!(page.contains(first) && !page.contains("Sea Horse"), "{page}");
        }
    }
    assert_eq!(gm.page("/complete?line=add+gobblin").json()[0]["word"], "goblin");
    assert_eq!(server.seat(&["Ana"]).page("/lookup/suggest/2014/creature?text=ogre").text, "[]");
}

#[test]
fn a_tapped_name_means_what_its_line_says() {
    let server = playing("add giant-spider");
    let cards = |name: &str, before: &str, after: &str| {
        let mut query = url::form_urlencoded::Serializer::new(String::new());
        query.extend_pairs([("q", name), ("before", before), ("after", after), ("in", "line")]);
        let page = server.gm.page(&format!("/lookup?{}", query.finish())).ok().text;
        let kinds = page.split("class=\"stat-kind\">").skip(1);
        kinds.map(|rest| rest.split('<').next().unwrap()).collect::<Vec<_>>().join(" and ")
    };
    let (item, spell) = ("Shield", "1st-level abjuration");
    assert_eq!(cards("Shield", "Ana equips ", ""), item);
    assert_eq!(cards("Shield", "Ana gains 1 × ", ""), item);
    assert_eq!(cards("Shield", "Ana casts ", ""), spell);
    assert_eq!(cards("Shield", "Ana gains ", ""), spell);
    assert_eq!(cards("Shield", "Orc attacks Ana (AC: DEX +1, ", " +2, Shield +5)"), item);
    assert_eq!(cards("Shield", "Orc attacks Ana (AC: Shield +2, ", " +5)"), spell);
    assert_eq!(cards("Shield", "", ""), format!("{spell} and {item}"));
    assert_eq!(cards("Darkvision", "Senses ", " 60 ft."), "2014 rules");
    assert!(cards("Web", "Giant Spider attacks Ana with ", "").contains("beast"));
}

#[test]
fn a_private_chip_is_in_no_list_and_opens_from_its_name() {
    let server = playing("character Ana cleric:1");
    let gm = &server.gm;
    let lists = [
        "/",
        "/party/1",
        "/library?kind=condition",
        "/lookup?q=ray",
        "/lookup/suggest/2014/condition?text=ray",
    ];
    for path in lists.into_iter().chain(["/library/spell/hold-person/edit"]) {
        let page = gm.page(path).ok().text;
        assert!(!page.contains("Indigo Ray") && !page.contains("Scalded"), "{path}");
    }
    shows(gm, "/lookup?q=Scalded&in=chip", "<h2>Scalded</h2>");
    shows(&server.seat(&["Ana"]), "/lookup?q=Scalded&in=line", "ask the GM");
}

#[test]
fn the_names_are_kept_by_the_browser_until_they_change() {
    let server = playing("");
    let address = || {
        let page = server.gm.page("/time").text;
        page.split("data-names=\"").nth(1).unwrap().split('"').next().unwrap().to_owned()
    };
    let first = address();
    assert!(server.gm.get(&first).header("cache-control").contains("max-age"));
    server.gm.play("add goblin");
    assert_eq!(address(), first);
    server.gm.play("item \"Doom Charm\" type=worn ac=5");
    assert_ne!(address(), first);
    assert!(server.gm.get(&address()).text.contains("Doom Charm"));
}
