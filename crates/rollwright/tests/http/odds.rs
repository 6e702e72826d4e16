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
