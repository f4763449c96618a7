//! A priority queue whose heap holds only one word for each entry.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The low bits of a key, which name the entry. The rest order costs to about one part in 10^8.
const INDEX_BITS: u32 = 26;
const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;

/// Entries by cost, the least first.
pub(crate) struct OpenList<T> {
    heap: BinaryHeap<Reverse<u64>>,
    entries: Vec<T>,
    vacant: Vec<u32>,
}

impl<T> Default for OpenList<T> {
    fn default() -> Self {
        Self { heap: BinaryHeap::new(), entries: Vec::new(), vacant: Vec::new() }
    }
}

impl<T: Copy> OpenList<T> {
    pub fn clear(&mut self) {
        self.heap.clear();
        self.entries.clear();
        self.vacant.clear();
    }

    /// `cost` must not be negative.
    #[inline(always)]
    pub fn push(&mut self, cost: f64, entry: T) {
        let index = match self.vacant.pop() {
            Some(index) => {
                self.entries[index as usize] = entry;
                index as usize
            }
            None => {
                self.entries.push(entry);
                self.entries.len() - 1
            }
        };
        self.heap.push(Reverse(cost.to_bits() << 1 & !INDEX_MASK | index as u64));
    }

    /// The cheapest entry, with its cost rounded down.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, T)> {
        let Reverse(key) = self.heap.pop()?;
        self.vacant.push((key & INDEX_MASK) as u32);
        Some((f64::from_bits((key & !INDEX_MASK) >> 1), self.entries[(key & INDEX_MASK) as usize]))
    }
}
