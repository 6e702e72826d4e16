//! Exact distributions of whole numbers.

use rollwright_rules::DamageDice;

/// The chance of each value from `lowest` up.
#[derive(Clone, Debug)]
pub(super) struct Distribution {
    lowest: i32,
    chances: Vec<f64>,
}

impl Distribution {
    pub(super) fn certain(value: i32) -> Self {
        Self { lowest: value, chances: vec![1.0] }
    }

    /// Gathers values with their chances. A value can come more than once.
    pub(super) fn gather(outcomes: impl Iterator<Item = (i32, f64)> + Clone) -> Self {
        let values = outcomes.clone().map(|(value, _)| value);
        let (lowest, highest) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
        let mut chances = vec![0.0; highest.abs_diff(lowest) as usize + 1];
        outcomes.for_each(|(value, chance)| chances[value.abs_diff(lowest) as usize] += chance);
        Self { lowest, chances }
    }

    /// A sum of dice plus `bonus`. A face at or below a die's `reroll` is rolled once more.
    pub(super) fn of_dice(all: impl IntoIterator<Item = (i32, u16, u8)>, bonus: i32) -> Self {
        let mut sum = Self::certain(bonus);
        for (count, sides, reroll) in all {
            let (each, again) =
                (1.0 / f64::from(sides), f64::from(sides.min(reroll.into())) / f64::from(sides));
            let chance = |face: u16| again * each + if face > reroll.into() { each } else { 0.0 };
            let die = Self::gather(
                (1..=sides).map(|face| (i32::from(face) * count.signum(), chance(face))),
            );
            (0..count.unsigned_abs()).for_each(|_| sum = sum.plus(&die));
        }
        sum
    }

    pub(super) fn of_damage(dice: &[DamageDice], bonus: i32) -> Self {
        Self::of_dice(dice.iter().map(|dice| (dice.count, dice.sides, dice.reroll)), bonus)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (i32, f64)> + Clone {
        (self.lowest..).zip(self.chances.iter().copied())
    }

    /// The sum of two independent values.
    pub(super) fn plus(&self, other: &Self) -> Self {
        let mut chances = vec![0.0; self.chances.len() + other.chances.len() - 1];
        for (offset, weight) in other.chances.iter().enumerate() {
            chances[offset..]
                .iter_mut()
                .zip(&self.chances)
                .for_each(|(sum, chance)| *sum += weight * chance);
        }
        Self { lowest: self.lowest.saturating_add(other.lowest), chances }
    }

    pub(super) fn map(&self, change: impl Fn(i32) -> i32 + Clone) -> Self {
        Self::gather(self.iter().map(move |(value, chance)| (change(value), chance)))
    }

    pub(super) fn mean(&self) -> f64 {
        self.iter().map(|(value, chance)| f64::from(value) * chance).sum()
    }
}
