//! One unplayable action, such as one that rolls 5,000 dice, does not lose its creature.

use std::sync::Arc;

use rollwright_rules::content::{Action, Creature, Entry, Targets};

use super::parts::Passage;
use crate::import::imported::Imported;
use crate::import::pattern::build;
use crate::import::prose::{Heading, note};

/// Leaves to the GM each action that the rules would refuse, and drops each such trait and routine.
pub(super) fn keep_as_text(
    creature: &mut Creature,
    passages: &[Passage],
    imported: &mut Imported<'_>,
) {
    let fault = |creature: Creature, imported: &Imported<'_>| {
        let problems = imported.shelves().problems(&Entry::Creature(Arc::new(creature)));
        problems.into_iter().next().map(|problem| problem.message)
    };
    if fault(creature.clone(), imported).is_none() {
        return;
    }
    // Each part is tried alone, beside the names of the actions that it may use.
    let mut bare = Creature::named("Bare");
    let by_name = |action: &Action| build!(Action { name: action.name.clone() });
    bare.actions = creature.actions.iter().map(by_name).collect();
    let name = &creature.name;
    for (at, action) in creature.actions.iter_mut().enumerate() {
        let mut alone = bare.clone();
        alone.actions[at] = action.clone();
        if let Some(fault) = fault(alone, imported) {
            imported.repair(name, format!("{} is left to the GM: a value {fault}", action.name));
            let printed = passages.iter().find(|it| Heading::read(&it.heading).name == action.name);
            let steps = vec![note(printed.map_or(action.name.as_str(), |it| &it.text))];
            *action =
                build!(Action { name: action.name.clone(), targets: Some(Targets::Any), steps });
        }
    }
    let mut keeps = |what: &str, alone: Creature| {
        let fault = fault(alone, imported);
        fault.iter().for_each(|fault| {
            imported.repair(name, format!("{what} is left out: a value {fault}"))
        });
        fault.is_none()
    };
    creature.traits.retain(|it| {
        let mut alone = bare.clone();
        alone.traits.push(it.clone());
        keeps("a trait", alone)
    });
    creature.multiattack.retain(|it| {
        let mut alone = bare.clone();
        alone.multiattack.push(it.clone());
        keeps("a Multiattack", alone)
    });
}
