//! A priority queue as a tournament. Each change replays one entry's matches, with none of a heap's guessed branches.

/// The low bits of a key, which name the entry. The rest order costs to about one part in 10^8.
const INDEX_BITS: u32 = 26;
const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;
/// The key of no entry, which loses every match.
const VACANT: u64 = u64::MAX;
const FIRST_PLACES: usize = 64;

/// Entries by cost, the least first.
pub(crate) struct OpenList<T> {
    /// The latter half has the key of each entry. Before that, `n` has the lesser of `2 * n` and `2 * n + 1`.
    keys: Vec<u64>,
    entries: Vec<T>,
    vacant: Vec<u32>,
}

impl<T> Default for OpenList<T> {
    fn default() -> Self {
        Self { keys: Vec::new(), entries: Vec::new(), vacant: Vec::new() }
    }
}

impl<T: Copy> OpenList<T> {
    pub fn clear(&mut self) {
        self.keys.clear();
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
                if 2 * self.entries.len() == self.keys.len() {
                    self.grow();
                }
                self.entries.push(entry);
                self.entries.len() - 1
            }
        };
        let (key, keys) = (cost.to_bits() << 1 & !INDEX_MASK | index as u64, &mut self.keys[..]);
        let mut at = keys.len() / 2 + index;
        while at > 0 {
            keys[at] = keys[at].min(key);
            at /= 2;
        }
    }

    /// The cheapest entry, with its cost rounded down.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, T)> {
        let keys = &mut self.keys[..];
        let key = *keys.get(1).filter(|&&key| key != VACANT)?;
        let (mut at, mut winner) = (keys.len() / 2 + (key & INDEX_MASK) as usize, VACANT);
        while at > 0 {
            keys[at] = winner;
            (winner, at) = (winner.min(keys[at ^ 1]), at / 2);
        }
        self.vacant.push((key & INDEX_MASK) as u32);
        Some((f64::from_bits((key & !INDEX_MASK) >> 1), self.entries[(key & INDEX_MASK) as usize]))
    }

    /// Doubles the places. Each round moves to the first half of the next, and the final gets a new one above it.
    #[inline(never)]
    fn grow(&mut self) {
        let mut round = self.keys.len() / 2;
        self.keys.resize(2 * self.keys.len().max(FIRST_PLACES), VACANT);
        while round > 0 {
            self.keys.copy_within(round..2 * round, 2 * round);
            self.keys[3 * round..4 * round].fill(VACANT);
            round /= 2;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn it_gives_the_least_first_as_it_grows_and_empties() {
        let (mut random, mut open) = (Pcg64::seed_from_u64(1), OpenList::default());
        for pushes in [0.3, 0.7, 0.55] {
            let mut sorted = BTreeSet::new();
            open.clear();
            for _ in 0..5000 {
                let cost: u32 = random.random_range(0..1 << 20);
                if !random.random_bool(pushes) {
                    assert_eq!(open.pop(), sorted.pop_first().map(|cost| (f64::from(cost), cost)));
                } else if sorted.insert(cost) {
                    open.push(cost.into(), cost);
                }
            }
        }
    }
}
