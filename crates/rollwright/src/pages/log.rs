//! The end of the log, newest command first.

use std::hash::{DefaultHasher, Hash, Hasher};

use maud::{Markup, html};
use rollwright_script::{Line, Tone};

use crate::pages::Visit;

/// Commands on the page. The settings page exports the whole log.
const SHOWN: usize = 40;

pub(super) fn render(visit: &Visit) -> Markup {
    let entries = &visit.view.log;
    let shown = entries.iter().enumerate().rev().take(SHOWN);
    html! {
        div #log role="log" aria-label="Log" tabindex="0" {
            @if let Some(pending) = &visit.view.pending {
                div #pending.entry.pending { (lines(pending)) }
            }
            @for (index, entry) in shown {
                // An entry keeps its id as others arrive, so that a screen reader hears only the new one.
                @let mut hasher = DefaultHasher::new();
                @let () = entries[index.saturating_sub(1)..=index].iter().flat_map(|lines| lines.iter()).for_each(|line| line.text.hash(&mut hasher));
                div.entry data-id=(hasher.finish()) { (lines(entry)) }
            }
            @if entries.is_empty() { p.muted { "Every roll is explained here." } }
        }
    }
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
