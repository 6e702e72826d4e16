//! Exact odds, computed from the same tests and damage that the roll would use.

mod chances;
mod damage;
mod distribution;
mod outlook;
mod series;

use chances::chances;
pub(crate) use chances::takes_hold;
use distribution::Distribution;
pub use outlook::{Outlook, outlooks};
use rollwright_rules::content::Library;
use rollwright_rules::{
    Blow, Combatant, CombatantId, Command, DamageRoll, Prospect, Purpose, Refusal, Series, Table,
    Trial, preview,
};
use serde::Serialize;
pub use series::MOST_WAYS;

/// The most that the dice behind one target's odds can add up to. Meteor Swarm's make 240.
pub const MOST_PIPS: usize = 5_000;
const TOO_MANY_PIPS: Refusal =
    Refusal::Limit { what: "pips on the dice of exact odds", most: MOST_PIPS };

/// The chances for one target. An [`Outlook`] adds its chips, and names what these leave out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The target, or whoever rolls the save or check.
    pub target: CombatantId,
    /// That the first attack roll hits, critically or not.
    pub hit: Option<f64>,
    /// That it hits critically.
    pub critical: Option<f64>,
    /// That the target's save or check succeeds. There is none without a DC.
    pub success: Option<f64>,
    /// The mean damage after defenses, with misses counted as none.
    pub damage: f64,
    /// That the target goes from standing to 0 hit points.
    pub drop: f64,
    /// The mean healing, before the maximum limits it.
    pub healing: f64,
}

/// The odds of an `attack`, `cast`, `use`, `drink`, `save` or `check`, for each of its targets.
pub fn odds(library: &Library, table: &Table, command: &Command) -> Result<Vec<Odds>, Refusal> {
    let Some(attacks) = Series::of(library, table, command)? else {
        return for_each_target(library, table, command, Odds::of);
    };
    Ok(series::outlooks(library, table, attacks)?.iter().map(|outlook| outlook.odds).collect())
}

fn for_each_target<T>(
    library: &Library,
    table: &Table,
    command: &Command,
    reckon: fn(&Prospect, &Combatant) -> Option<T>,
) -> Result<Vec<T>, Refusal> {
    let of = |prospect: &Prospect| {
        let target = table.combatant(prospect.target).ok_or(Refusal::Gone)?;
        reckon(prospect, target).ok_or(TOO_MANY_PIPS)
    };
    preview(library, table, command)?.prospects.iter().map(of).collect()
}

impl Odds {
    /// The odds of one prospect of a [`preview`], or `None` if its dice pass [`MOST_PIPS`].
    pub fn of(prospect: &Prospect, target: &Combatant) -> Option<Self> {
        Self::reckon(prospect, enough_to_drop(target))
    }

    /// The same without the chance of a drop, which is most of the work.
    pub(crate) fn means(prospect: &Prospect) -> Option<Self> {
        Self::reckon(prospect, None)
    }

    /// `enough` is the damage that drops the target.
    fn reckon(prospect: &Prospect, enough: Option<usize>) -> Option<Self> {
        if pips(&prospect.trials) + prospect.healing.iter().map(roll_pips).sum::<usize>()
            > MOST_PIPS
        {
            return None;
        }
        let damage = damage::mean(&prospect.trials);
        let drop = enough.map_or(0.0, |enough| damage::drop_chance(&prospect.trials, enough));
        let mut odds = Self { target: prospect.target, damage, drop, ..Self::default() };
        if let Some(healing) = prospect.healing.as_ref().filter(|_| prospect.spared.is_none()) {
            let groups = healing
                .groups
                .iter()
                .map(|it| Distribution::of_damage(&it.dice, it.bonus.total).map(|it| it.max(0)));
            odds.healing = groups.map(|group| group.mean()).sum();
        }
        if let Some(trial) =
            prospect.trials.iter().find(|trial| trial.test.is_some() && trial.dc.is_some())
        {
            let [lands, critical, avoided] = chances(trial);
            match trial.test {
                Some((Purpose::Attack, _)) => {
                    (odds.hit, odds.critical) = (Some(lands + critical), Some(critical))
                }
                _ => odds.success = Some(avoided),
            }
        }
        Some(odds)
    }
}

/// The damage that drops a target, if it stands.
fn enough_to_drop(target: &Combatant) -> Option<usize> {
    let behind_form = target.form.as_ref().and_then(|form| form.own_hp).unwrap_or(0);
    let enough = target.hp().saturating_add(target.temp_hp.amount).saturating_add(behind_form);
    target.life.is_up().then_some(enough.max(1).unsigned_abs() as usize)
}

fn roll_pips(roll: &DamageRoll) -> usize {
    let dice = roll.groups.iter().flat_map(|group| &group.dice);
    dice.map(|dice| dice.count.unsigned_abs() as usize * usize::from(dice.sides)).sum()
}

/// A bound on the work: a large flat bonus widens a mixed distribution as dice do.
fn pips(trials: &[Trial]) -> usize {
    let of_blow = |blow: &Blow| {
        let bonuses =
            blow.damage.groups.iter().map(|group| group.bonus.total.unsigned_abs() as usize);
        roll_pips(&blow.damage) + bonuses.sum::<usize>() + pips(&blow.then)
    };
    let of_trial = |trial: &Trial| {
        let riders = trial.test.iter().flat_map(|(_, test)| &test.riders);
        let riders: usize = riders
            .map(|rider| rider.count.unsigned_abs() as usize * usize::from(rider.sides))
            .sum();
        let drawn: usize = trial.draw.iter().map(|draw| roll_pips(&draw.roll)).sum();
        let rows = trial.draw.iter().flat_map(|draw| &draw.rows).map(|(_, blow)| blow);
        let blows = rows.chain([&trial.lands, &trial.critical, &trial.avoided]);
        riders + drawn + blows.map(of_blow).max().unwrap_or(0)
    };
    trials.iter().map(of_trial).sum()
}
