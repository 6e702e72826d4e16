//! The mean damage of some trials, and the chance that they drop their target.

use std::ops::RangeInclusive;

use rollwright_rules::{Blow, FirstHit, Reprieve, Trial};

use super::chances::{D20, chances, outcomes};
use super::distribution::Distribution;

/// Every trial counts, as if the target stayed up.
pub(super) fn mean(trials: &[Trial]) -> f64 {
    let of_blow =
        |blow: &Blow| groups(blow).map(|group| group.mean()).sum::<f64>() + mean(&blow.then);
    let of_trial =
        |trial| outcomes(trial).iter().map(|(blow, chance)| of_blow(blow) * chance).sum::<f64>();
    // The chance that the extra damage of a first hit is still to be had.
    let (mut unused, mut sum) = (1.0, 0.0);
    for trial in trials {
        let Some(first) = &trial.first_hit else {
            sum += of_trial(trial);
            continue;
        };
        unused *= rivals_miss(first);
        sum += unused * of_trial(trial) + (1.0 - unused) * of_trial(&first.too_late);
        unused *= chances(trial)[2];
    }
    sum
}

/// `enough` is the damage that drops the target.
pub(super) fn drop_chance(trials: &[Trial], enough: usize) -> f64 {
    Target::unhurt().after_trials(trials, enough).dropped
}

fn rivals_miss(first: &FirstHit) -> f64 {
    first.rivals.iter().map(|rival| chances(rival)[2]).product()
}

/// What is taken of each type of damage.
fn groups(blow: &Blow) -> impl Iterator<Item = Distribution> {
    blow.damage.groups.iter().zip(&blow.defenses).map(|(group, defense)| {
        Distribution::of_damage(&group.dice, group.bonus.total).map(|rolled| defense.apply(rolled))
    })
}

/// The states that a target can be in, each with its chance.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Target {
    /// By the damage taken: with its reprieve still to be had, and with that used up.
    standing: [Vec<f64>; 2],
    pub(super) dropped: f64,
}

impl Target {
    pub(super) fn unhurt() -> Self {
        Self { standing: [vec![1.0], Vec::new()], dropped: 0.0 }
    }

    /// The chance that it stands.
    pub(super) fn standing(&self) -> f64 {
        self.standing.iter().flatten().sum()
    }

    /// The same states, given that it stands.
    pub(super) fn if_standing(&self) -> Self {
        let mut scaled = Self::default();
        scaled.add(self, 1.0 / self.standing());
        Self { dropped: 0.0, ..scaled }
    }

    /// The most damage with which it can be standing.
    pub(super) fn most_taken(&self) -> usize {
        self.standing[0].len().max(self.standing[1].len()).saturating_sub(1)
    }

    /// Only the states in which it stands with one of these amounts of damage.
    pub(super) fn within(&self, taken: &RangeInclusive<usize>) -> Self {
        let mut standing = self.standing.clone();
        for chances in &mut standing {
            chances.truncate(taken.end() + 1);
            chances.iter_mut().take(*taken.start()).for_each(|chance| *chance = 0.0);
        }
        Self { standing, dropped: 0.0 }
    }

    pub(super) fn add(&mut self, other: &Self, weight: f64) {
        self.dropped += other.dropped * weight;
        for (own, other) in self.standing.iter_mut().zip(&other.standing) {
            own.resize(own.len().max(other.len()), 0.0);
            own.iter_mut().zip(other).for_each(|(sum, chance)| *sum += chance * weight);
        }
    }

    fn stand(&mut self, is_spent: bool, taken: usize, chance: f64) {
        let standing = &mut self.standing[usize::from(is_spent)];
        standing.resize(standing.len().max(taken + 1), 0.0);
        standing[taken] += chance;
    }

    /// Keeps apart the states in which the extra damage of a first hit has been used.
    fn after_trials(self, trials: &[Trial], enough: usize) -> Self {
        let (mut unused, mut used) = (self, Self::default());
        for trial in trials {
            let Some(first) = &trial.first_hit else {
                (unused, used) =
                    (unused.after_trial(trial, enough), used.after_trial(trial, enough));
                continue;
            };
            let (in_time, [lands, critical, avoided]) = (rivals_miss(first), chances(trial));
            used.add(&unused, 1.0 - in_time);
            used = used.after_trial(&first.too_late, enough);
            used.add(&unused.after_blow(&trial.lands, enough), in_time * lands);
            used.add(&unused.after_blow(&trial.critical, enough), in_time * critical);
            let missed = std::mem::take(&mut unused).after_blow(&trial.avoided, enough);
            unused.add(&missed, in_time * avoided);
        }
        unused.add(&used, 1.0);
        unused
    }

    fn after_trial(self, trial: &Trial, enough: usize) -> Self {
        if self.standing.iter().all(Vec::is_empty) {
            return self;
        }
        let mut after = Self::default();
        for (blow, chance) in outcomes(trial) {
            after.add(&self.after_blow(blow, enough), chance);
        }
        after
    }

    fn after_blow(&self, blow: &Blow, enough: usize) -> Self {
        self.struck(blow, enough).after_trials(&blow.then, enough)
    }

    /// After a blow's own damage, and before the rolls that follow it.
    pub(super) fn struck(&self, blow: &Blow, enough: usize) -> Self {
        let mut after = Self { dropped: self.dropped, ..Self::default() };
        if blow.fells {
            after.dropped += self.standing();
            return after;
        }
        let damage = groups(blow).fold(Distribution::certain(0), |sum, group| sum.plus(&group));
        let reprieve = blow.reprieve.as_deref();
        let survivals = reprieve.map(survivals).unwrap_or_default();
        let (once, massive) = reprieve.map_or((false, None), |it| (it.once, it.massive));
        let massive = massive.map_or(usize::MAX, |past| past.unsigned_abs() as usize);
        for (is_spent, standing) in [false, true].into_iter().zip(&self.standing) {
            for (before, weight) in standing.iter().enumerate().filter(|(_, weight)| **weight > 0.0)
            {
                for (amount, chance) in damage.iter() {
                    let (amount, chance) = (amount.unsigned_abs() as usize, chance * weight);
                    let Some(past) = (before + amount).checked_sub(enough) else {
                        after.stand(is_spent, before + amount, chance);
                        continue;
                    };
                    let survives = survivals.get(amount).filter(|_| !is_spent && past < massive);
                    after.dropped += chance * (1.0 - survives.unwrap_or(&0.0));
                    if let Some(survives) = survives {
                        after.stand(once, enough - 1, chance * survives);
                    }
                }
            }
        }
        after
    }
}

/// The chance that a reprieve works against each amount of damage.
fn survivals(reprieve: &Reprieve) -> Vec<f64> {
    let save = reprieve.save.as_ref().map(|(purpose, test)| D20::new(*purpose, test));
    let works = |dc: i32| save.as_ref().map_or(1.0, |save| save.against(dc)[2].min(1.0));
    reprieve.dcs.iter().map(|dc| dc.map_or(0.0, works)).collect()
}
