//! Putting what a pattern has made on a sheet.

use std::sync::Arc;

use rollwright_rules::content::Entry;
use rollwright_rules::words::Id;
use rollwright_rules::{Combatant, Command, Edit};

use crate::app::Denial;

/// The command that gives an entry to a character. There is none if the sheet has it already, or
/// has the `old` one, which saving renames.
pub(super) fn command(
    it: &Combatant,
    entry: &Entry,
    old: Option<&Entry>,
) -> Result<Option<Command>, Denial> {
    let before = it.character().ok_or(Denial::NotFound)?;
    let (mut sheet, id, old) = (before.clone(), entry.id(), old.map(Entry::id));
    let is_it = |held: &Id| *held == id || Some(held) == old.as_ref();
    if let Entry::Subclass(subclass) = entry {
        let taken = sheet.classes.iter_mut().find(|taken| taken.class == subclass.class);
        let lacking = || {
            format!(
                "{} has no levels as a {}, and so cannot take this subclass",
                it.name, subclass.class
            )
        };
        let taken = taken.ok_or_else(|| Denial::Mistake(lacking()))?;
        taken.subclass = taken.subclass.take().filter(is_it).or(Some(id.clone()));
    } else {
        let list =
            if let Entry::Spell(_) = entry { &mut sheet.spells } else { &mut sheet.features };
        list.extend((!list.iter().any(is_it)).then(|| id.clone()));
    }
    Ok((sheet != *before)
        .then(|| Command::Set { who: it.id, edits: vec![Edit::Sheet(Arc::new(sheet))] }))
}

/// What a character would give up for an entry.
pub(super) fn replaced(it: &Combatant, entry: &Entry) -> Option<String> {
    let Entry::Subclass(subclass) = entry else { return None };
    let taken = it.character()?.classes.iter().find(|taken| taken.class == subclass.class)?;
    let held = taken.subclass.as_ref().filter(|held| **held != entry.id())?;
    Some(format!("It takes the place of {}'s subclass, {}.", it.name, held.title()))
}
