//! Attacks, spells and other actions: finding one, paying for it, and running its steps.
//!
//! A command becomes an `ActionRequest` (names looked up), then an `ActionPlan` (allowed, with its
//! price). `perform` pays, and `steps` runs the action with an `ActionContext`.

mod action_source;
mod adjusted;
mod attack_plan;
mod binding;
mod casting;
mod compound;
mod context;
mod economy;
mod improvising;
mod kept;
mod metamagic;
mod mob;
mod perform;
mod plan;
mod preview;
mod request;
mod restrictions;
mod series;
mod steps;

pub(super) use action_source::ActionSource;
pub(super) use context::ActionContext;
pub use kept::{Aim, KeptAttack};
pub(super) use plan::ActionPlan;
pub use preview::preview;
pub use series::Series;
