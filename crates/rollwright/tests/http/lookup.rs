//! What each seat can look up.

use crate::common::Client;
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
