//! What an import would bring, with every repair, skip and clash.

use std::path::Path;

use maud::{Markup, html};
use rollwright_library::import::{Import, Remark};
use rollwright_rules::content::{Entry, Kind};
use rollwright_rules::limits;
use rollwright_rules::words::{Edition, Word};
use rollwright_script::describe;

use crate::pages::{Visit, edition, kit, stat_block};

/// The most entries that are shown whole, to be held against their source.
pub(super) const IN_FULL: usize = 3;

/// A file or a text that has been read, and not stored yet.
pub(super) struct Upload {
    /// Ties a preview's buttons to what it shows.
    pub(super) token: String,
    /// Pasted text has none.
    pub(super) file_name: Option<String>,
    pub(super) bytes: Vec<u8>,
    pub(super) import: Import,
}

pub(super) fn render(visit: &Visit, upload: &Upload) -> Markup {
    let import = &upload.import;
    html! {
        div #proposal.stack data-id=(upload.token) {
            (decision(visit, upload))
            div.halves {
                @if let Some(sheets) = super::sheet::render(visit, import) {
                    div { (arrivals(visit, import)) (changes(import)) }
                    div { (sheets) }
                } @else if (1..=IN_FULL).contains(&import.entries.len()) {
                    div { (arrivals(visit, import)) (changes(import)) }
                    div { @for entry in &import.entries { (in_full(visit, entry)) } }
                } @else {
                    div { (arrivals(visit, import)) }
                    div { (changes(import)) }
                }
            }
        }
    }
}

fn decision(visit: &Visit, upload: &Upload) -> Markup {
    let (import, file) = (&upload.import, upload.file_name.as_deref());
    let stem = file.and_then(|name| Path::new(name).file_stem()?.to_str());
    html! {
        form.panel method="post" action=(visit.url("/import/confirm", &[])) {
            (kit::hidden("preview", &upload.token))
            div.spread.wrap {
                div.grow.roomy {
                    h2 { (file.unwrap_or("Pasted text")) }
                    p.muted {
                        "Read as " (import.format) ". "
                        @if import.is_campaign {
                            "It becomes a new campaign, and " (visit.view.campaign) " is kept as it is."
                        } @else {
                            "It comes into " (visit.view.campaign) ", and one undo takes it back."
                        }
                    }
                }
                div.row.bottom {
                    @if import.is_campaign {
                        label.field {
                            span { "Name of the new campaign" }
                            input name="name" value=(import.name.as_deref().or(stem).unwrap_or("Imported campaign")) required maxlength=(limits::NAME);
                        }
                    }
                    button.primary data-discards[file.is_none()] { "Import" }
                    button formaction=(visit.url("/import/cancel", &[])) formnovalidate { "Cancel" }
                }
            }
            @if !import.namesakes.is_empty() { (namesakes(&import.namesakes)) }
            @if !import.clashes.is_empty() { (clashes(&import.clashes)) }
            (kit::error_slot())
        }
    }
}

fn namesakes(all: &[Remark]) -> Markup {
    html! {
        div.notice role="radiogroup" aria-labelledby="seated" {
            p #seated { b { "Already at the table. If it is updated:" } }
            div.scrolls.short tabindex="0" { @for it in all { p { span.name { (it.subject) } ": " (it.message) } } }
            label.check {
                input type="radio" name="namesakes" value="update" checked;
                "Update, and keep its seat, its turn, its wounds and what it has spent"
            }
            label.check { input type="radio" name="namesakes" value="add"; "Add as a second character" }
        }
    }
}

fn clashes(own: &[Entry]) -> Markup {
    let names: Vec<_> = own.iter().map(|it| format!("{} ({})", it.name(), it.kind())).collect();
    html! {
        div.notice.warning role="radiogroup" aria-labelledby="clashing" {
            p #clashing { b { "You already have your own, which differ:" } }
            p.scrolls.short tabindex="0" { (names.join(", ")) }
            label.check { input type="radio" name="clashes" value="keep" checked; "Keep mine" }
            label.check { input type="radio" name="clashes" value="replace"; "Replace mine with the imported" }
        }
    }
}

fn in_full(visit: &Visit, entry: &Entry) -> Markup {
    html! { section.panel { (stat_block::render(&describe::entry(entry, edition::shelves_for(visit.shelves(), entry)))) } }
}

fn changes(import: &Import) -> Markup {
    html! {
        (remarks("Editions", &import.editions))
        (remarks("Left out", &import.skipped))
        (remarks("Repaired", &import.repairs))
        (super::readings::render(&import.readings))
        @if import.skipped.is_empty() && import.repairs.is_empty() && import.readings.iter().all(|it| it.notes.is_empty()) {
            p.notice { "Nothing needed repair, and nothing was left out." }
        }
    }
}

fn arrivals(visit: &Visit, import: &Import) -> Markup {
    let fight = import.scene.iter().flat_map(|scene| &scene.fight).next();
    let marked = |numbers: String, of: Edition| match of == visit.table().edition() {
        true => numbers,
        false => format!("{numbers} · {}", of.label()),
    };
    let row = |entry: &Entry| {
        let row = match visit.shelves().built_in(entry.kind(), &entry.id()) {
            Some(_) => format!("In place of the built-in · {}", numbers(entry)),
            None => numbers(entry),
        };
        marked(row, edition::shelves_for(visit.shelves(), entry).edition())
    };
    let seated = import.combatants.iter().map(|it| {
        let numbers = format!("AC {} · {}/{} HP", it.armor_class().total, it.hp(), it.max_hp());
        (it.name.as_str(), marked(numbers, it.edition()))
    });
    html! {
        section.panel {
            h2 { "Coming in" }
            @if let Some(fight) = fight { p { "A running fight, in round " (fight.round) "." } }
            (group("At the table", seated.collect()))
            @for kind in Kind::ALL {
                @let entries = import.entries.iter().filter(|it| it.kind() == *kind);
                (group(&edition::kinds(visit.table().edition(), *kind), entries.map(|it| (it.name().as_str(), row(it))).collect()))
            }
        }
    }
}

/// Enough to tell that an entry was read right.
fn numbers(entry: &Entry) -> String {
    match entry {
        Entry::Creature(it) => format!("CR {} · AC {} · {} HP", it.cr, it.ac, it.hp),
        Entry::Spell(it) if it.unlevelled => "Level not known".to_owned(),
        Entry::Spell(it) if it.level == 0 => "Cantrip".to_owned(),
        Entry::Spell(it) => format!("Level {}", it.level),
        Entry::Item(it) => it.kind.label().to_owned(),
        _ => entry.kind().label().to_owned(),
    }
}

fn group(title: &str, rows: Vec<(&str, String)>) -> Markup {
    html! {
        @if !rows.is_empty() {
            h3.caption { (title) " · " (kit::grouped(rows.len() as u64)) }
            ul.settings.scrolls tabindex="0" aria-label=(title) {
                @for (name, numbers) in rows { li.spread { span.name { (name) } span.muted { (numbers) } } }
            }
        }
    }
}

fn remarks(title: &str, remarks: &[Remark]) -> Markup {
    html! {
        @if !remarks.is_empty() {
            section.panel {
                h2 { (title) " " span.tag { (kit::grouped(remarks.len() as u64)) } }
                ul.settings.scrolls tabindex="0" aria-label=(title) {
                    @for same in remarks.chunk_by(|a, b| a.subject == b.subject) {
                        li { span.name { (same[0].subject) } @for it in same { p.remark { (it.message) } } }
                    }
                }
            }
        }
    }
}
