//! Looking a name up: in a campaign's homebrew, then in one edition, then in the other.

use std::sync::Arc;

use super::core::core;
use super::{Content, Effect, Entry, Group, Kind, Library};
use crate::words::{Edition, Id, Unknown, Word};

/// The built-in library with a campaign's homebrew over it. A homebrew entry takes the place of a
/// built-in one of the same name. Under both lie the engine's own entries, such as the standard
/// conditions.
///
/// They list the entries of one [`edition`](Self::edition). A name that it lacks is looked up in
/// the others.
#[derive(Clone, Copy, Debug)]
pub struct Shelves<'a> {
    builtin: &'a Library,
    homebrew: &'a Library,
    campaign: Edition,
    edition: Edition,
    borrows: bool,
}

impl<'a> Shelves<'a> {
    /// Layers `homebrew` over `builtin`, for a campaign of the default edition.
    pub fn new(builtin: &'a Library, homebrew: &'a Library) -> Self {
        let edition = Edition::default();
        Self { builtin, homebrew, campaign: edition, edition, borrows: true }
    }

    /// The same shelves in a campaign of this edition.
    #[must_use]
    pub fn in_campaign(self, edition: Edition) -> Self {
        Self { campaign: edition, edition, ..self }
    }

    /// The same shelves as a combatant of this edition reads them. The standard conditions and
    /// actions stay the campaign's.
    #[must_use]
    pub fn for_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// The same shelves with nothing of another edition.
    #[must_use]
    pub fn without_others(self) -> Self {
        Self { borrows: false, ..self }
    }

    /// The same built-in entries under other homebrew.
    #[must_use]
    pub fn with_homebrew<'h>(self, homebrew: &'h Library) -> Shelves<'h>
    where
        'a: 'h,
    {
        Shelves { homebrew, ..self }
    }

    /// The edition whose entries come first.
    pub fn edition(self) -> Edition {
        self.edition
    }

    /// Their edition as a new sheet names it. A campaign of the default edition needs no word for its own.
    pub fn stated_edition(self) -> Option<Edition> {
        self.edition.as_stored().or(self.campaign.as_stored()).map(|_| self.edition)
    }

    /// The edition of the campaign.
    pub fn campaign(self) -> Edition {
        self.campaign
    }

    /// The entry with this id or alias.
    pub fn entry(self, kind: Kind, id: &Id) -> Option<&'a Entry> {
        self.located(kind, id).map(|(entry, _)| entry)
    }

    /// The edition in which a name is found. Homebrew counts as the shelves' own.
    pub fn edition_of(self, kind: Kind, id: &Id) -> Option<Edition> {
        self.located(kind, id).map(|(_, edition)| edition)
    }

    fn located(self, kind: Kind, id: &Id) -> Option<(&'a Entry, Edition)> {
        let others = self.edition.others().filter(|_| self.borrows && !id.is_empty());
        let mut editions = [self.edition].into_iter().chain(others);
        editions.find_map(|edition| Some((self.for_edition(edition).own_entry(kind, id)?, edition)))
    }

    fn own_entry(self, kind: Kind, id: &Id) -> Option<&'a Entry> {
        let exactly = |id| self.homebrew.entry(kind, id).or_else(|| self.built_in(kind, id));
        exactly(id).or_else(|| {
            let own = self.homebrew.aliased(kind, id).or_else(|| self.listed().aliased(kind, id));
            exactly(own.or_else(|| self.homebrew.mended(kind, id))?)
        })
    }

    fn listed(self) -> &'a Library {
        self.builtin.of_edition(self.edition)
    }

    /// The built-in entry of their edition with exactly this id, even if homebrew takes its place.
    pub fn built_in(self, kind: Kind, id: &Id) -> Option<&'a Entry> {
        self.listed().entry(kind, id).or_else(|| core().entry(kind, id))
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
        let names = self.entries(kind).map(|entry| entry.name().as_str());
        Unknown::among(kind.key(), id.as_str(), names).if_close()
    }

    /// Every entry of a kind: the homebrew, then the built-in ones that it does not replace.
    pub fn entries(self, kind: Kind) -> impl Iterator<Item = &'a Entry> {
        let listed = self.listed();
        let core = core().of_kind(kind).filter(move |(id, _)| listed.entry(kind, id).is_none());
        let builtin = core.chain(listed.of_kind(kind));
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
        let features = self.for_edition(self.campaign).all::<Effect>();
        features.filter(|feature| feature.group == Group::Standard)
    }
}
