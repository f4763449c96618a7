//! Hashes anything that can be saved, so that the hash and the snapshot cannot drift apart.
//!
//! A digest depends on fields' names and variants' numbers, so it is taken only of types that are frozen: the API's and
//! the snapshot's.

mod feed;
mod lanes;

use serde::Serialize;

use self::feed::{Feed, Mixer};
pub(crate) use self::lanes::sum_of_hashes;
use crate::rng::mix;

const ROTATION: u32 = 29;

/// A running digest. It is the same on every platform, and is no defence against an attacker.
#[derive(Debug, Default)]
pub(crate) struct Digest {
    state: u64,
    largest: f64,
}

impl Digest {
    pub fn of(value: &(impl Serialize + ?Sized)) -> Self {
        let mut feed = Feed(Self::default());
        feed.value(value);
        feed.0
    }

    /// See [`Feed::field`].
    pub fn field(self, name: &'static str, value: &impl Serialize) -> Self {
        let mut feed = Feed(self);
        feed.field(name, value);
        feed.0
    }

    pub fn hash(&self) -> u64 {
        mix(self.state)
    }

    /// The size of the largest float in the value.
    pub fn largest(&self) -> f64 {
        self.largest
    }
}

impl Mixer for Digest {
    #[inline]
    fn add(&mut self, word: u64) {
        self.state = step(self.state, word);
    }

    #[inline]
    fn mark(&mut self, field: u64) {
        self.state ^= field;
    }

    #[inline]
    fn note(&mut self, value: f64) {
        if value.abs() > self.largest {
            self.largest = value.abs();
        }
    }
}

#[inline(always)]
fn step(state: u64, word: u64) -> u64 {
    (state.rotate_left(ROTATION) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1)
}
