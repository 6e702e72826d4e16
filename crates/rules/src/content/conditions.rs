//! Finding the entries behind the standard conditions, and reading exhaustion's as a ladder.

use std::sync::{Arc, LazyLock};

use super::core::core;
use super::{Effect, Entry, Group, Kind, Shelves};
use crate::limits;
use crate::words::{Condition, Id, Word};

impl Condition {
    /// The rules of the condition where no library replaces them. Its `conditions` are those that
    /// it brings with it. [`Shelves::rules_of`] gives those that a campaign plays by.
    pub fn effect(self) -> &'static Effect {
        core().shelves().rules_of(self)
    }

    /// The standard condition with exactly this id.
    pub fn with_id(id: &Id) -> Option<Self> {
        Self::ALL.iter().copied().find(|condition| condition.key() == id.as_str())
    }

    /// The effect of a chip that imposes this condition alone.
    pub(crate) fn chip(self) -> &'static Arc<Effect> {
        static CHIPS: LazyLock<Vec<Arc<Effect>>> = LazyLock::new(|| {
            Condition::ALL.iter().map(|condition| Arc::new(Effect::imposing(*condition))).collect()
        });
        &CHIPS[self as usize]
    }
}

impl<'a> Shelves<'a> {
    /// The rules of a standard condition: the homebrew's, the library's, or else the engine's own.
    pub fn rules_of(self, condition: Condition) -> &'a Arc<Effect> {
        static IDS: LazyLock<Vec<Id>> =
            LazyLock::new(|| Condition::ALL.iter().map(|it| Id::new(it.key())).collect());
        match self.for_edition(self.campaign()).entry(Kind::Condition, &IDS[condition as usize]) {
            Some(Entry::Condition(effect)) => effect,
            _ => unreachable!("the core has an entry for each standard condition"),
        }
    }

    /// The effect of a chip that is applied by name. That of a standard condition only imposes it,
    /// and so follows any change to its [rules](Self::rules_of). One of the group `standard` is the
    /// campaign's, whoever applies it.
    pub fn condition(self, id: &Id) -> Option<&'a Arc<Effect>> {
        if let Some(standard) = Condition::with_id(id) {
            return Some(standard.chip());
        }
        let is_standard =
            |it: &&Entry| matches!(it, Entry::Condition(it) if it.group == Group::Standard);
        let common = self.for_edition(self.campaign()).without_others().entry(Kind::Condition, id);
        let entry = common.filter(is_standard).or_else(|| self.entry(Kind::Condition, id))?;
        let Entry::Condition(effect) = entry else { return None };
        Some(entry.standard_condition().map_or(effect, |standard| standard.chip()))
    }
}

impl Entry {
    /// The standard condition whose rules it gives.
    pub fn standard_condition(&self) -> Option<Condition> {
        (self.kind() == Kind::Condition).then(|| Condition::with_id(&self.id())).flatten()
    }
}

impl Effect {
    /// The highest level of a ladder: the fatal one, or else the last that it lists.
    pub fn top_level(&self) -> u8 {
        let listed = u8::try_from(self.levels.len()).unwrap_or(u8::MAX);
        self.fatal_level.unwrap_or(listed).clamp(1, limits::EXHAUSTION)
    }

    /// Whether this level of a ladder kills.
    pub(crate) fn is_fatal_at(&self, level: u8) -> bool {
        self.fatal_level.is_some() && level >= self.top_level()
    }

    /// What a level of a ladder costs, in the words of its summaries.
    pub(crate) fn costs_at(&self, level: u8) -> String {
        let own = (level > 0 && !self.modifiers.is_empty()).then_some(&self.summary);
        let reached = self.levels.iter().take(level.into()).map(|it| &it.summary);
        let costs = own.into_iter().chain(reached).map(|it| it.trim_end_matches('.'));
        let costs = costs.chain(self.is_fatal_at(level).then_some("death"));
        costs.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ")
    }
}
