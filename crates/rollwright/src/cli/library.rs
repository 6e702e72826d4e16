//! `rollwright library`.

use std::io::Write;
use std::process::ExitCode;

use anyhow::bail;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rollwright_library::{builtin, rule_text};
use rollwright_rules::content::{Automation, Entry, Kind, Shelves};
use rollwright_rules::words::{Edition, Word};
use rollwright_script::search;
use serde_json::{Value, json};

use super::Data;
use crate::store;

/// List or search the built-in library and the open campaign's own entries
#[derive(Args)]
#[command(after_help = "Examples:
  rollwright library red dragon
  rollwright library --kind spell fire
  rollwright library --edition 2024 goblin
  rollwright library --json")]
pub(super) struct Library {
    /// Words of the name, in any order. Plurals and typos are forgiven
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Only this kind of entry
    #[arg(long, value_parser = words::<Kind>())]
    kind: Option<Kind>,
    /// The edition to list [default: the open campaign's]
    #[arg(long, value_parser = words::<Edition>())]
    edition: Option<Edition>,
    #[command(flatten)]
    data: Data,
    /// Print JSON, with one list for each kind
    #[arg(long)]
    json: bool,
}

fn words<T: Word + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|word| word.key())).try_map(|key| T::read(&key))
}

impl Library {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let table = store::peek(&self.data.path()?, None)?;
        let shelves = table.shelves(builtin()).for_edition(self.edition.unwrap_or(table.edition()));
        let found = self.search(shelves);
        let mut out = std::io::BufWriter::new(std::io::stdout().lock());
        if self.json {
            // The lists of `import --json`, of which these two are always empty here.
            let mut lists = json!({ "characters": [], "repairs": [] });
            for kind in Kind::ALL {
                let of_kind = found.iter().filter(|entry| entry.kind() == *kind);
                lists[plural(*kind)] = of_kind.map(|it| row(it, shelves)).collect();
            }
            writeln!(out, "{lists:#}")?;
        } else if found.is_empty() {
            bail!("nothing in the library fits {:?}", self.words.join(" "));
        } else {
            let width = found.iter().map(|it| it.name().chars().count()).max().unwrap_or(0);
            let kinds = found.iter().map(|it| it.kind().key().len()).fold(9, usize::max);
            for entry in &found {
                let (name, kind) = (entry.name().as_str(), entry.kind().key());
                let line = format!("{name:width$}  {kind:kinds$}  {}", facts(entry, shelves));
                writeln!(out, "{}", line.trim_end())?;
            }
            if self.words.is_empty() {
                writeln!(out)?;
                for of_kind in found.chunk_by(|one, next| one.kind() == next.kind()) {
                    writeln!(out, "{}", tally(of_kind, shelves))?;
                }
            }
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }

    fn search<'a>(&self, shelves: Shelves<'a>) -> Vec<&'a Entry> {
        let kinds = Kind::ALL.iter().filter(|kind| self.kind.is_none_or(|only| only == **kind));
        let mut found: Vec<_> = kinds.flat_map(|kind| shelves.entries(*kind)).collect();
        // A spell's private chip is found only by its name.
        let words = self.words.join(" ");
        found.retain(|it| !rule_text::is_private_chip(it, shelves) || it.id().is_of(&words));
        found.sort_by_cached_key(|entry| (entry.kind(), entry.id()));
        search::by_name(&words, found, |it| it)
    }
}

fn plural(kind: Kind) -> String {
    kind.key().to_owned() + if kind.key().ends_with('s') { "es" } else { "s" }
}

/// How many entries of one kind there are, and for creatures and spells how automatic.
fn tally(entries: &[&Entry], shelves: Shelves<'_>) -> String {
    let Some(kind) = entries.first().map(|entry| entry.kind()) else { return String::new() };
    let count = format!("{} {}", entries.len(), plural(kind));
    if !matches!(kind, Kind::Creature | Kind::Spell) {
        return count;
    }
    let levels = [Automation::Full, Automation::Partial, Automation::Manual].map(|level| {
        let fitting = entries.iter().filter(|entry| shelves.automation(entry) == level);
        format!("{} {level}", fitting.count())
    });
    format!("{count}: {}", levels.join(", "))
}

fn facts(entry: &Entry, shelves: Shelves<'_>) -> String {
    let automation = || format!("{} automation", shelves.automation(entry).key());
    let mut facts = match entry {
        Entry::Creature(it) => {
            vec![format!("CR {}, AC {}, {} HP", it.cr, it.ac, it.hp), automation()]
        }
        Entry::Spell(it) if it.unlevelled => vec!["level not known".into(), automation()],
        Entry::Spell(it) if it.level == 0 => vec!["cantrip".into(), automation()],
        Entry::Spell(it) => vec![format!("level {}", it.level), automation()],
        Entry::Item(it) => vec![it.kind.key().into()],
        _ => Vec::new(),
    };
    facts.extend(shelves.is_homebrew(entry.kind(), &entry.id()).then(|| "your own".into()));
    facts.join(", ")
}

fn row(entry: &Entry, shelves: Shelves<'_>) -> Value {
    let mut row = match entry {
        Entry::Creature(it) => json!({ "name": it.name, "ac": it.ac, "hp": it.hp, "cr": it.cr }),
        Entry::Spell(it) => {
            json!({ "name": it.name, "level": (!it.unlevelled).then_some(it.level), "school": it.school })
        }
        Entry::Item(it) => json!({ "name": it.name, "type": it.kind }),
        _ => json!({ "name": entry.name() }),
    };
    row["automation"] = json!(shelves.automation(entry));
    row["edition"] = json!(match entry {
        Entry::Creature(it) => it.edition.unwrap_or(shelves.edition()),
        _ => shelves.edition(),
    });
    row["homebrew"] = json!(shelves.is_homebrew(entry.kind(), &entry.id()));
    row
}
