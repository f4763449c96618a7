//! Keeps what is dear to build, up to a number of bytes.

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use smallvec::SmallVec;

/// However small they are, no more entries than this are kept, so that looking through them stays quick.
const MOST_ENTRIES: usize = 256;

/// Something whose size can be told.
pub(crate) trait Footprint: Send + Sync + 'static {
    /// The bytes that it holds.
    fn bytes(&self) -> usize;
}

struct Entry {
    key: Key,
    value: Arc<dyn Any + Send + Sync>,
    bytes: usize,
}

/// A value's type and all the bytes of its key, so that no two keys collide.
#[derive(PartialEq)]
struct Key(TypeId, SmallVec<[u8; 16]>);

impl Key {
    fn of<T: 'static>(key: impl Hash) -> Self {
        let mut bytes = Self(TypeId::of::<T>(), SmallVec::new());
        key.hash(&mut bytes);
        bytes
    }
}

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        self.1.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.1.len() as u64
    }
}

/// Values of any types by key. The least recently used go first, and the newest is kept whatever its size.
pub(super) struct Cache {
    budget: usize,
    /// The most recently used last.
    entries: Mutex<Vec<Entry>>,
}

impl Cache {
    pub fn new(budget: usize) -> Self {
        Self { budget, entries: Mutex::default() }
    }

    fn entries(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get<T: Footprint>(&self, key: impl Hash) -> Option<Arc<T>> {
        let (key, mut entries) = (Key::of::<T>(key), self.entries());
        let index = entries.iter().rposition(|entry| entry.key == key)?;
        entries[index..].rotate_left(1);
        entries.last()?.value.clone().downcast().ok()
    }

    pub fn insert<T: Footprint>(&self, key: impl Hash, value: Arc<T>) {
        let key = Key::of::<T>(key);
        let (bytes, mut entries) = (value.bytes() + key.1.len(), self.entries());
        entries.retain(|entry| entry.key != key);
        entries.push(Entry { key, value, bytes });
        let mut total: usize = entries.iter().map(|entry| entry.bytes).sum();
        while entries.len() > MOST_ENTRIES || (total > self.budget && entries.len() > 1) {
            total -= entries.remove(0).bytes;
        }
    }

    /// The values of one type, the most recently used first.
    pub fn all<T: Footprint>(&self) -> Vec<Arc<T>> {
        self.entries().iter().rev().filter_map(|entry| entry.value.clone().downcast().ok()).collect()
    }

    pub fn keep_only<T: Footprint>(&self) {
        self.entries().retain(|entry| entry.value.is::<T>());
    }

    pub fn bytes(&self) -> usize {
        self.entries().iter().map(|entry| entry.bytes).sum()
    }
}
