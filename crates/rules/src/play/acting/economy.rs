//! The action budget: what a turn allows, and what an action takes from it.

use crate::combatant::{Budget, Combatant, CombatantId};
use crate::command::Options;
use crate::content::{AttackKind, Cost, Hindrance, Modifier, Routine, Rule, Step, Tag};
use crate::derived::{Concern, Situation};
use crate::profile::Move;
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::{Id, Name, Property};

/// What is taken from a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Payment {
    Nothing,
    Action,
    /// The action, as the first attack of an Attack action or a Multiattack.
    FirstAttack,
    /// A later attack of that action.
    LaterAttack,
    /// The extra action of Haste, as one attack.
    HasteAttack,
    /// That extra action, as something else that is quick.
    HasteAction,
    /// The action, once the lone attack that had taken it is put down to Haste.
    Rebooked,
    Bonus,
    /// The off-hand attack, where a turn has only one. It takes the bonus action, or does not.
    OffHand {
        is_bonus: bool,
    },
    /// The second attack of Cleave.
    Cleave,
    Reaction,
    Legendary(u8),
    Lair,
}

/// Marks the one legendary or lair action that a turn allows.
const INTERLUDE: &str = "legendary-action";
/// Marks the one off-hand attack, the one Cleave and the one spell with a slot.
const OFF_HAND: &str = "off-hand-attack";
const CLEAVE: &str = "cleave-attack";
pub(super) const SLOT_SPELL: &str = "spell-with-a-slot";

/// Refuses whatever takes effort to someone who cannot make it. `free` gives back only a lost turn.
#[inline]
pub(super) fn ensure_able(actor: &Combatant, cost: Cost, free: bool) -> Result<(), Refusal> {
    let barred = match cost {
        Cost::Reaction => Some(Rule::NoReactions),
        Cost::Free => None,
        _ => (!free).then_some(Rule::LosesTurn),
    };
    if actor.can_act() && !barred.is_some_and(|rule| actor.follows(rule)) {
        return Ok(());
    }
    Err(cannot(actor, if actor.can_act() { barred } else { None }.unwrap_or(Rule::Incapacitated)))
}

pub(super) fn ensure_able_to_attack(actor: &Combatant, options: &Options) -> Result<(), Refusal> {
    let cost = if options.reaction { Cost::Reaction } else { Cost::Attack };
    ensure_able(actor, cost, options.free)
}

#[cold]
pub(super) fn cannot(actor: &Combatant, rule: Rule) -> Refusal {
    let dead = Name::new_static(if actor.death_saves { "dead" } else { "defeated" });
    let why = actor.reason_for(rule).filter(|_| !actor.life.is_dead()).unwrap_or(dead);
    Refusal::CannotAct { who: actor.name.clone(), why }
}

/// What `cost` would take from the actor's turn. `attack` is the move, if it is not a spell.
#[inline]
pub(super) fn payment(
    table: &Table,
    actor: &Combatant,
    cost: Cost,
    attack: Option<&Move>,
    options: &Options,
) -> Result<Payment, Refusal> {
    let Some(place) = table.active_place().filter(|_| !options.free) else {
        return Ok(Payment::Nothing);
    };
    let (budget, own_turn) = (&actor.budget, place.who == actor.id && !place.lair);
    let spent = |cost| Err(Refusal::Spent { who: actor.name.clone(), cost });
    let not_now = |rule| Err(Refusal::NotNow { who: actor.name.clone(), rule });

    let slowed = actor.follows(Rule::Slowed);
    match cost {
        _ if options.cleave => cleave_payment(actor, attack),
        Cost::Free => Ok(Payment::Nothing),
        Cost::Reaction if budget.reaction => spent(cost),
        Cost::Reaction => Ok(Payment::Reaction),
        Cost::Legendary(_) if own_turn => {
            not_now("takes legendary actions only after another's turn")
        }
        Cost::Legendary(count) if count > actor.legendary_left() => spent(cost),
        Cost::Lair if place.who != actor.id || !place.lair => {
            not_now("takes a lair action only on its lair's turn")
        }
        Cost::Legendary(_) | Cost::Lair if budget.has_used(INTERLUDE) => {
            not_now("takes only one such action in a turn")
        }
        Cost::Legendary(count) => Ok(Payment::Legendary(count)),
        Cost::Lair => Ok(Payment::Lair),
        _ if !own_turn => Err(Refusal::OutOfTurn { who: actor.name.clone() }),
        Cost::Bonus if options.off_hand && !budget.attacked => {
            not_now("must take the Attack action first")
        }
        Cost::Bonus if options.off_hand && table.procedures().off_hand_needs_second_weapon => {
            let is_bonus = !ensure_second_weapon(actor, attack, options)?;
            if (is_bonus && budget.bonus_action) || slowed {
                spent(cost)
            } else {
                Ok(Payment::OffHand { is_bonus })
            }
        }
        Cost::Bonus if options.off_hand && !budget.attacked_lightly => {
            not_now("must attack with a light melee weapon first")
        }
        Cost::Bonus if budget.bonus_action || (slowed && budget.actions > 0) => spent(cost),
        Cost::Bonus => Ok(Payment::Bonus),
        Cost::Action | Cost::Attack | Cost::Long(_) => {
            let is_hasted = actor.follows(Rule::ExtraSwing) && !budget.extra_swing;
            if is_hasted && attack.is_some_and(|it| it.action().quick) {
                return Ok(Payment::HasteAction);
            }
            let attack =
                attack.filter(|it| cost == Cost::Attack || actor.routine_allows(&[], &it.id));
            let has_action = budget.actions_left() > 0 && !actor.follows(Rule::LosesAction);
            match attack {
                Some(attack)
                    if !budget.swings.is_empty() && !slowed && actor.can_go_on_with(attack) =>
                {
                    Ok(Payment::LaterAttack)
                }
                _ if has_action && !(slowed && budget.bonus_action) => {
                    Ok(if attack.is_some() { Payment::FirstAttack } else { Payment::Action })
                }
                Some(_) if is_hasted && cost == Cost::Attack => Ok(Payment::HasteAttack),
                None if is_hasted && budget.swings.len() == 1 && !slowed => Ok(Payment::Rebooked),
                _ => spent(if cost == Cost::Attack { cost } else { Cost::Action }),
            }
        }
    }
}

/// Refuses an off-hand attack that follows no other light weapon, or that is the turn's second. Says
/// whether it is part of the Attack action.
#[cold]
fn ensure_second_weapon(
    actor: &Combatant,
    attack: Option<&Move>,
    options: &Options,
) -> Result<bool, Refusal> {
    let not_now = |rule| Err(Refusal::NotNow { who: actor.name.clone(), rule });
    let is_other = |first: &Id| {
        attack.is_none_or(|it| {
            it.id != *first || it.arms.is_none() || actor.inventory.count(first) > 1
        })
    };
    if !actor.budget.light_weapons.iter().any(is_other) {
        return not_now("must attack with a different light weapon first");
    }
    if actor.budget.has_used(OFF_HAND) {
        return not_now("makes only one off-hand attack in a turn");
    }
    let arms = attack.and_then(|it| it.arms.as_ref());
    Ok(arms.is_some_and(|arms| arms.mastery_tags(&options.ticks).contains(Tag::Nicks)))
}

#[cold]
fn cleave_payment(actor: &Combatant, attack: Option<&Move>) -> Result<Payment, Refusal> {
    let not_now = |rule| Err(Refusal::NotNow { who: actor.name.clone(), rule });
    match (&actor.budget.cleaves, attack) {
        _ if actor.budget.has_used(CLEAVE) => not_now("can cleave only once in a turn"),
        (Some((weapon, _)), Some(attack)) if *weapon == attack.id => Ok(Payment::Cleave),
        _ => not_now("can cleave only after a melee hit with that weapon"),
    }
}

/// What a spell of one action takes if a Multiattack names it.
#[cold]
pub(super) fn payment_in_routine(
    table: &Table,
    actor: &Combatant,
    spell: &Id,
    alone: Result<Payment, Refusal>,
) -> Result<Payment, Refusal> {
    let made = &actor.budget.swings;
    let goes_on = table.is_active(actor.id) && !made.is_empty() && !actor.follows(Rule::Slowed);
    match alone {
        Ok(Payment::Nothing) => alone,
        _ if goes_on && actor.routine_allows(made, spell) => Ok(Payment::LaterAttack),
        Ok(Payment::Action) if actor.routine_allows(&[], spell) => Ok(Payment::FirstAttack),
        _ => alone,
    }
}

impl Payment {
    pub(super) fn is_attack(self) -> bool {
        matches!(self, Self::FirstAttack | Self::LaterAttack | Self::HasteAttack)
    }

    /// Whether it is for a spell that rules out a bonus action spell in the same turn, and that
    /// one rules out: any but a cantrip of one action.
    pub(super) fn is_for_major_spell(self, level: u8, is_own_turn: bool) -> bool {
        match self {
            Self::Action | Self::Rebooked | Self::FirstAttack | Self::LaterAttack => level > 0,
            Self::Reaction => is_own_turn,
            _ => false,
        }
    }

    pub(super) fn take_from(self, budget: &mut Budget, id: &Id) {
        match self {
            Payment::Nothing => {}
            Payment::Action => budget.actions = budget.actions.saturating_add(1),
            Payment::FirstAttack => {
                (budget.actions, budget.attacked) = (budget.actions.saturating_add(1), true);
                budget.swings.clear();
                budget.swings.push(id.clone());
            }
            Payment::LaterAttack => budget.swings.push(id.clone()),
            Payment::HasteAttack => (budget.extra_swing, budget.attacked) = (true, true),
            Payment::HasteAction => budget.extra_swing = true,
            Payment::Rebooked => {
                budget.extra_swing = true;
                budget.swings.clear();
            }
            Payment::Bonus => budget.bonus_action = true,
            Payment::OffHand { is_bonus } => {
                budget.bonus_action |= is_bonus;
                budget.once.push(Id::new(OFF_HAND));
            }
            Payment::Cleave => budget.once.push(Id::new(CLEAVE)),
            Payment::Reaction => budget.reaction = true,
            Payment::Legendary(count) => {
                budget.legendary += count;
                budget.once.push(Id::new(INTERLUDE));
            }
            Payment::Lair => budget.once.push(Id::new(INTERLUDE)),
        }
    }
}

impl Combatant {
    /// Legendary actions left in this round.
    pub fn legendary_left(&self) -> u8 {
        self.legendary().saturating_sub(self.budget.legendary)
    }

    /// Legendary actions in a round, where it is now.
    pub fn legendary(&self) -> u8 {
        let in_lair = self.profile().legendary_in_lair.filter(|_| self.follows(Rule::InLair));
        in_lair.unwrap_or(self.profile().legendary)
    }

    /// The weapon with which it can still cleave on this turn, and whom that weapon hit.
    pub fn cleave(&self) -> Option<&(Id, CombatantId)> {
        self.budget.cleaves.as_ref().filter(|_| !self.budget.has_used(CLEAVE))
    }

    /// Attacks in one Attack action, with the weapon that gives the most. Multiattack is left aside.
    pub fn swings(&self) -> u16 {
        let bound = self.bound_weapons().map(|weapon| self.swings_with(Some(&Id::new(weapon))));
        bound.fold(self.swings_with(None), u16::max)
    }

    fn swings_with(&self, named: Option<&Id>) -> u16 {
        let mut swings = 1;
        self.fold(
            Concern::Swings,
            &Situation { named, ..Situation::default() },
            None,
            |held, modifier| {
                if let Modifier::Swings(count) = modifier {
                    swings = swings.max(self.scope(held.power).count(count));
                }
            },
        );
        swings
    }

    /// Whether the Attack action or Multiattack under way has room for this attack. A loading
    /// weapon fires once in it, unless a stat block counts the shots.
    pub fn can_go_on_with(&self, next: &Move) -> bool {
        let made = &self.budget.swings;
        let loads =
            next.arms.as_ref().is_some_and(|arms| arms.properties.contains(Property::Loading));
        let weapon = next.arms.as_ref().map(|arms| &arms.base);
        let shot = Situation { named: Some(&next.id), weapon, ..Situation::default() };
        let reloading = loads
            && made.contains(&next.id)
            && self.ignores(Hindrance::Loading, &shot, None).is_none();
        let has_room = |id| made.len() < self.swings_with(Some(id)).into();
        !made.is_empty()
            && (self.routine_allows(made, &next.id)
                || (next.cost == Cost::Attack
                    && made.iter().chain([&next.id]).all(has_room)
                    && !reloading))
    }

    fn routine_allows(&self, made: &[Id], next: &Id) -> bool {
        let profile = self.profile();
        profile.multiattack.iter().any(|routine| {
            let places = made
                .iter()
                .chain([next])
                .map(|id| parts_for(routine, id, profile.moves.iter().find(|it| it.id == *id)));
            has_room(routine, &places.collect::<smallvec::SmallVec<[u32; 8]>>())
        })
    }
}

impl Move {
    /// Whether it is one of the attacks or actions that a word of a routine stands for.
    pub fn fills(&self, option: &Id) -> bool {
        let kind = || {
            self.action().steps.iter().find_map(|step| match &step.what {
                Step::Attack(attack) if self.cost == Cost::Attack => Some(attack.kind),
                _ => None,
            })
        };
        match option.as_str() {
            _ if self.id == *option => true,
            "any" => kind().is_some(),
            "melee" => kind().is_some_and(|kind| kind != AttackKind::Ranged),
            "ranged" => kind().is_some_and(|kind| kind != AttackKind::Melee),
            _ => false,
        }
    }
}

/// The parts of a routine that a move, or else the spell with this id, can fill, as bits.
fn parts_for(routine: &Routine, id: &Id, it: Option<&Move>) -> u32 {
    let fills = |option: &Id| it.map_or(option == id, |it| it.fills(option));
    routine
        .parts()
        .enumerate()
        .map(|(index, (_, options))| u32::from(options.iter().any(fills)) << index)
        .sum()
}

/// Attacks fit a routine when no set of its parts is all that more attacks can fill than it holds.
fn has_room(routine: &Routine, attacks: &[u32]) -> bool {
    (0..1_u32 << routine.parts().count()).all(|set| {
        let held = routine.parts().enumerate().filter(|(index, _)| set >> index & 1 == 1);
        attacks.iter().filter(|parts| *parts & !set == 0).count()
            <= held.map(|(_, (count, _))| usize::from(count)).sum()
    })
}
