//! The XP budget of the 2024 rules.

use std::fmt;

use super::add_share;

/// What one character of each level adds to the low, the moderate and the high budget.
const SHARES: [[u32; 3]; 20] = [
    [50, 75, 100],
    [100, 150, 200],
    [150, 225, 400],
    [250, 375, 500],
    [500, 750, 1100],
    [600, 1000, 1400],
    [750, 1300, 1700],
    [1000, 1700, 2100],
    [1300, 2000, 2600],
    [1600, 2300, 3100],
    [1900, 2900, 4100],
    [2200, 3700, 4700],
    [2600, 4200, 5400],
    [2900, 4900, 6200],
    [3300, 5400, 7800],
    [3800, 6100, 9800],
    [4500, 7200, 11700],
    [5000, 8700, 14200],
    [5500, 10700, 17200],
    [6400, 13200, 22000],
];

/// The smallest budget that an encounter fits in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// Has a scare or two.
    Low,
    /// Could drop a character.
    Moderate,
    /// Could kill.
    High,
    /// More than any budget allows.
    AboveHigh,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Low", "Moderate", "High", "Above high"][*self as usize])
    }
}

/// An encounter's XP against what a party's levels allow. The number of foes plays no part.
///
/// ```
/// use rollwright_library::difficulty::{Budget, Grade};
///
/// let budget = Budget::new([5, 5, 5, 5], [450, 2300]);
/// assert_eq!(budget.limits.map(|(_, most)| most), [2000, 3000, 4400]);
/// assert_eq!((budget.grade, budget.left()), (Grade::Moderate, Some(250)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// What the foes are worth, which is what the party earns.
    pub xp: u64,
    /// The most XP that each grade allows for this party, from low to high.
    pub limits: [(Grade, u64); 3],
    /// The first of them that is not exceeded.
    pub grade: Grade,
}

impl Budget {
    /// Rates foes, given as the XP of each, against a party, given as the level of each character.
    pub fn new(levels: impl IntoIterator<Item = u8>, foes: impl IntoIterator<Item = u32>) -> Self {
        let mut limits = [(Grade::Low, 0), (Grade::Moderate, 0), (Grade::High, 0)];
        for level in levels {
            add_share(&mut limits, &SHARES, level);
        }
        let xp = foes.into_iter().map(u64::from).sum();
        let fitting = limits.iter().find(|(_, most)| xp <= *most);
        Self { xp, limits, grade: fitting.map_or(Grade::AboveHigh, |(grade, _)| *grade) }
    }

    /// The XP that can be added within the same grade, unless it is above them all.
    pub fn left(&self) -> Option<u64> {
        self.limits.iter().find_map(|(_, most)| most.checked_sub(self.xp))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_is_the_sum_over_the_party_and_can_be_spent_to_the_last_point() {
        let rate = |xp| Budget::new([3, 3, 3, 2], [xp]);
        assert_eq!(rate(0).limits.map(|(_, most)| most), [550, 825, 1400]);
        let names = [0, 550, 551, 825, 826, 1400, 1401].map(|xp| rate(xp).grade.to_string());
        assert_eq!(names, ["Low", "Low", "Moderate", "Moderate", "High", "High", "Above high"]);
        assert_eq!([550, 551, 1401].map(|xp| rate(xp).left()), [Some(0), Some(274), None]);
    }

    #[test]
    fn many_foes_count_as_their_sum() {
        assert_eq!(Budget::new([1; 4], [25; 8]), Budget::new([1; 4], [200]));
    }
}
