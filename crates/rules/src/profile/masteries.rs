//! Compiling a weapon's mastery property into its attack.

use std::sync::Arc;

use super::{Arms, Profile};
use crate::combatant::Sheet;
use crate::content::{
    AttackStep, Clause, Effect, Guarded, Item, Modifier, Shelves, Step, Steps, Tag, Term, When,
};
use crate::words::{DamageType, Id, Set};

/// The tick that leaves a mastery property unused.
const NO_MASTERY: &str = "no-mastery";

impl<'a> Shelves<'a> {
    /// A weapon's mastery property: its own, or that of the plain weapon that it counts as, in
    /// whichever edition gives that one.
    pub fn mastery_of(self, item: &Item) -> Option<&'a Arc<Effect>> {
        let weapon = item.weapon.as_ref()?;
        let base = weapon.plain_id(item);
        let of_base = |shelves: Self| shelves.get::<Item>(&base)?.weapon.as_ref()?.mastery.as_ref();
        let mut editions = [self.edition()].into_iter().chain(self.edition().others());
        let plain = || editions.find_map(|edition| of_base(self.for_edition(edition)));
        self.get(weapon.mastery.as_ref().or_else(plain)?)
    }
}

impl Profile {
    /// Gives a weapon its mastery property, if the sheet has mastered its kind.
    pub(super) fn master(&self, shelves: Shelves<'_>, sheet: &Sheet, item: &Item, arms: &mut Arms) {
        if matches!(sheet, Sheet::Character(sheet) if sheet.masteries.contains(&arms.base)) {
            arms.mastery = shelves.mastery_of(item).cloned();
            let swaps = self.features.iter().flat_map(|feature| &feature.effect.masteries);
            arms.swaps = swaps.filter_map(|id| shelves.get(id)).cloned().collect();
        }
    }
}

impl Arms {
    /// The ticks that leave its own mastery property unused: `no-mastery`, then each swap.
    pub fn mastery_ticks(&self) -> impl Iterator<Item = Id> {
        let swaps = self.swaps.iter().map(|swap| Id::new(&swap.name));
        self.mastery.iter().map(|_| Id::new(NO_MASTERY)).chain(swaps)
    }

    /// The tags that its own mastery property gives an attack with these ticks.
    #[inline]
    pub fn mastery_tags(&self, ticks: &[Id]) -> Set<Tag> {
        let is_used = |_: &&Arc<Effect>| !self.mastery_ticks().any(|tick| ticks.contains(&tick));
        let modifiers = self.mastery.iter().filter(is_used).flat_map(|it| &it.modifiers);
        modifiers.fold(Set::empty(), |all, modifier| match modifier.what {
            Modifier::AttackIs(tags) => all | tags,
            _ => all,
        })
    }

    /// Adds what the property, or the one that is ticked in its place, does on a hit and on a miss.
    pub(super) fn add_mastery_to(&self, attack: &mut AttackStep) {
        let Some(own) = &self.mastery else { return };
        let ticks: Vec<When> = self.mastery_ticks().map(|tick| Clause::Tick(tick).into()).collect();
        let kind = attack.damage.all_terms().find_map(|term| term.damage);
        // Of several swaps that are ticked, the first counts.
        let unless = |count: usize| Clause::Not(Clause::Any(ticks[..count].to_vec()).into());
        let swaps = self.swaps.iter().zip(1..).map(|(swap, index)| {
            (swap, When(vec![Clause::Tick(Id::new(&swap.name)), unless(index)]))
        });
        for (mastery, when) in [(own, unless(ticks.len()).into())].into_iter().chain(swaps) {
            attack.hit.extend(guarded(&mastery.hit, &when, kind));
            attack.miss.extend(guarded(&mastery.miss, &when, kind));
        }
    }
}

/// The steps under one more guard, with the weapon's type on any damage that has none.
fn guarded(
    steps: &Steps,
    when: &When,
    kind: Option<DamageType>,
) -> impl Iterator<Item = Guarded<Step>> {
    steps.iter().cloned().map(move |mut step| {
        if let Step::Damage(damage) = &mut step.what {
            let typed = |term: &Term| Term { damage: term.damage.or(kind), ..*term };
            *damage = damage.all_terms().map(typed).collect();
        }
        step.when.0.extend(when.0.iter().cloned());
        step
    })
}
