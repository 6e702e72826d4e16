//! Finding encounters, near a given one, that are as hard as the GM wants.
//!
//! Many are played a few times, the promising ones more often, and those that are offered in full.

mod goal;
mod likeness;
mod search;

use std::sync::Arc;

use rollwright_rules::Table;
use rollwright_rules::content::{Band, Library};

use crate::forecaster::{Forecaster, Progress};
use crate::report::Forecast;
use crate::settings::Settings;
use crate::staging::EncounterError;
pub use goal::Goal;
use search::{Search, Tried};

/// The most encounters that are offered.
const OFFERS: usize = 3;
/// The most that get a second look, and that are played in full.
const SECOND_LOOKS: usize = 14;
const IN_FULL: usize = 6;
/// How many times fewer fights than a full forecast a first look and a second one take.
const FIRST_LOOK: u64 = 40;
const SECOND_LOOK: u64 = 8;
/// The fewest fights that tell anything.
const FEWEST_RUNS: u64 = 25;
/// How far a first look can miss the goal by the luck of the dice.
const LUCK: f64 = 0.08;

/// What a search came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// Encounters that meet the goal, and are near the given one. If none was found, those
    /// that miss it by the least. After a cancel, those that were confirmed by then.
    pub offers: Vec<Tuned>,
    /// Whether the given encounter meets the goal as it is. It is never among the offers.
    pub is_met_already: bool,
    /// How many encounters were tried.
    pub tried: usize,
}

/// An encounter that is offered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// Its creatures. Allies and the neutral are as they were.
    pub bands: Vec<Band>,
    /// Its forecast, with the settings of the search.
    pub forecast: Forecast,
}

/// Looks for encounters like `bands` that meet a goal against the table's party: with more or fewer
/// of a foe, with a like creature in its place, or with some weaker kin beside it.
///
/// It plays about ten times `settings.runs` fights, and tells `report` the share that is done.
pub fn tune(
    library: &Arc<Library>,
    table: &Table,
    bands: &[Band],
    goal: Goal,
    settings: &Settings,
    progress: &Progress,
    report: impl Fn(f64),
) -> Result<Tuning, EncounterError> {
    let runs = |fewer: u64| (settings.runs / fewer).max(FEWEST_RUNS).min(settings.runs);
    let present = Forecaster::of_encounter(Arc::clone(library), table, bands, progress)?
        .run(&Settings { runs: runs(SECOND_LOOK), ..*settings }, progress)?;
    let is_near = goal.miss(&present) < LUCK;
    let tried = vec![Tried { bands: bands.to_vec(), distance: 0.0, forecast: present }];
    let first = Settings { runs: runs(FIRST_LOOK), ..*settings };
    let mut search = Search { library, table, bands, goal, settings: first, progress, tried };
    search.explore(|done| report(0.5 * done));

    let mut hopefuls = search.tried[1..].to_vec();
    rank(&mut hopefuls, goal, LUCK);
    let hopefuls = take_turns(hopefuls, bands, goal);
    let (mut met, mut missed) = (Vec::<Tried>::new(), Vec::<Tried>::new());
    let mut in_full = 0;
    for mut hopeful in hopefuls {
        let done = met.len() + missed.len();
        if progress.is_cancelled()
            || done == SECOND_LOOKS
            || met.len() == OFFERS
            || in_full == IN_FULL
        {
            break;
        }
        if met.iter().any(|offer| offer.has_creatures_of(&hopeful)) {
            continue;
        }
        report(
            0.5 + 0.5 * (done as f64 / SECOND_LOOKS as f64).max(met.len() as f64 / OFFERS as f64),
        );
        let Some(second) = search.play(&hopeful.bands, runs(SECOND_LOOK)) else { continue };
        hopeful.forecast = second;
        if goal.miss(&hopeful.forecast) < LUCK / 8.0 {
            let Some(full) = search.play(&hopeful.bands, settings.runs) else { continue };
            (hopeful.forecast, in_full) = (full, in_full + 1);
        }
        let is_sure = hopeful.forecast.runs == settings.runs && goal.is_met_by(&hopeful.forecast);
        if is_sure { &mut met } else { &mut missed }.push(hopeful);
    }
    if met.is_empty() {
        met = nearest(&search, missed, settings.runs);
    }
    let present = is_near.then(|| search.play(bands, settings.runs)).flatten();
    Ok(Tuning {
        offers: met
            .into_iter()
            .map(|it| Tuned { bands: it.bands, forecast: it.forecast })
            .collect(),
        is_met_already: present.is_some_and(|forecast| goal.is_met_by(&forecast)),
        tried: search.tried.len() - 1,
    })
}

/// Those that may meet the goal come first, by their distance and how near they are to its middle.
fn rank(all: &mut [Tried], goal: Goal, luck: f64) {
    let order = |it: &Tried| {
        let miss = goal.miss(&it.forecast);
        let off = (it.forecast.anyone_drops.value - goal.drops()).abs();
        (if miss > luck { miss } else { 0.0 }, it.distance + 2.0 * off + 4.0 * miss)
    };
    all.sort_by(|a, b| {
        let (a, b) = (order(a), order(b));
        a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
    });
}

/// Has those that only change a number and those with another creature take turns, for as long as
/// they may meet the goal.
fn take_turns(ranked: Vec<Tried>, given: &[Band], goal: Goal) -> Vec<Tried> {
    let is_new = |band: &Band| given.iter().all(|it| it.creature != band.creature);
    let mut seen = [0, 0];
    let mut turns = Vec::new();
    for it in ranked {
        let turn = &mut seen[usize::from(it.bands.iter().any(is_new))];
        *turn += 1;
        turns.push((if goal.miss(&it.forecast) > LUCK { usize::MAX } else { *turn }, it));
    }
    turns.sort_by_key(|(turn, _)| *turn);
    turns.into_iter().map(|(_, it)| it).collect()
}

/// The least misses, played in full. Any that then meet the goal leave no room for the others.
fn nearest(search: &Search<'_>, mut missed: Vec<Tried>, runs: u64) -> Vec<Tried> {
    rank(&mut missed, search.goal, 0.0);
    let in_full = |it: Tried| match it.forecast.runs == runs {
        true => Some(it),
        false => Some(Tried { forecast: search.play(&it.bands, runs)?, ..it }),
    };
    let mut nearest: Vec<_> = missed.into_iter().take(OFFERS).filter_map(in_full).collect();
    rank(&mut nearest, search.goal, 0.0);
    if nearest.iter().any(|it| search.goal.is_met_by(&it.forecast)) {
        nearest.retain(|it| search.goal.is_met_by(&it.forecast));
    }
    nearest
}

impl Tried {
    /// Whether the two have the same creatures, and differ in the number of only one.
    fn has_creatures_of(&self, other: &Self) -> bool {
        let pairs = || self.bands.iter().zip(&other.bands);
        self.bands.len() == other.bands.len()
            && pairs().all(|(own, theirs)| own.creature == theirs.creature)
            && pairs().filter(|(own, theirs)| own.count != theirs.count).count() < 2
    }
}
