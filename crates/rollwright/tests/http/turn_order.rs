//! What a player may do to the turn order and sees of it, and how a mob attacks.

use crate::common::{Client, Server};

#[test]
fn a_player_only_delays_their_own_turn_and_leads_their_own_mob() {
    let server = Server::start();
    server.gm.play(
        "character Ann fighter:1 \n character Bob fighter:1 \n add goblin count=2
         fight start Bob=20 Ann=15 goblin-1=10 goblin-2=10",
    );
    let ann = server.seat(&["Ann"]);
    let is_forbidden = |line: &str| assert_eq!(ann.say(line).status, 403, "{line}");
    ["order Ann after=goblin-2", "next group", "turn Ann"].into_iter().for_each(is_forbidden);
    server.gm.play("next");
    for line in [
        "order Ann before=Bob",
        "order Ann after=Bob",
        "order Ann,Bob after=goblin-2",
        "attack Ann,goblins Bob unarmed-strike",
        "set Ann away=on",
    ] {
        is_forbidden(line);
    }
    ann.play("order Ann after=goblins");
    assert_eq!(ann.table()["fight"]["turn"], "Goblin 1");
    is_forbidden("next group");
}

/// The initiative count in a combatant's row of the fight page.
fn count(client: &Client, id: u8) -> String {
    let page = client.page("/").ok().text;
    let row = page.split(&format!("id=\"row-{id}\"")).nth(1).unwrap();
    let figure = row.split("<span class=\"token").next().unwrap().rsplit_once("</").unwrap().0;
    figure.rsplit_once('>').unwrap().1.to_owned()
}

#[test]
fn a_delayer_has_one_count_on_every_page_unless_it_is_a_foes() {
    let server = Server::start();
    server.gm.play(
        "character Ann fighter:1 \n character Bob fighter:1 \n character Cy fighter:1 \n add ogre
         fight start Ann=19 Bob=12 Cy=11 Ogre=7 \n order Ann after=Bob",
    );
    let ann = server.seat(&["Ann"]);
    assert_eq!([count(&server.gm, 1), count(&ann, 1)], ["12", "12"]);
    server.gm.play("order Ann after=Ogre \n order Cy after=Ann");
    assert_eq!([count(&server.gm, 3), count(&ann, 1), count(&ann, 3)], ["7", "", ""]);
    server.gm.play("set Ann initiative=5");
    assert_eq!(count(&ann, 1), "5");
}

#[test]
fn a_mobs_faces_are_its_attackers_and_the_log_names_the_apps() {
    let server = Server::start();
    server.gm.play(
        "character Ann fighter:1 hp=90 ac=10 \n concentrate Ann Hex \n add goblin count=3
         fight start grouped Goblin-1=20 Ann=1",
    );
    let table = server.gm.table();
    assert!(table["log"].to_string().contains("The fight starts (3 Goblins at 20, Ann at 1)"));
    let page = server.gm.page("/").ok().text;
    let mut link = page.split("href=\"/gm").filter_map(|it| it.split('"').next());
    let link = link.find(|it| it.contains("together=on")).unwrap().replace("&amp;", "&");
    let attackers = page.split("id=\"pip-").skip(1).filter_map(|it| it.split('"').next());
    let attackers: Vec<_> = attackers.map(|id| format!("@{id}")).collect();
    let mut fields = vec![("target", "@1"), ("d20", "15 14")];
    fields.extend(attackers.iter().map(|id| ("who", id.as_str())));
    server.gm.control(&link, "mob-attack").send(&fields).ok();
    let log = server.gm.table()["log"].to_string();
    assert!(log.contains("Goblin 2 attacks Ann with Scimitar: 18 against"), "{log}");
    assert_eq!(log.matches("The app rolled d20").count(), 1, "{log}");
    assert!(log.contains("for Goblin 3's attack roll"), "{log}");
    server.gm.play("remove foes");
    let log = server.gm.table()["log"].to_string();
    assert!(log.contains("3 Goblins join the table") && log.contains("3 Goblins leave"), "{log}");
}
