//! Two people, or two tabs, act on the same thing at once. Every page's stream stays on.

use serde_json::json;

use crate::common::Server;
use crate::page::Page;

#[test]
fn end_turn_and_next_together_pass_one_turn() {
    let server = Server::start();
    server.gm.play("example \n add goblin \n fight start Rook=30 Mira=29 Vex=28 Wren=27 Goblin=26");
    let turn = || server.gm.table()["fight"]["turn"].take();
    let gm = Page::laptop(&server.link);
    let phone = Page::phone(&server.seat(&["Rook", "Mira"]).link());

    gm.with_slow_posts(|| {
        gm.click(".order button", "Next");
        phone.click("button", "End turn");
        gm.sees(".stage h2", "Mira");
    });
    gm.sees(".toast", "turn has passed to Mira");
    assert_eq!(turn(), "Mira");

    // The GM's finger is already on its way down when the page changes.
    gm.pause(5000);
    phone.click("button", "End turn");
    gm.sees(".stage h2", "Vex");
    gm.hurried(120, || gm.click(".order button", "Next"));
    gm.sees(".toast", "nothing was done. Look");
    assert_eq!(turn(), "Vex");
    gm.click(".order button", "Next");
    gm.sees(".stage h2", "Wren");
}

#[test]
fn a_row_that_has_just_slid_under_a_finger_does_not_take_its_tap() {
    let server = Server::start();
    server.gm.play("example \n add goblin count=3");
    let page = Page::laptop(&server.link);
    let ticked =
        || page.ask("[...document.querySelectorAll('#roster :checked')].map((it) => it.value)");
    page.click("#roster [value='@1']", "");
    page.pause(5000);
    server.gm.play("remove goblin-1");
    page.lacks("#roster", "Goblin 1");
    page.hurried(200, || {
        page.click("#roster [value='@6']", "");
        page.sees(".toast", "nothing was done");
        // A row that has stayed where it was is still the one that was meant.
        page.click("#roster [value='@3']", "");
    });
    assert_eq!(ticked(), json!(["@1", "@3"]));
}

#[test]
fn a_save_that_two_people_enter_is_not_used_for_the_next_question() {
    let server = Server::start();
    server.gm.play("example \n cast Mira bless Rook \n add mage \n set Wren never=counterspell");
    let gm = Page::laptop(&server.link);
    let mira = Page::phone(&server.seat(&["Mira"]).link());
    mira.click("summary", "Reactions and dice");
    mira.click("button", "I roll my own dice");
    mira.sees("button.pressed", "I roll my own dice");
    let fireball = "cast Mage fireball Mira free d6=1,1,1,1,1,1,1,1";
    let is_asked_to_concentrate = || {
        let questions = server.gm.table()["questions"].take();
        questions[0]["text"].as_str().is_some_and(|it| it.to_lowercase().contains("concentration"))
    };

    // Her answer is on its way when the GM's arrives.
    server.gm.play(fireball);
    mira.with_slow_posts(|| {
        mira.enter("#questions [name=d20]", "4");
        gm.enter("#questions [name=d20]", "4");
        mira.sees("#questions", "oncentration");
    });
    mira.sees(".toast", "no longer open");
    assert!(is_asked_to_concentrate());
    mira.enter("#questions [name=d20]", "19");
    gm.lacks("#questions", "rolls");

    // The GM has typed half of "14" when hers arrives.
    server.gm.play(fireball);
    gm.fill("#questions [name=d20]", "1");
    mira.enter("#questions [name=d20]", "14");
    gm.sees("#questions", "oncentration");
    gm.hurried(200, || gm.press("4\u{e007}"));
    gm.sees(".toast", "nothing was done");
    assert_eq!(gm.value("#questions [name=d20]"), "");
    assert!(is_asked_to_concentrate());
}

#[test]
fn a_form_that_was_open_across_a_campaign_switch_leaves_the_other_campaign_alone() {
    let server = Server::start();
    server.gm.play("character Ann fighter:1");
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/party/1/edit"));
    page.fill("[name=name]", "e");
    page.with_slow_posts(|| {
        page.click("button", "Save");
        server.found_campaign("Second");
        server.gm.play("character Ann fighter:1");
        page.lacks("#edit", "");
    });
    page.sees(".toast", "another campaign");
    assert_eq!(server.gm.combatant("Anne"), json!(null));
    page.go(&server.gm.url("/party/1/edit"));
    assert_eq!(page.value("[name=name]"), "Ann");

    // A tab that was in the background learns of a switch when it is turned to.
    page.fill("[name=name]", "ika");
    page.new_tab(&server.gm.url("/settings"));
    page.click("#campaigns button", "Open");
    page.sees("#campaigns li", "My campaign Being played");
    page.turn_to(0);
    page.sees(".toast", "Another campaign has been opened");
    page.lacks("#edit", "");
    page.go(&server.gm.url("/party/1/edit"));
    page.sees(".toast", "What you had typed here is back");
    assert_eq!(page.value("[name=name]"), "Anne");
}

#[test]
fn the_second_of_two_tabs_on_an_entry_is_told_and_loses_no_text() {
    let server = Server::start();
    let (page, editor) = (Page::laptop(&server.link), server.gm.url("/library/creature/wolf/edit"));
    let (hp, ac) = ("[name='/hp']", "[name='/ac']");
    page.go(&editor);
    page.new_tab(&editor);
    page.fill(ac, "\u{e003}9");
    page.turn_to(0);
    page.enter(hp, "0");
    page.sees(".library-entry", "110");

    page.turn_to(1);
    page.click("button", "Save");
    page.sees("#editor [role=alert]", "changed somewhere else");
    assert_eq!(page.value(ac), "19");
    page.audit();
    server.gm.play("add wolf as=First");
    assert_eq!(server.gm.combatant("First")["hp"], 110);

    // It is still told after a reload.
    page.reload();
    page.sees(".toast", "What you had typed here is back");
    page.click("button", "Save");
    page.click("#editor button", "Save mine over it");
    page.sees(".library-entry", "19");
    server.gm.play("add wolf as=Second");
    assert_eq!(server.gm.combatant("Second")["ac"], 19);
}

#[test]
fn a_sheet_that_changed_under_the_typing_is_not_saved_over_unasked() {
    let server = Server::start();
    server.gm.play("example");
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/party/1/edit"));
    page.fill("[name=name]", "ie");
    server.gm.play("set Rook name=Crow");
    page.sees("h1", "Edit Crow");
    page.click("button", "Save");
    page.sees("#edit .error", "changed somewhere else");
    assert_eq!(server.gm.combatant("Crow")["state"], "up");
    page.click("#edit button", "Save mine");
    page.sees(".masthead", "Rookie");
}
