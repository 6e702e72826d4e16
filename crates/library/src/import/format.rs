//! The kinds of file that are read.

use std::fmt;

/// A kind of file that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An [`export`](crate::export) of a campaign or a library.
    Export,
    /// A [content file](crate::text).
    ContentFile,
    /// A campaign or a library of Campaign Builder.
    CampaignBuilder,
    /// Stat blocks copied from a PDF or a web page.
    Text,
    /// Stat blocks in the markdown of Homebrewery or GM Binder.
    Markdown,
    /// A reply of Open5e, version 1 or 2.
    Open5e,
    /// Creatures, spells or equipment of 5e-database.
    SrdDatabase,
    /// A stat block or the full export of Improved Initiative.
    ImprovedInitiative,
    /// A character of D&D Beyond.
    DndBeyond,
    /// Spells, feats, features or magic items as text or markdown, with any stat blocks among them.
    Entries,
    /// Creatures and spells in the JSON of 5etools.
    FiveEtools,
    /// Creatures of Obsidian's Fantasy Statblocks.
    FantasyStatblocks,
    /// A compendium of Fight Club 5.
    FightClub,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Export => "a Rollwright export",
            Self::ContentFile => "a content file",
            Self::CampaignBuilder => "Campaign Builder",
            Self::Text => "stat block text",
            Self::Markdown => "stat block markdown",
            Self::Entries => "rules text",
            Self::Open5e => "Open5e",
            Self::SrdDatabase => "5e-database",
            Self::ImprovedInitiative => "Improved Initiative",
            Self::DndBeyond => "D&D Beyond",
            Self::FiveEtools => "5etools JSON",
            Self::FantasyStatblocks => "Fantasy Statblocks",
            Self::FightClub => "Fight Club 5",
        })
    }
}
