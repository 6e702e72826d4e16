//! Laying a form out from the types. A layout names the keys that come first, and every other key
//! follows under More, so a new one needs no word here.

use std::cell::RefCell;
use std::collections::BTreeSet;

use rollwright_rules::content::{Kind, Shelves};
use rollwright_rules::shape::{Key, Shape};
use rollwright_rules::words::Word;
use serde_json::{Value, json};

use super::control::Control;
use super::parts::{Card, Field, List, Part, Width};
use super::spot::{Need, Spot, label, start};

/// The key that marks a table of a draft whose every key is shown.
pub const MORE: &str = "+";

/// A table with more keys than this shows only its first few until it is asked.
const SMALL_TABLE: usize = 6;

/// The parts of a draft's form.
pub fn parts(kind: Kind, draft: &Value, shelves: Shelves<'_>) -> Vec<Part> {
    let (spot, laid, all) = (Spot::root(kind), &RefCell::default(), draft[MORE] == true);
    let (at, parts) = Default::default();
    let mut layout = Layout { shelves, draft, laid, at, spot, all, explains: false, parts };
    layout.entry(kind);
    layout.finish();
    layout.parts
}

/// Lays out the parts for one table of a draft. Paths are relative to that table.
pub struct Layout<'a> {
    pub shelves: Shelves<'a>,
    draft: &'a Value,
    /// The pointers that have been seen to.
    laid: &'a RefCell<BTreeSet<String>>,
    at: String,
    pub spot: Spot,
    /// Whether keys that are not set are shown too.
    all: bool,
    explains: bool,
    parts: Vec<Part>,
}

impl<'a> Layout<'a> {
    fn pointer(&self, path: &str) -> String {
        if path.is_empty() { self.at.clone() } else { format!("{}/{path}", self.at) }
    }

    fn below(&self, path: &str) -> Self {
        let all = self.all || self.get(path)[MORE] == true;
        Self {
            at: self.pointer(path),
            spot: self.spot.below(path),
            all,
            parts: Vec::new(),
            ..*self
        }
    }

    /// The value under a path, or `Null`.
    pub fn get(&self, path: &str) -> &'a Value {
        self.draft.pointer(&self.pointer(path)).unwrap_or(&Value::Null)
    }

    /// Gives a value no input of its own. Says where it is.
    pub fn skip(&mut self, path: &str) -> String {
        self.laid.borrow_mut().insert(self.pointer(path));
        self.pointer(path)
    }

    /// Does not offer these keys, which would do nothing here. One that is set still shows.
    pub fn omit(&mut self, keys: &str) {
        for key in keys.split_whitespace() {
            if self.below(key).get("").is_null() {
                self.skip(key);
            }
        }
    }

    /// Shows each of these keys as its type says.
    pub fn keys(&mut self, paths: &str) {
        for path in paths.split_whitespace() {
            self.show(path, &label(self.spot.below(path).key.name));
        }
    }

    /// Shows a value of any shape.
    pub fn show(&mut self, path: &str, heading: &str) {
        let spot = self.spot.below(path);
        match spot.shape {
            _ if spot.control(self.get(path), self.shelves).is_some() => {
                _ = self.field(path, heading)
            }
            Shape::List(_) => {
                self.list(path, heading);
                self.parts.extend(self.explains.then_some(Part::Hint(spot.key.doc)));
            }
            Shape::Map(keys, _) => self.fold(heading, |it| {
                let Shape::Word(words) = keys() else { return };
                it.explains = false;
                words().iter().for_each(|(key, label)| it.show(&format!("{path}/{key}"), label));
            }),
            _ if spot.need == Need::Optional => {
                let menu = vec![(heading.to_owned(), json!({ MORE: true }))];
                let cards =
                    self.get(path).is_object().then(|| self.card(path)).into_iter().collect();
                let (at, noun) = (self.pointer(path), format!("“{heading}”"));
                let label = String::new();
                self.parts.push(Part::List(List {
                    at,
                    label,
                    noun,
                    cards,
                    menu,
                    buttons: 1,
                    is_single: true,
                }));
            }
            _ => self.fold(heading, |it| {
                it.within(path, |it| {
                    it.first_keys();
                    if it.rest() {
                        it.parts.push(Part::More(it.at.clone()));
                    }
                });
            }),
        }
        self.skip(path);
    }

    /// The input that its type takes.
    pub fn field(&mut self, path: &str, label: &str) -> &mut Field {
        let control = self.spot.below(path).control(self.get(path), self.shelves);
        self.input(path, label, control.unwrap_or(Control::Text))
    }

    /// Offers only these words, and any that are picked already.
    pub fn some<T: Word>(&mut self, path: &str, label: &str, words: &[T]) {
        let (value, all) = (self.get(path), self.all);
        let is_picked =
            |key: &str| value == key || value.as_array().is_some_and(|it| it.contains(&json!(key)));
        if let Control::Picks(choices) | Control::Select(choices) =
            &mut self.field(path, label).control
        {
            let is_many = choices.len() > 2 * words.len();
            choices.retain(|(key, _)| {
                (all && is_many)
                    || key.is_empty()
                    || is_picked(key)
                    || words.iter().any(|it| it.key() == key)
            });
        }
    }

    pub fn input(&mut self, path: &str, label: &str, control: Control) -> &mut Field {
        let (spot, at) = (self.spot.below(path), self.skip(path));
        let width = match control {
            Control::Flag | Control::Member(_) if label.contains(' ') => Width::Double,
            Control::Damage => Width::Double,
            Control::Prose | Control::Picks(_) | Control::Names | Control::Lines => Width::Row,
            Control::Scores | Control::Healing | Control::Counts => Width::Row,
            _ if self.explains => Width::Double,
            _ => Width::Single,
        };
        let blank = match (spot.need, spot.shape) {
            (Need::Required, Shape::Flag) => json!(false),
            (Need::Required, shape) => start(shape),
            _ => Value::Null,
        };
        let (label, shape, placeholder) = (
            label.to_owned(),
            spot.shape,
            if control == Control::Damage { "e.g. 1d6+2".into() } else { spot.default() },
        );
        let (hint, explains) = (spot.key.doc, self.explains);
        self.parts.push(Part::Field(Field {
            at,
            label,
            control,
            shape,
            placeholder,
            hint,
            explains,
            width,
            blank,
        }));
        let Some(Part::Field(field)) = self.parts.last_mut() else {
            unreachable!("it was just added")
        };
        field
    }

    pub fn hint(&mut self, text: &'static str) {
        self.parts.push(Part::Hint(text));
    }

    /// Lays out the table under a path, among this one's own parts.
    pub fn within(&mut self, path: &str, lay: impl FnOnce(&mut Self)) {
        let mut inner = self.below(path);
        lay(&mut inner);
        self.parts.append(&mut inner.parts);
    }

    pub fn group(&mut self, heading: &str, lay: impl FnOnce(&mut Self)) {
        self.headed(heading, None, lay);
    }

    /// A group that starts closed.
    pub fn fold(&mut self, heading: &str, lay: impl FnOnce(&mut Self)) {
        self.headed(heading, Some(false), lay);
    }

    fn headed(&mut self, heading: &str, open: Option<bool>, lay: impl FnOnce(&mut Self)) {
        let mut inner = self.below("");
        lay(&mut inner);
        if !inner.parts.is_empty() {
            self.parts.push(Part::Group { heading: heading.into(), open, parts: inner.parts });
        }
    }

    /// A card for each element of a list, and a menu of what can be added to it.
    pub fn list(&mut self, path: &str, heading: &str) {
        self.list_but(path, heading, &Value::Null);
    }

    /// The same, with no card for an element that has an input elsewhere.
    pub fn list_but(&mut self, path: &str, heading: &str, unshown: &Value) {
        let elements = self.get(path).as_array().into_iter().flatten().enumerate();
        let shown = elements.filter(|(_, element)| *element != unshown);
        let cards = shown.map(|(index, _)| self.below(path).card(&index.to_string())).collect();
        let element = self.spot.below(path).below("0");
        let (noun, mut menu) = self.menu(element);
        let buttons = menu.len();
        if let Shape::Guarded(keys) = element.shape {
            let others =
                keys.iter().filter(|key| menu.iter().all(|it| it.1.get(key.name).is_none()));
            let mut others: Vec<_> = others
                .map(|key| (label(key.name), json!({ key.name: start((key.shape)()) })))
                .collect();
            others.sort_by(|a, b| a.0.cmp(&b.0));
            menu.append(&mut others);
        }
        let (at, label) = (self.skip(path), heading.to_owned());
        self.parts.push(Part::List(List {
            at,
            label,
            noun,
            cards,
            menu,
            buttons,
            is_single: false,
        }));
    }

    fn card(&self, path: &str) -> Card {
        let mut inner =
            Self { all: self.get(path)[MORE] == true, explains: false, ..self.below(path) };
        let title = inner.element();
        if inner.get("").is_object() {
            inner.finish();
        }
        Card { folded: inner.get("name").is_string(), at: inner.at, title, parts: inner.parts }
    }

    /// The place of this element in its list, counting from 1.
    pub fn ordinal(&self) -> usize {
        self.at.rsplit('/').next().and_then(|it| it.parse::<usize>().ok()).map_or(1, |it| it + 1)
    }

    /// The key that says what a step or a modifier is.
    pub fn variant(&self) -> Option<Key> {
        self.spot.shape.keys().iter().find(|key| !self.get(key.name).is_null()).copied()
    }

    /// All of a small table, or the start of a large one.
    pub fn first_keys(&mut self) {
        let keys = self.spot.shape.keys();
        match self.spot.shape {
            Shape::Pair(..) => {
                [("0", "From"), ("1", "It is")].into_iter().for_each(|it| self.show(it.0, it.1))
            }
            Shape::AnyOf(_) => {}
            _ => {
                let count = if keys.len() > SMALL_TABLE { SMALL_TABLE / 2 } else { SMALL_TABLE };
                keys.iter().take(count).for_each(|key| self.keys(key.name));
            }
        }
    }

    /// Puts what has no input yet under More.
    fn finish(&mut self) {
        let mut inner = Self { explains: true, ..self.below("") };
        let more = inner.rest().then(|| Part::More(self.at.clone()));
        if inner.parts.is_empty() {
            return self.parts.extend(more);
        }
        inner.parts.extend(more);
        self.parts.push(Part::Group {
            heading: "More".into(),
            open: Some(self.all),
            parts: inner.parts,
        });
    }

    /// Shows the keys that have no input yet. Says whether any were held back as not set.
    fn rest(&mut self) -> bool {
        let keys = match self.spot.shape {
            Shape::Guarded(_) => self.variant().into_iter().chain([Key::WHEN]).collect(),
            shape => shape.keys().to_vec(),
        };
        let mut holds_back = false;
        for key in keys {
            let (at, inside) = (self.pointer(key.name), self.pointer(key.name) + "/");
            let is_laid = self.laid.borrow().contains(&at);
            let is_begun = self
                .laid
                .borrow()
                .range(inside.clone()..)
                .next()
                .is_some_and(|it| it.starts_with(&inside));
            match () {
                () if is_laid => {}
                () if is_begun => self
                    .fold(&label(key.name), |it| it.within(key.name, |it| holds_back |= it.rest())),
                () if self.all || !self.get(key.name).is_null() => self.keys(key.name),
                () => holds_back = true,
            }
        }
        holds_back
    }
}
