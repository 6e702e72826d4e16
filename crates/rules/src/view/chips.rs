//! Chips as a viewer may know them.

use std::sync::Arc;

use super::{NOBODY, Viewer};
use crate::combatant::{Chip, Combatant, Power, Secrecy};
use crate::content::{Action, Effect, Escape, Modifier, Rule, Step, Targets};
use crate::event::{Veil, plain_name};
use crate::profile::Move;
use crate::table::Table;
use crate::words::{Id, Name};

impl Viewer {
    /// Gives `copy` the chips of `holder` that this viewer knows of.
    pub(super) fn copy_chips(&self, table: &Table, holder: &Combatant, copy: &mut Combatant) {
        copy.chips.clone_from(&holder.chips);
        copy.chips.retain(|chip| chip.secrecy != Secrecy::Secret);
        let mut names = Vec::new();
        let shown = copy.chips.iter().map(|chip| {
            if self.knows(holder) && self.knows_chip(table, chip) {
                return chip.clone();
            }
            let mut shown = self.outline(table, holder, chip, &mut names);
            if shown.secrecy == Secrecy::Veiled {
                // Under one name, chips that have nothing in common would outdo one another.
                let effect = Arc::make_mut(&mut shown.effect);
                effect.modifiers.retain(|_| copy.counts(chip));
                effect.stacks = true;
            }
            shown
        });
        copy.chips = shown.collect();
        for mark in copy.budget.once.iter_mut().chain(&mut copy.budget.swings) {
            if let Some((_, shown)) = names.iter().find(|(real, _)| real == mark) {
                *mark = Id::new(shown);
            }
        }
    }

    /// A chip whose source or holder is not known. It is built up from nothing, so that a new
    /// field is secret until it is copied here. `names` gathers the actions that it renames.
    fn outline(
        &self,
        table: &Table,
        holder: &Combatant,
        chip: &Chip,
        names: &mut Vec<(Id, Name)>,
    ) -> Chip {
        let veil = Veil::of_chip(chip).filter(|veil| self.is_behind(veil));
        let (effect, is_veiled) = (&chip.effect, veil.is_some());
        let is_seen = |id| table.combatant(id).is_some_and(|it| self.sees(it));
        let open = |name: &Name| if is_veiled { Name::default() } else { name.clone() };
        let mut shown = Chip {
            id: chip.id,
            name: veil.map_or_else(|| chip.name.clone(), |veil| veil.shown),
            origin: open(&chip.origin),
            source: chip
                .source
                .filter(|_| !is_veiled)
                .map(|id| if is_seen(id) { id } else { NOBODY }),
            cast: chip.cast,
            suspended: chip.suspended,
            secrecy: if is_veiled { Secrecy::Veiled } else { Secrecy::Open },
            ..Chip::default()
        };
        let mut outline = Effect {
            name: open(&effect.name),
            aliases: effect.aliases.iter().filter(|_| !is_veiled).cloned().collect(),
            conditions: effect.conditions.clone(),
            modifiers: effect.modifiers.clone(),
            once_per_turn: effect.once_per_turn,
            once: effect.once,
            stacks: effect.stacks,
            ..Effect::default()
        };
        if !is_veiled {
            outline.tallies =
                effect.tallies.keys().map(|it| (it.clone(), chip.tally(it))).collect();
        }
        let is_known = self.knows_chip(table, chip);
        if !self.knows(holder) {
            // Only what bears on the viewer's own rolls against it.
            outline.modifiers.retain(|modifier| match modifier.what {
                Modifier::Advantage(_)
                | Modifier::Disadvantage(_)
                | Modifier::SpeedPercent(_)
                | Modifier::Critical(_)
                | Modifier::HalfDamage(_)
                | Modifier::BestHealing(_)
                | Modifier::SaveDamage(_)
                | Modifier::Ignores(_)
                | Modifier::Apart(_) => true,
                // Its band of health has a halved maximum in it already.
                Modifier::Rule(rules) => !rules.contains(Rule::MaxHpHalved),
                Modifier::Bonus(_) | Modifier::DamageTaken(_) | Modifier::SetD20(_) => is_known,
                _ => false,
            });
        } else {
            shown.rounds_left = table.rounds_left(chip).filter(|_| chip.until.is_none());
            shown.until = chip.until.clone().filter(|until| is_seen(until.turn_of));
            shown.used = chip.used;
            shown.weapon.clone_from(&chip.weapon);
            outline.escape = effect.escape.as_ref().map(|escape| {
                Box::new(Escape {
                    with: escape.with.clone(),
                    helpers: escape.helpers,
                    ..Escape::default()
                })
            });
            for index in 0..effect.actions.len() {
                let granted = Move::granted(chip, index);
                let mut action = without_numbers(&granted);
                if is_veiled {
                    action.name = unused_name(plain_name(granted.action()), names);
                    (action.aliases, action.summary) = Default::default();
                    names.push((granted.id, action.name.clone()));
                }
                outline.actions.push(action);
            }
        }
        if is_known || self.knows(holder) {
            // The modifiers read these, and the holder's own numbers show what they come to.
            shown.power = Power { dc: 0, attack: 0, ..chip.power };
            shown.choice = chip.choice.clone();
        }
        Chip { effect: Arc::new(outline), ..shown }
    }
}

/// What it takes and whom it reaches, with a note in place of its steps.
fn without_numbers(granted: &Move) -> Action {
    let action = granted.action();
    let usual = (!action.area.is_empty()).then_some(Targets::Any);
    Action {
        name: granted.name.clone(),
        aliases: action.aliases.clone(),
        summary: action.summary.clone(),
        cost: Some(granted.cost),
        once_per_turn: action.once_per_turn,
        due: action.due,
        uses: action.uses.clone(),
        recovers: action.recovers,
        spend: action.spend.clone(),
        targets: action.targets.clone().or(usual),
        choices: action.choices.clone(),
        steps: vec![Step::Note("Only the GM knows its numbers.".into()).into()],
        ..Action::default()
    }
}

fn unused_name(name: Name, taken: &[(Id, Name)]) -> Name {
    match taken.iter().filter(|(_, other)| other.starts_with(name.as_str())).count() {
        0 => name,
        count => format!("{name} {}", count + 1).into(),
    }
}
