//! Looking things up over any page.

use crate::common::Server;
use crate::page::Page;

#[test]
fn a_condition_is_read_from_any_page_in_two_actions() {
    let server = Server::start();
    let page = Page::laptop(&server.link);
    page.go(&server.gm.url("/time"));
    page.click("#look-up", "");
    page.enter("#lookup input", "restraned");
    page.sees("#looked-up .stat-text", "speed");
    page.sees("#looked-up h2", "Restrained");
    assert_eq!(page.actions(), 2);
    page.audit();
}

/// Taps the first mark of a name in a place, once there is one.
fn tap(page: &Page, place: &str, name: &str) {
    page.ask(&format!(
        "new Promise(function tap(done) {{
            const marks = [...(CSS.highlights.get('name') ?? [])];
            const name = marks.find((it) => it.toString() === {name:?} && it.startContainer.parentElement.closest({place:?}));
            if (!name) return requestAnimationFrame(() => tap(done));
            const {{ x, y }} = name.getClientRects()[0];
            const click = new MouseEvent('click', {{ bubbles: true, clientX: x + 3, clientY: y + 3 }});
            done(name.startContainer.parentNode.dispatchEvent(click));
        }})"
    ));
}

#[test]
fn names_in_the_log_and_on_chips_open_their_cards_on_a_phone() {
    let server = Server::start();
    server.gm.play("build Ana cleric:1 \n cast Ana bless \n add shield-guardian");
    let ana = server.seat(&["Ana"]);
    let phone = Page::phone(&ana.link());
    phone.sees("#log", "Bless");
    tap(&phone, "#log", "Bless");
    phone.sees("#looked-up h2", "Bless");
    phone.audit();
    phone.audit_touch();
    phone.click("#lookup [data-closes]", "");

    // The first Shield that is marked is her own, and not the guardian's name.
    server.gm.play("equip Ana shield");
    tap(&phone, "#log", "Shield");
    assert_eq!(phone.sees("#looked-up .stat-kind", "Shield"), "Shield");
    phone.lacks("#looked-up", "abjuration");

    server.gm.play("condition Ana +poisoned");
    phone.go(&ana.url("/party/1"));
    tap(&phone, ".chips", "Poisoned");
    phone.sees("#looked-up h2", "Poisoned");
}
