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
    fn gather(outcomes: impl Iterator<Item = (i32, f64)> + Clone) -> Self {
        let values = outcomes.clone().map(|(value, _)| value);
        let (lowest, highest) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
        let mut chances = vec![0.0; highest.abs_diff(lowest) as usize + 1];
        outcomes.for_each(|(value, chance)| chances[value.abs_diff(lowest) as usize] += chance);
        Self { lowest, chances }
    }

    /// A sum of plain dice, each a count and sides, plus `bonus`.
    pub(super) fn of_dice(all: impl IntoIterator<Item = (i32, u16)>, bonus: i32) -> Self {
        let add = |sum: Self, (count, sides): (i32, u16)| {
            sum.plus_dice(count, &Self::of_die(sides, 0, 0))
        };
        all.into_iter().fold(Self::certain(bonus), add)
    }

    pub(super) fn of_damage(all: &[DamageDice], bonus: i32) -> Self {
        all.iter().fold(Self::certain(bonus), |sum, dice| {
            let die = Self::of_die(dice.sides, dice.reroll, dice.floor);
            match dice.twice {
                true => sum.plus(&Self::certain(0).plus_dice(dice.count, &die).better_of_two()),
                false => sum.plus_dice(dice.count, &die),
            }
        })
    }

    /// A face at or below `reroll` is rolled once more, and one below `floor` then counts as that.
    fn of_die(sides: u16, reroll: u8, floor: u8) -> Self {
        let (each, again) =
            (1.0 / f64::from(sides), f64::from(sides.min(reroll.into())) / f64::from(sides));
        let chance = |face: u16| again * each + if face > reroll.into() { each } else { 0.0 };
        Self::gather(
            (1..=sides).map(|face| (face.max(floor.into()).min(sides).into(), chance(face))),
        )
    }

    /// A negative `count` subtracts them.
    fn plus_dice(self, count: i32, die: &Self) -> Self {
        let die = die.map(|face| face * count.signum());
        (0..count.unsigned_abs()).fold(self, |sum, _| sum.plus(&die))
    }

    fn better_of_two(mut self) -> Self {
        let mut below = 0.0;
        for chance in &mut self.chances {
            let up_to = below + *chance;
            (*chance, below) = (up_to * up_to - below * below, up_to);
        }
        self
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
