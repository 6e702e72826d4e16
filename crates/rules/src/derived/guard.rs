//! Deciding whether a guard holds.

use crate::combatant::{Chip, Combatant, CombatantId, Power, Serial};
use crate::content::{Clause, Rule, Tag, Traits, When};
use crate::words::{Ability, Condition, DamageType, Id, Name, School, Set, Skill, TableRule, Word};

/// The facts about a roll, a hit or a spell that guards can read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Situation<'a> {
    pub(crate) tags: Set<Tag>,
    pub(crate) ability: Option<Ability>,
    pub(crate) skill: Option<Skill>,
    pub(crate) against: Set<Condition>,
    pub(crate) damage: Set<DamageType>,
    pub(crate) amount: i32,
    pub(crate) named: Option<&'a Id>,
    /// The plain weapon that the attack's weapon counts as.
    pub(crate) weapon: Option<&'a Id>,
    pub(crate) school: Option<School>,
    /// The class that the spell is cast as.
    pub(crate) class: Option<&'a Id>,
    pub(crate) slot: u8,
    pub(crate) ticks: &'a [Id],
    /// The features whose once-a-turn damage was in the hit.
    pub(crate) joined: &'a [Id],
    /// The least change that would turn the roll's outcome, if any could.
    pub(crate) margin: Option<i32>,
    /// Whose turn it is, in a fight.
    pub(crate) turn: Option<CombatantId>,
    /// The table rules that are not at their default.
    pub(crate) flipped: Set<TableRule>,
}

impl Situation<'_> {
    /// The facts that borrow nothing.
    pub(crate) fn without_names(self) -> Situation<'static> {
        let Self { tags, ability, skill, against, damage, amount, school, slot, .. } = self;
        let (margin, turn, flipped) = (self.margin, self.turn, self.flipped);
        Situation {
            tags,
            ability,
            skill,
            against,
            damage,
            amount,
            school,
            slot,
            margin,
            turn,
            flipped,
            named: None,
            weapon: None,
            class: None,
            ticks: &[],
            joined: &[],
        }
    }

    /// Whether an option names its skill, its ability or a type of its damage.
    fn is_about(&self, option: &Id) -> bool {
        let rolled = self.skill.map(Word::key).into_iter().chain(self.ability.map(Word::key));
        rolled.chain(self.damage.iter().map(Word::key)).any(|key| key == option.as_str())
    }

    /// Whether it is an attack with the weapon of this name.
    pub(crate) fn is_with(&self, weapon: &Name) -> bool {
        self.named.is_some_and(|id| id.is_of(weapon))
    }
}

/// Whom a guard's `self` and `other` mean, and the numbers of the effect that it belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint<'a> {
    pub(crate) own: &'a Combatant,
    pub(crate) other: Option<&'a Combatant>,
    pub(crate) power: &'a Power,
    pub(crate) source: Option<CombatantId>,
    pub(crate) choice: Option<&'a Id>,
    /// The holder's chip whose counts are read.
    pub(crate) chip: Option<Serial>,
    /// Whom `anyone` looks among. A modifier knows of nobody.
    pub(crate) everyone: &'a [Combatant],
    /// Whether a creature with no type is of any type, as it is when targets are judged.
    pub(crate) is_lenient: bool,
}

impl<'a> Viewpoint<'a> {
    #[inline]
    pub(crate) fn of(
        own: &'a Combatant,
        other: Option<&'a Combatant>,
        power: &'a Power,
        chip: Option<&'a Chip>,
    ) -> Self {
        let (source, choice) =
            chip.map_or((None, None), |chip| (chip.source, chip.choice.as_ref()));
        Self {
            own,
            other,
            power,
            source,
            choice,
            chip: chip.map(|chip| chip.id),
            everyone: &[],
            is_lenient: false,
        }
    }

    pub(crate) fn among(self, everyone: &'a [Combatant]) -> Self {
        Self { everyone, ..self }
    }

    #[inline]
    pub(crate) fn holds(&self, when: &When, situation: &Situation<'_>) -> bool {
        when.0.iter().all(|clause| self.clause(clause, situation))
    }

    fn clause(&self, clause: &Clause, situation: &Situation<'_>) -> bool {
        let tags = || match situation.turn {
            Some(turn) if turn != self.own.id => situation.tags | Tag::InFight,
            Some(_) => situation.tags | Tag::InFight | Tag::OwnTurn,
            None => situation.tags | Tag::OwnTurn,
        };
        let among = |ids: &[Id], id: Option<&Id>| id.is_some_and(|id| ids.contains(id));
        match clause {
            Clause::Is(all) => tags().is_superset(*all),
            Clause::IsAny(any) => !tags().is_disjoint(*any),
            Clause::IsNot(none) => tags().is_disjoint(*none),
            Clause::Ability(abilities) => {
                situation.ability.is_some_and(|it| abilities.contains(it))
            }
            Clause::Skill(skills) => situation.skill.is_some_and(|it| skills.contains(it)),
            Clause::Against(conditions) => !situation.against.is_disjoint(*conditions),
            Clause::Damage(types) => !situation.damage.is_disjoint(*types),
            Clause::DamageAtMost(most) => situation.amount <= *most,
            Clause::Named(ids) => among(ids, situation.named),
            Clause::Weapon(ids) => {
                situation.weapon.is_some()
                    && (among(ids, situation.weapon) || among(ids, situation.named))
            }
            Clause::WeaponHolds(id) => {
                self.own.weapon_holding(id).is_some_and(|it| situation.is_with(it))
            }
            Clause::School(schools) => situation.school.is_some_and(|it| schools.contains(it)),
            Clause::SlotAtLeast(level) => situation.slot >= *level,
            Clause::LevelAtLeast(level) => self.power.level >= *level,
            Clause::Choice(id) => self.choice == Some(id),
            Clause::TableRule(rule) => rule.is_on_by_default() != situation.flipped.contains(*rule),
            Clause::Tick(id) => situation.ticks.contains(id),
            Clause::CastAs(classes) => among(classes, situation.class),
            Clause::Joined(ids) => ids.iter().any(|id| situation.joined.contains(id)),
            Clause::Chosen(wanted) => {
                *wanted == self.choice.is_some_and(|choice| situation.is_about(choice))
            }
            Clause::Within(amount) => situation
                .margin
                .is_some_and(|margin| margin <= self.own.scope(self.power).most(amount).abs()),
            Clause::FailedBy(least) => situation.margin.is_some_and(|margin| margin >= *least),
            Clause::Own(traits) => self.is_like(self.own, self.other, traits),
            Clause::Other(traits) => {
                self.other.is_some_and(|other| self.is_like(other, Some(self.own), traits))
            }
            Clause::Any(guards) => guards.iter().any(|guard| self.holds(guard, situation)),
            Clause::Not(guard) => !self.holds(guard, situation),
            Clause::Anyone(traits) => {
                let mut others = self.everyone.iter().filter(|it| it.id != self.own.id);
                others.any(|it| self.is_like(it, Some(self.own), traits))
            }
            Clause::Tally(counts) => self
                .own
                .chip(self.chip)
                .is_some_and(|chip| counts.iter().all(|(name, least)| chip.tally(name) >= *least)),
        }
    }

    /// Whether an action's `affects` admits the other.
    pub(crate) fn affects(&self, traits: &Traits) -> bool {
        let lenient = Self { is_lenient: true, ..*self };
        self.other.is_some_and(|other| lenient.is_like(other, Some(self.own), traits))
    }

    fn is_like(&self, it: &Combatant, facing: Option<&Combatant>, traits: &Traits) -> bool {
        let profile = it.profile();
        let any = |ids: &[Id], has: &dyn Fn(&Id) -> bool| ids.is_empty() || ids.iter().any(has);
        let is = |wanted: Option<bool>, fact: &dyn Fn() -> bool| {
            wanted.is_none_or(|wanted| wanted == fact())
        };
        let kin = |id: &Id| profile.kin.contains(id);
        let has = |id: &Id| it.has(id) || profile.features.iter().any(|feature| feature.id == *id);
        let from_facing = |chip: &Chip| {
            !chip.suspended
                && chip.source.is_some()
                && chip.source == facing.map(|facing| facing.id)
        };
        let has_mine =
            |id: &Id| it.chips.iter().any(|chip| from_facing(chip) && chip.answers_to(id));
        (traits.types.is_empty()
            || profile.kind.map_or(self.is_lenient, |it| traits.types.contains(it)))
            && profile.kind.is_none_or(|kind| !traits.not_type.contains(kind))
            && any(&traits.kin, &kin)
            && !traits.not_kin.iter().any(kin)
            && traits.size_at_most.is_none_or(|size| it.size() <= size)
            && traits.larger_by_at_most.is_none_or(|most| {
                facing.is_none_or(|facing| it.size() as i8 - facing.size() as i8 <= most)
            })
            && is(traits.seen, &|| facing.is_some_and(|facing| facing.sees(it)))
            && is(traits.sees, &|| facing.is_some_and(|facing| it.sees(facing)))
            && traits.cr_at_most.is_none_or(|most| {
                it.stat_block().and_then(|block| block.rating()).is_some_and(|cr| cr <= most)
            })
            && any(&traits.has, &has)
            && !traits.lacks.iter().any(has)
            && any(&traits.has_mine, &has_mine)
            && !traits.lacks_mine.iter().any(has_mine)
            && it.derived.status.immune_to.is_disjoint(traits.not_immune)
            && traits.hp_at_most.is_none_or(|most| it.hp() <= most)
            && traits.int_at_least.is_none_or(|least| it.scores()[Ability::Int] >= least)
            && traits.lacks_uses.as_ref().is_none_or(|pool| it.uses(pool).left == 0)
            && traits.has_spent.as_ref().is_none_or(|pool| it.spent.pools.contains_key(pool))
            && is(traits.hurt, &|| it.hp() < it.max_hp())
            && is(traits.bloodied, &|| it.is_bloodied())
            && is(traits.down, &|| !it.life.is_up())
            && (traits.wears.is_empty() || !profile.wears.is_disjoint(traits.wears))
            && profile.wears.is_disjoint(traits.wears_no)
            && is(traits.source, &|| self.source == Some(it.id))
            && is(traits.ally, &|| facing.is_some_and(|facing| facing.side == it.side))
            && is(traits.ally_of_source, &|| {
                self.everyone
                    .iter()
                    .any(|giver| Some(giver.id) == self.source && giver.side == it.side)
            })
            && is(traits.can_move, &|| !it.follows(Rule::SpeedZero))
            && (traits.attacked_with.is_empty()
                || !it.budget.has_acted
                || !it.budget.attacked_with.is_disjoint(traits.attacked_with))
            && is(traits.newly_hurt, &|| it.budget.was_hurt)
            && is(traits.dead, &|| it.life.is_dead())
            && is(traits.has_acted, &|| it.budget.has_acted)
            && is(traits.attacked, &|| it.budget.attacked || !it.budget.has_acted)
    }
}
