//! Making characters, their sheets in the hands of the GM and of a player, and rests.

use crate::common::Server;
use crate::page::Page;

const PARTS: [&str; 4] = ["Inventory", "Features", "Progression", "Play"];

/// The GM on the sheet of the one character that a script seats.
fn sheet_of(script: &str) -> (Server, Page) {
    let server = Server::start();
    server.gm.play(script);
    let page = Page::laptop(&server.link);
    page.click("nav a", "Party");
    page.click("#party a", "");
    page.sees("#skills", "Stealth");
    (server, page)
}

fn open(page: &Page, part: &str) {
    page.click(".leaves a", part);
    page.sees(".leaves a[aria-current]", part);
}

#[test]
fn a_level_five_wizard_with_gear_and_spells_takes_five() {
    let server = Server::start();
    let page = Page::laptop(&server.link);
    page.click("nav a", "Party");
    page.sees("h2", "Nobody has joined yet");
    page.audit();
    page.actions();
    page.fill("#build [name=name]", "Ilse");
    page.pick("#build [name=class]", "Wizard");
    page.pick("#build [name=level]", "5");
    page.pick("#build [name=race]", "High Elf");
    page.click("button", "Make the character");
    page.sees(".masthead", "High Elf · Wizard 5");
    page.sees(".move", "Fireball");
    assert_eq!(page.actions(), 5);

    page.audit();
    open(&page, "Spells");
    page.click("summary", "Fireball");
    page.sees(".stat-block", "8d6");
    page.audit();
    for part in PARTS {
        open(&page, part);
        page.audit();
    }
    open(&page, "Inventory");
    page.lacks("#equipment div:first-child", "Empty");
    server.gm.play("add goblin \n cast Ilse fireball Goblin");
    assert_eq!(server.gm.combatant("Goblin")["hp"], 0);
}

#[test]
fn a_long_rest_takes_two_from_any_page_and_does_what_its_preview_says() {
    let server = Server::start();
    server.gm.play("example \n damage Rook 20 \n exhaustion Rook 2 \n set Vex hp=0");
    server.gm.play("cast Mira bless Rook,Mira");
    let page = Page::laptop(&server.link);
    page.click("nav a", "Time");
    let rook = page.sees("#long-rest li", "Rook");
    for gain in ["+20 HP", "Exhaustion 2 to 1", "Bless ends"] {
        assert!(rook.contains(gain), "{rook}");
    }
    assert!(page.sees("#long-rest li", "Mira").contains("+1 spell slot"));
    assert!(page.sees("#long-rest li", "Vex").contains("Gains nothing"));
    page.sees("#effects li", "1 minute left");
    assert_eq!(server.gm.combatant("Rook")["hp"], 24, "a preview changes nothing");
    page.audit();
    page.click("button", "Take a long rest");
    page.sees("#clock", "08:00");
    assert_eq!(page.actions(), 2);
    assert_eq!(server.gm.combatant("Rook")["hp"], 44);

    server.gm.play("damage Rook 30");
    page.pick("#short-rest select[aria-label$=Rook]", "Spend up to 2 of 5");
    page.sees("#short-rest li", "+6–24 HP");
    page.click("button", "Take a short rest");
    page.sees("#clock", "09:00");
    page.lacks("#short-rest li", "–24 HP");
    assert!((20..=38).contains(&server.gm.combatant("Rook")["hp"].as_i64().unwrap()));
    page.enter("[aria-label='How long to wait']", "45m");
    page.sees("#clock", "09:45");
}

#[test]
fn the_gm_changes_a_sheet_and_a_bad_value_loses_nothing() {
    let (server, page) = sheet_of("character Ann fighter:3 str=16 dex=14 skills=stealth");
    for left in ["21/22", "20/22"] {
        page.click("[aria-label='1 damage']", "");
        page.sees(".masthead", left);
    }
    open(&page, "Inventory");
    page.enter("input[list]", "Rapier");
    page.sees("summary", "STR/DEX");
    page.enter("input[list]", "Chain Mail");
    page.click("[aria-label='Equip: Chain Mail']", "");
    page.sees("#skills [aria-label^=Disadvantage]", "");
    page.click(".stat summary", "AC 16");
    page.sees(".parts", "Chain Mail");
    page.click("h1", "Ann");

    open(&page, "Progression");
    page.click("summary", "Set expertise");
    page.click("#expertise label", "Stealth");
    page.click("button", "Save expertise");
    page.sees("#skills .test:has(.expertise)", "Stealth +6");
    page.click("button", "Level up to Fighter 4");
    page.sees(".choice", "2 points");
    page.audit();
    page.click("button", "Raise the scores");
    page.sees(".ability", "18");
    page.click("summary", "Level up in a new class");
    page.click("#multiclass button", "Cleric");
    page.click("button", "Take every suggestion");
    page.lacks(".choice", "");
    page.click("[aria-label='Level 1 slots: spend one']", "");
    page.sees("#resources [aria-label='1 of 2']", "");

    page.click("a", "Edit");
    page.fill("[name=name]", "e");
    page.fill("[name=wis]", "0");
    page.enter("[name=max-hp]", "50");
    page.sees("[name=wis] + .field-error", "from 1 to 30");
    page.audit();
    page.ask("document.querySelector('[name=wis]').value = ''");
    page.enter("[name=wis]", "16");
    page.sees(".masthead", "Fighter 4 / Cleric 1");
    page.sees(".stat summary", "50");
    assert_eq!(server.gm.combatant("Anne")["max_hp"], 50);
}

#[test]
fn a_player_plays_from_their_sheet_and_a_spectator_only_reads_it() {
    let server = Server::start();
    server.gm.play("example \n set Rook hp=10 \n set Vex hp=0 \n give Rook potion-of-healing");
    let phone = Page::phone(&server.seat(&["Rook"]).link());
    phone.click("#top nav a", "Rook");
    phone.click("#skills button", "Athletics");
    phone.sees("#toasts", "Athletics");
    phone.click("[aria-label='Spend a hit die']", "");
    phone.sees("#resources [aria-label='4 of 5']", "");
    for part in PARTS {
        open(&phone, part);
        phone.audit();
        phone.audit_touch();
        phone.lacks("main .step, main a[href$=edit], main input[list]", "");
    }
    open(&phone, "Inventory");
    phone.click("[aria-label='Unequip Shield']", "");
    phone.sees("[aria-label='Equip: Shield']", "");
    phone.click("summary", "Drink");
    phone.sees(".drinkers", "Who drinks it?");
    phone.click(".drinkers button", "Vex");
    phone.sees("#toasts", "Vex");
    assert!(server.gm.combatant("Vex")["hp"].as_i64() >= Some(4));

    server.gm.play("add goblin \n fight start Rook=30");
    phone.click("#your-turn", "Your turn, Rook");
    phone.sees("#roster", "Goblin");

    phone.go(&server.seat(&[]).link());
    phone.click("#top nav a", "Party");
    phone.sees("#party", "Rook");
    phone.audit();
    phone.click("#party a", "Rook");
    phone.sees("#skills div.test", "Athletics");
    phone.audit();
}

#[test]
fn the_gm_can_run_the_party_from_a_phone() {
    let server = Server::start();
    server.gm.play("example \n damage Rook 9 \n cast Mira bless Rook,Mira");
    let phone = Page::phone(&server.link);
    let base = phone.ask("location.origin + document.body.dataset.base");
    for path in ["/party", "/party/1", "/party/1?part=inventory", "/party/1/edit", "/time"] {
        phone.go(&format!("{}{path}", base.as_str().unwrap()));
        phone.sees("main", "Rook");
        phone.audit();
        phone.audit_touch();
    }
}

#[test]
fn a_spell_changes_class_and_goes_on_the_weapon_that_is_picked() {
    let (server, page) = sheet_of(
        "character Mira cleric:3,wizard:3 wis=12 int=18 spells=hold-person,magic-weapon
        equip Mira mace \n give Mira dagger",
    );
    open(&page, "Spells");
    page.click("[data-id=hold-person] summary", "cleric");
    page.click("button", "Make it a wizard spell");
    page.sees("[data-id=hold-person] summary", "wizard");
    page.audit();

    page.click("[data-id=magic-weapon] a", "Cast");
    page.pick("#option-weapon", "On the Dagger");
    page.audit();
    page.click("#targets button", "Mira");
    page.sees("#log", "Magic Weapon on the Dagger");
    page.sees(".chips", "on the Dagger");
    server.gm.play("add bandit \n cast Mira hold-person Bandit d20=14");
    assert_eq!(server.gm.combatant("Bandit")["chips"][0], "Paralyzed");
}

#[test]
fn a_wand_that_is_handed_on_keeps_its_charges() {
    let (server, page) = sheet_of(
        "character Wren wizard:5 \n equip Wren wand-of-fireballs
        set Wren uses.wand-of-fireballs=1",
    );
    server.gm.play("character Mira wizard:5");
    open(&page, "Inventory");
    page.click("summary", "1 of 7 left");
    page.click("button", "Hand to Mira");
    page.sees("p", "Wren carries nothing");
    let log = server.gm.table()["log"].to_string();
    assert!(log.contains("Mira's Wand of Fireballs has 1 of 7 charges"), "{log}");
}
