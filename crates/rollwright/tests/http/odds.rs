//! The odds in the picker and in the command bar, and what they leave out.

use crate::common::{Client, Server};

const TABLE: &str = "character Wren wizard:9 int=16 spells=sleep,hold-monster,false-life
    creature Thug hp=23
    add adult-red-dragon as=Dragon
    add mage";

/// The picker of one of Wren's spells.
fn picker(seat: &Client, spell: &str) -> String {
    let page = seat.page("/").ok().text;
    let link = page.split('"').find(|link| link.ends_with(&format!("with={spell}"))).unwrap();
    let (_, query) = link.split_once('?').unwrap();
    seat.page(&format!("/?{}", query.replace("&amp;", "&"))).ok().text
}

#[test]
fn the_picker_gives_the_chance_of_an_effect_and_names_what_it_leaves_out() {
    let server = Server::start();
    server.gm.play(TABLE);
    assert!(picker(&server.gm, "sleep").contains("Unconscious 50%, as the only target"));
    let hold = picker(&server.gm, "hold-monster");
    assert!(hold.contains("Left out: Mage's Counterspell and Legendary Resistance"));
}

#[test]
fn a_player_is_not_told_of_a_foes_features() {
    let server = Server::start();
    server.gm.play(TABLE);
    let player = server.seat(&["Wren"]);
    let line = "odds cast Wren false-life";
    assert!(server.gm.say(line).ok().text.contains("Counterspell"));
    let told = player.say(line).ok().text;
    assert!(told.contains("left out: the temporary hit points") && !told.contains("Counterspell"));
    let hold = picker(&player, "hold-monster");
    assert!(!hold.contains("Counterspell") && !hold.contains("Legendary"));
}

/// The words of the picker that a link on a combatant's panel opens, with some targets picked.
fn aimed(seat: &Client, ending: &str, picks: &str) -> String {
    let page = seat.page("/").ok().text;
    let link = page.split('"').find(|link| link.ends_with(ending)).unwrap();
    let picks: String = url::form_urlencoded::byte_serialize(picks.as_bytes()).collect();
    seat.words(&format!(
        "/?{}&picks={picks}",
        link.split_once('?').unwrap().1.replace("&amp;", "&")
    ))
}

#[test]
fn the_picker_gives_each_target_the_odds_of_its_darts() {
    let Server { gm, .. } = &Server::start();
    gm.play(
        "character Wren wizard:1 spells=magic-missile \n creature One hp=7 \n creature Two hp=5",
    );
    let words = aimed(gm, "with=magic-missile", "target=@3&share-@2=2");
    assert!(words.contains("2 of 3 7.0 damage 62% drops"), "{words}");
    assert!(words.contains("1 of 3 3.5 damage 25% drops"), "{words}");
    assert!(!aimed(gm, "with=magic-missile", "share-@2=9&target=x").contains(" of 3"));
}

#[test]
fn a_multiattack_has_the_same_odds_in_the_picker_and_the_command() {
    let Server { gm, .. } = &Server::start();
    gm.play("add owlbear \n creature One ac=13 hp=99 \n creature Two ac=13 hp=99 \n creature Three ac=12 hp=99 \n fight start owlbear=30");
    // Three in four hit, for 10.5 and 14, and one in twenty adds 5.5 and 9.
    let told = gm.say("odds attack owlbear One multiattack").ok().text;
    assert!(told.contains("hit 75.00%, critical 5.00%, mean damage 19.10"), "{told}");
    assert!(aimed(gm, "with=multiattack", "").contains("75% hit 19.1 damage"));
    let words = aimed(gm, "with=multiattack", "aim-1=@3");
    assert!(words.contains("1 of 2 80% hit 8.7 damage"), "{words}");
    assert!(words.contains("2 of 2 75% hit 19.1 damage"), "{words}");
}

#[test]
fn a_mob_has_odds_for_the_gm_and_not_against_a_foe_for_a_player() {
    let server = Server::start();
    let gm = &server.gm;
    gm.play("add goblin count=4 \n creature One ac=15 hp=99 \n fight start grouped goblin-1=30");
    let words = aimed(gm, "with=scimitar&amp;together=on", "target=@5&who=@1&who=@2&who=@3&who=@4");
    assert!(words.contains("4 of 4 50% hit 11.7 damage"), "{words}");
    gm.play("character Ada fighter:1 \n character Bo fighter:1");
    let line = "odds attack Ada,Bo One unarmed free";
    assert!(gm.say(line).ok().text.contains("mean damage"));
    assert_eq!(server.seat(&["Ada", "Bo"]).say(line).status, 403);
}
