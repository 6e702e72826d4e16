//! What an edited entry must be like, and the command that saves it.

use rollwright_library::text;
use rollwright_rules::Command;
use rollwright_rules::content::{Entry, Kind, Library, Problem, Shelves};
use rollwright_rules::words::Id;

use crate::pages::edition::shelves_for;

/// An entry on its way into a campaign's library.
#[derive(Clone, Copy)]
pub struct Saving<'a> {
    /// The campaign's.
    pub shelves: Shelves<'a>,
    pub homebrew: &'a Library,
    pub kind: Kind,
    /// The entry that is being edited. A new one or a copy has none.
    pub original: Option<&'a Id>,
}

/// A fault in the text of an entry.
#[derive(Debug, PartialEq)]
pub struct LineFault {
    /// The line, counting from 1.
    pub line: usize,
    pub message: String,
}

impl Saving<'_> {
    /// What the validator finds once the entry is on the shelves, where it may name itself. A
    /// name that belongs to another entry is a problem too, since saving would replace that one.
    pub fn problems(self, entry: &Entry) -> Vec<Problem> {
        let id = entry.id();
        let built_in = self.shelves.built_in(self.kind, &id);
        let holder = self.homebrew.entry(self.kind, &id).or(built_in);
        let mut homebrew = self.homebrew.clone();
        homebrew.insert(entry.clone());
        let mut problems =
            shelves_for(self.shelves.with_homebrew(&homebrew), entry).problems(entry);
        problems.extend(entry.idle_guards());
        if let Some(holder) = holder.filter(|_| self.original != Some(&id)) {
            let message = format!(
                "{} is already in the library; edit it, or pick another name",
                holder.name()
            );
            problems.push(Problem::new("name", message));
        }
        problems
    }

    /// The one entry that a text holds, sound or not.
    pub fn only_entry(self, file: &str) -> Result<Entry, LineFault> {
        let entries = text::read(file)
            .map_err(|error| LineFault { line: error.line, message: error.message })?;
        match <[Entry; 1]>::try_from(entries) {
            Ok([entry]) if entry.kind() == self.kind => Ok(entry),
            _ => {
                let message = format!(
                    "give one entry under [[{}]]; a file of several can be imported",
                    self.kind
                );
                Err(LineFault { line: 1, message })
            }
        }
    }

    /// The sound entry that a text holds, or what is wrong at which line.
    pub fn read(self, file: &str) -> Result<Entry, Vec<LineFault>> {
        let entry = self.only_entry(file).map_err(|fault| vec![fault])?;
        let at_line = |it: Problem| LineFault { line: line_of(file, &it), message: it.to_string() };
        let faults: Vec<_> = self.problems(&entry).into_iter().map(at_line).collect();
        if faults.is_empty() { Ok(entry) } else { Err(faults) }
    }

    /// Saves the entry. Homebrew that was given a new name leaves nothing under its old one.
    pub fn command(self, entry: Entry) -> Command {
        let is_own = |id: &&Id| self.homebrew.entry(self.kind, id).is_some();
        match self.original.filter(is_own).filter(|id| **id != entry.id()) {
            Some(old) => Command::Batch {
                label: format!("Rename to {}", entry.name()).into(),
                commands: vec![
                    Command::SaveEntry(entry),
                    Command::DeleteEntry { kind: self.kind, id: old.clone() },
                ],
            },
            None => Command::SaveEntry(entry),
        }
    }
}

/// The line that a problem's keys lead to: each is looked for from the line of the one before.
/// An action or a trait stands in those keys by its name.
fn line_of(file: &str, problem: &Problem) -> usize {
    let lines: Vec<&str> = file.lines().collect();
    let opens = |line: &str, key: &str| {
        let has_key = line.match_indices(key).any(|(at, _)| {
            let (before, after) = (&line[..at], line[at + key.len()..].trim_start());
            !before.ends_with(|it: char| it.is_alphanumeric() || it == '-')
                && after.starts_with(['=', '.', ']'])
        });
        has_key || line.contains(&format!("name = \"{key}\""))
    };
    let found = problem.field.split('.').filter(|key| !key.is_empty()).fold(0, |from, key| {
        from + lines[from..].iter().position(|line| opens(line, key)).unwrap_or(0)
    });
    found + 1
}

#[cfg(test)]
mod tests {
    use rollwright_library::builtin;
    use rollwright_rules::content::Creature;

    use super::*;

    static NONE: Library = Library::new();

    fn saving<'a>(original: Option<&'a Id>) -> Saving<'a> {
        Saving { shelves: builtin().shelves(), homebrew: &NONE, kind: Kind::Creature, original }
    }

    fn lines(file: &str) -> Vec<usize> {
        saving(None).read(file).unwrap_err().iter().map(|fault| fault.line).collect()
    }

    #[test]
    fn a_fault_in_a_text_is_found_at_its_line() {
        let file = r#"[[creature]]
            name = "Snapper"
            ac = 12
            hp = 0

            [[creature.actions]]
            name = "Claw"
            steps = [{ attack = { damage = "1d4 slashing" } }]

            [[creature.actions]]
            name = "Bite"
            steps = [
              { attack = { damage = "1d6" } },
            ]"#;
        assert_eq!(lines(file), [4, 13]);
        assert_eq!(lines(&file.replace("ac = 12", "armour = 12")), [3]);
        assert_eq!(lines(&file.replace("\"1d6\"", "\"1d\"")), [13]);
        assert_eq!(lines(""), [1]);
        assert_eq!(lines("[[item]]\nname = \"Rock\""), [1]);
    }

    #[test]
    fn only_an_edit_may_take_the_name_of_an_entry() {
        let (wolf, id) = (Entry::from(Creature::named("WOLF")), Id::new("wolf"));
        assert_eq!(saving(None).problems(&wolf)[0].field, "name");
        assert_eq!(saving(Some(&id)).problems(&wolf), []);
    }
}
