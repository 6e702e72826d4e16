//! What a form is made of. The same layout draws a draft and reads it back.

use rollwright_rules::content::{Formula, Shelves};
use rollwright_rules::words::Word;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::control::{Control, choices};

/// A piece of a form.
pub enum Part {
    /// An input.
    Field(Field),
    /// A line of help.
    Hint(&'static str),
    /// Parts under a heading.
    Group { heading: &'static str, folded: bool, parts: Vec<Part> },
    /// Cards that can be added, moved and removed.
    List(List),
}

/// An input for one value of the draft.
pub struct Field {
    /// The JSON pointer to the value. It is also the input's name.
    pub at: String,
    pub label: String,
    pub control: Control,
    /// What stands in the input while it is blank: the default, or an example.
    pub placeholder: String,
    pub width: Width,
    /// What a blank input stands for, where the key cannot be left out.
    pub blank: Value,
    /// Reads the value as the schema does.
    reads: fn(&Value) -> serde_json::Result<()>,
}

/// How much of a row a field takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Single,
    Double,
    Row,
}

/// A list of the draft.
pub struct List {
    /// The JSON pointer to the list.
    pub at: String,
    pub label: &'static str,
    /// What one element is called.
    pub noun: &'static str,
    pub cards: Vec<Card>,
    /// What can be added, each with the element that it starts as.
    pub menu: Vec<(&'static str, Value)>,
}

/// One element of a [`List`].
pub struct Card {
    /// The JSON pointer to the element.
    pub at: String,
    pub title: String,
    /// Whether it starts closed, with only its title showing.
    pub folded: bool,
    pub parts: Vec<Part>,
}

impl Field {
    pub fn example(&mut self, example: &'static str) -> &mut Self {
        self.placeholder = format!("e.g. {example}");
        self
    }

    /// Says what leaving it blank means.
    pub fn unset(&mut self, meaning: &'static str) -> &mut Self {
        self.placeholder = meaning.to_owned();
        self
    }

    pub fn double(&mut self) -> &mut Self {
        self.width = Width::Double;
        self
    }

    pub fn wide(&mut self) -> &mut Self {
        self.width = Width::Row;
        self
    }

    pub fn blank(&mut self, blank: impl Into<Value>) -> &mut Self {
        self.blank = blank.into();
        self
    }

    /// Its value in a draft.
    pub fn value<'a>(&self, draft: &'a Value) -> &'a Value {
        draft.pointer(&self.at).unwrap_or(&Value::Null)
    }

    /// Why its value spells nothing that a file could hold.
    pub fn fault(&self, draft: &Value) -> Option<String> {
        let value = Some(self.value(draft)).filter(|value| !value.is_null())?;
        self.control.fault(value).or_else(|| (self.reads)(value).err().map(|it| it.to_string()))
    }
}

impl Part {
    /// Calls `visit` on each part, and then on those inside it.
    pub fn walk<'a>(parts: &'a [Part], visit: &mut impl FnMut(&'a Part)) {
        for part in parts {
            visit(part);
            match part {
                Part::Field(_) | Part::Hint(_) => {}
                Part::Group { parts, .. } => Self::walk(parts, visit),
                Part::List(list) => list.cards.iter().for_each(|it| Self::walk(&it.parts, visit)),
            }
        }
    }

    /// Every field that can show its value.
    pub fn fields<'a>(parts: &'a [Part], draft: &Value) -> Vec<&'a Field> {
        let mut fields = Vec::new();
        Self::walk(parts, &mut |part| match part {
            Part::Field(field) if field.control.show(field.value(draft)).is_some() => {
                fields.push(field);
            }
            _ => {}
        });
        fields
    }
}

/// Lays out the parts for one table of a draft. Keys are relative to that table.
pub struct Layout<'a> {
    pub shelves: Shelves<'a>,
    draft: &'a Value,
    at: String,
    pub parts: Vec<Part>,
}

impl<'a> Layout<'a> {
    pub fn new(draft: &'a Value, shelves: Shelves<'a>) -> Self {
        Self { shelves, draft, at: String::new(), parts: Vec::new() }
    }

    fn pointer(&self, key: &str) -> String {
        if key.is_empty() { self.at.clone() } else { format!("{}/{key}", self.at) }
    }

    fn below(&self, key: &str) -> Self {
        Self { at: self.pointer(key), parts: Vec::new(), ..*self }
    }

    /// The value under a key, or `Null`.
    pub fn get(&self, key: &str) -> &'a Value {
        self.draft.pointer(&self.pointer(key)).unwrap_or(&Value::Null)
    }

    /// A field whose value the schema reads as a `T`.
    pub fn typed<T: DeserializeOwned>(
        &mut self,
        key: &str,
        label: &str,
        control: Control,
    ) -> &mut Field {
        self.parts.push(Part::Field(Field {
            at: self.pointer(key),
            label: label.to_owned(),
            width: match control {
                Control::Prose
                | Control::Picks(_)
                | Control::Names
                | Control::Scores
                | Control::Healing => Width::Row,
                Control::Damage => Width::Double,
                Control::Flag | Control::Member(_) if label.contains(' ') => Width::Double,
                _ => Width::Single,
            },
            control,
            placeholder: String::new(),
            blank: Value::Null,
            reads: |value| T::deserialize(value).map(drop),
        }));
        let Some(Part::Field(field)) = self.parts.last_mut() else {
            unreachable!("it was just added")
        };
        field
    }

    pub fn field(&mut self, key: &str, label: &str, control: Control) -> &mut Field {
        self.typed::<Value>(key, label, control)
    }

    pub fn text(&mut self, key: &str, label: &str) -> &mut Field {
        self.field(key, label, Control::Text)
    }

    pub fn hint(&mut self, text: &'static str) {
        self.parts.push(Part::Hint(text));
    }

    pub fn flag(&mut self, key: &str, label: &str) {
        self.field(key, label, Control::Flag);
    }

    /// A number that fits a `T`. The validator says what range makes sense.
    pub fn number<T: Whole>(&mut self, key: &str, label: &str) -> &mut Field {
        self.field(key, label, Control::Number(T::LEAST, T::MOST))
    }

    pub fn formula(&mut self, key: &str, label: &str) -> &mut Field {
        self.typed::<Formula>(key, label, Control::Text)
    }

    pub fn damage(&mut self, key: &str, label: &str) -> &mut Field {
        self.typed::<Formula>(key, label, Control::Damage).example("1d6+2")
    }

    /// One word of a vocabulary. `default` says what none means; if empty, one must be picked.
    pub fn select<T: Word>(&mut self, key: &str, label: &str, default: &'static str) {
        let mut choices = choices::<T>();
        choices.retain(|(key_of, label)| label != default || self.get(key) == key_of.as_str());
        self.field(key, label, Control::Select(default, choices));
    }

    pub fn picks<T: Word>(&mut self, key: &str, label: &str) -> &mut Field {
        self.field(key, label, Control::Picks(choices::<T>()))
    }

    /// Lays out the table under a key, among this one's own parts.
    pub fn within(&mut self, key: &str, lay: impl FnOnce(&mut Self)) {
        let mut inner = self.below(key);
        lay(&mut inner);
        self.parts.append(&mut inner.parts);
    }

    pub fn group(&mut self, heading: &'static str, lay: impl FnOnce(&mut Self)) {
        self.headed(heading, false, lay);
    }

    /// A group that starts closed.
    pub fn fold(&mut self, heading: &'static str, lay: impl FnOnce(&mut Self)) {
        self.headed(heading, true, lay);
    }

    fn headed(&mut self, heading: &'static str, folded: bool, lay: impl FnOnce(&mut Self)) {
        let mut inner = self.below("");
        lay(&mut inner);
        self.parts.push(Part::Group { heading, folded, parts: inner.parts });
    }

    /// A list. `lay` lays out one element and gives its title, or `None` to leave it unshown.
    pub fn list(
        &mut self,
        key: &str,
        [label, noun]: [&'static str; 2],
        menu: Vec<(&'static str, Value)>,
        lay: impl Fn(&mut Self) -> Option<String>,
    ) {
        let count = self.get(key).as_array().map_or(0, Vec::len);
        let cards = (0..count).filter_map(|index| {
            let mut inner = self.below(&format!("{key}/{index}"));
            let title = lay(&mut inner)?;
            let folded = inner.get("name").is_string();
            Some(Card { at: inner.at, title, folded, parts: inner.parts })
        });
        let list = List { at: self.pointer(key), label, noun, cards: cards.collect(), menu };
        self.parts.push(Part::List(list));
    }

    /// The key that says what a step or a modifier is.
    pub fn variant(&self) -> &'a str {
        let keys = self.get("").as_object().into_iter().flat_map(|table| table.keys());
        keys.map(String::as_str).find(|key| *key != "when").unwrap_or_default()
    }
}

/// A type of whole number in the schema.
pub trait Whole {
    const LEAST: i64;
    const MOST: i64;
}

macro_rules! whole {
    ($($type:ty),+) => {$(
        impl Whole for $type {
            const LEAST: i64 = <$type>::MIN as i64;
            const MOST: i64 = <$type>::MAX as i64;
        }
    )+};
}

whole!(i8, u8, u16, i32, u32);
