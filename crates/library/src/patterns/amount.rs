//! Amounts as people type them: `1d8, 1d10 from level 10`.

use std::str::FromStr;

use rollwright_rules::content::{Formula, Stat, Term};
use rollwright_rules::limits;
use rollwright_rules::words::DamageType;
use serde::{Serialize, Serializer};

/// Reads values that each hold from a level, lowest first. One that names no level holds from the first.
pub(super) fn ladder<T: FromStr<Err: ToString>>(text: &str) -> Result<Vec<(u8, T)>, String> {
    let (text, mut rungs) = (text.to_lowercase(), Vec::<(u8, T)>::new());
    for rung in text.split([',', ';']).map(str::trim).filter(|it| !it.is_empty()) {
        let (value, from) =
            rung.split_once(" from ").or_else(|| rung.split_once(" at ")).unwrap_or((rung, "1"));
        let digits = from.trim_matches(|it: char| it.is_alphabetic() || it == ' ');
        let level = digits.parse().ok().filter(|level| (1..=limits::LEVEL).contains(level));
        let level = level.ok_or_else(|| format!("\"{from}\" is no level from 1 to 20"))?;
        if rungs.last().is_some_and(|(below, _)| *below >= level) {
            return Err(format!(
                "\"{rung}\" needs a higher level than what comes before it, as in \"{} from level 10\"",
                value.trim()
            ));
        }
        rungs.push((level, value.trim().parse().map_err(|error: T::Err| error.to_string())?));
    }
    Ok(rungs)
}

/// A formula for each of some levels. An empty one is written as no value.
#[derive(Clone, Default)]
pub(super) struct Amount(pub(super) Vec<(u8, Formula)>);

impl Amount {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What `make` gives, unless the blank was left empty.
    pub(super) fn then<T>(&self, make: impl FnOnce(&Self) -> T) -> Option<T> {
        (!self.is_empty()).then(|| make(self))
    }

    /// The level at which it starts, if that is not the first.
    pub(super) fn later_start(&self) -> Option<u8> {
        self.0.first().map(|(level, _)| *level).filter(|level| *level > 1)
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.0.iter().flat_map(|(_, formula)| formula.all_terms())
    }

    pub(super) fn stats(&self) -> impl Iterator<Item = Stat> {
        self.terms().filter_map(|term| term.times)
    }

    pub(super) fn negated(&self) -> Self {
        self.changed(|term| term.count = -term.count)
    }

    /// Gives a type to the terms that have none.
    pub(super) fn typed(&self, kind: Option<DamageType>) -> Self {
        self.changed(|term| term.damage = term.damage.or(kind))
    }

    /// Once for each level of the slot that is spent.
    pub(super) fn per_slot(&self) -> Self {
        self.changed(|term| term.times = Some(Stat::Slot))
    }

    /// With more added at every level.
    pub(super) fn plus(&self, more: &Self) -> Self {
        let mut levels: Vec<u8> = self.0.iter().chain(&more.0).map(|(level, _)| *level).collect();
        levels.sort_unstable();
        levels.dedup();
        let sum = |level| self.at(level).chain(more.at(level)).collect();
        Self(levels.into_iter().map(|level| (level, sum(level))).collect())
    }

    fn at(&self, level: u8) -> impl Iterator<Item = Term> {
        let rung = self.0.iter().rfind(|(from, _)| *from <= level);
        rung.into_iter().flat_map(|(_, formula)| formula.all_terms().copied())
    }

    fn changed(&self, change: impl Fn(&mut Term)) -> Self {
        let changed = |(level, formula): &(u8, Formula)| {
            let mut terms: Vec<_> = formula.all_terms().copied().collect();
            terms.iter_mut().for_each(&change);
            (*level, terms.into_iter().collect())
        };
        Self(self.0.iter().map(changed).collect())
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [] => to.serialize_none(),
            [(1, always)] => always.serialize(to),
            rungs => to.collect_map(rungs.iter().map(|(level, it)| (level.to_string(), it))),
        }
    }
}
