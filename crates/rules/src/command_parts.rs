//! What commands have in common: who acts, on whom, and how.

use crate::combatant::CombatantId;
use crate::command::{Command, Holder, Options};
use crate::words::{Edition, Id, TableRule};

impl Command {
    /// A [`Batch`](Self::Batch), whose label is cut to the length of a name.
    pub fn batch(label: &str, commands: Vec<Self>) -> Self {
        Self::Batch { label: label.chars().take(crate::limits::NAME).collect(), commands }
    }

    /// Sets every table rule that has a printed value to that value, or else back to the edition's
    /// default.
    pub fn as_printed_in(edition: Edition, on: bool) -> Self {
        let set = |(rule, printed): (TableRule, bool)| Self::Rule {
            rule,
            on: if on { printed } else { rule.is_on_in(edition) },
        };
        let label = if on { "Rules as printed" } else { "Default rules" };
        Self::Batch { label: label.into(), commands: TableRule::all_printed().map(set).collect() }
    }

    /// Adds to what a combatant or the stash holds.
    pub fn give(to: Holder, item: Id, count: u32) -> Self {
        match to {
            Holder::Combatant(who) => Self::Give { who, item, count },
            Holder::Stash => Self::GiveToStash { item, count },
        }
    }

    /// Takes from what a combatant or the stash holds.
    pub fn take(from: Holder, item: Id, count: u32) -> Self {
        match from {
            Holder::Combatant(who) => Self::Take { who, item, count },
            Holder::Stash => Self::TakeFromStash { item, count },
        }
    }

    /// The one who acts.
    pub fn actor(&self) -> Option<CombatantId> {
        match self {
            Self::Attack { who, .. }
            | Self::Cast { who, .. }
            | Self::Use { who, .. }
            | Self::Drink { who, .. }
            | Self::DeathSave { who, .. }
            | Self::HitDice { who, .. } => Some(*who),
            Self::Roll { who, .. } => *who,
            Self::Save { who, .. } | Self::Check { who, .. } if who.len() == 1 => Some(who[0]),
            Self::Improvise(ruling) => ruling.by,
            _ => None,
        }
    }

    /// Whom it is aimed at, if it is of a kind that an amendment can aim elsewhere.
    pub fn targets(&self) -> Option<Vec<CombatantId>> {
        match self {
            Self::Attack { target, .. } => Some(vec![*target]),
            Self::Drink { who, to, .. } => Some(vec![to.unwrap_or(*who)]),
            _ => self.clone().target_list().cloned(),
        }
    }

    /// Whether it can have several targets.
    pub fn takes_several_targets(&self) -> bool {
        self.clone().target_list().is_some()
    }

    /// Gives it other targets, and says whether it takes that many.
    pub(crate) fn aim_at(&mut self, new: Vec<CombatantId>) -> bool {
        match (&mut *self, &new[..]) {
            (Self::Attack { target, .. }, &[only]) => *target = only,
            (Self::Drink { who, to, .. }, &[only]) => *to = Some(only).filter(|it| it != who),
            _ => return self.target_list().map(|targets| *targets = new).is_some(),
        }
        true
    }

    fn target_list(&mut self) -> Option<&mut Vec<CombatantId>> {
        match self {
            Self::Cast { targets, .. }
            | Self::Use { targets, .. }
            | Self::MobAttack { targets, .. }
            | Self::Save { who: targets, .. }
            | Self::Check { who: targets, .. }
            | Self::Damage { who: targets, .. }
            | Self::HalfDamage { who: targets, .. }
            | Self::Heal { who: targets, .. }
            | Self::TempHp { who: targets, .. }
            | Self::AddChip { who: targets, .. }
            | Self::AddChipUntil { who: targets, .. }
            | Self::RemoveChip { who: targets, .. }
            | Self::Remove(targets) => Some(targets),
            Self::Improvise(ruling) => Some(&mut ruling.targets),
            Self::Batch { commands, .. } => commands.last_mut()?.target_list(),
            _ => None,
        }
    }

    /// How it is rolled, if it is an action or a roll.
    pub fn options_mut(&mut self) -> Option<&mut Options> {
        match self {
            Self::Attack { options, .. }
            | Self::MobAttack { options, .. }
            | Self::Cast { options, .. }
            | Self::Use { options, .. }
            | Self::Drink { options, .. }
            | Self::Save { options, .. }
            | Self::Check { options, .. }
            | Self::DeathSave { options, .. } => Some(options),
            Self::Improvise(ruling) => Some(&mut ruling.options),
            _ => None,
        }
    }

    /// Whether some of its tests are its own, and any others only follow from those.
    pub(crate) fn has_own_tests(&self) -> bool {
        match self {
            Self::Batch { commands, .. } => commands.iter().any(Self::has_own_tests),
            _ => self.clone().options_mut().is_some(),
        }
    }

    /// Everyone whom it names.
    pub(crate) fn combatants(&self) -> Vec<CombatantId> {
        let others = match self {
            Self::Batch { commands, .. } => commands.iter().flat_map(Self::combatants).collect(),
            Self::MobAttack { who, targets, .. } => [&who[..], targets].concat(),
            Self::Order { who, .. } | Self::Update { who, .. } => who.clone(),
            Self::Coins { holder, .. } => holder.combatant().into_iter().collect(),
            Self::Pass { from, to, .. } | Self::PassCoins { from, to, .. } => {
                from.combatant().into_iter().chain(to.combatant()).collect()
            }
            Self::Give { who, .. }
            | Self::Take { who, .. }
            | Self::Equip { who, .. }
            | Self::Unequip { who, .. }
            | Self::Set { who, .. }
            | Self::LevelUp { who, .. }
            | Self::Exhaustion { who, .. }
            | Self::Stabilize { who }
            | Self::Concentrate { who, .. }
            | Self::Drop { who } => vec![*who],
            _ => self.targets().unwrap_or_default(),
        };
        self.actor().into_iter().chain(others).collect()
    }

    /// Whether it passes a turn or moves the clock, or plays the past again.
    pub(crate) fn moves_on(&self) -> bool {
        match self {
            Self::Batch { commands, .. } => commands.iter().any(Self::moves_on),
            Self::Next
            | Self::NextGroup
            | Self::Turn { .. }
            | Self::StartFight(_)
            | Self::EndFight { .. }
            | Self::ShortRest { .. }
            | Self::ShortRestAsNeeded { .. }
            | Self::LongRest
            | Self::Wait(_)
            | Self::Edition(_)
            | Self::Amend(_) => true,
            _ => false,
        }
    }
}
