//! The fight page on the GM's laptop.

use fantoccini::key::Key;

use crate::common::Server;
use crate::page::Page;

/// Plays one click's worth of a fight. `false` once one side is down.
fn play_on(page: &Page) -> bool {
    page.settle();
    let has = |selector, text| page.find(selector, text).is_some();
    if has("#questions button", "No") {
        page.click("#questions button", "No");
    } else if has("#due", "No foe is left") || has("#due", "party is down") {
        return false;
    } else if has(".prompt.due button", "Roll a death save") {
        page.click(".prompt.due button", "Roll a death save");
    } else if has(".attacks .move:not(.barred)", "") {
        page.click(".attacks .move:not(.barred)", "");
        page.click("button.target", "");
    } else {
        page.click(".order button", "Next");
    }
    true
}

#[test]
fn the_example_is_fought_to_the_end_across_a_restart() {
    let server = Server::start();
    let page = Page::laptop(&server.link);
    page.audit();
    page.click("button", "Load the example");
    page.click("#due button", "The Toll Bridge");
    page.enter("#adding input[list]", "mage");
    page.click("button", "Start fight");
    page.sees("h2", "Round 1");
    let fits = "(({ scrollHeight, clientHeight }) => scrollHeight <= clientHeight)";
    assert_eq!(page.ask("document.querySelectorAll('#roster [data-select]').length"), 12);
    assert_eq!(page.ask(&format!("[document.documentElement, roster].every({fits})")), true);

    for _ in 0..12 {
        assert!(play_on(&page));
    }
    page.audit();
    let shown =
        |page: &Page| ["#roster", ".stage", "#log", "#history"].map(|part| page.sees(part, ""));
    let before = shown(&page);
    let server = server.restart();
    page.go(&server.link);
    assert_eq!(shown(&page), before);

    assert!((0..400).any(|_| !play_on(&page)), "the fight goes on for ever");
    page.click("#due button", "End the fight");
    page.sees("#log", "The fight ends");
    page.sees("h2", "The table");
}

#[test]
fn a_refusal_keeps_what_was_typed_and_offers_the_override() {
    let server = Server::start();
    server.gm.play("example \n add ogre \n equip Wren plate-armor \n fight start Wren=30");
    let page = Page::laptop(&server.link);
    page.click(".move", "Fire Bolt");
    page.sees(".picker .warning", "not trained");
    page.audit();
    page.fill("#face-d20", "19 18");
    page.click(".target", "Ogre");
    page.sees("#targets .error", "not trained");
    assert_eq!(page.ask("document.getElementById('face-d20').value"), "19 18");
    page.click("#targets .error button", "Ignore armor");
    page.sees("#log", "d20 19");
    page.sees("#log", "Ogre takes");
}

#[test]
fn a_called_save_shows_its_odds_and_takes_a_typed_bonus() {
    let server = Server::start();
    server.gm.play("example \n creature Cultist bare");
    let page = Page::laptop(&server.link);
    page.click("summary", "Save or check");
    page.click("#rolls a", "DEX");
    page.fill("[name=dc]", "15");
    page.sees(".target", "Wren (DEX +2) 32/32 HP 40% saves");
    page.audit();
    page.click(".target", "Cultist (DEX ?)");
    page.fill("[name=bonus]", "4");
    page.click(".own-rolls", "");
    page.enter("[aria-label='d20 face of Cultist']", "11");
    page.sees("#log", "Cultist, DEX save: 15 against DC 15, success");
}

#[test]
fn darts_are_shared_out_a_total_is_typed_and_a_zone_is_prompted() {
    let server = Server::start();
    server
        .gm
        .play("example \n add ogre count=2 \n cast Mira spirit-guardians \n condition Wren +prone");
    server.gm.play("fight start Wren=30 Ogre-1=29");
    let page = Page::laptop(&server.link);
    page.lacks("#due", "Spirit Guardians");
    page.click(".move", "Stand Up");
    page.lacks("#roster", "Prone");
    page.click(".move", "Magic Missile");
    page.fill("[aria-label='How many on Ogre 1']", "1");
    page.fill("[aria-label='How many on Ogre 2']", "2");
    page.fill("#face-d4", "3 3 3");
    page.audit();
    page.click("#targets button", "Cast");
    page.sees("#log", "Ogre 1 takes 4 force");
    page.sees("#log", "Ogre 2 takes 8 force");

    page.click(".order button", "Next");
    page.click("#due button", "on Ogre 1");
    page.sees("#log", "Ogre 1, WIS save");

    // Out of turn, an attack is offered as a reaction.
    page.click("#roster a", "Rook");
    page.click(".move", "Longsword");
    page.click(".target", "Ogre 1");
    page.sees(".budget .spent", "Reaction");
}

#[test]
fn the_keyboard_runs_a_turn() {
    let server = Server::start();
    server.gm.play("example \n add ogre \n fight start Rook=30 Mira=29");
    let page = Page::laptop(&server.link);
    page.press("/dam");
    page.sees("#completions", "damage");
    page.press(&format!("{}og", Key::Tab));
    page.sees("#completions", "ogre");
    page.press(&format!("{}5 fier{}", Key::Tab, Key::Enter));
    page.sees("#command .error", "nearest: fire");
    page.press(&format!("{0}{0}re{1}", Key::Backspace, Key::Enter));
    page.sees("#log", "Ogre takes 5 fire");
    page.press(&format!("{}{}", Key::Up, Key::Enter));
    page.sees("#log", "has 49 HP");

    page.press(&format!("{}f9{}", Key::Escape, Key::Enter));
    page.sees("#log", "has 40 HP");
    page.press(&format!("{}n", Key::Escape));
    page.sees(".stage h2", "Mira");
    page.press("?");
    page.sees("dialog", "End the turn");
}

#[test]
fn an_update_keeps_what_is_being_typed_and_names_stay_text() {
    let server = Server::start();
    server.gm.play("example \n add ogre");
    let page = Page::laptop(&server.link);
    page.click("#roster a", "Ogre");
    page.click("summary", "Condition");
    page.fill("#conditions [name=name]", "Hex");
    server.gm.play("creature \"<img src=x onerror=alert(1)>\" side=party \n damage Ogre 9");
    page.sees("#roster", "<img src=x onerror=alert(1)>");
    page.sees(".stage", "50/59");
    assert_eq!(page.ask("document.querySelectorAll('main img').length"), 0);
    page.press(&format!("ed{}", Key::Enter));
    assert!(page.sees("#roster li", "Hexed").contains("Ogre"));
}

#[test]
fn a_gm_and_a_spectator_stay_in_step_in_one_browser() {
    let server = Server::start();
    server.gm.play("example \n add ogre \n fight start");
    let page = Page::laptop(&server.link);
    page.new_tab(&server.seat(&[]).link());
    page.sees("#others li", "Unhurt");
    assert_eq!(page.ask("document.querySelectorAll('button, input').length"), 0);
    assert_eq!(page.ask("location.search"), "");
    page.audit();

    page.turn_to(0);
    page.click("#roster a", "Ogre");
    page.enter("#controls [data-digits]", "30");
    page.sees("#roster", "29/59");
    page.turn_to(1);
    assert!(page.sees("#others li", "Bloodied").contains("Ogre"));
    page.lacks("body", "59");
}

#[test]
fn legendary_actions_and_recharges_are_prompted() {
    let server = Server::start();
    server.gm.play("example \n add adult-red-dragon \n fight start Rook=30 Adult=29");
    let page = Page::laptop(&server.link);
    page.click("#due .move", "Tail Attack");
    page.click(".target", "Mira");
    page.sees("#log", "attacks Mira with Tail");
    page.lacks("#due", "Tail Attack");
    server.gm.play("use Adult fire-breath free \n set Rook max-hp=500 hp=500 \n next d6=5");
    page.sees("#due", "Fire Breath recharges");
    page.audit();
    page.click(".move", "Multiattack");
    page.click(".target", "Rook");
    assert_eq!(
        page.sees(".entry", "attacks Rook with Bite").matches("attacks Rook with Claw").count(),
        2
    );
}
