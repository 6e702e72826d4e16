//! What the types say about one place in an entry: its input, its choices and its default.

use rollwright_rules::content::{Entry, Kind, Shelves};
use rollwright_rules::shape::{Key, Shape, Shaped};
use rollwright_rules::words::{Id, Word};
use serde_json::{Value, json};

use super::control::{Choices, Control};

/// A place in an entry.
#[derive(Clone, Copy)]
pub struct Spot {
    /// The last key that leads to it.
    pub key: Key,
    pub shape: Shape,
    pub need: Need,
}

/// What leaving a value out means.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// It cannot be left out.
    Required,
    Default,
    /// There is then none.
    Optional,
}

impl Spot {
    pub fn root(kind: Kind) -> Self {
        let entry = Self { key: Key::WHEN, shape: Entry::shape(), need: Need::Required };
        entry.below(kind.key())
    }

    /// The place that keys with slashes between them lead to.
    pub fn below(self, path: &str) -> Self {
        path.split('/').filter(|name| !name.is_empty()).fold(self, Self::step)
    }

    fn step(self, name: &str) -> Self {
        let found = self.shape.key(name);
        let key = found.unwrap_or(self.key);
        let (shape, need) = match self.shape {
            Shape::Pair(_, second) if name == "1" => (second(), Need::Required),
            Shape::List(inner) | Shape::Pair(inner, _) => (inner(), Need::Required),
            Shape::Map(_, inner) => (inner(), Need::Optional),
            table => {
                debug_assert!(found.is_some(), "`{}` has no key `{name}`", self.key.name);
                let need = match table {
                    Shape::AnyOf(_) => Need::Optional,
                    Shape::Guarded(_) if name != Key::WHEN.name => Need::Required,
                    _ => Need::Default,
                };
                ((key.shape)(), need)
            }
        };
        match shape {
            Shape::Optional(inner) => Self { key, shape: inner(), need: Need::Optional },
            _ => Self { key, shape, need },
        }
    }

    /// Whether it holds a `T`.
    pub fn is<T: Shaped>(self) -> bool {
        std::ptr::eq(self.shape.keys(), T::shape().keys())
    }

    /// The default, as a file would spell it.
    pub fn default(self) -> String {
        if self.need == Need::Default { (self.key.default)() } else { String::new() }
    }

    /// Its input, unless it takes several.
    pub fn control(self, value: &Value, shelves: Shelves<'_>) -> Option<Control> {
        let name = self.key.name;
        let classes = || named(shelves.entries(Kind::Class), value);
        let is_class = self.key.names == [Kind::Class];
        Some(match self.shape {
            Shape::Flag if self.need == Need::Optional => self
                .select(vec![("true".into(), "Yes".into()), ("false".into(), "No".into())], value),
            Shape::Flag => Control::Flag,
            Shape::Number(least, _) => Control::Number { signed: least < 0 },
            Shape::Text if ["summary", "description", "note"].contains(&name) => Control::Prose,
            Shape::Formula if is_damage(name) && !value.is_object() => Control::Damage,
            Shape::Formula => Control::Formula,
            Shape::Text | Shape::Notation(_) => Control::Text,
            Shape::Word(words) => self.select(words(), value),
            Shape::Scores => Control::Scores,
            Shape::IdOr(_) if !value.is_string() => return None,
            Shape::Id if is_class => self.select(classes(), value),
            Shape::Id | Shape::IdOr(_) => match self.key.names {
                [kind] => Control::Name(*kind),
                _ => Control::Text,
            },
            Shape::Map(key, _) if matches!(key(), Shape::Id) => Control::Counts,
            Shape::List(inner) => match inner() {
                Shape::Word(words) => Control::Picks(words()),
                Shape::Id if is_class => Control::Picks(classes()),
                Shape::Id => Control::Names,
                Shape::Text | Shape::Notation(_) => Control::Lines,
                Shape::Number(..) => Control::Numbers,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// While the key is left out, blank stands for its default.
    pub fn select(self, mut choices: Choices, value: &Value) -> Control {
        let default = self.default();
        match choices.iter_mut().find(|it| it.0 == default) {
            _ if self.need == Need::Optional => choices.insert(0, (String::new(), "None".into())),
            Some(choice) if value.is_null() => choice.0.clear(),
            _ => {}
        }
        Control::Select(choices)
    }
}

fn is_damage(key: &str) -> bool {
    key.split('-').any(|word| word == "damage") || ["two-handed", "thrown"].contains(&key)
}

/// These entries, and whichever others a value names.
pub fn named<'a>(entries: impl Iterator<Item = &'a Entry>, value: &Value) -> Choices {
    let mut choices: Choices =
        entries.map(|it| (it.id().to_string(), it.name().to_string())).collect();
    let picked = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    for id in picked.iter().filter_map(Value::as_str).filter(|id| !id.is_empty()) {
        if choices.iter().all(|it| it.0 != id) {
            choices.push((id.to_owned(), Id::new(id).title().into()));
        }
    }
    choices
}

/// What a value is when it has just been added.
pub fn start(shape: Shape) -> Value {
    match shape {
        Shape::Flag => json!(true),
        Shape::Number(..) => json!(1),
        Shape::Word(words) => json!(words().first().map(|word| &word.0)),
        Shape::List(_) => json!([]),
        Shape::Pair(first, second) => json!([start(first()), start(second())]),
        Shape::Table(_) | Shape::AnyOf(_) | Shape::Map(..) => json!({}),
        _ => json!(""),
    }
}

/// A key as a label: `hp-at-most` is `HP at most`.
pub fn label(key: &str) -> String {
    let capitals = |word: &str| match word {
        "ac" | "cr" | "dc" | "hp" | "xp" | "int" => word.to_uppercase(),
        _ => word.to_owned(),
    };
    let mut label = key.split('-').map(capitals).collect::<Vec<_>>().join(" ");
    label.get_mut(..1).into_iter().for_each(|first| first.make_ascii_uppercase());
    label
}
