//! The JSON API, and its description.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{any, delete, get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::to_string;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::{OpenApi, ToSchema};

use super::auth::BODY;
use super::view::TableView;
use super::{files, live, seats};
use crate::app::{App, Denial, MadeFor, Reason, Receipt, Seat, Status};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/api/command", post(command))
        .route("/api/table", get(table))
        .route("/api/events", get(live::events))
        .route("/api/seats", get(seats::list).post(seats::add))
        .route("/api/seats/{id}", delete(seats::revoke))
        .route("/api/export/campaign", get(files::campaign))
        .route("/api/export/library", get(files::library))
        .route("/api/export/journal", get(files::journal))
        .route("/api/export/log", get(files::log))
        .route("/api/{*unknown}", any(async || Denial::NotFound))
        .route_layer(DefaultBodyLimit::max(BODY))
        .route("/api/import", post(files::import))
}

#[derive(OpenApi)]
#[openapi(
    info(title = "Rollwright"),
    security(("key" = [])),
    paths(command, table, live::events, seats::list, seats::add, seats::revoke, files::import, files::campaign, files::library, files::log, files::journal)
)]
struct Api;

pub(super) async fn description() -> Json<utoipa::openapi::OpenApi> {
    let (mut api, bearer) = (Api::openapi(), Http::new(HttpAuthScheme::Bearer));
    api.components.get_or_insert_default().add_security_scheme("key", SecurityScheme::Http(bearer));
    Json(api)
}

/// A JSON body, whatever its content type says. Unlike [`Json`], it is turned away with a [`Reason`].
pub(super) struct Sent<T>(pub(super) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Sent<T> {
    type Rejection = Denial;

    async fn from_request(request: Request, state: &S) -> Result<Self, Denial> {
        let bytes = Bytes::from_request(request, state).await.map_err(|it| match it.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Denial::TooLarge(BODY),
            _ => Denial::Mistake(it.body_text()),
        })?;
        let parsed = serde_json::from_slice(&bytes).map(Self);
        parsed
            .map_err(|error| Denial::Mistake(format!("the body is not the JSON expected: {error}")))
    }
}

/// One line of the command language.
#[derive(Deserialize, ToSchema)]
#[schema(as = Order)]
struct Line {
    #[schema(example = "attack Rook goblin-2 longsword")]
    line: String,
    /// Any text of up to 200 characters. A seat's second command with the same id is not applied.
    id: Option<String>,
    /// The table's `stamps.campaign`. The line is refused if another campaign is open.
    campaign: Option<String>,
    /// The table's `stamps.turn`. The line is refused if the turn or the time has moved on.
    turn: Option<String>,
    /// A question's `stamp`. The line is refused unless that question is open.
    question: Option<String>,
    /// The table's `stamps.history`. The line is refused if any other has been played since.
    history: Option<String>,
}

/// What came of a command.
#[derive(ToSchema)]
#[schema(as = Outcome)]
pub(super) struct Answer {
    status: Status,
    /// Whether the id had been used, so that this is what came of the first command.
    repeated: bool,
    /// What it wrote in the log, or what was read.
    log: Vec<String>,
    /// The engine's events. They hold secrets, so the list is empty for all but the GM.
    #[schema(value_type = Vec<Value>)]
    events: String,
}

impl From<Receipt> for Answer {
    fn from(Receipt { status, repeated, log, events }: Receipt) -> Self {
        Self { status, repeated, log, events }
    }
}

/// The events are JSON already, and the largest part.
impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let Self { status, repeated, log, events } = self;
        let (status, log) =
            (to_string(&status).unwrap_or_default(), to_string(&log).unwrap_or_default());
        let body =
            format!(r#"{{"status":{status},"repeated":{repeated},"log":{log},"events":{events}}}"#);
        ([(CONTENT_TYPE, "application/json")], body).into_response()
    }
}

/// Play a line
///
/// Answers once the change is on disk.
#[utoipa::path(post, path = "/api/command", request_body = Line, responses(
    (status = 200, description = "It was applied", body = Answer),
    (status = 400, description = "It does not parse, or names something unknown", body = Reason),
    (status = 403, description = "This seat may not do it", body = Reason),
    (status = 409, description = "The rules refuse it, or what it was made for has moved on", body = Reason),
    (status = 507, description = "It could not be saved, and was not applied", body = Reason),
))]
async fn command(
    State(app): State<App>,
    seat: Seat,
    Sent(Line { line, id, campaign, turn, question, history }): Sent<Line>,
) -> Result<Answer, Denial> {
    let app = app.made_for(MadeFor { campaign, turn, question, history, ..MadeFor::default() });
    Ok(app.run_line(&seat, line, id).await?.into())
}

/// See the table
#[utoipa::path(get, path = "/api/table", responses(
    (status = 200, description = "What this key may see", body = TableView),
    (status = 401, description = "The key opens no seat", body = Reason),
))]
async fn table(State(app): State<App>, seat: Seat) -> Json<TableView> {
    Json(TableView::of(&app.view(&seat)))
}
