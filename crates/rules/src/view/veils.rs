//! Putting other words in the place of names that would tell a secret.

use super::Viewer;
use crate::derived::Breakdown;
use crate::event::{Amount, Veil, Veiled, Who};
use crate::words::Name;

/// The veils over what is said of one combatant, as far as one viewer is behind them.
#[derive(Default)]
pub(super) struct Veils(Vec<Veil>);

impl Veils {
    pub(super) fn of(viewer: &Viewer, who: &Who) -> Self {
        Self(who.veils.iter().filter(|veil| viewer.is_behind(veil)).cloned().collect())
    }

    /// Whether a name of any kind is veiled.
    pub(super) fn covers(&self, name: &Name) -> bool {
        self.0.iter().any(|veil| veil.name == *name)
    }

    /// Empties the name of what brought something about if it is veiled, and says whether it is.
    pub(super) fn cause(&self, name: &mut Name) -> bool {
        self.of_action(name).map(|_| *name = Name::default()).is_some()
    }

    /// The name of what someone does.
    pub(super) fn action(&self, name: &mut Name) {
        if let Some(veil) = self.of_action(name) {
            *name = veil.shown.clone();
        }
    }

    /// The name of a chip or an action that bears on a number or an outcome.
    pub(super) fn label(&self, name: &mut Name) {
        if let Some(veil) = self.0.iter().find(|veil| veil.name == *name) {
            *name = veil.shown.clone();
        }
    }

    pub(super) fn parts(&self, breakdown: &mut Breakdown) {
        breakdown.parts.iter_mut().for_each(|part| self.label(&mut part.label));
    }

    pub(super) fn amount(
        &self,
        Amount { faces: _, bonus, extras, total: _, called: _ }: &mut Amount,
    ) {
        self.parts(bonus);
        extras.iter_mut().for_each(|name| self.label(name));
    }

    /// The name of a chip or an action that did nothing. `None` if it is a secret chip.
    pub(super) fn unaffected_by(&self, name: &mut Name) -> Option<()> {
        if self.0.iter().any(|veil| veil.name == *name && veil.of == Veiled::SecretChip) {
            return None;
        }
        self.cause(name);
        self.label(name);
        Some(())
    }

    /// The name of a chip that comes or goes, whose veil is the only one. Says whether it has one,
    /// and is `None` for a secret chip.
    pub(super) fn chip(&self, name: &mut Name) -> Option<bool> {
        match self.0.first() {
            Some(Veil { of: Veiled::SecretChip, .. }) => return None,
            // One that is only named after its conditions is told as all of them.
            Some(veil) if veil.name != veil.shown => *name = veil.shown.clone(),
            _ => {}
        }
        Some(!self.0.is_empty())
    }

    fn of_action(&self, name: &Name) -> Option<&Veil> {
        self.0.iter().find(|veil| veil.name == *name && veil.of == Veiled::Action)
    }
}
