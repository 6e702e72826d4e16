//! A picture, from a phone's camera to the TV.

use serde_json::json;

use crate::common::Server;
use crate::page::Page;

/// Four megapixels of noise, which is the hardest thing to shrink.
const PHOTO: &str = "(() => {
    const canvas = new OffscreenCanvas(1700, 2400), pen = canvas.getContext('2d');
    for (let n = 0; n < 480 * 340; n++) {
        pen.fillStyle = '#' + (Math.imul(n * n, 2654435761) >>> 8).toString(16).padStart(6, 0);
        pen.fillRect(n % 340 * 5, Math.floor(n / 340) * 5, 5, 5);
    }
    return canvas.convertToBlob();
})()";

fn choose(page: &Page, file: &str) {
    page.ask(&format!(
        "Promise.resolve({file}).then((blob) => {{
            const [input, chosen] = [document.querySelector('[name=picture]'), new DataTransfer()];
            chosen.items.add(new File([blob], 'photo'));
            input.files = chosen.files;
            input.dispatchEvent(new Event('change', {{ bubbles: true }}));
        }})"
    ));
}

#[test]
fn a_photo_is_shrunk_on_the_phone_and_shows_on_the_tv() {
    let server = Server::start();
    server.gm.play("example \n add goblin count=3");
    let (rook, tv) = (server.seat(&["Rook"]), server.seat(&[]));
    let page = Page::phone(&rook.link());
    page.click("nav a", "Rook");
    page.click(".masthead .portrait > summary", "");
    page.audit();
    page.audit_touch();
    choose(&page, "new Blob(['no picture'])");
    page.sees(".portrait .error", "cannot read that file");
    choose(&page, PHOTO);
    page.sees(".masthead .token img", "");

    page.resize(1366, 768, 100);
    page.go(&server.link);
    page.click("#roster a", "Goblins");
    page.sees(".stage h2", "Goblin 1");
    page.click(".portrait > summary", "");
    page.sees(".portrait label", "For all Goblins");
    choose(&page, PHOTO);
    page.sees("#roster .mob .token img", "");
    server.gm.play("remove foes \n add goblin");

    page.go(&tv.link());
    let widths = "Promise.all([...document.querySelectorAll('.cards img')].map((it) => it.decode().then(() => it.naturalWidth)))";
    assert_eq!(page.ask(widths), json!([384, 384]));
    page.go(&rook.url("/party/1"));
    page.click(".portrait > summary", "");
    page.click("button", "Remove the picture");
    page.sees(".masthead [data-initials=Ro]", "");
}
