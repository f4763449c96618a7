//! Hashes anything that can be saved.
//!
//! A [`Digest`] depends on fields' names and variants' numbers, so it is taken only of types that are frozen: the API's and
//! the snapshot's. A [`Tally`] is for what every agent has.

mod feed;
mod tally;

use serde::Serialize;
use serde::ser::SerializeStruct;

pub(crate) use self::tally::{Tallied, Tally, tallied};
use crate::rng::mix;

/// A running digest. It is the same on every platform, and is no defence against an attacker.
#[derive(Debug, Default)]
pub(crate) struct Digest {
    state: u64,
    largest: f64,
}

impl Digest {
    pub fn of(value: &(impl Serialize + ?Sized)) -> Self {
        let mut digest = Self::default();
        value.serialize(&mut digest).expect("a digest takes every value");
        digest
    }

    /// Adds a value as the field of a struct would be added, under a name that no renaming of that field can change.
    pub fn field(mut self, name: &'static str, value: &impl Serialize) -> Self {
        SerializeStruct::serialize_field(&mut &mut self, name, value).expect("a digest takes every value");
        self
    }

    pub fn hash(&self) -> u64 {
        mix(self.state)
    }

    /// The size of the largest float in the value.
    pub fn largest(&self) -> f64 {
        self.largest
    }
}

#[inline(always)]
fn step(state: u64, word: u64) -> u64 {
    (state.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1)
}
