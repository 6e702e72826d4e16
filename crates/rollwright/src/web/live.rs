//! Event streams. Each draws what its seat sees after every change, and sends it only if it is new:
//! a change to secrets alone sends nothing.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Query, Request, State};
use axum::http::{Uri, header};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Router};
use serde::Deserialize;
use tokio::sync::watch;
use tower::ServiceExt;

use super::auth::Key;
use super::view::TableView;
use crate::app::{App, Denial, Presence, Reason, Seat, Snapshot};

/// How often a quiet page's stream says that it is alive. `live.js` allows for two that are late.
const PING: Duration = Duration::from_secs(2);

/// The pages, to be drawn without a connection.
#[derive(Clone)]
pub(super) struct Pages(pub(super) Router);

#[derive(Deserialize)]
pub(super) struct Wanted {
    page: String,
}

/// What a stream follows.
enum Subject {
    Table,
    Page(Pages, Uri),
}

struct Follower {
    subject: Subject,
    key: Key,
    changes: watch::Receiver<Arc<Snapshot>>,
    sent: Option<String>,
    _presence: Presence,
}

/// Follow the table
///
/// Server-sent events. A `table` event holds the whole view, on connecting and whenever it changes.
/// An `unseated` event ends the stream when its key stops working.
#[utoipa::path(get, path = "/api/events", responses(
    (status = 200, description = "The stream", content_type = "text/event-stream", body = TableView),
    (status = "4XX", description = "No seat, or too many streams", body = Reason),
))]
pub(super) async fn events(
    State(app): State<App>,
    seat: Seat,
    Extension(key): Extension<Key>,
) -> Result<Response, Denial> {
    follow(&app, &seat, key, Subject::Table)
}

/// Follows a page: each `page` event is its whole HTML, and `ping` events fill the silences.
pub(super) async fn page(
    State(app): State<App>,
    seat: Seat,
    Extension(key): Extension<Key>,
    Extension(pages): Extension<Pages>,
    Query(Wanted { page }): Query<Wanted>,
) -> Result<Response, Denial> {
    let uri = page.parse().ok().filter(|_| page.starts_with('/')).ok_or(Denial::NotFound)?;
    follow(&app, &seat, key, Subject::Page(pages, uri))
}

fn follow(app: &App, seat: &Seat, key: Key, subject: Subject) -> Result<Response, Denial> {
    let (_presence, mut changes) = (app.attend(seat)?, app.changes());
    changes.mark_changed();
    // A script cannot see the comment that keeps other streams open.
    let keep_alive = match subject {
        Subject::Table => KeepAlive::new(),
        Subject::Page(..) => {
            KeepAlive::new().interval(PING).event(Event::default().event("ping").data("{}"))
        }
    };
    let follower = Follower { subject, key, changes, sent: None, _presence };
    let events = futures_util::stream::unfold(Some(follower), async |follower| {
        let mut follower = follower?;
        let (event, follower) = match follower.next().await {
            Some(event) => (event, Some(follower)),
            None => (Event::default().event("unseated").data("{}"), None),
        };
        Some((Ok::<_, Infallible>(event), follower))
    });
    // The header asks a proxy not to hold events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(keep_alive)).into_response())
}

impl Follower {
    /// Waits for something new. `None` once the key opens no seat.
    async fn next(&mut self) -> Option<Event> {
        loop {
            self.changes.changed().await.ok()?;
            let snapshot = Arc::clone(&self.changes.borrow_and_update());
            let seat = snapshot.seat_for(&self.key.0)?;
            let (name, drawn) = match &self.subject {
                Subject::Table => {
                    ("table", serde_json::to_string(&TableView::of(&snapshot.view(&seat))).ok())
                }
                Subject::Page(pages, uri) => ("page", pages.draw(uri, seat).await),
            };
            // A page reads its own snapshot, which may be of a campaign that this key is not at.
            self.changes.borrow().seat_for(&self.key.0)?;
            if let Some(drawn) = drawn.filter(|drawn| self.sent.as_ref() != Some(drawn)) {
                return Some(Event::default().event(name).data(self.sent.insert(drawn)));
            }
        }
    }
}

impl Pages {
    async fn draw(&self, uri: &Uri, seat: Seat) -> Option<String> {
        let request = Request::get(uri).header(header::ACCEPT, "text/html").extension(seat);
        let response = self.0.clone().oneshot(request.body(Body::empty()).ok()?).await.ok()?;
        let kind = response.headers().get(header::CONTENT_TYPE)?;
        kind.as_bytes().starts_with(b"text/html").then_some(())?;
        let page = String::from_utf8(to_bytes(response.into_body(), usize::MAX).await.ok()?.into())
            .ok()?;
        // An event would carry a form's CRLF as two line breaks.
        Some(if page.contains('\r') { page.replace("\r\n", "\n") } else { page })
    }
}
