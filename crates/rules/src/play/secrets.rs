//! What a command has to keep from the players. It is noted as the command runs, because by its end
//! a chip may be gone, and its source with it.

use super::{At, Play};
use crate::combatant::{Chip, Combatant, CombatantId, Secrecy};
use crate::event::{Veil, Who};
use crate::words::Name;

/// The secrets of one command.
#[derive(Default)]
pub(crate) struct Secrets {
    /// Whether the command itself is one, and so whatever it leaves behind.
    pub(super) is_secret: bool,
    /// Each veil so far, with the one combatant that it is about, if it is about only one.
    noted: Vec<(Option<CombatantId>, Veil)>,
}

impl Secrets {
    pub(crate) fn new(is_secret: bool) -> Self {
        Self { is_secret, noted: Vec::new() }
    }

    /// The veils over what may be said of a combatant at this point of the command.
    pub(crate) fn veils(&self, holder: &Combatant) -> Vec<Veil> {
        let noted = self.noted.iter().filter(|(about, _)| about.is_none_or(|id| id == holder.id));
        let mut veils = Veil::on(holder);
        veils.extend(noted.map(|(_, veil)| veil.clone()));
        veils
    }

    pub(super) fn note(&mut self, about: Option<CombatantId>, veil: Option<Veil>) {
        if let Some(note) = veil.map(|veil| (about, veil)).filter(|it| !self.noted.contains(it)) {
            self.noted.push(note);
        }
    }
}

impl Play<'_> {
    /// A combatant for an event.
    pub(super) fn who(&self, at: At) -> Who {
        Who::from(&self[at]).behind(self.secrets.veils(&self[at]))
    }

    /// The holder of a chip that comes or goes, for an event that names nothing but that chip.
    pub(super) fn holder_of(&self, at: At, chip: &Chip) -> Who {
        Who::from(&self[at]).behind(Vec::from_iter(Veil::of_chip(chip)))
    }

    /// Call before anything is reported of an action.
    #[cold]
    pub(super) fn note_action(&mut self, actor: At, name: &Name, granted_by: Option<&Chip>) {
        let veil = Veil::of_action(&self[actor], name, granted_by);
        self.secrets.note(None, veil);
    }

    /// Call for a chip whose name may be reported while its holder does not have it.
    pub(super) fn note_chip(&mut self, holder: At, chip: &Chip) {
        if self.listens {
            self.secrets.note(Some(self.table.combatants[holder].id), Veil::of_chip(chip));
        }
    }

    /// How secret a new chip is: at least as much as the chip that `granted` its action.
    pub(super) fn secrecy(&self, source: Option<At>, granted: Secrecy) -> Secrecy {
        match source {
            _ if self.secrets.is_secret => Secrecy::Secret,
            Some(source) if self[source].hidden => granted.max(Secrecy::Veiled),
            _ => granted,
        }
    }

    /// Hides a combatant, or reveals it and with it the chips that it has left on others.
    pub(super) fn set_hidden(&mut self, at: At, hidden: bool) {
        self.change(at).hidden = hidden;
        let source = Some(self[at].id);
        for holder in self.everyone().filter(|_| !hidden) {
            for chip in &mut self.change(holder).chips {
                if chip.source == source && chip.secrecy == Secrecy::Veiled {
                    chip.secrecy = Secrecy::Open;
                }
            }
        }
    }
}
