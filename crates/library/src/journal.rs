//! The GM's journal, as a campaign's export holds it.

use serde::{Deserialize, Serialize};

/// One entry of the journal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Evening {
    /// The day on which it began, as `2026-12-25`.
    pub date: String,
    /// What the GM calls it, if anything.
    pub title: String,
    /// What happened at the table, a sentence for each thing.
    pub recap: Vec<String>,
    /// The GM's own text.
    pub text: String,
}
