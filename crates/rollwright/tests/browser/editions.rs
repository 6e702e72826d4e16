//! An evening on the 2024 rules, and what each edition adds to the pages.

use crate::common::Server;
use crate::page::Page;

#[test]
fn a_2024_evening_from_a_first_start() {
    let server = Server::start();
    let page = Page::laptop(&server.link);
    page.click("#which-rules button", "2024 rules");
    page.sees("#which-rules", "weapon masteries");
    page.audit();
    page.click("button", "Load the example");
    page.sees("#roster", "Wren");
    assert_eq!(page.actions(), 2);

    page.click("nav a", "Party");
    page.fill("#build [name=name]", "Brun");
    page.pick("#build [name=class]", "Barbarian");
    page.pick("#build [name=race]", "Orc");
    page.pick("#build [name=background]", "Soldier: Savage Attacker");
    page.click("button", "Make the character");
    page.sees(".masthead", "Orc · Barbarian 5 · Soldier");
    page.sees("#masteries", "Cleave");
    page.click(".masthead button", "Heroic Inspiration");
    page.sees(".masthead .chips", "Heroic Inspiration");
    page.audit();

    let phone = Page::phone(&server.seat(&["Brun"]).link());
    phone.click(".actor a", "Sheet");
    phone.click("summary", "Change masteries");
    phone.click("#masteries label", "Maul");
    phone.click("button", "Save masteries");
    phone.sees("#masteries .error", "3 can be picked");
    phone.audit_touch();
    phone.click("#masteries label", "Handaxe");
    phone.click("button", "Save masteries");
    phone.sees("#masteries li", "Maul Topple");
    phone.click("nav a", "Fight");

    page.click("nav a", "Encounters");
    page.click(".encounter a", "The Toll Bridge");
    page.sees("#rating", "of the low budget");
    page.fill("#search input", "duergar");
    page.click("#found button", "Duergar");
    page.sees(".band .edition", "2014");
    page.click("button", "Bring to the table");
    page.sees("#roster .edition", "2014");
    server.gm.play("fight start Brun=40 Ogre=39 \n set Ogre max-hp=200 \n set Ogre hp=200");
    phone.lacks(".edition", "");

    phone.click(".move", "Greataxe");
    phone.sees("#mastery", "one more swing");
    phone.enter("#face-d20", "1");
    phone.audit();
    phone.audit_touch();
    phone.click(".target", "Ogre");
    phone.click("#questions button", "No");
    phone.click(".move", "Greataxe");
    phone.enter("#face-d20", "18");
    phone.click(".target", "Ogre");
    phone.sees(".move", "Cleave: Greataxe");
    phone.click(".move", "Cleave: Greataxe");
    phone.enter("#face-d20", "18");
    phone.click(".target", "Duergar");
    page.sees("#log", "Duergar takes");
    phone.lacks(".move", "Cleave: Greataxe");
    page.click(".actor .inspiration", "");
    phone.lacks(".actor", "Heroic Inspiration");

    server.gm.play("damage foes 500");
    page.click("#due button", "End the fight and award XP");
    page.click(".actor a", "Sheet");
    page.click(".leaves a", "Progression");
    page.click("button", "Level up");
    page.sees(".masthead", " 6 · ");
}

#[test]
fn a_mastery_can_be_swapped_and_folded_ticks_count() {
    let server = Server::start();
    server.gm.play(
        "edition 2024 \n character Ann fighter:9 masteries=longsword \n equip Ann longsword
        build Kit rogue:20 \n add tarrasque \n set Tarrasque base-ac=1",
    );
    let page = Page::laptop(&server.link);
    page.click(".move", "Longsword");
    page.click("#mastery label", "Slow");
    page.sees("#mastery", "10 feet of the target");
    page.enter("#face-d20", "15");
    page.click(".target", "Tarrasque");
    page.sees("#log", "Ann attacks");
    page.click("#roster a", "Kit");
    page.click(".move", "Shortsword");
    page.lacks("label", "Withdraw");
    page.click("#more-ticks summary", "Cunning Strike");
    page.click("#more-ticks label", "Withdraw");
    page.sees("#more-ticks summary", "Withdraw");
    page.audit();
}

#[test]
fn inspiration_is_spent_from_the_sheet_in_2014() {
    let server = Server::start();
    server.gm.play("example");
    let (page, phone) = (Page::phone(&server.link), Page::phone(&server.seat(&["Rook"]).link()));
    page.go(&server.gm.url("/party/1"));
    page.click(".masthead button", "Inspiration");
    page.sees(".inspiration[aria-pressed=true]", "");
    page.audit();
    page.audit_touch();
    phone.click(".actor a", "Sheet");
    phone.click("label", "Spend Inspiration");
    phone.click("#skills button", "Athletics");
    phone.lacks("label", "Spend Inspiration");
    assert!(server.gm.table()["log"].to_string().contains("advantage: Inspiration"));
}
