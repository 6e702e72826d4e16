//! The API for uploading files and downloading exports. All of it is the GM's.

use axum::Json;
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use rollwright_library::export;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use crate::app::{App, Denial, Gm, Reason, receive};

#[derive(Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct How {
    /// Store nothing, and only say what the file holds.
    dry_run: bool,
    /// Overwrite your own entries of the same names.
    replace: bool,
    /// Update the characters that are already at the table, keeping their seats and wounds.
    update: bool,
    /// What to call the new campaign, if the file is a whole one. Otherwise it keeps its name.
    name: Option<String>,
}

/// What came of an upload.
#[derive(Serialize, ToSchema)]
pub(super) struct Imported {
    /// Whether it was stored.
    stored: bool,
    /// What came in, then each repair, skip and clash.
    log: Vec<String>,
    /// The lists that `rollwright import --json` prints.
    contents: Value,
}

/// Import a file
///
/// The body is the file itself, in any format that Rollwright reads. A whole campaign becomes a
/// new one, which is opened.
#[utoipa::path(post, path = "/api/import", params(How),
    request_body(content = String, content_type = "application/octet-stream"),
    responses(
        (status = 200, description = "It was read", body = Imported),
        (status = 400, description = "It cannot be read", body = Reason),
        (status = 403, description = "Only the GM may", body = Reason),
    ),
)]
pub(super) async fn import(
    State(app): State<App>,
    gm: Gm,
    how: Result<Query<How>, QueryRejection>,
    file: Body,
) -> Result<Json<Imported>, Denial> {
    let Query(How { dry_run, replace, update, name }) =
        how.map_err(|it| Denial::Mistake(it.body_text()))?;
    let mut import = app.read_import(&gm, receive(file.into_data_stream()).await?).await?;
    import.update = update;
    if !dry_run {
        let name = name.as_deref().or(import.name.as_deref()).unwrap_or("Imported campaign");
        app.store_import(&gm, &import, name, replace).await?;
    }
    let view = app.view(gm.seat());
    let contents = serde_json::to_value(import.listing_in(view.table.shelves(&view.library)))
        .map_err(|_| Denial::Fault)?;
    Ok(Json(Imported { stored: !dry_run, log: import.report(replace), contents }))
}

/// Export the campaign
///
/// Its combatants, fight, clock, rules, homebrew, pictures, notes and journal, with no keys and no log.
#[utoipa::path(get, path = "/api/export/campaign", operation_id = "export_campaign", responses(
    (status = 200, description = "A file that can be imported", body = Value),
    (status = 403, description = "Only the GM may", body = Reason),
))]
pub(super) async fn campaign(State(app): State<App>, gm: Gm) -> Result<impl IntoResponse, Denial> {
    Ok(download(&app, &gm, "campaign.json", "application/json", app.export_campaign(&gm).await?))
}

/// Export the campaign's own library entries
#[utoipa::path(get, path = "/api/export/library", operation_id = "export_library", responses(
    (status = 200, description = "A file that can be imported", body = Value),
    (status = 403, description = "Only the GM may", body = Reason),
))]
pub(super) async fn library(State(app): State<App>, gm: Gm) -> impl IntoResponse {
    let view = app.view(gm.seat());
    let table = view.notes.written_into(&view.library, &view.table);
    download(&app, &gm, "library.json", "application/json", export::homebrew(&table))
}

/// Export the GM's whole log
#[utoipa::path(get, path = "/api/export/log", operation_id = "export_log", responses(
    (status = 200, description = "The log", body = String, content_type = "text/markdown"),
    (status = 403, description = "Only the GM may", body = Reason),
))]
pub(super) async fn log(State(app): State<App>, gm: Gm) -> Result<impl IntoResponse, Denial> {
    Ok(download(&app, &gm, "log.md", "text/markdown; charset=utf-8", app.log_markdown(&gm).await?))
}

/// Export the GM's journal and notes
#[utoipa::path(get, path = "/api/export/journal", operation_id = "export_journal", responses(
    (status = 200, description = "The journal", body = String, content_type = "text/markdown"),
    (status = 403, description = "Only the GM may", body = Reason),
))]
pub(super) async fn journal(State(app): State<App>, gm: Gm) -> Result<impl IntoResponse, Denial> {
    Ok(download(
        &app,
        &gm,
        "journal.md",
        "text/markdown; charset=utf-8",
        app.journal_markdown(&gm).await?,
    ))
}

/// A file that is named for its campaign.
fn download(app: &App, gm: &Gm, what: &str, kind: &str, text: String) -> impl IntoResponse + use<> {
    let campaign = app.view(gm.seat()).campaign.to_lowercase();
    let words = campaign.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let name = format!("{:.60}", words.chain([""]).collect::<Vec<_>>().join("-")) + what;
    let plain = name.replace(|it: char| !it.is_ascii(), "_");
    let encoded: String = form_urlencoded::byte_serialize(name.as_bytes()).collect();
    let disposition = format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}");
    ([(header::CONTENT_TYPE, kind.to_owned()), (header::CONTENT_DISPOSITION, disposition)], text)
}
