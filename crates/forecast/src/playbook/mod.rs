//! What each combatant can do and what it is worth, worked out once before the fights.
//!
//! Worth is measured, in hit points: damage from the exact odds, and a lasting effect by playing
//! it on a copy of the table and seeing how the odds move.

mod appraiser;
mod book;
mod follow_ups;
mod lasting;
mod out_of_play;
mod play;
mod shape;
mod survey;

use rollwright_rules::content::Library;
use rollwright_rules::{Combatant, CombatantId, Table};

use appraiser::Appraiser;
pub(crate) use book::{Playbook, Playbooks};
pub(crate) use lasting::HORIZON;
pub(crate) use out_of_play::{is_away, is_gone, is_lulled};
pub(crate) use play::{MeantFor, Phase, Play, Worth};
pub(crate) use shape::lingers;

/// Sorts the table into kinds of combatant, and writes a playbook for each.
pub(crate) fn draw_up(library: &Library, table: &Table) -> Playbooks {
    let mut all = Playbooks::default();
    for it in table.combatants() {
        let is_like =
            |id: &CombatantId| table.combatant(*id).is_some_and(|other| are_alike(it, other));
        let kind = all.examples.iter().position(is_like).unwrap_or_else(|| {
            all.examples.push(it.id);
            all.examples.len() - 1
        });
        all.kinds.push((it.id, kind));
    }
    all.books = appraise(library, &lasting::rested(library, table), &all.examples);
    all.books.iter_mut().for_each(Playbook::write_menus);
    let plays = all.books.iter_mut().flat_map(|book| &mut book.plays);
    plays.enumerate().for_each(|(number, play)| play.number = number);
    all.danger = all.danger(table);
    all
}

/// The playbook of each of `examples`.
fn appraise(library: &Library, table: &Table, examples: &[CombatantId]) -> Vec<Playbook> {
    let examples: Vec<_> = examples.iter().filter_map(|id| table.combatant(*id)).collect();
    let mut appraiser =
        Appraiser { library, table, examples, books: Vec::new(), usual: Vec::new() };
    // Lasting effects are measured on everyone's attacks, and then count in the choice of attacks.
    let shapes: Vec<_> = (0..appraiser.examples.len()).map(|it| appraiser.open_book(it)).collect();
    appraiser.measure_usual();
    for (kind, shapes) in shapes.iter().enumerate() {
        for (index, _) in shapes.iter().enumerate().filter(|(_, shape)| shape.lingers) {
            appraiser.weigh_lasting(kind, index);
        }
    }
    for (kind, shapes) in shapes.iter().enumerate() {
        appraiser.weigh_follow_ups(kind, shapes);
        appraiser.weigh_run_ups(kind);
        appraiser.plan_routines(kind, shapes);
        appraiser.set_ceilings(kind);
    }
    appraiser.books
}

fn are_alike(one: &Combatant, other: &Combatant) -> bool {
    let is_plain = |it: &Combatant| it.chips.is_empty() && it.form.is_none() && !it.life.is_dead();
    is_plain(one)
        && is_plain(other)
        && (one.side, one.exhaustion) == (other.side, other.exhaustion)
        && (&one.sheet, &one.inventory, &one.spent)
            == (&other.sheet, &other.inventory, &other.spent)
}
