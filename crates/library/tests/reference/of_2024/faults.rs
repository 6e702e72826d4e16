//! Where entries differ from the source.

use std::collections::BTreeMap;
use std::fmt::Debug;

/// A difference that is meant: the entry, the field, and why.
pub type Exception = (&'static str, &'static str, &'static str);

#[derive(Default)]
pub struct Faults {
    /// The entry that is being compared.
    pub entry: String,
    pub found: BTreeMap<(String, String), String>,
}

impl Faults {
    pub fn same<T: PartialEq + Debug>(&mut self, field: &str, ours: T, theirs: T) {
        if ours != theirs {
            let key = (self.entry.clone(), field.to_owned());
            self.found.insert(key, format!("{ours:?}, not {theirs:?}"));
        }
    }

    /// Goes on to the entry of this name, which has to be there.
    pub fn turn_to<T>(&mut self, name: &str, ours: Option<T>) -> Option<T> {
        name.clone_into(&mut self.entry);
        self.same("is there", ours.is_some(), true);
        ours
    }

    /// Wants just the exceptions to differ.
    #[track_caller]
    pub fn assert_only(mut self, exceptions: &[Exception]) {
        let mut faults = Vec::new();
        for (entry, field, _) in exceptions {
            if self.found.remove(&((*entry).to_owned(), (*field).to_owned())).is_none() {
                faults.push(format!("{entry}: {field}: needs no exception"));
            }
        }
        let found = self.found.iter();
        faults.extend(found.map(|((entry, field), fault)| format!("{entry}: {field}: {fault}")));
        assert!(faults.is_empty(), "{} differ:\n{}", faults.len(), faults.join("\n"));
    }
}
