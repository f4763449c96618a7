//! A list in a snapshot that is written without being copied.

use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Items of the saved type `T`: the engine's own, converted one by one as they are written, or those that were read.
pub(super) enum List<'a, T> {
    Lent(&'a dyn Items<'a, T>),
    Read(Vec<T>),
}

/// A list of the engine's, whose items can be saved as `T`.
pub(super) trait Items<'a, T> {
    fn count(&self) -> usize;
    fn item(&'a self, index: usize) -> T;
}

impl<'a, T: From<&'a Live>, Live: 'a, Owner: Deref<Target = [Live]>> Items<'a, T> for Owner {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&'a self, index: usize) -> T {
        T::from(&self[index])
    }
}

impl<T> List<'_, T> {
    /// The items as the engine holds them.
    pub fn load<Live: From<T>, All: FromIterator<Live>>(self) -> All {
        match self {
            Self::Lent(items) => (0..items.count()).map(|index| items.item(index).into()).collect(),
            Self::Read(items) => items.into_iter().map(Live::from).collect(),
        }
    }
}

impl<T: Serialize> Serialize for List<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Lent(items) => serializer.collect_seq((0..items.count()).map(|index| items.item(index))),
            Self::Read(items) => items.serialize(serializer),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<'_, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::Read)
    }
}
