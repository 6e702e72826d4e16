//! Picking an edition, each one's words, and the mark on whatever is not of the campaign's.

use maud::{Markup, html};
use rollwright_rules::content::{Entry, Kind, Shelves};
use rollwright_rules::words::{Edition, Id, Side, Word};
use rollwright_rules::{Combatant, Command};

use super::Visit;
use super::kit::{self, button};

/// What an edition calls a character's people.
pub(super) fn race(edition: Edition) -> &'static str {
    match edition {
        Edition::Of2014 => "Race",
        _ => "Species",
    }
}

/// What it calls a branch of one.
pub(super) fn subrace(edition: Edition) -> &'static str {
    match edition {
        Edition::Of2014 => "subrace",
        _ => "lineage",
    }
}

/// What an edition calls one entry of a kind.
pub(super) fn kind(edition: Edition, kind: Kind) -> &'static str {
    if kind == Kind::Race { race(edition) } else { kind.label() }
}

/// What an edition calls several.
pub(super) fn kinds(edition: Edition, of: Kind) -> String {
    if kind(edition, of) == of.label() { kit::plural(of) } else { kind(edition, of).to_owned() }
}

/// What sets an edition apart, for someone who is picking one.
pub(super) fn gist(edition: Edition) -> &'static str {
    match edition {
        Edition::Of2014 => "The original fifth edition, with SRD 5.1.",
        _ => "The revised books, with weapon masteries, backgrounds and SRD 5.2.1.",
    }
}

/// A button for each edition, which puts the campaign on it.
pub(super) fn switch(visit: &Visit) -> Markup {
    let is_fixed = visit.table().fight().is_some();
    html! {
        span.segments.editions role="group" aria-label="Edition" {
            @for &edition in Edition::ALL {
                @let is_set = edition == visit.table().edition();
                (button(visit, Command::Edition(edition), edition.label()).pressed(is_set).disabled(is_set || is_fixed))
            }
        }
    }
}

/// A list of the editions with the campaign's first, sent as `edition`.
pub(super) fn select(visit: &Visit, picked: Edition) -> Markup {
    let own = visit.table().edition();
    html! {
        select name="edition" aria-label="Edition" {
            @for edition in [own].into_iter().chain(own.others()) {
                option value=(edition.key()) selected[edition == picked] { (edition.label()) }
            }
        }
    }
}

/// An edition as an address names it, where the campaign's needs no word.
pub(super) fn in_query(visit: &Visit, edition: Edition) -> &'static str {
    if edition == visit.table().edition() { "" } else { edition.key() }
}

/// The mark of an edition, unless it is the campaign's.
pub(super) fn mark(visit: &Visit, edition: Edition) -> Markup {
    html! { @if edition != visit.table().edition() { (tag(edition)) } }
}

/// A combatant's mark. A stand-in's edition means nothing, and a foe's is the GM's to know.
pub(super) fn mark_of(visit: &Visit, it: &Combatant) -> Markup {
    let is_told = visit.is_gm() || (visit.knows(it) && it.side != Side::Foes);
    html! { @if is_told { (mark(visit, it.edition())) } }
}

/// The edition of an entry that was found on some shelves. Homebrew is of the campaign's, unless
/// it is a stat block that says otherwise.
pub(super) fn of_entry(shelves: Shelves<'_>, entry: &Entry) -> Edition {
    let (kind, id) = (entry.kind(), entry.id());
    match entry {
        Entry::Creature(it) if let Some(edition) = it.edition => edition,
        _ if shelves.is_homebrew(kind, &id) => shelves.campaign(),
        _ => shelves.edition_of(kind, &id).unwrap_or(shelves.edition()),
    }
}

/// The shelves that the names in an entry that is not yet saved are read from.
pub(super) fn shelves_for<'a>(campaign: Shelves<'a>, entry: &Entry) -> Shelves<'a> {
    match entry {
        Entry::Creature(it) if let Some(edition) = it.edition => campaign.for_edition(edition),
        _ => campaign,
    }
}

/// The mark of something that a combatant has from another edition than its own.
pub(super) fn mark_borrowed(shelves: Shelves<'_>, kind: Kind, id: &Id) -> Markup {
    html! {
        @if let Some(edition) = shelves.edition_of(kind, id).filter(|it| *it != shelves.edition()) {
            " " (tag(edition))
        }
    }
}

fn tag(edition: Edition) -> Markup {
    html! { span.tag.edition title={ "On the " (edition.label()) } { (edition.key()) span.unseen { " rules" } } }
}
