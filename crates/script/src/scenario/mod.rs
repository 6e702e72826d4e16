//! Scenario files: lines with strict dice, and what is expected of them.
//!
//! ```
//! let file = "scenario \"a goblin has 7 HP\"
//!     add goblin
//!     damage goblin 5
//!     expect goblin hp=2 state=up";
//! let scenarios = rollwright_script::scenario::read(file);
//! assert_eq!(scenarios[0].check(".".as_ref()), []);
//! ```

mod expect;
mod facts;

use std::fmt;
use std::path::Path;

use crate::{Error, Game, Told, Words};

/// One scenario of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenario<'a> {
    /// Its title. Lines before a file's first `scenario` have none.
    pub title: String,
    /// Its lines, each with its number in the file.
    pub lines: Vec<(usize, &'a str)>,
}

/// A line that did not do what the scenario says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The line's number, counting from 1.
    pub line: usize,
    /// What was expected and what was found.
    pub message: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.line, self.message)
    }
}

/// Splits a file into its scenarios.
pub fn read(text: &str) -> Vec<Scenario<'_>> {
    let mut scenarios: Vec<Scenario<'_>> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let mut words = line.parse::<Words>();
        if words.as_ref().is_ok_and(Words::is_empty) {
            continue;
        }
        let title = words
            .as_mut()
            .ok()
            .and_then(|words| opens(words, "scenario").then(|| words.rest("a title")));
        if title.is_some() || scenarios.is_empty() {
            let title = title.clone().and_then(Result::ok).unwrap_or_default();
            scenarios.push(Scenario { title, lines: Vec::new() });
        }
        if let (None, Some(scenario)) = (title, scenarios.last_mut()) {
            scenario.lines.push((number, line));
        }
    }
    scenarios
}

impl Scenario<'_> {
    /// Plays it on a new table, with imports read from `folder`. Every unmet expectation is a
    /// failure; a command that goes wrong is one too, and ends the scenario.
    pub fn check(&self, folder: &Path) -> Vec<Failure> {
        let (mut game, mut last) = (Game::strict().in_folder(folder), Told::default());
        let mut failures = Vec::new();
        for &(line, text) in &self.lines {
            match step(text, &mut game, &mut last) {
                Ok(unmet) => {
                    failures.extend(unmet.into_iter().map(|message| Failure { line, message }))
                }
                Err(message) => {
                    failures.push(Failure { line, message });
                    break;
                }
            }
        }
        failures
    }
}

fn step(line: &str, game: &mut Game, last: &mut Told) -> Result<Vec<String>, String> {
    let wrong = |error| format!("error: {error}");
    let mut words: Words = line.parse().map_err(wrong)?;
    if opens(&mut words, "expect") {
        return Ok(expect::unmet(words, game, last).unwrap_or_else(|error| vec![wrong(error)]));
    }
    let must_refuse = opens(&mut words, "refused");
    match (game.play_words(words), must_refuse) {
        (Ok(_), true) => Err("expected a refusal, found the command accepted".to_owned()),
        (Ok(told), false) => {
            let spare = told.unused.iter().find(|(sides, _)| *sides == 20);
            *last = told;
            spare.map_or(Ok(Vec::new()), |(_, face)| Err(format!("error: d20={face} is left over")))
        }
        (Err(Error::Refused(refusal)), true) => {
            *last =
                Told { lines: vec![crate::Line::plain(refusal.to_string())], ..Told::default() };
            Ok(Vec::new())
        }
        (Err(Error::Refused(refusal)), false) => {
            Err(format!("expected the command accepted, found it refused: {refusal}"))
        }
        (Err(error), _) => Err(wrong(error)),
    }
}

/// Takes the first word, if it is this one.
fn opens(words: &mut Words, word: &str) -> bool {
    words.peek().is_some_and(|first| first.text().eq_ignore_ascii_case(word))
        && words.take().is_some()
}
