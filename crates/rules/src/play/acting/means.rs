//! Finding the attack, spell, action or consumable that a command names.

use std::sync::Arc;

use crate::combatant::{Chip, Combatant, CombatantId, Power};
use crate::command::{Command, Options};
use crate::content::{
    Action, Cost, Effect, Guarded, Item, ItemType, Kind, Moment, Node, Shelves, Step, Targets,
    Traits, When,
};
use crate::play::At;
use crate::profile::{KnownSpell, Move, Profile, SpellCost};
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::{Id, Name, Unknown};

/// Something that a combatant can do. It owns its share of the content, so that the table can
/// change while it runs.
pub(in crate::play) enum Means {
    Move(Arc<Profile>, usize),
    Trigger(Arc<Profile>, usize),
    Spell(Arc<Profile>, usize),
    /// What a chip grants, with that chip; or what a consumable does, with none.
    Granted(Box<(Move, Option<Chip>)>),
}

/// What an action and a spell have in common.
#[derive(Clone, Copy)]
pub(in crate::play) struct Script<'a> {
    pub(in crate::play) id: &'a Id,
    pub(in crate::play) name: &'a Name,
    pub(in crate::play) cost: Cost,
    pub(in crate::play) power: &'a Power,
    pub(in crate::play) when: &'a When,
    pub(in crate::play) asks: bool,
    /// The lowest slot that can pay for it, if it takes one.
    pub(in crate::play) slot_from: Option<u8>,
    pub(in crate::play) targets: Option<&'a Targets>,
    pub(in crate::play) has_area: bool,
    pub(in crate::play) affects: Option<&'a Traits>,
    pub(in crate::play) choices: &'a [Id],
    pub(in crate::play) steps: &'a [Guarded<Step>],
}

/// An `attack`, `cast`, `use` or `drink`, with its names looked up.
pub(super) struct Order<'a> {
    pub(super) actor: At,
    pub(super) means: Means,
    pub(super) targets: &'a [CombatantId],
    pub(super) options: &'a Options,
}

impl Means {
    pub(in crate::play) fn granted(chip: &Chip, index: usize) -> Self {
        Self::Granted(Box::new((Move::granted(chip, index), Some(chip.clone()))))
    }

    /// The move or the spell.
    #[inline]
    pub(super) fn kind(&self) -> Result<&Move, &KnownSpell> {
        match self {
            Self::Move(profile, index) => Ok(&profile.moves[*index]),
            Self::Trigger(profile, index) => Ok(&profile.triggers[*index]),
            Self::Granted(granted) => Ok(&granted.0),
            Self::Spell(profile, index) => Err(&profile.spells[*index]),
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
        use Moment::{HasHit, Hitting, SeesAttack, SeesCast, SeesSuccess};
        let on = self.kind().map_or_else(|known| known.spell.on, |it| it.action().on);
        let mut acts = !on.is_disjoint(Hitting | HasHit | SeesAttack | SeesCast | SeesSuccess);
        for step in self.script().steps {
            Node::Step(step).walk(&mut |node| {
                acts |= matches!(node, Node::Step(Guarded { what: Step::ToOther(_), .. }));
            });
        }
        acts
    }

    pub(super) fn is_consumable(&self) -> bool {
        matches!(self, Self::Granted(granted) if granted.1.is_none())
    }

    #[inline(always)]
    pub(in crate::play) fn script(&self) -> Script<'_> {
        match self.kind() {
            Ok(it) => {
                let action = it.action();
                Script {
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
            Err(KnownSpell { id, spell, power, cost, .. }) => Script {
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
            },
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

    /// What people also call a move: `claw` for Claws, or `longsword` for a magic one.
    #[cold]
    fn of_loose_name(shelves: Shelves<'_>, actor: &Combatant, id: &Id) -> Option<Self> {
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

    /// Of several ways to cast one spell, the first that needs no slot and has a use left.
    fn of_spell(actor: &Combatant, id: &Id, options: &Options) -> Option<Self> {
        let profile = &actor.derived.profile;
        let ways = profile.spells.iter().enumerate().filter(|(_, known)| known.id == *id);
        let (index, _) = ways.min_by_key(|(_, known)| match &known.cost {
            SpellCost::Slot => u8::from(options.level.is_none()),
            SpellCost::Pool(pool, amount) if actor.uses(pool).left < *amount => 2,
            _ => u8::from(options.level.is_some()),
        })?;
        Some(Self::Spell(Arc::clone(profile), index))
    }

    fn of_consumable(actor: &Combatant, item: &Item) -> Result<Self, Refusal> {
        if item.kind != ItemType::Consumable {
            return Err(Refusal::rule(&item.name, "is not a consumable"));
        }
        if actor.inventory.count(&Id::new(&item.name)) == 0 {
            return Err(Refusal::Lacks { who: actor.name.clone(), what: item.name.clone() });
        }
        let mut action = item.consumed.as_deref().cloned().unwrap_or_default();
        (action.name, action.cost) = (item.name.clone(), action.cost.or(Some(Cost::Action)));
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

impl<'a> Order<'a> {
    #[inline(always)]
    pub(super) fn read(
        table: &Table,
        shelves: Shelves<'_>,
        command: &'a Command,
    ) -> Result<Self, Refusal> {
        let (who, id, targets, options) = match command {
            Command::Attack { who, target, weapon, options } => {
                (who, weapon, std::slice::from_ref(target), options)
            }
            Command::Cast { who, spell, targets, options } => (who, spell, &targets[..], options),
            Command::Use { who, action, targets, options } => (who, action, &targets[..], options),
            Command::Drink { who, item, to, options } => (who, item, to.as_slice(), options),
            _ => {
                return Err(Refusal::Table(
                    "only an attack, a cast, a use, a save or a check has odds",
                ));
            }
        };
        let Some(at) = table.index_of(*who) else { return Err(Refusal::Gone) };
        let actor = &table.combatants[at];
        let means = match command {
            Command::Drink { .. } => Means::of_consumable(actor, shelves.find(id)?)?,
            Command::Cast { .. } => Means::of_spell(actor, id, options)
                .or_else(|| Means::of_spell(actor, &shelves.entry(Kind::Spell, id)?.id(), options))
                .ok_or_else(|| missing(shelves, actor, Kind::Spell, id))?,
            _ => Means::of_move(actor, id)
                .or_else(|| Means::of_loose_name(shelves, actor, id))
                .ok_or_else(|| missing(shelves, actor, Kind::Item, id))?,
        };
        Ok(Self { actor: at, means, targets, options })
    }
}

/// A name that the library knows is a refusal; one that fits nothing is a mistake.
#[cold]
fn missing(shelves: Shelves<'_>, actor: &Combatant, kind: Kind, id: &Id) -> Refusal {
    let lacks = |what: &Name| Refusal::Lacks { who: actor.name.clone(), what: what.clone() };
    if let Some(entry) = shelves.entry(kind, id) {
        return lacks(entry.name());
    }
    if kind == Kind::Spell {
        return shelves.unknown(kind, id).into();
    }
    if actor.profile().triggers.iter().any(|it| it.answers_to(id)) {
        return Refusal::rule(&id.title(), "is offered by itself when it can be used");
    }
    let mut known = None;
    for entry in [Kind::Class, Kind::Subclass, Kind::Race, Kind::Feature]
        .into_iter()
        .flat_map(|it| shelves.entries(it))
    {
        entry.walk(&mut |node| match node {
            Node::Effect(Effect { name, .. }) | Node::Action(Action { name, .. })
                if id.is_of(name) =>
            {
                known = Some(name);
            }
            _ => {}
        });
    }
    let moves: Vec<Move> =
        actor.granted_moves().chain(actor.profile().moves.iter().cloned()).collect();
    let unknown = || {
        Unknown::among("attack or action", id.as_str(), moves.iter().map(|it| it.name.as_str()))
            .into()
    };
    known.map_or_else(unknown, lacks)
}
