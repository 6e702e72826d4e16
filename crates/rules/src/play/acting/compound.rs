//! Commands that stand for others: a whole Multiattack, a zone cast on those in it, and an attack
//! that only a bonus action can still pay for.

use super::action_source::ActionSource;
use super::plan::ActionPlan;
use super::request::ActionRequest;
use crate::combatant::{Combatant, CombatantId};
use crate::command::{Command, Options};
use crate::content::{Cost, EffectRef, Guarded, Routine, Shelves, Step, Targets};
use crate::host::NextTarget;
use crate::play::unused::Setting;
use crate::play::{At, Done, Play};
use crate::profile::Move;
use crate::refusal::{Halt, Refusal};
use crate::table::Table;
use crate::view::Viewer;
use crate::words::{Id, Name, Side, Unknown};

/// What `attack` and `use` call a whole Multiattack.
pub(super) const MULTIATTACK: &str = "multiattack";

impl Play<'_> {
    /// Makes every attack of a Multiattack, dealt out in turn to the targets that still stand.
    /// What else the routine allows, such as Frightful Presence, is used by itself.
    pub(super) fn multiattack(
        &mut self,
        who: CombatantId,
        targets: &[CombatantId],
        options: &Options,
    ) -> Done {
        let actor = self.at(who)?;
        let mut targets = self.table.indices_of(targets)?;
        let weapons = routine_against(self.table, self.shelves(), actor, &targets, options)?;
        let options = Options { choice: None, ..options.clone() };
        self.heed(Setting::Choice);
        if self.listens && self.host.is_guided() {
            return self.guided_multiattack(actor, weapons, &targets, &options);
        }
        for (index, weapon) in weapons.into_iter().enumerate() {
            self.routine_attack(actor, weapon, &targets, &options, index)?;
            targets.rotate_left(1);
            targets.retain(|at| !self.is_gone(*at));
            if targets.is_empty() || !self[actor].can_act() {
                break;
            }
        }
        Ok(())
    }

    /// One attack of a routine. If it is for none of `targets`, the routine goes on without it.
    fn routine_attack(
        &mut self,
        actor: At,
        weapon: Id,
        targets: &[At],
        options: &Options,
        made: usize,
    ) -> Done {
        match routine_attack(self.table, self.shelves(), actor, &weapon, targets, options, made)? {
            Some(command) => return self.take_action(&command),
            None => self
                .hold_back(actor, format!("its {} is not for that target", weapon.title()).into()),
        }
        Ok(())
    }

    /// Keeps each attack on the target that it was given, and asks where the rest go if one drops.
    #[cold]
    fn guided_multiattack(
        &mut self,
        actor: At,
        weapons: Vec<Id>,
        targets: &[At],
        options: &Options,
    ) -> Done {
        let aimed = |at: &At| (*at, self[*at].life.is_up());
        let mut targets: Vec<_> = targets.iter().cycle().take(weapons.len()).map(aimed).collect();
        for (index, weapon) in weapons.into_iter().enumerate() {
            let (at, was_up) = targets[index];
            if index > 0 && (self.is_gone(at) || (was_up && !self[at].life.is_up())) {
                let (all, viewer) = (&self.table.combatants, Viewer::acting_for(self[actor].id));
                let is_seen = |it: &Combatant| all[actor].side == Side::Foes || viewer.sees(it);
                let others =
                    self.everyone().filter(|other| *other != actor && !self.is_gone(*other));
                let others = others
                    .map(|other| &all[other])
                    .filter(|it| it.side == all[at].side && is_seen(it));
                let (others, attacks): (Vec<_>, _) = (others.collect(), targets.len() - index);
                let choice = NextTarget {
                    attacker: &all[actor],
                    dropped: &all[at],
                    others: &others,
                    attacks,
                };
                let next = if others.is_empty() {
                    None
                } else {
                    self.host.next_target(&choice).ok_or(Halt::Waiting)?
                };
                let Some(next) = next.map(|id| self.at(id)).transpose()? else { break };
                for target in targets.iter_mut().filter(|target| target.0 == at) {
                    *target = (next, self[next].life.is_up());
                }
            }
            self.routine_attack(actor, weapon, &[targets[index].0], options, index)?;
            if !self[actor].can_act() {
                break;
            }
        }
        Ok(())
    }

    /// Makes an attack through a bonus action that gives just that attack and uses nothing up, as
    /// Pounce and Martial Arts do. With none, the attack is refused as `spent`.
    #[cold]
    pub(super) fn bonus_attack(&mut self, request: &ActionRequest<'_>, spent: Refusal) -> Done {
        let actor = &self[request.actor];
        let moves = actor.granted_moves().chain(actor.profile().moves.iter().cloned());
        let gratis = |it: &Move| it.cost == Cost::Bonus && actor.uses_of(it).is_none();
        let others: Vec<_> =
            (moves.filter(gratis).filter_map(|it| ActionSource::of_move(actor, &it.id)))
                .map(|source| ActionRequest { source, ..*request })
                .collect();
        let fitting = others.iter().find_map(|other| {
            let definition = other.source.definition();
            let [Guarded { what: Step::Use(id), .. }] = definition.steps else { return None };
            let plan = ActionPlan::requested(self.table, self.shelves(), other, true).ok()?;
            let context = &plan.context;
            let fits = context.used(self.table, id)?.definition().id
                == request.source.definition().id
                && context
                    .named
                    .iter()
                    .all(|at| context.spares(self.table, &definition, *at).is_none());
            fits.then_some(plan)
        });
        self.perform(&mut fitting.ok_or(spent)?)
    }

    /// Casts a spell that only sets up a zone, then applies the zone to those who were named.
    pub(super) fn cast_zone(&mut self, request: ActionRequest<'_>) -> Done {
        let (actor, targets, options) = (request.actor, request.targets.to_vec(), request.options);
        let earlier: Vec<_> = self[actor].chips.iter().map(|chip| chip.id).collect();
        self.carry_out(&ActionRequest { targets: &[], ..request })?;
        let is_new = |it: &Move| it.chip.is_some_and(|chip| !earlier.contains(&chip));
        let zone = self[actor].granted_moves().find(|it| is_new(it) && it.action().due.is_some());
        match zone {
            Some(zone) => self.take_action(&Command::Use {
                who: self[actor].id,
                action: zone.id,
                targets,
                options: options.clone(),
            }),
            // It was countered.
            None => Ok(()),
        }
    }
}

impl ActionRequest<'_> {
    /// Whether it names others for a spell that gives its caster a zone and does no more.
    pub(super) fn fills_zone(&self, caster: CombatantId) -> bool {
        let definition = self.source.definition();
        let grants_zone = |step: &Step| match step {
            Step::Apply(EffectRef::Inline(effect)) => {
                effect.actions.iter().any(|action| action.due.is_some())
            }
            _ => false,
        };
        self.source.is_spell()
            && definition.targets == Some(&Targets::Own)
            && self.targets.iter().any(|id| *id != caster)
            && definition.steps.iter().any(|step| grants_zone(&step.what))
    }
}

impl Combatant {
    /// The attacks that its whole Multiattack makes, in order, with a `preferred` one wherever
    /// there is a choice.
    pub fn multiattack(&self, preferred: Option<&Id>) -> Result<Vec<Id>, Refusal> {
        // The first routine, or the first that has room for the preferred attack.
        let profile = self.profile();
        let mut attacks: Vec<&Move> = profile.moves.iter().filter(|it| it.is_attack()).collect();
        if let Some(id) = preferred {
            let unknown =
                || Unknown::among("attack", id.as_str(), attacks.iter().map(|it| &*it.name));
            let index = attacks.iter().position(|it| it.answers_to(id)).ok_or_else(unknown)?;
            attacks[..=index].rotate_right(1);
        }
        let plan = |routine: &Routine| -> Vec<Id> {
            let parts = routine.parts().filter_map(|(count, options)| {
                let attack = attacks.iter().find(|it| options.iter().any(|id| it.fills(id)))?;
                Some(std::iter::repeat_n(attack.id.clone(), count.into()))
            });
            parts.flatten().collect()
        };
        let mut plans = profile.multiattack.iter().map(plan).filter(|plan| !plan.is_empty());
        plans.find(|plan| preferred.is_none() || plan.contains(&attacks[0].id)).ok_or_else(|| {
            let what =
                if preferred.is_some() { "a Multiattack with that attack" } else { "Multiattack" };
            Refusal::Lacks { who: self.name.clone(), what: Name::new_static(what) }
        })
    }
}

/// The attacks of the routine that was chosen, or else of the first that can open on a target.
pub(super) fn routine_against(
    table: &Table,
    shelves: Shelves<'_>,
    actor: At,
    targets: &[At],
    options: &Options,
) -> Result<Vec<Id>, Refusal> {
    let attacker = &table.combatants[actor];
    let weapons = attacker.multiattack(options.choice.as_ref())?;
    if targets.is_empty() {
        return Err(Refusal::rule(&Name::new_static("Multiattack"), "needs a target"));
    }
    let can_open = |weapons: &Vec<Id>| {
        weapons.first().is_some_and(|id| {
            targets.iter().any(|at| aim(table, shelves, actor, id, *at, options).is_ok())
        })
    };
    if options.choice.is_some() || can_open(&weapons) {
        return Ok(weapons);
    }
    let moves = attacker.profile().moves.iter();
    let mut others = moves.filter_map(|it| attacker.multiattack(Some(&it.id)).ok());
    Ok(others.find(can_open).unwrap_or(weapons))
}

/// One attack of a routine, on the first of `targets` that it is for, or else another in its place.
/// One that opens on someone out of reach is refused.
pub(super) fn routine_attack(
    table: &Table,
    shelves: Shelves<'_>,
    actor: At,
    weapon: &Id,
    targets: &[At],
    options: &Options,
    made: usize,
) -> Result<Option<Command>, Refusal> {
    let (attacker, mut barred) = (&table.combatants[actor], None);
    for &at in targets {
        match aim(table, shelves, actor, weapon, at, options) {
            Ok(command) => return Ok(Some(command)),
            Err(refusal) if made == 0 && attacker.barrier_to(&table.combatants[at]).is_some() => {
                barred = Some(refusal)
            }
            Err(_) => {}
        }
    }
    if let Some(refusal) = barred {
        return Err(refusal);
    }
    let instead = |id: &Id| aim(table, shelves, actor, id, *targets.first()?, options).ok();
    Ok(stand_ins(attacker, weapon).iter().find_map(instead))
}

/// The attack, unless it is not for that target.
fn aim(
    table: &Table,
    shelves: Shelves<'_>,
    actor: At,
    weapon: &Id,
    at: At,
    options: &Options,
) -> Result<Command, Refusal> {
    let (who, target) = (table.combatants[actor].id, table.combatants[at].id);
    let command = Command::Attack { who, target, weapon: weapon.clone(), options: options.clone() };
    let request = ActionRequest::read(table, shelves, &command)?;
    let mut plan = ActionPlan::draft(table, actor, &request.source, request.options);
    plan.context.named.push(at);
    plan.ensure_aim(table, false)?;
    drop(plan);
    Ok(command)
}

/// The attacks that can fill any part of a routine that `weapon` can.
fn stand_ins(actor: &Combatant, weapon: &Id) -> Vec<Id> {
    let profile = actor.profile();
    let attacks = |options: &[Id]| -> Vec<Id> {
        let fits = |it: &&Move| it.is_attack() && options.iter().any(|id| it.fills(id));
        profile.moves.iter().filter(fits).map(|it| it.id.clone()).collect()
    };
    let parts = profile.multiattack.iter().flat_map(Routine::parts);
    parts
        .map(|(_, options)| attacks(options))
        .filter(|all| all.contains(weapon))
        .flatten()
        .collect()
}
