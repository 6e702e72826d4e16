//! Picking targets and typing dice when there are many foes.

use serde_json::json;

use crate::common::Server;
use crate::page::Page;
use crate::real_table::{AT_UMA, on_paper};

fn crowded(first: &str) -> (Server, Page) {
    on_paper(&format!(
        "add goblin count=9 \n add skeleton count=5 \n add adult-red-dragon
         fight start grouped {AT_UMA} {first}"
    ))
}

const PARTY_FIRST: &str = "Goblin-1=3 Skeleton-1=2 Adult=1";

/// The text of whatever fits a selector and is too wide for its place.
fn cut_off(page: &Page, selector: &str) -> serde_json::Value {
    page.ask(&format!(
        "[...document.querySelectorAll('{selector}')].filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.innerText)"
    ))
}

#[test]
fn a_phone_has_all_its_targets_on_the_first_screen() {
    let (server, _) = crowded(PARTY_FIRST);
    let phone = Page::phone(&server.seat(&["Uma"]).link());
    phone.sees(".victim", "Adult Red Dragon");
    assert_eq!(cut_off(&phone, ".victim .name, .member"), json!([]));
    let end = "document.querySelector('.victims').getBoundingClientRect().bottom <= innerHeight";
    assert_eq!(phone.ask(end), true);
    phone.audit_touch();
    phone.fill(".calling [name=total]", "19");
    phone.fill(".calling [name=damage]", "3");
    phone.click(".member", "Goblin 7");
    phone.sees("#log", "Uma attacks Goblin 7");
    assert_eq!(phone.actions(), 3);

    phone.enter(".calling [name=with]", "fireball");
    phone.fill("#targets [name=dc]", "30");
    phone.fill("#targets [name=damage]", "5");
    phone.click(".target", "Skeletons");
    phone.click(".member", "Skeleton 2");
    phone.click(".member", "Goblin 1");
    assert_eq!(phone.ask("document.querySelectorAll('.targets > .foes').length"), 3);
    phone.audit();
    phone.click("#targets button", "Cast Fireball");
    phone.sees(
        "#log",
        "casts Fireball at level 3 on Goblin 1, Skeleton 1, Skeleton 3, Skeleton 4 and",
    );
}

#[test]
fn a_mob_shares_its_odds_and_one_that_differs_stands_apart() {
    let (server, page) = crowded("Adult=30 Goblin-1=3 Skeleton-1=2");
    server.gm.play("condition Goblin-4 +prone \n set Skeleton-2 hp=1 \n set Uma calls=off");
    page.sees("#roster", "Prone");
    page.click("#roster a", "Uma");
    page.click(".move", "Unarmed");
    page.sees("button.target", "Goblin 4 (AC 15)");
    page.sees("div.target", "Goblins (AC 15)");
    assert!(page.sees("div.target", "Skeletons").contains("0–"));
    page.audit();
}

#[test]
fn the_fields_of_a_mob_and_a_multiattack_say_how_many_faces_they_take() {
    let (server, page) = crowded("Skeleton-1=30 Adult=29 Goblin-1=3");
    page.click("#together .move", "Shortbow");
    page.sees(".result", "5d20 faces, 1 for each attacker");
    assert_eq!(cut_off(&page, ".result"), json!([]));
    server.gm.play("next group");
    page.click(".move", "Multiattack");
    for label in ["3d20 faces", "2d10 faces", "6d6 faces"] {
        page.sees(".result", label);
    }
    page.fill("#targets [name=total]", "30 2 30");
    page.fill("#face-d10", "1 1");
    page.fill("#face-d6", "1 1 2 2");
    page.click(".target", "Pam");
    page.sees("#log", "Pam takes 12 slashing");
    assert_eq!(server.gm.combatant("Pam")["hp"], 60 - 12 - 12);
}
