//! What the table will play of each imported text, and what it leaves to the GM.

use maud::{Markup, html};
use rollwright_library::import::Reading;

const TITLE: &str = "What is automatic";

pub(super) fn render(readings: &[Reading]) -> Markup {
    html! {
        @if !readings.is_empty() {
            section.panel {
                h2 { (TITLE) }
                ul.settings.scrolls tabindex="0" aria-label=(TITLE) {
                    @for reading in readings { li { (entry(reading)) } }
                }
            }
        }
    }
}

fn entry(reading: &Reading) -> Markup {
    html! {
        span.name { (reading.subject) }
        @if !reading.automatic.is_empty() {
            p.remark { b { "Automatic: " } (reading.automatic.join(", ")) "." }
        }
        @for note in &reading.notes { p.remark { b { "A note: " } (note) } }
        @if reading.notes.is_empty() { p.remark { "Nothing is left to you." } }
    }
}
