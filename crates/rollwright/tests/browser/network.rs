//! Lost answers, lost Wi-Fi, and a table that is away for a while.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use crate::common::Server;
use crate::page::Page;

/// A relay to the server that can go silent, with no word to either end.
struct Wifi {
    link: String,
    /// Counts each loss and each return, so it is odd while the Wi-Fi is down.
    changes: Arc<AtomicUsize>,
}

impl Wifi {
    fn to(server: &Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = server.gm.origin.trim_start_matches("http://").to_owned();
        let link = server.link.replace(&address, &listener.local_addr().unwrap().to_string());
        let wifi = Self { link, changes: Arc::default() };
        let changes = Arc::clone(&wifi.changes);
        std::thread::spawn(move || {
            for near in listener.incoming().flatten().filter(|_| changes.load(SeqCst) % 2 == 0) {
                let Ok(far) = TcpStream::connect(&address) else { return };
                relay(near.try_clone().unwrap(), far.try_clone().unwrap(), &changes, true);
                relay(far, near, &changes, false);
            }
        });
        wifi
    }

    fn toggle(&self) {
        self.changes.fetch_add(1, SeqCst);
    }
}

/// A connection from before a loss carries nothing more. The browser finds out only if it sends.
fn relay(mut from: TcpStream, mut to: TcpStream, changes: &Arc<AtomicUsize>, is_browser: bool) {
    let (made, changes) = (changes.load(SeqCst), Arc::clone(changes));
    std::thread::spawn(move || {
        let mut bytes = [0; 1 << 14];
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            if changes.load(SeqCst) == made {
                let _ = to.write_all(&bytes[..count]);
            } else if is_browser {
                let _ = from.shutdown(Shutdown::Both);
            }
        }
        let _ = to.shutdown(Shutdown::Both);
    });
}

#[test]
fn a_silent_stream_is_warned_of_and_followed_again() {
    let server = Server::start();
    server.gm.play("example");
    let wifi = Wifi::to(&server);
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
