//! The boxes that a combatant's guards read, and that a dialog therefore offers.

use std::collections::BTreeSet;

use super::Concern;
use crate::combatant::Combatant;
use crate::content::{Clause, Node, Spell, Tag, Tick, When, each_step};
use crate::profile::Arms;
use crate::words::{Id, Set};

impl Combatant {
    /// How a box is declared: by one of its own effects, or else by a standard feature.
    pub fn tick(&self, id: &Id) -> Option<&Tick> {
        let features = self.profile().features.iter().map(|feature| &feature.effect);
        let own = self.chips.iter().map(|chip| &chip.effect).chain(features);
        let all = own
            .chain(self.condition_effects().map(|(.., it)| it))
            .chain(&self.profile().common_ticks);
        all.flat_map(|effect| &effect.ticks).find(|tick| tick.name == *id)
    }

    /// The boxes that a dialog should offer for its rolls of one kind, such as `pack` or `charge`.
    /// `kind` is [`Tag::Attack`], [`Tag::Save`] or [`Tag::Check`], or [`Tag::Spell`] for its casts.
    pub fn ticks(&self, kind: Tag) -> BTreeSet<Id> {
        let wanted = match kind {
            Tag::Spell => {
                return self.profile().spells.iter().flat_map(|it| it.spell.ticks()).collect();
            }
            Tag::Save => Set::only(Concern::Save),
            Tag::Check => Set::only(Concern::Check),
            _ => {
                Concern::Attack
                    | Concern::Damage
                    | Concern::AttackIs
                    | Concern::FewerDice
                    | Concern::Wield
            }
        };
        let mut ticks = BTreeSet::new();
        if kind == Tag::Attack {
            let arms = self.profile().moves.iter().filter_map(|it| it.arms.as_ref());
            ticks.extend(arms.flat_map(Arms::mastery_ticks));
        }
        let mut gather = |when: &When| gather_ticks(when, &mut ticks);
        let features = self.profile().features.iter().map(|feature| &*feature.effect);
        let chips = self.chips.iter().map(|chip| &*chip.effect);
        for effect in features.chain(chips).chain(self.condition_effects().map(|(.., it)| &**it)) {
            Node::Effect(effect).walk(&mut |node| match node {
                Node::Modifier(it) if !Concern::of_modifier(&it.what).is_disjoint(wanted) => {
                    gather(&it.when)
                }
                Node::Action(it) if kind == Tag::Attack => gather(&it.when),
                Node::Step(it) if kind == Tag::Attack => it.guards().for_each(&mut gather),
                _ => {}
            });
        }
        ticks
    }
}

impl Spell {
    /// The boxes that its cast dialog should offer, such as `metal-armor`.
    pub fn ticks(&self) -> BTreeSet<Id> {
        let mut ticks = BTreeSet::new();
        each_step(&self.steps, |step| {
            step.guards().for_each(|when| gather_ticks(when, &mut ticks))
        });
        ticks
    }
}

fn gather_ticks(when: &When, ticks: &mut BTreeSet<Id>) {
    when.each_clause(&mut |clause| {
        if let Clause::Tick(tick) = clause {
            ticks.insert(tick.clone());
        }
    });
}
