//! Looking up the attack, spell, action or consumable that a command names.

use super::action_source::{ActionSource, MoveOrSpell};
use super::compound::MULTIATTACK;
use crate::combatant::{Combatant, CombatantId};
use crate::command::{Command, Options};
use crate::content::{Action, Cost, Due, Effect, Entry, Kind, Node, Shelves};
use crate::play::At;
use crate::profile::Move;
use crate::refusal::Refusal;
use crate::table::Table;
use crate::words::{Id, Name, Unknown};

/// An `attack`, `cast`, `use` or `drink`, with its names looked up.
pub(super) struct ActionRequest<'a> {
    pub(super) actor: At,
    pub(super) source: ActionSource,
    pub(super) targets: &'a [CombatantId],
    pub(super) options: &'a Options,
}

impl<'a> ActionRequest<'a> {
    #[inline]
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
        let shelves = shelves.for_edition(actor.edition());
        let target = || table.combatant(*targets.first()?);
        let source = match command {
            Command::Drink { .. } => ActionSource::of_consumable(actor, shelves.find(id)?)?,
            Command::Cast { .. } => ActionSource::of_spell(actor, id, target(), options)
                .or_else(|| {
                    ActionSource::of_spell(
                        actor,
                        &shelves.entry(Kind::Spell, id)?.id(),
                        target(),
                        options,
                    )
                })
                .or_else(|| match shelves.entry(Kind::Spell, id)? {
                    Entry::Spell(spell) if actor.calls => Some(ActionSource::AnySpell(Box::new(
                        actor.any_spell(spell, options.level),
                    ))),
                    _ => None,
                })
                .ok_or_else(|| missing(shelves, actor, Kind::Spell, id))?,
            Command::Attack { .. } if id.is_empty() => ActionSource::of_called_attack(),
            _ => ActionSource::of_move(actor, id)
                .or_else(|| ActionSource::of_named_cast(actor, id))
                .or_else(|| ActionSource::of_loose_name(shelves, actor, id))
                .ok_or_else(|| missing(shelves, actor, Kind::Item, id))?,
        };
        Ok(Self { actor: at, source, targets, options })
    }

    /// Whether it is for the actor's own turn, and is made on that of another of its group.
    #[inline]
    pub(super) fn borrows_turn(&self, table: &Table) -> bool {
        let is_for_own_turn = || match self.source.definition().cost {
            _ if self.options.free || self.options.reaction => false,
            Cost::Action | Cost::Attack | Cost::Bonus | Cost::Long(_) => true,
            Cost::Free => match self.source.kind() {
                MoveOrSpell::Move(it) => it.action().due.is_none_or(|due| due == Due::OwnTurn),
                MoveOrSpell::Spell(_) => true,
            },
            Cost::Reaction | Cost::Legendary(_) | Cost::Lair => false,
        };
        table.shares_turn(table.combatants[self.actor].id) && is_for_own_turn()
    }
}

/// A name that the library knows is a refusal; one that fits nothing is a mistake.
#[cold]
fn missing(shelves: Shelves<'_>, actor: &Combatant, kind: Kind, id: &Id) -> Refusal {
    let lacks = |what: &Name| Refusal::Lacks { who: actor.name.clone(), what: what.clone() };
    if let Some(entry) = shelves.entry(kind, id) {
        return lacks(entry.name());
    }
    if id.as_str() == MULTIATTACK && !actor.profile().multiattack.is_empty() {
        return Refusal::Table("a whole Multiattack is previewed one attack at a time");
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
