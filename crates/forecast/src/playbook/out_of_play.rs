//! Who is out of the fight without being down.

use rollwright_rules::content::{Apart, Modifier, Moment, Rule};
use rollwright_rules::words::Set;
use rollwright_rules::{Chip, Combatant};

use crate::tactics::MOST_ROUNDS;

/// Whether someone is out of the fight only until it is hurt: asleep, entranced or turned.
#[inline]
pub(crate) fn is_lulled(it: &Combatant) -> bool {
    it.chips.iter().any(|chip| chip.effect.ends_on.contains(Moment::Damaged))
        && (!it.can_act() || it.follows(Rule::NoAttacks))
}

/// Whether a chip has taken someone out of everyone's reach, as Banishment does.
pub(crate) fn is_away(it: &Combatant) -> bool {
    it.chips.iter().any(takes_away)
}

/// Whether someone is away for longer than any fight, and no caster can bring it back sooner.
pub(crate) fn is_gone(it: &Combatant) -> bool {
    let lasts = |chip: &Chip| chip.rounds_left.is_none_or(|left| left > MOST_ROUNDS);
    it.chips.iter().any(|chip| !chip.sustained && lasts(chip) && takes_away(chip))
}

fn takes_away(chip: &Chip) -> bool {
    chip.until.is_none()
        && chip.effect.modifiers.iter().any(|it| {
            it.when.is_empty()
                && match it.what {
                    Modifier::Apart(place) => place != Apart::Inside,
                    Modifier::Immune(types) => types == Set::all(),
                    _ => false,
                }
        })
}
