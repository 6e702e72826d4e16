//! One thing that a combatant can do.

use rollwright_rules::content::{Cost, Guarded, Step};
use rollwright_rules::words::{Id, Name};
use rollwright_rules::{Chip, Combatant, CombatantId, Command, Options};

use super::out_of_play::disables;
use super::shape::{Shape, cures};

/// An attack, an action, a potion, or a spell at one slot level.
#[derive(Clone, Debug)]
pub(crate) struct Play {
    /// Its place among everyone's plays.
    pub(crate) number: usize,
    pub(crate) name: Name,
    /// What its chips name as their origin.
    pub(crate) origin: Name,
    pub(crate) shape: Shape,
    /// Whether a chip grants it.
    pub(crate) is_granted: bool,
    /// The boxes that its user chooses to tick.
    pub(crate) ticks: Vec<Id>,
    /// The other actions that it uses, as a legendary Tail Attack uses Tail.
    pub(crate) through: Vec<Name>,
    /// The command, whose user and targets are filled in when it is played.
    pub(crate) command: Command,
    pub(crate) cost: Cost,
    pub(crate) phase: Phase,
    pub(crate) needs: Vec<Need>,
    /// The spell levels or limited uses that it spends.
    pub(crate) price: f32,
    pub(crate) meant_for: MeantFor,
    /// How many it is aimed at.
    pub(crate) reach: usize,
    /// Whether it gets no farther than the front rank.
    pub(crate) melee: bool,
    /// The level of the spell, if it is one.
    pub(crate) spell: Option<u8>,
    /// Whether a turn's limit on spells counts it: as a bonus action, or else as an action.
    pub(crate) takes_spell_turn: bool,
    pub(crate) concentration: bool,
    /// Whether whom it works on changes during a fight, so that the engine is asked each time.
    pub(crate) conditional: bool,
    /// Whether it works only after something else, such as a grapple or a critical hit.
    pub(crate) follows_up: bool,
    /// Whether it is for a second foe, and not the one that the action went for.
    pub(crate) goes_elsewhere: bool,
    /// The chips that it takes off an ally.
    pub(crate) cures: Vec<Id>,
    /// The kind that it summons, and how many.
    pub(crate) summons: Option<(usize, usize)>,
    /// What it turns each kind into.
    pub(crate) forms: Vec<NewForm>,
    /// What each metamagic option does for it.
    pub(crate) boosts: Vec<Boost>,
    /// The most hit points that it works on: of each target, or of all if it has several.
    pub(crate) hp_limit: Option<i32>,
    /// What it does to a target of each kind.
    pub(crate) worth: Vec<Worth>,
    /// The Attack action or Multiattack that it is part of, in the order of play.
    pub(crate) routine: Vec<usize>,
    /// What the rest of that routine gains.
    pub(crate) rest: f32,
    /// What a charge adds in the first round.
    pub(crate) run_up: f32,
    /// The most that it could gain, so that a hopeless play is not scored.
    pub(crate) ceiling: f32,
}

/// A change from one kind into another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NewForm {
    pub(crate) of: usize,
    pub(crate) becomes: usize,
    /// The hit points that it adds.
    pub(super) hp: i32,
}

/// One metamagic option on one spell.
#[derive(Clone, Debug)]
pub(crate) struct Boost {
    /// The option's place among its user's plays.
    pub(crate) option: usize,
    pub(crate) needs: Need,
    /// What it takes from its pool in all.
    pub(crate) points: u16,
    pub(crate) change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    /// The spell leaves the action free.
    Quicker,
    /// It has this many targets.
    Wider(usize),
    /// It does this share more to one target.
    Stronger(f32),
}

/// When a play is considered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// A change of form that leaves the action, and so comes first.
    Shift,
    /// Just before a spell, and only for that spell's sake.
    Metamagic,
    /// Free, before the action: Reckless Attack, a paladin's aura.
    Opening,
    /// A bonus action that can go before the action: a spell, Rage, Second Wind.
    EarlyBonus,
    Action,
    /// An off-hand attack that is part of the action.
    Nick,
    /// What gives another action.
    Surge,
    /// A bonus action attack.
    LateBonus,
    /// Free, after the action: Horde Breaker, an aura of fire.
    Closing,
    Legendary,
    Lair,
    /// At the start of a foe's turn: Spirit Guardians, a stench.
    Zone,
    Death,
}

impl Phase {
    pub(crate) const COUNT: usize = Self::Death as usize + 1;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MeantFor {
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

impl Need {
    #[inline]
    pub(crate) fn is_met(&self, user: &Combatant) -> bool {
        match self {
            Self::Slot(level) => user.slots(*level).left > 0,
            Self::Pool(pool, amount) => user.uses(pool).left >= *amount,
            Self::Item(item) => user.inventory.count(item) > 0,
            Self::Chip(origin) => user.chips.iter().any(|chip| chip.origin == *origin),
        }
    }
}

/// What a play does to one target, in hit points.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Worth {
    pub(crate) damage: f32,
    pub(crate) healing: f32,
    /// The chance that it kills with no damage.
    pub(crate) slays: f32,
    /// Whether it puts the target out of reach.
    pub(crate) banishes: bool,
    /// What it gains in each round that it lasts.
    pub(crate) lasting: f32,
    /// How many rounds that is likely to be.
    pub(crate) rounds: f32,
}

impl Worth {
    /// The damage and all that lasts.
    pub(crate) fn whole(&self) -> f32 {
        self.damage + self.lasting.max(0.0) * self.rounds
    }
}

impl Play {
    /// Fills in the user and targets of a copy of its command, and lends the options.
    #[inline]
    pub(crate) fn point<'c>(
        &self,
        command: &'c mut Command,
        user: CombatantId,
        at: &[CombatantId],
    ) -> Option<&'c mut Options> {
        let at = if self.meant_for == MeantFor::Own { &[] } else { at };
        let (who, options) = match command {
            Command::Attack { who, target, options, .. } => {
                *target = *at.first()?;
                (who, options)
            }
            Command::Cast { who, targets, options, .. }
            | Command::Use { who, targets, options, .. } => {
                at.clone_into(targets);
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
        self.needs.iter().all(|need| need.is_met(user))
    }

    /// Notes what its steps cure. If it has options, a fight names the chip in place of the first.
    pub(super) fn cure(&mut self, steps: &[Guarded<Step>], choices: &[Id]) {
        self.cures = cures(steps);
        if let Some(options) = self.command.options_mut().filter(|_| !self.cures.is_empty()) {
            options.choice = choices.first().cloned();
        }
    }

    /// The chip that keeps someone from acting, if this would end it.
    pub(crate) fn ailment<'c>(&self, it: &'c Combatant) -> Option<&'c Chip> {
        let is_cured = |chip: &&Chip| {
            disables(it, &chip.effect) && self.cures.iter().any(|id| chip.answers_to(id))
        };
        it.chips.iter().find(is_cured).filter(|_| it.life.is_up())
    }

    /// Whether all that it is for is to summon, or to change a friend's form.
    pub(super) fn conjures(&self) -> bool {
        (self.shape.summons || self.shape.transforms) && !self.shape.harms
    }

    /// Whether it is the same spell as another, from a higher slot.
    pub(super) fn upcasts(&self, lower: &Self) -> bool {
        let slot = |play: &Self| match play.needs[..] {
            [Need::Slot(level)] => Some(level),
            _ => None,
        };
        (&self.name, self.meant_for) == (&lower.name, lower.meant_for)
            && slot(lower).is_some_and(|lower| slot(self) > Some(lower))
    }

    /// Whether both are one action with the same options.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.command == other.command && self.origin == other.origin
    }

    pub(crate) fn hurts(&self) -> bool {
        self.worth.iter().any(|worth| worth.damage > 0.0)
    }

    /// Whether it is an attack that can be made on anyone, any number of times.
    pub(crate) fn is_plain_attack(&self) -> bool {
        (self.phase, self.cost) == (Phase::Action, Cost::Attack)
            && (self.needs.is_empty() && self.shape.harms && !self.conditional)
    }

    pub(crate) fn heals(&self) -> bool {
        self.worth.iter().any(|worth| worth.healing > 0.0)
    }
}
