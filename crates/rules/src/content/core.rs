//! The entries that lie under every library, so that even an empty one can be played with.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::{Effect, Entry, Library};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    condition: Vec<Arc<Effect>>,
    feature: Vec<Arc<Effect>>,
}

pub(super) fn core() -> &'static Library {
    static CORE: LazyLock<Library> = LazyLock::new(|| {
        // The file is part of the program, and its test reads it.
        let file: File = toml::from_str(include_str!("core.toml")).expect("core.toml is content");
        let features = file.feature.into_iter().map(Entry::Feature);
        file.condition.into_iter().map(Entry::Condition).chain(features).collect()
    });
    &CORE
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Kind;
    use crate::words::{Condition, Word};

    #[test]
    fn every_standard_condition_has_a_sound_entry() {
        for condition in Condition::ALL {
            assert_eq!(condition.effect().name, condition.label());
        }
        for entry in core().shelves().entries(Kind::Condition) {
            assert_eq!(Library::new().shelves().problems(entry), [], "{}", entry.name());
        }
    }
}
