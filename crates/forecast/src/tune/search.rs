//! Looking for encounters near a goal, a few fights at a time.
//!
//! Each kind of change is a dial that runs from easy to hard, such as the number of one creature.
//! A dial is turned in growing steps until the goal is passed, and the last step is then halved.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rollwright_rules::Table;
use rollwright_rules::content::{Band, Creature, Library};
use rollwright_rules::words::{Id, Side};

use super::Goal;
use super::likeness::{Like, likes};
use crate::forecaster::{Forecaster, Progress};
use crate::report::Forecast;
use crate::settings::Settings;
use crate::staging::shelves_of;

/// The bands that are varied one by one: those that are worth the most.
const BANDS: usize = 3;
/// The closest kin that are tried in a band's place, and beside the chief band.
const KIN: usize = 2;
/// A band can grow to this many, or to twice its number.
const CROWD: usize = 24;
/// What counts as how far from the encounter: another creature, before its unlikeness; a band
/// more or fewer; and a band that is twice or half as large.
const SWAP: f64 = 0.3;
const BAND: f64 = 0.7;
const DOUBLING: f64 = 0.35;

/// An encounter that has been tried.
#[derive(Clone)]
pub(super) struct Tried {
    pub(super) bands: Vec<Band>,
    /// How far it is from the encounter that is tuned.
    pub(super) distance: f64,
    pub(super) forecast: Forecast,
}

pub(super) struct Search<'a> {
    pub(super) library: &'a Arc<Library>,
    pub(super) table: &'a Table,
    pub(super) bands: &'a [Band],
    pub(super) goal: Goal,
    /// Those of a first look.
    pub(super) settings: Settings,
    pub(super) progress: &'a Progress,
    pub(super) tried: Vec<Tried>,
}

impl<'a> Search<'a> {
    /// Turns every dial, and reports the share of that which is done.
    pub(super) fn explore(&mut self, report: impl Fn(f64)) {
        let mut foes: Vec<_> = (0..self.bands.len())
            .filter(|place| self.bands[*place].side == Side::Foes)
            .filter_map(|place| Some((place, self.creature(&self.bands[place])?)))
            .collect();
        foes.sort_by_key(|(place, it)| {
            Reverse(u64::from(it.xp()) * u64::from(self.bands[*place].count))
        });
        if foes.len() > 1 {
            self.scale_all();
        }
        let (is_alone, count) = (foes.len() == 1, foes.len().min(BANDS));
        for (done, &(place, creature)) in foes.iter().take(BANDS).enumerate() {
            let report = |part: f64| report((done as f64 + part) / count as f64);
            let likes = self.likes(&self.bands[place], creature);
            let fewer = self.vary_count(self.bands, place, usize::from(is_alone), 0.0);
            report(0.2);
            let kin = likes.iter().copied().take(KIN);
            for (turn, like) in
                self.climb(place, creature, &likes).into_iter().chain(kin).enumerate()
            {
                self.vary_count(&swapped(self.bands, place, like), place, 1, SWAP + like.distance);
                report(0.4 + 0.1 * turn as f64);
            }
            if let Some(fewer) = fewer.filter(|fewer| done == 0 && *fewer > 0) {
                let weaker = likes.iter().filter(|like| like.creature.xp() < creature.xp());
                weaker.take(KIN).for_each(|like| self.add_helpers(place, fewer, *like));
            }
        }
    }

    /// Plays an encounter. `None` if it cannot be, or if the search is cancelled.
    pub(super) fn play(&self, bands: &[Band], runs: u64) -> Option<Forecast> {
        if self.progress.is_cancelled() {
            return None;
        }
        let forecaster =
            Forecaster::of_encounter(Arc::clone(self.library), self.table, bands, self.progress)
                .ok()?;
        let forecast = forecaster.run(&Settings { runs, ..self.settings }, self.progress).ok();
        forecast.filter(|forecast| forecast.runs == runs)
    }

    fn creature(&self, band: &Band) -> Option<&'a Creature> {
        shelves_of(self.library, self.table, band).get::<Creature>(&band.creature).map(|it| &**it)
    }

    /// Those that the encounter has already are reached by their own counts.
    fn likes(&self, band: &Band, creature: &Creature) -> Vec<Like<'a>> {
        let present: Vec<_> = self.bands.iter().filter_map(|band| self.creature(band)).collect();
        let mut likes = likes(shelves_of(self.library, self.table, band), creature);
        likes.retain(|like| present.iter().all(|it| it.name != like.creature.name));
        likes
    }

    /// More or fewer of one band. Gives the most that are not too hard.
    fn vary_count(
        &mut self,
        bands: &[Band],
        place: usize,
        least: usize,
        distance: f64,
    ) -> Option<usize> {
        let count = bands[place].count as usize;
        self.turn(least..=CROWD.max(2 * count), count, |now| {
            (counted(bands, place, now), distance + stride(count, now))
        })
    }

    /// More or fewer of every foe, in proportion.
    fn scale_all(&mut self) {
        let bands = self.bands;
        let foes = bands.iter().filter(|band| band.side == Side::Foes);
        let count = foes.map(|band| band.count as usize).sum::<usize>().max(1);
        self.turn(1..=CROWD.max(2 * count), count, |now| {
            let mut bands = bands.to_vec();
            for band in bands.iter_mut().filter(|band| band.side == Side::Foes) {
                band.count = ((band.count as usize * now + count / 2) / count).max(1) as u32;
            }
            (bands, stride(count, now))
        });
    }

    /// The most like creature of each challenge, in a band's place. Gives those on either side of
    /// the goal.
    fn climb(&mut self, place: usize, creature: &Creature, likes: &[Like<'a>]) -> Vec<Like<'a>> {
        let mut ladder = likes.to_vec();
        ladder.sort_by_key(|like| like.creature.cr);
        ladder.dedup_by_key(|like| like.creature.cr);
        let Some(top) = ladder.len().checked_sub(1) else { return ladder };
        let (bands, start) =
            (self.bands, ladder.partition_point(|it| it.creature.cr < creature.cr));
        let rung = self.turn(0..=top, start, |rung| {
            (swapped(bands, place, ladder[rung]), SWAP + ladder[rung].distance)
        });
        ladder.into_iter().skip(rung.unwrap_or(0)).take(1 + usize::from(rung.is_some())).collect()
    }

    /// Some weaker kin beside `count` of a band, for the gap that one more of it would jump.
    fn add_helpers(&mut self, place: usize, count: usize, like: Like<'_>) {
        let (mut bands, chief) = (counted(self.bands, place, count), &self.bands[place]);
        let mut helpers = Band::new(Id::new(&like.creature.name), 1);
        (helpers.edition, helpers.hidden) = (chief.edition, chief.hidden);
        bands.push(helpers);
        let distance = stride(chief.count as usize, count) + BAND + like.distance / 2.0;
        self.turn(1..=CROWD / 2, 1, |now| (counted(&bands, bands.len() - 1, now), distance));
    }

    /// Turns a dial from `start`. Gives its highest setting that is not too hard.
    fn turn(
        &mut self,
        dial: RangeInclusive<usize>,
        start: usize,
        encounter: impl Fn(usize) -> (Vec<Band>, f64),
    ) -> Option<usize> {
        let (least, most) = dial.into_inner();
        let (mut easy, mut hard) = (None, None);
        let (mut now, mut step) = (start.clamp(least, most), (start / 4).max(1));
        while easy != Some(now) && hard != Some(now) {
            *(if self.is_too_hard(encounter(now)) { &mut hard } else { &mut easy }) = Some(now);
            now = match (easy, hard) {
                (Some(easy), Some(hard)) => easy.midpoint(hard),
                (Some(_), None) => (now + step).min(most),
                _ => now.saturating_sub(step).max(least),
            };
            step *= 2;
        }
        easy
    }

    /// One that cannot be played counts as too hard.
    fn is_too_hard(&mut self, (bands, distance): (Vec<Band>, f64)) -> bool {
        if let Some(known) = self.tried.iter().find(|known| known.bands == bands) {
            return self.goal.is_passed_by(&known.forecast);
        }
        let Some(forecast) = self.play(&bands, self.settings.runs) else { return true };
        let is_passed = self.goal.is_passed_by(&forecast);
        self.tried.push(Tried { bands, distance, forecast });
        is_passed
    }
}

fn counted(bands: &[Band], place: usize, count: usize) -> Vec<Band> {
    let mut bands = bands.to_vec();
    bands[place].count = count as u32;
    bands.retain(|band| band.count > 0);
    bands
}

fn swapped(bands: &[Band], place: usize, like: Like<'_>) -> Vec<Band> {
    let mut bands = bands.to_vec();
    bands[place].creature = Id::new(&like.creature.name);
    bands
}

/// How far one count is from another.
fn stride(from: usize, to: usize) -> f64 {
    if to == 0 { BAND } else { DOUBLING * (to as f64 / from.max(1) as f64).log2().abs() }
}
