//! Finds a request's seat from its key, and passes it on to that seat's routes.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Json, Router};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use maud::{DOCTYPE, Markup, html};
use tower::ServiceExt;

use super::pace::Pace;
use crate::app::{App, Denial, Reason, Seat, Snapshot};

/// Bytes in the body of the GM's request, which may be an upload with a form's framing around it.
const GM_BODY: usize = rollwright_library::import::MOST_BYTES + BODY;
/// Bytes in any other body.
pub(super) const BODY: usize = 64 << 10;

/// The key that a request came with. A stream looks it up again after every change.
#[derive(Clone)]
pub(super) struct Key(pub(super) String);

#[derive(Clone)]
pub(super) struct Auth {
    app: App,
    seated: Router,
    pace: Arc<Pace>,
}

/// What a seat is told while the GM has another campaign open.
const CLOSED: &str =
    "The GM has opened another campaign. Your seat is kept for when they switch back.";

pub(super) async fn enter(State(auth): State<Auth>, request: Request) -> Response {
    let wants_page = values(request.headers(), header::ACCEPT).any(|it| it.contains("text/html"));
    let (snapshot, keys) = (auth.app.snapshot(), auth.offered_keys(&request));
    match auth.admit(request, &snapshot).await {
        Ok(response) => response,
        Err(Denial::Unseated) if keys.iter().any(|key| snapshot.is_for_closed_campaign(key)) => {
            closed(wants_page)
        }
        Err(denial) if wants_page => notice(&denial),
        Err(denial) => denial.into_response(),
    }
}

impl Auth {
    pub(super) fn new(app: App, seated: Router) -> Self {
        Self { app, seated, pace: Arc::default() }
    }

    async fn admit(self, mut request: Request, snapshot: &Snapshot) -> Result<Response, Denial> {
        let uri = request.uri().clone();
        let (base, below) = split(uri.path());
        if base.is_empty() && below != "/" && !below.starts_with("/api/") {
            return Err(Denial::NotFound);
        }
        let (keys, rest): (Vec<_>, Vec<_>) =
            form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes())
                .partition(|(name, _)| name == "key" && matches!(below, "" | "/"));
        if let Some((_, key)) = keys.first().filter(|_| request.method().is_safe()) {
            let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(rest).finish();
            return self.seat_browser(snapshot, key, &query, request.headers());
        }
        let found = self
            .carried_keys(request.headers(), base)
            .into_iter()
            .filter_map(|key| Some((snapshot.seat_for(&key)?, Key(key))))
            .find(|(seat, _)| base.is_empty() || seat.base() == base);
        if below.is_empty() {
            return Ok(Redirect::to(&format!("{base}/")).into_response());
        } else if uri.path() == "/" {
            let base = found.map_or(Seat::GM_BASE.into(), |(seat, _)| seat.base());
            return Ok(Redirect::to(&format!("{base}/")).into_response());
        }
        let (seat, key) = found.ok_or(Denial::Unseated)?;
        self.pace.count(&seat, request.method())?;

        let most = if seat.is_gm() { GM_BODY } else { BODY };
        let length = values(request.headers(), header::CONTENT_LENGTH).next();
        if length.and_then(|it| it.parse::<usize>().ok()).is_some_and(|it| it > most) {
            return Err(Denial::TooLarge(most));
        }
        DefaultBodyLimit::max(most).apply(&mut request);
        let target = uri.path_and_query().and_then(|it| it.as_str().strip_prefix(base));
        *request.uri_mut() = target.and_then(|it| it.parse().ok()).ok_or(Denial::NotFound)?;
        request.extensions_mut().insert(seat);
        request.extensions_mut().insert(key);
        Ok(self.seated.oneshot(request).await.into_response())
    }

    /// Every key that a request has, in a link too.
    fn offered_keys(&self, request: &Request) -> Vec<String> {
        let query = form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
        let linked = query.filter(|(name, _)| name == "key").map(|(_, key)| key.into_owned());
        linked.chain(self.carried_keys(request.headers(), split(request.uri().path()).0)).collect()
    }

    /// A bearer key works everywhere that its seat may go; a cookie only under its seat's path.
    fn carried_keys(&self, headers: &HeaderMap, base: &str) -> Vec<String> {
        let bearers = values(headers, header::AUTHORIZATION)
            .filter_map(|it| it.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map(|(_, key)| key.trim().to_owned());
        let name = self.cookie_name();
        let cookies = values(headers, header::COOKIE)
            .flat_map(|it| Cookie::split_parse(it).flatten())
            .filter(|cookie| cookie.name() == name && !base.is_empty())
            .map(|cookie| cookie.value().to_owned());
        bearers.chain(cookies).collect()
    }

    /// Moves a link's key into a cookie, and out of the address bar.
    fn seat_browser(
        &self,
        snapshot: &Snapshot,
        key: &str,
        query: &str,
        headers: &HeaderMap,
    ) -> Result<Response, Denial> {
        let seat = snapshot.seat_for(key).ok_or(Denial::Unseated)?;
        let is_https = self.app.network().public_origin().is_some_and(|origin| {
            values(headers, header::HOST).any(|host| origin.strip_prefix("https://") == Some(host))
        });
        // Not `Strict`: a link from a camera or a chat would arrive without its new cookie.
        let cookie = Cookie::build((self.cookie_name(), key))
            .path(seat.base())
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(is_https)
            .max_age(Duration::days(400));
        let to = if query.is_empty() { seat.url("/") } else { seat.url(&format!("/?{query}")) };
        Ok(([(header::SET_COOKIE, cookie.to_string())], Redirect::to(&to)).into_response())
    }

    /// Browsers share cookies between ports, and two tables may run on one machine.
    fn cookie_name(&self) -> String {
        format!("rollwright-{}", self.app.network().port)
    }
}

/// A path as a seat's base, which may be empty, and what is below it.
fn split(path: &str) -> (&str, &str) {
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let mut words = path.split('/').skip(1);
    path.split_at(match (words.next(), words.next()) {
        (Some("gm"), _) => "/gm".len(),
        (Some("seat"), Some(id)) if is_number(id) => "/seat/".len() + id.len(),
        _ => 0,
    })
}

fn values(headers: &HeaderMap, name: header::HeaderName) -> impl Iterator<Item = &str> {
    headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok())
}

/// Tells a seat to wait. `waiting.js` asks again for as long as the answer has `Retry-After`.
fn closed(wants_page: bool) -> Response {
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

/// A denial for someone who has no seat to draw a page for.
fn notice(denial: &Denial) -> Response {
    let page = bare_page(html! {
        @if denial.status() == StatusCode::UNAUTHORIZED {
            p { "This link opens no seat at the table. Ask the GM for a new one." }
            p { "If you are the GM, open the link that Rollwright printed when it started." }
        } @else {
            p { "Sorry: " (denial) "." }
        }
    });
    (denial.status(), page).into_response()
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
