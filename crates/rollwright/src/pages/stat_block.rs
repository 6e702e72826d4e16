//! A stat block, or the card of a spell, an item or any other entry.

use maud::{Markup, html};
use rollwright_rules::content::{Creature, Shelves};
use rollwright_rules::words::{Ability, Word};
use rollwright_script::describe::{self, Description, Paragraph};

/// The whole of a description. What is left to the GM is listed last, folded away.
pub fn render(description: &Description) -> Markup {
    html! {
        article.stat-block {
            header {
                h2 { (description.title) }
                p.stat-kind { (description.subtitle) }
                @if !description.summary.is_empty() && description.text.is_empty() { p { (description.summary) } }
            }
            (facts(&description.facts))
            @if let Some(scores) = description.scores {
                dl.stat-scores {
                    @for ability in Ability::ALL {
                        div {
                            dt { abbr title=(ability.label()) { (ability.short()) } }
                            dd { b { (format!("{:+}", scores.modifier(*ability))) } " " (scores[*ability]) }
                        }
                    }
                }
            }
            (facts(&description.details))
            @if description.text.is_empty() {
                (sections(description))
            } @else {
                section.stat-text { (prose(&description.text)) }
                @if !description.sections.is_empty() {
                    details.stat-notes { summary { "How the table plays it" } (sections(description)) }
                }
            }
            @if !description.notes.is_empty() {
                details.stat-notes {
                    summary { "Left to the GM (" (description.notes.len()) ")" }
                    (notes(description))
                }
            }
        }
    }
}

/// A seated creature's stat block, with the names in it read from its own edition.
pub fn of_creature(shelves: Shelves<'_>, block: &Creature) -> Markup {
    render(&describe::creature(block, shelves.for_edition(block.edition.unwrap_or_default())))
}

fn sections(description: &Description) -> Markup {
    html! {
        @for section in &description.sections {
            section {
                @if !section.heading.is_empty() { h3 { (section.heading) } }
                @for part in &section.paragraphs { p { (paragraph(part)) } }
            }
        }
    }
}

/// Paragraphs, and the lists among them.
fn prose(lines: &[String]) -> Markup {
    let is_item = |line: &String| line.starts_with("- ");
    html! {
        @for run in lines.chunk_by(|one, next| is_item(one) && is_item(next)) {
            @if run.iter().all(is_item) {
                ul { @for item in run { li { (item.trim_start_matches("- ")) } } }
            } @else {
                p { (run.concat()) }
            }
        }
    }
}

/// The list of what is left to the GM.
pub fn notes(description: &Description) -> Markup {
    html! { ul { @for note in &description.notes { li { (paragraph(note)) } } } }
}

fn facts(facts: &[Paragraph]) -> Markup {
    html! {
        @if !facts.is_empty() {
            dl.stat-facts { @for fact in facts { div { dt { (fact.name) } " " dd { (fact.text) } } } }
        }
    }
}

fn paragraph(paragraph: &Paragraph) -> Markup {
    html! {
        @if !paragraph.name.is_empty() { b { (paragraph.name) "." } " " }
        (paragraph.text)
    }
}
