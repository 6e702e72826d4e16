//! Keeps other web sites away from the table.

use std::net::IpAddr;

use axum::Router;
use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use tower::ServiceExt;

use crate::app::{App, Denial};

/// Sent with every response that does not set its own.
const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; \
         frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// `reached` is the address of this machine that the connection came in at.
pub(super) async fn guard(app: App, reached: IpAddr, request: Request, routes: Router) -> Response {
    let has_body = !request.method().is_safe();
    let mut response = match check(&app, reached, &request) {
        Ok(()) => routes.oneshot(request).await.into_response(),
        Err(denial) => denial.into_response(),
    };
    // A refusal may leave the body unread, which ends the connection under whoever reuses it.
    if has_body && response.status().is_client_error() {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn check(app: &App, reached: IpAddr, request: &Request) -> Result<(), Denial> {
    let text = |name: &str| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
    let host = text(header::HOST.as_str()).unwrap_or_default();
    if !host.parse().is_ok_and(|host| is_own_host(app, reached, &host)) {
        return Err(Denial::Forbidden(
            "the table does not answer to this host name; to allow it, start with --public-url",
        ));
    }
    let is_own_origin = |origin: &str| {
        origin.strip_prefix("http://") == Some(host)
            || app.network().public_origin().is_some_and(|it| it.eq_ignore_ascii_case(origin))
    };
    // Following a link from elsewhere is how players arrive.
    let is_link = request.method().is_safe() && text("sec-fetch-mode") == Some("navigate");
    let is_own_site = matches!(text("sec-fetch-site"), None | Some("same-origin" | "none"));
    if text("origin").is_none_or(is_own_origin) && (is_own_site || is_link) {
        Ok(())
    } else {
        Err(Denial::Forbidden("another web site may not use the table"))
    }
}

/// Any other name could be one that a hostile site has pointed at this machine.
fn is_own_host(app: &App, reached: IpAddr, authority: &Authority) -> bool {
    let host = authority.host();
    let public = app.network().public_url.as_ref().and_then(|url| url.host());
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) if address.is_loopback() || address == reached => true,
        _ => public.into_iter().chain(["localhost"]).any(|own| own.eq_ignore_ascii_case(host)),
    }
}
