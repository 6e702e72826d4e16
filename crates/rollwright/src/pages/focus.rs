//! Addresses of the fight page with a combatant's panel or a picker open.

use rollwright_rules::Combatant;
use rollwright_rules::words::Id;

use super::Visit;
use super::control::Verb;

/// Where an attack, a spell, a feature or a consumable is aimed.
pub(super) fn aim_url(visit: &Visit, who: &Combatant, verb: Verb, what: &Id) -> String {
    let (who, turn) = (who.id.0.to_string(), turn(visit));
    let verb = verb.label().to_lowercase();
    visit.url("/", &[("who", &who), ("turn", &turn), ("do", &verb), ("with", what.as_str())])
}

/// Where the command that was played at a step of the history is amended.
pub(super) fn amend_url(visit: &Visit, step: i64) -> String {
    visit.url("/", &[("turn", &turn(visit)), ("amend", &step.to_string())])
}

/// Where a trap or an unknown spell is made up, starting from the fields that are given.
pub(super) fn improvise_url(visit: &Visit, fields: &[(&str, &str)]) -> String {
    visit.url("/", &[&[("turn", &*turn(visit)), ("call", "improvise")], fields].concat())
}

/// Where a combatant's panel is shown.
pub(super) fn show_url(visit: &Visit, who: &Combatant) -> String {
    visit.url("/", &[("who", &who.id.0.to_string()), ("turn", &turn(visit))])
}

/// Names the present turn. A query from an earlier one no longer counts, so that the next turn
/// brings the panel back to whoever acts.
pub(super) fn turn(visit: &Visit) -> String {
    visit.view.turn_stamp.clone()
}
