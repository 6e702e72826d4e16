//! Names, and the ids that make two spellings of a name equal.

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, SmolStrBuilder};

/// A name as people wrote it. Cloning one never allocates.
pub type Name = SmolStr;

/// A name without its letter case and punctuation: `Hunter's Mark` is `hunters-mark`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Id(SmolStr);

impl Id {
    /// The id of a name. The id of an id is itself.
    pub fn new(name: &str) -> Self {
        Self(letters(name).collect())
    }

    /// Whether this is the id of `name`.
    pub fn is_of(&self, name: &str) -> bool {
        self.0.chars().eq(letters(name))
    }

    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether the name had no letter or digit.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A readable name for an id that has no entry to ask: `hunters-mark` is `Hunters Mark`.
    pub fn title(&self) -> Name {
        let mut title = SmolStrBuilder::new();
        let mut word_starts = true;
        for letter in self.0.chars() {
            match letter {
                '-' => title.push(' '),
                _ if word_starts => letter.to_uppercase().for_each(|upper| title.push(upper)),
                _ => title.push(letter),
            }
            word_starts = letter == '-';
        }
        title.finish()
    }
}

/// The letters and digits of a name in lower case, with one hyphen for each gap between them.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let (mut started, mut gap) = (false, false);
    name.chars()
        .flat_map(char::to_lowercase)
        .flat_map(move |letter| {
            if !letter.is_alphanumeric() {
                gap |= !matches!(letter, '\'' | '’' | '\u{ad}');
                return [None, None];
            }
            let hyphen = (started && gap).then_some('-');
            (started, gap) = (true, false);
            [hyphen, Some(letter)]
        })
        .flatten()
}

impl From<&str> for Id {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<String> for Id {
    fn from(name: String) -> Self {
        Self::new(&name)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_share_an_id() {
        for name in ["Hunter's Mark", "hunter’s  mark", " HUNTERS-MARK ", "hunters_mark"] {
            assert_eq!(Id::new(name).as_str(), "hunters-mark");
        }
        assert_eq!(Id::new("Diamond (300gp)").as_str(), "diamond-300gp");
        assert_eq!(Id::new("hunters-mark").title(), "Hunters Mark");
    }
}
