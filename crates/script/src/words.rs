//! A line as words and options, which a parser takes one by one until none is left.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::iter::Peekable;
use std::str::{Chars, FromStr};

use rollwright_rules::limits;
use rollwright_rules::words::{Id, Name, Unknown, Word, whole_number};

use crate::Error;

/// The longest line, in characters.
pub const MOST_CHARS: usize = 10_000;

/// A word or an option's value: one item, or several with commas between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct List {
    parts: Vec<String>,
    /// The places of the items that open with a quote, which makes a name of them if it can.
    quoted: Vec<usize>,
    /// Whether it was found to be a name, so that no flag takes it.
    is_name: bool,
}

impl List {
    fn of(parts: Vec<String>) -> Self {
        Self { parts, ..Self::default() }
    }

    pub(crate) fn text(&self) -> String {
        self.parts.join(",")
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = &str> {
        self.items_with_quoting().map(|(item, _)| item)
    }

    pub(crate) fn items_with_quoting(&self) -> impl Iterator<Item = (&str, bool)> {
        let items = self.parts.iter().enumerate();
        let items = items.map(|(at, item)| (item.trim(), self.quoted.contains(&at)));
        items.filter(|(item, _)| !item.is_empty())
    }

    /// The items, where `none` stands for an empty list.
    pub(crate) fn items_but_none(&self) -> impl Iterator<Item = &str> {
        self.items().filter(|item| !item.eq_ignore_ascii_case("none"))
    }

    /// The items of a list of numbers, which a form's field may part with commas or spaces.
    pub(crate) fn numerals(&self) -> impl Iterator<Item = &str> {
        self.items().flat_map(|item| item.split([',', ' '])).filter(|it| !it.is_empty())
    }

    pub(crate) fn is_quoted(&self) -> bool {
        self.quoted.contains(&0)
    }

    /// Whether it is written as `--free`, which is a flag whatever anything is called.
    fn is_marked_flag(&self) -> bool {
        !self.is_quoted() && self.parts.first().is_some_and(|first| first.starts_with("--"))
    }

    fn is_flag(&self, flag: &Id) -> bool {
        !self.is_name && self.parts.len() == 1 && flag.is_of(&self.parts[0])
    }

    pub(crate) fn read<T: Word, C: FromIterator<T> + IntoIterator<Item = T>>(
        &self,
    ) -> Result<C, Error> {
        Ok(self.items_but_none().map(T::read).collect::<Result<_, _>>()?)
    }
}

/// The words of one line. A form builds these directly, so that its text needs no quoting.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    plain: VecDeque<List>,
    options: Vec<(String, List)>,
    /// The flags and keys that were looked for, to name the nearest to a stray one.
    known: Vec<Name>,
}

impl Words {
    /// Adds a word. Several items make a list.
    pub fn push(&mut self, items: Vec<String>) {
        self.plain.push_back(List::of(items));
    }

    /// Adds `key=items`.
    pub fn set(&mut self, key: &str, items: Vec<String>) {
        self.options.push((key.to_owned(), List::of(items)));
    }

    /// The first word, which names the command.
    pub fn first(&self) -> Option<&str> {
        self.plain.front()?.parts.first().map(String::as_str)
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

    /// Keeps a name that is spelled like a flag from being taken for one: the word at `place`, or
    /// a quoted word after it.
    pub(crate) fn keep_name(&mut self, place: usize, is_name: impl Fn(&List) -> bool) {
        let words = self.plain.iter_mut().skip(place).filter(|word| !word.is_marked_flag());
        let mut words = words.enumerate().filter(|(at, word)| *at == 0 || word.is_quoted());
        if let Some((_, word)) = words.find(|(_, word)| is_name(word)) {
            word.is_name = true;
        }
    }

    /// The same for a name of several words: the longest run from `place` that is one.
    pub(crate) fn keep_long_name(&mut self, place: usize, is_name: impl Fn(&str) -> bool) {
        let run = self.plain.iter().skip(place).take_while(|word| !word.is_marked_flag());
        let run: Vec<_> = run.take(limits::NAME / 2).map(List::text).collect();
        let length = (1..=run.len()).rfind(|length| is_name(&run[..*length].join(" ")));
        let name = self.plain.iter_mut().skip(place).take(length.unwrap_or(0));
        name.for_each(|word| word.is_name = true);
    }

    /// Takes a bare flag. Required words come first, so that a name can also be a flag.
    pub(crate) fn flag(&mut self, flag: &str) -> bool {
        self.known.push(flag.into());
        let (before, id) = (self.plain.len(), LazyCell::new(|| Id::new(flag)));
        self.plain.retain(|word| !word.is_flag(&id));
        self.plain.len() < before
    }

    /// Whether any word is left that is not known to be a name.
    pub(crate) fn may_hold_a_flag(&self) -> bool {
        self.plain.iter().any(|word| !word.is_name)
    }

    /// Takes the last word if it is this flag, and more than `after` words stand before it.
    pub(crate) fn last_flag(&mut self, flag: &str, after: usize) -> bool {
        let is_flag = |word: &List| {
            !word.is_name && word.text().trim_start_matches("--").eq_ignore_ascii_case(flag)
        };
        let found = self.plain.iter().rposition(is_flag).filter(|at| *at >= after);
        found.and_then(|at| self.plain.remove(at)).is_some()
    }

    pub(crate) fn option(&mut self, key: &str) -> Result<Option<List>, Error> {
        self.known.push(key.into());
        let id = LazyCell::new(|| Id::new(key));
        match &mut self.options_where(|key| id.is_of(key))[..] {
            [] => Ok(None),
            [(_, value)] => Ok(Some(std::mem::take(value))),
            _ => Err(Error::new(format!("`{key}=` is given twice"))),
        }
    }

    /// Takes an option's value as one text.
    pub(crate) fn text(&mut self, key: &str) -> Result<Option<String>, Error> {
        Ok(self.option(key)?.map(|list| list.text()))
    }

    pub(crate) fn has_option(&self, fits: impl Fn(&str) -> bool) -> bool {
        self.options.iter().any(|(key, _)| fits(key))
    }

    pub(crate) fn options_where(&mut self, fits: impl Fn(&str) -> bool) -> Vec<(String, List)> {
        self.options.extract_if(.., |(key, _)| fits(key)).collect()
    }

    /// Gives each `key=NUMBER` the key that `rekey` finds for it, if any.
    pub(crate) fn rekey_numbers(&mut self, rekey: impl Fn(&str) -> Option<String>) {
        for (key, value) in &mut self.options {
            if let (Ok(_), Some(new)) = (number::<i64>(key, &value.text()), rekey(key)) {
                *key = new;
            }
        }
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
                Err(Unknown::among("option", &word, self.known.iter().map(Name::as_str)).into())
            }
        }
    }

    pub(crate) fn plain_count(&self) -> usize {
        self.plain.len()
    }
}

pub(crate) fn number<T: TryFrom<i64>>(what: &str, text: &str) -> Result<T, Error> {
    let (text, whole) = (text.trim(), whole_number(text));
    let digits = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    if whole.is_none() && (digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit())) {
        return Err(Error::new(format!("{what} needs a whole number, not \"{text:.40}\"")));
    }
    let fitting = whole.and_then(|number| T::try_from(number).ok());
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
/// group as straight ones do, a quoted comma or `=` is text, and so is a doubled quote.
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
            let mut quoted_items = Vec::new();
            while let Some(letter) = letters.next_if(|letter| !letter.is_whitespace()) {
                match letter {
                    '"' | '“' | '”' | '„' => {
                        quoted_items.extend(item.is_empty().then_some(items.len()));
                        quoted(&mut letters, &mut item, &['"', '”', '“'])?
                    }
                    '\'' | '‘' if item.is_empty() => {
                        quoted_items.push(items.len());
                        quoted(&mut letters, &mut item, &['\'', '’'])?
                    }
                    '=' if key.is_none() && items.is_empty() => {
                        key = Some(std::mem::take(&mut item));
                        quoted_items.clear();
                    }
                    ',' => {
                        items.push(std::mem::take(&mut item));
                        while letters.next_if(|letter| letter.is_whitespace()).is_some() {}
                    }
                    _ => item.push(letter),
                }
            }
            items.push(item);
            let list = List { quoted: quoted_items, ..List::of(items) };
            match key {
                Some(key) => words.options.push((key, list)),
                None => words.plain.push_back(list),
            }
        }
    }
}

fn quoted(
    letters: &mut Peekable<Chars<'_>>,
    text: &mut String,
    ends: &[char],
) -> Result<(), Error> {
    while let Some(letter) = letters.next() {
        if ends.contains(&letter) && letters.next_if_eq(&letter).is_none() {
            return Ok(());
        }
        text.push(letter);
    }
    Err(Error::new("a quote is not closed"))
}
