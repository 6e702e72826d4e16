//! A POST that is sent again with the same `Idempotency-Key` gets the first one's answer.
//!
//! Commands are also kept from running twice by the campaign's file, which outlasts a restart. This
//! covers what is not a command, such as a new seat or campaign.

use std::collections::VecDeque;
use std::sync::Arc;

use axum::Router;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::Request;
use axum::http::{self, Method};
use axum::response::{IntoResponse, Response};
use tokio::sync::Mutex;
use tower::ServiceExt;

use crate::app::{Denial, SeatId};

/// Answers that are remembered. A browser gives up retrying within seconds.
const KEPT: usize = 256;

/// Who sent a request, where to, and its key.
type Sent = (SeatId, http::Uri, http::HeaderValue);
/// Locked while the request is served, and filled if it succeeds.
type Slot = Arc<Mutex<Option<http::Response<Bytes>>>>;

#[derive(Clone, Default)]
pub(super) struct Answered(Arc<Mutex<VecDeque<(Sent, Slot)>>>);

pub(super) async fn once(
    answered: &Answered,
    seat: SeatId,
    request: Request,
    routes: Router,
) -> Response {
    let key = request.headers().get("idempotency-key").filter(|key| !key.is_empty());
    // A line has an id of its own, and its answer says whether that was repeated.
    let is_kept = request.method() == Method::POST && request.uri().path() != "/api/command";
    let Some(key) = key.filter(|_| is_kept) else {
        return routes.oneshot(request).await.into_response();
    };
    let slot = answered.slot((seat, request.uri().clone(), key.clone())).await;
    // In a task of its own, so that the answer is kept when its sender has lost the connection.
    let serving = tokio::spawn(async move {
        let mut slot = slot.lock().await;
        if slot.is_none() {
            let response = routes.oneshot(request).await.into_response();
            if !response.status().is_success() {
                return Some(response);
            }
            let (head, body) = response.into_parts();
            *slot = Some(http::Response::from_parts(head, to_bytes(body, usize::MAX).await.ok()?));
        }
        slot.clone().map(|answer| answer.map(Body::from))
    });
    serving.await.ok().flatten().unwrap_or_else(|| Denial::Fault.into_response())
}

impl Answered {
    async fn slot(&self, sent: Sent) -> Slot {
        let mut all = self.0.lock().await;
        if let Some((_, slot)) = all.iter().find(|(earlier, _)| *earlier == sent) {
            return Arc::clone(slot);
        }
        all.truncate(KEPT - 1);
        Arc::clone(&all.push_front_mut((sent, Slot::default())).1)
    }
}
