//! Attacks, spells and other actions: finding one, paying for it, and running its steps.

mod act;
mod attack;
mod boons;
mod casting;
mod deeds;
mod economy;
mod harm;
mod intent;
mod means;
mod perform;
mod preview;
mod series;
mod steps;
mod swing;

pub(super) use act::Act;
pub(super) use intent::Intent;
pub(super) use means::Means;
pub use preview::preview;
