//! What has been used is gone: a prompt, a pick, the selection. What has not been used stays.

use crate::common::Server;
use crate::page::Page;

fn ticked(page: &Page) -> serde_json::Value {
    page.settle();
    page.ask("document.querySelectorAll('[data-select]:checked').length")
}

#[test]
fn a_prompt_goes_once_it_is_used_and_is_back_on_the_next_turn() {
    let server = Server::start();
    server.gm.play("example \n add ogre \n cast Mira spirit-guardians \n set Vex hp=0");
    server.gm.play("fight start Rook=30 Ogre=29 Vex=28 Mira=27 Wren=26 \n next");
    let page = Page::laptop(&server.link);
    page.click("#due button", "Spirit Guardians on Ogre");
    page.sees("#log", "Ogre, WIS save");
    page.lacks("#due", "Spirit Guardians");

    page.click(".order button", "Next");
    page.click("summary", "Real dice");
    page.fill("#tray [name=d20]", "12");
    page.click(".prompt.due button", "Roll a death save");
    page.sees("#log", "Vex, death save");
    page.lacks("button", "Roll a death save");
    page.reload();
    page.sees(".stage h2", "Vex");
    page.lacks("button", "Roll a death save");

    server.gm.play("next \n next \n next \n next");
    page.sees("#due button", "Spirit Guardians on Ogre");
    server.gm.play("next");
    page.sees(".prompt.due button", "Roll a death save");
}

#[test]
fn hit_dice_that_were_picked_for_one_rest_are_not_spent_by_the_next() {
    let server = Server::start();
    server.gm.play("example \n damage Rook 40 \n damage Mira 30");
    let page = Page::laptop(&server.link);
    page.click("nav a", "Time");
    let picks = ["Rook", "Mira"].map(|name| format!("#short-rest select[aria-label$={name}]"));
    for pick in &picks {
        page.pick(pick, "Spend 1 of 5");
    }
    page.click("button", "Take a short rest");
    page.sees("#clock", "01:00");
    assert_eq!(picks.map(|pick| page.value(&pick)), ["", ""]);

    let hp = || ["Rook", "Mira"].map(|name| server.gm.combatant(name)["hp"].as_i64());
    let rested = hp();
    assert!(rested[0] > Some(4));
    page.click("button", "Take a short rest");
    page.sees("#clock", "02:00");
    assert_eq!(hp(), rested);
}

#[test]
fn the_selection_is_cleared_by_whatever_uses_it_and_kept_by_a_refusal() {
    let server = Server::start();
    server.gm.play("example \n add ogre \n fight start Wren=30");
    let page = Page::laptop(&server.link);
    let rook = "#roster [data-select][value='@1']";
    page.click(rook, "");
    page.enter("#controls [data-digits]", "x");
    page.sees(".toast.refused", "");
    assert_eq!(ticked(&page), 1);
    page.enter("#controls [data-digits]", "\u{e003}7");
    page.sees("#log", "Rook takes 7");
    assert_eq!(ticked(&page), 0);

    for button in ["Heal", "Temp HP"] {
        page.click(rook, "");
        page.fill("#controls [data-digits]", "3");
        page.click("#controls button", button);
        assert_eq!(ticked(&page), 0, "after {button}");
    }
    page.click(rook, "");
    page.click("summary", "Condition");
    page.click("#conditions button", "Prone");
    assert_eq!(ticked(&page), 0);

    page.click(rook, "");
    page.click("summary", "Save or check");
    page.click("#rolls a", "DEX");
    page.click("#targets button.primary", "");
    page.sees("#log", "Rook, DEX save");
    assert_eq!(ticked(&page), 0);
}

#[test]
fn fireball_with_no_target_asks_first() {
    let server = Server::start();
    server.gm.play("example \n add ogre \n fight start Wren=30");
    let page = Page::laptop(&server.link);
    let before = server.gm.table();
    page.click(".move", "Fireball");
    page.click("#targets button", "Cast Fireball");
    page.sees("#targets .error", "obody is ticked");
    assert_eq!(server.gm.table(), before);
    page.click("#targets .error button", "with no target");
    page.sees("#log", "Wren casts Fireball");
}

#[test]
fn magic_missile_keeps_a_ticked_target_beside_a_typed_count() {
    let server = Server::start();
    server.gm.play("example \n add ogre count=2 \n fight start Wren=30");
    let page = Page::laptop(&server.link);
    page.click(".move", "Magic Missile");
    page.click("label.target", "Ogre 1");
    page.fill("[aria-label='How many on Ogre 2']", "2");
    page.fill("#face-d4", "3 3 3");
    page.click("#targets button", "Cast");
    page.sees("#log", "Ogre 1 takes 4 force");
    page.sees("#log", "Ogre 2 takes 8 force");
}
