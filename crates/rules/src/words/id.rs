//! Names, and the ids that make two spellings of a name equal.

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, SmolStrBuilder};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// A name as people wrote it. Cloning one never allocates.
pub type Name = SmolStr;

/// A name without its letter case and punctuation: `Hunter's Mark` is `hunters-mark`.
///
/// What tells two names apart is kept: accents, tone marks, symbols such as `★`, the minus of `Longsword -1`
/// (`longsword-minus-1`), and the plus that ends `Potion+` (`potion-plus`).
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Id(SmolStr);

impl Id {
    /// The id of a name. The id of an id is itself.
    pub fn new(name: &str) -> Self {
        if is_id(name) {
            return Self(name.into());
        }
        if is_simple(name) {
            return Self(letters(name).collect());
        }
        if letters(name).next().is_none() {
            return Self::default();
        }
        Self(spelled_out(name).split_whitespace().collect::<Vec<_>>().join("-").into())
    }

    /// The id that version 0.1.0 gave a name, if it was another: it kept no sign or symbol, and few marks.
    /// Records from that version refer to the name by it.
    pub fn former(name: &str) -> Option<Self> {
        let former = (!is_simple(name)).then(|| Self(letters(name).collect()));
        former.filter(|former| !former.is_of(name))
    }

    /// Whether this is the id of `name`.
    pub fn is_of(&self, name: &str) -> bool {
        match name {
            _ if is_id(name) => self.0 == name,
            _ if is_simple(name) => self.0.chars().eq(letters(name)),
            _ => *self == Self::new(name),
        }
    }

    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether the name had no letter or digit.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The name that it was made from, with capitals if that was typed as an id.
    pub(crate) fn title_for(&self, typed: &Name) -> Name {
        if typed.as_str() == self.as_str() { self.title() } else { typed.clone() }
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

/// Whether a name is its own id, as those in content and commands mostly are.
fn is_id(name: &str) -> bool {
    let is_word = |word: &[u8]| {
        !word.is_empty() && word.iter().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit())
    };
    name.as_bytes().split(|byte| *byte == b'-').all(is_word)
}

/// Whether [`letters`] alone gives a name's id, as it does for nearly all.
fn is_simple(name: &str) -> bool {
    let bytes = name.as_bytes();
    bytes.iter().enumerate().all(|(at, byte)| match byte {
        b'+' => bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric),
        b'-' => at > 0 && bytes[at - 1].is_ascii_alphanumeric(),
        _ => byte.is_ascii(),
    })
}

/// The name in lower case and composed form, with spaces for its gaps and words for its signs.
fn spelled_out(name: &str) -> String {
    let lower = name.chars().flat_map(char::to_lowercase);
    let name: Vec<char> = lower.filter(|letter| !is_silent(*letter)).nfc().collect();
    let mut spelled = String::new();
    for (at, &letter) in name.iter().enumerate() {
        let (before, after) = (&name[..at], &name[at + 1..]);
        let in_word = spelled.ends_with(|last| last != ' ');
        match letter {
            '−' if is_minus(before, after) => spelled.push_str(" minus "),
            '-' | '\u{2010}'..='\u{2013}' | '－' if !in_word && is_minus(before, after) => {
                spelled.push_str(" minus ");
            }
            '+' | '＋' if is_plus(before, after) => spelled.push_str(" plus "),
            '−' | '＋' => spelled.push(' '),
            _ if letter.is_alphanumeric() || is_symbol(letter) => spelled.push(letter),
            _ if in_word && is_mark(letter) => spelled.push(letter),
            _ => spelled.push(' '),
        }
    }
    spelled
}

/// Whether a dash is the sign of what follows, as in `-1` and `Ring -STR`.
fn is_minus(before: &[char], after: &[char]) -> bool {
    let opens_word = matches!(before, [.., _, ' ' | '(']);
    after.first().is_some_and(|next| next.is_numeric() || (opens_word && next.is_alphabetic()))
}

/// Whether a plus is a grade, as in `Potion+`. That of `Longsword +1` is no part of the id.
fn is_plus(before: &[char], after: &[char]) -> bool {
    let is_apart = before.last().is_none_or(|last| *last == ' ');
    let next = after.iter().find(|next| !is_apart || **next != ' ');
    !next.is_some_and(|next| next.is_alphanumeric())
}

/// Left out without parting a word: apostrophes, the soft hyphen, and what only picks a glyph.
fn is_silent(letter: char) -> bool {
    matches!(letter, '\'' | '’' | '\u{ad}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}')
}

/// A tone mark, a vowel sign or an accent.
fn is_mark(letter: char) -> bool {
    use GeneralCategory::{NonspacingMark, SpacingMark};
    matches!(letter.general_category(), NonspacingMark | SpacingMark)
}

/// A star, an emoji or the like. Those of ASCII are the syntax of lines and addresses.
fn is_symbol(letter: char) -> bool {
    use GeneralCategory::{CurrencySymbol, MathSymbol, OtherSymbol};
    let is_skin_tone = matches!(letter, '\u{1f3fb}'..='\u{1f3ff}');
    let is_symbol = matches!(letter.general_category(), CurrencySymbol | MathSymbol | OtherSymbol);
    !letter.is_ascii() && (is_symbol || is_skin_tone)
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

    #[test]
    fn signs_and_marks_tell_names_apart() {
        let names = [
            ("Longsword +1", "longsword-1"),
            ("Longsword -1", "longsword-minus-1"),
            ("Longsword−1", "longsword-minus-1"),
            ("Longsword (–1)", "longsword-minus-1"),
            ("-1 Longsword", "minus-1-longsword"),
            ("Goblin - 1", "goblin-1"),
            ("Potion+", "potion-plus"),
            ("Potion++ (red)", "potion-plus-plus-red"),
            ("Sword+Board", "sword-board"),
            ("ป่า", "ป่า"),
            ("ป้า", "ป้า"),
            ("ป่า-2", "ป่า-2"),
            ("कर्म", "कर्म"),
            ("E\u{301}lan", "élan"),
            ("Fire ❤\u{fe0f} 1\u{fe0f}\u{20e3}", "fire-❤-1"),
            ("Potion ★★", "potion-★★"),
            ("Goblin 🔴 2", "goblin-🔴-2"),
            ("Ring -STR", "ring-minus-str"),
            ("Ring +STR", "ring-str"),
            ("A+ 2", "a-plus-2"),
            ("Sword + Board", "sword-board"),
            ("--free", "free"),
            ("★", ""),
            ("+", ""),
            ("\u{301}", ""),
        ];
        for (name, id) in names {
            assert_eq!(Id::new(name).as_str(), id);
            assert!(Id::new(id).is_of(name), "{name}");
        }
        assert_eq!(Id::former("Longsword -1"), Some(Id::new("longsword-1")));
        assert_eq!(Id::former("ป่า"), Some(Id::new("ป-า")));
        assert_eq!([Id::former("Longsword +1"), Id::former("Élan")], [None, None]);
    }

    #[test]
    fn the_id_of_an_id_is_itself() {
        let letters =
            ['a', 'İ', '1', ' ', '-', '−', '+', '\'', '\u{301}', '\u{e48}', '\u{e31}', '★', '='];
        for number in 0..letters.len().pow(4) {
            let letter = |place| letters[number / letters.len().pow(place) % letters.len()];
            let name: String = (0..4).map(letter).collect();
            let id = Id::new(&name);
            assert!(Id::new(id.as_str()) == id && id.is_of(&name), "{name:?}");
            let spelled = spelled_out(&name);
            let words = id.as_str().split('-');
            assert!(id.is_empty() || words.eq(spelled.split_whitespace()), "{name:?}");
        }
    }
}
