//! Lost answers, lost Wi-Fi, and a table that is away for a while.

use crate::common::Server;
use crate::page::Page;
use crate::wifi::Wifi;

#[test]
fn a_silent_stream_is_warned_of_and_followed_again() {
    let server = Server::start();
    server.gm.play("example");
    let wifi = Wifi::to(&server.link);
    let page = Page::phone(&wifi.link);
    server.gm.play("damage Rook 1");
    page.sees("#roster", "43/44");
    let ping = "new Promise((done) => new EventSource('/gm/live?page=/')
        .addEventListener('ping', ({ target, type }) => (target.close(), done(type))))";
    assert_eq!(page.ask(ping), "ping");

    wifi.toggle();
    server.gm.play("damage Rook 1");
    page.sees("#offline", "may be out of date");
    page.sees("#roster", "43/44");
    page.audit();
    wifi.toggle();
    page.sees("#roster", "42/44");
    page.lacks("#offline", "out of date");

    // On waking it does not wait to find out.
    for (hp, waking) in [
        ("41/44", "document.dispatchEvent(new Event('visibilitychange'))"),
        ("40/44", "dispatchEvent(new Event('online'))"),
        ("39/44", "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"),
    ] {
        wifi.toggle();
        server.gm.play("damage Rook 1");
        wifi.toggle();
        assert_eq!(page.ask(&format!("-hand.streams + ({waking}, hand.streams)")), 1, "{waking}");
        page.sees("#roster", hp);
    }
}

#[test]
fn a_form_whose_answer_was_lost_is_done_once() {
    let server = Server::start();
    server.gm.play("example");
    let page = Page::laptop(&server.link);
    let count = |selector: &str| {
        page.settle();
        assert_eq!(page.ask("hand.lost"), 0);
        page.ask(&format!("document.querySelectorAll('{selector}').length"))
    };
    page.click("nav a", "Players");
    page.lose_an_answer();
    page.click("button", "Spectator or TV");
    assert_eq!(count(".seat"), 1);

    page.click("nav a", "Settings");
    page.click("summary", "New campaign");
    page.lose_an_answer();
    page.enter("#founding input", "Second");
    page.sees(".toast", "Second is open");
    page.click("nav a", "Settings");
    assert_eq!(count("#campaigns li"), 2);

    page.go(&server.gm.url("/library/new/creature"));
    page.fill("[name='/name']", "Snapper");
    page.sees("#preview", "Snapper");
    page.lose_an_answer();
    page.click("button", "Save");
    page.sees(".library-entry h2", "Snapper");
}

#[test]
fn a_phone_waits_out_another_campaign_and_comes_back_by_itself() {
    let server = Server::start();
    server.gm.play("example");
    let seat = server.seat(&["Rook"]);
    let phone = Page::phone(&seat.link());
    phone.sees(".stage h2", "Rook");
    let gm = Page::laptop(&server.link);
    server.found_campaign("Second");
    phone.sees("main", "Your seat is kept");
    phone.audit();
    assert_eq!(seat.get("/api/table").status, 401);

    gm.go(&server.gm.url("/settings"));
    gm.click("#campaigns button", "Open");
    phone.sees(".stage h2", "Rook");
    server.gm.play("damage Rook 4");
    phone.sees(".stage", "40/44");
}
