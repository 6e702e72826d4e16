//! Notes that are saved as they are typed, and a creature made tougher.

use crate::common::Server;
use crate::page::Page;

#[test]
fn a_note_outlasts_updates_undo_a_lost_connection_and_another_tab() {
    let server = Server::start();
    server.gm.play("add ogre \n add wolf");
    let page = Page::laptop(&server.link);
    let is_stored = |text: &str| {
        page.sees(".actor .noting small", "Saved");
        assert_eq!(page.value("#gm-note"), text);
        assert!(server.gm.page("/").text.contains(&format!(">{text}</textarea>")));
    };
    page.fill("#gm-note", "Bribed");
    server.gm.play("damage Ogre 7 \n damage Ogre 1 \n undo");
    page.sees("#roster", "52");
    page.fill("#gm-note", " with cheese");
    is_stored("Bribed with cheese");
    page.sees("#row-1 .noted", "");

    page.ask("window.online = fetch, void (fetch = () => Promise.reject())");
    page.fill("#gm-note", "\nMine");
    page.sees(".actor .noting small", "Not saved yet");
    let theirs = [
        ("key", "combatant/1"),
        ("seen", "Bribed with cheese"),
        ("text", "Theirs\nBribed with cheese"),
    ];
    server.gm.form("/notes", &[], &theirs).ok();
    page.reload();
    is_stored("Theirs\nBribed with cheese\nMine");
    server.gm.play("note Ogre Asleep");
    page.sees("#history", "Asleep");
    assert_eq!(page.value("#gm-note"), "Asleep");

    // The rest of a sentence is no shortcut when the turn moves on under it.
    page.fill("#gm-note", " and ");
    server.gm.play("fight start Wolf=20 Ogre=1");
    page.sees("#adrift", "");
    page.press("unarmed");
    page.sees("#row-1 .noted[title='Asleep and unarmed']", "");
    assert_eq!(page.value("#gm-note"), "");
    page.sees("#history", "Start the fight");
    page.click(".actor h2", "Wolf");
    page.lacks("#adrift", "");

    page.click("nav a", "Journal");
    page.fill("#evening-text", "Met Odile");
    page.sees(".evening small", "Saved");
    page.audit();
    page.click("nav a", "Fight");
    page.click("#look-up", "");
    page.fill("#lookup input", "odile");
    page.click("#in-notes a", "Evening 1");
    assert_eq!(page.value("#evening-text"), "Met Odile");
}

#[test]
fn a_foe_is_made_tougher_in_three_actions() {
    let server = Server::start();
    server.gm.play("add ogre \n fight start");
    let page = Page::laptop(&server.link);
    page.click(".actor summary", "Edit");
    page.click(".actor a", "Tougher");
    page.sees("#differences", "2d8+7");
    page.audit();
    page.click("#adjusting button", "Apply");
    page.sees("#row-1", "74");
    assert_eq!(page.actions(), 3);

    page.click(".actor summary", "Edit");
    page.click(".actor a", "Adjust");
    page.fill("#adjusting [name=ac]", "1");
    page.sees("#differences", "22");
    page.click(".presets a", "Weaker");
    page.sees("#differences", "44");
    assert_eq!(page.value("#adjusting [name=ac]"), "-1");
}
