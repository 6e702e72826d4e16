//! What each combatant can do and what it is worth, worked out once before the fights.
//!
//! Worth is measured, in hit points: damage from the exact odds, and a lasting effect by playing
//! it on a copy of the table and seeing how the odds move.

mod appraise;
mod survey;

pub(crate) use appraise::HORIZON;

use rollwright_rules::content::{Cost, Due, Library};
use rollwright_rules::words::{Id, Name};
use rollwright_rules::{Combatant, CombatantId, Command, Options, Table};

/// One thing that a combatant can do, at one slot level.
#[derive(Clone, Debug)]
pub(crate) struct Play {
    pub(crate) name: Name,
    /// The command, whose user and targets are filled in when it is played.
    pub(crate) command: Command,
    pub(crate) cost: Cost,
    pub(crate) due: Option<Due>,
    pub(crate) needs: Vec<Need>,
    /// The spell levels or limited uses that it spends.
    pub(crate) price: f32,
    pub(crate) aim: Aim,
    /// How many it is aimed at.
    pub(crate) reach: usize,
    pub(crate) melee: bool,
    /// The level of the spell, if it is one.
    pub(crate) spell: Option<u8>,
    pub(crate) concentration: bool,
    /// Whether it gives another action.
    pub(crate) surges: bool,
    /// What it does to a target of each kind.
    pub(crate) worth: Vec<Worth>,
    /// The plays that follow it in the same Attack action or Multiattack.
    pub(crate) follow_ups: Vec<usize>,
    /// The most that it could gain, so that a hopeless play is not scored.
    pub(crate) ceiling: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Foes,
    Allies,
    Own,
}

#[derive(Clone, Debug)]
pub(crate) enum Need {
    Slot(u8),
    Pool(Id, u16),
    Item(Id),
    /// A chip that this spell or action left.
    Chip(Name),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Worth {
    /// The mean damage, with that of its follow-ups.
    pub(crate) damage: f32,
    pub(crate) healing: f32,
    /// What it gains in each round that it lasts.
    pub(crate) lasting: f32,
    /// How many rounds that is likely to be.
    pub(crate) rounds: f32,
}

/// The plays of one kind of combatant. Like creatures in the same state are one kind.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playbook {
    pub(crate) plays: Vec<Play>,
    /// Its best at-will attack.
    pub(crate) mainstay: Option<usize>,
    /// The damage that it deals in a round.
    pub(crate) threat: f32,
    pub(crate) in_front: bool,
    pub(crate) heals: bool,
    /// The ticks that it sets while an ally is in the front rank, and in the first round.
    pub(crate) ticks: (Vec<Id>, Vec<Id>),
    /// Everything that it could have used, for the list of what the forecast did not.
    pub(crate) abilities: Vec<Name>,
}

/// Everyone's playbooks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playbooks {
    pub(crate) books: Vec<Playbook>,
    /// One combatant of each kind.
    pub(crate) examples: Vec<CombatantId>,
    /// Each combatant's kind, in the order of the table.
    pub(crate) kinds: Vec<(CombatantId, usize)>,
}

impl Playbooks {
    pub(crate) fn draw_up(library: &Library, table: &Table) -> Self {
        let mut all = Self::default();
        for it in table.combatants() {
            let is_like =
                |id: &CombatantId| table.combatant(*id).is_some_and(|other| are_alike(it, other));
            let kind = all.examples.iter().position(is_like).unwrap_or_else(|| {
                all.examples.push(it.id);
                all.examples.len() - 1
            });
            all.kinds.push((it.id, kind));
        }
        all.books = appraise::appraise(library, &survey::rested(library, table), &all.examples);
        all
    }

    /// A combatant's kind. One that joins during a fight is taken for the first of its side.
    #[inline]
    pub(crate) fn kind(&self, table: &Table, index: usize) -> usize {
        let it = &table.combatants()[index];
        match self.kinds.get(index) {
            Some(&(id, kind)) if id == it.id => kind,
            _ => self.search(table, it),
        }
    }

    #[cold]
    fn search(&self, table: &Table, it: &Combatant) -> usize {
        let known = self.kinds.iter().find(|(id, _)| *id == it.id).map(|(_, kind)| *kind);
        let is_ally =
            |id: &CombatantId| table.combatant(*id).is_some_and(|other| other.side == it.side);
        known.or_else(|| self.examples.iter().position(is_ally)).unwrap_or(0)
    }
}

fn are_alike(one: &Combatant, other: &Combatant) -> bool {
    let is_plain = |it: &Combatant| it.chips.is_empty() && it.form.is_none() && !it.life.is_dead();
    is_plain(one)
        && is_plain(other)
        && (one.side, one.exhaustion) == (other.side, other.exhaustion)
        && (&one.sheet, &one.inventory) == (&other.sheet, &other.inventory)
}

impl Play {
    /// Fills in the command's user and targets, and lends its options.
    #[inline]
    pub(crate) fn point(&mut self, user: CombatantId, at: &[CombatantId]) -> Option<&mut Options> {
        let at = if self.aim == Aim::Own { &[] } else { at };
        let (who, options) = match &mut self.command {
            Command::Attack { who, target, options, .. } => {
                *target = *at.first()?;
                (who, options)
            }
            Command::Cast { who, targets, options, .. }
            | Command::Use { who, targets, options, .. } => {
                targets.clear();
                targets.extend_from_slice(at);
                (who, options)
            }
            Command::Drink { who, to, options, .. } => {
                *to = at.first().copied();
                (who, options)
            }
            _ => return None,
        };
        *who = user;
        Some(options)
    }

    #[inline]
    pub(crate) fn is_affordable(&self, user: &Combatant) -> bool {
        self.needs.iter().all(|need| match need {
            Need::Slot(level) => user.slots(*level).left > 0,
            Need::Pool(pool, amount) => user.uses(pool).left >= *amount,
            Need::Item(item) => user.inventory.count(item) > 0,
            Need::Chip(origin) => user.chips.iter().any(|chip| chip.origin == *origin),
        })
    }

    /// Whether it takes the action, as an attack or otherwise.
    #[inline]
    pub(crate) fn is_action(&self) -> bool {
        matches!(self.cost, Cost::Action | Cost::Attack)
    }
}
