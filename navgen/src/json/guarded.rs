//! Watches over serde: it meters what is read, leaves a trail to a fault, and if `STRICT` fills no struct from an
//! array, by position.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{meter, trail};

/// Wraps a deserializer, and each part of serde that it hands values on to.
pub(super) struct Guarded<T, const STRICT: bool>(pub T);

/// An array or an object, with the number of members read.
struct Members<A, const STRICT: bool>(A, usize);

/// What reads a member, with the member's number.
struct Member<S, const STRICT: bool>(S, usize);

macro_rules! requests {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, D::Error> {
            self.0.$method($($argument,)* Guarded::<_, STRICT>(visitor))
        }
    )*};
}

macro_rules! plain_requests {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            self.0.$method(visitor)
        }
    )*};
}

macro_rules! scalars {
    ($($method:ident($type:ty))*) => {$(
        fn $method<E: serde::de::Error>(self, value: $type) -> Result<V::Value, E> {
            self.0.$method(value)
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de, D: Deserializer<'de>, const STRICT: bool> Deserializer<'de> for Guarded<D, STRICT> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let visitor = Guarded::<_, STRICT>(visitor);
        if STRICT { self.0.deserialize_map(visitor) } else { self.0.deserialize_struct(name, fields, visitor) }
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        meter::untyped(|| self.0.deserialize_any(Guarded::<_, false>(visitor)))
    }

    fn deserialize_enum<V>(self, name: &'static str, variants: Names, visitor: V) -> Result<V::Value, D::Error>
    where
        V: Visitor<'de>,
    {
        self.0.deserialize_enum(name, variants, visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_newtype_struct(name, visitor)
    }

    requests! {
        deserialize_option() deserialize_seq() deserialize_map() deserialize_tuple(length: usize)
        deserialize_tuple_struct(name: &'static str, length: usize) deserialize_unit_struct(name: &'static str)
    }

    plain_requests! {
        deserialize_bool deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_u8
        deserialize_u16 deserialize_u32 deserialize_u64 deserialize_f32 deserialize_f64 deserialize_char deserialize_str
        deserialize_string deserialize_bytes deserialize_byte_buf deserialize_unit deserialize_identifier
        deserialize_ignored_any
    }
}

impl<'de, V: Visitor<'de>, const STRICT: bool> Visitor<'de> for Guarded<V, STRICT> {
    type Value = V::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.expecting(formatter)
    }

    scalars! {
        visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str) visit_borrowed_str(&'de str)
    }

    fn visit_unit<E: serde::de::Error>(self) -> Result<V::Value, E> {
        self.0.visit_unit()
    }

    fn visit_none<E: serde::de::Error>(self) -> Result<V::Value, E> {
        self.0.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.0.visit_some(Guarded::<_, STRICT>(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        self.0.visit_seq(Members::<_, STRICT>(items, 0))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        meter::object();
        self.0.visit_map(Members::<_, STRICT>(entries, 0))
    }
}

impl<'de, S: DeserializeSeed<'de>, const STRICT: bool> DeserializeSeed<'de> for Member<S, STRICT> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(Guarded::<_, STRICT>(value)).inspect_err(|_| trail::leave(self.1))
    }
}

impl<'de, A: SeqAccess<'de>, const STRICT: bool> SeqAccess<'de> for Members<A, STRICT> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        meter::element::<S::Value, _>(self.1)?;
        self.1 += 1;
        self.0.next_element_seed(Member::<_, STRICT>(seed, self.1 - 1))
    }
}

impl<'de, A: MapAccess<'de>, const STRICT: bool> MapAccess<'de> for Members<A, STRICT> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(seed).inspect_err(|_| trail::leave(self.1))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        meter::entry()?;
        self.1 += 1;
        self.0.next_value_seed(Member::<_, STRICT>(seed, self.1 - 1))
    }
}
