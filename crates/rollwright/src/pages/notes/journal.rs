//! The journal: the list of evenings, and one of them to be written in.

use axum::extract::Query;
use icondata_lu as lu;
use maud::{Markup, html};

use super::search;
use crate::app::{Denial, Evenings, Gm, JournalEntry};
use crate::pages::Visit;
use crate::pages::fields::{Fields, field};
use crate::pages::kit::{self, icon};
use crate::pages::reply::FormReply;
use crate::pages::shell::{self, Tab};

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
];

pub(super) async fn page(
    visit: Visit,
    gm: Gm,
    Query(query): Query<Fields>,
) -> Result<Markup, Denial> {
    let (visit, journal) = (&visit, &visit.app.journal(&gm).await?);
    let (typed, asked) = (field(&query, "q").trim(), field(&query, "evening").parse::<i64>().ok());
    let entries = || journal.entries.iter().enumerate();
    let shown = entries().find(|(_, it)| Some(it.id) == asked).or(entries().next_back());
    let main = html! {
        header.spread.wrap {
            h1 { "Journal" }
            div.row {
                a.button download href=(visit.url("/api/export/journal", &[])) { (icon(lu::LuDownload)) "Markdown" }
                form method="post" action=(visit.url("/journal", &[])) {
                    button.primary[!journal.is_open] { (icon(lu::LuPlus)) @if journal.is_open { "New entry" } @else { "Start today's entry" } }
                }
            }
        }
        div.journal {
            form #journal-search role="search" data-auto data-keep data-repeat data-id=(field(&query, "evening")) {
                input type="search" name="q" value=(field(&query, "q")) placeholder="Search all your notes" aria-label="Search the journal and all notes" autocomplete="off";
                (kit::hidden("evening", field(&query, "evening")))
            }
            @match shown {
                _ if !typed.is_empty() => (search::results(visit, journal, typed)),
                Some((place, it)) => (entry(place, it, journal)),
                None => div.panel.empty {
                    h2 { "Nothing is written yet" }
                    p { "Each evening gets an entry as you play, with its fights, experience, loot and time. You add the story." }
                },
            }
            nav aria-label="Evenings" {
                @for (place, it) in entries().rev() {
                    @let is_shown = typed.is_empty() && shown.is_some_and(|(_, shown)| shown.id == it.id);
                    a href=(url(visit, it)) aria-current=[is_shown.then_some("page")] {
                        span.name { (title(place, it)) } small.muted { (date(it)) }
                    }
                }
            }
        }
    };
    Ok(shell::page(visit, Tab::Journal, "Journal", main))
}

fn entry(place: usize, it: &JournalEntry, journal: &Evenings) -> Markup {
    let is_tonight = journal.is_open && place + 1 == journal.entries.len();
    html! {
        article.panel.evening id={ "evening-" (it.id) } {
            p.caption { (date(it)) }
            div.noting {
                input #evening-title.name value=(&*it.title.text) placeholder=(untitled(place)) aria-label="Title" autocomplete="off"
                    data-note=(it.title.key) data-revision=(it.title.revision);
                small role="status" data-own {}
            }
            @if !it.recap.is_empty() {
                ul.recap aria-label="From the log" { @for line in &it.recap { li { (line) } } }
            } @else if is_tonight {
                p.muted { "Fights, experience, loot and time are listed here as you play." }
            }
            (super::field("evening-text", "Your own text", "Whom they met, what they learned, what comes next. No player sees this.", &it.text))
        }
    }
}

pub(super) async fn start(visit: Visit, gm: Gm) -> FormReply {
    match visit.app.start_evening(&gm).await {
        Ok(id) => FormReply::default().then(visit.url("/journal", &[("evening", &id.to_string())])),
        Err(denial) => denial.into(),
    }
}

pub(super) fn url(visit: &Visit, it: &JournalEntry) -> String {
    visit.url("/journal", &[("evening", &it.id.to_string())])
}

fn untitled(place: usize) -> String {
    format!("Evening {}", place + 1)
}

pub(super) fn title(place: usize, it: &JournalEntry) -> String {
    match it.title.text.trim() {
        "" => untitled(place),
        title => title.to_owned(),
    }
}

/// `25 December 2026`. An imported date that is written otherwise stays as it is.
pub(super) fn date(it: &JournalEntry) -> String {
    let numbers: Option<Vec<usize>> = it.date.split('-').map(|it| it.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[year, month @ 1..=12, day]) => format!("{day} {} {year}", MONTHS[month - 1]),
        _ => it.date.clone(),
    }
}
