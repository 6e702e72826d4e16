//! All that can be said of one target before the roll.

use rollwright_rules::content::Library;
use rollwright_rules::words::Name;
use rollwright_rules::{
    Combatant, Command, LeftOut, Prospect, Refusal, Series, Spared, Table, Trial,
};

use super::chances::outcomes;
use super::{Odds, for_each_target, series};

/// The odds for one target, with its other outcomes and what the figures leave out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// The chances of its rolls, its damage and its healing.
    pub odds: Odds,
    /// Why nothing would happen to it.
    pub spared: Option<Spared>,
    /// The chance of each chip or other effect that can reach it, as if it stayed up.
    pub effects: Vec<(Name, f64)>,
    /// The steps, reactions and features that the figures do not count.
    pub left_out: Vec<LeftOut>,
}

/// The outlook of an `attack`, `cast`, `use`, `drink`, `save` or `check`, for each of its targets.
///
/// In a whole Multiattack or a mob's attack, a target counts only the attacks until it drops.
pub fn outlooks(
    library: &Library,
    table: &Table,
    command: &Command,
) -> Result<Vec<Outlook>, Refusal> {
    match Series::of(library, table, command)? {
        Some(attacks) => series::outlooks(library, table, attacks),
        None => for_each_target(library, table, command, Outlook::of),
    }
}

impl Outlook {
    /// The outlook of one prospect, or `None` if its dice pass [`MOST_PIPS`](super::MOST_PIPS).
    pub fn of(prospect: &Prospect, target: &Combatant) -> Option<Self> {
        Some(Self {
            odds: Odds::of(prospect, target)?,
            spared: prospect.spared.clone(),
            effects: effects(&prospect.effects, &prospect.trials),
            left_out: prospect.left_out.clone(),
        })
    }
}

/// The chance that each effect comes at least once, of some that are certain and some trials.
fn effects(certain: &[Name], trials: &[Trial]) -> Vec<(Name, f64)> {
    let mut all: Vec<_> = certain.iter().map(|name| (name.clone(), 1.0)).collect();
    for trial in trials {
        let mut of_trial = Vec::new();
        for (blow, weight) in outcomes(trial) {
            for (name, chance) in effects(&blow.effects, &blow.then) {
                *chance_of(&mut of_trial, name) += chance * weight;
            }
        }
        for (name, chance) in of_trial {
            let so_far = chance_of(&mut all, name);
            *so_far += (1.0 - *so_far) * chance;
        }
    }
    all
}

pub(super) fn chance_of(all: &mut Vec<(Name, f64)>, name: Name) -> &mut f64 {
    let index = all.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
        all.push((name, 0.0));
        all.len() - 1
    });
    &mut all[index].1
}
