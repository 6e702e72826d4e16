//! Importing a file or pasted text, in two steps: it is read and shown, and stored once confirmed.

mod arrived;
mod preview;
mod readings;
mod sheet;

use std::sync::Arc;

use axum::extract::{Multipart, Query};
use axum::routing::{get, post};
use axum::{Extension, Form, Router};
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_library::import::{
    Import, ImportError, MOST_BYTES, MOST_ENTRIES, MOST_EXPORT_BYTES,
};
use tokio::sync::Mutex;

use super::Visit;
use super::fields::{Fields, field};
use super::kit::{self, icon};
use super::reply::FormReply;
use super::shell::{self, Tab};
use crate::app::{App, Denial, Gm, receive};
use crate::store::new_key;
use arrived::Arrived;
use preview::Upload;

const SOURCES: [(&str, &str); 10] = [
    ("Stat blocks", "Text from a PDF or a web page, or the markdown of Homebrewery and GM Binder."),
    (
        "Spells, feats, features and magic items",
        "Text from a book, a wiki or D&D Beyond, or markdown. Several can be in one paste.",
    ),
    ("D&D Beyond", "The JSON of a public character. Bring it again to update the character."),
    ("5etools", "Creatures and spells, as JSON."),
    ("Fantasy Statblocks", "Creatures as YAML, bare or in an Obsidian note."),
    ("Fight Club 5", "The creatures and spells of an XML compendium."),
    ("Improved Initiative", "A stat block, or the full export."),
    ("Open5e and 5e-database", "Creatures, spells and equipment, as JSON."),
    ("Campaign Builder", "A library, or a campaign with its running fight."),
    ("Rollwright", "An exported campaign or library, or a content file."),
];

/// What is kept in memory of the last import.
#[derive(Default)]
struct LastImport {
    /// What was read, until it is confirmed or dropped.
    upload: Option<Upload>,
    /// What was stored.
    arrived: Option<Arrived>,
}

type Waiting = Extension<Arc<Mutex<LastImport>>>;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/import", get(page).post(read))
        .route("/import/confirm", post(confirm))
        .route("/import/cancel", post(cancel))
        .layer(Waiting::default())
}

async fn page(visit: Visit, _: Gm, waiting: Waiting, Query(query): Query<Fields>) -> Markup {
    let (visit, waiting) = (&visit, waiting.lock().await);
    if let Some(arrived) = waiting.arrived.as_ref().filter(|it| it.token == field(&query, "done")) {
        return shell::page(visit, Tab::Library, "Imported", arrived.render(visit));
    }
    let upload = waiting.upload.as_ref().filter(|it| it.token == field(&query, "preview"));
    let main = html! {
        header.lead-in {
            h1 { "Import" }
            p { "You see what comes in first. Nothing is stored until you confirm it." }
        }
        @if let Some(upload) = upload { (preview::render(visit, upload)) }
        // The forms stay behind a preview, so that Cancel comes back to the pasted text.
        div #intake hidden[upload.is_some()] { (intake(visit)) }
    };
    shell::page(visit, Tab::Library, "Import", main)
}

fn intake(visit: &Visit) -> Markup {
    let action = visit.url("/import", &[]);
    html! {
        form #upload.panel method="post" action=(action) enctype="multipart/form-data" data-auto {
            h2 { "A file" }
            label.drop-zone {
                (icon(lu::LuFileUp))
                span.name { "Drop a file here" }
                span.button { "Choose a file" }
                span.muted { "Up to " (MOST_BYTES >> 20) " MB and " (kit::grouped(MOST_ENTRIES as u64)) " entries, or " (MOST_EXPORT_BYTES >> 30) " GB for Rollwright's own exports" }
                input.unseen type="file" name="file" data-most=(MOST_BYTES) data-most-exported=(MOST_EXPORT_BYTES);
            }
            (kit::error_slot())
        }
        form #paste.panel method="post" action=(action) enctype="multipart/form-data" data-keep data-draft {
            h2 { label for="pasted" { "Pasted text" } }
            textarea #pasted name="text" rows="11" required spellcheck="false"
                placeholder="Bog Rat\nTiny beast, unaligned\nArmor Class 11\nHit Points 3 (1d4 + 1)\n…" {}
            (kit::error_slot())
            div.row { button.primary { "Preview" } }
        }
        section.panel {
            h2 { "What can be read" }
            dl.sources { @for (source, what) in SOURCES { div { dt { (source) } dd.muted { (what) } } } }
        }
    }
}

async fn read(visit: Visit, gm: Gm, waiting: Waiting, mut form: Multipart) -> FormReply {
    let Ok(Some(part)) = form.next_field().await else {
        return FormReply::error(ImportError::Empty);
    };
    let file_name = part.file_name().map(str::to_owned);
    let bytes = match receive(part).await {
        Ok(bytes) => bytes,
        Err(Denial::TooLarge(_)) => return FormReply::error(ImportError::TooLarge),
        Err(denial) => return denial.into(),
    };
    let import = match visit.app.read_import(&gm, bytes.clone()).await {
        Ok(import) => import,
        Err(denial) => return denial.into(),
    };
    let token = new_key();
    let url = visit.url("/import", &[("preview", &token)]);
    waiting.lock().await.upload = Some(Upload { token, file_name, bytes, import });
    FormReply::default().then(url)
}

async fn confirm(visit: Visit, gm: Gm, waiting: Waiting, Form(fields): Form<Fields>) -> FormReply {
    let mut waiting = waiting.lock().await;
    let Some(upload) = waiting.upload.as_mut().filter(|it| it.token == field(&fields, "preview"))
    else {
        return FormReply::error("this preview is no longer open; bring the file again");
    };
    // The GM may have made an entry since the preview, and has not agreed to lose that one.
    let import = match visit.app.read_import(&gm, upload.bytes.clone()).await {
        Ok(import) => import,
        Err(denial) => return denial.into(),
    };
    let shown = std::mem::replace(&mut upload.import, import);
    if shown.clashes != upload.import.clashes {
        visit.app.announce();
        return FormReply::error("your library has changed; look at the preview again");
    }
    let names = |import: &Import| -> Vec<String> {
        import.namesakes.iter().map(|it| it.subject.clone()).collect()
    };
    if names(&shown) != names(&upload.import) {
        visit.app.announce();
        return FormReply::error("the party has changed; look at the preview again");
    }
    upload.import.update = field(&fields, "namesakes") == "update";
    let (import, replace) = (&upload.import, field(&fields, "clashes") == "replace");
    let before = visit.view_now();
    if let Err(denial) = visit.app.store_import(&gm, import, field(&fields, "name"), replace).await
    {
        return denial.into();
    }
    let arrived = Arrived::of(import, replace, &before.table, &visit.view_now().table);
    let url = if import.is_campaign { visit.url("/", &[]) } else { arrived.address(&visit) };
    let outcome = FormReply::default().saying(arrived.summary.clone()).then(url);
    *waiting = LastImport { upload: None, arrived: Some(arrived) };
    outcome
}

async fn cancel(visit: Visit, _: Gm, waiting: Waiting, Form(fields): Form<Fields>) -> FormReply {
    waiting.lock().await.upload.take_if(|it| it.token == field(&fields, "preview"));
    FormReply::default().then(visit.url("/import", &[]))
}
