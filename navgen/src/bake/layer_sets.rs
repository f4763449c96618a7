//! Sets of a drawing's layers, which share what they have in common.
//!
//! Where `n` shapes overlap there are about `n²` faces, each under about `n / 2` of them, so a list for each face would
//! take cubic memory. A set here is a hash-consed binary trie: one that differs from another by a layer takes a few
//! new nodes, and equal sets have equal numbers.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

/// A set, by its number among some [`LayerSets`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct LayerSet(u32);

impl LayerSet {
    pub const EMPTY: Self = Self(0);
    /// A leaf whose layer is in the set.
    const MEMBER: Self = Self(1);
}

pub(super) struct LayerSets {
    depth: u32,
    /// The lower and the upper half of each set.
    halves: Vec<[LayerSet; 2]>,
    numbers: FxHashMap<[LayerSet; 2], LayerSet>,
}

impl LayerSets {
    /// For the layers below `count`.
    pub fn new(count: usize) -> Self {
        let halves = vec![[LayerSet::EMPTY; 2]; 2];
        Self { depth: count.next_power_of_two().ilog2(), halves, numbers: FxHashMap::default() }
    }

    /// The set with a layer added, or taken out if it has it.
    pub fn toggle(&mut self, set: LayerSet, layer: usize) -> LayerSet {
        self.toggle_below(set, layer, self.depth)
    }

    fn toggle_below(&mut self, set: LayerSet, layer: usize, depth: u32) -> LayerSet {
        let Some(depth) = depth.checked_sub(1) else { return LayerSet(set.0 ^ LayerSet::MEMBER.0) };
        let (mut halves, half) = (self.halves[set.0 as usize], layer >> depth & 1);
        halves[half] = self.toggle_below(halves[half], layer, depth);
        if halves == [LayerSet::EMPTY; 2] {
            return LayerSet::EMPTY;
        }
        *self.numbers.entry(halves).or_insert_with(|| {
            self.halves.push(halves);
            LayerSet(self.halves.len() as u32 - 1)
        })
    }

    /// Frees what only [`toggle`](Self::toggle) needs.
    pub fn freeze(mut self) -> Self {
        self.halves.shrink_to_fit();
        Self { numbers: FxHashMap::default(), ..self }
    }

    /// A set's layers, lowest first.
    pub fn members(&self, set: LayerSet) -> impl Iterator<Item = usize> {
        let mut pending: SmallVec<[_; 16]> = smallvec![(set, 0, self.depth)];
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    (LayerSet::EMPTY, ..) => {}
                    (_, layer, 0) => return Some(layer),
                    (set, prefix, depth) => {
                        let [lower, upper] = self.halves[set.0 as usize];
                        pending.extend([(upper, 2 * prefix + 1, depth - 1), (lower, 2 * prefix, depth - 1)]);
                    }
                }
            }
        })
    }

    /// A set's highest layer.
    pub fn last(&self, mut set: LayerSet) -> Option<usize> {
        let mut layer = 0;
        for _ in 0..self.depth {
            let halves = self.halves[set.0 as usize];
            let half = usize::from(halves[1] != LayerSet::EMPTY);
            (set, layer) = (halves[half], 2 * layer + half);
        }
        (set == LayerSet::MEMBER).then_some(layer)
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.halves[..])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn sets_match_a_plain_set_and_equal_ones_have_one_number() {
        let mut random = Pcg64::seed_from_u64(1);
        for count in [1, 2, 5, 64, 300] {
            let (mut sets, mut set) = (LayerSets::new(count), LayerSet::EMPTY);
            let (mut plain, mut seen) = (BTreeSet::new(), BTreeMap::new());
            for _ in 0..2000 {
                let layer = random.random_range(0..count);
                set = sets.toggle(set, layer);
                plain = &plain ^ &BTreeSet::from([layer]);
                assert!(sets.members(set).eq(plain.iter().copied()));
                assert_eq!(sets.last(set), plain.last().copied());
                assert_eq!(*seen.entry(plain.clone()).or_insert(set), set);
            }
        }
    }
}
