//! The names of other entries that an entry holds: checking them, and changing one.

use std::sync::Arc;

use super::{Effect, Entry, Item, Kind, Node, Problem, Shelves};
use crate::shape::{Key, Shaped};
use crate::words::{Id, Name};

impl Shelves<'_> {
    /// What would have an entry do less than it says: [idle guards](Entry::idle_guards), and names
    /// that stand for nothing. As with those guards, one that is stored or imported still plays.
    pub fn idle_parts(self, entry: &Entry) -> Vec<Problem> {
        let (mut found, named) = (entry.idle_guards(), self.problems(entry));
        entry.clone().each_id(&Key::WHEN, &mut |key, id| {
            if let [kind] = *key.names
                && self.entry(kind, id).is_none()
            {
                let message = self.unknown(kind, id).to_string();
                let is_new = !named.iter().chain(&found).any(|it| it.message == message);
                found.extend(is_new.then(|| Problem::new(key.name, message)));
            }
        });
        let base = base_of(entry).and_then(|base| self.misnamed_base(base));
        found.extend(base.map(|message| Problem::new("weapon.base", message)));
        found
    }

    /// Training names plain weapons by their own names, so no other name gives proficiency.
    fn misnamed_base(self, base: &Id) -> Option<String> {
        let item = self.get::<Item>(base)?;
        let Some(weapon) = &item.weapon else { return Some(format!("{} is no weapon", item.name)) };
        let plain = weapon.base.clone().unwrap_or_else(|| Id::new(&item.name));
        (plain != *base).then(|| format!("must be the plain weapon, {}", plain.title()))
    }

    /// A condition in place of a built-in one loses each summary that still tells the old rules.
    /// Its workings are then shown.
    pub fn without_stale_summary(self, entry: &Entry) -> Entry {
        let mut entry = entry.clone();
        if let (Some(Entry::Condition(old)), Entry::Condition(new)) =
            (self.built_in(entry.kind(), &entry.id()), &mut entry)
        {
            drop_stale_summary(old, Arc::make_mut(new));
        }
        entry
    }
}

fn drop_stale_summary(old: &Effect, new: &mut Effect) {
    let unnamed = |it: &Effect| Effect { name: Name::default(), aliases: Vec::new(), ..it.clone() };
    if new.summary == old.summary && unnamed(new) != unnamed(old) {
        new.summary.clear();
    }
    for new in &mut new.levels {
        if let Some(old) = old.levels.iter().find(|old| old.summary == new.summary) {
            drop_stale_summary(old, Arc::make_mut(new));
        }
    }
}

fn base_of(entry: &Entry) -> Option<&Id> {
    let Entry::Item(item) = entry else { return None };
    item.weapon.as_ref()?.base.as_ref()
}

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
            self.name(entry.names_mut().0);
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

    /// Its other names, if it is of a kind that has them.
    pub fn aliases_mut(&mut self) -> Option<&mut Vec<Name>> {
        self.names_mut().1
    }

    fn names_mut(&mut self) -> (&mut Name, Option<&mut Vec<Name>>) {
        macro_rules! names {
            ($it:ident) => {{
                let it = Arc::make_mut($it);
                (&mut it.name, Some(&mut it.aliases))
            }};
        }
        match self {
            Self::Creature(it) => names!(it),
            Self::Spell(it) => names!(it),
            Self::Item(it) => names!(it),
            Self::Class(it) => names!(it),
            Self::Subclass(it) => names!(it),
            Self::Race(it) => names!(it),
            Self::Feature(it) | Self::Condition(it) => names!(it),
            Self::Background(it) => names!(it),
            Self::Encounter(it) => (&mut Arc::make_mut(it).name, None),
            Self::Day(it) => (&mut Arc::make_mut(it).name, None),
        }
    }
}
