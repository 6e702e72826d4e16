//! A [`Draft`] is the whole entry as JSON, with the keys of a content file. It travels with the
//! form, and each input writes to one place in it, so whatever has no input stays as it was.

use std::collections::HashMap;

use rollwright_rules::content::{Entry, Item, ItemType, Kind, Modifier, Shelves, Step};
use rollwright_rules::shape::Shaped;
use rollwright_rules::stored::ToJson;
use rollwright_rules::words::{Id, Word};
use serde_json::{Value, json};

use super::control::{Control, follow_damage};
use super::layout::{self, MORE};
use super::parts::Part;

/// The keys of an item that only one type of item can have.
pub(super) const TYPED_KEYS: [(&str, &str); 4] =
    [("weapon", "weapon"), ("armor", "armor"), ("heals", "consumable"), ("consumed", "consumable")];

/// The values of a posted form by name, each in the order of the page.
#[derive(Debug, Default)]
pub struct Posted(pub(super) HashMap<String, Vec<String>>);

impl Posted {
    pub fn new(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut posted = Self::default();
        for (name, value) in pairs {
            posted.0.entry(name).or_default().push(value.replace("\r\n", "\n"));
        }
        posted
    }

    /// The first value of a name, or nothing.
    pub fn get(&self, name: &str) -> &str {
        self.all(name).first().map_or("", String::as_str)
    }

    fn all(&self, name: &str) -> &[String] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }
}

/// An entry that is being edited. Its values may be anything that was typed.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub kind: Kind,
    pub(super) fields: Value,
}

impl Draft {
    /// The draft of a new entry.
    pub fn new(kind: Kind) -> Self {
        let fields = match kind {
            Kind::Creature => {
                json!({ "cr": "1", "ac": 10, "hp": 10, "scores": [10, 10, 10, 10, 10, 10] })
            }
            Kind::Spell => json!({ "level": 1, "school": "evocation", "components": ["v", "s"] }),
            Kind::Class => json!({ "hit-die": 8, "subclass-level": 3 }),
            _ => json!({}),
        };
        Self { kind, fields }
    }

    /// The draft of an entry as it is.
    pub fn of(entry: &Entry) -> Self {
        let kind = entry.kind();
        Self { kind, fields: entry.to_value()[kind.key()].take() }
    }

    /// The draft that a form carried, with what was typed into it and the button that was pressed.
    /// Also gives the JSON pointer of the place where that button did its work.
    pub fn read(kind: Kind, posted: &Posted, shelves: Shelves<'_>) -> Option<(Self, String)> {
        let fields = serde_json::from_str(posted.get("draft")).ok();
        let fields = fields.filter(|it: &Value| it.is_object() && super::has_form(kind))?;
        let before = Self { kind, fields };
        let (mut draft, parts) = (before.clone(), before.layout(shelves));
        let mut damages = Vec::new();
        for field in Part::fields(&parts, &before.fields) {
            let typed = posted.all(&field.at);
            if field.control.show(field.value(&before.fields)).as_deref() != Some(typed) {
                let value = match field.control.read(typed, field.value(&draft.fields)) {
                    Value::Null if field.blank.is_number() => json!(""),
                    Value::Null => field.blank.clone(),
                    value => value,
                };
                draft.set(&field.at, value);
                damages.extend((field.control == Control::Damage).then_some(&field.at));
            }
        }
        for attack in damages.iter().filter_map(|at| at.strip_suffix("/damage")) {
            draft.follow_damage(&before, attack);
        }
        if kind == Kind::Item && draft.fields["type"] != before.fields["type"] {
            draft.start_type(&before.fields["type"]);
        }
        let place = match posted.get("do").split(' ').collect::<Vec<_>>()[..] {
            ["add", at, option] => draft.add(&parts, at, option),
            ["remove", at] => draft.remove(at),
            ["raise", at] => draft.raise(at),
            ["more", at] => draft.show_all(&parts, at),
            _ => None,
        };
        if let Some(preset) = shelves.get::<Item>(&Id::new(posted.get("preset"))) {
            draft.take_preset(preset);
        }
        close_gaps(&mut draft.fields);
        Some((draft, place.unwrap_or_default()))
    }

    /// Makes it the start of another entry: it gets a name of its own, and no aliases. A weapon
    /// still needs the proficiency that it did.
    pub fn make_copy(&mut self) {
        let name = self.fields["name"].as_str().unwrap_or_default().to_owned();
        if self.fields["weapon"].is_object() && self.fields["weapon"]["base"].is_null() {
            self.set("/weapon/base", json!(Id::new(&name)));
        }
        self.set("/name", format!("{name} copy").into());
        self.set("/aliases", Value::Null);
    }

    /// The entry, if every value spells one. What belongs to another type of item is left out.
    pub fn entry(&self) -> Result<Entry, String> {
        let mut draft = self.clone();
        for (key, kind) in TYPED_KEYS {
            if self.kind == Kind::Item && self.fields["type"] != kind {
                draft.set(&format!("/{key}"), Value::Null);
            }
        }
        complete(&mut draft.fields);
        for key in ["/effect", "/consumed"] {
            if draft.fields.pointer(key) == Some(&json!({})) {
                draft.set(key, Value::Null);
            }
        }
        rollwright_library::text::read_fields(self.kind, draft.fields)
    }

    pub(super) fn layout(&self, shelves: Shelves<'_>) -> Vec<Part> {
        layout::parts(self.kind, &self.fields, shelves)
    }

    /// What an attack's damage has gained, it also deals with two hands or when thrown.
    fn follow_damage(&mut self, before: &Self, attack: &str) {
        let text =
            |draft: &Self, key| Some(draft.fields.pointer(attack)?[key].as_str()?.to_owned());
        for key in ["two-handed", "thrown"] {
            if let (Some(old), Some(new), Some(other)) =
                (text(before, "damage"), text(self, "damage"), text(before, key))
                && text(self, key).as_ref() == Some(&other)
            {
                self.set(&format!("{attack}/{key}"), follow_damage(&other, &old, &new).into());
            }
        }
    }

    fn show_all(&mut self, parts: &[Part], at: &str) -> Option<String> {
        let mut place = None;
        Part::walk(parts, &mut |part| {
            if matches!(part, Part::More(it) if it == at) {
                place = Some(format!("{at}/{MORE}"));
            }
        });
        place.inspect(|place| self.set(place, true.into()))
    }

    pub(super) fn set(&mut self, at: &str, value: Value) {
        // An empty table can mean something, as an escape with no DC of its own does.
        if value.is_null() && self.fields.pointer(at).is_none() {
            return;
        }
        put(&mut self.fields, &at.split('/').skip(1).collect::<Vec<_>>(), value, false);
    }

    fn add(&mut self, parts: &[Part], at: &str, option: &str) -> Option<String> {
        let (option, mut found): (usize, _) = (option.parse().ok()?, None);
        Part::walk(parts, &mut |part| match part {
            Part::List(list) if list.at == at => found = Some(list),
            _ => {}
        });
        let element = found?.menu.get(option)?.1.clone();
        if found?.is_single {
            self.set(at, element);
            return Some(at.to_owned());
        }
        let old = self.fields.pointer(at).and_then(Value::as_array);
        let mut list = old.cloned().unwrap_or_default();
        let place = format!("{at}/{}", list.iter().filter(|it| !it.is_null()).count());
        list.push(element);
        self.set(at, list.into());
        Some(place)
    }

    fn remove(&mut self, at: &str) -> Option<String> {
        let (list, index) = at.rsplit_once('/')?;
        let Some(mut elements) = self.fields.pointer(list)?.as_array().cloned() else {
            self.set(at, Value::Null);
            return Some(at.to_owned());
        };
        elements.get_mut(index.parse::<usize>().ok()?)?.take();
        let (holder, key) = list.rsplit_once('/')?;
        let stays = elements.iter().any(|it| !it.is_null())
            || (holder.ends_with(|it: char| it.is_ascii_digit()) && is_variant(key));
        self.set(list, if stays { elements.into() } else { Value::Null });
        Some(list.to_owned())
    }

    fn raise(&mut self, at: &str) -> Option<String> {
        let (list, index) = at.rsplit_once('/')?;
        let elements = self.fields.pointer_mut(list)?.as_array_mut()?;
        let index = index.parse().ok().filter(|index| (1..elements.len()).contains(index))?;
        elements.swap(index - 1, index);
        Some(list.to_owned())
    }

    /// Fills in what a newly picked type of item needs.
    fn start_type(&mut self, old: &Value) {
        if old == "shield" && self.fields["ac"] == Item::SHIELD_AC {
            self.set("/ac", Value::Null);
        }
        let (at, start) = match self.fields["type"].as_str() {
            Some("shield") => ("/ac", json!(Item::SHIELD_AC)),
            Some("armor") => ("/armor", json!({ "weight": "light", "base": 11 })),
            Some("weapon") => ("/weapon", json!({ "category": "simple" })),
            _ => return,
        };
        if self.fields.pointer(at).is_none() {
            self.set(at, start);
        }
    }

    /// Takes the numbers of a plain item. The name, the texts and any magic stay.
    fn take_preset(&mut self, preset: &Item) {
        let (magic, mut from) = (self.fields["weapon"].clone(), preset.to_value());
        for key in ["type", "price", "weight", "weapon", "armor", "ac", "heals"] {
            self.set(&format!("/{key}"), from[key].take());
        }
        if let Some(weapon) = &preset.weapon {
            self.set("/weapon/base", json!(weapon.base.clone().unwrap_or(Id::new(&preset.name))));
            for key in ["bonus", "hit"].into_iter().filter(|key| !magic[key].is_null()) {
                self.set(&format!("/weapon/{key}"), magic[key].clone());
            }
        }
    }
}

/// The plain weapons, armor, shields and healing potions that an item can start from.
pub(super) fn presets(shelves: Shelves<'_>, kind: ItemType) -> impl Iterator<Item = &str> {
    let is_plain = |item: &Item| match item.kind {
        ItemType::Consumable => !item.heals.is_empty(),
        _ => item.rarity.is_none() && item.weapon.as_ref().is_none_or(|it| it.base.is_none()),
    };
    let items = shelves.all::<Item>().filter(move |item| item.kind == kind && is_plain(item));
    items.map(|item| item.name.as_str())
}

/// Whether a key, in an element of a list, says what kind of step or modifier that is.
fn is_variant(key: &str) -> bool {
    [Step::shape(), Modifier::shape()].iter().any(|it| it.key(key).is_some())
}

/// Takes out the form's own marks, and names each unnamed counter after its feature.
fn complete(value: &mut Value) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(complete),
        Value::Object(table) => {
            table.shift_remove(MORE);
            let name = table.get("name").cloned();
            let pools = table.get_mut("pools").and_then(Value::as_array_mut).into_iter().flatten();
            for (pool, name) in pools.filter_map(|it| it.as_object_mut().zip(name.clone())) {
                pool.entry("name").or_insert(name);
            }
            table.values_mut().for_each(complete);
        }
        _ => {}
    }
}

/// Puts a value under a path of keys. `Null` takes the key out, and with it any table that only
/// held it. A step's own table stays, since it says what the step is.
fn put(within: &mut Value, keys: &[&str], value: Value, is_element: bool) {
    let Some((key, rest)) = keys.split_first() else { return *within = value };
    if within.is_null() {
        *within = json!({});
    }
    match within {
        Value::Array(list) => {
            if let Some(element) = key.parse().ok().and_then(|index: usize| list.get_mut(index)) {
                put(element, rest, value, true);
            }
        }
        Value::Object(table) => {
            let inner = table.entry(*key).or_insert(Value::Null);
            put(inner, rest, value, false);
            if inner.is_null() || (*inner == json!({}) && !(is_element && is_variant(key))) {
                table.shift_remove(*key);
            }
        }
        _ => {}
    }
}

/// Takes out the gaps that removed elements leave in lists.
fn close_gaps(value: &mut Value) {
    match value {
        Value::Array(list) => {
            list.retain(|element| !element.is_null());
            list.iter_mut().for_each(close_gaps);
        }
        Value::Object(table) => table.values_mut().for_each(close_gaps),
        _ => {}
    }
}
