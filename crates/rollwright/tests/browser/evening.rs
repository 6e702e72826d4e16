//! The first-evening guide, step by step. With `WRITE_SCREENSHOTS=1` it also takes the manual's
//! pictures.

use crate::common::Server;
use crate::page::Page;

const GUIDE: &str = include_str!("../../../../docs/first-evening.md");

fn picture(page: &Page, name: &str) {
    assert!(GUIDE.contains(&format!("images/{name}.png")), "the guide does not show {name}");
    if std::env::var_os("WRITE_SCREENSHOTS").is_some() {
        let path = format!("{}/../../docs/images/{name}.png", env!("CARGO_MANIFEST_DIR"));
        std::fs::write(path, page.screenshot()).unwrap();
    }
}

/// The guide's fenced block in this language.
fn block(language: &str) -> &'static str {
    GUIDE.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap()
}

#[test]
fn the_guide_can_be_followed() {
    let server = Server::start();
    let page = Page::laptop(&server.link);
    page.click("button", "Load the example");
    page.click("nav a", "Party");
    page.click("#party a", "Mira");
    page.sees("#skills", "Stealth");
    picture(&page, "sheet");

    page.go(&format!("{}/gm/import", server.gm.origin));
    page.fill("#pasted", block("text"));
    page.click("button", "Preview");
    page.click("#proposal button", "Import");
    page.sees(".toast", "Imported 1 creature");

    page.click("nav a", "Encounters");
    page.enter("#new input", "The Drowned Mill");
    page.fill("#search input", "mill");
    page.click("#found button", "Mill Troll");
    page.fill("#search input", "\u{e003}\u{e003}\u{e003}\u{e003}bugbear");
    page.click("#found button", "Bugbear");
    for count in 2..=4 {
        page.click("[aria-label='One more Bugbear']", "");
        page.sees(".band .count", &count.to_string());
    }
    page.sees("#range:not(.stale) tr:last-child td:last-child", "%");
    page.ask("scrollTo(0, 0)");
    picture(&page, "forecast");
    page.click("button", "Bring to the table");
    page.sees("#roster", "Bugbear 4");

    let phone = Page::phone(&server.seat(&["Rook"]).link());
    for line in block("rollwright").lines() {
        page.enter("#command input", line);
        page.settle();
        assert_eq!(page.ask("document.querySelector('#command input').value"), "", "{line}");
    }
    page.click(".move", "Fireball");
    page.click("#targets button", "All foes");
    page.sees(".target", "saves");
    picture(&page, "fight");
    page.click("#targets button", "Cast Fireball");
    page.sees("#log", "Mill Troll takes");
    page.click(".order button", "Next");
    phone.sees("#due", "Your turn, Rook");
    picture(&phone, "phone");

    server.gm.play("damage foes 200");
    page.click("#due button", "End the fight and award XP");
    page.sees("#log", "Rook earns");
    page.click("nav a", "Time");
    page.click("button", "Take a long rest");
    phone.sees(".stage", "44/44");

    page.click("nav a", "Party");
    page.click("#party a", "Rook");
    page.click(".leaves a", "Progression");
    page.click("button", "Level up");
    phone.sees(".stage", "Fighter 6");
}
