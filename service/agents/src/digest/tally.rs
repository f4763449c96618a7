//! A digest of plain fields in a fixed order. It is several times as quick as one that goes through serde.

use glam::{DVec2, Vec2};

use super::step;
use crate::rng::mix;

/// Each word goes to the next of four states in turn, so that no step waits for the last.
#[derive(Default)]
pub(crate) struct Tally {
    states: [u64; 4],
    /// A bit for each since the last flush.
    flags: u64,
}

impl Tally {
    #[inline(always)]
    pub fn add(&mut self, word: u64) {
        let [first, second, third, fourth] = self.states;
        self.states = [second, third, fourth, step(first, word)];
    }

    /// Adds the flags as a word. Only the latest 64 count.
    #[inline(always)]
    pub fn flush(&mut self) {
        let flags = std::mem::take(&mut self.flags);
        self.add(flags);
    }

    #[inline(always)]
    pub fn hash(mut self) -> u64 {
        self.flush();
        mix(self.states.into_iter().fold(0, |hash, state| step(hash, mix(state))))
    }
}

/// What can be added to a [`Tally`].
pub(crate) trait Tallied {
    fn add_to(&self, tally: &mut Tally);
}

/// Makes structs [`Tallied`] by the fields that are listed first. It does not compile unless every other is listed after
/// `except`.
macro_rules! tallied {
    ($($type:ident { $($field:ident),* $(; except $($other:ident),*)? })*) => {$(
        impl $crate::digest::Tallied for $type {
            #[inline(always)]
            fn add_to(&self, tally: &mut $crate::digest::Tally) {
                let Self { $($field),* $($(, $other: _)*)? } = self;
                $($field.add_to(tally);)*
            }
        }
    )*};
}
pub(crate) use tallied;

macro_rules! words {
    ($($type:ty: |$value:ident| $word:expr;)*) => {$(
        impl Tallied for $type {
            #[inline(always)]
            fn add_to(&self, tally: &mut Tally) {
                let $value = *self;
                tally.add($word);
            }
        }
    )*};
}

// JavaScript writes -0 as 0, and a snapshot that passed through it must keep its hash.
words! {
    u8: |value| value.into();
    u32: |value| value.into();
    i32: |value| value as u64;
    u64: |value| value;
    f32: |value| (value + 0.0).to_bits().into();
    f64: |value| (value + 0.0).to_bits();
}

impl Tallied for bool {
    #[inline(always)]
    fn add_to(&self, tally: &mut Tally) {
        tally.flags = tally.flags << 1 | u64::from(*self);
    }
}

impl Tallied for DVec2 {
    #[inline(always)]
    fn add_to(&self, tally: &mut Tally) {
        self.x.add_to(tally);
        self.y.add_to(tally);
    }
}

impl Tallied for Vec2 {
    #[inline(always)]
    fn add_to(&self, tally: &mut Tally) {
        self.as_dvec2().add_to(tally);
    }
}

impl<T: Tallied> Tallied for Option<T> {
    #[inline(always)]
    fn add_to(&self, tally: &mut Tally) {
        self.is_some().add_to(tally);
        if let Some(value) = self {
            value.add_to(tally);
        }
    }
}

impl<T: Tallied> Tallied for Box<T> {
    #[inline(always)]
    fn add_to(&self, tally: &mut Tally) {
        T::add_to(self, tally);
    }
}

impl<T: Tallied> Tallied for [T] {
    #[inline(always)]
    fn add_to(&self, tally: &mut Tally) {
        tally.add(self.len() as u64);
        for item in self {
            item.add_to(tally);
            tally.flush();
        }
    }
}
