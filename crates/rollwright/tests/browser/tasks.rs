//! How few actions the fight's common tasks take. Each starts with nothing selected, and uses
//! neither the command bar nor a saved encounter.

use crate::common::Server;
use crate::page::Page;

/// The example party against four goblins, on the turn of `first`.
fn fighting(first: &str) -> (Server, Page) {
    let server = Server::start();
    server.gm.play(&format!("example \n add goblin count=4 \n fight start {first}=30"));
    let page = Page::laptop(&server.link);
    (server, page)
}

#[test]
fn a_fight_against_four_goblins_starts_in_two() {
    let server = Server::start();
    server.gm.play("example");
    let page = Page::laptop(&server.link);
    page.enter("#adding input[list]", "4 goblins");
    page.click("button", "Start fight");
    page.sees("h2", "Round 1");
    page.sees("#roster", "Goblin 4");
    assert_eq!(page.actions(), 2);
}

#[test]
fn an_attack_takes_two_and_three_with_a_physical_d20() {
    let (server, page) = fighting("Rook");
    // Only a natural 1 misses these.
    server.gm.play("set goblin-1 base-ac=1 \n set goblin-2 base-ac=1");
    page.click(".move", "Longsword");
    page.sees(".target", "95% hit");
    page.click(".target", "Goblin 1");
    page.sees("#log", "Goblin 1 takes");
    assert_eq!(page.actions(), 2);
    assert_eq!(server.gm.combatant("Goblin 1")["hp"], 0);

    page.click(".move", "Longsword");
    page.enter("#face-d20", "17");
    page.click(".target", "Goblin 2");
    page.sees("#log", "Rook attacks Goblin 2 with Longsword: 24");
    page.sees(".die.d20", "17");
    assert_eq!(page.actions(), 3);
    assert_eq!(server.gm.combatant("Goblin 2")["hp"], 0);
}

#[test]
fn fireball_on_four_foes_takes_three() {
    let (_server, page) = fighting("Wren");
    page.click("#roster a", "Wren");
    page.actions();
    page.click(".move", "Fireball");
    page.sees(".target", "Rook (DEX +2)");
    assert_eq!(page.ask("document.querySelectorAll('#targets input:checked').length"), 0);
    page.click("#targets button", "All foes");
    page.click("#targets button", "Cast Fireball");
    for goblin in 1..=4 {
        page.sees("#log", &format!("Goblin {goblin} takes"));
    }
    page.lacks("#log", "Rook takes");
    assert_eq!(page.actions(), 3);
}

#[test]
fn damage_takes_two_a_condition_three_and_undo_one() {
    let (server, page) = fighting("Rook");
    page.click("#roster a", "Mira");
    page.enter("#controls [data-digits]", "7");
    page.sees("#log", "Mira takes 7 damage");
    assert_eq!(page.actions(), 2);

    page.click("#roster a", "Goblin 3");
    page.click("summary", "Condition");
    page.click("#conditions button", "Prone");
    assert!(page.sees("#roster li", "Prone").contains("Goblin 3"));
    assert_eq!(page.actions(), 3);
    assert_eq!(server.gm.combatant("Goblin 3")["hp"], 7);

    page.click("button", "Undo: Prone on Goblin 3");
    page.lacks("#roster", "Prone");
    page.sees("button", "Undo: 7 damage on Mira");
    assert_eq!(page.actions(), 1);
}

#[test]
fn a_death_save_is_prompted_and_takes_one() {
    let server = Server::start();
    server.gm.play("example \n add goblin \n fight start Goblin=30 Vex=29 \n set Vex hp=0 \n next");
    let page = Page::laptop(&server.link);
    page.click(".prompt.due button", "Roll a death save");
    page.sees("#log", "Vex, death save");
    assert_eq!(page.actions(), 1);
}
