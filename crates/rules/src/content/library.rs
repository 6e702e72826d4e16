//! Collections of entries, and a campaign's homebrew layered over the built-in ones.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::core::core;
use super::{Content, Effect, Entry, Group, Kind};
use crate::words::{Id, Unknown, Word};

/// Entries by kind and id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Library {
    entries: BTreeMap<(Kind, Id), Entry>,
    /// Each alias with the id that it stands for.
    aliases: BTreeMap<(Kind, Id), Id>,
    /// Each [`broken_id`] with its entry's id.
    broken: BTreeSet<(Kind, Id, Id)>,
}

impl Library {
    /// An empty library.
    pub const fn new() -> Self {
        Self { entries: BTreeMap::new(), aliases: BTreeMap::new(), broken: BTreeSet::new() }
    }

    /// Adds an entry, and returns the one of the same kind and name that it replaces.
    /// [`Shelves::problems`] says whether an entry is sound.
    pub fn insert(&mut self, entry: Entry) -> Option<Entry> {
        let (kind, id) = (entry.kind(), entry.id());
        let replaced = self.remove(kind, &id);
        for alias in entry.aliases() {
            self.aliases.insert((kind, Id::new(alias)), id.clone());
        }
        self.broken.extend(broken_id(&entry).map(|broken| (kind, broken, id.clone())));
        self.entries.insert((kind, id), entry);
        replaced
    }

    /// Takes out the entry with this id.
    pub fn remove(&mut self, kind: Kind, id: &Id) -> Option<Entry> {
        let entry = self.entries.remove(&(kind, id.clone()))?;
        for alias in entry.aliases() {
            let key = (kind, Id::new(alias));
            if self.aliases.get(&key) == Some(id) {
                self.aliases.remove(&key);
            }
        }
        if let Some(broken) = broken_id(&entry) {
            self.broken.remove(&(kind, broken, id.clone()));
        }
        Some(entry)
    }

    /// The entry with exactly this id.
    pub fn entry(&self, kind: Kind, id: &Id) -> Option<&Entry> {
        self.entries.get(&(kind, id.clone()))
    }

    /// Every entry, by kind and then by id.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// This library with no homebrew over it.
    pub fn shelves(&self) -> Shelves<'_> {
        static NONE: Library = Library::new();
        Shelves::new(self, &NONE)
    }

    pub(crate) fn keyed(&self) -> &BTreeMap<(Kind, Id), Entry> {
        &self.entries
    }

    /// The id of the entry that has this [`broken_id`], if only one has.
    fn mended(&self, kind: Kind, id: &Id) -> Option<&Id> {
        let from = self.broken.range((kind, id.clone(), Id::default())..);
        let mut fitting = from.take_while(|(of, broken, _)| *of == kind && broken == id);
        fitting.next().filter(|_| fitting.next().is_none()).map(|(_, _, id)| id)
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (&Id, &Entry)> {
        let from = self.entries.range((kind, Id::default())..);
        from.take_while(move |((of, _), _)| *of == kind).map(|((_, id), entry)| (id, entry))
    }
}

/// An entry's [former](Id::former) id, where that broke a word at a mark. Programs may still
/// hold such ids. Unlike `longsword-1` for Longsword -1, they cannot be meant for anything else.
fn broken_id(entry: &Entry) -> Option<Id> {
    let words = |id: &Id| id.as_str().split('-').count();
    Id::former(entry.name()).filter(|former| words(former) > words(&entry.id()))
}

impl FromIterator<Entry> for Library {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut library = Self::new();
        for entry in entries {
            library.insert(entry);
        }
        library
    }
}

/// The built-in library with a campaign's homebrew over it. A homebrew entry takes the place of a
/// built-in one of the same name. Under both lie the engine's own entries, such as the standard
/// conditions.
#[derive(Clone, Copy, Debug)]
pub struct Shelves<'a> {
    builtin: &'a Library,
    homebrew: &'a Library,
}

impl<'a> Shelves<'a> {
    /// Layers `homebrew` over `builtin`.
    pub fn new(builtin: &'a Library, homebrew: &'a Library) -> Self {
        Self { builtin, homebrew }
    }

    /// The entry with this id or alias.
    pub fn entry(self, kind: Kind, id: &Id) -> Option<&'a Entry> {
        let exactly = |id| self.homebrew.entry(kind, id).or_else(|| self.built_in(kind, id));
        exactly(id).or_else(|| {
            let alias = (kind, id.clone());
            let own =
                self.homebrew.aliases.get(&alias).or_else(|| self.builtin.aliases.get(&alias));
            exactly(own.or_else(|| self.homebrew.mended(kind, id))?)
        })
    }

    /// The built-in entry with exactly this id, even if homebrew takes its place.
    pub fn built_in(self, kind: Kind, id: &Id) -> Option<&'a Entry> {
        self.builtin.entry(kind, id).or_else(|| core().entry(kind, id))
    }

    /// The content with this id or alias.
    pub fn get<T: Content>(self, id: &Id) -> Option<&'a Arc<T>> {
        self.entry(T::KIND, id).and_then(T::of)
    }

    /// The content with this id or alias, or an error that names the nearest ones.
    pub fn find<T: Content>(self, id: &Id) -> Result<&'a Arc<T>, Unknown> {
        self.get(id).ok_or_else(|| self.unknown(T::KIND, id))
    }

    /// The error for an id that no entry of the kind has.
    pub fn unknown(self, kind: Kind, id: &Id) -> Unknown {
        Unknown::among(
            kind.key(),
            id.as_str(),
            self.entries(kind).map(|entry| entry.name().as_str()),
        )
        .if_close()
    }

    /// Every entry of a kind: the homebrew, then the built-in ones that it does not replace.
    pub fn entries(self, kind: Kind) -> impl Iterator<Item = &'a Entry> {
        let core =
            core().of_kind(kind).filter(move |(id, _)| self.builtin.entry(kind, id).is_none());
        let builtin = core.chain(self.builtin.of_kind(kind));
        let builtin = builtin.filter(move |(id, _)| !self.is_homebrew(kind, id));
        self.homebrew.of_kind(kind).chain(builtin).map(|(_, entry)| entry)
    }

    /// All the content of one type, in the order of [`entries`](Self::entries).
    pub fn all<T: Content + 'a>(self) -> impl Iterator<Item = &'a Arc<T>> {
        self.entries(T::KIND).filter_map(T::of)
    }

    /// Whether the campaign has an entry of its own with exactly this id.
    pub fn is_homebrew(self, kind: Kind, id: &Id) -> bool {
        self.homebrew.entry(kind, id).is_some()
    }

    /// The features that every combatant has, such as Dodge.
    pub fn standard_actions(self) -> impl Iterator<Item = &'a Arc<Effect>> {
        self.all::<Effect>().filter(|feature| feature.group == Group::Standard)
    }
}
