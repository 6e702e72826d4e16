//! Where a series can stand after some of its attacks. What would go on alike is kept as one.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use rollwright_rules::words::{Id, Name};
use rollwright_rules::{Combatant, CombatantId, Series, Spent, Table};

use crate::odds::damage::Target;

/// The attacks that are left, and a table that is right in all but its targets' hit points.
pub(super) struct Stage {
    pub(super) series: Series,
    pub(super) table: Table,
    pub(super) ways: Vec<Way>,
}

/// One way to a stage. Within it, no target's wounds depend on another's.
pub(super) struct Way {
    pub(super) chance: f64,
    pub(super) targets: Vec<Aimed>,
}

/// What has happened to a target. One that has dropped has the default.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Aimed {
    pub(super) wounds: Target,
    pub(super) is_attacked: bool,
    /// The effects that have reached it, sorted.
    pub(super) gained: Vec<Name>,
}

impl Way {
    /// The part of a target's wounds that lies within some amounts, if there is any.
    pub(super) fn wounds_within(&self, on: usize, taken: &RangeInclusive<usize>) -> Option<Target> {
        Some(self.targets[on].wounds.within(taken)).filter(|part| part.standing() > 0.0)
    }

    pub(super) fn with(&self, on: usize, chance: f64, aimed: Aimed) -> Self {
        let mut targets = self.targets.clone();
        targets[on] = aimed;
        Self { chance, targets }
    }

    /// Whether the two differ only in the wounds of one target.
    fn is_like(&self, other: &Self, on: usize) -> bool {
        self.targets.iter().zip(&other.targets).enumerate().all(|(place, (own, other))| {
            (own.is_attacked, &own.gained) == (other.is_attacked, &other.gained)
                && (place == on || own.wounds == other.wounds)
        })
    }

    fn absorb(&mut self, other: &Self, on: usize) {
        let (sum, mut wounds) = (self.chance + other.chance, Target::default());
        for way in [&*self, other] {
            wounds.add(&way.targets[on].wounds, way.chance / sum);
        }
        (self.chance, self.targets[on].wounds) = (sum, wounds);
    }
}

/// What an attack can have changed about a combatant that a later one could read.
#[derive(PartialEq)]
struct Bearing {
    /// Each chip, with its source if that is still to attack.
    chips: BTreeSet<(Name, Option<CombatantId>)>,
    once: BTreeSet<Id>,
    spent: Spent,
    exhaustion: u8,
}

type Bearings = Vec<Option<Bearing>>;

/// Stages, in the order in which they were found.
pub(super) struct Stages {
    targets: Vec<CombatantId>,
    all: Vec<Stage>,
    /// The place of each, by its series and the bearing of all who are still in that.
    places: HashMap<Series, Vec<(Bearings, usize)>>,
}

impl Stages {
    pub(super) fn new(targets: Vec<CombatantId>) -> Self {
        Self { targets, all: Vec::new(), places: HashMap::new() }
    }

    pub(super) fn take(&mut self) -> Vec<Stage> {
        self.places.clear();
        std::mem::take(&mut self.all)
    }

    /// `on` is the place of the target that was last attacked.
    pub(super) fn add(&mut self, series: &Series, table: &Table, ways: Vec<Way>, on: usize) {
        if ways.is_empty() {
            return;
        }
        let involved = self.targets.iter().copied().chain(series.attackers());
        let standing = |id| table.combatant(id).filter(|it| it.life.is_up());
        let bearings: Vec<_> = involved.map(|id| Some(bearing(standing(id)?, series))).collect();
        let known = self.places.entry(series.clone()).or_default();
        let found = known.iter().find(|(theirs, _)| *theirs == bearings).map(|(_, place)| *place);
        let place = found.unwrap_or_else(|| {
            known.push((bearings, self.all.len()));
            self.all.push(Stage { series: series.clone(), table: table.clone(), ways: Vec::new() });
            self.all.len() - 1
        });
        let known = &mut self.all[place].ways;
        for way in ways.into_iter().filter(|way| way.chance > 0.0) {
            match known.iter_mut().find(|known| known.is_like(&way, on)) {
                Some(like) => like.absorb(&way, on),
                None => known.push(way),
            }
        }
    }
}

fn bearing(it: &Combatant, series: &Series) -> Bearing {
    let is_to_come = |source: &CombatantId| series.attackers().any(|who| who == *source);
    let chips = it.chips.iter().map(|chip| (chip.name.clone(), chip.source.filter(is_to_come)));
    Bearing {
        chips: chips.collect(),
        once: it.budget.once.iter().cloned().collect(),
        spent: it.spent.clone(),
        exhaustion: it.exhaustion,
    }
}
