//! The 2024 library against SRD 5.2.1, in Markdown.

macro_rules! pattern {
    ($pattern:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("valid"));
        &*PATTERN
    }};
}

mod blocks;
mod classes;
mod creatures;
mod faults;
mod header;
mod items;
mod origins;
mod reader;
pub mod source;
mod spells;

use rollwright_library::builtin;
use rollwright_rules::content::Shelves;
use rollwright_rules::words::Edition;

/// The 2024 entries alone, so that a 2014 one cannot stand in for one that is missing.
fn shelves() -> Shelves<'static> {
    builtin().shelves().in_campaign(Edition::Of2024).without_others()
}
