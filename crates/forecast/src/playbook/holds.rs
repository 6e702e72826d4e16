//! What it is worth to break out of a grapple, a net or a web.

use rollwright_rules::words::Id;
use rollwright_rules::{Chip, Table, execute};

use super::appraiser::Appraiser;
use super::book::Hold;
use super::lasting::HORIZON;
use super::play::MeantFor;
use super::trials::RiggedDice;

/// The rounds of freedom from a hold that its maker's next hit renews.
const SHORT_FREEDOM: f32 = 0.75;

impl Appraiser<'_> {
    /// Weighs the holds that someone is in as the forecast starts.
    pub(super) fn weigh_present_holds(&mut self, kind: usize) {
        let seated = self.table.combatant(self.example(kind).id);
        let chips = seated.iter().flat_map(|it| &it.chips).filter(|it| it.effect.escape.is_some());
        for mut chip in chips.cloned().collect::<Vec<_>>() {
            let (mut held, foe) =
                (self.example(kind).clone(), self.strongest(kind, MeantFor::Foes));
            chip.sustained = false;
            held.chips.push(chip);
            let table = self.stage_of([&held].into_iter().chain(foe.map(|it| self.example(it))));
            let Some(held) = table.combatant(held.id) else { continue };
            let hampers = -self.change_in_output(&table, kind, foe);
            let cost =
                hampers + self.exposure(&table, foe, kind) + self.ongoing_damage(&table, held);
            self.note_holds(&table, kind, cost, hampers, false);
        }
    }

    /// Tells a kind of the holds that it is in at a trial's table, and what they `cost` it in each
    /// round. `hampers` is the part of that which is its own lost damage.
    pub(super) fn note_holds(
        &mut self,
        table: &Table,
        kind: usize,
        cost: f32,
        hampers: f32,
        is_renewed: bool,
    ) {
        let Some(it) = table.combatant(self.example(kind).id).filter(|_| cost > 0.0) else {
            return;
        };
        for chip in it.chips.iter().filter(|chip| chip.effect.escape.is_some()) {
            let rounds = if is_renewed { SHORT_FREEDOM } else { HORIZON };
            let hold = Hold {
                name: chip.name.clone(),
                origin: chip.origin.clone(),
                gain: self.chance_to_escape(table, kind, chip) * cost * rounds,
                kept: (1.0 - hampers / self.books[kind].threat).clamp(0.0, 1.0),
            };
            let holds = &mut self.books[kind].holds;
            match holds.iter_mut().find(|known| known.is(chip)) {
                Some(known) => known.gain = known.gain.max(hold.gain),
                None => holds.push(hold),
            }
        }
    }

    /// The share of a d20's faces on which the engine lets it go.
    fn chance_to_escape(&self, table: &Table, kind: usize, chip: &Chip) -> f32 {
        let who = self.example(kind).id;
        let Some(command) = self.books[kind].escaping(who, Id::new(&chip.name)) else { return 0.0 };
        let stays_held = |own: &u16| {
            let (mut after, dice) =
                (table.clone(), &mut RiggedDice { who: Some(who), own: *own, others: 10 });
            execute(self.library, &mut after, &command, dice).is_err()
                || after.combatant(who).is_none_or(|it| it.chips.iter().any(|it| it.id == chip.id))
        };
        let faces: [u16; 20] = std::array::from_fn(|index| index as u16 + 1);
        1.0 - faces.partition_point(stays_held) as f32 / 20.0
    }
}
