//! The official wording under a card, with its credit.

use maud::{Markup, PreEscaped, Render, html};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use rollwright_rules::content::{Entry, Shelves};
use rollwright_rules::words::Edition;

use super::kit::external_link;
use super::{Visit, edition};
use crate::official::{Passage, Subject};

/// Whose an edition's wording is, and who made the files.
pub(super) struct Credit {
    pub(super) book: &'static str,
    pub(super) form: &'static str,
    home: &'static str,
    repository: &'static str,
    folder: &'static str,
}

impl Credit {
    pub(super) fn of(edition: Edition) -> Self {
        if edition == Edition::Of2014 {
            Self {
                book: "SRD 5.1",
                form: "JSON",
                home: "https://dnd.wizards.com/resources/systems-reference-document",
                repository: "5e-bits/5e-database",
                folder: "bfd3db4bcc31699cce703b46feb9af3f0ff08999/src/2014/en",
            }
        } else {
            Self {
                book: "SRD 5.2.1",
                form: "Markdown",
                home: "https://www.dndbeyond.com/srd",
                repository: "downfallx/dnd-5e-srd-markdown",
                folder: "1b4b99dcb786cdd1a2fb26f8acec1551191f1ca4",
            }
        }
    }

    pub(super) fn repository_link(&self) -> Markup {
        external_link(
            &format!("https://github.com/{}/tree/{}", self.repository, self.folder),
            self.repository,
        )
    }
}

impl Render for Credit {
    fn render(&self) -> Markup {
        html! {
            "An excerpt of the " (external_link(self.home, self.book)) " by Wizards of the Coast LLC, under "
            (external_link("https://creativecommons.org/licenses/by/4.0/legalcode", "CC BY 4.0"))
            ", laid out from the " (self.form) " of " (self.repository_link()) "."
        }
    }
}

/// The wording of something on some shelves, folded away. Nothing if its edition's has not been added,
/// or if it is the campaign's own.
pub(super) fn fold(visit: &Visit, shelves: Shelves<'_>, subject: Subject<'_>) -> Markup {
    let edition = match subject {
        Subject::Rule(_) => shelves.edition(),
        Subject::Entry(entry) | Subject::Feature(_, entry) => {
            let is_secret = matches!(entry, Entry::Creature(_)) && !visit.is_gm();
            if is_secret || shelves.is_homebrew(entry.kind(), &entry.id()) {
                return html! {};
            }
            edition::of_entry(shelves, entry)
        }
    };
    let (wording, credit) = (visit.app.wording().unwrap_or_default(), Credit::of(edition));
    if wording.held(edition).next().is_none() {
        return html! {};
    }
    let passages = wording.about(edition, subject);
    let is_other =
        |it: &&Passage| wording.texts().get(it.file.name).is_some_and(|it| !it.is_pinned);
    html! {
        @if passages.is_empty() {
            p.muted.official { "The files of " (credit.book) " that were added have no passage on this." }
        } @else {
            details.official {
                summary { "Official wording (" (credit.book) ")" }
                @for alike in passages.chunk_by(|one, next| one.title == next.title) {
                    h3 { (alike[0].title) }
                    @for passage in alike { (as_text(&passage.text)) }
                }
                p.muted.credit {
                    (credit)
                    @if passages.iter().any(is_other) { " This copy of the file differs from the one there." }
                }
            }
        }
    }
}

/// Markdown with its emphasis, lists and tables. Only fixed tags are written, so a link is its words,
/// and HTML is shown as it was typed.
fn as_text(markdown: &str) -> Markup {
    let mut page = String::new();
    let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES).peekable();
    let mut cell = ("<td>", "</td>");
    while let Some(event) = events.next() {
        let tag = match event {
            Event::Start(Tag::TableHead) => {
                cell = ("<th>", "</th>");
                "<tr>"
            }
            Event::End(TagEnd::TableHead) => {
                cell = ("<td>", "</td>");
                "</tr>"
            }
            Event::Start(Tag::TableCell) => cell.0,
            Event::End(TagEnd::TableCell) => cell.1,
            Event::Start(tag) => tags(tag.to_end()).0,
            Event::End(end) => tags(end).1,
            // A line that opens in lower case only goes on from the last.
            Event::SoftBreak if matches!(events.peek(), Some(Event::Text(next)) if next.starts_with(char::is_lowercase)) => {
                " "
            }
            Event::SoftBreak | Event::HardBreak => "<br>",
            Event::InlineHtml(text) if &*text == "<br>" => "<br>",
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                text.render_to(&mut page);
                ""
            }
            _ => "",
        };
        page.push_str(tag);
    }
    PreEscaped(page)
}

fn tags(of: TagEnd) -> (&'static str, &'static str) {
    match of {
        TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::HtmlBlock => ("<p>", "</p>"),
        TagEnd::Heading(_) => ("<h4>", "</h4>"),
        TagEnd::BlockQuote(_) => ("<blockquote>", "</blockquote>"),
        TagEnd::List(true) => ("<ol>", "</ol>"),
        TagEnd::List(false) => ("<ul>", "</ul>"),
        TagEnd::Item => ("<li>", "</li>"),
        TagEnd::Emphasis => ("<i>", "</i>"),
        TagEnd::Strong => ("<b>", "</b>"),
        TagEnd::Table => ("<div class=\"rows\" tabindex=\"0\"><table>", "</table></div>"),
        TagEnd::TableRow => ("<tr>", "</tr>"),
        _ => ("", ""),
    }
}
