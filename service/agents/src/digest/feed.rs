//! Feeds any value to a digest, as a row of words.

use serde::Serialize;
use serde::ser::{self, Serializer};

use super::{Digest, step};

impl Digest {
    #[inline(always)]
    fn add(&mut self, word: u64) -> Done {
        self.state = step(self.state, word);
        Ok(())
    }

    #[inline(always)]
    fn open(&mut self, word: u64) -> Result<&mut Self, Never> {
        self.add(word).map(|()| self)
    }
}

/// Serde wants an error type, though none is ever made.
type Never = std::fmt::Error;
type Done = Result<(), Never>;
type Name = &'static str;

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        #[inline(always)]
        fn $method(self, value: $type) -> Done {
            self.add(value as u64)
        }
    )*};
}

impl Serializer for &mut Digest {
    type Ok = ();
    type Error = Never;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_bool: bool);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_char: char);

    #[inline(always)]
    fn serialize_f32(self, value: f32) -> Done {
        self.serialize_f64(value.into())
    }

    #[inline(always)]
    fn serialize_f64(self, value: f64) -> Done {
        self.largest = self.largest.max(value.abs());
        // JavaScript writes -0 as 0, and a snapshot that passed through it must keep its hash.
        self.add((value + 0.0).to_bits())
    }

    fn serialize_str(self, value: &str) -> Done {
        self.serialize_bytes(value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.add(value.len() as u64)?;
        value.chunks(8).try_for_each(|chunk| self.add(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))))
    }

    fn serialize_none(self) -> Done {
        self.add(0)
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self.open(1)?)
    }

    fn serialize_unit(self) -> Done {
        self.add(0)
    }

    fn serialize_unit_struct(self, _: Name) -> Done {
        self.add(0)
    }

    fn serialize_unit_variant(self, _: Name, index: u32, _: Name) -> Done {
        self.add(index.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, index: u32, _: Name, value: &T) -> Done {
        value.serialize(self.open(index.into())?)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Never> {
        self.open(length.unwrap_or(0) as u64)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self, Never> {
        self.serialize_seq(length)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Never> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self, Never> {
        Ok(self)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, Never> {
        Ok(self)
    }

    fn serialize_tuple_variant(self, _: Name, index: u32, _: Name, _: usize) -> Result<Self, Never> {
        self.open(index.into())
    }

    fn serialize_struct_variant(self, _: Name, index: u32, _: Name, _: usize) -> Result<Self, Never> {
        self.open(index.into())
    }
}

macro_rules! compounds {
    ($($trait:ident { $($method:ident($($name:ident)?)),* })*) => {$(
        impl ser::$trait for &mut Digest {
            type Ok = ();
            type Error = Never;

            // Only inlined is the sum of a name a constant.
            $(#[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Done {
                // Marks which field this is, since those at their defaults may be skipped.
                $(self.state ^= $name.bytes().map(u64::from).sum::<u64>();)?
                value.serialize(&mut **self)
            })*

            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(name) }
    SerializeStructVariant { serialize_field(name) }
}
