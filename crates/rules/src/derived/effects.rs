//! Walking the effects that a combatant holds.

use enumset::{EnumSetType, enum_set as set};

use super::{Situation, Viewpoint};
use crate::combatant::{Chip, Combatant, Power};
use crate::content::{Activity, Effect, Guarded, Hindrance, Modifier, Roll, Rule, longhands};
use crate::words::{Name, Set};

/// The number that a modifier bears on. A fold skips a combatant with nothing that concerns it.
#[derive(Debug, EnumSetType)]
pub(crate) enum Concern {
    Attack,
    Attacked,
    Save,
    Check,
    Ac,
    Speed,
    MaxHp,
    Damage,
    DamageTaken,
    SpellDamage,
    Wield,
    AttackIs,
    Swings,
    Healing,
    Defense,
    Blocks,
    SpellDc,
    Immunity,
    Rule,
    Score,
    Size,
    Proof,
    Actions,
    Apart,
    Casting,
    MaxHpPercent,
    Critical,
    HalfDamage,
    BestHealing,
    SaveDamage,
    MissDamage,
    FewerDice,
    Cannot,
    AllDamage,
    Ignores,
    /// Not a number: a rule or an immunity has a guard, which may read anything about its holder.
    GuardedStatus,
}

impl Concern {
    pub(crate) fn of(effect: &Effect) -> Set<Self> {
        let mut all = Set::empty();
        for modifier in &effect.modifiers {
            let concerns = Self::of_modifier(&modifier.what);
            all |= concerns;
            if !modifier.when.is_empty()
                && !concerns
                    .is_disjoint(Self::Rule | Self::Immunity | Self::Size | Self::MaxHpPercent)
            {
                all |= Self::GuardedStatus;
            }
        }
        all
    }

    #[cold]
    fn of_shorthands(rules: Set<Rule>) -> Set<Self> {
        longhands(rules).flat_map(|it| Self::of_modifier(&it.what)).collect()
    }

    pub(crate) fn of_roll(roll: Roll) -> Self {
        match roll {
            Roll::Attack => Self::Attack,
            Roll::Attacked => Self::Attacked,
            Roll::Save => Self::Save,
            Roll::Check => Self::Check,
        }
    }

    pub(super) fn of_modifier(modifier: &Modifier) -> Set<Self> {
        use Modifier as M;
        Set::only(match modifier {
            M::Advantage(rolls)
            | M::Disadvantage(rolls)
            | M::NoAdvantage(rolls)
            | M::Fail(rolls)
            | M::Succeed(rolls) => {
                return rolls.iter().map(Self::of_roll).collect();
            }
            M::Bonus(bonus) => return bonus.to.iter().map(Self::of_roll).collect(),
            M::MinRoll(_) | M::RerollD20(_) | M::SetD20(_) => {
                return set!(Self::Attack | Self::Save | Self::Check);
            }
            M::MinTotal(_) => return set!(Self::Save | Self::Check),
            M::RisesOn(_) => Self::Save,
            M::MissDamage(_) => Self::MissDamage,
            M::FewerDice(_) => Self::FewerDice,
            M::Cannot(_) => Self::Cannot,
            M::AllDamage(_) => Self::AllDamage,
            M::Toughness(_) | M::Training(_) => return Set::empty(),
            M::CritOn(_) => Self::Attack,
            M::Ac(_) | M::BaseAc(_) | M::MinAc(_) => Self::Ac,
            M::Speed(_) | M::SpeedPercent(_) => Self::Speed,
            M::MaxHp(_) => Self::MaxHp,
            M::Score(_) => Self::Score,
            M::SpellDc(_) => Self::SpellDc,
            M::CritDice(_)
            | M::Damage(_)
            | M::RerollDamage(_)
            | M::MinDie(_)
            | M::BestDamage(_) => Self::Damage,
            M::DamageTaken(_) => Self::DamageTaken,
            M::SpellDamage(_) => Self::SpellDamage,
            M::Wield(_) => Self::Wield,
            M::AttackIs(_) => Self::AttackIs,
            M::Swings(_) => Self::Swings,
            M::Healing(_) => Self::Healing,
            M::Resist(_) | M::Immune(_) | M::Vulnerable(_) => Self::Defense,
            M::ImmuneTo(_) | M::Suspends(_) => Self::Immunity,
            M::ProofAgainst(_) => Self::Proof,
            M::OnlyActions(_) => Self::Actions,
            M::Apart(_) => Self::Apart,
            M::Size(_) => Self::Size,
            M::Casting(_) => Self::Casting,
            M::Blocks(_) => Self::Blocks,
            M::MaxHpPercent(_) => Self::MaxHpPercent,
            M::Critical(_) => Self::Critical,
            M::HalfDamage(_) => Self::HalfDamage,
            M::BestHealing(_) => Self::BestHealing,
            M::SaveDamage(_) => Self::SaveDamage,
            M::Ignores(_) => Self::Ignores,
            M::Rule(rules) if rules.is_disjoint(Rule::SHORTHANDS) => Self::Rule,
            M::Rule(rules) => return Self::of_shorthands(*rules) | Self::Rule,
        })
    }
}

/// An effect as a combatant holds it: a feature, a condition, an exhaustion level or a chip.
#[derive(Clone, Copy)]
pub(crate) struct Held<'a> {
    pub(crate) name: &'a Name,
    pub(crate) effect: &'a Effect,
    pub(crate) power: &'a Power,
    pub(crate) chip: Option<&'a Chip>,
}

impl Combatant {
    /// Calls `visit` on each modifier that may bear on `concern` and whose guard holds: those of
    /// features, then of conditions and exhaustion, then of chips in the order that they arrived.
    #[inline]
    pub(crate) fn fold<'a>(
        &'a self,
        concern: Concern,
        situation: &Situation<'_>,
        other: Option<&Combatant>,
        mut visit: impl FnMut(Held<'a>, &'a Modifier),
    ) {
        if self.derived.status.concerns.contains(concern) {
            self.fold_all(concern, situation, other, &mut visit);
        }
    }

    #[inline(never)]
    fn fold_all<'a>(
        &'a self,
        concern: Concern,
        situation: &Situation<'_>,
        other: Option<&Combatant>,
        visit: &mut dyn FnMut(Held<'a>, &'a Modifier),
    ) {
        self.each_effect(concern, situation, |held, given_by| {
            let holds = |Guarded { what, when }: &Guarded<Modifier>,
                         other: Option<&Combatant>,
                         situation: &Situation<'_>| {
                Concern::of_modifier(what).contains(concern)
                    && Viewpoint::of(self, other, held.power, given_by).holds(when, situation)
            };
            for modifier in &held.effect.modifiers {
                match &modifier.what {
                    // A shorthand plays as its longhand, for as long as the rule is on.
                    Modifier::Rule(rules) if concern != Concern::Rule => {
                        let is_on = holds(modifier, None, &Situation::default());
                        let meant =
                            longhands(*rules).filter(|it| is_on && holds(it, other, situation));
                        meant.for_each(|it| visit(held, &it.what));
                    }
                    what if holds(modifier, other, situation) => visit(held, what),
                    _ => {}
                }
            }
        });
    }

    /// The name of the first effect by which a modifier that `fits` holds here.
    #[inline]
    pub(super) fn first_with(
        &self,
        concern: Concern,
        situation: &Situation<'_>,
        other: Option<&Combatant>,
        fits: impl Fn(&Modifier) -> bool,
    ) -> Option<&Name> {
        let mut first = None;
        self.fold(concern, situation, other, |held, modifier| {
            if fits(modifier) {
                first.get_or_insert(held.name);
            }
        });
        first
    }

    /// The effect that lets it ignore a hindrance here.
    #[inline]
    pub(crate) fn ignores(
        &self,
        hindrance: Hindrance,
        situation: &Situation<'_>,
        other: Option<&Combatant>,
    ) -> Option<&Name> {
        let fits = |it: &Modifier| matches!(it, Modifier::Ignores(all) if all.contains(hindrance));
        self.first_with(Concern::Ignores, situation, other, fits)
    }

    /// The effect that keeps it from an activity here.
    #[inline]
    pub(crate) fn kept_from(&self, activity: Activity, situation: &Situation<'_>) -> Option<&Name> {
        let fits = |it: &Modifier| matches!(it, Modifier::Cannot(all) if all.contains(activity));
        self.first_with(Concern::Cannot, situation, None, fits)
    }

    /// Whether a modifier that `fits` holds for it here.
    #[inline]
    pub(crate) fn has_modifier(
        &self,
        concern: Concern,
        situation: &Situation<'_>,
        other: &Combatant,
        fits: impl Fn(&Modifier) -> bool,
    ) -> bool {
        let mut found = false;
        self.fold(concern, situation, Some(other), |_, modifier| found |= fits(modifier));
        found
    }

    /// Calls `each` on the effects that may bear on `concern`, with the chip that their guards read.
    #[inline]
    pub(super) fn each_effect<'a>(
        &'a self,
        concern: Concern,
        situation: &Situation<'_>,
        mut each: impl FnMut(Held<'a>, Option<&'a Chip>),
    ) {
        let profile = self.profile();
        if profile.concerns.contains(concern) {
            for feature in
                profile.features.iter().filter(|feature| feature.concerns.contains(concern))
            {
                if feature.effect.weapon.is_some()
                    && !self.weapon_holding(&feature.id).is_some_and(|it| situation.is_with(it))
                {
                    continue;
                }
                let effect = &*feature.effect;
                each(Held { name: &effect.name, effect, power: &feature.power, chip: None }, None);
            }
        }
        let status = &self.derived.status;
        if !status.passing.contains(concern) {
            return;
        }
        self.each_condition(concern, &mut each);
        let bears = |chip: &Chip| chip.weapon.as_ref().is_none_or(|it| situation.is_with(it));
        for chip in self.chips.iter().filter(|chip| self.counts(chip) && bears(chip)) {
            each(
                Held {
                    name: &chip.name,
                    effect: &chip.effect,
                    power: &chip.power,
                    chip: Some(chip),
                },
                Some(chip),
            );
        }
    }

    /// Whether a chip's modifiers count. Of like chips only the strongest does, or the first of
    /// equals, and one that is suspended never does.
    pub fn counts(&self, chip: &Chip) -> bool {
        let strength = |chip: &Chip| {
            (chip.power.slot, chip.power.modifier, chip.power.level, std::cmp::Reverse(chip.id))
        };
        let outdoes = |rival: &Chip| {
            rival.id != chip.id
                && !rival.suspended
                && rival.name == chip.name
                && rival.origin == chip.origin
                && rival.weapon == chip.weapon
                && strength(rival) > strength(chip)
        };
        !chip.suspended && (chip.effect.stacks || !self.chips.iter().any(outdoes))
    }
}
