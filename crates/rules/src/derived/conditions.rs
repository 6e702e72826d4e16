//! The standard conditions and exhaustion as a combatant holds them.

use std::sync::{Arc, LazyLock};

use super::{Concern, Held};
use crate::combatant::{Chip, Combatant, Power};
use crate::content::{Effect, Library, Modifier, Moment, Shelves};
use crate::limits;
use crate::words::{Condition, Name, Set, Word};

/// The rules of each standard condition, looked up once so that no roll has to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ConditionRules(Arc<[Standing]>);

/// A condition's entry, with what it and its levels bear on.
#[derive(Debug, PartialEq, Eq)]
struct Standing {
    effect: Arc<Effect>,
    concerns: Set<Concern>,
    moments: Set<Moment>,
}

impl Standing {
    fn of(effect: Arc<Effect>) -> Self {
        let parts = || effect.levels.iter().chain([&effect]);
        let concerns = parts().flat_map(|part| Concern::of(part)).collect();
        let moments = parts().flat_map(|part| &part.triggers).flat_map(|it| it.on).collect();
        Self { effect, concerns, moments }
    }
}

impl Default for ConditionRules {
    fn default() -> Self {
        static CORE: LazyLock<ConditionRules> =
            LazyLock::new(|| ConditionRules::of(Library::new().shelves()));
        CORE.clone()
    }
}

impl ConditionRules {
    pub(crate) fn of(shelves: Shelves<'_>) -> Self {
        Self(
            Condition::ALL
                .iter()
                .map(|it| Standing::of(Arc::clone(shelves.rules_of(*it))))
                .collect(),
        )
    }

    /// The same rules without the modifiers that `keeps` turns down.
    pub(crate) fn filtered(&self, keeps: impl Fn(&Modifier) -> bool) -> Self {
        let filter = |standing: &Standing| {
            let mut effect = Arc::clone(&standing.effect);
            if !effect.modifiers.iter().all(|it| keeps(&it.what)) {
                Arc::make_mut(&mut effect).modifiers.retain(|it| keeps(&it.what));
            }
            Standing::of(effect)
        };
        Self(self.0.iter().map(filter).collect())
    }

    /// These conditions, and all that they bring with them.
    pub(super) fn with_brought(&self, imposed: Set<Condition>) -> Set<Condition> {
        let (mut all, mut new) = (imposed, imposed);
        while !new.is_empty() {
            let rules = (new - Condition::Exhaustion).iter().map(|it| &self.0[it as usize].effect);
            new = rules.flat_map(|it| it.conditions.iter().copied()).collect::<Set<_>>() - all;
            all |= new;
        }
        all
    }
}

/// The name and the numbers of a level of exhaustion.
fn exhaustion_level(level: u8) -> &'static (Name, Power) {
    static LEVELS: LazyLock<Vec<(Name, Power)>> = LazyLock::new(|| {
        let level = |level| (format!("Exhaustion {level}").into(), Power { level, ..Power::NONE });
        (0..=limits::EXHAUSTION).map(level).collect()
    });
    &LEVELS[usize::from(level.min(limits::EXHAUSTION))]
}

impl Combatant {
    /// The rules that a standard condition has for it. Exhaustion's are the ladder.
    #[inline]
    pub fn rules_of(&self, condition: Condition) -> &Arc<Effect> {
        &self.standing(condition).effect
    }

    #[inline]
    fn standing(&self, condition: Condition) -> &Standing {
        &self.profile().condition_rules.0[condition as usize]
    }

    /// The conditions whose rules hold for it. Exhaustion's hold by its level, and not by a chip.
    #[inline]
    fn ruling_conditions(&self) -> Set<Condition> {
        let others = self.conditions() - Condition::Exhaustion;
        if self.exhaustion > 0 { others | Condition::Exhaustion } else { others }
    }

    /// A condition's entry, then any levels of it that have been reached.
    pub(crate) fn parts_of(
        &self,
        condition: Condition,
    ) -> impl Iterator<Item = &Arc<Effect>> + Clone {
        let entry = self.rules_of(condition);
        [entry].into_iter().chain(entry.levels.iter().take(self.exhaustion.into()))
    }

    /// The effects of its conditions and its exhaustion, each with its condition and its place
    /// among that condition's [parts](Self::parts_of).
    pub(crate) fn condition_effects(
        &self,
    ) -> impl Iterator<Item = (Condition, usize, &Arc<Effect>)> + Clone {
        self.ruling_conditions().iter().flat_map(|condition| {
            self.parts_of(condition).enumerate().map(move |(part, it)| (condition, part, it))
        })
    }

    /// What those effects may bear on, and the moments of their triggers.
    pub(super) fn condition_concerns(&self) -> (Set<Concern>, Set<Moment>) {
        let all = self.ruling_conditions().iter().map(|it| self.standing(it));
        all.fold(Default::default(), |all, it| (all.0 | it.concerns, all.1 | it.moments))
    }

    /// Calls `visit` on those that may bear on `concern`, exhaustion last, each with the chip whose
    /// source its guards read.
    #[inline]
    pub(super) fn each_condition<'a>(
        &'a self,
        concern: Concern,
        mut visit: impl FnMut(Held<'a>, Option<&'a Chip>),
    ) {
        for condition in self.conditions() - Condition::Exhaustion {
            let Standing { effect, concerns, .. } = self.standing(condition);
            if concerns.contains(concern) {
                let held = Held { name: &effect.name, effect, power: &Power::NONE, chip: None };
                visit(held, self.imposing(condition));
            }
        }
        if self.exhaustion > 0 {
            let (name, power) = exhaustion_level(self.exhaustion);
            for effect in self.parts_of(Condition::Exhaustion) {
                visit(Held { name, effect, power, chip: None }, None);
            }
        }
    }

    fn imposing(&self, condition: Condition) -> Option<&Chip> {
        self.chips.iter().find(|chip| chip.effect.conditions.contains(&condition))
    }

    /// A part of a condition's rules as a chip, for its triggers to run from. It stands for the
    /// first chip that imposes the condition, and so has that one's source and DC, and can end it.
    pub(crate) fn condition_chip(&self, condition: Condition, part: usize) -> Option<Chip> {
        let effect = Arc::clone(self.parts_of(condition).nth(part)?);
        let mut chip = self.imposing(condition).cloned().unwrap_or_default();
        (chip.name, chip.effect) = (self.rules_of(condition).name.clone(), effect);
        if condition == Condition::Exhaustion {
            chip.power = exhaustion_level(self.exhaustion).1;
        }
        self.ruling_conditions().contains(condition).then_some(chip)
    }
}
