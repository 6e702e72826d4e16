//! The ways in which someone can cast one spell: free, or with a slot.

use rollwright_rules::content::Cost;
use rollwright_rules::words::Id;
use rollwright_rules::{Combatant, KnownSpell, SpellCost};

/// What a caster has under one id.
pub(in crate::pages) struct Ways<'a> {
    /// One that takes no slot, and can be paid for now.
    pub(in crate::pages) free: Option<&'a KnownSpell>,
    /// One that takes a slot, and is prepared.
    pub(in crate::pages) with_slot: Option<&'a KnownSpell>,
    first: Option<&'a KnownSpell>,
}

impl<'a> Ways<'a> {
    pub(in crate::pages) fn of(it: &'a Combatant, id: &Id) -> Self {
        let all = || it.profile().spells.iter().filter(|known| known.id == *id);
        let is_free = |known: &&KnownSpell| match &known.cost {
            SpellCost::Slot => false,
            SpellCost::Pool(pool, amount) => it.uses(pool).left >= *amount,
            _ => true,
        };
        Self {
            free: all().find(is_free),
            with_slot: all().find(|known| known.cost == SpellCost::Slot && known.prepared),
            first: all().next(),
        }
    }

    /// The one that a cast takes: the free one, unless a slot's level is given.
    pub(in crate::pages) fn taken(&self, has_level: bool) -> Option<&'a KnownSpell> {
        self.with_slot.filter(|_| has_level).or(self.free).or(self.with_slot).or(self.first)
    }

    /// How the free one is offered beside the slots.
    pub(in crate::pages) fn free_label(&self, it: &Combatant) -> Option<String> {
        Some(match &self.free?.cost {
            SpellCost::Pool(pool, _) => format!("No slot ({} left)", it.uses(pool).left),
            _ => "No slot".to_owned(),
        })
    }
}

/// Whether a stat block casts it under a name of its own.
pub(in crate::pages) fn is_named(known: &KnownSpell) -> bool {
    known.name != known.spell.name
}

/// Whether it is cast as a legendary action.
pub(in crate::pages) fn is_legendary(known: &KnownSpell) -> bool {
    matches!(known.spell.time, Cost::Legendary(_))
}
