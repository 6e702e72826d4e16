//! Things from other books, and a player who keeps their sheet on a phone.

use crate::common::Server;
use crate::page::Page;

#[test]
fn a_feat_that_the_library_lacks_is_added_with_a_counter_in_four_actions() {
    let server = Server::start();
    server.gm.play("character Kes fighter:7");
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/party/1?part=features"));
    page.fill("#grant [name=entry]", "Duel Dice");
    page.pick("#grant [name=recovers]", "A short rest");
    page.enter("#grant [name=max]", "4");
    page.sees("#resources [data-id=duel-dice]", "short rest");
    assert!(page.actions() <= 4);
    page.click(".describing summary", "Duel Dice");
    page.fill(".describing textarea", "Spend one to <parry>.");
    page.click(".describing button", "Save the text");
    page.sees(".leaf [data-id=duel-dice] p", "Spend one to <parry>.");
    page.audit();

    page.enter("#grant [name=entry]", "Grapler");
    page.sees("#grant", "Did you mean Grappler?");
    page.click("button", "No, keep it by name");
    page.sees(".leaf [data-id=grapler]", "Kept by name");
}

#[test]
fn a_player_keeps_their_sheet_on_a_phone() {
    let server = Server::start();
    server.gm.play(
        "build Kes cleric:3 \n character Odo wizard:1 \n give Kes crossbow-bolt count=20
         rule players-keep-sheets on \n coins stash +10gp",
    );
    let full = server.gm.combatant("Kes")["hp"].clone();
    let phone = Page::phone(&server.seat(&["Kes"]).link());
    phone.click("#top nav a", "Kes");
    phone.click("summary", "Hit points");
    phone.fill("#hit-points [name=amount]", "9");
    phone.click("#hit-points button", "Damage");
    phone.click("#history button", "9 damage");
    phone.sees(".toast", "Undone");
    assert_eq!(server.gm.combatant("Kes")["hp"], full);

    for part in ["Spells", "Features", "Progression", "Inventory"] {
        phone.click(".leaves a", part);
        phone.sees(".leaves [aria-current]", part);
        phone.audit();
        phone.audit_touch();
    }
    phone.fill("#purse [name=coins]", "25gp");
    phone.click("#purse button", "Pay");
    phone.sees("#purse .error", "the purse holds no coins");
    phone.click("#purse button", "Gain");
    phone.sees("#purse .coins", "25");
    phone.click("[data-id=crossbow-bolts] summary", "");
    phone.click("[data-id=crossbow-bolts] button", "Hand to Odo");
    phone.sees(".toast", "Odo gets");
    phone.lacks(".leaf [data-id=crossbow-bolts]", "");

    phone.click("#stash-link", "10 gp");
    phone.sees("h1", "The stash");
    phone.enter("#purse [name=coins]", "4gp");
    phone.sees(".toast", "has 29 gp");
    phone.audit();
    phone.audit_touch();
}
