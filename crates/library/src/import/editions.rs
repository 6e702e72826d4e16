//! What comes in by other rules than the campaign's: how it is marked, and how the report says so.

use std::collections::BTreeMap;
use std::sync::Arc;

use rollwright_rules::content::{Content, Creature, Entry};
use rollwright_rules::words::{Edition, Word};
use rollwright_rules::{Combatant, Sheet};

use super::error::Remark;

/// Gives an edition to a creature, or to the bands of an encounter, where none is named.
pub(super) fn mark_entry(entry: &mut Entry, edition: Edition) {
    match entry {
        Entry::Creature(it) => drop(Arc::make_mut(it).edition.get_or_insert(edition)),
        Entry::Encounter(it) => {
            for band in &mut Arc::make_mut(it).creatures {
                band.edition.get_or_insert(edition);
            }
        }
        _ => {}
    }
}

/// At the table, a sheet that names no edition is of the default one.
pub(super) fn mark_sheet(sheet: &mut Sheet, edition: Edition) {
    match sheet {
        Sheet::Character(it) => Arc::make_mut(it).edition = edition.as_stored(),
        Sheet::Creature(it) => Arc::make_mut(it).edition = edition.as_stored(),
    }
}

/// Names each combatant, and counts the creatures, whose edition is not to be expected.
pub(super) fn remarks(
    entries: &[Entry],
    combatants: &[Combatant],
    is_expected: impl Fn(Edition) -> bool,
) -> Vec<Remark> {
    let seated = combatants.iter().filter(|it| !is_expected(it.edition())).map(|it| {
        let what = if it.character().is_some() { "character" } else { "creature" };
        Remark { subject: it.name.to_string(), message: format!("a {} {what}", it.edition().key()) }
    });
    let mut shelved = BTreeMap::<_, Vec<_>>::new();
    for creature in entries.iter().filter_map(Creature::of) {
        if let Some(edition) = creature.edition.filter(|it| !is_expected(*it)) {
            shelved.entry(edition.key()).or_default().push(&creature.name);
        }
    }
    let shelved = shelved.into_iter().map(|(edition, names)| match names[..] {
        [name] => Remark { subject: name.to_string(), message: format!("a {edition} creature") },
        _ => Remark {
            subject: format!("{} entries", names.len()),
            message: format!("{edition} creatures"),
        },
    });
    seated.chain(shelved).collect()
}
