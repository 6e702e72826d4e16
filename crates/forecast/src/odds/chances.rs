//! The chance of each outcome of one trial.

use std::sync::LazyLock;

use rollwright_rules::words::Mode;
use rollwright_rules::{Blow, Draw, Outcome, Purpose, Test, Trial};

use super::distribution::Distribution;

/// Each outcome that a trial can have, with its chance.
pub(super) fn outcomes(trial: &Trial) -> Vec<(&Blow, f64)> {
    let mut all: Vec<_> = match &trial.draw {
        Some(draw) => rows(draw).collect(),
        None => [&trial.lands, &trial.critical, &trial.avoided]
            .into_iter()
            .zip(chances(trial))
            .collect(),
    };
    all.retain(|(_, chance)| *chance > 0.0);
    all
}

/// A total past the last row does nothing.
fn rows(draw: &Draw) -> impl Iterator<Item = (&Blow, f64)> {
    static NOTHING: LazyLock<Blow> = LazyLock::new(Blow::default);
    let totals = draw.roll.groups.first().map_or(Distribution::certain(0), |group| {
        Distribution::of_damage(&group.dice, group.bonus.total)
    });
    let mut chances = vec![0.0; draw.rows.len() + 1];
    for (total, chance) in totals.iter() {
        let row = draw.rows.iter().position(|(up_to, _)| total <= *up_to);
        chances[row.unwrap_or(draw.rows.len())] += chance;
    }
    draw.rows.iter().map(|(_, blow)| blow).chain([&*NOTHING]).zip(chances)
}

/// The chance that the first test lands, and so does any that follows from it.
pub(crate) fn takes_hold(trials: &[Trial]) -> f64 {
    let first = trials.iter().find(|trial| trial.test.is_some());
    first.map_or(1.0, |trial| (1.0 - chances(trial)[2]) * takes_hold(&trial.lands.then))
}

/// The chances that a trial lands, lands critically, or is avoided.
pub(super) fn chances(trial: &Trial) -> [f64; 3] {
    let (Some((purpose, test)), Some(dc)) = (&trial.test, &trial.dc) else {
        return [1.0, 0.0, 0.0];
    };
    let [lands, critical, avoided] = D20::new(*purpose, test).against(dc.total);
    match (trial.never_critical, trial.always_critical) {
        (true, _) => [lands + critical, 0.0, avoided],
        (_, true) => [0.0, lands + critical, avoided],
        _ => [lands, critical, avoided],
    }
}

/// A test, with the chances of its dice worked out.
pub(super) struct D20<'a> {
    purpose: Purpose,
    test: &'a Test,
    naturals: [f64; 20],
    added: Distribution,
}

impl<'a> D20<'a> {
    pub(super) fn new(purpose: Purpose, test: &'a Test) -> Self {
        let riders = test.riders.iter().map(|rider| (rider.count, rider.sides));
        let added = Distribution::of_dice(riders, test.bonus.total);
        Self { purpose, test, naturals: naturals(test), added }
    }

    /// The chances of a hit or a failed save, of a critical hit, and of a miss or a success.
    pub(super) fn against(&self, dc: i32) -> [f64; 3] {
        let Self { purpose, test, .. } = self;
        if test.fails.is_some() {
            return if *purpose == Purpose::Attack { [0.0, 0.0, 1.0] } else { [1.0, 0.0, 0.0] };
        }
        if test.succeeds.is_some() {
            return if *purpose == Purpose::Attack { [1.0, 0.0, 0.0] } else { [0.0, 0.0, 1.0] };
        }
        let mut chances = [0.0; 3];
        for (natural, natural_chance) in (1_u16..).zip(self.naturals) {
            for (added, chance) in self.added.iter() {
                let total = test.total(natural, added);
                let way = match purpose.judge(test, natural, total, dc) {
                    Outcome::Hit | Outcome::Failure => 0,
                    Outcome::Critical => 1,
                    _ => 2,
                };
                chances[way] += natural_chance * chance;
            }
        }
        chances
    }
}

/// The chance of each face of the d20 that counts.
fn naturals(test: &Test) -> [f64; 20] {
    if let Some(face) = test.set_d20 {
        return std::array::from_fn(|index| f64::from(index + 1 == usize::from(face)));
    }
    let mut chances = [0.0; 20];
    let mut count = |one: usize, other: Option<usize>, chance: f64| {
        let keep = if test.mode == Mode::Advantage { usize::max } else { usize::min };
        chances[other.map_or(one, |other| keep(one, other))] += chance;
    };
    let others = if test.mode == Mode::Normal { vec![None] } else { (0..20).map(Some).collect() };
    let each = 1.0 / (20 * others.len()) as f64;
    for (one, &other) in (0..20).flat_map(|one| others.iter().map(move |other| (one, other))) {
        let (low, stays) =
            other.map_or((one, None), |other| (one.min(other), Some(one.max(other))));
        if test.rerolls(low as u16 + 1) {
            (0..20).for_each(|again| count(again, stays, each / 20.0));
        } else {
            count(one, other, each);
        }
    }
    chances
}
