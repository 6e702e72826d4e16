//! Pages for someone who has no seat to draw the table for, or who may not see what they asked for.

use axum::Json;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};

use crate::app::Reason;

/// What a seat is told while the GM has another campaign open.
const CLOSED: &str =
    "The GM has opened another campaign. Your seat is kept for when they switch back.";

/// Whether a browser is going to a page, and not a script asking for data.
pub(super) fn wants_page(headers: &HeaderMap) -> bool {
    let accepted = headers.get_all(header::ACCEPT).into_iter().filter_map(|it| it.to_str().ok());
    accepted.into_iter().any(|it| it.contains("text/html"))
}

/// Tells a seat to wait. `waiting.js` asks again for as long as the answer has `Retry-After`.
pub(super) fn closed(wants_page: bool) -> Response {
    let headers = [(header::RETRY_AFTER, "2"), (header::WWW_AUTHENTICATE, "Bearer")];
    let body = if wants_page {
        bare_page(html! {
            p role="status" { (CLOSED) }
            p.muted { "Leave this page open: it comes back by itself." }
            script type="module" src="/assets/waiting.js" {}
        })
        .into_response()
    } else {
        Json(Reason { error: CLOSED.to_owned() }).into_response()
    };
    (StatusCode::UNAUTHORIZED, headers, body).into_response()
}

/// For a key that opens no seat, or for a browser that has lost its key.
pub(super) fn unseated(has_key: bool, is_gms_page: bool) -> Response {
    let page = bare_page(html! {
        @if has_key {
            p { "This link opens no seat at the table. Ask the GM for a new one." }
        } @else if is_gms_page {
            p { "This is the GM's page. If you are a player, scan your code to go to your seat." }
        } @else {
            p { "This browser has forgotten its seat. Scan the same code again, or open the same link." }
        }
        p.muted { "If you are the GM, start Rollwright again: it opens the table that is running." }
    });
    (StatusCode::UNAUTHORIZED, page).into_response()
}

/// A denial as a page, with a way `back`. Any other response stays as it is.
pub(super) fn as_page(response: Response, back: Option<&str>) -> Response {
    let Some(Reason { error }) = response.extensions().get() else { return response };
    let page = bare_page(html! {
        p { "Sorry: " (error) "." }
        @if let Some(back) = back { p { a.button href=(back) { "Back to the table" } } }
    });
    (response.status(), page).into_response()
}

fn bare_page(content: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { "Rollwright" }
            link rel="stylesheet" href="/assets/app.css";
            main.notice-page { h1 { "Rollwright" } (content) }
        }
    }
}
