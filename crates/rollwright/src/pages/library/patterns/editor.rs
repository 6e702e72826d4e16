//! A pattern's form, with what it will do beside it. It is posted as the library's editor is.

use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Response};
use axum::{Form, Json};
use maud::{Markup, html};
use rollwright_library::patterns::{self, Filled, Pattern, Values};
use rollwright_rules::content::{Entry, Kind, Problem, Shelves};
use rollwright_rules::words::{Id, Word};
use rollwright_rules::{Combatant, Command, Key};
use rollwright_script::describe;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{character, form_url, giving, inputs, list_url};
use crate::app::{Denial, MadeFor};
use crate::pages::fields::{Fields, field, is_filled};
use crate::pages::library::address;
use crate::pages::library::frame::Frame;
use crate::pages::library::saving::Saving;
use crate::pages::shell;
use crate::pages::{Visit, kit, sheet, stat_block};

#[derive(Deserialize)]
pub(super) struct Place {
    pattern: String,
    kind: Option<String>,
    id: Option<String>,
}

struct Editor<'a> {
    visit: &'a Visit,
    pattern: &'static Pattern,
    /// The homebrew entry whose place it takes.
    base: Option<&'a Entry>,
    /// The version of that entry that the work was begun from.
    version: String,
    /// The character that the address names.
    owner: Option<&'a Combatant>,
    /// Who is given it: that one, or whoever is picked in the form.
    taker: Option<&'a Combatant>,
    values: Values,
    /// Whether faults are shown. They are once saving has been tried.
    judged: bool,
    refusal: Option<String>,
}

pub(super) async fn page(
    visit: Visit,
    Path(place): Path<Place>,
    Query(query): Query<Fields>,
) -> Response {
    let page = Editor::at(&visit, &place, &query).ok().map(|mut editor| {
        let opened = editor.opened().filter(|it| it.pattern.key == editor.pattern.key);
        editor.values = opened.map(|it| it.values).unwrap_or_default();
        editor.page()
    });
    match page {
        Some(page) => page.into_response(),
        None => shell::not_found(visit).await.into_response(),
    }
}

/// Answers `save`, `overwrite` to save whatever has become of the entry, `preview` or `redraw`.
pub(super) async fn post(
    visit: Visit,
    Path(place): Path<Place>,
    Query(query): Query<Fields>,
    Form(fields): Form<Fields>,
) -> Result<Json<Value>, Denial> {
    let (mut editor, order) = (Editor::at(&visit, &place, &query)?, field(&fields, "do"));
    let blanks =
        fields.iter().filter_map(|(name, value)| Some((name.strip_prefix(inputs::PREFIX)?, value)));
    editor.values = blanks.map(|(key, value)| (key.to_owned(), value.clone())).collect();
    editor.judged = is_filled(&fields, "judged");
    if order != "overwrite" {
        field(&fields, "version").clone_into(&mut editor.version);
    }
    let picked = field(&fields, "taker");
    editor.taker = editor.owner.or_else(|| character(&visit, picked));
    if ["save", "overwrite"].contains(&order) {
        editor.judged = true;
        let is_gone = editor.taker.is_none() && !picked.is_empty();
        match if is_gone {
            Err(rollwright_rules::Refusal::Gone.into())
        } else {
            editor.save().await
        } {
            Ok(Some(saved)) => return Ok(Json(saved)),
            Ok(None) => {}
            Err(denial) => editor.refusal = Some(denial.reason()),
        }
    }
    let (filled, problems) = editor.fill();
    let form = (order != "preview").then(|| editor.form(&filled, &problems).into_string());
    Ok(Json(json!({ "form": form, "preview": editor.preview(&filled).into_string() })))
}

impl<'a> Editor<'a> {
    fn at(visit: &'a Visit, place: &Place, query: &Fields) -> Result<Self, Denial> {
        let gone = |what: &str| Denial::Mistake(format!("that {what} is no longer there"));
        let pattern = patterns::find(&place.pattern).ok_or(Denial::NotFound)?;
        let base = place.kind.as_ref().zip(place.id.as_ref()).map(|(kind, id)| {
            let kind = Kind::read(kind).ok().filter(|it| pattern.kinds.contains(it));
            kind.and_then(|it| visit.table().homebrew().entry(it, &Id::new(id)))
                .ok_or_else(|| gone("entry"))
        });
        let owner = Some(field(query, "for")).filter(|id| !id.is_empty());
        let owner =
            owner.map(|id| character(visit, id).ok_or_else(|| gone("character"))).transpose()?;
        let (base, (values, version, judged, refusal)) = (base.transpose()?, Default::default());
        let mut editor =
            Self { visit, pattern, base, version, owner, taker: owner, values, judged, refusal };
        editor.version = editor.version_now();
        Ok(editor)
    }

    fn shelves(&self) -> Shelves<'a> {
        self.taker.map_or(self.visit.shelves(), |it| self.visit.shelves_of(it))
    }

    fn opened(&self) -> Option<patterns::Reopened> {
        patterns::reopen(self.shelves(), self.base?)
    }

    fn key(&self) -> Option<Key> {
        self.base.map(|it| Key::Entry(it.kind(), it.id()))
    }

    fn version_now(&self) -> String {
        self.key().map(|key| self.visit.version_of(&key)).unwrap_or_default()
    }

    fn with_saving<T>(&self, entry: &Entry, work: impl FnOnce(Saving<'_>) -> T) -> T {
        let (shelves, homebrew) = (self.visit.shelves(), self.visit.table().homebrew());
        let original = self.base.map(Entry::id);
        work(Saving { shelves, homebrew, kind: entry.kind(), original: original.as_ref() })
    }

    /// The blanks, and the problems of their entry that belong to none of them.
    fn fill(&self) -> (Filled, Vec<Problem>) {
        let mut filled = self.pattern.fill(self.shelves(), self.base, &self.values);
        let problems =
            filled.entry.as_ref().map(|entry| self.with_saving(entry, |it| it.problems(entry)));
        let mut problems = problems.unwrap_or_default();
        for (key, field) in [("name", "name"), ("text", "summary")] {
            let own: Vec<_> = problems.extract_if(.., |it| it.field == field).collect();
            if let Some((blank, first)) =
                filled.blanks.iter_mut().find(|it| it.key == key).zip(own.first())
            {
                blank.fault = Some(first.message.to_string());
            }
        }
        (filled, problems)
    }

    /// Saves and gives as one command. Nothing comes of it while a blank is at fault.
    async fn save(&self) -> Result<Option<Value>, Denial> {
        let (visit, (filled, problems)) = (self.visit, self.fill());
        let is_sound = problems.is_empty() && filled.blanks.iter().all(|it| it.fault.is_none());
        let Some(entry) = filled.entry.filter(|_| is_sound && self.version == self.version_now())
        else {
            return Ok(None);
        };
        let mut command = self.with_saving(&entry, |it| it.command(entry.clone()));
        let mut made_for = self.key().map(|key| MadeFor::version(key, &self.version));
        if let Some(it) = self.taker
            && let Some(giving) = giving::command(it, &entry, self.base)?
        {
            let commands = vec![command, giving];
            let label = format!("{}: add {}", it.name, entry.name());
            command = Command::batch(&label, commands);
            made_for = Some(visit.unchanged(Key::Combatant(it.id)));
        }
        let app = visit.app.made_for(made_for.unwrap_or_default());
        let receipt = app.submit(&visit.seat, command, visit.request_id.clone()).await?;
        Ok(Some(json!({ "go": self.way_back(Some(&entry)), "said": receipt.log })))
    }

    fn way_back(&self, entry: Option<&Entry>) -> String {
        match (self.owner, entry) {
            (Some(it), _) => sheet::url(self.visit, it),
            (_, Some(entry)) => address::url(self.visit, self.visit.shelves(), entry, ""),
            _ => list_url(self.visit, None, None),
        }
    }

    fn page(&self) -> Markup {
        let (filled, problems) = self.fill();
        let action = form_url(self.visit, self.pattern, self.owner.map(|it| it.id), self.base);
        let owner = self.owner.map(|it| format!("For {}", it.name));
        let frame = Frame {
            title: self.pattern.title,
            note: owner.as_deref(),
            cancel: &self.way_back(self.base),
            action: &action,
            form: self.form(&filled, &problems),
            preview: html! { aside #preview aria-label="What it will do" tabindex="0" data-own { (self.preview(&filled)) } },
        };
        frame.page(self.visit)
    }

    fn form(&self, filled: &Filled, problems: &[Problem]) -> Markup {
        let is_marked = filled.blanks.iter().any(|it| it.fault.is_some());
        let characters: Vec<_> =
            self.visit.combatants().filter(|it| it.character().is_some()).collect();
        html! {
            (kit::hidden("version", &self.version))
            (kit::hidden("judged", if self.judged { "yes" } else { "" }))
            @if self.judged && self.version != self.version_now() {
                div.notice.warning.stack role="alert" tabindex="-1" {
                    p { "Not saved: it was changed somewhere else while you worked. What you typed is still here." }
                    div.row { button name="do" value="overwrite" { "Save mine over it" } }
                }
            } @else if self.judged && (is_marked || !problems.is_empty() || self.refusal.is_some()) {
                div.notice.warning role="alert" tabindex="-1" {
                    "Not saved yet. "
                    @if is_marked { "See what is marked below." }
                    @for problem in problems { p { (problem) } }
                    @if let Some(refusal) = &self.refusal { p { (refusal) } }
                }
            }
            @if let Some(loss) = self.loss() { p.notice #edited { (loss) } }
            (inputs::sections(&filled.blanks, self.judged))
            @if self.owner.is_none() && !characters.is_empty() {
                section.entry-group {
                    div.entry-field {
                        label {
                            span { "Give it to" }
                            select name="taker" {
                                option value="" { "Nobody new" }
                                @for it in characters {
                                    option value=(it.id.0) selected[self.taker.is_some_and(|taker| taker.id == it.id)] { (it.name) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    /// What saving would undo of the entry as it is.
    fn loss(&self) -> Option<String> {
        let base = self.base?;
        match self.opened().filter(|it| it.pattern.key == self.pattern.key) {
            Some(opened) => opened.is_edited.then(|| {
                format!("{} has been edited since it was made from these blanks. Saving here undoes those edits.", base.name())
            }),
            None => (!patterns::can_start_from(base))
                .then(|| format!("{} already has rules of its own. Saving here replaces them.", base.name())),
        }
    }

    fn preview(&self, filled: &Filled) -> Markup {
        let Some(entry) = &filled.entry else {
            return html! {
                p { "This cannot be read yet:" }
                @for blank in &filled.blanks {
                    @if let Some(fault) = &blank.fault { p.entry-fault { (blank.label) ": " (fault) } }
                }
            };
        };
        let mut description = describe::entry(entry, self.shelves());
        if description.title.is_empty() {
            description.title = format!("Unnamed {}", entry.kind());
        }
        let notes = std::mem::take(&mut description.notes);
        html! {
            h2 { (description.title) }
            @if !description.summary.is_empty() { p.notes.muted { (description.summary) } }
            section.pattern-words {
                h3.caption { "What will be automatic" }
                ul { @for text in &filled.automatic { li { (text) } } }
            }
            @if !notes.is_empty() || !filled.unchecked.is_empty() {
                section.pattern-words {
                    h3.caption { "What is left to you" }
                    ul {
                        @for note in &notes { li { (note.text) } }
                        @for text in &filled.unchecked { li { (text) } }
                    }
                }
            }
            @if let Some(loss) = self.taker.and_then(|it| giving::replaced(it, entry)) { p.notice { (loss) } }
            details.fold { summary { "Every step, as the table will play it" } (stat_block::render(&description)) }
        }
    }
}
