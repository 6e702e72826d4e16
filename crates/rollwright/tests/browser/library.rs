//! The library: finding entries, and making homebrew in a form and as text.

use crate::common::Server;
use crate::page::Page;

fn input(name: &str) -> String {
    format!("[name='{name}']")
}

#[test]
fn a_creature_is_found_and_brought_to_the_table() {
    let server = Server::start();
    let page = Page::laptop(&server.link);
    page.click("#top nav a", "Library");
    page.click(".library-kinds a", "Creatures");
    page.pick(&input("type"), "Undead");
    page.fill(&input("q"), "ogre");
    page.sees(".library-results", "1 ENTRY");
    page.sees(".stat-block h2", "Ogre Zombie");
    page.audit();
    page.enter(&input("count"), "2");
    page.sees("#toasts", "2 Ogre Zombies join");
    assert_eq!(server.gm.combatant("Ogre Zombie 2")["hp"], 85);
}

#[test]
fn a_weapon_is_made_with_a_mistake_on_the_way_and_given() {
    let server = Server::start();
    server.gm.play("character Rook fighter:1 str=16 \n add ogre");
    let page = Page::laptop(&server.link);
    page.click("#top nav a", "Library");
    page.click("summary", "New");
    page.click("#new-entry a", "Item");
    page.fill(&input("/name"), "Ember <b>Mace</b>");
    page.pick(&input("preset"), "Mace");
    page.fill("[aria-label='Damage dice 2']", "1d4");
    page.pick("[aria-label='Damage type 2']", "Fire");
    page.sees("#preview", "1d6 bludgeoning + 1d4 fire");

    // Neither a change at the table nor a refused save loses what was typed.
    page.fill(&input("/weapon/bonus"), "1x");
    server.gm.play("damage Ogre 1");
    page.sees("#history", "Ogre");
    page.click("button", "Save");
    page.sees(".entry-field:has([name='/weapon/bonus'])", "\"1x\" is not a whole number");
    assert_eq!(page.ask("document.activeElement.value"), "1x");
    page.audit();
    page.enter(&input("/weapon/bonus"), "\u{e003}");

    page.sees(".library-entry h2", "Ember <b>Mace</b>");
    page.click("button", "Give to");
    page.sees("#toasts", "Rook");
    server.gm.play("attack Rook Ogre ember-b-mace-b d20=15 d6=3 d4=2");
    assert_eq!(server.gm.combatant("Ogre")["hp"], 59 - 1 - (3 + 2 + 3 + 1));
    page.click("button", "Delete");
    page.confirm();
    page.sees("#toasts", "still used by Rook");
}

#[test]
fn a_spell_is_edited_as_text_on_a_phone_and_restored() {
    let server = Server::start();
    let page = Page::phone(&server.link);
    page.go(&format!("{}/gm/library/spell/cure-wounds", server.gm.origin));
    page.audit_touch();
    page.click(".library-tools a", "Edit");
    page.click("label", "Add spellcasting modifier");
    page.audit();
    page.audit_touch();
    page.click("button", "Edit as text");
    page.sees("button", "Edit as a form");
    let text = page.ask("document.querySelector('textarea').value");
    let text = text.as_str().unwrap();
    assert!(text.contains(r#"{ heal = "1d8 + 1d8 * upcast" }"#), "{text}");

    page.fill("textarea", "\u{e009}\u{e010}\u{e000}ritual = 3");
    page.click("button", "Save");
    page.sees("#text-faults", &format!("Line {}", text.lines().count() + 1));
    page.enter("textarea", "\u{e009}\u{e010}\u{e000}\u{e003}true");
    page.click("button", "Save");
    page.sees(".library-entry", "1st-level evocation (ritual)");
    page.click("button", "Restore built-in");
    page.confirm();
    page.sees("#toasts", "Restored the built-in spell Cure Wounds");
    page.sees(".library-entry", "1d8 + your spellcasting modifier");
}

#[test]
fn a_subclass_is_made_in_its_form_and_played() {
    let server = Server::start();
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/library/new/subclass"));
    page.fill(&input("/name"), "Bulwark");
    page.pick(&input("/class"), "Fighter");
    page.click("button", "Add a feature");
    page.fill(&input("/features/0/name"), "Set Stance");
    page.click("button", "Add a counter");
    page.click("summary", "Add a modifier");
    page.pick("[data-adds]", "Min AC");
    page.fill(&input("/features/0/modifiers/0/min-ac"), "7");
    page.audit();
    page.click("button", "Save");
    page.sees(".library-entry", "Set Stance");
    server.gm.play("character Rook fighter:3 subclass=bulwark \n set Rook uses.set-stance=0");
    assert_eq!(server.gm.combatant("Rook")["ac"], 17);
}

#[test]
fn an_edit_offers_to_reach_those_who_are_seated() {
    let server = Server::start();
    server.gm.play("add ogre \n damage Ogre 9");
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/library/creature/ogre/edit"));
    page.enter(&input("/hp"), "0");
    page.sees(".library-outdated", "Ogre");
    page.audit();
    page.click("button", "Bring up to date");
    page.lacks(".library-outdated", "");
    assert_eq!(server.gm.combatant("Ogre")["hp"], 590 - 9);
}

#[test]
fn a_condition_that_repeats_its_save_is_asked_for_the_dc() {
    let server = Server::start();
    let page = Page::phone(&server.link);
    page.go(&server.gm.url("/library/new/condition"));
    page.fill(&input("/name"), "Stuck");
    page.click("summary", "Repeats the save");
    page.click("label:has([name='/repeat-save'])", "at the end of its turn");
    page.click("button", "Save");
    page.sees(".entry-field:has([name='/dc'])", "is needed to roll its save");
    page.pick(&input("/ability"), "Strength");
    page.enter(&input("/dc"), "15");
    page.sees(".library-entry", "DC 15 STR save");
}
