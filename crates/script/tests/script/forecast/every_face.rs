//! Playing a command through the engine with every face of every die.
//!
//! The command is run until it lacks a die, and then again with each way that die can fall. Runs
//! whose finished rolls came to the same outcomes and damage go on as one.

use std::collections::{BTreeMap, BTreeSet};

use rollwright_library::builtin;
use rollwright_rules::words::Name;
use rollwright_rules::{CombatantId, Command, Event, Halt, Host, Outcome, Table, Throw, execute};

/// The chances and the mean for one target.
#[derive(Debug, Default)]
pub struct Counted {
    pub success: f64,
    pub critical: f64,
    pub damage: f64,
    pub drop: f64,
    /// The chance of gaining each chip.
    pub chips: BTreeMap<Name, f64>,
}

/// All that the rest of a run depends on.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Course {
    /// Each test's roller, its other party, and whether it succeeded and was critical.
    tests: Vec<(CombatantId, Option<CombatantId>, bool, bool)>,
    taken: BTreeMap<CombatantId, i32>,
    /// The damage of each hit, since a feature may answer one and not their sum.
    hits: Vec<i32>,
    /// The totals of the other dice, such as Sleep's.
    drawn: Vec<i32>,
    chips: BTreeSet<(CombatantId, Name)>,
    /// The faces of the roll that is under way.
    pending: Vec<u16>,
}

struct Replay<'a> {
    faces: &'a [u16],
    course: Course,
    /// The count and sides of the first dice that it lacked.
    lacks: Option<(usize, u16)>,
}

impl Host for Replay<'_> {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        let Some((given, rest)) = self.faces.split_at_checked(faces.len()) else {
            self.lacks.get_or_insert((faces.len(), throw.sides));
            return None;
        };
        faces.copy_from_slice(given);
        self.course.pending.extend(given);
        self.faces = rest;
        Some(())
    }

    fn report(&mut self, event: Event) {
        let course = &mut self.course;
        match event {
            Event::Tested { who, roll, .. } => course.tests.push((
                who.id,
                roll.other.as_ref().map(|it| it.id),
                roll.outcome.is_success(),
                roll.outcome == Outcome::Critical,
            )),
            Event::Damaged { who, taken, .. } => {
                *course.taken.entry(who.id).or_default() += taken;
                course.hits.push(taken);
            }
            Event::RolledFor { amount, .. } => course.drawn.push(amount.total),
            // The Prone of a fall has no origin, and is not the action's own.
            Event::ChipGained { who, chip, origin, .. } if !origin.is_empty() => {
                course.chips.insert((who.id, chip));
                return;
            }
            _ => return,
        }
        course.pending.clear();
    }
}

/// Each way that some dice can fall, in any order, with its chance.
fn falls(count: usize, sides: u16) -> BTreeMap<Vec<u16>, f64> {
    (0..count).fold(BTreeMap::from([(Vec::new(), 1.0)]), |ways, _| {
        let mut longer = BTreeMap::new();
        for ((faces, chance), face) in ways.iter().flat_map(|it| (1..=sides).map(move |n| (it, n)))
        {
            let mut faces = [&faces[..], &[face]].concat();
            faces.sort_unstable();
            *longer.entry(faces).or_default() += chance / f64::from(sides);
        }
        longer
    })
}

/// What the command comes to for each of `targets`.
pub fn count(table: &Table, command: &Command, targets: &[CombatantId]) -> Vec<Counted> {
    let mut all: Vec<_> = targets.iter().map(|_| Counted::default()).collect();
    let mut runs = vec![(Vec::new(), 1.0)];
    // Keyed by how far they have come, so that all the ways into a course are in before it goes on.
    let mut waiting = BTreeMap::new();
    loop {
        for (faces, chance) in runs {
            let mut after = table.clone();
            let mut host = Replay { faces: &faces, course: Course::default(), lacks: None };
            let result = execute(builtin(), &mut after, command, &mut host);
            let Replay { course, lacks, .. } = host;
            if let (Err(Halt::Waiting), Some(dice)) = (&result, lacks) {
                let rolls = course.tests.len() + course.hits.len() + course.drawn.len();
                let key = (rolls, course.pending.len(), course);
                waiting.entry(key).or_insert((faces, dice, 0.0)).2 += chance;
                continue;
            }
            result.expect("the command is allowed");
            for (id, sum) in targets.iter().zip(&mut all) {
                let first = course.tests.iter().find(|it| it.0 == *id || it.1 == Some(*id));
                sum.success += chance * f64::from(first.is_some_and(|it| it.2));
                sum.critical += chance * f64::from(first.is_some_and(|it| it.3));
                sum.damage += chance * f64::from(course.taken.get(id).copied().unwrap_or(0));
                sum.drop += chance * f64::from(after.combatant(*id).is_some_and(|it| it.hp() == 0));
                for (_, chip) in course.chips.iter().filter(|(holder, _)| holder == id) {
                    *sum.chips.entry(chip.clone()).or_default() += chance;
                }
            }
        }
        let Some((_, (faces, (count, sides), chance))) = waiting.pop_first() else { return all };
        let longer = |(more, odds): (Vec<u16>, f64)| ([&faces[..], &more].concat(), chance * odds);
        runs = falls(count, sides).into_iter().map(longer).collect();
    }
}
