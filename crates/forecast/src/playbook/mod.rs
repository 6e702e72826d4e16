//! What each combatant can do and what it is worth, worked out once before the fights.
//!
//! Worth is measured, in hit points: damage from the exact odds, and a lasting effect by playing
//! it on a table of a few and seeing how the odds move. The work is linear in the kinds of combatant.

mod appraiser;
mod book;
mod conjuring;
mod follow_ups;
mod holds;
mod kinds;
mod lasting;
mod metamagic;
mod out_of_play;
mod play;
mod routines;
mod shape;
mod survey;
mod trials;

use rollwright_rules::Table;
use rollwright_rules::content::Library;

use appraiser::Appraiser;
pub(crate) use book::{Playbook, Playbooks};
pub(crate) use kinds::PANEL;
pub(crate) use lasting::HORIZON;
pub(crate) use out_of_play::{gone_by, is_away, is_gone, is_lulled};
pub(crate) use play::{Boost, Change, MeantFor, Phase, Play, Worth};
pub(crate) use shape::{Shape, lingers};

use crate::Progress;

/// Sorts the table into kinds of combatant, and writes a playbook for each, unless it is cancelled.
pub(crate) fn draw_up(library: &Library, table: &Table, progress: &Progress) -> Option<Playbooks> {
    let (kinds, seats) = kinds::sort(library, table);
    let mut appraiser = Appraiser::new(library, table, progress, kinds);
    let examples = appraiser.kinds.iter().take_while(|kind| kind.form_of.is_none());
    let examples = examples.map(|kind| kind.example.id).collect();

    appraiser.for_each_kind(Appraiser::open_book)?;
    appraiser.for_each_kind(Appraiser::find_conjured)?;
    appraiser.pick_panels();
    appraiser.for_each_kind(Appraiser::weigh_attacks)?;
    appraiser.pick_champions();
    // Lasting effects are measured on everyone's attacks, and then count in the choice of attacks.
    appraiser.for_each_kind(|appraiser, kind| {
        appraiser.weigh_all_lasting(kind);
        appraiser.weigh_follow_ups(kind);
        appraiser.weigh_run_ups(kind);
        appraiser.weigh_summons(kind);
        appraiser.weigh_present_holds(kind);
        appraiser.weigh_metamagic(kind);
        appraiser.plan_routines(kind);
        appraiser.find_peak(kind);
        appraiser.weigh_menace(kind);
    })?;
    appraiser.for_each_kind(|appraiser, kind| {
        appraiser.weigh_forms(kind);
        appraiser.set_ceilings(kind);
    })?;

    let is_sampled = appraiser.crowded == [true; 2];
    let mut all =
        Playbooks { books: appraiser.books, examples, kinds: seats, danger: 0.0, is_sampled };
    all.books.iter_mut().for_each(Playbook::write_menus);
    let plays = all.books.iter_mut().flat_map(|book| &mut book.plays);
    plays.enumerate().for_each(|(number, play)| play.number = number);
    all.danger = all.danger(table);
    Some(all)
}
