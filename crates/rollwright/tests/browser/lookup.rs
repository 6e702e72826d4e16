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

#[test]
fn a_name_in_the_log_opens_its_card_on_a_phone() {
    let server = Server::start();
    server.gm.play("character Ana cleric:1 spells=bless \n cast Ana bless");
    let phone = Page::phone(&server.seat(&["Ana"]).link());
    phone.sees("#log", "Bless");
    phone.ask(
        "new Promise(function tap(done) {
            const name = [...(CSS.highlights.get('name') ?? [])].find((it) => it.toString() === 'Bless');
            if (!name) return requestAnimationFrame(() => tap(done));
            const { x, y } = name.getClientRects()[0];
            const click = new MouseEvent('click', { bubbles: true, clientX: x + 3, clientY: y + 3 });
            done(name.startContainer.parentNode.dispatchEvent(click));
        })",
    );
    phone.sees("#looked-up h2", "Bless");
    phone.audit();
    phone.audit_touch();
}
