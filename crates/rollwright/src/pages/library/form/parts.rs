//! What a form is made of. The same parts draw a draft and read it back.

use rollwright_rules::shape::Shape;
use serde_json::Value;

use super::control::{Control, fault};

/// A piece of a form.
pub enum Part {
    Field(Field),
    /// A line of help.
    Hint(&'static str),
    /// Parts under a heading. One that folds says whether it starts open.
    Group {
        heading: String,
        open: Option<bool>,
        parts: Vec<Part>,
    },
    /// Cards that can be added, moved and removed.
    List(List),
    /// The button that shows every key of the table at this pointer.
    More(String),
}

/// An input for one value of the draft.
pub struct Field {
    /// The JSON pointer to the value. It is also the input's name.
    pub at: String,
    pub label: String,
    pub control: Control,
    pub shape: Shape,
    /// What stands in the input while it is blank: the default, or an example.
    pub placeholder: String,
    pub hint: &'static str,
    /// Whether the hint is printed, and not only a tooltip.
    pub explains: bool,
    pub width: Width,
    /// What a blank input stands for, where the key cannot be left out.
    pub blank: Value,
}

/// How much of a row a field takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Single,
    Double,
    Row,
}

/// A list of the draft, or a table that it may do without.
pub struct List {
    /// The JSON pointer to it.
    pub at: String,
    pub label: String,
    /// What one element is called.
    pub noun: String,
    pub cards: Vec<Card>,
    /// What can be added, each with the element that it starts as.
    pub menu: Vec<(String, Value)>,
    /// How many of those have a button. The others are in a list.
    pub buttons: usize,
    /// Whether it is a table, and so has one card at most.
    pub is_single: bool,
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
    pub fn example(&mut self, example: &str) -> &mut Self {
        self.unset(&format!("e.g. {example}"))
    }

    /// Says what leaving it blank means.
    pub fn unset(&mut self, meaning: &str) -> &mut Self {
        if let Control::Select(choices) = &mut self.control {
            choices.iter_mut().filter(|it| it.0.is_empty()).for_each(|it| it.1 = meaning.into());
        }
        self.placeholder = meaning.to_owned();
        self
    }

    pub fn width(&mut self, width: Width) -> &mut Self {
        self.width = width;
        self
    }

    /// Its value in a draft.
    pub fn value<'a>(&self, draft: &'a Value) -> &'a Value {
        draft.pointer(&self.at).unwrap_or(&Value::Null)
    }

    /// Why its value spells nothing that a file could hold.
    pub fn fault(&self, draft: &Value) -> Option<String> {
        let value = self.value(draft);
        match self.control {
            Control::Healing => fault(Shape::Formula, value.get("revive").or(value.get("heal"))?),
            _ => fault(self.shape, value),
        }
    }
}

impl Part {
    /// Calls `visit` on each part, and then on those inside it.
    pub fn walk<'a>(parts: &'a [Part], visit: &mut impl FnMut(&'a Part)) {
        for part in parts {
            visit(part);
            match part {
                Part::Field(_) | Part::Hint(_) | Part::More(_) => {}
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
