//! Running a command on a copy of the table, to see what it would do.

use rollwright_rules::words::Name;
use rollwright_rules::{
    CombatantId, Command, Decision, Halt, Host, Offer, Refusal, Table, Throw, execute,
};

use super::Visit;

/// How every die falls in a rehearsal.
#[derive(Clone, Copy)]
pub(super) enum Luck {
    Worst,
    Best,
}

/// What a command would leave behind, if every offer in it were declined.
pub(super) struct Rehearsal {
    pub(super) table: Table,
    /// Who would be offered which optional feature.
    pub(super) offers: Vec<(CombatantId, Name)>,
}

struct StandIn {
    luck: Luck,
    offers: Vec<(CombatantId, Name)>,
}

impl Host for StandIn {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        faces.fill(match self.luck {
            Luck::Worst => 1,
            Luck::Best => throw.sides,
        });
        Some(())
    }

    fn decide(&mut self, _: &Table, offer: &Offer<'_>) -> Option<Decision> {
        self.offers.push((offer.who.id, offer.about.clone()));
        Some(Decision::No)
    }
}

/// The result holds every secret, so it is for the GM's pages only.
pub(super) fn rehearse(visit: &Visit, command: &Command, luck: Luck) -> Result<Rehearsal, Refusal> {
    let (mut table, mut host) = (visit.table().clone(), StandIn { luck, offers: Vec::new() });
    match execute(&visit.view.library, &mut table, command, &mut host) {
        Err(Halt::Refused(refusal)) => Err(*refusal),
        _ => Ok(Rehearsal { table, offers: host.offers }),
    }
}
