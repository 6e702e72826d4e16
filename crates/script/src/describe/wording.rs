//! What the words around a part of an entry depend on.

use rollwright_rules::content::{Adjustment, Kind, Shelves};
use rollwright_rules::words::{Ability, Id};

use super::phrase::title;

/// The context in which a part is described.
#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub shelves: Shelves<'a>,
    /// The level of the spell that the part belongs to.
    pub spell_level: Option<u8>,
    /// The ability behind `mod`.
    pub ability: Option<Ability>,
    /// How a plain number of a formula is written.
    pub number: fn(u32) -> String,
    /// What whoever acts, or holds the effect, is called.
    pub actor: &'static str,
    /// What the current target of steps is called.
    pub target: &'static str,
    /// What the other party of a trigger is called.
    pub other: &'static str,
    /// Whether a step names its target. In `Hit: 1d6 fire` it goes without saying.
    pub names_target: bool,
    /// Whether the part stands inside a sentence, and so cannot have sentences of its own.
    pub nested: bool,
    /// Whether a condition of the library is spelled out. Inside one, no other is, since they
    /// can apply each other.
    pub expands: bool,
    /// What joins the printed numbers of whoever acts.
    pub adjusted: Adjustment,
    /// Whether the part is in a chip on someone other than the one that `adjusted` is of.
    pub in_chip: bool,
}

impl<'a> Wording<'a> {
    pub fn new(shelves: Shelves<'a>) -> Self {
        Self {
            shelves,
            spell_level: None,
            ability: None,
            number: |number| number.to_string(),
            actor: "it",
            target: "the target",
            other: "the other creature",
            names_target: false,
            nested: false,
            expands: true,
            adjusted: Adjustment::default(),
            in_chip: false,
        }
    }

    /// The wording of steps that are turned on someone else.
    pub fn aimed_at(self, target: &'static str) -> Self {
        Self { target, names_target: true, ..self }
    }

    /// The wording of the outcomes of a roll, whose target is already known.
    pub fn inside(self) -> Self {
        Self { names_target: false, nested: true, ..self }
    }

    /// The name of the entry with this id, or else the id as a title.
    pub fn name(self, kind: Kind, id: &Id) -> String {
        let entry = self.shelves.entry(kind, id).filter(|entry| entry.id() == *id);
        entry.map_or_else(|| title(id), |entry| entry.name().to_string())
    }

    /// The name of each of these entries.
    pub fn names(self, kind: Kind, ids: &[Id]) -> Vec<String> {
        ids.iter().map(|id| self.name(kind, id)).collect()
    }

    /// The name of each of these chips, actions or spells.
    pub fn titles(self, ids: &[Id]) -> Vec<String> {
        // Most are no entry at all, which is not worth reading another edition to learn.
        let own = Self { shelves: self.shelves.without_others(), ..self };
        let kind_of = |id| {
            let mut kinds = [Kind::Spell, Kind::Condition].into_iter();
            kinds.find(|kind| own.shelves.entry(*kind, id).is_some()).unwrap_or(Kind::Feature)
        };
        ids.iter().map(|id| own.name(kind_of(id), id)).collect()
    }
}
