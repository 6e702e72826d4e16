//! Damage before it is rolled, and what a target's defenses make of it.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Breakdown, Concern, Scope, Situation};
use crate::combatant::Combatant;
use crate::content::{Formula, Modifier, Stat, Tag};
use crate::limits;
use crate::words::{DamageType, Name, Set, Word};

/// Damage or healing before it is rolled, grouped by damage type. The roll and the odds both read
/// this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DamageRoll {
    /// The groups, in the order in which their types first appear.
    pub groups: SmallVec<[DamageGroup; 1]>,
    #[serde(skip)]
    explains: bool,
    #[serde(skip)]
    pub(crate) is_called: bool,
    /// Whether it is called for a hit together with any save that follows.
    #[serde(skip)]
    pub(crate) is_whole: bool,
}

/// All the damage of one type. It never comes to less than 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct DamageGroup {
    /// The type. Healing and the GM's plain damage have none.
    pub kind: Option<DamageType>,
    /// The dice.
    pub dice: SmallVec<[DamageDice; 2]>,
    /// The one flat bonus.
    pub bonus: Breakdown,
    /// The effects that added dice, such as Sneak Attack.
    pub extras: Vec<Name>,
}

/// Some dice of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DamageDice {
    /// How many. It is negative when they are subtracted.
    pub count: i32,
    /// Their sides.
    pub sides: u16,
    /// A face this low or lower is rolled once more.
    pub reroll: u8,
    /// A face below this counts as this.
    #[serde(default, skip_serializing_if = "crate::notation::is_default")]
    pub floor: u8,
    /// Whether they are all rolled twice, and the better sum counts.
    #[serde(default, skip_serializing_if = "crate::notation::is_default")]
    pub twice: bool,
}

impl DamageDice {
    #[inline]
    pub(crate) fn new(count: i32, sides: u16) -> Self {
        Self { count, sides, reroll: 0, floor: 0, twice: false }
    }
}

impl DamageRoll {
    pub(crate) fn new(explains: bool) -> Self {
        Self { groups: SmallVec::new(), explains, is_called: false, is_whole: false }
    }

    /// The dice and numbers of a formula that reads nobody's stats. What has no type is `untyped`.
    pub(crate) fn plain(formula: &Formula, untyped: Option<DamageType>, explains: bool) -> Self {
        let mut roll = Self::new(explains);
        for term in formula.terms(1) {
            let (group, count) = (roll.group(term.damage.or(untyped)), term.scaled(|_| 0));
            match term.sides {
                0 => group.bonus.add("bonus", count),
                sides => group.dice.push(DamageDice::new(count, sides)),
            }
        }
        roll
    }

    /// What is called in place of a roll.
    pub(crate) fn called(formula: &Formula, untyped: Option<DamageType>) -> Self {
        Self { is_called: true, ..Self::plain(formula, untyped, true) }
    }

    /// Takes out the groups of some types.
    pub(crate) fn split_off(&mut self, types: Set<DamageType>) -> Self {
        let is_taken = |group: &DamageGroup| group.kind.is_some_and(|kind| types.contains(kind));
        let (groups, kept) = std::mem::take(&mut self.groups).into_iter().partition(is_taken);
        self.groups = kept;
        Self { groups, ..*self }
    }

    /// The damage types in it.
    pub fn types(&self) -> Set<DamageType> {
        self.groups.iter().filter_map(|group| group.kind).collect()
    }

    /// The group of a type. Damage with no type joins the first group.
    #[inline]
    pub(crate) fn group(&mut self, kind: Option<DamageType>) -> &mut DamageGroup {
        let index = self
            .groups
            .iter()
            .position(|group| kind.is_none() || group.kind == kind)
            .unwrap_or_else(|| {
                let bonus = Breakdown::new(self.explains);
                self.groups.push(DamageGroup {
                    kind,
                    dice: SmallVec::new(),
                    bonus,
                    extras: Vec::new(),
                });
                self.groups.len() - 1
            });
        &mut self.groups[index]
    }

    /// Adds a formula. `extra` names the effect, if it is not the weapon's or spell's own damage.
    #[inline]
    pub(crate) fn add(&mut self, scope: &Scope<'_>, formula: &Formula, extra: Option<&Name>) {
        self.add_without(scope, formula, extra, 0);
    }

    /// The same, less some of its dice.
    #[inline]
    pub(crate) fn add_without(
        &mut self,
        scope: &Scope<'_>,
        formula: &Formula,
        extra: Option<&Name>,
        mut fewer: i32,
    ) {
        for (term, count) in scope.terms(formula) {
            let group = self.group(term.damage);
            if term.sides == 0 {
                let own = term.times.map_or("bonus", Stat::label);
                group.bonus.add(extra.map_or(own, Name::as_str), count);
                continue;
            }
            let forgone = fewer.min(count.max(0));
            fewer -= forgone;
            group.dice.push(DamageDice::new(count - forgone, term.sides));
            if let Some(extra) =
                extra.filter(|extra| group.bonus.explains && !group.extras.contains(extra))
            {
                group.extras.push(extra.clone());
            }
        }
    }

    /// Puts each die's highest face in its place.
    pub(crate) fn maximize(&mut self) {
        for group in &mut self.groups {
            for dice in std::mem::take(&mut group.dice) {
                group.bonus.add("highest faces", dice.count.saturating_mul(dice.sides.into()));
            }
        }
    }

    /// Rolls every die `times` as often, and leaves the bonuses. A critical hit is twice.
    pub(crate) fn multiply_dice(&mut self, times: i32) {
        let most = limits::DICE as i32;
        for dice in self.groups.iter_mut().flat_map(|group| &mut group.dice) {
            dice.count = dice.count.saturating_mul(times).clamp(-most, most);
        }
    }
}

/// What stands between one type of damage and its target's hit points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Defense {
    /// How often it is halved before resistance: for a save, for Uncanny Dodge, for a weakened arm.
    pub halved: u8,
    /// Whether the target resists it. Two sources of resistance count once.
    pub resistant: bool,
    /// Whether the target is vulnerable to it.
    pub vulnerable: bool,
    /// Whether the target is immune to it.
    pub immune: bool,
}

impl Defense {
    /// What is taken of `rolled`: halved for a save, then resistance, then vulnerability, rounding
    /// down each time.
    #[inline]
    pub fn apply(self, rolled: i32) -> i32 {
        let halvings = u32::from(self.halved).min(30) + u32::from(self.resistant);
        let factor = if self.immune { 0 } else { 1 + i32::from(self.vulnerable) };
        (rolled.clamp(0, limits::AMOUNT) >> halvings) * factor
    }
}

impl Combatant {
    /// Its defense against one type of damage. Damage with no type meets none.
    #[inline]
    pub(crate) fn defense(
        &self,
        kind: Option<DamageType>,
        situation: &Situation<'_>,
        attacker: Option<&Combatant>,
    ) -> Defense {
        let mut defense = Defense::default();
        let Some(kind) = kind else { return defense };
        self.fold(Concern::Defense, situation, attacker, |_, modifier| match modifier {
            Modifier::Resist(types) => defense.resistant |= types.contains(kind),
            Modifier::Vulnerable(types) => defense.vulnerable |= types.contains(kind),
            Modifier::Immune(types) => defense.immune |= types.contains(kind),
            _ => {}
        });
        let weapons = DamageType::Bludgeoning | DamageType::Piercing | DamageType::Slashing;
        defense.resistant &= !(situation.tags.contains(Tag::Unresisted) && weapons.contains(kind));
        defense
    }
}
