//! The end of the log, which reads downward.

use std::hash::{DefaultHasher, Hash, Hasher};

use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_script::{Line, Tone};

use crate::pages::Visit;
use crate::pages::focus::amend_url;
use crate::pages::kit::icon;
use crate::store::Passage;

/// Commands on the page. The settings page exports the whole log.
const SHOWN: usize = 40;

pub(super) fn render(visit: &Visit) -> Markup {
    let entries = &visit.view.log;
    let shown = entries.iter().enumerate().skip(entries.len().saturating_sub(SHOWN));
    html! {
        // The one child of a reversed column keeps its end in view.
        div #log role="log" aria-label="Log" tabindex="0" { div {
            @for (index, entry) in shown {
                // An entry keeps its id as others arrive, so that a screen reader hears only the new one.
                @let mut hasher = DefaultHasher::new();
                @let () = entries[index.saturating_sub(1)..=index].iter().flatten().flat_map(|it| it.lines.iter()).for_each(|line| line.text.hash(&mut hasher));
                div.entry data-id=(hasher.finish()) { @for part in entry { (passage(visit, part)) } }
            }
            @for pending in &visit.view.pending { div.entry.pending { (lines(pending)) } }
            @if entries.is_empty() { p.muted { "Every roll is explained here." } }
        } }
    }
}

fn passage(visit: &Visit, passage: &Passage) -> Markup {
    html! {
        @if passage.is_struck {
            del.passage { (lines(&passage.lines)) }
        } @else {
            div.passage {
                @if let (Some((step, _)), Some(first)) = (passage.amendable, headline(&passage.lines)) {
                    a.button.quiet.amend href=(amend_url(visit, step)) title="Amend" aria-label={ "Amend: " (first.text) } { (icon(lu::LuPencil)) }
                }
                (lines(&passage.lines))
            }
        }
    }
}

/// The line that says what a command was.
fn headline(lines: &[Line]) -> Option<&Line> {
    let heading = lines.iter().find(|line| line.tone == Tone::Heading);
    heading.or(lines.iter().find(|line| line.tone != Tone::Note)).or(lines.first())
}

/// Lines of the log, for an `.entry`.
pub(super) fn lines(lines: &[Line]) -> Markup {
    let class = |tone| match tone {
        Tone::Success => "success",
        Tone::Failure => "failure",
        Tone::Critical => "critical",
        Tone::Harm => "harm",
        Tone::Healing => "healing",
        Tone::Grave => "grave",
        Tone::Note => "note",
        Tone::Turn => "turn",
        Tone::Heading => "heading",
        _ => "plain",
    };
    html! {
        @for line in lines {
            p class=(class(line.tone)) { (line.text) @if !line.detail.is_empty() { " " small { (line.detail) } } }
        }
    }
}
