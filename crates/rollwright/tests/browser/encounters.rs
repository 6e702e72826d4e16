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

#[test]
fn an_encounter_is_tuned_and_then_forecast_in_a_day() {
    let server = Server::start();
    server.gm.play("character Rook fighter:1 str=16 \n equip Rook longsword \n add rat");
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/encounters"));
    page.click("button", "Save as an encounter");
    page.click("#tuning button", "A warm-up");
    page.sees("#tuning", "The goal is a drop in 0 to 10% of fights");
    page.audit();
    page.click(".tunings button", "Take it");
    page.sees(".tunings", "Taken");

    page.click(".trail a", "Encounters");
    page.enter("#new-day input", "The Sewers");
    page.click("#next-fight button", "Add");
    page.sees("#by-fight", "Starts with 10 HP");
    page.click("#next-fight button", "Add");
    page.click("#fights button", "Short rest");
    page.sees("#by-fight", "Short rest");
    page.audit();
}

#[test]
fn the_odds_follow_the_sharing_of_darts() {
    let server = Server::start();
    server.gm.play(
        "character Wren wizard:1 spells=magic-missile \n creature One hp=7 \n creature Two hp=5",
    );
    let page = Page::laptop(&server.link);
    page.click("a.move", "Magic Missile");
    page.click(".target", "Two");
    page.sees("#target-3", "10.5");
    page.fill("[aria-label='How many on One']", "2");
    page.sees("#target-2", "7.0");
    page.sees("#target-3", "3.5");
    page.click("#targets button", "Cast Magic Missile");
    page.sees("#log", "Wren casts Magic Missile");
    page.lacks(".picker", "Magic Missile");
}
