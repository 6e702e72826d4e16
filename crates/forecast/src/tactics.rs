//! The named ways to fight, and what a forecast assumes where the table has no map.

use std::fmt;
use std::str::FromStr;

use rollwright_rules::words::{Id, Unknown};
use serde::{Deserialize, Serialize};

/// How one side fights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Tactics {
    /// At-will attacks on whoever stands, and nothing else.
    Careless,
    /// Its best action, with some thrift and some scatter, held back by the enemy's front rank.
    #[default]
    Sensible,
    /// Everything it has, on the best target wherever it stands, the dying included.
    Ruthless,
}

impl Tactics {
    /// Every tactic, from careless to ruthless.
    pub const ALL: &'static [Self] = &[Self::Careless, Self::Sensible, Self::Ruthless];

    /// The name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Careless => "careless",
            Self::Sensible => "sensible",
            Self::Ruthless => "ruthless",
        }
    }

    /// One sentence on how such a side fights.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Careless => "Makes at-will attacks on a random standing foe, and spends nothing.",
            Self::Sensible => {
                "Picks its best action, saves slots for when they pay, heals the fallen, and \
                 leans toward the weakest foe within reach."
            }
            Self::Ruthless => {
                "Spends freely, all on the best target in any rank, and finishes off the dying \
                 when someone could heal them."
            }
        }
    }

    /// What a spell level or a limited use has to gain, in hit points, to be worth spending. The
    /// party has other fights ahead, and so spends less as its `danger` falls.
    pub(crate) fn thrift(self, danger: Option<f32>) -> f32 {
        match self {
            Self::Careless => f32::INFINITY,
            Self::Sensible => danger.map_or(1.0, |danger| (1.5 / danger).clamp(1.5, 20.0)),
            Self::Ruthless => 0.25,
        }
    }
}

impl fmt::Display for Tactics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Tactics {
    type Err = Unknown;

    fn from_str(text: &str) -> Result<Self, Unknown> {
        let all = || Self::ALL.iter().copied();
        all()
            .find(|it| Id::new(text).as_str() == it.name())
            .ok_or_else(|| Unknown::among("tactic", text, all().map(Self::name)))
    }
}

/// A fight that has lasted this many rounds is a stalemate.
pub const MOST_ROUNDS: u32 = 50;

/// What a forecast assumes, since the table measures no distance.
pub const ASSUMPTIONS: &[&str] = &[
    "Whoever fights best in melee is in the front rank. A sensible melee attack reaches the back \
     rank only once the front has fallen; everything else reaches everyone.",
    "An area catches one foe for each 5 feet of a sphere's radius or a cube's side, each 10 feet \
     of a cone and each 30 feet of a line, and never an ally.",
    "Pack Tactics and Sneak Attack apply while another ally stands in the front rank, and Charge \
     in the first round. A zone, an aura or a death burst catches only the enemy's front rank.",
    "Nobody flees, hides, takes cover or raises the dead, and the GM's answer to any question is \
     no. Whoever is prone stands up.",
    "An effect works on anyone whom its entry does not rule out, so Heat Metal always finds metal.",
    "The charmed spare their charmer. Nobody changes sides: the dominated fight on, and the \
     possessed only stand there.",
    "A summoning or a change of form takes the strongest creature on offer that gets about on \
     land. The summoned come at once, and no foe is polymorphed.",
    "Whoever is petrified, sent away or helpless for longer than any fight is out of it, and is \
     left alone.",
    "Everyone starts as the table shows them, so Mage Armor counts only if it has been cast.",
    "The neutral and those who are away take no part.",
    "A party that wins stabilizes its dying. After a wipe the dying roll their death saves, and \
     nobody attacks them.",
];

/// How many foes an area such as `20-foot sphere` catches.
pub(crate) fn caught_by(area: &str) -> usize {
    let area = area.to_lowercase();
    let numbers =
        area.split(|letter: char| !letter.is_ascii_digit()).filter_map(|it| it.parse().ok());
    let (first, largest) = (numbers.clone().next(), numbers.max());
    let (feet, each): (Option<usize>, _) = match () {
        () if area.contains("line") || area.contains("wall") => (largest, 30),
        () if area.contains("cone") => (first, 10),
        () => (first, 5),
    };
    feet.map_or(2, |feet| feet.div_ceil(each).max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_area_catches_more_as_it_grows() {
        assert_eq!(caught_by("20-foot sphere"), 4);
        assert_eq!(caught_by("15-foot cone"), 2);
        assert_eq!(caught_by("5-foot by 100-foot line"), 4);
    }
}
