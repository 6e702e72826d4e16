//! Editing an entry in a form.

mod cards;
mod control;
mod draft;
mod entries;
mod field_errors;
mod inputs;
mod layout;
mod parts;
mod spot;
#[cfg(test)]
mod tests;
mod view;

use rollwright_rules::content::Kind;

pub use control::{Choices, choices};
pub use draft::{Draft, Posted};
pub use field_errors::FieldErrors;
pub use view::render;

/// Whether a kind of entry has a form. An encounter and a day have pages of their own.
pub fn has_form(kind: Kind) -> bool {
    !matches!(kind, Kind::Encounter | Kind::Day)
}
