//! The entries that lie under every library, so that even an empty one can be played with.

use std::sync::LazyLock;

use super::Library;
use crate::stored::{self, ContentFile};

pub(super) fn core() -> &'static Library {
    static CORE: LazyLock<Library> = LazyLock::new(|| {
        stored::built_in::<ContentFile>(include_str!("core.toml")).entries().into_iter().collect()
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
