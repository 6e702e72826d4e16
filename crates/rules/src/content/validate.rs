//! The one validator: files, forms and imports all pass through it.

mod conditions;
mod entries;
mod idle_guards;
mod parts;

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Entry, Formula, Kind, Shelves};
use crate::limits;
use crate::words::Id;

/// Something wrong with an entry or a sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// The keys that lead to the value, such as `weapon.damage`.
    pub field: String,
    /// What is wrong with it.
    pub message: String,
}

impl Problem {
    /// A problem with one field.
    pub fn new(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self { field: field.into(), message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.field, self.message)
    }
}

impl Shelves<'_> {
    /// Everything wrong with an entry: values out of range, and names that these shelves lack.
    pub fn problems(self, entry: &Entry) -> Vec<Problem> {
        let mut validator = Validator::new(self);
        validator.entry(entry);
        validator.problems
    }
}

pub(crate) struct Validator<'a> {
    shelves: Shelves<'a>,
    path: Vec<String>,
    pub(crate) problems: Vec<Problem>,
    /// The entries that have been named, if they are wanted.
    references: Option<Vec<(Kind, Id)>>,
}

impl<'a> Validator<'a> {
    pub(crate) fn new(shelves: Shelves<'a>) -> Self {
        Self { shelves, path: Vec::new(), problems: Vec::new(), references: None }
    }

    /// One that also notes every entry that is named.
    pub(crate) fn noting_references(shelves: Shelves<'a>) -> Self {
        Self { references: Some(Vec::new()), ..Self::new(shelves) }
    }

    pub(crate) fn note(&mut self, kind: Kind, id: &Id) {
        self.references.iter_mut().for_each(|all| all.push((kind, id.clone())));
    }

    pub(crate) fn take_references(&mut self) -> Vec<(Kind, Id)> {
        self.references.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(crate) fn require(&mut self, holds: bool, field: &str, message: &str) {
        if !holds {
            let keys =
                self.path.iter().map(String::as_str).chain([field]).filter(|key| !key.is_empty());
            self.problems.push(Problem::new(keys.collect::<Vec<_>>().join("."), message));
        }
    }

    pub(crate) fn within(
        &mut self,
        field: &str,
        value: impl Into<i64>,
        range: RangeInclusive<i32>,
    ) {
        let (least, most) = range.into_inner();
        if !(i64::from(least)..=most.into()).contains(&value.into()) {
            self.require(false, field, &format!("must be from {least} to {most}"));
        }
    }

    /// A bonus, an AC or a DC.
    pub(crate) fn small(&mut self, field: &str, value: Option<i32>) {
        self.within(field, value.unwrap_or(0), -1000..=1000);
    }

    pub(crate) fn list(&mut self, field: &str, length: usize) {
        if length > limits::LIST {
            self.require(false, field, &format!("can hold at most {} entries", limits::LIST));
        }
    }

    pub(crate) fn name(&mut self, field: &str, name: &str) {
        self.require(!Id::new(name).is_empty(), field, "needs a letter or a digit");
        self.require(!name.contains(char::is_control), field, "must be on one line");
        self.text(field, name, limits::NAME);
    }

    pub(crate) fn text(&mut self, field: &str, text: &str, most: usize) {
        if text.chars().nth(most).is_some() {
            self.require(false, field, &format!("can have at most {most} characters"));
        }
    }

    pub(crate) fn refers<'i>(
        &mut self,
        field: &str,
        kind: Kind,
        ids: impl IntoIterator<Item = &'i Id>,
    ) {
        for id in ids {
            self.note(kind, id);
            if self.shelves.entry(kind, id).is_none() {
                self.require(false, field, &self.shelves.unknown(kind, id).to_string());
            }
        }
    }

    /// A formula of any kind, which a program may have built without the parser's limits.
    fn amount(&mut self, field: &str, formula: &Formula) {
        let sound = formula.all_terms().all(|term| {
            let most = if term.sides == 0 { limits::AMOUNT.unsigned_abs() } else { limits::DICE };
            term.sides <= limits::SIDES && term.count.unsigned_abs() <= most
        });
        let short = formula.terms(u8::MAX).len() <= limits::TERMS;
        self.require(sound && short, field, "has too many dice, sides or terms");
    }

    fn damage(&mut self, field: &str, formula: &Formula) {
        self.amount(field, formula);
        let typed = formula.all_terms().all(|term| term.damage.is_some());
        self.require(typed, field, "needs a damage type, as in 1d8 slashing");
    }

    fn untyped(&mut self, field: &str, formula: &Formula) {
        self.amount(field, formula);
        let untyped = formula.all_terms().all(|term| term.damage.is_none());
        self.require(untyped, field, "takes no damage type");
    }

    fn fixed(&mut self, field: &str, formula: &Formula) {
        self.untyped(field, formula);
        self.require(!formula.has_dice(), field, "is never rolled, so it takes no dice");
    }

    fn inside(&mut self, key: &str, check: impl FnOnce(&mut Self)) {
        self.path.push(key.to_owned());
        check(self);
        self.path.pop();
    }
}
