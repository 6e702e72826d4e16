//! The editions of the rules.

use super::{Word, words};

words! {
    /// An edition of the rules: a library, and the few
    /// [procedures](crate::content::Procedures) that differ.
    #[derive(Default)]
    Edition: "edition" {
        /// SRD 5.1. Whatever names no edition is of this one.
        #[default]
        Of2014 = "2014" "2014 rules",
        /// SRD 5.2.1.
        Of2024 = "2024" "2024 rules",
    }
}

impl Edition {
    /// Every edition but this one.
    pub fn others(self) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |other| *other != self)
    }

    /// As a sheet or a stat block stores it, where the default is left out.
    pub fn as_stored(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }
}
