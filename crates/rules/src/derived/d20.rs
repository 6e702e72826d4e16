//! A d20 test before it is rolled: its bonus, its riders and its slants.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Breakdown, Concern, Held, Scope, Situation};
use crate::combatant::{Combatant, CombatantId, Power, Serial};
use crate::content::{Bonus, Formula, Hindrance, Modifier, Roll, Rule, Tag};
use crate::profile::Arms;
use crate::words::{Ability, Check, Condition, Id, Mode, Name, Property, Size, Skill, Word};

/// What a bonus or extra damage that is ruled on the spot is called.
pub(crate) const RULED: Name = Name::new_static("ruling");

/// An attack roll, a save or a check as it stands before the dice fall. The roll and the odds
/// both read this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Test {
    /// The flat bonus.
    pub bonus: Breakdown,
    /// Dice that are added to it.
    pub riders: Vec<Rider>,
    /// Every reason for advantage or disadvantage, those that cancel included.
    pub slants: Vec<Slant>,
    /// How the d20 is rolled.
    pub mode: Mode,
    /// Whether the GM picked that mode in place of what the slants say.
    pub picked: bool,
    /// The effect that fails the test with no roll.
    pub fails: Option<Name>,
    /// The effect that passes it with no roll.
    #[serde(default, skip_serializing_if = "crate::notation::is_default")]
    pub succeeds: Option<Name>,
    /// A total below this counts as this.
    #[serde(default, skip_serializing_if = "crate::notation::is_default")]
    pub min_total: Option<u8>,
    /// A d20 below this counts as this.
    pub min_roll: u8,
    /// What the d20 shows, if it is not rolled.
    #[serde(default, skip_serializing_if = "crate::notation::is_default")]
    pub set_d20: Option<u8>,
    /// Whether a natural 1 is rolled once more. Of two d20s, only one is.
    pub rerolls_ones: bool,
    /// The highest face that is rolled once more, if that is above 1. See [`rerolls`](Self::rerolls).
    #[serde(default, skip_serializing_if = "crate::notation::is_default")]
    pub(crate) rerolls_up_to: u8,
    /// The lowest natural roll that is a critical hit, or that counts as a 20 on a death save.
    pub crit_on: u8,
    #[serde(skip)]
    pub(crate) pulls: (bool, bool),
    #[serde(skip)]
    pub(crate) bars_advantage: bool,
    /// The one-shot chips that the roll uses up, each with its holder.
    #[serde(skip)]
    pub(crate) spends: SmallVec<[(CombatantId, Serial); 1]>,
}

/// Dice that an effect adds to a test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Rider {
    /// The effect.
    pub name: Name,
    /// How many dice. It is negative when they are subtracted.
    pub count: i32,
    /// Their sides.
    pub sides: u16,
}

/// One reason for advantage or disadvantage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Slant {
    /// The effect or circumstance.
    pub name: Name,
    /// Which way it pulls.
    pub mode: Mode,
    /// Whether it belongs to the target of an attack, and not to the roller.
    pub on_target: bool,
}

/// What a test is rolled with.
#[derive(Clone, Copy)]
pub(crate) enum TestKind {
    Save(Ability),
    /// A death save names no ability, so it has no bonus and never fails by itself.
    DeathSave,
    Check(Check),
    Tool {
        ability: Ability,
        trained: bool,
        expert: bool,
    },
    /// A DEX check, unless a stat block prints its bonus.
    Initiative,
}

/// What an attack is made with.
#[derive(Clone, Copy)]
pub(crate) struct ToHit<'a> {
    pub(crate) printed: Option<i32>,
    pub(crate) arms: Option<&'a Arms>,
    pub(crate) power: &'a Power,
    /// The ability that a weapon is wielded with, and its modifier.
    pub(crate) wield: Option<(Ability, i32)>,
}

impl Test {
    #[inline]
    pub(crate) fn new(explains: bool) -> Self {
        Self { bonus: Breakdown::new(explains), crit_on: 20, ..Self::default() }
    }

    /// Whether a d20 that shows this face is rolled once more. Of two d20s, only the lower is.
    #[inline]
    pub fn rerolls(&self, natural: u16) -> bool {
        self.rerolls_ones && natural <= self.rerolls_up_to.max(1).into()
    }

    /// What a natural roll adds to the total.
    #[inline]
    pub fn counted(&self, natural: u16) -> i32 {
        natural.max(self.min_roll.into()).into()
    }

    /// The total of a natural roll and all that is added to it.
    #[inline]
    pub fn total(&self, natural: u16, added: i32) -> i32 {
        let total = self.counted(natural).saturating_add(added);
        self.min_total.map_or(total, |least| total.max(least.into()))
    }

    /// Whether its outcome is settled with no roll.
    #[inline]
    pub(crate) fn is_settled(&self) -> bool {
        self.fails.is_some() || self.succeeds.is_some()
    }

    /// Takes away any advantage, now or later.
    fn bar_advantage(&mut self, name: &str, on_target: bool) {
        self.bars_advantage = true;
        if self.pulls.0 {
            self.slant(name, Mode::Normal, on_target);
        }
    }

    /// Any advantage and any disadvantage cancel, however many there are of each.
    pub(crate) fn slant(&mut self, name: &str, mode: Mode, on_target: bool) {
        self.pulls.0 = (self.pulls.0 || mode == Mode::Advantage) && !self.bars_advantage;
        self.pulls.1 |= mode == Mode::Disadvantage;
        if self.bonus.explains && !self.slants.iter().any(|it| it.name == name && it.mode == mode) {
            self.slants.push(Slant { name: name.into(), mode, on_target });
        }
        self.mode = match self.pulls {
            _ if self.picked => self.mode,
            (true, false) => Mode::Advantage,
            (false, true) => Mode::Disadvantage,
            _ => Mode::Normal,
        };
    }

    /// Adds dice and numbers under a name.
    pub(crate) fn add(&mut self, name: &Name, scope: &Scope<'_>, amount: &Formula) {
        for (term, count) in scope.terms(amount) {
            match term.sides {
                0 => self.bonus.add(name, count),
                sides => self.riders.push(Rider { name: name.clone(), count, sides }),
            }
        }
    }

    /// Adds what the GM rules, after everything else.
    #[inline]
    pub(crate) fn add_ruled(&mut self, roller: &Combatant, plus: &Formula) {
        if !plus.is_empty() {
            self.add(&RULED, &roller.scope(&Power::NONE), plus);
        }
    }

    /// The GM's pick replaces what the slants say.
    pub(crate) fn pick(&mut self, mode: Option<Mode>) {
        if let Some(mode) = mode {
            (self.mode, self.picked) = (mode, true);
        }
    }

    /// Takes in what `holder`'s effects say about one kind of roll.
    #[inline(always)]
    fn gather(
        &mut self,
        holder: &Combatant,
        roll: Roll,
        situation: &Situation<'_>,
        other: Option<&Combatant>,
    ) {
        let on_target = roll == Roll::Attacked;
        let (mut rivals, mut barred_by) = (Vec::new(), None);
        holder.fold(Concern::of_roll(roll), situation, other, |held, modifier| {
            if is_seen_through(held, holder, other) {
                return;
            }
            match modifier {
                Modifier::Advantage(_) => self.slant(held.name, Mode::Advantage, on_target),
                Modifier::Disadvantage(_) => self.slant(held.name, Mode::Disadvantage, on_target),
                Modifier::Fail(_) => {
                    self.fails = self.fails.take().or_else(|| Some(held.name.clone()))
                }
                Modifier::Succeed(_) => {
                    self.succeeds = self.succeeds.take().or_else(|| Some(held.name.clone()))
                }
                Modifier::NoAdvantage(_) => barred_by = Some(held.name),
                Modifier::MinTotal(score) => {
                    self.min_total = self.min_total.max(Some(holder.scores()[*score]))
                }
                Modifier::RisesOn(face) if situation.tags.contains(Tag::DeathSave) => {
                    self.crit_on = self.crit_on.min(*face)
                }
                Modifier::MinRoll(least) => self.min_roll = self.min_roll.max(*least),
                // Of two, the second is kept for the next roll.
                Modifier::SetD20(face) if self.set_d20.is_none() => {
                    self.set_d20 = Some(holder.scope(held.power).count(face).clamp(1, 20) as u8)
                }
                Modifier::RerollD20(1) => self.rerolls_ones = true,
                Modifier::RerollD20(face) => {
                    (self.rerolls_ones, self.rerolls_up_to) = (true, self.rerolls_up_to.max(*face))
                }
                Modifier::CritOn(face) => self.crit_on = self.crit_on.min(*face),
                Modifier::Bonus(Bonus { kind: Some(kind), amount, .. }) if !amount.has_dice() => {
                    rivals.push((kind, held.name, holder.scope(held.power).fixed(amount)))
                }
                Modifier::Bonus(bonus) => {
                    self.add(held.name, &holder.scope(held.power), &bonus.amount)
                }
                _ => return,
            }
            self.spends
                .extend(held.chip.filter(|chip| chip.effect.once).map(|chip| (holder.id, chip.id)));
        });
        if let Some(name) = barred_by {
            self.bar_advantage(name, on_target);
        }
        if !rivals.is_empty() {
            self.add_best(rivals);
        }
    }

    /// Adds the highest of each kind of bonus.
    fn add_best(&mut self, mut rivals: Vec<(&Id, &Name, i32)>) {
        rivals.sort_by_key(|(kind, _, amount)| (*kind, std::cmp::Reverse(*amount)));
        for of_a_kind in rivals.chunk_by(|a, b| a.0 == b.0) {
            for (index, (_, name, amount)) in of_a_kind.iter().enumerate() {
                if index == 0 {
                    self.bonus.add(name, *amount)
                } else {
                    self.bonus.pass_over(name, *amount)
                }
            }
        }
    }
}

fn is_seen_through(held: Held<'_>, holder: &Combatant, other: Option<&Combatant>) -> bool {
    (holder.follows(Rule::Revealed)
        || other.is_some_and(|other| other.follows(Rule::SeesInvisible)))
        && std::ptr::eq(held.effect, &**holder.rules_of(Condition::Invisible))
}

impl Combatant {
    /// A saving throw as it stands now, with nothing known about what it is against.
    pub fn save(&self, ability: Ability) -> Test {
        self.test(TestKind::Save(ability), &mut Situation::default(), None, true)
    }

    /// An ability check as it stands now.
    pub fn check(&self, check: Check) -> Test {
        self.test(TestKind::Check(check), &mut Situation::default(), None, true)
    }

    /// A check with a tool as it stands now.
    pub fn tool_check(&self, tool: &Id, ability: Ability) -> Test {
        self.test(self.with_tool(tool, ability), &mut Situation::default(), None, true)
    }

    pub(crate) fn with_tool(&self, tool: &Id, ability: Ability) -> TestKind {
        let profile = self.profile();
        let (trained, expert) =
            (profile.training.tools.contains(tool), profile.tool_expertise.contains(tool));
        TestKind::Tool { ability, trained, expert }
    }

    /// Its initiative roll as it stands now.
    pub fn initiative(&self) -> Test {
        let mut situation = Situation { tags: Tag::Initiative.into(), ..Situation::default() };
        self.test(TestKind::Initiative, &mut situation, None, true)
    }

    /// 10 plus the check's flat bonus, 5 more with advantage and 5 less with disadvantage.
    pub fn passive(&self, skill: Skill) -> Breakdown {
        let test = self.check(Check::Skill(skill));
        let mut score = Breakdown::new(true);
        score.add("base", 10);
        test.bonus
            .parts
            .iter()
            .filter(|part| part.counts)
            .for_each(|part| score.add(&part.label, part.value));
        if let Some(slant) = test.slants.iter().find(|slant| slant.mode == test.mode) {
            score.add(&slant.name, if test.mode == Mode::Advantage { 5 } else { -5 });
        }
        score
    }

    /// Whether it is proficient in a save, or has a bonus printed for it.
    pub fn is_trained_in_save(&self, ability: Ability) -> bool {
        self.profile().training.saves.contains(ability)
            || self.profile().printed_saves.contains_key(&ability)
    }

    /// Whether it is proficient in a skill, or has a bonus printed for it.
    pub fn is_trained_in(&self, skill: Skill) -> bool {
        self.profile().training.skills.contains(skill)
            || self.profile().printed_skills.contains_key(&skill)
    }

    /// Whether a save of this ability takes a typed bonus, since nothing says what it is.
    pub fn lacks_save_bonus(&self, ability: Ability) -> bool {
        self.profile().bare && !self.profile().printed_saves.contains_key(&ability)
    }

    /// Plans a save or a check, and adds what it is rolled with to `situation`.
    #[inline(always)]
    pub(crate) fn test(
        &self,
        kind: TestKind,
        situation: &mut Situation<'_>,
        other: Option<&Combatant>,
        explains: bool,
    ) -> Test {
        let mut test = Test::new(explains);
        let profile = self.profile();
        let (roll, ability, printed, trained) = match kind {
            TestKind::DeathSave => (Roll::Save, None, None, false),
            TestKind::Save(ability) => (
                Roll::Save,
                Some(ability),
                profile.printed_saves.get(&ability),
                self.is_trained_in_save(ability),
            ),
            TestKind::Initiative => {
                (Roll::Check, Some(Ability::Dex), profile.printed_initiative.as_ref(), false)
            }
            TestKind::Tool { ability, trained, .. } => (Roll::Check, Some(ability), None, trained),
            TestKind::Check(check) => {
                situation.skill = check.skill();
                let printed = check.skill().and_then(|skill| profile.printed_skills.get(&skill));
                (
                    Roll::Check,
                    Some(check.ability()),
                    printed,
                    check.skill().is_some_and(|it| self.is_trained_in(it)),
                )
            }
        };
        if let Some(printed) = printed {
            test.bonus.add("printed", *printed);
        } else if let Some(ability) = ability {
            test.bonus.add(ability.short(), self.scores().modifier(ability));
            if trained {
                test.bonus.add("proficiency", profile.proficiency);
                if situation.skill.is_some_and(|skill| profile.expertise.contains(skill))
                    || matches!(kind, TestKind::Tool { expert: true, .. })
                {
                    test.bonus.add("expertise", profile.proficiency);
                    situation.tags |= Tag::Expertise;
                }
            }
        }
        situation.ability = ability;
        situation.tags |= if roll == Roll::Save { Tag::Save } else { Tag::Check };
        situation.tags.extend(trained.then_some(Tag::Trained));
        test.gather(self, roll, situation, other);
        test
    }

    /// Plans an attack roll on `target` in a new `test`.
    #[inline]
    pub(crate) fn attack_test(
        &self,
        to_hit: ToHit<'_>,
        situation: &Situation<'_>,
        target: &Combatant,
        test: &mut Test,
    ) {
        let proficiency = self.profile().proficiency;
        match (to_hit.printed, to_hit.arms.zip(to_hit.wield), to_hit.power.ability) {
            (Some(printed), ..) => test.bonus.add("printed", printed),
            (_, Some((arms, (ability, modifier))), _) => {
                test.bonus.add(ability.short(), modifier);
                if arms.proficient {
                    test.bonus.add("proficiency", proficiency);
                } else {
                    test.bonus.pass_over("not proficient", proficiency);
                }
                if arms.bonus != 0 {
                    test.bonus.add("weapon", arms.bonus);
                }
                if arms.properties.contains(Property::Heavy) && self.is_too_slight(situation) {
                    test.slant(Property::Heavy.label(), Mode::Disadvantage, false);
                }
            }
            (.., Some(ability)) if to_hit.power.attack == to_hit.power.modifier + proficiency => {
                test.bonus.add(ability.short(), to_hit.power.modifier);
                test.bonus.add("proficiency", proficiency);
            }
            _ => test.bonus.add("printed", to_hit.power.attack),
        }
        let crowded = situation.tags.is_superset(Tag::Ranged | Tag::Near)
            && self.ignores(Hindrance::CloseFoes, situation, Some(target)).is_none();
        if crowded && target.can_act() && target.side != self.side {
            test.slant("a foe within 5 feet", Mode::Disadvantage, false);
        }
        test.gather(self, Roll::Attack, situation, Some(target));
        test.gather(target, Roll::Attacked, situation, Some(self));
        if test.pulls.0
            && target.can_act()
            && let Some(reason) = target.ignores(Hindrance::FoeAdvantage, situation, Some(self))
        {
            test.bar_advantage(reason, true);
        }
    }

    /// Whether a heavy weapon is too much for it.
    fn is_too_slight(&self, attack: &Situation<'_>) -> bool {
        let ability =
            if attack.tags.contains(Tag::RangedWeapon) { Ability::Dex } else { Ability::Str };
        match self.profile().campaign.procedures().heavy_needs_score {
            Some(score) => self.scores()[ability] < score,
            None => self.size() <= Size::Small,
        }
    }
}
