//! What was typed outlives the page, until it is saved or given up.

use crate::common::Server;
use crate::page::Page;

const NAME: &str = "[name='/name']";
const BACK: &str = "What you had typed here is back";

#[test]
fn an_entry_survives_leaving_and_reloading_until_it_is_saved_or_cancelled() {
    let server = Server::start();
    let (page, editor) = (Page::laptop(&server.link), server.gm.url("/library/new/creature"));
    page.go(&editor);
    page.fill(NAME, "Snapper");
    page.click("[data-list='/actions'] > .entry-add > *", "");
    page.click("[data-list='/actions'] button", "");
    page.fill("[name='/actions/0/name']", " of doom");
    let action = page.value("[name='/actions/0/name']");

    page.click("nav a", "Fight");
    page.sees("h2", "The table");
    page.ask("history.back()");
    page.sees(".toast", BACK);
    assert_eq!(page.value(NAME), "Snapper");
    page.reload();
    page.sees("#preview", &action);
    page.audit();
    page.click("button", "Save");
    page.sees(".library-entry h2", "Snapper");
    page.go(&editor);
    assert_eq!(page.value(NAME), "");

    page.fill(NAME, "Nipper");
    page.click("a", "Cancel");
    page.go(&editor);
    assert_eq!(page.value(NAME), "");

    // It outlives its tab, too.
    page.fill(NAME, "Gulper");
    page.new_tab(&editor);
    page.sees("#preview", "Gulper");
    page.click(".toast button", "Discard it");
    page.sees("#preview", "Unnamed");
    assert_eq!(page.value(NAME), "");
}

#[test]
fn a_card_stays_open_while_it_is_filled_in() {
    let server = Server::start();
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/library/creature/brown-bear/edit"));
    page.click(".entry-card summary", "Claws");
    page.fill("[name='/actions/1/name']", " of iron");
    page.click("[data-list='/actions/1/steps'] > .entry-add > summary", "");
    page.click("[data-list='/actions/1/steps'] > .entry-add button", "");
    page.pick("[name='/size']", "Huge");
    assert_eq!(page.value("[name='/actions/1/name']"), "Claws of iron");

    // It is the card that stays open, not its place in the list.
    page.click("[aria-label='Move Claws of iron up']", "");
    assert_eq!(page.value("[name='/actions/0/name']"), "Claws of iron");
    page.lacks("[name='/actions/1/name']", "");
}

#[test]
fn an_encounters_notes_survive_reloading_and_leaving() {
    let server = Server::start();
    let page = Page::laptop(&server.link);
    page.click("nav a", "Encounters");
    page.enter("#new input", "Ford");
    page.fill("#notes", "Mist");
    page.reload();
    assert_eq!(page.value("#notes"), "Mist");

    page.fill("#notes", " and rain");
    page.ask("history.back()");
    page.sees(".encounter .notes", "Mist and rain");
    page.click(".encounter a", "Ford");
    assert_eq!(page.value("#notes"), "Mist and rain");
}
