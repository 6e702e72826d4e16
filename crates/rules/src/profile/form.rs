//! What a combatant keeps in another creature's form.

use std::collections::BTreeMap;

use super::{Feature, Profile, gear};
use crate::combatant::Form;
use crate::content::Origin;
use crate::words::{Ability, Skill, Word};

impl Profile {
    /// A form hides its bearer's spells and gear, but not what the bearer has left of them.
    pub(super) fn wear_over(&mut self, own: Self, form: &Form) {
        if form.keeps_mind {
            self.keep_mind_of(&own);
            let origin = |feature: &Feature| match feature.class {
                _ if own.challenge.is_some() => Origin::StatBlock,
                Some(_) => Origin::Class,
                None if own.kin.iter().any(|race| race.is_of(&feature.from)) => Origin::Race,
                None => Origin::Feat,
            };
            let is_kept = |feature: &Feature| {
                !feature.from.is_empty()
                    && feature.from != gear::FROM
                    && !form.loses.contains(origin(feature))
            };
            for feature in own.features.into_iter().filter(is_kept) {
                self.add_moves(&feature.effect, feature.power);
                self.concerns |= feature.concerns;
                self.features.push(feature);
            }
        }
        own.pools.into_iter().for_each(|pool| self.add_pool(pool));
        (self.slots, self.pact, self.hit_dice) = (own.slots, own.pact, own.hit_dice);
    }

    /// The bearer keeps its mental scores and its proficiencies, and has the form's printed bonus
    /// only where that is higher. It takes none of the form's legendary actions.
    fn keep_mind_of(&mut self, own: &Self) {
        for ability in [Ability::Int, Ability::Wis, Ability::Cha] {
            self.scores[ability] = own.scores[ability];
        }
        self.training.include(&own.training);
        (self.proficiency, self.level, self.expertise, self.legendary) =
            (own.proficiency, own.level, own.expertise, 0);
        let scores = self.scores;
        self.legendary_in_lair = None;
        let kept = |ability, printed: Option<&i32>, times: i32| match printed {
            Some(printed) => scores.modifier(ability) + printed - own.scores.modifier(ability),
            None => scores.modifier(ability) + times * own.proficiency,
        };
        for &ability in Ability::ALL {
            let times = own.training.saves.contains(ability).into();
            let bonus = |printed| kept(ability, printed, times);
            keep_better(&mut self.printed_saves, &own.printed_saves, ability, bonus);
        }
        for &skill in Skill::ALL {
            let times =
                [own.training.skills, own.expertise].map(|it| i32::from(it.contains(skill)));
            let bonus = |printed| kept(skill.ability(), printed, times[0] + times[1]);
            keep_better(&mut self.printed_skills, &own.printed_skills, skill, bonus);
        }
    }
}

/// Leaves a form's printed bonus only if it beats its bearer's `bonus`, which stays printed if it was.
fn keep_better<'a, K: Ord>(
    form: &mut BTreeMap<K, i32>,
    own: &'a BTreeMap<K, i32>,
    key: K,
    bonus: impl FnOnce(Option<&'a i32>) -> i32,
) {
    let bonus = bonus(own.get(&key));
    if form.get(&key).is_none_or(|printed| *printed < bonus) {
        match own.contains_key(&key) {
            true => form.insert(key, bonus),
            false => form.remove(&key),
        };
    }
}
