//! Finds a request's seat from its key, and passes it on to that seat's routes.

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Redirect, Response};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use rollwright_library::import::{MOST_BYTES, MOST_EXPORT_BYTES};

use super::notices;
use super::pace::Pace;
use super::retries::{self, Answered};
use crate::app::{App, Denial, Seat, Snapshot};

/// Bytes in a player's request, and in the framing of a form around the GM's upload.
pub(super) const BODY: usize = 64 << 10;

/// The key that a request came with. A stream looks it up again after every change.
#[derive(Clone)]
pub(super) struct Key(pub(super) String);

#[derive(Clone)]
pub(super) struct Auth {
    app: App,
    seated: Router,
    pace: Arc<Pace>,
    answered: Answered,
}

pub(super) async fn enter(State(auth): State<Auth>, request: Request) -> Response {
    let (wants_page, base) =
        (notices::wants_page(request.headers()), split(request.uri().path()).0);
    let (is_gms_page, home) =
        (base == Seat::GM_BASE, (!base.is_empty()).then(|| format!("{base}/")));
    let (snapshot, keys) = (auth.app.snapshot(), auth.offered_keys(&request));
    let response = match auth.admit(request, &snapshot).await {
        Err(Denial::Unseated) if keys.iter().any(|key| snapshot.is_for_closed_campaign(key)) => {
            notices::closed(wants_page)
        }
        Err(Denial::Unseated) if wants_page => notices::unseated(!keys.is_empty(), is_gms_page),
        admitted => admitted.into_response(),
    };
    if wants_page { notices::as_page(response, home.as_deref()) } else { response }
}

impl Auth {
    pub(super) fn new(app: App, seated: Router) -> Self {
        Self { app, seated, pace: Arc::default(), answered: Answered::default() }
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

        let most = match below {
            _ if !seat.is_gm() => BODY,
            "/import" | "/api/import" => MOST_EXPORT_BYTES + BODY,
            _ => MOST_BYTES + BODY,
        };
        let length = values(request.headers(), header::CONTENT_LENGTH).next();
        if length.and_then(|it| it.parse::<usize>().ok()).is_some_and(|it| it > most) {
            return Err(Denial::TooLarge(most));
        }
        DefaultBodyLimit::max(most).apply(&mut request);
        let target = uri.path_and_query().and_then(|it| it.as_str().strip_prefix(base));
        *request.uri_mut() = target.and_then(|it| it.parse().ok()).ok_or(Denial::NotFound)?;
        let id = seat.id();
        request.extensions_mut().insert(seat);
        request.extensions_mut().insert(key);
        Ok(retries::once(&self.answered, id, request, self.seated).await)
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
