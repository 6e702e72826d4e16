//! The API for giving out seats and taking them back.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use rollwright_rules::words::Id;
use rollwright_rules::{CombatantId, Table};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::api::Sent;
use crate::app::{App, Denial, Gm, Reason, Role, SeatId, SeatInfo};

/// Whom a new seat plays. With nobody, it is a spectator's.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewSeat {
    #[schema(example = "Rook")]
    character: Option<String>,
    /// For a player with several.
    #[serde(default)]
    characters: Vec<String>,
}

/// A seat that has been given out.
#[derive(Serialize, ToSchema)]
pub(super) struct SeatView {
    id: u32,
    /// `player` or `spectator`.
    role: &'static str,
    characters: Vec<String>,
    /// For the `Authorization` header.
    key: String,
    /// For a browser.
    link: String,
    /// How many pages or programs follow the table from it.
    connections: usize,
}

impl SeatView {
    fn of(SeatInfo { seat, key, link, connections }: SeatInfo, table: &Table) -> Self {
        let characters = seat.characters().iter().filter_map(|id| table.combatant(*id));
        let characters = characters.map(|it| it.name.to_string()).collect();
        let role = if *seat.role() == Role::Spectator { "spectator" } else { "player" };
        Self { id: seat.id().0, role, characters, key, link, connections }
    }
}

/// List the seats
#[utoipa::path(get, path = "/api/seats", operation_id = "list_seats", responses(
    (status = 200, description = "The seats at the open campaign", body = Vec<SeatView>),
    (status = 403, description = "Only the GM may", body = Reason),
))]
pub(super) async fn list(State(app): State<App>, gm: Gm) -> Json<Vec<SeatView>> {
    let view = app.view(gm.seat());
    Json(app.seats(&gm).into_iter().map(|seat| SeatView::of(seat, &view.table)).collect())
}

/// Give out a seat
#[utoipa::path(post, path = "/api/seats", operation_id = "add_seat", request_body = NewSeat, responses(
    (status = 200, description = "The new seat", body = SeatView),
    (status = 400, description = "There is no such character", body = Reason),
    (status = 403, description = "Only the GM may", body = Reason),
))]
pub(super) async fn add(
    State(app): State<App>,
    gm: Gm,
    Sent(new): Sent<NewSeat>,
) -> Result<Json<SeatView>, Denial> {
    let view = app.view(gm.seat());
    let named = new.character.iter().chain(&new.characters).map(|it| find(&view.table, it));
    let seat = app.add_seat(&gm, Role::Player(named.collect::<Result<_, _>>()?)).await?;
    Ok(Json(SeatView::of(seat, &view.table)))
}

/// Take a seat away
#[utoipa::path(delete, path = "/api/seats/{id}", operation_id = "revoke_seat",
    params(("id" = u32, Path, description = "The seat's id")),
    responses(
        (status = 204, description = "Its key no longer works"),
        (status = 400, description = "There is no such seat", body = Reason),
        (status = 403, description = "Only the GM may", body = Reason),
    ),
)]
pub(super) async fn revoke(
    State(app): State<App>,
    _: Gm,
    Path(id): Path<String>,
) -> Result<StatusCode, Denial> {
    let id = id.parse().map_err(|_| Denial::NotFound)?;
    app.revoke(SeatId(id)).await.map(|()| StatusCode::NO_CONTENT)
}

/// A key is given for a whole name, never for a prefix.
fn find(table: &Table, name: &str) -> Result<CombatantId, Denial> {
    let id = Id::new(name);
    let found = table.combatants().iter().find(|it| id.is_of(&it.name)).map(|it| it.id);
    found.ok_or_else(|| Denial::Mistake(format!("nobody at the table is called {name:?}")))
}
