//! Tuning an encounter, saved days, the rating on each page, and cancelling a forecast.

use crate::common::{Client, Reply, Server};

const PARTY: &str = "character Rook fighter:1 str=16 \n equip Rook longsword";

fn post(gm: &Client, path: &str, fields: &[(&str, &str)]) -> Reply {
    gm.form(path, &[], fields)
}

/// Saves an encounter of one kind of creature.
fn encounter(gm: &Client, name: &str, creature: &str, count: usize) {
    let page = post(gm, "/encounters", &[("name", name)]).ok().json();
    let id = page["go"].as_str().unwrap().rsplit('/').next().unwrap().to_owned();
    for _ in 0..count {
        post(gm, &format!("/encounters/{id}/creatures"), &[("creature", creature)]).ok();
    }
}

/// Follows a page until it holds some text.
fn once(gm: &Client, path: &str, text: &str) -> String {
    let mut pages = gm.follow(&format!("{}/live?page={path}", gm.base)).map(|(_, page)| page);
    pages.find(|page| page.contains(text)).unwrap()
}

fn hidden(page: &str, name: &str) -> String {
    let (_, rest) = page.split_once(&format!("name=\"{name}\" value=\"")).unwrap();
    rest.split('"').next().unwrap().replace("&quot;", "\"")
}

fn saved(gm: &Client, kind: &str) -> Vec<serde_json::Value> {
    let export = gm.get("/api/export/campaign").ok().json();
    let entries = export["records"].as_array().unwrap().iter().map(|it| it["entry"][kind].clone());
    entries.filter(|it| it.is_object()).collect()
}

#[test]
fn an_offer_is_taken_undone_and_copied() {
    let Server { gm, .. } = &Server::start();
    gm.play(PARTY);
    encounter(gm, "Den", "ogre", 1);
    let refused = post(gm, "/encounters/den/tune", &[("drops", "lots"), ("wipe", "101")]);
    assert_eq!(refused.json()["fields"].as_array().unwrap().len(), 2);
    post(gm, "/encounters/den/tune", &[("drops", " 90 % "), ("wipe", "0,5")]).ok();
    let page = once(gm, "/encounters/den", "id=\"verdict\"");
    assert!(page.contains("meets the goal. These come nearest") && page.contains("at most 0.5%"));

    let (offer, seen) = (hidden(&page, "creatures"), r#"[{"creature":"ogre","count":1}]"#);
    let (fields, before) = ([("creatures", &*offer), ("seen", seen)], saved(gm, "encounter"));
    post(gm, "/encounters/den/tune/take", &fields).ok();
    let offered: serde_json::Value = serde_json::from_str(&offer).unwrap();
    assert_eq!(saved(gm, "encounter")[0]["creatures"], offered);
    assert!(gm.words("/encounters/den").contains("Taken"));
    // The encounter is no longer the one that the form saw.
    assert_eq!(post(gm, "/encounters/den/tune/take", &fields).status, 400);
    gm.play("undo");
    assert_eq!(saved(gm, "encounter"), before);

    post(gm, "/encounters/den/tune/copy", &fields).ok();
    let [own, copy] = &saved(gm, "encounter")[..] else { panic!("two are saved") };
    assert_eq!((own, &copy["name"], &copy["creatures"]), (&before[0], &"Den 2".into(), &offered));
    gm.play("damage Rook 1");
    assert!(!gm.words("/encounters/den").contains("Take it"));
}

#[test]
fn a_day_is_edited_forecast_stored_and_exported() {
    let server = Server::start();
    let gm = &server.gm;
    gm.play(PARTY);
    encounter(gm, "Cellar", "rat", 1);
    encounter(gm, "Peak", "tarrasque", 1);
    post(gm, "/days", &[("name", "Long <b>Road")]).ok();
    assert_eq!(post(gm, "/days", &[("name", "long <b>road")]).status, 400);
    post(gm, "/days/long-b-road/name", &[("name", "Road")]).ok();
    for name in ["peak", "cellar", "cellar"] {
        post(gm, "/days/road/fights", &[("encounter", name)]).ok();
    }
    assert_ne!(post(gm, "/days/road/fights", &[("encounter", "nowhere")]).status, 200);
    post(gm, "/days/road/fights/1/rest", &[("seen", "peak cellar cellar")]).ok();
    post(gm, "/days/road/fights/0/later", &[("seen", "peak cellar cellar")]).ok();
    assert_eq!(
        post(gm, "/days/road/fights/0/remove", &[("seen", "peak cellar cellar")]).status,
        400
    );

    once(gm, "/days/road", "id=\"by-fight\"");
    let words = gm.words("/days/road");
    assert!(words.contains("2,000 days") && words.contains("Wins every fight 0%"), "{words}");
    assert!(
        words.contains("Cellar Starts with 10 HP") && words.contains("Short rest Peak Starts"),
        "{words}"
    );
    assert!(words.contains("Cellar The party never gets this far"), "{words}");

    post(gm, "/encounters/peak/name", &[("name", "Summit")]).ok();
    assert!(post(gm, "/encounters/summit/delete", &[]).text.contains("still used by Road"));
    let server = server.restart();
    let days = saved(&server.gm, "day");
    let fight = serde_json::json!({ "encounter": "summit", "rest-before": true });
    assert_eq!(days[0]["fights"][1], fight);
    let other = Server::start();
    other.gm.send("POST", "/api/import", &[], &server.gm.get("/api/export/library").ok().text).ok();
    assert_eq!(saved(&other.gm, "day"), days);
    other.gm.page("/library/day/road").ok();
}

#[test]
fn they_are_the_gms_alone() {
    let server = Server::start();
    server.gm.play("example");
    let player = server.seat(&["Rook"]);
    let seen = || (player.page("/").text, player.page("/library").text, player.table());
    let before = seen();
    post(&server.gm, "/days", &[("name", "Doom")]).ok();
    post(&server.gm, "/days/doom/name", &[("name", "Gloom")]).ok();
    assert_eq!(seen(), before);
    assert_eq!(player.page("/days/gloom").status, 403);
    assert_ne!(player.page("/library/day/gloom").status, 200);
    let days = [
        "",
        "/gloom/name",
        "/gloom/delete",
        "/gloom/fights",
        "/gloom/fights/0/rest",
        "/gloom/cancel",
        "/gloom/again",
    ];
    let tuning =
        ["", "/cancel", "/take", "/copy"].map(|it| format!("/encounters/goblin-ambush/tune{it}"));
    for path in days
        .map(|it| format!("/days{it}"))
        .into_iter()
        .chain(tuning)
        .chain(["/forecast/again".into()])
    {
        assert_eq!(post(&player, &path, &[]).status, 403, "{path}");
    }
}

#[test]
fn every_page_rates_for_the_living_and_for_nobody_else() {
    let Server { gm, .. } = &Server::start();
    encounter(gm, "Cellar", "rat", 1);
    gm.play("add guard side=party");
    let fight = gm.page("/").ok().text;
    assert!(fight.contains("10 XP") && !fight.contains("Deadly"));
    encounter(gm, "Bridge", "ogre", 1);
    gm.play("character Rook fighter:1 \n character Mira cleric:20");
    for rating in ["Trivial", "Deadly"] {
        for path in ["/", "/encounters", "/encounters/bridge"] {
            let page = gm.page(path).ok().text;
            let (_, after) = page.rsplit_once(">Bridge<").unwrap();
            assert!(after.contains(&format!(">{rating}</span>")), "{path}");
        }
        gm.say("damage Mira 999");
    }
}

#[test]
fn a_longer_run_can_be_cancelled_from_any_forecast() {
    let Server { gm, .. } = &Server::start();
    gm.play("example \n add ogre count=3");
    post(gm, "/forecast/longer", &[("runs", "1000000"), ("party", "careless")]).ok();
    assert!(gm.words("/encounters/goblin-ambush").contains("in another forecast Cancel"));
    post(gm, "/forecast/cancel", &[("encounter", "goblin-ambush")]).ok();
    let mut pages = gm.follow(&format!("{}/live?page=/encounters/goblin-ambush", gm.base));
    assert!(pages.any(|(_, page)| !page.contains("id=\"stop\"")));
    post(gm, "/forecast/again", &[("encounter", "goblin-ambush")]).ok();
    once(gm, "/encounters/goblin-ambush", "Play 100,000");
}
