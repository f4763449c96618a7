//! Reads replies that have fields from later releases.
//!
//! Some types, such as a map document, are requests too, and so refuse unknown fields.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::Value;

use crate::{Error, Result};

pub fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    serde_json::from_slice(json)
        .or_else(|_| T::deserialize(Lenient(serde_json::from_slice(json)?)))
        .map_err(Error::unreadable)
}

/// Shows each struct only the fields that it asks for.
struct Lenient(Value);

type Outcome<T> = serde_json::Result<T>;

impl<'de> Deserializer<'de> for Lenient {
    type Error = serde_json::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.0 {
            Value::Array(items) => SeqDeserializer::new(items.into_iter().map(Self)).deserialize_any(visitor),
            Value::Object(members) => {
                visitor.visit_map(MapDeserializer::new(members.into_iter().map(|(key, value)| (key, Self(value)))))
            }
            scalar => scalar.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        mut self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        if let Value::Object(members) = &mut self.0 {
            members.retain(|key, _| fields.contains(&key.as_str()));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Outcome<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        self.0.deserialize_enum(name, variants, visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map identifier ignored_any
    }
}

impl IntoDeserializer<'_, serde_json::Error> for Lenient {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

#[cfg(test)]
mod tests {
    use navd_api::{Clock, MapDocument, SessionRequest, SessionSummary};

    use super::*;

    #[test]
    fn unknown_fields_are_dropped_but_not_from_a_users_own_json() {
        let json = br#"{"new": 1, "costs": {"new": 2}, "properties": {"new": 3},
                        "walkable": [{"new": 4, "rect": {"min": [0, 0], "max": [1, 1], "new": 5}}]}"#;
        let document: MapDocument = parse(json).unwrap();
        assert_eq!(document.costs["new"], 2.0);
        assert_eq!(document.properties.unwrap()["new"], 3);
        assert!(document.walkable[0].rect.is_some());
    }

    #[test]
    fn an_unknown_clock_is_read_in_a_reply_and_refused_in_a_request() {
        let summary = br#"{"id": "a", "clock": "lunar", "tick_rate": 30, "durable": true}"#;
        assert_eq!(parse::<SessionSummary>(summary).unwrap().clock, Clock::Unknown);
        for request in [r#"{"clock": "lunar"}"#, r#"{"clock": "unknown"}"#] {
            assert!(serde_json::from_str::<SessionRequest>(request).is_err());
        }
    }
}
