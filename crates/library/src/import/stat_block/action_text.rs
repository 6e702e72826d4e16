//! An action of a stat block, before its prose is read.

use rollwright_rules::words::Id;

use super::parts::Section;
use crate::import::prose::Heading;

/// The most traits and actions of one creature.
pub(super) const MOST: usize = 200;

/// An action that is still to be read.
pub(super) struct ActionText {
    pub section: Section,
    pub heading: Heading,
    pub text: String,
    /// The pool that it shares with the other options of one action.
    pub pool: Option<Id>,
}
