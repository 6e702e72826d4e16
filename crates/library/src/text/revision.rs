//! Content files of a later edition, which state only what it changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use rollwright_rules::content::{Entry, Kind, Library};
use rollwright_rules::words::{Edition, Id};
use toml::{Spanned, Table, Value};

use super::{TextError, fields_of, read_fields};

/// The lists of an entry whose members can inherit from the earlier entry's, by name.
const NAMED_LISTS: [&str; 3] = ["features", "actions", "traits"];

/// Reads a content file of an `edition` that revises an `earlier` one.
///
/// `[same]` lists, by kind, the names of entries that are unchanged. An entry with `inherit = true`,
/// or with its former name as `inherit`, starts from the earlier one: `without` lists keys to drop,
/// a table is merged key by key, and any other value is replaced.
///
/// ```
/// use rollwright_library::{builtin, text};
/// use rollwright_rules::content::Entry;
/// use rollwright_rules::words::Edition;
///
/// let file = "[[spell]]\nname = 'Fireball'\ninherit = true\nlevel = 4";
/// let entries = text::read_revision(file, builtin(), Edition::Of2024)?;
/// assert!(matches!(&entries[..], [Entry::Spell(it)] if it.level == 4 && it.range == "150 feet"));
/// # Ok::<(), text::TextError>(())
/// ```
pub fn read_revision(
    text: &str,
    earlier: &Library,
    edition: Edition,
) -> Result<Vec<Entry>, TextError> {
    let file: File = toml::from_str(text).map_err(|error| TextError::of(text, &error))?;
    let find = |kind: Kind, name: &str| {
        let entry = earlier.shelves().built_in(kind, &Id::new(name));
        entry.ok_or_else(|| format!("the earlier edition has no {kind} named {name}"))
    };
    let mut entries = Vec::new();
    for (kind, names) in file.same {
        for name in names {
            let fault = |message| TextError::at(text, name.span().start, message);
            entries.push(find(kind, name.get_ref()).map_err(fault)?.clone());
        }
    }
    let File {
        creature, spell, item, class, subclass, race, feature, condition, background, ..
    } = file;
    use Kind::*;
    for (kind, tables) in [
        (Creature, creature),
        (Spell, spell),
        (Item, item),
        (Class, class),
        (Subclass, subclass),
        (Race, race),
        (Feature, feature),
        (Condition, condition),
        (Background, background),
    ] {
        for table in tables {
            let start = table.span().start;
            let entry = revise(kind, table.into_inner(), |name| find(kind, name).map(fields_of));
            entries.push(entry.map_err(|message| TextError::at(text, start, message))?);
        }
    }
    for entry in &mut entries {
        if let Entry::Creature(block) = entry {
            Arc::make_mut(block).edition = Some(edition);
        }
    }
    Ok(entries)
}

type Tables = Vec<Spanned<Table>>;

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    same: BTreeMap<Kind, Vec<Spanned<String>>>,
    creature: Tables,
    spell: Tables,
    item: Tables,
    class: Tables,
    subclass: Tables,
    race: Tables,
    feature: Tables,
    condition: Tables,
    background: Tables,
}

fn revise(
    kind: Kind,
    changes: Table,
    earlier: impl Fn(&str) -> Result<Table, String>,
) -> Result<Entry, String> {
    let name = name_of(&changes).to_owned();
    let fields = serde_json::to_value(inherited(changes, &earlier)?).unwrap_or_default();
    read_fields(kind, fields).map_err(|fault| format!("{name}: {fault}"))
}

fn name_of(table: &Table) -> &str {
    table.get("name").and_then(Value::as_str).unwrap_or_default()
}

/// The table with whatever it inherits filled in.
fn inherited(
    mut changes: Table,
    earlier: &dyn Fn(&str) -> Result<Table, String>,
) -> Result<Table, String> {
    let mut whole = match changes.remove("inherit") {
        None => return Ok(changes),
        Some(Value::Boolean(true)) => earlier(name_of(&changes))?,
        Some(Value::String(former)) => earlier(&former)?,
        Some(_) => return Err("`inherit` is true, or a former name".into()),
    };
    for key in NAMED_LISTS {
        let Some(Value::Array(members)) = changes.get_mut(key) else { continue };
        let before = || whole.get(key).and_then(Value::as_array).into_iter().flatten();
        let find = |name: &str| {
            let found =
                before().filter_map(Value::as_table).find(|it| Id::new(name).is_of(name_of(it)));
            found.cloned().ok_or_else(|| format!("the earlier entry has no {name} among its {key}"))
        };
        for member in members.iter_mut().filter_map(Value::as_table_mut) {
            *member = inherited(std::mem::take(member), &find)?;
        }
    }
    let dropped: Vec<String> = changes
        .remove("without")
        .map_or(Ok(Vec::new()), Value::try_into)
        .map_err(|error| error.to_string())?;
    for path in dropped {
        remove(&mut whole, &path)
            .ok_or_else(|| format!("{} inherits no `{path}`", name_of(&changes)))?;
    }
    merge(&mut whole, changes);
    Ok(whole)
}

fn remove(table: &mut Table, path: &str) -> Option<Value> {
    match path.split_once('.') {
        Some((key, rest)) => remove(table.get_mut(key)?.as_table_mut()?, rest),
        None => table.remove(path),
    }
}

fn merge(whole: &mut Table, changes: Table) {
    for (key, value) in changes {
        match (whole.get_mut(&key), value) {
            (Some(Value::Table(inner)), Value::Table(changes)) => merge(inner, changes),
            (_, value) => drop(whole.insert(key, value)),
        }
    }
}
