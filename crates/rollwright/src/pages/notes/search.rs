//! Finding words in the journal and in every note.

use maud::{Markup, html};
use rollwright_rules::content::Encounter;
use rollwright_rules::words::{Id, Name};
use rollwright_script::search::{Names, search};

use super::journal;
use crate::app::Evenings;
use crate::pages::{Visit, focus};

/// How many are listed on the journal's page.
const MOST_ON_PAGE: usize = 50;
/// How many are listed in the look-up.
const MOST_IN_LOOKUP: usize = 4;
/// Lines that are quoted from each.
const LINES: usize = 3;
/// Words in a quoted line.
const WORDS: usize = 30;

/// A note or an entry of the journal.
struct Text {
    title: String,
    what: String,
    url: String,
    whole: String,
    /// Searched as names are, so that plurals and typos are forgiven.
    lines: Vec<Name>,
}

impl Text {
    fn new(title: &str, what: &str, url: String, text: &str) -> Self {
        let lines = text.lines().flat_map(|line| {
            let words: Vec<_> = line.split_whitespace().collect();
            words.chunks(WORDS).map(|words| Name::from(words.join(" "))).collect::<Vec<_>>()
        });
        let whole = format!("{title}\n{text}");
        Self { title: title.into(), what: what.into(), url, whole, lines: lines.collect() }
    }

    /// Those with all that was typed, or else with a word of it, or else the first.
    fn quotes(&self, typed: &str) -> Vec<&Name> {
        let with =
            |typed| search(typed, &self.lines, |it| Names { name: it, aliases: &[], text: "" });
        let tries = [typed].into_iter().chain(typed.split_whitespace());
        let found = tries.map(with).find(|lines| !lines.is_empty());
        found
            .unwrap_or_else(|| self.lines.iter().take(1).collect())
            .into_iter()
            .take(LINES)
            .collect()
    }
}

/// The newest evening first, and then the notes.
fn texts(visit: &Visit, journal: &Evenings) -> Vec<Text> {
    let evenings = journal.entries.iter().enumerate().rev().map(|(place, it)| {
        let text = format!("{}\n{}", it.text.text, it.recap.join("\n"));
        Text::new(&journal::title(place, it), &journal::date(it), journal::url(visit, it), &text)
    });
    let notes = &visit.view.notes;
    let combatants = visit
        .combatants()
        .map(|it| Text::new(&it.name, "Your note", focus::show_url(visit, it), &notes.on(it).text));
    let encounters = visit.shelves().all::<Encounter>().map(|it| {
        let url = visit.url(&format!("/encounters/{}", Id::new(&it.name)), &[]);
        Text::new(&it.name, "Encounter", url, &notes.of(it).text)
    });
    evenings.chain(combatants.chain(encounters).filter(|it| !it.lines.is_empty())).collect()
}

/// The list of the best that fit, and how many fit in all.
fn list(visit: &Visit, journal: &Evenings, typed: &str, most: usize) -> (Markup, usize) {
    let texts = texts(visit, journal);
    let found =
        search(typed, &texts, |it| Names { name: &it.title, aliases: &it.lines, text: &it.whole });
    let list = html! {
        ul.found-notes aria-label="In your notes" {
            @for it in found.iter().take(most) {
                li {
                    a.name href=(it.url) data-closes { (it.title) } " " span.muted { (it.what) }
                    @for line in it.quotes(typed) { p { (line) } }
                }
            }
        }
    };
    (list, found.len())
}

pub(super) fn results(visit: &Visit, journal: &Evenings, typed: &str) -> Markup {
    let (list, count) = list(visit, journal, typed, MOST_ON_PAGE);
    html! {
        section.panel aria-label="What was found" {
            @if count == 0 { p.muted role="status" { "No entry or note has that, or anything like it." } } @else { (list) }
            @if count > MOST_ON_PAGE { p.muted { "And " (count - MOST_ON_PAGE) " more. Type more to narrow it." } }
        }
    }
}

/// What the GM's look-up finds in the notes, if anything.
pub(in crate::pages) async fn looked_up(visit: &Visit, typed: &str) -> Option<Markup> {
    let gm = visit.seat.as_gm().filter(|_| !typed.is_empty())?;
    let (list, count) = list(visit, &visit.app.journal(&gm).await.ok()?, typed, MOST_IN_LOOKUP);
    (count > 0).then(|| {
        html! {
            section #in-notes {
                h3.caption { "In your notes" }
                (list)
                @if count > MOST_IN_LOOKUP { a href=(visit.url("/journal", &[("q", typed)])) data-closes { "All " (count) } }
            }
        }
    })
}
