//! JSON as other programs and people leave it: keys in any letter case, numbers saved as text,
//! and `null` for whatever is missing.

use enumset::EnumSetType;
use rollwright_rules::words::{Set, Word};
use serde_json::Value;

use super::pattern::{self, tidy};

/// A value that may be missing or of the wrong type. Reading it never fails.
#[derive(Clone, Copy, Debug)]
pub(super) struct Json<'a>(pub &'a Value);

impl<'a> Json<'a> {
    pub const MISSING: Self = Self(&Value::Null);

    /// The value at a path of keys, such as `armor.acBonus`.
    pub fn at(self, path: &str) -> Self {
        path.split('.').fold(self, |value, key| {
            let exact = value.0.get(key).map(Self);
            let any_case = || value.fields().find(|(it, _)| it.eq_ignore_ascii_case(key));
            exact.or_else(|| Some(any_case()?.1)).unwrap_or(Self::MISSING)
        })
    }

    pub fn or(self, other: Self) -> Self {
        if self.is_given() { self } else { other }
    }

    pub fn is_given(self) -> bool {
        !self.0.is_null()
    }

    pub fn has(self, path: &str) -> bool {
        self.at(path).is_given()
    }

    /// Only a literal `true` counts.
    pub fn is_true(self) -> bool {
        *self.0 == Value::Bool(true)
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        self.0.as_array().into_iter().flatten().map(Self)
    }

    pub fn fields(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.0.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), Self(value)))
    }

    /// Text, a number as text, or the `name` of an object.
    pub fn text(self) -> String {
        match self.0 {
            Value::String(text) => tidy(text),
            Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
            Value::Object(_) => self.at("name").text(),
            _ => String::new(),
        }
    }

    pub fn lower(self) -> String {
        self.text().to_lowercase()
    }

    /// The texts of a list with `between` them, or the one text.
    pub fn joined(self, between: &str) -> String {
        let texts = self.items().chain([self]).map(Self::text).filter(|text| !text.is_empty());
        texts.collect::<Vec<_>>().join(between)
    }

    pub fn number(self) -> Option<f64> {
        self.0
            .as_f64()
            .or_else(|| self.0.as_str().map(tidy)?.parse().ok())
            .filter(|it| it.is_finite())
    }

    /// A whole number that fits the type.
    pub fn whole<T: TryFrom<i64>>(self) -> Option<T> {
        T::try_from(self.number().filter(|number| number.fract() == 0.0)? as i64).ok()
    }

    /// A number, rounded down and brought within a range.
    pub fn within<T: TryFrom<i64> + Into<i64>>(self, least: T, most: T) -> Option<T> {
        T::try_from((self.number()?.floor() as i64).min(most.into()).max(least.into())).ok()
    }

    pub fn word<W: Word>(self) -> Option<W> {
        pattern::word(&self.text())
    }

    /// The members of a list that are words of this kind.
    pub fn set<W: Word + EnumSetType>(self) -> Set<W> {
        self.items().filter_map(Self::word::<W>).collect()
    }

    /// The fields that hold something and are not among the `known` keys, each as its key and its
    /// text. A key that ends in `*` stands for all that start so.
    pub fn other_fields(self, known: &str) -> Vec<(String, String)> {
        let is_known = |key: &str| {
            let key = key.to_lowercase();
            known
                .split(' ')
                .any(|it| it.strip_suffix('*').map_or(it == key, |start| key.starts_with(start)))
        };
        let told = |value: Self| match value.0 {
            Value::String(_) | Value::Number(_) => value.text(),
            _ => value.0.to_string().replace(['"', '{', '}', '[', ']'], " "),
        };
        let is_empty = |text: &String| {
            ["", "0", "null", "none", "false"].contains(&text.trim().to_lowercase().as_str())
        };
        let others = self
            .fields()
            .filter(|(key, _)| !is_known(key) && key.contains(char::is_alphanumeric))
            .take(20);
        others
            .map(|(key, value)| (key.replace('_', " "), told(value)))
            .filter(|(_, text)| !is_empty(text))
            .collect()
    }

    /// The value as a message quotes it.
    pub fn quoted(self) -> String {
        if self.is_given() { format!("{:.40}", self.0.to_string()) } else { "nothing".to_owned() }
    }
}
