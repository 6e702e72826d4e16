//! A [`Tree`] as a deserializer. Each method calls only the visits that its type can use, so that no
//! other is compiled.

use std::borrow::Cow;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Error, Expected, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::{Tree, Unreadable};

type Read<T> = Result<T, Unreadable>;

impl<'a> Tree<'a> {
    #[cold]
    fn is_not(&self, expected: &dyn Expected) -> Unreadable {
        let found = match self {
            Self::Null => Unexpected::Other("null"),
            Self::Bool(value) => Unexpected::Bool(*value),
            Self::Natural(number) => Unexpected::Unsigned(*number),
            Self::Negative(number) => Unexpected::Signed(*number),
            Self::Fraction(number) => Unexpected::Float(*number),
            Self::Text(text) => Unexpected::Str(text),
            Self::List(_) => Unexpected::Seq,
            Self::Table(_) => Unexpected::Map,
        };
        Error::invalid_type(found, expected)
    }

    #[inline(never)]
    fn whole(&self, expected: &dyn Expected) -> Read<i128> {
        match self {
            Self::Natural(number) => Ok((*number).into()),
            Self::Negative(number) => Ok((*number).into()),
            Self::Text(text) => text.trim().parse().map_err(|_| self.is_not(expected)),
            _ => Err(self.is_not(expected)),
        }
    }

    /// A struct's fields, which a list gives in order.
    #[inline(never)]
    fn fields(&self, names: &[&'static str], of: &dyn Expected) -> Read<Cow<'_, [(Self, Self)]>> {
        match self {
            Self::Table(pairs) => Ok(pairs.into()),
            Self::List(values) if values.len() <= names.len() => {
                let names = names.iter().map(|name| Self::Text((*name).into()));
                Ok(names.zip(values.iter().cloned()).collect())
            }
            _ => Err(self.is_not(of)),
        }
    }

    /// An enum's variant, in its own letter case, with what it holds.
    #[inline(never)]
    fn variant(&'a self, variants: &[&'static str], of: &dyn Expected) -> Read<Variant<'a>> {
        let (name, holds) = match self {
            Self::Table(table) if table.len() == 1 => (&table[0].0, &table[0].1),
            _ => (self, &Tree::Null),
        };
        let Self::Text(word) = name else { return Err(self.is_not(of)) };
        let known = variants.iter().find(|it| it.eq_ignore_ascii_case(word));
        Ok(Variant { word: known.map_or(word, |it| it), name, holds })
    }
}

macro_rules! whole_numbers {
    ($($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            let number = self.whole(&visitor)?;
            match (u64::try_from(number), i64::try_from(number)) {
                (Ok(number), _) => visitor.visit_u64(number),
                (_, Ok(number)) => visitor.visit_i64(number),
                _ => Err(self.is_not(&visitor)),
            }
        }
    )+};
}

macro_rules! texts {
    ($($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            let Tree::Text(text) = self else { return Err(self.is_not(&visitor)) };
            visitor.visit_str(text)
        }
    )+};
}

impl<'de> Deserializer<'de> for &Tree<'_> {
    type Error = Unreadable;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self {
            Tree::Null => visitor.visit_unit(),
            Tree::Bool(value) => visitor.visit_bool(*value),
            Tree::Natural(number) => visitor.visit_u64(*number),
            Tree::Negative(number) => visitor.visit_i64(*number),
            Tree::Fraction(number) => visitor.visit_f64(*number),
            Tree::Text(text) => visitor.visit_str(text),
            Tree::List(_) => self.deserialize_seq(visitor),
            Tree::Table(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self {
            Tree::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let Tree::List(items) = self else { return Err(self.is_not(&visitor)) };
        let mut list = List { items, read: 0 };
        let value = visitor.visit_seq(&mut list)?;
        if list.read < items.len() {
            return Err(Error::invalid_length(
                items.len(),
                &format!("{} values", list.read).as_str(),
            ));
        }
        Ok(value)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let Tree::Table(pairs) = self else { return Err(self.is_not(&visitor)) };
        visitor.visit_map(Table(pairs))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &[&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        let pairs = self.fields(fields, &visitor)?;
        visitor.visit_map(Table(&pairs))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &[&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        let variant = self.variant(variants, &visitor)?;
        visitor.visit_enum(MapAccessDeserializer::new(variant))
    }

    whole_numbers!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    whole_numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    texts!(deserialize_str deserialize_string deserialize_identifier);

    forward_to_deserialize_any! {
        bool f32 f64 char bytes byte_buf unit unit_struct tuple_struct ignored_any
    }
}

struct List<'a> {
    items: &'a [Tree<'a>],
    read: usize,
}

impl<'de> SeqAccess<'de> for List<'_> {
    type Error = Unreadable;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some(item) = self.items.get(self.read) else { return Ok(None) };
        self.read += 1;
        seed.deserialize(item).map(Some).map_err(|fault| fault.at(self.read - 1))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.items.len() - self.read)
    }
}

/// The pairs that are left, from the one whose value comes next.
struct Table<'a>(&'a [(Tree<'a>, Tree<'a>)]);

impl<'de> MapAccess<'de> for Table<'_> {
    type Error = Unreadable;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some((key, _)) = self.0.first() else { return Ok(None) };
        seed.deserialize(key).map(Some).map_err(|fault| fault.under(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        let (key, value) = self.0.split_off_first().unwrap_or(&(Tree::Null, Tree::Null));
        seed.deserialize(value).map_err(|fault| fault.under(key))
    }
}

struct Variant<'a> {
    word: &'a str,
    name: &'a Tree<'a>,
    holds: &'a Tree<'a>,
}

impl<'de> MapAccess<'de> for Variant<'_> {
    type Error = Unreadable;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        seed.deserialize(StrDeserializer::new(self.word)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        seed.deserialize(self.holds).map_err(|fault| fault.under(self.name))
    }
}
