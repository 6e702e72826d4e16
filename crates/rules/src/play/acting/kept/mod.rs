//! Keeping the plan of a plain attack for as long as nothing that it read has changed.

mod plain;

use std::sync::Arc;

use crate::combatant::{Budget, Combatant, CombatantId};
use crate::command::Command;
use crate::content::{Library, Moment};
use crate::derived::Status;
use crate::host::Host;
use crate::play::{At, Play, Secrets};
use crate::profile::Profile;
use crate::refusal::Halt;
use crate::table::{Table, TableRule};
use crate::words::{Id, Set, Side};
use plain::PlainAttack;

/// The most combatants, and the most plans for one pair of them, that are worth the memory.
const COMBATANTS: usize = 48;
const PLANS: usize = 12;

/// An `attack`, `cast` or `use` that is made again and again, as in a forecast. Where it is one
/// attack roll with plain damage, the engine's plan of it is kept for each attacker and target.
pub struct KeptAttack {
    command: Command,
    /// By attacker, then by target.
    plans: Vec<Vec<Vec<Kept>>>,
    /// Stay empty, since nobody listens.
    secrets: Secrets,
}

/// Who makes a [`KeptAttack`], on whom, and with what ticked.
#[derive(Clone, Copy, Debug)]
pub struct Aim<'a> {
    /// Who attacks.
    pub who: CombatantId,
    /// The one target.
    pub target: CombatantId,
    /// What takes the place of the command's ticks.
    pub ticks: &'a [Id],
}

/// All that a plan has read, and the attack if it is plain.
struct Kept {
    is_first_round: bool,
    flipped: Set<TableRule>,
    budget: Budget,
    ticks: Vec<Id>,
    pair: [Seen; 2],
    attack: Option<Box<PlainAttack>>,
}

/// What a plan can read of a combatant that [is unaffected](Combatant::is_unaffected).
struct Seen {
    id: CombatantId,
    side: Side,
    calls: bool,
    profile: Arc<Profile>,
    /// `None` if it follows from the profile.
    status: Option<Status>,
}

impl KeptAttack {
    /// Keeps no plan yet.
    pub fn new(command: Command) -> Self {
        Self { command, plans: Vec::new(), secrets: Secrets::default() }
    }

    /// Does just what [`execute`](crate::execute) would with the command so aimed, on any table.
    ///
    /// With `None` it has done nothing, and the command is for `execute`: the attack is not plain,
    /// an effect or a reaction could change it, or the host listens.
    pub fn execute(
        &mut self,
        library: &Library,
        table: &mut Table,
        aim: Aim<'_>,
        host: &mut dyn Host,
    ) -> Option<Result<(), Halt>> {
        let pair = undisturbed_pair(table, aim)?;
        let plans = self.plans.get(pair[0]).and_then(|of_attacker| of_attacker.get(pair[1]));
        let found = plans.and_then(|all| all.iter().position(|it| it.fits(table, pair, aim.ticks)));
        let index = found.or_else(|| self.keep(library, table, pair, aim))?;
        let attack = self.plans[pair[0]][pair[1]][index].attack.as_deref()?;
        let mut play = Play::new(&mut self.secrets, library, table, host);
        let may_be_countered = attack.is_spell && play.is_watched(Moment::SeesCast);
        (!play.listens && !may_be_countered).then(|| play.attack_as_kept(attack, pair))
    }

    #[cold]
    fn keep(
        &mut self,
        library: &Library,
        table: &Table,
        at: [At; 2],
        aim: Aim<'_>,
    ) -> Option<usize> {
        let (count, pair) = (table.combatants.len(), at.map(|at| &table.combatants[at]));
        self.plans.resize_with(count.max(self.plans.len()), Vec::new);
        let of_attacker = &mut self.plans[at[0]];
        of_attacker.resize_with(count.max(of_attacker.len()), Vec::new);
        let plans = &mut of_attacker[at[1]];
        // A profile that has been replaced seldom comes back.
        plans.retain(|kept| kept.pair.iter().zip(pair).all(|(seen, it)| seen.has_profile_of(it)));
        if plans.len() >= PLANS {
            return None;
        }
        let command = aim.of(&self.command);
        plans.push(Kept {
            is_first_round: table.is_first_round(),
            flipped: table.scene.flipped,
            budget: pair[0].budget.clone(),
            ticks: aim.ticks.to_vec(),
            pair: pair.map(Seen::of),
            attack: command.and_then(|command| PlainAttack::planned(library, table, &command, at)),
        });
        Some(plans.len() - 1)
    }
}

impl Aim<'_> {
    /// A command so aimed, if it is an `attack`, a `cast` or a `use`.
    pub fn of(self, command: &Command) -> Option<Command> {
        let mut command = command.clone();
        let (who, options) = match &mut command {
            Command::Attack { who, target, options, .. } => {
                *target = self.target;
                (who, options)
            }
            Command::Cast { who, targets, options, .. }
            | Command::Use { who, targets, options, .. } => {
                *targets = vec![self.target];
                (who, options)
            }
            _ => return None,
        };
        (*who, options.ticks) = (self.who, self.ticks.to_vec());
        Some(command)
    }
}

/// The attacker and the target, if it is the attacker's turn and nothing passing bears on either.
#[inline]
fn undisturbed_pair(table: &Table, aim: Aim<'_>) -> Option<[At; 2]> {
    let (place, all) = (table.active_place()?, &table.combatants);
    let pair = [table.index_of(aim.who)?, table.index_of(aim.target)?];
    ((place.who, place.lair) == (aim.who, false)
        && all.len() <= COMBATANTS
        && !all.awaits(Moment::SeesAttack)
        && !all.awaits(Moment::SeesSuccess)
        && all[pair[0]].is_unaffected()
        && all[pair[1]].is_unaffected())
    .then_some(pair)
}

impl Kept {
    #[inline]
    fn fits(&self, table: &Table, [attacker, target]: [At; 2], ticks: &[Id]) -> bool {
        let attacker = &table.combatants[attacker];
        self.is_first_round == table.is_first_round()
            && self.budget.has_spent_as(&attacker.budget)
            && self.ticks == ticks
            && self.flipped == table.scene.flipped
            && self.pair[0].is(attacker)
            && self.pair[1].is(&table.combatants[target])
    }
}

impl Seen {
    fn of(it: &Combatant) -> Self {
        let (profile, status) = (Arc::clone(&it.derived.profile), Self::status_of(it).copied());
        Self { id: it.id, side: it.side, calls: it.calls, profile, status }
    }

    #[inline]
    fn status_of(it: &Combatant) -> Option<&Status> {
        (!it.chips.is_empty() || it.exhaustion > 0).then_some(&it.derived.status)
    }

    #[inline]
    fn has_profile_of(&self, it: &Combatant) -> bool {
        Arc::ptr_eq(&self.profile, &it.derived.profile)
    }

    #[inline(always)]
    fn is(&self, it: &Combatant) -> bool {
        self.has_profile_of(it)
            && (self.id, self.side, self.calls) == (it.id, it.side, it.calls)
            && self.status.as_ref() == Self::status_of(it)
    }
}
