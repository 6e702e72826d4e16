//! Messages and questions take their room from the page, and cover no control.

use serde_json::json;

use crate::common::Server;
use crate::page::Page;

/// The controls that a message or a question is over, once each is scrolled to.
const COVERED: &str = "[...document.querySelectorAll('a[href], button, input, select, summary')]
    .filter((it) => it.checkVisibility() && !it.matches('.unseen'))
    .filter((it) => {
        it.scrollIntoView({ block: 'nearest' });
        const box = it.getBoundingClientRect();
        return [...document.querySelectorAll('.toast, .asking, #offline')].some((over) => {
            const { left, right, top, bottom } = over.getBoundingClientRect();
            return !over.contains(it) && box.left < right && box.right > left && box.top < bottom && box.bottom > top;
        });
    })
    .map((it) => it.outerHTML.slice(0, 120))";

#[track_caller]
fn covers_nothing(page: &Page) {
    page.sees(".toast", "");
    page.ask("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    assert_eq!(page.ask(COVERED), json!([]));
}

/// Brings up a message that stays.
fn be_told(page: &Page) {
    page.ask("import('/assets/toast.js').then(({ toast }) => toast(['One line of the log, as long as most are.', 'And another.'], { stays: true }))");
}

#[test]
fn no_message_or_question_covers_a_control_on_either_screen() {
    for open in [Page::laptop, Page::phone] {
        let server = Server::start();
        server.gm.play("example \n add goblin count=8");
        let page = open(&server.link);
        be_told(&page);
        covers_nothing(&page);

        server.gm.play("fight start Goblin-1=30 \n attack goblin-1 Wren scimitar d20=10");
        page.sees("#questions button", "Use Shield");
        covers_nothing(&page);
        page.audit();
        for path in ["/party/1", "/time", "/library/creature/wolf", "/library/creature/wolf/edit"] {
            page.go(&server.gm.url(path));
            be_told(&page);
            covers_nothing(&page);
        }

        page.go(&server.seat(&["Wren"]).link());
        page.sees("#questions button", "Use Shield");
        be_told(&page);
        covers_nothing(&page);
        page.click("#questions button", "Use Shield");
        page.lacks("#questions", "Shield");
    }
}
