//! A step or a modifier together with its `when`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::When;

/// Something that holds only `when` its guard does.
///
/// It is written as a table with one key that says what it is, and an optional `when`:
/// `{ advantage = ["attack"], when = { tick = "pack" } }`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Guarded<T> {
    /// The step or modifier.
    #[serde(flatten)]
    pub what: T,
    /// The guard. An empty one always holds.
    #[serde(skip_serializing_if = "When::is_empty")]
    pub when: When,
}

impl<T> From<T> for Guarded<T> {
    fn from(what: T) -> Self {
        Self { what, when: When::default() }
    }
}

/// Reads the value after `key` as the variant of `T` that `key` names.
pub(super) fn variant<'de, T: Deserialize<'de>, A: MapAccess<'de>>(
    key: &str,
    map: &mut A,
) -> Result<T, A::Error> {
    T::deserialize(MapAccessDeserializer::new(OneEntry { key: Some(key), map }))
}

struct OneEntry<'a, A> {
    key: Option<&'a str>,
    map: &'a mut A,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for OneEntry<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        self.key.take().map(|key| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

struct GuardedVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for GuardedVisitor<T> {
    type Value = Guarded<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table with one step or modifier, such as { damage = \"1d6 fire\" }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Guarded<T>, A::Error> {
        let (mut what, mut when) = (None, When::default());
        while let Some(key) = map.next_key::<String>()? {
            if key == "when" {
                when = map.next_value()?;
            } else if what.is_none() {
                what = Some(variant(&key, &mut map)?);
            } else {
                return Err(Error::custom(format!(
                    "`{key}` needs a table of its own: each holds one step or modifier, and its `when`"
                )));
            }
        }
        let what = what.ok_or_else(|| Error::custom("this table has no step or modifier"))?;
        Ok(Guarded { what, when })
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Guarded<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(GuardedVisitor(PhantomData))
    }
}
