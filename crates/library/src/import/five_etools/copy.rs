//! A record with `_copy` is another one, with its own fields over it and then its `_mod` applied.

use std::borrow::Cow;

use regex::RegexBuilder;
use rollwright_rules::limits;
use serde_json::{Map, Value};

use super::creature::{LISTS, flat};
use super::header::each;
use crate::import::based::Bases;
use crate::import::error::ImportError;
use crate::import::json::Json;

/// The most changes that one copy makes.
const MOST_CHANGES: usize = 50;

/// A record with everything that the file itself can say of it.
pub(super) struct Resolved<'a> {
    fields: Cow<'a, Value>,
    /// The name of what it copies, if the file lacks that.
    pub base: String,
    /// The traits and actions that it takes from that one.
    pub dropped: Vec<String>,
    /// The changes that could not be made, in words.
    pub unapplied: Vec<String>,
}

impl Resolved<'_> {
    pub fn record(&self) -> Json<'_> {
        Json(&self.fields)
    }
}

pub(super) fn resolve<'a>(
    record: Json<'a>,
    bases: &mut Bases<'a>,
) -> Result<Resolved<'a>, ImportError> {
    let (layers, base) = bases.layers(record, |it| it.at("_copy").text())?;
    let fields = Cow::Borrowed(record.0);
    let mut whole = Resolved { fields, base, dropped: Vec::new(), unapplied: Vec::new() };
    if !record.has("_copy") {
        return Ok(whole);
    }
    let mut fields = Map::new();
    for layer in layers {
        fields.remove("_versions");
        fields.extend(layer.fields().map(|(key, value)| (key.to_owned(), value.0.clone())));
        let templates = layer.at("_copy._templates").or(layer.at("_copy._trait"));
        whole.unapplied.extend(each(templates).map(|it| format!("the template {}", it.text())));
        let changes = layer.at("_copy._mod").fields();
        let changes = changes.flat_map(|(key, changes)| each(changes).map(move |it| (key, it)));
        for (count, (key, change)) in changes.enumerate().take(limits::LIST) {
            if count >= MOST_CHANGES || whole.apply(&mut fields, key, change).is_none() {
                whole.unapplied.push(format!("{key}: {}", flat(change)));
            }
        }
    }
    whole.fields = Cow::Owned(fields.into());
    Ok(whole)
}

impl Resolved<'_> {
    /// Gives nothing for a change that it cannot make.
    fn apply(
        &mut self,
        fields: &mut Map<String, Value>,
        key: &str,
        change: Json<'_>,
    ) -> Option<()> {
        // Of a creature of the library, only whole traits and actions can be changed.
        let is_outside = !self.base.is_empty();
        if is_outside && !LISTS.iter().any(|(list, _)| *list == key) {
            return None;
        }
        let mode = change.at("mode").or(change).text();
        if mode == "remove" || mode == "replaceTxt" {
            return match mode.as_str() {
                _ if is_outside => None,
                "remove" => fields.remove(key).map(drop),
                _ => replace_text(fields, key, change),
            };
        }
        if !mode.ends_with("Arr") {
            return None;
        }
        let list = fields.entry(key).or_insert(Value::Array(Vec::new())).as_array_mut()?;
        let items: Vec<Value> = each(change.at("items")).map(|it| it.0.clone()).collect();
        let at = match mode.as_str() {
            "prependArr" => 0..0,
            "appendArr" | "appendIfNotExistsArr" => list.len()..list.len(),
            "insertArr" => {
                let at = change.at("index").whole().unwrap_or(list.len()).min(list.len());
                at..at
            }
            "replaceArr" | "replaceOrAppendArr" => {
                let old = change.at("replace");
                let named = list.iter().position(|it| Json(it).text() == old.text());
                match old.at("index").whole::<usize>().or(named).filter(|at| *at < list.len()) {
                    Some(at) => at..at + 1,
                    None if mode == "replaceArr" && (!is_outside || old.0.is_object()) => {
                        return None;
                    }
                    None => {
                        self.dropped.push(old.text());
                        list.len()..list.len()
                    }
                }
            }
            "removeArr" => {
                let names = each(change.at("names").or(change.at("items"))).take(limits::LIST);
                let names: Vec<String> = names.map(Json::text).collect();
                list.retain(|it| !names.contains(&Json(it).text()));
                self.dropped.extend(names);
                return Some(());
            }
            _ => return None,
        };
        list.splice(at, items);
        Some(())
    }
}

/// `*` stands for every list of passages. Their names stay as they are.
fn replace_text(fields: &mut Map<String, Value>, key: &str, change: Json<'_>) -> Option<()> {
    let (old, new) = (change.at("replace").0.as_str()?, change.at("with").0.as_str()?);
    let any_case = change.at("flags").text().contains('i');
    let old = RegexBuilder::new(old).case_insensitive(any_case).size_limit(1 << 16).build().ok()?;
    let is_list =
        |name: &str| LISTS.iter().any(|(list, _)| *list == name) || name == "spellcasting";
    let lists = fields.iter_mut().filter(|(name, _)| *name == key || (key == "*" && is_list(name)));
    let mut open: Vec<&mut Value> = lists.map(|(_, list)| list).collect();
    // Each change may add only so much, or a few of them would multiply the text.
    let mut room = limits::TEXT;
    while let Some(value) = open.pop() {
        match value {
            Value::String(text) => {
                let grown =
                    old.find_iter(text).map(|it| new.len() + new.matches('$').count() * it.len());
                room = room.checked_sub(grown.take(limits::TEXT + 1).sum())?;
                *text = old.replace_all(text, new).into_owned();
            }
            Value::Array(list) => open.extend(list),
            Value::Object(fields) => {
                let texts = fields.iter_mut().filter(|(key, _)| *key != "name" && *key != "type");
                open.extend(texts.map(|(_, value)| value));
            }
            _ => {}
        }
    }
    Some(())
}
