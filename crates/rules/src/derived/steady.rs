//! Whether what a combatant brings to an attack rests on its profile and status alone, and so can
//! be worked out once.

use enumset::enum_set as set;

use super::Concern;
use crate::combatant::{Chip, Combatant};
use crate::content::{Clause, Formula, Guarded, Modifier, Stat, Traits, When};
use crate::words::Set;

/// What no plan of an attack reads, or reads only through the status.
const APART_FROM_ATTACKS: Set<Concern> = set!(
    Concern::Save
        | Concern::Check
        | Concern::Speed
        | Concern::MaxHp
        | Concern::MaxHpPercent
        | Concern::Healing
        | Concern::BestHealing
        | Concern::Defense
        | Concern::SaveDamage
        | Concern::Proof
        | Concern::Immunity
        | Concern::Rule
        | Concern::Score
        | Concern::Size
);

impl Combatant {
    /// Whether it is up, with no chip or condition that bears on an attack by it or on it.
    #[inline(always)]
    pub(crate) fn is_unaffected(&self) -> bool {
        let is_idle = |chip: &Chip| chip.weapon.is_none() && chip.effect.actions.is_empty();
        self.life.is_up()
            && self.derived.status.passing.is_subset(APART_FROM_ATTACKS)
            && self.chips.iter().all(is_idle)
    }

    /// Whether its features give an attack the same however hurt it is and whatever it has done.
    pub(crate) fn has_steady_features(&self) -> bool {
        let is_steady = |Guarded { what, when }: &Guarded<Modifier>| {
            Concern::of_modifier(what).is_subset(APART_FROM_ATTACKS)
                || (when.is_steady() && what.formula().is_none_or(Formula::is_steady))
        };
        let mut features = self.profile().features.iter();
        !self.has_guarded_status() && features.all(|it| it.effect.modifiers.iter().all(is_steady))
    }
}

impl Formula {
    /// Whether it reads no hit points.
    pub(crate) fn is_steady(&self) -> bool {
        self.all_terms().all(|term| !matches!(term.times, Some(Stat::Hp | Stat::Maximum)))
    }
}

impl When {
    /// Whether it reads only the situation, and what people are and wear.
    fn is_steady(&self) -> bool {
        use Clause as C;
        self.0.iter().all(|clause| match clause {
            C::Own(traits) | C::Other(traits) => traits.are_lasting(),
            C::Any(guards) => guards.iter().all(Self::is_steady),
            C::Not(guard) => guard.is_steady(),
            C::Anyone(_) | C::Tally(_) | C::Within(_) => false,
            C::Is(_) | C::IsAny(_) | C::IsNot(_) | C::Ability(_) | C::Skill(_) => true,
            C::Against(_) | C::Damage(_) | C::DamageAtMost(_) | C::FailedBy(_) => true,
            C::Named(_) | C::Weapon(_) | C::WeaponHolds(_) | C::School(_) | C::CastAs(_) => true,
            C::SlotAtLeast(_) | C::LevelAtLeast(_) | C::Choice(_) | C::Chosen(_) => true,
            C::Tick(_) | C::TableRule(_) | C::Joined(_) => true,
        })
    }
}

impl Traits {
    fn are_lasting(&self) -> bool {
        let Self { types, not_type, size_at_most, wears, wears_no, .. } = *self;
        let (kin, not_kin) = (self.kin.clone(), self.not_kin.clone());
        *self
            == Self {
                types,
                not_type,
                kin,
                not_kin,
                size_at_most,
                wears,
                wears_no,
                ..Self::default()
            }
    }
}
