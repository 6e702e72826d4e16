//! Whom a combatant can see and reach, as far as states say. Distance is the GM's.

use super::{Concern, Situation};
use crate::combatant::{Combatant, CombatantId};
use crate::content::{Apart, Modifier, Rule};
use crate::words::{Condition, Name};

/// A place apart from the fight, with whom it belongs to.
type Place = (Apart, Option<CombatantId>);

impl Combatant {
    /// Whether neither its blindness nor the other's invisibility or hiding keeps it from seeing.
    /// Blindsight counts at any distance, and nobody hides from an ally.
    pub fn sees(&self, other: &Self) -> bool {
        let is_invisible = other.conditions().contains(Condition::Invisible)
            && !other.follows(Rule::Revealed)
            && !self.follows(Rule::SeesInvisible);
        let is_blind = self.conditions().contains(Condition::Blinded);
        let is_hidden = other.follows(Rule::Unseen) && other.side != self.side;
        !self.conditions().contains(Condition::Unconscious)
            && (!(is_blind || is_invisible || is_hidden) || self.has_blindsight())
    }

    #[cold]
    fn has_blindsight(&self) -> bool {
        self.stat_block().is_some_and(|block| block.senses.to_lowercase().contains("blindsight"))
    }

    /// Whether it is swallowed, banished or otherwise out of the others' reach.
    #[inline]
    pub fn is_apart(&self) -> bool {
        self.derived.status.concerns.contains(Concern::Apart) && self.place().is_some()
    }

    /// The effect that keeps its attacks and spells from another, and which of the two has it.
    #[inline]
    pub(crate) fn barrier_to<'a>(&'a self, other: &'a Self) -> Option<(&'a Self, &'a Name)> {
        let concerns = self.derived.status.concerns | other.derived.status.concerns;
        if concerns.contains(Concern::Apart) { self.find_barrier(other) } else { None }
    }

    #[cold]
    fn find_barrier<'a>(&'a self, other: &'a Self) -> Option<(&'a Self, &'a Name)> {
        match (self.place(), other.place()) {
            (Some((own, _)), Some((theirs, _))) if own == theirs => None,
            (Some(((Apart::Inside, host), _)), _) if host == Some(other.id) => None,
            (_, Some((_, why))) => Some((other, why)),
            (own, None) => own.map(|(_, why)| (self, why)),
        }
    }

    fn place(&self) -> Option<(Place, &Name)> {
        let mut place = None;
        self.fold(Concern::Apart, &Situation::default(), None, |held, modifier| {
            if let Modifier::Apart(apart) = modifier {
                let owner = match apart {
                    Apart::Inside => held.chip.and_then(|chip| chip.source),
                    Apart::Alone => Some(self.id),
                    Apart::Ethereal => None,
                };
                place = Some(((*apart, owner), held.name));
            }
        });
        // One that was swallowed by nobody in particular can be reached, and can fight back.
        place.filter(|(place, _)| *place != (Apart::Inside, None))
    }
}
