//! Bringing records that version 0.1.0 wrote up to date.
//!
//! That version dropped signs, symbols and marks from ids, so its records call Longsword -1 `longsword-1`,
//! which is now only Longsword +1. A store renews its records once, as JSON. Exports are renewed as
//! they are imported.
//!
//! ```
//! use rollwright_library::upgrade::Renewal;
//! use serde_json::json;
//!
//! let records = [
//!     json!({ "entry": { "creature": { "name": "Clone -1" } } }),
//!     json!({ "entry": { "encounter": { "name": "Vat", "creatures": [{ "creature": "clone-1" }] } } }),
//! ];
//! let vat = Renewal::of(&records).record(&records[1]);
//! assert_eq!(vat["entry"]["encounter"]["creatures"][0]["creature"], "clone-minus-1");
//! ```

use std::borrow::Cow;
use std::collections::BTreeMap;

use rollwright_rules::content::{Kind, Shelves};
use rollwright_rules::words::{Id, Word};
use serde_json::Value;

/// The present id for each former one among the records of one campaign.
#[derive(Clone, Debug, Default)]
pub struct Renewal {
    entries: BTreeMap<Kind, Ids>,
    /// Of anything that has a name: an action, a chip, a pool.
    names: Ids,
    has_changes: bool,
    /// Whether the records may as well have the present ids.
    is_unsure: bool,
}

/// What each id of some names is now. An id that is still some name's own stays.
#[derive(Clone, Debug, Default)]
struct Ids(BTreeMap<String, Id>);

/// What the ids under a key of the stored format stand for.
#[derive(Clone, Copy)]
enum Refers {
    Entry(Kind),
    /// An item in a stack. Where a built-in one has the id, the stack's name tells which is meant.
    Carried,
    /// A kind of weapon: a copy of a longsword is still a longsword, whatever it is called.
    WeaponKind,
    OwnAction,
    Name,
}

impl Renewal {
    /// Finds the names in some records. Where two had one id, the earlier record has it.
    pub fn of<'a>(records: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut renewal = Self::default();
        for record in records {
            renewal.has_changes |= renewal.names.gather(record);
            for kind in Kind::ALL {
                let ids = renewal.entries.entry(*kind).or_default();
                for name in names_of(&record["entry"][kind.key()]) {
                    let former = Id::former(name).unwrap_or_else(|| Id::new(name));
                    ids.0.entry(former.to_string()).or_insert_with(|| Id::new(name));
                }
            }
        }
        renewal
    }

    /// For a content file, which does not say which version wrote it: an id is renewed only where
    /// it can stand for nothing else.
    pub(crate) fn of_content(records: &[Value], shelves: Shelves<'_>) -> Self {
        let mut renewal = Self { is_unsure: true, ..Self::of(records) };
        for (kind, ids) in &mut renewal.entries {
            for name in records.iter().flat_map(|record| names_of(&record["entry"][kind.key()])) {
                ids.0.remove(Id::new(name).as_str());
            }
            ids.0.retain(|former, _| shelves.entry(*kind, &Id::new(former)).is_none());
        }
        renewal
    }

    /// Whether no id has changed, as in nearly every campaign.
    pub fn is_empty(&self) -> bool {
        !self.has_changes
    }

    /// A record or a command, with the present ids.
    pub fn record<'a>(&self, record: &'a Value) -> Cow<'a, Value> {
        if self.is_empty() {
            return Cow::Borrowed(record);
        }
        let (mut own, mut record) = (Ids::default(), record.clone());
        own.gather(&record);
        self.renew("", &mut record, &own);
        Cow::Owned(record)
    }

    fn renew(&self, key: &str, value: &mut Value, own: &Ids) {
        match value {
            Value::String(routine) if key == "multiattack" => {
                let word = |word: &str| {
                    let id = word.trim_end_matches([' ', ',']);
                    self.id(key, id, own).map_or(word.to_owned(), |new| new + &word[id.len()..])
                };
                *routine = routine.split_inclusive(' ').map(word).collect();
            }
            Value::String(id) => {
                if let Some(new) = self.id(key, id, own) {
                    *id = new;
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.renew(key, item, own)),
            Value::Object(fields) if key == "inventory" => {
                let stacks = fields.values_mut().filter_map(Value::as_array_mut).flatten();
                // A stack has its id under `item`, and a filled slot has it second.
                for held in stacks {
                    let place = if held.is_object() { "/item" } else { "/1" };
                    held.pointer_mut(place).into_iter().for_each(|id| self.renew("stack", id, own));
                }
            }
            Value::Object(fields)
                if matches!(key, "upgrades" | "carried" | "policies" | "pools") =>
            {
                let field =
                    |(id, value): (String, _)| (self.id(key, &id, own).unwrap_or(id), value);
                *fields = std::mem::take(fields).into_iter().map(field).collect();
            }
            Value::Object(fields) => {
                fields.iter_mut().for_each(|(key, value)| self.renew(key, value, own));
            }
            _ => {}
        }
    }

    fn id(&self, key: &str, id: &str, own: &Ids) -> Option<String> {
        let entry = |kind| self.entries.get(&kind)?.0.get(id);
        // Former ids were only ever written beside the 2014 library.
        let is_built_in = || crate::builtin().entry(Kind::Item, &id.into()).is_some();
        let was_broken = |new: &&Id| id.split('-').count() > new.as_str().split('-').count();
        let new = match refers(key)? {
            Refers::Entry(kind) => entry(kind),
            Refers::Carried | Refers::WeaponKind if is_built_in() => None,
            Refers::Carried => entry(Kind::Item),
            Refers::OwnAction => own.0.get(id).or_else(|| self.names.0.get(id).filter(was_broken)),
            Refers::WeaponKind | Refers::Name => {
                let new = own.0.get(id).or_else(|| self.names.0.get(id));
                new.filter(|new| !self.is_unsure || was_broken(new))
            }
        };
        new.map(Id::to_string)
    }
}

impl Ids {
    /// Takes in every name within a value, and says whether the id of any has changed.
    fn gather(&mut self, value: &Value) -> bool {
        let mut changed = false;
        for name in names_of(value) {
            let id = Id::new(name);
            if let Some(former) = Id::former(name) {
                self.0.entry(former.to_string()).or_insert_with(|| id.clone());
                changed = true;
            }
            self.0.insert(id.to_string(), id);
        }
        match value {
            Value::Array(items) => items.iter().for_each(|item| changed |= self.gather(item)),
            Value::Object(fields) => fields.values().for_each(|it| changed |= self.gather(it)),
            _ => {}
        }
        changed
    }
}

fn names_of(value: &Value) -> impl Iterator<Item = &str> {
    let aliases = value["aliases"].as_array().into_iter().flatten();
    std::iter::once(&value["name"]).chain(aliases).filter_map(Value::as_str)
}

/// Every key under which version 0.1.0 stored the id of a name.
fn refers(key: &str) -> Option<Refers> {
    Some(match key {
        "creature" | "creatures" | "summon" => Refers::Entry(Kind::Creature),
        "spell" | "spells" | "unprepared" => Refers::Entry(Kind::Spell),
        "item" | "items" | "equipped" | "upgrades" | "carried" | "ammunition" => {
            Refers::Entry(Kind::Item)
        }
        "class" | "classes" => Refers::Entry(Kind::Class),
        "subclass" => Refers::Entry(Kind::Subclass),
        "parent" | "kin" | "not-kin" => Refers::Entry(Kind::Race),
        "features" | "traits" => Refers::Entry(Kind::Feature),
        "apply" => Refers::Entry(Kind::Condition),
        "base" | "weapons" => Refers::WeaponKind,
        "stack" => Refers::Carried,
        "multiattack" | "use" => Refers::OwnAction,
        "weapon" | "action" | "swings" | "once" | "named" | "blocks" | "remove" | "has"
        | "lacks" | "has-mine" | "lacks-mine" | "pool" | "pools" | "lacks-uses" | "policies" => {
            Refers::Name
        }
        _ => return None,
    })
}
