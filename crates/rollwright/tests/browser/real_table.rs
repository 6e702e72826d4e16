//! A table that rolls real dice, calls totals, improvises and corrects itself.

use crate::common::Server;
use crate::page::Page;

const PAPER: [&str; 4] = ["Pam", "Quin", "Uma", "Zed"];

/// Four characters on paper, and whatever else the script adds.
pub fn on_paper(script: &str) -> (Server, Page) {
    let server = Server::start();
    for name in PAPER {
        server.gm.play(&format!("character {name} level=7 hp=60 ac=16 \n set {name} calls=on"));
    }
    server.gm.play(script);
    let page = Page::laptop(&server.link);
    (server, page)
}

pub const AT_UMA: &str = "Uma=20 Pam=9 Quin=8 Zed=7";

#[test]
fn a_called_attack_takes_three() {
    let (server, page) = on_paper(&format!("add wight \n fight start {AT_UMA} Wight=1"));
    page.audit();
    page.fill(".calling [name=total]", "19");
    page.fill(".calling [name=damage]", "11 slashing + 4 fire");
    page.click(".victim", "Wight");
    page.sees("#log", "Uma attacks Wight with a weapon: 19 against AC 14, hit");
    assert_eq!(page.actions(), 3);
    assert_eq!(server.gm.combatant("Wight")["hp"], 36);
}

#[test]
fn a_player_calls_an_attack_and_a_save_from_a_phone() {
    let (server, _) = on_paper(&format!("add ogre \n fight start {AT_UMA} Ogre=1"));
    let phone = Page::phone(&server.seat(&["Uma"]).link());
    phone.audit_touch();
    phone.click(".victim", "Ogre");
    phone.enter("#questions [name=total]", "17");
    phone.sees("#questions", "total for the damage");
    phone.enter("#questions [name=damage]", "9");
    phone.sees("#log", "Ogre is struck by 9");
    server.gm.play("improvise Uma save=dex dc=13 damage=8 half");
    phone.sees("#questions", "DEX save");
    phone.audit();
    phone.click("#questions button", "Saved");
    phone.sees("#log", "Uma takes 4");
}

#[test]
fn a_paper_wizards_fireball_takes_five() {
    let foes = "Ogre-1=1 Ogre-2=1 Ogre-3=1 Ogre-4=1";
    let (server, page) = on_paper(&format!("add ogre count=4 \n fight start {AT_UMA} {foes}"));
    page.enter(".calling [name=with]", "fireball");
    page.fill("#targets [name=dc]", "30");
    page.fill("#targets [name=damage]", "28");
    page.click("#targets button", "All foes");
    page.audit();
    page.click("#targets button", "Cast Fireball");
    page.sees("#log", "Ogre 4 takes 28 fire");
    assert_eq!(page.actions(), 5);
    assert_eq!(server.gm.combatant("Ogre 1")["hp"], 31);
}

#[test]
fn four_called_saves_take_four() {
    let (server, page) = on_paper("add mage \n cast Mage fireball party damage=20");
    page.sees("#questions", "Zed");
    page.audit();
    for name in PAPER {
        page.sees("#questions .question:first-of-type", name);
        page.click(
            "#questions .question:first-of-type button",
            if name == "Quin" { "Failed" } else { "Saved" },
        );
    }
    page.sees("#log", "Zed takes 10");
    assert_eq!(page.actions(), 4);
    assert_eq!(server.gm.combatant("Quin")["hp"], 40);
}

#[test]
fn a_trap_on_the_party_takes_five_and_can_be_kept() {
    let server = Server::start();
    server.gm.play("character Ana fighter:5 hp=40 \n character Bo fighter:5 hp=40");
    let page = Page::laptop(&server.link);
    page.click("#controls a", "Improvise");
    page.fill("#targets [name=dc]", "30");
    page.fill("#targets [name=damage]", "8 piercing");
    page.click("#targets button", "The party");
    page.audit();
    page.click("#targets button", "It happens");
    page.sees("#log", "Bo takes 8 piercing");
    assert_eq!(page.actions(), 5);

    server
        .gm
        .play("improvise Bo name=Darts save=con dc=12 damage=\"6 poison\" half keep failed=Bo");
    page.click("#controls a", "Improvise");
    page.click(".picker a", "Darts");
    page.sees("#picker-improvise-darts", "");
    page.click(".target", "Ana");
    page.click(".own-rolls", "");
    page.enter("li:has(.target :checked) .own-roll [name^=total-]", "12");
    page.sees("#log", "Ana takes 3 poison from Darts");
}

#[test]
fn a_target_leaves_a_spell_three_commands_back_in_three() {
    let (server, page) = on_paper(
        "add mage \n cast Mage fireball Pam,Quin failed=Pam,Quin damage=20 \n damage Quin 3 \n damage Mage 1",
    );
    page.click("#log .amend[aria-label*=Fireball]", "");
    page.sees(".amending", "Pam saved");
    page.audit();
    page.click(".amending button", "Without Quin");
    page.sees("#questions", "Now Quin has 57 HP (was 37 HP)");
    assert_eq!(server.gm.combatant("Quin")["hp"], 37);
    page.click("#questions button", "Confirm");
    page.sees("#log del", "Quin takes 20");
    assert_eq!(page.actions(), 3);
    assert_eq!(server.gm.combatant("Quin")["hp"], 57);
}

#[test]
fn a_field_for_faces_takes_no_total_and_half_a_roll_is_asked_about() {
    let server = Server::start();
    server.gm.play("character Rook fighter:1 str=16 \n equip Rook greatsword \n add ogre");
    server.gm.play("condition Ogre +prone \n fight start Rook=20 Ogre=1");
    let page = Page::laptop(&server.link);
    page.click(".move", "Greatsword");
    page.sees(".result", "2d6 faces");
    page.fill("#face-d20", "15");
    page.fill("#face-d6", "16");
    page.click(".target", "Ogre");
    page.sees("#targets .error", "a sum goes in the field for the total");
    page.ask("document.querySelector('#face-d6').value = ''");
    page.fill("#targets [name=damage]", "16");
    page.click(".target", "Ogre");
    page.enter("#questions [name=d20]", "3");
    page.sees("#log", "Ogre takes 16 slashing");
}

#[test]
fn a_multiattack_is_split_after_its_frightful_presence() {
    let (server, page) = on_paper(
        "add adult-white-dragon as=Dragon \n fight start Dragon=30 Uma=2 Pam=2 Quin=2 Zed=2",
    );
    for name in PAPER {
        server.gm.play(&format!("set {name} calls=off"));
    }
    page.click(".move", "Multiattack");
    page.click("#targets .check", "Frightful Presence");
    page.click("summary", "Split the attacks");
    page.pick("[name=aim-2]", "Zed");
    page.click(".target", "Pam");
    page.sees("#log", "Quin, WIS save against Frightful Presence");
    page.sees("#log", "Dragon attacks Pam with Bite");
    page.sees("#log", "Dragon attacks Zed with Claw");
    page.sees(".uses", "Legendary Resistance");
}

#[test]
fn half_and_magical_reach_the_damage_and_the_keys_work_afterwards() {
    let (server, page) = on_paper(&format!("add wight \n fight start {AT_UMA} Wight=1"));
    page.click("#roster a", "Wight");
    page.click("#controls .check", "Half");
    page.click("#controls .check", "Magical");
    page.pick("#controls [name=kind]", "Slashing");
    page.enter("#controls [name=amount]", "21");
    page.sees("#log", "Wight takes 10 slashing");
    page.press("n");
    page.sees("#log", "Pam's turn");
    assert_eq!(server.gm.table()["fight"]["turn"], "Pam");
}

#[test]
fn a_multiattack_asks_who_is_next_and_the_gm_confirms_each_attack() {
    let (server, page) = on_paper(&format!(
        "add owlbear \n set Pam hp=5 \n rule gm-confirms on \n fight start Owlbear=30 {AT_UMA}"
    ));
    page.click(".move", "Multiattack");
    page.fill("#face-d20", "15 15");
    page.click(".target", "Pam");
    page.sees("#questions", "Does it stand?");
    page.lacks("#questions button", "Hit");
    page.enter("#questions [name=damage]", "6");
    page.sees("#questions button", "Pam again");
    page.click("#questions button", "Zed");
    page.click("#questions button", "Miss");
    page.sees("#log .passage", "Owlbear attacks Zed with Claws: miss");
    assert_eq!(server.gm.combatant("Pam")["state"], "dying");
}

#[test]
fn a_legendary_attack_is_amended_twice() {
    let (server, page) = on_paper(&format!("add adult-red-dragon \n fight start {AT_UMA} Adult=1"));
    page.click("#due a", "Tail Attack");
    page.fill("#targets [name=total]", "20");
    page.fill("#targets [name=damage]", "17");
    page.click(".target", "Pam");
    page.click("#log .amend[aria-label*=Tail]", "");
    page.sees(".amending", "Another target");
    page.lacks(".amending", "One more");
    page.enter(".amending [name=damage]", "9");
    page.click("#questions button", "Confirm");
    page.sees("#roster", "51/60");
    page.click("#log .amend[aria-label*=Tail]", "");
    page.click(".amending button", "Miss");
    page.click("#questions button", "Confirm");
    page.sees("#log del", "Pam takes 9");
    assert_eq!(server.gm.combatant("Pam")["hp"], 60);
}
