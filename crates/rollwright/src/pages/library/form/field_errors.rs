//! Finding the input that each of the validator's problems is about.

use std::collections::BTreeMap;

use rollwright_rules::content::{Entry, Problem, Shelves};
use serde_json::Value;

use super::control::Control;
use super::draft::Draft;
use super::parts::{Field, Part};

/// The most inputs that are blanked to find the ones at fault. Each costs a run of the validator.
const TRIALS: usize = 200;

/// What is wrong with a draft.
#[derive(Debug, Default, PartialEq)]
pub struct FieldErrors {
    /// Messages by the name of their input.
    pub beside: BTreeMap<String, String>,
    /// Messages about something that has no input.
    pub elsewhere: Vec<String>,
}

impl FieldErrors {
    /// How many messages there are.
    pub fn count(&self) -> usize {
        self.beside.len() + self.elsewhere.len()
    }
}

impl Draft {
    /// The entry, or everything that is wrong with it. `problems` is the validator.
    pub fn check(
        &self,
        shelves: Shelves<'_>,
        problems: impl Fn(&Entry) -> Vec<Problem>,
    ) -> Result<Entry, FieldErrors> {
        let parts = self.layout(shelves);
        let fields = Part::fields(&parts, &self.fields);
        let mut faults = FieldErrors::default();
        // Unreadable values are set aside, so that the rest is judged in the same pass.
        let mut readable = self.clone();
        for field in &fields {
            if let Some(fault) = field.fault(&self.fields) {
                faults.beside.insert(field.at.clone(), fault);
                readable.blank(field);
            }
        }
        let entry = match readable.entry() {
            Ok(entry) => entry,
            Err(error) => {
                faults.elsewhere.push(error);
                return Err(faults);
            }
        };
        let (found, mut trials) = (problems(&entry), 0..TRIALS);
        for problem in &found {
            let times = |among: &[Problem]| among.iter().filter(|it| *it == problem).count();
            let suspects: Vec<_> = fields.iter().filter(|it| is_about(problem, it)).collect();
            let mut culprits = suspects.clone();
            culprits.retain(|field| {
                trials.next().is_some() && {
                    let mut without = readable.clone();
                    without.blank(field);
                    without.entry().is_ok_and(|it| times(&problems(&it)) < times(&found))
                }
            });
            if culprits.is_empty() {
                // Blanking does not help a value that is needed.
                culprits = suspects
                    .into_iter()
                    .filter(|it| keys(it) == problem.field || is_needed(problem, it, &readable))
                    .collect();
                if culprits.iter().any(|it| readable.is_blank(it)) {
                    culprits.retain(|it| readable.is_blank(it));
                }
            }
            if culprits.is_empty() {
                faults.elsewhere.push(problem.to_string());
            }
            for field in culprits {
                faults.beside.entry(field.at.clone()).or_insert_with(|| problem.message.clone());
            }
        }
        if faults.count() == 0 { Ok(entry) } else { Err(faults) }
    }

    fn blank(&mut self, field: &Field) {
        let blank = match field.control {
            Control::Healing => field.control.read(&[], field.value(&self.fields)),
            _ => field.blank.clone(),
        };
        self.set(&field.at, blank);
    }

    fn is_blank(&self, field: &Field) -> bool {
        let value = field.value(&self.fields);
        value.is_null()
            || *value == field.blank
            || value == ""
            || *value == Value::Array(Vec::new())
    }
}

/// A field's keys as the validator writes them, with no positions in lists.
fn keys(field: &Field) -> String {
    let keys = field.at.split('/').skip(1).filter(|key| key.parse::<usize>().is_err());
    keys.collect::<Vec<_>>().join(".")
}

/// Whether the last key of a problem is one of the last two of a field, as `saves` is of
/// `saves.dex`.
fn is_about(problem: &Problem, field: &Field) -> bool {
    let last = problem.field.rsplit('.').next().unwrap_or_default();
    match field.control {
        Control::Healing => matches!(last, "heal" | "revive"),
        Control::Flag | Control::Member(_) => false,
        _ => {
            keys(field).rsplit('.').take(2).any(|key| key == last)
                || (last == "triggers" && field.at.ends_with("/on"))
        }
    }
}

/// Whether a problem is with a note, a moment or a name from the library that was left blank.
fn is_needed(problem: &Problem, field: &Field, draft: &Draft) -> bool {
    let is_name = matches!(field.control, Control::Name(_));
    let is_essential = problem.field.ends_with("note") || field.at.ends_with("/on");
    (is_name && keys(field).starts_with(&problem.field)) || (is_essential && draft.is_blank(field))
}
