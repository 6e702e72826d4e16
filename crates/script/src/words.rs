//! A line as words and options, which a parser takes one by one until none is left.

use std::collections::VecDeque;
use std::str::FromStr;

use rollwright_rules::words::{Id, Unknown, Word};

use crate::Error;

/// The longest line, in characters.
pub const MOST_CHARS: usize = 10_000;

/// A word or an option's value: one item, or several with commas between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct List(pub(crate) Vec<String>);

impl List {
    pub(crate) fn text(&self) -> String {
        self.0.join(",")
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|item| item.trim()).filter(|item| !item.is_empty())
    }

    pub(crate) fn read<T: Word, C: FromIterator<T> + IntoIterator<Item = T>>(
        &self,
    ) -> Result<C, Error> {
        let items = self.items().filter(|item| !item.eq_ignore_ascii_case("none"));
        Ok(items.map(T::read).collect::<Result<_, _>>()?)
    }
}

/// The words of one line. A form builds these directly, so that its text needs no quoting.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    plain: VecDeque<List>,
    options: Vec<(String, List)>,
    /// The flags and keys that were looked for, to name the nearest to a stray one.
    known: Vec<String>,
}

impl Words {
    /// Adds a word. Several items make a list.
    pub fn push(&mut self, items: Vec<String>) {
        self.plain.push_back(List(items));
    }

    /// Adds `key=items`.
    pub fn set(&mut self, key: &str, items: Vec<String>) {
        self.options.push((key.to_owned(), List(items)));
    }

    /// The first word, which names the command.
    pub fn first(&self) -> Option<&str> {
        self.plain.front()?.0.first().map(String::as_str)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.plain.is_empty() && self.options.is_empty()
    }

    pub(crate) fn peek(&self) -> Option<&List> {
        self.plain.front()
    }

    pub(crate) fn take(&mut self) -> Option<List> {
        self.plain.pop_front()
    }

    pub(crate) fn list(&mut self, what: &str) -> Result<List, Error> {
        let list = self.take().filter(|list| list.items().next().is_some());
        list.ok_or_else(|| Error::new(format!("{what} is missing")))
    }

    pub(crate) fn word(&mut self, what: &str) -> Result<String, Error> {
        self.list(what).map(|list| list.text())
    }

    /// All the words that are left, as one text.
    pub(crate) fn rest(&mut self, what: &str) -> Result<String, Error> {
        let first = self.word(what)?;
        Ok(self.plain.drain(..).fold(first, |text, word| text + " " + &word.text()))
    }

    /// Takes the last word, if it reads as a `T`.
    pub(crate) fn last<T: Word>(&mut self) -> Option<T> {
        let word = T::read(&self.plain.back()?.text()).ok()?;
        self.plain.pop_back().map(|_| word)
    }

    /// Takes a bare flag. Required words come first, so that a name can also be a flag.
    pub(crate) fn flag(&mut self, flag: &str) -> bool {
        self.known.push(flag.to_owned());
        let (before, id) = (self.plain.len(), Id::new(flag));
        self.plain.retain(|word| !id.is_of(&word.text()));
        self.plain.len() < before
    }

    /// Takes the last word if it is this flag, and more than `after` words stand before it.
    pub(crate) fn last_flag(&mut self, flag: &str, after: usize) -> bool {
        let is_flag = |word: &List| word.text().eq_ignore_ascii_case(flag);
        let found = self.plain.iter().rposition(is_flag).filter(|at| *at >= after);
        found.and_then(|at| self.plain.remove(at)).is_some()
    }

    pub(crate) fn option(&mut self, key: &str) -> Result<Option<List>, Error> {
        self.known.push(key.to_owned());
        let id = Id::new(key);
        match &mut self.options_where(|key| id.is_of(key))[..] {
            [] => Ok(None),
            [(_, value)] => Ok(Some(std::mem::take(value))),
            _ => Err(Error::new(format!("`{key}=` is given twice"))),
        }
    }

    pub(crate) fn options_where(&mut self, fits: impl Fn(&str) -> bool) -> Vec<(String, List)> {
        self.options.extract_if(.., |(key, _)| fits(key)).collect()
    }

    pub(crate) fn value<T: FromStr<Err: ToString>>(
        &mut self,
        key: &str,
    ) -> Result<Option<T>, Error> {
        let read = |list: List| {
            list.text()
                .trim()
                .parse()
                .map_err(|error: T::Err| Error::new(format!("{key}: {}", error.to_string())))
        };
        self.option(key)?.map(read).transpose()
    }

    pub(crate) fn number<T: TryFrom<i64>>(&mut self, key: &str) -> Result<Option<T>, Error> {
        self.option(key)?.map(|list| number(key, &list.text())).transpose()
    }

    pub(crate) fn words<T: Word, C: FromIterator<T> + IntoIterator<Item = T> + Default>(
        &mut self,
        key: &str,
    ) -> Result<C, Error> {
        self.option(key)?.map_or_else(|| Ok(C::default()), |list| list.read())
    }

    /// Fails on a word or an option that nothing took.
    pub(crate) fn finish(&self) -> Result<(), Error> {
        let stray = self.plain.front().map(List::text);
        match stray.or_else(|| self.options.first().map(|(key, _)| key.clone())) {
            None => Ok(()),
            Some(word) => {
                Err(Unknown::among("option", &word, self.known.iter().map(String::as_str)).into())
            }
        }
    }

    pub(crate) fn plain_count(&self) -> usize {
        self.plain.len()
    }
}

pub(crate) fn number<T: TryFrom<i64>>(what: &str, text: &str) -> Result<T, Error> {
    let text = text.trim().replace('−', "-");
    let digits = text.strip_prefix(['-', '+']).unwrap_or(&text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Error::new(format!("{what} needs a whole number, not \"{text:.40}\"")));
    }
    let fitting = text.parse::<i64>().ok().and_then(|number| T::try_from(number).ok());
    fitting.ok_or_else(|| Error::new(format!("{what} is out of range: {text:.40}")))
}

pub(crate) fn switch(what: &str, text: &str) -> Result<bool, Error> {
    match Id::new(text).as_str() {
        "on" | "yes" | "true" => Ok(true),
        "off" | "no" | "false" => Ok(false),
        _ => Err(Error::new(format!("{what} is `on` or `off`, not \"{text:.40}\""))),
    }
}

/// Not shell splitting: an apostrophe inside a word and a backslash are plain letters, curly quotes
/// group as straight ones do, and a quoted comma or `=` is text.
impl FromStr for Words {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        if line.chars().nth(MOST_CHARS).is_some() {
            return Err(Error::new(format!("a line has at most {MOST_CHARS} characters")));
        }
        let mut words = Self::default();
        let mut letters = line.trim_start_matches('\u{feff}').chars().peekable();
        loop {
            while letters.next_if(|letter| letter.is_whitespace()).is_some() {}
            if matches!(letters.peek(), None | Some('#')) {
                return Ok(words);
            }
            let (mut key, mut items, mut item) = (None, Vec::new(), String::new());
            while let Some(letter) = letters.next_if(|letter| !letter.is_whitespace()) {
                match letter {
                    '"' | '“' | '”' | '„' => {
                        quoted(&mut letters, &mut item, &['"', '”', '“'])?
                    }
                    '\'' | '‘' if item.is_empty() => {
                        quoted(&mut letters, &mut item, &['\'', '’'])?
                    }
                    '=' if key.is_none() && items.is_empty() => {
                        key = Some(std::mem::take(&mut item))
                    }
                    ',' => {
                        items.push(std::mem::take(&mut item));
                        while letters.next_if(|letter| letter.is_whitespace()).is_some() {}
                    }
                    _ => item.push(letter),
                }
            }
            items.push(item);
            match key {
                Some(key) => words.set(&key, items),
                None => words.push(items),
            }
        }
    }
}

fn quoted(
    letters: &mut impl Iterator<Item = char>,
    text: &mut String,
    ends: &[char],
) -> Result<(), Error> {
    for letter in letters {
        if ends.contains(&letter) {
            return Ok(());
        }
        text.push(letter);
    }
    Err(Error::new("a quote is not closed"))
}
