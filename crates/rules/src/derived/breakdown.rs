//! A number together with where it comes from.

use serde::{Deserialize, Serialize};

use crate::words::Name;

/// A number and its parts. The parts that count add up to the total.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// The number.
    pub total: i32,
    /// Where it comes from, those that lost to a better one included.
    pub parts: Vec<Part>,
    /// Whether parts are kept. A forecast keeps none.
    #[serde(skip)]
    pub(crate) explains: bool,
    /// How much of the total is a floor's, and so swallows a new bonus.
    #[serde(skip)]
    pub(crate) lifted: i32,
}

/// One source of a number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Part {
    /// What it is: `DEX`, `proficiency`, `Shield of Faith`.
    pub label: Name,
    /// What it adds.
    pub value: i32,
    /// Whether it counts. One that lost to a better offer does not.
    pub counts: bool,
}

impl Breakdown {
    pub(crate) fn new(explains: bool) -> Self {
        Self { total: 0, parts: Vec::new(), explains, lifted: 0 }
    }

    #[inline]
    pub(crate) fn add(&mut self, label: &str, value: i32) {
        self.total = self.total.saturating_add(value);
        if self.explains {
            self.note(label, value, true);
        }
    }

    /// Shows a part that does not count.
    #[inline]
    pub(crate) fn pass_over(&mut self, label: &str, value: i32) {
        if self.explains {
            self.note(label, value, false);
        }
    }

    /// Moves the total to `total`, as a halving does.
    #[inline]
    pub(crate) fn set(&mut self, label: &str, total: i32) {
        self.add(label, total.saturating_sub(self.total));
    }

    /// Raises the total to a floor.
    pub(crate) fn lift(&mut self, label: &str, floor: i32) {
        self.lifted = self.lifted.saturating_add(floor.saturating_sub(self.total));
        self.set(label, floor);
    }

    /// Takes `offer` in place of everything so far, if it is higher.
    pub(crate) fn offer(&mut self, label: &str, offer: i32) {
        if offer <= self.total {
            return self.pass_over(label, offer);
        }
        self.parts.iter_mut().for_each(|part| part.counts = false);
        self.total = 0;
        self.add(label, offer);
    }

    #[cold]
    fn note(&mut self, label: &str, value: i32, counts: bool) {
        self.parts.push(Part { label: label.into(), value, counts });
    }
}

impl PartialEq for Breakdown {
    fn eq(&self, other: &Self) -> bool {
        (self.total, &self.parts) == (other.total, &other.parts)
    }
}

impl Eq for Breakdown {}
