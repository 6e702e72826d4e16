//! Reading a record whose keys changed their letter case, or whose numbers were saved as text.
//!
//! Each kind of deserializer costs a copy of the whole schema's code, so every JSON value that holds
//! content is read by this one.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::{Error, Map, Value};

/// The record, or the keys that lead to its fault and what that is.
pub(crate) fn read<T: DeserializeOwned>(record: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(Lenient::Value(record))
        .map_err(|error| format!("{error:.400}", error = error.to_string()))
}

enum Lenient<'a> {
    Key(String),
    Value(&'a Value),
}

fn fields(
    map: &Map<String, Value>,
) -> MapDeserializer<'_, impl Iterator<Item = (Lenient<'_>, Lenient<'_>)>, Error> {
    MapDeserializer::new(
        map.iter().map(|(key, value)| (Lenient::Key(key.to_lowercase()), Lenient::Value(value))),
    )
}

macro_rules! whole_numbers {
    ($($method:ident)+) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            let text = match &self {
                Self::Key(key) => Some(key.as_str()),
                Self::Value(value) => value.as_str(),
            };
            match text.and_then(|text| text.trim().parse().ok()) {
                Some(number) => visitor.visit_i64(number),
                None => self.deserialize_any(visitor),
            }
        }
    )+};
}

impl<'a> Deserializer<'a> for Lenient<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Key(key) => visitor.visit_string(key),
            Self::Value(Value::Array(list)) => {
                SeqDeserializer::new(list.iter().map(Self::Value)).deserialize_any(visitor)
            }
            Self::Value(Value::Object(map)) => visitor.visit_map(fields(map)),
            Self::Value(value) => value.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Value(Value::Null) => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self {
            Self::Value(Value::Object(map)) if map.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(fields(map)))
            }
            Self::Value(Value::String(word)) => {
                visitor.visit_enum(word.to_lowercase().into_deserializer())
            }
            _ => self.deserialize_any(visitor),
        }
    }

    whole_numbers!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    whole_numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool f32 f64 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Error> for Lenient<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
