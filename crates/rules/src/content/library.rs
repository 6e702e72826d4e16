//! Collections of entries.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::{Entry, Kind, Shelves};
use crate::words::{Edition, Id};

/// Entries by kind and id. They are of the default edition, and those of others can lie beside them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Library {
    entries: BTreeMap<(Kind, Id), Entry>,
    /// Each alias with the id that it stands for.
    aliases: BTreeMap<(Kind, Id), Id>,
    /// Each [`broken_id`] with its entry's id.
    broken: BTreeSet<(Kind, Id, Id)>,
    editions: Vec<(Edition, Unread)>,
}

/// A library that is read when it is first asked for.
#[derive(Clone, Copy, Debug)]
struct Unread(&'static LazyLock<Library>);

impl PartialEq for Unread {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Unread {}

impl Library {
    /// An empty library.
    pub const fn new() -> Self {
        Self {
            entries: BTreeMap::new(),
            aliases: BTreeMap::new(),
            broken: BTreeSet::new(),
            editions: Vec::new(),
        }
    }

    /// Lays the entries of another edition beside its own. They are not read until one is needed.
    #[must_use]
    pub fn with_edition(mut self, edition: Edition, entries: &'static LazyLock<Self>) -> Self {
        self.editions.insert(0, (edition, Unread(entries)));
        self
    }

    /// The entries of an edition. Its own stand in for an edition that it does not have.
    pub fn of_edition(&self, edition: Edition) -> &Self {
        self.editions.iter().find(|(of, _)| *of == edition).map_or(self, |(_, unread)| unread.0)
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

    /// The id that an alias stands for.
    pub(super) fn aliased(&self, kind: Kind, alias: &Id) -> Option<&Id> {
        self.aliases.get(&(kind, alias.clone()))
    }

    /// The id of the entry that has this [`broken_id`], if only one has.
    pub(super) fn mended(&self, kind: Kind, id: &Id) -> Option<&Id> {
        let from = self.broken.range((kind, id.clone(), Id::default())..);
        let mut fitting = from.take_while(|(of, broken, _)| *of == kind && broken == id);
        fitting.next().filter(|_| fitting.next().is_none()).map(|(_, _, id)| id)
    }

    pub(super) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (&Id, &Entry)> {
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
