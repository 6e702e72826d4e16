//! Editing an entry in a form.

mod control;
mod draft;
mod effects;
mod entries;
mod field_errors;
mod inputs;
mod layout;
mod steps;
#[cfg(test)]
mod tests;
mod view;

use rollwright_rules::content::Kind;

pub use control::{Choices, choices};
pub use draft::{Draft, Posted};
pub use field_errors::FieldErrors;
pub use view::render;

/// The kinds of entry that have a form. The rest are edited as text.
pub const KINDS: [Kind; 6] =
    [Kind::Creature, Kind::Spell, Kind::Item, Kind::Condition, Kind::Feature, Kind::Background];
