//! An action while it runs.

use smallvec::SmallVec;

use super::metamagic::SpellChanges;
use crate::combatant::{Power, Secrecy, Serial};
use crate::command::Options;
use crate::content::{Clause, When};
use crate::derived::{DamageRoll, Scope, Situation, Viewpoint};
use crate::play::At;
use crate::play::effects::TriggerResult;
use crate::profile::Arms;
use crate::table::Table;
use crate::words::{Ability, DamageType, Id, Name, Set};

/// What every step of an action can read.
pub(in crate::play) struct ActionContext<'a> {
    /// Who acts; in a trigger, its holder.
    pub(in crate::play) actor: At,
    /// Whose effect it is: the source of the chip that grants it, or else the actor.
    pub(in crate::play) credit: At,
    /// Who deals its damage: whoever aims an area with it, or else the one whose effect it is.
    pub(super) dealer: At,
    /// In a trigger, the other party.
    pub(in crate::play) other: Option<At>,
    pub(in crate::play) name: &'a Name,
    /// The spell or action that its chips say they come from.
    pub(in crate::play) origin: &'a Name,
    pub(in crate::play) situation: Situation<'a>,
    pub(in crate::play) power: Power,
    pub(in crate::play) choice: Option<&'a Id>,
    pub(in crate::play) options: &'a Options,
    /// The most creatures that its user wants of a summoning.
    pub(in crate::play) wanted: Option<u16>,
    pub(in crate::play) arms: Option<&'a Arms>,
    /// The chip that grants it.
    pub(in crate::play) chip: Option<Serial>,
    /// What the players know of that chip.
    pub(super) secrecy: Secrecy,
    /// Its cast, which is numbered only once something lasts.
    pub(super) cast: Option<Serial>,
    /// Whether its chips end with the concentration on that cast.
    pub(in crate::play) sustained: bool,
    /// How long its chips last.
    pub(in crate::play) rounds: Option<u32>,
    /// Whether it is a spell that is over as soon as it is cast.
    pub(super) is_instant: bool,
    /// Everyone that was named, in order and with repeats, for dealing out projectiles.
    pub(super) named: NamedTargets,
    /// Whether the next test is the first, which the GM's pick of a mode is for.
    pub(super) is_first_test: bool,
    /// Whether the app does not know its attack bonus nor, unless it is a spell, its damage.
    pub(super) must_be_called: bool,
    /// Those whose damage from this hit or spell has been called.
    pub(super) called_on: NamedTargets,
    /// Whether the damage of a hit has been dealt, so that any more only follows from it.
    pub(super) has_hit: bool,
    /// The types of damage that only a save after this hit brings.
    pub(super) after_save: Set<DamageType>,
    /// What is left for that save of the damage that was called for the hit.
    pub(super) held_back: Option<Box<DamageRoll>>,
    /// Whether its one damage roll with a spell's extra damage is still to come.
    pub(super) empowers: bool,
    /// The ability and DC of the save whose outcome is being applied.
    pub(super) save: Option<(Ability, i32)>,
    /// What the last damage came to, for each target and type.
    pub(super) dealt: SmallVec<[(At, Option<DamageType>, i32); 2]>,
    /// The types of it that the guards in force have picked out.
    pub(super) counted: Option<Set<DamageType>>,
    /// The level of the spell that it answers.
    pub(super) answers_level: u8,
    /// Whether its `slot` is only that spell's.
    pub(super) borrows_slot: bool,
    /// What its caster's effects change about it, if it is a spell.
    pub(super) changes: SpellChanges,
    /// Whether it passes over those who are out of its user's reach.
    pub(super) minds_barriers: bool,
    pub(in crate::play) triggered: Option<&'a mut TriggerResult>,
}

pub(super) type NamedTargets = SmallVec<[At; 4]>;

/// A target of a step.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) at: At,
    /// By how much it failed the save that led here.
    pub(super) failed_by: Option<i32>,
}

pub(super) type StepTargets = SmallVec<[Target; 2]>;

impl From<At> for Target {
    fn from(at: At) -> Self {
        Self { at, failed_by: None }
    }
}

impl ActionContext<'_> {
    #[inline]
    pub(in crate::play) fn scope<'s>(&'s self, table: &'s Table) -> Scope<'s> {
        table.combatants[self.actor].scope(&self.power)
    }

    pub(in crate::play) fn cast(&mut self, table: &mut Table) -> Serial {
        *self.cast.get_or_insert_with(|| table.issue())
    }

    pub(super) fn viewpoint<'s>(&'s self, table: &'s Table, target: Option<At>) -> Viewpoint<'s> {
        let (own, other) = (&table.combatants[self.actor], target.map(|at| &table.combatants[at]));
        let source = Some(table.combatants[self.credit].id);
        let (choice, chip, everyone) = (self.choice, self.chip, &*table.combatants);
        Viewpoint {
            own,
            other,
            power: &self.power,
            source,
            choice,
            chip,
            everyone,
            is_lenient: false,
        }
    }

    /// Whether a step's guard holds for a target.
    pub(super) fn admits(&self, table: &Table, when: &When, target: Option<Target>) -> bool {
        let mut situation =
            Situation { margin: target.and_then(|target| target.failed_by), ..self.situation };
        for (_, kind, part) in
            self.dealt_to(target.map(|target| target.at)).filter(|(.., part)| *part > 0)
        {
            situation.damage.extend(kind);
            situation.amount = situation.amount.saturating_add(part);
        }
        self.viewpoint(table, target.map(|target| target.at)).holds(when, &situation)
    }

    /// Narrows `dealt` to the damage types that a guard names.
    pub(super) fn count_types_of(&mut self, when: &When) {
        for clause in &when.0 {
            if let Clause::Damage(types) = clause {
                self.counted = Some(*types);
            }
        }
    }

    /// Sets `dealt` to what one target took, or to what all took if it took none.
    #[inline]
    pub(super) fn read_dealt(&mut self, target: Option<At>) {
        if !self.dealt.is_empty() {
            let counts = |kind: &Option<DamageType>| {
                self.counted.is_none_or(|it| kind.is_some_and(|kind| it.contains(kind)))
            };
            let parts = self.dealt_to(target).filter(|(_, kind, _)| counts(kind));
            self.power.dealt = parts.fold(0, |sum: i32, (.., part)| sum.saturating_add(part));
        }
    }

    fn dealt_to(&self, target: Option<At>) -> impl Iterator<Item = (At, Option<DamageType>, i32)> {
        let target = target.filter(|target| self.dealt.iter().any(|(at, ..)| at == target));
        self.dealt.iter().copied().filter(move |(at, ..)| target.is_none_or(|target| target == *at))
    }

    /// The target of each of `count` projectiles. One aimed at someone who is spared is lost.
    pub(super) fn deal_out(&self, count: u16, targets: &[Target]) -> StepTargets {
        let named: NamedTargets = match targets {
            _ if targets.iter().all(|target| self.named.contains(&target.at)) => self.named.clone(),
            _ => targets.iter().map(|target| target.at).collect(),
        };
        let dealt = named.iter().cycle().take(usize::from(count).min(crate::limits::DICE as usize));
        dealt.filter_map(|at| targets.iter().find(|target| target.at == *at)).copied().collect()
    }
}
