//! A whole Multiattack, or a mob's attack, as the single attacks that it comes to.

use std::hash::{Hash, Hasher};

use super::compound::{MULTIATTACK, routine_against, routine_attack};
use super::economy::ensure_able_to_attack;
use super::request::ActionRequest;
use crate::combatant::{Combatant, CombatantId};
use crate::command::{Command, Options};
use crate::content::{Library, Shelves};
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::Id;

/// The attacks that are still to come of a whole Multiattack, or of a mob. Each depends on how the
/// one before it went, so they are drawn one by one, and each can be [previewed](crate::preview).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// Those of a mob who have not begun, the next one last.
    waiting: Vec<CombatantId>,
    /// The next one first.
    targets: Vec<CombatantId>,
    /// The targets who stood at the start.
    stood: Vec<CombatantId>,
    has_begun: bool,
    weapon: Id,
    options: Options,
    under_way: Option<Swings>,
}

/// One attacker's Multiattack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Swings {
    who: CombatantId,
    weapons: Vec<Id>,
    made: usize,
    targets: Vec<CombatantId>,
}

impl Series {
    /// The series that a command stands for, if it stands for one.
    pub fn of(
        library: &Library,
        table: &Table,
        command: &Command,
    ) -> Result<Option<Self>, Refusal> {
        let shelves = table.shelves(library);
        let (who, targets, weapon, options) = match command {
            Command::MobAttack { who, targets, weapon, options } => {
                (&who[..], &targets[..], weapon, options)
            }
            _ if !is_multiattack(table, shelves, command) => return Ok(None),
            Command::Attack { who, target, weapon, options } => {
                (std::slice::from_ref(who), std::slice::from_ref(target), weapon, options)
            }
            Command::Use { who, action, targets, options } => {
                (std::slice::from_ref(who), &targets[..], action, options)
            }
            _ => return Ok(None),
        };
        let (attackers, aimed) = (table.indices_of(who)?, table.indices_of(targets)?);
        if aimed.is_empty() {
            return Err(Refusal::rule(&weapon.title(), "needs a target"));
        }
        let able =
            attackers.iter().map(|at| ensure_able_to_attack(&table.combatants[*at], options));
        able.reduce(Result::or).transpose()?;
        let aimed = aimed.iter().map(|at| &table.combatants[*at]);
        let mut series = Self {
            waiting: Vec::new(),
            targets: targets.to_vec(),
            stood: aimed.filter(|it| it.life.is_up()).map(|it| it.id).collect(),
            has_begun: false,
            weapon: weapon.clone(),
            options: options.clone(),
            under_way: None,
        };
        match (command, who) {
            (Command::Attack { .. } | Command::Use { .. }, [who]) => {
                series.under_way = Some(Swings::new(table, shelves, *who, targets, options)?)
            }
            _ => series.waiting.extend(who.iter().rev()),
        }
        Ok(Some(series))
    }

    /// The next attack, on the table as the last one left it. A target that has dropped gets no
    /// more, and its share goes to the others.
    pub fn next_attack(
        &mut self,
        library: &Library,
        table: &Table,
    ) -> Result<Option<Command>, Refusal> {
        let shelves = table.shelves(library);
        if std::mem::replace(&mut self.has_begun, true) {
            let is_open = |it: &Combatant| {
                !it.is_past_harm() && (it.life.is_up() || !self.stood.contains(&it.id))
            };
            let own = self.under_way.as_mut().map(|swings| &mut swings.targets);
            for targets in own.into_iter().chain([&mut self.targets]) {
                targets.retain(|id| table.combatant(*id).is_some_and(is_open));
            }
        }
        loop {
            if let Some(swings) = &mut self.under_way {
                let attack = swings.next_attack(table, shelves, &self.options)?;
                if attack.is_none() || swings.made == swings.weapons.len() {
                    self.under_way = None;
                }
                if attack.is_some() {
                    return Ok(attack);
                }
            }
            let Some((who, &target)) = self.waiting.pop().zip(self.targets.first()) else {
                return Ok(None);
            };
            if table
                .combatant(who)
                .is_none_or(|it| ensure_able_to_attack(it, &self.options).is_err())
            {
                continue;
            }
            self.targets.rotate_left(1);
            let (weapon, options) = (self.weapon.clone(), self.options.clone());
            let attack = Command::Attack { who, target, weapon, options };
            if !is_multiattack(table, shelves, &attack) {
                return Ok(Some(attack));
            }
            self.under_way = Some(Swings::new(table, shelves, who, &[target], &self.options)?);
        }
    }

    /// Those who have an attack still to make.
    pub fn attackers(&self) -> impl Iterator<Item = CombatantId> {
        self.under_way.iter().map(|swings| swings.who).chain(self.waiting.iter().rev().copied())
    }

    /// Those whom it is aimed at. One that was named twice comes twice.
    pub fn targets(&self) -> &[CombatantId] {
        &self.targets
    }
}

/// Only what changes as it goes on.
impl Hash for Series {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.waiting, &self.targets, &self.under_way).hash(state);
    }
}

impl Swings {
    fn new(
        table: &Table,
        shelves: Shelves<'_>,
        who: CombatantId,
        targets: &[CombatantId],
        options: &Options,
    ) -> Result<Self, Refusal> {
        let actor = table.index_of(who).ok_or(Refusal::Gone)?;
        let weapons = routine_against(table, shelves, actor, &table.indices_of(targets)?, options)?;
        Ok(Self { who, weapons, made: 0, targets: targets.to_vec() })
    }

    fn next_attack(
        &mut self,
        table: &Table,
        shelves: Shelves<'_>,
        options: &Options,
    ) -> Result<Option<Command>, Refusal> {
        let actor = table.index_of(self.who).filter(|at| table.combatants[*at].can_act());
        let Some(actor) = actor.filter(|_| !self.targets.is_empty()) else { return Ok(None) };
        let options = Options { choice: None, ..options.clone() };
        while let Some(weapon) = self.weapons.get(self.made) {
            let targets = table.indices_of(&self.targets)?;
            let attack =
                routine_attack(table, shelves, actor, weapon, &targets, &options, self.made)?;
            self.made += 1;
            self.targets.rotate_left(1);
            if attack.is_some() {
                return Ok(attack);
            }
        }
        Ok(None)
    }
}

/// An action of that very name comes first.
fn is_multiattack(table: &Table, shelves: Shelves<'_>, command: &Command) -> bool {
    let (Command::Attack { weapon: id, .. } | Command::Use { action: id, .. }) = command else {
        return false;
    };
    id.as_str() == MULTIATTACK && ActionRequest::read(table, shelves, command).is_err()
}
