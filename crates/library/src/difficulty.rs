//! How hard an encounter is for a party, by its experience points.
//!
//! ```
//! use rollwright_library::difficulty::{Difficulty, Rating};
//!
//! // Four characters of level 5 meet an ogre and a mage.
//! let rating = Rating::new([5, 5, 5, 5], [450, 2300]);
//! assert_eq!((rating.xp, rating.adjusted_xp), (2750, 4125));
//! assert_eq!(rating.difficulty, Difficulty::Hard);
//! ```
//!
//! The 2024 rules hold the plain XP against a [`Budget`]. An [`Assessment`] is whichever of the two
//! a campaign's edition uses.

mod budget;

use std::fmt;

use rollwright_rules::content::{Creature, Encounter, Shelves};
use rollwright_rules::words::{Edition, Side};

pub use budget::{Budget, Grade};

/// What one character of each level can take: easy, medium, hard and deadly.
const THRESHOLDS: [[u32; 4]; 20] = [
    [25, 50, 75, 100],
    [50, 100, 150, 200],
    [75, 150, 225, 400],
    [125, 250, 375, 500],
    [250, 500, 750, 1100],
    [300, 600, 900, 1400],
    [350, 750, 1100, 1700],
    [450, 900, 1400, 2100],
    [550, 1100, 1600, 2400],
    [600, 1200, 1900, 2800],
    [800, 1600, 2400, 3600],
    [1000, 2000, 3000, 4500],
    [1100, 2200, 3400, 5100],
    [1250, 2500, 3800, 5700],
    [1400, 2800, 4300, 6400],
    [1600, 3200, 4800, 7200],
    [2000, 3900, 5900, 8800],
    [2100, 4200, 6300, 9500],
    [2400, 4900, 7300, 10900],
    [2800, 5700, 8500, 12700],
];

/// How hard an encounter is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Difficulty {
    /// Below the party's lowest threshold.
    Trivial,
    /// Costs a few hit points.
    Easy,
    /// Has a scare or two.
    Medium,
    /// Could drop a character.
    Hard,
    /// Could kill.
    Deadly,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Trivial", "Easy", "Medium", "Hard", "Deadly"][*self as usize])
    }
}

/// An encounter's difficulty, with the numbers behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// What the foes are worth, which is what the party earns.
    pub xp: u64,
    /// What their number, and the party's, multiplies that by.
    pub multiplier: f64,
    /// The product, which is held against the thresholds.
    pub adjusted_xp: u64,
    /// The adjusted XP at which each difficulty starts for this party, from easy to deadly.
    pub thresholds: [(Difficulty, u64); 4],
    /// The highest threshold that is reached.
    pub difficulty: Difficulty,
}

impl Rating {
    /// Rates foes, given as the XP of each, against a party, given as the level of each character.
    /// Any foe is deadly to a party of none.
    pub fn new(levels: impl IntoIterator<Item = u8>, foes: impl IntoIterator<Item = u32>) -> Self {
        use Difficulty::*;
        let mut thresholds = [(Easy, 0), (Medium, 0), (Hard, 0), (Deadly, 0)];
        let mut party = 0;
        for level in levels {
            party += 1;
            add_share(&mut thresholds, &THRESHOLDS, level);
        }
        let (count, xp) =
            foes.into_iter().fold((0, 0), |(count, sum), xp| (count + 1, sum + u64::from(xp)));
        let halves = multiplier_in_halves(count, party);
        let adjusted_xp = xp * u64::from(halves) / 2;
        let reached = thresholds.iter().rev().find(|(_, from)| adjusted_xp >= (*from).max(1));
        let difficulty = reached.map_or(Trivial, |(difficulty, _)| *difficulty);
        Self { xp, multiplier: f64::from(halves) / 2.0, adjusted_xp, thresholds, difficulty }
    }

    /// Rates a saved encounter. Allies, and creatures that the shelves lack, count for nothing.
    pub fn of_encounter(
        shelves: Shelves<'_>,
        encounter: &Encounter,
        levels: impl IntoIterator<Item = u8>,
    ) -> Self {
        Self::new(levels, foes_of(shelves, encounter))
    }
}

/// An encounter as a campaign's edition rates it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Assessment {
    /// By adjusted XP and thresholds.
    Rating(Rating),
    /// By plain XP and a budget.
    Budget(Budget),
}

impl Assessment {
    /// Rates foes, given as the XP of each, against a party, given as the level of each character.
    pub fn new(
        edition: Edition,
        levels: impl IntoIterator<Item = u8>,
        foes: impl IntoIterator<Item = u32>,
    ) -> Self {
        if edition.procedures().rates_by_budget {
            Self::Budget(Budget::new(levels, foes))
        } else {
            Self::Rating(Rating::new(levels, foes))
        }
    }

    /// Rates a saved encounter in the shelves' campaign. Allies, and creatures that the shelves
    /// lack, count for nothing.
    pub fn of_encounter(
        shelves: Shelves<'_>,
        encounter: &Encounter,
        levels: impl IntoIterator<Item = u8>,
    ) -> Self {
        Self::new(shelves.campaign(), levels, foes_of(shelves, encounter))
    }

    /// What the foes are worth, which is what the party earns.
    pub fn xp(&self) -> u64 {
        match self {
            Self::Rating(it) => it.xp,
            Self::Budget(it) => it.xp,
        }
    }
}

/// The difficulty's name.
impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rating(it) => it.difficulty.fmt(f),
            Self::Budget(it) => it.grade.fmt(f),
        }
    }
}

/// Adds one character's row of a table to a party's totals.
fn add_share<T, const N: usize>(totals: &mut [(T, u64); N], table: &[[u32; N]; 20], level: u8) {
    let row = table[usize::from(level.clamp(1, 20)) - 1];
    for ((_, total), share) in totals.iter_mut().zip(row) {
        *total += u64::from(share);
    }
}

/// The XP of each foe, from its band's edition.
fn foes_of(shelves: Shelves<'_>, encounter: &Encounter) -> impl Iterator<Item = u32> {
    let bands = encounter.creatures.iter().filter(|band| band.side == Side::Foes);
    let foes = bands.filter_map(move |band| {
        let shelves = shelves.for_edition(band.edition.unwrap_or(shelves.edition()));
        let xp = shelves.get::<Creature>(&band.creature)?.xp();
        Some((0..band.count).map(move |_| xp))
    });
    foes.flatten()
}

/// More foes are harder than their sum. A party under three moves a step up, and one over five a
/// step down.
fn multiplier_in_halves(foes: usize, party: usize) -> u8 {
    let step = 1 + [2, 3, 7, 11, 15].iter().filter(|from| foes >= **from).count();
    let step = match party {
        ..3 => step + 1,
        3..=5 => step,
        _ => step - 1,
    };
    [1, 2, 3, 4, 5, 6, 8, 10][step]
}

#[cfg(test)]
mod tests {
    use rollwright_rules::content::Band;

    use super::*;

    #[test]
    fn the_multiplier_follows_both_head_counts() {
        let multiplier = |party, foes| Rating::new(vec![3; party], vec![50; foes]).multiplier;
        let by_foes = [1, 2, 3, 6, 7, 10, 11, 14, 15].map(|foes| multiplier(4, foes));
        assert_eq!(by_foes, [1.0, 1.5, 2.0, 2.0, 2.5, 2.5, 3.0, 3.0, 4.0]);
        assert_eq!([2, 3, 5, 6].map(|party| multiplier(party, 1)), [1.5, 1.0, 1.0, 0.5]);
        assert_eq!(multiplier(1, 15), 5.0);
    }

    #[test]
    fn a_threshold_is_the_sum_over_the_party_and_counts_when_met() {
        let rate = |xp| Rating::new([3, 3, 3, 2], [xp]);
        assert_eq!(rate(0).thresholds.map(|(_, from)| from), [275, 550, 825, 1400]);
        let names = [274, 275, 550, 1399, 1400].map(|xp| rate(xp).difficulty.to_string());
        assert_eq!(names, ["Trivial", "Easy", "Medium", "Hard", "Deadly"]);
        assert_eq!(Rating::new([], []).difficulty, Difficulty::Trivial);
    }

    #[test]
    fn the_campaign_picks_the_method_and_a_band_its_stat_block() {
        let mut encounter = Encounter::default();
        encounter.creatures = vec![Band::new("aboleth", 1), Band::new("flying-sword", 2)];
        encounter.creatures[1].edition = Some(Edition::Of2014);
        let rate = |edition| {
            let shelves = crate::builtin().shelves().in_campaign(edition);
            let rated = Assessment::of_encounter(shelves, &encounter, [10; 4]);
            (rated.xp(), rated.to_string())
        };
        assert_eq!(rate(Edition::Of2014), (6000, "Deadly".into()));
        assert_eq!(rate(Edition::Of2024), (6000, "Low".into()));
    }

    #[test]
    fn allies_in_an_encounter_count_for_nothing() {
        let mut guards = Band::new("guard", 2);
        guards.side = Side::Party;
        let mut encounter = Encounter::default();
        encounter.creatures = vec![Band::new("goblin", 4), guards];
        let rating = Rating::of_encounter(crate::builtin().shelves(), &encounter, [1; 4]);
        assert_eq!((rating.xp, rating.adjusted_xp), (200, 400));
    }
}
