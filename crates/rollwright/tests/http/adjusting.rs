//! Tougher and weaker creatures, on the pages.

use crate::common::{Client, Server};

#[track_caller]
fn shows(gm: &Client, path: &str, parts: &[&str]) {
    let words = gm.words(path);
    parts.iter().for_each(|part| assert!(words.contains(part), "no {part} in {words}"));
}

/// The address of the link with this text.
fn link(gm: &Client, path: &str, text: &str) -> String {
    let page = gm.page(path).text;
    let href =
        page.split_once(&format!(">{text}</a>")).unwrap().0.rsplit_once("href=\"/gm").unwrap().1;
    href.split('"').next().unwrap().replace("&amp;", "&")
}

#[test]
fn a_seated_creature_shows_what_will_change_and_then_explains_itself() {
    let server = Server::start();
    let gm = &server.gm;
    gm.play("add ogre count=2 \n character Ann fighter:5 \n damage Ogre-1 9");
    let (before, form) = (gm.table(), link(gm, "/?who=1", "Tougher…"));
    let changes =
        ["AC 11 12", "HP 50 of 59 65 of 74", "Greatclub +6 · 2d8+4 +7 · 2d8+7", "450 825"];
    shows(gm, &form, &changes);
    shows(gm, &form.replace("preset=tougher", "hp=-70"), &["would leave it with no hit points"]);
    assert_eq!(gm.form("/adjust/1", &[], &[("ac", "1.5")]).status, 400);
    assert_eq!(gm.form("/adjust/1", &[], &[("name", "Goblin"), ("keep", "on")]).status, 400);
    for how in ["hp=-59", "to-hit=+31", "damage=-100%", "damage=+2", "dc=15", "tougher weaker", ""]
    {
        assert_eq!(gm.say(&format!("adjust Ogre-1 {how}")).status, 400, "{how}");
    }
    assert_eq!(gm.table(), before);

    gm.form("/adjust/1", &[], &[("preset", "tougher"), ("all", "on")]).ok();
    let block =
        ["printed +11 adjusted +1", "base +59 adjusted +15", "+7 to hit, reach 5 ft. Hit: 2d8+7"];
    shows(gm, "/?who=1", &block);
    shows(gm, "/?who=1", &["Tougher", "Its XP is an estimate, from 450", "(825 XP)"]);
    shows(gm, "/forecast", &["1,650 XP", "an estimate"]);

    gm.form("/encounters", &[], &[("name", "Den"), ("from", "table")]).ok();
    shows(gm, "/encounters/den", &["Ogre Tougher CR 2 · AC 12 · 74 HP", "1,650 XP"]);
    gm.play("undo \n undo");
    assert_eq!(gm.table()["combatants"], before["combatants"]);
}

#[test]
fn the_forecast_plays_the_adjusted_numbers() {
    let wins = |line: &str| {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("fight.rw");
        std::fs::write(&file, format!("add ogre as=Ours side=party\nadd ogre\n{line}")).unwrap();
        let mut forecast = crate::common::program();
        let printed = forecast
            .args(["forecast", "--json", "--seed", "1", "--runs", "200"])
            .arg(file)
            .output()
            .unwrap();
        serde_json::from_slice::<serde_json::Value>(&printed.stdout).unwrap()["party_wins"]
            .as_f64()
            .unwrap()
    };
    assert!(wins("adjust Ogre damage=+200%") < 0.15 && wins("adjust Ogre damage=-75%") > 0.85);
}

#[test]
fn a_band_gets_a_stat_block_of_its_own_and_the_rating_follows() {
    let server = Server::start();
    let gm = &server.gm;
    gm.play("character Ann fighter:5 \n character Bob fighter:5 \n character Cat fighter:5");
    gm.form("/encounters", &[], &[("name", "Den")]).ok();
    gm.form("/encounters/den/creatures", &[], &[("creature", "ogre")]).ok();
    shows(
        gm,
        &link(gm, "/encounters/den", "Tougher…"),
        &["AC 11 12", "The encounter Trivial Easy"],
    );
    let adjust = |band, fields: &[(&str, &str)]| {
        gm.form("/encounters/den/adjust/0", &[], &[&[("band", band)], fields].concat())
    };
    adjust("ogre foes false ", &[("preset", "tougher")]).ok();
    shows(gm, "/encounters/den", &["Ogre Tougher CR 2 · AC 12 · 74 HP", "825 XP", "an estimate"]);
    assert_eq!(adjust("ogre foes false ", &[("preset", "weaker")]).status, 400);
    gm.play("encounter Den");
    assert_eq!(gm.combatant("Ogre")["hp"], 74);

    adjust("ogre-tougher foes false Ogre", &[("preset", "as-printed")]).ok();
    assert!(!gm.words("/encounters/den").contains("an estimate"));
    assert_eq!(adjust("ogre foes false ", &[("ac", "4"), ("name", "Troll")]).status, 400);
    adjust("ogre foes false ", &[("ac", "4"), ("name", "Iron Ogre")]).ok();
    shows(gm, "/library/creature/iron-ogre", &["Armor class 15", "Adjusted AC +4"]);
}

#[test]
fn edit_in_a_fight_sets_the_ac_under_any_chips() {
    let server = Server::start();
    let gm = &server.gm;
    gm.play("add ogre \n creature Blob bare \n character Ann cleric:1 spells=shield-of-faith");
    gm.play("equip Ann scale-mail,shield \n cast Ann shield-of-faith Ogre");
    let turn = link(gm, "/", "Tougher…").split('&').nth(1).unwrap().to_owned();
    for (who, name, ac) in [(1, "Ogre", 17), (2, "Blob", 15), (3, "Ann", 15)] {
        let edit = gm.control(&format!("/?who={who}&{turn}"), &format!("{{\"set\":{who}}}"));
        edit.send(&[("ac", "15")]).ok();
        assert_eq!(gm.combatant(name)["ac"], ac, "{name}");
    }
}

#[test]
fn players_learn_nothing_of_it() {
    let server = Server::start();
    server.gm.play("character Ann fighter:5 hp=90 \n add ogre count=2 \n fight start");
    let ann = server.seat(&["Ann"]);
    let all = || ["/", "/?who=2&call=adjust", "/api/table", "/party/2"].map(|it| ann.page(it).text);
    let before = all();
    server.gm.play("adjust Ogre-1 much-tougher keep");
    assert!(all() == before);
    server.gm.play("add wolf \n adjust Wolf tougher \n attack Wolf Ann bite free d20=19");
    assert!(all().iter().all(|page| !page.to_lowercase().contains("adjusted")));
    assert_eq!(ann.form("/adjust/2", &[], &[("preset", "weaker")]).status, 403);
}

#[test]
fn a_chip_states_the_dc_of_its_adjusted_source() {
    let server = Server::start();
    server
        .gm
        .play("character Ann fighter:5 \n add constrictor-snake as=Snake \n adjust Snake dc=+3");
    server.gm.play("attack Snake Ann constrict hit damage=1");
    shows(&server.gm, "/", &["scape DC 17"]);
}

#[test]
fn the_traits_of_a_stat_block_show_the_adjusted_numbers() {
    let server = Server::start();
    server.gm.play("add azer \n adjust Azer damage=+100%");
    let words = server.gm.words("/?who=1");
    let heated = words.split_once("Heated Body").unwrap().1;
    assert!(heated.contains("1d10+6 fire"), "{heated}");
}
