//! The style sheet, the script and the icon, which are part of the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use crate::app::App;

macro_rules! joined {
    ($($file:literal),+ $(,)?) => { concat!($(include_str!(concat!("../../assets/", $file))),+) };
}

pub(super) const SCRIPT: &str = "text/javascript; charset=utf-8";

#[rustfmt::skip]
const FILES: &[(&str, &str, &str)] = &[
    ("/assets/app.css", "text/css; charset=utf-8", joined![
        "base.css",
        "shell.css",
        "card.css",
        "token.css",
        "fight.css",
        "results.css",
        "order.css",
        "tv.css",
        "sheet.css",
        "library.css",
        "editor.css",
        "lookup.css",
        "notes.css",
        "adjusting.css",
        "desk.css",
        "encounters.css",
        "planning.css",
        "narrow.css",
    ]),
    ("/assets/icon.svg", "image/svg+xml", joined!["icon.svg"]),
    ("/assets/app.js", SCRIPT, joined!["js/app.js"]),
    ("/assets/answers.js", SCRIPT, joined!["js/answers.js"]),
    ("/assets/command.js", SCRIPT, joined!["js/command.js"]),
    ("/assets/dock.js", SCRIPT, joined!["js/dock.js"]),
    ("/assets/dom.js", SCRIPT, joined!["js/dom.js"]),
    ("/assets/drafts.js", SCRIPT, joined!["js/drafts.js"]),
    ("/assets/editor.js", SCRIPT, joined!["js/editor.js"]),
    ("/assets/files.js", SCRIPT, joined!["js/files.js"]),
    ("/assets/forms.js", SCRIPT, joined!["js/forms.js"]),
    ("/assets/keys.js", SCRIPT, joined!["js/keys.js"]),
    ("/assets/live.js", SCRIPT, joined!["js/live.js"]),
    ("/assets/lookup.js", SCRIPT, joined!["js/lookup.js"]),
    ("/assets/names.js", SCRIPT, joined!["js/names.js"]),
    ("/assets/notes.js", SCRIPT, joined!["js/notes.js"]),
    ("/assets/patch.js", SCRIPT, joined!["js/patch.js"]),
    ("/assets/picks.js", SCRIPT, joined!["js/picks.js"]),
    ("/assets/pictures.js", SCRIPT, joined!["js/pictures.js"]),
    ("/assets/reorder.js", SCRIPT, joined!["js/reorder.js"]),
    ("/assets/requests.js", SCRIPT, joined!["js/requests.js"]),
    ("/assets/selection.js", SCRIPT, joined!["js/selection.js"]),
    ("/assets/suggest.js", SCRIPT, joined!["js/suggest.js"]),
    ("/assets/taps.js", SCRIPT, joined!["js/taps.js"]),
    ("/assets/toast.js", SCRIPT, joined!["js/toast.js"]),
    ("/assets/typed.js", SCRIPT, joined!["js/typed.js"]),
    ("/assets/waiting.js", SCRIPT, joined!["js/waiting.js"]),
    ("/assets/wording.js", SCRIPT, joined!["js/wording.js"]),
];

/// What anyone may fetch, with no key.
pub fn assets() -> Router<App> {
    FILES.iter().fold(Router::new(), |router, &(path, kind, text)| {
        router.route(path, get(async move || ([(CONTENT_TYPE, kind)], text)))
    })
}
