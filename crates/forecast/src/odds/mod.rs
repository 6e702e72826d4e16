//! Exact odds, computed from the same tests and damage that the roll would use.

mod distribution;

use distribution::Distribution;
use rollwright_rules::content::Library;
use rollwright_rules::words::Mode;
use rollwright_rules::{
    Blow, Combatant, CombatantId, Command, DamageRoll, Outcome, Prospect, Purpose, Refusal, Table,
    Test, Trial, preview,
};
use serde::Serialize;

/// The most that the dice behind one target's odds can add up to. Meteor Swarm's make 240.
pub const MOST_PIPS: usize = 5_000;

/// The chances for one target. Reactions, and features that ask first or answer a drop to 0 hit
/// points, are left out.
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
    let of = |prospect: &Prospect| {
        let target = table.combatant(prospect.target).ok_or(Refusal::Gone)?;
        Odds::of(prospect, target)
            .ok_or(Refusal::Limit { what: "pips on the dice of exact odds", most: MOST_PIPS })
    };
    preview(library, table, command)?.prospects.iter().map(of).collect()
}

impl Odds {
    /// The odds of one prospect of a [`preview`], or `None` if its dice pass [`MOST_PIPS`].
    pub fn of(prospect: &Prospect, target: &Combatant) -> Option<Self> {
        let behind_form = target.form.as_ref().and_then(|form| form.own_hp).unwrap_or(0);
        let enough = target.hp().saturating_add(target.temp_hp.amount).saturating_add(behind_form);
        Self::reckon(prospect, Some(enough).filter(|_| target.life.is_up()))
    }

    /// The same without the chance of a drop, which is most of the work.
    pub(crate) fn means(prospect: &Prospect) -> Option<Self> {
        Self::reckon(prospect, None)
    }

    /// `enough` is the damage that drops the target.
    fn reckon(prospect: &Prospect, enough: Option<i32>) -> Option<Self> {
        if pips(&prospect.trials) + prospect.healing.iter().map(roll_pips).sum::<usize>()
            > MOST_PIPS
        {
            return None;
        }
        let taken = DamageTaken::of_trials(&prospect.trials, enough.unwrap_or(0));
        let drop = enough.map_or(0.0, |enough| taken.capped.at_least(enough));
        let mut odds =
            Self { target: prospect.target, damage: taken.mean, drop, ..Self::default() };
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

/// Damage taken: its mean, and its distribution with everything past a cap counted as the cap.
#[derive(Clone)]
struct DamageTaken {
    mean: f64,
    capped: Distribution,
}

impl DamageTaken {
    fn then(self, other: &Self, cap: i32) -> Self {
        Self {
            mean: self.mean + other.mean,
            capped: self.capped.plus(&other.capped).map(|sum| sum.min(cap)),
        }
    }

    /// One of several tolls, each with its chance.
    fn one_of(ways: &[(Self, f64)]) -> Self {
        let outcomes = ways.iter().flat_map(|(taken, odds)| {
            taken.capped.iter().map(move |(it, chance)| (it, chance * odds))
        });
        let mean = ways.iter().map(|(taken, odds)| taken.mean * odds).sum();
        Self { mean, capped: Distribution::gather(outcomes) }
    }

    /// Works back from the last trial, keeping what the rest comes to while the extra damage of a
    /// first hit is still to be had, and once it is used up.
    fn of_trials(trials: &[Trial], cap: i32) -> Self {
        let nothing = Self { mean: 0.0, capped: Distribution::certain(0) };
        let (mut fresh, mut used) = (nothing.clone(), nothing);
        for trial in trials.iter().rev() {
            let Some(first) = &trial.first_hit else {
                let taken = Self::one_of(&Self::ways(trial, cap));
                (fresh, used) = (fresh.then(&taken, cap), used.then(&taken, cap));
                continue;
            };
            let in_time: f64 = first.rivals.iter().map(|rival| chances(rival)[2]).product();
            let mut ways = Self::ways(trial, cap);
            for ((taken, odds), rest) in ways.iter_mut().zip([&used, &used, &fresh]) {
                (*taken, *odds) = (rest.clone().then(taken, cap), *odds * in_time);
            }
            used = used.then(&Self::one_of(&Self::ways(&first.too_late, cap)), cap);
            ways.push((used.clone(), 1.0 - in_time));
            fresh = Self::one_of(&ways);
        }
        fresh
    }

    /// The toll and the chance of a trial that lands, lands critically, or is avoided.
    fn ways(trial: &Trial, cap: i32) -> Vec<(Self, f64)> {
        let blows = [&trial.lands, &trial.critical, &trial.avoided].into_iter();
        blows.zip(chances(trial)).map(|(blow, odds)| (Self::of_blow(blow, cap), odds)).collect()
    }

    fn of_blow(blow: &Blow, cap: i32) -> Self {
        blow.damage.groups.iter().zip(&blow.defenses).fold(
            Self::of_trials(&blow.then, cap),
            |sum, (group, defense)| {
                let taken = Distribution::of_damage(&group.dice, group.bonus.total)
                    .map(|rolled| defense.apply(rolled));
                sum.then(&Self { mean: taken.mean(), capped: taken }, cap)
            },
        )
    }
}

/// The chance that the first test lands, and so does any that follows from it.
pub(crate) fn takes_hold(trials: &[Trial]) -> f64 {
    let first = trials.iter().find(|trial| trial.test.is_some());
    first.map_or(1.0, |trial| (1.0 - chances(trial)[2]) * takes_hold(&trial.lands.then))
}

/// The chances that a trial lands, lands critically, or is avoided.
fn chances(trial: &Trial) -> [f64; 3] {
    let (Some((purpose, test)), Some(dc)) = (&trial.test, &trial.dc) else {
        return [1.0, 0.0, 0.0];
    };
    if test.fails.is_some() {
        return if *purpose == Purpose::Attack { [0.0, 0.0, 1.0] } else { [1.0, 0.0, 0.0] };
    }
    let added = Distribution::of_dice(
        test.riders.iter().map(|rider| (rider.count, rider.sides, 0)),
        test.bonus.total,
    );
    let mut chances = [0.0; 3];
    for (natural, natural_chance) in (1_u16..).zip(naturals(test)) {
        for (added, chance) in added.iter() {
            let outcome =
                purpose.judge(test, natural, test.counted(natural).saturating_add(added), dc.total);
            let way = match outcome {
                Outcome::Hit | Outcome::Critical if trial.never_critical => 0,
                Outcome::Hit if trial.always_critical => 1,
                Outcome::Hit | Outcome::Failure => 0,
                Outcome::Critical => 1,
                _ => 2,
            };
            chances[way] += natural_chance * chance;
        }
    }
    chances
}

/// The chance of each face of the d20 that counts.
fn naturals(test: &Test) -> [f64; 20] {
    let mut chances = [0.0; 20];
    let mut count = |one: usize, other: Option<usize>, chance: f64| {
        let keep = if test.mode == Mode::Advantage { usize::max } else { usize::min };
        chances[other.map_or(one, |other| keep(one, other))] += chance;
    };
    let others = if test.mode == Mode::Normal { vec![None] } else { (0..20).map(Some).collect() };
    let each = 1.0 / (20 * others.len()) as f64;
    for (one, &other) in (0..20).flat_map(|one| others.iter().map(move |other| (one, other))) {
        match (one, other) {
            (0, stays) if test.rerolls_ones => {
                (0..20).for_each(|again| count(again, stays, each / 20.0))
            }
            (stays, Some(0)) if test.rerolls_ones => {
                (0..20).for_each(|again| count(again, Some(stays), each / 20.0))
            }
            _ => count(one, other, each),
        }
    }
    chances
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
        riders
            + [&trial.lands, &trial.critical, &trial.avoided]
                .into_iter()
                .map(of_blow)
                .max()
                .unwrap_or(0)
    };
    trials.iter().map(of_trial).sum()
}
