//! Facts that only the GM can see, as content declares them.

use serde::{Deserialize, Serialize};

use crate::notation::is_default;
use crate::shape::Shaped;
use crate::words::{Id, words};

/// A box that guards read as `tick`. One that nothing declares is labelled with its name, and a
/// forecast never ticks it.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Shaped)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Tick {
    /// What guards and command lines call it.
    pub name: Id,
    /// What a dialog writes beside the box.
    pub label: String,
    /// When a forecast, which has no GM to ask, ticks it for an attack.
    pub assume: Assumption,
}

words! {
    /// When a forecast takes a [`Tick`] to hold.
    #[derive(Default)]
    Assumption: "assumption" {
        #[default]
        Never = "never" "Never",
        AllyInFront = "ally-in-front" "While another ally is in the front rank",
        FirstRound = "first-round" "In the first round",
        /// It is its holder's own choice, as a trade of to-hit for damage is.
        WhenItPays = "when-it-pays" "Whenever it pays",
    }
}
