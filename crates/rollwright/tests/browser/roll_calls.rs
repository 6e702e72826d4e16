//! A whole party calls its numbers, and nothing that was typed is lost.

use fantoccini::key::Key;

use crate::page::Page;
use crate::real_table::{AT_UMA, on_paper};

fn total_of(name: &str) -> String {
    format!("#questions [aria-label='Total of {name}']")
}

#[test]
fn initiative_is_called_from_the_keyboard_alone() {
    let (server, page) = on_paper("add ogre");
    page.click("button", "Start fight");
    for (name, total) in [("Pam", 41), ("Quin", 44), ("Uma", 43), ("Zed", 42)] {
        page.sees(&format!("{}:focus", total_of(name)), "");
        page.press(&format!("{total}{}", Key::Enter));
    }
    page.sees("#log", "Quin at 44, Uma at 43, Zed at 42, Pam at 41");
    page.press("n");
    page.sees("#roster .active", "Uma");
    assert_eq!(server.gm.table()["fight"]["turn"], "Uma");
}

#[test]
fn enter_takes_every_filled_row_of_an_aligned_grid() {
    let (server, page) = on_paper(
        "set Quin name=Quintessa-the-Bold \n improvise party save=dex dc=13 damage=20 half",
    );
    page.sees("#questions", "DEX save DC 13");
    let columns = "new Set([...document.querySelectorAll('.callers form')].map((row) =>
        [...row.querySelectorAll('button, [name=total]')].map((it) => it.offsetLeft) + ' ' + row.offsetHeight)).size";
    assert_eq!(page.ask(columns), 1);
    assert_eq!(page.ask("document.querySelector('.callers form').offsetHeight < 44"), true);
    page.fill(&total_of("Zed"), "12");
    page.fill(&total_of("Uma"), "13");
    page.enter(&total_of("Pam"), "4");
    page.settle();
    page.sees("#questions [name=total]:focus", "");
    assert_eq!(server.gm.table()["questions"].as_array().unwrap().len(), 1);
    page.press(&format!("20{}", Key::Enter));
    page.sees("#log", "Zed takes 20");
    page.sees("#log", "Uma takes 10");
}

#[test]
fn a_total_outlasts_the_answers_of_others_and_a_reload() {
    let (server, page) = on_paper("improvise party save=dex dc=13 damage=20 half");
    page.fill(&total_of("Zed"), "1");
    server.gm.play("answer Pam saved \n answer Quin saved \n answer Uma saved");
    page.lacks("#questions", "Uma");
    page.press("7");
    page.reload();
    assert_eq!(page.value(&total_of("Zed")), "17");

    server.gm.play("answer Zed saved \n improvise Zed save=dex dc=13 damage=2");
    page.sees("#log", "Zed takes 10");
    page.reload();
    assert_eq!(page.value(&total_of("Zed")), "");
}

#[test]
fn a_ruling_outlasts_a_reload_until_it_has_happened() {
    let (server, page) = on_paper("add ogre");
    page.click("#controls a", "Improvise");
    page.fill("#targets [name=dc]", "30");
    page.fill("#targets [name=damage]", "8 fire");
    page.click("summary", "A condition");
    page.fill("#targets [name=condition]", "Prone");
    page.click(".target", "Ogre");
    page.reload();
    assert_eq!(page.value("#targets [name=condition]"), "Prone");
    page.click("#targets button", "It happens");
    page.sees("#roster", "Prone");
    assert_eq!(server.gm.combatant("Ogre")["hp"], 51);

    page.click("#controls a", "Improvise");
    page.settle();
    page.reload();
    assert_eq!(page.value("#targets [name=dc]"), "");
    page.lacks(".target :checked", "");
}

#[test]
fn a_phone_sees_why_a_spell_is_refused_wherever_it_has_scrolled() {
    let (server, _) = on_paper(&format!("add ogre \n fight start {AT_UMA} Ogre=1"));
    let phone = Page::phone(&server.seat(&["Uma"]).link());
    let is_seen = "((it, { x, y } = it.getBoundingClientRect()) => it.contains(document.elementFromPoint(x + 9, y + 9)))
        (document.querySelector('.notice'))";
    for (more, said) in [("Mind Whip", "“Mind Whip”. Tell the GM"), ("", "“Mind Whip”")] {
        phone.enter(".calling [name=with]", more);
        phone.settle();
        phone.sees(".notice", said);
        assert_eq!(phone.ask(is_seen), true);
        phone.ask("scrollTo(0, 9999)");
    }
    phone.ask("document.querySelector('.calling [name=with]').value = ''");
    phone.enter(".calling [name=with]", "firebal");
    phone.click(".notice a", "Fireball?");
    phone.click(".target", "Ogre");
    phone.click("#targets button", "Cast Fireball");
    phone.sees("#questions", "What is Uma's spell save DC for Fireball?");
}

#[test]
fn paper_sheets_are_added_one_after_another_from_the_keyboard() {
    let server = crate::common::Server::start();
    let page = Page::laptop(&server.link);
    page.click("nav a", "Party");
    page.click("#paper [name=name]", "");
    for name in ["Pam", "Quin"] {
        page.press(&format!("{name}{0}{0}30{0}15{1}", Key::Tab, Key::Enter));
        page.sees("#party", name);
    }
    assert_eq!(server.gm.combatant("Quin")["hp"], 30);
}
