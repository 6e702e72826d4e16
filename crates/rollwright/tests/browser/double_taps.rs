//! The second half of a double tap does nothing, whatever it lands on. Steppers count every tap.

use crate::common::Server;
use crate::page::Page;

/// Requires that a slip onto a control leaves the table and the page's address as they are.
#[track_caller]
fn slips(server: &Server, page: &Page, selector: &str, text: &str) {
    page.settle();
    let state = || (server.gm.table(), page.ask("location.href"));
    let before = state();
    page.slip_onto(selector, text);
    assert_eq!(state(), before, "a slip onto {text:?} did something");
}

#[test]
fn a_double_tap_on_an_attack_picks_no_target() {
    let server = Server::start();
    server.gm.play("example \n add goblin count=2 \n fight start Wren=30 Rook=29");
    let laptop = Page::laptop(&server.link);
    laptop.click(".move", "Fire Bolt");
    slips(&server, &laptop, "button.target", "Goblin 1");
    // A third tap is no more meant than the second.
    slips(&server, &laptop, "button.target", "Goblin 2");
    laptop.click("button.target", "Goblin 2");
    laptop.sees("#log", "Wren attacks Goblin 2");
    drop(laptop);

    server.gm.play("next");
    let phone = Page::phone(&server.seat(&["Rook"]).link());
    phone.click(".move", "Unarmed");
    slips(&server, &phone, "button.target", "Mira");
}

#[test]
fn a_double_tap_spends_one_feature_and_passes_one_turn() {
    let server = Server::start();
    server.gm.play("example \n add goblin \n damage Rook 20");
    server.gm.play("fight start Rook=30 Mira=29 Vex=28 Wren=27 Goblin=26");
    let page = Page::laptop(&server.link);
    page.click(".move", "Second Wind");
    page.sees("#history", "Second Wind");
    slips(&server, &page, ".move", "Action Surge");

    page.click(".order button", "Next");
    page.sees(".stage h2", "Mira");
    slips(&server, &page, ".order button", "Next");
    page.press("n");
    page.sees(".stage h2", "Vex");
    page.hurried(150, || page.press("n"));
    page.settle();
    assert_eq!(server.gm.table()["fight"]["turn"], "Vex");
}

#[test]
fn a_double_tap_on_a_sheet_takes_one_level_and_leaves_armor_on() {
    let server = Server::start();
    server.gm.play("character Ann fighter:2 str=16 \n give Ann chain-mail");
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/party/1?part=inventory"));
    page.click("[aria-label='Equip: Chain Mail']", "");
    slips(&server, &page, "[aria-label='Unequip Chain Mail']", "");
    assert_eq!(server.gm.combatant("Ann")["ac"], 16);

    page.click(".leaves a", "Progression");
    page.click("button", "Level up to Fighter 3");
    slips(&server, &page, "button", "Level up to Fighter 4");
    page.click("summary", "Level up in a new class");
    slips(&server, &page, "#multiclass button", "Cleric");
    page.sees(".masthead", "Fighter 3");
}

#[test]
fn a_double_tap_takes_one_rest_however_slow_the_answer() {
    let server = Server::start();
    server.gm.play("example");
    let page = Page::laptop(&server.link);
    page.click("nav a", "Time");
    page.click("button", "Take a short rest");
    slips(&server, &page, "button", "Take a short rest");
    page.sees("#clock", "01:00");

    // Someone who sees nothing happen taps again, before the answer and just as it comes.
    page.with_slow_posts(|| {
        page.click("button", "Take a short rest");
        page.tap_again(150);
        page.tap_again(900);
        page.pause(900);
    });
    slips(&server, &page, "button", "Take a short rest");
    page.sees("#clock", "02:00");
    page.lacks(".error, .toast.refused", "nothing was done");
}

#[test]
fn quick_taps_on_a_stepper_all_count_until_its_row_is_gone() {
    let server = Server::start();
    server.gm.play("example \n add rat \n add wolf \n add wolf hidden");
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/party/1"));
    page.click("[aria-label='1 damage']", "");
    page.tap_again(150);
    page.sees(".masthead", "42/44");
    page.tap_again(150);
    page.sees(".masthead", "41/44");

    page.click("nav a", "Encounters");
    page.click("button", "Save as an encounter");
    page.with_slow_posts(|| {
        page.click("[aria-label='One more Rat']", "");
        page.tap_again(150);
        page.tap_again(250);
    });
    page.sees(".band .count", "4");
    page.click("[aria-label='One Rat fewer']", "");
    for left in ["3", "2"] {
        page.sees(".band .count", left);
        page.tap_again(150);
    }
    page.sees(".band:first-child .count", "1");
    page.tap_again(150);
    page.lacks(".band", "Rat");
    slips(&server, &page, "[aria-label='One Wolf fewer']", "");

    // Both taps are sent, and the hidden wolf has the other's place when the second arrives.
    page.with_slow_posts(|| {
        page.click("[aria-label='One Wolf fewer']", "");
        page.tap_again(150);
    });

    page.sees(".band", "Wolf Hidden");
    assert_eq!(page.ask("document.querySelectorAll('.band').length"), 1);
}

#[test]
fn quick_taps_on_different_controls_all_count() {
    let server = Server::start();
    server.gm.play("example \n add ogre count=3 \n fight start Wren=30");
    let page = Page::laptop(&server.link);
    page.click(".move", "Fireball");
    page.click("label.target", "Ogre 1");
    page.hurried(250, || {
        page.click("label.target", "Ogre 2");
        page.click("#targets button", "Cast Fireball");
    });
    page.sees("#log", "Ogre 1 takes");
    page.sees("#log", "Ogre 2 takes");
}
