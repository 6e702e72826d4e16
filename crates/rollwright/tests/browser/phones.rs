//! A GM on a laptop, and two players on phones.

use crate::common::Server;
use crate::page::Page;

#[test]
fn two_players_take_their_turns_and_answer_their_own_questions() {
    let server = Server::start();
    server.gm.play("example \n add mage \n add ogre hidden \n set Mage never=shield,counterspell");
    server.gm.play("set Wren never=counterspell \n fight start Rook=30 Mage=29 Wren=28");
    let gm = Page::laptop(&server.link);
    let [rook, wren] = ["Rook", "Wren"].map(|name| Page::phone(&server.seat(&[name]).link()));

    rook.sees("#due", "Your turn, Rook");
    wren.sees("#due", "It is Rook's turn");
    rook.lacks("body", "Ogre");
    rook.audit();
    rook.audit_touch();
    rook.click(".move", "Longsword");
    assert!(!rook.sees(".target", "Mage").contains('%'));
    rook.audit();
    rook.audit_touch();
    rook.fill("#face-d20", "15");
    rook.fill("#face-d8", "3");
    rook.click(".target", "Mage");
    gm.sees("#roster", "31/40");
    assert!(wren.sees("#roster li", "Hurt").contains("Mage"));

    for phone in [&rook, &wren] {
        phone.click("summary", "Reactions and dice");
        phone.click("button", "I roll my own dice");
        phone.sees("button.pressed", "I roll my own dice");
    }
    rook.click("button", "End turn");

    // One Fireball asks both at once, and each sees only their own question.
    gm.sees(".stage h2", "Mage");
    gm.click(".move", "Fireball");
    gm.click("label.target", "Rook");
    gm.click("label.target", "Wren");
    gm.fill("#face-d6", "1 1 1 1 2 2 2 2");
    gm.click("#targets button", "Cast Fireball");
    assert!(!rook.sees("#questions", "Rook rolls 1d20").contains("Wren"));
    wren.sees("#questions", "Wren rolls 1d20");
    wren.audit();
    wren.enter("#questions [name=d20]", "19");
    wren.sees("#questions", "Waiting for Rook");
    gm.enter("#questions [name=d20]", "2");
    wren.sees(".stage", "26/32");
    rook.sees(".stage", "32/44");
    rook.lacks("#questions", "rolls");

    server.gm.play("attack Mage Wren dagger free d20=9");
    wren.click("#questions button", "Use Shield");
    gm.sees("#log", "miss");
}

#[test]
fn a_revoked_phone_is_told_so_and_the_gm_can_use_one() {
    let server = Server::start();
    server.gm.play("example \n add goblin count=2 \n fight start");
    let phone = Page::phone(&server.seat(&["Vex"]).link());
    phone.sees(".stage h2", "Vex");
    server.gm.send("DELETE", "/api/seats/1", &[], "");
    phone.sees("body", "Ask the GM");
    phone.go(&server.link);
    phone.audit();
    phone.audit_touch();
}
