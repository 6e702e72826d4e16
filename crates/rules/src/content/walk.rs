//! Visiting every part of an entry.

use super::{Action, Clause, Effect, EffectRef, Entry, Guarded, Modifier, Step, Steps, When};

/// A part of an entry that can hold other parts.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Node<'a> {
    /// A trait, a feature or a chip written in place.
    Effect(&'a Effect),
    /// An action or a trigger.
    Action(&'a Action),
    /// A step.
    Step(&'a Guarded<Step>),
    /// A modifier.
    Modifier(&'a Guarded<Modifier>),
}

impl Step {
    /// The lists of steps directly inside this one.
    pub fn branches(&self) -> impl Iterator<Item = &Steps> {
        let (pair, rows): (_, &[_]) = match self {
            Self::Attack(attack) => ([Some(&attack.hit), Some(&attack.miss)], &[]),
            Self::Save(save) => ([Some(&save.fail), Some(&save.success)], &[]),
            Self::Check(check) => ([Some(&check.success), Some(&check.fail)], &[]),
            Self::Ask(ask) => ([Some(&ask.yes), Some(&ask.no)], &[]),
            Self::HpBudget(budget) => ([Some(&budget.steps), None], &[]),
            Self::Table(table) => ([None, None], &table.rows),
            Self::Steps(steps)
            | Self::Each(steps)
            | Self::ToSelf(steps)
            | Self::ToOther(steps)
            | Self::ToAll(steps)
            | Self::ToSource(steps) => ([Some(steps), None], &[]),
            _ => ([None, None], &[]),
        };
        pair.into_iter().flatten().chain(rows.iter().map(|row| &row.steps))
    }
}

impl Guarded<Step> {
    /// Whether both are attacks that hang on what their user is like, as a swarm's two bites do.
    /// Only one is made, even if the first changes its user.
    pub(crate) fn is_alternative_to(&self, other: &Self) -> bool {
        [self, other].iter().all(|step| {
            matches!((&step.what, &step.when.0[..]), (Step::Attack(_), [Clause::Own(_)]))
        })
    }

    /// Its own guard, and those that slant or settle its roll.
    pub(crate) fn guards(&self) -> impl Iterator<Item = &When> {
        let slants = match &self.what {
            Step::Attack(attack) => [attack.advantage.as_ref(), None, None, None],
            Step::Save(save) => [&save.advantage, &save.disadvantage, &save.succeeds, &save.fails]
                .map(Option::as_ref),
            _ => [None; 4],
        };
        slants.into_iter().flatten().chain([&self.when])
    }
}

impl<'a> Node<'a> {
    /// The parts directly inside this one.
    pub fn children(self) -> Vec<Self> {
        match self {
            Self::Effect(effect) => {
                let actions = effect.triggers.iter().chain(&effect.actions).map(Self::Action);
                let levels = effect.levels.iter().map(|level| Self::Effect(level));
                let steps = effect.hit.iter().chain(&effect.miss).map(Self::Step);
                let modifiers = effect.modifiers.iter().map(Self::Modifier);
                modifiers.chain(actions).chain(steps).chain(levels).collect()
            }
            Self::Action(action) => action.steps.iter().map(Self::Step).collect(),
            Self::Step(Guarded { what: Step::Apply(EffectRef::Inline(effect)), .. }) => {
                vec![Self::Effect(effect)]
            }
            Self::Step(step) => step.what.branches().flatten().map(Self::Step).collect(),
            Self::Modifier(_) => Vec::new(),
        }
    }

    /// Calls `visit` on this part and then on everything inside it.
    pub fn walk(self, visit: &mut impl FnMut(Self)) {
        visit(self);
        self.children().into_iter().for_each(|child| child.walk(visit));
    }
}

/// Calls `visit` on some steps and on every step inside them, those of their chips included.
pub(crate) fn each_step<'a>(steps: &'a Steps, mut visit: impl FnMut(&'a Guarded<Step>)) {
    for step in steps {
        Node::Step(step).walk(&mut |node| {
            if let Node::Step(step) = node {
                visit(step);
            }
        });
    }
}

impl Entry {
    /// The outermost parts of the entry, each with the key that a file lists it under.
    pub fn nodes(&self) -> Vec<(&'static str, Node<'_>)> {
        fn features(features: &[std::sync::Arc<Effect>]) -> Vec<(&'static str, Node<'_>)> {
            features.iter().map(|feature| ("features", Node::Effect(feature))).collect()
        }
        match self {
            Self::Creature(creature) => {
                let traits = creature.traits.iter().filter_map(|effect| match effect {
                    EffectRef::Inline(effect) => Some(("traits", Node::Effect(effect))),
                    EffectRef::Named(_) => None,
                });
                let defenses =
                    creature.defenses.iter().map(|defense| ("defenses", Node::Modifier(defense)));
                let actions =
                    creature.actions.iter().map(|action| ("actions", Node::Action(action)));
                defenses.chain(traits).chain(actions).collect()
            }
            Self::Spell(spell) => {
                spell.steps.iter().map(|step| ("steps", Node::Step(step))).collect()
            }
            Self::Item(item) => {
                let hit = item.weapon.iter().flat_map(|weapon| &weapon.hit);
                let effect = item.effect.iter().map(|effect| ("effect", Node::Effect(effect)));
                let consumed =
                    item.consumed.iter().map(|action| ("consumed", Node::Action(action)));
                hit.map(|step| ("weapon.hit", Node::Step(step)))
                    .chain(effect)
                    .chain(consumed)
                    .collect()
            }
            Self::Class(class) => features(&class.features),
            Self::Subclass(subclass) => features(&subclass.features),
            Self::Race(race) => features(&race.features),
            Self::Feature(effect) | Self::Condition(effect) => vec![("", Node::Effect(effect))],
            Self::Encounter(_) | Self::Background(_) | Self::Day(_) => Vec::new(),
        }
    }

    /// Calls `visit` on every part of the entry.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(Node<'a>)) {
        self.nodes().into_iter().for_each(|(_, node)| node.walk(visit));
    }
}
