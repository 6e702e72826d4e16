//! What an import has stored, with a link to each part of it.

use maud::{Markup, html};
use rollwright_library::import::Import;
use rollwright_rules::content::Kind;
use rollwright_rules::words::{Id, Name, Word};
use rollwright_rules::{Combatant, CombatantId, Table};

use crate::pages::{Visit, edition, kit};
use crate::store::new_key;

pub(super) struct Arrived {
    pub(super) token: String,
    pub(super) summary: String,
    combatants: Vec<CombatantId>,
    entries: Vec<(Kind, Id, Name)>,
}

impl Arrived {
    pub(super) fn of(import: &Import, replace: bool, before: &Table, after: &Table) -> Self {
        let came = |it: &&Combatant| {
            let is_updated = || import.combatants.iter().any(|new| it.is_updated_by(new));
            before.combatant(it.id).is_none() || (import.update && is_updated())
        };
        Self {
            token: new_key(),
            summary: import.report(replace).into_iter().next().unwrap_or_default(),
            combatants: after.combatants().iter().filter(came).map(|it| it.id).collect(),
            entries: import
                .taken(replace)
                .map(|it| (it.kind(), it.id(), it.name().clone()))
                .collect(),
        }
    }

    /// A lone character or entry is opened. Whatever a character needed came in for its sake.
    pub(super) fn address(&self, visit: &Visit) -> String {
        let has_creatures = self.entries.iter().any(|(kind, ..)| *kind == Kind::Creature);
        match (&self.combatants[..], &self.entries[..]) {
            ([who], _) if !has_creatures => sheet(visit, *who),
            ([], [(kind, id, _)]) => entry(visit, *kind, id),
            _ => visit.url("/import", &[("done", &self.token)]),
        }
    }

    /// What has been undone or deleted since is not listed.
    pub(super) fn render(&self, visit: &Visit) -> Markup {
        let seated = self.combatants.iter().filter_map(|id| visit.table().combatant(*id));
        let mut groups = vec![(
            "At the table".to_owned(),
            seated.map(|it| (&it.name, sheet(visit, it.id))).collect(),
        )];
        for kind in Kind::ALL {
            let stored = self
                .entries
                .iter()
                .filter(|(of, id, _)| of == kind && visit.shelves().is_homebrew(*of, id));
            let links: Vec<_> =
                stored.map(|(_, id, name)| (name, entry(visit, *kind, id))).collect();
            groups.push((edition::kinds(visit.table().edition(), *kind), links));
        }
        groups.retain(|(_, links)| !links.is_empty());
        html! {
            header.lead-in {
                h1 { "What came in" }
                p { @if groups.is_empty() { "Nothing of this import is in the campaign." } @else { (self.summary) } }
            }
            div #arrived.stack {
                @for (title, links) in &groups {
                    section.panel {
                        h2 { (title) " " span.tag { (kit::grouped(links.len() as u64)) } }
                        div.row.wrap { @for (name, address) in links { a.button href=(address) { (name) } } }
                    }
                }
                div.row {
                    a.button.primary href=(visit.url("/library", &[("source", "homebrew")])) { "Open your library" }
                    a.button href=(visit.url("/import", &[])) { "Import more" }
                }
            }
        }
    }
}

fn sheet(visit: &Visit, who: CombatantId) -> String {
    visit.url(&format!("/party/{}", who.0), &[])
}

fn entry(visit: &Visit, kind: Kind, id: &Id) -> String {
    match kind {
        Kind::Day => visit.url(&format!("/days/{id}"), &[]),
        Kind::Encounter => visit.url(&format!("/encounters/{id}"), &[]),
        _ => visit.url(&format!("/library/{}/{id}", kind.key()), &[]),
    }
}
