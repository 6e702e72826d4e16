//! Who is out of the fight without being down.

use rollwright_rules::content::{Apart, Effect, Modifier, Moment, Rule};
use rollwright_rules::words::{Condition, Set};
use rollwright_rules::{Chip, Combatant, Table};

use crate::tactics::MOST_ROUNDS;

/// Whether someone is out of the fight only until it is hurt: asleep, entranced or turned.
#[inline]
pub(crate) fn is_lulled(it: &Combatant) -> bool {
    it.chips.iter().any(|chip| chip.effect.ends_on.contains(Moment::Damaged))
        && (!it.can_act() || it.follows(Rule::NoAttacks))
}

/// Whether someone is no target for now: out of everyone's reach, as the banished are, or gone.
#[inline]
pub(crate) fn is_away(table: &Table, it: &Combatant) -> bool {
    it.chips.iter().any(takes_away) || is_gone(table, it)
}

/// Whether someone is out for longer than any fight: turned to stone, sent away, or made a monster.
#[inline]
pub(crate) fn is_gone(table: &Table, it: &Combatant) -> bool {
    !it.chips.is_empty() && gone_by(table, it).is_some()
}

/// The chip by which someone [is gone](is_gone).
pub(crate) fn gone_by<'a>(table: &Table, it: &'a Combatant) -> Option<&'a Chip> {
    let is_forced_form = |chip: &Chip| {
        it.form.as_ref().is_some_and(|form| form.cast == chip.cast)
            && chip.source.and_then(|id| table.combatant(id)).is_some_and(|by| by.side != it.side)
    };
    let is_helpless = !it.can_act();
    it.chips.iter().rfind(|chip| {
        let puts_out =
            takes_away(chip) || (is_helpless && disables(it, &chip.effect)) || is_forced_form(chip);
        puts_out && lasts(chip)
    })
}

/// Whether nothing that happens in a fight is likely to end a chip.
fn lasts(chip: &Chip) -> bool {
    let (effect, in_a_fight) =
        (&chip.effect, Moment::TurnStart | Moment::TurnEnd | Moment::Damaged);
    !(chip.sustained || chip.suspended || effect.held || effect.escape.is_some())
        && (chip.until.is_none() && chip.rounds_left.is_none_or(|left| left > MOST_ROUNDS))
        && (effect.repeat_save.is_empty() && effect.so_long_as.is_empty())
        && effect.ends_on.is_disjoint(in_a_fight)
        && (takes_away(chip) || effect.triggers.iter().all(|it| it.on.is_disjoint(in_a_fight)))
}

/// Whether an effect keeps its holder from acting, by itself or through a condition.
pub(super) fn disables(holder: &Combatant, effect: &Effect) -> bool {
    let by_itself = |effect: &Effect| {
        effect.conditions.contains(&Condition::Incapacitated) || sets(effect, Rule::Incapacitated)
    };
    by_itself(effect) || effect.conditions.iter().any(|it| by_itself(holder.rules_of(*it)))
}

/// Whether a chip may keep its holder from doing all that it could.
pub(super) fn hinders(chip: &Chip) -> bool {
    let barred = [Rule::Incapacitated, Rule::LosesTurn, Rule::LosesAction, Rule::NoAttacks];
    !chip.effect.conditions.is_empty()
        || takes_away(chip)
        || barred.into_iter().any(|rule| sets(&chip.effect, rule))
}

fn sets(effect: &Effect, rule: Rule) -> bool {
    effect
        .modifiers
        .iter()
        .any(|it| matches!(it.what, Modifier::Rule(rules) if rules.contains(rule)))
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
