//! Names that the players may not hear, noted as things happen.

use serde::{Deserialize, Serialize};

use crate::combatant::{Chip, Combatant, CombatantId, Concentration, Secrecy};
use crate::content::{Action, Deed, Step, each_step};
use crate::profile::Move;
use crate::words::{Name, Word};

/// What the players hear in place of a name that would tell a secret.
const UNSEEN: Name = Name::new_static("Unseen effect");

/// A name that would tell a secret, and what is said in its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Veil {
    pub(crate) name: Name,
    pub(crate) shown: Name,
    pub(crate) of: Veiled,
    /// The hidden combatant that it comes from, whose own player hears the name.
    pub(crate) source: Option<CombatantId>,
}

/// What a veiled name belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Veiled {
    /// A chip that the players know under another name.
    Chip,
    /// A chip that they do not know of, or a condition that comes only from one.
    SecretChip,
    /// An action, a trigger or a spell.
    Action,
}

impl Veil {
    /// The veil over a chip's name, unless everyone may know it.
    pub(crate) fn of_chip(chip: &Chip) -> Option<Self> {
        let (of, source, condition) = match chip.secrecy {
            Secrecy::Open => return None,
            Secrecy::Veiled => (Veiled::Chip, chip.source, chip.effect.conditions.first()),
            Secrecy::Secret => (Veiled::SecretChip, None, None),
        };
        let shown = condition.map_or(UNSEEN, |it| it.label().into());
        Some(Self { name: chip.name.clone(), shown, of, source })
    }

    /// The veils over the actions and triggers that a chip grants.
    pub(crate) fn of_grants(chip: &Chip) -> impl Iterator<Item = Self> {
        let count = chip.effect.actions.len() + chip.effect.triggers.len();
        Self::of_chip(chip).into_iter().flat_map(move |Self { source, .. }| {
            (0..count).map(move |index| {
                let granted = Move::granted(chip, index);
                let shown = plain_name(granted.action());
                Self { name: granted.name, shown, of: Veiled::Action, source }
            })
        })
    }

    /// The veil over something that `actor` does, by itself or through a chip.
    pub(crate) fn of_action(actor: &Combatant, name: &Name, chip: Option<&Chip>) -> Option<Self> {
        let granted = chip.into_iter().flat_map(Self::of_grants).find(|it| it.name == *name);
        let source = Some(actor.id);
        let own = || Self { name: name.clone(), shown: UNSEEN, of: Veiled::Action, source };
        granted.or_else(|| actor.hidden.then(own))
    }

    /// The veil over a spell that was cast in secret.
    pub(crate) fn of_concentration(held: &Concentration) -> Option<Self> {
        let (shown, of) = (UNSEEN, Veiled::Action);
        held.secret.then(|| Self { name: held.spell.clone(), shown, of, source: None })
    }

    /// The veils over the names in a combatant's numbers. A name that it also has in the open is
    /// no secret.
    pub(crate) fn on(holder: &Combatant) -> Vec<Self> {
        let mut veils: Vec<Self> = holder.chips.iter().filter_map(Self::of_chip).collect();
        if veils.iter().any(|veil| veil.of == Veiled::SecretChip) {
            let mut known = holder.clone();
            known.chips.retain(|chip| chip.secrecy != Secrecy::Secret);
            known.refresh();
            veils.retain(|veil| known.conditions().iter().all(|it| it.label() != veil.name));
            veils.extend((holder.conditions() - known.conditions()).iter().map(|condition| Self {
                name: condition.label().into(),
                shown: UNSEEN,
                of: Veiled::SecretChip,
                source: None,
            }));
        }
        let open = || holder.chips.iter().filter(|chip| chip.secrecy == Secrecy::Open);
        veils.retain(|veil| open().all(|chip| chip.name != veil.name));
        veils.extend(holder.concentration.as_ref().and_then(Self::of_concentration));
        veils
    }
}

/// What an action is called when its own name would tell where it comes from.
pub(crate) fn plain_name(action: &Action) -> Name {
    let mut frees = false;
    each_step(&action.steps, |step| frees |= matches!(step.what, Step::Do(Deed::End)));
    if frees && action.on.is_empty() { "Break Free".into() } else { UNSEEN }
}
