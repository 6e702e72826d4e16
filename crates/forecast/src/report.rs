//! What a forecast reports.

use rollwright_rules::CombatantId;
use rollwright_rules::words::Name;
use serde::Serialize;

use crate::tactics::Tactics;

/// What many fights came to. Chances are from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// How many fights were played. It is fewer than were asked for after a cancel.
    pub runs: u64,
    /// The seed.
    pub seed: u64,
    /// How the party fought.
    pub party_tactics: Tactics,
    /// How the foes fought.
    pub foe_tactics: Tactics,
    /// What weakens these figures, in sentences to show beside them.
    pub caveats: Vec<String>,
    /// That the foes are all down or out while someone on the party's side stands.
    pub wins: Estimate,
    /// That nobody on the party's side stands.
    pub wipe: Estimate,
    /// That the fight is still going after [`MOST_ROUNDS`](crate::MOST_ROUNDS).
    pub stalemate: Estimate,
    /// That anyone in the party who stood at the start drops to 0 hit points, or is put out.
    pub anyone_drops: Estimate,
    /// That anyone in the party who was alive at the start dies.
    pub anyone_dies: Estimate,
    /// That anyone in the party ends alive but out of the fight for good, as the petrified are.
    pub anyone_out: Estimate,
    /// What put them out, in any fight.
    pub out_by: Vec<Name>,
    /// The mean number of rounds.
    pub rounds: Estimate,
    /// How many fights ended in their first round, their second, and so on.
    pub ended_in_round: Vec<u64>,
    /// Turns played, over all the fights.
    pub turns: u64,
    /// The mean hit points that the party ends without.
    pub hp_lost: Estimate,
    /// The mean number of spell slots that the party spends.
    pub slots_spent: Estimate,
    /// Each living character of the party, whoever is most at risk first. A party with no
    /// characters is its creatures.
    pub party: Vec<Risk>,
    /// The same for the creatures that fight beside the party, but for its summons. They count in
    /// none of the party's drops, deaths and costs.
    pub allies: Vec<Risk>,
    /// What was never used, for each kind of combatant that has any such thing.
    pub unused: Vec<Unused>,
}

/// A chance or a mean, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// What the fights came to.
    pub value: f64,
    /// The low end of the interval.
    pub low: f64,
    /// The high end of the interval.
    pub high: f64,
}

/// How one member of the party fares.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Risk {
    /// The id.
    pub id: CombatantId,
    /// The name.
    pub name: Name,
    /// That it drops to 0 hit points or is put out, or was so at the start.
    pub drops: Estimate,
    /// That it dies.
    pub dies: Estimate,
    /// That it ends alive but out of the fight for good.
    pub out: Estimate,
    /// The mean hit points that it ends without.
    pub hp_lost: Estimate,
    /// The mean number of spell slots that it spends.
    pub slots_spent: Estimate,
}

/// Attacks, spells and features that no fight used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unused {
    /// The combatant, or the stat block of like creatures.
    pub who: Name,
    /// Their names.
    pub abilities: Vec<Name>,
}
