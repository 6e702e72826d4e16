//! Building encounters, and the forecast beside them.

use crate::common::Server;
use crate::page::Page;

#[test]
fn an_encounter_is_built_rated_forecast_and_brought_to_the_table() {
    let server = Server::start();
    server.gm.play("example");
    let page = Page::laptop(&server.link);
    page.click("nav a", "Encounters");
    page.sees(".encounter", "The Mage's Tower 2,750 XP Hard");
    page.audit();
    page.enter("#new input", "Rat <b>Cellar");
    page.sees("h1", "Rat <b>Cellar");
    page.sees("#forecast", "Add a foe");

    page.enter("#search input", "rat");
    page.click("[aria-label='One more Rat']", "");
    page.sees("#rating", "20 XP × 1.5");
    page.sees("#wins", "100%");

    page.fill("#search input", "\u{e003}\u{e003}\u{e003}tarr");
    page.click("#found button", "Tarrasque");
    page.sees("#rating .tag", "Deadly");
    page.sees("#wipe b", "100%");
    page.sees("#risks", "Wren");
    page.sees("#range:not(.stale) tr:last-child td:last-child", "0%");
    page.click("summary", "One of the fights");
    page.sees("#sample", "Tarrasque attacks");
    page.click("summary", "Abilities that no fight used");
    page.click("summary", "Tactics and assumptions");
    page.audit();

    page.click("[aria-label='One Tarrasque fewer']", "");
    page.sees("#wins b", "100%");
    page.click("summary", "Options for Rat");
    page.click(".band label", "Hidden from the players");
    page.enter(".band [name=name]", "Lurker");
    page.sees(".band", "Lurker Hidden");
    page.click("button", "Bring to the table");
    page.sees("#roster", "Lurker 2");
    assert_eq!(server.gm.combatant("Lurker 1")["hidden"], true);
}

#[test]
fn a_running_fight_is_forecast_while_play_goes_on() {
    let server = Server::start();
    server.gm.play("example \n add ogre count=2 \n fight start Rook=30");
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/forecast"));
    page.sees("main", "round 1, on the turn of Rook");
    page.click("#range a", "A careless party against ruthless foes");
    page.sees("#basis", "careless party against ruthless foes");

    page.click("#longer button", "Play 1,000,000");
    page.sees("#longer", "of 1,000,000");
    page.audit();
    page.click("#longer button", "Cancel");
    page.sees("#longer", "Play 1,000,000");

    // A command goes through during a longer run, and ends it.
    page.click("#longer button", "Play 1,000,000");
    page.sees("#longer", "of 1,000,000");
    server.gm.play("damage ogre-1 99 \n damage ogre-2 99");
    page.sees("#forecast", "No foe is standing");
}

#[test]
fn the_encounter_pages_fit_a_phone() {
    let server = Server::start();
    server.gm.play("example \n add goblin count=3");
    let page = Page::phone(&server.link);
    page.go(&server.gm.url("/encounters"));
    page.audit();
    page.audit_touch();
    page.click("button", "Save as an encounter");
    page.sees("h1", "Encounter 1");
    page.sees(".band .count", "3");
    page.sees("#range tr:last-child td:last-child", "%");
    page.audit();
    page.audit_touch();
    page.click("button", "Delete");
    page.sees("h1", "Encounters");
    page.lacks(".encounter", "Encounter 1");
}
