//! Changing an entry's name, in every entry that mentions it.

use std::sync::Arc;

use super::{Entry, Kind, Node};
use crate::shape::{Key, Shaped};
use crate::words::{Id, Name};

/// An entry's change of name.
pub(crate) struct Renaming {
    pub(crate) kind: Kind,
    pub(crate) from: Id,
    pub(crate) to: Name,
    /// Whether a pool or an action of the entry has the old name as its own, and so keeps it.
    pub(crate) keeps_part: bool,
}

impl Renaming {
    pub(crate) fn of(entry: &Entry, to: &Name) -> Self {
        let from = entry.id();
        Self { kind: entry.kind(), keeps_part: entry.has_part(&from), from, to: to.clone() }
    }

    pub(crate) fn id(&self, id: &mut Id) {
        if *id == self.from {
            *id = Id::new(&self.to);
        }
    }

    pub(crate) fn name(&self, name: &mut Name) {
        if self.from.is_of(name) {
            name.clone_from(&self.to);
        }
    }

    /// The entry with every mention changed, and its own name if it is the one.
    pub(crate) fn entry(&self, entry: &Entry) -> Entry {
        let (is_ambiguous, mut entry) =
            (self.keeps_part || entry.has_part(&self.from), entry.clone());
        entry.each_id(&Key::WHEN, &mut |key, id| {
            if key.names.contains(&self.kind) && (key.names.len() == 1 || !is_ambiguous) {
                self.id(id);
            }
        });
        if entry.kind() == self.kind {
            self.name(entry.heading_mut().0);
        }
        if let (Entry::Creature(block), Kind::Spell, false) = (&mut entry, self.kind, is_ambiguous)
        {
            let routines = Arc::make_mut(block).multiattack.iter_mut();
            routines.flat_map(|routine| routine.options_mut()).for_each(|id| self.id(id));
        }
        entry
    }
}

impl Entry {
    /// Whether an action, a pool, a trait or a chip inside it has this name.
    pub(crate) fn has_part(&self, id: &Id) -> bool {
        let own = match self {
            Self::Feature(it) | Self::Condition(it) => Some(&**it),
            _ => None,
        };
        let mut found = false;
        self.walk(&mut |node| {
            found |= match node {
                Node::Effect(it) => {
                    let is_inner = own.is_none_or(|own| !std::ptr::eq(own, it));
                    (is_inner && id.is_of(&it.name)) || it.pools.iter().any(|it| id.is_of(&it.name))
                }
                Node::Action(it) => id.is_of(&it.name),
                _ => false,
            }
        });
        found
    }
}
