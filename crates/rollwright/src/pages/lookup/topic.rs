//! What can be looked up, and by whom.

use maud::{Markup, html};
use rollwright_library::rule_text::{self, Page};
use rollwright_rules::content::{Effect, Entry, Group, Kind, Shelves};
use rollwright_rules::words::Word;
use rollwright_script::describe;
use rollwright_script::search::Names;

use crate::official::Subject;
use crate::pages::{Visit, edition, official, stat_block};

/// Every kind that has a card, in the order that settles a tie.
pub(super) const KINDS: [Kind; 9] = [
    Kind::Condition,
    Kind::Spell,
    Kind::Feature,
    Kind::Item,
    Kind::Creature,
    Kind::Class,
    Kind::Subclass,
    Kind::Race,
    Kind::Background,
];

#[derive(Clone, Copy)]
pub(super) enum Topic<'a> {
    Rule(&'a Page),
    Entry(&'a Entry),
    /// With the class, subclass or race that gives it.
    Feature(&'a Effect, &'a Entry),
}

impl<'a> Topic<'a> {
    pub(super) fn names(&self) -> Names<'a> {
        match *self {
            Self::Rule(page) => Names { name: &page.name, aliases: &page.aliases, text: "" },
            Self::Entry(entry) => entry.into(),
            Self::Feature(it, _) => {
                Names { name: &it.name, aliases: &it.aliases, text: &it.summary }
            }
        }
    }

    pub(super) fn what(self) -> String {
        match self {
            Self::Rule(_) => "Rule".to_owned(),
            Self::Entry(entry @ Entry::Feature(_)) => describe::subtitle(entry),
            Self::Entry(entry) => entry.kind().label().to_owned(),
            Self::Feature(_, owner) => owner.name().to_string(),
        }
    }

    pub(super) fn card(self, visit: &Visit, shelves: Shelves<'_>) -> Markup {
        let (card, subject) = match self {
            Self::Rule(page) => (describe::page(page, shelves), Subject::Rule(&page.name)),
            Self::Entry(entry) => (describe::entry(entry, shelves), Subject::Entry(entry)),
            Self::Feature(it, owner) => {
                (describe::feature(it, owner, shelves), Subject::Feature(it, owner))
            }
        };
        html! {
            (edition::mark(visit, shelves.edition()))
            (stat_block::render(&card))
            (official::fold(visit, shelves, subject))
        }
    }
}

/// Whether a seat may read an entry. Creatures and their traits are the GM's.
pub(super) fn is_open(visit: &Visit, entry: &Entry) -> bool {
    match entry {
        Entry::Creature(_) | Entry::Encounter(_) => visit.is_gm(),
        Entry::Feature(it) => visit.is_gm() || it.group != Group::Trait,
        _ => true,
    }
}

/// The entries and features that a seat may read. The private chips of spells and creatures are among them.
pub(super) fn topics<'a>(visit: &Visit, shelves: Shelves<'a>, kinds: &[Kind]) -> Vec<Topic<'a>> {
    let entries =
        kinds.iter().flat_map(|kind| shelves.entries(*kind)).filter(|it| is_open(visit, it));
    let mut all: Vec<_> = entries.map(Topic::Entry).collect();
    // One text covers every level of a feature.
    let mut seen = std::collections::BTreeSet::new();
    let features = rule_text::owned_features(shelves)
        .filter(|(owner, it)| seen.insert((owner.name(), &it.name)));
    all.extend(features.map(|(owner, feature)| Topic::Feature(feature, owner)));
    all
}
