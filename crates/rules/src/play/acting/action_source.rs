//! Where an action comes from: a move, a trigger, a spell, a chip or a consumable.

use std::sync::Arc;

use crate::combatant::{Chip, Combatant, Power, Uses};
use crate::command::Options;
use crate::content::{
    Action, AttackKind, AttackStep, Cost, Effect, Guarded, Item, ItemType, Kind, Moment, Node,
    Shelves, Step, Targets, Traits, When,
};
use crate::derived::Viewpoint;
use crate::profile::{KnownSpell, Move, Profile, SpellCost};
use crate::refusal::Refusal;
use crate::words::{Id, Name};

/// Something that a combatant can do. It owns its share of the content, so that the table can
/// change while it runs.
pub(in crate::play) enum ActionSource {
    Move(Arc<Profile>, usize),
    Trigger(Arc<Profile>, usize),
    Spell(Arc<Profile>, usize),
    /// What a chip grants, with that chip; or what a consumable does, with none.
    Granted(Box<(Move, Option<Chip>)>),
    /// An attack with no weapon named, of which the app knows nothing.
    Called(Box<Move>),
    /// A spell that is not on the sheet of one who calls.
    AnySpell(Box<KnownSpell>),
}

/// The two shapes that content gives an action.
#[derive(Clone, Copy)]
pub(super) enum MoveOrSpell<'a> {
    Move(&'a Move),
    Spell(&'a KnownSpell),
}

/// What an action and a spell have in common.
#[derive(Clone, Copy)]
pub(in crate::play) struct ActionDefinition<'a> {
    pub(in crate::play) id: &'a Id,
    pub(in crate::play) name: &'a Name,
    pub(in crate::play) cost: Cost,
    pub(in crate::play) power: &'a Power,
    pub(in crate::play) when: &'a When,
    asks: bool,
    /// The lowest slot that can pay for it, if it takes one.
    pub(in crate::play) slot_from: Option<u8>,
    pub(in crate::play) targets: Option<&'a Targets>,
    pub(in crate::play) has_area: bool,
    pub(in crate::play) affects: Option<&'a Traits>,
    pub(in crate::play) choices: &'a [Id],
    pub(in crate::play) steps: &'a [Guarded<Step>],
}

impl ActionDefinition<'_> {
    /// Whether, as a trigger, it waits for its holder's yes.
    #[inline]
    pub(in crate::play) fn is_optional(&self) -> bool {
        self.asks || self.cost == Cost::Reaction
    }

    /// Whether any of its steps fits, however deep.
    pub(super) fn has_step(&self, fits: impl Fn(&Step) -> bool) -> bool {
        let mut found = false;
        for step in self.steps {
            Node::Step(step)
                .walk(&mut |node| found |= matches!(node, Node::Step(step) if fits(&step.what)));
        }
        found
    }
}

impl ActionSource {
    pub(in crate::play) fn granted(chip: &Chip, index: usize) -> Self {
        Self::Granted(Box::new((Move::granted(chip, index), Some(chip.clone()))))
    }

    /// The move or the spell.
    #[inline]
    pub(super) fn kind(&self) -> MoveOrSpell<'_> {
        match self {
            Self::Move(profile, index) => MoveOrSpell::Move(&profile.moves[*index]),
            Self::Trigger(profile, index) => MoveOrSpell::Move(&profile.triggers[*index]),
            Self::Granted(granted) => MoveOrSpell::Move(&granted.0),
            Self::Called(attack) => MoveOrSpell::Move(attack),
            Self::AnySpell(known) => MoveOrSpell::Spell(known),
            Self::Spell(profile, index) => MoveOrSpell::Spell(&profile.spells[*index]),
        }
    }

    #[inline]
    pub(super) fn is_spell(&self) -> bool {
        matches!(self, Self::Spell(..) | Self::AnySpell(_))
    }

    pub(in crate::play) fn is_passive(&self) -> bool {
        matches!(self.kind(), MoveOrSpell::Move(it) if it.action().passive)
    }

    /// Whether the app knows neither its attack bonus nor its DC.
    pub(super) fn lacks_numbers(&self) -> bool {
        matches!(self, Self::Called(_))
            || matches!(self, Self::AnySpell(known) if known.power.dc == 0)
    }

    /// What is left of it, if it is limited.
    pub(in crate::play) fn uses(&self, holder: &Combatant) -> Option<Uses> {
        match self.kind() {
            MoveOrSpell::Move(it) => holder.uses_of(it),
            MoveOrSpell::Spell(KnownSpell { cost: SpellCost::Pool(pool, _), .. }) => {
                Some(holder.uses(pool))
            }
            MoveOrSpell::Spell(known) => known.limit.as_ref().map(|pool| holder.uses(pool)),
        }
    }

    pub(in crate::play) fn chip(&self) -> Option<&Chip> {
        match self {
            Self::Granted(granted) => granted.1.as_ref(),
            _ => None,
        }
    }

    /// Whether a trigger does something to the other party, and does not only help its holder.
    pub(super) fn acts_on_other(&self) -> bool {
        use Moment::{AllyFails, HasHit, Hitting, SeesAttack, SeesCast, SeesSuccess};
        let on = match self.kind() {
            MoveOrSpell::Move(it) => it.action().on,
            MoveOrSpell::Spell(known) => known.spell.on,
        };
        !on.is_disjoint(AllyFails | Hitting | HasHit | SeesAttack | SeesCast | SeesSuccess)
            || self.definition().has_step(|step| matches!(step, Step::ToOther(_)))
    }

    /// Whether it leaves chips or summons, and nothing besides them.
    pub(super) fn can_empty(&self) -> bool {
        let lasts = |it: &Step| matches!(it, Step::Apply(_) | Step::Summon(_) | Step::Transform(_));
        !matches!(self.kind(), MoveOrSpell::Spell(known) if known.spell.remains)
            && self.definition().has_step(lasts)
    }

    pub(super) fn is_consumable(&self) -> bool {
        matches!(self, Self::Granted(granted) if granted.1.is_none())
    }

    #[inline]
    pub(in crate::play) fn definition(&self) -> ActionDefinition<'_> {
        match self.kind() {
            MoveOrSpell::Move(it) => {
                let action = it.action();
                ActionDefinition {
                    id: &it.id,
                    name: &it.name,
                    cost: it.cost,
                    power: &it.power,
                    when: &action.when,
                    asks: action.ask,
                    slot_from: action
                        .spend
                        .as_ref()
                        .is_some_and(|spend| spend.pool.is_none())
                        .then_some(1),
                    targets: action.targets.as_ref(),
                    has_area: !action.area.is_empty(),
                    affects: action.affects.as_deref(),
                    choices: &action.choices,
                    steps: &action.steps,
                }
            }
            MoveOrSpell::Spell(KnownSpell { spell_id: id, spell, power, cost, .. }) => {
                ActionDefinition {
                    id,
                    name: &spell.name,
                    cost: spell.time,
                    power,
                    when: &spell.when,
                    asks: true,
                    slot_from: (*cost == SpellCost::Slot).then_some(spell.level),
                    targets: spell.targets.as_ref(),
                    has_area: !spell.area.is_empty(),
                    affects: spell.affects.as_deref(),
                    choices: &spell.choices,
                    steps: &spell.steps,
                }
            }
        }
    }

    /// An attack or another action. Of two with one name, a chip's comes first.
    #[inline]
    pub(super) fn of_move(actor: &Combatant, id: &Id) -> Option<Self> {
        for chip in actor.chips.iter().rev() {
            let index = (0..chip.effect.actions.len())
                .find(|index| Move::granted(chip, *index).answers_to(id));
            if let Some(index) = index {
                return Some(Self::granted(chip, index));
            }
        }
        let profile = &actor.derived.profile;
        let index = profile.moves.iter().position(|it| it.id == *id);
        let index = index.or_else(|| profile.moves.iter().position(|it| it.answers_to(id)))?;
        Some(Self::Move(Arc::clone(profile), index))
    }

    pub(in crate::play) fn is_exclusive(&self) -> bool {
        matches!(self.kind(), MoveOrSpell::Move(it) if it.action().exclusive)
    }

    /// What people also call a move: `claw` for Claws, or `longsword` for a magic one.
    #[cold]
    pub(super) fn of_loose_name(shelves: Shelves<'_>, actor: &Combatant, id: &Id) -> Option<Self> {
        let endings = [("", "s"), ("s", ""), ("f", "ves")].into_iter();
        let spellings = endings.filter_map(|(old, new)| {
            Some(Id::from(id.as_str().strip_suffix(old)?.to_owned() + new))
        });
        let item = shelves.entry(Kind::Item, id).map(|entry| entry.id());
        let moves = actor.profile().moves.iter();
        let arms = moves.filter_map(|it| Some((&it.id, it.arms.as_ref()?)));
        let based = arms.filter(|(_, arms)| Some(&arms.base) == item.as_ref());
        let based = based.min_by_key(|(_, arms)| !arms.equipped).map(|(id, _)| id.clone());
        spellings.chain(item).chain(based).find_map(|id| Self::of_move(actor, &id))
    }

    pub(super) fn of_spell(
        actor: &Combatant,
        id: &Id,
        target: Option<&Combatant>,
        options: &Options,
    ) -> Option<Self> {
        let index = actor.way_to_cast(id, target, options.level)?;
        Some(Self::Spell(Arc::clone(&actor.derived.profile), index))
    }

    /// A stat block's action that casts a spell, by the name that the stat block gives it.
    pub(super) fn of_named_cast(actor: &Combatant, id: &Id) -> Option<Self> {
        let profile = &actor.derived.profile;
        let index = profile.spells.iter().position(|it| it.id == *id && it.spell_id != *id)?;
        Some(Self::Spell(Arc::clone(profile), index))
    }

    /// For a spell that is cast for nothing or from a pool, the same spell with a slot.
    pub(in crate::play) fn with_slot(&self, caster: &Combatant) -> Option<Self> {
        let Self::Spell(profile, index) = self else { return None };
        let free = Some(&profile.spells[*index]).filter(|it| it.cost != SpellCost::Slot)?;
        let other = caster.way_to_cast(&free.id, None, Some(free.spell.level))?;
        let paid = caster.profile().spells.get(other).is_some_and(|it| it.cost == SpellCost::Slot);
        paid.then(|| Self::Spell(Arc::clone(&caster.derived.profile), other))
    }

    /// A weapon attack in melee, or ranged if its target is far.
    pub(super) fn of_called_attack() -> Self {
        let attack =
            AttackStep { kind: AttackKind::Either, damage: 0.into(), ..AttackStep::default() };
        let action =
            Action { steps: vec![Step::Attack(Box::new(attack)).into()], ..Action::default() };
        let effect = Arc::new(Effect { actions: vec![action], ..Effect::default() });
        Self::Called(Box::new(Move::new(&effect, 0, &Name::new_static("a weapon"), Power::NONE)))
    }

    pub(super) fn of_consumable(actor: &Combatant, item: &Item) -> Result<Self, Refusal> {
        if item.kind != ItemType::Consumable {
            return Err(Refusal::rule(&item.name, "is not a consumable"));
        }
        if actor.inventory.count(&Id::new(&item.name)) == 0 {
            return Err(Refusal::Lacks { who: actor.name.clone(), what: item.name.clone() });
        }
        let mut action = item.consumed.as_deref().cloned().unwrap_or_default();
        (action.name, action.cost) =
            (item.name.clone(), Some(item.cost_in(actor.profile().campaign)));
        action.magical |= item.rarity.is_some();
        if !item.heals.is_empty() {
            action.steps.insert(0, Step::Heal(item.heals.clone()).into());
        }
        let ability = item.effect.as_ref().and_then(|effect| effect.ability);
        let effect = Arc::new(Effect { actions: vec![action], ..Effect::default() });
        let power = actor.profile().power(ability, actor.profile().level);
        Ok(Self::Granted(Box::new((Move::new(&effect, 0, &item.name, power), None))))
    }
}

impl Combatant {
    /// Of several ways to cast one spell, the first that suits its first target, needs no slot unless a
    /// `level` is asked for, and has a use left. One with a name of its own comes last.
    pub(in crate::play) fn way_to_cast(
        &self,
        id: &Id,
        target: Option<&Combatant>,
        level: Option<u8>,
    ) -> Option<usize> {
        let ways = self.profile().spells.iter().enumerate();
        let ways = ways.filter(|(_, known)| known.id == *id || known.spell_id == *id);
        let suits = |known: &KnownSpell, target: &Combatant| {
            let (spell, viewpoint) =
                (&known.spell, Viewpoint::of(self, Some(target), &known.power, None));
            (spell.targets != Some(Targets::Own) || target.id == self.id)
                && spell.affects.as_ref().is_none_or(|traits| viewpoint.affects(traits))
        };
        let (index, _) = ways.min_by_key(|(_, known)| match &known.cost {
            _ if known.id != *id => 4,
            _ if target.is_some_and(|target| !suits(known, target)) => 3,
            SpellCost::Slot if known.limit.as_ref().is_some_and(|it| self.uses(it).left == 0) => 2,
            SpellCost::Slot => u8::from(level.is_none()),
            SpellCost::Pool(pool, amount) if self.uses(pool).left < *amount => 2,
            _ => u8::from(level.is_some()),
        })?;
        Some(index)
    }
}
