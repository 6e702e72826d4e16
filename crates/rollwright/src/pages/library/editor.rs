//! The page that edits an entry, as a form or as text, with its stat block beside it.
//!
//! The server keeps nothing between posts. `assets/js/editor.js` sends the whole form with the
//! button that was pressed, and is told what to draw next.

use std::sync::Arc;

use axum::extract::rejection::FormRejection;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Form, Json};
use maud::{Markup, html};
use rollwright_library::text;
use rollwright_rules::Key;
use rollwright_rules::content::{Entry, Kind, Shelves};
use rollwright_rules::words::{Id, Word};
use rollwright_script::describe;
use serde::Serialize;

use super::address::{self, find};
use super::form::{self, Draft, FieldErrors, Posted};
use super::frame::Frame;
use super::saving::{LineFault, Saving};
use crate::app::{Denial, MadeFor};
use crate::pages::fields::{Fields, field};
use crate::pages::shell;
use crate::pages::{Visit, edition, kit, stat_block};

/// The most bytes that the editor can post.
pub(super) const BODY: usize = 1 << 20;

/// An entry in the middle of being edited.
enum Work {
    /// A form, and the place in it where the last button did its work.
    Form(Draft, String),
    Text(String),
}

struct Editor<'a> {
    visit: &'a Visit,
    kind: Kind,
    original: Option<Id>,
    /// The version of the original that the work was begun from.
    version: String,
    work: Work,
    /// Whether faults are shown. They are once saving has been tried.
    judged: bool,
    /// Why the table refused to save it.
    refusal: Option<Denial>,
}

/// What the browser draws after a post, or the page that it goes to.
#[derive(Default, Serialize)]
pub(super) struct Redraw {
    form: Option<String>,
    preview: Option<String>,
    go: Option<String>,
    said: Vec<String>,
}

pub(super) async fn new(visit: Visit, Path(kind): Path<String>) -> Response {
    let Ok(kind) = Kind::read(&kind) else { return shell::not_found(visit).await.into_response() };
    let work = match form::has_form(kind) {
        true => Work::Form(Draft::new(kind), String::new()),
        false => Work::Text(format!("[[{kind}]]\nname = \"\"\n")),
    };
    let cancel = visit.url("/library", &[("kind", kind.key())]);
    let title = format!("New {}", edition::kind(visit.table().edition(), kind).to_lowercase());
    Editor::new(&visit, kind, None, work).page(&title, &cancel).into_response()
}

pub(super) async fn edit(
    visit: Visit,
    Path((kind, id)): Path<(String, String)>,
    Query(query): Query<Fields>,
) -> Response {
    let shelves = visit.shelves_named(field(&query, "edition"));
    let Some(entry) = &find(shelves, &kind, &id).map(|it| as_homebrew(shelves, it)) else {
        return shell::not_found(visit).await.into_response();
    };
    let editor = Editor::new(&visit, entry.kind(), Some(entry.id()), Work::of(entry));
    editor
        .page(&format!("Edit {}", entry.name()), &address::url(&visit, shelves, entry, ""))
        .into_response()
}

pub(super) async fn copy(
    visit: Visit,
    Path((kind, id)): Path<(String, String)>,
    Query(query): Query<Fields>,
) -> Response {
    let shelves = visit.shelves_named(field(&query, "edition"));
    let Some(entry) = &find(shelves, &kind, &id).map(|it| as_homebrew(shelves, it)) else {
        return shell::not_found(visit).await.into_response();
    };
    let mut draft = Draft::of(entry);
    draft.make_copy();
    let editor =
        Editor::new(&visit, entry.kind(), None, Work::of(&draft.entry().unwrap_or(entry.clone())));
    editor
        .page(&format!("Copy {}", entry.name()), &address::url(&visit, shelves, entry, ""))
        .into_response()
}

/// Answers a button: `save`, `overwrite` to save whatever has become of the original, `text` or
/// `form` to change over, `preview`, or one of a form's own.
pub(super) async fn post(
    visit: Visit,
    Path(kind): Path<String>,
    fields: Result<Form<Fields>, FormRejection>,
) -> Result<Json<Redraw>, Denial> {
    let Form(fields) = fields.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Denial::TooLarge(BODY),
        _ => Denial::Mistake(rejection.body_text()),
    })?;
    let (kind, posted) = (Kind::read(&kind).map_err(|_| Denial::NotFound)?, Posted::new(fields));
    let work = match Draft::read(kind, &posted, visit.shelves()) {
        Some((draft, place)) => Work::Form(draft, place),
        None => Work::Text(posted.get("text").to_owned()),
    };
    let original = Some(Id::new(posted.get("original"))).filter(|id| !id.is_empty());
    let mut editor = Editor::new(&visit, kind, original, work);
    editor.judged = !posted.get("judged").is_empty();
    if posted.get("do") != "overwrite" {
        posted.get("version").clone_into(&mut editor.version);
    }
    match posted.get("do") {
        "save" | "overwrite" => {
            if let Some(saved) = editor.save().await {
                return Ok(Json(saved));
            }
        }
        "text" | "form" => editor.change_over(),
        _ => {}
    }
    let form = (posted.get("do") != "preview").then(|| editor.form().into_string());
    Ok(Json(Redraw {
        form,
        preview: editor.preview().map(Markup::into_string),
        ..Redraw::default()
    }))
}

fn address(visit: &Visit, entry: &Entry) -> String {
    address::url(visit, visit.shelves(), entry, "")
}

/// A stat block from another edition says so, and so keeps that edition's spells and traits.
fn as_homebrew(shelves: Shelves<'_>, entry: &Entry) -> Entry {
    let (of, mut entry) = (edition::of_entry(shelves, entry), entry.clone());
    if let Entry::Creature(block) = &mut entry
        && of != shelves.campaign()
    {
        Arc::make_mut(block).edition = Some(of);
    }
    entry
}

impl Work {
    fn of(entry: &Entry) -> Self {
        match form::has_form(entry.kind()) {
            true => Self::Form(Draft::of(entry), String::new()),
            false => Self::Text(text::write([entry])),
        }
    }
}

impl<'a> Editor<'a> {
    fn new(visit: &'a Visit, kind: Kind, original: Option<Id>, work: Work) -> Self {
        let version = original.clone().map(|id| visit.version_of(&Key::Entry(kind, id)));
        Self {
            visit,
            kind,
            original,
            version: version.unwrap_or_default(),
            work,
            judged: false,
            refusal: None,
        }
    }

    fn saving(&self) -> Saving<'_> {
        Saving {
            shelves: self.visit.shelves(),
            homebrew: self.visit.table().homebrew(),
            kind: self.kind,
            original: self.original.as_ref(),
        }
    }

    fn check(&self, draft: &Draft) -> Result<Entry, FieldErrors> {
        draft.check(self.visit.shelves(), |entry| self.saving().problems(entry))
    }

    /// The entry as it is spelled so far, sound or not.
    fn entry(&self) -> Option<Entry> {
        match &self.work {
            Work::Form(draft, _) => draft.entry().ok(),
            Work::Text(file) => self.saving().only_entry(file).ok(),
        }
    }

    async fn save(&mut self) -> Option<Redraw> {
        self.judged = true;
        let entry = match &self.work {
            Work::Form(draft, _) => self.check(draft).ok(),
            Work::Text(file) => self.saving().read(file).ok(),
        }?;
        let (visit, go) = (self.visit, Some(address(self.visit, &entry)));
        let unchanged = |id| MadeFor::version(Key::Entry(self.kind, id), &self.version);
        let app = visit.app.made_for(self.original.clone().map(unchanged).unwrap_or_default());
        match app.submit(&visit.seat, self.saving().command(entry), visit.request_id.clone()).await
        {
            Ok(receipt) => return Some(Redraw { go, said: receipt.log, ..Redraw::default() }),
            Err(denial) => self.refusal = Some(denial),
        }
        None
    }

    /// Turns a form into text, or text into a form. What cannot be read stays where it is.
    fn change_over(&mut self) {
        match (self.entry(), &self.work) {
            (Some(entry), Work::Form(..)) => self.work = Work::Text(text::write([&entry])),
            (Some(entry), Work::Text(_)) => self.work = Work::of(&entry),
            (None, _) => self.judged = true,
        }
    }

    fn page(&self, title: &str, cancel: &str) -> Markup {
        let note = self.original.as_ref().map(|id| {
            match self.visit.shelves().is_homebrew(self.kind, id) {
                true => "A new name follows it wherever it is named.",
                false => "Under this name it replaces the built-in one. Under another, both stay.",
            }
        });
        let action = self.visit.url(&format!("/library/new/{}", self.kind), &[]);
        let preview = html! { aside #preview aria-label="Preview" data-own { (self.preview().unwrap_or_default()) } };
        Frame { title, note, cancel, action: &action, form: self.form(), preview }.page(self.visit)
    }

    fn preview(&self) -> Option<Markup> {
        let (entry, shelves) = (self.entry()?, self.visit.shelves());
        let entry = shelves.without_stale_summary(&entry);
        let mut description = describe::entry(&entry, edition::shelves_for(shelves, &entry));
        if description.title.is_empty() {
            description.title = format!("Unnamed {}", self.kind);
        }
        Some(stat_block::render(&description))
    }

    fn form(&self) -> Markup {
        html! {
            (kit::hidden("original", self.original.as_ref().map_or("", Id::as_str)))
            (kit::hidden("version", &self.version))
            (kit::hidden("judged", if self.judged { "yes" } else { "" }))
            @if let Some(refusal) = &self.refusal { (self.refused(refusal)) }
            @match &self.work {
                Work::Form(draft, place) => (self.fields(draft, place)),
                Work::Text(file) => (self.text(file)),
            }
        }
    }

    fn refused(&self, refusal: &Denial) -> Markup {
        let is_outdated =
            |id: &&Id| self.visit.version_of(&Key::Entry(self.kind, (*id).clone())) != self.version;
        html! {
            div.notice.warning.stack role="alert" tabindex="-1" {
                @if let Some(id) = self.original.as_ref().filter(is_outdated) {
                    p { "Not saved: this " (self.kind) " was changed somewhere else while you worked. What you typed is still here." }
                    div.row {
                        @if let Some(theirs) = self.visit.shelves().entry(self.kind, id) {
                            a.button href=(address(self.visit, theirs)) target="_blank" { "See the saved one" }
                        }
                        button name="do" value="overwrite" { "Save mine over it" }
                    }
                } @else {
                    (refusal.reason())
                }
            }
        }
    }

    fn fields(&self, draft: &Draft, place: &str) -> Markup {
        let faults = self.judged.then(|| self.check(draft).err()).flatten().unwrap_or_default();
        html! {
            @if faults.count() > 0 {
                div.notice.warning role="alert" tabindex="-1" {
                    "Not saved yet. "
                    @if !faults.beside.is_empty() { "See what is marked below." }
                    @for fault in &faults.elsewhere { p { (fault) } }
                }
            }
            (form::render(draft, &faults, place, self.visit.shelves()))
        }
    }

    fn text(&self, file: &str) -> Markup {
        let faults =
            self.judged.then(|| self.saving().read(file).err()).flatten().unwrap_or_default();
        let lines = file.matches('\n').count() + 1;
        html! {
            @if !faults.is_empty() {
                div.notice.warning #text-faults role="alert" tabindex="-1" {
                    @for LineFault { line, message } in &faults {
                        p { button.small type="button" data-line=(line) { "Line " (line) } " " (message) }
                    }
                }
            }
            @if form::has_form(self.kind) {
                div.entry-top { button.small name="do" value="form" { "Edit as a form" } }
            }
            div.entry-text {
                ol aria-hidden="true" {
                    @for line in 1..=lines { li.marked[faults.iter().any(|it| it.line == line)] {} }
                }
                textarea name="text" rows=(lines + 1) wrap="off" spellcheck="false" autocapitalize="off"
                    aria-label="The entry as text" aria-describedby=[faults.first().map(|_| "text-faults")] { "\n" (file) }
            }
        }
    }
}
