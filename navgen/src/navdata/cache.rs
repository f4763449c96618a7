//! Keeps what is dear to build, up to a number of bytes.

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use smallvec::SmallVec;

/// However small they are, no more entries than this are kept, so that looking through them stays quick.
const MOST_ENTRIES: usize = 256;
/// No more values than this are handed on, as each may keep an old mesh alive until it is replaced.
const MOST_HANDED_ON: usize = 8;

/// Something whose size can be told.
pub(crate) trait Footprint: Send + Sync + 'static {
    /// The bytes that it holds.
    fn bytes(&self) -> usize;
}

struct Entry {
    key: Key,
    value: Arc<dyn Any + Send + Sync>,
    bytes: usize,
    is_shared: bool,
}

impl Entry {
    fn new<T: Footprint>(key: impl Hash, value: Arc<T>, is_shared: bool) -> Arc<Self> {
        let key = Key::of::<T>(key);
        Arc::new(Self { bytes: value.bytes() + key.1.len(), key, value, is_shared })
    }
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
    /// The most recently used last. Several caches may share one.
    entries: Mutex<Vec<Arc<Entry>>>,
}

impl Cache {
    pub fn new(budget: usize) -> Self {
        Self { budget, entries: Mutex::default() }
    }

    fn entries(&self) -> MutexGuard<'_, Vec<Arc<Entry>>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get<T: Footprint>(&self, key: impl Hash) -> Option<Arc<T>> {
        let (key, mut entries) = (Key::of::<T>(key), self.entries());
        let index = entries.iter().rposition(|entry| entry.key == key)?;
        entries[index..].rotate_left(1);
        entries.last()?.value.clone().downcast().ok()
    }

    pub fn insert<T: Footprint>(&self, key: impl Hash, value: Arc<T>) {
        self.push(Entry::new(key, value, false));
    }

    /// Inserts a value that is [`handed_on`](Self::handed_on), both here and in `other`, which keeps only the latest.
    pub fn insert_shared<T: Footprint>(&self, key: impl Hash, value: Arc<T>, other: &Self) {
        let entry = Entry::new(key, value, true);
        self.push(entry.clone());
        other.push(entry);
        keep_latest(&mut other.entries());
    }

    /// A cache that starts with the latest of the shared values.
    pub fn handed_on(&self) -> Self {
        let mut entries = self.entries().iter().filter(|entry| entry.is_shared).cloned().collect();
        keep_latest(&mut entries);
        Self { budget: self.budget, entries: Mutex::new(entries) }
    }

    fn push(&self, entry: Arc<Entry>) {
        let mut entries = self.entries();
        entries.retain(|other| other.key != entry.key);
        entries.push(entry);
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

    /// What it shares with other caches is divided among them.
    pub fn bytes(&self) -> usize {
        self.entries().iter().map(|entry| entry.bytes / Arc::strong_count(entry)).sum()
    }
}

fn keep_latest(entries: &mut Vec<Arc<Entry>>) {
    entries.drain(..entries.len().saturating_sub(MOST_HANDED_ON));
}
