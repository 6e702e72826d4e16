//! Adding and removing the official wording.

use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, Multipart, Query};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Form, Router};
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::words::{Edition, Word};
use serde::Deserialize;
use serde_json::json;

use crate::app::{App, Denial, Gm, Sent};
use crate::official::{File, Source, Sources, Wording};
use crate::pages::kit::{self, icon};
use crate::pages::official::Credit;
use crate::pages::reply::FormReply;
use crate::pages::{Visit, assets};

/// Both repositories' folders together hold fewer.
const MOST_FILES: usize = 64;
const MOST_BYTES: usize = 16 << 20;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/settings/wording", post(dropped))
        .route("/settings/wording/fetcher.js", get(fetcher))
        .route("/settings/wording/fetched", post(fetched))
        .route("/settings/wording/remove", post(remove))
        .route_layer(DefaultBodyLimit::max(MOST_BYTES + (64 << 10)))
}

pub(super) fn panel(visit: &Visit, gm: &Gm) -> Markup {
    let (wording, sources) = (visit.app.wording(), visit.app.wording_sources(gm));
    html! {
        section #wording.panel {
            h2 { "Official wording" }
            p.muted { "Rollwright ships none. Add it once, and the cards of every campaign show it under their own text. It changes no rule." }
            @if let Err(why) = &wording { p.notice.warning { "The wording cannot be read: " (why) ". Add it again." } }
            @if let Err(why) = &sources { p.notice.warning { (why) } }
            form method="post" action=(visit.url("/settings/wording/remove", &[])) {
                ul.settings {
                    @for &edition in Edition::ALL {
                        (row(edition, &wording.clone().unwrap_or_default(), sources.as_ref().ok().and_then(|it| it.of(edition))))
                    }
                }
                p.muted #fetching role="status" data-own {}
                (kit::error_slot())
            }
            form method="post" action=(visit.url("/settings/wording", &[])) enctype="multipart/form-data" data-auto {
                label.drop-zone {
                    span.name { "Drop the files here" }
                    span.button { "Choose files" }
                    span.muted { "Any of them, under any names, up to " (MOST_BYTES >> 20) " MB at once" }
                    input.unseen type="file" name="file" multiple data-most=(MOST_BYTES);
                }
                (kit::error_slot())
            }
        }
    }
}

fn row(edition: Edition, wording: &Wording, source: Option<&Source>) -> Markup {
    let (credit, held) = (Credit::of(edition), wording.held(edition).count());
    let lacking = File::of(edition).filter(|it| !wording.texts().contains_key(it.name));
    let lacking: Vec<_> = lacking.map(|it| it.name).collect();
    let other = wording.held(edition).filter(|(_, text)| !text.is_pinned);
    let other: Vec<_> = other.map(|(file, _)| file.name).collect();
    let wants_more = !lacking.is_empty() || !other.is_empty();
    html! {
        li.spread id={ "wording-" (edition) } {
            div.grow {
                b { (credit.book) ", for the " (edition.label()) }
                p {
                    @match (held, lacking.len()) {
                        (0, _) => "Not added.",
                        (_, 0) => { "Added: all " (held) " files." }
                        (_, more) => { "Added: " (held) " of " (held + more) " files. Missing: " (lacking.join(", ")) "." }
                    }
                    @if !other.is_empty() { " Not the pinned text: " (other.join(", ")) "." }
                }
                p.muted {
                    (credit.form) " from " (credit.repository_link()) "."
                    @if let Some(source) = source.filter(|_| wants_more) { " Fetch has this browser get it from " (source.host()) "." }
                }
            }
            @if let Some(source) = source.filter(|_| wants_more) {
                @let order = json!({ "edition": edition, "from": source.from, "sha256": source.sha256 });
                button type="button" data-fetches=(order) aria-label={ "Fetch " (credit.book) } { (icon(lu::LuDownload)) "Fetch" }
            }
            @if held > 0 {
                button name="edition" value=(edition) aria-label={ "Remove " (credit.book) }
                    data-confirm={ "Remove the wording of " (credit.book) " from every campaign?" } { "Remove" }
            }
        }
    }
}

/// A worker has a policy of its own, so this one alone may reach the sources, and no page can.
async fn fetcher(visit: Visit, gm: Gm) -> Result<impl IntoResponse, Denial> {
    let sources: Sources = visit.app.wording_sources(&gm).map_err(Denial::Barred)?;
    let folders: Vec<_> = sources.all().map(|it| it.from.as_str()).collect();
    let policy = format!("default-src 'none'; connect-src {}", folders.join(" "));
    let headers = [(CONTENT_TYPE, assets::SCRIPT.to_owned()), (CONTENT_SECURITY_POLICY, policy)];
    Ok((headers, include_str!("../../../assets/js/fetcher.js")))
}

async fn receive(mut form: Multipart) -> Result<Vec<Sent>, Denial> {
    let cut_off = |error: MultipartError| {
        Denial::Mistake(match error.status() {
            StatusCode::PAYLOAD_TOO_LARGE => {
                format!("the files are larger than the limit of {} MB", MOST_BYTES >> 20)
            }
            _ => format!("the files did not arrive whole: {}", error.body_text()),
        })
    };
    let mut files = Vec::new();
    while let Some(field) = form.next_field().await.map_err(cut_off)? {
        if files.len() == MOST_FILES {
            return Err(Denial::Mistake(format!("drop at most {MOST_FILES} files at once")));
        }
        let name = field.file_name().unwrap_or_default().to_owned();
        let bytes = field.bytes().await.map_err(cut_off)?;
        // A field with no file chosen is still sent.
        files.extend((!name.is_empty() || !bytes.is_empty()).then(|| (name, bytes.into())));
    }
    if files.is_empty() { Err(Denial::Mistake("choose a file first".into())) } else { Ok(files) }
}

#[derive(Deserialize)]
struct Which {
    edition: Edition,
}

async fn dropped(visit: Visit, gm: Gm, form: Multipart) -> FormReply {
    let added = async { visit.app.add_wording(&gm, receive(form).await?).await };
    added.await.map_or_else(FormReply::from, FormReply::listing)
}

async fn fetched(
    visit: Visit,
    gm: Gm,
    Query(Which { edition }): Query<Which>,
    form: Multipart,
) -> FormReply {
    let added = async { visit.app.add_fetched_wording(&gm, edition, receive(form).await?).await };
    FormReply::of(added.await)
}

async fn remove(visit: Visit, gm: Gm, Form(Which { edition }): Form<Which>) -> FormReply {
    FormReply::of(visit.app.remove_wording(&gm, edition).await)
        .saying(format!("The wording of {} is removed.", Credit::of(edition).book))
}
