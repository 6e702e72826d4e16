//! Characters from other books, made from patterns with no TOML, and played.

use crate::common::Server;
use crate::page::Page;

/// Selects all that a field holds, so that typing replaces it.
const ALL: &str = "\u{e009}a\u{e000}";

fn blank(key: &str) -> String {
    format!("[name='/{key}']")
}

fn open_features(page: &Page, who: &str) {
    page.click("nav a", "Party");
    page.click("#party a", who);
    page.click(".leaves a", "Features");
}

/// Opens a pattern from a sheet, and names the result.
fn start(page: &Page, who: &str, pattern: &str, name: &str) {
    open_features(page, who);
    page.click("#grant summary", "");
    page.click("#grant a", "fill in a pattern");
    page.click(".patterns a", pattern);
    page.fill(&blank("name"), name);
    page.sees("#preview h2", name);
}

fn save(page: &Page, who: &str) {
    page.click(".editor-head button", "Save");
    page.sees("h1", who);
}

fn fight(page: &Page, server: &Server, who: &str) {
    server.gm.play(&format!("add ogre \n fight start {who}=20 Ogre=1"));
    page.click("#top nav a", "Fight");
    page.sees("h2", "Round 1");
}

#[test]
fn a_fighter_has_maneuver_dice_and_a_power_attack() {
    let server = Server::start();
    server.gm.play("character Kes fighter:7 str=18 \n equip Kes greataxe");
    let page = Page::laptop(&server.link);
    start(&page, "Kes", "Trade to-hit for damage", "Wild Swing");
    save(&page, "Kes");
    start(&page, "Kes", "A pool of dice", "Duel Dice");
    page.fill(&blank("rider-1-name"), "Sweep");
    page.pick(&blank("rider-4"), "On a hit: STR save, or pushed");
    page.sees("#preview", "The target is pushed away");
    page.audit();
    save(&page, "Kes");
    page.sees("#history", "Kes: add Duel Dice");

    fight(&page, &server, "Kes");
    page.click(".move", "Greataxe");
    page.click("label", "Wild Swing");
    // +7 - 5 against AC 11.
    page.sees(".target", "60%");
    page.fill("#face-d20", "12 3");
    page.fill("#face-d12", "6");
    page.click(".target", "Ogre");
    page.click("#questions label", "Sweep");
    page.click("#questions button.primary", "");
    page.sees("#log", "against DC 15");
    let taken = 59 - server.gm.combatant("Ogre")["hp"].as_i64().unwrap();
    assert!((1..=8).contains(&(taken - (6 + 4 + 10))), "{taken}");
    page.sees("#log", "Kes uses Sweep");
}

#[test]
fn a_warlock_has_a_curse_and_a_weapon_cantrip() {
    let server = Server::start();
    server.gm.play("character Vex warlock:5 str=14 cha=18 \n equip Vex mace");
    let page = Page::laptop(&server.link);
    start(&page, "Vex", "A mark or curse", "Ill Omen");
    page.pick(&blank("crit-on"), "19 or 20");
    page.sees("#preview", "critical on 19 or 20");
    save(&page, "Vex");
    start(&page, "Vex", "A cantrip through a weapon", "Ringing Edge");
    save(&page, "Vex");

    fight(&page, &server, "Vex");
    page.click(".move", "Ill Omen");
    page.click(".target", "Ogre");
    page.sees("#roster", "Ill Omen");
    page.click(".move", "Ringing Edge");
    page.fill("#face-d20", "19");
    page.fill("#face-d6", "2 3");
    page.fill("#face-d8", "4 5");
    page.click(".target", "Ogre");
    page.sees("#log", "critical");
    let left = 59 - (2 + 3 + 2 + 3) - (4 + 5);
    assert_eq!(server.gm.combatant("Ogre")["hp"], left);
    page.click(".order button", "Next");
    page.click("#due button", "Ringing Edge (it moves)");
    page.lacks("#roster", "Ringing Edge");
    let taken = left - server.gm.combatant("Ogre")["hp"].as_i64().unwrap();
    assert!((2..=16).contains(&taken), "{taken}");
}

#[test]
fn a_wizard_foretells_a_foes_save() {
    let server = Server::start();
    server.gm.play("character Odo wizard:5 int=16 spells=hideous-laughter");
    let page = Page::laptop(&server.link);
    start(&page, "Odo", "Foretold d20s", "Omens");
    save(&page, "Odo");
    server.gm.play("rest long d20=2,17");
    page.sees("main", "Omens 17");

    fight(&page, &server, "Odo");
    page.click(".move", "Omens 2");
    page.pick("#option-choice", "Save");
    page.click(".target", "Ogre");
    page.sees("#roster", "Foretold 2");
    page.click(".move", "Hideous Laughter");
    page.click(".target", "Ogre");
    page.sees("#log", "0 against DC 14, failure");
    page.sees("#roster", "Prone");
    page.lacks(".move", "Omens 2");
    page.sees(".move", "Omens 17");
}

#[test]
fn a_named_feat_is_automated_on_a_phone_and_opened_again() {
    let server = Server::start();
    server.gm.play("character Kes fighter:4");
    let page = Page::phone(&server.link);
    page.go(&format!("{}/gm/library/new/feature", server.gm.origin));
    page.fill(&blank("name"), "Big <i>Swing");
    page.fill(&blank("summary"), "From the blue book.");
    page.click(".editor-head button", "Save");
    page.click("a", "Fill in a pattern");
    page.lacks(".patterns a", "subclass");
    page.audit();
    page.click(".patterns a", "Trade to-hit");
    page.sees("#preview", "From the blue book.");
    page.fill(&blank("penalty"), &format!("{ALL}lots"));
    page.pick("[name=taker]", "Kes");
    page.click(".editor-head button", "Save");
    page.sees(".entry-field .entry-fault", "Taken off the attack roll");
    page.audit();
    page.audit_touch();
    page.enter(&blank("penalty"), &format!("{ALL}3"));
    page.sees(".library-entry h2", "Big <i>Swing");

    // One undo takes back both the rules and the gift.
    let sheet = "/party/1?part=features";
    let holds = |server: &Server| server.gm.words(sheet).contains("From the blue book.");
    assert!(holds(&server));
    server.gm.play("undo");
    assert!(!holds(&server));
    page.sees("a", "Fill in a pattern");
    server.gm.play("redo");

    let server = server.restart();
    page.go(&server.link);
    page.go(&format!("{}/gm/library/feature/big-i-swing", server.gm.origin));
    page.click("a", "Open its pattern");
    page.sees("#preview", "Big <i>Swing");
    assert_eq!(page.ask("editor.elements['/penalty'].value"), "3");
    page.lacks("#edited", "");
    page.click("a", "Cancel");
    page.click(".library-tools a", "Edit");
    page.click("button", "Edit as text");
    page.fill("textarea[name=text]", "\u{e009}\u{e011}\u{e000}\u{e010}\nonce-per-turn = true");
    page.click(".editor-head button", "Save");
    page.click("a", "Open its pattern");
    page.sees("#edited", "has been edited since");
}
