//! What an edited entry must be like, and the command that saves it.

use std::collections::BTreeSet;
use std::sync::Arc;

use rollwright_library::text;
use rollwright_rules::Command;
use rollwright_rules::content::{Entry, Kind, Library, Node, Problem, Shelves, Step};
use rollwright_rules::words::Id;

use crate::pages::edition::shelves_for;

/// How many spells one entry can bring in by name.
const MOST_NEW: usize = 50;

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
        self.new_spells(entry).into_iter().for_each(|spell| drop(homebrew.insert(spell)));
        let shelves = shelves_for(self.shelves.with_homebrew(&homebrew), entry);
        let mut problems = shelves.problems(entry);
        problems.extend(shelves.idle_parts(entry));
        problems.extend(unrollable(entry).into_iter().filter(|_| built_in.is_none()));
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

    /// The spells from other books that it gives, by name. One that is near a known name is taken for a slip.
    fn new_spells(self, entry: &Entry) -> Vec<Entry> {
        let (shelves, mut given) = (shelves_for(self.shelves, entry), BTreeSet::new());
        entry.walk(&mut |node| {
            if let Node::Effect(effect) = node {
                given.extend(
                    effect
                        .spells
                        .iter()
                        .chain(effect.innate.iter().map(|it| &it.spell))
                        .take(MOST_NEW),
                );
            }
        });
        given.retain(|id| shelves.entry(Kind::Spell, id).is_none() && **id != entry.id());
        let new = given
            .into_iter()
            .take(MOST_NEW)
            .filter(|id| shelves.unknown(Kind::Spell, id).nearest.is_empty());
        new.filter_map(|id| Entry::only_named(Kind::Spell, id.title(), "")).collect()
    }

    /// Saves the entry, after any spells that it needs.
    pub fn command(self, entry: Entry) -> Command {
        let mut commands: Vec<_> =
            self.new_spells(&entry).into_iter().map(Command::SaveEntry).collect();
        if commands.is_empty() {
            return self.saving(entry);
        }
        let label = format!("Save {}", entry.name());
        commands.push(self.saving(entry));
        Command::batch(&label, commands)
    }

    /// Homebrew that was given a new name takes it along wherever it is named.
    fn saving(self, mut entry: Entry) -> Command {
        let Some(from) = self.original else { return Command::SaveEntry(entry) };
        if let Some(built_in) =
            self.shelves.built_in(self.kind, from).filter(|_| *from != entry.id())
        {
            entry = parted_from(built_in, entry);
        }
        match self.homebrew.entry(self.kind, from) {
            Some(old) if old.name() != entry.name() => {
                Command::RenameEntry { from: from.clone(), entry }
            }
            _ => Command::SaveEntry(entry),
        }
    }
}

/// An entry that began as a built-in one and now stands beside it. That keeps its aliases, and a
/// weapon still needs the proficiency that it did.
fn parted_from(built_in: &Entry, mut entry: Entry) -> Entry {
    entry
        .aliases_mut()
        .into_iter()
        .for_each(|own| own.retain(|it| !built_in.aliases().contains(it)));
    if let (Entry::Item(old), Entry::Item(item)) = (built_in, &mut entry)
        && let (Some(plain), Some(weapon)) = (&old.weapon, &mut Arc::make_mut(item).weapon)
    {
        weapon.base.get_or_insert_with(|| plain.base.clone().unwrap_or(built_in.id()));
    }
    entry
}

/// A condition can be put on by hand, and then has nobody's DC but its own.
fn unrollable(entry: &Entry) -> Vec<Problem> {
    let Entry::Condition(chip) = entry else { return Vec::new() };
    let repeats = !chip.repeat_save.is_empty();
    let mut saves = repeats;
    entry.walk(&mut |node| {
        saves |= matches!(node, Node::Step(it) if matches!(&it.what, Step::Save(it) if it.dc.is_empty()));
    });
    let lacks =
        [("ability", repeats && chip.ability.is_none()), ("dc", saves && chip.dc.is_none())];
    let message = "is needed to roll its save when it is put on by hand";
    lacks.into_iter().filter(|it| it.1).map(|(key, _)| Problem::new(key, message)).collect()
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
    fn a_spell_from_another_book_is_kept_by_name_and_a_slip_is_not() {
        let giving = |spell: &str| {
            let file = format!("[[feature]]\nname = \"Gift\"\nspells = [\"{spell}\"]");
            Saving { kind: Kind::Feature, ..saving(None) }.read(&file)
        };
        let command = saving(None).command(giving("Moth Cloak").unwrap());
        assert!(matches!(command, Command::Batch { commands, .. } if commands.len() == 2));
        assert!(giving("Firebal").is_err());
    }

    #[test]
    fn only_an_edit_may_take_the_name_of_an_entry() {
        let (wolf, id) = (Entry::from(Creature::named("WOLF")), Id::new("wolf"));
        assert_eq!(saving(None).problems(&wolf)[0].field, "name");
        assert_eq!(saving(Some(&id)).problems(&wolf), []);
    }
}
