//! The turn order and mobs: moving, delaying, sitting out, folding and fitting.

use fantoccini::key::Key;
use serde_json::json;

use crate::common::Server;
use crate::page::Page;

/// The example party, with those who are added.
fn fighting(script: &str) -> (Server, Page) {
    let server = Server::start();
    server.gm.play(&format!(
        "example \n set Wren never=shield \n set Vex never=uncanny-dodge \n {script}"
    ));
    let page = Page::laptop(&server.link);
    (server, page)
}

const OGRE: &str = "add ogre \n fight start Rook=20 Vex=15 Ogre=12 Mira=10 Wren=5";
const GOBLINS: &str =
    "add goblin count=9 \n fight start grouped Goblin-1=25 Rook=20 Vex=15 Mira=10 Wren=5";

#[track_caller]
fn has_order(page: &Page, names: &[&str]) {
    page.settle();
    let shown = "[...document.querySelectorAll('#roster .name')].map((it) => it.textContent)";
    assert_eq!(page.ask(shown), json!(names));
}

#[test]
fn nine_goblins_attack_three_characters_in_five_and_end_their_turns_in_one() {
    let (server, page) = fighting(GOBLINS);
    server.gm.play("temp party 200");
    page.sees("#roster", "+200");
    page.click("#together .move", "Scimitar");
    for name in ["Rook", "Vex", "Mira"] {
        page.click(".target", name);
    }
    page.audit();
    page.click("#targets button", "Attack together");
    for (index, name) in ["Rook", "Vex", "Mira"].repeat(3).iter().enumerate() {
        page.sees("#log", &format!("Goblin {} attacks {name} with Scimitar", index + 1));
    }
    assert_eq!(page.actions(), 5);
    page.press("n");
    page.sees("#roster .active", "Rook");
}

#[test]
fn a_mob_leaves_out_those_who_have_acted_or_cannot() {
    let (server, page) = fighting(GOBLINS);
    server.gm.play("temp party 200 \n use goblin-1 dodge \n condition goblin-4,goblin-5 +stunned");
    assert!(page.sees("#roster .held", "Stunned").ends_with("4, 5"));
    page.click("#together .move", "Shortbow ×6");
    page.sees("#targets", "Goblin 1 has no");
    page.sees("#targets", "Goblin 4 cannot act");
    page.click("#attackers label", "9");
    page.pick("#targets [name=outcome]", "Hit");
    page.fill("#targets [name=damage]", "41");
    page.click(".target", "Rook");
    page.click("#targets button", "Attack together");
    page.sees("#log", "Goblin 8 attacks Rook");
    page.lacks("#log", "Goblin 9 attacks");
    assert_eq!(server.gm.combatant("Rook")["hp"], 44 + 200 - 5 * 41);
    page.click("#together button", "End all their turns");
    page.sees("#roster .active", "Rook");
}

#[test]
fn a_mob_is_selected_whole_or_by_its_pips() {
    let (server, page) = fighting(GOBLINS);
    let hp = |number: u8| server.gm.combatant(&format!("Goblin {number}"))["hp"].clone();
    page.click("#roster a.name", "Goblins");
    page.click(".pip .mark", "2");
    page.enter("#controls [data-digits]", "3");
    page.sees("#log", "Goblin 9 takes 3");
    assert_eq!([1, 2, 9].map(hp), [4, 7, 4]);

    page.click(".pip a", "Goblin 3");
    page.enter("#controls [data-digits]", "4");
    page.sees("#roster .mob", "8 of 9 up");
    page.click("[data-several]", "");
    page.enter("#controls [data-digits]", "1");
    page.sees("#log", "Goblin 9 takes 1");
    assert_eq!([1, 2, 3].map(hp), [3, 6, 0]);

    // Those who were clicked to bring up their actions are not thereby their targets.
    page.click("#roster a.name", "Goblins");
    page.click(".actor .move", "Scimitar");
    page.sees(".picker", "by Goblin 1");
    assert_eq!(page.ask("roster.querySelectorAll(':checked').length"), 0);
}

#[test]
fn a_zone_is_applied_to_a_whole_mob() {
    let (_server, page) = fighting(&format!("cast Mira spirit-guardians \n {GOBLINS}"));
    page.click("#due button", "On all 9 Goblins");
    page.sees("#log", "Goblin 9 takes");
}

#[test]
fn a_delay_takes_two_for_the_gm_and_on_a_phone() {
    let (server, page) = fighting(OGRE);
    let vex = Page::phone(&server.seat(&["Vex"]).link());
    page.click("summary", "Delay");
    page.click("#delay button", "Mira");
    assert!(page.sees("#roster li", "Delays").contains("Rook"));
    assert_eq!(page.actions(), 2);

    vex.click("#your-turn summary", "Delay");
    vex.audit();
    vex.audit_touch();
    vex.click("#delay button", "Ogre");
    vex.sees("#due", "It is Ogre's turn");
    assert_eq!(vex.actions(), 2);
    has_order(&vex, &["Ogre", "Vex", "Mira", "Rook", "Wren"]);
    // The ogre's total is a secret, and Vex now stands on it.
    vex.lacks("#roster .initiative", "12");
}

#[test]
fn a_row_moves_by_a_drag_or_by_the_keys() {
    let (_server, page) = fighting(OGRE);
    page.drag(("[data-grip]", "Wren"), ("#roster .name", "Vex"));
    page.sees("#log", "Wren moves in the order to just before Vex");
    has_order(&page, &["Rook", "Wren", "Vex", "Ogre", "Mira"]);

    page.sees("[data-grip]", "Vex");
    page.ask("found.focus()");
    page.press(&format!("{0}{0}", Key::Down));
    page.sees("#toasts", "Enter puts Vex after Mira");
    page.press(&Key::Enter.to_string());
    page.sees("#log", "Vex moves");
    has_order(&page, &["Rook", "Wren", "Ogre", "Mira", "Vex"]);

    page.drag(("[data-grip]", "Mira"), ("#roster .name", "Rook"));
    assert!(page.sees("#roster li", "Next round: first").contains("Mira"));
    page.sees("#roster .active", "Rook");
    page.audit();
}

#[test]
fn the_gm_goes_to_a_turn_sits_someone_out_and_changes_a_side() {
    let (server, page) = fighting(OGRE);
    page.click("#roster a", "Mira");
    page.click("button", "Go to this turn");
    page.sees("#roster .active", "Mira");

    page.click(".actor summary", "Edit");
    page.click(".actor button", "Sit out");
    page.sees("#roster .active", "Wren");
    has_order(&page, &["Rook", "Vex", "Ogre", "Wren"]);
    page.click("#roster a", "Ogre");
    page.click(".actor summary", "Edit");
    page.click(".actor button", "Make neutral");
    assert!(page.sees("#roster li", "Neutral").contains("Ogre"));
    page.click("#away button", "Bring back Mira");
    page.sees("#roster .name", "Mira");
    assert_eq!(server.gm.combatant("Mira")["away"], false);
}

#[test]
fn a_player_leads_their_summons_and_sees_no_number_of_a_mob() {
    let server = Server::start();
    server.gm.play(
        "character Fern druid:5 spells=conjure-animals \n add goblin count=3 \n damage goblin-2 4
         temp goblins 200 \n fight start grouped Fern=30 Goblin-1=0
         cast Fern conjure-animals summon=wolf \n next",
    );
    let fern = Page::phone(&server.seat(&["Fern"]).link());
    let goblins = fern.sees("#roster li", "Goblins");
    assert!(goblins.contains("Goblin 2: Bloodied") && !goblins.contains("HP"), "{goblins}");
    fern.audit();
    fern.audit_touch();
    fern.click("#together .move", "Bite ×8");
    fern.click("#targets button", "All foes");
    fern.audit_touch();
    fern.click("#targets button", "Attack together");
    fern.sees("#log", "Wolf 8 attacks Goblin 2");
    fern.click("#your-turn button", "End turn");
    fern.sees("#due", "It is Goblin 1's turn");
}

#[test]
fn six_characters_and_fifteen_foes_fit_the_laptop_and_the_tv() {
    let kinds = "ogre wolf orc troll bandit guard mage priest thug scout spy imp ghoul wight oni";
    let motley = |count| {
        kinds
            .split(' ')
            .take(count)
            .map(|kind| format!("add {kind}"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let mobs = "add goblin count=9 \n add wolf count=5 \n add ogre \n damage goblin-3,wolf-1 7
                damage goblin-7 4 \n condition goblin-2,goblin-5 +prone";
    let (server, page) =
        fighting("build Ash paladin:5 \n build Bree bard:5 \n cast Mira bless Rook,Vex,Ash");
    let tv = Page::laptop(&server.seat(&[]).link());
    for (foes, rows) in [(motley(7), 13), (motley(15), 21), (mobs.to_owned(), 9)] {
        server.gm.play(&foes);
        page.click("button", "Start fight");
        for screen in [&page, &tv] {
            screen.sees("h2", "Round 1");
            assert_eq!(screen.ask("roster.children.length"), rows);
            let spare =
                "[document.documentElement, roster].map((it) => it.scrollHeight - it.clientHeight)";
            assert_eq!(screen.ask(spare), json!([0, 0]), "with {rows} rows");
            if rows == 9 {
                screen.audit();
            }
        }
        server.gm.play("fight end \n remove foes");
        tv.sees("h2", "The table");
    }
}
